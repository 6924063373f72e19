"""Iterative deepening: a move from ever more levels, where the whole game is too large to solve."""

from minmax_cli.engine.endless import LONGEST_GAME
from minmax_cli.engine.engine import Engine
from minmax_cli.engine.subtree import Subtree
from minmax_cli.engine.values import sign
from minmax_cli.game import AnyMove, AnyState, Value

DECISIVE = 10**9  # so that a game that is won counts for more than any estimate


class Deepening:
    def __init__(self, engine: Engine, state: AnyState, move: AnyMove) -> None:
        """`move` is the one to play until a level has been searched."""
        self.game, self.clock, self.state = engine.game, engine.clock, state
        self.move = move
        self._estimate = self.game.heuristics().get("given")
        self._depth = 0
        self._engine = self._one_level_deeper()

    def deepen(self) -> None:
        """Go on until a win or a loss is in sight. If it is stopped, it resumes where it was."""
        root, mover = (self.state, 0), self.game.turn(self.state)
        while self._depth < LONGEST_GAME:
            self.clock.tick()
            value = mover * self._engine.value(root)
            if value < -DECISIVE and self._depth > 1:
                return  # every move loses, and the last one chosen holds out longest
            moves = [self.move, *self.game.moves(self.state)]
            self.move = next(move for move in moves if self._engine.keeps_value(root, move))
            if value > DECISIVE:
                return
            self._engine = self._one_level_deeper()

    def _one_level_deeper(self) -> Engine:
        self._depth += 1
        return Engine(Subtree(self.game, self._depth, self._score), self.clock)

    def _score(self, state: AnyState) -> Value:
        if self.game.is_leaf(state):
            payoff = self.game.payoff(state)
            return payoff + sign(payoff) * DECISIVE
        return self._estimate(state) if self._estimate else 0
