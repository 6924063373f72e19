"""Work out which move the audited program's function has made.

A function may return its move, leave it in a variable, or write it into the board. A returned move
may be `4`, `(1, 1)` or `{"cell": 5, "score": 0}`. One call cannot show which is meant, so
`possible_moves` lists every cell that the result could mean, each under its `MoveFormat`.
`trials.py` then picks the format that gives a legal move most often.
"""

import re
from collections.abc import Hashable, Iterator, Mapping
from enum import Enum
from itertools import combinations, islice
from typing import NamedTuple

from minmax_cli.audit.worker.boards import BoardFormat, placement_between

# A move may be inside this many nested containers, as the 4 is in `{"best": [4, 10]}`.
MAX_NESTING = 2
# We do not look inside a list or a tuple that is longer than this.
MAX_SEQUENCE_LENGTH = 6
# In a dictionary, we look inside at most this many items.
MAX_DICTIONARY_ITEMS = 24
# A row and a column are looked for among this many of a container's integers.
MAX_INTEGERS_PAIRED = 6

# Matches a cell's name, such as "b2". The letters a to s name up to 19 columns.
CELL_NAME = re.compile("([a-s])([0-9]{1,2})")
# Matches a cell's number that is returned as text, such as "5".
SMALL_NUMBER = re.compile("[0-9]{1,4}")

#: The indexes or keys that lead to a part of some data. The last step may be a pair of keys,
#: which selects two items that may be a row and a column.
DataPath = tuple[Hashable, ...]


class Output(Enum):
    """The place where a function gives its move."""

    BOARD = "board"
    RETURN_VALUE = "return value"
    VARIABLES = "variables"


class Style(Enum):
    """How a move is written. The value is the wording for a report."""

    NUMBER = "a cell number"
    ROW_AND_COLUMN = "a row and a column"
    COLUMN_AND_ROW = "a column and a row"
    NAME = "a cell name"
    #: The key of a cell, in a board that is a dictionary.
    KEY = "a key of the board"
    #: A whole board, which differs from the board before the call by one new mark.
    WHOLE_BOARD = "a board with its move on it"


class MoveFormat(NamedTuple):
    """The place where a function gives its move, and the way that the move is written."""

    output: Output
    #: Where the move is inside the output. For `{"cell": 5, "score": 0}` the path is ("cell",).
    path: DataPath
    style: Style
    #: The number of the first cell, row or column, for the styles that use numbers.
    counts_from: int | None = None

    def describe(self) -> str:
        """Return a sentence for the report, such as "It returns a cell number, counted from 0."."""
        if self.output is Output.BOARD:
            return "It writes its move into the board."
        move = self.style.value
        counting = "" if self.counts_from is None else f", counted from {self.counts_from}"
        if self.output is Output.VARIABLES:
            return f"It stores its move in a variable, as {move}{counting}."
        return f"It returns {move}{counting}."


def possible_moves(
    outputs: Mapping[Output, object], board_format: BoardFormat, cells: str
) -> dict[MoveFormat, int]:
    """Map each format that fits the outputs to the cell that the move would then be in.

    `outputs` has the data that was found in each place after the call. `cells` is the board before
    the call, such as "XO.......".

    The order of the result breaks ties between formats. So the loops try the likelier formats
    first: a whole value before its parts, and counting from 0 before counting from 1.
    """
    found = {}
    for output, data in outputs.items():
        empty_path: DataPath = ()
        # The board is not split into parts, because its items are marks. A mark such as 1 would be
        # mistaken for the number of a cell.
        parts = [(empty_path, data)] if output is Output.BOARD else parts_of(data)
        for path, part in parts:
            placement = placement_between(cells, board_format.read(part))
            if placement:
                found[MoveFormat(output, path, Style.WHOLE_BOARD)] = placement.cell
            for style, counts_from, cell in cells_named_by(part, board_format):
                if 0 <= cell < len(cells):
                    found[MoveFormat(output, path, style, counts_from)] = cell
    return found


def parts_of(data: object, path: DataPath = ()) -> Iterator[tuple[DataPath, object]]:
    """Yield each part of the data that may be a move, with the path to that part.

    The parts are the data itself, its items, and each pair of integers, which may be a row and a
    column.
    """
    yield path, data
    if len(path) >= MAX_NESTING:
        return
    if isinstance(data, dict):
        items = data
    elif isinstance(data, list | tuple) and len(data) <= MAX_SEQUENCE_LENGTH:
        items = dict(enumerate(data))
    else:
        return
    for key, item in islice(items.items(), MAX_DICTIONARY_ITEMS):
        yield from parts_of(item, (*path, key))
    keys_of_integers = [key for key in items if type(items[key]) is int]
    for pair in combinations(keys_of_integers[:MAX_INTEGERS_PAIRED], 2):
        yield (*path, pair), [items[key] for key in pair]


def cells_named_by(
    value: object, board_format: BoardFormat
) -> Iterator[tuple[Style, int | None, int]]:
    """Yield (style, counts_from, cell) for each way in which the value can name a cell.

    `counts_from` is as in `MoveFormat`. The cell is counted from 0, and may be off the board.
    """
    columns = board_format.size.columns
    if isinstance(value, str | tuple) and value in board_format.keys:
        yield Style.KEY, None, board_format.keys.index(value)
    if isinstance(value, str):
        name = CELL_NAME.fullmatch(value.lower())
        if name:
            letter, digits = name.groups()
            row, column = int(digits) - 1, ord(letter) - ord("a")
            yield Style.NAME, None, row * columns + column
        if SMALL_NUMBER.fullmatch(value):
            value = int(value)

    for counts_from in 0, 1:
        if type(value) is int:
            yield Style.NUMBER, counts_from, value - counts_from
        elif isinstance(value, list | tuple) and list(map(type, value)) == [int, int]:
            from_0 = [number - counts_from for number in value]
            orders = {Style.ROW_AND_COLUMN: from_0, Style.COLUMN_AND_ROW: from_0[::-1]}
            for style, (row, column) in orders.items():
                # A column that is off the board would wrongly give a cell in another row.
                if 0 <= column < columns:
                    yield style, counts_from, row * columns + column
