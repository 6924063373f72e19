"""Read a file of positions: one a line in any spelling, or a table as data sets write them."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from minmax_cli.core.errors import InputError
from minmax_cli.core.setup import SetUp, Setup
from minmax_cli.core.text import excerpt
from minmax_cli.spelling.batch.columns import Columns, find_columns, is_numbered, numbers_its_cells
from minmax_cli.spelling.batch.records import Record, Records, delimiter_of, split
from minmax_cli.spelling.symbols import is_word, meaning

# A position, and then a remark, a last field or a last word.
REMARK = r"(.*?\S)\s{1,80}#.*"
LABELLED = r"(.*)([,;\t])([^,;\t]+)[,;\t]?", r"(.*)( )(\S+) *"
MOST_HEADERS = 3  # lines, since a title may stand above the columns' names
FIRST_ROWS = 30  # that help to tell the columns
MANY_FIELDS = 9


class Row(NamedTuple):
    number: int  # of the line
    text: str
    setup: Setup | None = None
    error: str = ""


class Batch:
    def __init__(self, set_up: SetUp, widths: Sequence[int], note: Callable[[str], None]) -> None:
        """`widths` are the numbers of columns that a board may fill. Other games have none."""
        self._set_up, self._widths, self._note = set_up, widths, note

    def rows(self, records: Records) -> Iterator[Row]:
        """A row for each record but the headers."""
        header = self._skip_headers(records)
        columns = self._columns(records, header)
        if columns and (summary := columns.summary()):
            self._note(summary)
        for record in records:
            try:
                if columns:
                    setup = self._read_fields(record.text, columns)
                else:
                    setup = self._read_line(record.text)
                yield Row(*record, setup)
            except InputError as error:
                yield Row(*record, None, str(error))

    def _reads(self, text: str) -> bool:
        try:
            self._set_up(text, None)
        except InputError:
            return False
        return True

    def _skip_headers(self, records: Records) -> Record | None:
        """Take the headers off the top, and return the last."""
        header = None
        for _ in range(MOST_HEADERS):
            if records.attributes or not (first := records.peek(1)):
                break
            if not self._is_header(first[0].text, records):
                break
            header = next(records)
            self._note(f"Skipped line {header.number}, {excerpt(header.text)}, as a header.")
        return header

    def _is_header(self, line: str, records: Records) -> bool:
        """Whether the line is a title or the names of columns, and not a row, even a faulty one."""
        delimiter = delimiter_of(line)
        fields = split(line, delimiter)
        if self._widths and is_numbered(fields):
            later = [split(record.text, delimiter) for record in records.peek(FIRST_ROWS)[1:]]
            alike = [row for row in later if len(row) == len(fields)]
            if any(numbers_its_cells(row, fields) for row in alike):
                return False
            return bool(alike) or not self._reads(line)
        if self._reads(line):
            return False
        names = list(filter(None, fields))
        if len(names) >= MANY_FIELDS:  # cells repeat, and names do not
            return len(set(names)) == len(names) and not {"X", "O"} <= set(map(meaning, names))
        if not names or any(self._reads(field) for field in names[1:] if len(field) >= MANY_FIELDS):
            return False
        named = is_word(names[0]) or (len(names) > 1 and all(n[0].isalpha() for n in names))
        return named and meaning(names[0]) is None and not self._looks_written(names[0])

    def _looks_written(self, field: str) -> bool:
        """Whether a field is an attempt at a position."""
        of_cells = len(field) > 2 and all(meaning(char) is not None for char in field)
        return of_cells or re.search(r"[\[{(/.]", field) is not None

    def _columns(self, records: Records, header: Record | None) -> Columns | None:
        """Which columns hold the position, or None where each line is one position."""
        if not (first := records.peek(1)):
            return None
        line = first[0].text
        delimiter = delimiter_of(header.text if header else line)
        names = records.attributes or (split(header.text, delimiter) if header else [])
        is_title = 2 * sum(map(bool, names)) < len(names)  # which a spreadsheet pads with blanks
        if len(names) < 2 or is_title or (delimiter == " " and len(split(line, " ")) != len(names)):
            delimiter, names = delimiter_of(line), []
        if not names and self._reads(line):
            return None
        rows = [split(record.text, delimiter) for record in records.peek(FIRST_ROWS)]
        if not any(len(row) == len(names) for row in rows):  # it was a title
            delimiter, names = delimiter_of(line), []
            rows = [split(record.text, delimiter) for record in records.peek(FIRST_ROWS)]
        if not names and (self._reads(line) or line.lstrip().startswith(tuple("[({"))):
            return None
        columns = find_columns(names, rows, delimiter, self._widths, self._reads)
        return columns and columns._replace(missing="?" if records.is_arff else None)

    def _read_fields(self, text: str, columns: Columns) -> Setup:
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

    def _read_line(self, line: str) -> Setup:
        if line.startswith('"') and len(fields := split(line, ",")) == 1:
            line = fields[0]
        try:
            return self._set_up(line, None)
        except InputError:
            if (position := self._without_label(line)) is None:
                raise
        setup = self._set_up(position, None)
        return setup._replace(notes=[*setup.notes, "Left out the label after the position."])

    def _without_label(self, line: str) -> str | None:
        if remark := re.fullmatch(REMARK, line):
            return remark[1]
        for pattern in LABELLED:
            if labelled := re.fullmatch(pattern, line):
                position, delimiter, label = labelled.groups()
                label, fields = label.strip().strip("\"'"), len(split(position, delimiter))
                closed = position.rstrip().endswith(tuple("])}"))
                # A last x, o or b may be a cell too many, or the player to move.
                if meaning(label) in ("X", "O", ".") or not re.search(r"\w", label):
                    continue
                whole = fields in self._widths or (self._widths and (fields == 1 or is_word(label)))
                if (closed or whole) and (fields >= MANY_FIELDS or self._reads(position)):
                    return position
        return None
