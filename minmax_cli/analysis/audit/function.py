"""A Python function that chooses a move on a board."""

import json
import os
import pickle
import sys
from base64 import b64encode
from collections.abc import Sequence
from typing import Any, NamedTuple

from minmax_cli.analysis.audit.command import Program
from minmax_cli.analysis.audit.forms import Form, Place, readings
from minmax_cli.analysis.audit.process import Process, ProgramError
from minmax_cli.core.blame import OURS
from minmax_cli.core.errors import InputError
from minmax_cli.core.notation import AnyNotation
from minmax_cli.core.text import escaped, excerpt
from minmax_cli.core.values import Player

LOADING_SECONDS = 60
# The worker needs our package, wherever it is installed, and none of the current folder.
START = (
    "import sys; sys.path[0] = sys.argv[2]; "
    "from minmax_cli.analysis.audit.worker import main; sys.path.insert(0, ''); main(sys.argv[1])"
)


class PythonFile:
    def __init__(self, path: str) -> None:
        self.path = path
        home = os.path.dirname(os.path.dirname(OURS))
        self.process = Process([sys.executable, "-c", START, path, home], bool)

    def load(self) -> dict[str, Any]:
        """What the worker tells of the file."""
        try:
            return self._ask(None, LOADING_SECONDS)
        except ProgramError as error:
            raise InputError(
                f"Cannot load {excerpt(self.path, 80)}: {error}.\nCheck that Python can run it."
            ) from None

    def call(
        self, name: str, form: Form, rows: Sequence[str], mover: Player, seconds: float
    ) -> tuple[Any, dict[Place, int]]:
        """What the function returns, and the cells that it could mean."""
        if not self.process.running:
            self.load()  # which is no part of a move's time
        arguments, board = form.arguments(rows, mover), form.roles.index("board")
        answer = self._ask((name, arguments, board, form.as_array), seconds)
        return answer["result"], readings(answer, arguments[board], len(rows[0]))

    def _ask(self, request: object, seconds: float) -> dict[str, Any]:
        line = self.process.ask(b64encode(pickle.dumps(request)).decode(), seconds)
        try:
            answer: dict[str, Any] = json.loads(line)
        except ValueError:
            self.process.stop()
            raise ProgramError("it returned far more than a move") from None
        if "error" in answer:
            raise ProgramError(answer["error"])
        return answer


class Fit(NamedTuple):
    """How a function is called and understood."""

    function: str
    form: Form
    place: Place
    sides: tuple[Player, ...]


class Function(Program):
    def __init__(self, file: PythonFile, fit: Fit, notation: AnyNotation, seconds: float) -> None:
        self.name, self.process = escaped(f"{file.path}:{fit.function}"), file.process
        self._file, self._fit, self._notation, self._seconds = file, fit, notation, seconds
        _, how, first = fit.place
        gives = {"name": "a cell's name", "board": "the board after its move"}.get(str(how))
        gives = gives or f"{'a number' if how == 'number' else f'({how})'} from {first}"
        self.description = f"It takes {fit.form.describe()}, and gives {gives}."
        if str(fit.form.x).upper() == "O":
            self.description += " Its O is shown here as X, and its X as O."

    def move(self, state: Any) -> Any:
        notation, fit = self._notation, self._fit
        rows, mover = notation.grid(state), notation.game.turn(state)
        result, cells = self._file.call(fit.function, fit.form, rows, mover, self._seconds)
        if (move := notation.moves_by_cell(state).get(cells.get(fit.place))) is not None:
            return move
        raise ProgramError(f"illegal move: it returned {escaped(repr(result)[:60])}")
