"""What `value` has proved about a position: its value, its moves and the line of play.

>>> from minmax_cli.games.registry import set_up
>>> history = set_up("XO./.../...")
>>> solution = Solution(history, Engine(history.game))
>>> solution.prove_all()
>>> solution.value, solution.distance, list(map(history.notation.move, solution.best_moves))
(1, 5, ['a2', 'b2', 'a3'])
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property, partial

from minmax_cli.engine.agenda import Agenda, in_turns
from minmax_cli.engine.engine import Ending, Engine
from minmax_cli.engine.history import History
from minmax_cli.engine.review import REVIEW_WEIGHT, Review
from minmax_cli.engine.solver import Case
from minmax_cli.engine.values import sign, worth_to
from minmax_cli.game import AnyMove, AnyState, Value

# The shares of the time. The position's own questions have more than all of its moves together.
MOVE_WEIGHT = 1
WINNING_MOVE_WEIGHT = 4

Alike = list[AnyMove]  # moves that lead to symmetric states, so that one proof serves them all


class Solution:
    """Each `prove_` method fills in more. What the time limit leaves unproved stays absent."""

    def __init__(self, history: History, engine: Engine) -> None:
        self.history, self.engine = history, engine
        self.game, self.state = history.game, history.state
        self.moves = self.game.moves(self.state)
        self.value: Value | None = None
        self.distance: int | None = None  # which endless play has none of
        self.ending: Ending | None = None
        #: Each state of the minmax line of play, with the move made from it.
        self.line: list[tuple[AnyState, AnyMove]] | None = None
        self.best: dict[AnyMove, bool | None] = {}
        self.move_values: dict[AnyMove, Value] = {}
        self.move_distances: dict[AnyMove, int] = {}
        self.move_endings: dict[AnyMove, Ending] = {}
        self.cases: Sequence[Case] = ()
        self.review = Review(history, engine)
        self._agenda = Agenda(engine.clock)
        self._is_planned = False

    @property
    def turn(self) -> str | None:
        """The name of the player to move, or None once the game is finished."""
        return self.history.notation.mover(self.state) if self.moves else None

    @property
    def winner(self) -> int:
        """Who wins under best play, or 0 if it is a draw or not known."""
        return sign(self.value or 0) if self.moves else self.game.winner(self.state)

    @property
    def best_moves(self) -> list[AnyMove]:
        """All the best moves, or none if any move is in doubt."""
        all_are_known = len(self.best) == len(self.moves)
        return [move for move in self.moves if all_are_known and self.best[move]]

    def prove_value(self) -> None:
        with self.engine.until_time_is_up():
            self.value, self.cases = self.engine.value(self.state), self.engine.cases(self.state)

    def prove_best(self) -> None:
        """The value, the distance and the best moves, and nothing else."""
        engine = self.engine
        with self.engine.until_time_is_up():
            self.value = engine.value(self.state)
            self.distance, self.ending = self._length_of_line(self.state)
            self.best.update(
                in_turns(engine.clock, partial(engine.is_best, self.state), self.moves)
            )

    def prove_headline(self) -> None:
        """As `prove_all`, but only until the value is known, and its distance if that is quick."""
        with self.engine.until_time_is_up():
            self._plan(with_review=True)
            self._agenda.run(until=lambda: self.value is not None)
            if known := self.engine.clock.briefly(self._length_of_line, self.state):
                self.distance, self.ending = known

    def prove_all(self, with_review: bool = True) -> None:
        with self.engine.until_time_is_up():
            self._plan(with_review)
            self._agenda.run()

    def _plan(self, with_review: bool) -> None:
        """What needs no search is found here, and so whatever the time limit."""
        if self._is_planned:
            return
        self._is_planned = True
        for move, (value, distance) in self.engine.at_once(self.state).items():
            self.move_values[move], self.move_distances[move] = value, distance
        self._agenda.add(self._find_value, self._own_weight)
        for alike in self._moves_by_symmetry:
            self._agenda.add(partial(self._find_move_value, alike), MOVE_WEIGHT)
        if with_review:
            self.review.plan(self._agenda)

    @property
    def _own_weight(self) -> int:
        of_moves = WINNING_MOVE_WEIGHT * len(self._moves_by_symmetry)
        return of_moves + REVIEW_WEIGHT * len(self.history.moves) + 1

    @cached_property
    def _moves_by_symmetry(self) -> list[Alike]:
        by_child = defaultdict(list)
        for move in self.moves:
            by_child[self.game.canonical(self.game.result(self.state, move))].append(move)
        return list(by_child.values())

    def _find_value(self) -> None:
        self.value, self.cases = self.engine.value(self.state), self.engine.cases(self.state)
        if self.moves and (move := self.engine.proving_move(self.state)) is not None:
            self.move_values[move] = self.value
        worth = worth_to(self.game.turn(self.state), self.value)
        every_move_loses = worth == -self.game.traits.top_payoff
        if every_move_loses:
            self.move_values.update(dict.fromkeys(self.moves, self.value))
        self._agenda.add(self._find_distance, self._own_weight)

    def _find_distance(self) -> None:
        self.distance, self.ending = self._length_of_line(self.state)
        if self.ending is not Ending.UNKNOWN:
            self._agenda.add(self._find_line, self._own_weight)
        for alike in self._moves_by_symmetry:
            self._agenda.add(partial(self._find_whether_best, alike), WINNING_MOVE_WEIGHT)

    def _find_line(self) -> None:
        self.line = list(self.engine.line(self.state))

    def _find_whether_best(self, alike: Alike) -> None:
        is_best = self.engine.is_best(self.state, alike[0])
        self.best |= dict.fromkeys(alike, is_best)
        if is_best and self.value is not None and self.game.traits.has_opponents:
            self.move_values |= dict.fromkeys(alike, self.value)
            if self.value and self.distance and self.game.traits.distance_breaks_ties:
                self.move_distances |= dict.fromkeys(alike, self.distance)

    def _find_move_value(self, alike: Alike) -> None:
        child = self.game.result(self.state, alike[0])
        known = [self.move_values[move] for move in alike if move in self.move_values]
        value = known[0] if known else self.engine.value(child)
        self.move_values |= dict.fromkeys(alike, value)
        wins = worth_to(self.game.turn(self.state), value) > 0
        weight = WINNING_MOVE_WEIGHT if wins else MOVE_WEIGHT
        self._agenda.add(partial(self._find_move_distance, alike, child), weight)

    def _find_move_distance(self, alike: Alike, child: AnyState) -> None:
        distance = self.move_distances.get(alike[0]) or self.engine.distance(child) + 1
        ending = self.engine.ending(child)
        self.move_endings |= dict.fromkeys(alike, ending)
        if ending.has_a_distance:
            self.move_distances |= dict.fromkeys(alike, distance)

    def _length_of_line(self, state: AnyState) -> tuple[int | None, Ending]:
        distance, ending = self.engine.distance(state), self.engine.ending(state)
        return distance if ending.has_a_distance else None, ending
