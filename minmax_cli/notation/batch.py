"""Read a file of positions, one a line, as data sets write them."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from minmax_cli.errors import InputError, excerpt
from minmax_cli.notation.setup import Setup
from minmax_cli.notation.spelling.symbols import is_word, meaning

COMMENT_MARKS = "#", "//", "```", "%", "@"  # the last two are ARFF's
# A board, and then a remark, a last field or a last word.
LABELLED = r"(.*?\S)\s{1,80}#(.*)", r"(.*)[,;\t]([^,;\t]+)[,;\t]?", r"(.*) (\S+) *"
CELLS = 9
MOST_HEADERS = 3  # lines, since a title may stand above the columns' names


class Row(NamedTuple):
    number: int  # of the line
    text: str
    setup: Setup | None = None
    error: str = ""


def read_rows(
    lines: Iterable[str], set_up: Callable[[str], Setup], note: Callable[[str], None]
) -> Iterator[Row]:
    """A row for each line that is not blank, a comment or a header."""
    headers_allowed, columns = MOST_HEADERS, 0
    for number, line in enumerate(lines, 1):
        if _is_blank(line) or line.lstrip().startswith(COMMENT_MARKS):
            continue
        try:
            row = Row(number, line, set_up(line))
        except InputError as error:
            if headers_allowed and _is_header(line):
                headers_allowed, columns = headers_allowed - 1, len(_fields(line))
                note(f"Skipped line {number}, {excerpt(line)}, as a header.")
                continue
            row = _without_label(Row(number, line, None, str(error)), set_up, columns)
        headers_allowed = 0
        yield row


def _fields(line: str) -> list[str]:
    fields = re.split("[,;\t]", line) if re.search("[,;\t]", line) else line.split()
    return [field.strip().strip("\"'") for field in fields]


def _is_blank(line: str) -> bool:
    """Nine blank cells are the empty board, but any other number of them is a blank line."""
    return not line.strip(" \t,;\u00a0") and line != " " * CELLS and len(_fields(line)) != CELLS


def _is_header(line: str) -> bool:
    """Whether the line is a title or the names of columns, and not a faulty row."""
    fields = [field for field in _fields(line) if field]
    if len(fields) >= CELLS:  # cells repeat, and names do not
        return len(set(fields)) == len(fields) and not {"X", "O"} <= set(map(meaning, fields))
    return bool(fields) and is_word(fields[0]) and not re.search(r"[\[{/.]", fields[0])


def _without_label(row: Row, set_up: Callable[[str], Setup], columns: int) -> Row:
    """A board's row read without its last field, if that is a class label."""
    split = next(filter(None, (re.fullmatch(pattern, row.text) for pattern in LABELLED)), None)
    if not split:
        return row
    board, label = split[1], split[2].strip().strip("\"'")
    # A tenth x, o or b is a cell too many, unless a header has made room for it.
    tenth = len(_fields(board)) == CELLS and (
        meaning(label) not in ("X", "O", ".") or columns > CELLS
    )
    if not (tenth or is_word(label)):
        return row
    try:
        setup = set_up(board)
    except InputError as error:
        return row._replace(error=str(error)) if tenth else row
    return Row(row.number, row.text, setup) if setup.notation.grid(setup.state) else row
