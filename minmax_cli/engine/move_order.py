"""Order the moves for a depth-limited search, using what that search has found so far.

Alpha-beta prunes the most when the best move comes first. `depth_search.py` calls `record` for each
move that turned out to be good, and calls `sort` to order the moves of each state. The order
changes only the time that a search takes, and never its answer. The moves are tried in this order:

1. The move that was best in the same state before, usually in a shallower search.
2. The *killer move*, which was best in the last state that was searched to the same depth. That
   state is usually a sibling of this one, so the same move often works again.
3. The other moves, starting with those that have been best most often anywhere in the tree. A
   success in a deeper search counts for more. This is known as the *history heuristic*.

A state's `depth` is the number of moves that the search still looks ahead from that state.

Here Max's move "b" was best in this state, and "c" was best in another state:

    >>> order = MoveOrder()
    >>> order.record("this state", "b", MAX, depth=1)
    >>> order.record("another state", "c", MAX, depth=3)
    >>> order.sort("this state", ["a", "b", "c"], MAX, depth=3)
    ['b', 'c', 'a']
"""

from collections import defaultdict
from collections.abc import Sequence

from minmax_cli.engine.table import ENTRY_BYTES, Table
from minmax_cli.game import MAX, MIN, AnyMove, AnyState, Player


class MoveOrder:
    """Remembers which moves were good in the searches of one game, and sorts moves by that."""

    def __init__(self) -> None:
        self._best_moves: Table[AnyState, AnyMove] = Table()
        # The keys of this dict are a player and a depth.
        self._killer_moves: dict[tuple[Player, int], AnyMove] = {}
        self._history_scores: dict[Player, dict[AnyMove, int]] = {
            MAX: defaultdict(int),
            MIN: defaultdict(int),
        }

    def sort(
        self, state: AnyState, moves: Sequence[AnyMove], player: Player, depth: int
    ) -> list[AnyMove]:
        """Return all the moves of the state, starting with the likeliest to be best."""
        ordered = sorted(moves, key=self._history_scores[player].__getitem__, reverse=True)
        killer_move = self._killer_moves.get((player, depth))
        earlier_best_move = self._best_moves.get(state)
        # The killer move goes to the front. The earlier best move then goes in front of that.
        for move in (killer_move, earlier_best_move):
            if move is not None and move in ordered:
                ordered.insert(0, ordered.pop(ordered.index(move)))
        return ordered

    def record(
        self, state: AnyState, move: AnyMove, player: Player, depth: int, size: int = ENTRY_BYTES
    ) -> None:
        """Remember a good move: either the state's best move, or a move that caused pruning.

        `size` is roughly how many bytes it takes to store the state and the move.
        """
        self._best_moves.store(state, move, size)
        self._killer_moves[player, depth] = move
        # A deeper search is stronger evidence that the move is good.
        self._history_scores[player][move] += 2**depth
