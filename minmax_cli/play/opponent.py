"""How the computer chooses its move in `play`."""

from contextlib import suppress
from functools import partial
from random import Random
from typing import NamedTuple

from minmax_cli.engine.agenda import Agenda, in_turns
from minmax_cli.engine.engine import Engine
from minmax_cli.errors import OutOfTimeError, TooLargeError
from minmax_cli.game import CHANCE, AnyMove, AnyState
from minmax_cli.play.unproved import Deepening, Judgement

# How often each opponent thinks a move through. Otherwise it sees one or two moves ahead.
CARE = {"perfect": 1.0, "medium": 0.5, "easy": 0.0}
# Before a full search, this many promising moves each get this many nodes to be shown to lose.
GUESSES = 12
NODES_A_GUESS = 60
SOLVING_WEIGHT = 3  # its share of the nodes, beside deepening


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
        choice = Choice(moves[0], unproved=True)
        with self.engine.until_time_is_up():
            if self._random.random() >= CARE[self.strength]:
                choice = self._glance(state, moves)
            elif self.game.traits.is_users_own:
                choice = self._solve_or_deepen(state, moves)
            elif self.engine.adviser.is_out_of_reach(state):
                choice = self._judge(state)
            else:
                choice = self._think(state, moves)
        return choice

    def _glance(self, state: AnyState, shuffled: list[AnyMove]) -> Choice:
        if wins := self.game.winning_moves(state):
            return Choice(self._random.choice(wins))
        loses = self._loses_at_once if self.strength == "easy" else self._loses_next_move
        return Choice(next((move for move in shuffled if not loses(state, move)), shuffled[0]))

    def _solve_or_deepen(self, state: AnyState, shuffled: list[AnyMove]) -> Choice:
        """The two searches take turns, since nothing says whether the game can be solved."""
        engine, deepening = self.engine, Deepening(self.engine, state, shuffled[0])
        proved: list[AnyMove] = []

        def solve() -> None:
            likeliest_first = [deepening.move, *shuffled]
            with suppress(TooLargeError):
                proved.append(next(filter(partial(engine.keeps_value, state), likeliest_first)))

        agenda = Agenda(engine.clock)
        agenda.add(deepening.deepen)
        agenda.add(solve, SOLVING_WEIGHT)
        with suppress(OutOfTimeError, TooLargeError):
            agenda.run(until=lambda: bool(proved))
            if proved:
                proved.append(self._first_best(state, shuffled))
        return Choice(proved[-1]) if proved else Choice(deepening.move, unproved=True)

    def _first_best(self, state: AnyState, moves: list[AnyMove]) -> AnyMove:
        answers = in_turns(self.engine.clock, partial(self.engine.is_best, state), moves)
        return next(move for move, is_best in answers if is_best)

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
            choice = Choice(self._first_best(state, shuffled))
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
