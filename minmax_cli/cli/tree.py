"""`minmax tree`."""

import os
from collections.abc import Iterator
from contextlib import nullcontext
from typing import TYPE_CHECKING, Any, TextIO

import click

from minmax_cli.cli.command import GameCommand
from minmax_cli.cli.options import (
    Request,
    check_symmetry,
    choice,
    depth_options,
    given,
    last_level,
    refuse_if,
)
from minmax_cli.cli.output import Status, batched, note, out_of_time, stdout, use_utf8, write
from minmax_cli.cli.output_file import is_replaced, writing
from minmax_cli.core.errors import InputError, OutOfTimeError
from minmax_cli.core.text import excerpt

if TYPE_CHECKING:
    from minmax_cli.analysis.annotation import Tree

ENDINGS = {
    ".txt": "text",
    ".json": "json",
    ".dot": "dot",
    ".gv": "dot",
    ".svg": "svg",
    ".tex": "tikz",
}
CONVERSIONS = {
    ".pdf": "Write -o tree.tex and run `pdflatex tree.tex`, or print tree.svg from a browser.",
    ".png": "Write -o tree.svg and run `rsvg-convert tree.svg -o tree.png`.",
}


@click.command(
    cls=GameCommand,
    short_help="The levels of the game tree, with every vertex's value.",
    examples={
        "tree": "The first three levels, from the empty board.",
        "tree --symmetry": "The same, with mirror images left out.",
        "tree XOX/OX./O.. -d all": "A whole endgame.",
        "tree -o tree.svg": "A figure, or with tree.tex one for LaTeX.",
    },
    basics=["--levels", "--depth", "--symmetry", "--alpha-beta", "--browse", "--output"],
)
@depth_options("Show", "2")
@click.option("--symmetry", is_flag=True, help="Of symmetric siblings, keep the first.")
@click.option(
    "--keep",
    type=choice("all", "wins", "minmax", "strategy"),
    default="all",
    help="wins: a player who can win at once does. minmax: only moves that keep the value. "
    "strategy: one best move for the winner, and every reply.",
)
@click.option(
    "--layout",
    type=choice("auto", "figure", "sideways", "levels", "outline"),
    default="auto",
    help="Top-down, left to right, breadth-first or depth-first. [default: the first that fits]",
)
@click.option("--alpha-beta", is_flag=True, help="Trace alpha-beta on the tree as shown.")
@click.option(
    "--cut",
    type=choice("equal", "strict"),
    default="equal",
    help="Cut at alpha >= beta, or only at alpha > beta. [default: equal]",
)
@click.option(
    "--order",
    type=choice("given", "reversed", "best"),
    default="given",
    help="The order in which alpha-beta takes children. [default: given]",
)
@click.option(
    "--eval",
    "heuristic",
    type=choice("lines", "aima", "given"),
    help="Estimate the last level, and back the estimates up: a board by lines or aima, and any "
    "other game as given.",
)
@click.option("--browse", is_flag=True, help="Explore on the full screen, by keyboard.")
@click.option(
    "--show",
    type=choice("values", "blank", "windows", "steps"),
    default="values",
    help="blank: a worksheet. windows: alpha and beta at each vertex. steps: the search a step at "
    "a time, as a table or as TikZ slides. [default: values]",
)
@click.option(
    "--shapes",
    type=choice("squares", "triangles"),
    default="squares",
    help="In a figure: squares and circles, or triangles. [default: squares]",
)
@click.option("--bare", is_flag=True, help="No caption, key or margin.")
@click.option(
    "--format",
    "form",
    type=choice(*dict.fromkeys(ENDINGS.values())),
    help="The output format. [default: the one that -o's ending names, or text]",
)
@click.option(
    "-o", "--output", type=click.Path(readable=False), metavar="PATH", help="Write to a file."
)
def tree(request: Request, form: str | None, output: str | None, browse: bool, **view: Any) -> None:
    """Show the first levels of the game tree, with each vertex's value and the minmax line.

    A small game of Nim, or a written tree such as 'max(min(3,12),2)', is shown whole.
    """
    from minmax_cli.analysis.annotation import annotated
    from minmax_cli.analysis.partial_tree import PartialTree, View
    from minmax_cli.search.engine import Engine

    view["depth"] = last_level(view["depth"], view.pop("levels"))
    if browse:
        _check_browsing(view)
    output = None if output == "-" else output
    form = form or _format_named_by(output)
    _check(view, form)
    history = request.set_up()
    check_symmetry(view["symmetry"], history)
    request.go_ahead()
    if browse:
        from minmax_cli.cli.browse import browse as explore

        explore(request, history, View(**view))
        return

    try:
        engine = Engine(history.game, request.clock())
        part = PartialTree(history, engine, View(**view, for_reading=form == "text"))
        part.require_estimates()
        if part.shortened:
            note("Level 2 has too many vertices to read, so it is left out. --depth 2 shows it.")
        shown = annotated(part)
        if output is None and form != "text":
            use_utf8(stdout())
        with nullcontext(stdout()) if output is None else writing(output) as stream:
            _write(shown, _pieces(shown, form, stream), stream)
            if _is_unsolved(shown) and output and is_replaced(output):
                note(f"{excerpt(output)} is left as it was.")
                raise OutOfTimeError
    except OutOfTimeError:
        out_of_time(request.time_limit, "the tree was complete")
        raise click.exceptions.Exit(Status.OUT_OF_TIME) from None
    if shown.incomplete:
        out_of_time(request.time_limit, "every value was proved")
    if _is_unsolved(shown):
        raise click.exceptions.Exit(Status.OUT_OF_TIME)


