"""Build tables that fit the terminal's window, and place blocks of output side by side.

The library Rich draws the tables. A *renderable* is anything that Rich can print.

When a table is too wide, Rich shortens its cells, and a shortened number is a wrong number. So we
measure the columns first, and split a wide table into several.

A table may end with a column of *prose*, such as the reason for each move. Only that column wraps.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from minmax_cli.ui.console import ThemedConsole

# The spaces between two columns.
GAP = 2
# Prose that is wrapped more narrowly than this is hard to read.
MIN_PROSE_WIDTH = 20


class Column(NamedTuple):
    """A column of a table, with a cell for each row."""

    heading: str
    cells: Sequence[Text]
    justify: Literal["left", "right"] = "left"

    @property
    def width(self) -> int:
        """The width of the longest line in the heading or in any cell."""
        texts = [Text(self.heading), *self.cells]
        return max(line.cell_len for text in texts for line in text.split("\n"))


def width_of(columns: Sequence[Column]) -> int:
    """Return the width of a table with these columns."""
    return sum(column.width for column in columns) + GAP * (len(columns) - 1)


def table(console: ThemedConsole, columns: Sequence[Column], prose: Column | None = None) -> Table:
    """Build one table with no borders. The caller must have checked that its columns fit."""
    all_columns = [*columns, prose] if prose else columns
    result = Table(
        box=None,
        padding=(0, GAP, 0, 0),
        pad_edge=False,
        show_header=any(column.heading for column in all_columns),
        header_style="strong",
    )
    for column in all_columns:
        result.add_column(
            console.text(column.heading),
            justify=column.justify,
            no_wrap=column is not prose,
            # Version 13 of Rich adds a gap to the last column's minimum width, although no gap
            # follows that column. So the last column gets no minimum.
            min_width=None if column is all_columns[-1] else column.width,
            overflow="fold",
        )
    for row in zip(*(column.cells for column in all_columns), strict=True):
        result.add_row(*row)
    return result


def fitted_table(
    console: ThemedConsole, columns: Sequence[Column], prose: Column | None = None
) -> RenderableType:
    """Build a table that fits the window. The first column must name the rows.

    Columns that do not fit go into further tables below. If the prose does not fit, it is written
    under the tables, with a line such as "b2: it blocks X" for each row.
    """
    if prose is not None and not any(prose.cells):
        # Every cell of the column is empty, so the column is left out.
        prose = None
    if prose and width_of(columns) + GAP + MIN_PROSE_WIDTH <= console.width:
        return table(console, columns, prose)

    parts: list[RenderableType] = []
    for group in _group_columns(columns, console.width):
        if parts:
            parts.append("")
        parts.append(table(console, group))
    if prose:
        parts.append("")
        for row_name, remark in zip(columns[0].cells, prose.cells, strict=True):
            if remark:
                parts.append(Text.assemble(row_name, ": ", remark))
    return Group(*parts)


def _group_columns(columns: Sequence[Column], width: int) -> Iterator[list[Column]]:
    """Split the columns into groups that fit the width. Every group repeats the first column."""
    first, *others = columns
    group = [first]
    for column in others:
        # A group always gets at least one column besides the first, even if the two do not fit.
        if len(group) > 1 and width_of([*group, column]) > width:
            yield group
            group = [first]
        group.append(column)
    yield group


def side_by_side(renderables: Iterable[RenderableType], gap: int = GAP) -> Table:
    """Place renderables from left to right. The last one wraps to fit the room that is left."""
    *fixed, last = renderables
    grid = Table.grid(padding=(0, gap, 0, 0))
    for _ in fixed:
        grid.add_column(no_wrap=True, overflow="crop")
    grid.add_column(overflow="fold")
    grid.add_row(*fixed, last)
    return grid


def indented(renderable: RenderableType, spaces: int, lines_above: int = 0) -> Padding:
    """Add spaces on the left of a renderable, and blank lines above it."""
    return Padding(renderable, (lines_above, 0, 0, spaces), expand=False)
