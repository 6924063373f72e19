"""Order the leaves of a tree so that alpha-beta makes a chosen number of cuts, for --cuts.

A *cut* happens when alpha-beta stops searching a vertex early. We could try random trees until one
tree has the right number of cuts. But that would almost never find a rare number, such as 0 cuts in
a large tree. So this module imitates the search, and decides as it goes which leaves are larger.

For example, take max(min(a, b), min(c, d)), and suppose that we want one cut. After min(a, b),
α is the smaller of a and b. The search of min(c, d) has a cut only if c is below α. So we make c
smaller than both a and b. The pruned leaf d may have any size.

In general, each vertex has one of three *outcomes*: its value is BELOW α, BETWEEN α and β, or ABOVE
β. We pick the outcome of a vertex at random, before we make the vertex. A `CutPlanner` tells us
which outcomes still allow the requested number of cuts.

At a leaf, the outcome says which of the earlier leaves must be smaller, and which must be larger.
The result is a list of all the leaves, from the smallest to the largest. `random_leaves.py` then
picks payoffs that fit this order.

A seed must give the same tree in every release. So do not change how the random numbers are used.
"""

from math import prod
from random import Random
from typing import NamedTuple

from minmax_cli.game import CHANCE, MAX
from minmax_cli.games.written.cut_planner import BELOW, BETWEEN, ROOT_GOAL, Choice, CutPlanner, Goal

# A *group* is a list of leaves whose payoffs must be neighbours in the sorted list of all payoffs.
# Each leaf is given by its number, counted from 0 at the left. Usually a group is a single leaf.
#
# Larger groups are needed for chance vertices. The value of a chance vertex is an average, and is
# not the payoff of any one leaf. So we put all the leaves below the chance vertex into one group.
# The average lies between the group's smallest payoff and its largest. Any other leaf is smaller
# than the whole group or larger than the whole group, so we know how it compares with the average.
Group = list[int]


def order_leaves(planner: CutPlanner, cuts: int, generator: Random) -> list[int]:
    """Return the leaves' numbers, from the smallest payoff to the largest.

    `cuts` must be from 0 to `planner.most_cuts()`.
    """
    order: list[Group] = []
    search = _ImitatedSearch(planner, generator)
    # At the root, α is -∞ and β is +∞. So `ROOT_GOAL` asks for the outcome BETWEEN.
    search.make_vertex(level=0, goal=ROOT_GOAL, cuts=cuts, window=_Window(order))
    return [leaf for group in order for leaf in group]


class _Window(NamedTuple):
    """The window from α to β, given as two places in the ordered list of leaves."""

    #: The groups so far, from the smallest payoffs to the largest. Many windows share this list,
    #: which grows as leaves are made.
    order: list[Group]
    #: The group whose value is α, or None while α is -∞.
    alpha: Group | None = None
    #: The group whose value is β, or None while β is +∞.
    beta: Group | None = None


