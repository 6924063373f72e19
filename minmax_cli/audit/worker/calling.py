"""Give a routine a position by a recipe, call it, and read a move or a value from what it did."""

import inspect
import re
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from contextlib import nullcontext, suppress
from enum import Enum
from itertools import combinations, islice
from math import isfinite
from statistics import median
from types import FrameType
from typing import Any, NamedTuple

from minmax_cli.audit.worker.forms import (
    Form,
    Symbol,
    attributes,
    form_of,
    move_between,
    plain,
    widgets_in,
)
from minmax_cli.audit.worker.loading import LoadedProgram
from minmax_cli.audit.worker.recipes import Address, Call, Filling, Given, Recipe, Role
from minmax_cli.audit.worker.stand_ins import WantsAPerson
from minmax_cli.audit.worker.watching import Hang, Watcher, arguments_of
from minmax_cli.engine.values import sign
from minmax_cli.game import MAX, MIN, Player

SETS_UP = "(?i)init|reset|new_?game|set_?up|start|create|build|make_?board|clear"
LONGEST_ADDRESS = 3  # attributes, as in self.game.board.cells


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


class Reply(NamedTuple):
    returned: Any
    cells_after: str
    meant: dict[Reading, int]  # each cell that it may mean
    legal: dict[Reading, int]  # those of them that are free
    error: BaseException | None

    @property
    def has_failed(self) -> bool:
        """Once it has moved, a program may well ask a person or exit."""
        return self.error is not None and not isinstance(self.error, WantsAPerson | SystemExit)


