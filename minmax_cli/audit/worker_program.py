"""Start the worker process in which an audited Python file is loaded, and send it requests.

The user's file is never loaded in the main process. A worker loads it from a temporary copy of its
folder (see `worker/`), and answers our requests. `board_program.py` and `game_program.py` each
define a subclass of `WorkerProgram`.
"""

import os
import shutil
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import mkdtemp
from typing import Any, cast

from minmax_cli.audit.process import Process
from minmax_cli.audit.program import Program, ProgramError
from minmax_cli.audit.worker.protocol import decode, encode
from minmax_cli.errors import InputError
from minmax_cli.text import escaped

# Each request normally ends by itself. This limit is only for a worker that is stuck.
REQUEST_SECONDS = 300

# The code that the worker runs, as `python -c`. `sys.path[0]` is normally the current folder. We
# replace it by the folder that holds minmax_cli, so that any Python can import our package.
START_WORKER = (
    "import sys; sys.path[0] = sys.argv[1]; "
    "from minmax_cli.audit.worker.{module} import serve; serve(*sys.argv[2:])"
)
PACKAGE_PARENT = str(Path(__file__).parents[2])


class WorkerProgram(Program):
    """A Python file that is loaded in a worker process."""

    def __init__(self, path: str, seconds: float, module: str, arguments: Sequence[str]) -> None:
        """Prepare a worker that runs `serve(path, scratch_folder, *arguments)` from `module`.

        `seconds` is the time limit for each of the program's answers.
        """
        self.name = escaped(path)
        self.seconds = seconds
        self._scratch_folder = mkdtemp(prefix="minmax-audit-")
        self._python = sys.executable
        python_options = ["-X", "utf8", "-c", START_WORKER.format(module=module)]
        serve_arguments = [path, self._scratch_folder, *arguments]
        self._python_arguments = [*python_options, PACKAGE_PARENT, *serve_arguments]
        self._worker = self._create_worker()

    def _create_worker(self) -> Process:
        # The worker prints nothing but replies, so any line that is not empty is one.
        return Process([self._python, *self._python_arguments], is_reply=bool)

    @property
    def is_running(self) -> bool:
        return self._worker.is_running

    def stop(self) -> None:
        self._worker.stop()
        shutil.rmtree(self._scratch_folder, ignore_errors=True)

    def _load_and_find_function(self, wanted: object) -> Any:
        """Load the file, and return the worker's description of the function to audit.

        `wanted` tells the worker which function to look for. `GameProgram` passes a name, such as
        "best_move". `BoardProgram` passes an object that also holds command-line options.
        """
        try:
            self._choose_python()
            return request(self._worker, "find_function", wanted)
        except ProgramError as error:
            raise InputError(f"Cannot load {self.name}: {error}.\nCheck that it runs.") from None

    def _choose_python(self) -> None:
        """Use the first Python that has every package which the file imports, or else our own."""
        for python in sys.executable, *_other_pythons():
            self._use_python(python)
            with suppress(InputError, ProgramError):
                if not request(self._worker, "missing_modules"):
                    return
            self._worker.stop()
        self._use_python(sys.executable)

    def _use_python(self, python: str) -> None:
        self._python = python
        self._worker = self._create_worker()

    def _request_answer(self, function: object, position: object) -> Any:
        """Have the worker call the function on one position, within the time limit."""
        # The worker itself interrupts a call that has used `self.seconds` of processor time. We
        # also limit our wait for the reply, in case the call cannot be interrupted. The wait is in
        # real time, and is generous because a busy machine runs the call more slowly. A limit of 0
        # means no limit.
        wait_seconds = 3 * self.seconds + 5 if self.seconds else 0
        arguments = function, position, self.seconds
        return request(self._worker, "answer", *arguments, seconds=wait_seconds)

    def blocked_actions(self) -> list[str]:
        """Return the actions that the program tried but was not allowed to take.

        The worker runs the program in a sandbox, which blocks actions such as "start another
        program".
        """
        return cast(list[str], request(self._worker, "blocked_actions"))

    def _describe_failed_call(self, remedy: str, call: str, error: str) -> str:
        """Return the message for a function that gave no legal move."""
        lines = [
            f"{self.name} gave no legal move.",
            remedy,
            "",
            f"We called: {call}",
            f"Result: {error}",
            *map(escaped, request(self._worker, "load_error_details")),
        ]
        return "\n".join(lines)


def request(
    worker: Process, method: str, *arguments: object, seconds: float = REQUEST_SECONDS
) -> Any:
    """Call a method of the worker's service, and return its result or raise its error."""
    reply = decode(worker.ask(encode((method, *arguments)), seconds))
    if isinstance(reply, Exception):
        raise reply
    return reply


def _other_pythons() -> list[str]:
    """Return the Pythons of the active virtual or Conda environment, and then those on PATH."""
    found = []
    for variable in "VIRTUAL_ENV", "CONDA_PREFIX":
        environment = os.environ.get(variable)
        if environment:
            # Python is in "bin" on Unix. On Windows it is in "Scripts", or at the top for Conda.
            folders = [os.path.join(environment, name) for name in ("bin", "Scripts", "")]
            found.append(shutil.which("python", path=os.pathsep.join(folders)))
    found += [shutil.which("python3"), shutil.which("python")]
    return [python for python in dict.fromkeys(found) if python and python != sys.executable]
