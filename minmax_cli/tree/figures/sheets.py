"""Lay out a worksheet, or its answer key, for a sheet of paper.

The title, the sheet's number, a line for the student's name and the instructions are at the top.
The tree fills the rest, with blanks that are large enough to write on. An answer key is laid out as
if it had the same blanks, so each vertex is in the same place on both.

`document.py` uses `SheetMaker`, which tries each layout on landscape and portrait paper until the
blanks are large enough. A *card* holds the text of one vertex, and a `Picture` holds all the cards
of a tree. Sizes are in pixels unless their names say otherwise.
"""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from minmax_cli.tree.annotation import Tree
from minmax_cli.tree.figures.fitting import LANDSCAPE, PORTRAIT, Paper, fit_tree
from minmax_cli.tree.figures.legend import cut_reasons, how_to_read, summary_and_cases
from minmax_cli.tree.figures.measures import PIXELS_PER_MILLIMETRE
from minmax_cli.tree.figures.page import CharacterReplacer, Page, keep_all_characters, place_cards
from minmax_cli.tree.figures.texts import NAME_LINE, TextColumn, line_height
from minmax_cli.tree.picture import Medium, Picture
from minmax_cli.tree.view import Layout, Show, View

# The least room for handwriting. The height is the distance from one blank to the blank below it.
BLANK_WIDTH_IN_MM = 10
BLANK_HEIGHT_IN_MM = 6

# A *zoom* is the factor by which the tree is scaled. We try each of these lower limits in turn,
# until the tree fits. A zoom below 0.8 would make the text smaller than 7 points.
MIN_ZOOMS = 1, 0.9, 0.8
MAX_ZOOM = 1.6
# A tree with more vertices than this never fits on a sheet, so we do not try to lay it out.
MAX_VERTICES_ON_A_SHEET = 300

NAME_FONT_SIZE = 16
INSTRUCTIONS_FONT_SIZE = 15
ANSWERS_FONT_SIZE = 12
# The *notes* are the text above the tree: a worksheet's instructions, or an answer key's results.
NOTE_LINES = 5
SPACE_ABOVE_TITLE = 8
SPACE_ABOVE_NAME = 14
SPACE_ABOVE_NOTES = 10
# A sheet and its answer key keep the same room for their text, so that their trees line up.
ROOM_BELOW_TITLE = (
    SPACE_ABOVE_NAME
    + line_height(NAME_FONT_SIZE)
    + SPACE_ABOVE_NOTES
    + NOTE_LINES * line_height(ANSWERS_FONT_SIZE)
)


class SheetPlan(NamedTuple):
    """A choice of layout, paper and zoom for a sheet."""

    #: FIGURE has the root at the top, and SIDEWAYS has the root at the left.
    layout: Layout
    paper: Paper
    #: The blanks are made large enough for a tree that is drawn at this zoom or larger.
    min_zoom: float


def is_for_paper(view: View) -> bool:
    """Whether a PDF or a TikZ document is a handout, and not a figure to paste into a text."""
    if view.has_several_seeds:
        # Each seed of --random gets a sheet.
        return True
    if view.bare:
        # --bare leaves out the caption and the legend, as one does for a figure in a text.
        return False
    is_worksheet = view.show is Show.BLANK
    # A random tree is meant as an exercise, so it is either a worksheet or an answer key.
    is_random = view.seed is not None
    return is_worksheet or is_random or bool(view.title)


