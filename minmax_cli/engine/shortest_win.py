"""Find how many moves a win takes, in a state whose value is already known.

A state's *value* is the payoff to Max with best play. The *winner* is Max if the value is positive,
and Min if the value is negative. The winner wants a short game, and the loser wants a long one. The
number of moves that the game then lasts is the state's *distance*. In a game with chance, the
distance counts the moves only up to the next random event.

The search asks "can the winner win within n moves?" for smaller and smaller n. For example:

    Question             Answer
    Within any number?   Yes, here is a win in 9 moves.
    Within 8 moves?      Yes, here is a win in 5 moves.
    Within 4 moves?      No. So the distance is 5.

`general_solver.py` finds the value first, and then calls this search.
"""

from collections.abc import Hashable, Sequence
from math import inf

from minmax_cli.engine.endless import LONGEST_GAME, TooDeepError
from minmax_cli.engine.mtd import MTD, SearchNode
from minmax_cli.engine.table import Table
from minmax_cli.engine.values import sign
from minmax_cli.game import CHANCE, MAX, AnyMove, AnyState, Player, Value

# What is known about how long a win takes: a number of moves that is too few, and a number that is
# enough. For example, (2, 7) means that the win takes from 3 to 7 moves.
LengthBounds = tuple[float, float]
NO_LENGTH_BOUNDS: LengthBounds = (-inf, inf)


class ShortestWinSearch:
    """The search for distances in one game.

    In every method, `target` is the value of the state whose distance we want. To *win* means to
    get a payoff that is at least as good for the winner as the target. The target is never 0, so
    `sign(target)` gives the winner: +1 for Max and -1 for Min.

    The search raises TooDeepError if a position repeats, or if the game is too long.
    """

    def __init__(self, mtd: MTD, table_bytes: int) -> None:
        """Create the search. `mtd` is the alpha-beta search that finds the game's values."""
        self._mtd = mtd
        self._game = mtd.game
        self._clock = mtd.clock
        # The keys of the states from the root down to the current state. A state's *key* is
        # `game.canonical(state)`, so mirror images share a key.
        self._path: set[Hashable] = set()
        # What has been proved so far, for each pair (target, key).
        self._length_bounds: Table[tuple[Value, Hashable], LengthBounds] = Table(table_bytes)

    def distance(self, state: AnyState, target: Value) -> int:
        """Look for a win that is shorter than the last one found, until there is none."""
        self._path.clear()
        root = self._mtd.node_for(state)  # A node is a state, its key and its legal moves.
        # We start with an impossible length, so any real win is shorter. The first search then
        # allows LONGEST_GAME + 1 moves, so that a game which is too long raises TooDeepError.
        shortest = LONGEST_GAME + 2
        while True:
            length = self._find_win(root, target, max_length=shortest - 1)
            if length is None:
                return shortest
            shortest = length

    def is_best_child(self, child: SearchNode, mover: Player, target: Value, distance: int) -> bool:
        """Return whether the move that leads to the child is a best move.

        `mover` makes that move, in a state whose value is `target` and whose distance is
        `distance`. For example, if the distance is 5, a best move leads to a win in exactly 4.
        """
        self._path.clear()
        child_distance = distance - 1
        if mover == sign(target):
            # The winner moves. No child wins sooner than `child_distance`, so we only have to
            # check that this child is quick enough.
            return self._find_win(child, target, child_distance) is not None
        if child_distance == 0:
            # The loser makes the last move, so only the payoff matters.
            return not self._winner_gets_more_than(target, child)
        # The loser moves. The move is best if the winner has no quicker win than `child_distance`.
        return self._find_win(child, target, child_distance - 1) is None

    def _find_win(self, node: SearchNode, target: Value, max_length: int) -> int | None:
        """Search for a win that the winner can force in at most `max_length` moves.

        Return the length of the first such win that is found, or None if there is no such win.
        """
        game = self._game
        state, key, moves = node
        too_few, enough = self._length_bounds.get((target, key), NO_LENGTH_BOUNDS)
        if enough <= max_length:
            return int(enough)
        if max_length <= too_few or self._is_known_to_fall_short(key, target):
            return None

        if moves is None:  # The node's moves have not been generated yet.
            moves = game.moves(state)
            node = state, key, moves
        # A distance counts the moves only up to the end of the game, or up to a random event.
        if not moves or game.turn(state) == CHANCE:
            winner = sign(target)
            return 0 if self._mtd.gives_at_least(node, winner, target) else None
        if max_length == 0:
            # The game is not over, so normally the win is too slow. But the loser may have come
            # here by a mistake, and a mistake must not add to the distance. For example, Max wins
            # +1 in 3 moves with best play. A mistake by Min lets Max win +5 in 20 moves. The
            # distance is still 3, so we count the state after that mistake as already won.
            loser_made_a_mistake = self._winner_gets_more_than(target, node)
            return 0 if loser_made_a_mistake else None

        has_looped = key in self._path
        if has_looped or len(self._path) >= LONGEST_GAME:
            raise TooDeepError
        self._clock.tick()
        self._path.add(key)
        length = self._find_win_through_children(state, moves, target, max_length)
        self._path.remove(key)
        if length is None:
            too_few = max_length
        else:
            enough = length
        self._length_bounds.store((target, key), (too_few, enough))
        return length

    def _find_win_through_children(
        self, state: AnyState, moves: Sequence[AnyMove], target: Value, max_length: int
    ) -> int | None:
        """Give the answer of `_find_win` for a state, by calling `_find_win` on its children."""
        mover, winner = self._game.turn(state), sign(target)
        # `ordered_children` uses an alpha-beta window to guess which children to try first.
        alpha, beta = (target - 1, target) if winner == MAX else (target, target + 1)
        children = self._mtd.ordered_children(state, moves, mover, alpha, beta)

        if mover == winner:
            # The winner needs only one child with a win.
            for _move, child in children:
                length = self._find_win(child, target, max_length - 1)
                if length is not None:
                    return 1 + length
            return None

        # The loser moves, so the winner needs a win in every child. The loser picks the longest.
        longest = 0
        for _move, child in children:
            length = self._find_win(child, target, max_length - 1)
            if length is None:
                return None
            longest = max(longest, length)
        return 1 + longest

    def _winner_gets_more_than(self, target: Value, node: SearchNode) -> bool:
        """Return whether the node's value is strictly better for the winner than the target."""
        loser = -sign(target)
        is_at_least_as_good_for_loser = self._mtd.gives_at_least(node, loser, target)
        return not is_at_least_as_good_for_loser

    def _is_known_to_fall_short(self, key: Hashable, target: Value) -> bool:
        """Return whether alpha-beta has already shown that the winner cannot get the target."""
        least, most = self._mtd.bounds.get(key, self._mtd.widest_bounds)
        if target > 0:
            return most < target  # Max is the winner, and wants a high payoff.
        return least > target  # Min is the winner, and wants a low payoff.
