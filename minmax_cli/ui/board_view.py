"""What a picture of one board shows."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from minmax_cli.engine.history import History
from minmax_cli.engine.notation import Notation
from minmax_cli.game import Move, Player, State, Value


class CellNote(NamedTuple):
    """What is written in a free cell: a move's value, or its place in a line of play."""

    text: str
    favours: Value | None = None
    is_best: bool = False


class BoardView(NamedTuple):
    """Cells are numbered from 0 in reading order."""

    rows: Sequence[str]
    owners: Mapping[str, Player]
    latest: int | None = None
    winning: Collection[int] = ()
    #: Whether a move names a column. Then those are numbered, and a note stands under its own.
    drops: bool = False
    notes: Mapping[int, CellNote] = {}
    #: The two signs that stand on either side of some cells, such as "[]".
    frames: Mapping[int, str] = {}
    cursor: int | None = None
    #: The number that may be typed for the first cell, where the free cells show theirs.
    first_number: int | None = None

    @property
    def columns(self) -> int:
        return len(self.rows[0])


def board_after(notation: Notation[State, Move], state: State, move: Move) -> BoardView:
    child = notation.game.result(state, move)
    return board_at(notation, child)._replace(latest=notation.cell(state, move))


def board_at(notation: Notation[State, Move], state: State) -> BoardView:
    winning = notation.winning_cells(state)
    return BoardView(notation.grid(state), notation.owners, None, winning, notation.drops)


def current_board(history: History, framed: int = 0, frame: str = "[]") -> BoardView:
    """The board as it stands, with that many of the latest moves in a frame."""
    if not history.moves:
        return board_at(history.notation, history.state)
    cells = (history.notation.cell(state, move) for state, move in history.played[::-1][:framed])
    frames = {cell: frame for cell in cells if cell is not None}
    return board_after(history.notation, *history.played[-1])._replace(frames=frames)
