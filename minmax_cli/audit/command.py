"""`minmax audit`."""

import json
import os
import re
import shutil
from functools import partial, reduce
from typing import TYPE_CHECKING

import click

from minmax_cli.cli.arguments import Arguments, refuse_if
from minmax_cli.cli.command import GameCommand, Job
from minmax_cli.cli.options import choice, format_option
from minmax_cli.engine.history import History
from minmax_cli.errors import InputError
from minmax_cli.game import MAX, MIN
from minmax_cli.games.registry import USUAL, family_of
from minmax_cli.reading.options import PLAYERS
from minmax_cli.text import escaped, excerpt
from minmax_cli.ui import shell
from minmax_cli.ui.output import Status, note, stdout, write, write_lines

if TYPE_CHECKING:
    from minmax_cli.audit.report import Report
    from minmax_cli.audit.run import Terms

FILE_AND_FUNCTION = re.compile(r"(?is)(.*\.py)(?::([\w.]+))?")


class AuditCommand(GameCommand):
    """Any further Python files among the arguments are programs too, and not a position."""

    def prepare(self, ctx: click.Context, kind: type[Arguments] = Arguments) -> Job:
        words = [word for word in (ctx.params["position"], *ctx.args) if word is not None]
        is_a_file = FILE_AND_FUNCTION.fullmatch(ctx.params["program"])
        ctx.params["others"] = list(filter(FILE_AND_FUNCTION.fullmatch, words)) if is_a_file else []
        rest = [word for word in words if word not in ctx.params["others"]]
        ctx.params["position"], ctx.args = next(iter(rest), None), rest[1:]
        return super().prepare(ctx, kind)


@click.command(
    cls=AuditCommand,
    time_limit_help="The most that each of its moves may take",
    short_help="Check the moves of your own minimax program.",
    examples={
        "audit tictactoe.py": "Find the function that moves, and try it.",
        "audit bot.py:best_move --as o": "Name the function, and its side.",
        "audit ann.py bob.py --format csv": "A class, with a row for each.",
        'audit --command "node bot.js"': "A program in any language.",
    },
    basics=["--as", "--command", "--json"],
)
@click.argument("program", type=click.Path(readable=False))
@click.option("--command", is_flag=True, help="PROGRAM is a command line, in any language.")
@click.option(
    "--like",
    metavar="TEXT",
    help='How the function holds XO./.../..., such as "[1,-1,0,0,0,0,0,0,0]". '
    "[default: as its file shows]",
)
@click.option(
    "--as",
    "side",
    type=choice(*PLAYERS, "both"),
    help="Its side. [default: both, or those that a function is found to play]",
)
@format_option("json", "csv")
def audit(
    arguments: Arguments,
    program: str,
    others: list[str],
    command: bool,
    like: str | None,
    side: str | None,
    form: str,
) -> Job:
    """Play a program in every position, and say whether it can be beaten, how and why.

    PROGRAM is FILE.py, FILE.py:FUNCTION or FILE.py:Class.method, and it is run. Several files get
    a row each. With --command it is started once, gets a line such as 'X.O/.X./..O X' for each
    position, and answers with a line such as 'c2'.
    """
    from minmax_cli.audit.run import Terms, audit_command

    refuse_if(
        command and like is not None, "--like is for a function.\nLeave it out with --command."
    )
    refuse_if(command and others, "--command takes one program.\nPut quotes around its whole line.")
    arguments.refuse_open_trees("`audit`")
    first_number = 0 if arguments.options["zero_based"] else 1
    family = family_of(arguments.options, arguments.position or "")
    if command and "zero_based" not in [option.keyword for option in family.options]:
        arguments = arguments._replace(options=arguments.options.changed(zero_based=None))
    refuse_if(
        not command and family is not USUAL,
        "A function can be audited only on a board.\nFor any other game, use --command.",
    )
    history = arguments.set_up()
    if command:
        refuse_if(
            shutil.which(name := _words(program)[0]) is None,
            f"Cannot start {excerpt(name, 80)}: there is no such program, or it may not be run.\n"
            'Give the whole command in quotes, such as "node bot.js" or "./bot".',
        )
    elif not others:
        _file_and_function(program)

    def show(report: "Report") -> None:
        _show(arguments, program, report, form)

    sides = () if side is None else (MAX, MIN) if side == "both" else (PLAYERS[side],)
    is_empty = not re.search("[XO]", "".join(history.notation.grid(history.state)))
    is_open = is_empty and arguments.options["turn"] is None
    on_interrupt = (lambda _report: None) if others else show
    terms = Terms(history, sides, arguments.time_limit, is_open, like, first_number, on_interrupt)

    def audit_one() -> Status:
        report = audit_command(_words(program), terms) if command else _audit_file(program, terms)
        show(report)
        return report.status

    return partial(_audit_a_class, [program, *others], terms, form) if others else audit_one


