"""A user's Python file, running in a worker."""

import os
import pickle
import shutil
import sys
from base64 import b64decode, b64encode
from collections.abc import Callable, Iterator

from minmax_cli.analysis.audit.messages import Call, Reply, Surroundings, Survey
from minmax_cli.analysis.audit.process import NoAnswerError, Process, ProgramError
from minmax_cli.core.blame import OURS
from minmax_cli.core.errors import InputError
from minmax_cli.core.text import excerpt

LOADING_SECONDS = 60
LAST_CHANCE = 1  # second, for the worker itself to stop a call, before it is stopped
# The worker needs our package, wherever it is installed, and none of the current folder.
START = (
    "import sys; sys.path[0] = sys.argv[3]; from minmax_cli.analysis.audit.worker import main; "
    "main(sys.argv[1], int(sys.argv[2]))"
)


class PythonFile:
    def __init__(self, path: str, cells: int) -> None:
        self.path, self._cells = path, cells
        self.process = self._worker(sys.executable)
        self.while_waiting: Callable[[], None] = lambda: None

    def _worker(self, python: str) -> Process:
        ours = os.path.dirname(os.path.dirname(OURS))
        return Process([python, "-X", "utf8", "-c", START, self.path, str(self._cells), ours], bool)

    def stop(self) -> None:
        self.process.stop()

    def survey(self) -> Survey:
        """Load it. Where it imports what our Python lacks, the user's own may have that."""
        survey = self._load()
        for python in _other_pythons() if survey.missing else ():
            kept, self.process = self.process, self._worker(python)
            try:
                other = self._load()
            except InputError:
                other = survey
            if len(other.missing) < len(survey.missing):
                survey = other
            else:
                kept, self.process = self.process, kept
            kept.stop()
        return survey

    def _load(self) -> Survey:
        answer = self._ask(None, LOADING_SECONDS)
        if isinstance(answer, Reply):
            raise InputError(
                f"Cannot load {excerpt(self.path, 80)}: {answer.error}.\n"
                "Check that Python can run it."
            )
        assert isinstance(answer, Survey)
        return answer

    def look(self, call: Call) -> Surroundings | Reply:
        """The Reply is that of a constructor that failed."""
        answer = self._ask(call._replace(only_look=True), 10 * call.seconds)
        assert isinstance(answer, Surroundings | Reply)
        return answer

    def call(self, call: Call) -> Reply:
        if not self.process.running:  # loading is no part of a move's time
            self._load()
            self.look(call._replace(seconds=LOADING_SECONDS))
        answer = self._ask(call, call.seconds and call.seconds + LAST_CHANCE)
        assert isinstance(answer, Reply)
        return answer

    def _ask(self, call: Call | None, seconds: float) -> object:
        try:
            question = b64encode(pickle.dumps(call, protocol=4)).decode()
            line = self.process.ask(question, seconds, self.while_waiting)
            return pickle.loads(b64decode(line))
        except NoAnswerError:
            allowed = call.seconds if call else seconds
            return Reply(error=f"no answer within {allowed:g} s", hung=True)
        except ProgramError as error:
            return Reply(error=str(error))
        except (ValueError, pickle.UnpicklingError, EOFError):
            self.process.stop()
            return Reply(error="it returned far more than a move")


def _other_pythons() -> Iterator[str]:
    """That of the active environment, and then the first on PATH."""
    environments = filter(None, map(os.environ.get, ("VIRTUAL_ENV", "CONDA_PREFIX")))
    folders = [os.path.join(each, part) for each in environments for part in ("bin", "Scripts", "")]
    found = [shutil.which("python", path=os.pathsep.join(folders))] if folders else []
    found += [shutil.which("python3"), shutil.which("python")]
    return (python for python in dict.fromkeys(found) if python and python != sys.executable)
