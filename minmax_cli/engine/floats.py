"""A user's numbers as exact ones.

>>> exact(1 / 6), exact(0.1), exact(float("inf"))
(Fraction(1, 6), Fraction(1, 10), None)
"""

import math
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from math import isfinite
from numbers import Integral, Rational, Real
from typing import Any

from minmax_cli.engine.values import simplest
from minmax_cli.game import Value

ROUNDING = 1e-12  # the most that a few steps of float arithmetic are taken to lose
SIMPLE_DENOMINATOR = 100_000
LARGEST = 10**300


def exact(number: Any) -> Value | None:
    """The number that was meant, so that 1 / 6 is a sixth. None if it is no finite number."""
    if type(number) is int and abs(number) < LARGEST:
        return number
    if isinstance(number, bool) or not isinstance(number, Real | Decimal):
        return None
    if isinstance(number, Integral | Rational):
        value = Fraction(int(number.numerator), int(number.denominator))
    elif not isfinite(number):
        return None
    elif isinstance(number, Decimal):
        value = Fraction(number)
    else:
        value = _meant(float(number))
    return simplest(value) if abs(value) < LARGEST else None


@lru_cache(maxsize=1 << 12)
def _meant(number: float) -> Fraction:
    written = Fraction(repr(number))
    if len(repr(number)) < 15:  # it was typed, and not worked out
        return written
    simple = written.limit_denominator(SIMPLE_DENOMINATOR)
    # A difference such as 1 - 0.9 keeps the error of its larger terms.
    rounding = min(4 * math.ulp(max(abs(number), 0.25)), ROUNDING * abs(number))
    return simple if abs(simple - written) <= rounding else written
