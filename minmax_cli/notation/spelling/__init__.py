"""Read a board however it is written.

The text is cut into rows and the rows into cells in every way that it allows. Each cut that makes
a rectangle of known symbols is a reading, and the likeliest reading wins.
"""

import re
from collections import Counter
from typing import NamedTuple

from minmax_cli.errors import InputError, count, excerpt
from minmax_cli.games.game import MAX, MIN, Player
from minmax_cli.notation.cells import SIDES, USUAL_SIZE, Size
from minmax_cli.notation.spelling.columns import Cut, find_cells
from minmax_cli.notation.spelling.rows import GRAVE, find_rows
from minmax_cli.notation.spelling.symbols import BLANK, interpret, meaning
from minmax_cli.notation.spelling.wrapping import unwrap

EXAMPLE = "Write it like X.O/.X./..O, with a dot for each empty cell."
WHO_MOVES = (
    r"(?i)\b([xo])(?:'s)? (?:is )?(?:to (?:move|play|go)|turn|moves?|plays)\b"
    r"|\b(?:turn|to move|to play|next|next player|current player)\W+([xo])\b"
)


class Rank(NamedTuple):
    """The least is the likeliest."""

    grave_doubts: int
    unusual: bool
    doubt: int
    oblong: bool


class Spelled(NamedTuple):
    rank: Rank
    rows: list[str]
    notes: list[str]

    @property
    def size(self) -> str:
        return f"{len(self.rows[0])}x{len(self.rows)}"


def read_board(text: str, size: Size | None) -> tuple[list[str], list[str], Player | None]:
    """The board's rows, notes on what was assumed, and who a caption says is to move."""
    board, captions = unwrap(text)
    width = (size or USUAL_SIZE)[0]
    readings, failures = [], []
    for rows in find_rows(board):
        for cut in find_cells(rows, width):
            try:
                readings.append(_spell(cut, size))
            except InputError as error:
                failures.append((cut, error))
    if not board.strip("\n") or not (readings or board.strip()):
        raise InputError(f"There is no position in the input.\n{EXAMPLE}")
    if not readings:
        raise max(failures, key=lambda failure: _plausibility(failure[0]))[1]

    best = min(readings, key=lambda reading: reading.rank)
    rivals = [reading for reading in readings if reading.rows != best.rows]
    if tie := next((rival for rival in rivals if rival.rank == best.rank), None):
        raise InputError(
            f"This could be {excerpt('/'.join(best.rows))} or {excerpt('/'.join(tie.rows))}.\n"
            + EXAMPLE
        )
    notes = [f"Skipped the text {excerpt(caption)}." for caption in captions] + best.notes
    overruled = any(rival.rank.doubt < best.rank.doubt for rival in rivals)
    if not size and (best.rank.unusual or overruled):
        notes.append(f"Read as a {best.size} board. For another, give its --size.")
    stated = re.search(WHO_MOVES, " ".join(captions))
    return best.rows, notes, stated and (MAX if (stated[1] or stated[2]) in "xX" else MIN)


def _spell(cut: Cut, size: Size | None) -> Spelled:
    columns, height = _shape(cut.rows, size)
    cells, notes = interpret([cell for row in cut.rows for cell in row], columns)
    if cut.padded:
        notes.append("Read the short rows as ending in empty cells.")
    mixed = (
        len({cell.lower() for row in cut.rows for cell in row if meaning(cell) in (".", BLANK)}) > 1
    )
    doubt = cut.doubt + 2 * GRAVE * mixed  # people mark empty cells in one way
    rank = Rank(doubt // GRAVE, (columns, height) != USUAL_SIZE, doubt, columns != height)
    return Spelled(rank, [cells[i : i + columns] for i in range(0, len(cells), columns)], notes)


def _shape(rows: list[list[str]], size: Size | None) -> Size:
    """The board that these cells fill."""
    if len(rows) <= 1:
        return _shape_of_run(sum(map(len, rows)), size)
    lengths = list(map(len, rows))
    usual = size[0] if size else max(lengths, key=lambda n: (lengths.count(n), n == len(rows)))
    for number, length in enumerate(lengths, 1):
        if length != usual and len(set(lengths)) > 1:
            lost = " Spaces may have been lost." if any(BLANK in row for row in rows) else ""
            raise InputError(
                f"Row {number} has {count(length, 'cell')} where the board has {usual} columns."
                f"{lost}\n{EXAMPLE}"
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
            f" cells each way.\n{EXAMPLE}"
        )
    return found


def _shape_of_run(cells: int, size: Size | None) -> Size:
    side = round(cells**0.5)
    columns, rows = size or ((side, side) if side * side == cells and side in SIDES else USUAL_SIZE)
    if cells != columns * rows:
        raise InputError(
            f"The position has {count(cells, 'cell')}, where a {columns}x{rows} board has "
            f"{columns * rows}.\nGive every cell, with a dot for an empty one, or another --size."
        )
    return columns, rows


def _plausibility(cut: Cut) -> tuple[int, int, bool]:
    """Which failed cut is nearest to what the user meant, so that its error is the one shown."""
    meanings = Counter(meaning(cell) for row in cut.rows for cell in row)
    unknown = meanings.pop(None, 0)
    blanks = meanings.pop(BLANK, 0)
    lengths = sorted(map(len, cut.rows))
    uneven = sum(abs(length - lengths[len(lengths) // 2]) for length in lengths)
    return (
        meanings.total() - unknown - uneven,
        -abs(meanings.total() + unknown + blanks - 9),
        len(cut.rows) > 1,
    )
