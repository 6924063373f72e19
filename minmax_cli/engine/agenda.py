"""Share the time among many questions, so that no easy one waits behind a hard one."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple, TypeVar

from minmax_cli.engine.clock import Clock

FIRST_TURN = 32  # nodes, for each unit of weight
WEIGHT_IN_TURNS = 8

Task = Callable[[], None]
Item = TypeVar("Item")
Answer = TypeVar("Answer")


class Turn(NamedTuple):
    """A task waiting in a heap, so that the one with the smallest allowance goes next."""

    nodes: int  # for each unit of weight
    order: int
    weight: int
    task: Task


class Agenda:
    """Each task in turn gets an allowance, which doubles whenever it proves too small."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._order = count()
        self._turns: list[Turn] = []

    def __bool__(self) -> bool:
        return bool(self._turns)

    def add(self, task: Task, weight: int = 1) -> None:
        """A task has `weight` times the nodes of one with weight 1. It may add others."""
        heappush(self._turns, Turn(FIRST_TURN, next(self._order), weight, task))

    def run(self, until: Callable[[], bool] = lambda: False) -> None:
        while self._turns and not until():
            if len(self._turns) == 1:
                heappop(self._turns).task()  # which keeps nobody waiting
            else:
                self.give_a_turn()

    def give_a_turn(self) -> None:
        """To the task that has had least. If it is interrupted, it keeps its place."""
        turn = heappop(self._turns)
        try:
            is_finished = self._clock.attempt(turn.nodes * turn.weight, _finished, turn.task)
        except BaseException:
            heappush(self._turns, turn)
            raise
        if not is_finished:
            heappush(self._turns, turn._replace(nodes=2 * turn.nodes))


def _finished(task: Task) -> bool:
    task()
    return True


def in_turns(
    clock: Clock, question: Callable[[Item], Answer], items: Iterable[Item]
) -> Iterator[tuple[Item, Answer]]:
    """Each item with its answer, the easy ones first."""
    agenda = Agenda(clock)
    answered: list[tuple[Item, Answer]] = []

    def ask(item: Item) -> None:
        answered.append((item, question(item)))

    for item in items:
        agenda.add(partial(ask, item), WEIGHT_IN_TURNS)
    while agenda:
        agenda.run(until=lambda: bool(answered))
        yield answered.pop()
