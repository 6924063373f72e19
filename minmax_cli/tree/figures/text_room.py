"""Measure the text around a vertex's shape, so that a layout can leave room for that text.

Most of this file measures a vertex's *window*, which is a row of text for α and a row for β:

    α -∞ 3
    β +∞

Each row lists every number that its variable has held. Here α started at -∞ and then rose to 3.

A worksheet has blanks in place of such numbers, and its answer key has the numbers. Each vertex
must be in the same place on both. So the `reserved_` functions return widths that do not depend on
the answers, unless an answer is too long for the usual room.

A `Card` holds the text of one vertex, and a `Picture` holds all the cards of a tree. A `Box` is a
vertex's shape. Sizes are in pixels. Some sizes differ between paper, slides and web pages, and
`proportions_of` looks those up.
"""

from dataclasses import replace

from minmax_cli.tree.figures.boxes import Box, proportions_of
from minmax_cli.tree.figures.measures import VALUE_CHAR_WIDTH, text_width
from minmax_cli.tree.picture import Card, Picture

# The space from the right side of a window to the vertex next to it.
WINDOW_TO_SHAPE = 4
# The width of the letter α or β before a blank, with the space after the letter.
WINDOW_LETTER_WIDTH = 12
# A window may have a frame around it. This is the space from each side of the frame to the text.
FRAME_PADDING = 3
# A frame is this much wider than its longest row and its padding.
EXTRA_FRAME_WIDTH = 1


def window_rows(card: Card) -> list[list[str]]:
    """Return a row for α and a row for β, such as ["α", "-∞", "3"]. There may be no rows."""
    return [[name, *numbers] for name, numbers in zip("αβ", card.window_history, strict=False)]


def window_width(picture: Picture, card: Card) -> int:
    """Return the width of the window that a card shows."""
    return max((_row_width(picture, row) for row in window_rows(card)), default=0)


def _row_width(picture: Picture, row: list[str]) -> int:
    proportions = proportions_of(picture)
    spaces = proportions.window_space * (len(row) - 1)
    return spaces + sum(proportions.window_text_width(text) for text in row)


def window_row_height(picture: Picture) -> int:
    return max(proportions_of(picture).window_line_height, picture.blank_height)


def window_height(picture: Picture) -> int:
    """Return the height of the two rows for α and β, with a little space around them."""
    return 2 * window_row_height(picture) + 2


def reserved_window_width(picture: Picture, card: Card) -> int:
    """Return a width that holds any window that the card could have."""
    # This is the most numbers that one row could hold. It is 0 if the card cannot have a window.
    max_numbers = picture.max_window_numbers(card)
    if max_numbers == 0:
        return 0
    # Measure the longest possible row. Its first number may be ∞, which is wider than a digit.
    digits = "0" * picture.window_number_length
    first_number = digits[1:] + "∞"
    later_numbers = [digits] * (max_numbers - 1)
    longest_row = ["α", first_number, *later_numbers]
    with_numbers = _row_width(picture, longest_row) + EXTRA_FRAME_WIDTH + 2 * FRAME_PADDING
    with_blank = WINDOW_LETTER_WIDTH + picture.blank_width + 2 * FRAME_PADDING
    reserved = max(with_numbers, with_blank)
    # If the card's real numbers need even more room than we reserved, they get that room.
    return max(reserved, window_width(picture, card))


def reserved_text_width(picture: Picture, box: Box) -> int:
    """Return a width that holds the text next to a shape, whatever the vertex's value is."""
    card = box.card
    if box.value_inside:
        # The text next to the shape does not include the value.
        return _actual_text_width(box)

    has_board = bool(card.grid)
    if card.is_game_over and not has_board:
        # A worksheet and its answer key both print this vertex's payoff, so their texts are equal.
        return _actual_text_width(box)

    # The vertex has a board, or its game is not over. Measure its text without the value.
    without_value = box._replace(card=replace(card, value=""))
    widths = [text_width(line) for line in without_value.lines_outside()]
    if not card.omits_value:
        # Leave room for the longest value that the picture could have.
        characters = max(picture.value_length, len(card.value))
        widths.append(VALUE_CHAR_WIDTH * characters)
    if card.children:
        # Leave room for a blank.
        widths.append(picture.blank_width)
    return max(widths, default=0)


def _actual_text_width(box: Box) -> int:
    return max((text_width(line) for line in box.lines_outside()), default=0)
