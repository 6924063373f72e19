"""Cut a batch into records, and a record into fields. Most records are one line."""

import csv
import json
import re
from collections import deque
from collections.abc import Iterator
from threading import Thread
from typing import NamedTuple

from minmax_cli.reading.board.symbols import meaning

DELIMITERS = ",;\t"
CELLS = 9
# A spreadsheet may pad a row with thousands of empty columns, and no board has as many cells.
MOST_PADDING = 400
COMMENT_MARKS = "#%@"
CODE_FENCE = "```"
ARFF_DIRECTIVE = r"(?i)\s*@(relation|attribute|data|inputs?|outputs?|end)\b"
ARFF_ATTRIBUTE = r"""(?i)\s*@attribute\s+(?:'([^']*)'|"([^"]*)"|([^\s{]+))"""
OPEN_QUOTE = r'(?:^|[,;\t]) *"(?:[^"]|"")*\Z'
WHOLLY_QUOTED_FIELDS = r'(?:[^"]|(?<![^,;\t ])"(?:[^"]|"")*"(?![^,;\t ]))*'
QUOTED = r'"(?:[^"\\]|\\.)*"'
LONGEST_FIELD = 100  # lines
PATIENCE = 0.5  # seconds, after which a silent writer is taken to be waiting for our answer


class Record(NamedTuple):
    number: int  # of its first line
    text: str


class Records(Iterator[Record]):
    """The lines that are not blank, comments or ARFF's directives."""

    def __init__(self, lines: Iterator[str]) -> None:
        self.is_arff = False
        self.attributes: list[str] = []
        self.first_comment: Record | None = None
        self._lines = (Record(*numbered) for numbered in enumerate(lines, 1))
        self._put_back: deque[Record] = deque()
        self._has_unclosed_json = False
        self._ahead: list[Record | Exception] = []
        self._looking_ahead: Thread | None = None

    def __next__(self) -> Record:
        if not self._looking_ahead:
            return self._read()
        self._looking_ahead.join()
        self._looking_ahead, found = None, self._ahead.pop()
        if isinstance(found, Exception):
            raise found
        return found

    def peek(self) -> Record | None:
        """The next record, unless there is none or its writer is waiting for an answer."""

        def look_ahead() -> None:
            try:
                self._ahead.append(self._read())
            except Exception as error:  # which `__next__` raises in its turn
                self._ahead.append(error)

        self._looking_ahead = Thread(target=look_ahead, daemon=True)
        self._looking_ahead.start()
        self._looking_ahead.join(PATIENCE)
        return next((found for found in self._ahead if isinstance(found, Record)), None)

    def _line(self) -> Record | None:
        return self._put_back.popleft() if self._put_back else next(self._lines, None)

    def _read(self) -> Record:
        while line := self._line():
            if re.match(ARFF_DIRECTIVE, line.text):
                self.is_arff = True
                if attribute := re.match(ARFF_ATTRIBUTE, line.text):
                    self.attributes.append("".join(filter(None, attribute.groups())))
            elif _is_comment(line.text):
                self.first_comment = self.first_comment or line
            elif not _is_blank(line.text) and not line.text.lstrip().startswith(CODE_FENCE):
                text = self._completed(line.text)
                return Record(line.number, text[: len(text.rstrip(DELIMITERS)) + MOST_PADDING])
        raise StopIteration

    def _completed(self, line: str) -> str:
        """The line with those that close its JSON or its quote. A stray sign swallows none."""
        if re.match(r"\s*[\[{]", line) and line.rstrip()[-1] in "[{,}":
            later, is_whole = self._rest_of_json(line), _is_json
        elif line.count('"') % 2 and re.search(OPEN_QUOTE, line):
            later, is_whole = self._rest_of_quote(), _has_whole_fields
        else:
            return line
        text = "\n".join([line, *(record.text for record in later)])
        if later and is_whole(text):
            return text
        self._put_back.extendleft(reversed(later))
        return line

    def _rest_of_json(self, line: str) -> list[Record]:
        later: list[Record] = []
        depth = _open_brackets(line)
        while depth > 0 and not self._has_unclosed_json and (after := self._line()):
            later.append(after)
            depth += _open_brackets(after.text)
        self._has_unclosed_json |= depth > 0  # so that it is not followed over and over
        return later

    def _rest_of_quote(self) -> list[Record]:
        later: list[Record] = []
        while len(later) < LONGEST_FIELD and (after := self._line()):
            later.append(after)
            if after.text.count('"') % 2:
                break
        return later


