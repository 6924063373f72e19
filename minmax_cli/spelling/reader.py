"""Read a board however it is written.

The text is cut into rows and the rows into cells in every way that it allows. Each cut that makes
a rectangle of known symbols is a reading, and the likeliest reading wins.
"""

import re
from collections import Counter
from typing import NamedTuple

from minmax_cli.core.errors import InputError
from minmax_cli.core.text import excerpt
from minmax_cli.core.values import Player
from minmax_cli.spelling.captions import stated_turn
from minmax_cli.spelling.cells import USUAL_SIZE, Size
from minmax_cli.spelling.columns import Cut, find_cells
from minmax_cli.spelling.containers import from_dictionary, without_unused_place
from minmax_cli.spelling.rows import GRAVE, find_rows
from minmax_cli.spelling.shape import EXAMPLE, shape
from minmax_cli.spelling.symbols import BLANK, interpret, meaning
from minmax_cli.spelling.wrapping import unwrap

BLANK_HEADER = r"\A\s*\|[ |]+\n(?= *\|(?: *:?-+:? *\|)+ *\n((?: *\|.*\|[ ]*(?:\n|\Z))+)\s*\Z)"
LISTS_OF_NUMBERS = r"\s*[\[(]\s*[\[(][\d\s,()\[\]-]*"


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
    board, assumed = _without_blank_header(board, size)
    board = without_unused_place(from_dictionary(board, size, assumed), size, assumed)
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
    notes = [f"Skipped the text {excerpt(caption)}." for caption in captions]
    notes += assumed + best.notes
    overruled = any(rival.rank.doubt < best.rank.doubt for rival in rivals)
    if not size and (best.rank.unusual or overruled):
        notes.append(f"Read as a {best.size} board. For another, give its --size.")
    if re.fullmatch(LISTS_OF_NUMBERS, board):
        pairs = " For a list of moves, use --moves." if len(best.rows[0]) == 2 else ""
        notes.append(f"Read the lists as a board's rows.{pairs} For a tree, add --game tree.")
    return best.rows, notes, stated_turn(captions, best.rows) if captions else None


def _without_blank_header(board: str, size: Size | None) -> tuple[str, list[str]]:
    """Markdown makes a table have a header. A blank one is a row only where one is lacking."""
    header = re.match(BLANK_HEADER, board)
    if not header or re.search("-{3}", header[1]):  # a drawing rules all of its rows
        return board, []
    body = header[1].strip("\n")
    rows, columns = body.count("\n") + 1, header[0].count("|") - 1
    if rows + 1 == (size[1] if size else columns):
        return board, ["Read the table's blank header as the board's first row."]
    return body, ["Skipped the table's blank header."]


def _spell(cut: Cut, size: Size | None) -> Spelled:
    columns, height = shape(cut.rows, size)
    symbols = [symbol for row in cut.rows for symbol in row]
    cells, notes = interpret(symbols, columns)
    notes += [f"Skipped {what}." for what in cut.skipped]
    if cut.padded:
        notes.append("Read the short rows as ending in empty cells.")
    empties = {symbol.lower() for symbol in symbols if meaning(symbol) in (".", BLANK)}
    doubt = cut.doubt + 2 * GRAVE * (len(empties) > 1)  # people mark empty cells in one way
    rank = Rank(doubt // GRAVE, (columns, height) != USUAL_SIZE, doubt, columns != height)
    return Spelled(rank, [cells[i : i + columns] for i in range(0, len(cells), columns)], notes)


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
