"""The `Split` record, which holds one possible way to cut the text of a board into cells.

For example, the line "X O" may be the two cells X and O. It may also be three cells, with an empty
cell in the middle. Each of these readings is a `Split`.

`columns.py`, `delimiters.py` and `spacing.py` make splits, and share the two functions here.
"""

from collections.abc import Iterator
from typing import NamedTuple

from minmax_cli.engine.notation import Naming
from minmax_cli.reading.board.doubts import Doubt, Doubts
from minmax_cli.reading.board.symbols import BLANK, QUOTED_BLANK, cell_meaning


class Split(NamedTuple):
    """A possible way to split the text of a board into cells."""

    #: The text of each cell, row by row.
    rows: list[list[str]]
    #: The assumptions that this split had to make.
    doubts: Doubts = ()
    #: Whether labels such as "a b c" were removed from the edges of the board.
    had_labels: bool = False
    #: How those labels number the cells. `Naming.FROM_ONE` is the default: from 1, at the top left.
    naming: Naming = Naming.FROM_ONE
    #: A description of any text that was left out although it might have been cells.
    skipped: tuple[str, ...] = ()

    def with_doubts(self, *doubts: Doubt) -> "Split":
        return self._replace(doubts=self.doubts + doubts)


def has_a_symbol_for_empty(rows: list[list[str]]) -> bool:
    """Return whether a symbol such as "." marks an empty cell. If so, a space is not a cell."""
    # `QUOTED_BLANK` is the symbol for a cell that the user wrote as a space in quotes: ' '.
    return any(cell == QUOTED_BLANK or cell_meaning(cell) == "." for row in rows for cell in row)


def splits_with_padding(rows: list[list[str]], expected_columns: int) -> Iterator[Split]:
    """Add blank cells to the short rows, in case an editor removed the spaces at their ends.

    We try two widths: the expected width, and the width of the longest row. A board that has a
    symbol for its empty cells, such as ".", gets no blank cells.

    >>> [split.rows for split in splits_with_padding([["X", "", "O"], ["", "X"]], 3)]
    [[['X', '', 'O'], ['', 'X', '']]]
    """
    if has_a_symbol_for_empty(rows):
        return
    shortest, longest = min(map(len, rows)), max(map(len, rows))
    for columns in {expected_columns, longest}:
        if shortest < columns and longest <= columns:
            padded = [row + [BLANK] * (columns - len(row)) for row in rows]
            yield Split(padded, (Doubt.ROWS_ARE_PADDED,))
