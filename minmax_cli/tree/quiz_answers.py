"""Decide which typed answers count as correct, for the quiz and for the web page's practice view.

A student may write a number in any way that the tree shows it: "3", the fraction "1/3", the bound
"≤2", or the estimate "h=+1". A student may also round a fraction.

The quiz checks an answer with `is_right_number`. The web page makes the same check in
`web/static/answers.js`, using the pattern and the right answers from this module.
"""

import re
from fractions import Fraction
from math import inf
from typing import NamedTuple

from minmax_cli.engine.steps import Bound, Step
from minmax_cli.game import Value
from minmax_cli.reading.pasted import normalize_typography

# A fraction whose denominator is not zero, such as "1/3".
FRACTION = r"\d{1,30}/0*[1-9]\d{0,30}"
# A whole number or a decimal, such as "3", "0.5" or ".5".
DECIMAL = r"\d{0,30}\.?\d{1,30}"
INFINITY = r"infinity|inf|∞"
# A number, which may be written as the tree shows it: "-0.5", "<= 2", or the estimate "h=+1".
# Letter case is ignored.
NUMBER_ANSWER = (
    rf"h?\s*(?P<relation><=|≤|>=|≥|=)?\s*(?P<number>[+-]?(?:{FRACTION}|{DECIMAL}|{INFINITY}))"
)

# A *relation* is the symbol in front of a number. An answer may always have "=", or no symbol.
RELATIONS_BEFORE_ANY_NUMBER = "", "="
# An upper bound may also be written as "<=2" or "≤2".
RELATIONS_BEFORE_UPPER_BOUND = "<=", "≤"
# A lower bound may also be written as ">=2" or "≥2".
RELATIONS_BEFORE_LOWER_BOUND = ">=", "≥"

# A rounded answer is accepted if it has at least this many decimal places.
MIN_DECIMAL_PLACES = 2


class RightAnswers(NamedTuple):
    """The numbers that answer a question, and the relations that may be written before them."""

    numbers: list[Value]
    relations: tuple[str, ...] = RELATIONS_BEFORE_ANY_NUMBER


def fail_soft_and_hard_values(entering_step: Step, number: Value) -> list[Value]:
    """Return the numbers that count as right, given that our own search found `number`.

    Courses teach two kinds of alpha-beta, and both are accepted. They differ when a value lies
    outside the range from α to β. Suppose that α is 3 and the value is 2. A *fail-soft* search,
    such as ours, keeps the 2. A *fail-hard* search uses the nearer end of the range, which is 3.

    `entering_step` gives α and β as they were when the search entered the vertex.
    """
    fail_hard = min(max(number, entering_step.alpha), entering_step.beta)
    return [number] if fail_hard == number else [number, fail_hard]


def right_return_values(entering_step: Step, returning_step: Step) -> RightAnswers:
    """Return the right answers to "What does this vertex return?"."""
    value, bound = returning_step.known_value, returning_step.bound
    # The student may leave out "≤" or "≥". But a relation that is written must be correct.
    relations: tuple[str, ...] = RELATIONS_BEFORE_ANY_NUMBER
    # "≤" is correct for an upper bound. We also accept "≤" for an exact value that is at most α,
    # because a student may treat that value as a bound.
    if bound is Bound.UPPER or value <= entering_step.alpha:
        relations += RELATIONS_BEFORE_UPPER_BOUND
    # Likewise, we accept "≥" for a lower bound, and for an exact value that is at least β.
    if bound is Bound.LOWER or value >= entering_step.beta:
        relations += RELATIONS_BEFORE_LOWER_BOUND
    return RightAnswers(fail_soft_and_hard_values(entering_step, value), relations)


def is_right_number(accepted: RightAnswers, answer: str) -> bool | None:
    """Check what the student typed. Return None if the answer is not a number."""
    match = re.fullmatch(NUMBER_ANSWER, normalize_typography(answer), re.IGNORECASE)
    if not match:
        return None
    # A number with no symbol in front has the relation "".
    relation = match.groupdict(default="")["relation"]
    if relation not in accepted.relations:
        return False
    return any(_equals_or_is_rounded(match["number"], number) for number in accepted.numbers)


def _equals_or_is_rounded(typed: str, value: Value) -> bool:
    """Whether a typed number equals the value, or is the value rounded, as 0.33 is for 1/3."""
    if re.search(INFINITY, typed, re.IGNORECASE):
        return value == (-inf if typed.startswith("-") else inf)
    number = Fraction(typed)
    decimal_places = len(typed.partition(".")[2])
    if decimal_places < MIN_DECIMAL_PLACES:
        return number == value
    # Rounding to two places changes a number by at most 0.005, and so on.
    rounding_error = Fraction(5, 10 ** (decimal_places + 1))
    return value - rounding_error <= number <= value + rounding_error
