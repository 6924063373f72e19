"""Give each vertex of a figure its shape and its size.

A `Box` is the shape that stands for one vertex. It is either a board, or an outline that tells who
moves, such as a square for Max and a circle for Min. `build_boxes` works out the size of each box
from the vertex's `Card`, which holds the text to show. `upright.py` or `sideways.py` then gives
each box its position.

In a game without a board, a card may have a *label*, such as "B". A label may also be a *diagram*,
which is a drawing made of several lines of text.

Coordinates are in pixels, and y grows downwards.
"""

from enum import Enum, auto
from typing import NamedTuple

from minmax_cli.game import CHANCE, MAX, MIN, Player
from minmax_cli.tree.figures.measures import (
    CELL_SIZE,
    LINE_HEIGHT,
    ON_A_SLIDE,
    ON_A_WEB_PAGE,
    ON_PAPER,
    ORDINARY,
    VALUE_CHAR_WIDTH,
    Proportions,
    diagram_width,
    text_width,
)
from minmax_cli.tree.picture import Card, Medium, Picture

Point = tuple[float, float]

# Shapes with short texts all get one size, which is at most this.
MAX_SHAPE_SIZE = 54
# The space that a shape leaves around its text, on the left and right together.
TEXT_PADDING = 8
# A value with more characters than this is written outside its shape.
MAX_VALUE_LENGTH_INSIDE = 4
MAX_LABEL_LENGTH_IN_TRIANGLE = 2
# The space above a label plus the space below it.
LABEL_VERTICAL_PADDING = 10
# The space on a diagram's left plus the space on its right.
DIAGRAM_PADDING = 20
# A triangle with three equal sides is this many times as wide as it is tall.
TRIANGLE_WIDTH_PER_HEIGHT = 1.15
# A diamond narrows above and below its middle, so it is this many times as wide as its text.
DIAMOND_WIDTH_PER_TEXT = 1.5
# With --shapes triangles, a board has a *marker* beside it: a small triangle that tells who moves.
MARKER_SIZE = 14
MARKER_HEIGHT = MARKER_SIZE - 2
MARKER_TO_BOARD = 3
# The width that a layout keeps free for a marker.
MARKER_ROOM = MARKER_SIZE + 4

PROPORTIONS = {
    Medium.FIGURE: ORDINARY,
    Medium.PAPER: ON_PAPER,
    Medium.SLIDE: ON_A_SLIDE,
    Medium.WEB_PAGE: ON_A_WEB_PAGE,
}


class Shape(Enum):
    """The outline of a vertex, which tells who moves there."""

    SQUARE = auto()
    CIRCLE = auto()
    DIAMOND = auto()
    TRIANGLE_UP = auto()
    TRIANGLE_DOWN = auto()
    #: A shaded rectangle with no outline, for a *leaf*: a vertex where the game is over.
    LEAF = auto()


TRIANGLES = Shape.TRIANGLE_UP, Shape.TRIANGLE_DOWN

# The shape for each player, by default and with --shapes triangles.
USUAL_SHAPES: dict[Player | None, Shape] = {
    MAX: Shape.SQUARE,
    MIN: Shape.CIRCLE,
    CHANCE: Shape.DIAMOND,
    None: Shape.LEAF,
}
TRIANGLE_SHAPES: dict[Player | None, Shape] = {
    MAX: Shape.TRIANGLE_UP,
    MIN: Shape.TRIANGLE_DOWN,
    CHANCE: Shape.CIRCLE,
    None: Shape.LEAF,
}


