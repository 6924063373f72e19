"""Read a file of positions: one a line in any spelling, or a table as data sets write them."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

from minmax_cli.core.errors import InputError
from minmax_cli.core.family import TableWidths
from minmax_cli.core.history import History, PositionReader
from minmax_cli.core.text import excerpt
from minmax_cli.reading.batch.columns import Columns, Sample, find_columns, joined
from minmax_cli.reading.batch.fields import CELLS, delimiter_of, split
from minmax_cli.reading.batch.headers import is_header, is_numbered_header, numbers_the_columns
from minmax_cli.reading.batch.names import NO, YES, names_the_turn, plain_turn
from minmax_cli.reading.batch.records import COMMENT_MARKS, Record, Records, items_of
from minmax_cli.reading.board.symbols import is_word, meaning

REMARK = r"\s#"
LAST_FIELD = r"(.*)([,;\t])([^,;\t]+)[,;\t]?"
LAST_WORD = r"(.*)( )(\S+) *"
MOST_HEADERS = 3  # lines, since a title may stand above the columns' names
FIRST_ROWS = 30  # that help to tell the columns


class Row(NamedTuple):
    number: int  # of the line
    text: str
    history: History | None = None
    error: str = ""


class Batch:
    def __init__(
        self, set_up: PositionReader, widths: TableWidths, note: Callable[[str], None]
    ) -> None:
        self._set_up, self._widths, self._note = set_up, widths, note
        self._reads = lru_cache(maxsize=256)(self._is_a_position)

    def rows(self, records: Records) -> Iterator[Row]:
        """A row for each record, but for the headers and comments that the notes name."""
        header = self._skip_headers(records)
        columns = self._columns(records, header)
        if columns and (summary := columns.summary()):
            self._note(summary)
        for record in records:
            if self._is_commented_out(record.text, columns):
                self._note_skipping(record, "a comment")
            elif columns:
                yield self._row(record, columns)
            else:
                yield from (self._row(item, None) for item in self._positions_in(record))
        if records.first_comment:
            self._note_skipping(records.first_comment, "a comment, and any others like it")

    def _row(self, record: Record, columns: Columns | None) -> Row:
        text = record.text
        try:
            history = self._read_fields(text, columns) if columns else self._read_line(text)
        except InputError as error:
            return Row(*record, None, str(error))
        return Row(*record, history)

    def _is_a_position(self, text: str) -> bool:
        try:
            self._set_up(text, None)
        except InputError:
            return False
        return True

    def _note_skipping(self, record: Record, what: str) -> None:
        self._note(f"Skipped line {record.number}, {excerpt(record.text)}, as {what}.")

    def _is_commented_out(self, line: str, columns: Columns | None) -> bool:
        """A sign with no space after it may also be an empty cell, or begin a row's label."""
        line = line.strip()
        if not line.startswith(tuple(COMMENT_MARKS)):
            return False
        if columns and columns.names and columns.width > 1:
            return len(split(line, columns.delimiter)) == 1
        if self._reads(line):
            return False
        rest, first_field = line[1:], re.split("[,;\t]", line)[0]
        is_prose = is_word(first_field) and (first_field == line or " " in first_field)
        return is_prose or self._reads(rest)

    def _positions_in(self, record: Record) -> list[Record]:
        """A JSON array of records or of boards holds a position in each item."""
        is_of_records = re.match(r"\s*\[\s*\{", record.text) and self._widths.of_cells
        if is_of_records or ("\n" in record.text and not self._reads(record.text)):
            items = items_of(record)
            if any(self._reads(item.text) for item in items):
                return items
        return [record]

    def _skip_headers(self, records: Records) -> str:
        """Take the headers off the top, and return the last."""
        headers = [""]
        while len(headers) <= MOST_HEADERS and (top := records.peek(1)) and not records.attributes:
            if self._is_commented_out(top[0].text, None):
                self._note_skipping(next(records), "a comment")
            elif self._is_header(top[0].text, headers[-1], records):
                self._note_skipping(next(records), "a header")
                headers.append(top[0].text)
            else:
                break
        return headers[-1]

    def _is_header(self, line: str, above: str, records: Records) -> bool:
        is_numbered = bool(self._widths.of_cells) and numbers_the_columns(line)
        if not is_numbered and self._reads(line):
            return False  # with no wait for the lines below it
        below = [record.text for record in records.peek(FIRST_ROWS if is_numbered else 2)[1:]]
        if is_numbered:
            return is_numbered_header(line, below, self._reads)
        return is_header(line, above, below, self._reads)

    def _columns(self, records: Records, header: str) -> Columns | None:
        """Which columns hold the position, or None where each line is one position."""
        if not (top := records.peek(1)):
            return None
        line = top[0].text
        delimiter = delimiter_of(header or line)
        names = records.attributes or split(header, delimiter)
        if not self._are_names(names, delimiter, records):
            if self._reads(line) or line.lstrip().startswith(tuple("[({")):
                return None
            delimiter, names = delimiter_of(line), []
        rows = [split(record.text, delimiter) for record in records.peek(FIRST_ROWS)]
        sample = _sample(names, rows, self._reads)
        columns = find_columns(sample, delimiter, self._widths)
        if columns:
            self._check_unread_turns(columns, sample)
        return columns and columns._replace(missing="?" if records.is_arff else None)

    def _are_names(self, names: list[str], delimiter: str, records: Records) -> bool:
        """Whether a header's fields name columns. A spreadsheet pads a title with blanks."""
        used = _without_blank_end(names)
        if len(used) < 2 or 2 * sum(map(bool, used)) < len(used):
            return False
        rows = records.peek(1 if delimiter == " " else FIRST_ROWS)
        return any(len(used) <= len(split(row.text, delimiter)) <= len(names) for row in rows)

    def _check_unread_turns(self, columns: Columns, sample: Sample) -> None:
        """A turn of 0 or 1 names no player. It may be left out only where the marks agree."""
        for column, name in enumerate(columns.names):
            words = set(map(plain_turn, sample.column(column)))
            if columns.turn is not None or not names_the_turn(name) or words - {*YES, *NO}:
                continue
            pairs = set()
            for row in sample.rows:
                if self._reads(position := joined(row, columns.position)):
                    history = self._set_up(position, None)
                    if not history.game.is_leaf(history.state):
                        pairs.add((row[column], history.game.turn(history.state)))
            if len({mover for _, mover in pairs}) < len(pairs):
                raise InputError(
                    f"Column {columns.name(column)} does not say which player is which.\n"
                    "Write X or O in it, or rename it if it is no turn."
                )

    def _read_fields(self, text: str, columns: Columns) -> History:
        fields = split(text, columns.delimiter)
        if len(fields) > columns.width and not any(fields[columns.width :]):
            del fields[columns.width :]
        if len(fields) == columns.width:
            return self._set_up(*columns.read(fields))
        if columns.position[0] == 0 and columns.turn is None and columns.missing not in fields:
            return self._read_line(text)  # nothing can have shifted the position
        raise InputError(
            f"The row has {len(fields)} fields, where the table has {columns.width} columns.\n"
            "Put double quotes around any field that holds the delimiter."
        )

    def _read_line(self, line: str) -> History:
        if line.startswith('"') and len(fields := split(line, ",")) == 1:
            line = fields[0]
        try:
            return self._set_up(line, None)
        except InputError:
            if (position := self._without_label(line)) is None:
                raise
        history = self._set_up(position, None)
        return history._replace(notes=[*history.notes, "Left out the label after the position."])

    def _without_label(self, line: str) -> str | None:
        """The position before a remark, a last field or a last word."""
        if remark := re.search(REMARK, line.lstrip()):
            return line.lstrip()[: remark.start()].rstrip()
        for pattern in LAST_FIELD, LAST_WORD:
            labelled = re.fullmatch(pattern, line)
            if labelled and self._is_labelled(*labelled.groups()):
                return labelled[1]
        return None

    def _is_labelled(self, position: str, delimiter: str, label: str) -> bool:
        label = label.strip().strip("\"'")
        may_be_a_cell_or_a_turn = meaning(label) in ("X", "O", ".")
        if may_be_a_cell_or_a_turn or not re.search(r"\w", label):
            return False
        fields, widths = len(split(position, delimiter)), self._widths
        is_closed = position.rstrip().endswith(tuple("])}"))
        fills_a_board = fields in (1, widths.of_rows, *widths.of_cells)
        is_whole = is_closed or (bool(widths.of_cells) and (fills_a_board or is_word(label)))
        return is_whole and (fields >= CELLS or self._reads(position))


def _sample(names: list[str], rows: list[list[str]], reads: Callable[[str], bool]) -> Sample:
    """The rows that are as wide as the table, without the columns that a spreadsheet padded."""
    width = len(names or rows[0])
    used = max(len(_without_blank_end(row)) for row in [names, *rows] if len(row) <= width)
    may_be_cells = not names and (used < CELLS or any("" in row[:used] for row in rows))
    was_padded = used < width and not may_be_cells
    if was_padded:
        width = used
    rows = [row[:width] for row in rows if len(row) >= width and not any(row[width:])]
    return Sample(names[:width], rows, width, was_padded, reads)


def _without_blank_end(fields: list[str]) -> list[str]:
    end = max((number for number, field in enumerate(fields, 1) if field), default=0)
    return fields[:end]
