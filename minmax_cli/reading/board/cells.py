"""`WrittenBoard`, which is the result of parsing a board, and two helpers for a board's cells.

In the code, the cells are numbered row by row from 0. The user sees cells numbered from 1, or named
by a column letter and a row number, with a1 at the top left.
"""

from collections.abc import Sequence
from typing import NamedTuple

from minmax_cli.engine.notation import Naming
from minmax_cli.reading.remarks.summary import Remarks

COLUMN_LETTERS = "abcdefghijklmnopqrstuvwxyz"


class WrittenBoard(NamedTuple):
    """A board as the user wrote it, before any game's rules have been applied to it."""

    #: The rows from the top, as strings of "X", "O" and ".".
    rows: list[str]
    #: Our messages to the user, such as "Skipped the text 'Exercise 3'."
    notes: list[str]
    #: What the user wrote around the board, such as whose turn it is.
    remarks: Remarks = Remarks()
    #: The text may show several boards of one game. `rows` is then the first board, and this field
    #: has an item for each later board. The item gives that board's new marks, such as {4: "O"}.
    added_marks: Sequence[dict[int, str]] = ()
    #: How the text numbers its cells, which affects how --moves is read. `Naming.FROM_ONE` is the
    #: default: from 1, at the top left.
    naming: Naming = Naming.FROM_ONE
    #: Whether the marks were written as numbers, such as 1 and -1.
    marks_are_numbers: bool = False


def cell_name(cell: int, columns: int) -> str:
    """Return a cell's name, such as "b2" for cell 4 of a board with 3 columns."""
    row, column = divmod(cell, columns)
    return f"{COLUMN_LETTERS[column]}{row + 1}"


def in_rows(cells: str, columns: int) -> list[str]:
    """Split a string of all the cells into rows."""
    return [cells[start : start + columns] for start in range(0, len(cells), columns)]
