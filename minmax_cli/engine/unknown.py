"""Solve a written tree in which some leaves pay an unknown amount x (`--unknown`).

The answer is a list of *cases*. Each case is a range of x in which the value has one formula, and
the best moves stay the same. For example, min(x, 5) is x if x < 5, and otherwise 5. The number 5
gets a case of its own, because only there are both moves best.

The code below lists the two ends of each case. An end may be -inf or inf, which `analyze` reports
as None:

    >>> from minmax_cli import analyze
    >>> [(case.low, case.high) for case in analyze("min(x, 5)", unknown="x").cases]
    [(None, 5), (5, 5), (5, None)]

To solve one range, we pick one x inside it, the *trial x*, and run ordinary minmax on expressions
of the form a·x + b. Two expressions compare as they would at the trial x. Each comparison also
records its *turning point*, the x at which the two expressions are equal. If no turning point lies
inside the range, every x in it would give the same search, so the range is solved. Otherwise the
range is split at the turning points, and each piece is solved in the same way.

For min(x, 5), the first range is every number, and the trial x is 0. Comparing x with 5 gives
the turning point 5. So the range is split into three: below 5, exactly 5, and above 5.
"""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from math import inf
from typing import Any, cast

from minmax_cli.engine.cases import Case, Formula, PrunedLeafFinder
from minmax_cli.engine.clock import Clock
from minmax_cli.engine.rules import AnyRules
from minmax_cli.engine.solver import Solver
from minmax_cli.engine.values import Compound, as_formula, int_if_whole, quotient
from minmax_cli.game import CHANCE, AnyMove, AnyState, Value

# The numbers strictly between two ends. If the ends are equal, it is that single number.
Range = tuple[Value, Value]


class Trial:
    """A trial x, and the turning points of the comparisons that have been made at it."""

    def __init__(self, x: Value) -> None:
        self.x = x
        self.turning_points: set[Value] = set()


class Linear:
    """The expression slope·x + offset, which the searches can use in place of a number.

    It may be compared with a float, or added to one. Such a float is always infinite, like the -inf
    and inf with which alpha-beta starts, because every finite value is an integer or a fraction.
    """

    def __init__(self, slope: Value, offset: Value, trial: Trial) -> None:
        self.slope = slope
        self.offset = offset
        self._trial = trial

    def __add__(self, other: Any) -> Any:
        if isinstance(other, float):
            return other
        slope, offset = _formula_of(other)
        return Linear(self.slope + slope, self.offset + offset, self._trial)

    def __mul__(self, factor: Value) -> "Linear":
        return Linear(self.slope * factor, self.offset * factor, self._trial)

    def __sub__(self, other: Any) -> Any:
        return self + other * -1

    def __rsub__(self, other: Any) -> Any:
        return self * -1 + other

    __radd__ = __add__
    __rmul__ = __mul__

    def _difference_at_trial(self, other: Any) -> Value:
        """Return `self - other` at the trial x, and record the x at which that would be 0."""
        if isinstance(other, float):
            return -other  # A finite number minus an infinite one is the opposite infinity.
        slope, offset = _formula_of(self - other)
        if slope != 0:
            self._trial.turning_points.add(int_if_whole(-Fraction(offset) / slope))
        return slope * self._trial.x + offset

    def __eq__(self, other: object) -> bool:
        return self._difference_at_trial(other) == 0

    def __lt__(self, other: object) -> bool:
        return self._difference_at_trial(other) < 0

    def __le__(self, other: object) -> bool:
        return self._difference_at_trial(other) <= 0

    def __gt__(self, other: object) -> bool:
        return self._difference_at_trial(other) > 0

    def __ge__(self, other: object) -> bool:
        return self._difference_at_trial(other) >= 0


def _formula_of(number: "Linear | Value") -> Formula:
    if isinstance(number, Linear):
        return int_if_whole(number.slope), int_if_whole(number.offset)
    return 0, number


def value_depending_on(name: str, text: str) -> Value:
    """Return a value that depends on the unknown called `name`, and is written as `text`."""
    # A `Compound` is a value that is not a single number. Its `meaning` explains it to the user.
    return cast(Value, Compound(text, meaning=f"it depends on {name}"))


