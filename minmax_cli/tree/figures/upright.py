"""Lay out a figure *upright*: with the root at the top, and each level in one row.

`arrange_top_down` in `tree/geometry.py` finds the horizontal position of each vertex. This module
measures the vertices for that function, chooses the distance between the levels, and adds the
edges. The result is an `Arrangement`.

A `Card` holds the text of one vertex, and a `Box` is the vertex's shape. A vertex's *window* is its
α and β. A *leaf* here is any vertex that is drawn without children. All sizes are in pixels.

`box.lines_outside()` is the text that is written next to a shape instead of inside it, such as the
value below a board.
"""

from collections.abc import Callable, Collection
from itertools import pairwise
from math import ceil

from minmax_cli.tree.figures.arrangement import (
    SHAPE_TO_TEXT,
    Arrangement,
    Edge,
    FreeText,
    edge_text,
    edge_text_width,
)
from minmax_cli.tree.figures.boxes import MARKER_ROOM, Box, Point, build_boxes, proportions_of
from minmax_cli.tree.figures.measures import GAP, LINE_HEIGHT, PADDING, SMALL_FONT_SIZE, text_width
from minmax_cli.tree.figures.text_room import (
    WINDOW_TO_SHAPE,
    reserved_text_width,
    reserved_window_width,
    window_height,
)
from minmax_cli.tree.geometry import Placement, Size, arrange_top_down
from minmax_cli.tree.picture import Card, Picture

# These limit how far a tree is spread out to fill a page. Without the limits, the vertices of a
# tiny tree would be too far apart to look like one tree.
MAX_HORIZONTAL_STRETCH = 2.5
MAX_EXTRA_EDGE_HEIGHT = 100

SPACE_ABOVE_ROOT = 4
# The space that other edges must leave on each side of an edge's text.
EDGE_TEXT_MARGIN = 2

# These positions on an edge are fractions of the way from the parent to the child. They are for
# the edge's text, and for the cross that marks where alpha-beta cut the edge off.
TEXT_POSITION = 0.68
CUT_POSITION = 0.5
# If the edge has text, the cross moves nearer to the parent, so that the two do not overlap.
CUT_POSITION_BESIDE_TEXT = 0.36

# A leaf has its text below it. Other vertices on the same level may have edges that pass near that
# text. To keep clear of the text, those edges are at least this many times as tall as the text.
EDGE_HEIGHT_PER_LEAF_TEXT = 2.2


