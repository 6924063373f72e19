"""Measure how much work the user's program does, compared with plain minmax and with alpha-beta.

The user's program has a *search*, which is a recursive function such as `minimax`. A broken
alpha-beta search often still plays perfectly, because its only fault is that it prunes nothing. The
moves cannot show that fault, so an audit also counts how often the search is called.

`worker/call_counter.py` does the counting. This module chooses the positions in which to count, and
interprets the counts.
"""

from collections.abc import Sequence
from functools import cache
from math import inf
from typing import NamedTuple

from minmax_cli.audit.worker.call_counter import SearchCount
from minmax_cli.engine.clock import Clock
from minmax_cli.engine.rules import AnyRules
from minmax_cli.engine.subtree import CountingTree, Subtree
from minmax_cli.game import AnyState
from minmax_cli.minimax import alphabeta


class SearchCost(NamedTuple):
    """The work that the first move takes, for the program and for the two textbook searches."""

    calls: int
    minmax_vertices: int
    alphabeta_vertices: int
    #: Whether the program's search skips any moves, or None if we could not tell.
    prunes: bool | None


def positions_to_count(game: AnyRules, first_position: AnyState) -> list[AnyState]:
    """Return a position for the program's first move, and a position for its second move.

    Some programs play a fixed first move without searching. The second position is for them.
    """
    # Any two moves, one by each player, lead to a position in which the program moves again.
    state = first_position
    for _ in range(2):
        if not game.is_leaf(state):
            state = game.result(state, game.moves(state)[-1])
    return [first_position] if game.is_leaf(state) else [first_position, state]


def interpret_counts(
    game: AnyRules, states: Sequence[AnyState], counts: Sequence[SearchCount]
) -> SearchCost | None:
    """Return the cost of the program's first move, or None if no calls were counted.

    `states` comes from `positions_to_count`, and `counts` has the counts in the same order.
    Counting stops at the first position in which the program really searches. So `counts` may be
    shorter than `states`, and the last count is the one that shows whether the program prunes.
    """
    if not counts:
        return None
    last_count, last_state = counts[-1], states[len(counts) - 1]
    prunes = _prunes(game, last_state, last_count)
    return SearchCost(counts[0].calls, *_textbook_vertices(game, states[0]), prunes)


def _prunes(game: AnyRules, state: AnyState, count: SearchCount) -> bool | None:
    """Return whether the program prunes, or None if the count does not show that."""
    saw_no_pruning = count.skips_moves is False
    if saw_no_pruning:
        return False if _would_have_seen_pruning(game, state, count) else None
    return count.skips_moves


def _would_have_seen_pruning(game: AnyRules, state: AnyState, count: SearchCount) -> bool:
    """Return whether this count would have shown pruning, if the program did prune."""
    minmax_vertices, alphabeta_vertices = _textbook_vertices(game, state)
    if alphabeta_vertices == minmax_vertices:
        return False  # Even a correct alpha-beta prunes nothing in this position.

    # The counter counts every call, but in a long search it checks only the early calls for skipped
    # moves. `followed_every_call` is true if the counter checked them all.
    if count.followed_every_call:
        return True

    # Otherwise we go by the total. A search that prunes nothing makes one call for each vertex of
    # the tree. We allow one call fewer, because many programs handle the root in a separate
    # function, such as `best_move`.
    return count.calls >= minmax_vertices - 1


@cache
def _textbook_vertices(game: AnyRules, root: AnyState) -> tuple[int, int]:
    """Return the numbers of vertices that plain minmax and alpha-beta visit."""

    @cache
    def tree_size(state: AnyState) -> int:
        return 1 + sum(tree_size(game.result(state, move)) for move in game.moves(state))

    # A vertex of a `Subtree` is a state with its level. A depth of inf keeps the whole tree.
    counting_tree = CountingTree(Subtree(game, inf, game.payoff), Clock())
    root_vertex = (root, 0)
    alphabeta(counting_tree, root_vertex)
    return tree_size(root), counting_tree.visited