class SheetMaker:
    """Makes the sheets of one document."""

    def __init__(self, make_printable: CharacterReplacer = keep_all_characters) -> None:
        self._make_printable = make_printable
        # The trees in one document usually have the same shape, so the plan that worked for the
        # previous tree is tried first.
        self._last_plan: SheetPlan | None = None

    def sheet_if_it_fits(self, tree: Tree, picture: Picture) -> Page | None:
        """Return the tree on one sheet, or None if its blanks would then be too small."""
        if len(picture.cards) > MAX_VERTICES_ON_A_SHEET:
            return None
        for plans in self._plans_to_try(tree.view.layout):
            pages = {plan: self._sheet_with_room_to_write(tree, picture, plan) for plan in plans}
            plan = max(plans, key=lambda each: pages[each].zoom)
            if pages[plan].zoom >= plan.min_zoom:
                self._last_plan = plan
                return pages[plan]
        return None

    def shrunk_sheet(self, tree: Tree, picture: Picture) -> Page:
        """Put a tree that has no blanks on one sheet, however small the tree gets."""
        pages = [
            self._page(tree, picture, tree.view.layout, paper) for paper in (LANDSCAPE, PORTRAIT)
        ]
        return max(pages, key=lambda page: page.zoom)

    def _plans_to_try(self, layout: Layout) -> Iterator[list[SheetPlan]]:
        """Yield groups of equally good plans, from the best group to the worst."""
        if self._last_plan:
            yield [self._last_plan]
        layouts = [Layout.FIGURE, Layout.SIDEWAYS] if layout is Layout.AUTO else [layout]
        for each_layout in layouts:
            for min_zoom in MIN_ZOOMS:
                yield [SheetPlan(each_layout, paper, min_zoom) for paper in (LANDSCAPE, PORTRAIT)]

    def _sheet_with_room_to_write(self, tree: Tree, picture: Picture, plan: SheetPlan) -> Page:
        return self._page(tree, with_room_to_write(picture, plan.min_zoom), plan.layout, plan.paper)

    def _page(self, tree: Tree, picture: Picture, layout: Layout, paper: Paper) -> Page:
        heading = sheet_heading(tree, picture, paper, self._make_printable)
        arrangement, origin, zoom = fit_tree(picture, layout, paper, heading.bottom, MAX_ZOOM)
        drawing = place_cards(picture, arrangement)
        return Page(drawing, heading.lines, paper.width, paper.height, origin, zoom, paper.margin)


def with_room_to_write(picture: Picture, zoom: float) -> Picture:
    """Return a picture whose blanks are large enough when it is drawn at that zoom."""
    # A smaller zoom shrinks the blanks, so they need more pixels to come out the same size.
    pixels_per_mm = PIXELS_PER_MILLIMETRE / zoom
    return picture._replace(
        blank_width=ceil(BLANK_WIDTH_IN_MM * pixels_per_mm),
        blank_height=ceil(BLANK_HEIGHT_IN_MM * pixels_per_mm),
        medium=Medium.PAPER,
    )


def sheet_heading(
    tree: Tree, picture: Picture, paper: Paper, make_printable: CharacterReplacer
) -> TextColumn:
    """Return the text at the top of a sheet: its title, number, name line and notes."""
    view = tree.view
    column = TextColumn(paper.width, top=SPACE_ABOVE_TITLE)
    title = view.title
    if not title and not view.bare:
        title = "Alpha-beta pruning" if view.alpha_beta else "Minmax"
    column.add_title(make_printable(title), on_the_right=make_printable(_sheet_label(view.seed)))
    if view.bare:
        return column

    title_bottom = column.bottom
    # `--show windows` prints each vertex's α and β, which an alpha-beta worksheet asks for.
    is_alpha_beta_key = view.show is Show.WINDOWS
    is_random = view.seed is not None
    # An exercise and its answer key get a line for the student's name. A tree that is on a sheet
    # merely because it has a --title does not.
    is_exercise_or_key = picture.is_worksheet or is_alpha_beta_key or is_random
    if is_exercise_or_key:
        column.add_space(SPACE_ABOVE_NAME)
        key_label = "Answer key" if view.shows_inner_values else ""
        column.add_line(NAME_LINE, NAME_FONT_SIZE, on_the_right=key_label)
    column.add_space(SPACE_ABOVE_NOTES)

    summary = make_printable(" ".join(summary_and_cases(tree)))
    legend = make_printable(" ".join(how_to_read(tree, picture)))
    if picture.is_worksheet:
        column.add_paragraphs([summary, legend], INSTRUCTIONS_FONT_SIZE)
    else:
        notes = [summary, make_printable(" ".join(cut_reasons(tree))), legend]
        if len(column.lines_for(notes, ANSWERS_FONT_SIZE)) > NOTE_LINES:
            # There is no room for the sentences that explain each cut that alpha-beta made.
            notes = [summary, legend]
        column.add_paragraphs(notes, ANSWERS_FONT_SIZE)
    # Pad a short heading, so that the tree starts at the same height on a sheet and its answer key.
    unused_room = title_bottom + ROOM_BELOW_TITLE - column.bottom
    column.add_space(max(unused_room, 0))
    return column


def _sheet_label(seed: str | None) -> str:
    if seed is None:
        return ""
    return f"Sheet {seed}" if seed.isdigit() else f"Sheet: {seed}"
