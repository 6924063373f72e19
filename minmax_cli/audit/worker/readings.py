"""How a move, or a value, is read from what a routine did."""

import re
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from enum import Enum
from itertools import combinations, islice
from math import isfinite
from statistics import median
from typing import NamedTuple

from minmax_cli.audit.worker.forms import Form, move_between
from minmax_cli.engine.values import sign
from minmax_cli.game import MAX, MIN, Player

WRITTEN, RETURNED, LEFT = "written", "returned", "left"
DEEPEST = 2
WIDEST = 6

Path = tuple[Hashable, ...]


class Style(Enum):
    NUMBER = "a cell"
    ROW_AND_COLUMN = "a row and a column"
    COLUMN_AND_ROW = "a column and a row"
    NAME = "a cell's name"
    KEY = "a cell's key"
    BOARD = "its move off the board"


class Reading(NamedTuple):
    path: Path  # to the part of what it did that holds the move
    style: Style
    first: int | None = None  # the number from which it counts

    @property
    def is_written(self) -> bool:
        return self.path == (WRITTEN,)

    def describe(self) -> str:
        counting = "" if self.first is None else f" from {self.first}"
        where = {RETURNED: " that it returns" * (self.style is Style.BOARD), LEFT: " in a variable"}
        return f"read {self.style.value}{counting}{where.get(str(self.path[0]), '')}"


def cells_meant(did: dict[str, object], form: Form, cells: str) -> dict[Reading, int]:
    """Each cell that may be meant by what was WRITTEN, RETURNED or LEFT. The surest come first."""
    found = {}
    for path, part in (pair for how, whole in did.items() for pair in parts((how,), whole)):
        if move := move_between(cells, form.cells_in(part)):
            found[Reading(path, Style.BOARD)] = move[1]
        for style, first, cell in _named(part, form):
            if 0 <= cell < len(cells):
                found[Reading(path, style, first)] = cell
    return found


def parts(path: Path, whole: object) -> Iterator[tuple[Path, object]]:
    """The whole, its items, and its pairs of items, which may be a row and a column."""
    yield path, whole
    if len(path) > DEEPEST or path == (WRITTEN,) or not isinstance(whole, list | tuple | dict):
        return
    items = whole if isinstance(whole, dict) else dict(enumerate(whole[: WIDEST + 1]))
    if isinstance(whole, dict) or len(items) <= WIDEST:
        for key, item in islice(items.items(), 4 * WIDEST):
            yield from parts((*path, key), item)
        for pair in combinations([key for key in items if type(items[key]) is int][:WIDEST], 2):
            yield (*path, pair), [items[key] for key in pair]


def _named(part: object, form: Form) -> Iterator[tuple[Style, int | None, int]]:
    """Each style and first number in which the part names a cell, with that cell."""
    columns = form.shape.columns
    if isinstance(part, str | tuple) and part in form.keys:
        yield Style.KEY, None, form.keys.index(part)
    if isinstance(part, str) and (name := re.fullmatch("([a-s])([0-9]{1,2})", part.lower())):
        yield Style.NAME, None, (int(name[2]) - 1) * columns + ord(name[1]) - ord("a")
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


def is_number(item: object) -> bool:
    return type(item) in (int, float)


# By whom a greater number favours, where X is to move and where O is.
POINTS_OF_VIEW = {
    (MAX, MAX): "X",
    (MIN, MIN): "O",
    (MAX, MIN): "the player to move",
    (MIN, MAX): "the player who has just moved",
}


class Scale(NamedTuple):
    """What a program's numbers stand for."""

    point_of_view: tuple[Player, Player]
    draw: float
    #: How far from `draw` a number may be and still stand for one, as where depth is taken off.
    leeway: float

    def favours(self, mover: str) -> Player:
        return self.point_of_view[mover == "O"]

    def result(self, number: float, mover: str) -> Player:
        """Whom the number says that the position favours, or 0."""
        is_decisive = abs(number - self.draw) > self.leeway
        return self.favours(mover) * sign(number - self.draw) if is_decisive else 0

    def describe(self) -> str:
        draw = f"{self.draw:g}{' or near it' if self.leeway else ''}"
        return f"read {draw} as a draw, and more as a win for {POINTS_OF_VIEW[self.point_of_view]}"


def likely_scales(seen: Sequence[tuple[float, Player]]) -> list[Scale]:
    """From some numbers, each with the result that it should stand for. The plainest come first."""
    levels = [(0.0, 0.0)]
    if draws := [number for number, result in seen if not result and isfinite(number)]:
        middle = median(draws)
        decisive = median([abs(number - middle) for number, result in seen if result] or [0])
        levels += [(Counter(draws).most_common(1)[0][0], 0), (middle, decisive / 2)]
    return [Scale(view, *level) for level in dict.fromkeys(levels) for view in POINTS_OF_VIEW]
