"""The ways in which a Python function holds a board, is called, and gives its move."""

import ast
import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from itertools import combinations, islice, product
from math import inf
from typing import Any, NamedTuple

from minmax_cli.core.errors import InputError
from minmax_cli.core.text import escaped, excerpt
from minmax_cli.core.values import MAX, MIN, Player
from minmax_cli.spelling.cells import COLUMN_LETTERS

MARKS: list[tuple[Any, Any]] = [("X", "O"), ("x", "o"), (1, -1), (1, 2)]
EMPTIES = [" ", "", None, "_", "-", ".", 0]
CONTAINERS = "flat list", "nested list", "dictionary", "list from 1", "string", "tuple"
# What a parameter may be given, by its name.
ROLES = {
    "board|state|grid|^b$|cells|position|field": ["board"],
    "depth|level|ply": ["empties", "zero"],
    "^alpha$|^a$": ["-inf"],
    "^beta$": ["inf"],
    "^is|maxi|^max": ["is X", "is O"],
    "opp|human|enemy|other": ["other mark"],
    "": ["mark", "sign", "is X", "is O"],
}

Place = tuple[Hashable, ...]  # a way to read a reply


class Form(NamedTuple):
    container: str
    x: Any
    o: Any
    empty: Any  # or, where each empty cell holds its own number, the first cell's
    numbered: bool = False
    roles: tuple[str, ...] = ("board",)  # of its arguments
    as_array: bool = False

    def cells(self, rows: Sequence[str]) -> list[Any]:
        def empty(cell: int) -> Any:
            return type(self.empty)(int(self.empty) + cell) if self.numbered else self.empty

        marks = {"X": self.x, "O": self.o}
        return [marks[m] if m in marks else empty(cell) for cell, m in enumerate("".join(rows))]

    def board(self, rows: Sequence[str]) -> Any:
        cells, width = self.cells(rows), len(rows[0])
        nested = [cells[start : start + width] for start in range(0, len(cells), width)]
        boards: dict[str, Callable[[], Any]] = {
            "flat list": lambda: cells,
            "nested list": lambda: nested,
            "nested tuple": lambda: tuple(map(tuple, nested)),
            "dictionary": lambda: dict(enumerate(cells, 1)),
            "dictionary from 0": lambda: dict(enumerate(cells)),
            "list from 1": lambda: [self.empty, *cells],
            "string": lambda: "".join(map(str, cells)),
            "tuple": lambda: tuple(cells),
        }
        return boards[self.container]()

    def arguments(self, rows: Sequence[str], mover: Player) -> list[Any]:
        mark, other = (self.x, self.o) if mover == MAX else (self.o, self.x)
        values = {
            "board": self.board(rows), "empties": "".join(rows).count("."), "zero": 0,
            "-inf": -inf, "inf": inf, "is X": mover == MAX, "is O": mover == MIN,
            "mark": mark, "other mark": other, "sign": mover,
        }  # fmt: skip
        return [values[role] for role in self.roles]

    def swapped(self) -> "Form":
        return self._replace(x=self.o, o=self.x)

    def describe(self) -> str:
        empty = "the cells' own numbers" if self.numbered else repr(self.empty)
        container = "NumPy array" if self.as_array else self.container
        return escaped(f"a {container} of {self.x!r}, {self.o!r} and {empty}")


def calls(parameters: Sequence[str]) -> list[tuple[str, ...]]:
    """The ways to fill in a function's arguments."""
    roles = [
        next(ways for pattern, ways in ROLES.items() if re.search(pattern, name.lower()))
        for name in parameters
    ]
    if ["board"] not in roles:
        roles[0] = ["board"]
    return [way for way in islice(product(*roles), 32) if way.count("board") == 1]


