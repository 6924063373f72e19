"""A Python function or method as a program to audit."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from minmax_cli.analysis.audit.command import Program
from minmax_cli.analysis.audit.discovery import Discovery, Found
from minmax_cli.analysis.audit.messages import Call, Recipe, Reply
from minmax_cli.analysis.audit.process import NoAnswerError, ProgramError
from minmax_cli.analysis.audit.python_file import PythonFile
from minmax_cli.analysis.audit.readings import WRITTEN, readings
from minmax_cli.analysis.audit.scales import ValueTrial, number_in
from minmax_cli.analysis.audit.trials import Trial
from minmax_cli.core.family import Remarks
from minmax_cli.core.game import AnyMove, AnyState
from minmax_cli.core.history import History
from minmax_cli.core.options import Options
from minmax_cli.core.text import escaped
from minmax_cli.core.values import Player
from minmax_cli.games.registry import reader

SWAP = str.maketrans("XO", "OX")


class Function(Program):
    def __init__(self, file: PythonFile, found: Found, history: History, seconds: float) -> None:
        """`history` is the game as it is shown, in which X and O may have changed places."""
        self.name, self.process = escaped(f"{file.path}:{found.routine.name}"), file.process
        self.searches, self.seconds = found.routine.searches, seconds
        self.trial, self.doubt = found.trial, found.doubt
        self.gives_values = isinstance(found.trial, ValueTrial)
        self._file, self._notation = file, history.notation
        #: -1 where the program has O begin, and so its recipe calls our O the first player.
        self.turned = 1

    @property
    def description(self) -> str:
        trial, form = self.trial, self.trial.recipe.form
        shown = form if self.turned == 1 else form.swapped()
        gives = (
            trial.scale.describe() if isinstance(trial, ValueTrial) else trial.reading.describe()
        )
        sentences = [f"It {_finds(trial.recipe)} {shown.describe()}, and {gives}."]
        if str(shown.x).upper() == "O":
            sentences.append("Its O is shown here as X, and its X as O.")
        if self.turned == -1:
            sentences.append("It has O begin.")
        if isinstance(trial, Trial) and trial.untrusted:
            side = self._notation.player(self.turned * trial.untrusted)
            sentences.append(f"Told to play {side}, it plays badly: --as {side.lower()} shows how.")
        return " ".join(filter(None, [*sentences, self.doubt]))

    def move(self, state: AnyState) -> AnyMove:
        trial, reply = self.trial, self._call(state)
        assert isinstance(trial, Trial)
        cell = readings(reply, trial.recipe.form, self._rows(state)).get(trial.reading)
        legal: dict[int | None, AnyMove] = self._notation.moves_by_cell(state)
        if cell in legal:
            return legal[cell]
        if reply.error:
            raise ProgramError(reply.error)
        if trial.reading.path == (WRITTEN,):
            raise ProgramError("illegal move: it did not mark exactly one free cell")
        raise ProgramError(f"illegal move: it returned {escaped(repr(reply.returned)[:60])}")

    def value(self, state: AnyState) -> tuple[float, int]:
        trial, reply = self.trial, self._call(state)
        assert isinstance(trial, ValueTrial)
        if (number := number_in(reply.returned)) is None:
            returned = escaped(repr(reply.returned)[:60])
            raise ProgramError(reply.error or f"no number: it returned {returned}")
        return number, trial.scale.result(number, self._notation.game.turn(state))

    def _rows(self, state: AnyState) -> tuple[str, ...]:
        rows = self._notation.grid(state)
        return tuple(rows if self.turned == 1 else [row.translate(SWAP) for row in rows])

    def _call(self, state: AnyState) -> Reply:
        mover = self.turned * self._notation.game.turn(state)
        reply = self._file.call(Call(self.trial.recipe, self._rows(state), mover, self.seconds))
        if reply.hung:
            raise NoAnswerError(reply.error)
        if reply.error and not reply.went_on:
            raise ProgramError(reply.error)
        return reply


def _finds(recipe: Recipe) -> str:
    if not recipe.home:
        return "takes"
    names = recipe.home[1:] if recipe.home[0].startswith("<") else recipe.home
    return f"keeps its board in {escaped('.'.join(names))},"


class Discovered(NamedTuple):
    function: Function
    history: History
    sides: Sequence[Player]


def discover(
    file: PythonFile,
    name: str | None,
    like: str | None,
    history: History,
    options: Options,
    sides: Sequence[Player],
    seconds: float,
    report: Callable[[str], None],
) -> Discovered:
    """The function, with the game as it plays it: it may have O begin."""
    position, mover = history.notation.position(history.state), history.game.turn(history.state)
    began = mover * (-1) ** (position.count("X") + position.count("O"))
    set_up = reader(options.changed(turn=None))
    opening = set_up(re.sub("[XO]", ".", position), Remarks(began))
    found = Discovery(file, opening, sides, like, report).find(name, seconds)
    function = Function(file, found, history, seconds)
    is_open = not re.search("[XO]", position) and options["turn"] is None and not sides
    if is_open and str(found.trial.recipe.form.x).upper() == "O":
        function.turned, history = -1, set_up(position, Remarks(-began))
    played = sorted((function.turned * side for side in found.trial.sides), reverse=True)
    return Discovered(function, history, sides or played)
