"""Run minmax or alpha-beta one step at a time, and record the steps.

Everything that shows a search at work is built from these steps: `tree --alpha-beta`, the table of
steps, the slides, the quiz and the browser. The search is the same as the one in `minimax.py`. The
two are written separately so that the tests can compare them.

Alpha-beta searches each vertex with a *window*, the range from alpha to beta. When the window
closes, the search *cuts*: it skips the vertex's remaining children. After a cut, the search may
know only a bound on the vertex's *true value*, which is the value that plain minmax would find.

In this tree, alpha-beta evaluates three leaves and skips the fourth:

    >>> from minmax_cli.games.registry import set_up
    >>> game = set_up("max(min(3, 12), min(2, 4))").game
    >>> tree = Subtree(game, depth=inf, score=game.payoff)
    >>> root = (0, 0)  # A node is a state and its level. This is vertex number 0, on level 0.
    >>> search = steps(tree, root, Cut.EQUAL, Clock())
    >>> [step.value for step in search if step.kind is StepKind.LEAF]
    [3, 12, 2]
"""

from bisect import bisect_left
from collections.abc import Generator, Iterator
from enum import Enum
from math import inf
from typing import NamedTuple

from minmax_cli.engine.clock import Clock
from minmax_cli.engine.subtree import STATE, Node, Subtree, Window
from minmax_cli.engine.values import int_if_whole, quotient
from minmax_cli.game import CHANCE, MAX, AnyMove, AnyState, Value

# The moves that lead from the root to a vertex.
Path = tuple[AnyMove, ...]

# The lowest and the highest payoff that a leaf can have.
PayoffBounds = tuple[Value, Value]

# A window, or a pair of payoff bounds, that rules out no value.
UNBOUNDED: tuple[Value, Value] = (-inf, inf)


class StepKind(Enum):
    """What the search does in one step."""

    ENTER = "enter"  # It arrives at a vertex that has children.
    LEAF = "leaf"  # It arrives at a leaf and evaluates it.
    UPDATE = "update"  # It combines one child's result with the earlier results.
    CUT = "cut"  # It skips the remaining children.
    RETURN = "return"  # It passes the vertex's result up to the parent.


class Bound(Enum):
    """How a number that the search found relates to the true value of the vertex."""

    EXACT = "exact"
    LOWER = "lower"  # The true value is at least the number.
    UPPER = "upper"  # The true value is at most the number.


class Cut(Enum):
    """The rule for when alpha-beta skips the remaining children. Textbooks differ on this."""

    EQUAL = "equal"  # Cut when α ≥ β.
    STRICT = "strict"  # Cut only when α > β.

    def applies(self, alpha: Value, beta: Value) -> bool:
        return alpha >= beta if self is Cut.EQUAL else alpha > beta


class Step(NamedTuple):
    """A single step of the search, with the vertex's window and result after that step."""

    kind: StepKind
    path: Path
    node: Node
    alpha: Value
    beta: Value
    #: The best result of the children so far, or None in an ENTER step. At a *vertex of chance*,
    #: which is a random event, this field is the sum of probability times result so far.
    value: Value | None = None
    #: The true value lies from `least` to `most`, whatever the unseen leaves are worth.
    least: Value = -inf
    most: Value = inf

    @property
    def state(self) -> AnyState:
        return self.node[STATE]

    @property
    def known_value(self) -> Value:
        """Return `value`, which must not be None. Only an ENTER step has no value yet."""
        assert self.value is not None
        return self.value

    @property
    def bound(self) -> Bound | None:
        """How `value` relates to the true value, or None if it says nothing about that yet."""
        if self.least == self.most:
            return Bound.EXACT
        if self.value == self.least:
            return Bound.LOWER
        if self.value == self.most:
            return Bound.UPPER
        return None


