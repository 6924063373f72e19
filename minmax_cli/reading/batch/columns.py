"""Find the position among a row's fields: by the header, by --column, or by the row alone."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from minmax_cli.errors import InputError
from minmax_cli.reading.batch.records import CELLS
from minmax_cli.reading.board.places import numbers_in, placings, shape_of
from minmax_cli.reading.board.symbols import is_word, meaning
from minmax_cli.reading.options import Size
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

MOST_SPARE = 16  # columns that look like cells, beside those of the board
SHORTEST_POSITION = 3  # characters, below which a field is more likely a score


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


def joined(fields: list[str], span: Span) -> str:
    return ",".join([fields[column] for column in span])


def only_span(
    fields: list[str], header: Header, sizes: Sequence[Size], is_position: Callable[[str], bool]
) -> Span:
    """The one run of fields that is spelled as a position, or none. Several are refused."""
    free = [
        column
        for column in range(len(fields))
        if not (header.names and holds_no_position(header.name(column)))
    ]
    if not sizes:  # any number of fields could be the position, so only names can tell
        return _in_sequence(free, header) if header.names else []
    for spans in _runs_by_kind(fields, free, sizes):
        found = _without_typed_zeros([s for s in spans if is_position(joined(fields, s))], fields)
        if len({joined(fields, span) for span in found}) > 1:
            raise ColumnsError(
                f"The position may begin at column {found[0][0] + 1} or at column "
                f"{found[-1][0] + 1}.{_on_one_hot(fields)}\n{NAME_THE_COLUMNS}"
            )
        if found:
            return _in_sequence(found[0], header)
    return []


def _runs_by_kind(fields: list[str], free: Span, sizes: Sequence[Size]) -> Iterator[list[Span]]:
    """A field for each cell, or one for the whole board, or one for each row."""
    runs = groupby(free, lambda column: meaning(fields[column]) is not None)
    stretches = [list(run) for are_cells, run in runs if are_cells]
    whole = [column for column in free if len(fields[column]) >= SHORTEST_POSITION]
    is_tiny = [len(fields[column]) < CELLS and len(sizes) > 1 for column in whole]
    boards = _windows([c for c, tiny in zip(whole, is_tiny, strict=True) if not tiny], 1)
    for columns, height in reversed(sizes):
        fitting = [each for each in stretches if len(each) <= columns * height + MOST_SPARE]
        runs_of_cells = [span for each in fitting for span in _windows(each, columns * height)]
        # A spreadsheet's padding is no empty board.
        yield [span for span in runs_of_cells if any(fields[column] for column in span)]
    yield boards
    yield [span for span in _windows(whole, sizes[0][1]) if _are_rows(fields, span, sizes[0])]


def _are_rows(fields: list[str], span: Span, size: Size) -> bool:
    return all(len(fields[column].replace(" ", "")) <= size[0] for column in span)


def _windows(columns: Span, width: int) -> list[Span]:
    return [columns[start : start + width] for start in range(len(columns) - width + 1)]


def _without_typed_zeros(spans: list[Span], fields: list[str]) -> list[Span]:
    """Beside a board of letters, a 0 or a blank is a label and no cell."""
    lettered = [span for span in spans if all(meaning(fields[c]) in ("X", "O", ".") for c in span)]
    return lettered or spans


def _in_sequence(span: Span, header: Header) -> Span:
    """Names that we do not know may put the cells in any order, unless they run as a, b, c do."""
    names = [header.name(column) for column in span]
    if len(span) > 1 and names != sorted(names, key=lambda name: (len(name), name)):
        raise ColumnsError(
            f"The columns {excerpt(', '.join(names), 60)} may hold the position in any order.\n"
            f"{NAME_THE_COLUMNS}"
        )
    return span


def _on_one_hot(fields: list[str]) -> str:
    may_be_one_hot = sum(field in ("0", "1") for field in fields) >= 2 * CELLS
    return " A cell takes one column, so one-hot cells are not read." if may_be_one_hot else ""
