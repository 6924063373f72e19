"""Define `Heuristic`, which scores the positions where a depth-limited search stops.

A *heuristic*, or evaluation function, guesses how good a position is without searching it. Its
number is called an *estimate*, and so is any number that a search computes from estimates.
`games/heuristics.py` builds the heuristic that `--eval` names.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from minmax_cli.engine.rules import AnyRules
from minmax_cli.game import Value

# A search uses the first of these heuristics that the game has, unless --eval names another.
DEFAULT_NAMES = (
    "given",  # This heuristic uses the estimates that the user gave with the game.
    "lines",  # This heuristic scores the lines on a board that a player could still complete.
)


class Heuristic(NamedTuple):
    """An evaluation function for one game."""

    #: The name that --eval uses, such as "lines" or "mine.py:score".
    name: str
    #: Scores any state, even a finished game. A higher score is better for Max. A score is an int,
    #: a Fraction or an infinity.
    score: Callable[[Any], Value]
    #: Whether mirror images of a position are sure to get the same score. A function that a user
    #: wrote may prefer the left of the board, so a search must then keep mirror images apart.
    is_symmetric: bool = False

    @property
    def is_part_of_users_game(self) -> bool:
        """Whether the user gave the scores with the game, for example in an `estimate` method."""
        return self.name == "given"


def named_heuristic(game: AnyRules, name: str) -> Heuristic:
    """Return the heuristic that has this name in `game.heuristics()`."""
    is_built_in = not game.traits.is_user_defined
    return Heuristic(name, game.heuristics()[name], is_symmetric=is_built_in)


def default_heuristic(game: AnyRules) -> Heuristic | None:
    """Return the game's own estimates, or else `lines`. Return None if the game has neither."""
    for name in DEFAULT_NAMES:
        if name in game.heuristics():
            return named_heuristic(game, name)
    return None
