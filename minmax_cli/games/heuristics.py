"""Turn the option `--eval`, or the keyword `eval` in Python, into a `Heuristic`.

A *heuristic* is a function that guesses how good a position is, without searching. The user can
choose a heuristic in three ways:

- by the name of a heuristic that the game provides, such as `lines`;
- by naming a function in the user's own file, as in `mine.py:score`;
- from Python, by passing the function itself.

The module `own/heuristic.py` loads and calls a user's function. We import that module only when
there is such a function.
"""

import os
import re
from collections.abc import Callable
from functools import cached_property
from typing import Any

from minmax_cli.engine.heuristic import Heuristic, default_heuristic, named_heuristic
from minmax_cli.engine.notation import AnyNotation
from minmax_cli.engine.rules import AnyRules
from minmax_cli.errors import InputError
from minmax_cli.text import escaped, excerpt, join_words

# - "lines" counts the lines that each player can still complete.
# - "aima" gives more weight to a line that has more marks. AIMA is Russell and Norvig's textbook.
# - "given" uses the estimates that the user wrote in their own tree or game.
HEURISTIC_NAMES = ("lines", "aima", "given")
# Matches "mine.py:score". It also matches "mine.py", so that we can say what is missing.
FILE_AND_FUNCTION = r"(?is)(?P<file>.*\.py)(?::(?P<function>.*))?"

# What a user may give as --eval, or as `eval` in Python.
EvalOption = str | Callable[..., Any]


def heuristic_file(option: object) -> str | None:
    """Return the path in `--eval FILE.py:FUNCTION`, or None for any other heuristic."""
    match = re.fullmatch(FILE_AND_FUNCTION, option) if isinstance(option, str) else None
    return match["file"] if match else None


class HeuristicChoice:
    """The value of --eval, checked but not yet loaded.

    The user's code is not run until `for_game` is called. `game_file` is the file that --game
    names, if there is one. The heuristic may be in that same file, which must not be run twice.
    """

    def __init__(self, option: EvalOption, game_file: str | None = None) -> None:
        self.option = option
        self._game_file = game_file
        #: The user's Python file, or None if the option does not name one.
        self.file = heuristic_file(option)
        #: The name that our output shows. For "bots/mine.py:score", the name is "mine.py:score".
        self.name: str
        if callable(option):
            self.name = getattr(option, "__name__", type(option).__name__) + "()"
        elif self.file is not None:
            self.name = os.path.basename(option)
        elif option.lower() in HEURISTIC_NAMES:
            self.name = option.lower()
        else:
            raise InputError(
                f"--eval cannot be {excerpt(option)}.\nUse {join_words(HEURISTIC_NAMES)}, "
                "or name a function of your own as FILE.py:FUNCTION."
            )

    def for_game(self, notation: AnyNotation) -> Heuristic:
        """Return the heuristic for this game, or raise InputError if it does not apply."""
        game = notation.game
        is_users_function = self.file is not None or callable(self.option)
        # A user's function scores positions. A tree that the user types out, such as
        # [[3, 12], [2, 4]], has no positions to score.
        has_positions = not game.traits.is_written_tree
        if is_users_function and has_positions:
            from minmax_cli.games.own.heuristic import UserFunction

            return Heuristic(self.name, UserFunction(self._function, notation).score)
        if is_users_function or self.name not in game.heuristics():
            raise InputError(
                f"--eval {escaped(self.name)} does not apply to this game.\n{_remedy(game)}"
            )
        return named_heuristic(game, self.name)

    @cached_property
    def _function(self) -> Callable[..., Any]:
        """The user's function. It is cached, so that the user's file is run only once."""
        if callable(self.option):
            return self.option
        from minmax_cli.games.own.heuristic import find_function_in_file

        path = str(self.file)
        function_name = self.option.removeprefix(path).removeprefix(":")
        return find_function_in_file(path, function_name, self._game_file)


def heuristic_or_default(choice: HeuristicChoice | None, notation: AnyNotation) -> Heuristic | None:
    """Return the chosen heuristic, or else the game's default, or None if it has no default."""
    if choice is None:
        return default_heuristic(notation.game)
    return choice.for_game(notation)


def require_heuristic(heuristic: Heuristic | None, game: AnyRules) -> Heuristic:
    """Return the heuristic, or raise InputError if it is None, because --depth needs one."""
    if heuristic is None:
        raise InputError(
            "--depth needs a heuristic to score the positions where the search stops, and this "
            f"game has none.\n{_remedy(game)}"
        )
    return heuristic


def _remedy(game: AnyRules) -> str:
    """Say which heuristics the game has, or how to add one."""
    if game.heuristics():
        return f"Use --eval {join_words(game.heuristics())}."
    if game.traits.is_user_defined:
        return (
            "Add a method estimate(self, state) that returns a higher number when the position is "
            "better for Max. Or give --eval FILE.py:FUNCTION."
        )
    return "Write a function that scores a position for Max, and give --eval FILE.py:FUNCTION."
