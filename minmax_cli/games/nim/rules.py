"""The rules of Nim, and of its variations.

There are several piles of stones, and a move takes one or more stones from one pile. The default
rules are those of Rosen's *Discrete Mathematics and Its Applications*: the last stone may not be
taken, and the player who is left with it loses.

A pile that becomes empty is removed, so the piles after it get new numbers.

A user counts the piles from 1, and writes "2:1" to take 1 stone from pile 2. The code in this file
counts the piles from 0.

For example, the position "2,1" has a pile of two stones and a pile of one stone. These are its
legal moves, as a user sees them:

>>> from minmax_cli import analyze
>>> [move.move for move in analyze("2,1", game="nim").moves]
['1:1', '1:2', '2:1']
"""

import math
from bisect import bisect_right
from collections.abc import Hashable, Sequence
from functools import reduce
from itertools import combinations
from operator import xor
from typing import NamedTuple

from minmax_cli.engine.rules import Rules, Traits
from minmax_cli.game import Player


class Piles(NamedTuple):
    """A state of the game."""

    sizes: tuple[int, ...]
    turn: Player
    #: The number of moves so far, which only --payoff length needs. Without that option the count
    #: stays 0, so that every way of reaching the same piles and turn gives the same state.
    moves_made: int = 0


class Take(NamedTuple):
    """A move that takes stones from a pile. Piles are numbered from 0."""

    pile: int
    stones: int


class Join(NamedTuple):
    """A move that puts the source pile on top of the target pile. It needs --merge-piles."""

    target: int
    source: int
    #: Moves are tuples, so without a third field Join(0, 1) would be equal to Take(0, 1).
    is_join: bool = True


class Nim(Rules[Piles, Take | Join]):
    """Nim, with the variations that the command's options can choose."""

    def __init__(
        self,
        last_stone_wins: bool = False,
        merge_piles: bool = False,
        pays_length: bool = False,
        takes: tuple[int, ...] | None = None,
    ) -> None:
        #: If true, the last stone may be taken, and the player who takes it wins.
        self.last_stone_wins = last_stone_wins
        #: If true, joining two piles is also a move.
        self.merge_piles = merge_piles
        #: If true, the winner gets the number of moves that were made, and not just 1.
        self.pays_length = pays_length
        #: The numbers of stones that a move may take, smallest first. None allows any number.
        self.takes = takes
        self.traits = Traits(max_payoff=math.inf if pays_length else 1, has_symmetry=True)

    def turn(self, state: Piles) -> Player:
        return state.turn

    def moves(self, state: Piles) -> list[Take | Join]:
        must_leave = self._stones_that_must_stay(state)
        moves: list[Take | Join] = [
            Take(pile, stones)
            for pile, size in enumerate(state.sizes)
            for stones in self._allowed_takes(size - must_leave)
        ]
        if self.merge_piles:
            for target, source in combinations(range(len(state.sizes)), 2):
                moves.append(Join(target, source))
        return moves

    def _stones_that_must_stay(self, state: Piles) -> int:
        """Return 1 if only one pile is left and its last stone may not be taken, or else 0."""
        return 1 if len(state.sizes) == 1 and not self.last_stone_wins else 0

    def _allowed_takes(self, available: int) -> Sequence[int]:
        """Return the numbers of stones that a move may take out of the `available` stones."""
        if self.takes is None:
            return range(1, available + 1)
        return self.takes[: bisect_right(self.takes, available)]

    def result(self, state: Piles, move: Take | Join) -> Piles:
        sizes = list(state.sizes)
        if isinstance(move, Take):
            sizes[move.pile] -= move.stones
            if sizes[move.pile] == 0:
                del sizes[move.pile]
        else:
            sizes[move.target] += sizes[move.source]
            del sizes[move.source]
        moves_made = state.moves_made + 1 if self.pays_length else 0
        opponent = -state.turn  # A player is +1 for Max or -1 for Min.
        return Piles(tuple(sizes), opponent, moves_made)

    def winner(self, state: Piles) -> int:
        """Return the winner of a finished game: +1 for Max, or -1 for Min."""
        # Under the default rules, the last stone may not be taken. But the user may still type a
        # position with no stones. We then assume that the opponent took that stone, and so lost.
        opponent_took_losing_stone = not state.sizes and not self.last_stone_wins
        if opponent_took_losing_stone:
            return state.turn
        return -state.turn  # The player who cannot move loses.

    def payoff(self, state: Piles) -> int:
        prize = state.moves_made if self.pays_length else 1
        return self.winner(state) * prize

    def is_leaf(self, state: Piles) -> bool:
        """Return whether there is no legal move. This is faster than listing the moves."""
        if not state.sizes:
            return True
        if self.merge_piles and len(state.sizes) > 1:
            return False
        smallest_take = self.takes[0] if self.takes else 1
        return max(state.sizes) - self._stones_that_must_stay(state) < smallest_take

    def nim_sum(self, state: Piles) -> int | None:
        """Return the exclusive or of the piles' sizes, or None if it does not decide who wins."""
        if self.takes or self.merge_piles:
            return None
        return reduce(xor, state.sizes, 0)

    def heuristic_argument(self, state: Piles) -> list[int]:
        """Return the position in the form that a user's --eval function is given."""
        return list(state.sizes)

    def without_counter(self, state: Piles) -> Hashable:
        """Return the state without `moves_made`, which is the counter of --payoff length."""
        return state.sizes, state.turn

    def canonical(self, state: Piles) -> Hashable:
        """Return a key that is the same for every order of the piles."""
        return (*sorted(state.sizes), state.turn, state.moves_made)

    def canonical_without_counter(self, state: Piles) -> Hashable:
        """Return the same key as `canonical`, but without `moves_made`."""
        return (*sorted(state.sizes), state.turn)
