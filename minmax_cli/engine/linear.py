"""A number a·x + b, on which the ordinary searches can run.

It compares as it would at one trial value of x, and records where the comparison would turn.
"""

from fractions import Fraction
from typing import Any

from minmax_cli.engine.values import Value, simplest


class TrialValue:
    def __init__(self, x: Value) -> None:
        self.x = x
        self.turning_points: set[Value] = set()


class Linear:
    def __init__(self, slope: Value, offset: Value, trial: TrialValue) -> None:
        self.slope, self.offset, self._trial = slope, offset, trial

    def __add__(self, other: Any) -> Any:
        if isinstance(other, float):  # an infinite end of a window
            return other
        slope, offset = terms(other)
        return Linear(self.slope + slope, self.offset + offset, self._trial)

    def __mul__(self, factor: Value) -> "Linear":
        return Linear(self.slope * factor, self.offset * factor, self._trial)

    def __sub__(self, other: Any) -> Any:
        return self + other * -1

    def __rsub__(self, other: Any) -> Any:
        return self * -1 + other

    __radd__, __rmul__ = __add__, __mul__

    def _excess_over(self, other: Any) -> Value:
        if isinstance(other, float):
            return -other
        slope, offset = terms(self - other)
        if slope:
            self._trial.turning_points.add(simplest(-Fraction(offset) / slope))
        return slope * self._trial.x + offset

    def __eq__(self, other: object) -> bool:
        return self._excess_over(other) == 0

    def __lt__(self, other: object) -> bool:
        return self._excess_over(other) < 0

    def __le__(self, other: object) -> bool:
        return self._excess_over(other) <= 0

    def __gt__(self, other: object) -> bool:
        return self._excess_over(other) > 0

    def __ge__(self, other: object) -> bool:
        return self._excess_over(other) >= 0


def terms(number: "Linear | Value") -> tuple[Value, Value]:
    """The slope and the offset."""
    if isinstance(number, Linear):
        return simplest(number.slope), simplest(number.offset)
    return 0, number
