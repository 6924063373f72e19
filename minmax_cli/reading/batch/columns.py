"""Use the names in a table's header, or --column, to find which columns hold the position.

`rows.py` uses this module for a table of many positions. The result is a *span*: the list of the
columns that hold the position, counted from 0. A field such as `X.O/.X./..O` takes one column.
Here, `sizes` says that the board is 3x3:

    >>> span_from_names(["id", "board", "score"], sizes=[(3, 3)])
    [1]

Each cell of the board may also have its own column. The span then has the order of the board's
cells, which may differ from the order of the table's columns. On this 2x2 board, the top line has
the cells a1 and b1, so their columns come first:

    >>> span_from_names(["a1", "a2", "b1", "b2"], sizes=[(2, 2)])
    [0, 2, 1, 3]

If the names do not tell, `column_search.py` looks at the rows themselves.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from minmax_cli.errors import InputError
from minmax_cli.reading.board.places import key_form, numbers_in, possible_places
from minmax_cli.reading.options import Size
from minmax_cli.reading.words import key_of, names_a_result, names_the_turn
from minmax_cli.text import excerpt

Span = Sequence[int]

# POSITION_NAME and LABEL_NAME must match a whole name. `key_of` first puts the name in lower case,
# and removes its spaces and most punctuation.

# The name of a column that holds the whole position: "board", "Game state", "position_str".
POSITION_NAME = "(?:game)?(?:board|position|state|grid|piles|tree|pos)(?:state|string|str)?"
# The name of a column that holds a *label*, which is other data about the position, such as an id.
LABEL_NAME = (
    r"|#|unnamed\d*"  # "", "#", "Unnamed: 0". The leading bar lets the empty name match.
    "|(?:game|row|board)?(?:id|index|idx|no|num|number)"  # "id", "game_id".
    "|row|game|ply|name"
    "|(?:best|next|last)?move"  # "best move".
    "|best|distance|error|expected"
)
COLUMN_NUMBER = "[1-9][0-9]{0,4}"
USE_COLUMN_OPTION = "Name the columns with --column, as in --column 2-10 or --column board."


class UnclearColumnsError(InputError):
    """We cannot tell which columns hold the position."""


class Header(NamedTuple):
    """The names of a table's columns, and the delimiter between the fields of each row."""

    names: list[str]
    delimiter: str
    #: Whether the table is in ARFF, the file format of the data-mining program Weka.
    is_arff: bool = False

    def name_of(self, column: int) -> str:
        """Return the name of a column, or "" if the column has no name."""
        return self.names[column] if column < len(self.names) else ""


NO_HEADER = Header([], "")


def is_position_name(name: str) -> bool:
    return re.fullmatch(POSITION_NAME, key_of(name)) is not None


def is_label_name(name: str) -> bool:
    """Return whether a column's name shows that the column is not part of the position."""
    if re.fullmatch(LABEL_NAME, key_of(name)):
        return True
    return names_the_turn(name) or names_a_result(name)


def span_from_names(names: list[str], sizes: Sequence[Size]) -> Span:
    """Return the column that is named as the position, or the columns named as its cells or piles.

    `sizes` lists the sizes that a board may have, and is empty for a game without a board. The
    result is empty if no name shows where the position is.
    """
    spans: list[Span] = [[column] for column, name in enumerate(names) if is_position_name(name)]
    if not spans:
        spans = _spans_of_similar_names(names, sizes)
    if len(spans) > 1:
        first, second = excerpt(names[spans[0][0]]), excerpt(names[spans[1][0]])
        raise UnclearColumnsError(
            f"The position may be in {first} or in {second}.\n{USE_COLUMN_OPTION}"
        )
    return spans[0] if spans else []


def _spans_of_similar_names(names: list[str], sizes: Sequence[Size]) -> list[Span]:
    """Return each group of columns such as c1 to c9 on a board, or pile1 to pile3 in Nim."""
    game_has_a_board = bool(sizes)
    # Group the columns by the form of their names. Both pile1 and pile3 have the form "pile#".
    columns_by_form = defaultdict(list)
    for column, name in enumerate(names):
        columns_by_form[key_form(name)].append(column)
    spans = []
    for columns in columns_by_form.values():
        if game_has_a_board:
            spans.append(_in_cell_order(names, columns, sizes))
        elif len(columns) > 1 and numbers_in(names[columns[0]]):
            spans.append(sorted(columns, key=lambda column: numbers_in(names[column])))
    return [span for span in spans if span]


def _in_cell_order(names: list[str], columns: Span, sizes: Sequence[Size]) -> Span:
    """Sort the columns by the cells that they name. Return [] unless they name a whole board."""
    cell_names = [names[column] for column in columns]
    for width, height in sizes:
        if width * height == len(cell_names):
            # Each *reading* of the names is a list with the coordinates of every named cell.
            readings = possible_places(cell_names, (width, height))
            if readings:
                # There may be two readings, because the names may count from 0 or from 1. Both
                # readings put the cells in the same order, so the first will do.
                by_coordinates = sorted(zip(readings[0], columns, strict=True))
                return [column for _, column in by_coordinates]
    return []


def span_from_option(option: str, names: list[str], sizes: Sequence[Size]) -> Span:
    """Return the columns that --column gives, such as `board`, `3`, `2-10` or `c1-c9`."""
    # A dash may join the two ends of a range, or be part of a name such as top-left. So we try
    # splitting the option at each dash in turn.
    ranges = [(option[: dash.start()], option[dash.end() :]) for dash in re.finditer("-", option)]
    is_a_range_of_numbers = re.fullmatch(r"\d+-\d+", option)
    if not is_a_range_of_numbers:  # First try the whole option as the name of a single column.
        ranges.insert(0, (option, option))
    for first_name, last_name in ranges:
        first, last = _find_column(first_name, names), _find_column(last_name, names)
        if first is None or last is None or first > last:
            continue
        columns = range(first, last + 1)
        # If the header names these columns as cells, such as a1 to c3, use the order of the cells.
        if last < len(names) and (sorted_columns := _in_cell_order(names, columns, sizes)):
            return sorted_columns
        return columns
    if names:
        advice = f"The columns are {excerpt(', '.join(names), 120)}."
    else:
        advice = "The input has no header, so give the column's number. The first column is 1."
    raise UnclearColumnsError(f"--column {excerpt(option)} is not a column of the input.\n{advice}")


def _find_column(name_or_number: str, names: list[str]) -> int | None:
    """Return the index of the column that has this name, or this number counted from 1."""
    if re.fullmatch(COLUMN_NUMBER, name_or_number.strip()):
        return int(name_or_number) - 1
    for column, name in enumerate(names):
        if name and key_of(name) == key_of(name_or_number):
            return column
    return None


def text_in_span(fields: list[str], span: Span) -> str:
    """Join the fields of a span into one text that a game's reader understands."""
    return ",".join([fields[column] for column in span])
