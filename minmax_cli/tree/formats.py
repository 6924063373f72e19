"""The formats of a tree. A new one is a module with a `tree_pieces`, and a row here."""

from collections.abc import Collection, Iterator, Sequence
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

from minmax_cli.tree.view import Layout, Show

if TYPE_CHECKING:
    from minmax_cli.tree.annotation import Tree


class Format(NamedTuple):
    name: str
    title: str
    module: str
    endings: Collection[str]
    is_figure: bool = False
    layouts: Collection[Layout] = ()
    cannot_show: Collection[Show] = ()

    def pieces(self, trees: Sequence["Tree"]) -> Iterator[str]:
        """Its module is imported only now, since all of them take longer than tic-tac-toe."""
        pieces: Iterator[str] = import_module(f"minmax_cli.tree.{self.module}").tree_pieces(*trees)
        return pieces


ON_A_PAGE = Layout.AUTO, Layout.FIGURE, Layout.SIDEWAYS
TEXT = Format("text", "text", "terminal.screen", [".txt"], layouts=list(Layout))
JSON = Format("json", "JSON", "json_data", [".json"], cannot_show=[Show.NONE, Show.BLANK])
DOT = Format("dot", "DOT", "figures.dot", [".dot", ".gv"], True, cannot_show=[Show.STEPS])
SVG = Format("svg", "SVG", "figures.svg", [".svg"], True, ON_A_PAGE, [Show.STEPS])
TIKZ = Format("tikz", "TikZ", "figures.tikz", [".tex"], True, ON_A_PAGE)
FORMATS = {form.name: form for form in (TEXT, JSON, DOT, SVG, TIKZ)}
