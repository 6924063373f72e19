"""Draw a board as bare rows of marks, with no labels and no grid lines.

    X · O
    · X ·
    · · O

A drawing of a tree, or of a series of moves, shows many boards at once, so it needs small boards.
`numbered_board` draws the same kind of board, with each move's number in place of its mark.
"""

from functools import lru_cache

from rich.segment import Segment

from minmax_cli.game import Player
from minmax_cli.ui.board import BoardView, cell_content, emphasis_style, mark_span
from minmax_cli.ui.canvas import Canvas, Line, length
from minmax_cli.ui.console import ThemedConsole


def small_board(
    console: ThemedConsole, board: BoardView, style: str = "", spaced: bool = True
) -> list[Line]:
    """Draw the board, with one line for each row.

    `style` applies to every mark. With `spaced`, there is a space between the marks.
    """
    # Each pair is a mark and the player who owns it, which decides the mark's colour.
    owners = tuple(board.owners.items())
    lines = []
    for row, marks in enumerate(board.rows):
        # An *emphasis* is the style that highlights one cell.
        emphases = tuple([emphasis_style(board, cell) for cell in board.cells_of_row(row)])
        lines.append(_draw_row(console, marks, owners, emphases, style, spaced))
    return lines


# A tree of thousands of boards has only a few different rows, so we cache them. The arguments are
# tuples because a cache needs hashable keys.
@lru_cache(maxsize=1024)
def _draw_row(
    console: ThemedConsole,
    marks: str,
    owners: tuple[tuple[str, Player], ...],
    emphases: tuple[str, ...],
    style: str,
    spaced: bool,
) -> Line:
    separator = console.span(" " if spaced else "")
    spans: list[Segment] = []
    for mark, emphasis in zip(marks, emphases, strict=True):
        if spans:
            spans.append(separator)
        spans.append(mark_span(console, mark, dict(owners), style, emphasis))
    return list(Segment.simplify(spans))


def numbered_board(console: ThemedConsole, board: BoardView) -> Canvas:
    """Draw a board with move numbers in its cells. `board.notes` holds the numbers as text.

    Every cell is as wide as the longest number.
    """
    cell_width = max(len(note.text) for note in board.notes.values())
    canvas = Canvas()
    for row in range(len(board.rows)):
        for column, cell in enumerate(board.cells_of_row(row)):
            content = cell_content(console, board, cell)
            right_edge = column * (cell_width + 1) + cell_width
            canvas.put(row, right_edge - length(content), content)
    return canvas
