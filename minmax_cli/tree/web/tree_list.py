"""List the trees that a web page offers, each with its name in the page's menu.

Most pages have one tree, or one for each seed of `--random`.

With --unknown, a leaf's payoff is a letter such as x. The answer then has several *cases*, and each
case is a range such as 3 < x ≤ 5. The page cannot show a search of that tree step by step, because
the steps depend on x. So the page also offers an example tree for each case, in which x is replaced
by one number from the range.
"""

from collections.abc import Iterator, Sequence
from math import ceil, floor, inf
from typing import NamedTuple

from minmax_cli.engine.cases import Case
from minmax_cli.engine.engine import create_engine
from minmax_cli.engine.values import as_text, quotient
from minmax_cli.game import Value
from minmax_cli.tree.annotation import Tree, ValuedTree, annotate
from minmax_cli.tree.partial_tree import PartialTree
from minmax_cli.tree.view import Show
from minmax_cli.ui import words
from minmax_cli.ui.cases import case_rows


class NamedTree(NamedTuple):
    """A tree with its name in the page's menu, such as "Tree 3"."""

    name: str
    tree: Tree


def list_trees(trees: Sequence[Tree]) -> list[NamedTree]:
    """Name the given trees. If they have an unknown, add an example for each case."""
    first = trees[0]
    unknown = first.game.traits.unknown_name
    # With --show none the page has no values and no steps, so it needs no examples.
    if unknown and first.view.show is not Show.NONE:
        return [NamedTree(f"Any {unknown}", first), *_examples(first.partial_tree, unknown)]
    # With --random, each seed gives one tree. Otherwise the only tree is named "Tree None". Nobody
    # sees that name, because a page with only one tree hides its menu.
    return [NamedTree(f"Tree {tree.view.seed}", tree) for tree in trees]


def _examples(partial_tree: PartialTree, unknown: str) -> Iterator[NamedTree]:
    """Yield a tree for each case, with a name such as "x = 4, for 3 < x ≤ 5".

    `partial_tree` holds the vertices that the user asked to see, without their values.
    """
    # A *history* holds the game, and the moves that lead to the tree's root.
    history = partial_tree.history
    # Finding the tree's values gives us the cases.
    cases = ValuedTree(partial_tree.with_changes(show=Show.VALUES)).cases
    for case, row in zip(cases, case_rows(history, cases, words.SIGNS), strict=True):
        number = _simple_number_in(case)
        name = f"{unknown} = {as_text(number)}"
        if case.low != case.high:
            name += f", for {row.condition}"
        # Build the same tree with that number in place of the unknown, and solve it.
        new_history = history._replace(notation=history.notation.with_unknown_set_to(number))
        engine = create_engine(new_history.game, partial_tree.engine.clock)
        yield NamedTree(name, annotate(PartialTree(new_history, engine, partial_tree.view)))


def _simple_number_in(case: Case) -> Value:
    """Pick a number in a case's range. Prefer a whole number that is not at either end."""
    if case.low == -inf and case.high == inf:
        return 0
    if case.low == -inf:
        return ceil(case.high) - 1
    next_whole_number = floor(case.low) + 1
    if next_whole_number < case.high:
        return next_whole_number
    # No whole number is inside the range, so take the exact middle.
    return quotient(case.low + case.high, 2)
