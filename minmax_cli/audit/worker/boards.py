"""Convert between our board and the many ways in which a Python program stores one.

Our board is a string of cells, such as "XO.......". A program may store the same board as
`[[1, -1, 0], [0, 0, 0], [0, 0, 0]]` or as `{1: "X", 2: "O", 3: " ", ...}`. A `BoardFormat`
describes one such way. This module can work out the format from one of the program's own boards
(`possible_formats`), or list the formats that many programs use (`common_formats`).
`possible_plans.py` chooses among those formats, and `calling.py` builds and reads boards with them.

A *side* is our "X" or "O". A *mark* is the value that the program stores for a side, such as -1.

A graphical program may keep its board in the texts of its buttons. During an audit each button is a
`StubWidget` (see `stubs.py`), so a board may also be a container of those.
"""

import ast
import sys
from collections.abc import Collection, Hashable, Iterator
from contextlib import suppress
from enum import Enum, auto
from typing import Any, NamedTuple

from minmax_cli.audit.worker.plain_data import Scalar, to_plain_data
from minmax_cli.audit.worker.stubs import StubWidget
from minmax_cli.errors import InputError
from minmax_cli.text import excerpt

OPPONENT = {"X": "O", "O": "X"}

# These values mean an empty cell in any program. 0 often does too, but it may also be a mark.
ALWAYS_EMPTY: list[Scalar] = [" ", "", None, "_", "-", "."]
USUALLY_EMPTY: list[Scalar] = [*ALWAYS_EMPTY, 0]

# We read at most this many characters of the option --like, which shows a board as the program
# stores it.
MAX_LIKE_LENGTH = 20_000


class Container(Enum):
    """The data structure that holds the cells."""

    FLAT_LIST = auto()
    NESTED_LIST = auto()
    DICTIONARY = auto()
    #: A list with an unused item at index 0, so that the cells are numbered from 1.
    LIST_FROM_1 = auto()
    STRING = auto()
    TUPLE = auto()
    NESTED_TUPLE = auto()


class BoardSize(NamedTuple):
    """The width of the board, and its number of cells."""

    columns: int
    cell_count: int


class BoardFormat(NamedTuple):
    """How a program stores a board."""

    size: BoardSize
    container: Container
    #: What each cell holds while it is empty. Some programs keep the cell's own number there.
    empty_values: tuple[Scalar, ...]
    #: For a dictionary, the key of each cell.
    keys: tuple[Hashable, ...] = ()
    is_numpy: bool = False
    #: The program's own marks for X and for O.
    x: Scalar = "X"
    o: Scalar = "O"

    def mark(self, side: str) -> Scalar:
        return self.x if side == "X" else self.o

    def can_hold(self, mark: Scalar) -> bool:
        """Check that a mark fits in the container, and would not look like an empty cell."""
        if mark in self.empty_values:
            return False
        return self.container is not Container.STRING or _is_one_character(mark)

    def build(self, cells: str) -> Any:
        """Return a new board in this format."""
        flat = self._values_for(cells)
        columns = self.size.columns
        rows = [flat[start : start + columns] for start in range(0, len(flat), columns)]
        if self.is_numpy:
            is_nested = self.container is Container.NESTED_LIST
            return sys.modules["numpy"].array(rows if is_nested else flat)
        match self.container:
            case Container.FLAT_LIST:
                return flat
            case Container.NESTED_LIST:
                return rows
            case Container.DICTIONARY:
                return dict(zip(self.keys, flat, strict=True))
            case Container.LIST_FROM_1:
                cells_are_numbered = len(set(self.empty_values)) > 1
                # Index 0 is no cell, so it gets a filler. The filler is the empty value, or the
                # string "0" if each empty cell holds its own number.
                unused_item = "0" if cells_are_numbered else self.empty_values[0]
                return [unused_item, *flat]
            case Container.STRING:
                return "".join(map(str, flat))
            case Container.TUPLE:
                return tuple(flat)
            case Container.NESTED_TUPLE:
                return tuple(map(tuple, rows))

    def overwrite(self, old_board: Any, cells: str) -> Any:
        """Put the cells into a board that the program already has, and return the board to use.

        The old board is changed in place if possible, because other variables may refer to it.
        """
        buttons = buttons_in(old_board)
        if buttons:
            for button, text in zip(buttons, self._values_for(cells), strict=False):
                button["text"] = text
            return old_board
        new_board = self.build(cells)
        # A board of another type, or an immutable one, cannot be changed in place.
        if type(old_board) is not type(new_board) or isinstance(old_board, str | tuple):
            return new_board
        if isinstance(old_board, dict):
            old_board.update(new_board)
        else:
            old_board[:] = new_board
        return old_board

    def read(self, board: object) -> str:
        """Return the cells of a board that uses this format's marks. Any container is accepted.

        A value that is neither a mark nor empty is read as "?". Data that is no board gives "".
        """
        found = detect_board(board, self.size)
        if not found:
            return ""
        letters = dict.fromkeys([*ALWAYS_EMPTY, *self.empty_values], ".")
        letters |= {self.x: "X", self.o: "O"}
        return "".join([letters.get(value, "?") for value in found.values])

    def _values_for(self, cells: str) -> list[Scalar]:
        pairs = zip(cells, self.empty_values, strict=True)
        return [empty if cell == "." else self.mark(cell) for cell, empty in pairs]


