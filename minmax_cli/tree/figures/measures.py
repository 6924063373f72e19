"""The sizes and colours that all figures share, and estimates of how wide a text is.

Sizes are in pixels, unless a comment gives another unit. We cannot measure text exactly, because
the font is chosen later by the program that shows the figure.
"""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from rich.cells import cell_len

# These match the terminal's colours. A figure printed in grey loses nothing, because X and O have
# different shapes and the path of best play is bold.
COLOURS = {"X": "#d75f00", "O": "#0087d7", "best_play": "#00875f"}

FONT_SIZE = 12
LINE_HEIGHT = 15
# The smaller font is for the moves on the edges, and for α and β in an ordinary figure.
SMALL_FONT_SIZE = 10
SMALL_LINE_HEIGHT = 12

# The width of one character of a value.
VALUE_CHAR_WIDTH = 8
# The width of one character of a *diagram*, which is a position drawn as text.
DIAGRAM_CHAR_WIDTH = 7.6

# These two widths measure the text for α and β, such as "α -∞". Each width is a multiple of the
# font's size.
DIGIT_WIDTH = 0.58
EXTRA_WIDTH_OF_INFINITY = 0.3

# The side of one cell of a board.
CELL_SIZE = 13
# The empty border around a figure.
PADDING = 12
# The least space between two vertices.
GAP = 10

# A pixel is 1/96 of an inch, as in a browser.
PIXELS_PER_POINT = 96 / 72
PIXELS_PER_MILLIMETRE = 96 / 25.4


class Proportions(NamedTuple):
    """The sizes that differ between an ordinary figure, paper, a slide and a web page."""

    #: A vertex's *window* is a row of text for α and a row for β. The row "α -∞ 3" says that α
    #: started at -∞ and then rose to 3. These three fields give the size of the font, the height of
    #: one row, and the space between two numbers.
    window_font_size: int
    window_line_height: int
    window_space: int
    #: Shapes with short texts all get one size, which is at least this.
    min_shape_size: int
    #: The space that a shape leaves around a value, on the left and right together.
    value_padding: int
    #: The least space between two vertices, and the least height of an edge.
    gap: int
    min_edge_height: int
    #: An edge is at most this many times as wide as it is tall. Flat edges are hard to tell apart.
    max_edge_flatness: int

    def window_text_width(self, text: str) -> int:
        """Return the width of "α", of "β" or of one number. The sign ∞ is wider than a digit."""
        relative_width = DIGIT_WIDTH * len(text) + EXTRA_WIDTH_OF_INFINITY * text.count("∞")
        return round(self.window_font_size * relative_width)


ORDINARY = Proportions(
    window_font_size=SMALL_FONT_SIZE,
    window_line_height=SMALL_LINE_HEIGHT,
    window_space=6,
    min_shape_size=32,
    value_padding=8,
    gap=GAP,
    min_edge_height=46,
    max_edge_flatness=4,
)
# With smaller shapes and gaps, a tree can be enlarged more before it fills the page. The text then
# comes out larger.
ON_PAPER = Proportions(
    window_font_size=FONT_SIZE,
    window_line_height=13,
    window_space=4,
    min_shape_size=26,
    value_padding=2,
    gap=6,
    min_edge_height=24,
    max_edge_flatness=4,
)
# A web page needs edges that are long enough to click.
ON_A_WEB_PAGE = ON_PAPER._replace(min_shape_size=28, value_padding=4, gap=8, min_edge_height=42)
ON_A_SLIDE = ON_PAPER._replace(
    window_font_size=15, window_line_height=16, min_edge_height=18, max_edge_flatness=8
)


def text_width(text: str, font_size: int = FONT_SIZE) -> int:
    """Return a width that is enough for the text in any common font, even in bold."""
    return ceil(font_size * sum(_relative_width(char) for char in text))


def _relative_width(char: str) -> float:
    """Return a character's width as a multiple of the font's size."""
    # A character such as 木 takes two cells of a terminal, and is wide in every font.
    if char in "mwMW@%&" or cell_len(char) == 2:
        return 1.1
    if char in " ,.:;'!|iljI/":
        return 0.4
    if char.isdigit() or char.islower():
        return 0.7
    return 0.85


def middle_to_baseline(font_size: int) -> float:
    """Return how far the baseline, on which the letters stand, is below the middle of a text."""
    return font_size / 3


def diagram_width(lines: Sequence[str]) -> int:
    """Return the width of a drawing made of text, which is set in a fixed-width font."""
    return ceil(DIAGRAM_CHAR_WIDTH * max(cell_len(line) for line in lines))
