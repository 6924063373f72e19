"""Choose where the vertices of a web page go, and where its input boxes go.

`lesson.py` calls `choose_layouts`, which returns one `PageLayout` for a laptop or a projector, and
usually a second for a phone. All the tabs of the page share those positions, so the tree keeps its
shape from one tab to the next. On the tab for practice, a student types the values into *input
boxes*. The student can also click a button on an edge, to say that alpha-beta cuts that edge.

The code in `figures/` finds the positions, and returns them as an `Arrangement`. There are three
kinds:

- *Upright* has the root at the top, and each level in one row.
- *Sideways* has the root at the left.
- *Stacked* has the root at the top, and the last level in several short rows.

A `Card` holds the text of one vertex. Sizes are in the figure's own pixels.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from minmax_cli.tree.figures.arrangement import SPACE_BELOW_SHAPE, Arrangement, Edge, edge_text
from minmax_cli.tree.figures.blanks import Rectangle, right_side_of_window
from minmax_cli.tree.figures.boxes import Box
from minmax_cli.tree.figures.measures import LINE_HEIGHT, VALUE_CHAR_WIDTH
from minmax_cli.tree.figures.sideways import arrange_sideways
from minmax_cli.tree.figures.stacked import arrange_stacked
from minmax_cli.tree.figures.upright import arrange_upright
from minmax_cli.tree.geometry import Size
from minmax_cli.tree.picture import Card, Picture
from minmax_cli.tree.view import Layout

# The room for the figure on a small laptop, and the widest figure that is easy to use on a phone.
SCREEN = Size(1340, 540)
PHONE_WIDTH = 420

# The page enlarges or shrinks a figure by a factor that we call its *scale*.
# The upright layout is kept as long as a laptop can show all of it at this scale.
GOOD_SCALE = 0.75
# Below this scale a figure cannot be read, so the page must scroll it.
READABLE_SCALE = 0.6
# The page enlarges a small tree to about this scale.
MAX_SCALE = 2.4
# A narrow tree is spread over this share of the width, which leaves a margin on each side.
FILLED_SHARE_OF_WIDTH = 0.9
# The stacked layout is tried with each of these numbers of leaves in a row.
ROW_LENGTHS = 2, 4, 6, 8

# The least size of an input box. A finger needs a larger one than a mouse does.
INPUT_BOX_ON_LAPTOP = Size(34, 20)
INPUT_BOX_ON_PHONE = Size(44, 29)
# The space between a shape and an input box on its right.
SHAPE_TO_INPUT_BOX = 4
# The space that an input box leaves around a value, on the left and right together.
INPUT_BOX_PADDING = 4

# A vertex's *window* has a row for α and a row for β. A row lists every number that its variable
# has held. With many children that could be hundreds of numbers, so a row shows at most this many.
MAX_WINDOW_NUMBERS = 5


class PageLayout(NamedTuple):
    """The positions of a tree's vertices and input boxes, for one size of screen."""

    #: The picture that was laid out. Its `blank_width` and `blank_height` give the size of an input
    #: box.
    picture: Picture
    arrangement: Arrangement

    @property
    def may_split_siblings(self) -> bool:
        """Whether a vertex's children may take up more than one row of the figure."""
        # That can happen in the sideways and stacked layouts. Only those two have bent edges.
        return any(is_bent(edge) for edge in self.arrangement.edges)

    def input_boxes(self, vertex: int) -> list[Rectangle]:
        """Return the input boxes of an inner vertex: one for its value, then any for α and β.

        `vertex` is an index into `arrangement.boxes`, which holds the shape of each vertex.
        """
        shape = self.arrangement.boxes[vertex]
        width, height = self.picture.blank_width, self.picture.blank_height
        value_left, value_top = _corner_of_value_input(shape, width, height)
        corners = [(value_left, value_top)]
        if self.picture.has_windows:
            if shape.window_below:
                left = shape.x - width / 2
                top = max(value_top + height, shape.bottom + SPACE_BELOW_SHAPE)
            else:
                left, top = right_side_of_window(shape) - width, shape.middle - height
            corners += [(left, top), (left, top + height)]
        # One pixel above and below each input box keeps it apart from its neighbours.
        return [Rectangle(left, top + 1, width, height - 2) for left, top in corners]


def _corner_of_value_input(shape: Box, width: int, height: int) -> tuple[float, float]:
    if shape.value_inside:
        return shape.x - width / 2, shape.middle - height / 2
    # The value is the last line of the text that is outside the shape.
    lines_above = len(shape.lines_outside()) - 1
    if not shape.text_on_right:
        return shape.x - width / 2, shape.bottom + SPACE_BELOW_SHAPE + LINE_HEIGHT * lines_above
    if lines_above:
        # The lines are centred on the shape, and the input box takes the place of the last one.
        return shape.right + SHAPE_TO_INPUT_BOX, shape.middle + LINE_HEIGHT * (lines_above - 1) / 2
    return shape.right + SHAPE_TO_INPUT_BOX, shape.middle - height / 2


def shorten_window(card: Card) -> tuple[Sequence[str], ...]:
    """Return a card's α and β. A long row keeps its first number and its last few numbers."""
    rows: list[Sequence[str]] = []
    for numbers in card.window_history:
        if len(numbers) > MAX_WINDOW_NUMBERS:
            # The first number and the "…" take two of the places.
            last_numbers = numbers[-(MAX_WINDOW_NUMBERS - 2) :]
            rows.append([numbers[0], "…", *last_numbers])
        else:
            rows.append(numbers)
    return tuple(rows)