class Box(NamedTuple):
    """The shape that stands for one vertex, with its size and its position."""

    card: Card
    #: A board is always drawn as a grid. For a board, `shape` only chooses the marker.
    shape: Shape
    width: int
    height: int
    #: Whether the value is written inside the shape. Otherwise it is next to the shape.
    value_inside: bool = False
    #: Whether the card has a label that does not fit in the shape, and is written next to it.
    label_outside: bool = False
    #: The x of the centre.
    x: int = 0
    top: int = 0
    #: Whether the text outside the shape is on its right. Otherwise it is below the shape.
    text_on_right: bool = False
    #: Whether the vertex's *window* (its α and β) is below the shape. Otherwise it is on the left.
    window_below: bool = False
    #: Whether the window has a frame around it. The edges then start at the bottom of the frame.
    has_window_frame: bool = False

    @property
    def left(self) -> float:
        return self.x - self.width / 2

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def middle(self) -> float:
        """The y of the centre."""
        return self.top + self.height / 2

    @property
    def bottom(self) -> int:
        return self.top + self.height

    @property
    def text_middle(self) -> float:
        """The y of the text inside the shape. In a triangle, it is nearer to the wide base."""
        if self.shape is Shape.TRIANGLE_UP:
            return self.middle + self.height / 6
        if self.shape is Shape.TRIANGLE_DOWN:
            return self.middle - self.height / 6
        return self.middle

    @property
    def corner_radius(self) -> float:
        """The radius of a rounded rectangle's corners.

        A circle becomes a rounded rectangle when it is stretched to hold a long label.
        """
        return min(self.height / 2, 1.2 * LINE_HEIGHT)

    @property
    def marker(self) -> "Box | None":
        """The small triangle on a board's left that tells who moves, with --shapes triangles."""
        if not self.card.grid or self.shape not in TRIANGLES:
            return None
        return self._replace(
            x=round(self.left - MARKER_SIZE / 2 - MARKER_TO_BOARD),
            top=round(self.middle - MARKER_SIZE / 2),
            width=MARKER_SIZE,
            height=MARKER_HEIGHT,
        )

    def lines_inside(self) -> list[str]:
        """Return the lines of text that are written inside the shape."""
        if self.value_inside:
            return [self.card.value]
        return [] if self.label_outside else self.card.label_lines

    def lines_outside(self) -> list[str]:
        """Return the lines of text that are written next to the shape.

        They are the vertex's name, its label, its value, and a result such as "X wins".
        """
        card = self.card
        lines = [card.shown_name] if card.shown_name else []
        if self.label_outside:
            lines += card.label_lines
        if not self.value_inside and not card.omits_value:
            # On a worksheet the value is "". The empty line leaves room for the student's answer.
            lines.append(card.value)
        if card.result:
            lines.append(card.result)
        return lines

    def corners(self) -> list[Point]:
        """Return the corners of a triangle or a diamond."""
        left, right, top, bottom = self.left, self.right, self.top, self.bottom
        if self.shape is Shape.TRIANGLE_UP:
            return [(self.x, top), (right, bottom), (left, bottom)]
        if self.shape is Shape.TRIANGLE_DOWN:
            return [(left, top), (right, top), (self.x, bottom)]
        if len(self.card.label_lines) <= 1:
            return [(self.x, top), (right, self.middle), (self.x, bottom), (left, self.middle)]
        # A diamond is widened into a hexagon to hold several lines of text.
        return [
            (left + LINE_HEIGHT, top),
            (right - LINE_HEIGHT, top),
            (right, self.middle),
            (right - LINE_HEIGHT, bottom),
            (left + LINE_HEIGHT, bottom),
            (left, self.middle),
        ]


def proportions_of(picture: Picture) -> Proportions:
    return PROPORTIONS[picture.medium]


def shape_for(picture: Picture, player: Player | None) -> Shape:
    """Return the shape of the vertices where `player` moves. For a leaf, `player` is None."""
    return TRIANGLE_SHAPES[player] if picture.uses_triangles else USUAL_SHAPES[player]


def build_boxes(picture: Picture) -> list[list[Box]]:
    """Return each level's boxes, with sizes but no positions.

    A board has its own height. Any other shape gets the height that its whole level needs.
    """
    usual_size = _usual_shape_size(picture)
    levels = []
    for cards in picture.levels:
        height = usual_size
        for card in cards:
            if not _is_triangle(picture, card):
                height = max(height, LINE_HEIGHT * len(card.label_lines) + LABEL_VERTICAL_PADDING)
            is_unlabelled_parent = bool(card.children) and not card.label
            if picture.medium is Medium.PAPER and is_unlabelled_parent:
                # On a printed worksheet, a student writes the value inside the shape. Handwriting
                # needs a width of `blank_width`. The shape will be as wide as it is tall, so we
                # raise the height.
                height = max(height, picture.blank_width)
        levels.append([_build_box(picture, card, height) for card in cards])
    return levels


