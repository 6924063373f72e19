"""Run the user's tic-tac-toe program on some positions, and record a tree of calls for each.

`diagnosis.py` looks for a fault in these trees. Here is the tree for one position:

    best_move           The *root*, which chooses the move.
        minimax         A *child* of the root, on the board after one move.
            minimax     A child of the call above, on the board after two moves.
        minimax         Another child of the root, for a different first move.

The program's recursive function, here `minimax`, is called its *search*. A `Tracer` watches the
program and builds the tree. This module then completes the root, and checks that the tree is
usable.
"""

from collections.abc import Iterable

from minmax_cli.audit.worker.calling import CallResult, PlannedCall
from minmax_cli.audit.worker.loading import LoadedProgram
from minmax_cli.audit.worker.move_formats import MoveFormat
from minmax_cli.audit.worker.protocol import AuditedFunction, Position
from minmax_cli.audit.worker.tracing import NO_CELL, TracedCall, Tracer

# The most calls of the search that we record, over all the positions together.
MAX_SEARCH_CALLS = 70_000
# We also record calls of *helpers*, which are the program's other functions, such as `winner`.
# This limit applies to each position separately.
MAX_HELPER_CALLS = 70_000


def record_calls(
    program: LoadedProgram, function: AuditedFunction, positions: Iterable[Position], seconds: float
) -> dict[Position, TracedCall] | None:
    """Return the root of the tree for each position, or None if some tree is not usable.

    `seconds` is the time limit for each position. Once the search has been called MAX_SEARCH_CALLS
    times, the remaining positions are left out.
    """
    roots: dict[Position, TracedCall] = {}
    calls_left = MAX_SEARCH_CALLS
    for position in positions:
        tracer = Tracer(program, calls_left, max_recorded_helpers=MAX_HELPER_CALLS)
        outcome = PlannedCall(program, function.plan, *position).run(seconds, tracer)
        _complete_root(tracer.root, function, position, outcome)
        if not _is_usable(tracer.root):
            return None
        roots[position] = tracer.root
        calls_left -= tracer.search_calls
        if calls_left <= 0:
            break
    return roots


def _complete_root(
    root: TracedCall, function: AuditedFunction, position: Position, outcome: CallResult
) -> None:
    """Fill in what the tracer does not know about the root."""
    root.cells, root.mover = position
    # The tracer starts each tree with a blank root. The tracer fills in the root's name when it
    # sees a function, such as `best_move`, call the search and then return.
    if not root.function:
        # The root is still blank. For example, the audited function is `minimax` itself, so the
        # program has no `best_move` above it. We let the root stand for the audited function.
        root.function = function.plan.call.name.rpartition(".")[2]
        root.returned = outcome.returned
        calls_made = root.children or root.helpers
        if calls_made:
            # The report shows the source line at which a call returned. No line was recorded for
            # the root, so we borrow the line of its last child, or else of its last helper.
            root.return_line = calls_made[-1].return_line
    if isinstance(function.answer_format, MoveFormat):
        # The function answers with a move, and not with a score.
        root.chosen_cell = outcome.free_cell_by_format.get(function.answer_format, NO_CELL)
    # Compare each call's board with its parent's board, to find the move between the two.
    root.link_moves()


def _is_usable(root: TracedCall) -> bool:
    """Check that the recorded boards make sense, so that a diagnosis can rely on them.

    The search must start from our position, or from one move later. Each child of the root must
    have a known board. Those boards must all differ, because each child is for a different move.
    """
    if not root.children:
        return True  # The search was never called, so there are no boards to check.
    first = root.children[0]
    # A child's `move` is the one new mark on its board, compared with its parent's board. It is
    # None if the two boards are equal, or if they differ in any other way.
    starts_from_position = first.move is not None or first.cells == root.cells
    # A child's `cells` is "" if the tracer could not find its board.
    different_boards = {child.cells for child in root.children} - {""}
    return starts_from_position and len(different_boards) == len(root.children)
