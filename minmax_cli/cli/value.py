"""`minmax value`."""

import click

from minmax_cli.cli.command import GameCommand
from minmax_cli.cli.formats import QUIET, TEXT, Format
from minmax_cli.cli.options import Request, format_option, refuse_if
from minmax_cli.ui.output import Status, note, out_of_time, stdout, write, write_lines


@click.command(
    cls=GameCommand,
    short_help="The value, every move, and the minmax line of play.",
    examples={
        "value": "The empty board.",
        "value X.O/.X./..O": "Who wins from here, and how?",
        "value --moves b2,b1,a1": "Review a game, and name each mistake.",
        "value XO....... -q": "Print only the value: 1, 0 or -1.",
    },
    basics=["--moves", "--turn", "--quiet", "--json"],
)
@click.option("-q", "--quiet", is_flag=True, help="Print the value alone.")
@format_option("value")
@click.option(
    "--batch", is_flag=True, help="Read one position a line, from --file or standard input."
)
@click.option(
    "--column",
    metavar="NAME|FIRST-LAST",
    help="In a batch, the column that holds the position, or the run that holds its cells.",
)
def value(request: Request, quiet: bool, form: Format, batch: bool, column: str | None) -> None:
    """Give a position's value, the value of every move, and the minmax line of play.

    With --moves it also reviews the game, and names each mistake.
    """
    from minmax_cli.engine.engine import Engine
    from minmax_cli.engine.solution import Solution

    refuse_if(
        quiet and form is not TEXT, f"-q and --format {form.name} conflict.\nLeave out one of them."
    )
    refuse_if(column is not None and not batch, "--column applies to a batch.\nAdd --batch.")
    form = QUIET if quiet else form
    if batch:
        from minmax_cli.cli.batch import run_batch

        run_batch(request, form, column)
        return

    refuse_if(
        "bounds" in request.options and "unknown" not in request.options,
        "--bounds does not apply to `value` alone.\nUse it with --unknown or `tree --alpha-beta`.",
    )
    history = request.set_up()
    request.go_ahead()
    solution = Solution(history, Engine(history.game, request.clock()))
    if form is TEXT:
        from minmax_cli.terminal.value import details, headline
        from minmax_cli.ui.console import ThemedConsole

        console = ThemedConsole(stdout())
        solution.engine.clock.restart()  # importing Rich is no part of the search
        solution.prove_headline()
        write_lines(console.lines(headline(console, solution)))
        distance_told = solution.distance is not None
        solution.prove_all()
        write_lines(console.lines(*details(console, solution, distance_told)))
    else:
        writer = form.writer()
        write(writer.VALUE_HEADER + writer.value_line(solution))
    note(*solution.engine.notes(history.state))
    if solution.engine.clock.expired:
        out_of_time(request.time_limit, "the value" if solution.value is None else "the rest")
    if solution.value is None:
        raise click.exceptions.Exit(Status.OUT_OF_TIME)
