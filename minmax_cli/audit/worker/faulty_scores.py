"""Find out why a user's tic-tac-toe program gives some boards the wrong score.

Suppose that the program's `minimax` returns 0 for a board that X has won. That *score* claims a
draw, but the true *result* is a win for X. A result is MAX (+1) if X wins, MIN (-1) if O wins, and
0 for a draw.

The checks read a recording of the program's calls, which has a tree like this for each position:

    best_move           The *root*, which chooses the move.
        minimax         A *child* of the root. This recursive function is the program's *search*.
            winner      A *helper*: a function that the search calls, and that is not recursive.

The recording is a `TracedSearch`. Its `wrong_calls` lists the calls that returned a wrong score,
with the fullest boards first. Each check returns the function at fault, or None if it finds
nothing.
"""

from math import inf

from minmax_cli.audit.worker.culprit import Culprit, blame, blame_helper
from minmax_cli.audit.worker.faulty_helpers import find_short_move_list, find_unusual_answer
from minmax_cli.audit.worker.plain_data import is_number
from minmax_cli.audit.worker.traced_search import DEPTH_PATTERN, TracedSearch, numeric_argument
from minmax_cli.audit.worker.tracing import TracedCall
from minmax_cli.game import MAX, MIN

RESULT_NAMES = {MAX: "a win for X", 0: "a draw", MIN: "a win for O"}


def check_finished_boards(search: TracedSearch) -> Culprit | None:
    """Look for a finished game that got the wrong score."""
    wrong_call = next(filter(search.is_finished, search.wrong_calls), None)
    if not wrong_call:
        return None
    bug_name = _bug_in_scoring_wins(search)
    truth = f"The game is over, and it is {RESULT_NAMES[search.true_result(wrong_call)]}."

    # A helper may have answered differently here than on similar boards.
    faulty_helper = find_unusual_answer(search, wrong_call)
    if faulty_helper:
        explanation = f"{truth} {faulty_helper.explanation}"
        return blame_helper(faulty_helper.call, wrong_call, explanation, bug_name)

    explanation = f"{truth} {_explain_score(search, wrong_call)}"
    if not wrong_call.children:
        # If the score came straight from a helper, such as `evaluate`, the helper is at fault.
        for helper in reversed(wrong_call.helpers):
            if is_number(helper.returned) and helper.returned == search.score(wrong_call):
                return blame_helper(helper, wrong_call, explanation, bug_name)
    return blame(wrong_call, explanation, bug_name)


def _bug_in_scoring_wins(search: TracedSearch) -> str:
    """Return the name of the well-known bug that fits the scores of won boards, or else ""."""
    finished = filter(search.is_finished, search.calls)
    wins = [call for call in finished if search.true_result(call) != 0]
    if wins and all(search.claimed_result(win) == -search.true_result(win) for win in wins):
        # Every win is scored as a win for the other side.
        return "swapped"

    # A call has missed a win if it went on searching, or if it scored the board as a draw.
    missed_wins = [win for win in wins if win.children or search.claimed_result(win) == 0]
    wins_on_a_full_board = [win for win in wins if "." not in win.cells]
    if missed_wins and missed_wins == wins_on_a_full_board:
        # The program tests for a full board first, and so calls every full board a draw.
        return "full-before-win"

    plays_on_after_a_win = any(win.children for win in missed_wins)
    notices_some_wins = len(missed_wins) < len(wins)
    if plays_on_after_a_win and notices_some_wins:
        # The program overlooks some winning lines, such as a diagonal.
        return "misses-lines"
    return ""


