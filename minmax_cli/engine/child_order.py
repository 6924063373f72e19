"""Count the leaves that alpha-beta evaluates below one vertex, for any order of its children.

Alpha-beta searches a vertex with a *window* (α, β). When α reaches β, the search skips the
remaining children, and that is called a *cut*. So the order of the children matters.

For example, let Max move with α = -∞ and β = 5. Let the children be A = min(1, 2), B = min(3, 4)
and the leaf C = 7. The child C causes a cut, because 7 ≥ β. A child's *cost* is the number of
leaves that alpha-beta evaluates in that child's subtree:

    Order     Costs       Why
    C, A, B   1           The cut comes at once. This is the best order.
    B, A, C   2 + 1 + 1   B raises α to 3, so A is cut after one leaf.
    A, B, C   2 + 2 + 1   α stays low for as long as possible. This is the worst order.

`best_order.py` and `worst_order.py` use these costs to choose an order.
"""

from collections.abc import Callable
from typing import NamedTuple

from minmax_cli.engine.steps import Cut
from minmax_cli.engine.subtree import Node, Window
from minmax_cli.game import MAX, AnyMove, Player, Value


class Child(NamedTuple):
    """A child of the vertex that is being ordered, with its minmax value."""

    move: AnyMove
    node: Node
    value: Value
    is_leaf: bool


class Plan(NamedTuple):
    """How alpha-beta searches one vertex, given one window."""

    leaves_evaluated: int
    #: The moves in the order of the search, each with its child's window. A pruned child has None.
    windows: dict[AnyMove, Window | None]


class Siblings:
    """The children of one vertex where Max or Min moves, as alpha-beta sees them in one window.

    To treat both players alike, this class takes values from the mover's point of view. A child's
    *gain* is its value if Max moves, and minus its value if Min moves. The *threshold* is the gain
    that the mover is already sure of: α for Max, and -β for Min. If a child's gain exceeds the
    threshold, the threshold rises to that gain. That narrows the window of the later children.
    """

    def __init__(
        self,
        player: Player,
        children: list[Child],
        window: Window,
        cut: Cut,
        leaves_below: Callable[[Node, Window], int],
    ) -> None:
        """Describe the vertex.

        `cut` is the rule for when to cut, which is either α ≥ β or α > β.
        `leaves_below(node, window)` must return the cost of a child that is not a leaf.
        """
        self.children = children
        self._player = player
        self._alpha, self._beta = window
        self._cut = cut
        self._leaves_below = leaves_below
        #: The threshold before any child is searched.
        self.first_threshold = self._alpha if player == MAX else -self._beta

    def gain(self, child: Child) -> Value:
        return self._player * child.value  # The player is +1 for Max and -1 for Min.

    def _window(self, threshold: Value) -> Window:
        """Return the window of a child that is searched when the mover has this threshold."""
        return (threshold, self._beta) if self._player == MAX else (self._alpha, -threshold)

    def causes_cut(self, child: Child) -> bool:
        threshold = max(self.first_threshold, self.gain(child))
        return self._cut.applies(*self._window(threshold))

    def cost(self, child: Child, threshold: Value) -> int:
        """Return how many leaves are evaluated below a child that is searched at the threshold."""
        if child.is_leaf:
            return 1
        return self._leaves_below(child.node, self._window(threshold))

    def plan_for_order(self, order: list[Child]) -> Plan:
        """Follow alpha-beta through the children in the given order."""
        windows: dict[AnyMove, Window | None] = {child.move: None for child in order}
        threshold = self.first_threshold
        leaves = 0
        for child in order:
            windows[child.move] = self._window(threshold)
            leaves += self.cost(child, threshold)
            if self.causes_cut(child):
                break
            threshold = max(threshold, self.gain(child))
        return Plan(leaves, windows)

    def gains_that_raise_threshold(self) -> list[Value]:
        """Return the gains that raise the threshold without causing a cut, lowest first."""
        gains = {self.gain(child) for child in self.children if not self.causes_cut(child)}
        return sorted(gain for gain in gains if gain > self.first_threshold)

    def with_gain(self, gain: Value) -> list[Child]:
        """Return the children that have exactly this gain."""
        return [child for child in self.children if self.gain(child) == gain]

    def order_starting_with(self, first_children: list[Child]) -> list[Child]:
        """Return the given children, followed by all the others."""
        used = {child.move for child in first_children}
        return first_children + [child for child in self.children if child.move not in used]
