"""The ways to name a move on a board."""

import re

from minmax_cli.errors import InputError
from minmax_cli.games.board.grid import Grid
from minmax_cli.reading.board.cells import COLUMN_LETTERS, cell_name
from minmax_cli.text import excerpt


def cell_help(grid: Grid, first: int) -> str:
    """The three ways to name a cell, shown on one near the middle."""
    row, column = grid.rows // 2, grid.columns // 2
    cell = row * grid.columns + column
    return (
        f"a cell such as {cell_name(cell, grid.columns)}, its number ({cell + first}),"
        f" or its row and column ({row + first},{column + first})"
    )


def read_cell(text: str, grid: Grid, first: int) -> int:
    """The cell that `b2`, `5` or `2,2` names, where numbers count from `first`."""
    word = text.strip().lower()
    if match := re.fullmatch(r"([a-z]) ?([0-9]{1,4})", word):
        row, column = int(match[2]) - 1, COLUMN_LETTERS.index(match[1])
    elif match := re.fullmatch(r"[(\[]?([0-9]{1,4})(?: *, *| +)([0-9]{1,4})[)\]]?", word):
        row, column = int(match[1]) - first, int(match[2]) - first
    elif re.fullmatch(r"[0-9]{1,4}", word):
        row, column = divmod(int(word) - first, grid.columns)
    else:
        raise InputError(f"{excerpt(text)} is not a cell.\n{_range_of_cells(grid, first)}")
    if not (0 <= row < grid.rows and 0 <= column < grid.columns):
        raise InputError(f"{excerpt(text)} is off the board.\n{_range_of_cells(grid, first)}")
    return row * grid.columns + column


def _range_of_cells(grid: Grid, first: int) -> str:
    last = cell_name(grid.size - 1, grid.columns)
    return f"Name one from a1 to {last}, or by its number from {first} to {grid.size - 1 + first}."
