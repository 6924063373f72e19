"""Decide where each vertex of a picture goes.

The terminal and the figures share this code. It works in any unit: characters in the terminal, and
pixels in a figure. Each vertex is given as a `Card`, which holds the text to be drawn for that
vertex and the cards of its children (see `picture.py`).

`arrange_top_down` puts the root at the top. `SidewaysPlan` puts the root at the left, and gives
each level a column:

    A ──┬── B ──┬───┬───┬───┐
        │       │   E   F   G
        │       └───┬───┐
        │           H   I
        └── C ──────┬───┐       ← a rail
        ↑           J   K       ← a row
     a trunk

A has the children B and C, and is at the same height as the first of them. The vertical line that
joins siblings, such as B and C, is called a *trunk*. B has the five children E to I, and C has the
two children J and K.

Most vertices are on the last level. To save height, the siblings on that level stand side by side
in a *row*, such as J and K. The horizontal line over a row is called a *rail*. If the siblings do
not fit in one row, they take several rows, as the five children of B do.
"""

from collections.abc import Callable, Mapping, Sequence
from math import ceil
from typing import NamedTuple

from minmax_cli.tree.picture import Card

# The outline of a subtree: its leftmost and rightmost x on each level, from the top level down.
Contour = list[tuple[int, int]]


class Placement(NamedTuple):
    """The horizontal positions in a top-down tree, measured from its left edge."""

    centres: dict[Card, int]
    width: int
    #: The x of the left edge of each level's first card.
    level_lefts: list[int]

    def centre(self, card: Card) -> int:
        return self.centres[card]


def arrange_top_down(
    root: Card, extent_of: Callable[[Card], tuple[int, int]], gap: int
) -> Placement:
    """Centre each parent over its children, and pack subtrees until they are `gap` apart.

    `extent_of(card)` returns how far a card extends to the left of its centre, and how far to the
    right. The method is a simple form of Reingold and Tilford's algorithm for drawing trees.
    """
    offset_from_parent: dict[Card, int] = {}

    def arrange_subtree(card: Card) -> Contour:
        """Set the offsets below a card. Return its contour, measured from the card's centre."""
        # Put the children's subtrees side by side, with the centre of the first child at x = 0.
        # `placed` is one contour around all the subtrees that have been placed so far.
        placed: Contour = []
        child_centres = []
        for child in card.children:
            child_contour = arrange_subtree(child)
            child_centre = _add_on_the_right(placed, child_contour, gap)
            child_centres.append(child_centre)

        # The card goes halfway between its first child, which is at 0, and its last child.
        middle = child_centres[-1] // 2 if child_centres else 0
        for child, centre in zip(card.children, child_centres, strict=True):
            offset_from_parent[child] = centre - middle
        to_left, to_right = extent_of(card)
        lower_levels = [(left - middle, right - middle) for left, right in placed]
        return [(-to_left, to_right), *lower_levels]

    contour = arrange_subtree(root)
    leftmost = min(left for left, _ in contour)
    rightmost = max(right for _, right in contour)

    # Turn the offsets into positions, from the root downwards.
    centres = {root: -leftmost}
    parents = [root]
    while parents:
        parent = parents.pop()
        for child in parent.children:
            centres[child] = centres[parent] + offset_from_parent[child]
        parents += parent.children
    level_lefts = [left - leftmost for left, _ in contour]
    return Placement(centres, rightmost - leftmost, level_lefts)


def _add_on_the_right(placed: Contour, subtree: Contour, gap: int) -> int:
    """Put a subtree to the right of `placed`, at least `gap` away on every level.

    Extend `placed` to include the subtree, and return how far the subtree had to move.
    """
    shifts_needed = [
        placed_right + gap - left
        for (_, placed_right), (left, _) in zip(placed, subtree, strict=False)
    ]
    shift = max(shifts_needed, default=0)
    for level, (left, right) in enumerate(subtree):
        if level < len(placed):
            placed_left, _ = placed[level]
            placed[level] = placed_left, right + shift
        else:
            placed.append((left + shift, right + shift))
    return shift


class Size(NamedTuple):
    """The space that a card needs, with all its text."""

    width: int
    height: int


class Corner(NamedTuple):
    """The position of the top left corner of a card's space."""

    left: int
    top: int


