"""Write the HTML file of a web page, which holds its own figures, data, style and scripts.

`static/page.html` is the template. Text from the user, such as a vertex's name, reaches the page
only as escaped HTML or as JSON, and the scripts never treat any of it as markup.

A *lesson* is everything that the page needs for one tree (see `lesson.py`). A *frame* is one
picture of that tree: the answer, the blank tree, or a slide (see `frames.py`). A *slide* is what
one press of "Next" shows when a student steps through the search.
"""

import json
import re
from collections.abc import Iterator, Sequence
from html import escape
from importlib.resources import files
from string import Template
from typing import Any

from minmax_cli.errors import InputError
from minmax_cli.reading.pasted import LOOK_ALIKES
from minmax_cli.tree.annotation import Tree
from minmax_cli.tree.figures.page import build_page
from minmax_cli.tree.formats import HTML
from minmax_cli.tree.quiz_answers import MIN_DECIMAL_PLACES, NUMBER_ANSWER
from minmax_cli.tree.view import Show, View
from minmax_cli.tree.web.frames import ANSWER_FRAME, BLANK_FRAME, FIRST_SLIDE_FRAME, FrameWriter
from minmax_cli.tree.web.lesson import Lesson, build_lesson
from minmax_cli.tree.web.tree_list import NamedTree, list_trees

# The scripts run in this order, and main.js starts the page.
SCRIPTS = "common", "figure", "viewport", "steps", "answers", "attempt", "practice", "main"

# The tab that the page opens with, for each value of --show. Any other value opens "answer".
FIRST_TABS = {Show.STEPS: "steps", Show.BLANK: "practice"}

# The limit for all the trees of one page together. Such a page takes about 20 MB.
MAX_VERTICES_IN_ALL = 5000

# The height of the page inside a Jupyter notebook, in pixels.
NOTEBOOK_HEIGHT = 640

# A comment in a script or a style sheet that begins a line: "// ..." or "/* ... */".
LINE_COMMENT = "//.*"
BLOCK_COMMENT = r"/\*[\s\S]*?\*/"
COMMENT_ON_ITS_OWN_LINES = rf"(?m)^ *(?:{LINE_COMMENT}|{BLOCK_COMMENT})\n"


def write_html(*trees: Tree) -> Iterator[str]:
    """Yield the text of a page that offers each of the trees in turn.

    The writers of all the text formats yield their text in pieces. This writer has only one piece.
    """
    named_trees = _list_trees_that_fit(trees)
    lessons = [build_lesson(named.tree) for named in named_trees]
    view = trees[0].view
    title = view.title or _default_title(view)

    # If scripts are turned off, the page shows one fixed picture. On a page for practice, that
    # picture must not be the answer.
    opens_blank = view.show is Show.BLANK and lessons[0].exercise is not None
    default_frame = BLANK_FRAME if opens_blank else ANSWER_FRAME
    caption = [] if opens_blank else lessons[0].caption

    figures = []
    for tree_number, lesson in enumerate(lessons):
        # Drawing many trees is slow. It may go on for a short *grace period* after the user's time
        # limit, and then this call raises OutOfTimeError.
        trees[0].partial_tree.engine.clock.check_grace_period()
        for layout_number, layout in enumerate(lesson.layouts):
            writer = FrameWriter(lesson.timeline, layout, default_frame)
            figures.append(writer.write(tree_number, layout_number))

    page = Template(_read_static("page.html")).substitute(
        title=escape(title),
        style=_read_code("page.css"),
        figures="\n".join(figures),
        caption="".join(f"<p>{escape(paragraph)}</p>" for paragraph in caption),
        data=_as_json(_page_data(view, named_trees, lessons)),
        scripts="\n".join(f"<script>\n{_read_code(f'{name}.js')}</script>" for name in SCRIPTS),
    )
    # We write only ASCII, so that the page is correct even if a web server gives a wrong encoding.
    yield page.encode("ascii", "xmlcharrefreplace").decode()


def embed_in_notebook(page: str) -> str:
    """Return HTML that shows a page in an <iframe>, apart from the rest of a notebook."""
    return (
        f'<iframe title="A game tree" sandbox="allow-scripts" srcdoc="{escape(page)}" '
        f'style="width: 100%; height: {NOTEBOOK_HEIGHT}px; box-sizing: border-box; '
        'border: 1px solid #d5d9de">Trust this notebook to see the game tree.</iframe>'
    )


def _list_trees_that_fit(trees: Sequence[Tree]) -> list[NamedTree]:
    """Return the trees of the page, or raise InputError if they are too large or too many."""
    # `build_page` raises an error if one figure is too large, with advice on what would fit.
    # The trees of a page all have the same shape, so we measure only the first.
    vertices = len(build_page(trees[0], HTML).drawing.boxes)
    # `list_trees` gives each tree a name. With --unknown, it also adds some example trees.
    named_trees = list_trees(trees)
    if len(named_trees) * vertices > MAX_VERTICES_IN_ALL:
        raise InputError(
            f"{len(named_trees):,} trees of {vertices:,} vertices are too many for one web page, "
            f"which may have {MAX_VERTICES_IN_ALL:,} vertices in all.\n"
            f"It fits with {MAX_VERTICES_IN_ALL // vertices:,} trees, or with fewer --levels."
        )
    return named_trees


def _default_title(view: View) -> str:
    if view.show is Show.NONE:
        return "A game tree"
    return "Alpha-beta on a game tree" if view.alpha_beta else "Minmax on a game tree"


def _page_data(
    view: View, named_trees: Sequence[NamedTree], lessons: Sequence[Lesson]
) -> dict[str, Any]:
    """Return the data that the scripts read. `static/common.js` lists its fields."""
    return {
        # In the scripts, "view" means a tab. It is unrelated to `View`, the user's options.
        "first_view": FIRST_TABS.get(view.show, "answer"),
        "answer_frame": ANSWER_FRAME,
        "blank_frame": BLANK_FRAME,
        # The page calls each slide a "step".
        "first_step_frame": FIRST_SLIDE_FRAME,
        "answer_rules": {
            # JavaScript writes a named group as (?<name>...).
            "pattern": NUMBER_ANSWER.replace("(?P<", "(?<"),
            # The plain text for each look-alike character, such as "-" for a typographic minus.
            "look_alikes": {chr(code): plain for code, plain in LOOK_ALIKES.items()},
            "min_decimal_places": MIN_DECIMAL_PLACES,
        },
        "lessons": [
            {
                "name": named.name,
                "caption": lesson.caption,
                "slides": [{"text": each.text, "has_cut": each.has_cut} for each in lesson.slides],
                "exercise": lesson.exercise,
            }
            for named, lesson in zip(named_trees, lessons, strict=True)
        ],
    }


def _as_json(data: object) -> str:
    """Write JSON that is safe inside a <script> element, even if a name holds "</script>"."""
    return json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")


def _read_code(name: str) -> str:
    """Return a script or the style sheet without its comments, which are a third of its size."""
    return re.sub(COMMENT_ON_ITS_OWN_LINES, "", _read_static(name))


def _read_static(name: str) -> str:
    return (files(__package__) / "static" / name).read_text(encoding="utf-8")
