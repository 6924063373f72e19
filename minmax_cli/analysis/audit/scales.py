"""Find what the numbers of a function that gives only a value stand for."""

from collections import Counter
from collections.abc import Mapping
from itertools import product
from statistics import median
from typing import NamedTuple

from minmax_cli.analysis.audit.messages import Recipe
from minmax_cli.analysis.audit.process import NoAnswerError
from minmax_cli.analysis.audit.trials import FIRST_PROBES, GOOD, LEGAL, Trials
from minmax_cli.core.game import AnyState
from minmax_cli.core.values import MAX, MIN, Player, sign

# By whom a greater number favours, where X is to move and where O is.
POINTS_OF_VIEW = {
    (MAX, MAX): "X",
    (MIN, MIN): "O",
    (MAX, MIN): "the player to move",
    (MIN, MAX): "the player who has just moved",
}

Seen = list[tuple[Player, int, float]]  # who moves, whom the position favours, and the number


class Scale(NamedTuple):
    point_of_view: tuple[Player, Player]
    draw: float
    #: How far from `draw` a number may be and still stand for one, as where depth is taken off.
    leeway: float = 0

    def result(self, number: float, mover: Player) -> int:
        """Whom the number says that the position favours."""
        favoured = self.point_of_view[mover == MIN]
        return favoured * sign(number - self.draw) if abs(number - self.draw) > self.leeway else 0

    def describe(self) -> str:
        near = " or near it" if self.leeway else ""
        side = POINTS_OF_VIEW[self.point_of_view]
        return f"gives a value: a draw is {self.draw:g}{near}, and more is a win for {side}"


class ValueTrial(NamedTuple):
    recipe: Recipe
    scale: Scale
    sides: tuple[Player, ...]
    score: float


def number_in(returned: object) -> float | None:
    return (
        returned if isinstance(returned, int | float) and not isinstance(returned, bool) else None
    )


def try_values(
    trials: Trials, recipe: Recipe, probes: Mapping[Player, Mapping[AnyState, int]]
) -> ValueTrial | None:
    seen: Seen = []
    for side, results in probes.items():
        for asked, (state, result) in enumerate(results.items()):
            reply = trials.call(recipe, state)
            if (number := number_in(reply.returned)) is not None:
                seen.append((side, result, number))
            elif reply.hung and not seen:
                raise NoAnswerError
            elif asked >= FIRST_PROBES and not seen:
                return None
    draws = [number for _, result, number in seen if not result]
    if len(seen) < LEGAL * sum(map(len, probes.values())) / 2 or not draws:
        return None
    found = [
        ValueTrial(recipe, scale, sides, _score(scale, sides, seen))
        for scale, sides in product(_scales(seen, draws), [(MAX, MIN), (MAX,), (MIN,)])
    ]
    for_both = max(found[::3], key=lambda trial: trial.score)
    for_one = max(found, key=lambda trial: trial.score)
    # One that is not told who moves may always take it to be the same player.
    has_one_side = not recipe.tells_the_side and for_both.score < GOOD <= for_one.score
    return for_one if has_one_side else for_both


def _scales(seen: Seen, draws: list[float]) -> list[Scale]:
    [(commonest, _)] = Counter(draws).most_common(1)
    middle = median(draws)
    decisive = [abs(number - middle) for _, result, number in seen if result]
    levels = dict.fromkeys([(0.0, 0.0), (commonest, 0), (middle, median(decisive or [0]) / 2)])
    return [Scale(view, draw, leeway) for draw, leeway in levels for view in POINTS_OF_VIEW]


def _score(scale: Scale, sides: tuple[Player, ...], seen: Seen) -> float:
    right = [scale.result(n, mover) == result for mover, result, n in seen if mover in sides]
    return sum(right) / len(right) if right else 0
