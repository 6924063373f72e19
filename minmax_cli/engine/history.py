"""The record of a game so far: the position that the user gave, and the moves played since.

`games/registry.py` turns a command's arguments into a `History`, and every command starts from one.
`minmax value` reviews the moves of a history, and `minmax play` adds moves.
"""

from collections.abc import Sequence
from typing import NamedTuple

from minmax_cli.engine.notation import AnyNotation
from minmax_cli.engine.rules import AnyRules
from minmax_cli.game import AnyMove, AnyState

# As in chess, a game is drawn when the same position has appeared this many times.
OCCURRENCES_FOR_DRAW = 3


class History(NamedTuple):
    """A first state and the moves made from it. It never changes, so its methods return copies."""

    notation: AnyNotation
    #: The first state, and then the state after each move.
    states: tuple[AnyState, ...]
    moves: tuple[AnyMove, ...] = ()
    #: Notes for the user about how the input was read, such as text that was skipped.
    notes: Sequence[str] = ()

    @property
    def game(self) -> AnyRules:
        return self.notation.game

    @property
    def state(self) -> AnyState:
        """The current state, after all the moves."""
        return self.states[-1]

    @property
    def played(self) -> list[tuple[AnyState, AnyMove]]:
        """The moves so far, each paired with the state that it was made from."""
        return list(zip(self.states, self.moves, strict=False))

    @property
    def is_drawn_by_repetition(self) -> bool:
        return self.states.count(self.state) >= OCCURRENCES_FOR_DRAW

    def after(self, move: AnyMove) -> "History":
        """Return the history with one more move."""
        state = self.game.result(self.state, move)
        return self._replace(states=(*self.states, state), moves=(*self.moves, move))

    def from_current_state(self) -> "History":
        """Return a history that starts at the current state and has no moves."""
        return self._replace(states=(self.state,), moves=())

    def first_moves(self, count: int) -> "History":
        """Return the history of only the first `count` moves."""
        return self._replace(states=self.states[: count + 1], moves=self.moves[:count])
