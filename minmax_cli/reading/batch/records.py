"""Cut a batch's lines into records. Most are one line, but a quoted field or JSON may run on."""

import json
import re
from collections import deque
from collections.abc import Callable, Iterator
from typing import NamedTuple

from minmax_cli.reading.batch.fields import CELLS, is_blank, without_padding
from minmax_cli.reading.board.symbols import meaning

COMMENT_MARKS = "#%@"
CODE_FENCE = "```"
ARFF_DIRECTIVE = r"(?i)\s*@(relation|attribute|data|inputs?|outputs?|end)\b"
ARFF_ATTRIBUTE = r"""(?i)\s*@attribute\s+(?:'([^']*)'|"([^"]*)"|([^\s{]+))"""
OPEN_QUOTE = r'(?:^|[,;\t]) *"(?:[^"]|"")*\Z'
WHOLLY_QUOTED_FIELDS = r'(?:[^"]|(?<![^,;\t ])"(?:[^"]|"")*"(?![^,;\t ]))*'
START_OF_JSON = r"\s*(?:[\[{]\s*\Z|\[\s*\{)"
LONGEST_FIELD = 100  # lines


class Record(NamedTuple):
    number: int  # of its first line
    text: str


def is_comment(line: str) -> bool:
    """Whether a line can be nothing else. One such as `#1,X.O/.X./..O` may be a row."""
    line = line.strip()
    if line.startswith("//"):
        return True
    words = line.split()
    if not words or words[0].strip(COMMENT_MARKS):
        return False
    is_a_run_of_cells = line == "#" * CELLS
    is_spaced_cells = len(words) >= CELLS and set(map(meaning, words)) <= {"X", "O", "."}
    return not (is_a_run_of_cells or is_spaced_cells)


class Records(Iterator[Record]):
    """The lines that are not blank, comments or ARFF's directives."""

    def __init__(self, lines: Iterator[str], has_more: Callable[[], bool] = lambda: True) -> None:
        """`has_more` is false where the writer of the lines may be waiting for an answer."""
        self.is_arff = False
        self.attributes: list[str] = []
        self.first_comment: Record | None = None
        self._lines = (Record(*numbered) for numbered in enumerate(lines, 1))
        self._has_more = has_more
        self._tried_json = False
        self._lines_put_back: deque[Record] = deque()
        self._ahead: deque[Record] = deque()

    def __next__(self) -> Record:
        if record := self._ahead.popleft() if self._ahead else self._read():
            return record
        raise StopIteration

    def peek(self, number: int) -> list[Record]:
        """The next record, and up to that many if they come without delay."""
        while len(self._ahead) < number and (not self._ahead or self._has_more()):
            if not (record := self._read()):
                break
            self._ahead.append(record)
        return list(self._ahead)[:number]

    def _line(self) -> Record | None:
        return self._lines_put_back.popleft() if self._lines_put_back else next(self._lines, None)

    def _read(self) -> Record | None:
        while line := self._line():
            if re.match(ARFF_DIRECTIVE, line.text):
                self.is_arff = True
                if attribute := re.match(ARFF_ATTRIBUTE, line.text):
                    self.attributes.append("".join(filter(None, attribute.groups())))
            elif is_comment(line.text):
                self.first_comment = self.first_comment or line
            elif not is_blank(line.text) and not line.text.lstrip().startswith(CODE_FENCE):
                return Record(line.number, without_padding(self._completed(line.text)))
        return None

    def _completed(self, line: str) -> str:
        """The line with those that close its JSON or its quote. A stray sign swallows none."""
        if re.match(START_OF_JSON, line):
            later, is_whole = self._rest_of_json(line), _is_json
        elif line.count('"') % 2 and re.search(OPEN_QUOTE, line):
            later, is_whole = self._rest_of_quote(), _has_whole_fields
        else:
            return line
        text = "\n".join([line, *(record.text for record in later)])
        if later and is_whole(text):
            return text
        self._lines_put_back.extendleft(reversed(later))
        return line

    def _rest_of_json(self, line: str) -> list[Record]:
        later: list[Record] = []
        depth = _open_brackets(line)
        while depth > 0 and not self._tried_json and (after := self._line_without_delay()):
            later.append(after)
            depth += _open_brackets(after.text)
        self._tried_json |= depth > 0  # so that unclosed brackets are not followed over and over
        return later

    def _rest_of_quote(self) -> list[Record]:
        later: list[Record] = []
        while len(later) < LONGEST_FIELD and (after := self._line_without_delay()):
            later.append(after)
            if after.text.count('"') % 2:
                break
        return later

    def _line_without_delay(self) -> Record | None:
        return self._line() if self._lines_put_back or self._has_more() else None


def _open_brackets(line: str) -> int:
    return sum(map(line.count, "[{")) - sum(map(line.count, "]}"))


def _has_whole_fields(text: str) -> bool:
    return re.fullmatch(WHOLLY_QUOTED_FIELDS, text) is not None


def _is_json(text: str) -> bool:
    try:
        json.loads(text)
    except (ValueError, RecursionError):
        return False
    return True


def items_of(array: Record) -> list[Record]:
    """Each item of a JSON array, with the line on which it begins. Any other text has none."""
    text = array.text
    if not text.lstrip().startswith("[") or not _is_json(text):
        return []
    items, decoder, gap = [], json.JSONDecoder(), re.compile(r"[^\s,]")
    number, start, end = array.number, 0, text.index("[") + 1
    while (first := gap.search(text, end)) and first[0] != "]":
        number += text.count("\n", start, first.start())
        start = first.start()
        item, end = decoder.raw_decode(text, start)
        written = item if isinstance(item, str) else json.dumps(item, ensure_ascii=False)
        items.append(Record(number, written))
    return items