class _ImitatedSearch:
    """Goes through the vertices as alpha-beta would, and puts their leaves in order.

    To *make* a vertex is to add the leaves below it to the ordered list. No tree is stored.
    """

    def __init__(self, planner: CutPlanner, generator: Random) -> None:
        self._planner = planner
        self._generator = generator
        self._leaves_made = 0

    def make_vertex(self, level: int, goal: Goal, cuts: int, window: _Window) -> Group:
        """Make a vertex and its subtree, with exactly `cuts` cuts in the subtree.

        `goal.outcome` is the outcome that the vertex must have. The rest of `goal` records facts
        that the planner needs, such as whether α and β are still infinite.

        If the outcome is BETWEEN, return the group that holds the vertex's value. The caller uses
        that group as its new α or β. For any other outcome, the caller must ignore the result.
        """
        if level == len(self._planner.branching):
            return self._insert(self._new_leaf(), goal.outcome, window)
        if self._planner.turns[level] == CHANCE:
            return self._insert(self._make_children_of_chance(level, cuts), goal.outcome, window)
        return self._make_children_of_player(level, goal, cuts, window)

    def _make_children_of_player(self, level: int, goal: Goal, cuts: int, window: _Window) -> Group:
        player = self._planner.turns[level]
        best_group: Group = []
        for children_left in range(self._planner.branching[level], 0, -1):
            choice = self._pick_choice(level, children_left, goal, cuts)
            cuts -= choice.cuts_here
            cuts_in_child = self._cuts_for_child(
                cuts, choice.most_in_child, choice.most_in_later_children
            )
            cuts -= cuts_in_child
            child_group = self.make_vertex(level + 1, choice.child_goal, cuts_in_child, window)

            if choice.child_goal.outcome == BETWEEN:
                # The child is the best so far, so its value raises Max's α or lowers Min's β.
                best_group = child_group
                goal = goal.after_improving(player)  # This tells the planner about the new bound.
                if player == MAX:
                    window = window._replace(alpha=child_group)
                else:
                    window = window._replace(beta=child_group)
            elif choice.cuts_here:
                self._make_pruned_children(level, children_left - 1, window.order)
                break
        return best_group

    def _pick_choice(self, level: int, children_left: int, goal: Goal, cuts: int) -> Choice:
        """Pick a random outcome for a vertex's next child, so that `cuts` cuts stay possible.

        The planner offers a `Choice` for each outcome that the child may have.
        """
        suitable = []
        for choice in self._planner.choices(level, children_left, goal):
            # `cuts_here` is 1 if the child's outcome makes the vertex prune its later children.
            # Otherwise `cuts_here` is 0.
            fewest_cuts = choice.cuts_here
            # `most_in_total` also counts the cuts that this child and the later children can make.
            if fewest_cuts <= cuts <= choice.most_in_total:
                suitable.append(choice)
        return suitable[self._random_below(len(suitable))]

    def _make_children_of_chance(self, level: int, cuts: int) -> Group:
        """Put the subtree's leaves in an order of their own, and return them as one group."""
        order: list[Group] = []
        # An average needs exact values. So each child is searched like the root, with no α or β.
        most_in_child = self._planner.most_cuts(level + 1, ROOT_GOAL)
        for later_children in reversed(range(self._planner.branching[level])):
            cuts_in_child = self._cuts_for_child(
                cuts, most_in_child, later_children * most_in_child
            )
            cuts -= cuts_in_child
            self.make_vertex(level + 1, ROOT_GOAL, cuts_in_child, _Window(order))
        return [leaf for group in order for leaf in group]

    def _make_pruned_children(self, level: int, child_count: int, order: list[Group]) -> None:
        """Give the pruned leaves any places in the order, since the search never sees them."""
        for _ in range(child_count * prod(self._planner.branching[level + 1 :])):
            # With no α and no β, every place in the order is BETWEEN.
            self._insert(self._new_leaf(), BETWEEN, _Window(order))

    def _new_leaf(self) -> Group:
        self._leaves_made += 1
        return [self._leaves_made - 1]

    def _insert(self, group: Group, outcome: int, window: _Window) -> Group:
        """Put a group at a random place in the order: below α, between α and β, or above β."""
        order = window.order
        alpha_index = -1 if window.alpha is None else order.index(window.alpha)
        beta_index = len(order) if window.beta is None else order.index(window.beta)
        if outcome == BELOW:
            first, last = 0, alpha_index
        elif outcome == BETWEEN:
            first, last = alpha_index + 1, beta_index
        else:
            first, last = beta_index + 1, len(order)
        order.insert(first + self._random_below(last - first + 1), group)
        return group

    def _cuts_for_child(self, cuts: int, most_in_child: int, most_later: int) -> int:
        """Return how many of the remaining cuts the next child must make.

        The child gets a share in proportion to the most cuts that it can make. Suppose that 5 cuts
        remain, the child can make 3, and the later children can make 7. The child's share is then
        5 * 3 / 10 = 1.5. Adding a random number before dividing rounds that share to 1 or to 2.
        """
        if cuts == 0:
            return 0
        most = most_in_child + most_later
        return (cuts * most_in_child + self._random_below(most)) // most

    def _random_below(self, limit: int) -> int:
        # Python promises that only random() stays the same between versions.
        return int(self._generator.random() * limit)
