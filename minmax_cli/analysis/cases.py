"""The answer for every value of an unknown, as a few cases."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from math import inf
from typing import NamedTuple, cast

from minmax_cli.analysis.partial_tree import PartialTree
from minmax_cli.engine.linear import Linear, TrialValue, terms
from minmax_cli.engine.open_games import HasUnknown
from minmax_cli.engine.steps import StepKind, steps
from minmax_cli.engine.subtree import Node, Subtree
from minmax_cli.engine.values import CHANCE, Value, quotient, simplest
from minmax_cli.game import AnyMove, AnyState

Formula = tuple[Value, Value]  # a slope and an offset


class Case(NamedTuple):
    low: Value
    low_included: bool
    high: Value
    high_included: bool
    formula: Formula
    best: list[AnyMove]
    pruned: list[AnyState] | None  # the leaves, where alpha-beta is traced

    def value_at(self, x: Value) -> Value:
        return simplest(self.formula[0] * x + self.formula[1])


class Cases:
    def __init__(self, part: PartialTree) -> None:
        assert isinstance(part.game, HasUnknown)
        self.part, self.game, self.name = part, part.game, part.game.unknown
        self._is_unknown = part.game.is_unknown
        #: For each state, what its value is in one range or another.
        self.formulas: dict[AnyState, set[Formula]] = defaultdict(set)
        low, high = self.game.traits.bounds or (-inf, inf)
        ends = [[self._at(end)] if abs(end) != inf else [] for end in (low, high)]
        self.cases = _merged([*ends[0], *self._between(low, high), *ends[1]])

    def constant(self, state: AnyState) -> Value | None:
        """The state's value, if it does not depend on the unknown."""
        [(slope, offset), *others] = self.formulas[state]
        return None if slope or others else offset

    def _at(self, x: Value) -> Case:
        case, _ = self._search(TrialValue(x), x, x)
        return case._replace(low_included=True, high_included=True, formula=(0, case.value_at(x)))

    def _between(self, low: Value, high: Value) -> Iterator[Case]:
        """The cases of an open range. One search serves all of it, unless a comparison turns."""
        waiting = [(low, high)]
        while waiting:
            low, high = waiting.pop()
            if low == high:
                yield self._at(low)
                continue
            trial = TrialValue(_inside(low, high))
            case, values = self._search(trial, low, high)
            turns = sorted(point for point in trial.turning_points if low < point < high)
            if turns:
                ends = [low, *(point for point in turns for _ in range(2)), high]
                waiting += reversed(list(pairwise(ends)))
                continue
            for state, value in values.items():
                self.formulas[state].add(terms(value))
            yield case

    def _search(
        self, trial: TrialValue, low: Value, high: Value
    ) -> tuple[Case, dict[AnyState, Value]]:
        game, root, clock = self.game, self.part.history.state, self.part.engine.clock
        x, values = cast(Value, Linear(1, 0, trial)), {}

        def minmax(state: AnyState) -> Value:
            clock.tick()
            if game.is_leaf(state):
                values[state] = x if self._is_unknown(state) else game.payoff(state)
            else:
                children = [minmax(game.result(state, move)) for move in game.moves(state)]
                values[state] = game.back_up(state, children)
            return values[state]

        value = minmax(root)
        moves = game.moves(root) if game.turn(root) != CHANCE else ()
        best = [move for move in moves if values[game.result(root, move)] == value]
        pruned = self._pruned(values) if self.part.view.alpha_beta else None
        return Case(low, False, high, False, terms(value), best, pruned), values

    def _pruned(self, values: dict[AnyState, Value]) -> list[AnyState]:
        part = self.part
        tree = Subtree(self.game, part.depth, values.__getitem__, part.searched.selections)
        search = steps(tree, part.start, part.view.cut, part.engine.clock)
        seen = {step.state for step in search if step.kind is StepKind.LEAF}
        return [state for state in self._leaves(part.start) if state not in seen]

    def _leaves(self, node: Node) -> Iterator[AnyState]:
        drawn = self.part.drawn
        if drawn.is_leaf(node):
            yield node[0]
        for move in drawn.moves(node):
            yield from self._leaves(drawn.result(node, move))


def _inside(low: Value, high: Value) -> Value:
    if low == -inf:
        return 0 if high == inf else high - 1
    return low + 1 if high == inf else quotient(low + high, 2)


def _merged(cases: list[Case]) -> list[Case]:
    """Neighbours that say the same become one. A single number joins either side if it can."""
    merged = cases[:1]
    for case in cases[1:]:
        last = merged[-1]
        wider, other = (case, last) if last.low == last.high else (last, case)
        if other.low == other.high:
            has_the_same_value = wider.value_at(other.low) == other.value_at(other.low)
        else:
            has_the_same_value = wider.formula == other.formula
        if has_the_same_value and (last.best, last.pruned) == (case.best, case.pruned):
            ends = last.low, last.low_included, case.high, case.high_included
            merged[-1] = Case(*ends, wider.formula, case.best, case.pruned)
        else:
            merged.append(case)
    return merged
