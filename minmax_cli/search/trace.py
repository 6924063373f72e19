"""The record of one search: its steps, in order and by vertex."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import reduce
from math import inf
from typing import NamedTuple

from minmax_cli.game import AnyMove
from minmax_cli.search.steps import Path, Step, StepKind


class Visit(NamedTuple):
    numbers: list[int]  # of the vertex's steps, from 0
    children: dict[AnyMove, "Visit"]  # those that were visited, by move


class Trace:
    """It takes steps only as they are asked for, so a search of any size can be begun."""

    def __init__(self, steps: Iterator[Step]) -> None:
        self.steps: list[Step] = []
        self.root = Visit([], {})
        self.visited = self.leaves_evaluated = 0
        self._source = steps
        self._open: list[Visit] = []

    @property
    def finished(self) -> bool:
        return bool(self.steps) and not self._open

    def run(self, until: float = inf) -> "Trace":
        """Go on to the end, or until there are that many steps."""
        while len(self.steps) < until and (step := next(self._source, None)):
            if step.kind in (StepKind.ENTER, StepKind.LEAF):
                visit = Visit([], {}) if step.path else self.root
                if step.path:
                    self._open[-1].children[step.path[-1]] = visit
                self._open.append(visit)
                self.visited += 1
                self.leaves_evaluated += step.kind is StepKind.LEAF
            self._open[-1].numbers.append(len(self.steps))
            self.steps.append(step)
            if step.kind in (StepKind.LEAF, StepKind.RETURN):
                self._open.pop()
        return self

    def steps_of(self, visit: Visit, taken: float = inf) -> list[Step]:
        """A vertex's own steps, among the first `taken` of the search."""
        return [self.steps[number] for number in visit.numbers if number < taken]

    def visit(self, path: Path) -> Visit:
        return reduce(lambda visit, move: visit.children[move], path, self.root)

    def before(self, number: int) -> Step:
        """The previous step at the same vertex as a step that is not its first."""
        numbers = self.visit(self.steps[number].path).numbers
        return self.steps[numbers[bisect_left(numbers, number) - 1]]
