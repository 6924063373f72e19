"""Join the lines of a batch into records, and let the caller look ahead at later records.

A batch is a file of many positions, which `reader.py` reads through the `Records` class.

A *record* is usually one line. It is several lines if a JSON value or a quoted CSV field continues
on the lines below. Blank lines and comments are records too, because the caller needs to see them.
"""

import re
from collections import deque
from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

from minmax_cli.reading.batch.fields import DELIMITERS, parse_json

# A spreadsheet may pad a row with thousands of empty columns. We keep at most this many of them,
# which is more than the cells of the largest board.
MAX_PADDING = 400
# We give up looking for the closing quote of a CSV field after this many lines.
MAX_LINES_IN_A_FIELD = 100
CODE_FENCE = "```"

# The commonest kind of line, which is a record as it stands: `X.O/.X./..O`.
NOTHING_TO_JOIN_OR_TRIM = re.compile(r"[\w./-]*")
# A line that starts a JSON value, and may leave it open: `[`, `{"id": 1,` or `[{"id": 1}`.
# Counting the brackets then shows whether the value really is unfinished.
MAY_BE_UNFINISHED_JSON = re.compile(r"\s*[\[{](?:.*[\[{,}])?\s*")
JSON_STRING = r'"(?:[^"\\]|\\.)*"'
# The text inside the quotes of a CSV field, where a quote is written twice.
QUOTED_TEXT = '(?:[^"]|"")*'
# A last field whose quote is never closed, as in `7,"X.O`.
OPEN_QUOTE = rf'(?:^|[,;\t]) *"{QUOTED_TEXT}\Z'
# A field has a delimiter, a space or an end of the row on each side.
START_OF_FIELD = r"(?:\A|(?<=[,;\t ]))"
END_OF_FIELD = r"(?=[,;\t ]|\Z)"
# A row in which every quote opens or closes a whole field, as in `7,"X.O",draw`.
CORRECTLY_QUOTED_ROW = f'(?:[^"]|{START_OF_FIELD}"{QUOTED_TEXT}"{END_OF_FIELD})*'


class Record(NamedTuple):
    """A line of the input, or several lines that belong together."""

    line_number: int  # The number of the record's first line, counting from 1.
    text: str


class Records(Iterator[Record]):
    """The records of a batch. A line is read from the input only when it is needed."""

    def __init__(self, lines: Iterator[str]) -> None:
        #: The lines before any joining. A `Record` also serves to pair a line with its number.
        self._lines = map(Record, count(1), lines)
        #: Lines that were read in search of a closing bracket or quote, but were not joined.
        self._unused_lines: deque[Record] = deque()
        #: Records that the caller has looked at, but has not taken yet.
        self._buffer: deque[Record] = deque()
        #: Whether a search for a closing bracket has already run to the end of the file.
        self._has_unclosed_json = False

    def __next__(self) -> Record:
        record = self._buffer.popleft() if self._buffer else self._read_record()
        if record is None:
            raise StopIteration
        return record

    def look_ahead(self, limit: int) -> Iterator[Record]:
        """Yield up to `limit` of the next records without taking them.

        If the input is a pipe, this may block until the other program sends more lines.
        """
        for index in range(limit):
            if index == len(self._buffer):
                record = self._read_record()
                if record is None:
                    return
                self._buffer.append(record)
            yield self._buffer[index]

    def put_back(self, records: Sequence[Record]) -> None:
        """Make these records the next ones to be taken."""
        self._buffer.extendleft(reversed(records))

    def _read_line(self) -> Record | None:
        if self._unused_lines:
            return self._unused_lines.popleft()
        return next(self._lines, None)

    def _read_record(self) -> Record | None:
        line = self._read_line()
        if line is None:
            return None
        if NOTHING_TO_JOIN_OR_TRIM.fullmatch(line.text):
            return line
        if line.text.lstrip().startswith(CODE_FENCE):  # Treat Markdown's fence as a blank line.
            return Record(line.line_number, "")
        text = self._join_later_lines(line.text)
        length_without_padding = len(text.rstrip(DELIMITERS))
        return Record(line.line_number, text[: length_without_padding + MAX_PADDING])

    def _join_later_lines(self, line: str) -> str:
        """Add the lines that close the line's JSON value or quoted field.

        If the result is not valid, the bracket or quote was a typing mistake. The later lines are
        then left alone, so that one mistake does not swallow the rows below it.
        """
        if MAY_BE_UNFINISHED_JSON.fullmatch(line):
            later_lines = self._read_until_brackets_close(line)
            text = _join(line, later_lines)
            is_valid = bool(later_lines) and parse_json(text) is not None
        elif _has_unpaired_quote(line) and re.search(OPEN_QUOTE, line):
            later_lines = self._read_until_quote_closes()
            text = _join(line, later_lines)
            is_valid = re.fullmatch(CORRECTLY_QUOTED_ROW, text) is not None
        else:
            return line
        if is_valid:
            return text
        self._unused_lines.extendleft(reversed(later_lines))
        return line

    def _read_until_brackets_close(self, first_line: str) -> list[Record]:
        # A search for a bracket that never closes reads to the end of the file. Repeating that
        # search for each line would take quadratic time, so we give up after the first failure.
        if self._has_unclosed_json:
            return []
        later_lines: list[Record] = []
        depth = _change_in_depth(first_line)
        while depth > 0:
            line = self._read_line()
            if line is None:
                self._has_unclosed_json = True
                break
            later_lines.append(line)
            depth += _change_in_depth(line.text)
        return later_lines

    def _read_until_quote_closes(self) -> list[Record]:
        later_lines: list[Record] = []
        while len(later_lines) < MAX_LINES_IN_A_FIELD and (line := self._read_line()):
            later_lines.append(line)
            if _has_unpaired_quote(line.text):
                break
        return later_lines


def _join(first_line: str, later_lines: list[Record]) -> str:
    return "\n".join([first_line, *(line.text for line in later_lines)])


def _has_unpaired_quote(line: str) -> bool:
    return line.count('"') % 2 == 1


def _change_in_depth(line: str) -> int:
    """Return the number of opening brackets minus the number of closing ones, outside strings."""
    code = re.sub(JSON_STRING, "", line)
    return code.count("[") + code.count("{") - code.count("]") - code.count("}")
