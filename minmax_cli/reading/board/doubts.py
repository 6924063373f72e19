"""The assumptions that the parser may have to make when it splits a board's text into cells.

`rows.py` and `columns.py` split a text in every way that they can. A *doubt* records one thing that
a split had to assume, such as that a line of dashes is a drawn line and not three empty cells.
`candidates.py` prefers the split whose doubts weigh the least.

`candidates.py` also favours 3x3 boards. That preference outweighs a few slight doubts, but it does
not outweigh a serious doubt.
"""

from collections.abc import Iterable
from enum import Enum

SLIGHT = 1
SERIOUS = 10


class Doubt(Enum):
    """An assumption. Each value is a pair: the weight, and a board that needs the assumption.

    The example boards also make each value unique. `Enum` would merge two members of equal value.
    """

    SPACES_SEPARATE_THE_ROWS = SLIGHT, "XO. ... ..."
    BLANK_LINES_ARE_ROWS = 2 * SLIGHT, "X O\n\n X"
    BLANK_END_LINES_ARE_ROWS = 3 * SLIGHT, "\nX O\n X"
    # The blank rows above or below three rows of cells are not part of the board.
    BLANK_ROWS_ARE_UNUSED = SLIGHT, "X,,O\n,X,\n,,O\n,,"
    DASHES_ARE_GRID_LINES = SLIGHT, "---\nX.O\n.X.\n..O\n---"
    # The second line is the dashes under the header of a Markdown table, and not empty cells.
    DASHES_UNDERLINE_A_HEADER = SERIOUS, "X|-|O\n-|-|-\n-|X|-\n-|-|O"
    # A grid line such as ---+---+--- shows a different number of columns than the split has.
    GRID_LINES_SHOW_OTHER_COLUMNS = SERIOUS, " X | O |\n---+---+---\n   | X |"
    # Numbers or letters along an edge are left out, as the labels of the rows or the columns.
    CELLS_ARE_LABELS = SERIOUS, "1 2 3\nX . O\n. X .\n. . O"
    A_DOUBLE_BAR_HOLDS_A_CELL = SLIGHT, "X||O\n|X|\n||O"
    GAPS_ARE_UNEVEN = SLIGHT, "X  . O\n. X .\n. . O"
    # The spaces at the ends of the rows are only a margin, and not empty cells.
    SPACES_ARE_A_MARGIN = SLIGHT, " X.O\n .X.\n ..O"
    # Spaces that seem to separate the cells are read as empty cells, or the other way round.
    SPACING_IS_NOT_AS_IT_LOOKS = SLIGHT, "X O\nO X\nX O"
    # The margin outside the first or the last delimiter of each row is read as an empty cell.
    A_MARGIN_IS_A_CELL = SLIGHT, "|X|\n|O|\n|X|"
    # A blank column at the edge is left out, and the column was probably only spacing.
    LIKELY_SPACING_IS_DROPPED = SLIGHT, "X,,O,\n,X,,\n,,O,"
    # A blank column at the edge is left out, although the column was probably empty cells.
    LIKELY_CELLS_ARE_DROPPED = SERIOUS, ",X,,O\n,,X,\n,,,O"
    # Empty cells are added to the short rows, because an editor may have removed their last spaces.
    ROWS_ARE_PADDED = 2 * SLIGHT, "X O\n X\n  O"

    @property
    def weight(self) -> int:
        weight, _example = self.value
        return weight

    def when(self, condition: bool) -> "Doubts":
        """Return a tuple that holds this doubt if the condition is true, and is empty if not."""
        return (self,) if condition else ()


Doubts = tuple[Doubt, ...]


def total_weight(doubts: Iterable[Doubt]) -> int:
    return sum(doubt.weight for doubt in doubts)
