"""--order best and --order worst, compared with every ordering of small trees."""

import random
from itertools import permutations, product
from math import factorial, inf, prod

import pytest

from minmax_cli.engine.clock import Clock
from minmax_cli.engine.steps import Cut, StepKind, steps
from minmax_cli.engine.subtree import Subtree
from minmax_cli.games.registry import set_up
from tests.helpers import json_of, output_of
from tests.trees import functions, mixed_tree

MAX_ORDERINGS = 300


def count_orderings(node):
    own = 1 if node.player == "chance" else factorial(len(node.children))
    return own * prod(map(count_orderings, node.children))


def small_trees(rng, players, number):
    trees = []
    while len(trees) < number:
        tree = mixed_tree(rng, rng.choice([3, 4]), players)
        if 12 <= count_orderings(tree) <= MAX_ORDERINGS:
            trees.append(tree)
    return trees


def leaves_in_every_ordering(text, cut, **options):
    """Run the traced search once for each way to order the moves of Max and Min."""
    history = set_up(text, **options)
    game, root = history.game, (history.state, 0)
    tree = Subtree(game, inf, game.payoff)
    choices = [
        node
        for level in tree.levels(root)
        for node in level
        if tree.moves(node) and tree.turn(node)
    ]
    for orders in product(*(permutations(tree.moves(node)) for node in choices)):
        order_at = dict(zip(choices, orders, strict=True))
        ordered = Subtree(game, inf, game.payoff, [order_at.get])
        yield sum(step.kind is StepKind.LEAF for step in steps(ordered, root, Cut(cut), Clock()))


def leaves_evaluated(text, order, options=""):
    return json_of(f"tree -d all --alpha-beta --order {order} {options}", text)["leaves_evaluated"]


@pytest.mark.slow
@pytest.mark.parametrize("cut", ["equal", "strict"])
@pytest.mark.parametrize(
    ("players", "bounds"),
    [
        (("max", "min"), None),
        (("max", "min"), "-4,4"),
        (("max", "min", "max", "min", "chance"), None),
        (("max", "min", "chance"), "-4,4"),
    ],
)
def test_best_and_worst_are_the_extremes_of_all_orderings(players, bounds, cut):
    options = f"--cut {cut} --bounds {bounds}" if bounds else f"--cut {cut}"
    for tree in small_trees(random.Random(f"{players}{bounds}{cut}"), players, 30):
        text = functions(tree)
        counts = list(leaves_in_every_ordering(text, cut, bounds=bounds))
        assert leaves_evaluated(text, "best", options) == min(counts), text
        assert leaves_evaluated(text, "worst", options) == max(counts), text


def test_the_best_order_takes_the_cheapest_cut_and_not_the_best_move():
    assert leaves_evaluated("min(1,max(2,min(4,8)))", "best") == 2


def test_the_worst_order_can_start_with_the_best_move():
    # Searching the leaf 3 first would prune a leaf of min(1,2).
    assert leaves_evaluated("max(3,max(5,min(1,2)))", "worst") == 4


@pytest.mark.slow
@pytest.mark.parametrize("order", ["best", "worst"])
def test_a_position_is_ordered_separately_on_each_path_to_it(order):
    """A board's tree merges the paths to a position. The same tree as text merges nothing."""
    board = "X../.O./..X"
    text = output_of(f"tree {board} -d all --format json")
    as_text = json_of(f"tree --game tree --file - -d all --alpha-beta --order {order}", typed=text)
    assert leaves_evaluated(board, order) == as_text["leaves_evaluated"]


def test_the_best_order_of_a_uniform_tree_reaches_the_bound_of_knuth_and_moore():
    leaves = leaves_evaluated("--random=1", "best", "--branching 3,3,3,3")
    assert leaves == 3**2 + 3**2 - 1
