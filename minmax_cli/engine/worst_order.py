"""Order the children of one vertex so that alpha-beta evaluates the most leaves.

Think of a vertex where Max moves. Each child has a value, which we call its *gain*. The search has
a *threshold*, α, which rises whenever a child's gain exceeds it. When the threshold reaches β, the
search *cuts*: it skips the remaining children. The class `Siblings` negates the numbers where Min
moves, so this module can treat both players as Max.

A child's *cost* is the number of leaves that are evaluated in its subtree. A higher threshold can
make a child cheaper, and never makes it costlier. For example, min(1, 2) costs two leaves at the
threshold 0, but only one leaf at the threshold 3.

So in the worst order, a child that does not raise the threshold comes as early as it can. Only one
choice remains: which children raise the threshold. We choose by dynamic programming. We go through
the possible thresholds from low to high, and keep the costliest way to reach each.
"""

from typing import NamedTuple

from minmax_cli.engine.child_order import Child, Siblings
from minmax_cli.game import Value


class _Prefix(NamedTuple):
    """The first few children of an order, and their total cost."""

    cost: int
    children: list[Child]


def worst_order(siblings: Siblings) -> list[Child]:
    """Return an order in which the most leaves are evaluated."""
    first_threshold = siblings.first_threshold  # This is α before any child is searched.
    cutting = []
    # The children that cause no cut are grouped by their gain. A child whose gain is below the
    # first threshold joins the group of the first threshold.
    groups: dict[Value, list[Child]] = {first_threshold: []}
    for child in siblings.children:
        if siblings.causes_cut(child):
            cutting.append(child)
        else:
            groups.setdefault(max(first_threshold, siblings.gain(child)), []).append(child)

    # `costliest[t]` is the costliest order of all the children whose gain is at most t. After
    # those children, the threshold is t.
    lowest_group = groups[first_threshold]
    lowest_group_cost = _total_cost(siblings, lowest_group, first_threshold)
    costliest = {first_threshold: _Prefix(lowest_group_cost, lowest_group)}
    # Go through the higher thresholds that can be reached without a cut, lowest first.
    for threshold in siblings.gains_that_raise_threshold():
        costliest[threshold] = _costliest_way_to_reach(threshold, siblings, groups, costliest)

    if not cutting:
        highest_threshold = max(costliest)
        return costliest[highest_threshold].children

    # Try each cutting child after each prefix. The children after the cut cost nothing.
    options = []
    for child in cutting:
        for threshold, prefix in costliest.items():
            cost = prefix.cost + siblings.cost(child, threshold)
            options.append(_Prefix(cost, [*prefix.children, child]))
    up_to_the_cut = max(options, key=lambda option: option.cost)
    return siblings.order_starting_with(up_to_the_cut.children)


def _costliest_way_to_reach(
    target: Value,
    siblings: Siblings,
    groups: dict[Value, list[Child]],
    costliest: dict[Value, _Prefix],
) -> _Prefix:
    """Return the costliest order of the children whose gain is at most the threshold `target`.

    The order has three parts, and we try every choice of the first two:

    1. The costliest order for some lower threshold, which is taken from `costliest`.
    2. One child that raises the threshold to `target`. It is searched at the lower threshold.
    3. The remaining children. They are searched with the threshold at `target`.
    """
    result = _Prefix(0, [])  # Any real order costs at least one leaf, and so replaces this one.
    # The children of parts 2 and 3, and what they would cost if all were in part 3.
    remaining = list(groups[target])
    remaining_cost = _total_cost(siblings, remaining, target)
    # `costliest` was filled from the lowest threshold up, so this loop goes from the highest down.
    for threshold, prefix in reversed(costliest.items()):
        for raising_child in groups[target]:
            cost_in_part_2 = siblings.cost(raising_child, threshold)
            cost_in_part_3 = siblings.cost(raising_child, target)
            cost = prefix.cost + cost_in_part_2 + (remaining_cost - cost_in_part_3)
            if cost > result.cost:
                followers = [child for child in remaining if child is not raising_child]
                result = _Prefix(cost, [*prefix.children, raising_child, *followers])
        if threshold != siblings.first_threshold:
            # In the next round, part 1 is shorter: it lacks the children in `groups[threshold]`.
            # Those children move to part 3.
            remaining += groups[threshold]
            remaining_cost += _total_cost(siblings, groups[threshold], target)
    return result


def _total_cost(siblings: Siblings, children: list[Child], threshold: Value) -> int:
    return sum(siblings.cost(child, threshold) for child in children)
