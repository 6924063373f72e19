"""Draw one board with its rows and columns labelled, as large as the window allows.

`minmax value`, `minmax play` and the tree browser call `large_board`, which chooses one of three
designs:

    with grid lines      without grid lines     Connect Four
        a   b
      ┌───┬───┐            a b                   1  2  3
    1 │ X │   │          1 X ·                 │ ·  ·  · │
      ├───┼───┤          2 · O                 │ ·  X  O │
    2 │   │ O │                                └─────────┘
      └───┴───┘

In this file, `row` and `column` count cells of the board, and `x` and `y` count characters on the
screen. A `cell` is an index that counts from 0, row by row from the top left.
`canvas.put(y, x, line)` writes a line of text at a point. Note that it takes `y` first.

A *mark* is the X or O in a cell. A *note* is text in a cell, such as the value of a move. A *frame*
is a pair of characters around a mark, as in "[X]". `console.span(text, style)` makes a piece of
coloured text, where `style` is a name such as "faint".
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise
from math import hypot
from typing import NamedTuple

from rich.cells import cell_len as text_width
from rich.console import RenderableType
from rich.segment import Segment

from minmax_cli.engine.history import History
from minmax_cli.reading.board.cells import COLUMN_LETTERS
from minmax_cli.ui import words
from minmax_cli.ui.board import EMPTY, BoardView, cell_content, current_board, note_span
from minmax_cli.ui.canvas import Canvas, Line, length
from minmax_cli.ui.console import ThemedConsole, player_style


class Size(NamedTuple):
    """A width and a height, in characters."""

    width: int
    height: int


# The sizes of a cell between grid lines, largest first.
FULL_SCREEN_CELL_SIZES = (Size(21, 9), Size(17, 7), Size(13, 5), Size(9, 3), Size(7, 2))
USUAL_CELL_SIZES = (Size(5, 1), Size(3, 1))
# In a cell at least this tall, a mark is drawn as a *shape*, which is a large cross or ring. In a
# shorter cell it is written as a letter.
MIN_HEIGHT_FOR_SHAPES = 3
# A taller board with grid lines would scroll off the screen.
MAX_ROWS_WITH_GRID_LINES = 8
UNLIMITED_HEIGHT = 1_000_000

# The *cursor* is the cell that the user has selected. Its frame is bold green, and "line" is the
# name of that style.
CURSOR_FRAME_STYLE = "line"

# The character to draw, by whether its upper half and its lower half are filled.
HALF_BLOCKS = {(False, False): " ", (True, False): "▀", (False, True): "▄", (True, True): "█"}


class BoardCanvas(Canvas):
    """A drawn board that remembers where its cells are, so that a mouse click can select one."""

    def __init__(self, board: BoardView, left: int, top: int, spacing: Size) -> None:
        """The first cell starts at `left` and `top`. `spacing` is the distance to the next cell."""
        super().__init__()
        self._board = board
        self._left = left
        self._top = top
        self._spacing = spacing

    def x_of(self, column: int) -> int:
        """Return the x at which a column of cells starts."""
        return self._left + column * self._spacing.width

    def y_of(self, row: int) -> int:
        """Return the y at which a row of cells starts."""
        return self._top + row * self._spacing.height

    def cell_at(self, x: int, y: int) -> int | None:
        """Return the cell at a point, or None if the point is outside the board.

        In Connect Four, a point anywhere in a column gives that column's top cell.
        """
        board = self._board
        column = (x - self._left) // self._spacing.width
        row = (y - self._top) // self._spacing.height
        if board.moves_are_columns and 0 <= y < self.height:
            row = 0
        if 0 <= column < board.columns and 0 <= row < len(board.rows):
            return row * board.columns + column
        return None


def draw_position(
    console: ThemedConsole, history: History, width: int, framed_moves: int = 0
) -> RenderableType:
    """Draw the current position of any game.

    A game without a board may supply its own diagram. Failing that, the position is written on one
    line. On a board, `framed_moves` says how many of the latest moves get a frame.
    """
    notation = history.notation
    if notation.grid(history.state):
        return large_board(console, current_board(history, framed_moves), width)
    if diagram := notation.diagram(history.state, width):
        return Canvas.stacked([console.span(line)] for line in diagram)
    return console.text(f"Position: {words.on_one_line(notation, history.state)}")


def large_board(
    console: ThemedConsole,
    board: BoardView,
    width: int,
    height: int = UNLIMITED_HEIGHT,
    fills_screen: bool = False,
) -> BoardCanvas:
    """Draw the board in the largest design that fits, or in the smallest if none fits.

    With `fills_screen`, the cells may be larger than usual.
    """
    cell_sizes = list(USUAL_CELL_SIZES)
    if fills_screen:
        cell_sizes = [*FULL_SCREEN_CELL_SIZES, *USUAL_CELL_SIZES]
    for cell_size in cell_sizes:
        if _can_have_grid_lines(board, cell_size, Size(width, height)):
            return _draw_with_grid_lines(console, board, cell_size)

    if board.moves_are_columns:
        cell_width = _connect_four_cell_width(board, width, fills_screen)
        return _draw_connect_four(console, board, cell_width)

    note_widths = [text_width(note_span(console, note).text) for note in board.notes.values()]
    cell_width = max(note_widths, default=1)
    if _row_label_width(board) + (cell_width + 1) * board.columns > width:
        # There is no room for the notes.
        return _draw_without_grid_lines(console, board._replace(notes={}), cell_width=1)
    return _draw_without_grid_lines(console, board, cell_width)


# The design with grid lines.


def _can_have_grid_lines(board: BoardView, cell_size: Size, window: Size) -> bool:
    if len(board.rows) > MAX_ROWS_WITH_GRID_LINES:
        return False
    if board.moves_are_columns and cell_size.height < MIN_HEIGHT_FOR_SHAPES:
        # With small cells, Connect Four is drawn in its own design.
        return False
    # Before the first cell come the row labels, with a space on each side, and then a grid line.
    left_of_cells = _row_label_width(board) + 3
    # Above the first cell come the column labels and a grid line.
    above_cells = 2
    # Each cell has a grid line after it.
    width = left_of_cells + (cell_size.width + 1) * board.columns
    height = above_cells + (cell_size.height + 1) * len(board.rows)
    return width <= window.width and height <= window.height


def _draw_with_grid_lines(console: ThemedConsole, board: BoardView, cell_size: Size) -> BoardCanvas:
    # The left border comes after the row labels, which have a space on each side.
    border_x = _row_label_width(board) + 2
    spacing = Size(cell_size.width + 1, cell_size.height + 1)
    canvas = BoardCanvas(board, left=border_x + 1, top=2, spacing=spacing)
    vertical_line = [console.span("│", "faint")]

    def put_horizontal_line(y: int, left: str, junction: str, right: str) -> None:
        line = left + junction.join(["─" * cell_size.width] * board.columns) + right
        canvas.put(y, border_x, [console.span(line, "faint")])

    for column, label in enumerate(_column_labels(board)):
        canvas.put(0, canvas.x_of(column) + cell_size.width // 2, [console.span(label, "faint")])

    for row in range(len(board.rows)):
        top = canvas.y_of(row)
        if row == 0:
            put_horizontal_line(top - 1, "┌", "┬", "┐")
        else:
            put_horizontal_line(top - 1, "├", "┼", "┤")
        if not board.moves_are_columns:
            label = str(row + 1).rjust(border_x - 1)
            canvas.put(top + cell_size.height // 2, 0, [console.span(label, "faint")])
        for column, cell in enumerate(board.cells_of_row(row)):
            canvas.paste(top, canvas.x_of(column), _draw_cell(console, board, cell, cell_size))
        for column in range(board.columns + 1):
            for y in range(top, top + cell_size.height):
                canvas.put(y, canvas.x_of(column) - 1, vertical_line, width=1)

    put_horizontal_line(canvas.height, "└", "┴", "┘")
    return canvas


def _draw_cell(console: ThemedConsole, board: BoardView, cell: int, size: Size) -> Canvas:
    """Draw what is between the grid lines of one cell."""
    canvas = Canvas()
    mark = board.mark_at(cell)
    lines = [cell_content(console, board, cell, has_grid_lines=True)]
    # A shape is made of block characters, which ASCII does not have.
    can_draw_shapes = size.height >= MIN_HEIGHT_FOR_SHAPES and not console.is_ascii
    if mark in ("X", "O") and can_draw_shapes:
        style = player_style(board.owners.get(mark))
        lines = [[console.span(line, style)] for line in _mark_as_shape(mark, size.height)]
    elif mark == EMPTY and board.first_number is not None and not board.moves_are_columns:
        # Show the number that the user can type to play here. The numbers start at `first_number`.
        number = console.span(str(cell + board.first_number), "faint")
        if size.height > 1:
            # A tall cell has room for the number in its top left corner.
            canvas.put(0, 0, [number])
        elif cell not in board.notes:
            # A cell of one line has room for either a note or the number.
            lines = [[number]]

    # Any frame goes around the middle line.
    middle = len(lines) // 2
    if len(lines) > 1:
        # The spaces keep a frame from touching the shape.
        lines[middle] = [Segment(" "), *lines[middle], Segment(" ")]
    lines[middle] = _add_frame(console, board, cell, lines[middle], size.width)
    for y, line in enumerate(lines, start=size.height // 2 - middle):
        _put_centred(canvas, y, 0, size.width, line)
    return canvas


@cache
def _mark_as_shape(mark: str, height: int) -> list[str]:
    """Draw X as a cross or O as a ring, `height` lines tall.

    A character is about twice as tall as it is wide, so each character holds an upper and a lower
    square pixel. Here `x` and `y` count pixels from the centre of the shape, and `y` grows
    downwards.
    """
    radius = height - 1
    # These proportions only affect how the shapes look.
    thickness = 0.5 + radius / 9
    outer_radius = radius + 0.45
    inner_radius = outer_radius - 1.35 * thickness

    def is_filled(x: int, y: int) -> bool:
        if mark == "X":
            is_near_a_diagonal = abs(abs(x) - abs(y)) < thickness
            # The lower half of the last line is at y = radius + 1, which is outside the shape.
            return is_near_a_diagonal and y <= radius
        return inner_radius < hypot(x, y) < outer_radius

    pixels = range(-radius, radius + 1)
    lines = []
    for y in pixels[::2]:
        lines.append("".join(HALF_BLOCKS[is_filled(x, y), is_filled(x, y + 1)] for x in pixels))
    return lines


# The design without grid lines.


def _draw_without_grid_lines(
    console: ThemedConsole, board: BoardView, cell_width: int
) -> BoardCanvas:
    """Draw cells with one space between them. A cell's frame takes the place of those spaces."""
    label_width = _row_label_width(board)
    canvas = BoardCanvas(board, left=label_width + 1, top=1, spacing=Size(cell_width + 1, 1))
    for column, label in enumerate(_column_labels(board)):
        _put_centred(canvas, 0, canvas.x_of(column), cell_width, [console.span(label, "faint")])

    for row in range(len(board.rows)):
        y = canvas.y_of(row)
        cells = board.cells_of_row(row)
        canvas.put(y, 0, [console.span(str(row + 1).rjust(label_width), "faint")])
        for column, cell in enumerate(cells):
            content = cell_content(console, board, cell)
            _put_centred(canvas, y, canvas.x_of(column), cell_width, content)
        for column, character in enumerate(_frame_characters(board, cells)):
            if character:
                canvas.put(y, canvas.x_of(column) - 1, [console.span(character, "strong")])
    return canvas


