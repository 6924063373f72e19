"""The forms in which a Python program holds a board."""

import ast
import re
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from enum import Enum
from itertools import combinations, product
from typing import NamedTuple

from minmax_cli.core.errors import InputError
from minmax_cli.core.text import escaped, excerpt
from minmax_cli.core.values import MAX, Player

Symbol = str | int | float | bool | None  # what one cell holds

USUAL_MARKS: list[tuple[Symbol, Symbol]] = [("X", "O"), ("x", "o"), (1, -1), (1, 2)]
USUAL_EMPTIES: list[Symbol] = [" ", "", None, "_", "-", ".", 0]
MOST_OWN_MARKS = 4  # of a program's constants, which are tried in pairs


class Container(Enum):
    FLAT_LIST = "flat list"
    NESTED_LIST = "nested list"
    DICTIONARY = "dictionary"
    LIST_FROM_1 = "list from 1"
    STRING = "string"
    TUPLE = "tuple"
    NESTED_TUPLE = "nested tuple"


class Form(NamedTuple):
    container: Container
    empties: tuple[Symbol, ...]  # what each cell holds while it is empty
    x: Symbol = "X"
    o: Symbol = "O"
    keys: tuple[Hashable, ...] = ()  # of a dictionary, for each cell
    is_array: bool = False

    def mark(self, player: Player) -> Symbol:
        return self.x if player == MAX else self.o

    def swapped(self) -> "Form":
        return self._replace(x=self.o, o=self.x)

    def is_like(self, other: "Form") -> bool:
        """Whether they differ only in their marks."""
        return self._replace(x=other.x, o=other.o) == other

    def cells(self, rows: Sequence[str]) -> list[Symbol]:
        marks = {"X": self.x, "O": self.o}
        pairs = zip("".join(rows), self.empties, strict=True)
        return [marks.get(glyph, empty) for glyph, empty in pairs]

    def board(self, rows: Sequence[str]) -> object:
        cells, width = self.cells(rows), len(rows[0])
        nested = [cells[start : start + width] for start in range(0, len(cells), width)]
        match self.container:
            case Container.NESTED_LIST:
                return nested
            case Container.NESTED_TUPLE:
                return tuple(map(tuple, nested))
            case Container.DICTIONARY:
                return dict(zip(self.keys, cells, strict=True))
            case Container.LIST_FROM_1:
                is_numbered = len(set(self.empties)) > 1
                return ["0" if is_numbered else self.empties[0], *cells]
            case Container.STRING:
                return "".join(map(str, cells))
        return tuple(cells) if self.container is Container.TUPLE else cells

    def describe(self) -> str:
        empty = "the cells' own numbers" if len(set(self.empties)) > 1 else repr(self.empties[0])
        container = "NumPy array" if self.is_array else self.container.value
        return escaped(f"a {container} of {self.x!r}, {self.o!r} and {empty}")


def form_of(board: object, size: int) -> Form | None:
    """The form of plain data that has so many cells, with what they hold taken for `empties`."""
    container, cells = Container.FLAT_LIST, board
    keys: tuple[Hashable, ...] = ()
    if isinstance(board, dict):
        are_places = all(isinstance(key, int | tuple) for key in board)
        keys = tuple(sorted(board, key=_in_numerical_order) if are_places else board)
        container, cells = Container.DICTIONARY, [board[key] for key in keys]
    elif isinstance(board, str | tuple):
        container = Container.STRING if isinstance(board, str) else Container.TUPLE
    if not isinstance(cells, list | tuple | str):
        return None
    if cells and all(isinstance(row, list | tuple) for row in cells):
        container = Container.NESTED_LIST if isinstance(cells, list) else Container.NESTED_TUPLE
        cells = [cell for row in cells for cell in row]
    elif container is Container.FLAT_LIST and len(cells) == size + 1:
        container, cells = Container.LIST_FROM_1, cells[1:]
    if len(cells) != size or not all(isinstance(cell, Symbol) for cell in cells):
        return None
    return Form(container, tuple(cells), keys=keys)


def _in_numerical_order(key: object) -> str:
    return re.sub(r"\d+", lambda number: number[0].zfill(4), str(key))


