r"""Choose the best of all the ways to split a text into cells.

`rows.py` and `columns.py` try every way to cut the text into cells. Each way is a *split*. A split
that gives a rectangle of known symbols is a *candidate*.

Most splits rely on assumptions, such as that an editor removed the spaces at the end of a line.
These assumptions are called *doubts*, and each has a weight (see `doubts.py`). `best_candidate`
returns the candidate with the lowest `Rank`, which depends mainly on those weights.

If a different board is about as likely as the best board, the text is rejected as ambiguous. If
there is no candidate, we report what is wrong with the split that came closest to being a board.

>>> lines = ["X O",
...          " X",
...          "  O"]
>>> best_candidate("\n".join(lines), size=None).rows
['X.O', '.X.', '..O']
"""

from collections import Counter
from typing import NamedTuple

from minmax_cli.engine.notation import Naming
from minmax_cli.errors import Alternative, AmbiguousError, InputError
from minmax_cli.reading.board.cells import in_rows
from minmax_cli.reading.board.columns import find_cells
from minmax_cli.reading.board.doubts import SERIOUS, total_weight
from minmax_cli.reading.board.rows import find_rows
from minmax_cli.reading.board.splits import Split
from minmax_cli.reading.board.symbols import BLANK, cell_meaning, interpret_cells
from minmax_cli.reading.options import SIDE_LENGTHS, USUAL_SIZE, Size
from minmax_cli.text import count, excerpt


class Rank(NamedTuple):
    """How unlikely a candidate is. Ranks are compared field by field, and the lowest one wins.

    The order of the fields sets the priorities. A serious doubt matters most. Next, a 3x3 board is
    preferred. Slight doubts matter only after that.
    """

    #: The number of serious doubts. Many slight doubts together also count as a serious doubt.
    serious_doubt_count: int
    is_not_3x3: bool
    #: The total weight of all the doubts, both slight and serious.
    weight_of_doubts: int
    is_not_square: bool


class Candidate(NamedTuple):
    """A board that the text may describe."""

    rank: Rank
    #: The rows of the board, such as "X.O".
    rows: list[str]
    #: Sentences that tell the user which parts of the text were skipped.
    notes: list[str]
    #: How the text numbers its cells. `Naming.FROM_ONE` is the default: from 1, at the top left.
    naming: Naming
    #: Whether the marks were written as numbers, such as 1 and -1.
    marks_are_numbers: bool
    #: Whether some empty cell was written as a space or as nothing.
    has_spaces_for_cells: bool


def best_candidate(text: str, size: Size | None) -> Candidate:
    """Return the board that the text most likely is. `size` is the --size, if one was given."""
    candidates = _all_candidates(text, size)
    best = min(candidates, key=lambda candidate: candidate.rank)
    for rival in candidates:
        # `best` may have won only because it is 3x3, while a larger square board needs fewer
        # assumptions. We then ask the user which board is meant. The rival must be square, because
        # a board such as 3x4 is too unlikely to ask about.
        is_square = len(rival.rows) == len(rival.rows[0])
        is_less_doubtful = rival.rank.weight_of_doubts < best.rank.weight_of_doubts
        is_as_likely = rival.rank == best.rank or (is_square and is_less_doubtful)
        if is_as_likely and rival.rows != best.rows:
            raise _two_boards_error(best.rows, rival.rows)
    return best


def _two_boards_error(first: list[str], second: list[str]) -> AmbiguousError:
    first_size, second_size = (f"{len(rows[0])}x{len(rows)}" for rows in (first, second))
    cause = "This may be either of two boards."
    if first_size == second_size:
        return AmbiguousError(cause, Alternative(first, []), Alternative(second, []))
    return AmbiguousError(
        cause,
        Alternative(first, ["--size", first_size]),
        Alternative(second, ["--size", second_size]),
    )


def _all_candidates(text: str, size: Size | None) -> list[Candidate]:
    """Return every candidate. If there is none, raise the error of the closest split."""
    expected_columns, _height = size or USUAL_SIZE
    candidates, failures = [], []
    for rows in find_rows(text):
        for split in find_cells(rows, expected_columns):
            try:
                candidates.append(_candidate_from_split(split, size))
            except InputError as error:
                failures.append((split, error))
    # A text of only spaces may be an empty board. It counts as no input if it gave no candidate.
    is_no_input = not text.strip("\n") or (text.isspace() and not candidates)
    if is_no_input:
        raise InputError(f"There is no position in the input.\n{_format_advice(expected_columns)}")
    if not candidates:
        _, closest_error = max(failures, key=lambda failure: _closeness(failure[0]))
        raise closest_error
    return candidates


