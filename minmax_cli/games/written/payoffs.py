"""Read the numbers at a written tree's leaves."""

import re
from decimal import Decimal

from minmax_cli.core.errors import InputError
from minmax_cli.core.pasted import LOOK_ALIKES
from minmax_cli.core.text import excerpt
from minmax_cli.core.values import Value, ratio

MAX_DIGITS = 30
NUMBER = re.compile(r"[+-]? ?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]{1,4})?")


def is_payoff(text: str) -> bool:
    return NUMBER.fullmatch(text.translate(LOOK_ALIKES)) is not None


def read_payoff(text: str) -> Value:
    """The number, exactly. The error's message is to follow the text's place."""
    if len(text) <= MAX_DIGITS and text.isascii() and text.removeprefix("-").isdigit():
        return int(text)
    if not is_payoff(text):
        raise InputError(
            f"{excerpt(text)} is not a finite number.\n"
            "A payoff is a whole or decimal number, such as 3 or -0.5."
        )
    exact = Decimal(text.translate(LOOK_ALIKES).replace(" ", ""))
    if exact.adjusted() < MAX_DIGITS:
        if exact == exact.to_integral_value():
            return int(exact)
        # JSON has to give a payoff back as it was written.
        if Decimal(repr(float(exact))) == exact:
            return ratio(*exact.as_integer_ratio())
    raise InputError(
        f"{excerpt(text)} has more digits than a payoff can keep.\n"
        f"Use at most {MAX_DIGITS} in a whole number, and 15 in a decimal."
    )
