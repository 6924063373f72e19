"""Read a file in which every board takes several lines, with blank lines between the boards.

    .X.
    OX.
    ...

    Board 2: O to move
    X..
    .O.
    ...

Each group of lines is called a *paragraph*. The board reader gets the whole paragraph, so a board
may have a caption or grid lines. The lines arrive as `Record`s, which hold a line's number and its
text.

`preamble.py` calls `is_first_line_of_a_board` to find out whether a file has this form. If it does,
`reader.py` calls `paragraphs`, and then `has_a_board` and `read_paragraph` for each paragraph.
"""

from collections.abc import Iterator

from minmax_cli.engine.history import History
from minmax_cli.errors import InputError
from minmax_cli.reading.batch.line_kinds import (
    is_blank,
    is_certainly_a_whole_position,
    may_be_a_line_of_a_board,
)
from minmax_cli.reading.batch.positions import PositionParser
from minmax_cli.reading.batch.records import Record, Records
from minmax_cli.reading.batch.rows import RowReader
from minmax_cli.reading.remarks.reader import Field

# The tallest board has 19 rows. This also leaves room for 20 grid lines and some lines of labels.
MAX_LINES_IN_A_BOARD = 50
USUAL_HEIGHT = 3
# A line of three or more spaces is a board's row of empty cells. A shorter blank line separates
# two boards.
MIN_SPACES_IN_AN_EMPTY_ROW = 3


def is_first_line_of_a_board(line: str, records: Records, parser: PositionParser) -> bool:
    """Return whether a board begins on this line and continues in the next records."""
    if not parser.game_has_a_board or not may_be_a_line_of_a_board(line, parser):
        return False
    if is_certainly_a_whole_position(line, parser):
        return False
    lines = [line]
    for record in records.look_ahead(MAX_LINES_IN_A_BOARD):
        if not may_be_a_line_of_a_board(record.text, parser):
            break
        lines.append(record.text)
    if len(lines) == 1 or all(map(is_blank, lines)):
        return False
    # Several 4x4 boards may follow each other with no blank line between them. `lines` may then be
    # unreadable as one board, so we also try the first four lines alone. Without that second try,
    # each line of four cells would be read as a 2x2 board.
    first_four_lines = lines[:4]
    if parser.is_board("\n".join(lines)) or parser.is_board("\n".join(first_four_lines)):
        return True
    # The lines are not a board, but they may be a board with a typing mistake.
    return len(lines) >= USUAL_HEIGHT and not any(map(parser.is_position, lines))


def paragraphs(records: Records) -> Iterator[Record]:
    """Join each group of lines between blank lines into one record."""
    lines: list[Record] = []
    for record in records:
        if record.text.strip() or record.text.count(" ") >= MIN_SPACES_IN_AN_EMPTY_ROW:
            lines.append(record)
        elif lines:
            yield _join(lines)
            lines = []
    if lines:
        yield _join(lines)


def _join(lines: list[Record]) -> Record:
    return Record(lines[0].line_number, "\n".join(line.text for line in lines))


def has_a_board(paragraph: str, parser: PositionParser) -> bool:
    """Return whether a paragraph has a board, even a faulty one, and is not only a comment."""
    if parser.is_board(paragraph):
        return True
    is_a_separator = len(set(paragraph.strip())) <= 1  # For example, "-----".
    lines = paragraph.split("\n")
    return not is_a_separator and any(may_be_a_line_of_a_board(line, parser) for line in lines)


def read_paragraph(paragraph: str, row_reader: RowReader, parser: PositionParser) -> History:
    """Read the board in a paragraph. A last line with only X or O on it says who moves."""
    board, _, last_line = paragraph.rpartition("\n")
    ends_with_mark = last_line.strip().upper() in ("X", "O")
    # In a board whose empty cells are spaces, the third row can also be a single mark. So the mark
    # names the player only if there is a whole board above it.
    if ends_with_mark and len(board.split("\n")) >= USUAL_HEIGHT and parser.is_board(board):
        # We pass the mark as a field with no name, just as if it followed the board on one line.
        history = row_reader.read_whole(board, [Field(name="", value=last_line.strip())])
    else:
        history = row_reader.read_whole(paragraph)

    # Two boards with no blank line between them may have been read as one tall board.
    grid = history.notation.grid(history.states[0])
    width, height = len(grid[0]), len(grid)
    if (width, height) not in parser.sizes:
        raise InputError(
            f"These lines make a board with {width} columns and {height} rows.\n"
            f"If that is right, add --size {width}x{height}. If not, put a blank line between "
            "the boards."
        )
    # They may also have been read as successive positions of one game, which puts moves in the
    # history. With --moves the history has moves anyway, so we cannot use this test.
    if history.moves and not parser.plays_moves:
        raise InputError("These lines hold several boards.\nPut a blank line between them.")
    return history
