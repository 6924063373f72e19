"""Run a user's file, find the subclass of `Game` in it, and check that the class is complete.

The caller first gets the class from `find_class_in_file`. It then passes the class to
`create_reader`, which returns a function that reads a position of the game.
"""

import inspect
import os
import sys
from types import ModuleType
from typing import Any

from minmax_cli.engine.notation import Options
from minmax_cli.errors import InputError
from minmax_cli.game import Game, Player
from minmax_cli.games.own.misspellings import reject_misspelt_names
from minmax_cli.games.own.notation import UserNotation
from minmax_cli.games.own.rules import UserRules, overrides
from minmax_cli.games.own.tracebacks import reporting_user_errors
from minmax_cli.reading.family import Reader, Setup
from minmax_cli.text import escaped, excerpt, join_words

# The methods that every game must have, each with the description that an error message gives.
REQUIRED_METHODS = {
    "turn": "turn(self, state), which returns MAX or MIN",
    "moves": "moves(self, state), which returns a list, empty once the game is over",
    "result": "result(self, state, move), which returns the new state",
    "payoff": "payoff(self, state), which returns what Max gets once the game is over",
}
# The user's file runs as a module of this name, so its `if __name__ == "__main__":` is skipped.
MODULE_NAME = "minmax_users_game"
MAX_PATH_SHOWN = 80
MAX_CLASSES_SHOWN = 5


def run_file(path: str, module_name: str, flag: str) -> ModuleType:
    """Run the file as an import would. The file can import other modules from its own folder.

    `flag` is the option that named the file, such as "--game".
    """
    try:
        with open(path, "rb") as file:
            source = file.read()
    except OSError as error:
        raise InputError(
            f"Cannot read {excerpt(path, MAX_PATH_SHOWN)}: {error.strerror}.\n"
            f"Check the path given to {flag}."
        ) from None

    module = ModuleType(module_name)
    sys.modules[module_name] = module
    # The file gets its own `print`, so that its output does not mix with our results.
    vars(module).update(__file__=path, print=_print_to_stderr)
    folder = os.path.dirname(os.path.abspath(path))
    if folder not in sys.path:
        sys.path.insert(0, folder)
    with reporting_user_errors("It happened while the file was being loaded."):
        exec(compile(source, path, "exec", dont_inherit=True), vars(module))
    return module


def _print_to_stderr(*values: object, **settings: Any) -> None:
    settings.setdefault("file", sys.stderr)
    print(*values, **settings)


def find_class_in_file(path: str, class_name: str | None) -> type:
    """Run the file and return the class with that name.

    If `class_name` is None, the file must define just one subclass of `Game`, which we return.
    """
    class_by_name = {
        name: item
        for name, item in vars(run_file(path, MODULE_NAME, "--game")).items()
        if isinstance(item, type) and issubclass(item, Game) and item is not Game
    }
    if class_name in class_by_name:
        return class_by_name[class_name]

    # Leave out the classes that the file only imports.
    name_by_class = {
        cls: name for name, cls in class_by_name.items() if cls.__module__ == MODULE_NAME
    }
    # Prefer the classes that have every required method. The others are probably base classes.
    complete_classes = [cls for cls in name_by_class if not _missing_methods(cls)]
    candidates = complete_classes or list(name_by_class)

    file = excerpt(path, MAX_PATH_SHOWN)
    if not candidates:
        raise InputError(
            f"{file} defines no subclass of Game.\n"
            "Write `from minmax_cli import Game`, and then `class MyGame(Game):`."
        )
    if class_name is None and len(candidates) == 1:
        return candidates[0]
    cause = f"has no game called {excerpt(class_name)}" if class_name else "defines several games"
    choices = [escaped(f"{path}:{name_by_class[cls]}") for cls in candidates[:MAX_CLASSES_SHOWN]]
    raise InputError(f"{file} {cause}.\nChoose one with --game {join_words(choices)}.")


def create_reader(class_or_instance: object, options: Options) -> Reader:
    """Return the reader of positions for a subclass of `Game`, or for an instance of one."""
    rules = UserRules(_checked_instance(class_or_instance))
    notation = UserNotation(rules)

    def read(text: str | None, turn: Player | None) -> Setup:
        # A row of a --batch file may have a column that says who moves. That player arrives here
        # as `turn`. We reject both `turn` and --turn, because the user's game decides who moves.
        if turn or options["turn"] is not None:
            raise InputError(
                f"--turn does not apply, because {rules.name}.turn says who moves.\n"
                "Put the player in the state, and give that state as start or as POSITION."
            )
        return Setup(notation, rules.first_state(text))

    return read


def _checked_instance(class_or_instance: object) -> Game[Any, Any]:
    """Check that the game's class can be used, and create an instance if only a class was given."""
    if isinstance(class_or_instance, type):
        game_class, instance = class_or_instance, None
    else:
        game_class, instance = type(class_or_instance), class_or_instance
    missing = _missing_methods(game_class)
    if missing:
        raise InputError(
            f"{game_class.__name__} has no method {join_words(missing)}.\n"
            f"Add {REQUIRED_METHODS[missing[0]]}."
        )
    reject_misspelt_names(game_class)

    if instance is None:
        instance = _create_instance(game_class)
    assert isinstance(instance, Game)
    return instance


def _create_instance(game_class: type) -> object:
    if _needs_arguments(game_class):
        raise InputError(
            f"{game_class.__name__} cannot be created without arguments.\n"
            "Give a default to each argument of its __init__."
        )
    with reporting_user_errors(f"It came from {game_class.__name__}()."):
        return game_class()


def _missing_methods(game_class: type) -> list[str]:
    return [method for method in REQUIRED_METHODS if not overrides(game_class, method)]


def _needs_arguments(game_class: type) -> bool:
    """Return whether the class's `__init__` has a parameter with no default, apart from `self`.

    This counts the parameters in the code object. `inspect.signature` would evaluate the user's
    annotations, which may fail.
    """
    constructor = inspect.unwrap(inspect.getattr_static(game_class, "__init__"))
    if not inspect.isfunction(constructor):
        return False
    code = constructor.__code__
    parameters = code.co_argcount + code.co_kwonlyargcount - 1  # Leave out `self`.
    # Python stores None, and not an empty collection, if there are no defaults.
    defaults = len(constructor.__defaults__ or ()) + len(constructor.__kwdefaults__ or ())
    return parameters > defaults
