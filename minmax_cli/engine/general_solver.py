"""The solver for any game that has no specialised solver of its own.

It solves trees that a user wrote out, games that a user programmed, and parts of any game's tree.

This module only decides which search answers each question:

- A state's *value* is the payoff to Max with best play. The value comes from the class `MTD`. That
  name stands for memory-enhanced test driver, which is a fast form of alpha-beta search.
- A state's *distance* is the number of moves that the game lasts with best play. The distance comes
  from the class `ShortestWinSearch`.

Both searches are depth-first, so they cannot handle a game in which a position repeats. A search
that runs into such a loop raises TooDeepError. All later questions are then answered by *retrograde
analysis* (`retrograde.py`), which works backwards from the ends of the game and can handle loops.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from minmax_cli.engine.clock import Clock
from minmax_cli.engine.endless import TooDeepError
from minmax_cli.engine.mtd import MTD
from minmax_cli.engine.retrograde import Retrograde
from minmax_cli.engine.rules import AnyRules
from minmax_cli.engine.solver import Solver
from minmax_cli.game import CHANCE, AnyMove, AnyState, Value


class GeneralSolver(Solver[AnyState, AnyMove]):
    """Solves a game by depth-first search, or by retrograde analysis if the game has a loop.

    The base class `Solver` caches the answers in `_values` and `_distances`.
    """

    def __init__(self, game: AnyRules, clock: Clock) -> None:
        # This is imported here to keep start-up fast for games that have a specialised solver.
        from minmax_cli.engine.shortest_win import ShortestWinSearch

        super().__init__(game, clock)
        # `MTD` stores every state that it searches, so it gets twice the usual memory.
        self._mtd = MTD(game, clock, table_bytes=2 * self.table_bytes)
        self._shortest_win = ShortestWinSearch(self._mtd, self.table_bytes)
        self._retrograde = Retrograde(game, clock)

    @contextmanager
    def _falling_back_to_retrograde(self) -> Iterator[None]:
        """Run a depth-first search in the block. If it goes too deep, switch to retrograde.

        The exception is swallowed, so execution continues after the block. Each caller returns its
        depth-first answer from inside the block. The code after the block runs only if that search
        failed, and it uses retrograde analysis.
        """
        try:
            yield
        except TooDeepError:
            self.uses_retrograde_analysis = True
            self._mtd.bounds.clear()

    def prove_value(self, state: AnyState) -> Value:
        if not self.uses_retrograde_analysis:
            with self._falling_back_to_retrograde():
                return self._mtd.value(state)
        value, _distance = self._retrograde.outcome(state)
        return value

    def prove_distance(self, state: AnyState) -> int:
        value = self.value(state)
        if not self.distance_matters(value):
            # No player prefers a shorter game, as in a draw, so there is no shortest win to find.
            return super().prove_distance(state)
        if not self.uses_retrograde_analysis:
            with self._falling_back_to_retrograde():
                return self._shortest_win.distance(state, value)
        _value, distance = self._retrograde.outcome(state)
        return distance

    def keeps_value(self, state: AnyState, move: AnyMove) -> bool:
        """Return whether the move keeps the value, usually without finding the child's value.

        The state's value is the value of its best child. So the move keeps the value if its child
        is at least that good for the mover.
        """
        value, mover = self.value(state), self.game.turn(state)
        if mover != CHANCE and not self.uses_retrograde_analysis:
            child = self._mtd.node_for(self.game.result(state, move))
            _state, child_key, _moves = child  # The key identifies the child in the caches.
            with self._falling_back_to_retrograde():
                keeps = self._mtd.gives_at_least(child, mover, value)
                if keeps:
                    self._values.store(child_key, value)
                return keeps
        return super().keeps_value(state, move)

    def is_best_by_distance(self, state: AnyState, move: AnyMove) -> bool:
        """Return whether the move keeps the value and shortens the distance by exactly one."""
        value, distance = self.value(state), self.distance(state)
        if not self.uses_retrograde_analysis:
            child = self._mtd.node_for(self.game.result(state, move))
            _state, child_key, _moves = child
            with self._falling_back_to_retrograde():
                mover = self.game.turn(state)
                keeps = self._shortest_win.is_best_child(child, mover, value, distance)
                if keeps:
                    self._values.store(child_key, value)
                    self._distances.store(child_key, distance - 1)
                return keeps
        return super().is_best_by_distance(state, move)
