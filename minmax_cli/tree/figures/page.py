"""Put one tree on a page of its own size, and check that the page is not too large.

`build_page` takes a tree with its values, and works in three steps:

1. `build_picture` writes the text of each vertex on a `Card`. The cards make up a `Picture`.
2. `arrange` finds a position, in pixels, for each vertex and each edge.
3. `figure_page` puts the cards in those positions, and adds the title and the caption.

The result is a `Page`. `svg.py` and `tikz.py` both draw a `Page`, so the two formats look alike.
Pages of a fixed size are made elsewhere, by `sheets.py`, `slides.py` and `tall.py`.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from minmax_cli.tree.annotation import Tree
from minmax_cli.tree.figures.arrangement import Arrangement, Edge, FreeText, edge_layer, edge_text
from minmax_cli.tree.figures.boxes import Box, Point
from minmax_cli.tree.figures.legend import figure_caption
from minmax_cli.tree.figures.measures import CELL_SIZE, GAP, PADDING
from minmax_cli.tree.figures.sideways import PAGE_WIDTH, RAIL_TO_BOX_WITH_TEXT, arrange_sideways
from minmax_cli.tree.figures.texts import NAME_LINE, TextColumn, TextLine
from minmax_cli.tree.figures.upright import arrange_upright
from minmax_cli.tree.formats import DOT, Format
from minmax_cli.tree.limits import suggest_format, too_large_error
from minmax_cli.tree.picture import Card, Picture, build_picture
from minmax_cli.tree.view import Layout
from minmax_cli.ui import words

# A caption is larger than the text on the vertices, so that it can be read across a classroom.
CAPTION_FONT_SIZE = 14
MAX_CAPTION_WIDTH = 930
MIN_WIDTH_WITH_CAPTION = 480

# An *upright* figure has its root at the top, and each level in one row. If an upright figure is
# wider than this, it becomes too small to read when it is shrunk to fit a slide.
MAX_UPRIGHT_WIDTH = 1800

# A function that replaces the characters that a format cannot print.
CharacterReplacer = Callable[[str], str]


def keep_all_characters(text: str) -> str:
    """Return the text unchanged. Use this for a format that can print anything."""
    return text


class Drawing(NamedTuple):
    """The cards of a picture in their positions, ready to be drawn."""

    picture: Picture
    boxes: list[Box]
    #: Each edge with the card that it leads to, in drawing order.
    edges: list[tuple[Card, Edge]]
    #: The texts that are not part of a vertex or an edge, such as the label "level 1".
    free_texts: list[FreeText]


def place_cards(picture: Picture, arrangement: Arrangement) -> Drawing:
    """Put the picture's cards in the positions that `arrangement` gives.

    The arrangement may have been made for another picture of the same tree. That is how the slides
    of a search keep each vertex in one place.
    """
    cards = picture.cards
    boxes = [box._replace(card=card) for card, box in zip(cards, arrangement.boxes, strict=True)]
    # The first card is the root, which has no edge that leads to it.
    edges = list(zip(cards[1:], arrangement.edges, strict=True))
    edges.sort(key=lambda card_and_edge: edge_layer(card_and_edge[0]))
    return Drawing(picture, boxes, edges, arrangement.level_labels)


class Page(NamedTuple):
    """A drawing with its heading and its caption."""

    drawing: Drawing
    texts: list[TextLine]
    #: The size of the page, without its margin.
    width: int
    height: int
    #: Where the drawing's point (0, 0) is on the page, and how many times the drawing is enlarged.
    origin: Point = (0, 0)
    zoom: float = 1
    #: The empty border around a page of a fixed size. It is None if the page is sized to its tree.
    margin: int | None = None

    def all_text(self) -> str:
        """Return the page's text, so that a caller can look for characters that it cannot print.

        A vertex may also show alpha-beta's α and β. Every format can print those, so we skip them.
        """
        texts = [line.text for line in self.texts]
        for free_text in self.drawing.free_texts:
            texts += free_text.lines
        for card in (box.card for box in self.drawing.boxes):
            texts += [card.label, card.value, card.result, edge_text(card), *card.grid]
        return " ".join(texts)


def figure_page(
    picture: Picture,
    arrangement: Arrangement,
    caption: Sequence[str] = (),
    title: str = "",
    has_name_line: bool = False,
) -> Page:
    """Return a page that is just large enough for a tree, its heading and its caption."""
    width = arrangement.width
    # A caption or a title needs some width. A student's worksheet may have no caption, and yet must
    # be as wide as its answer key, which has one. Both have labels on their levels, so we give that
    # width to any figure with such labels.
    if caption or title or any(picture.level_labels):
        width = max(width, MIN_WIDTH_WITH_CAPTION)

    column = TextColumn(min(width, MAX_CAPTION_WIDTH), top=0)
    if title:
        column.add_space(PADDING)
        column.add_title(title)
    if has_name_line:
        column.add_space(PADDING)
        column.add_line(NAME_LINE, CAPTION_FONT_SIZE)
    origin = (0, column.bottom)
    # The tree is drawn in this space, between the heading and the caption.
    column.add_space(arrangement.height + GAP)
    column.add_paragraphs(caption, CAPTION_FONT_SIZE)
    height = column.bottom + PADDING // 2
    return Page(place_cards(picture, arrangement), column.lines, width, height, origin)


def build_page(
    tree: Tree, figure_format: Format, make_printable: CharacterReplacer = keep_all_characters
) -> Page:
    """Lay out a tree on a page, or raise InputError if the page is too large for the format.

    `make_printable` replaces the characters that the format cannot print.
    """
    page = _page_if_it_fits(tree, figure_format, make_printable)
    if page:
        return page

    def fits(smaller_tree: Tree) -> bool:
        return _page_if_it_fits(smaller_tree, figure_format, make_printable) is not None

    cause = (
        f"The figure is too large for {figure_format.title}. The limits are "
        f"{figure_format.max_vertices:,} vertices, "
        f"{figure_format.max_pixels:,} pixels on each side "
        f"and {figure_format.max_marks:,} marks on the boards."
    )
    other_advice = suggest_format(tree.partial_tree, DOT)
    raise too_large_error(tree.partial_tree, cause, figure_format.max_vertices, other_advice, fits)


def _page_if_it_fits(
    tree: Tree, figure_format: Format, make_printable: CharacterReplacer
) -> Page | None:
    if not might_fit(tree, figure_format):
        return None
    picture = build_picture(tree, words.FIGURE_SIGNS, make_printable)
    caption = [make_printable(paragraph) for paragraph in figure_caption(tree, picture)]
    view = tree.view
    # A worksheet has a line for the student's name, unless --bare asks for the tree alone.
    has_name_line = picture.is_worksheet and not view.bare
    arrangement = arrange(picture, view.layout)
    page = figure_page(picture, arrangement, caption, make_printable(view.title), has_name_line)
    if max(page.width, page.height) > figure_format.max_pixels:
        return None
    if _count_marks(picture) > figure_format.max_marks:
        return None
    return page


def _count_marks(picture: Picture) -> int:
    """Count the marks, such as X and O, on all the boards."""
    empty_cell = "."
    return sum(len(row) - row.count(empty_cell) for card in picture.cards for row in card.grid)


def might_fit(tree: Tree, figure_format: Format) -> bool:
    """Whether the tree could be within the format's limits. This quick test needs no values."""
    # With the root at the top, the figure is at least as wide as its widest level.
    # `min_figure_width` returns that level's width, or infinity if the tree has too many vertices.
    width_in_one_row = tree.partial_tree.min_figure_width(
        figure_format.max_vertices, CELL_SIZE, GAP
    )
    if width_in_one_row <= figure_format.max_pixels:
        return True
    if tree.view.layout is Layout.FIGURE:
        # `--layout figure` demands the root at the top, so we cannot turn the tree sideways.
        return False
    # With the root at the left, the widest level is broken into rows. Test the height of those
    # rows. Each row holds boards, and has a horizontal line above it, called a *rail*.
    board_rows = len(tree.notation.grid(tree.partial_tree.history.state))
    row_height = CELL_SIZE * board_rows + RAIL_TO_BOX_WITH_TEXT + GAP
    row_count = width_in_one_row / PAGE_WIDTH
    return row_count * row_height <= figure_format.max_pixels


def arrange(picture: Picture, layout: Layout) -> Arrangement:
    """Lay out a picture as the option --layout asks.

    `Layout.FIGURE` asks for an upright figure, and `Layout.SIDEWAYS` puts the root at the left. By
    default the figure is upright, unless it would then be too wide to read.
    """
    if layout is Layout.SIDEWAYS:
        return arrange_sideways(picture)
    upright = arrange_upright(picture)
    if layout is Layout.FIGURE or upright.width <= MAX_UPRIGHT_WIDTH:
        return upright
    sideways = arrange_sideways(picture)
    return sideways if sideways.width < upright.width else upright
