"""Answer the audit's requests about a user's tic-tac-toe program.

The program runs in a separate process, called the *worker*. `audit/board_program.py` starts that
process, which runs `serve`. Each request names a public method of `Service`. A typical audit sends:

1. `find_function`, which decides which of the program's functions to call, and how. The way to call
   it is a *plan*. We need not guess a plan if the user has written an *adapter*, which is a
   function called `audit_move`.
2. `answer`, for each position. The function gives a move, or a score for the position.
3. `diagnose`, if some answers were wrong.

The audit may also play whole games. It then saves *checkpoints* of the program's variables, so that
it can take back a move and try another.
"""

import os
from collections.abc import Sequence
from functools import cache
from typing import NoReturn

from minmax_cli.audit.program import ProgramError
from minmax_cli.audit.worker import checkpoints, rejections
from minmax_cli.audit.worker.adapter import describe_adapter, uses_adapter
from minmax_cli.audit.worker.call_counter import CallCounter, SearchCount
from minmax_cli.audit.worker.calling import CallResult, PlannedCall
from minmax_cli.audit.worker.culprit import Culprit
from minmax_cli.audit.worker.diagnosis import diagnose
from minmax_cli.audit.worker.discovery import discover
from minmax_cli.audit.worker.loading import LoadedProgram
from minmax_cli.audit.worker.move_formats import MoveFormat, Output
from minmax_cli.audit.worker.plain_data import is_number
from minmax_cli.audit.worker.probes import Oracle
from minmax_cli.audit.worker.project import Project
from minmax_cli.audit.worker.protocol import (
    AuditedFunction,
    DiscoveryOptions,
    Position,
    decode,
)
from minmax_cli.audit.worker.request_loop import answer_requests, call_failure
from minmax_cli.audit.worker.sandbox import Sandbox, reject_if_blocked
from minmax_cli.audit.worker.state import ChangedVariable, StateTracker
from minmax_cli.audit.worker.stubs import install_stubs
from minmax_cli.audit.worker.syntax import variables_changed_by
from minmax_cli.audit.worker.watchdog import Watchdog
from minmax_cli.text import short_repr

# Every request for a move describes the function again, because the worker may have been restarted.
# The cache saves decoding that description thousands of times.
decode_function = cache(decode)

#: The arguments of one call of `Service.answer`.
AnswerRequest = tuple[str, Position, float]


