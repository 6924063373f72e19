"""How the computer chooses its move in `play`."""

from contextlib import suppress
from functools import partial
from random import Random
from typing import NamedTuple

from minmax_cli.analysis.judgement import Judgement
from minmax_cli.core.errors import OutOfTimeError
from minmax_cli.core.game import AnyMove, AnyState
from minmax_cli.core.values import CHANCE
from minmax_cli.search.agenda import in_turns
from minmax_cli.search.engine import Engine

# How often each opponent thinks a move through. Otherwise it sees one or two moves ahead.
CARE = {"perfect": 1.0, "medium": 0.5, "easy": 0.0}
# Before a full search, this many promising moves each get this many nodes to be shown to lose.
GUESSES = 12
NODES_A_GUESS = 60


class Choice(NamedTuple):
    move: AnyMove
    unproved: bool = False  # the time ran out before it was shown to keep the value


class Opponent:
    def __init__(self, engine: Engine, strength: str, seed: int | None) -> None:
        self.engine, self.game = engine, engine.game
        self.strength = strength
        self._random = Random(seed)

    def choose(self, state: AnyState) -> Choice:
        moves = list(self.game.moves(state))
        if self.game.turn(state) == CHANCE:
            weights = [float(self.game.probability(state, move)) for move in moves]
            return Choice(self._random.choices(moves, weights)[0])
        self._random.shuffle(moves)
        if self._random.random() < CARE[self.strength]:
            if self.engine.adviser.is_out_of_reach(state):
                return self._judge(state)
            return self._think(state, moves)
        if wins := self.game.winning_moves(state):
            return Choice(self._random.choice(wins))
        look_ahead = self._loses_at_once if self.strength == "easy" else self._loses_next_move
        return Choice(next((move for move in moves if not look_ahead(state, move)), moves[0]))

    def _think(self, state: AnyState, shuffled: list[AnyMove]) -> Choice:
        """Each step improves on the last, so the time limit finds a sensible move ready."""
        engine = self.engine
        ranked = self.game.winning_moves(state) or list(engine.adviser.promising_moves(state))
        fatal = engine.at_once(state)
        safe = (m for m in ranked if m not in fatal and not self._loses_next_move(state, m))
        choice = Choice(next(safe, ranked[0]), unproved=True)
        with suppress(OutOfTimeError):
            for move in ranked[:GUESSES]:
                if not self._seems_lost(state, move):
                    choice = Choice(move, unproved=True)
                    break
            if self.game.turn(state) * engine.value(state) == -self.game.traits.top_payoff:
                choice = Choice(choice.move)  # every move loses
            else:
                keeping = in_turns(engine.clock, partial(engine.keeps_value, state), ranked)
                choice = next((Choice(move) for move, keeps in keeping if keeps), choice)
            best = in_turns(engine.clock, partial(engine.is_best, state), shuffled)
            choice = next(Choice(move) for move, is_best in best if is_best)
        return choice

    def _judge(self, state: AnyState) -> Choice:
        judgement = Judgement(self.engine, state)
        with suppress(OutOfTimeError):
            judgement.think()
        return Choice(judgement.move, unproved=not judgement.wins)

    def _loses_at_once(self, state: AnyState, move: AnyMove) -> bool:
        child = self.game.result(state, move)
        return self.game.is_leaf(child) and self.game.winner(child) == -self.game.turn(state)

    def _loses_next_move(self, state: AnyState, move: AnyMove) -> bool:
        child = self.game.result(state, move)
        if self.game.is_leaf(child) or self.game.turn(child) != -self.game.turn(state):
            return self._loses_at_once(state, move)
        return bool(self.game.winning_moves(child))

    def _seems_lost(self, state: AnyState, move: AnyMove) -> bool:
        if self._loses_next_move(state, move):
            return True
        child = self.game.result(state, move)
        value = self.engine.clock.attempt(NODES_A_GUESS, self.engine.value, child)
        return value is not None and self.game.turn(state) * value < 0
