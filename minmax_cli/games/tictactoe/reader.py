"""Turn the user's text, such as `X.O/.X./..O`, into a tic-tac-toe position.

The package `reading/board/` finds the rows of marks in the text, and `reading/reachability.py`
works out whose turn it is. This module joins those two steps. It also builds the rules from the
board's size and from two options. -k is the number of marks that make a line. With --misere, the
player who completes a line loses.
"""

import re
from functools import lru_cache

from minmax_cli.engine.notation import Options
from minmax_cli.errors import InputError
from minmax_cli.game import Player
from minmax_cli.games.tictactoe.board import Board
from minmax_cli.games.tictactoe.notation import BoardNotation
from minmax_cli.reading.board.grids import read_board_or_game
from minmax_cli.reading.family import Reader, Setup
from minmax_cli.reading.options import USUAL_SIZE, Size, first_number, line_length, size_of
from minmax_cli.reading.reachability import BoardMarks, set_up_board

# Without -k, a line is as long as the board's shorter side, but no longer than this.
LONGEST_DEFAULT_LINE = 5
# The name of a cell, such as "b2" or "H15".
CELL_NAME = "[a-sA-S][1-9][0-9]?"
# A list of cells, such as "b2, a1" or "b2a1".
LIST_OF_CELLS = rf"(?:{CELL_NAME}[\s,;]*)+"


def make_reader(options: Options) -> Reader:
    """Check the options, and return a function that reads one position under those options."""
    size = size_of(options)
    # The number of the first cell: 0 with --zero-based, 1 with --one-based, and otherwise None.
    count_from = first_number(options)

    def notation_for(board_size: Size) -> BoardNotation:
        return _cached_notation(board_size, options["k"], bool(options["misere"]), count_from)

    if size:
        notation_for(size)  # Reject a bad -k now, and not for each position of a --batch file.

    def read(text: str | None, turn: Player | None) -> Setup:
        try:
            # The text may be one board, or a series of boards that shows a game.
            # The board must have the size `size`, unless that is None. `usual` is only the size to
            # try first.
            board = read_board_or_game(text, size, usual=size or USUAL_SIZE)
        except InputError:
            if text and re.fullmatch(LIST_OF_CELLS, text.strip()):
                return read_list_of_moves(text, turn)
            raise
        notation = notation_for((len(board.rows[0]), len(board.rows)))
        grid = notation.game.grid
        marks = BoardMarks(grid, _cells_with("X", board.rows), _cells_with("O", board.rows))
        return set_up_board(notation, marks, board, turn, grid.k)

    def read_list_of_moves(text: str, turn: Player | None) -> Setup:
        if not size:
            raise InputError(
                "This is a list of moves, which does not say how large the board is.\n"
                "Give it with --moves. If the board is not 3x3, add --size too."
            )
        moves = ",".join(re.findall(CELL_NAME, text))
        return notation_for(size).setup_after_moves(moves, turn)

    return read


def _cells_with(mark: str, rows: list[str]) -> int:
    """Return the set of cells that hold the mark, as the bits of an integer."""
    cells = 0
    for number, cell in enumerate("".join(rows)):
        if cell == mark:
            cells |= 1 << number
    return cells


@lru_cache(maxsize=8)
def _cached_notation(
    size: Size, k: int | None, misere: bool, count_from: int | None
) -> BoardNotation:
    """Build the rules and the notation for one kind of board.

    The result is cached so that the boards of a --batch file share one game object. They can then
    also share one solver, with everything that it has already proved.
    """
    columns, rows = size
    if k is None:
        k = min(columns, rows, LONGEST_DEFAULT_LINE)
    checked_k = line_length(size, k)  # This raises an error if no such line fits on the board.
    return BoardNotation(Board(columns, rows, checked_k, misere), count_from)
