"""Answer the audit's requests when the audited function plays a user's own game.

For `minmax audit bot.py:best_move --game kalah.py`, `audit/game_program.py` starts a process that
runs `serve`. That process is the *worker*. The *program* is bot.py, and the *game* is kalah.py.

For a tic-tac-toe program, the audit has to guess how to call the function. Here there is no need to
guess, because the function must take a state of the game and return a move.

The worker runs the game's file too, because a state may contain objects of that file's classes.
"""

import inspect
import os
import random
import sys
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any

from minmax_cli.audit.worker import rejections
from minmax_cli.audit.worker.loading import STATEMENT_SECONDS, LoadedProgram
from minmax_cli.audit.worker.project import Project
from minmax_cli.audit.worker.protocol import ReturnedMove
from minmax_cli.audit.worker.request_loop import answer_requests, call_failure
from minmax_cli.audit.worker.sandbox import Sandbox, reject_if_blocked
from minmax_cli.audit.worker.stubs import install_stubs
from minmax_cli.audit.worker.watchdog import Watchdog
from minmax_cli.errors import InputError
from minmax_cli.games.own.loading import MODULE_NAME, run_file
from minmax_cli.games.own.tracebacks import describe_error
from minmax_cli.text import excerpt, join_words, short_repr

MAX_SUGGESTED_FUNCTIONS = 4
# We send a move back as the text `str(move)`. A reply has a size limit, and a faulty function may
# return something as large as its whole tree. So we cut the text to this length.
MAX_MOVE_TEXT_LENGTH = 10_000


class GameService:
    """Holds the loaded game and program. Each public method answers one kind of request."""

    def __init__(self, path: str, scratch_folder: str, game_path: str) -> None:
        self._path = path
        # The program runs from a copy of its folder. The sandbox blocks actions such as changing
        # files outside the scratch folder. The stubs replace input() and the libraries that open
        # windows. The watchdog enforces the time limits.
        project = Project(path, scratch_folder)
        project.make_copy()
        self._sandbox = Sandbox(scratch_folder)
        self._sandbox.install()
        install_stubs()
        self._watchdog = Watchdog()

        game_module = run_file(game_path, MODULE_NAME, flag="--game")
        # Register the module under each name by which the program may import the game's file.
        # Otherwise that import would run the file again and define a second set of classes. An enum
        # member in a state would then not equal the program's own copy of that member.
        for name in {Path(game_path).stem, project.import_name(game_path)}:
            sys.modules.setdefault(name, game_module)
        is_all_in_one_file = os.path.samefile(path, game_path)
        os.chdir(project.file.parent)

        # A fixed seed gives a function that moves at random the same report on every run.
        random.seed(0)
        #: This is None if the function is in the game's own file, which is already loaded.
        self._program = None if is_all_in_one_file else LoadedProgram(project, self._watchdog)
        self._module: ModuleType = self._program.main if self._program else game_module
        self._functions: dict[str, Callable[[Any], object]] = {}
        # Forget what was blocked while the files were loading, so that it is not reported later.
        self._sandbox.blocked_actions.clear()

    def missing_modules(self) -> list[str]:
        return self._program.missing_modules if self._program else []

    def load_error_details(self) -> list[str]:
        return rejections.load_error_details(self._program) if self._program else []

    def blocked_actions(self) -> list[str]:
        """Return what the sandbox has stopped the program from doing, without repeats."""
        return list(dict.fromkeys(self._sandbox.blocked_actions))

    def find_function(self, name: str) -> None:
        """Look up "best_move" or "Player.best_move" and keep it for `answer`, or raise InputError.

        For a method, we create an object of its class with no arguments.
        """
        class_name, _, function_name = name.rpartition(".")
        owner: Any = getattr(self._module, class_name, None) if class_name else self._module
        if not callable(getattr(owner, function_name, None)):
            raise self._no_function_error(name)
        if isinstance(owner, type):
            owner = self._create_object(owner)
        self._functions[name] = getattr(owner, function_name)

    def _create_object(self, cls: type) -> object:
        try:
            with self._watchdog.time_limit(STATEMENT_SECONDS):
                return cls()
        except BaseException as error:
            raise InputError(
                f"We could not create {cls.__name__}(): {describe_error(error)}\n"
                "Write a function that takes a state and returns a move, and audit that function."
            ) from None

    def _no_function_error(self, name: str) -> InputError:
        file = excerpt(self._path, 80)
        if name:
            cause = f"{file} has no function called {excerpt(name)}."
        else:
            cause = f"With --game, we need the name of a function after {file}."
        choices = [
            f"{self._path}:{other_name}"
            for other_name, item in vars(self._module).items()
            if inspect.isfunction(item) and item.__module__ == self._module.__name__
        ]
        remedy = "Name a function that takes a state and returns a move"
        if choices:
            remedy += f": {join_words(choices[:MAX_SUGGESTED_FUNCTIONS])}"
        return InputError("\n".join([cause, f"{remedy}.", *self.load_error_details()]))

    def answer(self, name: str, state: object, seconds: float) -> ReturnedMove:
        """Call the function on a state. If it fails, raise an error that says what went wrong."""
        # If a worker dies during the audit, a new one is started. The new worker has not been sent
        # the request `find_function`, so it looks up the function here.
        if name not in self._functions:
            self.find_function(name)
        blocked_before = len(self._sandbox.blocked_actions)
        try:
            with self._watchdog.time_limit(seconds):
                move = self._functions[name](state)
                return ReturnedMove(str(move)[:MAX_MOVE_TEXT_LENGTH], short_repr(move))
        except BaseException as error:
            # If the sandbox may have caused the failure, say so instead of blaming the program.
            reject_if_blocked(error, self._sandbox.blocked_actions[blocked_before:])
            raise call_failure(error, seconds) from None


def serve(path: str, scratch_folder: str, game_path: str) -> None:
    """Answer requests until standard input closes."""

    # `answer_requests` makes a subfolder of the scratch folder, for this worker alone.
    def create_service(subfolder: str) -> GameService:
        return GameService(path, subfolder, game_path)

    answer_requests(path, scratch_folder, create_service)
