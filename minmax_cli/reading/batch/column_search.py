"""Work out which columns of a table hold the position, by looking at the values in the rows.

`rows.py` calls `ColumnSearch.find_span` if no column has a telling name such as "board". The result
is a *span*: the list of the columns that hold the position, counted from 0. The other columns hold
*labels*, such as an id or the result of the game.

Here is a table with two rows. Each row has nine cells of a board and one label:

    0 1 0 -1 1 0 0 0 0 7
    1 0 0 0 -1 0 0 0 1 1

`possible_spans` lists the spans that one row allows. The first row allows only the first nine
columns, because a board cannot contain the number 7. We remember that span for every later row with
the same *layout*, which means the same delimiter and the same number of fields.

The second row alone would be ambiguous, because its label could be the first field or the last. If
the table starts with an ambiguous row, we look ahead for a row that settles the question. If no row
settles it, the user has to give --column.
"""

from collections.abc import Callable, Iterator
from itertools import pairwise

from minmax_cli.reading.batch.columns import (
    USE_COLUMN_OPTION,
    Header,
    Span,
    UnclearColumnsError,
    text_in_span,
)
from minmax_cli.reading.batch.fields import USUAL_CELL_COUNT, split_fields
from minmax_cli.reading.batch.line_kinds import MARKS
from minmax_cli.reading.batch.positions import PositionParser
from minmax_cli.reading.batch.possible_spans import possible_spans
from minmax_cli.reading.board.symbols import BLANK, cell_meaning
from minmax_cli.text import excerpt

# An error quotes at most this many characters of the columns' names.
MAX_NAMES_LENGTH = 60


class ColumnSearch:
    """Chooses the columns of the position, and remembers the choice for later rows."""

    def __init__(self, parser: PositionParser, later_rows: Callable[[], Iterator[str]]) -> None:
        self._parser = parser
        self._later_rows = later_rows
        #: The spans that are still possible, for each delimiter and number of fields.
        self._spans_by_layout: dict[tuple[str, int], list[Span]] = {}
        #: Whether looking at later rows has already failed once. We then do not try again.
        self._look_ahead_has_failed = False

    def has_seen_layout(self, delimiter: str, field_count: int) -> bool:
        """Return whether the position was found in an earlier row with the same layout."""
        return (delimiter, field_count) in self._spans_by_layout

    def expected_field_count(self, delimiter: str) -> int | None:
        """Return how many fields a row must have, or None if any number will do.

        The number is fixed once a row has had a label before its cells, as `7,x,b,o,b,x,b,b,b,o`
        has. If a later row left out that label, all of its cells would shift to other columns.
        """
        for (known_delimiter, field_count), spans in self._spans_by_layout.items():
            span = spans[0]
            has_several_columns = len(span) > 1
            comes_after_a_label = span[0] > 0
            if known_delimiter == delimiter and has_several_columns and comes_after_a_label:
                return field_count
        return None

    def find_span(self, fields: list[str], header: Header) -> Span:
        """Return the columns that hold the row's position, or [] if there are none."""
        layout = header.delimiter, len(fields)
        spans = self._spans_by_layout.get(layout)
        if spans is None:
            spans = possible_spans(fields, header, self._parser)
        if not spans:
            return []
        spans = self._narrow(spans, fields)
        if _give_different_positions(spans, fields) and not self._look_ahead_has_failed:
            spans = self._narrow_by_later_rows(spans, fields, header.delimiter)
        if _give_different_positions(spans, fields):
            self._look_ahead_has_failed = True
            raise _ambiguous_columns_error(spans, fields)
        # Every span that is left gives this row the same position, so the first will do.
        _check_order_of_names(spans[0], header, game_has_a_board=self._parser.game_has_a_board)
        self._spans_by_layout[layout] = spans
        return spans[0]

    def _narrow_by_later_rows(
        self, spans: list[Span], fields: list[str], delimiter: str
    ) -> list[Span]:
        """Look at later rows until they show which span holds this row's position."""
        # If two columns each hold a whole position, no later row can show which one is meant.
        position_is_in_one_column = len(spans[0]) == 1
        if position_is_in_one_column:
            return spans
        rows = [fields]
        for text in self._later_rows():
            later_fields = split_fields(text, delimiter)
            if len(later_fields) == len(fields):
                rows.append(later_fields)
                spans = self._narrow(spans, later_fields)
            if not _give_different_positions(spans, fields):
                return spans
        # Several spans are left, but one common case is clear: nine cells, then the player to move.
        # Those ten columns give two spans of nine columns each, and the left span is the board.
        if len(spans) == 2:
            left_span, right_span = spans
            if _is_board_then_mover(left_span[0], right_span[-1], rows):
                return [left_span]
        return spans

    def _narrow(self, spans: list[Span], fields: list[str]) -> list[Span]:
        """Drop each span that this row rules out. At least one span always remains."""
        if len(spans) == 1:
            return spans
        columns = set[int]().union(*spans)
        # `cell_meaning` understands X, O, empty cells and whole numbers. It returns None for other
        # text, such as "X?". That text may be a mistyped cell inside the correct span. We must not
        # drop the correct span because of a typo, so we learn nothing from this row.
        if any(cell_meaning(fields[column]) is None for column in columns):
            return spans
        readable = [span for span in spans if self._parser.is_board(text_in_span(fields, span))]
        # `cell_meaning` returns "." for any symbol that stands for an empty cell, such as "-".
        # A label is never such a symbol, so the correct span includes every column that has one.
        empty_cells = {column for column in columns if cell_meaning(fields[column]) == "."}
        with_all_empty_cells = [span for span in readable if empty_cells <= set(span)]
        # In a faulty row, a test may rule out every span. We then ignore that test.
        return with_all_empty_cells or readable or spans