class Service:
    """Holds the loaded program. Each public method answers one kind of request."""

    def __init__(self, path: str, scratch_folder: str, oracle: Oracle) -> None:
        """Load the user's file at `path`. The `oracle` gives the true result of any board."""
        self._oracle = oracle
        self._project = Project(path, scratch_folder)
        self._project.make_copy()
        os.chdir(self._project.file.parent)
        self._sandbox = Sandbox(scratch_folder)
        self._sandbox.install()
        install_stubs()

        self._watchdog = Watchdog()
        self._program = LoadedProgram(self._project, self._watchdog)
        #: Notices the variables that the calls change. It is None before the first call.
        self._state_tracker: StateTracker | None = None
        # The next three fields replace `checkpoints.py` on Windows, which cannot fork. There we go
        # back to a checkpoint by loading the program again and repeating the earlier calls.
        #: The calls since the program was loaded.
        self._calls: list[AnswerRequest] = []
        #: For each checkpoint, the length that `_calls` had when the checkpoint was saved.
        self._call_counts_at_checkpoints: list[int] = []
        #: Whether a checkpoint was restored, and the program's variables have yet to go back to it.
        self._needs_replay = False

    def _fresh_program(self) -> LoadedProgram:
        """Return the program, loaded again if any call may have changed its variables."""
        if not self._program.is_fresh:
            self._program.unload()
            self._program = LoadedProgram(self._project, self._watchdog)
        self._state_tracker = None
        self._calls = []
        self._needs_replay = False
        return self._program

    # Finding the function.

    def missing_modules(self) -> list[str]:
        return self._program.missing_modules

    def find_function(self, options: DiscoveryOptions) -> AuditedFunction:
        if uses_adapter(self._program, options):
            function = describe_adapter(self._program, self._oracle, options)
        else:
            function = discover(self._fresh_program, self._oracle, options)
        # A wrong call plan may have filled a cache with nonsense, so the audit starts afresh.
        self._fresh_program()
        # What the sandbox blocked during our guesses must not be reported either.
        self._sandbox.blocked_actions.clear()
        return function

    def call_as_python(self, function: AuditedFunction, position: Position) -> str:
        """Return the call as text for the report, such as "best_move([0, 1, ...])"."""
        return PlannedCall(self._program, function.plan, *position).as_python()

    def load_error_details(self) -> list[str]:
        return rejections.load_error_details(self._program)

    def blocked_actions(self) -> list[str]:
        return list(dict.fromkeys(self._sandbox.blocked_actions))

    # Calling the function.

    def answer(self, encoded_function: str, position: Position, seconds: float) -> object:
        """Return the cell or the score that the function gives, or else raise ProgramError."""
        if self._needs_replay:
            self._replay_calls()
        function: AuditedFunction = decode_function(encoded_function)
        answer_format = function.answer_format
        call = PlannedCall(self._program, function.plan, *position)
        is_first_call = self._state_tracker is None
        if self._state_tracker is None:
            # `prepare` creates any objects that the call needs, such as an instance of the user's
            # class. They must exist before the tracker does, so that it sees their attributes too.
            self._program.try_setup(call.prepare)
            self._state_tracker = StateTracker(self._program, function.plan)

        blocked_before = len(self._sandbox.blocked_actions)
        # A move's `output` says where to look for it, such as in the return value or on the board.
        outputs = [answer_format.output] if isinstance(answer_format, MoveFormat) else []
        result = call.run(seconds, outputs=outputs)
        self._calls.append((encoded_function, position, seconds))
        if is_first_call:
            # The tracker looks again later, but by then a flag that flips on every call may be back
            # at its first value.
            self._state_tracker.note_changes()

        if isinstance(answer_format, MoveFormat):
            if answer_format in result.free_cell_by_format:
                return result.free_cell_by_format[answer_format]
        elif is_number(result.returned):
            # The function gives a score, and not a move.
            return result.returned
        self._reject_if_our_fault(function, result, self._sandbox.blocked_actions[blocked_before:])
        raise _failure(function, result, seconds)

    def _reject_if_our_fault(
        self, function: AuditedFunction, result: CallResult, blocked_actions: list[str]
    ) -> None:
        """Raise InputError if a call may have failed because of how the audit runs the program."""
        error, program = result.error, self._program
        reject_if_blocked(error, blocked_actions)
        if isinstance(error, NameError) and error.name:
            # We skip the program's game loop when we load the file. The missing variable may be
            # one that only the game loop sets.
            missing_variable = error.name
            if missing_variable in self._variables_that_game_loop_may_set(function.plan.call.name):
                is_adapter = function.plan.is_adapter
                raise rejections.variable_not_set_error(program, missing_variable, is_adapter)

    def _variables_that_game_loop_may_set(self, function_name: str) -> set[str]:
        """Return the variables that the file sets, except those that only the function sets."""
        source = self._program.source
        set_in_file = variables_changed_by(source.audited_syntax_tree)
        if function_name not in source.functions:
            return set_in_file
        # If only the function itself sets a variable, a NameError is the program's own mistake.
        set_by_function = source.changed_by(function_name)
        set_only_by_function = set_by_function - source.changed_outside(function_name)
        return set_in_file - set_only_by_function

    # Playing whole games.

    def changed_variables(self) -> list[ChangedVariable]:
        return self._state_tracker.changed_variables() if self._state_tracker else []

    def reload(self) -> None:
        self._fresh_program()

    def save_checkpoint(self) -> None:
        if checkpoints.can_fork():
            checkpoints.save(self._watchdog)
        else:
            self._call_counts_at_checkpoints.append(len(self._calls))

    def restore_checkpoint(self) -> None:
        """Return to the latest checkpoint, and remove that checkpoint."""
        if checkpoints.can_fork():
            # `save_checkpoint` forked, and the parent process has been waiting there ever since.
            # This call ends the child, so it never returns. The parent then wakes up, and its reply
            # answers this request.
            checkpoints.restore()
        else:
            # The earlier calls must be repeated. We put that off until the next `answer`, because
            # more checkpoints may be restored before then.
            calls_to_keep = self._call_counts_at_checkpoints.pop()
            del self._calls[calls_to_keep:]
            self._needs_replay = True

    def _replay_calls(self) -> None:
        calls = self._calls
        self._fresh_program()
        for request in calls:
            self.answer(*request)

    # Explaining the result.

    def count_search_calls(
        self, function: AuditedFunction, position: Position, seconds: float
    ) -> SearchCount | None:
        """Count the calls of the program's recursive search in one position.

        Return None if the audited function fails there.
        """
        counter = CallCounter(self._program)
        result = PlannedCall(self._program, function.plan, *position).run(seconds, counter)
        return None if result.has_failed else counter.result()

    def diagnose(
        self, function: AuditedFunction, failing: Sequence[Position], seconds: float
    ) -> Culprit | None:
        return diagnose(self._fresh_program(), self._oracle, function, failing, seconds)

    def reject_with_template(self, cause: str, details: Sequence[str]) -> NoReturn:
        """Raise an InputError that ends with a template for the function `audit_move`."""
        raise rejections.error_with_template(self._program, cause, details=details)


def _failure(function: AuditedFunction, result: CallResult, seconds: float) -> ProgramError:
    """Return the error that says why a call gave no answer."""
    if result.error:
        return call_failure(result.error, seconds)
    if not isinstance(function.answer_format, MoveFormat):
        return ProgramError(f"no number: it returned {short_repr(result.returned)}")
    if function.answer_format.output is Output.BOARD:
        return ProgramError("illegal move: it did not mark exactly one free cell")
    return ProgramError(f"illegal move: it returned {short_repr(result.returned)}")


def serve(path: str, scratch_folder: str, *rules: str) -> None:
    """Answer requests until standard input closes.

    `rules` has four numbers as text: the board's columns and rows, the length of a winning line,
    and 1 for a misere game or else 0.
    """

    # `answer_requests` makes a subfolder of the scratch folder, for this worker alone.
    def create_service(subfolder: str) -> Service:
        return Service(path, subfolder, Oracle(*map(int, rules)))

    answer_requests(path, scratch_folder, create_service)