def _usual_shape_size(picture: Picture) -> int:
    """Return one size that holds every short label and every short value of the picture."""
    proportions = proportions_of(picture)
    size = proportions.min_shape_size
    value_length = picture.value_length
    if value_length <= MAX_VALUE_LENGTH_INSIDE:
        size = max(size, VALUE_CHAR_WIDTH * value_length + proportions.value_padding)
    for card in picture.cards:
        label_width = text_width(card.label) + TEXT_PADDING
        if not card.is_diagram and label_width <= MAX_SHAPE_SIZE:
            size = max(size, label_width)
    return size


def _is_triangle(picture: Picture, card: Card) -> bool:
    """Whether a card is drawn as a triangle. A diagram would not fit in one."""
    return shape_for(picture, card.player) in TRIANGLES and not card.is_diagram


def _build_box(picture: Picture, card: Card, height: int) -> Box:
    """Choose one card's shape and width, and which texts go inside. `height` is the level's."""
    shape = shape_for(picture, card.player)
    if card.grid:
        return Box(card, shape, CELL_SIZE * len(card.grid[0]), CELL_SIZE * len(card.grid))
    if _is_triangle(picture, card):
        width = round(TRIANGLE_WIDTH_PER_HEIGHT * height)
        is_label_too_long = len(card.label) > MAX_LABEL_LENGTH_IN_TRIANGLE
        return Box(card, shape, width, height, label_outside=is_label_too_long)
    if card.is_diagram:
        if shape in TRIANGLES:
            shape = USUAL_SHAPES[card.player]
        # A diamond that holds a diagram becomes a hexagon. Its left and right points are each
        # LINE_HEIGHT wide.
        padding = 2 * LINE_HEIGHT if shape is Shape.DIAMOND else DIAGRAM_PADDING
        width = diagram_width(card.label_lines) + padding
        return Box(card, shape, width, height)

    if _has_value_inside(picture, card):
        # The shape is as wide as it is tall, unless the value is unusually long.
        width = max(height, _width_for_value(card.value, shape))
        return Box(card, shape, width, height, value_inside=True)
    return Box(card, shape, _width_for_label(card, shape, height), height)


def _has_value_inside(picture: Picture, card: Card) -> bool:
    """Whether a card's value is written inside its shape."""
    if card.label:
        # The label takes the space inside the shape.
        return False
    if card.is_game_over:
        # This is a leaf, whose shape grows to hold its value.
        return True
    if picture.uses_triangles:
        return False
    # The values go inside only if every value in the picture is short.
    return picture.value_length <= MAX_VALUE_LENGTH_INSIDE


def _width_for_value(value: str, shape: Shape) -> int:
    """Return the least width of a shape that holds a value."""
    if shape is Shape.LEAF:
        # A leaf gets a little space around its text.
        return text_width(value) + 4
    # We avoid stretching a square or a circle. `text_width` overestimates, so the value still fits
    # in a few pixels less.
    return text_width(value) - 4


def _width_for_label(card: Card, shape: Shape, height: int) -> int:
    """Return the width of a shape that holds the card's label."""
    width = max((text_width(line) for line in card.label_lines), default=0) + TEXT_PADDING
    if len(card.label_lines) > 1:
        # The extra width keeps the text clear of a hexagon's points or a circle's round corners.
        return width + 2 * LINE_HEIGHT
    if shape is Shape.DIAMOND:
        return max(height, round(DIAMOND_WIDTH_PER_TEXT * width))
    if width <= height:
        # The label fits in a true square or circle.
        return height
    # The shape is stretched. The extra width keeps the label clear of a circle's round ends.
    return width + LINE_HEIGHT
