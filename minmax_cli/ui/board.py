"""Describe what a picture of a board should show, and style one of its cells.

A command builds a `BoardView` with `current_board` or `board_at`, and adds notes or a cursor to it.
Then `small_board.py` or `large_board.py` draws the view. Those two modules share the functions at
the end of this file, so a mark looks the same at every size.

Cells are numbered from 0 in reading order: left to right, then top to bottom. A *span* is a piece
of text in one style, which Rich calls a `Segment`. A `Line` is a list of spans.
"""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from rich.segment import Segment

from minmax_cli.engine.history import History
from minmax_cli.engine.notation import Notation
from minmax_cli.game import Move, Player, State, Value
from minmax_cli.ui.canvas import Line
from minmax_cli.ui.console import ThemedConsole, player_style

EMPTY = "."


class CellNote(NamedTuple):
    """Text that is written in a cell: the value of a move, or its number in a line of play."""

    text: str
    #: The note is drawn in Max's colour if this is positive, and in Min's if it is negative.
    favours: Value | None = None
    #: Whether the note gets a tick, because its move is one of the best.
    is_best: bool = False


class BoardView(NamedTuple):
    """The marks on a board, and everything that is highlighted or written on it."""

    #: The rows from the top, such as ["X.O", ".X.", "..O"].
    rows: Sequence[str]
    #: The player to whom each mark belongs.
    owners: Mapping[str, Player]
    #: The cell of the latest move.
    latest: int | None = None
    #: The cells that won the game, such as three marks in a row.
    winning: Collection[int] = ()
    #: Whether a move names a column, as in Connect Four. The columns are then numbered.
    moves_are_columns: bool = False
    #: The number above the leftmost column, if the columns are numbered.
    leftmost_column_number: int = 1
    notes: Mapping[int, CellNote] = {}
    #: The *frame* of each cell that has one. The frame "[]" shows the mark X as "[X]".
    frames: Mapping[int, str] = {}
    #: The cell that the user has selected with the arrow keys.
    cursor: int | None = None
    #: A large board can show, in each empty cell, the number that the user types to play there. The
    #: numbers start at this one, which is 0 or 1. No cell is numbered if this field is None, or if
    #: moves are columns.
    first_number: int | None = None

    @property
    def columns(self) -> int:
        return len(self.rows[0])

    def mark_at(self, cell: int) -> str:
        row, column = divmod(cell, self.columns)
        return self.rows[row][column]

    def cells_of_row(self, row: int) -> range:
        return range(row * self.columns, (row + 1) * self.columns)


def board_at(notation: Notation[State, Move], state: State) -> BoardView:
    """Return the board of a state, with any winning cells highlighted."""
    return BoardView(
        rows=notation.grid(state),
        owners=notation.owners,
        winning=notation.winning_cells(state),
        moves_are_columns=notation.moves_are_columns,
        leftmost_column_number=notation.leftmost_column_number,
    )


def board_after(notation: Notation[State, Move], state: State, move: Move) -> BoardView:
    """Return the board after a move, with that move highlighted."""
    child = notation.game.result(state, move)
    return board_at(notation, child)._replace(latest=notation.cell(state, move))


def current_board(history: History, framed_moves: int = 0, frame: str = "[]") -> BoardView:
    """Return the board after all the moves so far.

    `framed_moves` is how many of the latest moves get the two characters of `frame` around their
    marks.
    """
    if not history.moves:
        return board_at(history.notation, history.state)
    # `history.played` pairs each move with the state that it was played in.
    latest_first = history.played[::-1]
    frames = {}
    for state, move in latest_first[:framed_moves]:
        cell = history.notation.cell(state, move)
        if cell is not None:
            frames[cell] = frame
    previous_state, latest_move = latest_first[0]
    return board_after(history.notation, previous_state, latest_move)._replace(frames=frames)


def emphasis_style(board: BoardView, cell: int) -> str:
    """Return the name of the style that highlights a cell, or "" if the cell is ordinary."""
    if cell in board.winning:
        return "winning"
    if cell == board.latest:
        return "latest"
    return ""


def mark_span(
    console: ThemedConsole, mark: str, owners: Mapping[str, Player], *styles: str
) -> Segment:
    """Draw a mark in its owner's colour, or a faint dot for an empty cell."""
    if mark == EMPTY:
        return console.span(console.glyphs.empty, "faint")
    return console.span(mark, player_style(owners.get(mark)), *styles)


def note_span(console: ThemedConsole, note: CellNote, emphasis: str = "") -> Segment:
    """Draw a note in the colour of the player whom it favours, with a tick if its move is best."""
    if note.is_best:
        return console.span(note.text + console.glyphs.best, player_style(note.favours), "strong")
    return console.span(note.text, player_style(note.favours), emphasis)


def cell_content(
    console: ThemedConsole, board: BoardView, cell: int, has_grid_lines: bool = False
) -> Line:
    """Draw a cell's note, or else its mark. Between grid lines, an empty cell needs no dot."""
    emphasis = emphasis_style(board, cell)
    if cell in board.notes:
        return [note_span(console, board.notes[cell], emphasis)]
    mark = board.mark_at(cell)
    if mark == EMPTY and has_grid_lines:
        return [Segment(" ")]
    return [mark_span(console, mark, board.owners, "strong", emphasis)]