class ChanceSum:
    """The expected value of a vertex of chance, summed one child at a time.

    Without bounds on the payoffs, any unseen child could change the sum by any amount, so every
    child needs its exact value. `--bounds` gives the lowest and the highest possible payoff, which
    limit what the unseen children can add. So the sum may be known to lie outside the window before
    every child is seen, and that allows a cut. The method is Ballard's Star1 (1983).
    """

    def __init__(self, window: Window, payoff_bounds: PayoffBounds) -> None:
        self._alpha, self._beta = window
        self._lowest_payoff, self._highest_payoff = payoff_bounds
        self.has_bounds = payoff_bounds != UNBOUNDED
        #: The sum of probability times value, over the children that have been added.
        self.total: Value = 0
        self._unseen_probability: Value = 1

    def extremes_of_unseen(self) -> tuple[Value, Value]:
        """Return the least and the most that the unseen children can add to the total."""
        return self._extremes(self._unseen_probability)

    def _extremes(self, probability: Value) -> tuple[Value, Value]:
        if probability == 0:  # Zero times an infinite bound would be NaN.
            return 0, 0
        return probability * self._lowest_payoff, probability * self._highest_payoff

    def child_window(self, probability: Value) -> Window:
        """Return the window for the next child. A value outside it causes a cut."""
        if not self.has_bounds:
            return UNBOUNDED
        later_least, later_most = self._extremes(self._unseen_probability - probability)
        # Suppose that the later children are worth their most. Then a child worth `child_alpha`
        # brings the sum exactly to alpha, so a child worth less leaves the sum below alpha. In the
        # same way, a child worth more than `child_beta` puts the sum above beta.
        child_alpha = quotient(self._alpha - self.total - later_most, probability)
        child_beta = quotient(self._beta - self.total - later_least, probability)
        return max(self._lowest_payoff, child_alpha), min(self._highest_payoff, child_beta)

    def add(self, probability: Value, value: Value) -> None:
        self.total = int_if_whole(self.total + probability * value)
        self._unseen_probability -= probability

    def bound_that_cuts(self, cut: Cut) -> Value | None:
        """Return a bound on the expected value that justifies a cut, or None if there is none.

        That is an upper bound that does not exceed alpha, or a lower bound that reaches beta.
        `cut.applies(a, b)` makes each comparison: it tests a ≥ b, or a > b for the strict rule.
        """
        if not self.has_bounds or self._unseen_probability == 0:
            return None
        unseen_least, unseen_most = self.extremes_of_unseen()
        upper_bound = int_if_whole(self.total + unseen_most)
        if cut.applies(self._alpha, upper_bound):
            return upper_bound
        lower_bound = int_if_whole(self.total + unseen_least)
        if cut.applies(lower_bound, self._beta):
            return lower_bound
        return None


def steps(tree: Subtree, root: Node, cut: Cut | None, clock: Clock) -> Iterator[Step]:
    """Yield the steps of alpha-beta on the tree. If `cut` is None, yield those of plain minmax."""
    search = _Search(tree, cut, clock)
    yield from search.search_vertex(root, (), *search.payoff_bounds)


class _Search:
    """The recursive search behind `steps`.

    `search_vertex` and its two helpers yield the steps in one vertex's subtree, and return the
    vertex's last step. The value in that step has the same meaning as in `minimax.alphabeta`:

    - A value strictly inside the window is the true value.
    - A value at or below alpha is an upper bound on the true value.
    - A value at or above beta is a lower bound on the true value.
    """

    def __init__(self, tree: Subtree, cut: Cut | None, clock: Clock) -> None:
        self._tree = tree
        self._cut = cut
        self._clock = clock
        self.payoff_bounds = UNBOUNDED
        # Bounds on the payoffs serve only to allow cuts, so plain minmax ignores them.
        if cut is not None and tree.traits.bounds:
            self.payoff_bounds = tree.traits.bounds

    def search_vertex(
        self, node: Node, path: Path, alpha: Value, beta: Value
    ) -> Generator[Step, None, Step]:
        self._clock.tick()
        if self._tree.is_leaf(node):
            payoff = self._tree.payoff(node)
            step = Step(StepKind.LEAF, path, node, alpha, beta, payoff, least=payoff, most=payoff)
            yield step
            return step

        yield Step(StepKind.ENTER, path, node, alpha, beta)
        if self._tree.turn(node) == CHANCE:
            step = yield from self._average_children(node, path, alpha, beta)
        else:
            step = yield from self._choose_child(node, path, alpha, beta)
        step = step._replace(kind=StepKind.RETURN)
        yield step
        return step

    def _choose_child(
        self, node: Node, path: Path, alpha: Value, beta: Value
    ) -> Generator[Step, None, Step]:
        """Search the children of a vertex where Max or Min moves."""
        tree, cut = self._tree, self._cut
        lowest_payoff, highest_payoff = self.payoff_bounds
        is_max = tree.turn(node) == MAX
        better = max if is_max else min
        value: Value = -inf if is_max else inf
        # The true value of the best child so far lies between these two.
        least = most = value

        moves = tree.moves(node)
        for children_seen, move in enumerate(moves, 1):
            child_node = tree.result(node, move)
            child = yield from self.search_vertex(child_node, (*path, move), alpha, beta)
            value = better(value, child.known_value)
            least = better(least, child.least)
            most = better(most, child.most)
            # A child that has not been searched yet may be better for the mover. So where Max
            # moves, the true value may still be the highest payoff. Where Min moves, the true value
            # may still be the lowest payoff.
            if is_max:
                alpha = max(alpha, value)
                step = Step(StepKind.UPDATE, path, node, alpha, beta, value, least, highest_payoff)
            else:
                beta = min(beta, value)
                step = Step(StepKind.UPDATE, path, node, alpha, beta, value, lowest_payoff, most)
            yield step
            has_children_left = children_seen < len(moves)
            if cut is not None and has_children_left and cut.applies(alpha, beta):
                yield step._replace(kind=StepKind.CUT)
                return step
        # Every child has been searched, so `least` and `most` need not allow for unseen ones.
        return step._replace(least=least, most=most)

    def _average_children(
        self, node: Node, path: Path, alpha: Value, beta: Value
    ) -> Generator[Step, None, Step]:
        """Search the children of a vertex of chance."""
        tree = self._tree
        chance_sum = ChanceSum((alpha, beta), self.payoff_bounds)
        # The true weighted sum of the children so far lies between these two.
        least: Value = 0
        most: Value = 0

        for move in tree.moves(node):
            probability = tree.probability(node, move)
            window = chance_sum.child_window(probability)
            child = yield from self.search_vertex(tree.result(node, move), (*path, move), *window)
            chance_sum.add(probability, child.known_value)
            least += probability * child.least
            most += probability * child.most

            step = Step(StepKind.UPDATE, path, node, alpha, beta, chance_sum.total)
            if chance_sum.has_bounds:
                unseen_least, unseen_most = chance_sum.extremes_of_unseen()
                step = step._replace(least=least + unseen_least, most=most + unseen_most)
            yield step

            bound = chance_sum.bound_that_cuts(self._cut) if self._cut else None
            if bound is not None:
                step = step._replace(kind=StepKind.CUT, value=bound)
                yield step
                return step
        return step._replace(least=least, most=most)