class Scene:
    """The objects, the board and the arguments for one call."""

    def __init__(self, program: LoadedProgram, recipe: Recipe, cells: str, mover: str) -> None:
        self._program, self._recipe, self._cells, self._mover = program, recipe, cells, mover
        self._roots: dict[str, Any] = {f"<{name}>": m for name, m in program.modules.items()}
        self._board: object = None
        program.set_up_globals(recipe.call.name)

    def call(self, seconds: float, watcher: Watcher | None = None) -> Reply:
        recipe, returned, error = self._recipe, None, None
        name = recipe.call.name.rpartition(".")[2]
        try:
            with self._program.watchdog.allowing(seconds):
                self._set_the_stage()
                arguments = {each: self._value(filling) for each, filling in recipe.call.arguments}
                owner = arguments.pop("self", None)
                function = self._program.look_up(name) if owner is None else getattr(owner, name)
                with watcher.watching(self._cells_in) if watcher else nullcontext():
                    returned = plain(function(*arguments.values()))
        except BaseException as raised:
            error = raised
        reply = Reply(returned, recipe.form.cells_in(self._board_now()), {}, {}, error)
        did = {WRITTEN: self._board_now()}
        did |= {} if error else {RETURNED: returned, LEFT: self._left()}
        meant = {} if reply.has_failed else cells_meant(did, recipe.form, self._cells)
        legal = {reading: cell for reading, cell in meant.items() if self._cells[cell] == "."}
        return reply._replace(meant=meant, legal=legal)

    def as_python(self) -> str:
        """The call, with what is set for it."""
        recipe = self._recipe
        settings = [(recipe.home, Role.BOARD)] if recipe.home else []
        settings += [(at, filling) for at, filling in recipe.variables if isinstance(filling, Role)]
        parts = [f"{'.'.join(at[1:])} = {self._written(filling)}" for at, filling in settings]
        return self._written(recipe.call) + (f", with {', '.join(parts)}" if parts else "")

    def _written(self, filling: Filling) -> str:
        if not isinstance(filling, Call):
            written = re.sub(r"\n +", " ", repr(self._value(filling)))
            return "window" if filling is Role.WINDOW else written
        arguments = {name: self._written(each) for name, each in filling.arguments}
        owner = f"{arguments.pop('self')}." if "self" in arguments else ""
        return f"{owner}{filling.name.rpartition('.')[2]}({', '.join(arguments.values())})"

    def variables(self) -> dict[Address, object]:
        """The globals and attributes that the routine may read. Those of its objects come first."""
        self._make_objects()
        read = self._program.source.read_by(self._recipe.call.name)
        found: dict[Address, object] = {}
        owners: dict[Address, object] = {(name,): root for name, root in self._roots.items()}
        for address in (waiting := list(reversed(owners))):
            owner = owners[address]
            for name, value in (attributes(type(owner)) | attributes(owner)).items():
                is_own = getattr(value, "__module__", None) in self._program.modules
                is_new = all(value is not other for other in owners.values())
                if name in read and is_own and is_new and len(address) < LONGEST_ADDRESS:
                    owners[(*address, name)] = value
                    waiting.append((*address, name))
                found |= {(*address, name): value} if name in read else {}
        return found

    def _make_objects(self) -> None:
        for filling in self._recipe.call.fillings[::-1]:
            if isinstance(filling, Call):
                self._roots[filling.name] = self._make(filling)

    def _make(self, call: Call) -> object:
        """One object serves every call, unless it is made from the position."""
        program, arguments = self._program, [self._value(each) for _, each in call.arguments]
        key = call, tuple(each for each in arguments if isinstance(each, Symbol))
        if key in program.objects and Role.BOARD not in call.fillings:
            return program.objects[key]
        made_by = program.look_up(call.name)
        made = program.objects[key] = made_by.__new__(made_by)
        # A constructor may go on to play the game, and is then left as far as it has come.
        with suppress(WantsAPerson, SystemExit, Hang), program.setting_up():
            made.__init__(*arguments)
        for name in filter(re.compile(SETS_UP).search, attributes(made_by)):
            held = attributes(made).values()
            if not any(form_of(each, self._recipe.form.shape) for each in held):
                program.set_up(getattr(made, name))
        return made

    def _set_the_stage(self) -> None:
        self._make_objects()
        for address, filling in self._recipe.variables:
            setattr(self._look_up(address[:-1]), address[-1], self._value(filling))
        if home := self._recipe.home:
            self._board = self._recipe.form.write_over(self._look_up(home), self._cells)
            setattr(self._look_up(home[:-1]), home[-1], self._board)

    def _look_up(self, address: Address) -> Any:
        found = self._roots.get(address[0])
        for name in address[1:]:
            found = getattr(found, name, None)
        return found

    def _value(self, filling: Filling) -> object:
        if isinstance(filling, Given):
            return filling.value
        if isinstance(filling, Call):
            return self._roots[filling.name]
        if filling is not Role.BOARD:
            return filling.value_at(self._recipe.form, self._cells, self._mover)
        if self._board is None:
            self._board = self._recipe.form.board(self._cells)
        return self._board

    def _board_now(self) -> object:
        return self._look_up(self._recipe.home) if self._recipe.home else self._board

    def _left(self) -> dict[str, object]:
        """What it has put in variables, which may be its move."""
        name = self._recipe.call.name
        held = vars(self._program.main) | attributes(self._roots.get(name.partition(".")[0]))
        left = {each: held.get(each) for each in sorted(self._program.source.changed_under(name))}
        return {each: plain(value, 1) for each, value in left.items() if _may_be_a_move(value)}

    def _cells_in(self, frame: FrameType) -> str:
        """The board that a call of the search has: in an argument, in its object, or at home."""
        arguments = sorted(arguments_of(frame), key=lambda argument: argument[0] == "self")
        held = (_cells_held_by(holder, self._recipe.form, 2) for _, holder in arguments)
        return next(filter(None, held), "") or self._recipe.form.cells_in(self._board_now())


def _cells_held_by(holder: object, form: Form, depth: int) -> str:
    if (cells := form.cells_in(holder)) and "X" in cells and "O" in cells:
        return "" if widgets_in(holder) else cells
    inner = attributes(holder).values() if depth and not inspect.isclass(holder) else ()
    return next(filter(None, (_cells_held_by(each, form, depth - 1) for each in inner)), "")


def _may_be_a_move(value: Any) -> bool:
    return value is not None and not (hasattr(value, "__len__") and len(value) > 3)
