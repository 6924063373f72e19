"""A user's game at the speed of their own code, for the solver.

Each method asks the user's, and takes an answer that is plainly in order. Anything else, and any
exception, is asked again of the checked rules, which convert it or say what is wrong with it.
"""

from collections.abc import Callable, Hashable, Sequence
from itertools import islice
from time import monotonic
from typing import Any, NamedTuple

from minmax_cli.core.floats import LARGEST
from minmax_cli.core.rules import AnyRules, Deadline, Rules
from minmax_cli.core.values import Player, Value
from minmax_cli.games.own.inspection import overrides
from minmax_cli.games.own.rules import MOST_MOVES, CheckedRules

MOST_REMEMBERED = 50_000  # moves, or lists of probabilities
FAULTS = Exception, SystemExit


class Named(NamedTuple):
    """A move that cannot be a key, and so goes by its name."""

    name: str


class QuickRules(Rules[Hashable, Any]):
    def __init__(self, checked: CheckedRules, clock: Deadline) -> None:
        self.traits = checked.traits
        self._checked, self._game, self._clock = checked, checked.game, clock
        #: Moves whose names have been checked, and are all different.
        self._sound_moves: set[object] = set()
        self._names: set[str] = set()
        self._has_probabilities = overrides(type(checked.game), "probability")
        self._weights: dict[tuple[Value, ...], Sequence[int]] = {}

    def moves(self, state: Hashable) -> Sequence[Any]:
        if monotonic() > self._clock.deadline:
            self._clock.check_time()
        try:
            moves = self._game.moves(state)
            if type(moves) is not list and not isinstance(moves, set | frozenset):
                moves = list(islice(moves, MOST_MOVES + 1))
            distinct = set(moves)
            if len(distinct) == len(moves) and distinct <= self._sound_moves:
                # A set's order would change from run to run, and a list may be used again.
                return moves[:] if type(moves) is list else sorted(moves, key=str)
        except FAULTS:
            pass
        return self._checked_moves(state)

    def _checked_moves(self, state: Hashable) -> Sequence[Any]:
        named = self._checked.named_moves(state)
        try:
            hash(tuple(named.values()))
        except FAULTS:
            return list(map(Named, named))
        for name, move in named.items():
            if name not in self._names and len(self._names) < MOST_REMEMBERED:
                self._names.add(name)
                self._sound_moves.add(move)
        return list(named.values())

    def result(self, state: Hashable, move: Any) -> Hashable:
        if monotonic() > self._clock.deadline:
            self._clock.check_time()
        if type(move) is Named:
            return self._checked.child(state, move.name)
        try:
            child: Hashable = self._game.result(state, move)
            hash(child)
        except FAULTS:
            return self._checked.checked_result(state, move)
        return child

    def turn(self, state: Hashable) -> Player:
        try:
            turn = self._game.turn(state)
            if type(turn) is int and -1 <= turn <= 1:
                return turn
        except FAULTS:
            pass
        return self._checked.checked_turn(state)

    def payoff(self, state: Hashable) -> Value:
        try:
            payoff = self._game.payoff(state)
            if type(payoff) is int and abs(payoff) < LARGEST:
                return payoff
        except FAULTS:
            pass
        return self._checked.payoff(state)

    def canonical(self, state: Hashable) -> Hashable:
        if not self.traits.has_symmetry:
            return state
        try:
            key = self._game.canonical(state), self._game.turn(state)
            hash(key)
        except FAULTS:
            return self._checked.canonical(state)
        return key

    def weights(self, state: Hashable, moves: Sequence[Any]) -> tuple[Sequence[Any], Sequence[int]]:
        if not self._has_probabilities:
            return moves, [1] * len(moves)
        try:
            shares = tuple([self._game.probability(state, move) for move in moves])
            if shares in self._weights:
                return moves, self._weights[shares]
        except FAULTS:
            shares = ()
        names, weights = self._checked.weights(state, self._checked.moves(state))
        if len(names) == len(shares) and len(self._weights) < MOST_REMEMBERED:
            self._weights[shares] = weights
        return list(map(Named, names)), weights

    def hint(self) -> Callable[[Hashable], Value] | None:
        return self._estimate if self._checked.heuristics() else None

    def _estimate(self, state: Hashable) -> Value:
        """It only orders the moves, so one that fails costs time and not the answer."""
        try:
            return float(self._game.estimate(state))
        except FAULTS:
            return 0

    def refuse_as_endless(self) -> None:
        self._checked.refuse_as_endless()


class UsersGame(CheckedRules):
    def for_search(self, clock: Deadline) -> AnyRules:
        return QuickRules(self, clock)
