"""Write a tree as PDF or PNG.

`svg.py` draws each page, and the optional package `typst` converts the SVG. Typst receives the SVG
as data and never as code, so a name in the tree cannot run anything.
"""

import json
from collections.abc import Callable, Sequence
from concurrent.futures import Future, wait
from math import sqrt
from threading import Thread
from typing import NamedTuple, cast

import typst

from minmax_cli.engine.clock import Clock
from minmax_cli.tree.annotation import Tree
from minmax_cli.tree.figures.document import build_pages
from minmax_cli.tree.figures.measures import PIXELS_PER_POINT
from minmax_cli.tree.figures.missing_characters import note_missing_characters
from minmax_cli.tree.figures.page import Page, build_page
from minmax_cli.tree.figures.svg import character_as_svg, page_as_svg
from minmax_cli.tree.formats import PDF, PNG
from minmax_cli.ui import words

POINTS_PER_INCH = 72

# A PNG is enlarged so that it looks sharp on a slide.
MIN_ZOOM = 3
SLIDE_WIDTH_IN_PIXELS = 1920
# Some programs cannot open a PNG that is larger than this.
MAX_PNG_SIDE = 16_000
MAX_PNG_AREA = 64_000_000

SECONDS_BETWEEN_TIME_CHECKS = 0.05

# Unicode reserves this code point and never assigns a character to it, so no font can draw it.
NOT_A_CHARACTER = "\U0010fffe"

# This Typst program puts each SVG picture on a page of its own.
DOCUMENT = b"""
#set document(title: sys.inputs.title, date: none)
#for (svg, width, height, margin) in json(bytes(sys.inputs.pages)) {
  page(width: width * 1pt, height: height * 1pt, margin: margin * 1pt,
    image(bytes(svg), format: "svg", width: 100%, height: 100%, fit: "contain"))
}
"""


class PageSize(NamedTuple):
    """The size of a page and of its margin, in points."""

    width: float
    height: float
    margin: float = 0


def write_pdf(*trees: Tree) -> bytes:
    """Return a PDF with the pages of each tree, or with slides of one tree's search."""
    pages = build_pages(trees, PDF)
    clock = trees[0].partial_tree.engine.clock
    images = []
    for page in pages:
        # Drawing may go on for a short *grace period* after the user's time limit. This call raises
        # OutOfTimeError once the grace period is over.
        clock.check_grace_period()
        images.append(_svg_with_size(page))
    inputs = _typst_inputs(images, pages[0].drawing.picture.title)

    def convert() -> bytes:
        return typst.compile(DOCUMENT, format="pdf", sys_inputs=inputs)

    # One page is converted in a moment, but hundreds of pages take many seconds.
    document = convert() if len(pages) == 1 else _run_within_time_limit(convert, clock)
    _check_fonts(pages)
    return document


def write_png(tree: Tree) -> bytes:
    """Return a PNG that is enlarged enough to look sharp, but not too large to open."""
    page = build_page(tree, PNG)
    longer_side = max(page.width, page.height)
    sharp_zoom = max(MIN_ZOOM, SLIDE_WIDTH_IN_PIXELS / longer_side)
    max_zoom_for_side = MAX_PNG_SIDE / longer_side
    max_zoom_for_area = sqrt(MAX_PNG_AREA / (page.width * page.height))
    zoom = min(sharp_zoom, max_zoom_for_side, max_zoom_for_area)
    pixels_per_inch = zoom * POINTS_PER_INCH * PIXELS_PER_POINT

    inputs = _typst_inputs([_svg_with_size(page)], page.drawing.picture.title)
    image = typst.compile(DOCUMENT, format="png", ppi=pixels_per_inch, sys_inputs=inputs)
    _check_fonts([page])
    return image


def _svg_with_size(page: Page) -> tuple[str, PageSize]:
    """Return a page as SVG, with its size on paper."""
    # A page that is sized to its tree has no margin.
    margin = 0 if page.margin is None else page.margin
    size = PageSize(
        width=(page.width + 2 * margin) / PIXELS_PER_POINT,
        height=(page.height + 2 * margin) / PIXELS_PER_POINT,
        margin=margin / PIXELS_PER_POINT,
    )
    return "".join(page_as_svg(page)), size


def _typst_inputs(images: Sequence[tuple[str, PageSize]], title: str = "") -> dict[str, str]:
    """Return the data that `DOCUMENT` reads as `sys.inputs`."""
    return {"title": title, "pages": json.dumps([[svg, *size] for svg, size in images])}


def _run_within_time_limit(convert: Callable[[], bytes], clock: Clock) -> bytes:
    """Return the result of `convert()`, or raise OutOfTimeError if the time runs out first.

    Typst cannot be interrupted, so it runs in a daemon thread, which does not delay our exit.
    """
    result: Future[bytes] = Future()

    def run() -> None:
        try:
            result.set_result(convert())
        except BaseException as error:
            result.set_exception(error)

    Thread(target=run, daemon=True).start()
    while not wait([result], SECONDS_BETWEEN_TIME_CHECKS).done:
        clock.check_grace_period()
    return result.result()


def _check_fonts(pages: Sequence[Page]) -> None:
    """Print a note if the pages have characters that no installed font can draw.

    Typst draws all such characters as the same empty box, and gives no warning. So we first draw
    NOT_A_CHARACTER, to learn what the empty box looks like. Then we draw each doubtful character
    alone, and check whether its image is that box.
    """
    # The fonts that come with Typst have ASCII and our own signs, such as α.
    own_signs = "".join(words.FIGURE_SIGNS)
    doubtful = [
        char
        for char in dict.fromkeys("".join(page.all_text() for page in pages))
        if not (char.isascii() or char.isspace() or char in own_signs)
    ]
    if not doubtful:
        return
    size = PageSize(width=16, height=16)
    inputs = _typst_inputs(
        [(character_as_svg(char), size) for char in [NOT_A_CHARACTER, *doubtful]]
    )
    # For a document of several pages, Typst returns a list of images.
    empty_box, *images = cast(list[bytes], typst.compile(DOCUMENT, format="png", sys_inputs=inputs))
    note_missing_characters(
        [char for char, image in zip(doubtful, images, strict=True) if image == empty_box],
        "No font on this computer has these characters",
        "The figure shows an empty box for each. "
        "Install a font that has them, or change the names.",
    )
