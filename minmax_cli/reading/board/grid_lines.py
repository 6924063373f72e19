"""Remove the horizontal lines that are drawn between the rows of a board.

     X |   | O
    ---+---+---     <- a grid line
       | X |

The difficulty is that a dash may also be an empty cell, so `- - -` may be a row. `rows.py` calls
`without_grid_lines`, which yields both readings if a line may be either a row or a grid line.
A reading that needs a guess records the guess as a `Doubt`. `candidates.py` later picks the best
reading.
"""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from minmax_cli.reading.board.doubts import Doubt, Doubts
from minmax_cli.text import excerpt

# The place where a grid line crosses a vertical line: the "-+" in "---+---".
JUNCTION = r"[-=_:] ?[+|] ?(?=[-=_:])"


class Rows(NamedTuple):
    """A possible way to split the text of a board into rows."""

    #: The text of each row. If the list has only one item, that item holds the whole board.
    lines: list[str]
    #: Whether each row was on its own line. Such a row may be indented, or lack trailing spaces.
    on_separate_lines: bool = False
    #: The assumptions that this split had to make.
    doubts: Doubts = ()
    #: How many columns the grid lines show, or 0 if they do not show that.
    drawn_columns: int = 0
    #: A description of any lines that were left out although they might have been rows.
    skipped: tuple[str, ...] = ()


def without_grid_lines(lines: list[str]) -> Iterator[Rows]:
    """Yield each way to take some lines as rows, and the others as grid lines."""
    drawn_columns = _columns_by_junctions(lines)
    if rows := _rows_of_tall_cells(lines):
        yield Rows(rows, on_separate_lines=True, drawn_columns=drawn_columns)
        return
    # These are the lines without the bars at their ends: "| X | O |" becomes "X | O".
    unframed = [line.strip().strip("|").strip() for line in lines]
    rows_have_bars = sum("|" in line for line in unframed) >= 2
    # Check whether a space, a bar, a comma or LaTeX's "&" stands between the cells of a row.
    rows_have_separators = any(
        re.search(r"[\s|,&]", line) for line in unframed if not may_be_a_grid_line(line)
    )
    rows = [
        line
        for line in lines
        if not _must_be_a_grid_line(line, rows_have_bars, rows_have_separators)
    ]
    yield Rows(rows, on_separate_lines=True, drawn_columns=drawn_columns)
    found_no_grid_line = len(rows) == len(lines)
    has_more_lines_than_a_3x3_board = len(lines) > 3
    if found_no_grid_line and has_more_lines_than_a_3x3_board:
        yield from _without_regular_dashes(rows, rows_have_bars)


def _must_be_a_grid_line(line: str, rows_have_bars: bool, rows_have_separators: bool) -> bool:
    """Return whether a line is drawn like a grid line, and cannot be a row of empty cells."""
    if not may_be_a_grid_line(line):
        return False
    if re.search("[=+:]", line):  # A row of empty cells has none of these three characters.
        return True
    if rows_have_bars and "|" not in line:  # A row would have bars, as the other rows do.
        return True
    # Beside rows such as "X - O", an empty row would be "- - -". Its dashes would not touch.
    return rows_have_separators and "--" in line


def _columns_by_junctions(lines: list[str]) -> int:
    """Return how many columns the grid lines show. For example, ---+---+--- shows 3.

    Return 0 if the grid lines have no junctions, or if they disagree.
    """
    junction_counts = {len(re.findall(JUNCTION, line)) for line in lines if _is_a_solid_line(line)}
    if len(junction_counts) != 1 or junction_counts == {0}:
        return 0
    return junction_counts.pop() + 1


def _without_regular_dashes(lines: list[str], rows_have_bars: bool) -> Iterator[Rows]:
    """Yield the readings in which identical lines of dashes are taken as grid lines.

    Grid lines may stand between the rows, between and around the rows, only around the board, or
    only under a table's header.
    """
    last = len(lines) - 1
    layouts = []  # Each layout is a pair: the line numbers of the grid lines, and a doubt.
    if len(lines) % 2 == 1:  # Rows and grid lines can alternate only in an odd number of lines.
        between_the_rows = set(range(1, last, 2))
        between_and_around = set(range(0, last + 1, 2))
        layouts.append((between_the_rows, Doubt.DASHES_ARE_GRID_LINES))
        layouts.append((between_and_around, Doubt.DASHES_ARE_GRID_LINES))
    layouts.append(({0, last}, Doubt.DASHES_ARE_GRID_LINES))
    if rows_have_bars:
        layouts.append(({1}, Doubt.DASHES_UNDERLINE_A_HEADER))
    for numbers, doubt in layouts:
        dashes = lines[min(numbers)]
        if may_be_a_grid_line(dashes) and all(lines[number] == dashes for number in numbers):
            rows = [line for number, line in enumerate(lines) if number not in numbers]
            skipped = f"{excerpt(dashes)} as a grid line"
            yield Rows(rows, on_separate_lines=True, doubts=(doubt,), skipped=(skipped,))


def _rows_of_tall_cells(lines: list[str]) -> list[str]:
    """Return one line for each row if the cells are several lines high, or else an empty list.

    In this example, each row of the board is three lines high, and only the middle line is kept:

             |     |
          X  |     |  O
             |     |
        -----+-----+-----
    """
    # A *band* is a group of lines that draws one row. The grid lines separate the bands.
    bands = [
        list(band) for is_grid_line, band in groupby(lines, _is_a_solid_line) if not is_grid_line
    ]
    if len(bands) < 2:
        return []
    rows = []
    for band in bands:
        lines_with_marks = [line for line in band if line.strip(" |")]
        is_one_tall_row = len(band) >= 2 and len(lines_with_marks) <= 1
        if not is_one_tall_row:
            return []
        rows.append(lines_with_marks[0] if lines_with_marks else band[0])
    return rows


def may_be_a_grid_line(line: str) -> bool:
    """Return whether a line has only the characters that grid lines are drawn with.

    A line of only bars and spaces, such as "|   |   |", is an empty row and does not count.
    """
    has_only_grid_characters = not line.strip("-_=+:| ")
    has_a_horizontal_stroke = bool(line.strip("|+ "))
    return has_only_grid_characters and has_a_horizontal_stroke


def _is_a_solid_line(line: str) -> bool:
    """Return whether a line has strokes that touch, as "---" and "===" do, but not "- - -"."""
    return may_be_a_grid_line(line) and bool(re.search("[-_=]{2}", line))
