"""The ways in which a move can be read from what a routine did."""

import re
from collections.abc import Hashable, Iterator, Sequence
from enum import Enum
from itertools import combinations, islice
from typing import NamedTuple

from minmax_cli.analysis.audit.forms import Form, Symbol, form_of
from minmax_cli.analysis.audit.messages import Reply
from minmax_cli.reading.board.cells import COLUMN_LETTERS

RETURNED, LEFT, WRITTEN = "returned", "left", "written"
DEEPEST = 2
WIDEST = 6


class Style(Enum):
    NUMBER = "a number"
    ROW_AND_COLUMN = "(row, column)"
    COLUMN_AND_ROW = "(column, row)"
    NAME = "a cell's name"
    KEY = "a cell's key"
    BOARD = "the board after its move"


class Reading(NamedTuple):
    path: tuple[Hashable, ...]  # to the part of the reply that holds the move
    style: Style
    first: int = 0  # the number from which it counts

    def describe(self) -> str:
        if self.path == (WRITTEN,):
            return "writes its move into the board"
        counts = self.style in (Style.NUMBER, Style.ROW_AND_COLUMN, Style.COLUMN_AND_ROW)
        what = f"{self.style.value} from {self.first}" if counts else self.style.value
        return f"gives {what}" if self.path[0] == RETURNED else f"leaves {what} in a variable"


def readings(reply: Reply, form: Form, rows: Sequence[str]) -> dict[Reading, int]:
    """Each cell that a reply could mean, by the way in which it is read. The surest come first."""
    before, found = form.cells(rows), {}
    if (cell := changed_cell(before, reply.cells, form)) is not None:
        found[Reading((WRITTEN,), Style.BOARD)] = cell
    parts = [] if reply.error else list(_parts((RETURNED,), reply.returned))
    for path, part in [*parts, *_parts((LEFT,), dict(reply.left))]:
        for style, first, cell in _cells(part, form, len(rows[0])):
            found[Reading(path, style, first)] = cell
        board = form_of(part, len(before))
        if board and (cell := changed_cell(before, board.empties, form)) is not None:
            found[Reading(path, Style.BOARD)] = cell
    return found


def changed_cell(before: Sequence[Symbol], after: Sequence[Symbol], form: Form) -> int | None:
    if len(before) != len(after):
        return None
    changed = [cell for cell in range(len(before)) if before[cell] != after[cell]]
    return changed[0] if len(changed) == 1 and after[changed[0]] in (form.x, form.o) else None


def _parts(
    path: tuple[Hashable, ...], whole: object
) -> Iterator[tuple[tuple[Hashable, ...], object]]:
    """The whole, its items, and its pairs of items, which may be a row and a column."""
    yield path, whole
    if len(path) > DEEPEST or not isinstance(whole, list | tuple | dict):
        return
    items = dict(whole) if isinstance(whole, dict) else dict(enumerate(whole))
    if len(items) > WIDEST and path != (LEFT,) and not isinstance(whole, dict):
        return
    for key, item in islice(items.items(), 4 * WIDEST):
        yield from _parts((*path, key), item)
    numbers = [key for key in items if type(items[key]) is int][:WIDEST]
    for pair in combinations(numbers, 2):
        yield (*path, pair), [items[key] for key in pair]


def _cells(part: object, form: Form, columns: int) -> Iterator[tuple[Style, int, int]]:
    """Each style and first number in which the part names a cell, with that cell."""
    if isinstance(part, str | tuple) and part in form.keys:
        yield Style.KEY, 0, form.keys.index(part)
    if isinstance(part, str) and (name := re.fullmatch("([a-s])([0-9]{1,2})", part.lower())):
        yield Style.NAME, 1, (int(name[2]) - 1) * columns + COLUMN_LETTERS.index(name[1])
    if isinstance(part, str) and re.fullmatch("[0-9]{1,4}", part):
        part = int(part)
    for first in 0, 1:
        if type(part) is int:
            yield Style.NUMBER, first, part - first
        elif isinstance(part, list | tuple) and list(map(type, part)) == [int, int]:
            orders = (Style.ROW_AND_COLUMN, part), (Style.COLUMN_AND_ROW, part[::-1])
            for style, (row, column) in orders:
                if 0 <= column - first < columns:
                    yield style, first, (row - first) * columns + column - first
