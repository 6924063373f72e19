"""The result of laying out a figure: where each box, edge and level label goes.

`upright.py`, `sideways.py` and `stacked.py` each produce an `Arrangement`, and `page.py` puts the
arrangement on a page. The three functions at the end of this file say how an edge is drawn.

A `Card` holds the text of one vertex, and a `Box` is the shape that is drawn for that vertex.
Coordinates are in pixels, and y grows downwards.
"""

from collections.abc import Sequence
from typing import NamedTuple

from minmax_cli.tree.figures.boxes import Box, Point
from minmax_cli.tree.figures.measures import SMALL_FONT_SIZE, text_width
from minmax_cli.tree.picture import Card

# The gap between a shape and the text on its right. The layouts and the drawing code share it.
SHAPE_TO_TEXT = 5
# The space between a shape and whatever is written below it.
SPACE_BELOW_SHAPE = 2


class Edge(NamedTuple):
    """The route from a parent to one of its children."""

    #: The start of the edge at the parent, then any bends, and then the end at the child.
    points: Sequence[Point]
    #: The centre of the text on the edge.
    text_at: Point
    #: Where the cross is drawn if alpha-beta cuts the edge.
    cut_at: Point


class FreeText(NamedTuple):
    """Text that stands apart from the vertices and edges, such as the label of a level."""

    lines: Sequence[str]
    left: int
    #: The y of the middle of the text.
    middle: int


class Arrangement(NamedTuple):
    """The positions of everything in a figure, apart from its caption."""

    #: A box for each card, in the order of `Picture.cards`.
    boxes: list[Box]
    #: An edge for each card except the root, in the same order.
    edges: list[Edge]
    #: For each level, the text that gives its number and says who moves there.
    level_labels: list[FreeText]
    width: int
    height: int
    #: Whether the root is at the left. Otherwise it is at the top.
    is_sideways: bool = False


def edge_layer(card: Card) -> int:
    """Return 0, 1 or 2 for the edge that leads to a card. A higher layer is drawn on top.

    Pruned edges are at the bottom, and the path of best play is on top.
    """
    if card.pruned:
        return 0
    return 2 if card.on_best_line else 1


def edge_text(card: Card) -> str:
    """Return the text on the edge that leads to a card, such as "b2", "1/6" or "heads: 0.7"."""
    return ": ".join(part for part in (card.move, card.probability) if part)


def edge_text_width(card: Card) -> int:
    return text_width(edge_text(card), SMALL_FONT_SIZE)
