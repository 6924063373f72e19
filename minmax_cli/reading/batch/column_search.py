"""Work out which columns of a table hold the position, by looking at the values in the rows.

`rows.py` calls `ColumnSearch.find_span` if no column has a telling name such as "board". The result
is a *span*: the list of the columns that hold the position, counted from 0. The other columns hold
*labels*, such as an id or the result of the game.

Here is a table with two rows. Each row has nine cells of a board and one label:

    0 1 0 -1 1 0 0 0 0 7
    1 0 0 0 -1 0 0 0 1 1

The first row ends with 7, which cannot be a cell. So the span is the first nine columns. We
remember that span for every later row with the same *layout*, which means the same delimiter and
the same number of fields.

The second row alone would be ambiguous, because its label could be the first field or the last. If
the table starts with an ambiguous row, we look ahead for a row that settles the question. If no row
settles it, the user has to give --column.

The search tries three ways of writing a position, in this order:

    X,.,O,.,X,.,.,.,O    a field for each cell of the board
    X.O/.X./..O          one field for the whole position
    X.O,.X.,..O          a field for each line of the board
"""

from collections.abc import Callable, Iterator
from itertools import groupby, pairwise

from minmax_cli.reading.batch.columns import (
    USE_COLUMN_OPTION,
    Header,
    Span,
    UnclearColumnsError,
    is_label_name,
    text_in_span,
)
from minmax_cli.reading.batch.fields import USUAL_CELL_COUNT, split_fields
from minmax_cli.reading.batch.line_kinds import MARKS, has_marks, looks_like_board
from minmax_cli.reading.batch.positions import PositionParser
from minmax_cli.reading.board.symbols import BLANK, cell_meaning
from minmax_cli.text import excerpt

# A row may have a long run of neighbouring fields that all look like cells. In a run of 100 fields,
# a board could start at too many columns. So we skip a run that is longer than the board's number
# of cells plus this margin.
MAX_EXTRA_CELLS = 16
# A 4x4 board with one mistyped cell has 15 correct cells. Nine of those cells may pass for a 3x3
# board, which leaves six over. So we do not accept a 3x3 board that has six more cells beside it.
LEFTOVER_CELLS_OF_A_LARGER_BOARD = 6
# A field with fewer characters is more likely a score than a position.
MIN_POSITION_LENGTH = 3
# A field with fewer characters is not taken for one line of a board, such as "X.O".
MIN_BOARD_LINE_LENGTH = 3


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
            spans = self._possible_spans(fields, header)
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
        if len(spans[0]) == 1:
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
        # `cell_meaning` returns None for a field that cannot be a cell. That field may be a
        # mistyped cell, which would rule out the correct span. So we learn nothing from this row.
        if any(cell_meaning(fields[column]) is None for column in columns):
            return spans
        readable = [span for span in spans if self._parser.is_board(text_in_span(fields, span))]
        # Some fields hold a symbol for an empty cell, such as `.` or `b`. `cell_meaning` returns
        # "." for all of those symbols. A label is never such a symbol, so the correct span includes
        # every one of these fields.
        empty_cells = {column for column in columns if cell_meaning(fields[column]) == "."}
        with_all_empty_cells = [span for span in readable if empty_cells <= set(span)]
        # In a faulty row, a test may rule out every span. We then ignore that test.
        return with_all_empty_cells or readable or spans

    def _possible_spans(self, fields: list[str], header: Header) -> list[Span]:
        """Return the spans that could hold the position, judging by this row alone."""
        columns = list(range(len(fields)))
        if header.names:  # A name such as "id" or "score" rules its column out.
            columns = [column for column in columns if not is_label_name(header.name_of(column))]
        if not self._parser.game_has_a_board:
            # Any number of fields could be the piles of Nim or the leaves of a tree, so the values
            # tell us nothing. If there is a header, we take every column that it did not rule out.
            return [columns] if header.names and columns else []
        for search in self._spans_of_cells, self._whole_positions, self._spans_of_board_lines:
            if spans := search(fields, columns):
                return spans
        return []

    def _spans_of_cells(self, fields: list[str], columns: list[int]) -> list[Span]:
        """Find the spans that have a field for each cell of a board. Prefer a larger board."""
        # Each run lists some neighbouring columns whose fields all look like cells.
        groups = groupby(columns, lambda column: cell_meaning(fields[column]) is not None)
        runs = [list(group) for are_cells, group in groups if are_cells]
        for width, height in reversed(self._parser.sizes):  # `sizes` starts with the smallest.
            spans = []
            for run in runs:
                if len(run) <= width * height + MAX_EXTRA_CELLS:
                    spans += _slices_of_length(run, width * height)
            # The empty fields that pad a spreadsheet's row are not an empty board.
            spans = [span for span in spans if any(fields[column] for column in span)]
            spans = [span for span in spans if self._parser.is_board(text_in_span(fields, span))]
            if len(spans) == 1 and _is_part_of_a_larger_board(spans[0], fields, columns):
                return []
            if spans:
                # In a row with X and O, a 0 is more likely a label than a mistyped O. So we prefer
                # the spans that hold no number.
                without_numbers = [span for span in spans if _has_marks_and_no_number(span, fields)]
                return without_numbers or spans
        return []

    def _whole_positions(self, fields: list[str], columns: list[int]) -> list[Span]:
        """Find the fields that each hold a whole position. A board is preferred to a tree."""
        parser = self._parser
        # A field with fewer than nine characters is probably a label. But if --size or the game
        # gives the board's size, a shorter field can be a position too.
        shortest = MIN_POSITION_LENGTH if parser.board_size_is_known else USUAL_CELL_COUNT
        columns = [column for column in columns if len(fields[column]) >= shortest]
        if not any(parser.is_board(fields[column]) for column in columns):
            return [[column] for column in columns if parser.is_position(fields[column])]
        # A table may have two columns of boards, and then the user must say which one to read.
        # We count a mistyped board too. Otherwise a typo in one of those columns would make us
        # choose the other column without asking.
        return [
            [column]
            for column in columns
            if parser.is_board(fields[column]) or _is_mistyped_board(fields[column])
        ]

    def _spans_of_board_lines(self, fields: list[str], columns: list[int]) -> list[Span]:
        """Find the spans that have a field for each line of a board, as in `X.O,.X.,..O`."""
        width, height = self._parser.sizes[0]  # This is the game's usual size.
        columns = [column for column in columns if len(fields[column]) >= MIN_BOARD_LINE_LENGTH]
        spans = []
        for span in _slices_of_length(columns, height):
            lines_fit = all(len(fields[column].replace(" ", "")) <= width for column in span)
            if lines_fit and self._parser.is_board(text_in_span(fields, span)):
                spans.append(span)
        return spans


