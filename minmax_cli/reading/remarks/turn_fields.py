"""Find what a field, such as `turn: O` in a record or a table, says about whose turn it is.

`reader.py` calls `turn_in_field`, which returns a `Remarks` object. For example:

    to_move: O     sets `turn`, because the field surely says who moves.
    player: -1     sets `fallback_turn`, which is used only if the board does not show who moves.
    colour: red    sets `unclear_turn`. The input is rejected unless the board shows who moves.
    id: 7          sets nothing, and is skipped.

X is the player MAX, and O is the player MIN.
"""

import re

from minmax_cli.game import MAX, MIN
from minmax_cli.reading.remarks.summary import Remarks
from minmax_cli.reading.remarks.turn import turn_in_prose
from minmax_cli.reading.words import (
    key_of,
    may_say_who_moves,
    names_a_result,
    names_the_turn,
    stated_player,
)

# The name of a field that counts the turns: "turnnumber", "numturns".
COUNTER_NAME = "turn(?:s|no|num|number|count|index)|(?:n|num)turns?"
# A move with its player: "O b1", "X:5", "X@b2". The columns of the largest board are a to s.
MARK_AND_MOVE = r"\b[XO](?::? [a-s]\d|: ?\d|@\w)"
# The outcome of a game, which a table often has in a column: "X wins", "win for O".
OUTCOME = r"(?i)\W*(?:[xo][ _](?:wins?|won|loses|lost)|(?:win|loss) for [xo])\W*"
# Up to three characters of punctuation after a word, such as the "?" in "ready? (o)".
PUNCTUATION = r"[^\w :]{0,3}"
# Two words with a space, an underscore or a colon between them: "o moves", "o_moves", "next: o".
GAP_BETWEEN_WORDS = rf"\w{PUNCTUATION}[ _:]\W*\w"
# Two letters in a row that are not marks. Every sentence has them, but a board does not.
TWO_LETTERS_NOT_X_OR_O = r"[^\W\d_xoXO]{2}"


def turn_in_field(name: str, value: str, quoted: str, marks_are_numbers: bool) -> Remarks:
    """Find who moves according to one field.

    `quoted` is the field as an error message would show it. `marks_are_numbers` says whether the
    board writes its marks as numbers, in which case a number may name a player.
    """
    if player := stated_player(name, value):  # For example, `to_move: O`.
        return Remarks(turn=player)
    number = re.sub(r"^\+|\.0*$", "", value)  # "+1" and "1.0" both become "1".
    if names_the_turn(name) and re.fullmatch("-?[0-9]{1,9}", number):  # For example, `player: 2`.
        return _turn_by_number(name, int(number), quoted, marks_are_numbers)
    if re.search(MARK_AND_MOVE, value):
        # The value lists moves, as in "O b1, X a2". The list may show that O began, although we
        # assume by default that X did. We do not read the list, so the field is unclear.
        return Remarks(unclear_turn=quoted)
    # `key_of` puts a name in lower case, and removes its spaces and punctuation.
    counts_the_turns = number.isdigit() and re.fullmatch(COUNTER_NAME, key_of(name))
    if counts_the_turns:
        return Remarks()

    # The value may be a sentence such as "O to move", which `turn_in_prose` can read. We skip that
    # step for an outcome such as "O wins".
    is_outcome = key_of(name) in ("result", "outcome", "winner") or re.fullmatch(OUTCOME, value)
    if _is_a_sentence(value) and not is_outcome:
        said = turn_in_prose(value)
        if said.turn or said.fallback_turn:  # We take a sentence in a field only as a hint.
            return Remarks(fallback_turn=said.turn or said.fallback_turn)
        if said.turns_conflict:
            return Remarks(unclear_turn=quoted)
        # A sentence such as "O ist am Zug" is not understood, but may say who moves. We ignore that
        # risk in a field such as `score`, whose name shows that the field holds the game's result.
        if said.unclear_turn and not names_a_result(name):
            return Remarks(unclear_turn=quoted)
    # The last test is a loose search for a player's name, a mark or a word about turns.
    return Remarks(unclear_turn=quoted if may_say_who_moves(name, value) else "")


def _turn_by_number(name: str, number: int, quoted: str, marks_are_numbers: bool) -> Remarks:
    """Read a field whose number may name a player (`player: 2`) or count the moves (`turn: 7`)."""
    may_count_moves = key_of(name) == "turn"
    if may_count_moves and number > 2:  # No player has such a number.
        return Remarks()
    if number == -1:  # A program that uses -1 has 1 for X and -1 for O.
        return Remarks(fallback_turn=MIN)
    if not marks_are_numbers:
        # The board has letters, so we cannot tell whether the players are 1 and 2, or 0 and 1.
        return Remarks(unclear_turn=quoted)
    if number == 1:  # On a board of numbers, 1 is X.
        return Remarks(fallback_turn=MAX)
    # On a board of numbers, `player: 2` is O. But `turn: 2` may mean the second move instead.
    if number == 2 and not may_count_moves:
        return Remarks(fallback_turn=MIN)
    return Remarks(unclear_turn=quoted)


def _is_a_sentence(value: str) -> bool:
    """Return whether a value has several words, and is not a board such as `X O . / . X .`."""
    return bool(re.search(GAP_BETWEEN_WORDS, value) and re.search(TWO_LETTERS_NOT_X_OR_O, value))
