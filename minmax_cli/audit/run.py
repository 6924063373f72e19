"""Audit one program from start to finish, and stop its process afterwards.

`audit_file` and `audit_command` each start the program, judge its moves, and return a `Report`. A
Python file is loaded in a separate process, the *worker*.

The audit records a *finding* wherever the program does not make a best move. A *fault* is a serious
finding: a wrong move, or no legal move at all. We then look for the cause of the findings.

If the audit starts from an empty board, we may also judge the program in the *other order*. That is
the same game with the other player moving first.

A player is +1 (MAX, or X) or -1 (MIN, or O), so `-player` is the opponent.
"""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from minmax_cli.audit import other_order
from minmax_cli.audit.board_program import BoardProgram
from minmax_cli.audit.causes import find_causes
from minmax_cli.audit.command_program import CommandProgram
from minmax_cli.audit.game_program import GameProgram
from minmax_cli.audit.judge import Audit
from minmax_cli.audit.memory import (
    choose_trusted_audit,
    reject_for_changed_variables,
    variable_names,
)
from minmax_cli.audit.options import AuditOptions
from minmax_cli.audit.progress import run_with_progress
from minmax_cli.audit.report import Report
from minmax_cli.audit.search_cost import interpret_counts, positions_to_count
from minmax_cli.audit.whole_games import WholeGameAudit
from minmax_cli.audit.worker.boards import BoardSize, parse_like_option
from minmax_cli.audit.worker.probes import PLAYER_OF_SIDE
from minmax_cli.audit.worker.protocol import DiscoveryOptions
from minmax_cli.errors import InputError, reject_if
from minmax_cli.text import escaped, excerpt
from minmax_cli.ui.signals import always_clean_up

# Matches "bot.py", "bot.py:best_move" and "bot.py:Game.best_move".
FILE_AND_FUNCTION = re.compile(r"(?is)(.*\.py)(?::([\w.]+))?")


def split_file_and_function(program: str) -> tuple[str, str | None]:
    """Split "bot.py:best_move" into its two parts, and check that the file exists."""
    match = FILE_AND_FUNCTION.fullmatch(program)
    if not match:
        raise InputError(
            f"{excerpt(program)} is not FILE.py or FILE.py:FUNCTION.\n"
            "For any other program, add --command."
        )
    path, function_name = match.groups()
    reject_if(not os.path.isfile(path), f"There is no file {excerpt(path, 80)}.\nCheck the path.")
    return path, function_name


def audit_command(command: Sequence[str], options: AuditOptions) -> Report:
    """Audit a command line, such as ["node", "bot.js"]."""
    history = options.history
    program = CommandProgram(command, history.notation, options.seconds, options.first_number)
    with always_clean_up(program.stop):
        audit = Audit(history, program, options.sides_or_both, options.create_depth_judge())
        report = Report(audit, history, options.first_player)
        with _reporting_on_interrupt(report, options):
            _judge_command(audit, program)
            report.causes = find_causes(audit)
            other = _create_other_order_audit(report, options)
            if other:
                _judge_command(other, program)
                report.other_order = other
        return report


def _judge_command(audit: Audit, program: CommandProgram) -> None:
    """Run the audit of a command, and check that we have read the command's answers correctly."""
    run_with_progress(audit)
    if audit.findings:
        # An extra move in the command's output would make us match later answers to the wrong
        # positions, and the findings would be false. Raise an error if there was an extra move.
        program.check_for_extra_replies()


def audit_file(file_and_function: str, options: AuditOptions) -> Report:
    """Audit a Python function, given as "bot.py" or "bot.py:best_move"."""
    path, function_name = split_file_and_function(file_and_function)
    if options.game_file is None:
        return _audit_board_function(path, function_name, options)
    return _audit_game_function(path, function_name, options.game_file, options)


def _audit_game_function(
    path: str, function_name: str | None, game_file: str, options: AuditOptions
) -> Report:
    """Audit a function that takes a state of the user's own game."""
    history = options.history
    program = GameProgram(path, game_file, history.notation, options.seconds)
    with always_clean_up(program.stop):
        # If no function was named, the empty name gives an error that lists the file's functions.
        program.find_function(function_name or "")
        audit = Audit(history, program, options.sides_or_both, options.create_depth_judge())
        remarks = [program.describe_call(audit.first_position())]
        report = Report(audit, history, options.first_player, remarks=remarks)
        with _reporting_on_interrupt(report, options):
            run_with_progress(audit)
            _remark_on_blocked_actions(report, program.blocked_actions())
            report.causes = find_causes(audit)
        return report


