"""Print the report of one program, or audit several programs and print a row for each.

A report on the screen may end with two suggested commands. A `minmax value` command explains the
program's main mistake. A `minmax audit` command shows the *other order*, which is the same game
with the other player moving first.
"""

from collections.abc import Mapping, Sequence

from minmax_cli.audit import formats
from minmax_cli.audit.options import AuditOptions
from minmax_cli.audit.report import Report, caveats, one_line_summary, verdict
from minmax_cli.audit.run import audit_file
from minmax_cli.audit.screen import draw_report, position_to_explain
from minmax_cli.cli.arguments import Arguments, command_line
from minmax_cli.engine.history import History
from minmax_cli.errors import InputError
from minmax_cli.game import AnyState
from minmax_cli.text import escaped
from minmax_cli.ui import shell
from minmax_cli.ui.console import ThemedConsole
from minmax_cli.ui.output import Status, note, stdout, write, write_lines


def show_report(
    report: Report,
    arguments: Arguments,
    program: str,
    audit_only_flags: Sequence[str],
    depth_flags: Mapping[str, object],
    format_name: str,
) -> None:
    """Print one report.

    Suggested commands repeat the user's flags. Only `audit` takes the `audit_only_flags`, such as
    "--as o". The `depth_flags` are --depth and --eval, which `value` takes too.
    """
    if format_name != "text":
        note(*report.remarks, *caveats(report.audit))
        if format_name == "json":
            write(formats.report_as_json(report))
        else:
            header = formats.csv_header(has_depth=report.audit.depth_judge is not None)
            write(header + formats.report_as_csv(escaped(program), report))
        return

    console = ThemedConsole(stdout())
    lines = console.lines(*draw_report(console, report))
    suggestions = []
    explaining_command = _command_that_explains(report, arguments, depth_flags)
    if explaining_command:
        suggestions.append(f"See why:  {explaining_command}")
    # Suggest the other order if both orders were audited, and the program goes wrong in either.
    if report.other_order and (report.other_order.faults() or report.audit.faults()):
        command = _command_for_other_order(
            report, arguments, [program, *audit_only_flags], depth_flags
        )
        suggestions.append(f"See the other order:  {command}")
    if suggestions:
        lines += ["", *suggestions]
    if stdout().isatty() and console.would_scroll(len(lines)):
        # The verdict is at the top of the report, where the user would not see it.
        lines += ["", *console.lines(console.text(verdict(report), "strong"))]
    write_lines(lines)


def _command_that_explains(
    report: Report, arguments: Arguments, depth_flags: Mapping[str, object]
) -> str | None:
    """Return the `value` command for the program's main mistake, if there is one to show."""
    if not report.audit.findings:
        return None
    state = position_to_explain(report.audit)
    has_a_board = bool(report.history.notation.grid(state))
    if has_a_board:
        return _value_command_with_board(report, state, arguments, depth_flags)
    return _value_command_with_moves(report, state, arguments, depth_flags)


def _value_command_with_board(
    report: Report, state: AnyState, arguments: Arguments, depth_flags: Mapping[str, object]
) -> str:
    """Return a command that gives the position as a board, as in `minmax value X.O/.X./..O`."""
    notation = report.history.notation
    # `value` works out whose turn it is by assuming that X began the game. If the position cannot
    # arise in such a game, we add --turn. An option that is set to None is left out of the command.
    can_arise_if_x_began = notation.reachable(state)
    turn = None if can_arise_if_x_began else notation.mover(state).lower()
    # The command has no list of moves, so --zero-based would have nothing to apply to.
    options = arguments.options.changed(turn=turn, zero_based=None)
    # `command_line` writes the board of the history that we pass, but only if `position` is not
    # None. So we set `position` to an empty string.
    arguments = arguments._replace(position="", options=options)
    return command_line("value", arguments, History(notation, (state,)), depth_flags)


def _value_command_with_moves(
    report: Report, state: AnyState, arguments: Arguments, depth_flags: Mapping[str, object]
) -> str | None:
    """Return a command that lists the moves to the position, or None if they are unknown."""
    path = report.audit.path_to(state)
    if path is None and report.audit.depth_judge:
        # With --depth, the position may come from a random game. `sample_paths` has those moves.
        path = report.audit.depth_judge.sample_paths.get(state)
    if path is None:
        return None
    history = report.history
    for move in path:
        history = history.after(move)
    return command_line("value", arguments, history, depth_flags)


def _command_for_other_order(
    report: Report,
    arguments: Arguments,
    program_and_flags: Sequence[str],
    depth_flags: Mapping[str, object],
) -> str:
    """Return the `audit` command in which the other player makes the first move."""
    notation = report.history.notation
    other_player = -report.first_player  # A player is +1 or -1.
    turn = notation.player(other_player).lower()
    options = arguments.options.changed(turn=turn)
    if arguments.position is not None or arguments.file is not None:
        # The other order is audited only from an empty board. So the user gave an empty board, such
        # as "..../..../....". Our command leaves that board out, and gives its size with --size.
        rows = notation.grid(report.history.state)
        options = options.changed(size=f"{len(rows[0])}x{len(rows)}")
    words = ["minmax", "audit", *program_and_flags]
    for flag, value in (options.flags() | dict(depth_flags)).items():
        words.append(flag)
        # True stands for a flag that takes no value, such as --misere.
        if value is not True:
            words.append(str(value))
    return shell.join(words)


def audit_several_files(programs: Sequence[str], options: AuditOptions, format_name: str) -> Status:
    """Audit each program and print its row at once. Return the worst exit code."""
    name_width = max(len(escaped(program)) for program in programs)
    worst_status = Status.DONE
    has_depth = options.depth is not None
    if format_name == "csv":
        write(formats.csv_header(has_depth))
    for program in programs:
        try:
            report = audit_file(program, options)
        except InputError as error:
            # The first line of a message gives the cause, and the rest gives the remedy.
            cause = str(error).partition("\n")[0]
            write(_error_row(program, cause, format_name, name_width, has_depth))
            worst_status = Status.BAD_INPUT
        else:
            write(_report_row(program, report, format_name, name_width))
            worst_status = max(worst_status, report.status)
    return worst_status


def _report_row(program: str, report: Report, format_name: str, name_width: int) -> str:
    if format_name == "json":
        return formats.report_as_json(report, program=program)
    if format_name == "csv":
        return formats.report_as_csv(escaped(program), report)
    return f"{escaped(program):{name_width}}  {one_line_summary(report)}\n"


def _error_row(program: str, cause: str, format_name: str, name_width: int, has_depth: bool) -> str:
    if format_name == "json":
        return formats.error_as_json(program, cause)
    if format_name == "csv":
        return formats.error_as_csv(escaped(program), cause, has_depth)
    return f"{escaped(program):{name_width}}  Not audited. {cause}\n"
