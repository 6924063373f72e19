"""The table of formats in which `tree` can write a tree, with what each format can do.

`option_checks.py` checks the user's options against this table, and `drawing.py` calls the format's
writer. To add a format, write a function that renders the trees, and describe it here.
"""

from collections.abc import Collection, Sequence
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple

from minmax_cli.errors import InputError
from minmax_cli.tree.view import Layout, Show

if TYPE_CHECKING:
    from minmax_cli.tree.annotation import Tree

# The limit for all the pages of one document together.
MAX_DOCUMENT_VERTICES = 50_000


class Format(NamedTuple):
    """An output format, such as SVG."""

    #: The word after --format, such as "tikz".
    name: str
    #: The format's name in messages, such as "TikZ".
    title: str
    #: The function that renders trees, as "module:function". This is "" for the text format,
    #: because drawing text needs a console. `terminal/screen.py` draws the text.
    writer: str
    #: The file endings that select this format when --format is not given.
    endings: Collection[str]
    #: Whether the format is a drawing, and not text or data.
    is_figure: bool = False
    #: The values of --layout that the format accepts. If there are none, --layout is an error.
    layouts: Collection[Layout] = ()
    #: The values of --show that the format rejects.
    cannot_show: Collection[Show] = ()
    #: Whether one file can hold several trees, such as a worksheet for each student.
    holds_several_trees: bool = False
    #: Whether the writer returns bytes. These formats need the optional package `typst`.
    is_binary: bool = False
    #: The most vertices that one figure may have. It is 0 if the format is not a figure.
    max_vertices: int = 0
    #: The largest width or height of a figure. It is 0 for DOT, which Graphviz lays out.
    max_pixels: int = 0
    #: The most marks, such as X and O, on all the boards of one figure together.
    max_marks: int = 0

    def write(self, trees: Sequence["Tree"]) -> Any:
        """Render the trees as bytes, or as chunks of text.

        The writer is imported here to keep start-up fast.
        """
        module_name, _, function_name = self.writer.partition(":")
        module = import_module(f"minmax_cli.tree.{module_name}")
        write_trees = getattr(module, function_name)
        return write_trees(*trees)


FIGURE_LAYOUTS = Layout.AUTO, Layout.FIGURE, Layout.SIDEWAYS

TEXT = Format("text", "text", writer="", endings=[".txt"], layouts=list(Layout))
JSON = Format(
    "json",
    "JSON",
    writer="json_data:write_json",
    endings=[".json"],
    cannot_show=[Show.NONE, Show.BLANK],
)
CSV = Format(
    "csv",
    "CSV",
    writer="answer_table:write_csv",
    endings=[".csv"],
    cannot_show=[Show.STEPS],
    holds_several_trees=True,
)
DOT = Format(
    "dot",
    "DOT",
    writer="figures.dot:write_dot",
    endings=[".dot", ".gv"],
    is_figure=True,
    cannot_show=[Show.STEPS],
    # Graphviz lays out this many vertices in seconds, but needs minutes for four times as many.
    max_vertices=5000,
)
SVG = Format(
    "svg",
    "SVG",
    writer="figures.svg:write_svg",
    endings=[".svg"],
    is_figure=True,
    layouts=FIGURE_LAYOUTS,
    cannot_show=[Show.STEPS],
    max_vertices=5000,
    # librsvg, which many programs use to show SVG, draws nothing larger than 32,767 pixels.
    max_pixels=32_000,
    max_marks=100_000,
)
PNG = Format(
    "png",
    "PNG",
    writer="figures.pdf_and_png:write_png",
    endings=[".png"],
    is_figure=True,
    layouts=FIGURE_LAYOUTS,
    cannot_show=[Show.STEPS],
    is_binary=True,
    max_vertices=2000,
    max_pixels=8000,
    max_marks=40_000,
)
PDF = Format(
    "pdf",
    "PDF",
    writer="figures.pdf_and_png:write_pdf",
    endings=[".pdf"],
    is_figure=True,
    layouts=FIGURE_LAYOUTS,
    holds_several_trees=True,
    is_binary=True,
    max_vertices=5000,
    # A page of PDF can be at most 14,400 points wide or tall, which is 19,200 pixels.
    max_pixels=19_000,
    max_marks=100_000,
)
TIKZ = Format(
    "tikz",
    "TikZ",
    writer="figures.tikz:write_tikz",
    endings=[".tex"],
    is_figure=True,
    layouts=FIGURE_LAYOUTS,
    holds_several_trees=True,
    # pdflatex has a small, fixed amount of memory, and a larger tree could use it all up.
    max_vertices=600,
    max_marks=3000,
    # TeX cannot handle a length above 16,383 points. Our TikZ output draws each pixel as 0.8
    # points. So 16,000 pixels are 12,800 points, which is safe.
    max_pixels=16_000,
)
HTML = Format(
    "html",
    "HTML",
    writer="web.writer:write_html",
    endings=[".html", ".htm"],
    is_figure=True,
    layouts=FIGURE_LAYOUTS,
    holds_several_trees=True,
    # A web page shows a search step by step, so it holds many drawings of each vertex. At these
    # limits, the file takes a few megabytes.
    max_vertices=1000,
    max_pixels=64_000,
    max_marks=10_000,
)
FORMATS = {each.name: each for each in (TEXT, JSON, CSV, DOT, SVG, PNG, PDF, TIKZ, HTML)}


def check_document_size(pages: int, vertices_per_page: int) -> None:
    """Raise InputError if the pages together have too many vertices for one document."""
    if pages * vertices_per_page > MAX_DOCUMENT_VERTICES:
        raise InputError(
            f"{pages:,} pages of {vertices_per_page:,} vertices are too many. "
            f"A document may have {MAX_DOCUMENT_VERTICES:,} vertices in all.\n"
            "Use a smaller tree, or fewer pages."
        )