def usual_forms(constants: Sequence[Any], has_numpy: bool) -> Iterator[Form]:
    """The likeliest first: those whose symbols the source uses."""
    uses = Counter(map(repr, constants))
    for x, o in MARKS:
        if isinstance(x, str) and not (uses[repr(x)] or uses[repr(o)] or x == "X"):
            continue
        empties = sorted(EMPTIES if isinstance(x, str) else [0, None], key=lambda e: -uses[repr(e)])
        forms = [Form("", x, o, empty) for empty in empties]
        if isinstance(x, str):
            forms += [Form("", x, o, first, numbered=True) for first in (0, 1, "1", "0")]
        for form, container in product(forms, CONTAINERS):
            fits_a_string = isinstance(form.empty, str) and len(form.empty) == 1
            if container != "string" or fits_a_string:
                yield form._replace(container=container)
            if has_numpy and container in CONTAINERS[:2]:
                yield form._replace(container=container, as_array=True)


def form_like(text: str, cells: int) -> Form:
    """The form in which a Python literal holds a board whose first two cells are X and O."""
    try:
        board = ast.literal_eval(text[:20_000].strip())
    except (ValueError, SyntaxError, RecursionError, MemoryError, TypeError):
        board = None
    items = flattened(board)
    container = {"list": "flat list", "tuple": "tuple", "str": "string"}.get(
        type(board).__name__, ""
    )
    if isinstance(board, dict):
        starts = {"dictionary": 1, "dictionary from 0": 0}
        container = next(
            (c for c, n in starts.items() if list(board) == [*range(n, cells + n)]), ""
        )
    elif isinstance(board, list | tuple) and len(board) < len(items):
        container = f"nested {type(board).__name__}"
    elif container == "flat list" and len(items) == cells + 1:
        container, items = "list from 1", items[1:]
    if container and len(items) == cells and len(set(map(repr, items[:3]))) == 3:
        x, o, empty, *_ = items
        forms = [Form(container, x, o, empty)]
        if str(empty).isdecimal():
            forms.append(Form(container, x, o, type(empty)(int(empty) - 2), numbered=True))
        for form in forms:
            if form.cells(["XO".ljust(cells, ".")]) == items:
                return form
    raise InputError(
        f"--like cannot be {excerpt(text)}.\n"
        'Give the board XO./.../... as your function holds it, such as "[1,-1,0,0,0,0,0,0,0]".'
    )


def flattened(board: Any) -> list[Any]:
    if isinstance(board, dict):
        board = list(board.values())
    if not isinstance(board, list | tuple | str):
        return []
    return [cell for row in board for cell in (row if isinstance(row, list | tuple) else [row])]


def readings(answer: Mapping[str, Any], before: Any, columns: int) -> dict[Place, int]:
    """Each cell that a reply could mean, by the way in which it is read."""
    found: dict[Place, int] = {}
    result, old = answer["result"], flattened(before)
    parts: dict[Hashable, Any] = {"whole": result}
    if isinstance(result, list):
        parts |= {"first two": result[:2], "last two": result[-2:]}
        parts.update(enumerate(result[:3]))
    elif isinstance(result, dict):
        pairs = combinations(list(result)[:4], 2)
        parts |= result | {keys: [result[key] for key in keys] for keys in pairs}
    for key, part in parts.items():
        if isinstance(part, str) and re.fullmatch("[0-9]{1,4}", part):
            part = int(part)
        for first in 0, 1:
            if type(part) is int:
                found[key, "number", first] = part - first
            elif isinstance(part, list) and list(map(type, part)) == [int, int]:
                for order, (row, column) in ("row, column", part), ("column, row", part[::-1]):
                    if 0 <= column - first < columns:
                        found[key, order, first] = (row - first) * columns + column - first
        if isinstance(part, str) and (name := re.fullmatch("([a-s])([0-9]{1,2})", part.lower())):
            found[key, "name", 1] = (int(name[2]) - 1) * columns + COLUMN_LETTERS.index(name[1])
    for key, board in (parts | {"changed": answer["board"]}).items():
        new = flattened(board)
        if (
            len(new) == len(old)
            and len(cells := [n for n in range(len(old)) if new[n] != old[n]]) == 1
        ):
            found[key, "board", 0] = cells[0] - len(old) % columns
    return found
