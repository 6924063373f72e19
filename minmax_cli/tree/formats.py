"""The formats of a tree. A new one is a function that writes it, and a row here."""

from collections.abc import Collection, Sequence
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple

from minmax_cli.tree.view import Layout, Show

if TYPE_CHECKING:
    from minmax_cli.tree.annotation import Tree


class Format(NamedTuple):
    name: str
    title: str
    writer: str  # its module, and its function
    endings: Collection[str]
    is_figure: bool = False
    layouts: Collection[Layout] = ()
    cannot_show: Collection[Show] = ()
    has_pages: bool = False
    is_binary: bool = False  # and so needs the extra `figures`

    def write(self, trees: Sequence["Tree"]) -> Any:
        """Its bytes, or its text in pieces. Importing every writer would outlast most answers."""
        module, _, function = self.writer.partition(":")
        return getattr(import_module(f"minmax_cli.tree.{module}"), function)(*trees)


ON_A_PAGE = Layout.AUTO, Layout.FIGURE, Layout.SIDEWAYS
TEXT = Format("text", "text", "", [".txt"], layouts=list(Layout))
JSON = Format(
    "json", "JSON", "json_data:tree_pieces", [".json"], False, (), [Show.NONE, Show.BLANK]
)
DOT = Format("dot", "DOT", "figures.dot:tree_pieces", [".dot", ".gv"], True, (), [Show.STEPS])
SVG = Format("svg", "SVG", "figures.svg:tree_pieces", [".svg"], True, ON_A_PAGE, [Show.STEPS])
TIKZ = Format("tikz", "TikZ", "figures.tikz:tree_pieces", [".tex"], True, ON_A_PAGE, has_pages=True)
PNG = SVG._replace(
    name="png", title="PNG", writer="figures.pdf_and_png:png", endings=[".png"], is_binary=True
)
PDF = TIKZ._replace(
    name="pdf", title="PDF", writer="figures.pdf_and_png:pdf", endings=[".pdf"], is_binary=True
)
FORMATS = {form.name: form for form in (TEXT, JSON, DOT, SVG, PNG, PDF, TIKZ)}
