"""Decide, once for a table, which columns hold the position and which says whose turn it is."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from minmax_cli.core.errors import InputError
from minmax_cli.core.family import TableWidths
from minmax_cli.core.text import excerpt
from minmax_cli.core.values import Player
from minmax_cli.reading.batch.names import (
    Span,
    names_no_position,
    names_the_position,
    names_the_turn,
    plain_turn,
    players_by_word,
    series,
)
from minmax_cli.reading.board.symbols import meaning

MOST_NAMED = 8  # of the columns that were left out
MOST_SPARE = 16  # columns that look like cells, beside those of the board
TRIAL_ROWS = 3  # of a wide table, of which one must read before the rest are tried


class Columns(NamedTuple):
    names: list[str]  # none without a header
    width: int
    delimiter: str
    position: Span
    turn: int | None = None
    missing: str | None = None  # what stands for a missing value

    def read(self, fields: list[str]) -> tuple[str, Player | None]:
        """A row's position, and who moves there if it says."""
        for column in self.position:
            if fields[column] == self.missing:
                raise InputError(
                    f"Column {self.name(column)} is missing: that is what ? means in ARFF.\n"
                    "Fill it in, with b for an empty cell."
                )
        return joined(fields, self.position), self._mover(fields)

    def _mover(self, fields: list[str]) -> Player | None:
        if self.turn is None or fields[self.turn] in ("", self.missing):
            return None
        players, word = players_by_word(self.names[self.turn]), plain_turn(fields[self.turn])
        if word not in players:
            remedy = "X or O" if "x" in players else "true or false"
            raise InputError(f"{excerpt(word)} is not a player to move.\nUse {remedy}.")
        return players[word]

    def summary(self) -> str:
        used = {*self.position, self.turn}
        unused = [self.name(column) for column in range(self.width) if column not in used]
        sentences = []
        if unused:
            more = ", ..." if unused[MOST_NAMED:] else ""
            noun = "column" if len(unused) == 1 else "columns"
            sentences.append(f"Left out {noun} {', '.join(unused[:MOST_NAMED])}{more}.")
            if not self.names:
                sentences.append("To choose others, name the columns in a header.")
        if self.turn is not None:
            sentences.append(f"Column {self.name(self.turn)} says who moves.")
        return " ".join(sentences)

    def name(self, column: int) -> str:
        return excerpt(self.names[column]) if self.names and self.names[column] else str(column + 1)


class Sample(NamedTuple):
    """The top of a table."""

    names: list[str]  # none without a header
    rows: list[list[str]]  # each as wide as the table
    width: int
    was_padded: bool  # with blank columns, which are left out here
    reads: Callable[[str], bool]  # whether a text is a position

    def column(self, number: int) -> list[str]:
        return [row[number] for row in self.rows]

    def rows_read(self, span: Span) -> int:
        texts = [joined(row, span) for row in self.rows]
        if not any(text.strip(",") for text in texts):  # unused columns are no empty board
            return 0
        trial = texts[:TRIAL_ROWS] if self.width > MOST_SPARE else texts
        return sum(map(self.reads, texts)) if any(map(self.reads, trial)) else 0


def find_columns(sample: Sample, delimiter: str, widths: TableWidths) -> Columns | None:
    """None means that it is no table. One whose position cannot be told is refused."""
    free = _free_columns(sample)
    position = (
        _the_column_so_named(sample, free)
        or _all_that_are_left(sample, free, widths)
        or _the_run_that_reads(sample, free, widths)
    )
    if position:
        return Columns(sample.names, sample.width, delimiter, position, _turn_column(sample))
    if sample.names and widths.of_cells and sample.width >= min(widths.of_cells):
        raise _cannot_tell("none of them make a board")
    return None


def joined(fields: list[str], span: Span) -> str:
    return ",".join([fields[column] for column in span])


def counts_up(fields: list[str]) -> bool:
    if not all(re.fullmatch("[0-9]{1,18}", field) for field in fields):
        return False
    return all(int(b) == int(a) + 1 for a, b in pairwise(fields))


def _free_columns(sample: Sample) -> Span:
    """Those that may hold the position: not a turn, a label or the rows' numbers."""
    columns = range(sample.width)
    if sample.names:
        return tuple(column for column in columns if not names_no_position(sample.names[column]))
    is_numbered = len(sample.rows) > 3 and counts_up(sample.column(0))
    return tuple(columns[1:] if is_numbered else columns)


