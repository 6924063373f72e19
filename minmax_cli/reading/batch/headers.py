"""Tell a title, or the names of a table's columns, from a row. A faulty row is still a row."""

import re
from collections.abc import Callable

from minmax_cli.reading.batch.columns import counts_up
from minmax_cli.reading.batch.fields import CELLS, delimiter_of, split
from minmax_cli.reading.batch.names import names_the_position, names_the_turn
from minmax_cli.reading.board.symbols import is_word, meaning


def is_header(line: str, above: str, below: list[str], reads: Callable[[str], bool]) -> bool:
    """`above` is the header before this line, if any, and `below` are the lines after it."""
    fields = _filled_fields(line)
    if not fields or reads(line):
        return False
    if any(len(field) >= CELLS and _looks_written(field) and reads(field) for field in fields[1:]):
        return False
    if _names_columns(line):
        fits_the_names_above = _names_columns(above) and len(_filled_fields(above)) == len(fields)
        return not fits_the_names_above
    above_is_a_sentence = delimiter_of(above) == " " and len(above.split()) > 1
    is_under_names = _names_columns(above) and not above_is_a_sentence
    if is_under_names or (len(fields) >= CELLS and not _is_prose(fields)):
        return False
    return _is_worded_as_a_header(line, below[0] if below else line)


def _is_worded_as_a_header(line: str, next_line: str) -> bool:
    fields = _filled_fields(line)
    is_like_the_next = len(_filled_fields(next_line)) == len(fields)
    is_spaced_prose = delimiter_of(line) == " " and len(fields) > 2
    may_be_a_row = is_like_the_next and not is_spaced_prose and not _names_columns(next_line)
    if may_be_a_row and any(map(_looks_written, fields[1:])):
        return False
    first = fields[0]
    are_names = len(fields) > 1 and all(field[0].isalpha() for field in fields)
    return (is_word(first) or are_names) and meaning(first) is None and not _looks_written(first)


def numbers_the_columns(line: str) -> bool:
    """Whether the fields count a board's cells, as both a header and an empty board may."""
    fields = split(line, delimiter_of(line))
    numbers = [field for field in fields if re.fullmatch("[0-9]{1,3}", field)]
    has_marks = any(meaning(field) in ("X", "O") for field in fields)
    return len(numbers) >= CELLS and int(numbers[0]) < 2 and counts_up(numbers) and not has_marks


def is_numbered_header(line: str, below: list[str], reads: Callable[[str], bool]) -> bool:
    """Such a line is the empty board where the rows below it number their empty cells too."""
    delimiter = delimiter_of(line)
    numbered = split(line, delimiter)
    rows = [split(text, delimiter) for text in below]
    rows = [row for row in rows if len(row) == len(numbered)]
    if any(_numbers_its_cells(row, numbered) for row in rows):
        return False
    return bool(rows) or not reads(line)


def _numbers_its_cells(row: list[str], numbered: list[str]) -> bool:
    cells = [pair for pair in zip(row, numbered, strict=True) if pair[1].isdigit()]
    others = [cell for cell, number in cells if cell != number]
    return len(others) < len(cells) and all(meaning(cell) in ("X", "O") for cell in others)


def _filled_fields(line: str) -> list[str]:
    return [field for field in split(line, delimiter_of(line)) if field]


def _is_prose(fields: list[str]) -> bool:
    return 2 * sum(map(is_word, fields)) > len(fields)


def _names_columns(line: str) -> bool:
    """Whether a line has a name that we know, or a different one for each of a board's cells."""
    fields = _filled_fields(line)
    if len(fields) >= CELLS:  # cells repeat, and names do not
        has_both_marks = {"X", "O"} <= set(map(meaning, fields))
        if len(set(fields)) == len(fields) and not has_both_marks:
            return True
    if any(map(_looks_written, fields)):
        return False
    return any(names_the_position(field) or names_the_turn(field) for field in fields)


def _looks_written(field: str) -> bool:
    """Whether a field is an attempt at a position: mostly cells, or with brackets or slashes."""
    signs = field.replace(" ", "")
    cells = sum(meaning(sign) is not None or sign == "/" for sign in signs)
    is_cells = len(field) > 2 and cells == len(signs)
    has_a_typo = len(signs) >= CELLS - 1 and cells >= len(signs) - 2
    has_brackets = re.match(r"\w*[\[{(]", field) is not None
    return is_cells or has_a_typo or has_brackets