def is_bent(edge: Edge) -> bool:
    """Whether an edge has corners, and is not one straight line."""
    return len(edge.points) > 2


def choose_layouts(picture: Picture, option: Layout, has_input_boxes: bool) -> list[PageLayout]:
    """Return the layout for a wide screen, and then one for a phone if that is different."""
    for_laptop = for_phone = _copy_for_layout(picture)
    if has_input_boxes:
        for_laptop = _with_room_for_input(for_laptop, INPUT_BOX_ON_LAPTOP)
        for_phone = _with_room_for_input(for_phone, INPUT_BOX_ON_PHONE)

    # `option` is the value of --layout. FIGURE asks for the upright layout, even on a phone.
    if option is Layout.FIGURE:
        return [_with_clickable_cuts(for_laptop, _arrange_upright_for_screen(for_laptop))]
    wide = arrange_sideways(for_laptop) if option is Layout.SIDEWAYS else _best_fit(for_laptop)
    layouts = [_with_clickable_cuts(for_laptop, wide)]
    if wide.width > PHONE_WIDTH:
        narrow = arrange_sideways(for_phone, PHONE_WIDTH)
        if narrow.width < wide.width:
            layouts.append(_with_clickable_cuts(for_phone, narrow))
    return layouts


def _with_room_for_input(picture: Picture, least: Size) -> Picture:
    """Make the picture keep room for input boxes, which are at least of the size `least`."""
    width = max(least.width, VALUE_CHAR_WIDTH * picture.value_length + INPUT_BOX_PADDING)
    return picture._replace(blank_width=width, blank_height=least.height)


def _copy_for_layout(picture: Picture) -> Picture:
    """Return a copy of the picture, with two changes that a web page's layout needs.

    First, each row for α or β holds at most MAX_WINDOW_NUMBERS numbers.

    Second, every card claims to be on the path of best play (`on_best_line`). Where two edges
    overlap, the sideways layout draws the shared part only once. But it draws an edge on that path
    in full. A web page needs every edge in full, because any edge may be highlighted or cut.
    """
    copies: dict[Card, Card] = {}
    # Go from the bottom up, so that a card's children are copied before the card is.
    for card in reversed(picture.cards):
        children = [copies[child] for child in card.children]
        copies[card] = replace(
            card, on_best_line=True, window_history=shorten_window(card), children=children
        )
    levels = [[copies[card] for card in level] for level in picture.levels]
    # A row for α or β has its starting number, and then one number for each change.
    max_changes = min(picture.max_window_changes, MAX_WINDOW_NUMBERS - 1)
    return picture._replace(levels=levels, max_window_changes=max_changes)


def _best_fit(picture: Picture) -> Arrangement:
    """Return the upright layout if it fits a laptop, and otherwise the layout that fits it best."""
    upright = _arrange_upright_for_screen(picture)
    if _scale_on_screen(upright) >= GOOD_SCALE or not picture.root.children:
        return upright

    # A row length is worth trying only if it splits some vertex's leaves into several rows.
    most_leaves = max(len(card.children) for card in picture.levels[-2])
    stacked = [arrange_stacked(picture, length) for length in ROW_LENGTHS if length < most_leaves]
    sideways = arrange_sideways(picture, SCREEN.width)
    best = max([upright, *stacked, sideways], key=_scale_on_screen)
    if _scale_on_screen(best) >= READABLE_SCALE:
        return best
    # No layout fits, so the page must scroll. We prefer a narrow figure, because scrolling down is
    # easier than scrolling across.
    return min([upright, sideways], key=lambda arrangement: arrangement.width)


def _arrange_upright_for_screen(picture: Picture) -> Arrangement:
    """Return the upright layout, with the vertices moved apart to fill the screen."""
    # Estimate how much the page will enlarge the figure. To fill the screen after being enlarged,
    # the figure must have the screen's size divided by that scale.
    scale = min(_scale_on_screen(arrange_upright(picture)), MAX_SCALE)
    scale = max(scale, 1)
    room = Size(int(FILLED_SHARE_OF_WIDTH * SCREEN.width / scale), int(SCREEN.height / scale))
    return arrange_upright(picture, fill=room)


def _scale_on_screen(arrangement: Arrangement) -> float:
    """Return the largest scale at which a laptop can show the whole figure."""
    return min(SCREEN.width / arrangement.width, SCREEN.height / arrangement.height)


def _with_clickable_cuts(picture: Picture, arrangement: Arrangement) -> PageLayout:
    """Finish a layout by moving the button on each edge to where it is easy to click.

    An edge's `cut_at` is the position of its button. Edges are furthest apart near the children, so
    we move each button towards its child.
    """
    edges = []
    # An edge leads to every card except the first, which is the root.
    for card, edge in zip(picture.cards[1:], arrangement.edges, strict=True):
        if edge_text(card):
            # The edge's text is already near the child, so the button stays where it is.
            edges.append(edge)
        elif is_bent(edge):
            # Use the middle of the edge's last straight stretch.
            (bend_x, bend_y), (end_x, end_y) = edge.points[-2:]
            edges.append(edge._replace(cut_at=((bend_x + end_x) / 2, (bend_y + end_y) / 2)))
        else:
            # This edge has no text. Put the button where a text would go, which is near the child.
            edges.append(edge._replace(cut_at=edge.text_at))
    return PageLayout(picture, arrangement._replace(edges=edges))