def _check_browsing(view: dict[str, Any]) -> None:
    for name, flag in {
        "output": "-o",
        "form": "--format",
        "layout": "",
        "shapes": "",
        "bare": "",
    }.items():
        refuse_if(
            given(name),
            f"--browse takes no {flag or '--' + name}.\nLeave out one of them.",
        )
    refuse_if(view["show"] == "blank", "--show blank is for print.\nBrowse with --show steps.")


def _check(view: dict[str, Any], form: str) -> None:
    show, is_figure = view["show"], form in ("svg", "dot", "tikz")
    refuse_if(
        given("layout") and form in ("json", "dot"),
        f"--layout applies to text, SVG and TikZ, and not to {form}.\nLeave it out.",
    )
    refuse_if(
        is_figure and view["layout"] in ("levels", "outline"),
        f"--layout {view['layout']} applies to text.\nUse --layout figure or sideways.",
    )
    refuse_if(
        given("layout") and show == "steps" and form == "text",
        "--show steps is a table, and has no --layout.\nLeave it out.",
    )
    if not view["alpha_beta"]:
        refuse_if(given("cut"), "--cut applies to a trace.\nAdd --alpha-beta.")
        refuse_if(
            given("order") and show not in ("steps", "blank"),
            "--order applies to a search.\nAdd --alpha-beta, or --show steps.",
        )
        refuse_if(show == "windows", "--show windows applies to a trace.\nAdd --alpha-beta.")
    refuse_if(
        show == "steps" and form in ("svg", "dot"),
        f"--show steps cannot be one {form.upper()} figure.\nUse text, JSON, or -o steps.tex.",
    )
    refuse_if(
        show == "blank" and form == "json",
        "--show blank is a picture, and not JSON.\nUse text, SVG, DOT or TikZ.",
    )
    refuse_if(
        given("shapes") and not is_figure,
        "--shapes applies to a figure.\nAdd -o tree.svg, or --format svg, dot or tikz.",
    )
    refuse_if(
        view["bare"] and form == "json",
        "--bare applies to a picture, and not to JSON.\nLeave it out.",
    )


def _is_unsolved(shown: "Tree") -> bool:
    return shown.incomplete and shown.root.value is None


def _write(shown: "Tree", pieces: Iterator[str], stream: TextIO) -> None:
    """Past the time limit a tree is finished with its values unknown, unless it is endless."""
    clock, ends = shown.part.engine.clock, False
    for text in batched(pieces):
        with clock.paused():
            write(text, stream)
        if clock.expired and not ends and not (ends := shown.part.fits(shown.part.limit)):
            raise OutOfTimeError


def _format_named_by(path: str | None) -> str:
    ending = os.path.splitext(path or "")[1].lower()
    if ending and ending not in ENDINGS:
        remedy = CONVERSIONS.get(ending, f"Use one of {', '.join(ENDINGS)}, or add --format.")
        raise InputError(f"The ending {excerpt(ending)} names no format of ours.\n{remedy}")
    return ENDINGS.get(ending, "text")


def _pieces(shown: "Tree", form: str, stream: TextIO) -> Iterator[str]:
    if form == "text":
        from minmax_cli.terminal.console import ThemedConsole
        from minmax_cli.terminal.tree import draw_tree

        return draw_tree(ThemedConsole(stream, colour=stream is stdout()), shown)
    from minmax_cli.export import dot, json_data, svg, tikz

    writers = {
        "json": json_data.tree_json,
        "dot": dot.tree_dot,
        "svg": svg.tree_svg,
        "tikz": tikz.tree_tikz,
    }
    return writers[form](shown)