def _is_comment(line: str) -> bool:
    """Whether a line can be nothing else. One such as `#1,X.O/.X./..O` may be a row."""
    words = line.split()
    if line.lstrip().startswith("//"):
        return True
    if not words or words[0].strip(COMMENT_MARKS):
        return False
    is_a_run_of_cells = words[0] == "#" * CELLS
    is_spaced_cells = len(words) >= CELLS and set(map(meaning, words[:CELLS])) <= {"X", "O", "."}
    return not (is_a_run_of_cells or is_spaced_cells)


def _is_blank(line: str) -> bool:
    """Nine blank cells are the empty board, but any other number of them is a blank line."""
    if line.strip(" \u00a0" + DELIMITERS):
        return False
    return line != " " * CELLS and len(re.split(f"[{DELIMITERS}]", line)) != CELLS


def _open_brackets(line: str) -> int:
    bare = re.sub(QUOTED, "", line)
    return sum(map(bare.count, "[{")) - sum(map(bare.count, "]}"))


def _has_whole_fields(text: str) -> bool:
    return re.fullmatch(WHOLLY_QUOTED_FIELDS, text) is not None


def _is_json(text: str) -> bool:
    return from_json(text) is not None


def from_json(text: str) -> object:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


def as_field(item: object) -> str:
    """A value in JSON, as a table would hold it."""
    return item if isinstance(item, str) else json.dumps(item, ensure_ascii=False)


def elements_of(array: Record) -> list[Record]:
    """Each element of a JSON array, with the line on which it begins. Any other text has none."""
    text = array.text
    if not text.lstrip().startswith("[") or not _is_json(text):
        return []
    elements, decoder, gap = [], json.JSONDecoder(), re.compile(r"[^\s,]")
    number, start, end = array.number, 0, text.index("[") + 1
    while (first := gap.search(text, end)) and first[0] != "]":
        number += text.count("\n", start, first.start())
        start = first.start()
        element, end = decoder.raw_decode(text, start)
        elements.append(Record(number, element if isinstance(element, str) else text[start:end]))
    return elements


def delimiter_of(line: str) -> str:
    """The tab, semicolon or comma that parts the most fields, or else a space."""
    bare = re.sub(r'"[^"]*"', "", line)
    if 0 <= bare.find("[") < bare.rfind("]"):  # the commas of a list part no fields
        bare = bare[: bare.find("[")] + bare[bare.rfind("]") + 1 :]
    delimiter = "\t" if "\t" in bare else max(";,", key=bare.count)
    return delimiter if delimiter in bare else " "


def split(text: str, delimiter: str) -> list[str]:
    """
    >>> split('7; "X.O/.X./..O"', ";")
    ['7', 'X.O/.X./..O']
    """
    if delimiter == " ":
        return text.split()
    try:
        fields = next(csv.reader([text], delimiter=delimiter, skipinitialspace='"' in text), [])
    except csv.Error:
        return [text]
    return list(map(_unquoted, fields))


def _unquoted(field: str) -> str:
    """Spaces around a cell mean nothing, but around a row of cells they may be cells."""
    word = field.strip()
    if len(word) > 1 and word[0] == word[-1] == "'" and word.count("'") == 2:
        return word[1:-1]
    is_a_board = len(field) == CELLS and not word.strip("XOxo ")
    return field if is_a_board else word
