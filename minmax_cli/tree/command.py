"""Declare the options and the help of `minmax tree`.

The function `tree` checks the options with `request.py`, and returns a job: a function that does
the work when it is called. The job is either `drawing.show_tree` or the full-screen browser.

In the help below, the *minmax line* is the path that the game takes if both players play their
best.
"""

from functools import partial
from typing import Any

import click

from minmax_cli.cli.arguments import Arguments
from minmax_cli.cli.command import GameCommand, Job
from minmax_cli.cli.options import choice, depth_options, enum_option, eval_option
from minmax_cli.engine.steps import Cut
from minmax_cli.errors import reject_if
from minmax_cli.tree.formats import FORMATS
from minmax_cli.tree.request import read_request
from minmax_cli.tree.view import KEEP_HELP, Keep, Layout, Order, Shapes, Show
from minmax_cli.ui.output import stdout


@click.command(
    cls=GameCommand,
    # This adds the options --players, --unknown and --bounds.
    accepts_special_trees=True,
    # This lets --random take several seeds, as in `--random 1-30`, to make a tree from each.
    accepts_many_seeds=True,
    short_help="The levels of the game tree, with every vertex's value.",
    examples={
        "tree": "The first three levels.",
        "tree --symmetry --show none": "The openings, up to symmetry.",
        "tree XOX/.X./O.O --levels all --keep wins --show none": "An endgame.",
        "tree --show steps --browse": "Step through plain minmax.",
        "tree -o tree.svg": "A figure. Also .png, .pdf, .tex, .html.",
    },
    # The short help, -h, lists only these options.
    basics=["--levels", "--symmetry", "--alpha-beta", "--browse", "--output"],
)
@depth_options(verb="Show", default="3")
@click.option("--symmetry", is_flag=True, help="Show only the first of any symmetric moves.")
@enum_option("--keep", Keep, KEEP_HELP)
@enum_option(
    "--layout",
    Layout,
    "figure: the root at the top. sideways: the root at the left. levels: one level after "
    "another. outline: one line for each vertex. [default: the first that fits]",
)
@click.option(
    "--alpha-beta", is_flag=True, help="Run alpha-beta on the tree, and show what it prunes."
)
@enum_option(
    "--cut",
    Cut,
    "When alpha-beta cuts. equal: when alpha >= beta. strict: only when alpha > beta. "
    "[default: equal]",
)
# `--order best` puts each player's best move first, and `--order worst` puts the worst move first.
# With --alpha-beta, they are the orders that evaluate the fewest leaves and the most leaves.
@enum_option(
    "--order",
    Order,
    "The order in which a search visits the children of a vertex. best and worst also draw the "
    "children in that order. [default: given]",
)
@eval_option("Estimate the last level instead of solving it, and run minmax on the estimates.")
@click.option("--browse", is_flag=True, help="Explore the tree with the keyboard.")
@enum_option(
    "--show",
    Show,
    "What to write on the tree. none: no values. blank: a worksheet to fill in. windows: alpha and "
    "beta at each vertex. steps: the search one step at a time, as a table or as slides. "
    "[default: values]",
)
@enum_option(
    "--shapes",
    Shapes,
    "Draw Max and Min in a figure as squares and circles, or as triangles. [default: squares]",
)
@click.option("--quiz", is_flag=True, help="Ask you a question about each step of the search.")
@click.option("--no-pager", is_flag=True, help="Print a tall tree directly, without a pager.")
@click.option("--title", metavar="TEXT", help="A heading for the figure, worksheet or page.")
@click.option(
    "--bare", is_flag=True, help="Leave out the caption, the legend and the level labels."
)
@click.option(
    "--format",
    "format_name",
    type=choice(*FORMATS),
    help="The output format. [default: chosen by the file's ending with -o, or else text]",
)
@click.option(
    "-o", "--output", type=click.Path(readable=False), metavar="PATH", help="Write to a file."
)
def tree(
    arguments: Arguments,
    format_name: str | None,
    output: str | None,
    no_pager: bool,
    **options: Any,
) -> Job:
    """Show the first levels of the game tree, with each vertex's value and the minmax line.

    A small game of Nim, or a written tree such as 'max(min(3,12),2)', is shown whole.

    To step through plain minmax, add --show steps. It prints a table with a row for each step. Add
    --browse as well to take one step at a time with the keyboard. To step through alpha-beta, also
    add --alpha-beta.

    To give a class one web page with the answer, the steps and practice, add -o lesson.html.
    """
    request = read_request(arguments, options, format_name, output)
    reject_if(
        request.format.is_binary and not request.output and stdout().isatty(),
        f"{request.format.title} cannot be shown in a terminal.\n"
        f"Add -o tree.{request.format.name}.",
    )
    # These modules are imported late, so that other commands and --help start quickly.
    if request.view.browse:
        from minmax_cli.tree.browser.session import browse

        return partial(browse, arguments, request.history, request.view)
    from minmax_cli.tree.drawing import show_tree

    return partial(show_tree, request, arguments.clock(), may_page=not no_pager)
