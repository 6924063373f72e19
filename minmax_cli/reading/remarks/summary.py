"""The `Remarks` class, which sums up what the text beside a position says.

A *remark* is a title, a comment, a field of a record or a column of a table. For example, the title
"O to move, misère" becomes `Remarks(turn=MIN, options={"misere": "true"})`.

`reader.py` creates these objects, and `checks.py` compares them with the position and the options.
"""

from collections.abc import Mapping
from typing import NamedTuple

from minmax_cli.game import Player


class Remarks(NamedTuple):
    """What the titles, comments and fields beside a position say.

    Some remarks might change the answer, although we do not understand them. Each attribute whose
    name begins with `unclear` holds the text of such a remark, or "" if there is none.
    """

    #: Who moves, according to a remark such as "O to move".
    turn: Player | None = None
    #: Who moves, according to a weaker hint such as "O began". The hint counts only if the position
    #: itself does not show who moves, as when X and O have the same number of marks.
    fallback_turn: Player | None = None
    #: Whether different remarks give the move to different players.
    turns_conflict: bool = False
    #: The value that a remark gives to one of our options, such as {"k": "3"}.
    options: Mapping[str, str] = {}
    #: Text that may say who moves, such as "O ist am Zug".
    unclear_turn: str = ""
    #: Text that may name another game, such as "ultimate tic-tac-toe".
    unclear_rules: str = ""
    #: Text that may say which number stands for which mark, such as "X = 2".
    unclear_marks: str = ""
    #: Text that may give probabilities, such as "70:30".
    unclear_probabilities: str = ""
    #: Text that may say that a low payoff is wanted, such as "lower is better".
    unclear_goal: str = ""
    #: Each number that may be the length of the winning line, with the remark that has the number.
    possible_line_lengths: Mapping[int, str] = {}


def combine_remarks(first: Remarks, second: Remarks) -> Remarks:
    """Merge two `Remarks`.

    There is a conflict if the two disagree about `turn`, or about `fallback_turn`. After any
    conflict, both of those attributes are None.

    For an option, `second`'s value wins. For an `unclear` attribute, `first`'s text wins.
    """
    if first == Remarks():
        return second
    if second == Remarks():
        return first
    # The players are 1 and -1, so `-player` is the other player.
    turns_conflict = (
        first.turns_conflict
        or second.turns_conflict
        or (first.turn is not None and second.turn == -first.turn)
        or (first.fallback_turn is not None and second.fallback_turn == -first.fallback_turn)
    )
    return Remarks(
        turn=None if turns_conflict else first.turn or second.turn,
        fallback_turn=None if turns_conflict else first.fallback_turn or second.fallback_turn,
        turns_conflict=turns_conflict,
        options={**first.options, **second.options},
        unclear_turn=first.unclear_turn or second.unclear_turn,
        unclear_rules=first.unclear_rules or second.unclear_rules,
        unclear_marks=first.unclear_marks or second.unclear_marks,
        unclear_probabilities=first.unclear_probabilities or second.unclear_probabilities,
        unclear_goal=first.unclear_goal or second.unclear_goal,
        possible_line_lengths={**first.possible_line_lengths, **second.possible_line_lengths},
    )
