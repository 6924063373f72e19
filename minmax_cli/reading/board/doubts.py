"""What makes one way of cutting a text into cells less likely than another."""

from collections.abc import Iterable
from enum import Enum

# Slight doubts are overruled where the result is the usual board. A grave one never is.
SLIGHT = 1
GRAVE = 10


class Doubt(Enum):
    """Each has its weight, and a text on which a reading would rest on it."""

    SPACES_PART_THE_ROWS = SLIGHT, "XO. ... ..."
    BLANK_LINES_ARE_ROWS = 2 * SLIGHT, "X O\n\n X"
    BLANK_END_LINES_ARE_ROWS = 3 * SLIGHT, "\nX O\n X"
    BLANK_ROWS_ARE_UNUSED = SLIGHT, "X,,O\n,X,\n,,O\n,,"
    DASHES_ARE_RULES = SLIGHT, "---\nX.O\n.X.\n..O\n---"
    DASHES_UNDERLINE_A_HEADER = GRAVE, "X|-|O\n-|-|-\n-|X|-\n-|-|O"
    RULES_SHOW_OTHER_COLUMNS = GRAVE, " X | O |\n---+---+---\n   | X |"
    CELLS_ARE_LABELS = GRAVE, "1 2 3\nX . O\n. X .\n. . O"
    A_DOUBLE_BAR_HOLDS_A_CELL = SLIGHT, "X||O\n|X|\n||O"
    GAPS_ARE_UNEVEN = SLIGHT, "X  . O\n. X .\n. . O"
    SPACES_MEAN_NOTHING = SLIGHT, " X.O\n .X.\n ..O"
    SPACING_IS_NOT_AS_IT_LOOKS = SLIGHT, "X O\nO X\nX O"
    A_MARGIN_IS_A_CELL = SLIGHT, "|X|\n|O|\n|X|"
    A_BLANK_END_IS_NO_CELL = SLIGHT, "X,,O,\n,X,,\n,,O,"
    A_BLANK_CELL_IS_DROPPED = GRAVE, ",X,,O\n,,X,\n,,,O"
    ROWS_ARE_PADDED = 2 * SLIGHT, "X O\n X\n  O"

    def when(self, condition: bool) -> "Doubts":
        return (self,) if condition else ()


Doubts = tuple[Doubt, ...]


def weight(doubts: Iterable[Doubt]) -> int:
    return sum(doubt.value[0] for doubt in doubts)