def arrange_upright(
    picture: Picture,
    reach: Callable[[Picture, Box], tuple[int, int]] | None = None,
    windows_below: Collection[int] = (),
    fill: Size | None = None,
) -> Arrangement:
    """Lay out a picture with its root at the top.

    `reach` measures how far a vertex extends to each side. The default is `vertex_reach`.

    On the levels in `windows_below`, α and β go below each vertex, which saves width. If `fill` is
    given, the vertices are moved apart until the figure has about that size.
    """
    reach = reach or vertex_reach
    levels = []
    for number, level in enumerate(build_boxes(picture)):
        levels.append(
            [_with_text_positions(box, window_below=number in windows_below) for box in level]
        )
    boxes = {box.card: box for level in levels for box in level}

    gap = proportions_of(picture).gap
    placement = arrange_top_down(picture.root, lambda card: reach(picture, boxes[card]), gap)
    # Each distance is from the top of one level to the top of the next. The last one is from the
    # top of the last level to the bottom of the figure. The boxes of a level are equally tall.
    distances = [level[0].height + _space_below(picture, level, placement) for level in levels]
    tree_left = PADDING + _width_of_level_labels(picture)
    top = PADDING + SPACE_ABOVE_ROOT
    if fill:
        placement = _widened(placement, fill.width - tree_left - PADDING)
        distances = _lengthened(distances, fill.height - top)

    level_labels = []
    for level, lines, distance in zip(levels, picture.level_labels, distances, strict=True):
        for box in level:
            boxes[box.card] = box._replace(x=tree_left + placement.centre(box.card), top=top)
        level_labels.append(FreeText(lines, PADDING, top + level[0].height // 2))
        top += distance

    edges = [
        _edge(picture, box, boxes[child]) for box in boxes.values() for child in box.card.children
    ]
    width = tree_left + placement.width + PADDING
    return Arrangement(list(boxes.values()), edges, level_labels, width, height=top)


def _with_text_positions(box: Box, window_below: bool) -> Box:
    """Return a box that says where its value and its window go.

    A parent's value goes on the right, because the edges to the children take up the space below.
    If a parent's window does go below, the window gets a frame. The edges then leave from the
    bottom of that frame.
    """
    if not box.card.children:
        return box
    return box._replace(
        text_on_right=True, window_below=window_below, has_window_frame=window_below
    )


def _widened(placement: Placement, width: int) -> Placement:
    """Move the vertices apart, in proportion, so that the tree's width comes closer to `width`."""
    leftmost = min(placement.centres.values())
    span = max(placement.centres.values()) - leftmost
    most_extra = int(span * (MAX_HORIZONTAL_STRETCH - 1))
    extra = min(width - placement.width, most_extra)
    if extra <= 0:
        return placement
    centres = {card: x + (x - leftmost) * extra // span for card, x in placement.centres.items()}
    return placement._replace(centres=centres, width=placement.width + extra)


def _lengthened(distances: list[int], height: int) -> list[int]:
    """Share the unused height among the edges. The last level has no edges below it."""
    *inner_distances, last = distances
    unused_height = height - sum(distances)
    if not inner_distances or unused_height <= 0:
        return distances
    extra = min(unused_height // len(inner_distances), MAX_EXTRA_EDGE_HEIGHT)
    return [*(distance + extra for distance in inner_distances), last]


def _width_of_level_labels(picture: Picture) -> int:
    """Return the width of the column of labels on the left, with the space after it."""
    widths = [text_width(line) for lines in picture.level_labels for line in lines]
    return max(widths) + 2 * GAP if widths else 0


def edge_start(picture: Picture, parent: Box) -> int:
    """Return the y at which edges leave a vertex. That is below any frame for its α and β."""
    if parent.has_window_frame and picture.has_windows:
        return parent.bottom + window_height(picture)
    return parent.bottom


def _edge(picture: Picture, parent: Box, child: Box) -> Edge:
    start = edge_start(picture, parent)

    def point_at(fraction: float) -> Point:
        x = parent.x + fraction * (child.x - parent.x)
        y = start + fraction * (child.top - start)
        return round(x), round(y)

    cut_position = CUT_POSITION_BESIDE_TEXT if edge_text(child.card) else CUT_POSITION
    return Edge([point_at(0), point_at(1)], point_at(TEXT_POSITION), point_at(cut_position))


def vertex_reach(picture: Picture, box: Box) -> tuple[int, int]:
    """Return how far a vertex and its texts extend to the left of its centre, and to the right."""
    card = box.card
    half_shape = box.width / 2
    # Edges fan out from their parent. If two siblings are 100 pixels apart, then the texts on their
    # edges are only 100 * TEXT_POSITION apart. So we divide the text's width by TEXT_POSITION.
    to_left = to_right = max(half_shape, edge_text_width(card) / TEXT_POSITION / 2)

    outside_text_width = reserved_text_width(picture, box)
    if not card.children:
        # A leaf's text is centred below it.
        to_left = to_right = max(to_right, outside_text_width / 2)
    elif outside_text_width:
        to_right = max(to_right, half_shape + outside_text_width + SHAPE_TO_TEXT)

    # The window may stand on the left of the shape. A board may also have a *marker* there, which
    # is a small triangle that tells who moves.
    on_the_left = MARKER_ROOM if box.marker else 0
    window_width = reserved_window_width(picture, card)
    if box.window_below:
        to_left = max(to_left, window_width / 2)
        to_right = max(to_right, window_width / 2)
    elif window_width:
        on_the_left += window_width + WINDOW_TO_SHAPE
    return ceil(max(to_left, half_shape + on_the_left)), ceil(to_right)


def _space_below(picture: Picture, level: list[Box], placement: Placement) -> int:
    """Return the space to leave below a level, so that no edge crosses any text."""
    leaves = [box for box in level if not box.card.children]
    leaf_text_height = max((LINE_HEIGHT * len(box.lines_outside()) for box in leaves), default=0)
    edges = [(box.card, child) for box in level for child in box.card.children]
    if not edges:
        return leaf_text_height + GAP

    proportions = proportions_of(picture)
    height = max(proportions.min_edge_height, EDGE_HEIGHT_PER_LEAF_TEXT * leaf_text_height)
    for left_edge, right_edge in pairwise(edges):
        height = max(height, _height_for_neighbours(picture, placement, left_edge, right_edge))
    if any(box.window_below for box in level):
        height += window_height(picture)
    return ceil(height)


def _height_for_neighbours(
    picture: Picture,
    placement: Placement,
    left_edge: tuple[Card, Card],
    right_edge: tuple[Card, Card],
) -> float:
    """Return how tall two neighbouring edges must be, so that neither crosses the other's text.

    Each edge is given as its parent and its child.
    """
    (left_parent, left_child), (right_parent, right_child) = left_edge, right_edge
    centre = placement.centre

    # Find the horizontal space between one edge and the text on the other edge.
    gap_at_parents = centre(right_parent) - centre(left_parent)
    gap_at_children = centre(right_child) - centre(left_child)
    gap_at_texts = gap_at_parents * (1 - TEXT_POSITION) + gap_at_children * TEXT_POSITION
    half_text = max(edge_text_width(left_child), edge_text_width(right_child)) / 2
    # The clearance is at least 1, because we divide by it.
    clearance = max(gap_at_texts - half_text - EDGE_TEXT_MARGIN, 1)

    # An edge must be steep enough to miss that text. While the edge moves sideways by the
    # clearance, it must rise or fall by half of the text's height. So its slope is at least
    # (text_height / 2) / clearance, and its height is its width times its slope.
    edge_width = max(
        abs(centre(left_child) - centre(left_parent)),
        abs(centre(right_child) - centre(right_parent)),
    )
    text_height = SMALL_FONT_SIZE + 2 * EDGE_TEXT_MARGIN
    height_to_miss_text = edge_width * text_height / (2 * clearance)
    # A nearly flat edge is hard to follow, so its width divided by its height is limited too.
    return max(height_to_miss_text, edge_width / proportions_of(picture).max_edge_flatness)
