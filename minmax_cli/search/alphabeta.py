"""The solver that suits any game."""

from collections.abc import Hashable
from math import inf

from minmax_cli.core.game import Move, State
from minmax_cli.core.rules import Rules
from minmax_cli.core.values import CHANCE, MAX, MIN, Value
from minmax_cli.search.clock import Clock
from minmax_cli.search.solver import Solver
from minmax_cli.search.table import Table


class AlphaBetaSolver(Solver[State, Move]):
    """Alpha-beta with a table of bounds, in which symmetric states share an entry."""

    def __init__(self, game: Rules[State, Move], clock: Clock) -> None:
        super().__init__(game, clock)
        #: The least and the most that each state is known to be worth.
        self._bounds: Table[Hashable, tuple[Value, Value]] = Table(2 * self.capacity)

    def prove_value(self, state: State) -> Value:
        return self._search(state, -self.game.traits.top_payoff, self.game.traits.top_payoff)

    def prove_distance(self, state: State) -> int:
        game, value = self.game, self.value(state)
        distances = []
        for move in game.moves(state):
            self.clock.tick()
            child = game.result(state, move)
            if self.value(child) == value:
                distances.append(1 + self.distance(child))
                if value == 0 or not game.traits.distance_breaks_ties:
                    break
        return min(distances) if game.turn(state) * value > 0 else max(distances)

    def _search(self, state: State, alpha: Value, beta: Value) -> Value:
        """As `textbook.alphabeta`: a result at or outside the window is only a bound."""
        game = self.game
        if game.is_leaf(state):
            return game.payoff(state)
        key = game.canonical(state)
        least, most = self._bounds.get(key) or (-game.traits.top_payoff, game.traits.top_payoff)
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