def _audit_board_function(path: str, function_name: str | None, options: AuditOptions) -> Report:
    """Audit a tic-tac-toe function. The worker finds the function, and how to call it."""
    discovery_options = _discovery_options(function_name, options)
    program = BoardProgram(path, options.history.notation, options.seconds)
    with always_clean_up(program.stop):
        program.find_function(discovery_options)
        function = program.function
        # `gives_scores` means that the function returns a position's score instead of a move.
        reject_if(
            program.gives_scores and options.depth is not None,
            f"--depth judges moves, but {program.name} gives only a score.\n"
            "Name the function that chooses the move, or leave out --depth.",
        )
        # `function.starting_side` is the side that moves first in the program's own game.
        first_player = PLAYER_OF_SIDE[function.starting_side]
        history = options.history
        if options.either_may_begin:
            history = other_order.new_game(history, first_player)
        sides = [PLAYER_OF_SIDE[side] for side in function.sides]
        audit = Audit(history, program, sides, options.create_depth_judge())

        first_position = audit.first_position()
        remarks = [program.describe_call(first_position), *map(escaped, function.remarks)]
        report = Report(audit, history, first_player, function.side_names, remarks)
        # To report how much work the program does, we count in the background how often its
        # recursive function, such as `minimax`, is called. We compare the count with our own
        # searches to the end of the game. That makes no sense with --depth. It is also impossible
        # in a game so large that the audit takes only a sample of the positions (`is_sampled`).
        can_count = function.has_search and not audit.is_sampled and options.depth is None
        counted_states = positions_to_count(history.game, first_position) if can_count else []
        future_counts = program.start_counting(counted_states)

        with _reporting_on_interrupt(report, options):
            _judge_function(report, program)
            if function.plays_either_order and not program.gives_scores:
                _judge_function_in_other_order(report, program, options)
            report.cost = interpret_counts(history.game, counted_states, future_counts.result())
        return report


def _discovery_options(function_name: str | None, options: AuditOptions) -> DiscoveryOptions:
    notation = options.history.notation
    rows = notation.grid(options.history.state)
    size = BoardSize(columns=len(rows[0]), cell_count=len("".join(rows)))
    return DiscoveryOptions(
        function_name,
        board_format=None if options.like is None else parse_like_option(options.like, size),
        sides=list(map(notation.player, options.given_sides)),
        starting_side=None if options.either_may_begin else notation.player(options.first_player),
    )


def _judge_function(report: Report, program: BoardProgram) -> None:
    """Run the report's audit, and add what can be said about its findings."""
    run_with_progress(report.audit)
    blocked_actions = program.blocked_actions()
    # If the program's calls changed its variables, a move may depend on the positions that we asked
    # about earlier. `choose_trusted_audit` checks that, and may replace our audit by a fairer one.
    variables = program.changed_variables()
    trusted_audit = choose_trusted_audit(report.audit, program, variables)
    if trusted_audit is None:
        # No fair audit is possible, so this raises an InputError.
        reject_for_changed_variables(program, variables)
    report.audit = trusted_audit

    if isinstance(trusted_audit, WholeGameAudit):
        report.remarks.append(
            f"Its calls change {variable_names(variables)}, so we judged it only by whole games, "
            "each from a fresh start."
        )
    elif variables and trusted_audit.is_sampled:
        report.remarks.append(
            f"Its calls change {variable_names(variables)}, "
            "so it may play differently in a whole game."
        )
    _remark_on_blocked_actions(report, blocked_actions)
    report.causes = find_causes(trusted_audit)


def _remark_on_blocked_actions(report: Report, blocked_actions: Sequence[str]) -> None:
    """If the program has faults, mention an action that our sandbox did not let it take."""
    if blocked_actions and report.audit.faults():
        report.remarks.append(
            f"We did not let it {blocked_actions[0]}, which may have changed its moves."
        )


def _judge_function_in_other_order(
    report: Report, program: BoardProgram, options: AuditOptions
) -> None:
    other = _create_other_order_audit(report, options)
    if not other:
        return
    program.reload()
    run_with_progress(other)
    variables = program.changed_variables()
    report.other_order = choose_trusted_audit(other, program, variables)
    if report.other_order is None:
        report.remarks.append(
            f"There is no verdict for the other starting order, because its moves there depend on "
            f"{variable_names(variables)}."
        )


def _create_other_order_audit(report: Report, options: AuditOptions) -> Audit | None:
    """Return a new audit in which the other player begins, or None if that does not apply."""
    audit = report.audit
    if not options.either_may_begin or audit.stop_reason:
        return None
    start = other_order.new_game(report.history, -report.first_player)
    # If the program timed out in the first audit, its time for each move may have been shortened.
    # Restore the full time, because the first moves of a game take the longest.
    audit.program.seconds = options.seconds
    if not other_order.knows_whose_turn(start, audit.program, audit.sides):
        return None  # The program was written for one starting order only.
    return Audit(start, audit.program, audit.sides, options.create_depth_judge())


@contextmanager
def _reporting_on_interrupt(report: Report, options: AuditOptions) -> Iterator[None]:
    """Show the report so far if the user presses Ctrl-C during the `with` block."""
    try:
        yield
    except KeyboardInterrupt:
        audit = report.audit
        audit.program.stop()
        if audit.is_complete:
            report.remarks.append("The audit was interrupted before its last checks.")
        else:
            audit.stop_reason = "it was interrupted"
        options.on_interrupt(report)
        raise