class DetectedBoard(NamedTuple):
    """Data that has the shape of a board. We do not yet know which of its values are marks."""

    size: BoardSize
    container: Container
    #: What each cell holds now, row by row.
    values: tuple[Scalar, ...]
    #: For a dictionary, the key of each cell.
    keys: tuple[Hashable, ...]
    is_numpy: bool

    def format_with(self, empty_values: tuple[Scalar, ...]) -> BoardFormat:
        """Return the format that has this board's shape, and these values in its empty cells."""
        return BoardFormat(self.size, self.container, empty_values, self.keys, self.is_numpy)


class Placement(NamedTuple):
    """A move that was seen on a board."""

    #: "X" or "O", or "?" if the value that was put into the cell is neither side's mark.
    side: str
    cell: int


def placement_between(before: str, after: str) -> Placement | None:
    """Return the move that was made, if that is the only difference between two boards."""
    length = min(len(before), len(after))
    changed = [cell for cell in range(length) if before[cell] != after[cell]]
    if len(changed) == 1 and before[changed[0]] == ".":
        return Placement(after[changed[0]], changed[0])
    return None


def buttons_in(board: object) -> list[StubWidget]:
    """Return the buttons of a board that is a list, nested list or dictionary of buttons."""
    if isinstance(board, dict):
        board = list(board.values())
    if not isinstance(board, list):
        return []
    items = []
    for row in board:
        items += row if isinstance(row, list) else [row]
    return [item for item in items if type(item) is StubWidget]


def detect_board(data: Any, size: BoardSize) -> DetectedBoard | None:
    """Return the shape and the values of some data, or None if it is not a board of this size."""
    is_numpy = type(data).__module__ == "numpy" and hasattr(data, "__len__")
    if not (is_numpy or isinstance(data, list | tuple | dict | str)):
        return None
    # The longest board is a list that has one unused item before the cells.
    if not 0 < len(data) <= size.cell_count + 1:
        return None

    # A board has at most two levels of containers: the board itself, and its rows.
    values = to_plain_data(data, depth=2)
    keys: tuple[Any, ...] = ()
    if isinstance(values, dict):
        container = Container.DICTIONARY
        keys = _keys_in_cell_order(values)
        values = [values[key] for key in keys]
    elif isinstance(values, str):
        container = Container.STRING
    elif all(isinstance(row, list | tuple) for row in values):
        container = Container.NESTED_LIST if isinstance(values, list) else Container.NESTED_TUPLE
        values = [value for row in values for value in row]
    elif isinstance(values, tuple):
        container = Container.TUPLE
    elif len(values) == size.cell_count + 1:
        container = Container.LIST_FROM_1
        values = values[1:]
    else:
        container = Container.FLAT_LIST

    if len(values) != size.cell_count or not all(isinstance(value, Scalar) for value in values):
        return None
    return DetectedBoard(size, container, tuple(values), keys, is_numpy)


