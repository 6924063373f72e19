"""Load and call a heuristic that the user wrote, for `--eval FILE.py:FUNCTION`.

The function is given a position as plain data, such as the rows of a board. It returns a number,
which is higher when the position is better for Max:

    def centre(rows):
        return {"X": 1, "O": -1, ".": 0}[rows[1][1]]

The function may also have a parameter called `turn`, which receives the player to move.

If the function raises an exception or does not return a number, we report an error. The message
names the position, and the line in the user's file.
"""

import inspect
import os
import sys
from collections.abc import Callable
from math import inf
from numbers import Real
from pathlib import Path
from types import ModuleType
from typing import Any

from minmax_cli.engine.floats import exact
from minmax_cli.engine.notation import AnyNotation
from minmax_cli.errors import InputError
from minmax_cli.game import AnyState, Value
from minmax_cli.games.own import loading
from minmax_cli.games.own.rules import USER_ERRORS
from minmax_cli.games.own.tracebacks import describe_error
from minmax_cli.text import escaped, excerpt, join_words, short_repr

HEURISTIC_MODULE_NAME = "minmax_users_heuristic"
MAX_FUNCTIONS_SHOWN = 4
# This many characters are enough to show the rows of Connect Four.
MAX_POSITION_SHOWN = 160


def find_function_in_file(path: str, name: str, game_file: str | None) -> Callable[..., Any]:
    """Run the file and return the function with that name."""
    module = _load_module(path, game_file)
    function: object = vars(module).get(name)
    if callable(function):
        return function

    file = excerpt(path, loading.MAX_PATH_SHOWN)
    choices = [
        escaped(f"{path}:{other_name}")
        for other_name, item in vars(module).items()
        if inspect.isfunction(item) and item.__module__ == module.__name__
    ]
    if name:
        cause = f"{file} has no function called {excerpt(name)}."
    else:
        cause = f"--eval needs the name of a function after {file}."
    if choices:
        remedy = f"Use --eval {join_words(choices[:MAX_FUNCTIONS_SHOWN])}."
    else:
        remedy = "Outside any class, define a function that takes a position and returns a number."
    raise InputError(f"{cause}\n{remedy}")


def _load_module(path: str, game_file: str | None) -> ModuleType:
    """Run the heuristic's file, without running the file of a user's game a second time.

    A second run would define the game's classes again. Suppose that the game has an enum `Colour`.
    The heuristic's `Colour.RED` would then not be equal to the `Colour.RED` in the game's states.
    """
    if game_file is None:
        return loading.run_file(path, HEURISTIC_MODULE_NAME, "--eval")
    game_module = sys.modules[loading.MODULE_NAME]  # `loading` has already run the game's file.
    if os.path.realpath(path) == os.path.realpath(game_file):
        return game_module

    # The heuristic's file may say `import kalah`, where the game is in kalah.py. So we register the
    # game's module under that name. Afterwards we remove the name, which could hide a real module.
    import_name = Path(game_file).stem
    sys.modules.setdefault(import_name, game_module)
    try:
        return loading.run_file(path, HEURISTIC_MODULE_NAME, "--eval")
    finally:
        if sys.modules[import_name] is game_module:
            del sys.modules[import_name]


class UserFunction:
    """Calls a user's heuristic on the states of one game, and checks each answer."""

    def __init__(self, function: Callable[..., Any], notation: AnyNotation) -> None:
        self._function = function
        self._notation = notation
        self._game = notation.game
        self._name = escaped(getattr(function, "__name__", type(function).__name__))
        # This is None for a callable that is not written with `def` or `lambda`.
        self._code = getattr(inspect.unwrap(function), "__code__", None)
        # Nim's piles do not show whose turn it is, so a function may ask for the player too.
        parameters_after_position = self._parameter_names()[1:]
        self._takes_turn = "turn" in parameters_after_position

    def score(self, state: AnyState) -> Value:
        """Return the function's answer as an exact number, or as an infinity."""
        keywords = {"turn": self._game.turn(state)} if self._takes_turn else {}
        position = self._argument_for(state)
        try:
            answer = self._function(position, **keywords)
        except USER_ERRORS as error:
            raise self._error_for_exception(error, state) from error

        value = exact(answer)  # This is None unless the answer is a finite number.
        if value is not None:
            return value
        if isinstance(answer, Real) and answer in (inf, -inf):
            if not self._game.traits.has_chance:
                return float(answer)
            remedy = "A game with chance averages its estimates, so return a finite number."
        else:
            remedy = "Return a number such as 3 or -0.5 for every position, even a finished game."
        raise InputError(
            f"{self._describe_location()}{self._describe_call(state)} "
            f"returned {short_repr(answer)}.\n{remedy}"
        )

    def _argument_for(self, state: AnyState) -> object:
        """Return the position in the form that the user's function is given."""
        rows = self._notation.grid(state)
        return list(rows) if rows else self._game.heuristic_argument(state)

    def _parameter_names(self) -> tuple[str, ...]:
        if self._code is None:
            return ()
        parameter_count = self._code.co_argcount + self._code.co_kwonlyargcount
        return tuple(self._code.co_varnames[:parameter_count])

    def _error_for_exception(self, error: BaseException, state: AnyState) -> InputError:
        """Return the error to show when the user's function has raised an exception."""
        # If the traceback has only our own frame, the function never began to run. That means that
        # its parameters did not match our call.
        never_began = error.__traceback__ is not None and error.__traceback__.tb_next is None
        if never_began and self._code is not None:
            return InputError(
                f"{self._describe_location()}{describe_error(error)}\n"
                f"The function must take one argument, as in {self._describe_call(state)}."
            )
        return InputError(f"{describe_error(error)}\nIt came from {self._describe_call(state)}.")

    def _describe_location(self) -> str:
        """Say where the function is defined, as in "mine.py, line 4: "."""
        if self._code is None:
            return ""
        return escaped(f"{self._code.co_filename}, line {self._code.co_firstlineno}: ")

    def _describe_call(self, state: AnyState) -> str:
        """Write the call as Python would, as in "score(['X..', '.O.', '...'])"."""
        return f"{self._name}({short_repr(self._argument_for(state), MAX_POSITION_SHOWN)})"
