"""Decide whether the user's function plays X, O or both, and which side begins the game.

A function that plays only O must not be audited as X, because it would look broken. We use the
first of these that gives an answer:

1. The option --as, by which the user names the side.
2. The program's game loop. The line `board[best_move()] = "O"` shows that `best_move` plays O.
3. A *trial*, in which we called the function on some test positions. The trial has an *accuracy*
   for each side that the function played: the fraction of the moves that were right. Games that X
   begins and games that O begins have separate accuracies.

If the evidence does not settle the side, an error asks the user to add --as.

A *side* is X or O. A *mark* is the value that the program stores for a side, such as "O" or -1.
In the program's own game, the function is the *computer*, and plays against a human: the *person*.
"""

import ast
from collections.abc import Sequence
from typing import NamedTuple

from minmax_cli.audit.worker import rejections
from minmax_cli.audit.worker.attempts import GOOD_ACCURACY
from minmax_cli.audit.worker.boards import OPPONENT
from minmax_cli.audit.worker.call_finder import CallFinder
from minmax_cli.audit.worker.move_formats import MoveFormat
from minmax_cli.audit.worker.probes import SideAndOrder
from minmax_cli.audit.worker.trials import Trial

# One side is played far worse than the other if their accuracies differ by more than this.
FAR_WORSE = 0.25

ASK_FOR_SIDE = "Say which mark the computer has, with --as x or --as o."


class SideChoice(NamedTuple):
    """The sides to audit, the side that begins, and any remarks about them for the report."""

    sides: list[str]
    #: "X" or "O".
    starting_side: str
    remarks: list[str]


def choose_sides(finder: CallFinder, trial: Trial) -> SideChoice:
    """Return the sides on which to audit a function, or raise InputError.

    `finder` holds the user's program, the name of the function, and the command's options.
    """
    program, function, options = finder.program, finder.function, finder.options
    board_format = trial.plan.board_format
    # These are the marks that the game loop puts in the cell that the function has chosen.
    placed_marks = program.constants.marks_placed_for(function)
    placed_sides = [side for side in "XO" if board_format.mark(side) in placed_marks]

    wanted = list(options.sides)  # The sides that the user named with --as, if any.
    # The game loop is evidence only if the function leaves the placing of the mark to that loop.
    gives_a_move = isinstance(trial.answer_format, MoveFormat)
    game_loop_places_the_mark = gives_a_move and not trial.writes_into_board
    if not wanted and game_loop_places_the_mark and len(placed_sides) == 1:
        wanted = placed_sides
    starting_side = options.starting_side
    if not starting_side:
        possible_sides = wanted or ["X", "O"]
        starting_side = choose_starting_side(
            trial, possible_sides, has_search=bool(finder.search_functions)
        )

    if wanted:
        _require_sides(finder, trial, wanted)
        return SideChoice(wanted, starting_side, [])

    accuracies = accuracies_by_side(trial, "XO", starting_side)
    if not accuracies:
        cause = f"When {starting_side} begins, {function} moves for the wrong side."
        raise rejections.error_with_template(program, cause, ASK_FOR_SIDE)
    if not placed_sides and _may_play_the_persons_side(finder, trial):
        # The function chooses moves only for X, but X may be the human's mark.
        cause = f"{function} searches for X, but its game may give X to the person."
        raise rejections.error_with_template(program, cause, ASK_FOR_SIDE)

    # A function may accept either mark, although the game loop always passes the same mark. If the
    # function plays one side far worse, we assume that it was never meant to play that side.
    worst = min(accuracies, key=accuracies.__getitem__)
    best_accuracy = max(accuracies.values())
    is_far_worse = best_accuracy - accuracies[worst] > FAR_WORSE
    # The computer is usually O, so O is left out only if the function really plays X well.
    may_be_left_out = worst == "X" or best_accuracy >= GOOD_ACCURACY
    if program.source.has_a_game_loop and is_far_worse and may_be_left_out:
        remark = f"It plays much worse as {worst}. To see how, add --as {worst.lower()}."
        return SideChoice([OPPONENT[worst]], starting_side, [remark])
    return SideChoice(list(accuracies), starting_side, [])


def accuracies_by_side(trial: Trial, sides: Sequence[str], starting_side: str) -> dict[str, float]:
    """Map each side to its accuracy for one starting side. Unplayed sides are left out."""
    keys = [SideAndOrder(side, starting_side) for side in sides]
    return {key.side: trial.accuracies[key] for key in keys if key in trial.accuracies}


