"""The run of `audit`: start the program, show progress, report, and leave nothing running."""

import os
import re
import shlex
import shutil
from collections.abc import Sequence
from contextlib import ExitStack
from functools import reduce
from time import monotonic

import click

from minmax_cli.analysis.audit.command import Command, Program
from minmax_cli.analysis.audit.function import Discovered, discover
from minmax_cli.analysis.audit.judge import Audit, Flaw
from minmax_cli.analysis.audit.python_file import PythonFile
from minmax_cli.cli import shell
from minmax_cli.cli.cleanup import cleaned_up
from minmax_cli.cli.formats import JSON, Format
from minmax_cli.cli.options import Request, refuse_if
from minmax_cli.cli.output import Status, note, progress, stdout, write, write_lines
from minmax_cli.cli.suggest import command_line
from minmax_cli.core.errors import InputError
from minmax_cli.core.game import AnyState
from minmax_cli.core.history import History
from minmax_cli.core.text import escaped, excerpt
from minmax_cli.core.values import MAX, MIN, Player
from minmax_cli.export.audit_json import audit_json
from minmax_cli.games.registry import USUAL, family_of
from minmax_cli.picture.findings import first_fault
from minmax_cli.search.clock import Clock

FILE_AND_FUNCTION = r"(?is)(.*\.py)(?::([\w.]+))?"


def run_audit(
    request: Request,
    program: str,
    is_command: bool,
    like: str | None,
    sides: Sequence[Player],
    form: Format,
) -> None:
    request.refuse_open_trees("`audit`")
    first = 0 if request.options["zero_based"] else 1
    takes = [
        option.keyword for option in family_of(request.options, request.position or "").options
    ]
    if is_command and "zero_based" not in takes:  # then it speaks only of the replies
        request = request._replace(options=request.options.changed(zero_based=None))
    history, seconds = request.set_up(), request.clock().seconds
    _check_program(request, program, is_command)
    request.go_ahead()
    with ExitStack() as stack:
        player: Program
        if is_command:
            player = Command(_words(program), history.notation, seconds, first)
            sides = sides or (MAX, MIN)
            stack.enter_context(cleaned_up(player.process.stop))
        else:
            player, history, sides = _discover(request, history, program, like, sides, stack)
        audit = Audit(history, player, sides, Clock())
        try:
            audit.run(Reporter(audit).report)
        except KeyboardInterrupt:
            audit.stopped = "it was interrupted"
            player.process.stop()
            _report(request, history, audit, form)
            raise
    _report(request, history, audit, form)
    if audit.count(Flaw.WRONG) or audit.count(Flaw.FAILED):
        raise click.exceptions.Exit(Status.FAILED)


class Reporter:
    """Progress, and the first fault as soon as it is found, since the rest may take long."""

    def __init__(self, audit: Audit) -> None:
        self._audit, self._started, self._findings_seen = audit, monotonic(), 0
        self._has_told = False

    def report(self) -> None:
        audit = self._audit
        if not self._has_told and len(audit.findings) > self._findings_seen:
            self._findings_seen = len(audit.findings)
            latest = next(reversed(audit.findings.values()))
            if latest.kind is Flaw.WRONG or (latest.kind is Flaw.FAILED and audit.moves):
                self._has_told = True
                note(f"The first fault: {first_fault(audit, latest)}")
        progress.say(monotonic() - self._started, self._progress)

    def _progress(self) -> str:
        audit = self._audit
        of = "" if audit.total is None else f" of {audit.total:,}"
        return f"Auditing: {audit.positions:,}{of} positions, {len(audit.findings):,} findings"


def _check_program(request: Request, program: str, is_command: bool) -> None:
    if is_command:
        is_missing = shutil.which(_words(program)[0]) is None
        refuse_if(request.is_rehearsal and is_missing, "It could not be started.")
        return
    named = re.fullmatch(FILE_AND_FUNCTION, program)
    if not named:
        raise InputError(
            f"{excerpt(program)} is not FILE.py or FILE.py:FUNCTION.\n"
            "For any other program, add --command."
        )
    refuse_if(
        not os.path.isfile(named[1]), f"There is no file {excerpt(named[1], 80)}.\nCheck the path."
    )


def _words(command: str) -> list[str]:
    try:
        words = shlex.split(command, posix=not shell.on_windows())
    except ValueError:
        words = []
    refuse_if(not words, f'{excerpt(command)} is no command.\nGive one such as "node bot.js".')
    if shell.on_windows():
        return [shell.without_single_quotes(word).strip('"') for word in words]
    return words


def _discover(
    request: Request,
    history: History,
    program: str,
    like: str | None,
    sides: Sequence[Player],
    stack: ExitStack,
) -> Discovered:
    named = re.fullmatch(FILE_AND_FUNCTION, program)
    assert named
    refuse_if(
        family_of(request.options, request.position or "") is not USUAL,
        "A function can be audited only on a board.\nFor any other game, use --command.",
    )
    file = PythonFile(named[1], len("".join(history.notation.grid(history.state))))
    stack.enter_context(cleaned_up(file.stop))
    started = monotonic()

    def report(name: str) -> None:
        progress.say(monotonic() - started, lambda: f"Finding out how to call {escaped(name)}")

    options, seconds = request.options, request.time_limit
    return discover(file, named[2], like, history, options, sides, seconds, report)


def _report(request: Request, history: History, audit: Audit, form: Format) -> None:
    if form is JSON:
        if audit.program.description:
            note(f"{audit.program.name}: {audit.program.description}")
        if audit.total is None:
            note("The game is too large to list, so it was audited on a fixed sample.")
        if audit.stopped:
            note(f"The audit stopped early, as {audit.stopped}.")
        write(audit_json(audit))
        return
    from minmax_cli.terminal.audit_report import draw_audit
    from minmax_cli.terminal.console import ThemedConsole

    console = ThemedConsole(stdout())
    write_lines(console.lines(*draw_audit(console, audit)))
    if findings := audit.simplest():
        game = audit.defeat.game if audit.defeat else audit.history
        state = next(
            (s for s in game.states if s in audit.findings and audit.defeat), findings[0].state
        )
        if command := _see_why(request, history, audit, state):
            write_lines(["", f"See why:  {command}"])


def _see_why(request: Request, history: History, audit: Audit, state: AnyState) -> str:
    if history.notation.grid(state):
        turn = (
            None
            if history.notation.reachable(state)
            else history.notation.player(history.game.turn(state)).lower()
        )
        request = request._replace(
            position="", options=request.options.changed(turn=turn, zero_based=None)
        )
        return command_line("value", request, History(history.notation, (state,)), {})
    path = audit.way_to(state)
    return (
        ""
        if path is None
        else command_line("value", request, reduce(History.after, path, history), {})
    )
