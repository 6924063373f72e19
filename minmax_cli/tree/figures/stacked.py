"""Lay out a figure with its root at the top, and with its last level in short rows.

The first three levels of tic-tac-toe end in 72 boards. In one row they are too wide for a screen,
and sideways they are too tall. Here each group of siblings on the last level forms a *block*:

        B           C
      ┌─┼─┐       ┌─┼─┐
      D │ E       H │ I
      ┌─┴─┐       ┌─┴─┐
      F   G       J   K

Each row of a block hangs from a horizontal *rail*, and a vertical *trunk* joins the rails.

First, `upright.py` lays out the tree with each level in one row, and leaves enough width for each
block. Then we move the vertices of the last level into their blocks.

A `Card` holds the text of one vertex, and a `Box` is its shape. All sizes are in pixels.
"""

from collections.abc import Collection, Iterator
from math import ceil

from minmax_cli.tree.figures.arrangement import Arrangement, Edge
from minmax_cli.tree.figures.boxes import Box, build_boxes, proportions_of
from minmax_cli.tree.figures.measures import GAP, LINE_HEIGHT
from minmax_cli.tree.figures.sideways import (
    RAIL_TO_BOX_WITH_TEXT,
    edge_along_rail,
    width_with_texts,
)
from minmax_cli.tree.figures.upright import arrange_upright, edge_start, vertex_reach
from minmax_cli.tree.picture import Picture

# These spaces are in addition to the usual gap between two vertices.
SPACE_FOR_TRUNK = 4
SPACE_BETWEEN_BLOCKS = 10

PARENT_TO_RAIL = 14
SPACE_BELOW_ROW = 4


class BlockGrid:
    """The grid that every block uses. Each *slot* of the grid holds one vertex and its text."""

    def __init__(self, picture: Picture, row_length: int) -> None:
        boxes = build_boxes(picture)[-1]
        self.row_length = row_length
        self.gap = proportions_of(picture).gap
        widest = max(width_with_texts(picture, box) for box in boxes)
        self.slot_width = widest + self.gap + SPACE_FOR_TRUNK
        tallest = max(_height_with_texts(box) for box in boxes)
        self.slot_height = RAIL_TO_BOX_WITH_TEXT + tallest + SPACE_BELOW_ROW

    def block_width(self, sibling_count: int) -> int:
        """Return the width of the block that holds this many siblings."""
        return self.slot_width * min(sibling_count, self.row_length) + SPACE_BETWEEN_BLOCKS


def arrange_stacked(
    picture: Picture, row_length: int, windows_below: Collection[int] = ()
) -> Arrangement:
    """Lay out a picture of at least two levels. A block's rows hold up to `row_length` vertices.

    `row_length` must be even, so that the trunk can pass down the middle of a block.

    A vertex's *window* is its α and β, which usually go beside the vertex. `windows_below` lists
    the levels on which the windows go below their vertices instead.
    """
    grid = BlockGrid(picture, row_length)
    # For each card on the last level, the number of cards in its block.
    block_size_of = {
        child: len(parent.children) for parent in picture.levels[-2] for child in parent.children
    }

    def reach(_: Picture, box: Box) -> tuple[int, int]:
        """Return how far a vertex extends to the left of its centre, and to the right."""
        if box.card not in block_size_of:
            return vertex_reach(picture, box)
        # The upright layout puts siblings in one row. That row must be as wide as their block, so
        # each sibling claims an equal share of the block's width. We subtract the gap between
        # siblings, because the upright layout adds a gap itself.
        sibling_count = block_size_of[box.card]
        share = grid.block_width(sibling_count) / sibling_count - grid.gap
        return ceil(share / 2), ceil(share / 2)

    upright = arrange_upright(picture, reach, windows_below)
    boxes = {box.card: box for box in upright.boxes}
    # The edges are in the order of the cards that they lead to. The root, which is first, has none.
    edges = dict(zip(picture.cards[1:], upright.edges, strict=True))

    parents = [boxes[card] for card in picture.levels[-2]]
    first_rail = PARENT_TO_RAIL + max(_lowest_point(picture, box) for box in parents)
    for parent in parents:
        children = [boxes[card] for card in parent.card.children]
        start = parent.x, edge_start(picture, parent)
        for box, edge in _place_block(start, children, grid, first_rail):
            boxes[box.card] = box
            edges[box.card] = edge

    # Move the last level's label so that it is beside the first row of the blocks.
    *labels, last_label = upright.level_labels
    first_of_last_level = boxes[picture.levels[-1][0]]
    labels.append(last_label._replace(middle=int(first_of_last_level.middle)))

    most_rows = ceil(max(block_size_of.values()) / row_length)
    height = first_rail + grid.slot_height * most_rows
    width = upright.width + GAP
    return Arrangement(list(boxes.values()), list(edges.values()), labels, width, height)


def _lowest_point(picture: Picture, box: Box) -> int:
    """Return the y at which a vertex ends. The rails must be lower than that."""
    if box.card.children:
        return edge_start(picture, box)
    # A vertex without children has its text below it.
    return box.top + _height_with_texts(box)


def _place_block(
    start: tuple[int, int], children: list[Box], grid: BlockGrid, first_rail: int
) -> Iterator[tuple[Box, Edge]]:
    """Yield each child in its place below the parent, with its edge, which begins at `start`."""
    centre, _ = start
    row_left = centre - grid.slot_width * min(len(children), grid.row_length) // 2
    for index, child in enumerate(children):
        row, column = divmod(index, grid.row_length)
        x = row_left + grid.slot_width * column + grid.slot_width // 2
        rail = first_rail + grid.slot_height * row
        placed = child._replace(x=x, top=rail + RAIL_TO_BOX_WITH_TEXT)
        yield placed, edge_along_rail([start, (centre, rail)], rail, placed)


def _height_with_texts(box: Box) -> int:
    return box.height + LINE_HEIGHT * len(box.lines_outside())
