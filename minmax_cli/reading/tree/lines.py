"""Split one line of a tree into its parts.

Some trees are written with one vertex on each line. A line such as `B (min): 3 12` has three parts:

    B (min)    the *label*, which is the vertex's name with any details
    :          the *sign* that ends the label, which is a colon, an arrow or "="
    3 12       the *content*, which is the vertex's payoff or its children

`outline.py` and `lines_of_children.py` build trees from these parts. The functions here take the
whole text and indices into that text, so that an error can point to the right place.
"""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from minmax_cli.reading.tree.items import Group, Item, text_of
from minmax_cli.reading.tree.numbers import is_number
from minmax_cli.reading.tree.syntax import parse
from minmax_cli.reading.tree.vertex import TreeError
from minmax_cli.text import excerpt

SPACE_WITHIN_A_LINE = r"[^\S\n]"
# A line that is not blank. Group 1 is its indentation, and group 2 is its text.
LINE = re.compile(rf"(?m)^({SPACE_WITHIN_A_LINE}*)(\S.*)")
# A label is made of plain characters, text in brackets, and the "=" of "p=". The limits on length
# keep the matching fast on a very long line.
PLAIN_CHARACTER = r"(?!->)[^:=→(\[]"  # Any character that starts neither a sign nor a bracket.
OPENING_BRACKET = r"[(\[]"
NOT_A_BRACKET = r"[^][()]"
CLOSING_BRACKET = r"[)\]]"
# This matches "(min)" or "[p=0.5]".
TEXT_IN_BRACKETS = rf"{OPENING_BRACKET}{NOT_A_BRACKET}{{0,100}}{CLOSING_BRACKET}"
EQUALS_AFTER_P = r"(?<=\bp)="  # The "=" of a probability, as in "p=0.25".
LABEL = rf"(?:{PLAIN_CHARACTER}|{TEXT_IN_BRACKETS}|{EQUALS_AFTER_P}){{1,300}}?"
SIGN = "->|→|:|="
# This looks back at the sign, so that the "=" of "p=0.25" is never taken as the sign.
NOT_IN_A_PROBABILITY = r"(?<!\bp=)"
# A label and the sign that ends it: "B:", "B (min) ->", "p=0.25:".
LABEL_AND_SIGN = re.compile(rf"(?P<label>{LABEL}) *(?P<sign>{SIGN}){NOT_IN_A_PROBABILITY}")
# `LABEL_AND_SIGN` finds no sign in the line "p=8". In that line, p is a vertex with the payoff 8.
VERTEX_CALLED_P = re.compile("(?P<label>p)(?P<sign>=)")
# "1,5", which may be one number with a decimal comma.
TWO_NUMBERS_OR_ONE = r" *(-?\d+,\d+) *"


class Line(NamedTuple):
    """A line that is not blank, split into its indentation and its text."""

    indent: str
    place: int  # This is the index in the whole input at which the line's `text` starts.
    text: str


def lines_from(text: str, start: int) -> Iterator[Line]:
    """Yield the lines that are not blank, starting with the line that contains `start`."""
    for found in LINE.finditer(text, text.rfind("\n", 0, start) + 1):
        yield Line(found[1], found.start(2), found[2].rstrip())


def match_label_and_sign(text: str, start: int, end: int) -> re.Match[str] | None:
    """Match the label that begins at `start`, and the colon, arrow or equals sign after it."""
    return LABEL_AND_SIGN.match(text, start, end) or VERTEX_CALLED_P.match(text, start, end)


def parse_content(text: str, start: int, end: int) -> Item:
    """Parse the content of a line.

    The content "3" gives a `Word`. The content "[3, 12]" gives a `Group` of two items. The content
    "3 12" also gives a `Group` of two items, but that group's `bracket` is "".
    """
    if ambiguous := re.fullmatch(TWO_NUMBERS_OR_ONE, text[start:end]):
        raise TreeError(
            start + ambiguous.start(1),
            f"{excerpt(ambiguous[1])} could be one number or two.\n"
            "Write a decimal with a point, and put a space between leaves.",
        )
    row = parse(text, start, end)
    for before, item in pairwise(row.items):
        if is_number(text_of(before)) and _is_number_in_round_brackets(item):
            raise TreeError(
                start,
                f"the number in brackets after {text_of(before)} may be a probability or a child.\n"
                "Write a probability as (0.25) or (25%). Write a child without the brackets.",
            )
    if len(row.items) != 1:
        return row
    # In the line "B: left: 3", the content is one child with the name "left". The group stores that
    # name in `keys`, so we must return the whole group.
    if row.keys:
        return row
    return row.items[0]


def _is_number_in_round_brackets(item: Item) -> bool:
    if not isinstance(item, Group) or item.bracket != "(" or item.function:
        return False
    return len(item.items) == 1 and is_number(text_of(item.items[0]))
