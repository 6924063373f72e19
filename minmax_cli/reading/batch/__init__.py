"""Read a file of positions: one a line in any spelling, a table, or a JSON array.

A row is read from its own text and the header alone, so no row waits for another.
"""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

from minmax_cli.engine.history import History
from minmax_cli.engine.notation import Options
from minmax_cli.errors import InputError, UnusableError
from minmax_cli.reading.batch.columns import (
    NAME_THE_COLUMNS,
    ColumnsError,
    Header,
    Span,
    chosen_span,
    is_heading,
    joined,
    named_span,
    numbers_its_cells,
    numbers_the_columns,
    only_span,
)
from minmax_cli.reading.batch.records import (
    CELLS,
    COMMENT_MARKS,
    Record,
    Records,
    as_field,
    delimiter_of,
    elements_of,
    from_json,
    split,
)
from minmax_cli.reading.board.symbols import is_word
from minmax_cli.reading.family import Family, PositionReader
from minmax_cli.reading.options import Remarks
from minmax_cli.reading.remarks import Field, read_captions, read_fields, together
from minmax_cli.text import excerpt

LAST_LABEL = r"(.*?)\s+#\D.*", r"(.*)[,;\t]([^,;\t]+)[,;\t]?", r"(.*) (\S+) *"
MOST_HEADINGS = 3  # lines, since a title may stand above the columns' names
MOST_NAMED = 8  # of the columns that are skipped
MOST_TRIED = 30  # of an array's elements, of which one must be a position
NO_HEADER = Header([], "")


class BatchRow(NamedTuple):
    number: int  # of the line
    text: str
    history: History | None = None
    error: str = ""