def _give_different_positions(spans: list[Span], fields: list[str]) -> bool:
    """Return whether the choice among these spans would change this row's position."""
    return len(spans) > 1 and len({text_in_span(fields, span) for span in spans}) > 1


def _is_board_then_mover(first_column: int, last_column: int, rows: list[list[str]]) -> bool:
    """Return whether the rows are a board followed by the player to move.

    The first column must look like a cell: its field is blank in some rows, and X or O in others.
    The last column must look like the player to move: X in some rows, and O in all the others.
    """
    first_meanings = {cell_meaning(row[first_column]) for row in rows}
    last_meanings = {cell_meaning(row[last_column]) for row in rows}
    # `BLANK` is the meaning of a field with no text at all. `MARKS` is the set of "X" and "O".
    return BLANK in first_meanings and bool(first_meanings & MARKS) and last_meanings == MARKS


def _check_order_of_names(span: Span, header: Header, game_has_a_board: bool) -> None:
    """Raise an error unless the header's names show that the span's columns are in order.

    In a game without a board, the names must be consecutive, as `heap_a` and `heap_b` are. The
    reason is that a number in a label looks just like a pile of Nim.

    In every game, the names must be sorted, as a, b, c are. Otherwise we cannot tell which cell
    each column holds.
    """
    if len(span) == 1 or not header.names:
        return
    names = [header.name_of(column) for column in span]
    listed = excerpt(", ".join(names), MAX_NAMES_LENGTH)
    if not game_has_a_board and not all(_is_next_name(*pair) for pair in pairwise(names)):
        raise UnclearColumnsError(
            f"The columns {listed} may not all be part of the position.\n{USE_COLUMN_OPTION}"
        )
    # Shorter names are sorted first, so that c9 comes before c10.
    if names != sorted(names, key=lambda name: (len(name), name)):
        raise UnclearColumnsError(
            f"The columns {listed} may hold the position in any order.\n{USE_COLUMN_OPTION}"
        )


def _is_next_name(name: str, next_name: str) -> bool:
    """Return whether one name follows another, as `heap_b` follows `heap_a`."""
    return next_name == name[:-1] + chr(ord(name[-1]) + 1)


def _ambiguous_columns_error(spans: list[Span], fields: list[str]) -> UnclearColumnsError:
    first_start, last_start = spans[0][0] + 1, spans[-1][0] + 1
    cause = f"The position may begin at column {first_start} or at column {last_start}."
    # In one-hot form, each cell has two or three columns that hold only 0 or 1.
    # So a row with at least two such fields for each cell may be in that form.
    may_be_one_hot = sum(field in ("0", "1") for field in fields) >= 2 * USUAL_CELL_COUNT
    if may_be_one_hot:
        cause += " Each cell must have one column, so one-hot cells cannot be read."
    return UnclearColumnsError(f"{cause}\n{USE_COLUMN_OPTION}")
