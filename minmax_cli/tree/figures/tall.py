"""Break a tree that is too tall to print into pages, for PDF and TikZ.

The tree is laid out once, and then cut into horizontal *bands*, between rows of vertices. Each band
goes on a page. Some edges in a band come from a parent on an earlier page. The page repeats those
parents above the band, each with its page number, so that the page can be read alone.

`document.py` calls `break_into_pages`. A `Card` holds the text of one vertex, and a `Box` is the
vertex's shape. A `Drawing` holds the boxes and the edges in their positions. All sizes are in
pixels, and y grows downwards.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from math import inf
from typing import NamedTuple

from minmax_cli.tree.annotation import Tree
from minmax_cli.tree.figures.arrangement import Arrangement, Edge, FreeText
from minmax_cli.tree.figures.boxes import Box, Point
from minmax_cli.tree.figures.fitting import LANDSCAPE, PORTRAIT, Paper
from minmax_cli.tree.figures.legend import figure_caption
from minmax_cli.tree.figures.measures import GAP, LINE_HEIGHT, PADDING, text_width
from minmax_cli.tree.figures.page import (
    CAPTION_FONT_SIZE,
    CharacterReplacer,
    Drawing,
    Page,
    place_cards,
)
from minmax_cli.tree.figures.sheets import is_for_paper, sheet_heading
from minmax_cli.tree.figures.text_room import window_height
from minmax_cli.tree.figures.texts import TextColumn
from minmax_cli.tree.picture import Card, Picture

# A tree is shrunk to the width of the paper, by a factor called the *zoom*. If portrait paper would
# need a smaller zoom than this, we use landscape paper.
MIN_ZOOM_IN_PORTRAIT = 0.8

# The space that is kept free above and below a row of vertices.
ROW_MARGIN = 6
# The space below a note such as "page 2", which is written above a repeated parent.
SPACE_BELOW_PAGE_NOTE = 2

FOOTER_FONT_SIZE = 12
HEADER_HEIGHT = 16
FOOTER_HEIGHT = 24
SPACE_ABOVE_FOOTER_TEXT = 6


class Band(NamedTuple):
    """The horizontal strip of the tree that goes on one page."""

    top: float
    bottom: float

    def holds(self, y: float) -> bool:
        return self.top <= y < self.bottom


class _Row(NamedTuple):
    """A strip of vertices that are side by side, and so must stay on the same page."""

    top: float
    bottom: float


def break_into_pages(
    tree: Tree,
    picture: Picture,
    arrangement: Arrangement,
    make_printable: CharacterReplacer,
    min_zoom: float,
) -> list[Page] | None:
    """Return the pages of a tall tree, or None if it cannot be broken into pages.

    The result is None if the tree is so wide that it needs a zoom below `min_zoom`, or if one row
    of vertices is taller than a page. `make_printable` replaces the characters that the output
    format cannot print.
    """
    zoom_in_portrait = PORTRAIT.width / arrangement.width
    fits_portrait = zoom_in_portrait >= max(min_zoom, MIN_ZOOM_IN_PORTRAIT)
    paper = PORTRAIT if fits_portrait else LANDSCAPE
    zoom = min(paper.width / arrangement.width, 1)
    if zoom < min_zoom:
        return None

    heading = _heading(tree, picture, paper, make_printable)
    breaker = _PageBreaker(place_cards(picture, arrangement), arrangement.is_sideways)
    room = paper.height - FOOTER_HEIGHT
    # Dividing by the zoom converts a height on the page to a height in the drawing.
    bands = breaker.choose_bands(
        first_room=(room - heading.bottom) / zoom, later_room=(room - HEADER_HEIGHT) / zoom
    )
    if bands is None:
        return None

    pages = []
    for index, band in enumerate(bands):
        page_number = index + 1
        if page_number == 1:
            texts = list(heading.lines)
            origin = (0, float(heading.bottom))
        else:
            texts = _continuation_line(paper, previous_page=page_number - 1).lines
            # Move the drawing up, so that the band starts just below the repeated parents.
            origin = (0, HEADER_HEIGHT + zoom * (breaker.height_above_band - band.top))
        texts += _footer(paper, page_number, page_count=len(bands)).lines
        drawing = breaker.drawing_of(bands, index)
        pages.append(Page(drawing, texts, paper.width, paper.height, origin, zoom, paper.margin))
    return pages


def _heading(
    tree: Tree, picture: Picture, paper: Paper, make_printable: CharacterReplacer
) -> TextColumn:
    """Return the text above the tree on the first page. It includes the caption."""
    if is_for_paper(tree.view):  # A handout, such as a worksheet, has its own kind of heading.
        return sheet_heading(tree, picture, paper, make_printable)
    column = TextColumn(paper.width, top=0)
    if tree.view.title or not tree.view.bare:
        column.add_title(make_printable(picture.title))
    column.add_paragraphs(map(make_printable, figure_caption(tree, picture)), CAPTION_FONT_SIZE)
    return column


def _continuation_line(paper: Paper, previous_page: int) -> TextColumn:
    column = TextColumn(paper.width, top=0)
    column.add_line(
        f"Continued from page {previous_page}. The top row repeats vertices from earlier pages.",
        FOOTER_FONT_SIZE,
    )
    return column


def _footer(paper: Paper, number: int, page_count: int) -> TextColumn:
    column = TextColumn(paper.width, top=paper.height - FOOTER_HEIGHT + SPACE_ABOVE_FOOTER_TEXT)
    continues = f"The tree continues on page {number + 1}." if number < page_count else ""
    column.add_line(continues, FOOTER_FONT_SIZE, on_the_right=f"Page {number} of {page_count}")
    return column


class _PageBreaker:
    """Chooses the bands of one drawing, and builds the smaller drawing for each band."""

    def __init__(self, drawing: Drawing, is_sideways: bool) -> None:
        self._drawing = drawing
        self._parent_of = {child: box for box in drawing.boxes for child in box.card.children}
        self._top_of = {box.card: box.top for box in drawing.boxes}
        self._is_sideways = is_sideways

        # A *sideways* tree has its root at the left, and a column for each level. Every page then
        # repeats the labels above the columns, such as "level 1". `drawing.free_texts` holds those
        # labels.
        labels_height = PADDING
        if self._is_sideways:
            labels_height += LINE_HEIGHT * max(len(label.lines) for label in drawing.free_texts)
        # From the top down, each page after the first has: those labels, a line for notes such as
        # "page 2", the repeated parents, and then the band.
        self._height_above_parents = labels_height + GAP + LINE_HEIGHT
        tallest = max(box.height for box in drawing.boxes)
        self.height_above_band = self._height_above_parents + tallest + 2 * GAP

    def choose_bands(self, first_room: float, later_room: float) -> list[Band] | None:
        """Return the bands from top to bottom, or None if some row is taller than a page.

        Each band takes as many rows as its page has room for. `first_room` is the free height on
        the first page, and `later_room` is the free height on each later page.
        """
        bands: list[Band] = []
        band_top, room = 0.0, first_room
        for row in self._rows():
            if row.bottom - band_top > room:
                bands.append(Band(band_top, row.top))
                band_top, room = row.top, later_room - self.height_above_band
                if row.bottom - band_top > room:
                    return None
        return [*bands, Band(band_top, inf)]

    def _rows(self) -> list[_Row]:
        """Return the rows from top to bottom.

        A row is a strip across the page, so in a sideways tree it may hold vertices of several
        levels. Two rows may overlap a little, where the text under a vertex hangs down. That does
        no harm, because a vertex and its text are always drawn together on one page.
        """
        edge_to = dict(self._drawing.edges)

        def top_of(box: Box) -> float:
            # An edge may have a text, and a cross where alpha-beta cut it. Both stay on the same
            # page as the vertex that the edge leads to.
            if edge := edge_to.get(box.card):
                _, text_y = edge.text_at
                _, cross_y = edge.cut_at
                return min(box.top, text_y, cross_y) - ROW_MARGIN
            return box.top - ROW_MARGIN

        rows: list[_Row] = []
        # In a sideways tree, an edge meets a vertex halfway down the vertex's left side. The vertex
        # and the end of its edge must stay on one page. So a new row starts only below the middles
        # of all the earlier vertices.
        lowest_middle = -inf
        for box in sorted(self._drawing.boxes, key=top_of):
            bottom = self._bottom_with_texts(box)
            if top_of(box) > lowest_middle:
                rows.append(_Row(top_of(box), bottom))
            else:
                rows[-1] = _Row(rows[-1].top, max(rows[-1].bottom, bottom))
            lowest_middle = max(lowest_middle, box.middle)
        return rows

    def _bottom_with_texts(self, box: Box) -> float:
        """Return the y at which a vertex ends, including everything that is written below it."""
        picture = self._drawing.picture
        bottom = box.bottom + LINE_HEIGHT * len(box.lines_outside()) + ROW_MARGIN
        if box.card.children:
            # A worksheet has a blank, on which a student writes the value.
            bottom += picture.blank_height
            if picture.has_windows:
                # The vertex's *window* is its α and β.
                bottom += window_height(picture)
        return bottom

    def drawing_of(self, bands: Sequence[Band], index: int) -> Drawing:
        """Return the part of the drawing that is in one band, with what is repeated above it."""
        band = bands[index]
        boxes = [box for box in self._drawing.boxes if band.holds(box.top)]
        edges, repeated_parents = self._edges_in(band)
        labels = self._level_labels_for(band, is_first_page=index == 0)
        page_numbers = [self._page_number_above(parent, bands) for parent in repeated_parents]
        return Drawing(
            self._drawing.picture, [*repeated_parents, *boxes], edges, labels + page_numbers
        )

    def _level_labels_for(self, band: Band, is_first_page: bool) -> list[FreeText]:
        """Return the labels of the levels that a band's page shows."""
        labels = self._drawing.free_texts
        if not self._is_sideways:
            return [label for label in labels if band.holds(label.middle)]
        # Every page of a sideways tree has all the labels, so move them down to this band's page.
        shift = 0 if is_first_page else round(band.top - self.height_above_band)
        return [label._replace(middle=label.middle + shift) for label in labels]

    def _edges_in(self, band: Band) -> tuple[list[tuple[Card, Edge]], list[Box]]:
        """Return the parts of the edges that lie in a band, and the parents to repeat above it."""
        edges = []
        repeated: dict[Card, Box] = {}
        for card, edge in self._drawing.edges:
            points = _clip(edge.points, band)
            if not points:
                continue
            starts_on_earlier_page = min(y for _, y in edge.points) < band.top
            if starts_on_earlier_page:
                parent = self._parent_of[card]
                if parent.card not in repeated:
                    repeated[parent.card] = self._repeat(parent, band)
                points = [*self._points_before_band(repeated[parent.card], points[0]), *points]
            if not band.holds(self._top_of[card]):
                # The edge only passes through. Its text and its cross are on another page.
                card = replace(card, move="", probability="", cut=False)
            edges.append((card, Edge(points, edge.text_at, edge.cut_at)))
        return edges, list(repeated.values())

    def _page_number_above(self, repeated: Box, bands: Sequence[Band]) -> FreeText:
        """Write a note such as "page 2" above a repeated vertex, to say where the original is."""
        # The repeated card is a copy, so find the original through one of its children.
        original_top = self._parent_of[repeated.card.children[0]].top
        page = next(number for number, band in enumerate(bands, 1) if band.holds(original_top))
        text = f"page {page}"
        # `text_width` overestimates, so a shift by a little less than half of it centres the note.
        left = repeated.x - round(0.4 * text_width(text))
        middle = repeated.top - SPACE_BELOW_PAGE_NOTE - LINE_HEIGHT // 2
        return FreeText([text], left, middle)

    def _repeat(self, parent: Box, band: Band) -> Box:
        """Copy a vertex from an earlier page to just above the band, without its value, α or β."""
        card = replace(parent.card, window_history=(), omits_value=True, shown_name="")
        page_top = band.top - self.height_above_band
        top = round(page_top + self._height_above_parents)
        return parent._replace(card=card, top=top)

    def _points_before_band(self, parent: Box, entry: Point) -> list[Point]:
        """Return the start of an edge from a repeated parent. It enters the band at `entry`."""
        if not self._is_sideways:
            return [(parent.x, parent.bottom)]
        entry_x, _ = entry
        return [(parent.right, parent.middle), (entry_x, parent.middle)]


def _clip(points: Sequence[Point], band: Band) -> list[Point]:
    """Return the part of an edge that lies in a band. An edge never goes upwards."""
    clipped: list[Point] = []
    for (x1, y1), (x2, y2) in pairwise(points):
        if y2 < band.top or y1 >= band.bottom:
            continue
        if y1 == y2:
            clipped += [(x1, y1), (x2, y2)]
            continue
        # Find the points of this segment that are at the top and the bottom of its visible part.
        visible_top, visible_bottom = max(y1, band.top), min(y2, band.bottom)
        for y in (visible_top, visible_bottom):
            x = x1 + (x2 - x1) * (y - y1) / (y2 - y1)
            clipped.append((x, y))
    return clipped
