"""The cursor with which a move is picked: a cell, a column, or a place in a list of moves."""

from collections.abc import Hashable

from minmax_cli.engine.history import History

ARROWS = {"left": (0, -1), "right": (0, 1), "up": (-1, 0), "down": (1, 0)}


class Cursor:
    def __init__(self, history: History) -> None:
        """On a board it begins at the centre, or on the nearest free cell."""
        rows = history.notation.grid(history.state)
        self._rows, self._columns = len(rows), len(rows[0]) if rows else 0
        self._row, self._column = self._rows // 2, self._columns // 2
        self.settle(history)

    def settle(self, history: History) -> None:
        """Go to the nearest legal move of a new position."""
        self._setup, self._moves = history, history.game.moves(history.state)
        self.index = 0  # among the moves, where there is no board
        if self._rows and self._moves:
            self._row, self._column = min(self._legal_cells(), key=self._distance)

    def _legal_cells(self) -> dict[tuple[int, int], Hashable]:
        by_cell = self._setup.notation.moves_by_cell(self._setup.state)
        return {divmod(cell or 0, self._columns): move for cell, move in by_cell.items()}

    def _distance(self, cell: tuple[int, int]) -> int:
        row, column = cell
        down = 0 if self._setup.notation.drops else row - self._row
        return down**2 + (column - self._column) ** 2

    def shift(self, arrow: str) -> None:
        down, across = ARROWS[arrow]
        if not self._rows:
            self.index = _within(self.index + down + across, len(self._moves))
        elif self._setup.notation.drops:  # to where a mark would land in the next open column
            onward = [cell for cell in self._legal_cells() if (cell[1] - self._column) * across > 0]
            self._row, self._column = min(
                onward, key=self._distance, default=(self._row, self._column)
            )
        else:  # over marks too, or some free cells could not be reached
            self._row = _within(self._row + down, self._rows)
            self._column = _within(self._column + across, self._columns)

    @property
    def cell(self) -> int | None:
        return self._row * self._columns + self._column if self._rows else None

    @property
    def move(self) -> Hashable | None:
        """None where the cursor is on a cell that is taken."""
        if self._rows:
            return self._legal_cells().get((self._row, self._column))
        return self._moves[self.index] if self._moves else None


def _within(number: int, count: int) -> int:
    return max(min(number, count - 1), 0)
