"""Read the numbers in a written tree: payoffs, estimates and probabilities.

A *written tree* is a game tree that the user types out. A *payoff* is the number at a leaf, and an
*estimate* is a number that the user wrote on an inner vertex.

Every finite number is read exactly, as an int or a Fraction, so 0.1 is really one tenth. Only the
infinite payoffs are floats. The tree parsers in this folder all use these functions.

Pasted text may have characters such as the Unicode minus sign "−". The table `LOOK_ALIKES` turns
those into plain ASCII. A `place` is the offset of a number in the text, for error messages.
"""

import re
from decimal import Decimal
from functools import lru_cache
from math import inf

from minmax_cli.engine.floats import exact
from minmax_cli.engine.values import as_text, int_if_whole, ratio
from minmax_cli.game import Value
from minmax_cli.reading.pasted import LOOK_ALIKES
from minmax_cli.reading.tree.vertex import Place, Probability, TreeError
from minmax_cli.text import excerpt

MAX_DIGITS = 30
# A float can reproduce any decimal that has this many digits.
DIGITS_IN_A_FLOAT = 15

# "-1/3". The groups are the sign, the numerator and the denominator.
FRACTION = rf"([+-]?) ?([0-9]{{1,{MAX_DIGITS}}})/([0-9]{{1,{MAX_DIGITS}}})"
# "7", "-0.5", ".5", "1e3".
DECIMAL = r"[+-]? ?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]{1,4})?"
# "inf", "-Infinity", "+∞", or LaTeX's "\infty". The group is the sign.
INFINITY = r"([+-]?) ?(?:(?i:inf|infinity)|∞|\\infty)"
NUMBER = re.compile(f"{DECIMAL}|{FRACTION}|{INFINITY}")

# What people write for a leaf whose payoff they do not know: "?", "___", "null".
MISSING_PAYOFF = r"(?i)\?+|_+|\.\.\.|none|null|nil|nan|undefined|unknown"
# "x", "x1".
VARIABLE_NAME = r"[^\W\d_]\d?"
# A float that was printed with all its digits: "0.3333333333333333", "3.3333333333333335e-05".
PRINTED_FLOAT = r"0\.[0-9]{15,25}|[0-9]\.[0-9]{14,17}e-[0-9]{2}"


@lru_cache(maxsize=1 << 12)
def is_number(text: str) -> bool:
    return NUMBER.fullmatch(text.translate(LOOK_ALIKES)) is not None


def is_number_or_percentage(text: str) -> bool:
    return is_number(text.removesuffix("%").rstrip())


def read_number(text: str, place: Place = None) -> Value:
    """Return the exact value of a number, or raise an error that points at `place`.

    >>> read_number("-3"), read_number("0.25"), read_number("6/2"), read_number("-∞")
    (-3, Fraction(1, 4), 3, -inf)
    """
    try:
        return _parse_number(text)
    except TreeError as error:
        raise TreeError(place, str(error)) from None


@lru_cache(maxsize=1 << 12)
def _parse_number(text: str) -> Value:
    """Parse a number. There is no `place` parameter, so that equal leaves share a cache entry."""
    if not is_number(text):
        raise TreeError(None, f"{excerpt(text)} is not a number.\n{_advice_for(text)}")
    plain_text = text.translate(LOOK_ALIKES)

    if infinity := re.fullmatch(INFINITY, plain_text):
        return -inf if infinity[1] == "-" else inf

    if fraction := re.fullmatch(FRACTION, plain_text):
        sign, numerator, denominator = fraction.groups()
        if int(denominator) == 0:
            raise TreeError(None, f"{excerpt(text)} divides by 0.\nGive a finite number.")
        return ratio(int(sign + numerator), int(denominator))

    number = Decimal(plain_text.replace(" ", ""))
    digits_before_the_point = number.adjusted() + 1
    if digits_before_the_point <= MAX_DIGITS:
        if number == number.to_integral_value():
            return int(number)
        # `--json` saves a decimal as a float. So accept only a decimal that a float can reproduce,
        # or a saved tree would not read back as it was written.
        if Decimal(repr(float(number))) == number:
            return ratio(*number.as_integer_ratio())
    raise TreeError(
        None,
        f"{excerpt(text)} has more digits than a payoff can keep.\n"
        f"Use at most {MAX_DIGITS} digits in a whole number, "
        f"and {DIGITS_IN_A_FLOAT} digits in a decimal.",
    )


def _advice_for(text: str) -> str:
    """Return the advice for a leaf that is not a number."""
    if re.fullmatch(MISSING_PAYOFF, text):
        return "Give the leaf a number, or call it x and add --unknown x."
    if re.fullmatch(VARIABLE_NAME, text):
        return f"If it stands for the tree's one unknown number, add --unknown {text}."
    words = text.split()
    if len(words) > 1 and all(map(is_number, words)):
        return "Put a comma between two payoffs, and write one and a half as 3/2."
    return "A leaf is one number, such as 3, -0.5, 1/3 or inf. It cannot be a formula."


def read_probability(text: str, place: Place, is_explicit: bool) -> Probability:
    """Read a probability such as 0.25, 1/4 or 25%. The caller checks that it is from 0 to 1.

    `is_explicit` says that the user marked the number as a probability, as in "p=0.25".
    """
    number = text.removesuffix("%").rstrip()
    if not is_number(number) or re.fullmatch(INFINITY, number.translate(LOOK_ALIKES)):
        message = f"{excerpt(text)} is not a probability.\nWrite it as 0.25, 1/4 or 25%."
        raise TreeError(place, message)
    if text.endswith("%"):
        value = int_if_whole(read_number(number, place) * ratio(1, 100))
        return Probability(value, text, is_explicit)
    if re.fullmatch(PRINTED_FLOAT, text):
        # `exact` finds the simple fraction that a float stands for. It turns 0.3333333333333333
        # back into 1/3, so that three such probabilities add up to exactly 1.
        intended = exact(float(text))
        assert intended is not None  # `exact` rejects only infinite and huge numbers.
        return Probability(intended, as_text(intended), is_explicit)
    return Probability(read_number(text, place), text, is_explicit)
