"""Measure how many vertices each of four searches visits, for `minmax stats --searches`.

| Name in JSON | Search                                         | Visits in tic-tac-toe |
| minmax       | Plain minmax                                   |               549,946 |
| alphabeta    | Alpha-beta                                     |                18,297 |
| table        | Minmax with a table of the positions it solved |                16,168 |
| symmetry     | The table also recognises symmetric positions  |                 2,271 |

`count.py` calls `measure_searches`, and prints the result. It passes in the *census*, which holds
the tree's numbers of vertices and positions.

A *position* is a state of the game, and several vertices may hold the same position. In the code, a
vertex is a `Node`, which is a position together with its level. So the first vertex is `(root, 0)`.
"""

from collections.abc import Callable, Hashable
from contextlib import suppress

from minmax_cli.engine.census import Census, SearchCosts
from minmax_cli.engine.clock import Clock
from minmax_cli.engine.subtree import LEVEL, STATE, CountingTree, Node, Subtree
from minmax_cli.errors import OutOfTimeError
from minmax_cli.game import AnyState
from minmax_cli.minimax import alphabeta

# A search is skipped if its table would hold more positions than this, to limit the memory used.
MAX_TABLE_POSITIONS = 2_500_000


def measure_searches(
    tree: Subtree, root: AnyState, census: Census, clock: Clock, is_estimated: bool
) -> SearchCosts:
    """Count each search's visits. A count is None if the search needs too much time or memory.

    `is_estimated` says whether the tree's last level is scored by a heuristic.
    """
    # Plain minmax visits every vertex, so the census already has its count.
    costs: SearchCosts = {
        "minmax": census.total("vertices"),
        "alphabeta": None,
        "table": None,
        "symmetry": None,
    }
    game = tree.whole_game

    def count_with_table(position_key: Callable[[AnyState], Hashable]) -> int:
        def table_key(node: Node) -> Hashable:
            position, level = node[STATE], node[LEVEL]
            if is_estimated:
                # One position can get different values on different levels, because the search
                # looks fewer moves ahead from a deeper level. So the level is part of the key.
                return position_key(position), level
            return position_key(position)

        return _count_visits_with_table(tree, root, table_key, clock)

    # The searches that are usually fastest run first, so that as many as possible finish within the
    # time limit. `timed_by` applies that limit to the code of a user's own game too.
    with suppress(OutOfTimeError), game.timed_by(clock):
        if census.positions_up_to_symmetry <= MAX_TABLE_POSITIONS:
            # `canonical` gives one key to all the positions that are symmetric to each other.
            costs["symmetry"] = count_with_table(game.canonical)
        if census.positions <= MAX_TABLE_POSITIONS:
            costs["table"] = count_with_table(lambda position: position)
        costs["alphabeta"] = _count_alphabeta_visits(tree, root, clock)
    return costs


def _count_alphabeta_visits(tree: Subtree, root: AnyState, clock: Clock) -> int:
    counting_tree = CountingTree(tree, clock)
    alphabeta(counting_tree, (root, 0))
    return counting_tree.visited


def _count_visits_with_table(
    tree: Subtree, root: AnyState, table_key: Callable[[Node], Hashable], clock: Clock
) -> int:
    """Count the visits of a minmax search that stores each position's value in a table.

    Such a search visits a position's children only the first time that it meets the position.
    The count does not depend on the values, so no values are computed here.
    """
    counting_tree = CountingTree(tree, clock)
    expanded_keys = set()

    def visit(node: Node) -> None:
        moves = counting_tree.moves(node)
        if not moves:
            return
        key = table_key(node)
        if key in expanded_keys:
            return
        expanded_keys.add(key)
        for move in moves:
            visit(counting_tree.result(node, move))

    visit((root, 0))
    return counting_tree.visited
