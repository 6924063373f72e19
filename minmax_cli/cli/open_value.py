"""`minmax value` with --players or --unknown."""

import click

from minmax_cli.analysis.open_trees import whole_tree
from minmax_cli.cli.formats import QUIET, TEXT, Format
from minmax_cli.cli.options import Request
from minmax_cli.engine.engine import Engine
from minmax_cli.errors import OutOfTimeError
from minmax_cli.export.open_quiet import open_value_alone
from minmax_cli.picture.open_answers import telling_tie
from minmax_cli.terminal.open_value import draw_open_value
from minmax_cli.ui.console import ThemedConsole
from minmax_cli.ui.output import Status, note, out_of_time, stdout, write, write_lines


def open_value(request: Request, form: Format) -> None:
    history = request.set_up()
    request.go_ahead()
    try:
        tree = whole_tree(history, Engine(history.game, request.clock()))
        note(*telling_tie(tree))
    except OutOfTimeError:
        out_of_time(request.time_limit, "the value")
        raise click.exceptions.Exit(Status.OUT_OF_TIME) from None
    if form is TEXT:
        console = ThemedConsole(stdout())
        write_lines(console.lines(*draw_open_value(console, tree)))
    elif form is QUIET:
        write(open_value_alone(tree))
    else:
        write(form.writer().VALUE_HEADER + form.writer().open_value_line(tree))
