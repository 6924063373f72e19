"""Choose the solver for a game. Every command gets its solver from `create_engine`.

A built-in game may bring a fast solver of its own, and all other games get `GeneralSolver`.
`solver.py` lists the questions that every solver answers.

The empty tic-tac-toe board is a draw, and the game lasts nine moves:

    >>> from minmax_cli.games.tictactoe.rules import BoardRules
    >>> solver = create_engine(BoardRules())
    >>> empty_board = (0, 0, 1)  # X has no marks, O has no marks, and X is to move.
    >>> solver.value(empty_board), solver.distance(empty_board)
    (0, 9)
"""

from typing import Any

from minmax_cli.engine.clock import Clock
from minmax_cli.engine.endless import raise_recursion_limit
from minmax_cli.engine.general_solver import GeneralSolver
from minmax_cli.engine.rules import AnyRules
from minmax_cli.engine.solver import HasSolver, Solver

# An *engine* is a solver for any game. The commands use this type, because they serve every game.
Engine = Solver[Any, Any]


def create_engine(game: AnyRules, clock: Clock | None = None) -> Engine:
    """Return a new solver for the game. Without a clock there is no time limit."""
    raise_recursion_limit()  # The searches are recursive, and a game may be long.
    if clock is None:
        clock = Clock()
    if isinstance(game, HasSolver):
        return game.solver(clock)
    return GeneralSolver(game, clock)
