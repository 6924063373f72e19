"""Make a tree with random leaves, for --random SEED. `reader.py` calls `random_tree`.

Instructors hand out worksheets by their seeds and print the answer keys later. So a seed must give
the same tree in every release. Do not change how the payoffs are picked. Do not change the *seed
text* either. That text starts the random number generator, and holds the seed and the tree's shape.
"""

from collections.abc import Sequence
from functools import lru_cache
from hashlib import sha256
from itertools import accumulate, count
from math import inf, prod
from operator import mul
from random import Random

from minmax_cli.engine.clock import Clock
from minmax_cli.engine.steps import Cut, StepKind, steps
from minmax_cli.engine.subtree import Subtree
from minmax_cli.errors import InputError
from minmax_cli.game import CHANCE, Player
from minmax_cli.games.written.builder import build, tree_from_flat_row
from minmax_cli.games.written.cut_planner import CutPlanner
from minmax_cli.games.written.exact_cuts import order_leaves
from minmax_cli.games.written.rules import ROOT, WrittenTree
from minmax_cli.reading.tree.vertex import MAX_VERTICES, TOO_LARGE, WrittenVertex

DEFAULT_BRANCHING = 3, 2, 2
DEFAULT_LEVELS = 3
# Payoffs are drawn from the numbers 1 to n. Even for a very small tree, n is at least this large.
FEWEST_NUMBERS_TO_DRAW_FROM = 20
LARGEST_TWO_DIGIT_NUMBER = 99
# The time to order the leaves for --cuts grows with the square of their number.
MAX_LEAVES_WITH_CUTS = 5000


def random_tree(
    seed: str, branching: Sequence[int], turns: Sequence[Player], cuts: int | None = None
) -> WrittenVertex:
    """Make a tree whose leaves are different whole numbers.

    `branching` and `turns` give the number of children and the player on each level.

    If `cuts` is given, alpha-beta makes exactly that many cuts on the tree. Without `cuts`, we look
    for a tree with at least one cut, because a tree with no cut is a poor exercise. If the shape
    allows no cut, any tree will do.
    """
    branching = branching_by_level(branching)
    vertices_on_each_level = accumulate(branching, mul)
    if sum(vertices_on_each_level) >= MAX_VERTICES:
        raise InputError(TOO_LARGE)
    turns = [turns[level % len(turns)] for level in range(len(branching))]
    if cuts is not None:
        return tree_from_flat_row(_leaves_with_cuts(seed, branching, turns, cuts), branching)

    needs_a_cut = _shape_allows_a_cut(turns, branching)
    for attempt in count():  # The attempts are numbered 0, 1, 2 and so on, without a limit.
        leaves = _draw_payoffs(f"{seed} {list(branching)} {turns} {attempt}", prod(branching))
        if not needs_a_cut or _has_a_cut(tree_from_flat_row(leaves, branching), turns):
            break
    # The tree is made again, because `_has_a_cut` empties the tree that it checks.
    return tree_from_flat_row(leaves, branching)


def branching_by_level(branching: Sequence[int]) -> Sequence[int]:
    """Return how many children a vertex has on each level, given the numbers of --branching."""
    if not branching:
        return DEFAULT_BRANCHING
    if len(branching) == 1:
        return [branching[0]] * DEFAULT_LEVELS
    return branching


def _leaves_with_cuts(
    seed: str, branching: Sequence[int], turns: Sequence[Player], cuts: int
) -> list[int]:
    """Return leaves on which alpha-beta makes that many cuts, or raise InputError if none exist."""
    if prod(branching) > MAX_LEAVES_WITH_CUTS:
        raise InputError(
            f"--cuts works on trees of up to {MAX_LEAVES_WITH_CUTS:,} leaves.\n"
            "Use a smaller --branching."
        )
    planner = _planner_for(tuple(branching), tuple(turns))
    most = planner.most_cuts()
    if not 0 <= cuts <= most:
        possible = f"from 0 to {most} cuts" if most else "no cut"
        raise InputError(
            f"Alpha-beta can make {possible} on a tree of this shape.\n"
            "Change --cuts, or change the shape with --branching or --turn."
        )

    seed_text = f"{seed} {list(branching)} {list(turns)} cuts {cuts}"
    payoffs = sorted(_draw_payoffs(seed_text, prod(branching)))
    # `order` lists the leaves from the smallest payoff to the largest.
    order = order_leaves(planner, cuts, _generator_for(f"{seed_text} order"))
    payoff_of_leaf = dict(zip(order, payoffs, strict=True))
    return [payoff_of_leaf[leaf] for leaf in range(len(payoffs))]


@lru_cache(maxsize=1)
def _planner_for(branching: tuple[int, ...], turns: tuple[Player, ...]) -> CutPlanner:
    """Return the planner for a shape. It is cached, because worksheets in a set share a shape."""
    return CutPlanner(branching, turns)


def _generator_for(seed_text: str) -> Random:
    """Return a random number generator that depends only on the text."""
    digest = sha256(seed_text.encode(errors="backslashreplace")).hexdigest()
    return Random(int(digest, 16))


def _draw_payoffs(seed_text: str, leaf_count: int) -> list[int]:
    """Draw a different whole number for each leaf. With up to 99 leaves, no number is above 99."""
    # We normally draw from twice as many numbers as there are leaves.
    largest = max(FEWEST_NUMBERS_TO_DRAW_FROM, 2 * leaf_count)
    if leaf_count <= LARGEST_TWO_DIGIT_NUMBER:
        largest = min(largest, LARGEST_TWO_DIGIT_NUMBER)

    generator = _generator_for(seed_text)
    unused = list(range(1, largest + 1))
    payoffs = []
    for _ in range(leaf_count):
        # We avoid sample(), because only random() is sure to stay the same in every Python version.
        index = int(generator.random() * len(unused))
        payoffs.append(unused[index])
        # Remove the number by moving the last one into its place, which takes constant time.
        unused[index] = unused[-1]
        unused.pop()
    return payoffs


def _has_a_cut(root: WrittenVertex, turns: Sequence[Player]) -> bool:
    """Return whether alpha-beta makes at least one cut when it searches the tree.

    This check empties `root`, because `build` takes the children away as it copies them.
    """
    tree = WrittenTree()
    build(tree, root, turns)
    whole_tree = Subtree(tree, depth=inf, score=tree.payoff)
    root_at_level_0 = ROOT, 0  # A `Subtree` pairs each vertex with its level.
    # `Cut.EQUAL` is the usual rule, which cuts when α ≥ β.
    search = steps(whole_tree, root_at_level_0, Cut.EQUAL, Clock())
    return any(step.kind is StepKind.CUT for step in search)


def _shape_allows_a_cut(turns: Sequence[Player], branching: Sequence[int]) -> bool:
    """Return whether any tree of this shape has a cut.

    A cut needs a level where Max has a choice, and a level where Min has a choice. No chance level
    may lie between those two levels, because α and β start afresh below a chance vertex.
    """
    players_with_a_choice: set[Player] = set()
    for player, child_count in zip(turns, branching, strict=True):
        if player == CHANCE:
            players_with_a_choice.clear()
        elif child_count > 1:
            players_with_a_choice.add(player)
        if len(players_with_a_choice) == 2:
            return True
    return False
