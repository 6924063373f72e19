"""From a text and options to a board, with the rules for whose turn it is."""

import re
from functools import lru_cache
from typing import TYPE_CHECKING

from minmax_cli.engine.census import HasCensus
from minmax_cli.engine.clock import Clock
from minmax_cli.engine.notation import Options
from minmax_cli.engine.solver import HasSolver, Solver
from minmax_cli.errors import InputError
from minmax_cli.game import Player
from minmax_cli.games.tictactoe.notation import BoardNotation
from minmax_cli.games.tictactoe.rules import BoardRules, Marks
from minmax_cli.reading.board.grids import read_grids
from minmax_cli.reading.family import Reader, Setup
from minmax_cli.reading.options import USUAL_SIZE, Size, first_number, line_length, size_of
from minmax_cli.reading.reachability import Marked, board_reading

if TYPE_CHECKING:
    from minmax_cli.engine.census import Census

LONGEST_DEFAULT_LINE = 5
CELL_NAME = "[a-sA-S][1-9][0-9]?"
CELL_NAMES = rf"(?:{CELL_NAME}[\s,;]*)+"
X_BITS = str.maketrans("XO.", "100")
O_BITS = str.maketrans("XO.", "010")


class Board(BoardRules, HasSolver[Marks, int], HasCensus[Marks]):
    """The rules, with the solver and the census that hold for just them and for no variant."""

    def solver(self, clock: Clock) -> Solver[Marks, int]:
        from minmax_cli.solvers.tictactoe.solver import BoardSolver

        return BoardSolver(self, clock)

    def census(self, root: Marks, depth: float, clock: Clock) -> "Census":
        from minmax_cli.solvers.tictactoe.census import count_board

        return count_board(self, root, depth, clock)


def reader(options: Options) -> Reader:
    size = size_of(options)
    rules = options["k"], bool(options["misere"]), first_number(options)
    if size:
        _notation(size, *rules)  # so that a bad -k is refused before any row

    def read(text: str | None, turn: Player | None) -> Setup:
        try:
            board = read_grids(text, size, size or USUAL_SIZE)
        except InputError:
            if not (text and re.fullmatch(CELL_NAMES, text.strip())):
                raise
            return read_moves(re.findall(CELL_NAME, text), turn)
        notation = _notation((len(board.rows[0]), len(board.rows)), *rules)
        grid, backwards = notation.game.grid, "".join(board.rows)[::-1]
        x, o = int(backwards.translate(X_BITS), 2), int(backwards.translate(O_BITS), 2)
        return board_reading(notation, Marked(grid, x, o), board, turn, grid.k)

    def read_moves(moves: list[str], turn: Player | None) -> Setup:
        if not size:
            raise InputError(
                "This is a list of moves, which does not say how large the board is.\n"
                "Give it with --moves, and add --size for any board but the usual one."
            )
        return _notation(size, *rules).played_out(",".join(moves), turn)

    return read


@lru_cache(maxsize=8)
def _notation(size: Size, k: int | None, misere: bool, first: int | None) -> BoardNotation:
    """Cached, so that boards of one kind share a game, and with it an engine's tables."""
    k = line_length(size, min(*size, LONGEST_DEFAULT_LINE) if k is None else k)
    return BoardNotation(Board(*size, k, misere), first)