class UnknownSolver(Solver[AnyState, AnyMove]):
    """The solver for a tree with an unknown. All of its answers are derived from `cases`."""

    def __init__(self, game: AnyRules, clock: Clock) -> None:
        super().__init__(game, clock)
        self._cases: dict[AnyState, list[Case]] = {}
        # For each state, the different formulas that its value has in the different ranges.
        self._formulas: dict[AnyState, set[Formula]] = {}

    def prove_value(self, state: AnyState) -> Value:
        """Return a number or a formula, if the same one holds for every x, or else "f(x)"."""
        if state not in self._formulas:
            self.cases(state)
        name = self.game.traits.unknown_name
        if len(self._formulas[state]) > 1:
            return value_depending_on(name, f"f({name})")
        [(slope, offset)] = self._formulas[state]
        if slope == 0:
            return offset
        return value_depending_on(name, as_formula((slope, offset), name))

    def is_best(self, state: AnyState, move: AnyMove) -> bool | None:
        """Return whether the move is best, or None if it is best for only some x."""
        answers = {move in case.best for case in self.cases(state)}
        return answers.pop() if len(answers) == 1 else None

    def is_mistake(self, state: AnyState, move: AnyMove) -> bool | None:
        """Return whether the move changes the value, or None if that depends on x."""
        is_best = self.is_best(state, move)
        return None if is_best is None else not is_best

    def line(self, state: AnyState) -> Iterator[tuple[AnyState, AnyMove]]:
        """Yield nothing, because the line of play depends on the unknown."""
        return iter(())

    def cases(self, state: AnyState, find_pruned: PrunedLeafFinder | None = None) -> list[Case]:
        """Return the cases from low x to high.

        If `find_pruned` is given, each case also lists the leaves that alpha-beta prunes.
        `find_pruned` runs alpha-beta with the payoffs that we give it, and returns those leaves.
        """
        if find_pruned is None and state in self._cases:
            return self._cases[state]

        cases = []
        formulas: dict[AnyState, set[Formula]] = defaultdict(set)
        # This is a stack, with the lowest range on top.
        unsolved = list(reversed(self._first_ranges()))
        while unsolved:
            low, high = unsolved.pop()
            trial = Trial(_number_inside(low, high))
            case, values = self._search(state, trial, find_pruned)
            turning_points = sorted(point for point in trial.turning_points if low < point < high)
            if turning_points:
                unsolved += reversed(_split_range(low, high, turning_points))
            elif low == high:
                # The range is a single number, so its formula is a constant. It is not added to
                # `formulas`: a value never jumps as x changes, so the formulas of the neighbouring
                # ranges are right at this number too.
                cases.append(case._replace(formula=(0, _value_at(case, low))))
            else:
                cases.append(
                    case._replace(low=low, low_included=False, high=high, high_included=False)
                )
                for vertex, value in values.items():
                    formulas[vertex].add(_formula_of(value))

        self._formulas |= formulas
        cases = merge_neighbours(cases)
        if find_pruned is None:
            self._cases[state] = cases
        return cases

    def _first_ranges(self) -> list[Range]:
        """Return ranges that cover every possible x, which --bounds may limit.

        A range does not include its ends, so each finite bound is added as a range of its own.
        """
        low, high = self.game.traits.bounds or (-inf, inf)
        ranges = [(low, high)]
        if low > -inf:
            ranges.insert(0, (low, low))
        if high < inf:
            ranges.append((high, high))
        return ranges

    def _search(
        self, root: AnyState, trial: Trial, find_pruned: PrunedLeafFinder | None
    ) -> tuple[Case, dict[AnyState, Value]]:
        """Run minmax at the trial x. Return the case for that x, and each vertex's value."""
        game = self.game
        x = cast(Value, Linear(1, 0, trial))
        values: dict[AnyState, Value] = {}

        def minmax(state: AnyState) -> Value:
            self.clock.tick()
            if game.is_leaf(state):
                payoff = game.payoff(state)
                # The only `Compound` payoff in this tree is x itself.
                pays_the_unknown = isinstance(payoff, Compound)
                values[state] = x if pays_the_unknown else payoff
            else:
                child_values = [minmax(game.result(state, move)) for move in game.moves(state)]
                values[state] = game.back_up(state, child_values)
            return values[state]

        value = minmax(root)
        best = []
        if game.turn(root) != CHANCE:
            best = [move for move in game.moves(root) if values[game.result(root, move)] == value]
        # Alpha-beta also compares `Linear` payoffs, so it may record more turning points.
        pruned = find_pruned(lambda leaf: values[leaf]) if find_pruned else None
        case = Case(
            low=trial.x,
            low_included=True,
            high=trial.x,
            high_included=True,
            formula=_formula_of(value),
            best=best,
            pruned=pruned,
        )
        return case, values


def _split_range(low: Value, high: Value, points: list[Value]) -> list[Range]:
    """Split a range at the points, each of which becomes a range of its own.

    >>> _split_range(0, 9, [5])
    [(0, 5), (5, 5), (5, 9)]
    """
    ranges = []
    for point in points:
        ranges += [(low, point), (point, point)]
        low = point
    return [*ranges, (low, high)]


def _number_inside(low: Value, high: Value) -> Value:
    """Return any number that lies in the range, to use as the trial x."""
    if low == -inf and high == inf:
        return 0
    if low == -inf:
        return high - 1
    if high == inf:
        return low + 1
    return quotient(low + high, 2)


def _value_at(case: Case, x: Value) -> Value:
    slope, offset = case.formula
    return int_if_whole(slope * x + offset)


def merge_neighbours(cases: list[Case]) -> list[Case]:
    """Join neighbouring cases that have the same value, best moves and pruned leaves."""
    merged = cases[:1]
    for case in cases[1:]:
        previous = merged[-1]
        formula = _common_formula(previous, case)
        if formula is not None and (previous.best, previous.pruned) == (case.best, case.pruned):
            merged[-1] = previous._replace(
                high=case.high, high_included=case.high_included, formula=formula
            )
        else:
            merged.append(case)
    return merged


def _common_formula(first: Case, second: Case) -> Formula | None:
    """Return a formula that gives the value in both cases, or None if there is none."""
    # If one case is a single number, the other's formula only has to be right at that number.
    for single, other in [(first, second), (second, first)]:
        if single.low == single.high:
            fits = _value_at(other, single.low) == _value_at(single, single.low)
            return other.formula if fits else None
    return first.formula if first.formula == second.formula else None
