"""Everything that `value` can prove about a position, in the order that it is proved."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from minmax_cli.core.errors import OutOfTimeError
from minmax_cli.core.setup import Setup
from minmax_cli.core.values import CHANCE, Value, sign
from minmax_cli.search.engine import Engine

MOST_EXPECTATIONS = 8


class Findings:
    """Each `prove_` method fills in more. What the time limit leaves unproved stays absent."""

    def __init__(self, setup: Setup, engine: Engine[Any, Any]) -> None:
        self.setup = setup
        self.engine = engine
        self.moves = setup.game.moves(setup.state)
        self.value: Value | None = None
        self.distance: int | None = None
        #: Each state of the minmax line of play, with the move made from it.
        self.line: list[tuple[Any, Any]] | None = None
        self.best: dict[Any, bool] = {}
        self.move_values: dict[Any, Value] = {}
        self.move_distances: dict[Any, int] = {}
        #: The value after so many of the moves that were played, from 0.
        self.history: dict[int, Value] = {}
        #: By its number, from 1, whether each move that was played was one of the best.
        self.played_best: dict[int, bool] = {}
        #: For each that was not, the best moves in its place, and the distance that they give.
        self.better: dict[int, tuple[list[Any], int]] = {}
        #: By their paths, the chance vertices nearest to hand, each with its children's values.
        self.expectations: dict[tuple[Any, ...], tuple[Any, list[Value]]] = {}

    def prove(self, *steps: Callable[[], None]) -> "Findings":
        """Take these steps, or all of them, for as long as the time lasts."""
        everything = self.prove_distance, self.prove_line, self.prove_moves, self.prove_played
        with suppress(OutOfTimeError):
            for step in steps or everything:
                step()
        return self

    @property
    def turn(self) -> str | None:
        """The name of the player to move, or None once the game is finished."""
        setup = self.setup
        return setup.notation.player(setup.game.turn(setup.state)) if self.moves else None

    @property
    def winner(self) -> int:
        """Who wins under best play, or 0 if it is a draw or not known."""
        if not self.moves:
            return self.setup.game.winner(self.setup.state)
        return sign(self.value or 0)

    @property
    def best_moves(self) -> list[Any]:
        """All the best moves, or none if any move is in doubt."""
        known = len(self.best) == len(self.moves)
        return [move for move in self.moves if known and self.best[move]]

    def is_mistake(self, number: int) -> bool | None:
        """Whether a player changed the value with the played move of that number, from 1."""
        if self.setup.game.turn(self.setup.states[number - 1]) == CHANCE:
            return False
        if number in self.history and number - 1 in self.history:
            return self.history[number] != self.history[number - 1]
        return None

    def prove_value(self) -> None:
        self.value = self.history[len(self.setup.moves)] = self.engine.value(self.setup.state)

    def prove_distance(self) -> None:
        self.prove_value()
        self.distance = self.engine.distance(self.setup.state)

    def prove_distance_if_quick(self) -> None:
        self.prove_value()
        self.distance = self.engine.clock.briefly(self.engine.distance, self.setup.state)

    def prove_line(self) -> None:
        self.line = list(self.engine.line(self.setup.state))

    def prove_best(self) -> None:
        is_best = partial(self.engine.is_best, self.setup.state)
        for move, best in self.engine.clock.share(is_best, self.moves):
            self.best[move] = best
            if best and self.setup.game.distance_breaks_ties:  # it has the position's own outcome
                self.move_values[move] = self.engine.value(self.setup.state)
                self.move_distances[move] = self.engine.distance(self.setup.state)

    def prove_moves(self) -> None:
        engine, share = self.engine, self.engine.clock.share
        child = partial(self.setup.game.result, self.setup.state)
        self.prove_best()
        self.move_values.update(share(lambda move: engine.value(child(move)), self.moves))
        self.move_distances.update(share(lambda move: engine.distance(child(move)) + 1, self.moves))

    def prove_expectations(self) -> None:
        """At the position, or else at its children and where the line of play ends."""
        game, root = self.setup.game, self.setup.state
        places: dict[tuple[Any, ...], Any] = {(): root}
        if game.has_chance and game.turn(root) != CHANCE:
            places = {(move,): game.result(root, move) for move in self.moves[:MOST_EXPECTATIONS]}
            if self.line:
                places[tuple(move for _, move in self.line)] = game.result(*self.line[-1])
        for path, state in places.items():
            if not game.is_leaf(state) and game.turn(state) == CHANCE:
                values = [self.engine.value(game.result(state, m)) for m in game.moves(state)]
                self.expectations[path] = state, values

    def prove_played(self) -> None:
        """From the last move back, since the later positions are the easier ones."""
        states = self.setup.states
        for number in reversed(range(len(states))):
            self.history[number] = self.engine.value(states[number])
        for number in reversed(range(1, len(states))):
            state, move = states[number - 1], self.setup.moves[number - 1]
            self.played_best[number] = not self.is_mistake(number) and self.engine.is_best(
                state, move
            )
            if not self.played_best[number] and self.setup.game.turn(state) != CHANCE:
                self.better[number] = self.engine.best_moves(state), self.engine.distance(state)
