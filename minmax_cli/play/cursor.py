"""The cursor with which a player picks a move in the full-screen mode of `play`.

`controller.py` moves the cursor, and `screen.py` draws it. The cursor has three behaviours:

- On a board such as tic-tac-toe, it moves from cell to cell.
- In Connect Four, where a move is a column, it moves between the cells where a mark would land.
- In a game with no board, such as Nim, it moves up and down a list of the legal moves.
"""

from collections.abc import Hashable, Sequence

from minmax_cli.engine.history import History

# For each arrow key, the change in the row and the change in the column.
ARROWS = {"left": (0, -1), "right": (0, 1), "up": (-1, 0), "down": (1, 0)}

Coordinates = tuple[int, int]  # A row and a column, both counted from 0.


class Cursor:
    """Points at a cell of the board, or at an entry in the list of moves."""

    def __init__(self, history: History) -> None:
        """Start on the free cell that is nearest to the centre, or on the first move of a list."""
        rows = history.notation.grid(history.state)
        self._has_board = bool(rows)
        self._moves_are_columns = history.notation.moves_are_columns
        self._row_count = len(rows)
        self._column_count = len(rows[0]) if rows else 0
        self._row = self._row_count // 2
        self._column = self._column_count // 2
        #: The cursor's place in the list of moves. Only a game with no board uses this.
        self.list_index = 0
        self.update_for(history)

    @property
    def cell(self) -> int | None:
        """The number of the cell under the cursor, in reading order. None if there is no board."""
        if not self._has_board:
            return None
        return self._row * self._column_count + self._column

    @property
    def move(self) -> Hashable | None:
        """The move under the cursor, or None if there is no legal move there."""
        if self._has_board:
            return self._moves_by_coordinates().get((self._row, self._column))
        if self._moves:
            return self._moves[self.list_index]
        return None

    def update_for(self, history: History) -> None:
        """Tell the cursor about a new position.

        On a board, the cursor goes to the nearest legal move. In a list, it goes to the first move.
        """
        self._history = history
        self._moves: Sequence[Hashable] = history.game.moves(history.state)
        self.list_index = 0
        if self._has_board and self._moves:
            self._row, self._column = min(self._moves_by_coordinates(), key=self._squared_distance)

    def go_to(self, cell: int) -> bool:
        """Move the cursor to a cell, and return whether that was possible.

        If moves are columns, the cursor goes to where a mark would land in the cell's column. That
        is not possible when the column is full.
        """
        row, column = divmod(cell, self._column_count)
        if not self._moves_are_columns:
            self._row, self._column = row, column
            return True
        for landing_row, open_column in self._moves_by_coordinates():
            if open_column == column:
                self._row, self._column = landing_row, column
                return True
        return False

    def step(self, arrow: str) -> None:
        """Move the cursor one step in the direction of an arrow key. It stops at the edge."""
        row_step, column_step = ARROWS[arrow]
        if not self._has_board:
            # In a list, Left works like Up, and Right works like Down.
            self.list_index = _clamp(self.list_index + row_step + column_step, len(self._moves))
        elif self._moves_are_columns:
            self._step_to_next_open_column(column_step)
        else:
            # The cursor also stops on taken cells. If it jumped over them, some free cells could
            # not be reached.
            self._row = _clamp(self._row + row_step, self._row_count)
            self._column = _clamp(self._column + column_step, self._column_count)

    def _step_to_next_open_column(self, direction: int) -> None:
        """Go left if `direction` is -1, and right if it is +1. If it is 0, stay in place."""
        ahead = [
            (row, column)
            for row, column in self._moves_by_coordinates()
            if (column - self._column) * direction > 0
        ]
        if ahead:
            self._row, self._column = min(ahead, key=self._squared_distance)

    def _moves_by_coordinates(self) -> dict[Coordinates, Hashable]:
        """Return the legal moves, keyed by the row and column that each move fills."""
        by_cell = self._history.notation.moves_by_cell(self._history.state)
        moves = {}
        for cell, move in by_cell.items():
            assert cell is not None, "On a board, every move fills a cell."
            row, column = divmod(cell, self._column_count)
            moves[row, column] = move
        return moves

    def _squared_distance(self, coordinates: Coordinates) -> int:
        """Measure how far a cell is from the cursor. If moves are columns, rows do not count."""
        row, column = coordinates
        rows_apart = 0 if self._moves_are_columns else row - self._row
        return rows_apart**2 + (column - self._column) ** 2


def _clamp(index: int, length: int) -> int:
    """Return the valid index that is nearest to `index`, in a sequence of that length."""
    return max(min(index, length - 1), 0)
