"""Cut a batch's lines into records, and a record into fields."""

import csv
import re
from collections import deque
from collections.abc import Callable, Iterator
from typing import NamedTuple

COMMENT_MARKS = "#", "//", "```", "%", "@"  # the last two are ARFF's
ATTRIBUTE = r"""(?i)\s*@attribute\s+(?:'([^']*)'|"([^"]*)"|([^\s{]+))"""
OPEN_QUOTE = re.compile(r'(?:^|[,;\t]) *"(?:[^"]|"")*\Z')
LONGEST_RECORD = 100  # lines
CELLS = 9


class Record(NamedTuple):
    number: int  # of its first line
    text: str


class Records(Iterator[Record]):
    """The lines that are not blank or comments. A quoted field may join several of them."""

    def __init__(self, lines: Iterator[str], has_more: Callable[[], bool] = lambda: True) -> None:
        """`has_more` is false where the writer of the lines may be waiting for an answer."""
        self.is_arff = False
        self.attributes: list[str] = []
        self._lines = enumerate(lines, 1)
        self._has_more = has_more
        self._put_back: deque[tuple[int, str]] = deque()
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

    def _line(self) -> tuple[int, str] | None:
        return self._put_back.popleft() if self._put_back else next(self._lines, None)

    def _read(self) -> Record | None:
        while numbered := self._line():
            number, line = numbered
            if line.lstrip().startswith(COMMENT_MARKS):
                self.is_arff |= line.lstrip().lower().startswith(("@relation", "@data"))
                if attribute := re.match(ATTRIBUTE, line):
                    self.attributes.append("".join(filter(None, attribute.groups())))
            elif not _is_blank(line):
                return Record(number, self._completed(line) if '"' in line else line)
        return None

    def _completed(self, line: str) -> str:
        """The line with those that close its quoted field. A stray quote swallows none."""
        text = line
        more: list[tuple[int, str]] = []
        while text.count('"') % 2 and OPEN_QUOTE.search(text):
            if len(more) == LONGEST_RECORD or not self._has_more() or not (after := self._line()):
                break
            more.append(after)
            text += "\n" + after[1]
        if more and not re.fullmatch(r'(?:[^"]|(?<![^,;\t ])"(?:[^"]|"")*"(?![^,;\t ]))*', text):
            self._put_back.extendleft(reversed(more))
            return line
        return text


def delimiter_of(line: str) -> str:
    """The tab, semicolon or comma that parts the most fields, or else a space."""
    bare = re.sub(r'"[^"]*"|\[.*\]', "", line)
    delimiter = "\t" if "\t" in bare else max(";,", key=bare.count)
    return delimiter if delimiter in bare else " "


def split(text: str, delimiter: str) -> list[str]:
    if delimiter == " ":
        return text.split()
    try:
        fields = next(csv.reader([text], delimiter=delimiter, skipinitialspace='"' in text), [])
    except csv.Error:
        return [text]
    return [_unquoted(field) for field in fields]


def _unquoted(field: str) -> str:
    """Spaces around a cell mean nothing, but around a row of cells they may be cells."""
    word = field.strip()
    if len(word) > 1 and word[0] == word[-1] == "'" and word.count("'") == 2:
        return word[1:-1]
    return field if len(field) == CELLS and len(word) <= CELLS and _of_marks(word) else word


def _of_marks(word: str) -> bool:
    return not word.strip("XOxo ")


def _is_blank(line: str) -> bool:
    """Nine blank cells are the empty board, but any other number of them is a blank line."""
    if line.strip(" \t,;\u00a0"):
        return False
    return line != " " * CELLS and len(re.split("[,;\t]", line)) != CELLS
