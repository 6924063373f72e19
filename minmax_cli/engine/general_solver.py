"""The solver for any game that has no specialised solver of its own.

It solves trees that a user wrote out, games that a user programmed, and parts of any game's tree.

A state's *value* is the payoff to Max with best play. The value comes from the class `MTD`, which
is a fast form of alpha-beta search. The *winner* is the player whom the value favours, so
`sign(value)` gives the winner: +1 for Max and -1 for Min.

A state's *distance* is the number of moves that the game lasts with best play. The distance comes
from a second search, which is in this module. That search asks "can the winner get this value
within n moves?" for smaller and smaller n.

Both searches are depth-first, so they cannot handle a game in which a position repeats. A search
that runs into such a loop raises TooDeepError. All later questions are then answered by *retrograde
analysis* (`retrograde.py`), which works backwards from the ends of the game and can handle loops.
"""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from math import inf

from minmax_cli.engine.clock import Clock
from minmax_cli.engine.endless import LONGEST_GAME, TooDeepError
from minmax_cli.engine.mtd import MTD, SearchNode
from minmax_cli.engine.retrograde import Retrograde
from minmax_cli.engine.rules import AnyRules
from minmax_cli.engine.solver import Solver
from minmax_cli.engine.table import Table
from minmax_cli.engine.values import sign
from minmax_cli.game import CHANCE, AnyMove, AnyState, Value

# What is known about how long a win takes: a number of moves that is too few, and a number that is
# enough. For example, (2, 7) means that the win takes from 3 to 7 moves.
LengthBounds = tuple[float, float]
NO_LENGTH_BOUNDS: LengthBounds = (-inf, inf)


