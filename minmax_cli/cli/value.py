"""`minmax value`."""

import click

from minmax_cli.cli.command import GameCommand
from minmax_cli.cli.options import Request, format_option, refuse_if
from minmax_cli.cli.output import Status, out_of_time, stdout, write, write_lines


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
@format_option
@click.option(
    "--batch", is_flag=True, help="Read one position a line, from --file or standard input."
)
def value(request: Request, quiet: bool, form: str, batch: bool) -> None:
    """Give a position's value, the value of every move, and the minmax line of play.

    With --moves it also reviews the game, and names each mistake.
    """
    from minmax_cli.analysis.findings import Findings
    from minmax_cli.cli.answers import answer, header
    from minmax_cli.search.engine import Engine

    refuse_if(quiet and form != "text", f"-q and --format {form} conflict.\nLeave out one of them.")
    form = "quiet" if quiet else form
    if batch:
        from minmax_cli.cli.batch import run_batch

        run_batch(request, form)
        return

    history = request.set_up()
    request.go_ahead()
    findings = Findings(history, Engine(history.game, request.clock()))
    if form == "text":
        from minmax_cli.terminal.console import ThemedConsole
        from minmax_cli.terminal.value import details, headline

        console = ThemedConsole(stdout())
        findings.engine.clock.restart()  # importing Rich is no part of the search
        findings.prove_headline()
        write_lines(console.lines(headline(console, findings)))
        distance_told = findings.distance is not None
        findings.prove_all()
        findings.prove_expectations()
        write_lines(console.lines(*details(console, findings, distance_told)))
    else:
        write(header(form) + answer(findings, form))
    if findings.engine.clock.expired:
        out_of_time(request.time_limit, "the value" if findings.value is None else "the rest")
    if findings.value is None:
        raise click.exceptions.Exit(Status.OUT_OF_TIME)