def check_players_are_not_swapped(search: TracedSearch) -> Culprit | None:
    """Look for a search in which both sides always take their worst move instead of their best."""
    # In a negamax, a high score is good for whichever side is to move. Every call of a negamax
    # maximizes, so a negamax cannot mix up maximizing and minimizing.
    gainer_when_x_moves = search.scale.who_gains_from_high_score(mover="X")
    gainer_when_o_moves = search.scale.who_gains_from_high_score(mover="O")
    is_negamax = gainer_when_x_moves != gainer_when_o_moves
    if is_negamax:
        return None

    roots_with_errors = []
    for root in search.roots:
        # This list has True for each right choice of move, and False for each wrong choice.
        choices = search.choices_were_best(search.calls_below(root))
        if True in choices and False in choices:
            # A mix of right and wrong choices points to some other bug.
            return None
        if False in choices:
            roots_with_errors.append(root)

    for root in roots_with_errors:
        # A call's `mover` is the side whose marks that call tries out.
        calls_that_chose_wrongly = [
            call for call in search.calls_below(root) if search.never_takes_the_best([call])
        ]
        if {call.mover for call in calls_that_chose_wrongly} == {"X", "O"}:
            return _blame_swapped_players(root, calls_that_chose_wrongly[-1])
    return None


def _blame_swapped_players(root: TracedCall, wrong_call: TracedCall) -> Culprit:
    """Decide whether the root or the search makes each side take its worst move.

    Suppose that the root has placed an O. A correct search would then place an X, and choose the
    score that is best for X. There are two ways to get that wrong:

    - The search chooses the best score for X, but places an O. The search is at fault.
    - The search places an X, but chooses the best score for O. The root is at fault. For example,
      it passes `is_maximizing=True` where it should pass False.
    """
    if any(child.repeats_parents_mark for child in root.children):
        explanation = "It places the other side's mark, so each side takes its worst move."
        return blame(wrong_call, explanation, "swapped")
    explanation = "It starts its search as the wrong player, so each side takes its worst move."
    return blame(root, explanation, "swapped")


def check_unfinished_boards(search: TracedSearch) -> Culprit | None:
    """Explain the wrong score that is nearest to the end of the game.

    `check_finished_boards` has already found nothing, so the game is not over on that board.
    """
    if not search.wrong_calls:
        return None
    wrong_call = search.wrong_calls[0]
    stopped_searching = not wrong_call.children

    # A helper may have left out some of the free cells.
    faulty_helper = find_short_move_list(search, wrong_call)
    if not faulty_helper and stopped_searching:
        # A helper may have said that the game is over.
        faulty_helper = find_unusual_answer(search, wrong_call)
    if faulty_helper:
        explanation = f"The game is not over. {faulty_helper.explanation}"
        return blame_helper(faulty_helper.call, wrong_call, explanation)

    # A call's level is its distance from the root.
    deepest_level = max(call.level for call in search.calls)
    if stopped_searching and wrong_call.level == deepest_level:
        return _blame_depth_limit(search, wrong_call)
    return blame(
        wrong_call,
        f"With best play this is {RESULT_NAMES[search.true_result(wrong_call)]}. "
        f"{_explain_score(search, wrong_call)} The search is right on every board below this one.",
    )


def _blame_depth_limit(search: TracedSearch, wrong_call: TracedCall) -> Culprit:
    """Blame the function that set the limit on how far the search looks ahead."""
    root = next(root for root in search.roots if wrong_call in search.calls_below(root))
    first_depth = numeric_argument(root.children[0], DEPTH_PATTERN, default=0)
    last_depth = numeric_argument(wrong_call, DEPTH_PATTERN, default=inf)
    # If the root calls `minimax(board, depth=2)` and the depth counts down to 0, then the root set
    # the limit. Otherwise we take the limit to be written in the search.
    root_set_the_limit = first_depth != 0 and last_depth == 0
    explanation = f"The search stops {wrong_call.level} moves ahead, where the game is not over."
    return blame(root if root_set_the_limit else wrong_call, explanation, "depth-limit")


def _explain_score(search: TracedSearch, call: TracedCall) -> str:
    result = search.claimed_result(call)
    if result is None:
        return "That is not a score."
    return f"Its score of {search.score(call):g} counts as {RESULT_NAMES[result]}."