def _frame_characters(board: BoardView, cells: range) -> Iterator[str]:
    """Yield the character before each cell of a row, and then the character after the last cell.

    Each character is a part of a frame, or "" if the cells on both sides have no frame.
    """
    frames = ["", *(_frame_of(board, cell) for cell in cells), ""]
    for left_frame, right_frame in pairwise(frames):
        if left_frame and right_frame:
            # Two frames have to share one character.
            yield "|"
        elif left_frame:
            yield left_frame[1]
        elif right_frame:
            yield right_frame[0]
        else:
            yield ""


# The design for Connect Four.


def _connect_four_cell_width(board: BoardView, window_width: int, fills_screen: bool) -> int:
    """Return the widest cell that lets the board fit the window. The narrowest cell is 2 wide."""
    widths_to_try = [5, 3] if fills_screen else [3]
    for cell_width in widths_to_try:
        if cell_width * board.columns + len("││") <= window_width:
            return cell_width
    return 2


def _draw_connect_four(console: ThemedConsole, board: BoardView, cell_width: int) -> BoardCanvas:
    """Draw a board with each column's number above it, and each column's note below it."""
    canvas = BoardCanvas(board, left=1, top=1, spacing=Size(cell_width, 1))
    for column, label in enumerate(_column_labels(board)):
        _put_centred(canvas, 0, canvas.x_of(column), cell_width, [console.span(label, "faint")])

    side = [console.span("│", "faint")]
    without_notes = board._replace(notes={})
    for row in range(len(board.rows)):
        y = canvas.y_of(row)
        canvas.put(y, 0, side)
        canvas.put(y, canvas.x_of(board.columns), side)
        for column, cell in enumerate(board.cells_of_row(row)):
            content = cell_content(console, without_notes, cell)
            content = _add_frame(console, board, cell, content, cell_width)
            _put_centred(canvas, y, canvas.x_of(column), cell_width, content)

    bottom = canvas.y_of(len(board.rows))
    canvas.put(bottom, 0, [console.span(f"└{'─' * cell_width * board.columns}┘", "faint")])
    has_room_for_notes = cell_width > 2
    if has_room_for_notes:
        for cell, note in board.notes.items():
            # A best move gets a tick. In a note such as "+1✓", the tick would touch the next
            # column's note. So we leave the tick out of any note that has text.
            shown = note._replace(is_best=False) if note.text else note
            span = note_span(console, shown)
            _put_centred(canvas, bottom + 1, canvas.x_of(cell % board.columns), cell_width, [span])
    return canvas


