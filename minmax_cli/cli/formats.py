"""The output formats. A new one is a module in `export/`, and a row here."""

from collections.abc import Collection, Iterator
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple, Protocol

from minmax_cli.analysis.view import Layout, Show

if TYPE_CHECKING:
    from minmax_cli.analysis.annotation import Tree
    from minmax_cli.analysis.costs import Costs
    from minmax_cli.engine.census import Census
    from minmax_cli.engine.solution import Solution


class Writer(Protocol):
    """A format's module. It has the parts for the commands that its row names."""

    VALUE_HEADER: str

    def value_line(self, solution: "Solution") -> str:
        """It proves only what it prints."""

    def refusal_line(self, line_number: int, text: str, error: str) -> str:
        """What stands in for a batch's row that could not be read."""

    def tree_pieces(self, tree: "Tree") -> Iterator[str]: ...

    def stats_text(self, census: "Census", costs: "Costs | None") -> str: ...


class Format(NamedTuple):
    name: str
    title: str
    module: str
    commands: Collection[str]
    endings: Collection[str] = ()
    is_figure: bool = False
    layouts: Collection[Layout] = ()
    cannot_show: Collection[Show] = ()

    def writer(self) -> Writer:
        """Imported only now, since importing them all takes longer than solving tic-tac-toe."""
        return import_module(f"minmax_cli.export.{self.module}")


EVERY_COMMAND = "value", "tree", "stats", "audit"
ON_A_PAGE = Layout.AUTO, Layout.FIGURE, Layout.SIDEWAYS

# The screens of text are drawn by `terminal/`, and only a batch's lines by its module.
TEXT = Format("text", "text", "brief", EVERY_COMMAND, [".txt"], layouts=list(Layout))
QUIET = Format("quiet", "-q", "quiet", ())
JSON = Format("json", "JSON", "json_data", EVERY_COMMAND, [".json"], cannot_show=[Show.BLANK])
CSV = Format("csv", "CSV", "csv_data", ["value", "stats", "audit"])
FORMATS = [
    TEXT,
    JSON,
    CSV,
    Format("dot", "DOT", "dot", ["tree"], [".dot", ".gv"], True, cannot_show=[Show.STEPS]),
    Format("svg", "SVG", "svg", ["tree"], [".svg"], True, ON_A_PAGE, cannot_show=[Show.STEPS]),
    Format("tikz", "TikZ", "tikz", ["tree"], [".tex"], True, ON_A_PAGE),
]


def formats_of(command: str) -> dict[str, Format]:
    return {form.name: form for form in FORMATS if command in form.commands}