def emptied(form: Form) -> list[Form]:
    """The empty boards that a form's cells may be, or may have been before marks were made."""
    cells, size = form.empties, len(form.empties)
    numbers = sorted(int(str(cell)) for cell in cells if str(cell).isdecimal())
    if len(set(cells)) == 1 or numbers in ([*range(size)], [*range(1, size + 1)]):
        return [form]
    if len(set(cells)) > 3:
        return []
    return [form._replace(empties=(empty,) * size) for empty in USUAL_EMPTIES if empty in cells]


def marks_for(form: Form, constants: Sequence[Symbol]) -> list[tuple[Symbol, Symbol]]:
    """The likeliest first. `constants` are those of the source, as often as each is used."""
    uses = Counter(map(repr, constants))

    def is_used(pair: tuple[Symbol, Symbol]) -> bool:
        return all(uses[repr(mark)] for mark in pair)

    def own(kind: type) -> list[tuple[Symbol, Symbol]]:
        no_marks = "", " ", *form.empties
        found = Counter(c for c in constants if type(c) is kind and c not in no_marks)
        return list(combinations([mark for mark, _ in found.most_common(MOST_OWN_MARKS)], 2))

    letters, numbers = USUAL_MARKS[:2], USUAL_MARKS[2:]
    pairs = list(filter(is_used, letters))
    if isinstance(form.empties[0], str):
        pairs += [*own(str)[:1], ("X", "O"), *own(str), *filter(is_used, numbers)]
    else:
        usual = numbers if set(form.empties) == {0} else list(filter(is_used, numbers))
        pairs += [*usual, ("X", "O"), *own(int), *own(str)]
    pairs += [(True, False), (1, 0)] if form.empties[0] in (None, -1) else []
    return [pair for pair in _distinct(pairs) if not set(pair) & set(form.empties)]


def _distinct(pairs: list[tuple[Symbol, Symbol]]) -> list[tuple[Symbol, Symbol]]:
    firsts: dict[frozenset[str], tuple[Symbol, Symbol]] = {}
    for pair in pairs:
        firsts.setdefault(frozenset(map(repr, pair)), pair)
    return list(firsts.values())


def usual_forms(constants: Sequence[Symbol], size: int, has_numpy: bool) -> Iterator[Form]:
    """For a program that shows us no board. Those whose symbols its source uses come first."""
    uses = Counter(map(repr, constants))
    symbols = sorted(USUAL_EMPTIES, key=lambda empty: -uses[repr(empty)])
    empties: list[tuple[Symbol, ...]] = [(symbol,) * size for symbol in symbols]
    empties += [tuple(map(kind, range(n, size + n))) for kind in (int, str) for n in (0, 1)]
    for cells, container in product(empties, Container):
        keys = tuple(range(1, size + 1)) if container is Container.DICTIONARY else ()
        fits_a_string = all(isinstance(cell, str) and len(cell) == 1 for cell in cells)
        if container is not Container.STRING or fits_a_string:
            yield Form(container, cells, keys=keys)
        if has_numpy and container in (Container.FLAT_LIST, Container.NESTED_LIST):
            yield Form(container, cells, is_array=True)


def form_like(text: str, size: int) -> Form:
    """The form in which a Python literal holds a board whose first two cells are X and O."""
    try:
        form = form_of(ast.literal_eval(text[:20_000].strip()), size)
    except (ValueError, SyntaxError, RecursionError, MemoryError, TypeError):
        form = None
    if form and len(set(map(repr, form.empties[:3]))) == 3:
        x, o, third, *_ = form.empties
        choices: list[tuple[Symbol, ...]] = [(third,) * size]
        if isinstance(third, str | int) and str(third).isdecimal():
            choices.append(tuple(map(type(third), range(int(third) - 2, int(third) - 2 + size))))
        for empties in choices:
            if empties[2:] == form.empties[2:]:
                return form._replace(empties=empties, x=x, o=o)
    raise InputError(
        f"--like cannot be {excerpt(text)}.\n"
        'Give the board XO./.../... as your function holds it, such as "[1,-1,0,0,0,0,0,0,0]".'
    )
