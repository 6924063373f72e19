"""The one engine behind every command: a solver's answers, and best play derived from them."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from minmax_cli.core.errors import OutOfTimeError
from minmax_cli.core.game import AnyMove, AnyState
from minmax_cli.core.rules import AnyRules
from minmax_cli.core.values import CHANCE, Value
from minmax_cli.search.adviser import Adviser
from minmax_cli.search.clock import Clock
from minmax_cli.search.general_solver import GeneralSolver
from minmax_cli.search.shortcuts import HasSolver
from minmax_cli.search.solver import Solver
from minmax_cli.search.stack import deepen_stack


class Engine:
    """Exact answers about one game. Any of them raises OutOfTimeError once the clock runs out."""

    def __init__(self, game: AnyRules, clock: Clock | None = None) -> None:
        deepen_stack()
        self.game = game
        self.clock = clock or Clock()
        self._solver: Solver[AnyState, AnyMove] = (
            game.solver(self.clock)
            if isinstance(game, HasSolver)
            else GeneralSolver(game, self.clock)
        )
        self.value = self._solver.value
        self.distance = self._solver.distance
        self.keeps_value = self._solver.keeps_value
        self.at_once = self._solver.at_once
        self.proving_move = self._solver.proving_move
        self.adviser: Adviser[AnyState, AnyMove] = (
            self._solver if isinstance(self._solver, Adviser) else Adviser(game)
        )

    @contextmanager
    def until_time_is_up(self) -> Iterator[None]:
        """Leave the block quietly at the time limit, even if a user's slow rules take the time."""
        with suppress(OutOfTimeError), self.game.timed_by(self.clock):
            yield

    def quick_value(self, state: AnyState) -> Value | None:
        """The value, if it is known or comes in a moment."""
        with suppress(OutOfTimeError):
            return self.clock.briefly(self.value, state)
        return None

    def is_best(self, state: AnyState, move: AnyMove) -> bool:
        """Whether the move keeps the value and also wins soonest, or holds out longest."""
        if self.game.turn(state) == CHANCE:
            return False
        if self._solver.distance_matters(self.value(state)):
            return self._solver.keeps_distance(state, move)
        return self.keeps_value(state, move)

    def best_moves(self, state: AnyState) -> list[AnyMove]:
        return [move for move in self._solver.may_be_best(state) if self.is_best(state, move)]

    def line(self, state: AnyState) -> Iterator[tuple[AnyState, AnyMove]]:
        """The minmax line of play, as each state with the first of its best moves."""
        while not self.game.is_leaf(state) and self.game.turn(state) != CHANCE:
            move = next(
                move for move in self._solver.may_be_best(state) if self.is_best(state, move)
            )
            yield state, move
            state = self.game.result(state, move)