def _candidate_from_split(split: Split, size: Size | None) -> Candidate:
    """Turn a split into a board. Raise an error if its shape or one of its symbols is wrong."""
    columns, height = _size_of_rows(split.rows, size)
    symbols = [symbol for row in split.rows for symbol in row]
    cells, naming_of_cells = interpret_cells(symbols, columns)
    weight = total_weight(split.doubts)
    mark_symbols = [symbol for symbol, cell in zip(symbols, cells, strict=True) if cell != "."]
    # The text may have numbers along the board's edges (`split.naming`) or in its empty cells
    # (`naming_of_cells`). An unusual numbering in the cells takes priority over the edges.
    naming = split.naming if naming_of_cells is Naming.FROM_ONE else naming_of_cells
    return Candidate(
        rank=Rank(
            serious_doubt_count=weight // SERIOUS,
            is_not_3x3=(columns, height) != USUAL_SIZE,
            weight_of_doubts=weight,
            is_not_square=columns != height,
        ),
        rows=in_rows(cells, columns),
        notes=[f"Skipped {description}." for description in split.skipped],
        naming=naming,
        marks_are_numbers=any(isinstance(cell_meaning(symbol), int) for symbol in mark_symbols),
        has_spaces_for_cells=BLANK in symbols,
    )


class _Closeness(NamedTuple):
    """How close a failed split is to a board. Fields are compared in order; higher is closer."""

    score: int
    nearness_to_nine_cells: int
    has_several_rows: bool


def _closeness(split: Split) -> _Closeness:
    """Measure how close a failed split is to a board.

    Known symbols raise the score. Unknown symbols and rows of uneven length lower it.
    """
    meanings = [cell_meaning(cell) for row in split.rows for cell in row]
    unknown = meanings.count(None)
    # A blank cell counts neither for nor against the split, because it may be only spacing.
    known = len(meanings) - unknown - meanings.count(BLANK)
    lengths = sorted(map(len, split.rows))
    median_length = lengths[len(lengths) // 2] if lengths else 0
    unevenness = sum(abs(length - median_length) for length in lengths)
    has_several_rows = len(split.rows) > 1
    if has_several_rows and median_length == 1:
        unevenness += len(split.rows)  # Nobody means a board of one column.
    return _Closeness(
        score=known - unknown - unevenness,
        nearness_to_nine_cells=-abs(len(meanings) - 9),
        has_several_rows=has_several_rows,
    )


def _size_of_rows(rows: list[list[str]], size: Size | None) -> Size:
    """Return the board's size. Raise an error if the rows do not make a board of `size`."""
    if len(rows) <= 1:
        return _size_from_cell_count(sum(map(len, rows)), size)
    _check_equal_lengths(rows, size)
    columns, height = len(rows[0]), len(rows)
    if size and (columns, height) != size:
        raise InputError(
            f"The position is {columns}x{height}, but --size is {size[0]}x{size[1]}.\n"
            "Leave out --size, or give it as COLSxROWS."
        )
    if columns not in SIDE_LENGTHS or height not in SIDE_LENGTHS:
        raise InputError(
            f"The position is {columns}x{height}, but each side of a board must have "
            f"from {SIDE_LENGTHS[0]} to {SIDE_LENGTHS[-1]} cells.\n{_format_advice(columns)}"
        )
    return columns, height


def _check_equal_lengths(rows: list[list[str]], size: Size | None) -> None:
    """Raise an error that quotes the first row which is longer or shorter than it should be."""
    lengths = Counter(map(len, rows))
    if len(lengths) == 1:
        return
    if size:
        columns = size[0]
    else:  # Expect the commonest length. In a tie, expect the one that makes the board square.
        columns = max(lengths, key=lambda length: (lengths[length], length == len(rows)))
    lost_spaces = " Spaces may have been lost." if any(BLANK in row for row in rows) else ""
    for number, row in enumerate(rows, 1):
        if len(row) != columns:
            raise InputError(
                f"Row {number} has {count(len(row), 'cell')}, {excerpt(' '.join(row))}, "
                f"but the board has {columns} columns.{lost_spaces}\n{_format_advice(columns)}"
            )


def _size_from_cell_count(cell_count: int, size: Size | None) -> Size:
    """Return the size of a board that is written without rows. Without `size`, it is square."""
    side = round(cell_count**0.5)
    if side * side != cell_count or side not in SIDE_LENGTHS:
        # No square board has this many cells. Choose the nearest square for the error message.
        side = min(max(side, USUAL_SIZE[0]), SIDE_LENGTHS[-1])
    columns, height = size or (side, side)
    if cell_count != columns * height:
        raise InputError(
            f"The position has {count(cell_count, 'cell')}, but a {columns}x{height} board has "
            f"{columns * height}.\nGive every cell, with a dot for each empty one. "
            "For a board of another size, use --size."
        )
    return columns, height


def _format_advice(columns: int) -> str:
    if columns <= USUAL_SIZE[0]:
        return "Write it like X.O/.X./..O, with a dot for each empty cell."
    return "Write a line for each row, with a dot for each empty cell."
