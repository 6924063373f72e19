"""Solve Nim without any search, by Bouton's rule.

The rule holds for plain Nim only, in which a move takes any number of stones from one pile, and the
payoff is +1 or -1. Variants with other moves or payoffs go to the engine's general solver.

The *nim-sum* of a position is the exclusive or (xor) of the piles' sizes. For example, the piles
2,4,6 are 010, 100 and 110 in binary, and their nim-sum is 0.

If taking the last stone wins, the player to move loses exactly when the nim-sum is 0. Every move
changes the nim-sum, so a player who faces 0 must leave another nim-sum. The opponent can then
restore 0, by shrinking a pile that has the nim-sum's highest bit. The empty position has the
nim-sum 0, so the opponent is the player who takes the last stone.

If taking the last stone loses, the winner plays the same way until only one pile has several
stones. The winner then shrinks that pile so as to leave an odd number of single stones. So the
two versions of the game have different winners only when no pile has more than one stone.
"""

from functools import reduce
from operator import xor

from minmax_cli.engine.clock import Clock
from minmax_cli.engine.solver import HasSolver, Solver
from minmax_cli.game import Value
from minmax_cli.games.nim.rules import Join, Nim, Piles, Take


class BoutonSolver(Solver[Piles, Take | Join]):
    """Computes who wins a Nim position, and how many moves the game lasts, from its nim-sum.

    Every move here is a `Take`. A `Join` merges two piles, and plain Nim has no such move.
    """

    game: Nim

    def prove_value(self, state: Piles) -> Value:
        if self._mover_loses(state.sizes):
            return -state.turn  # A player is +1 or -1, and the value is the player who wins.
        return state.turn

    def prove_distance(self, state: Piles) -> int:
        if self._mover_loses(state.sizes):
            return self._length_of_lost_game(state.sizes)
        children = [self.game.result(state, move) for move in self._winning_moves(state)]
        return 1 + min(self._length_of_lost_game(child.sizes) for child in children)

    def candidate_moves(self, state: Piles) -> list[Take | Join]:
        if self.game.is_leaf(state):
            return []
        if not self._mover_loses(state.sizes):
            return self._winning_moves(state)
        # The loser wants the longest game. Taking one stone is enough to get that game (see
        # `_length_of_lost_game`). Taking two stones is sometimes just as good, so we list those
        # moves too. Taking three or more leaves too few stones for a game of that length.
        moves: list[Take | Join] = []
        for pile, size in enumerate(state.sizes):
            for stones in range(1, min(size, 2) + 1):
                moves.append(Take(pile, stones))
        return moves

    def _winning_moves(self, state: Piles) -> list[Take | Join]:
        """Return the moves that leave the opponent in a lost position."""
        sizes = state.sizes
        nim_sum = reduce(xor, sizes)
        moves: list[Take | Join] = []
        for pile, size in enumerate(sizes):
            # Shrinking this pile to `size ^ nim_sum` makes the nim-sum 0. If taking the last stone
            # loses, the winning move may instead shrink the pile to 0 or 1.
            for new_size in sorted({0, 1, size ^ nim_sum}, reverse=True):
                new_sizes = (*sizes[:pile], new_size, *sizes[pile + 1 :])
                if new_size < size and self._mover_loses(new_sizes):
                    moves.append(Take(pile, size - new_size))
        return moves

    def _mover_loses(self, sizes: tuple[int, ...]) -> bool:
        nim_sum = reduce(xor, sizes)
        if not self.game.last_stone_wins and max(sizes) <= 1:
            return nim_sum != 0
        return nim_sum == 0

    def _length_of_lost_game(self, sizes: tuple[int, ...]) -> int:
        """Return the number of moves in the game from a lost position, if the loser plays for time.

        The loser can force both players to take one stone at a time. The loser finds the lowest bit
        that is 1 in any pile's size, and takes one stone from a pile that has this bit.

        For example, in 2,4,6 the loser shrinks the 2 to 1. In binary, 010 becomes 001. Subtracting
        1 always flips the lowest 1 bit and all the bits below it, so the nim-sum is now 011. To
        restore 0, the winner must flip the same bits in another pile. That also takes exactly one
        stone: 110 becomes 101.
        """
        stones = sum(sizes)
        if self.game.last_stone_wins:
            return stones

        # Taking the last stone loses. Our rules end the game before that losing move, when one
        # stone is left. So the game has at most `stones - 1` moves.
        if max(sizes) == 1:
            return stones - 1

        # Some pile has several stones, so this lost position has the nim-sum 0. The piles of odd
        # size then come in pairs, which makes `stones` even. The number of moves is even too,
        # because the loser makes the first move and the winner makes the final move. So
        # `stones - 2` is the most moves that are possible.
        #
        # The loser gets that many moves by taking one stone at a time, down to the position 2,2.
        # The four stones of that position give only 2 more moves: the loser takes one stone, and
        # the winner takes the other pile.
        return stones - 2


class PlainNim(Nim, HasSolver[Piles, Take | Join]):
    """The rules of Nim with no variations, for which the engine may use `BoutonSolver`."""

    def solver(self, clock: Clock) -> Solver[Piles, Take | Join]:
        return BoutonSolver(self, clock)
