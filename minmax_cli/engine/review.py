"""What has been proved about the moves that were played. They are numbered from 1."""

from functools import partial
from typing import NamedTuple

from minmax_cli.engine.agenda import Agenda
from minmax_cli.engine.engine import Engine
from minmax_cli.engine.history import History
from minmax_cli.game import CHANCE, AnyMove, Player, Value

REVIEW_WEIGHT = 4  # the share of the time for each move


class Better(NamedTuple):
    """The best moves, where another was played, and the distance that they give."""

    moves: list[AnyMove]
    distance: int


class Review:
    def __init__(self, history: History, engine: Engine) -> None:
        self.history, self.engine = history, engine
        #: The value after so many moves, from 0.
        self.values: dict[int, Value] = {}
        self.was_best: dict[int, bool | None] = {}
        self._mistakes: dict[int, bool | None] = {}
        self.better: dict[int, Better] = {}
        #: For each move that lost at once when it need not have, the moves that did not.
        self.defences: dict[int, list[AnyMove]] = {}

    def mover(self, number: int) -> Player:
        return self.history.game.turn(self.history.states[number - 1])

    def is_mistake(self, number: int) -> bool | None:
        """Whether a player changed the value with that move. None if that is not known."""
        return False if self.mover(number) == CHANCE else self._mistakes.get(number)

    def prove(self) -> None:
        with self.engine.until_time_is_up():
            agenda = Agenda(self.engine.clock)
            self.plan(agenda)
            agenda.run()

    def plan(self, agenda: Agenda) -> None:
        if not self.history.moves:
            return
        for number in reversed(range(len(self.history.states))):  # the later are the easier
            if number:
                self._find_defences(number)
            agenda.add(partial(self._find_value, agenda, number), REVIEW_WEIGHT)

    def _is_valued(self, number: int) -> bool:
        return number - 1 in self.values and number in self.values

    def _find_defences(self, number: int) -> None:
        game, state = self.history.game, self.history.states[number - 1]
        if game.has_scores:
            return
        outcomes = self.engine.at_once(state).items()
        losing = {move for move, (value, _) in outcomes if self.mover(number) * value < 0}
        others = [move for move in game.moves(state) if move not in losing]
        if others and self.history.moves[number - 1] in losing:
            self.defences[number], self.was_best[number] = others, False

    def _find_value(self, agenda: Agenda, number: int) -> None:
        self.values[number] = self.engine.value(self.history.states[number])
        for neighbour in filter(self._is_valued, (number, number + 1)):
            self._mistakes[neighbour] = self.engine.is_mistake(*self.history.played[neighbour - 1])
            agenda.add(partial(self._find_whether_best, neighbour), REVIEW_WEIGHT)

    def _find_whether_best(self, number: int) -> None:
        state, move = self.history.played[number - 1]
        self.was_best[number] = not self.is_mistake(number) and self.engine.is_best(state, move)
        if self.was_best[number] is False and self.mover(number) != CHANCE:
            self.better[number] = Better(self.engine.best_moves(state), self.engine.distance(state))
