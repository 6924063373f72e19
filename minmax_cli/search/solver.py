"""The questions that a solver answers, and the solver that suits any game."""

from collections.abc import Hashable, Sequence
from math import inf
from typing import Generic

from minmax_cli.core.game import Move, State
from minmax_cli.core.rules import Rules
from minmax_cli.core.values import CHANCE, MAX, MIN, Value
from minmax_cli.search.clock import Clock
from minmax_cli.search.table import ENTRY_BYTES, TABLE_BYTES, Table


class Solver(Generic[State, Move]):
    """Alpha-beta with a table of bounds, in which symmetric states share an entry.

    It assumes nothing about the rules. A faster solver overrides `prove_value` and
    `prove_distance`.
    """

    def __init__(self, game: Rules[State, Move], clock: Clock) -> None:
        self.game = game
        self.clock = clock
        # A tree that is given whole has no state twice, so forgetting would only repeat work.
        capacity = max(TABLE_BYTES // 2, game.given_vertices * ENTRY_BYTES)
        self._values: Table[Hashable, Value] = Table(capacity)
        self._distances: Table[Hashable, int] = Table(capacity)
        #: The least and the most that each state is known to be worth.
        self._bounds: Table[Hashable, tuple[Value, Value]] = Table(2 * capacity)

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
        """The number of moves in the minmax line of play, which ends at a leaf or at chance."""
        if self.game.is_leaf(state) or self.game.turn(state) == CHANCE:
            return 0
        key = self.game.canonical(state)
        return self._distances.get(key) or self._distances.store(key, self.prove_distance(state))

    def has_outcome(self, state: State, value: Value, distance: int) -> bool:
        """Whether the state has just this value and distance, which may be easier than to ask."""
        return self.value(state) == value and self.distance(state) == distance

    def promising_moves(self, state: State) -> Sequence[Move]:
        """All the moves, with the likeliest first. This is a guess."""
        return self.game.moves(state)

    def may_be_best(self, state: State) -> Sequence[Move]:
        """The moves in their order, less any that are known not to be best."""
        return self.game.moves(state)

    def at_once(self, state: State) -> dict[Move, tuple[Value, int]]:
        """The value and distance of each move that needs no search: it ends the game, or nearly."""
        game = self.game
        children = ((move, game.result(state, move)) for move in game.moves(state))
        return {move: (game.payoff(child), 1) for move, child in children if game.is_leaf(child)}

    def proving_move(self, state: State) -> Move | None:
        """The winning move by which the value was proved, if the solver has kept it."""
        return None

    def is_out_of_reach(self, state: State) -> bool:
        """Whether the best moves plainly cannot be proved while a player waits."""
        return False

    def forced_win(self, state: State) -> Move | None:
        """Where they cannot, a move that provably wins. None says nothing."""
        return None

    def has_prepared_win(self, state: State) -> bool:
        """Whether the last move made no open threat, yet wins by force unless answered."""
        return False

    def prove_value(self, state: State) -> Value:
        return self._search(state, -self.game.top_payoff, self.game.top_payoff)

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

    def _search(self, state: State, alpha: Value, beta: Value) -> Value:
        """As `textbook.alphabeta`: a result at or outside the window is only a bound."""
        game = self.game
        if game.is_leaf(state):
            return game.payoff(state)
        key = game.canonical(state)
        least, most = self._bounds.get(key) or (-game.top_payoff, game.top_payoff)
        if least >= beta or least == most:
            return least
        if most <= alpha:
            return most

        player, values = game.turn(state), []
        alpha, beta = (-inf, inf) if player == CHANCE else (max(alpha, least), min(beta, most))
        low, high = alpha, beta
        for move in game.moves(state):
            self.clock.tick()
            values.append(value := self._search(game.result(state, move), low, high))
            if player == MAX and value > low:
                low = value
            elif player == MIN and value < high:
                high = value
            if low >= high:
                break
        value = game.back_up(state, values)
        self._bounds.store(
            key, (value if value > alpha else least, value if value < beta else most)
        )
        return value
