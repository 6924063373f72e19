"""What can be told about a user's game without playing it."""

import ast
import inspect
import sys
from contextlib import suppress

from minmax_cli.core.game import Game


def overrides(game: type, method: str) -> bool:
    return getattr(game, method) is not getattr(Game, method)


def mentions_chance(game: type) -> bool:
    """Whether its source uses CHANCE, anywhere but in an import or in another game."""
    own_classes = [base for base in game.__mro__ if issubclass(base, Game) and base is not Game]
    names = {base.__name__ for base in own_classes}
    for module_name in {base.__module__ for base in own_classes}:
        with suppress(KeyError, OSError, TypeError, SyntaxError):  # there may be no source
            module = sys.modules[module_name]
            for statement in ast.parse(inspect.getsource(module)).body:
                defined = getattr(module, getattr(statement, "name", ""), None)
                is_a_game = isinstance(defined, type) and issubclass(defined, Game)
                is_another_game = is_a_game and getattr(statement, "name", "") not in names
                if not is_another_game and any(map(_is_chance, ast.walk(statement))):
                    return True
    return False


def _is_chance(node: ast.AST) -> bool:
    return "CHANCE" in (getattr(node, "id", None), getattr(node, "attr", None))
