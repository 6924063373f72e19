"""What a game can tell a player who cannot wait for a proof."""

from collections.abc import Sequence
from typing import Generic

from minmax_cli.core.rules import Rules
from minmax_cli.game import Move, State


class Adviser(Generic[State, Move]):
    """This one knows nothing. A game's own solver may be an adviser that knows more."""

    def __init__(self, game: Rules[State, Move]) -> None:
        self.game = game

    def promising_moves(self, state: State) -> Sequence[Move]:
        """All the moves, with the likeliest first. This is a guess."""
        return self.game.moves(state)

    def is_out_of_reach(self, state: State) -> bool:
        """Whether the best moves plainly cannot be proved while a player waits."""
        return False

    def forced_win(self, state: State) -> Move | None:
        """Where they cannot, a move that provably wins. None says nothing."""
        return None

    def has_prepared_win(self, state: State) -> bool:
        """Whether the last move made no open threat, yet wins by force unless answered."""
        return False
