"""A game that is ready to be searched."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from minmax_cli.core.notation import AnyNotation
from minmax_cli.core.rules import AnyRules
from minmax_cli.core.values import Player


class Setup(NamedTuple):
    """A game from the position given, with any moves that have been played since."""

    notation: AnyNotation
    states: tuple[Any, ...]  # the position given, then the state after each move
    moves: tuple[Any, ...] = ()
    notes: Sequence[str] = ()

    @property
    def game(self) -> AnyRules:
        return self.notation.game

    @property
    def state(self) -> Any:
        return self.states[-1]

    @property
    def played(self) -> list[tuple[Any, Any]]:
        """Each move so far, after the state that it was made from."""
        return list(zip(self.states, self.moves, strict=False))

    def after(self, move: Any) -> "Setup":
        state = self.game.result(self.state, move)
        return self._replace(states=(*self.states, state), moves=(*self.moves, move))

    def rooted(self) -> "Setup":
        """The game from here on, with the moves so far forgotten."""
        return self._replace(states=self.states[-1:], moves=())

    def before(self, number: int) -> "Setup":
        """The game as it stood after that many moves."""
        return self._replace(states=self.states[: number + 1], moves=self.moves[:number])


# Sets up a position, or the usual start for None, given who moves there if its source says.
SetUp = Callable[[str | None, Player | None], Setup]
