"""`minmax tree`."""

from collections.abc import Iterator
from contextlib import nullcontext
from functools import partial
from typing import TYPE_CHECKING, Any, TextIO

import click

from minmax_cli.cli.command import GameCommand, Job
from minmax_cli.cli.options import Arguments, choice, depth_options, enum_option
from minmax_cli.engine.clock import Clock
from minmax_cli.engine.steps import Cut
from minmax_cli.errors import OutOfTimeError
from minmax_cli.text import excerpt
from minmax_cli.tree.checks import TreeRequest, read_tree_request
from minmax_cli.tree.formats import FORMATS, TEXT, Format
from minmax_cli.tree.view import KEEP_HELP, Keep, Layout, Order, Shapes, Show
from minmax_cli.ui.files import is_replaced, writing
from minmax_cli.ui.output import Status, batched, note, out_of_time, reconfigure, stdout, write

if TYPE_CHECKING:
    from minmax_cli.tree.annotation import Tree


@click.command(
    cls=GameCommand,
    short_help="The levels of the game tree, with every vertex's value.",
    examples={
        "tree": "The first three levels, from the empty board.",
        "tree --symmetry --show none": "The openings, up to symmetry.",
        "tree XOX/OX./O.. --levels all --keep wins --show none": "An endgame.",
        "tree -o tree.svg": "A figure, or tree.png, tree.pdf or tree.tex.",
    },
    basics=["--levels", "--symmetry", "--alpha-beta", "--browse", "--output"],
)
@depth_options("Show", "3")
@click.option("--symmetry", is_flag=True, help="Of symmetric siblings, keep the first.")
@enum_option("--keep", Keep.ALL, KEEP_HELP)
@enum_option(
    "--layout",
    Layout.AUTO,
    "Top-down, left to right, breadth-first or depth-first. [default: the first that fits]",
)
@click.option("--alpha-beta", is_flag=True, help="Trace alpha-beta on the tree as shown.")
@enum_option(
    "--cut",
    Cut.EQUAL,
    "Cut at alpha >= beta, or only at alpha > beta. [default: equal]",
)
@enum_option(
    "--order",
    Order.GIVEN,
    "The order in which alpha-beta takes children. [default: given]",
)
@click.option(
    "--eval",
    "heuristic",
    type=choice("lines", "aima", "given"),
    help="Estimate the last level, and back the estimates up: a board by lines or aima, and any "
    "other game as given.",
)
@click.option("--browse", is_flag=True, help="Explore on the full screen, by keyboard.")
@enum_option(
    "--show",
    Show.VALUES,
    "none: the tree alone. blank: a worksheet. windows: alpha and beta at each vertex. steps: the search a step at "
    "a time, as a table or as TikZ slides. [default: values]",
)
@enum_option(
    "--shapes",
    Shapes.SQUARES,
    "In a figure: squares and circles, or triangles. [default: squares]",
)
@click.option(
    "--quiz", is_flag=True, help="Show the blank sheet, and ask you each step of the search."
)
@click.option("--bare", is_flag=True, help="No caption, key or margin.")
@click.option(
    "--format",
    "form",
    type=choice(*FORMATS),
    help="The output format. [default: the one that -o's ending names, or text]",
)
@click.option(
    "-o", "--output", type=click.Path(readable=False), metavar="PATH", help="Write to a file."
)
def tree(arguments: Arguments, **own: Any) -> Job:
    """Show the first levels of the game tree, with each vertex's value and the minmax line.

    A small game of Nim, or a written tree such as 'max(min(3,12),2)', is shown whole.
    """
    asked = read_tree_request(arguments, own)
    if asked.browse:
        from minmax_cli.tree.browser.session import browse

        return partial(browse, arguments, asked.history, asked.view)
    return partial(_draw, asked, arguments.clock())


def _draw(asked: TreeRequest, clock: Clock) -> Status:
    try:
        with asked.history.game.timed_by(clock):
            shown = _annotated_tree(asked, clock)
            if asked.view.quiz:
                return _give_quiz(shown)
            _show(shown, asked.form, asked.output)
    except OutOfTimeError:
        return out_of_time(clock.seconds, "the tree was complete")
    if asked.view.has_answers:
        note(*shown.part.engine.notes(asked.history.state))
    if shown.incomplete:
        out_of_time(clock.seconds, "every value was proved")
    return Status.OUT_OF_TIME if _is_unsolved(shown) else Status.DONE


def _annotated_tree(asked: TreeRequest, clock: Clock) -> "Tree":
    from minmax_cli.engine.engine import Engine
    from minmax_cli.tree.annotation import annotated
    from minmax_cli.tree.partial_tree import PartialTree

    part = PartialTree(asked.history, Engine(asked.history.game, clock), asked.view)
    part.require_estimates()
    if part.shortened:
        note(
            f"Level 2 has too many vertices to read, so it is left out. {part.invitation()}".strip()
        )
    return annotated(part)


def _give_quiz(shown: "Tree") -> Status:
    from minmax_cli.tree.annotation import BlankTree, SearchedTree
    from minmax_cli.tree.quiz import MOST_STEPS, give_quiz

    searched = SearchedTree(shown.part)
    searched.listed_steps(MOST_STEPS, "a quiz")
    _show(BlankTree(shown.part.changed(show=Show.BLANK)), TEXT, None)
    return give_quiz(searched)


def _show(shown: "Tree", form: Format, output: str | None) -> None:
    if output is None and form is not TEXT:
        reconfigure("utf-8")
    with nullcontext(stdout()) if output is None else writing(output) as stream:
        _write(shown, _pieces(shown, form, stream), stream)
        if _is_unsolved(shown) and output and is_replaced(output):
            note(f"{excerpt(output)} is left as it was.")
            raise OutOfTimeError


def _is_unsolved(shown: "Tree") -> bool:
    return shown.incomplete and shown.root.value is None


def _write(shown: "Tree", pieces: Iterator[str], stream: TextIO) -> None:
    """Past the time limit a tree is finished with its values unknown, if that is quickly done."""
    clock = shown.part.engine.clock
    for text in batched(pieces):
        clock.require_grace()
        with clock.paused():
            write(text, stream)


def _pieces(shown: "Tree", form: Format, stream: TextIO) -> Iterator[str]:
    if form is not TEXT:
        return form.pieces(shown)
    from minmax_cli.tree.terminal.screen import draw_tree
    from minmax_cli.ui.console import ThemedConsole

    return draw_tree(ThemedConsole(stream, colour=stream is stdout()), shown)
