"""Lay out a figure with its root at the left, for a tree that is too wide for a page.

    A ──┬── B ──────┬───┐
        │           D   E
        └── C ──────┬───┐
                    F   G

An edge follows a *trunk*, the vertical line that joins siblings such as B and C. On the last level
an edge may also follow a *rail*, the horizontal line above a row of siblings such as D and E.

`SidewaysPlan` in `tree/geometry.py` finds the position of each vertex. This module measures the
vertices for the plan, and then adds the edges.

A `Card` holds the text of one vertex, and a `Box` is the vertex's shape. All sizes are in pixels.
A *worksheet* is a figure with blanks for a student to fill in, and its *answer key* has the values.
"""

from collections.abc import Iterator, Mapping, Sequence

from minmax_cli.tree.figures.arrangement import Arrangement, Edge, FreeText, edge_text_width
from minmax_cli.tree.figures.boxes import MARKER_ROOM, Box, Point, build_boxes
from minmax_cli.tree.figures.measures import (
    GAP,
    LINE_HEIGHT,
    PADDING,
    text_width,
)
from minmax_cli.tree.figures.text_room import (
    reserved_text_width,
    reserved_window_width,
    window_height,
)
from minmax_cli.tree.geometry import SidewaysPlan, Size, Spacing
from minmax_cli.tree.picture import Card, Medium, Picture

# By default, rows of siblings are wrapped to fit this width.
PAGE_WIDTH = 720

# The distance from one level's column of vertices to the trunk on its right.
COLUMN_TO_TRUNK = 12
# The distance from a trunk to the next column is this, plus the width of the text on the edges.
TRUNK_TO_COLUMN = 24
# The distance from a rail down to its vertices is larger if the edges have text.
RAIL_TO_BOX = 14
RAIL_TO_BOX_WITH_TEXT = 26

# An edge may have a text, such as its move. It also has a cross if alpha-beta has *cut* it.
# These two distances place the cross and the text on an edge that comes down from a rail.
RAIL_TO_CUT = 4
TEXT_TO_BOX = 11
# These two distances do the same on an edge that goes straight from a trunk to its vertex.
TRUNK_TO_CUT = 7
TRUNK_TO_TEXT = 8


