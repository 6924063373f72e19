"""`minmax stats`."""

from functools import partial
from math import inf

import click

from minmax_cli.cli.arguments import Arguments, check_symmetry, last_level
from minmax_cli.cli.command import GameCommand, Job
from minmax_cli.cli.options import depth_options, format_option
from minmax_cli.errors import refuse_if


@click.command(
    cls=GameCommand,
    short_help="Count the tree's vertices, positions and games.",
    examples={
        "stats": "The whole of tic-tac-toe.",
        "stats X../.O./...": "The tree below a position.",
        "stats --searches": "How much do alpha-beta and a table save?",
    },
    basics=["--levels", "--symmetry", "--searches", "--json"],
)
@depth_options("Count", "all")
@click.option("--symmetry", is_flag=True, help="Count the tree that 'tree --symmetry' draws.")
@click.option("--searches", is_flag=True, help="Compare what four searches cost, in vertices.")
@format_option("json", "csv")
def stats(
    arguments: Arguments,
    depth: str | None,
    levels: str | None,
    symmetry: bool,
    searches: bool,
    form: str,
) -> Job:
    """Count the tree below a position, by level: vertices, positions and finished games."""
    refuse_if(
        searches and form == "csv", "CSV has no place for --searches.\nUse --format json or text."
    )
    arguments.refuse_open_trees("`stats`")
    last, history = last_level(depth, levels), arguments.set_up()
    check_symmetry(symmetry, history)
    from minmax_cli.stats.count import count_tree

    last = inf if last is None else last
    return partial(count_tree, history, arguments.clock(), last, symmetry, searches, form)
