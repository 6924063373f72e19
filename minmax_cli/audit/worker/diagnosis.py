"""Find the function at fault in a user's tic-tac-toe program that has made wrong moves.

`diagnose` runs the program again on the positions where it went wrong, and records a tree of calls
for each position:

    best_move           The *root*, which chooses the move.
        minimax         This recursive function is the program's *search*. It scores a board.
            minimax     The search calls itself on the board after one more move.

Several checks then examine the trees, and the first check that finds a fault gives the answer. A
wrong score spreads from a call to its callers. So we check the search before we blame the root for
its choice of move.
"""

from collections.abc import Sequence

from minmax_cli.audit.worker import faulty_choice, faulty_recursion, faulty_scores
from minmax_cli.audit.worker.culprit import Culprit
from minmax_cli.audit.worker.loading import LoadedProgram
from minmax_cli.audit.worker.probes import Oracle, SideAndOrder
from minmax_cli.audit.worker.protocol import AuditedFunction, Position
from minmax_cli.audit.worker.recording import record_calls
from minmax_cli.audit.worker.traced_search import TracedSearch


def diagnose(
    program: LoadedProgram,
    oracle: Oracle,
    function: AuditedFunction,
    failing: Sequence[Position],
    seconds: float,
) -> Culprit | None:
    """Return the function at fault, or None if the recorded calls do not show one.

    `oracle` knows the right moves on every board. `failing` has the positions in which the program
    went wrong. `seconds` is the time limit for each position.
    """
    # We record some easy positions too, to see what the program does when all goes well. The
    # oracle's *probes* are positions near the end of a game. They are grouped by the side to move
    # ("X" or "O"), and by the side that began the game (`function.starting_side`).
    easy_positions = [
        Position(probe.cells, probe.mover)
        for side in function.sides
        for probe in oracle.probes.get(SideAndOrder(side, function.starting_side), [])
    ]
    positions = dict.fromkeys([*easy_positions, *failing])
    roots = record_calls(program, function, positions, seconds)
    if roots is None:
        return None

    # Keep only the positions that failed again. A program that moves at random may have chosen a
    # right move this time.
    failing_roots = [
        roots[position]
        for position in failing
        if position in roots and roots[position].chosen_cell not in oracle.right_cells(*position)
    ]
    search = TracedSearch(oracle, list(roots.values()))
    return (
        # 1. Is the recursion itself broken?
        faulty_recursion.check_moves_are_undone(search)
        or faulty_recursion.check_players_alternate(search)
        or faulty_recursion.check_search_returns_scores(search, function.plan.board_format)
        # 2. Does the search give a board the wrong score?
        or faulty_scores.check_finished_boards(search)
        or faulty_scores.check_players_are_not_swapped(search)
        or faulty_scores.check_unfinished_boards(search)
        # 3. The scores are right, so why is the move wrong?
        or faulty_choice.check_choice_of_move(search, failing_roots)
    )