class Visit(NamedTuple):
    """The part of a `Trace` that belongs to one vertex."""

    #: The indices in `Trace.steps` of the steps that were taken at this vertex.
    step_indexes: list[int]
    #: The visit to each child, by the move that leads to it. Pruned children are absent.
    children: dict[AnyMove, "Visit"]


class Trace:
    """The record of a search: a list of its steps, and a tree of the vertices that it visited.

    The search advances only when `run` is called, so the interactive tree browser can show the
    first steps of a search that is far too long to finish.
    """

    def __init__(self, steps: Iterator[Step]) -> None:
        self.steps: list[Step] = []
        self.root = Visit([], {})
        #: The number of vertices that the search has arrived at so far.
        self.visited = 0
        self.leaves_evaluated = 0
        self._remaining_steps = steps
        # The vertices that the search has entered and not yet left, from the root down.
        self._open_visits: list[Visit] = []

    @property
    def finished(self) -> bool:
        return bool(self.steps) and not self._open_visits

    def run(self, until: float = inf) -> "Trace":
        """Continue the search until it ends, or until the trace has `until` steps."""
        while len(self.steps) < until:
            step = next(self._remaining_steps, None)
            if step is None:
                break
            if step.kind in (StepKind.ENTER, StepKind.LEAF):
                self._open_visit(step)
            self._open_visits[-1].step_indexes.append(len(self.steps))
            self.steps.append(step)
            if step.kind in (StepKind.LEAF, StepKind.RETURN):
                self._open_visits.pop()
        return self

    def _open_visit(self, first_step: Step) -> None:
        is_at_root = not first_step.path
        if is_at_root:
            visit = self.root
        else:
            visit = Visit([], {})
            parent = self._open_visits[-1]
            parent.children[first_step.path[-1]] = visit
        self._open_visits.append(visit)
        self.visited += 1
        if first_step.kind is StepKind.LEAF:
            self.leaves_evaluated += 1

    def steps_of(self, visit: Visit, taken: float = inf) -> list[Step]:
        """Return the steps at one vertex that are among the first `taken` steps of the search."""
        return [self.steps[index] for index in visit.step_indexes if index < taken]

    def visit(self, path: Path) -> Visit:
        """Return the visit to the vertex at the end of the path."""
        visit = self.root
        for move in path:
            visit = visit.children[move]
        return visit

    def previous_step_at_vertex(self, index: int) -> Step:
        """Return the previous step at the same vertex as `steps[index]`.

        `steps[index]` must not be the first step at its vertex.
        """
        indexes = self.visit(self.steps[index].path).step_indexes
        return self.steps[indexes[bisect_left(indexes, index) - 1]]