def _keys_in_cell_order(board: dict[Any, Any]) -> tuple[Any, ...]:
    """Sort keys that are numbers or (row, column) pairs. Keep other keys in the order given."""
    if set(map(type, board)) in ({int}, {tuple}):
        with suppress(TypeError):  # Pairs that mix numbers and text may have no order.
            return tuple(sorted(board))
    return tuple(board)


def possible_formats(data: object, size: BoardSize) -> list[BoardFormat]:
    """Return each format that some data may be in. The data may be an empty or a marked board."""
    found = detect_board(data, size)
    if not found:
        return []
    distinct_values = set(found.values)
    numbers = sorted(int(str(value)) for value in found.values if str(value).isdecimal())
    count = size.cell_count
    cells_are_numbered = numbers in (list(range(count)), list(range(1, count + 1)))
    is_an_empty_board = len(distinct_values) == 1 or cells_are_numbered
    if is_an_empty_board:
        return [found.format_with(found.values)]
    # A board holds at most three values: two marks, and the empty cell.
    if len(distinct_values) > 3:
        return []
    # The board has marks on it, and we cannot tell which of its values means an empty cell. So each
    # of its values that is in `USUALLY_EMPTY` gives one format.
    return [
        found.format_with((empty,) * count) for empty in USUALLY_EMPTY if empty in distinct_values
    ]


def common_formats(constant_reprs: Collection[str], size: BoardSize) -> Iterator[BoardFormat]:
    """Yield the formats that many programs use, in case the source does not show the format.

    A value from `USUALLY_EMPTY` is tried as the empty cell only if it is a constant in the source.
    """
    count = size.cell_count
    empty_boards: list[tuple[Scalar, ...]] = [
        (empty,) * count for empty in USUALLY_EMPTY if repr(empty) in constant_reprs
    ]
    # An empty cell may also hold its own number, as in [1, 2, 3, ...] or ["0", "1", "2", ...].
    for int_or_str in int, str:
        for first in 0, 1:
            empty_boards.append(tuple(map(int_or_str, range(first, first + count))))

    for container in Container:
        keys = tuple(range(1, count + 1)) if container is Container.DICTIONARY else ()
        may_be_numpy = container in (Container.FLAT_LIST, Container.NESTED_LIST)
        for empty_values in empty_boards:
            if container is not Container.STRING or all(map(_is_one_character, empty_values)):
                yield BoardFormat(size, container, empty_values, keys)
            if may_be_numpy and "numpy" in sys.modules:
                yield BoardFormat(size, container, empty_values, is_numpy=True)


def parse_like_option(text: str, size: BoardSize) -> BoardFormat:
    """Return the format shown by --like: a Python literal with X and O in its first two cells."""
    try:
        found = detect_board(ast.literal_eval(text[:MAX_LIKE_LENGTH].strip()), size)
    except (ValueError, SyntaxError, RecursionError, MemoryError, TypeError):
        found = None

    # The first three cells are X, O and an empty cell, so their values must all differ.
    if found and len(set(map(repr, found.values[:3]))) == 3:
        x, o, third, *_ = found.values
        # Either every empty cell looks like the third, or each holds its own number.
        empty_boards: list[tuple[Scalar, ...]] = [(third,) * size.cell_count]
        if isinstance(third, str | int) and str(third).isdecimal():
            # If the third cell holds its own number, the first cell's number is two less.
            first = int(third) - 2
            int_or_str = type(third)
            empty_boards.append(tuple(map(int_or_str, range(first, first + size.cell_count))))
        for empty_values in empty_boards:
            # The guess must match every cell after the X and the O.
            if empty_values[2:] == found.values[2:]:
                return found.format_with(empty_values)._replace(x=x, o=o)
    raise InputError(
        f"--like cannot be {excerpt(text)}.\n"
        'Write the board XO./.../... as your function stores it, such as "[1,-1,0,0,0,0,0,0,0]".'
    )


def _is_one_character(value: Scalar) -> bool:
    return isinstance(value, str) and len(value) == 1
