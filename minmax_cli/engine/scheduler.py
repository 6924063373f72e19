"""Share the search time among many questions, so that an easy one never waits for a hard one.

`minmax value` asks for the value of a position and of each of its moves. Some of those questions
take a moment and others take hours, and we cannot tell which in advance. So each question in turn
gets a small budget of search nodes. If the budget is not enough, the question goes back in the
queue with twice the budget. Little work is lost, because the solver caches what each try proves.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from minmax_cli.engine.clock import Answer, Clock, Item

# The nodes for a task's first try. This is multiplied by the task's *weight*, which says how large
# a share of the search the task should get.
FIRST_BUDGET_NODES = 32
# Every question in `easiest_first` has this weight, so the questions get equal shares. The number
# only sets the size of each first try, which is 8 * 32 nodes.
QUESTION_WEIGHT = 8

# A task stores its own result. It may be stopped at any node and later run again from its start.
Task = Callable[[], None]


class _QueuedTask(NamedTuple):
    """An entry in the queue. Entries are sorted by their first two fields.

    `budget_per_weight` doubles after each unfinished try, so the least-tried task goes first. Among
    equally tried tasks, the task that was added earliest goes first.
    """

    budget_per_weight: int
    sequence_number: int
    weight: int
    task: Task


class Scheduler:
    """A queue of tasks that take turns to search. As a bool, it says whether any task is left."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._sequence_numbers = count()
        self._queue: list[_QueuedTask] = []

    def __bool__(self) -> bool:
        return bool(self._queue)

    def add(self, task: Task, weight: int = 1) -> None:
        """Queue a task, with a share of the nodes that is proportional to its weight.

        A task that is running may add further tasks.
        """
        entry = _QueuedTask(FIRST_BUDGET_NODES, next(self._sequence_numbers), weight, task)
        heappush(self._queue, entry)

    def run(self, until: Callable[[], bool] = lambda: False) -> None:
        """Run tasks until all are finished, or until `until()` is true."""
        while self._queue and not until():
            if len(self._queue) == 1:
                # No other task is waiting, so this one needs no budget.
                heappop(self._queue).task()
            else:
                self.run_next_task()

    def run_next_task(self) -> None:
        """Give one try to the next task. A task that raises an exception keeps its place."""
        entry = heappop(self._queue)
        try:
            finished = self._clock.attempt(
                entry.budget_per_weight * entry.weight, _run_to_end, entry.task
            )
        except BaseException:
            heappush(self._queue, entry)
            raise
        if not finished:
            heappush(self._queue, entry._replace(budget_per_weight=2 * entry.budget_per_weight))


def _run_to_end(task: Task) -> bool:
    """Run the task and return True. If the task is stopped, `Clock.attempt` gives None instead."""
    task()
    return True


def easiest_first(
    clock: Clock, question: Callable[[Item], Answer], items: Iterable[Item]
) -> Iterator[tuple[Item, Answer]]:
    """Yield each item with `question(item)`, in the order in which the answers are found."""
    scheduler = Scheduler(clock)
    answered: list[tuple[Item, Answer]] = []

    def ask(item: Item) -> None:
        answered.append((item, question(item)))

    for item in items:
        scheduler.add(partial(ask, item), QUESTION_WEIGHT)
    while scheduler:
        scheduler.run(until=lambda: bool(answered))
        yield answered.pop()  # `run` stops at the first answer, so the list has only one.