def _the_column_so_named(sample: Sample, free: Span) -> Span:
    named = tuple(column for column, name in enumerate(sample.names) if names_the_position(name))
    is_sure = len(named) == 1 and (len(free) == 1 or sample.rows_read(named))
    return named if is_sure else ()


def _all_that_are_left(sample: Sample, free: Span, widths: TableWidths) -> Span:
    """The free columns, or the one series among them, where there are just enough."""
    if not widths.of_cells:  # any number of columns could be the position, so only names can tell
        return free if sample.names else ()
    whole_series = _whole_series(sample, free, widths)
    if len(whole_series) == 1:
        return whole_series[0]
    some_are_known = bool(sample.names) or sample.was_padded or len(free) < sample.width
    return free if some_are_known and len(free) in (1, *widths.of_cells) else ()


def _whole_series(sample: Sample, free: Span, widths: TableWidths) -> list[Span]:
    return [span for span in series(sample.names, free) if len(span) in widths.of_cells]


def _the_run_that_reads(sample: Sample, free: Span, widths: TableWidths) -> Span:
    """The widest run of columns in which at least half of the rows are positions."""
    for spans in _runs_by_width(sample, free, widths):
        spans = [span for span in spans if sample.names or _stands_apart(span, sample)]
        scores = {span: sample.rows_read(span) for span in spans}
        best = max(scores.values(), default=0)
        if best and 2 * best >= len(sample.rows):
            return _untied([span for span in spans if scores[span] == best], sample)
    return ()


def _runs_by_width(sample: Sample, free: Span, widths: TableWidths) -> Iterator[list[Span]]:
    """A column for each cell, then one for each row, then one for the whole board."""
    if not widths.of_cells:
        return
    if whole_series := _whole_series(sample, free, widths):
        yield whole_series
        return
    runs = groupby(free, lambda column: _is_mostly_cells(sample.column(column)))
    stretches = [tuple(run) for is_cells, run in runs if is_cells]
    for width in widths.of_cells:
        close_fits = [stretch for stretch in stretches if len(stretch) <= width + MOST_SPARE]
        yield [span for stretch in close_fits for span in _windows(stretch, width)]
    yield _windows(free, widths.of_rows)
    yield _windows(free, 1)


def _windows(columns: Span, width: int) -> list[Span]:
    return [columns[start : start + width] for start in range(len(columns) - width + 1)]


def _is_mostly_cells(fields: Sequence[str]) -> bool:
    return 2 * sum(meaning(field) is not None or len(field) == 1 for field in fields) >= len(fields)


def _stands_apart(span: Span, sample: Sample) -> bool:
    """With no header, a neighbouring column that is all marks may be a part of the board."""

    def is_marks(field: str) -> bool:
        symbols = [field] if meaning(field) is not None else field
        return all(meaning(symbol) in ("X", "O", ".") for symbol in symbols)

    beside = [column for column in (span[0] - 1, span[-1] + 1) if 0 <= column < sample.width]
    return bool(beside) and not any(all(map(is_marks, sample.column(column))) for column in beside)


def _untied(spans: list[Span], sample: Sample) -> Span:
    """Of runs of columns that read equally well, the one that only a label follows."""
    first = spans[0]
    if len(spans) == 1:
        return first
    begins_with_an_id = len(sample.rows) > 1 and counts_up(sample.column(0))
    leaves_the_last = first == tuple(range(sample.width - 1))
    last_is_a_label = len(first) > 1 or all(len(field) < 3 for field in sample.column(-1))
    if leaves_the_last and last_is_a_label and not begins_with_an_id:
        return first
    raise _cannot_tell(f"it may begin at column {first[0] + 1} or at column {spans[1][0] + 1}")


def _turn_column(sample: Sample) -> int | None:
    """A column of that name may also hold people's names, or count the moves."""
    for column, name in enumerate(sample.names):
        if names_the_turn(name):
            words = set(map(plain_turn, sample.column(column))) - {"", "?"}
            unknown = words - set(players_by_word(name))
            if 2 * len(unknown) <= len(words) and not any(map(str.isdigit, unknown)):
                return column
    return None


def _cannot_tell(cause: str) -> InputError:
    return InputError(
        f"Which columns hold the board cannot be told: {cause}.\n"
        "Name them in a header, as a1,b1,...,c3 or as one column called board."
    )