# Parts that the designs share.


def _row_label_width(board: BoardView) -> int:
    return len(str(len(board.rows)))


def _column_labels(board: BoardView) -> Sequence[str]:
    if not board.moves_are_columns:
        return COLUMN_LETTERS[: board.columns]
    return [str(board.leftmost_column_number + column) for column in range(board.columns)]


def _frame_of(board: BoardView, cell: int) -> str:
    """Return the two characters that frame a cell, or "" if the cell has no frame."""
    if cell == board.cursor:
        return "[]"
    return board.frames.get(cell, "")


def _add_frame(
    console: ThemedConsole, board: BoardView, cell: int, content: Line, cell_width: int
) -> Line:
    """Put a cell's frame around its content. If the frame does not fit, highlight the content."""
    frame = _frame_of(board, cell)
    if not frame:
        return content
    if length(content) + len(frame) > cell_width:
        return [console.span("".join(span.text for span in content), "cursor")]
    style = CURSOR_FRAME_STYLE if cell == board.cursor else ""
    return [console.span(frame[0], style), *content, console.span(frame[1], style)]


def _put_centred(canvas: Canvas, y: int, left: int, width: int, line: Line) -> None:
    """Put a line in the middle of the `width` characters that start at `left`."""
    middle_of_space, middle_of_line = (width - 1) // 2, length(line) // 2
    indent = max(middle_of_space - middle_of_line, 0)
    canvas.put(y, left + indent, line)
