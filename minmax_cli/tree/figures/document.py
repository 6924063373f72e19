"""Decide which pages a PDF or TikZ document has.

| What was asked for | The pages |
| --- | --- |
| `--show steps` | A slide for each stage of the search, from `slides.py` |
| A worksheet or an answer key | A sheet of paper for each tree, from `sheets.py` |
| A tree that is too tall to print | Several sheets, from `tall.py` |
| Any other tree | One page of the figure's own size, from `page.py` |

A *worksheet* has blanks for a student to fill in, and its *answer key* has the values. A document
usually has one tree. With several seeds, as in `--random 1-30`, it has a different tree for each
student.

`pdf_and_png.py` and `tikz.py` call `build_pages`.
"""

from collections.abc import Sequence

from minmax_cli.tree.annotation import SearchedTree, Tree
from minmax_cli.tree.figures import tall
from minmax_cli.tree.figures.page import (
    CharacterReplacer,
    Page,
    arrange,
    build_page,
    keep_all_characters,
)
from minmax_cli.tree.figures.sheet_advice import blanks_too_small_error
from minmax_cli.tree.figures.sheets import (
    SheetMaker,
    is_for_paper,
    with_room_to_write,
)
from minmax_cli.tree.figures.slides import build_slides
from minmax_cli.tree.formats import Format, check_document_size
from minmax_cli.tree.picture import Picture
from minmax_cli.tree.view import Layout, Show

# A figure that is at most 16 inches tall stays in one piece. A figure of that height is still
# readable when shrunk to fit a sheet.
MAX_HEIGHT_IN_ONE_PIECE = 16 * 96  # An inch has 96 pixels.
# A taller tree is broken into pages, and shrunk so that it fits across them. It is never shrunk to
# less than this share of its size.
MIN_ZOOM_OF_TALL_TREE = 0.4


def build_pages(
    trees: Sequence[Tree],
    figure_format: Format,
    make_printable: CharacterReplacer = keep_all_characters,
) -> list[Page]:
    """Return the pages of the document, or raise InputError if it would be too large.

    `make_printable` replaces the characters that the format cannot print.
    """
    sheet_maker = SheetMaker(make_printable)
    pages = []
    for tree in trees:
        # Building the plain figure also checks the tree against the limits of the format.
        figure = build_page(tree, figure_format, make_printable)
        check_document_size(pages=len(trees), vertices_per_page=len(figure.drawing.boxes))
        pages += _pages_of_tree(tree, figure, sheet_maker, make_printable)
    return pages


def _pages_of_tree(
    tree: Tree, figure: Page, sheet_maker: SheetMaker, make_printable: CharacterReplacer
) -> list[Page]:
    """Choose the pages for one tree. `figure` is the same tree on a page of its own size."""
    view, picture = tree.view, figure.drawing.picture
    if isinstance(tree, SearchedTree) and view.show is Show.STEPS:
        return build_slides(tree, make_printable)

    if is_for_paper(view):
        if sheet := sheet_maker.sheet_if_it_fits(tree, picture):
            return [sheet]
        if picture.is_worksheet:
            return _worksheet_of_several_pages(tree, picture, make_printable)
        if view.has_several_seeds:
            # Each seed must get one sheet. This tree has no blanks to write on, so we shrink it.
            return [sheet_maker.shrunk_sheet(tree, picture)]
        # Any other tree that does not fit one sheet is treated as an ordinary figure, below.

    if figure.height <= MAX_HEIGHT_IN_ONE_PIECE:
        return [figure]
    arrangement = arrange(picture, view.layout)
    pages = tall.break_into_pages(tree, picture, arrangement, make_printable, MIN_ZOOM_OF_TALL_TREE)
    # A tree that cannot be broken into readable pages stays in one piece.
    return [figure] if pages is None else pages


def _worksheet_of_several_pages(
    tree: Tree, picture: Picture, make_printable: CharacterReplacer
) -> list[Page]:
    """Spread a worksheet that does not fit one sheet over several, or raise InputError.

    A random tree is never spread out. The error suggests a smaller random tree instead.
    """
    is_random = tree.view.seed is not None
    # Spreading a tree out puts its root at the left, but --layout figure demands a root at the top.
    may_be_sideways = tree.view.layout is not Layout.FIGURE
    if may_be_sideways and not is_random:
        min_zoom = tall.MIN_ZOOM_IN_PORTRAIT
        worksheet = with_room_to_write(picture, min_zoom)
        arrangement = arrange(worksheet, Layout.SIDEWAYS)
        if pages := tall.break_into_pages(tree, worksheet, arrangement, make_printable, min_zoom):
            return pages
    raise blanks_too_small_error(tree, picture)