class GeneralSolver(Solver[AnyState, AnyMove]):
    """Solves a game by depth-first search, or by retrograde analysis if the game has a loop.

    The base class `Solver` caches the answers in `_values` and `_distances`.
    """

    def __init__(self, game: AnyRules, clock: Clock) -> None:
        super().__init__(game, clock)
        # Alpha-beta stores every state that it searches, so it gets twice the usual memory.
        self._mtd = MTD(game, clock, table_bytes=2 * self.table_bytes)
        self._retrograde = Retrograde(game, clock)
        # For each (value, key), how long the winner needs to force that value. A *key* stands for a
        # state: it is `game.canonical(state)`. Equivalent states, such as mirror images, share a
        # key.
        self._length_bounds: Table[tuple[Value, Hashable], LengthBounds] = Table(self.table_bytes)
        # The keys of the states on the current path of the search for a distance.
        self._path: set[Hashable] = set()

    @contextmanager
    def _falling_back_to_retrograde(self) -> Iterator[None]:
        """Run a depth-first search in the block. If it goes too deep, switch to retrograde.

        The exception is swallowed, so execution continues after the block. Each caller returns its
        depth-first answer from inside the block. The code after the block runs only if that search
        failed, and it uses retrograde analysis.
        """
        self._path.clear()
        try:
            yield
        except TooDeepError:
            self.uses_retrograde_analysis = True
            self._mtd.bounds.clear()

    def prove_value(self, state: AnyState) -> Value:
        if not self.uses_retrograde_analysis:
            with self._falling_back_to_retrograde():
                return self._mtd.value(state)
        value, _distance = self._retrograde.outcome(state)
        return value

    def prove_distance(self, state: AnyState) -> int:
        value = self.value(state)
        if not self.distance_matters(value):
            # No player prefers a shorter game, as in a draw, so there is no shortest win to find.
            return super().prove_distance(state)
        if not self.uses_retrograde_analysis:
            with self._falling_back_to_retrograde():
                return self._shortest_win(state, value)
        _value, distance = self._retrograde.outcome(state)
        return distance

    def _shortest_win(self, state: AnyState, value: Value) -> int:
        """Look for a win that is shorter than the last one found, until there is none."""
        root = self._mtd.node_for(state)  # A search node is a state, its key and its moves.
        # No game may be this long, so the first round accepts a win of any length.
        max_moves = LONGEST_GAME + 1
        while True:
            length = self._length_of_win_within(root, value, max_moves)
            if length is None:
                return max_moves + 1  # This is the length of the last win that was found.
            max_moves = length - 1

    def keeps_value(self, state: AnyState, move: AnyMove) -> bool:
        """Return whether the move keeps the value, usually without finding the child's value.

        No child is better for the mover than its parent. So it is enough to prove that this child
        is at least as good.
        """
        value, mover = self.value(state), self.game.turn(state)
        if mover != CHANCE and not self.uses_retrograde_analysis:
            child = self._mtd.node_for(self.game.result(state, move))
            _, child_key, _ = child
            with self._falling_back_to_retrograde():
                keeps = self._mtd.gives_at_least(child, mover, value)
                if keeps:
                    self._values.store(child_key, value)
                return keeps
        return super().keeps_value(state, move)

    def keeps_distance(self, state: AnyState, move: AnyMove) -> bool:
        """Return whether the move keeps the value and shortens the distance by exactly one."""
        value, distance = self.value(state), self.distance(state)
        if not self.uses_retrograde_analysis:
            child = self._mtd.node_for(self.game.result(state, move))
            _, child_key, _ = child
            with self._falling_back_to_retrograde():
                if self.game.turn(state) == sign(value):
                    # The winner's move is best if it still wins in the remaining moves.
                    keeps = self._length_of_win_within(child, value, distance - 1) is not None
                else:
                    # The loser's move is best if the winner still needs all of the remaining
                    # `distance - 1` moves, which means that `distance - 2` are not enough.
                    keeps = self._length_of_win_within(child, value, distance - 2) is None
                if keeps:
                    self._values.store(child_key, value)
                    self._distances.store(child_key, distance - 1)
                return keeps
        return super().keeps_distance(state, move)

    def _length_of_win_within(self, node: SearchNode, value: Value, max_moves: int) -> int | None:
        """Search for a way in which the winner forces the value within `max_moves` moves.

        Return the length of the win that was found, although a shorter win may exist. Return None
        if the winner cannot force the value within `max_moves` moves.

        `value` is the value of the root, the state whose distance we want. `value` stays the same
        throughout the recursion.

        The loser's mistakes must not add to the distance. For example, say that Max wins +1 in 3
        moves with best play. Min could make a mistake that lets Max win +5 in 20 moves. The
        distance is still 3. So when the moves run out, we check whether the winner can get more
        than `value`. If so, we count the state as already won.
        """
        game, mtd = self.game, self._mtd
        winner = sign(value)
        state, key, moves = node
        too_few, enough = self._length_bounds.get((value, key), NO_LENGTH_BOUNDS)
        if enough <= max_moves:
            return int(enough)
        if max_moves <= too_few or self._is_known_to_fall_short(key, value):
            return None

        if moves is None:
            moves = game.moves(state)
            node = state, key, moves
        # A distance counts the moves only up to a leaf or a random event.
        line_ends_here = not moves or game.turn(state) == CHANCE
        if line_ends_here and max_moves >= 0:
            return 0 if mtd.gives_at_least(node, winner, value) else None
        if max_moves <= 0:
            loser = -winner
            # `gives_at_least` asks whether the node is at least as good for the loser as `value`.
            if mtd.gives_at_least(node, loser, value):
                return None  # The winner has run out of moves.
            return 0  # The winner can get more than `value`, so the loser has made a mistake.

        has_looped = key in self._path
        if has_looped or len(self._path) >= LONGEST_GAME:
            raise TooDeepError
        self.clock.tick()
        self._path.add(key)
        length = self._length_through_children(state, moves, value, max_moves)
        self._path.remove(key)
        if length is None:
            self._length_bounds.store((value, key), (max_moves, enough))
        else:
            self._length_bounds.store((value, key), (too_few, length))
        return length

    def _length_through_children(
        self, state: AnyState, moves: Sequence[AnyMove], value: Value, max_moves: int
    ) -> int | None:
        """Answer `_length_of_win_within` for a state by asking it of the children.

        If the winner moves, one child must succeed. If the loser moves, every child must succeed.
        """
        player, winner = self.game.turn(state), sign(value)
        # `ordered_children` needs an alpha-beta window, which affects only the order of the
        # children. We use (value - 1, value) if Max wins, and (value, value + 1) if Min wins.
        alpha, beta = sorted((value, value - winner))
        longest = 0  # If the loser moves, this is the longest win after any of the moves so far.
        for _, child in self._mtd.ordered_children(state, moves, player, alpha, beta):
            length = self._length_of_win_within(child, value, max_moves - 1)
            if player == winner:
                if length is not None:
                    return 1 + length
            elif length is None:
                return None
            else:
                longest = max(longest, length)
        return None if player == winner else 1 + longest

    def _is_known_to_fall_short(self, key: Hashable, value: Value) -> bool:
        """Return whether alpha-beta has already shown that the winner cannot get `value` here."""
        least, most = self._mtd.bounds.get(key, self._mtd.widest_bounds)
        if value > 0:
            return most < value  # Max is the winner, and wants a high payoff.
        return least > value  # Min is the winner, and wants a low payoff.
