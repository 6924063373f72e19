"""Connect the rules of a board to the fast code that solves it and counts its tree.

`BoardRules` holds only the rules, and its subclass `Board` adds the fast code. The two are separate
on purpose. Another subclass of `BoardRules` may change the rules, and the fast code would then give
wrong answers. Such a subclass gets the engine's general solver instead.

`Marks` is the type of a state: X's cells, O's cells and the player to move. The type of a move is
`int`, because a move is the number of a cell.
"""

from minmax_cli.engine.census import Census, HasCensus
from minmax_cli.engine.clock import Clock
from minmax_cli.engine.solver import HasSolver, Solver
from minmax_cli.games.tictactoe.rules import BoardRules, Marks


class Board(BoardRules, HasSolver[Marks, int], HasCensus[Marks]):
    """The standard rules of k in a row, with their own solver and their own census.

    A *census* counts the vertices and positions of the tree, for `minmax stats`. The solver and the
    census are imported only when they are needed, to keep start-up fast.
    """

    def solver(self, clock: Clock) -> Solver[Marks, int]:
        from minmax_cli.solvers.tictactoe.solver import BoardSolver

        return BoardSolver(self, clock)

    def census(self, root: Marks, depth: float, clock: Clock) -> Census:
        """Count the levels from 0 to `depth`. For the whole tree, `depth` is infinity."""
        from minmax_cli.solvers.tictactoe.census import count_board

        return count_board(self, root, depth, clock)