class Batch:
    def __init__(
        self,
        set_up: PositionReader,
        options: Options,
        family: Family,
        column: str | None,
        note: Callable[[str], None],
    ) -> None:
        """`column` is what --column says."""
        self._set_up, self._family, self._column, self._note = set_up, family, column, note
        self._sizes = family.sizes(options)
        self._is_position = lru_cache(maxsize=256)(self._is_spelled_as_a_position)
        self._header = NO_HEADER
        self._span: Span = []
        self._title = Remarks()
        self._missing: str | None = None  # what stands for a missing value
        self._has_rows = False
        self._skipped: set[str] = set()

    def rows(self, lines: Iterator[str]) -> Iterator[BatchRow]:
        """A row for each record, but for the headings and comments that the notes name."""
        records, headings = Records(lines), 0
        for record in records:
            if records.is_arff and self._missing is None:
                self._take_header(Header(records.attributes, delimiter_of(record.text)))
                self._missing, headings = "?", MOST_HEADINGS
            if self._is_commented_out(record.text):
                self._note_skipping(record, "a comment")
            elif headings < MOST_HEADINGS and not self._span and self._is_heading(record, records):
                self._note_skipping(record, "a header")
                self._take_heading(record.text)
                headings += 1
            else:
                headings = MOST_HEADINGS
                yield from map(self._row, self._elements(record) or [record])
        if records.first_comment:
            self._note_skipping(records.first_comment, "a comment, and any others like it")

    def _row(self, record: Record) -> BatchRow:
        try:
            return BatchRow(*record, self._read(record.text))
        except InputError as error:
            if isinstance(error, ColumnsError) and not self._has_rows:
                raise  # since every row would say the same
            return BatchRow(*record, None, str(error))
        finally:
            self._has_rows = True

    def _is_spelled_as_a_position(self, text: str) -> bool:
        try:
            self._set_up(text, Remarks())
        except InputError as error:
            return isinstance(error, UnusableError)
        return True

    def _note_skipping(self, record: Record, what: str) -> None:
        self._note(f"Skipped line {record.number}, {excerpt(record.text)}, as {what}.")

    # What is no row.

    def _is_commented_out(self, line: str) -> bool:
        """A sign with no space after it may also be an empty cell, or begin a row's label."""
        line = line.strip()
        if not line.startswith(tuple(COMMENT_MARKS)):
            return False
        if self._header.names[1:]:
            return len(split(line, self._header.delimiter)) == 1
        first_field = re.split("[,;\t]", line)[0]
        is_prose = is_word(first_field) and (first_field == line or " " in first_field)
        return not self._is_position(line) and (is_prose or self._is_position(line[1:]))

    def _is_heading(self, record: Record, records: Records) -> bool:
        delimiter = delimiter_of(record.text)
        fields = split(record.text, delimiter)
        if self._sizes and numbers_the_columns(fields):
            below = records.peek()
            if below is None:
                return not self._is_position(record.text)
            return not numbers_its_cells(split(below.text, delimiter), fields)
        is_a_row = self._is_position(record.text) or record.text.lstrip().startswith(tuple("[{("))
        return not is_a_row and is_heading(fields)

    def _take_heading(self, line: str) -> None:
        """A spreadsheet pads a title with blank fields, and a sentence has no names in it."""
        delimiter = delimiter_of(line)
        names = split(line, delimiter)
        while not names[-1]:
            names.pop()
        header = Header(names, delimiter)
        is_chosen = self._column is not None and self._column.lower() in map(str.lower, names)
        has_names = names[1:] and (delimiter != " " or len(names) >= CELLS)
        if has_names or is_chosen or (names[0].islower() and named_span(names, self._sizes)):
            self._take_header(header)
        else:
            self._title = together(self._title, read_captions([line], []))

    def _take_header(self, header: Header) -> None:
        self._header = header
        if self._column is None:
            self._span = named_span(header.names, self._sizes)

    def _elements(self, record: Record) -> list[Record]:
        """An array is a row an element, unless it is the cells, rows or piles of one position."""
        elements = elements_of(record)
        if any(element.text.startswith("{") for element in elements):
            return elements
        if self._family.reads_data:  # a line such as [[3, 12], [2, 4]] is one tree
            are_trees = any(re.search(r"[\[({:]", element.text) for element in elements)
            is_laid_out = "\n" in record.text or not any(e.text[:1] == "[" for e in elements)
            return elements if are_trees and is_laid_out else []
        some = elements[:MOST_TRIED]
        return elements if any(self._is_no_part(element.text) for element in some) else []

    def _is_no_part(self, text: str) -> bool:
        """A cell or a pile is spelled as some position too, and so is a row of four cells."""
        items = from_json(text)
        if not self._sizes:
            return not isinstance(items, int) and self._is_position(text)
        is_a_row = isinstance(items, list) and len(items) == 4 and len(text) < 40
        least = CELLS if self._sizes[1:] else 2
        return len(text) >= least and not is_a_row and self._is_position(text)

    # A row.

    def _read(self, text: str) -> History:
        if text.lstrip().startswith("{") and isinstance(record := from_json(text), dict):
            fields = list(map(as_field, record.values()))
            header = Header(list(record), "")
            is_a_tree = self._family.reads_data and not self._column and self._is_position(text)
            span = [] if is_a_tree else self._span_in(header)
            return self._read_span(fields, span, header) if span else self._read_whole(text)
        if self._header.names:
            return self._read_under_header(text)
        fields = split(text, delimiter_of(text))
        if self._column is not None:
            return self._read_span(fields, self._span_in(NO_HEADER), NO_HEADER)
        return self._read_line(fields[0] if text[0] == '"' and not fields[1:] else text, fields)

    def _span_in(self, header: Header) -> Span:
        if self._column is None:
            return named_span(header.names, self._sizes)
        return chosen_span(self._column, header.names, self._sizes)

    def _read_whole(self, text: str) -> History:
        return self._set_up(text, self._title)

    def _read_under_header(self, text: str) -> History:
        header, width = self._header, len(self._header.names)
        if width == 1:
            return self._read_line(split(text, ",")[0] if text[0] == '"' else text, [])
        fields = split(text, header.delimiter)
        if not any(fields[width:]):
            del fields[width:]
        span = self._span or (self._column and self._span_in(header))
        if len(fields) == width:
            span = span or only_span(fields, header, self._sizes, self._is_position)
        elif not span:  # a title has passed for a header
            self._title = together(self._title, read_captions([" ".join(header.names)], []))
            return self._read_line(text, fields)
        elif list(span) == list(range(len(span))):  # so nothing has shifted it
            return self._read_line(text, fields)
        else:
            raise InputError(
                f"The row has {len(fields)} fields, where the table has {width} columns.\n"
                "Put double quotes around any field that holds the delimiter."
            )
        if not span:
            raise InputError(f"No column of the row holds a position.\n{NAME_THE_COLUMNS}")
        return self._read_span(fields, span, header)

    def _read_line(self, line: str, fields: list[str]) -> History:
        """A position alone, or among other fields, or with a label after it."""
        try:
            return self._read_whole(line)
        except UnusableError:
            raise
        except InputError:
            if span := only_span(fields, NO_HEADER, self._sizes, self._is_position):
                return self._read_span(fields, span, NO_HEADER)
            for labelled in filter(None, (re.fullmatch(label, line) for label in LAST_LABEL)):
                if self._stands_before_a_label(labelled[1]):
                    return self._read_span(list(labelled.groups()), [0], NO_HEADER)
            raise

    def _stands_before_a_label(self, text: str) -> bool:
        """Nim's piles end wherever the line does, and a few cells are no board."""
        is_closed = text.rstrip().endswith(tuple("])}"))
        is_long = len(text) >= (CELLS if self._sizes[1:] else 1)
        return (is_closed or bool(self._sizes and is_long)) and self._is_position(text)

    def _read_span(self, fields: list[str], span: Span, header: Header) -> History:
        if max(span) >= len(fields):
            raise InputError(f"The row has no column {max(span) + 1}.\nCheck --column.")
        for column in span:
            if fields[column] == self._missing:
                raise InputError(
                    f"Column {column + 1} is missing: that is what ? means in ARFF.\n"
                    "Fill it in, with b for an empty cell."
                )
        position = joined(fields, span)
        others = {
            column: Field(header.name(column), fields[column])
            for column in sorted(set(range(len(fields))) - set(span))
            if fields[column] not in ("", self._missing)
        }
        remarks, skipped = read_fields(others.values(), not re.search("[XOxo]", position))
        history = self._set_up(position, together(self._title, remarks))
        unused = set(skipped)
        self._note_columns([f.name or str(n + 1) for n, f in others.items() if f in unused])
        return history

    def _note_columns(self, skipped: list[str]) -> None:
        if new := [name for name in skipped if name not in self._skipped]:
            self._skipped.update(new)
            names = [name if name.isdigit() else excerpt(name) for name in new[:MOST_NAMED]]
            more = ", ..." if new[MOST_NAMED:] else ""
            self._note(f"Skipped {'columns' if new[1:] else 'column'} {', '.join(names)}{more}.")
