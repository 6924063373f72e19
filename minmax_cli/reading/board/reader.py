"""Read a board however it is written.

The text is cut into rows and the rows into cells in every way that it allows. Each cut that makes
a rectangle of known symbols is a candidate, and the likeliest candidate wins.
"""

import re
from collections import Counter
from typing import NamedTuple

from minmax_cli.core.errors import InputError
from minmax_cli.core.text import excerpt
from minmax_cli.reading.board.cells import USUAL_SIZE, Size, WrittenBoard
from minmax_cli.reading.board.columns import Cut, find_cells
from minmax_cli.reading.board.containers import from_dictionary, without_unused_place
from minmax_cli.reading.board.doubts import GRAVE, Doubt, weight
from minmax_cli.reading.board.rows import find_rows
from minmax_cli.reading.board.shape import how_to_write, shape
from minmax_cli.reading.board.symbols import BLANK, interpret, meaning
from minmax_cli.reading.board.wrapping import unwrap
from minmax_cli.reading.captions import read_captions

BLANK_HEADER = r"""(?x)
    \A\s*\|[ |]+\n                                  # a row of blank cells,
    (?=[ ]*\|(?:[ ]*:?-+:?[ ]*\|)+[ ]*\n            # Markdown's rule under it,
       ((?:[ ]*\|.*\|[ ]*(?:\n|\Z))+)\s*\Z)         # and the other rows
"""
LISTS_OF_NUMBERS = r"\s*[\[(]\s*[\[(][\d\s,()\[\]-]*"


class Rank(NamedTuple):
    """The least is the likeliest."""

    grave_doubts: int
    unusual: bool
    doubt: int
    oblong: bool


class Candidate(NamedTuple):
    rank: Rank
    rows: list[str]
    notes: list[str]


def read_board(text: str, size: Size | None) -> WrittenBoard:
    board, captions = unwrap(text)
    notes: list[str] = []
    board = _without_blank_header(board, size, notes)
    board = from_dictionary(board, size, notes)
    board = without_unused_place(board, size, notes)
    best = _likeliest(_candidates(board, size), size)
    notes += best.notes
    if re.fullmatch(LISTS_OF_NUMBERS, board):
        pairs = " For a list of moves, use --moves." if len(best.rows[0]) == 2 else ""
        notes.append(f"Read the lists as a board's rows.{pairs} For a tree, add --game tree.")
    return read_captions(captions, WrittenBoard(best.rows, notes))


def _without_blank_header(board: str, size: Size | None, notes: list[str]) -> str:
    """Markdown makes a table have a header. A blank one is a row only where one is lacking."""
    header = re.match(BLANK_HEADER, board)
    if not header or re.search("-{3}", header[1]):  # a drawing rules all of its rows
        return board
    body = header[1].strip("\n")
    rows, columns = body.count("\n") + 1, header[0].count("|") - 1
    if rows + 1 == (size[1] if size else columns):
        notes.append("Read the table's blank header as the board's first row.")
        return board
    notes.append("Skipped the table's blank header.")
    return body


def _candidates(board: str, size: Size | None) -> list[Candidate]:
    """Every reading of the text. Where there is none, raise the error of the nearest miss."""
    width = (size or USUAL_SIZE)[0]
    candidates, failures = [], []
    for rows in find_rows(board):
        for cut in find_cells(rows, width):
            try:
                candidates.append(_candidate(cut, size))
            except InputError as error:
                failures.append((cut, error))
    if not board.strip("\n") or not (candidates or board.strip()):
        raise InputError(f"There is no position in the input.\n{how_to_write(width)}")
    if not candidates:
        _, nearest_miss = max(failures, key=lambda failure: _plausibility(failure[0]))
        raise nearest_miss
    return candidates


def _candidate(cut: Cut, size: Size | None) -> Candidate:
    columns, height = shape(cut.rows, size)
    symbols = [symbol for row in cut.rows for symbol in row]
    cells, notes = interpret(symbols, columns)
    notes += [f"Skipped {what}." for what in cut.skipped]
    if Doubt.ROWS_ARE_PADDED in cut.doubts:
        notes.append("Read the short rows as ending in empty cells.")
    empties = {symbol.lower() for symbol in symbols if meaning(symbol) in (".", BLANK)}
    doubt = weight(cut.doubts + Doubt.EMPTY_CELLS_DIFFER.when(len(empties) > 1))
    rank = Rank(doubt // GRAVE, (columns, height) != USUAL_SIZE, doubt, columns != height)
    return Candidate(rank, [cells[i : i + columns] for i in range(0, len(cells), columns)], notes)


def _likeliest(candidates: list[Candidate], size: Size | None) -> Candidate:
    """The best, with a note if its size was a guess. Two that are equally likely are refused."""
    best = min(candidates, key=lambda candidate: candidate.rank)
    columns, height = len(best.rows[0]), len(best.rows)
    rivals = [candidate for candidate in candidates if candidate.rows != best.rows]
    for rival in rivals:
        if rival.rank == best.rank:
            one, other = excerpt("/".join(best.rows)), excerpt("/".join(rival.rows))
            raise InputError(f"This could be {one} or {other}.\n{how_to_write(columns)}")
    overruled = any(rival.rank.doubt < best.rank.doubt for rival in rivals)
    if not size and (best.rank.unusual or overruled):
        best.notes.append(f"Read as a {columns}x{height} board. For another, give its --size.")
    return best


def _plausibility(cut: Cut) -> tuple[int, int, bool]:
    """Which failed cut is nearest to what the user meant, so that its error is the one shown."""
    meanings = Counter(meaning(cell) for row in cut.rows for cell in row)
    unknown = meanings.pop(None, 0)
    blanks = meanings.pop(BLANK, 0)
    known = meanings.total()
    lengths = sorted(map(len, cut.rows))
    uneven = sum(abs(length - lengths[len(lengths) // 2]) for length in lengths)
    far_from_usual = abs(known + unknown + blanks - 9)
    return known - unknown - uneven, -far_from_usual, len(cut.rows) > 1
