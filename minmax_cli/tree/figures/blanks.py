"""Place a vertex's α and β, and the blanks that a worksheet has for α, β and the value.

A *blank* is an underline that a student writes on. Beside one vertex, a figure might show:

    on the answer key      on the worksheet
    α -∞ 3                 α ______
    β +∞                   β ______

Here α started at -∞ and then rose to 3, so the figure crosses out the -∞. The two rows together are
the vertex's *window*.

`svg.py` and `tikz.py` both draw what this module returns. A `Box` is a vertex's shape, and
`box.card` holds the vertex's text. A `Picture` holds the cards of the whole tree. All sizes are in
pixels, and y grows downwards.
"""

from collections.abc import Iterator
from typing import NamedTuple

from minmax_cli.tree.figures.arrangement import SHAPE_TO_TEXT
from minmax_cli.tree.figures.boxes import MARKER_ROOM, Box, Point, proportions_of
from minmax_cli.tree.figures.measures import LINE_HEIGHT
from minmax_cli.tree.figures.text_room import (
    FRAME_PADDING,
    WINDOW_LETTER_WIDTH,
    WINDOW_TO_SHAPE,
    reserved_window_width,
    window_height,
    window_row_height,
    window_rows,
    window_width,
)
from minmax_cli.tree.picture import Picture
from minmax_cli.ui import words

# The blank for a value has at least the width of three digits.
MIN_BLANK_WIDTH = 24
# A blank lies this far below the middle of the text that is written on the blank.
MIDDLE_TO_BLANK = 6
# The blank for α or β is a little closer to its text.
MIDDLE_TO_BLANK_IN_WINDOW = 5
# The space from a shape down to a window that is below the shape.
SPACE_ABOVE_WINDOW = 1.0
# That space is larger by this much if the window has no frame around it.
EXTRA_SPACE_WITHOUT_FRAME = 2


class Rectangle(NamedTuple):
    """An area of a figure, in pixels."""

    left: float
    top: float
    width: float
    height: float


class Blank(NamedTuple):
    """An underline to write on."""

    left: float
    y: float
    width: float


class WindowText(NamedTuple):
    """The letter α or β beside a vertex, or one of the numbers that follow the letter."""

    text: str
    #: The centre of the text.
    x: float
    y: float
    width: int
    #: Whether the text is an earlier number, which a later one has replaced.
    is_crossed_out: bool


def window_frame(picture: Picture, box: Box) -> Rectangle | None:
    """Return the frame that is drawn around a vertex's α and β, if the vertex has one."""
    if not (box.has_window_frame and picture.has_windows):
        return None
    width = reserved_window_width(picture, box.card)
    return Rectangle(box.x - width / 2, box.bottom, width, window_height(picture))


def window_texts(picture: Picture, box: Box) -> Iterator[WindowText]:
    """Yield the texts of a vertex's two rows, such as "α -∞ 3" and "β +∞", with their positions."""
    proportions = proportions_of(picture)
    for row, area in _window_row_areas(picture, box):
        x, y = area.left, _text_middle(area)
        for column, text in enumerate(row):
            width = proportions.window_text_width(text)
            # A row starts with its letter and ends with its current number.
            is_earlier_number = 0 < column < len(row) - 1
            # On a worksheet, a row holds the placeholder "___". We skip the placeholder, because
            # the function `blanks` gives an underline in its place.
            if text != words.BLANK:
                yield WindowText(text, x + width / 2, y, width, is_earlier_number)
            x += width + proportions.window_space


def blanks(picture: Picture, box: Box) -> Iterator[Blank]:
    """Yield the blanks on which a student writes a vertex's value, α and β."""
    if not picture.is_worksheet:
        return
    # `lines_outside` lists the text next to the shape, with "" in place of a missing value.
    value_is_missing = "" in box.lines_outside()
    if value_is_missing:
        yield _blank_for_value(picture, box)
    for _, area in _window_row_areas(picture, box):
        y = _text_middle(area) + MIDDLE_TO_BLANK_IN_WINDOW
        yield Blank(area.left + WINDOW_LETTER_WIDTH, y, area.width - WINDOW_LETTER_WIDTH)


def _blank_for_value(picture: Picture, box: Box) -> Blank:
    """Place the blank for a value that belongs on the right of its shape, or below the shape."""
    lines = box.lines_outside()
    lines_above = lines.index("")
    width = max(picture.blank_width, MIN_BLANK_WIDTH)
    if box.text_on_right:
        # The lines of text are centred on the middle of the shape.
        lines_below_middle = lines_above - (len(lines) - 1) / 2
        middle = box.middle + LINE_HEIGHT * lines_below_middle
        return Blank(box.right + SHAPE_TO_TEXT, middle + MIDDLE_TO_BLANK, width)
    top = box.bottom + LINE_HEIGHT * lines_above
    return Blank(box.x - width / 2, top + max(LINE_HEIGHT, picture.blank_height), width)


def _text_middle(row: Rectangle) -> float:
    """Return the y of a row's text. In a tall row the text is low, to leave room for writing."""
    max_distance_from_bottom = 9
    return row.top + max(row.height / 2, row.height - max_distance_from_bottom)


def _window_row_areas(picture: Picture, box: Box) -> Iterator[tuple[list[str], Rectangle]]:
    """Yield the row for α and the row for β, each with the area that it takes."""
    rows = window_rows(box.card)
    if not rows:
        return
    if picture.is_worksheet or box.has_window_frame:
        # A blank or a frame is wide enough for the longest row that the vertex could have.
        width = reserved_window_width(picture, box.card) - 2 * FRAME_PADDING
    else:
        width = window_width(picture, box.card)
    row_height = window_row_height(picture)

    left, top = _window_corner(picture, box, width)
    for number, row in enumerate(rows):
        yield row, Rectangle(left, top + number * row_height, width, row_height)


def right_side_of_window(box: Box) -> float:
    """Return the x at which a vertex's α and β end, when they are on the left of its shape."""
    right = box.left - WINDOW_TO_SHAPE
    if box.marker:
        # The vertex is drawn as a board. A small triangle on the board's left tells who moves.
        right -= MARKER_ROOM
    return right


def _window_corner(picture: Picture, box: Box, width: int) -> Point:
    """Return the top left corner of a vertex's α and β, which are `width` wide."""
    if not box.window_below:
        return right_side_of_window(box) - width, box.middle - window_row_height(picture)

    top = box.bottom + SPACE_ABOVE_WINDOW
    if not box.has_window_frame:
        # Any text next to the shape, such as the value, comes between the shape and the window.
        top += LINE_HEIGHT * len(box.lines_outside()) + EXTRA_SPACE_WITHOUT_FRAME
        if not box.value_inside:
            # The blank for the value may be taller than a line of text.
            top += max(picture.blank_height - LINE_HEIGHT, 0)
    return box.x - width / 2, top