def _slices_of_length(columns: Span, length: int) -> list[Span]:
    return [columns[start : start + length] for start in range(len(columns) - length + 1)]


def _give_different_positions(spans: list[Span], fields: list[str]) -> bool:
    """Return whether the choice among these spans would change this row's position."""
    return len(spans) > 1 and len({text_in_span(fields, span) for span in spans}) > 1


def _is_board_then_mover(first_column: int, last_column: int, rows: list[list[str]]) -> bool:
    """Return whether the rows are a board followed by the player to move.

    The first column must look like a cell: its field is empty in some rows, and X or O in others.
    The last column must look like the player to move: X in some rows, and O in all the others.
    """
    first_meanings = {cell_meaning(row[first_column]) for row in rows}
    last_meanings = {cell_meaning(row[last_column]) for row in rows}
    return BLANK in first_meanings and bool(first_meanings & MARKS) and last_meanings == MARKS


def _has_marks_and_no_number(span: Span, fields: list[str]) -> bool:
    cells = [fields[column] for column in span]
    return has_marks(cells) and not any(isinstance(cell_meaning(cell), int) for cell in cells)


def _is_mistyped_board(field: str) -> bool:
    return looks_like_board(field) and has_marks(list(field))


def _is_part_of_a_larger_board(span: Span, fields: list[str], columns: list[int]) -> bool:
    """Return whether many fields outside the span look like more cells of the same board."""
    symbols = {fields[column] for column in span} - {""}
    others = [fields[column] for column in columns if column not in span]
    leftover_cells = [field for field in others if field in symbols or has_marks([field])]
    return len(leftover_cells) >= LEFTOVER_CELLS_OF_A_LARGER_BOARD


def _check_order_of_names(span: Span, header: Header, game_has_a_board: bool) -> None:
    """Raise an error unless the header's names show that the span's columns are in order.

    The names must be sorted, as a, b, c are. Otherwise we cannot tell which cell each column holds.

    A game without a board needs a further check. In Nim, a number in a label looks just like a
    pile. So the names must also be consecutive, as `heap_a` and `heap_b` are.
    """
    if len(span) == 1 or not header.names:
        return
    names = [header.name_of(column) for column in span]
    listed = excerpt(", ".join(names), 60)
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
