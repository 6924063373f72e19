"""How Connect Four boards and moves are written for people, and how a typed move is read.

A board is written like a tic-tac-toe board, with the top row first. A move is written as the
number of its column. The user may also type the column's letter.

Two attributes say how the columns are numbered:

- `first_number` is for the columns that the user *types*. It is 0 with --zero-based, or else 1.
- `leftmost_column_number` is for the columns that we *show*. It is 1, except in `minmax play`.

In the code, a move is a column, counted from 0. A state holds X's cells, O's cells and the player
to move. Each set of cells is stored as the bits of an integer. `game.cell_at(column, height)` gives
the bit of one cell, where height 0 is the bottom row.

The code that draws a board numbers the cells in another way: from 0, row by row from the top left.
"""

import re
from collections.abc import Sequence
from copy import copy

from minmax_cli.engine.notation import QuickValue
from minmax_cli.errors import InputError
from minmax_cli.game import Player
from minmax_cli.games.connect4.rules import ConnectFourRules, Discs
from minmax_cli.games.reasons import MoveExplainer
from minmax_cli.reading.board.cells import COLUMN_LETTERS
from minmax_cli.reading.moves import without_mark
from minmax_cli.reading.numbered import NumberedNotation
from minmax_cli.text import excerpt


class ConnectFourNotation(NumberedNotation[Discs, int]):
    """Writes and reads the positions and moves of Connect Four on one size of board."""

    game: ConnectFourRules
    moves_are_columns = True
    move_example = "a column"

    def __init__(self, game: ConnectFourRules, first: int | None = None) -> None:
        """Create the notation.

        `first` is 0 for --zero-based, 1 for --one-based, and None if the user gave neither option.
        The base class sets `first_number` from it.
        """
        super().__init__(game, first)
        self.cell_or_column_count = game.columns
        self.move_help = (
            f"a column's number, from {self.first_number} to {game.columns - 1 + self.first_number}"
        )
        # If this is False, the screens state the rules, so that the user knows what was solved.
        self.usual_rules = (game.columns, game.rows, game.k) == (7, 6, 4)

    def grid(self, state: Discs) -> list[str]:
        x, o, _ = state
        rows = []
        for height in reversed(range(self.game.rows)):
            row = ""
            for column in range(self.game.columns):
                bit = self.game.cell_at(column, height)
                if bit & x:
                    row += "X"
                elif bit & o:
                    row += "O"
                else:
                    row += "."
            rows.append(row)
        return rows

    def move(self, move: int) -> str:
        return str(move + self.leftmost_column_number)

    def for_play(self) -> "ConnectFourNotation":
        """Return a copy for `minmax play`, which shows each column as the user would type it."""
        notation = copy(self)
        notation.leftmost_column_number = self.first_number
        return notation

    def join_moves(self, moves: Sequence[int]) -> str:
        """Write moves for --moves, where columns count from 0 if the user gave --zero-based."""
        return ",".join(str(move + self.first_number) for move in moves)

    def cell(self, state: Discs, move: int) -> int:
        """Return the cell in which the move's disc lands."""
        x, o, _ = state
        discs_in_column = ((x | o) & self.game.column_cells[move]).bit_count()
        return self._number_on_screen(move, discs_in_column)

    def winning_cells(self, state: Discs) -> set[int]:
        """Return the cells of the winning line or lines."""
        game = self.game
        x, o, _ = state
        # `completing_cells(x)` finds each cell, empty or not, that makes a line together with X's
        # other discs. If X has a disc in such a cell too, then the cell is on a complete line.
        on_a_line = (x & game.completing_cells(x)) | (o & game.completing_cells(o))
        numbers = set()
        for column in range(game.columns):
            for height in range(game.rows):
                if on_a_line & game.cell_at(column, height):
                    numbers.add(self._number_on_screen(column, height))
        return numbers

    def _number_on_screen(self, column: int, height: int) -> int:
        row_from_top = self.game.rows - 1 - height
        return row_from_top * self.game.columns + column

    def read_move_counting_from(self, state: Discs, text: str, first: int) -> int:
        """Read a typed column. `first` is the number that means the leftmost column: 0 or 1."""
        # The user may put the player's mark before the column, as in "X4".
        word = without_mark(text, self.player(self.game.turn(state))).strip()
        column = None
        if re.fullmatch("[0-9]{1,4}", word):
            column = int(word) - first
        elif re.fullmatch("[A-Za-z]", word):
            column = COLUMN_LETTERS.index(word.lower())
        if column is None or not 0 <= column < self.game.columns:
            last = self.game.columns - 1 + first
            raise InputError(
                f"{excerpt(text)} is not a column.\nGive a number from {first} to {last}."
            )

        free_columns = self.game.moves(state)
        if column not in free_columns:
            choices = ", ".join(str(free + first) for free in free_columns)
            raise InputError(f"Column {word} is full.\nFree columns: {choices}")
        return column

    def rules(self) -> str:
        return f"Connect Four on {self.game.columns}x{self.game.rows}: {self.game.k} in a row wins."

    def ending(self, state: Discs) -> str:
        winner = self.game.winner(state)
        if winner:
            return f"{self.player(winner)} has {self.game.k} in a row"
        return "the board is full"

    def reason(self, state: Discs, move: int, value_of: QuickValue) -> str:
        return ConnectFourExplainer(self, state, value_of).explain(move)


class ConnectFourExplainer(MoveExplainer[Discs, int]):
    """Explains Connect Four moves. A threat is a column in which a disc would win at once."""

    def threats(self, state: Discs, player: Player) -> list[int]:
        """Return the columns in which the player would win at once, if it were their turn."""
        x, o, _ = state
        return self.game.winning_moves((x, o, player))
