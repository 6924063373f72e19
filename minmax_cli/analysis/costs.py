"""What `stats` reports: the census of a tree, and what it costs each search to value it."""

from collections.abc import Callable, Hashable
from contextlib import suppress

from minmax_cli.engine.census import Census, HasCensus, count_by_merging
from minmax_cli.engine.clock import Clock
from minmax_cli.engine.engine import Engine
from minmax_cli.engine.history import History
from minmax_cli.engine.subtree import CountingTree, Node, Subtree, up_to_symmetry
from minmax_cli.errors import OutOfTimeError
from minmax_cli.game import AnyState
from minmax_cli.minimax import alphabeta

MAX_TABLE = 2_500_000  # positions

# Vertices visited by each search, or None where that could not be counted.
Costs = dict[str, int | None]


def counted_tree(history: History, engine: Engine, depth: float, symmetry: bool) -> Subtree:
    return Subtree(
        history.game, depth, engine.value, [up_to_symmetry(history.game)] if symmetry else []
    )


def take_census(tree: Subtree, root: AnyState, clock: Clock) -> Census:
    game = tree.whole
    if isinstance(game, HasCensus) and not tree.selections and not game.is_leaf(root):
        return game.census(root, tree.depth, clock)
    return count_by_merging(tree, root, clock)


def search_costs(tree: Subtree, root: AnyState, census: Census, clock: Clock) -> Costs:
    """Plain minmax visits every vertex. The others are run, the likely cheapest first."""
    costs: Costs = {"minmax": census.total("vertices")}
    costs |= dict.fromkeys(["alphabeta", "table", "symmetry"])
    with suppress(OutOfTimeError), tree.whole.timed_by(clock):
        if census.positions_up_to_symmetry <= MAX_TABLE:
            costs["symmetry"] = _with_table(tree, root, tree.whole.canonical, clock)
        if census.positions <= MAX_TABLE:
            costs["table"] = _with_table(tree, root, lambda state: state, clock)
        counting = CountingTree(tree, clock)
        alphabeta(counting, (root, 0))
        costs["alphabeta"] = counting.visited
    return costs


def _with_table(
    tree: Subtree, root: AnyState, key: Callable[[AnyState], Hashable], clock: Clock
) -> int:
    """The visits of a minmax that goes below each key once, and afterwards looks its value up."""
    counting = CountingTree(tree, clock)
    expanded = set()

    def visit(node: Node) -> None:
        moves = counting.moves(node)
        if moves and (entry := key(node[0])) not in expanded:
            expanded.add(entry)
            for move in moves:
                visit(counting.result(node, move))

    visit((root, 0))
    return counting.visited