class Spacing(NamedTuple):
    """The distances in a sideways tree."""

    #: From the right edge of a column to the trunk that follows the column.
    to_trunk: int
    #: From a trunk to the left edge of the next column.
    from_trunk: int
    #: Between siblings that stand side by side.
    between_siblings: int
    #: The vertical gap below a vertex, or below a row of siblings.
    between_rows: int
    #: From a rail down to the vertices that hang from it.
    rail_to_vertex: int
    #: From the top of a vertex down to the height at which the edges meet that vertex.
    top_to_edge: int = 0


class SidewaysPlan:
    """The positions in a tree whose root is at the left.

    Creating a plan works out the columns and the width, so that a caller can see whether the tree
    fits. `place` then works out the position of each card.
    """

    def __init__(
        self,
        levels: Sequence[Sequence[Card]],
        sizes: Mapping[Card, Size],
        spacing: Spacing,
        max_width: int,
    ) -> None:
        """Plan the columns, and break the last level's rows to fit `max_width` if possible."""
        self._levels = levels
        self._sizes = sizes
        self._spacing = spacing

        #: The left edge of each level's column.
        self.columns = [0]
        #: The position of the trunk to the right of each column, apart from the last column.
        self.trunks: list[int] = []
        for level in levels[:-1]:
            # The trunk must clear only the cards that have children. A leaf has no trunk beside it,
            # so it may extend further to the right.
            widest_parent = max(sizes[card].width for card in level if card.children)
            self.trunks.append(self.columns[-1] + widest_parent + spacing.to_trunk)
            self.columns.append(self.trunks[-1] + spacing.from_trunk)

        #: The width of a *slot*, which is the space that a vertex of the last level has in its row.
        self.slot_width = max(sizes[card].width for card in levels[-1])
        #: The distance from the start of one slot to the start of the next.
        self._slot_step = self.slot_width + spacing.between_siblings
        most_siblings = 1
        if len(levels) > 1:
            most_siblings = max(len(card.children) for card in levels[-2])
        # `_slot_step` includes the gap after a slot. The last slot needs no gap, so we add one gap
        # to the available width before dividing.
        available_width = max_width - self.columns[-1]
        slots_that_fit = (available_width + spacing.between_siblings) // self._slot_step
        #: The most siblings in one row. It is at least 1, even if not one slot fits.
        self._max_row_length = max(min(slots_that_fit, most_siblings), 1)
        #: Whether the children of some vertex need more than one row.
        self.breaks_rows = self._max_row_length < most_siblings

        self.width = (
            self.columns[-1] + self._max_row_length * self._slot_step - spacing.between_siblings
        )
        # A wide leaf on an earlier level may extend further than the rows do.
        for left, level in zip(self.columns, levels, strict=True):
            self.width = max(self.width, left + max(sizes[card].width for card in level))

        #: The top left corner of each card. `place` fills this in.
        self.corners: dict[Card, Corner] = {}
        #: `rails[parent][y]` is the row of children that hangs from the parent's rail at height y.
        #: `place` fills this in, for the parents whose children stand in rows.
        self.rails: dict[Card, dict[int, Sequence[Card]]] = {}

    def place(self, top: int) -> None:
        """Fill in `corners` and `rails`, with the top of the root at `top`."""
        self._place_subtree(self._levels[0][0], 0, top)

    def _place_subtree(self, card: Card, level: int, top: int) -> int:
        """Place a card and its descendants. Return the y at which the next subtree can start."""
        self.corners[card] = Corner(self.columns[level], top)
        children_are_on_last_level = bool(card.children) and level == len(self._levels) - 2
        # A row is of no use if it can hold only one card. The children are then stacked, as they
        # are on the other levels.
        if children_are_on_last_level and self._max_row_length > 1:
            bottom = self._place_children_in_rows(card, top)
        else:
            bottom = top
            for child in card.children:
                bottom = self._place_subtree(child, level + 1, bottom)
        return max(bottom, top + self._sizes[card].height + self._spacing.between_rows)

    def _place_children_in_rows(self, parent: Card, top: int) -> int:
        """Put the children in rows of about equal length. Return the y below the last row."""
        spacing, children = self._spacing, parent.children
        row_count = ceil(len(children) / self._max_row_length)
        row_length = ceil(len(children) / row_count)
        self.rails[parent] = {}
        for first in range(0, len(children), row_length):
            row = children[first : first + row_length]
            rail = top + spacing.top_to_edge
            self.rails[parent][rail] = row
            for slot, child in enumerate(row):
                left = self.columns[-1] + slot * self._slot_step
                self.corners[child] = Corner(left, rail + spacing.rail_to_vertex)
            row_height = max(self._sizes[child].height for child in row)
            top += spacing.rail_to_vertex + row_height + spacing.between_rows
        return top
