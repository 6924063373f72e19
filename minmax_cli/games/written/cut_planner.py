"""Work out the most cuts that alpha-beta can make on a tree of a given shape, for --cuts.

A *cut* happens when alpha-beta stops searching a vertex early. Pruning several children at once is
still one cut. For example, max(min(a, b), min(c, d)) has at most one cut, which prunes the leaf d:

>>> from minmax_cli.game import MAX, MIN
>>> CutPlanner(branching=[2, 2], turns=[MAX, MIN]).most_cuts()
1

Alpha-beta only compares values. So all that matters about a vertex is its *outcome*: whether its
value is below α, between α and β, or above β. This module tries every outcome for every child, and
stores the most cuts in a table. `exact_cuts.py` uses the table to make a random tree.

A seed must give the same random tree in every release. So do not change the order in which
`CutPlanner.choices` yields its results.
"""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from minmax_cli.game import CHANCE, MAX, Player

# The three outcomes: a value below α, a value between α and β, and a value above β.
BELOW, BETWEEN, ABOVE = -1, 0, 1


class Goal(NamedTuple):
    """The outcome that we want a vertex to have, and what the search knows about α and β there."""

    outcome: int
    #: False while α is still -∞.
    has_alpha: bool = False
    #: False while β is still +∞.
    has_beta: bool = False
    #: Whether a child of this vertex has already returned a value between α and β.
    has_improved: bool = False

    def after_improving(self, player: Player) -> "Goal":
        """Return the goal after a child has raised Max's α or lowered Min's β."""
        if player == MAX:
            return self._replace(has_alpha=True, has_improved=True)
        return self._replace(has_beta=True, has_improved=True)

    def for_child(self, outcome: int) -> "Goal":
        """Return a child's goal. The child inherits α and β, but not `has_improved`."""
        return Goal(outcome, self.has_alpha, self.has_beta)

    @property
    def is_possible(self) -> bool:
        """Whether the outcome can happen. No value is below -∞ or above +∞."""
        if self.outcome == BELOW:
            return self.has_alpha
        if self.outcome == ABOVE:
            return self.has_beta
        return True


# At the root, α is -∞ and β is +∞, so every value lies between them.
ROOT_GOAL = Goal(BETWEEN)


class Choice(NamedTuple):
    """An outcome for a vertex's next child, with the cuts that the outcome allows."""

    child_goal: Goal
    #: 1 if the outcome causes a cut at the vertex itself, and otherwise 0.
    cuts_here: int
    #: The most cuts that are possible in this child's subtree.
    most_in_child: int
    #: The most cuts that are possible while the vertex searches its remaining children.
    most_in_later_children: int

    @property
    def most_in_total(self) -> int:
        return self.cuts_here + self.most_in_child + self.most_in_later_children


class CutPlanner:
    """Knows how many cuts are possible in a tree of one shape.

    The option --cuts may ask for any exact number of cuts, but the planner stores only the largest
    number. That is enough, because of this claim: if a search can make n cuts, then it can also
    make any number from 0 to n. Here a *search* goes through the remaining children of one vertex.

    The search can always make 0 cuts. We choose the values so that no child before the last one
    ends the search of its parent. Then no child is ever pruned.

    For the other numbers, the proof is by induction on the size of the search. For the next child,
    take the `Choice` that gives the most cuts. That leaves two smaller searches: one inside the
    next child, and one through the later children. By induction, each can make any number of cuts
    from 0 to its own largest number. So the whole search can make any number from `cuts_here` to
    `most_in_total`. That range covers every number from 1 up, because `cuts_here` is at most 1.
    """

    def __init__(self, branching: Sequence[int], turns: Sequence[Player]) -> None:
        """Fill in the table of the most cuts, from the bottom level up.

        `branching[n]` is the number of children of a vertex on level n, and `turns[n]` is the
        player who moves there: MAX, MIN or CHANCE. The root is on level 0.
        """
        self.branching = branching
        self.turns = turns
        # The most cuts that the search of a vertex can still make. The key is the vertex's level,
        # the number of children that are left to search, and the vertex's goal.
        self._table: dict[tuple[int, int, Goal], int] = {}

        # List every goal: each outcome, with each setting of the three flags of `Goal`.
        flags = (False, True)
        goals = [Goal(*fields) for fields in product((BELOW, BETWEEN, ABOVE), flags, flags, flags)]
        for level in reversed(range(len(branching))):
            if turns[level] == CHANCE:
                # An average needs every child's exact value. So each child of a chance vertex is
                # searched like the root, with an infinite α and β.
                most = branching[level] * self.most_cuts(level + 1, ROOT_GOAL)
                self._table |= {(level, branching[level], goal): most for goal in goals}
                continue
            for children_left, goal in product(range(1, branching[level] + 1), goals):
                choices = self.choices(level, children_left, goal)
                most = max((choice.most_in_total for choice in choices), default=0)
                self._table[level, children_left, goal] = most

    def most_cuts(self, level: int = 0, goal: Goal = ROOT_GOAL) -> int:
        """Return the most cuts in the subtree of a vertex that must reach the goal."""
        if level == len(self.branching):
            return 0
        return self._table[level, self.branching[level], goal]

    def choices(self, level: int, children_left: int, goal: Goal) -> Iterator[Choice]:
        """Yield the outcomes that a vertex's next child may have.

        An outcome is left out if it would stop the vertex from reaching `goal`.
        """
        player = self.turns[level]
        # For Max, a value above β is too good, because Min would never allow it. A value below α is
        # no better than what Max already has. For Min, the two outcomes swap roles.
        too_good, no_better = (ABOVE, BELOW) if player == MAX else (BELOW, ABOVE)
        is_last = children_left == 1

        for outcome in (no_better, BETWEEN, too_good):
            child_goal = goal.for_child(outcome)
            if not child_goal.is_possible:
                continue
            most_in_child = self.most_cuts(level + 1, child_goal)
            if outcome == too_good:
                # This child ends the search of the vertex, and makes the vertex too good as well.
                if goal.outcome == too_good:
                    # Ending the search counts as a cut only if a child is left to prune.
                    cuts_here = 0 if is_last else 1
                    yield Choice(child_goal, cuts_here, most_in_child, most_in_later_children=0)
                continue
            if outcome == BETWEEN and goal.outcome == no_better:
                continue  # This child would make the vertex better than its goal allows.

            next_goal = goal.after_improving(player) if outcome == BETWEEN else goal
            if not is_last:
                most_later = self._table[level, children_left - 1, next_goal]
            else:
                # This is the last child, so the vertex's own outcome is now known. That outcome is
                # BETWEEN if any child was BETWEEN. The outcome must match the goal.
                final_outcome = BETWEEN if next_goal.has_improved else no_better
                if final_outcome != goal.outcome:
                    continue
                most_later = 0
            yield Choice(
                child_goal,
                cuts_here=0,
                most_in_child=most_in_child,
                most_in_later_children=most_later,
            )
