"""The forms in which a Python program holds a board.

On our side a board is its `cells`: a string of "X", "O" and ".", in reading order.
"""

import ast
import sys
from collections.abc import Collection, Hashable, Iterator
from enum import Enum, auto
from itertools import product
from typing import Any, NamedTuple

from minmax_cli.audit.worker.stand_ins import Widget
from minmax_cli.errors import InputError
from minmax_cli.text import excerpt

Symbol = str | int | float | bool | None  # what one cell holds

USUAL_EMPTIES: list[Symbol] = [" ", "", None, "_", "-", ".", 0]
OTHER = {"X": "O", "O": "X"}
LONGEST = 400  # items, of any data that is looked into


class Container(Enum):
    FLAT_LIST = auto()
    NESTED_LIST = auto()
    DICTIONARY = auto()
    LIST_FROM_1 = auto()
    STRING = auto()
    TUPLE = auto()
    NESTED_TUPLE = auto()


class Shape(NamedTuple):
    columns: int
    size: int


class Form(NamedTuple):
    shape: Shape
    container: Container
    symbols: tuple[Symbol, ...]  # what each cell holds, which in a recipe is while it is empty
    keys: tuple[Hashable, ...] = ()  # of a dictionary, for each cell
    is_array: bool = False
    x: Symbol = "X"
    o: Symbol = "O"

    def mark(self, side: str) -> Symbol:
        return self.x if side == "X" else self.o

    def can_hold(self, mark: Symbol) -> bool:
        is_a_letter = isinstance(mark, str) and len(mark) == 1
        return mark not in self.symbols and (is_a_letter or self.container is not Container.STRING)

    def symbols_for(self, cells: str) -> list[Symbol]:
        pairs = zip(cells, self.symbols, strict=True)
        return [empty if cell == "." else self.mark(cell) for cell, empty in pairs]

    def cells_in(self, board: object) -> str:
        """Of a board in any form that has this one's marks. Any other symbol is a "?"."""
        held = form_of(board, self.shape)
        empties = dict.fromkeys([*USUAL_EMPTIES[:-1], *self.symbols], ".")
        marks = empties | {self.x: "X", self.o: "O"}
        return "".join([marks.get(symbol, "?") for symbol in held.symbols]) if held else ""

    def board(self, cells: str) -> Any:
        flat, columns = self.symbols_for(cells), self.shape.columns
        nested = [flat[start : start + columns] for start in range(0, len(flat), columns)]
        match self.container:
            case _ if self.is_array:
                is_nested = self.container is Container.NESTED_LIST
                return sys.modules["numpy"].array(nested if is_nested else flat)
            case Container.NESTED_LIST:
                return nested
            case Container.NESTED_TUPLE:
                return tuple(map(tuple, nested))
            case Container.DICTIONARY:
                return dict(zip(self.keys, flat, strict=True))
            case Container.LIST_FROM_1:
                is_numbered = len(set(self.symbols)) > 1
                return ["0" if is_numbered else self.symbols[0], *flat]
            case Container.STRING:
                return "".join(map(str, flat))
        return tuple(flat) if self.container is Container.TUPLE else flat

    def write_over(self, old: Any, cells: str) -> Any:
        """The board. It is the old one where it can be, since other names may share that."""
        new = self.board(cells)
        if widgets := widgets_in(old):
            for widget, text in zip(widgets, self.symbols_for(cells), strict=False):
                widget["text"] = text
        elif type(old) is not type(new) or isinstance(old, str | tuple):
            return new
        elif isinstance(old, dict):
            old.update(new)
        else:
            old[:] = new
        return old


def move_between(before: str, after: str) -> tuple[str, int] | None:
    """The side and the cell, where one more mark is all that differs."""
    changed = [cell for cell in range(min(len(before), len(after))) if before[cell] != after[cell]]
    is_a_move = len(changed) == 1 and before[changed[0]] == "."
    return (after[changed[0]], changed[0]) if is_a_move else None


def widgets_in(board: object) -> list[Widget]:
    """The buttons, where their texts are the board."""
    items = list(board.values()) if isinstance(board, dict) else board
    rows = items if isinstance(items, list) else []
    cells = [cell for row in rows for cell in (row if isinstance(row, list) else [row])]
    return [cell for cell in cells if type(cell) is Widget]


def attributes(item: object) -> dict[str, Any]:
    found = dict(getattr(item, "__dict__", {}))
    slots = getattr(type(item), "__slots__", ())
    found |= {name: getattr(item, name) for name in slots if hasattr(item, name)}
    return {name: value for name, value in found.items() if not name.startswith("__")}


