"""Reject an input if skipping the text beside its position could change the answer.

A *remark* is a title, a comment or a field beside a position, and a `Remarks` object sums up what
the remarks say. `games/registry.py` calls `check_remarks` once the position has been read.

We never fall back on a default while a remark might say something different. For example, X moves
by default when both players have the same number of marks. Beside such a board:

- "O to move" is understood, so O moves.
- "O ist am Zug" is not understood, but it may say who moves. So the input is rejected.
- "Exercise 3" cannot be about the turn, so it is skipped.

If X has one more mark than O, the board itself settles the turn and "O ist am Zug" is skipped too.
"""

import re

from minmax_cli.engine.notation import Options, flag_of
from minmax_cli.errors import InvalidPositionError
from minmax_cli.game import MIN
from minmax_cli.reading.family import Setup
from minmax_cli.reading.remarks.summary import Remarks
from minmax_cli.reading.words import TRUTH_VALUES
from minmax_cli.text import excerpt

USE_TURN_FOR_A_BOARD = "Say who moves with --turn x or --turn o."
USE_TURN_FOR_A_TREE = (
    "Name the players in the tree, as in min(3, 5), "
    "or give the levels' players, as in --turn min or --turn max,chance."
)
# In a batch, --turn would give every row the same mover, although the rows may differ.
USE_A_TURN_COLUMN = "Write X or O in a column called 'turn', or remove the text."


def check_remarks(remarks: Remarks, setup: Setup, options: Options, has_row_remarks: bool) -> None:
    """Raise an error if a remark could replace a default that the position relies on.

    `setup` is the position as the game's reader returned it. `has_row_remarks` is true if some of
    the remarks came with a row of a batch file, which changes the advice in the error message.

    An attribute such as `remarks.unclear_marks` quotes a remark that we did not understand, and
    that may be about the marks. The attribute is empty if there is no such remark.
    """
    if setup.marks_are_numbers and remarks.unclear_marks:
        raise InvalidPositionError(
            f"{excerpt(remarks.unclear_marks)} may say which number stands for which mark.\n"
            "Write the board with X, O and a dot for each empty cell."
        )
    # A *written tree* is a game tree that the user typed out, such as `[[3,12],[2,4]]`. It has no
    # rules that a remark could change.
    if not setup.is_written_tree:
        _check_options(remarks, setup, options)
        _check_rules(remarks, setup, options)
    if setup.turn_is_assumed:  # The position itself does not show who moves.
        _check_turn(remarks, setup, has_row_remarks)
    if setup.assumes_equal_chances and remarks.unclear_probabilities:
        raise InvalidPositionError(
            f"{excerpt(remarks.unclear_probabilities)} may give probabilities.\n"
            "Write each one beside its child, as in chance(0.7: 9, 0.3: 2), or remove the text."
        )


def _check_turn(remarks: Remarks, setup: Setup, has_row_remarks: bool) -> None:
    """Raise an error if the remarks disagree about who moves, or may say it in unknown words."""
    if setup.is_written_tree:
        remedy = USE_TURN_FOR_A_TREE
    elif has_row_remarks:
        remedy = USE_A_TURN_COLUMN
    else:
        remedy = USE_TURN_FOR_A_BOARD
    # "O to move" sets `turn`. A weaker hint, such as "O began", sets `fallback_turn`. Both kinds
    # count here, because the position itself does not show who moves.
    movers = {remarks.turn, remarks.fallback_turn} - {None}
    if remarks.turns_conflict or len(movers) > 1:
        raise InvalidPositionError(f"The input gives the move to both players.\n{remedy}")
    # On a board, one clear remark settles the turn. In a tree, a clear remark settles only the
    # root's player, and an unclear remark may still be about a lower level.
    is_settled = bool(movers) and not setup.is_written_tree
    if remarks.unclear_turn and not is_settled:
        raise InvalidPositionError(f"{excerpt(remarks.unclear_turn)} may say who moves.\n{remedy}")
    # A tree's title such as "Lower is better" suggests that the first player wants a low payoff,
    # and so is Min. We ask the user instead of guessing, unless a remark has already named Min.
    if remarks.unclear_goal and setup.is_written_tree and MIN not in movers:
        raise InvalidPositionError(
            f"{excerpt(remarks.unclear_goal)} may say that the first player wants a low payoff.\n"
            "If so, add --turn min. If the first player wants a high payoff, add --turn max."
        )


def _check_options(remarks: Remarks, setup: Setup, options: Options) -> None:
    """Reject a remark such as "k = 3" unless the option of that name has the same value."""
    # `implied_options` holds the values that follow from the position, such as a board's size.
    options_in_force = {**options, **setup.implied_options}
    is_a_board = "size" in setup.implied_options
    for keyword, stated in remarks.options.items():
        if is_a_board and keyword in ("last_stone", "take"):
            # Only Nim has these two options. The title "Normal play" is recorded as a value of
            # `last_stone`, but the title of a board cannot be about Nim. So we ignore the remark.
            continue
        if not _agrees(stated, options_in_force.get(keyword)):
            flag = flag_of(keyword)
            setting = excerpt(f"{keyword}: {stated}")
            raise InvalidPositionError(
                f"Some text in the input means {setting}, but only {flag} can set that.\n"
                f"Make {flag} agree with the input, or remove that part of the input."
            )


def _agrees(stated: str, option: object) -> bool:
    """Return whether the value that a remark states, as text, equals the value of an option."""
    # `TRUTH_VALUES` maps words such as "yes" and "false" to True or False.
    if option is True:  # The option is a flag such as --misere, and the user gave that flag.
        return TRUTH_VALUES.get(stated.lower()) is True
    if option is None:  # The user left the option out.
        return TRUTH_VALUES.get(stated.lower()) is False
    # Only the numbers are compared, so that "4" and "4 by 4" both agree with the size "4x4".
    option_numbers = set(re.findall(r"\d+", str(option)))
    if option_numbers:
        return set(re.findall(r"\d+", stated)) == option_numbers
    return stated.lower() == str(option).lower()


def _check_rules(remarks: Remarks, setup: Setup, options: Options) -> None:
    """Reject a remark that may name another game, or another length for the winning line."""
    if remarks.unclear_rules:
        raise InvalidPositionError(
            f"{excerpt(remarks.unclear_rules)} may change the rules of the game.\n"
            "Remove it, and set the rules with options such as --game, -k and --misere."
        )
    # The option k is the number of marks in a row that win.
    k_was_stated = options["k"] is not None or "k" in remarks.options
    game_has_winning_lines = "k" in setup.implied_options
    if k_was_stated or not game_has_winning_lines:
        return
    rows = setup.notation.grid(setup.state)
    longest_side = max(len(rows), len(rows[0]))
    for length, text in remarks.possible_line_lengths.items():
        fits_on_the_board = length <= longest_side
        if fits_on_the_board and length != setup.implied_options["k"]:
            raise InvalidPositionError(
                f"{excerpt(text)} may say how many marks in a row win.\nGive that number with -k."
            )
