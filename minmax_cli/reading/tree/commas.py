"""Reject a written tree in which a comma may be part of a number.

Many countries write one half as "0,5", and others write a thousand as "1,000". But in a tree, a
comma separates two leaves. So "[0,5; 1,5]" may have two leaves or four, and we do not guess.

`margins.py` calls `reject_commas_in_numbers` before the tree is parsed.
"""

import re

from minmax_cli.reading.tree.syntax import STRING
from minmax_cli.reading.tree.vertex import TreeError
from minmax_cli.text import excerpt

# "0,5". The lookarounds stop it from matching inside "1,2,3", which is clearly a list.
DECIMAL_COMMA = r"(?<![\w.,])-?\d+,\d+(?![\w.]|,-?\d)"
# "1,500,000".
THOUSANDS_COMMAS = r"(?<![\w.,])\d{1,3}(?:,\d{3}){2,}(?![\w.]|,\d)"
COMMA_IN_A_NUMBER = f"{DECIMAL_COMMA}|{THOUSANDS_COMMAS}"
# A number, then a separator that is more than a bare comma, then an item: "3 5", "3; 5", "3, 5".
OTHER_SEPARATOR = (
    r"[\s;]"  # Find a space or a semicolon, and then look back for the number.
    r"(?:(?<=\d[\s;])"  # The text so far may end with "3 " or "3;".
    r"|(?<=\d,\s))"  # Or it may end with "3, ".
    r"\s*[-\w]"  # The next item begins here.
)
# The ",000" of "1,000". Nobody writes a payoff with a leading zero, so this is one number.
THOUSANDS_WITH_ZERO = r",(?<=\d,)0\d\d(?![\w.'\"]|:)"
# Either a string in quotes, or a stretch of text with no bracket or quote. The stretch is captured.
STRING_OR_STRETCH = rf"{STRING}|([^][(){{}}'\"]+)"


def reject_commas_in_numbers(text: str) -> None:
    """Reject a text such as "0,5; 1,5", where a comma may be a decimal or thousands separator."""
    remedy = "Write decimals with a point, no thousands separators, and a space after each comma."
    if thousands := re.search(THOUSANDS_WITH_ZERO, text):
        raise TreeError(thousands.start(), f"'{thousands[0][1:]}' is not a payoff.\n{remedy}")
    if not re.search(OTHER_SEPARATOR, text):
        return  # Commas are the only separators after numbers, so they are not decimal commas.

    # In "[3,5]" the comma clearly separates two items. A comma is in doubt only if the same pair of
    # brackets also uses another separator, as in "[0,5; 1,5]". So we check each stretch of text
    # between two brackets by itself.
    for found in re.finditer(STRING_OR_STRETCH, text):
        stretch = found[1]
        if stretch is None:  # This match is a string, in which commas are only text.
            continue
        number = re.search(COMMA_IN_A_NUMBER, stretch)
        if number and re.search(OTHER_SEPARATOR, stretch):
            place = found.start() + number.start()
            raise TreeError(place, f"{excerpt(number[0])} may be one number or two.\n{remedy}")
