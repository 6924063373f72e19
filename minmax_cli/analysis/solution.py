"""Everything that `value` can prove about a position."""

from collections import defaultdict
from contextlib import suppress
from functools import cached_property, partial
from typing import Any

from minmax_cli.core.errors import OutOfTimeError
from minmax_cli.core.history import History
from minmax_cli.core.values import CHANCE, Value, sign
from minmax_cli.search.agenda import Agenda, Task
from minmax_cli.search.engine import Engine

MOST_EXPECTATIONS = 8
PLAYED_WEIGHT = 4


class Findings:
    """Each `prove_` method fills in more. What the time limit leaves unproved stays absent."""

    def __init__(self, history: History, engine: Engine[Any, Any]) -> None:
        self.history = history
        self.engine = engine
        self.moves = history.game.moves(history.state)
        self.value: Value | None = None
        self.distance: int | None = None
        #: Each state of the minmax line of play, with the move made from it.
        self.line: list[tuple[Any, Any]] | None = None
        self.best: dict[Any, bool] = {}
        self.move_values: dict[Any, Value] = {}
        self.move_distances: dict[Any, int] = {}
        #: The value after so many of the moves that were played, from 0.
        self.played_values: dict[int, Value] = {}
        #: By its number, from 1, whether each move that was played was one of the best.
        self.played_best: dict[int, bool] = {}
        #: For each that was not, the best moves in its place, and the distance that they give.
        self.better: dict[int, tuple[list[Any], int]] = {}
        #: For each that lost at once when it need not have, the moves that did not.
        self.defences: dict[int, list[Any]] = {}
        #: By their paths, the chance vertices nearest to hand, each with its children's values.
        self.expectations: dict[tuple[Any, ...], tuple[Any, list[Value]]] = {}
        self._agenda: Agenda | None = None

    @property
    def turn(self) -> str | None:
        """The name of the player to move, or None once the game is finished."""
        history = self.history
        return history.notation.player(history.game.turn(history.state)) if self.moves else None

    @property
    def winner(self) -> int:
        """Who wins under best play, or 0 if it is a draw or not known."""
        if not self.moves:
            return self.history.game.winner(self.history.state)
        return sign(self.value or 0)

    @property
    def best_moves(self) -> list[Any]:
        """All the best moves, or none if any move is in doubt."""
        known = len(self.best) == len(self.moves)
        return [move for move in self.moves if known and self.best[move]]

    def is_mistake(self, number: int) -> bool | None:
        """Whether a player changed the value with the played move of that number, from 1."""
        if self.history.game.turn(self.history.states[number - 1]) == CHANCE:
            return False
        if number in self.played_values and number - 1 in self.played_values:
            return self.played_values[number] != self.played_values[number - 1]
        return None

    def prove_value(self) -> None:
        with suppress(OutOfTimeError):
            self._prove_value()

    def prove_best(self) -> None:
        """The value, the distance and the best moves, and nothing else."""
        with suppress(OutOfTimeError):
            self._prove_value()
            self.distance = self.engine.distance(self.history.state)
            self.best.update(self.engine.clock.share(self._is_best, self.moves))

    def prove_headline(self) -> None:
        """As `prove_all`, but only until the value is known, and its distance if that is quick."""
        with suppress(OutOfTimeError):
            self._planned(True, True).run(until=lambda: self.value is not None)
            self.distance = self.engine.clock.briefly(self.engine.distance, self.history.state)

    def prove_all(self, position: bool = True, played: bool = True) -> None:
        """Everything about the position and its moves, about the moves played, or about both."""
        with suppress(OutOfTimeError):
            self._planned(position, played).run()

    def prove_expectations(self) -> None:
        """At the position, or else at its children and where the line of play ends."""
        game, root = self.history.game, self.history.state
        places: dict[tuple[Any, ...], Any] = {(): root}
        if game.has_chance and game.turn(root) != CHANCE:
            places = {(move,): game.result(root, move) for move in self.moves[:MOST_EXPECTATIONS]}
            if self.line:
                places[tuple(move for _, move in self.line)] = game.result(*self.line[-1])
        for path, state in places.items():
            with suppress(OutOfTimeError):
                if not game.is_leaf(state) and game.turn(state) == CHANCE:
                    values = [self.engine.value(game.result(state, m)) for m in game.moves(state)]
                    self.expectations[path] = state, values

    def _planned(self, position: bool, played: bool) -> Agenda:
        """What needs no search is found here, and so whatever the time limit."""
        if self._agenda:
            return self._agenda
        agenda = self._agenda = Agenda(self.engine.clock)
        # The position's own questions have more of the time than all of its moves together.
        self._weight = 4 * len(self._kinds) + PLAYED_WEIGHT * len(self.history.moves) + 1
        if position:
            for move, (value, distance) in self.engine.at_once(self.history.state).items():
                self.move_values[move], self.move_distances[move] = value, distance
            agenda.add(self._value_task, self._weight)
            for alike in self._kinds:
                agenda.add(partial(self._move_value_task, alike))
        if played and self.history.moves:
            for number in reversed(range(len(self.history.states))):  # the later are the easier
                self._note_defences(number)
                agenda.add(partial(self._history_task, number), PLAYED_WEIGHT)
        return agenda

    def _add(self, task: Task, weight: int = 1) -> None:
        assert self._agenda
        self._agenda.add(task, weight)

    def _prove_value(self) -> None:
        self.value = self.engine.value(self.history.state)

    def _is_best(self, move: Any) -> bool:
        return self.engine.is_best(self.history.state, move)

    def _value_task(self) -> None:
        self.value = self.engine.value(self.history.state)
        if self.moves and (move := self.engine.proving_move(self.history.state)) is not None:
            self.move_values[move] = self.value
        mover = self.history.game.turn(self.history.state)
        if mover * self.value == -self.history.game.top_payoff:  # every move loses
            self.move_values.update(dict.fromkeys(self.moves, self.value))
        self._add(self._distance_task, self._weight)

    def _distance_task(self) -> None:
        self.distance = self.engine.distance(self.history.state)
        self._add(self._line_task, self._weight)
        for alike in self._kinds:
            self._add(partial(self._best_task, alike), PLAYED_WEIGHT)

    def _line_task(self) -> None:
        self.line = list(self.engine.line(self.history.state))

    def _best_task(self, alike: list[Any]) -> None:
        best = self._is_best(alike[0])
        self.best |= dict.fromkeys(alike, best)
        if best and self.value is not None:
            self.move_values |= dict.fromkeys(alike, self.value)
            if self.value and self.distance and self.history.game.distance_breaks_ties:
                self.move_distances |= dict.fromkeys(alike, self.distance)

    def _move_value_task(self, alike: list[Any]) -> None:
        child = self.history.game.result(self.history.state, alike[0])
        known = [self.move_values[move] for move in alike if move in self.move_values]
        value = known[0] if known else self.engine.value(child)
        self.move_values |= dict.fromkeys(alike, value)
        wins = self.history.game.turn(self.history.state) * value > 0
        self._add(partial(self._move_distance_task, alike, child), PLAYED_WEIGHT if wins else 1)

    def _move_distance_task(self, alike: list[Any], child: Any) -> None:
        distance = self.move_distances.get(alike[0]) or self.engine.distance(child) + 1
        self.move_distances |= dict.fromkeys(alike, distance)

    @cached_property
    def _kinds(self) -> list[list[Any]]:
        """The moves, with those that lead to symmetric states together: one proof serves them."""
        game, kinds = self.history.game, defaultdict(list)
        for move in self.moves:
            kinds[game.canonical(game.result(self.history.state, move))].append(move)
        return list(kinds.values())

    def _note_defences(self, number: int) -> None:
        if number == len(self.history.moves) or self.history.game.is_score(0):
            return
        state, game = self.history.states[number], self.history.game
        losing = {m for m, (v, _) in self.engine.at_once(state).items() if game.turn(state) * v < 0}
        others = [move for move in game.moves(state) if move not in losing]
        if others and self.history.moves[number] in losing:
            self.defences[number + 1], self.played_best[number + 1] = others, False

    def _history_task(self, number: int) -> None:
        self.played_values[number] = self.engine.value(self.history.states[number])
        for played in number, number + 1:
            if played - 1 in self.played_values and played in self.played_values:
                self._add(partial(self._played_task, played), PLAYED_WEIGHT)

    def _played_task(self, number: int) -> None:
        state, move = self.history.states[number - 1], self.history.moves[number - 1]
        self.played_best[number] = not self.is_mistake(number) and self.engine.is_best(state, move)
        if not self.played_best[number] and self.history.game.turn(state) != CHANCE:
            self.better[number] = self.engine.best_moves(state), self.engine.distance(state)
