"""The questions that a solver answers, and the solver that suits any game."""

from collections.abc import Hashable, Sequence
from typing import Generic

from minmax_cli.core.rules import Game, Move, State, Value
from minmax_cli.search.clock import Clock
from minmax_cli.search.table import ENTRY_BYTES, TABLE_BYTES, Table


class Solver(Generic[State, Move]):
    """Minmax with a table, in which symmetric states share an entry.

    It assumes nothing about the rules. Its one shortcut is to stop at a child worth the game's top
    payoff, which no other child can beat. A faster solver overrides `prove_value` and
    `prove_distance`.
    """

    def __init__(self, game: Game[State, Move], clock: Clock) -> None:
        self.game = game
        self.clock = clock
        # A tree that is given whole has no state twice, so forgetting would only repeat work.
        capacity = max(TABLE_BYTES // 2, game.given_vertices * ENTRY_BYTES)
        self._values: Table[Hashable, Value] = Table(capacity)
        self._distances: Table[Hashable, int] = Table(capacity)

    def value(self, state: State) -> Value:
        """The payoff to Max under best play."""
        if self.game.is_leaf(state):
            return self.game.payoff(state)
        key = self.game.canonical(state)
        if (known := self._values.get(key)) is not None:
            return known
        self.clock.require_time()
        return self._values.store(key, self.prove_value(state))

    def distance(self, state: State) -> int:
        """The number of moves in the minmax line of play."""
        if self.game.is_leaf(state):
            return 0
        key = self.game.canonical(state)
        return self._distances.get(key) or self._distances.store(key, self.prove_distance(state))

    def has_outcome(self, state: State, value: Value, distance: int) -> bool:
        """Whether the state has just this value and distance, which may be easier than to ask."""
        return self.value(state) == value and self.distance(state) == distance

    def promising_moves(self, state: State) -> Sequence[Move]:
        """All the moves, with the likeliest first. This is a guess."""
        return self.game.moves(state)

    def prove_value(self, state: State) -> Value:
        game = self.game
        mover = game.turn(state)
        best = -game.top_payoff
        for move in game.moves(state):
            self.clock.tick()
            best = max(best, mover * self.value(game.result(state, move)))
            if best == game.top_payoff:
                break
        return mover * best

    def prove_distance(self, state: State) -> int:
        game, value = self.game, self.value(state)
        distances = []
        for move in game.moves(state):
            self.clock.tick()
            child = game.result(state, move)
            if self.value(child) == value:
                distances.append(1 + self.distance(child))
                if value == 0 or not game.distance_breaks_ties:
                    break
        return min(distances) if game.turn(state) * value > 0 else max(distances)
