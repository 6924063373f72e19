"""Read the numbers at a written tree's leaves."""

import re
from decimal import Decimal

from minmax_cli.core.errors import InputError
from minmax_cli.core.floats import exact
from minmax_cli.core.pasted import LOOK_ALIKES
from minmax_cli.core.text import excerpt
from minmax_cli.core.values import Value, as_text, ratio, simplest

MAX_DIGITS = 30
FRACTION = rf"([+-]?) ?([0-9]{{1,{MAX_DIGITS}}})/([0-9]{{1,{MAX_DIGITS}}})"
DECIMAL = r"[+-]? ?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]{1,4})?"
NUMBER = re.compile(f"{DECIMAL}|{FRACTION}")
UNKNOWN = r"(?i)\?+|_+|\.\.\.|none|null|nil|nan|undefined|unknown"
LETTER = r"[^\W\d_]\d?"
ONE_PAYOFF = "Give Max's alone, or write each leaf as (1,2) and add --players 2."


def is_payoff(text: str) -> bool:
    return NUMBER.fullmatch(text.translate(LOOK_ALIKES)) is not None


def read_payoff(text: str) -> Value:
    """The number, exactly. The error's message is to follow the text's place."""
    if len(text) <= MAX_DIGITS and text.isascii() and text.removeprefix("-").isdigit():
        return int(text)
    if not is_payoff(text):
        remedy = "A payoff is a whole number, a decimal or a fraction, such as 3, -0.5 or 1/3."
        if re.fullmatch(UNKNOWN, text):
            remedy = "Give the leaf a number, or call it x and add --unknown x."
        if re.fullmatch(LETTER, text):
            remedy = f"If it stands for the tree's one unknown number, add --unknown {text}."
        raise InputError(f"{excerpt(text)} is not a finite number.\n{remedy}")
    if fraction := re.fullmatch(FRACTION, text.translate(LOOK_ALIKES)):
        if not int(fraction[3]):
            raise InputError(f"{excerpt(text)} divides by 0.\nGive a finite number.")
        return ratio(int(fraction[1] + fraction[2]), int(fraction[3]))
    number = Decimal(text.translate(LOOK_ALIKES).replace(" ", ""))
    if number.adjusted() < MAX_DIGITS:
        if number == number.to_integral_value():
            return int(number)
        # JSON has to give a payoff back as it was written.
        if Decimal(repr(float(number))) == number:
            return ratio(*number.as_integer_ratio())
    raise InputError(
        f"{excerpt(text)} has more digits than a payoff can keep.\n"
        f"Use at most {MAX_DIGITS} in a whole number, and 15 in a decimal."
    )


def is_probability(text: str) -> bool:
    return is_payoff(text.removesuffix("%"))


def read_probability(text: str) -> tuple[Value, str]:
    """The number, and how to show it. A third that a program printed in full is a third again."""
    if not is_probability(text):
        raise InputError(f"{excerpt(text)} is not a probability.\nWrite it as 0.25, 1/4 or 25%.")
    if text.endswith("%"):
        return simplest(read_payoff(text[:-1]) * ratio(1, 100)), text
    if re.fullmatch(r"0\.[0-9]{15,25}|[0-9]\.[0-9]{14,17}e-[0-9]{2}", text):
        meant = exact(float(text)) or 0
        return meant, as_text(meant)
    return read_payoff(text), text
