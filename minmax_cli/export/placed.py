"""A tree's boxes, edges and margins at their places, in pixels with y downwards."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from minmax_cli.export.boxes import Box, Point, text_width
from minmax_cli.picture.cards import Card
from minmax_cli.picture.picture import Picture

PADDING = 12
GAP = 10  # between vertices
VALUE_LETTER = 8
WINDOW_LETTER, WINDOW_LEADING = 6, 12


class Edge(NamedTuple):
    """The edge to a vertex."""

    points: Sequence[Point]  # from the parent
    text_at: Point
    cut_at: Point


class Margin(NamedTuple):
    lines: Sequence[str]
    left: int
    middle: int


class Placed(NamedTuple):
    """The boxes and the edges are in the order of the picture's cards. The root has no edge."""

    boxes: list[Box]
    edges: list[Edge]
    margins: list[Margin]
    width: int
    height: int


def edge_text(card: Card) -> str:
    return ": ".join(filter(None, (card.move or card.tag, card.probability)))


def window_rows(card: Card) -> list[list[str]]:
    return [[name, *numbers] for name, numbers in zip("αβ", card.window, strict=False)]


def window_width(card: Card) -> int:
    rows = [" ".join(row) for row in window_rows(card)]
    return max((WINDOW_LETTER * len(row) + 4 * row.count("∞") for row in rows), default=0)


def room_for_window(picture: Picture, card: Card) -> int:
    """The width of any window that the card could have, so that a sheet lines up with its key."""
    if not (numbers := picture.window_room(card)):
        return 0
    return max(WINDOW_LETTER * (1 + numbers * (picture.number_room + 1)) + 8, window_width(card))


def room_for_text(picture: Picture, box: Box) -> int:
    """The same, for the lines outside a vertex's shape."""
    card = box.card
    if box.value_inside or (card.player is None and not card.grid):
        return max(map(text_width, box.outside()), default=0)
    without_value = box._replace(card=replace(card, value=""))
    value = VALUE_LETTER * max(picture.value_room, len(card.value))
    return max(value, *map(text_width, without_value.outside()))
