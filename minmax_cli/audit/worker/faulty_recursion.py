"""Look for basic faults in the recursion of a user's tic-tac-toe program.

The program's *search* is its recursive function, such as `minimax`. A correct search undoes each
move that it tries, lets X and O take turns, and returns a score. This module checks those three
things. Each check returns the function at fault, or None if it finds nothing wrong.

The checks read a `TracedSearch`, which is a recording of the program's calls. It has a tree like
this for each position:

    best_move on "X...O...X"        The *root*, which chooses the move. It is in `search.roots`.
        minimax on "XO..O...X"      A *child* of the root. It is in `search.calls`.

The child's `cells` is its board. The child's `move` is the one new mark on that board: here, an O
in cell 1. `move` is None unless the board has exactly one mark more than the parent's board. A
call's `mover` is the side that the call plays for: here, O for the root and X for the child.
"""

from itertools import pairwise

from minmax_cli.audit.worker.boards import BoardFormat
from minmax_cli.audit.worker.culprit import Culprit, blame
from minmax_cli.audit.worker.move_formats import cells_named_by
from minmax_cli.audit.worker.plain_data import is_number
from minmax_cli.audit.worker.traced_search import TracedSearch
from minmax_cli.audit.worker.tracing import TracedCall

# To conclude that a search returns moves instead of scores, we need this many different returned
# values. A search that returns only 0 and 1 may well be returning scores, even if the cells 0 and 1
# happen to be free.
MIN_DIFFERENT_MOVES = 4


def check_moves_are_undone(search: TracedSearch) -> Culprit | None:
    """Look for a move that is still on the board when the search tries the next move."""
    for parent in *search.calls, *search.roots:
        for earlier, later in pairwise(parent.children):
            # A child's board should be its parent's board plus one mark, or else unchanged.
            has_one_more_mark = later.move is not None
            is_unchanged = later.cells == parent.cells
            later_board_is_wrong = not (has_one_more_mark or is_unchanged)
            if earlier.move and later_board_is_wrong:
                # Either the parent or the earlier child has left a mark behind.
                child_restored_its_board = earlier.cells_after == earlier.cells
                at_fault = parent if child_restored_its_board else earlier
                explanation = "It does not undo a move, so it tries the next on a wrong board."
                return blame(at_fault, explanation)
    return None


def check_players_alternate(search: TracedSearch) -> Culprit | None:
    """Look for two moves in a row by one side, as when a call places X and its child places X."""
    parents = list(search.calls)
    # We normally check the roots too. But a search may have X and O swapped, so that it places an O
    # whenever it should place an X. It would then place a second O after the root's O, and we would
    # wrongly blame the root. Such a search chooses badly every time, which is how we recognise it.
    # `faulty_scores.py` reports that bug.
    has_swapped_players = search.never_takes_the_best(search.calls)
    if not has_swapped_players:
        parents += search.roots
    for parent in parents:
        for child in parent.children:
            if child.repeats_parents_mark:
                return blame(parent, f"It lets {parent.mover} move twice in a row.", "swapped")
    return None


def check_search_returns_scores(search: TracedSearch, board_format: BoardFormat) -> Culprit | None:
    """Look for a search whose recursive calls return a move, where a score is needed."""
    # Some correct programs return a pair of a score and a move, which may look like a row and a
    # column. Those programs return a pair at the leaves too, so we can recognise and skip them.
    leaves = [call for call in search.calls if not call.children]
    if not all(is_number(leaf.returned) for leaf in leaves):
        return None

    inner_calls = [call for call in search.calls if call.children and call.move]
    if len({repr(call.returned) for call in inner_calls}) < MIN_DIFFERENT_MOVES:
        return None
    # One reading, such as "a cell number, counted from 1", must give a free cell in every call.
    # That is unlikely to happen by chance.
    readings = [_readings_as_a_free_cell(call, board_format) for call in inner_calls]
    if not set.intersection(*readings):
        return None

    # If possible, the report shows a call that had several moves to choose from.
    example = next((call for call in inner_calls if len(call.children) > 1), inner_calls[0])
    explanation = (
        "That is a move, but its caller uses it as a score. Return the best score from the "
        "search, or return the score and the move together."
    )
    return blame(example, explanation, "move-for-score")


def _readings_as_a_free_cell(call: TracedCall, board_format: BoardFormat) -> set[object]:
    """Return each way to read the call's returned value as a free cell of the call's board."""
    return {
        (style, counts_from)
        for style, counts_from, cell in cells_named_by(call.returned, board_format)
        if 0 <= cell < len(call.cells) and call.cells[cell] == "."
    }
