"""List the columns of one row of a table that could hold a game's position.

A *span* is a list of columns, counted from 0. In the row `7,X.O/.X./..O,draw`, the span [1] holds
the position. The other fields are *labels*, such as an id or the result of the game.

We try three ways of writing a position, in this order:

    X,.,O,.,X,.,.,.,O    a field for each cell of the board
    X.O/.X./..O          one field for the whole position
    X.O,.X.,..O          a field for each line of the board

One row may allow several spans. `column_search.py` then chooses among them.
"""

from itertools import groupby

from minmax_cli.reading.batch.columns import Header, Span, is_label_name, text_in_span
from minmax_cli.reading.batch.fields import USUAL_CELL_COUNT
from minmax_cli.reading.batch.line_kinds import has_marks, looks_like_board
from minmax_cli.reading.batch.positions import PositionParser
from minmax_cli.reading.board.symbols import cell_meaning

# A row may have a long run of neighbouring fields that all look like cells. We look for a board in
# a run only if the run has at most this many fields more than the board needs.
MAX_EXTRA_CELLS = 16
# A 4x4 board with one mistyped cell has 15 correct cells. Nine of those cells may pass for a 3x3
# board, which leaves six over. So we do not accept a 3x3 board that has six more cells beside it.
LEFTOVER_CELLS_OF_A_LARGER_BOARD = 6
# A field of one or two characters is more likely a score than a position.
MIN_POSITION_LENGTH = 3
# A field of one or two characters is not taken for one line of a board, such as "X.O".
MIN_BOARD_LINE_LENGTH = 3


def possible_spans(fields: list[str], header: Header, parser: PositionParser) -> list[Span]:
    """Return the spans that could hold the position, judging by this row alone."""
    columns = list(range(len(fields)))
    if header.names:  # A name such as "id" or "score" rules its column out.
        columns = [column for column in columns if not is_label_name(header.name_of(column))]
    if not parser.game_has_a_board:
        # Any number of fields could be the piles of Nim or the leaves of a tree, so the values
        # tell us nothing. If there is a header, we take every column that it did not rule out.
        return [columns] if header.names and columns else []
    for find_spans in _spans_of_cells, _whole_positions, _spans_of_board_lines:
        if spans := find_spans(fields, columns, parser):
            return spans
    return []


def _spans_of_cells(fields: list[str], columns: list[int], parser: PositionParser) -> list[Span]:
    """Find the spans that have a field for each cell of a board. Prefer a larger board."""
    # A field looks like a cell if it is a mark (X or O), an empty cell or a whole number.
    # `cell_meaning` returns None for any other field. Each run lists neighbouring columns whose
    # fields all look like cells.
    groups = groupby(columns, lambda column: cell_meaning(fields[column]) is not None)
    runs = [list(group) for are_cells, group in groups if are_cells]
    for width, height in reversed(parser.sizes):  # `sizes` lists larger boards later.
        spans = []
        for run in runs:
            if len(run) <= width * height + MAX_EXTRA_CELLS:
                spans += _slices_of_length(run, width * height)
        # The empty fields that pad a spreadsheet's row are not an empty board.
        spans = [span for span in spans if any(fields[column] for column in span)]
        spans = [span for span in spans if parser.is_board(text_in_span(fields, span))]
        if len(spans) == 1 and _is_part_of_a_larger_board(spans[0], fields, columns):
            return []
        if spans:
            # In a row with X and O, a 0 is more likely a label than a mistyped O. So we prefer
            # the spans that hold no number.
            without_numbers = [span for span in spans if _has_marks_and_no_number(span, fields)]
            return without_numbers or spans
    return []


def _whole_positions(fields: list[str], columns: list[int], parser: PositionParser) -> list[Span]:
    """Find the fields that each hold a whole position.

    If the user left out --game, we expect a board but also accept a game tree, such as
    `[[3, 12], [2, 4]]`. If the row has both, we take the board.
    """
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


def _spans_of_board_lines(
    fields: list[str], columns: list[int], parser: PositionParser
) -> list[Span]:
    """Find the spans that have a field for each line of a board, as in `X.O,.X.,..O`."""
    width, height = parser.sizes[0]  # We try only the first size, which is the usual one.
    columns = [column for column in columns if len(fields[column]) >= MIN_BOARD_LINE_LENGTH]
    spans = []
    for span in _slices_of_length(columns, height):
        lines_fit = all(len(fields[column].replace(" ", "")) <= width for column in span)
        if lines_fit and parser.is_board(text_in_span(fields, span)):
            spans.append(span)
    return spans


def _slices_of_length(columns: Span, length: int) -> list[Span]:
    return [columns[start : start + length] for start in range(len(columns) - length + 1)]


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
