"""Do exact arithmetic on values, and convert values to text and to JSON.

A value is an int or a `Fraction`, so that ties between moves are never lost to rounding. The only
floats are infinity and minus infinity. A few trees have values that are not single numbers (see
`Compound`).

Most games have only whole values, and the `fractions` and `decimal` modules are slow to load. Those
modules are therefore imported only when they are needed.

    >>> as_text(ratio(23, 3)), as_text(ratio(42, 5)), as_number(ratio(1, 4))
    ('23/3', '8.4', 0.25)
"""

from collections.abc import Iterable, Sequence
from math import isinf, lcm
from typing import TYPE_CHECKING, cast

from minmax_cli.game import MAX, MIN, Player, Value

if TYPE_CHECKING:
    from fractions import Fraction

# A value as the Python API and JSON give it: the payoff to Max, or a tuple with a payoff for each
# of several players. It is None if the value is not known.
Number = float | tuple[float, ...] | None

# A fraction with more characters than this is shown as a decimal that is cut short.
MAX_FRACTION_LENGTH = 21
DECIMAL_PLACES_SHOWN = 6


class Compound:
    """A value that is not a single number: a payoff for each player, or a formula in an unknown.

    An *unknown* is a variable, such as x, that the user has written in place of a leaf's payoff.

    Only `maxn.py` and `unknown.py` calculate with such values. The rest of the program just shows
    them. As a bool, a Compound is false, like 0, so that no screen treats it as a win for Max or
    for Min.
    """

    def __init__(self, text: str, meaning: str, payoffs: tuple[Value, ...] = ()) -> None:
        #: How the value is written, such as "4,3" or "2x+1".
        self.text = text
        #: Words that explain the text, such as "it depends on x".
        self.meaning = meaning
        #: The payoff of each player. It is empty for a formula.
        self.payoffs = payoffs

    def __bool__(self) -> bool:
        return False


def back_up(player: Player, values: Sequence[Value], probabilities: Iterable[Value] = ()) -> Value:
    """Return a vertex's value, given its children's values.

    Max takes the greatest value, and Min takes the least. Chance takes the weighted average.
    """
    if player == MAX:
        return max(values)
    if player == MIN:
        return min(values)
    weighted = zip(probabilities, values, strict=False)
    return int_if_whole(sum(probability * value for probability, value in weighted))


def whole_weights(probabilities: Sequence[Value]) -> list[int]:
    """Return whole numbers that are proportional to the probabilities.

    >>> whole_weights([ratio(1, 2), ratio(1, 3), ratio(1, 6)])
    [3, 2, 1]
    """
    # An int has a numerator and a denominator too, so it can be treated as a Fraction.
    fractions = cast("Sequence[Fraction]", probabilities)
    common_denominator = lcm(*[fraction.denominator for fraction in fractions])
    return [
        fraction.numerator * (common_denominator // fraction.denominator) for fraction in fractions
    ]


def sign(value: Value) -> int:
    """Return the player whom the value favours: +1 for Max, -1 for Min, or 0 for neither."""
    if not value:  # It is 0 or a Compound.
        return 0
    return MAX if value > 0 else MIN


def worth_to(player: Player, value: Value) -> Value:
    """Return the value from the player's point of view, so that higher is better.

    The player is +1 for Max and -1 for Min. A Compound favours neither, so it gives 0.
    """
    return player * value if value else 0


def int_if_whole(value: Value) -> Value:
    """Return a whole Fraction as an int, and any other value unchanged."""
    # Infinity and a formula in an unknown have no denominator.
    is_whole = getattr(value, "denominator", None) == 1
    return int(value) if is_whole else value


def quotient(value: Value, divisor: Value) -> Value:
    """Divide exactly. The `/` operator would turn two ints into a float."""
    fraction = cast("Fraction", divisor)
    return int_if_whole(value * ratio(fraction.denominator, fraction.numerator))


def ratio(numerator: int, denominator: int) -> Value:
    """Return numerator / denominator as an int if it is whole, and otherwise as a Fraction."""
    if numerator % denominator == 0:
        return numerator // denominator
    import fractions

    return fractions.Fraction(numerator, denominator)


def as_number(value: Value | None) -> float | None:
    """Convert a value to an int or a float, which may be rounded. A Compound gives None."""
    if value is None or isinstance(value, int):
        return value
    return None if isinstance(value, Compound) else float(value)


def as_number_or_tuple(value: Value | None) -> Number:
    """Convert a value as `as_number` does, but give a tuple if each player has a payoff."""
    if isinstance(value, Compound) and value.payoffs:
        return tuple(
            payoff if isinstance(payoff, int) else float(payoff) for payoff in value.payoffs
        )
    return as_number(value)


def as_plain_text(value: Value | None) -> str:
    """Write a value for a program to read: "-1", "inf", or "1,2,6" if there are three players.

    Return "" if the value was not proved, or if it depends on an unknown leaf.
    """
    numbers = as_number_or_tuple(value)
    if numbers is None:
        return ""
    if isinstance(numbers, tuple):
        return ",".join(map(str, numbers))
    return str(numbers)


def for_json(item: object) -> object:
    """Replace an infinite number with the text "inf" or "-inf", because JSON has no infinity."""
    if isinstance(item, float) and isinf(item):
        return str(item)
    return item


def as_fraction(value: Value | None) -> str | None:
    """Write a value as a fraction, such as "23/3". Return None if no fraction is needed.

    No fraction is needed if a float prints as the exact value. For example, 42/5 prints as 8.4.
    """
    if value is None or isinstance(value, int | float | Compound):
        return None
    from decimal import Decimal

    # A float cannot hold 8.4 exactly, so we compare the value with the digits that the float prints
    # as, and not with the float itself.
    decimal = Decimal(repr(float(value)))
    if decimal.as_integer_ratio() == (value.numerator, value.denominator):
        return None
    # We convert both parts to Decimal, because Python refuses to print an int with thousands of
    # digits, and has no such limit for a Decimal.
    return f"{Decimal(value.numerator)}/{Decimal(value.denominator)}"


def as_text(value: Value) -> str:
    """Write a value for a person to read: 3, 8.4, 23/3, 0.142857... or -inf."""
    if isinstance(value, Compound):
        return value.text
    fraction = as_fraction(value)
    if fraction is None:
        return str(as_number(value))
    if len(fraction) <= MAX_FRACTION_LENGTH:
        return fraction
    # The fraction is too long, so write the first few decimal places, and keep any exponent.
    digits, letter_e, exponent = repr(float(value)).partition("e")
    # A number such as 1e+22 has one digit and no decimal point.
    decimal_point = digits.index(".") if "." in digits else 1
    return f"{digits[: decimal_point + 1 + DECIMAL_PLACES_SHOWN]}...{letter_e}{exponent}"


def as_formula(formula: tuple[Value, Value], name: str) -> str:
    """Write slope * name + offset for a person to read, such as 2x+1 or (1/3)x."""
    slope, offset = formula
    if slope == 0:
        return as_text(offset)

    if slope == 1:
        text = name
    elif as_fraction(slope) is not None:
        # Without parentheses, 1/3x could be read as 1/(3x).
        text = f"({as_text(slope)}){name}"
    else:
        text = f"{as_text(slope)}{name}"

    if offset > 0:
        text += f"+{as_text(offset)}"
    elif offset < 0:
        text += as_text(offset)  # The offset brings its own minus sign.
    return text
