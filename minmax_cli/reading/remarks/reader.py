"""Read the titles, comments and fields that stand beside a position.

Such text is called a *remark*. The parsers of boards, trees and batches pass their remarks to the
functions here. Each function records what it finds in a `Remarks` object. For example:

    "O to move"       sets `turn`.
    "O began"         sets `fallback_turn`, which is used if the position does not show who moves.
    "O ist am Zug"    sets `unclear_turn`, because we cannot tell whether this text says who moves.
    "k = 3"           sets `options`, which holds the rules that the text states.

Remarks that give the move to both players set `turns_conflict`.

`turn.py` and `turn_fields.py` find who moves, and `rules.py` finds what is said about the rules.
No function here raises an error. `checks.py` does that later, once the position is known.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from minmax_cli.reading.remarks.rules import rules_in_field, rules_in_prose, without_number_legend
from minmax_cli.reading.remarks.summary import Remarks, combine_remarks
from minmax_cli.reading.remarks.turn import turn_in_prose
from minmax_cli.reading.remarks.turn_fields import turn_in_field
from minmax_cli.reading.words import NOTHING, words_in


class Field(NamedTuple):
    """A field of a record, or a column of a table's row."""

    name: str  # This is empty for a column that has no header.
    value: str

    def __str__(self) -> str:
        return f"{self.name}: {self.value}" if self.name else self.value


def read_captions(
    above: Sequence[str], board_rows: Sequence[str] = (), below: Sequence[str] = ()
) -> Remarks:
    """Return what the captions say. A *caption* is a title or a comment about the whole position.

    For a board, `above` holds the captions before it, and `below` holds those after it. For any
    other position, all the captions are in `above`.

    `board_rows` is the board itself, with one string for each row. A caption may say "X plays b2".
    We then look at the board, to see whether X has already made that move.

    >>> read_captions(["After X's move:"], ["XO.", "...", "..."]).turn  # O is the player -1.
    -1
    """
    above_text, below_text = "\n".join(above), "\n".join(below)
    if not (above_text or below_text):
        return Remarks()
    about_rules = rules_in_prose(f"{above_text}\n{below_text}".strip())
    # A legend such as "1 = X, 2 = O" names the players, but says nothing about the turn.
    about_turn = turn_in_prose(
        without_number_legend(above_text), without_number_legend(below_text), board_rows
    )
    return combine_remarks(about_turn, about_rules)


def read_inner_comments(comments: Iterable[str]) -> Remarks:
    """Return what the comments inside a written tree say.

    Such a comment may be about any vertex, so it never decides who moves at the root. If a comment
    names a mover, we record the comment as unclear instead.
    """
    remarks = Remarks()
    for comment in dict.fromkeys(comments):  # A repeated comment is read only once.
        said = read_captions([comment])
        if said.turn or said.fallback_turn or said.turns_conflict:
            said = said._replace(
                turn=None, fallback_turn=None, turns_conflict=False, unclear_turn=comment.strip()
            )
        remarks = combine_remarks(remarks, said)
    return remarks


def read_variable_names(names: Iterable[str]) -> Remarks:
    """Return what is said by the name of the variable that holds a board, such as `o_to_move`.

    A name that we do not understand is ignored, and never causes an error. Names such as `x` and
    `ai_board` mention a player, but say nothing about the turn.
    """
    said = read_captions([" ".join(words_in(name)) for name in names])
    return Remarks(fallback_turn=said.turn or said.fallback_turn, options=said.options)


def read_fields(
    fields: Iterable[Field], marks_are_numbers: bool = False
) -> tuple[Remarks, list[Field]]:
    """Return what the fields beside a position say, and the list of fields that were not used.

    `marks_are_numbers` says whether the board writes its marks as numbers, such as 1 and -1. If so,
    a field such as `player: 1` may name a mark.

    >>> remarks, skipped = read_fields([Field("x_turn", "false"), Field("id", "7")])
    >>> remarks.turn, skipped
    (-1, [Field(name='id', value='7')])
    """
    # Leave out the fields without a value. `NOTHING` holds "" and words such as "null".
    fields = [field for field in fields if field.value.lower() not in NOTHING]
    # Beside a field called y, a field called x is a coordinate and not the player X.
    has_coordinates = any(field.name.lower() == "y" for field in fields)
    remarks, skipped = Remarks(), []
    for field in fields:
        if has_coordinates and field.name.lower() in ("x", "y"):
            said = Remarks()
        else:
            said = _read_field(field, marks_are_numbers)
        remarks = combine_remarks(remarks, said)
        if not (said.turn or said.fallback_turn or said.options):
            skipped.append(field)
    return remarks, skipped


@lru_cache(maxsize=1 << 10)
def _read_field(field: Field, marks_are_numbers: bool) -> Remarks:
    """Return what one field says. This is cached, because the rows of a batch repeat fields."""
    about_rules = rules_in_field(field.name, field.value, str(field))
    if about_rules.options:
        return about_rules
    about_turn = turn_in_field(field.name, field.value, str(field), marks_are_numbers)
    return combine_remarks(about_turn, about_rules)
