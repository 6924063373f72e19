"""A depth-first search as the steps that it takes. Every account of a search is made from these.

It is the search of `minimax.py`, which stays apart so that each can check the other.

    >>> from minmax_cli.games.registry import set_up
    >>> game = set_up("max(min(3, 12), min(2, 4))").game
    >>> search = steps(Subtree(game, inf, game.payoff), (0, 0), Cut.EQUAL, Clock())
    >>> [step.value for step in search if step.kind is StepKind.LEAF]
    [3, 12, 2]
"""

from bisect import bisect_left
from collections.abc import Generator, Iterator
from enum import Enum
from functools import reduce
from math import inf
from typing import NamedTuple

from minmax_cli.engine.clock import Clock
from minmax_cli.engine.subtree import Node, Subtree
from minmax_cli.engine.values import quotient, simplest
from minmax_cli.game import CHANCE, MAX, AnyMove, AnyState, Value

Path = tuple[AnyMove, ...]  # the moves from the root


class StepKind(Enum):
    ENTER = "enter"
    LEAF = "leaf"
    UPDATE = "update"  # after each child
    CUT = "cut"
    RETURN = "return"


class Bound(Enum):
    """What a number tells of a vertex's real value."""

    EXACT = "exact"
    LOWER = "lower"
    UPPER = "upper"


class Cut(Enum):
    """When alpha-beta stops at a vertex."""

    EQUAL = "equal"  # at α ≥ β
    STRICT = "strict"  # at α > β

    def applies(self, alpha: Value, beta: Value) -> bool:
        return alpha >= beta if self is Cut.EQUAL else alpha > beta


class Step(NamedTuple):
    """One thing that the search did, with its window and its number afterwards."""

    kind: StepKind
    path: Path
    node: Node
    alpha: Value
    beta: Value
    #: The best number so far, or at a chance vertex the sum so far. None on entering.
    value: Value | None = None
    #: Whatever is still unseen below the vertex, its real value lies between these.
    least: Value = -inf
    most: Value = inf

    @property
    def state(self) -> AnyState:
        return self.node[0]

    @property
    def number(self) -> Value:
        """The value, at any step but the entering of a vertex."""
        assert self.value is not None
        return self.value

    @property
    def bound(self) -> Bound | None:
        """None where `value` tells nothing yet."""
        if self.least == self.most:
            return Bound.EXACT
        if self.value == self.least:
            return Bound.LOWER
        return Bound.UPPER if self.value == self.most else None


def steps(tree: Subtree, root: Node, cut: Cut | None, clock: Clock) -> Iterator[Step]:
    """Those of alpha-beta, or with no `cut` those of plain minmax."""
    lowest, highest = payoffs = (cut and tree.traits.bounds) or (-inf, inf)
    is_bounded = payoffs != (-inf, inf)

    def visit(node: Node, path: Path, alpha: Value, beta: Value) -> Generator[Step, None, Step]:
        """A vertex's steps. It returns the last of them."""
        clock.tick()
        if tree.is_leaf(node):
            payoff = tree.payoff(node)
            yield (step := Step(StepKind.LEAF, path, node, alpha, beta, payoff, payoff, payoff))
            return step
        yield (step := Step(StepKind.ENTER, path, node, alpha, beta))
        search = expect if tree.turn(node) == CHANCE else choose
        step = yield from search(step)
        yield (step := step._replace(kind=StepKind.RETURN))
        return step

    def choose(entered: Step) -> Generator[Step, None, Step]:
        _, path, node, alpha, beta, *_ = entered
        player, moves = tree.turn(node), tree.moves(node)
        better = max if player == MAX else min
        # The best of the children seen so far: of their numbers, and of each end of their ranges.
        value: Value = -inf if player == MAX else inf
        least = most = value
        for seen, move in enumerate(moves, 1):
            child = yield from visit(tree.result(node, move), (*path, move), alpha, beta)
            value = better(value, child.number)
            least, most = better(least, child.least), better(most, child.most)
            alpha, beta = (max(alpha, value), beta) if player == MAX else (alpha, min(beta, value))
            # A child not yet seen could have any payoff.
            known = (least, highest) if player == MAX else (lowest, most)
            yield (step := Step(StepKind.UPDATE, path, node, alpha, beta, value, *known))
            if cut and seen < len(moves) and cut.applies(alpha, beta):
                yield step._replace(kind=StepKind.CUT)
                return step
        return step._replace(least=least, most=most)

    def expect(entered: Step) -> Generator[Step, None, Step]:
        """Where the payoffs have bounds, this is Ballard's Star1."""
        _, path, node, alpha, beta, *_ = entered
        # The sums over the children seen so far, and the probability of the rest.
        total: Value = 0
        least = most = total
        rest: Value = 1
        for move in tree.moves(node):
            share = tree.probability(node, move)
            rest -= share
            # What the children after this one may add, at their extremes.
            at_most, at_least = (rest * highest, rest * lowest) if rest else (0, 0)
            window = payoffs
            if is_bounded:  # what this child must be worth to matter
                low = quotient(alpha - total - at_most, share)
                high = quotient(beta - total - at_least, share)
                window = max(lowest, low), min(highest, high)
            child = yield from visit(tree.result(node, move), (*path, move), *window)
            total = simplest(total + share * child.number)
            least, most = least + share * child.least, most + share * child.most
            step = Step(StepKind.UPDATE, path, node, alpha, beta, total)
            if not is_bounded:
                yield step
                continue
            yield (step := step._replace(least=least + at_least, most=most + at_most))
            at_best, at_worst = simplest(total + at_most), simplest(total + at_least)
            if cut and rest and (cut.applies(alpha, at_best) or cut.applies(at_worst, beta)):
                value = at_best if cut.applies(alpha, at_best) else at_worst
                yield (step := step._replace(kind=StepKind.CUT, value=value))
                return step
        return step._replace(least=least, most=most)

    yield from visit(root, (), lowest, highest)


class Visit(NamedTuple):
    """The steps that were taken at one vertex."""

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
