"""Order the children of one vertex so that alpha-beta evaluates the fewest leaves.

Think of a vertex where Max moves. Each child has a value, which we call its *gain*. The search has
a *threshold*, α, which rises whenever a child's gain exceeds it. When the threshold reaches β, the
search *cuts*: it skips the remaining children. The class `Siblings` negates the numbers where Min
moves, so this module can treat both players as Max.

A child's *cost* is the number of leaves that are evaluated in its subtree. A higher threshold never
makes a cost larger. So we start the order with a *deciding child*, which makes all the later
children as cheap as they can be:

- If some children cause a cut, they are the deciding children. Every later child then costs 0.
- Otherwise the children with the highest gain are the deciding children. Every later child is then
  searched at the highest possible threshold.

For example, let β = 5 and let the children be min(1, 2), min(6, 8) and the leaf 7. The last two
both cause a cut. The leaf 7 goes first, because it costs one leaf and min(6, 8) costs two.

Could another child go first, to raise the threshold and so make the deciding child cheaper? No,
for two reasons together:

- That other child would leave the threshold below the deciding child's gain.
- A subtree in its own best order costs the same at every threshold below its gain. For example,
  min(6, 8) costs two leaves whether the threshold is 0 or 4.

The second reason is a fact about ordinary alpha-beta. With the option --bounds, alpha-beta can also
cut at a vertex where chance moves, and we do not rely on that fact. So with --bounds we also try
the orders in which other children come before the deciding child.
"""

from typing import NamedTuple

from minmax_cli.engine.child_order import Child, Siblings
from minmax_cli.game import Value


class _Prefix(NamedTuple):
    """The first few children of an order.

    A child is cheapest when it comes after a deciding child. Call that cost the child's *late
    cost*. The child's *extra cost* is how much more it costs in its actual place. If a prefix ends
    with a deciding child, no later child has an extra cost. So the whole order costs:

        the late costs of all the children + the extra costs of the children in the prefix

    The first term is the same for every order, so we only have to compare the extra costs.
    """

    extra_cost: int
    children: list[Child]


def best_order(siblings: Siblings, has_payoff_bounds: bool) -> list[Child]:
    """Return an order in which the fewest leaves are evaluated.

    `has_payoff_bounds` says whether the user gave the lowest and highest payoff with --bounds.
    """
    # The gains that would raise the threshold without causing a cut, from lowest to highest.
    gains_that_raise_threshold = siblings.gains_that_raise_threshold()
    deciding = [child for child in siblings.children if siblings.causes_cut(child)]
    if deciding:
        final_threshold = None  # After a cut, no child is searched at any threshold.
        non_deciding_gains = gains_that_raise_threshold
    elif gains_that_raise_threshold:
        final_threshold = gains_that_raise_threshold[-1]  # The highest gain becomes the threshold.
        non_deciding_gains = gains_that_raise_threshold[:-1]
        deciding = siblings.with_gain(final_threshold)
    else:
        return siblings.children  # The threshold never changes, so every order costs the same.

    # For each threshold, the cheapest prefix that reaches that threshold. Without --bounds, this
    # holds only the empty prefix, so a deciding child will come first.
    prefixes = {siblings.first_threshold: _Prefix(0, [])}
    if has_payoff_bounds:
        for gain in non_deciding_gains:
            # A child with this gain raises the threshold to the same number.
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
