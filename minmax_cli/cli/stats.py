"""`minmax stats`."""

import math

import click

from minmax_cli.cli.command import GameCommand
from minmax_cli.cli.formats import CSV, TEXT, Format
from minmax_cli.cli.options import (
    Request,
    check_symmetry,
    depth_options,
    format_option,
    last_level,
    refuse_if,
)
from minmax_cli.errors import OutOfTimeError
from minmax_cli.ui.output import Status, note, out_of_time, stdout, write, write_lines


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
@format_option("stats")
def stats(
    request: Request,
    depth: str | None,
    levels: str | None,
    symmetry: bool,
    searches: bool,
    form: Format,
) -> None:
    """Count the tree below a position, by level: vertices, positions and finished games."""
    from minmax_cli.analysis.costs import MAX_TABLE, counted_tree, search_costs, take_census
    from minmax_cli.engine.endless import repeats
    from minmax_cli.engine.engine import Engine

    refuse_if(
        searches and form is CSV, "CSV has no place for --searches.\nUse --format json or text."
    )
    request.refuse_open_trees("`stats`")
    last = last_level(depth, levels)
    history, clock = request.set_up(), request.clock()
    check_symmetry(symmetry, history)
    request.go_ahead()
    engine = Engine(history.game, clock)
    tree = counted_tree(history, engine, math.inf if last is None else last, symmetry)
    try:
        with history.game.timed_by(clock):
            refuse_if(
                tree.depth == math.inf and repeats(history.game, history.state),
                "The game repeats positions, so its tree has no end.\n"
                "Give the levels to count, such as --levels 8.",
            )
            census = take_census(tree, history.state, clock)
    except OutOfTimeError:
        out_of_time(request.time_limit, "the count")
        raise click.exceptions.Exit(Status.OUT_OF_TIME) from None

    if form is TEXT:
        from minmax_cli.terminal.stats import draw_census, draw_costs
        from minmax_cli.ui.console import ThemedConsole

        console = ThemedConsole(stdout())
        write_lines(console.lines(*draw_census(console, history, census)))
    costs = search_costs(tree, history.state, census, clock) if searches else None
    if form is not TEXT:
        write(form.writer().stats_text(census, costs))
    elif costs:
        write_lines(console.lines(*draw_costs(console, costs)))

    if costs and census.positions > MAX_TABLE:
        note(f"A search whose table would pass {MAX_TABLE:,} positions is not counted.")
    if clock.expired:
        out_of_time(request.time_limit, "every search was counted")
        raise click.exceptions.Exit(Status.OUT_OF_TIME)
