"""The size of the board that some rows of cells fill, or why they fill none."""

from collections import Counter

from minmax_cli.errors import InputError
from minmax_cli.reading.board.cells import SIDES, USUAL_SIZE, Size
from minmax_cli.reading.board.symbols import BLANK
from minmax_cli.text import count, excerpt


def how_to_write(columns: int) -> str:
    if columns <= USUAL_SIZE[0]:
        return "Write it like X.O/.X./..O, with a dot for each empty cell."
    return "Write a line for each row, with a dot for each empty cell."


def shape(rows: list[list[str]], size: Size | None) -> Size:
    if len(rows) <= 1:
        return _shape_of_run(sum(map(len, rows)), size)
    lengths = list(map(len, rows))
    tally = Counter(lengths)
    usual = size[0] if size else max(tally, key=lambda n: (tally[n], n == len(rows)))
    for number, length in enumerate(lengths, 1):
        if length != usual and len(tally) > 1:
            lost = " Spaces may have been lost." if any(BLANK in row for row in rows) else ""
            raise InputError(
                f"Row {number} has {count(length, 'cell')}, {excerpt(' '.join(rows[number - 1]))}, "
                f"where the board has {usual} columns.{lost}\n{how_to_write(usual)}"
            )
    found = lengths[0], len(rows)
    if size and found != size:
        raise InputError(
            f"The position is {found[0]}x{found[1]}, but --size is {size[0]}x{size[1]}.\n"
            "Leave out --size, or give it as COLSxROWS."
        )
    if not set(found) <= set(SIDES):
        raise InputError(
            f"The position is {found[0]}x{found[1]}, and a board has from {SIDES[0]} to {SIDES[-1]}"
            f" cells each way.\n{how_to_write(found[0])}"
        )
    return found


def _shape_of_run(cells: int, size: Size | None) -> Size:
    side = round(cells**0.5)
    if side * side != cells or side not in SIDES:  # the message names the likeliest board
        side = min(max(side, USUAL_SIZE[0]), SIDES[-1])
    columns, rows = size or (side, side)
    if cells != columns * rows:
        raise InputError(
            f"The position has {count(cells, 'cell')}, where a {columns}x{rows} board has "
            f"{columns * rows}.\nGive every cell, with a dot for an empty one, or another --size."
        )
    return columns, rows