def arrange_sideways(picture: Picture, page_width: int = PAGE_WIDTH) -> Arrangement:
    """Lay out a picture. Rows of siblings on the last level are wrapped to fit `page_width`."""
    boxes = {box.card: box for level in build_boxes(picture) for box in level}
    max_box_height = max(box.height for box in boxes.values())
    sizes = {card: _size_with_texts(picture, box, max_box_height) for card, box in boxes.items()}
    plan = SidewaysPlan(
        picture.levels, sizes, _spacing(picture, max_box_height), page_width - 2 * PADDING
    )
    plan.place(top=PADDING + _height_of_level_labels(picture))

    rail_above = _rail_above_each_card(plan)
    for level in picture.levels:
        # Each box is centred in its column, so a longer or shorter value does not move the box.
        # A leaf on an earlier level than the last has nothing on its right. So that leaf may stick
        # out of its column, and does not count towards the column's width.
        is_last_level = level is picture.levels[-1]
        column_width = max(sizes[card].width for card in level if card.children or is_last_level)
        for card in level:
            left, top = plan.corners[card]
            x = PADDING + left + max(column_width, sizes[card].width) // 2
            if card not in rail_above:
                # Centre a short box on the edge that leads to it.
                top += (max_box_height - boxes[card].height) // 2
            # A vertex's *window* is its α and β. In this layout, every window goes below its box.
            boxes[card] = boxes[card]._replace(x=x, top=top, window_below=True)

    edges: list[Edge] = []
    for level, trunk_x in zip(picture.levels[:-1], plan.trunks, strict=True):
        for parent in level:
            edges += _edges_from(boxes[parent], PADDING + trunk_x, rail_above, boxes)

    labels = [
        FreeText(lines, PADDING + left, PADDING + LINE_HEIGHT * len(lines) // 2)
        for lines, left in zip(picture.level_labels, plan.columns, strict=True)
    ]
    last_label_width = max((text_width(line) for line in labels[-1].lines), default=0)
    width = max(PADDING + plan.width, labels[-1].left + last_label_width) + PADDING
    height = max(corner.top + sizes[card].height for card, corner in plan.corners.items())
    return Arrangement(list(boxes.values()), edges, labels, width, height, is_sideways=True)


def _rail_above_each_card(plan: SidewaysPlan) -> dict[Card, int]:
    """Return the y of the rail above each card that hangs from a rail."""
    rail_above: dict[Card, int] = {}
    # `plan.rails` has an entry for each parent whose children hang from rails.
    for siblings_by_rail in plan.rails.values():
        for y, siblings in siblings_by_rail.items():
            rail_above.update(dict.fromkeys(siblings, y))
    return rail_above


def _height_of_level_labels(picture: Picture) -> int:
    """Return the height of the labels above the columns, with the space below them."""
    most_lines = max(len(lines) for lines in picture.level_labels)
    return LINE_HEIGHT * most_lines + GAP if most_lines else 0


def _spacing(picture: Picture, max_box_height: int) -> Spacing:
    widest_edge_text = max(edge_text_width(card) for card in picture.cards)
    return Spacing(
        to_trunk=COLUMN_TO_TRUNK,
        from_trunk=TRUNK_TO_COLUMN + widest_edge_text,
        between_siblings=GAP,
        between_rows=GAP,
        rail_to_vertex=RAIL_TO_BOX_WITH_TEXT if widest_edge_text else RAIL_TO_BOX,
        top_to_edge=max_box_height // 2,
    )


def width_with_texts(picture: Picture, box: Box) -> int:
    """Return the width that a box needs, with the text below it and the text on its edge."""
    width = box.width
    if box.marker:
        # The marker is a triangle beside a board. Add its room on both sides, to centre the board.
        width += 2 * MARKER_ROOM
    return max(width, reserved_text_width(picture, box), edge_text_width(box.card))


def _size_with_texts(picture: Picture, box: Box, max_box_height: int) -> Size:
    """Return the space that a box needs, with the value, α and β that are written below it."""
    width = width_with_texts(picture, box)
    height = max_box_height + LINE_HEIGHT * len(box.lines_outside())
    if box.card.children:
        # On a worksheet, a student writes the value in a blank, which may be taller than a line.
        height += max(picture.blank_height - LINE_HEIGHT, 0)

    # On paper, we keep room for α and β even if they are not shown. A worksheet may ask for α and β
    # while its answer key shows only the values. Keeping the room puts each vertex in the same
    # place on both.
    window_width = reserved_window_width(picture, box.card)
    if window_width and (picture.has_windows or picture.medium is Medium.PAPER):
        width = max(width, window_width)
        height += window_height(picture)
    return Size(width, height)


def _edges_from(
    parent: Box, trunk_x: int, rail_above: Mapping[Card, int], boxes: Mapping[Card, Box]
) -> Iterator[Edge]:
    """Yield the edge to each of a parent's children.

    The edges to siblings overlap for most of their length, and a line that is drawn twice looks
    bolder. So we leave out the part of an edge that an earlier sibling's edge has already drawn.
    """
    previous_route: Sequence[Point] = ()
    for child in parent.card.children:
        edge = _full_edge(parent, trunk_x, rail_above.get(child), boxes[child])
        # An edge on the path of best play has a colour of its own, so it must be drawn in full.
        if previous_route and not child.on_best_line:
            yield edge._replace(points=_without_shared_start(edge.points, previous_route))
        else:
            yield edge
        # A pruned edge is faded, so it cannot stand in for a part of a later edge.
        if not child.pruned:
            previous_route = edge.points


def _without_shared_start(route: Sequence[Point], previous_route: Sequence[Point]) -> list[Point]:
    """Return the part of a route that is not already covered by the previous sibling's route.

    In this example, both routes go right to the trunk at (5, 0), and then down. The previous route
    turns off at (5, 10), so the trunk is already drawn as far as that point.

    >>> previous_route = [(0, 0), (5, 0), (5, 10), (9, 10)]
    >>> _without_shared_start([(0, 0), (5, 0), (5, 20), (9, 20)], previous_route)
    [(5, 10), (5, 20), (9, 20)]
    """
    shared_count = sum(old == new for old, new in zip(previous_route, route, strict=False))
    where_previous_turns_off = previous_route[shared_count]
    return [where_previous_turns_off, *route[shared_count:]]


def _full_edge(parent: Box, trunk_x: int, rail_y: int | None, child: Box) -> Edge:
    """Return the whole route from a parent to a child.

    The edge goes right to the trunk, and then down the trunk. If `rail_y` is None, the edge then
    goes right to the child. Otherwise it goes along the rail, and down to the child.
    """
    parent_y = int(parent.middle)
    to_trunk: list[Point] = [(parent.right, parent_y), (trunk_x, parent_y)]
    if rail_y is None:
        child_left = child.marker.left if child.marker else child.left
        y = int(child.middle)
        return Edge(
            points=[*to_trunk, (trunk_x, y), (child_left, y)],
            text_at=((trunk_x + TRUNK_TO_TEXT + child_left) / 2, y),
            cut_at=(trunk_x + TRUNK_TO_CUT, y),
        )
    return edge_along_rail([*to_trunk, (trunk_x, rail_y)], rail_y, child)


def edge_along_rail(points_to_rail: Sequence[Point], rail_y: int, child: Box) -> Edge:
    """Finish an edge that has reached a rail: go along the rail, and then down to the child."""
    return Edge(
        points=[*points_to_rail, (child.x, rail_y), (child.x, child.top)],
        text_at=(child.x, child.top - TEXT_TO_BOX),
        cut_at=(child.x, rail_y + RAIL_TO_CUT),
    )
