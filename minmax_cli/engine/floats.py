"""Convert a number from a user's code or data to the exact number that the user meant.

Python evaluates `1 / 6` to 0.16666666666666666, and six of those need not add up to exactly 1. The
searches compare values exactly, so such errors would break ties between moves. This module turns
each float back into the simple fraction that it came from:

    >>> exact(1 / 6), exact(0.1), exact(1 - 0.9)
    (Fraction(1, 6), Fraction(1, 10), Fraction(1, 10))
"""

from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from math import isfinite, ulp
from numbers import Integral, Rational, Real
from typing import Any

from minmax_cli.engine.values import int_if_whole
from minmax_cli.game import Value

# A number must be smaller than this, so that it can still be converted to a float for JSON.
MAX_MAGNITUDE = 10**300
# The largest relative error that we expect from a few steps of float arithmetic.
MAX_ROUNDING_ERROR = 1e-12
# A fraction counts as simple if its denominator is at most this.
MAX_SIMPLE_DENOMINATOR = 100_000
# A float whose text is shorter than this was typed by a person, or was computed without error.
SHORT_FLOAT_LENGTH = 15


def exact(number: Any) -> Value | None:
    """Return the number as an int or a Fraction.

    Return None if it is infinite, NaN, too large, a bool, or not a number at all.
    """
    if type(number) is int and abs(number) < MAX_MAGNITUDE:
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
        value = _intended_fraction(float(number))
    return int_if_whole(value) if abs(value) < MAX_MAGNITUDE else None


@lru_cache(maxsize=4096)
def _intended_fraction(number: float) -> Fraction:
    """Return a simple fraction within rounding error of the float, or else its decimal value."""
    text = repr(number)
    as_written = Fraction(text)
    if len(text) < SHORT_FLOAT_LENGTH:
        return as_written
    simple = as_written.limit_denominator(MAX_SIMPLE_DENOMINATOR)
    # A few steps of arithmetic can be wrong by a few *ulps*. An ulp is the gap between neighbouring
    # floats, and we allow 4. A small result such as 1 - 0.9 keeps the error of the larger numbers
    # that it came from. So we always allow at least the ulp of 1.
    absolute_tolerance = max(4 * ulp(number), ulp(1.0))
    # That tolerance would turn a tiny number such as 1e-20 / 3 into 0. So we also limit the
    # tolerance to a small share of the number.
    tolerance = min(absolute_tolerance, MAX_ROUNDING_ERROR * abs(number))
    return simple if abs(simple - as_written) <= tolerance else as_written
