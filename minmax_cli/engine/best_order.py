"""Order the children of one vertex so that alpha-beta evaluates the fewest leaves.

Think of a vertex where Max moves. Each child has a value, which we call its *gain*. The search has
a *threshold*, α, which rises whenever a child's gain exceeds it. When the threshold reaches β, the
search *cuts*: it skips the remaining children. The class `Siblings` negates the numbers where Min
moves, so this module can treat both players as Max.

A child's *cost* is the number of leaves that are evaluated in its subtree. A higher threshold never
makes a cost larger. So a good order starts with a *deciding child*:

- If some children cause a cut, they are the deciding children. Every later child then costs 0.
- Otherwise the children with the highest gain are the deciding children. Every later child is then
  searched at the highest possible threshold.

For example, let β = 5 and let the children be min(1, 2), min(6, 8) and the leaf 7. The last two
both cause a cut. The leaf 7 goes first, because it costs one leaf and min(6, 8) costs two.

There is one exception. A tree may have *chance vertices*, where a random event such as the roll of
a die picks the move. If the user gives the lowest and highest payoff with --bounds, alpha-beta can
cut at a chance vertex too. A higher threshold makes that cut come sooner. So it may pay to search a
cheap child first, to raise the threshold before the deciding child. With --bounds, we try those
orders as well.
"""

from typing import NamedTuple

from minmax_cli.engine.child_order import Child, Siblings
from minmax_cli.game import Value


class _Prefix(NamedTuple):
    """The first few children of an order. A complete prefix ends with a deciding child.

    Every child costs the least when it comes after a deciding child. Call that cost the child's
    *late cost*. The children outside the prefix pay just their late costs, and the children in the
    prefix pay something extra. So the cost of a whole order is:

        the late costs of all the children + the extra cost of the prefix

    The first term is the same for every order, so we only have to compare the extra costs.
    """

    extra_cost: int
    children: list[Child]


def best_order(siblings: Siblings, has_payoff_bounds: bool) -> list[Child]:
    """Return an order in which the fewest leaves are evaluated.

    `has_payoff_bounds` says whether the user gave the lowest and highest payoff with --bounds.
    """
    # The gains that would raise the threshold without causing a cut, from lowest to highest.
    raising_gains = siblings.raising_gains()
    deciding = [child for child in siblings.children if siblings.causes_cut(child)]
    # `final_threshold` is the threshold after a deciding child, or None if that child cuts.
    if deciding:
        final_threshold = None
        non_deciding_gains = raising_gains
    elif raising_gains:
        final_threshold = raising_gains[-1]
        non_deciding_gains = raising_gains[:-1]
        deciding = siblings.with_gain(final_threshold)
    else:
        return siblings.children  # The threshold never changes, so every order costs the same.

    # For each threshold, the cheapest prefix that reaches that threshold.
    prefixes = {siblings.first_threshold: _Prefix(0, [])}
    if has_payoff_bounds:
        for gain in non_deciding_gains:
            candidates = siblings.with_gain(gain)
            prefixes[gain] = _cheapest_extension(siblings, prefixes, candidates, final_threshold)
    best_prefix = _cheapest_extension(siblings, prefixes, deciding, final_threshold)
    return siblings.order_starting_with(best_prefix.children)


def _cheapest_extension(
    siblings: Siblings,
    prefixes: dict[Value, _Prefix],
    candidates: list[Child],
    final_threshold: Value | None,
) -> _Prefix:
    """Append each candidate to each prefix, and return the result with the least extra cost."""
    options = []
    for child in candidates:
        late_cost = 0 if final_threshold is None else siblings.cost(child, final_threshold)
        for threshold, prefix in prefixes.items():
            extra_cost = siblings.cost(child, threshold) - late_cost
            options.append(_Prefix(prefix.extra_cost + extra_cost, [*prefix.children, child]))
    return min(options, key=lambda option: option.extra_cost)
