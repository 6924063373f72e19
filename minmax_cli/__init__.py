"""Exact answers about the game trees of tic-tac-toe, Nim, trees that you type and your own games.

In the tic-tac-toe position below, "/" separates the rows and "." is an empty cell. X can force a
win, so the value is 1. A draw would be 0, and a win for O would be -1.

    >>> import minmax_cli
    >>> minmax_cli.analyze("XO./.../...").value
    1

The names in `__all__` are the whole public interface. Every module is internal.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from minmax_cli.api import Analysis, Figure, InputError, MoveValue, PlayedMove, analyze, draw

from minmax_cli.game import CHANCE, MAX, MIN, Game

__all__ = [
    "CHANCE", "MAX", "MIN", "Analysis", "Figure", "Game", "InputError", "MoveValue", "PlayedMove",
    "analyze", "draw",
]  # fmt: skip
__version__ = "3.0.0"


def __getattr__(name: str) -> object:
    """Import `api.py` when one of its names is first used, so the command line starts faster."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from minmax_cli import api

    return getattr(api, name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