def _file_and_function(program: str) -> tuple[str, str | None]:
    if not (named := FILE_AND_FUNCTION.fullmatch(program)):
        raise InputError(
            f"{excerpt(program)} is not FILE.py or FILE.py:FUNCTION.\n"
            "For any other program, add --command."
        )
    is_there = os.path.isfile(named[1])
    refuse_if(not is_there, f"There is no file {excerpt(named[1], 80)}.\nCheck the path.")
    return named[1], named[2]


def _words(command: str) -> list[str]:
    try:
        words = shell.split(command)
    except ValueError:
        words = []
    refuse_if(not words, f'{excerpt(command)} is no command.\nGive one such as "node bot.js".')
    return words


def _audit_file(program: str, terms: "Terms") -> "Report":
    from minmax_cli.audit.run import audit_function

    return audit_function(*_file_and_function(program), terms)


def _audit_a_class(programs: list[str], terms: "Terms", form: str) -> Status:
    """Write a row for each as soon as it is known, and return the worst exit code."""
    from minmax_cli.audit.formats import CSV_HEADER, as_csv, as_json, brief

    worst, width = Status.DONE, max(len(escaped(program)) for program in programs)
    write(CSV_HEADER if form == "csv" else "")
    for program in programs:
        report, error = None, ""
        try:
            report = _audit_file(program, terms)
            worst = max(worst, report.status)
        except InputError as refusal:
            error, worst = str(refusal).partition("\n")[0], Status.BAD_INPUT
        if form == "csv":
            write(as_csv(escaped(program), report, error))
        elif form == "json" and report:
            write(as_json(report, program=program))
        elif form == "json":
            write_lines([json.dumps({"program": program, "error": error})])
        else:
            verdict = brief(report) if report else f"Not audited. {error}"
            write_lines([f"{escaped(program):{width}}  {verdict}"])
    return worst


def _show(arguments: Arguments, program: str, report: "Report", form: str) -> None:
    from minmax_cli.audit.formats import (
        CSV_HEADER,
        as_csv,
        as_json,
        draw_audit,
        limits,
        worst_position,
    )
    from minmax_cli.ui.console import ThemedConsole

    if form != "text":
        note(*report.remarks, *limits(report.audit))
        write(as_json(report) if form == "json" else CSV_HEADER + as_csv(escaped(program), report))
        return
    console = ThemedConsole(stdout())
    write_lines(console.lines(*draw_audit(console, report)))
    if report.audit.findings and (
        line := _see_why(arguments, report, worst_position(report.audit))
    ):
        write_lines(["", f"See why:  {line}"])


def _see_why(arguments: Arguments, report: "Report", state: object) -> str:
    from minmax_cli.cli.arguments import command_line

    notation = report.history.notation
    if notation.grid(state):
        turn = None if notation.reachable(state) else notation.mover(state).lower()
        options = arguments.options.changed(turn=turn, zero_based=None)
        return command_line(
            "value",
            arguments._replace(position="", options=options),
            History(notation, (state,)),
            {},
        )
    if (path := report.audit.way_to(state)) is None:
        return ""
    return command_line("value", arguments, reduce(History.after, path, report.history), {})
