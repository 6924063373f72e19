"""Support a game that the user wrote: a subclass of `Game`, named by `--game FILE.py`.

From Python, the user may also pass the class itself, or an instance. This module defines `FAMILY`,
which describes such games to `games/registry.py`. The other modules in this folder are imported
only when they are needed:

- `loading.py` runs the file and finds the class, and `misspellings.py` checks its method names.
- `rules.py` wraps the class for the searches, and checks what each of its methods returns.
- `checker.py` and `small_game.py` look for mistakes that no single call would reveal.
- `notation.py` writes and reads the states and the moves.
- `heuristic.py` loads and calls a function that `--eval FILE.py:FUNCTION` names.
- `tracebacks.py` reports an exception in the user's code.
"""

import os
import re

from minmax_cli.engine.notation import Options
from minmax_cli.game import Game
from minmax_cli.reading.family import Family, Reader

# Matches "games/kalah.py" and "games/kalah.py:Kalah".
FILE_AND_CLASS = r"(?is)(?P<file>.*\.py)(?::(?P<class_name>\w+))?"
MAX_POSITION_LENGTH = 100_000  # In characters.


def _match_file(game: object) -> re.Match[str] | None:
    if isinstance(game, str | os.PathLike):
        return re.fullmatch(FILE_AND_CLASS, str(game))
    return None


def file_named_by(game: object) -> str | None:
    """Return the path in `--game FILE.py` or `--game FILE.py:CLASS`, or None for any other game."""
    match = _match_file(game)
    return match["file"] if match else None


def _is_users_game(options: Options, _text: str) -> bool:
    """Return whether the `game` option is a Python file, a subclass of `Game` or an instance."""
    game = options["game"]
    is_game_class = isinstance(game, type) and issubclass(game, Game)
    return is_game_class or isinstance(game, Game) or _match_file(game) is not None


def _make_reader(options: Options) -> Reader:
    """Load the user's game, and return its *reader*: a function that parses one position."""
    from minmax_cli.games.own.loading import create_reader, find_class_in_file

    game = options["game"]
    match = _match_file(game)
    if match:
        game = find_class_in_file(match["file"], match["class_name"])
    return create_reader(game, options)


FAMILY = Family(
    name="FILE.py",
    title="Your own game",
    make_reader=_make_reader,
    max_position_length=MAX_POSITION_LENGTH,
    # `reads_turn` makes the registry leave --turn to our reader. The reader then rejects --turn,
    # because the user's game says who moves.
    reads_turn=True,
    is_implied_by=_is_users_game,
)
