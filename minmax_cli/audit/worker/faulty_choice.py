"""Explain how a user's tic-tac-toe program chose a wrong move, although its scores were right.

The check reads a recording of the program's calls, which has a tree like this for each position:

    best_move           The *root*, which chooses the move.
        minimax         A *child* of the root. It scores the board after one move.
        minimax         Another child, which scores the board after a different move.

The recursive function, here `minimax`, is the program's *search*. `diagnosis.py` runs this check
last, when the other checks have found no fault in the search.
"""

from collections.abc import Collection, Sequence

from minmax_cli.audit.worker.culprit import Culprit, blame
from minmax_cli.audit.worker.traced_search import TracedSearch
from minmax_cli.audit.worker.tracing import TracedCall

SEARCH_IS_RIGHT = "The search is right on every board that it saw."


def check_choice_of_move(
    search: TracedSearch, failing_roots: Sequence[TracedCall]
) -> Culprit | None:
    """Blame the function that chooses the move. Each of `failing_roots` gave a wrong move."""
    for root in failing_roots:
        # We cannot judge a root whose search was cut short by an exception or a timeout.
        if all(child.has_returned for child in root.children):
            return _explain_wrong_move(search, root)
    return None


def _explain_wrong_move(search: TracedSearch, root: TracedCall) -> Culprit:
    if not root.children:
        return blame(root, "It does not search here.")

    # Find the call that loops over the possible moves. Usually that call is the root. But the root
    # may only hand its board to the search, as in `score, move = minimax(board)`.
    looping_call = root.children[0] if root.just_passes_its_board else root

    for child in looping_call.children:
        if child.move and child.move.side != root.mover:
            # The loop tries X's moves on O's turn, or the reverse.
            return blame(root, f"{SEARCH_IS_RIGHT} But it is for the wrong side.", "swapped")

    returns_move_with_score = isinstance(looping_call.returned, Collection)
    if root.just_passes_its_board and returns_move_with_score:
        return blame(looping_call, "Its score is right here, but its move is not.")

    if search.never_takes_the_best(search.roots):
        # No root chose its best-scoring move, so we assume that the roots pick the worst score.
        explanation = f"{SEARCH_IS_RIGHT} But the move with the worst score is taken."
        return blame(root, explanation, "swapped")

    # Alpha-beta may return only a bound. For a lost board it may return the score of a draw, which
    # then means "a draw at best". The other checks accept that score as right. But the root may
    # take the score for a real draw, and play the losing move.
    for child in looping_call.children:
        is_only_a_bound = search.claimed_result(child) != search.true_result(child)
        if is_only_a_bound:
            return blame(
                root,
                f"{SEARCH_IS_RIGHT} But some of those scores are only bounds, because of the alpha "
                "and beta that the search was given.",
            )
    return blame(root, f"{SEARCH_IS_RIGHT} The mistake is in how its scores are used.")
