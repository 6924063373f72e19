"""Break a heading or a caption into lines, and give each line its place on a page.

The code that builds a page creates a `TextColumn`, and adds titles, paragraphs and spaces to it
from top to bottom. `svg.py` or `tikz.py` then draws the column's `lines`. All sizes are in pixels.

This module also holds two texts that several formats share: NAME_LINE and NO_BREAK_SPACE.
"""

import textwrap
from collections.abc import Iterable
from typing import NamedTuple

from minmax_cli.tree.figures.measures import PADDING, text_width

# The line of a worksheet on which the student writes their name.
NAME_LINE = "Name: " + 36 * "_"
# This character replaces the spaces in a drawing made of text. An output format may drop ordinary
# spaces, which would spoil the drawing.
NO_BREAK_SPACE = "\u00a0"

TITLE_FONT_SIZE = 20
# However narrow a column is, a line may have this many characters.
MIN_LINE_LENGTH = 10
# The height of a line, as a multiple of the font's size.
LINE_SPACING = 1.3
# `text_width` assumes bold text in a wide font. Ordinary text needs this share of that width.
ORDINARY_TEXT_SHARE = 0.82


class TextLine(NamedTuple):
    """A line of a heading, a caption or a footer."""

    text: str
    #: Where the line starts, or where it ends if it is aligned to the right.
    x: float
    #: The y of the middle of the line.
    middle: float
    font_size: int
    is_bold: bool = False
    is_right_aligned: bool = False


def wrap_to_length(paragraphs: Iterable[str], line_length: int) -> list[str]:
    """Break paragraphs into lines of at most `line_length` characters."""
    return [line for paragraph in paragraphs for line in textwrap.wrap(paragraph, line_length)]


def _wrap_to_width(text: str, width: float, font_size: int) -> list[str]:
    """Break a text into lines that are about `width` pixels wide."""
    if not text:
        return []
    average_char_width = text_width(text, font_size) / len(text)
    return textwrap.wrap(text, max(int(width / average_char_width), MIN_LINE_LENGTH))


def line_height(font_size: int) -> int:
    return round(LINE_SPACING * font_size)


class TextColumn:
    """Lines of text that follow each other down a page, starting at the height `top`."""

    def __init__(self, page_width: float, top: int) -> None:
        self._width = page_width - 2 * PADDING
        self.lines: list[TextLine] = []
        #: Where the next line will start.
        self.bottom = top

    def lines_for(self, paragraphs: Iterable[str], font_size: int) -> list[str]:
        """Return the lines that the paragraphs would take in this column."""
        # `text_width` overestimates ordinary text, so wrap as if the column were wider.
        width = self._width / ORDINARY_TEXT_SHARE
        return [line for text in paragraphs for line in _wrap_to_width(text, width, font_size)]

    def add_paragraphs(self, paragraphs: Iterable[str], font_size: int) -> None:
        for line in self.lines_for(paragraphs, font_size):
            self.add_line(line, font_size)

    def add_title(self, title: str, on_the_right: str = "") -> None:
        """Add a large bold heading. `on_the_right` goes at the right end of its first line."""
        width = self._width - text_width(on_the_right, TITLE_FONT_SIZE)
        # An empty title still takes one line, which holds `on_the_right`.
        first, *others = _wrap_to_width(title, width, TITLE_FONT_SIZE) or [""]
        self.add_line(first, TITLE_FONT_SIZE, is_bold=True, on_the_right=on_the_right)
        for line in others:
            self.add_line(line, TITLE_FONT_SIZE, is_bold=True)

    def add_line(
        self, text: str, font_size: int, is_bold: bool = False, on_the_right: str = ""
    ) -> None:
        """Add one line without wrapping it. `on_the_right` goes at the right end of that line."""
        middle = self.bottom + line_height(font_size) / 2
        if text:
            self.lines.append(TextLine(text, PADDING, middle, font_size, is_bold))
        if on_the_right:
            right = PADDING + self._width
            line = TextLine(on_the_right, right, middle, font_size, is_bold, is_right_aligned=True)
            self.lines.append(line)
        self.bottom += line_height(font_size)

    def add_space(self, height: int) -> None:
        self.bottom += height