def choose_starting_side(trial: Trial, sides: Sequence[str], has_search: bool) -> str:
    """Return "X", unless the function was seen to work better in games that O begins."""
    # Without a recursive search to watch, we cannot see whether the sides take turns. We then
    # choose X, as long as the function plays at all in games that X begins.
    if not has_search and accuracies_by_side(trial, sides, "X"):
        return "X"

    def how_well_it_works(starting_side: str) -> tuple[int, bool]:
        # The function works better if it plays more of the sides. In a tie, it works better if its
        # search never lets one side move twice in a row.
        sides_played = accuracies_by_side(trial, sides, starting_side)
        return len(sides_played), trial.takes_turns(starting_side)

    return "O" if how_well_it_works("O") > how_well_it_works("X") else "X"


def plays_either_order(trial: Trial, sides: Sequence[str], starting_side: str) -> bool:
    """Check whether the function also plays these sides when the other side begins.

    Some functions count the marks to find whose turn it is, and so expect one side to begin. When
    the other side begins, such a function moves for the wrong side. Or its search lets one side
    move twice in a row.
    """
    other = OPPONENT[starting_side]
    # A function that plays both sides without being told whose turn it is must be counting marks.
    # We test such a function on both sides, because one side may work by luck. For example, take
    # the rule "O moves if there are more Xs than Os, and otherwise X moves". If O begins, there are
    # never more Xs than Os. So the rule always says X, and looks right if we test only X's turns.
    plays_both_sides = len(accuracies_by_side(trial, "XO", starting_side)) == 2
    if plays_both_sides and not trial.plan.passes_the_mover:
        sides = "XO"
    sides_played_in_other_order = accuracies_by_side(trial, sides, other)
    if len(sides_played_in_other_order) < len(sides):
        return False
    # If the search fails to take turns whoever begins, the search simply has a bug. So we blame the
    # order only if changing the order is what breaks the turns.
    fails_only_in_other_order = trial.takes_turns(starting_side) and not trial.takes_turns(other)
    return not fails_only_in_other_order


def _require_sides(finder: CallFinder, trial: Trial, wanted: list[str]) -> None:
    """Raise InputError if we cannot audit the function on the wanted sides.

    Suppose that O is wanted, but in the trial the function chose its moves for X. That may be the
    very bug that the audit should report. So we go ahead if we can, and treat each cell that the
    function chooses as a move by O.
    """
    if trial.sides.issuperset(wanted):
        return
    if _can_treat_moves_as_wanted_side(finder, trial):
        return
    board_format = trial.plan.board_format
    side = "O" if trial.sides == {"O"} else "X"
    raise rejections.error_with_template(
        finder.program,
        f"{finder.function} plays only {board_format.mark(side)!r}, which we take to be {side}.",
        f"Add --as {side.lower()}, or show which mark is X with {rejections.LIKE_EXAMPLE}.",
    )


def _can_treat_moves_as_wanted_side(finder: CallFinder, trial: Trial) -> bool:
    """Check whether the function's moves can count for a side that it was not seen to play."""
    if trial.writes_into_board:
        # The function places its own mark, so we cannot count the move for the other side.
        return False
    if finder.options.sides:
        # The user named the side with --as, so we must know which mark that side has. If the marks
        # are 1 and 2, we may have had to guess that 1 means X. With a wrong guess, we would audit a
        # correct function on the wrong side.
        return finder.knows_which_mark_is_x(trial.plan.board_format)
    # The wanted side came from a line of the game loop, such as `board[best_move()] = 2`. So the
    # function should play for the mark 2, whether we call that mark X or O.
    return True


def _may_play_the_persons_side(finder: CallFinder, trial: Trial) -> bool:
    """Check for a function that finds moves only for X, although X may be the person's side.

    We suspect that case if the game loop has a line such as `board[cell] = "X"`. That line may play
    the computer's move, and then all is well. Or it may play the person's move, and then the
    function chooses its moves for the wrong side. We cannot tell which.
    """
    program, x = finder.program, trial.plan.board_format.x
    if trial.sides != {"X"}:
        return False
    if trial.writes_into_board:
        # The function places X itself, so X is the computer's side.
        return False
    if x not in ("X", "x"):
        # The mark is a value such as 1. Calling it X was our own choice, which is no evidence.
        return False
    game_loop = ast.walk(program.source.code_outside(finder.function))
    return program.source.has_a_game_loop and x in program.constants.used_as_cells(game_loop)
