"""How tic-tac-toe boards and moves are written for people, and how a typed move is read.

A board is written row by row, as in `X.O/.X./..O`. A move is written as its cell's name, which is
a column letter and a row number, such as `b2`. The user may also type a move as the cell's number
(`5`), or as its row and column (`2,2`).

In the code, a move is the number of a cell, counted from 0 in reading order. A state holds X's
cells, O's cells and the player to move, and each set of cells is stored as the bits of an integer.
"""

import re

from minmax_cli.engine.notation import QuickValue
from minmax_cli.errors import InputError
from minmax_cli.game import MAX, MIN
from minmax_cli.games.tictactoe.grid import cell_numbers
from minmax_cli.games.tictactoe.rules import BoardRules, Marks, sides
from minmax_cli.reading.board.cells import COLUMN_LETTERS, cell_name, in_rows
from minmax_cli.reading.moves import without_mark
from minmax_cli.reading.numbered import NumberedNotation
from minmax_cli.text import excerpt

# A cell's name, such as "b2" or "b 2".
LETTER_AND_ROW = r"([a-z]) ?([0-9]{1,4})"
# A row and a column, such as "2,2", "2 2", "(2, 2)" or "[2,2]".
ROW_AND_COLUMN = r"[(\[]?([0-9]{1,4})(?: *, *| +)([0-9]{1,4})[)\]]?"
# A cell's number as the user types it, such as "5". It counts from 1 by default.
CELL_NUMBER = r"[0-9]{1,4}"
# How many of the free cells an error message lists.
MAX_CELLS_LISTED = 8


class BoardNotation(NumberedNotation[Marks, int]):
    """Writes and reads the positions and moves of one kind of board."""

    game: BoardRules

    def __init__(self, game: BoardRules, first: int | None = None) -> None:
        """Create the notation.

        `first` is the number of the first cell: 0 with --zero-based, 1 with --one-based, and None
        if the user gave neither option.
        """
        super().__init__(game, first)
        grid = game.grid
        # The base class needs this count to decide whether "513" can be three one-digit moves.
        self.cell_or_column_count = grid.size
        self.usual_rules = (grid.columns, grid.rows, grid.k) == (3, 3, 3) and not game.misere

        # The help shows the ways to name a cell, with the middle cell as its example. The base
        # class has set `self.first_number` to `first`, or to 1 if `first` is None.
        row = grid.rows // 2
        column = grid.columns // 2
        middle = row * grid.columns + column
        self.move_example = f"{self.move(middle)} or {middle + self.first_number}"
        self.move_help = (
            f"a cell such as {self.move(middle)}, its number ({middle + self.first_number}),"
            f" or its row and column ({row + self.first_number},{column + self.first_number})"
        )

    def grid(self, state: Marks) -> list[str]:
        """Return the board as rows of text, such as ["X.O", ".X.", "..O"].

        This method is not `self.game.grid`, which is an object that holds the board's geometry.
        """
        x, o, _ = state
        cells = ["."] * self.game.grid.size
        for cell in cell_numbers(x):
            cells[cell] = "X"
        for cell in cell_numbers(o):
            cells[cell] = "O"
        return in_rows("".join(cells), self.game.grid.columns)

    def move(self, move: int) -> str:
        return cell_name(move, self.game.grid.columns)

    def cell(self, state: Marks, move: int) -> int:
        """Return the cell that the move fills. In this game, a move is already a cell's number."""
        return move

    def winning_cells(self, state: Marks) -> set[int]:
        x, o, _ = state
        lines = self.game.grid.lines_within(x) + self.game.grid.lines_within(o)
        return {cell for line in lines for cell in cell_numbers(line)}

    def reason(self, state: Marks, move: int, value_of: QuickValue) -> str:
        """Say why a move is good or bad, as in "lets O win at c2"."""
        # Imported here because most commands never explain a move.
        from minmax_cli.games.tictactoe.reasons import BoardExplainer, MisereExplainer

        explainer = MisereExplainer if self.game.misere else BoardExplainer
        return explainer(self, state, value_of).explain(move)

    def read_move_counting_from(self, state: Marks, text: str, first: int) -> int:
        # The user may put the player's mark before the cell, as in "X b2". On a wide board, o is
        # also a column's letter, so `without_mark` needs to know how far the letters go.
        mover = self.player(self.game.turn(state))
        last_column_letter = COLUMN_LETTERS[self.game.grid.columns - 1]
        cell = self._read_cell(without_mark(text, mover, last_column_letter), first)

        free_cells = self.game.moves(state)
        if cell not in free_cells:
            x, _, _ = state
            owner = self.player(MAX if x & (1 << cell) else MIN)
            choices = ", ".join(map(self.move, free_cells[:MAX_CELLS_LISTED]))
            if len(free_cells) > MAX_CELLS_LISTED:
                choices += ", ..."
            raise InputError(f"{self.move(cell)} is taken by {owner}.\nFree cells: {choices}")
        return cell

    def _read_cell(self, text: str, first: int) -> int:
        """Return the cell that a text such as `b2`, `5` or `2,2` names.

        Numbers count from `first`. The row number in a name such as `b2` always counts from 1.
        """
        grid = self.game.grid
        word = text.strip().lower()
        if match := re.fullmatch(LETTER_AND_ROW, word):
            row = int(match[2]) - 1
            column = COLUMN_LETTERS.index(match[1])
        elif match := re.fullmatch(ROW_AND_COLUMN, word):
            row = int(match[1]) - first
            column = int(match[2]) - first
        elif re.fullmatch(CELL_NUMBER, word):
            row, column = divmod(int(word) - first, grid.columns)
        else:
            raise InputError(f"{excerpt(text)} is not a cell.\n{self._how_to_name_a_cell(first)}")

        if not (0 <= row < grid.rows and 0 <= column < grid.columns):
            raise InputError(
                f"{excerpt(text)} is off the board.\n{self._how_to_name_a_cell(first)}"
            )
        return row * grid.columns + column

    def _how_to_name_a_cell(self, first: int) -> str:
        last_cell = self.game.grid.size - 1
        return (
            f"Give a cell from a1 to {self.move(last_cell)}, "
            f"or a number from {first} to {last_cell + first}."
        )

    def rules(self) -> str:
        if self.usual_rules:
            return ""
        grid = self.game.grid
        result = "loses" if self.game.misere else "wins"
        return f"{grid.columns}x{grid.rows} board: {grid.k} in a row {result}."

    def reachable(self, state: Marks) -> bool:
        """Return whether a game from the empty board can reach the state, if X begins."""
        return self.game.can_arise(state, starter=MAX)

    def ending(self, state: Marks) -> str:
        """Say how a finished game ended."""
        for player in MAX, MIN:
            cells, _ = sides(state, player)
            lines = self.game.grid.lines_within(cells)
            if lines:
                start, *_, end = map(self.move, cell_numbers(lines[0]))
                return f"{self.player(player)} completed the line {start}-{end}"
        return "the board is full"
