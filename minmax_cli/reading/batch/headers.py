"""Tell a title or a header from a row, and find the columns that a header or --column names."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from minmax_cli.errors import InputError
from minmax_cli.reading.batch.records import CELLS
from minmax_cli.reading.board.cells import Size
from minmax_cli.reading.board.places import numbers_in, placings, shape_of
from minmax_cli.reading.board.symbols import is_word, meaning
from minmax_cli.reading.words import key_of, names_a_result, names_the_turn
from minmax_cli.text import excerpt

# Each is matched against the whole of a name's key.
POSITION_NAME = "(?:game)?(?:board|position|state|grid|piles|tree|pos)(?:state|string|str)?"
OTHER_NAME = (
    r"|unnamed\d*|(?:game|row|board)?(?:id|index|idx|no|num|number)|row|game|ply|name"
    "|(?:best|next|last)move|best|distance|error"
)
NAME_THE_COLUMNS = "Name them with --column, as in --column 2-10 or --column board."

Span = Sequence[int]  # the columns that hold a position, in the order of its cells


class ColumnsError(InputError):
    """Which columns hold the position cannot be told."""


class Header(NamedTuple):
    names: list[str]
    delimiter: str

    def name(self, column: int) -> str:
        return self.names[column] if column < len(self.names) else ""


def holds_no_position(name: str) -> bool:
    is_another = re.fullmatch(OTHER_NAME, key_of(name)) is not None
    return is_another or names_the_turn(name) or names_a_result(name)


def named_span(names: list[str], sizes: Sequence[Size]) -> Span:
    """The column that is called the position, or else those that name its cells or its piles."""
    spans: list[Span] = [
        [column] for column, name in enumerate(names) if re.fullmatch(POSITION_NAME, key_of(name))
    ]
    alike = defaultdict(list)
    for column, name in enumerate(names):
        alike[shape_of(name)].append(column)
    for shape, columns in alike.items() if not spans else ():
        if sizes and (cells := in_order_of_cells(names, columns, sizes)):
            spans.append(cells)
        elif not sizes and columns[1:] and "#" in shape:
            spans.append(sorted(columns, key=lambda column: numbers_in(names[column])))
    if spans[1:]:
        one, other = (excerpt(names[span[0]]) for span in spans[:2])
        raise ColumnsError(f"The position may be in {one} or in {other}.\n{NAME_THE_COLUMNS}")
    return spans[0] if spans else []


def in_order_of_cells(names: list[str], columns: Span, sizes: Sequence[Size]) -> Span:
    """The columns by the cells that they name, if they name all those of a board."""
    keys = [names[column] for column in columns]
    for size in sizes:
        if size[0] * size[1] == len(keys):
            for places in placings(keys, size):
                return [column for _, column in sorted(zip(places, columns, strict=True))]
    return []


def chosen_span(choice: str, names: list[str], sizes: Sequence[Size]) -> Span:
    """The columns of --column. Any that name cells are still put where they say."""
    numbers = {key_of(name): column for column, name in reversed(list(enumerate(names))) if name}

    def column_called(word: str) -> int | None:
        if re.fullmatch("[1-9][0-9]{0,4}", word.strip()):
            return int(word) - 1
        return numbers.get(key_of(word))

    ends = [(choice, choice)] if not re.fullmatch(r"\d+-\d+", choice) else []
    ends += [(choice[: dash.start()], choice[dash.end() :]) for dash in re.finditer("-", choice)]
    for first, last in (map(column_called, pair) for pair in ends):
        if first is not None and last is not None and first <= last:
            span = range(first, last + 1)
            return (last < len(names) and in_order_of_cells(names, span, sizes)) or span
    known = f"It has {excerpt(', '.join(names), 120)}." if names else "Give a number, from 1."
    raise ColumnsError(f"--column {excerpt(choice)} names no column of the input.\n{known}")


def is_heading(fields: list[str]) -> bool:
    """Whether a line that is no position is a title or a header. A faulty row is still a row."""
    filled = list(filter(None, fields))
    are_different = len(set(filled)) == len(filled)
    if len(filled) >= CELLS and are_different:  # cells repeat, and names do not
        return not {"X", "O"} & set(map(meaning, filled)) or any(map(is_word, filled[:CELLS]))
    if not filled or any(map(looks_written, filled)) or meaning(filled[0]) is not None:
        return False
    return is_word(filled[0]) or (bool(filled[1:]) and all(field[0].isalpha() for field in filled))


def looks_written(field: str) -> bool:
    """Whether a field is an attempt at a position: mostly cells, or with brackets or slashes."""
    signs = field.replace(" ", "")
    cells = sum(meaning(sign) is not None or sign == "/" for sign in signs)
    is_cells = len(field) > 2 and cells == len(signs)
    has_a_typo = len(signs) >= CELLS - 1 and cells >= len(signs) - 2
    return is_cells or has_a_typo or re.match(r"\w*[\[{(]", field) is not None


def numbers_the_columns(fields: list[str]) -> bool:
    """Whether the fields count a board's cells, as both a header and an empty board may."""
    numbers = sorted(int(field) for field in fields if re.fullmatch("[0-9]{1,3}", field))
    is_a_count = len(numbers) >= CELLS and numbers == list(range(numbers[0], numbers[-1] + 1))
    return is_a_count and numbers[0] < 2 and not {"X", "O"} & set(map(meaning, fields))


def numbers_its_cells(row: list[str], numbered: list[str]) -> bool:
    """Whether a row under such a line has marks, and otherwise the same numbers."""
    cells = [pair for pair in zip(row, numbered, strict=False) if pair[1].isdigit()]
    others = [cell for cell, number in cells if cell != number]
    return len(others) < len(cells) and all(meaning(cell) in ("X", "O") for cell in others)