def plain(item: Any, depth: int = 4) -> Any:
    """A copy of a user's data as lists, tuples, dictionaries and symbols."""
    if type(item) is Widget:
        item = item["text"]
    elif type(item).__module__ == "numpy":
        item = item.tolist()
    if item is None or type(item) in (bool, int, float, str):
        return item
    if isinstance(item, Enum) or not depth:
        return plain(getattr(item, "value", None), 1) if depth else None
    if isinstance(item, list | tuple | set):
        items = [plain(part, depth - 1) for part in list(item)[:LONGEST]]
        return tuple(items) if isinstance(item, tuple) else items
    fields = item if isinstance(item, dict) else attributes(item)
    return {key: plain(fields[key], depth - 1) for key in list(fields)[:LONGEST]}


def form_of(board: Any, shape: Shape) -> Form | None:
    """The form of some data, if it is a board."""
    is_array = type(board).__module__ == "numpy" and hasattr(board, "__len__")
    is_a_container = is_array or isinstance(board, list | tuple | dict | str)
    if not is_a_container or not 0 < len(board) <= shape.size + 1:
        return None
    container, cells = Container.FLAT_LIST, plain(board, 2)
    keys: tuple[Any, ...] = ()
    if isinstance(cells, dict):
        are_places = set(map(type, cells)) in ({int}, {tuple})
        keys = tuple(sorted(cells, key=lambda key: repr(key).zfill(9)) if are_places else cells)
        container, cells = Container.DICTIONARY, [cells[key] for key in keys]
    elif all(isinstance(row, list | tuple) for row in cells):
        container = Container.NESTED_LIST if isinstance(cells, list) else Container.NESTED_TUPLE
        cells = [cell for row in cells for cell in row]
    elif not isinstance(cells, list):
        container = Container.STRING if isinstance(cells, str) else Container.TUPLE
    elif len(cells) == shape.size + 1:
        container, cells = Container.LIST_FROM_1, cells[1:]
    if len(cells) != shape.size or not all(isinstance(cell, Symbol) for cell in cells):
        return None
    return Form(shape, container, tuple(cells), keys, is_array)


def empty_forms(board: object, shape: Shape) -> list[Form]:
    """The empty boards that some data may be, or may have been before marks were made."""
    if not (form := form_of(board, shape)):
        return []
    symbols, size = set(form.symbols), shape.size
    numbers = sorted(int(str(symbol)) for symbol in form.symbols if str(symbol).isdecimal())
    if len(symbols) == 1 or numbers in ([*range(size)], [*range(1, size + 1)]):
        return [form]
    empties = [empty for empty in USUAL_EMPTIES if empty in symbols and len(symbols) <= 3]
    return [form._replace(symbols=(empty,) * size) for empty in empties]


def usual_forms(shown: Collection[str], shape: Shape) -> Iterator[Form]:
    """For a program that shows us no board, but only the repr of some symbols."""
    empties, size = [each for each in USUAL_EMPTIES if repr(each) in shown], shape.size
    boards: list[tuple[Symbol, ...]] = [(symbol,) * size for symbol in empties]
    boards += [tuple(map(kind, range(n, size + n))) for kind in (int, str) for n in (0, 1)]
    for container, symbols in product(Container, boards):
        keys = tuple(range(1, size + 1)) if container is Container.DICTIONARY else ()
        fits_a_string = all(isinstance(symbol, str) and len(symbol) == 1 for symbol in symbols)
        if container is not Container.STRING or fits_a_string:
            yield Form(shape, container, symbols, keys)
        if "numpy" in sys.modules and container in (Container.FLAT_LIST, Container.NESTED_LIST):
            yield Form(shape, container, symbols, is_array=True)


def form_like(text: str, shape: Shape) -> Form:
    """The form in which a Python literal holds a board whose first two cells are X and O."""
    try:
        form, size = form_of(ast.literal_eval(text[:20_000].strip()), shape), shape.size
    except (ValueError, SyntaxError, RecursionError, MemoryError, TypeError):
        form = None
    if form and len(set(map(repr, form.symbols[:3]))) == 3:
        x, o, third, *_ = form.symbols
        choices: list[tuple[Symbol, ...]] = [(third,) * size]
        if isinstance(third, str | int) and str(third).isdecimal():
            choices.append(tuple(map(type(third), range(int(third) - 2, int(third) - 2 + size))))
        for empties in choices:
            if empties[2:] == form.symbols[2:]:
                return form._replace(symbols=empties, x=x, o=o)
    raise InputError(
        f"--like cannot be {excerpt(text)}.\n"
        'Give the board XO./.../... as your function holds it, such as "[1,-1,0,0,0,0,0,0,0]".'
    )
