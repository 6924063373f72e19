"""The board, with the solver and the census that hold for just its rules.

A variant subclasses `BoardRules`, and so gets the searches that suit any game.
"""

from typing import TYPE_CHECKING

from minmax_cli.engine.census import HasCensus
from minmax_cli.engine.clock import Clock
from minmax_cli.engine.solver import HasSolver, Solver
from minmax_cli.games.board.rules import BoardRules, Marks

if TYPE_CHECKING:
    from minmax_cli.engine.census import Census


class Board(BoardRules, HasSolver[Marks, int], HasCensus[Marks]):
    def solver(self, clock: Clock) -> Solver[Marks, int]:
        from minmax_cli.solvers.tictactoe.solver import BoardSolver

        return BoardSolver(self, clock)

    def census(self, root: Marks, depth: float, clock: Clock) -> "Census":
        from minmax_cli.solvers.tictactoe.census import count_board

        return count_board(self, root, depth, clock)
