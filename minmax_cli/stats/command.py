"""The options of `minmax stats`.

The `stats` function checks the options and reads the position. It returns a job that runs
`count.py`, which counts the tree and prints the result. `searches.py` lists the four searches that
--searches compares.
"""

from functools import partial
from math import inf

import click

from minmax_cli.cli.arguments import Arguments, check_symmetry, last_level
from minmax_cli.cli.command import GameCommand, Job
from minmax_cli.cli.options import depth_options, eval_option, format_option
from minmax_cli.errors import reject_if


@click.command(
    cls=GameCommand,
    short_help="Count the tree's vertices, positions and games.",
    examples={
        "stats": "Count all of tic-tac-toe.",
        "stats X../.O./...": "Count the tree below a position.",
        "stats --searches": "How much do alpha-beta and a table save?",
    },
    # The short help, -h, lists these flags. `GameCommand` adds --json, as short for --format json.
    basics=["--levels", "--symmetry", "--searches", "--json"],
)
@depth_options(verb="Count", default="all")
@click.option("--symmetry", is_flag=True, help="Count the tree that 'tree --symmetry' draws.")
@click.option("--searches", is_flag=True, help="Compare how many vertices four searches visit.")
@eval_option("With --searches: the searches estimate the last level instead of solving it.")
@format_option("json", "csv")
def stats(
    arguments: Arguments,
    depth: str | None,
    levels: str | None,
    symmetry: bool,
    searches: bool,
    eval: str | None,
    format_name: str,
) -> Job:
    """Count the tree below a position, by level: vertices, positions and finished games."""
    reject_if(
        searches and format_name == "csv",
        "CSV cannot show the results of --searches.\nUse --format json or --format text.",
    )
    eval_choice = arguments.read_eval(eval)
    reject_if(eval_choice is not None and not searches, "--eval needs --searches.\nAdd --searches.")
    max_depth = last_level(depth, levels)
    if max_depth is None:
        max_depth = inf  # With neither --depth nor --levels, the whole tree is counted.
    history = arguments.set_up()  # This reads the position.
    check_symmetry(symmetry, history)
    heuristic = None if eval_choice is None else arguments.load_heuristic(eval_choice, history)

    # Imported here so that `minmax --help` does not have to load the engine.
    from minmax_cli.stats.count import run_stats

    return partial(
        run_stats, history, arguments.clock(), max_depth, symmetry, searches, heuristic, format_name
    )
