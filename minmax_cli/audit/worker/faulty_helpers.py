"""Find the helper function that misled a call of the user's recursive search.

A *helper* is a function that the search calls but that is not recursive, such as `winner` or
`free_cells`. We do not know what a helper is meant to return. So we compare its answer in the call
that went wrong with its answers on other boards.

There are two checks. Here is an example of each:

- `find_unusual_answer`: `winner` forgets a diagonal. It returns None on a board where X has won on
  that diagonal, but it returns "X" on the other boards that X has won. So `winner` is at fault.
- `find_short_move_list`: `free_cells` lists every free cell on many boards, but it leaves one out
  in the call that went wrong. So `free_cells` is at fault.

One call of the search may call a helper several times. We use only the first of those helper calls
(`first_helper_calls`), because a later one may be about the board after a move.
"""

from collections import defaultdict
from typing import NamedTuple

from minmax_cli.audit.worker.traced_search import TracedSearch
from minmax_cli.audit.worker.tracing import TracedCall

# A helper's answer counts as its usual answer if the helper gave it on at least this many boards.
MIN_BOARDS_FOR_USUAL_ANSWER = 3
# We assume that a helper is meant to list the free cells if its list is complete on more than this
# fraction of the boards.
MIN_COMPLETE_LIST_FRACTION = 1 / 3


class FaultyHelper(NamedTuple):
    """A call of a helper whose answer differs from the helper's usual answer."""

    call: TracedCall
    explanation: str


def find_unusual_answer(search: TracedSearch, wrong_call: TracedCall) -> FaultyHelper | None:
    """Find a helper that answers differently in `wrong_call` than on boards of the same kind.

    For example, all the full boards that X has won are of one kind.
    """
    # `boards_by_answer[helper_key][answer]` has the boards on which a helper gave that answer. The
    # key is the helper's name with its simple arguments, so has_won("X") and has_won("O") differ.
    boards_by_answer: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for call in search.calls:
        is_same_kind = _kind_of_board(search, call) == _kind_of_board(search, wrong_call)
        # If the search went wrong on a board, the helpers' answers there may be wrong too.
        if is_same_kind and _handles_game_over_correctly(search, call):
            for helper_key, helper in call.first_helper_calls().items():
                boards_by_answer[helper_key][repr(helper.returned)].add(call.cells)

    # The helpers are listed in the order in which they returned. So if `is_over` calls `winner`,
    # and both answers are unusual, we blame `winner`.
    for helper_key, helper in wrong_call.first_helper_calls().items():
        always_gave_one_answer = len(boards_by_answer[helper_key]) == 1
        if always_gave_one_answer:
            [(usual, boards)] = boards_by_answer[helper_key].items()
            if usual != repr(helper.returned) and len(boards) >= MIN_BOARDS_FOR_USUAL_ANSWER:
                return FaultyHelper(helper, f"On other such boards it returns {usual}.")
    return None


def _kind_of_board(search: TracedSearch, call: TracedCall) -> object:
    """Return a value that is equal for boards on which a helper should give the same answer.

    All unfinished boards are of one kind. The kind of a finished board depends on who has won, and
    on whether the board is full.
    """
    if not search.is_finished(call):
        return "unfinished"
    has_a_free_cell = "." in call.cells
    return search.true_result(call), has_a_free_cell


def _handles_game_over_correctly(search: TracedSearch, call: TracedCall) -> bool:
    """Check that a call recurses on an unfinished board, or scores a finished board rightly."""
    made_recursive_calls = bool(call.children)
    if not search.is_finished(call):
        return made_recursive_calls
    return not made_recursive_calls and search.claimed_result(call) == search.true_result(call)


def find_short_move_list(search: TracedSearch, wrong_call: TracedCall) -> FaultyHelper | None:
    """Find a helper that often lists all the free cells, but leaves some out in `wrong_call`."""
    for helper_key, helper in wrong_call.first_helper_calls().items():
        left_out = _count_cells_left_out(wrong_call, helper_key)
        if left_out is None or left_out == 0:
            continue
        all_counts = [_count_cells_left_out(call, helper_key) for call in search.calls]
        counts = [count for count in all_counts if count is not None]
        # A negative count means that a list had more items than the board had free cells.
        never_lists_too_many = min(counts) == 0
        often_lists_all = counts.count(0) > MIN_COMPLETE_LIST_FRACTION * len(counts)
        if never_lists_too_many and often_lists_all:
            return FaultyHelper(helper, "On other boards it lists every free cell.")
    return None


def _count_cells_left_out(call: TracedCall, helper_key: str) -> int | None:
    """Return the number of free cells minus the length of a helper's list, or None for no list."""
    helper = call.first_helper_calls().get(helper_key)
    if helper and isinstance(helper.returned, list):
        return call.cells.count(".") - len(helper.returned)
    return None
