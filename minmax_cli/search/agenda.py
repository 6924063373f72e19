"""Share the time among many questions, so that no easy one waits behind a hard one."""

from collections.abc import Callable
from heapq import heappop, heappush
from itertools import count

from minmax_cli.search.clock import Clock

FIRST_TURN = 32  # nodes, for each unit of weight

Task = Callable[[], None]


class Agenda:
    """Each task in turn gets an allowance, which doubles whenever it proves too small."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._order = count()
        self._tasks: list[tuple[int, int, int, Task]] = []

    def add(self, task: Task, weight: int = 1) -> None:
        """A task has `weight` times the nodes of one with weight 1. It may add others."""
        heappush(self._tasks, (FIRST_TURN, next(self._order), weight, task))

    def run(self, until: Callable[[], bool] = lambda: False) -> None:
        while self._tasks and not until():
            turn, order, weight, task = heappop(self._tasks)
            if not self._tasks:
                task()
            elif self._clock.attempt(turn * weight, _finished, task) is None:
                heappush(self._tasks, (2 * turn, order, weight, task))


def _finished(task: Task) -> bool:
    task()
    return True
