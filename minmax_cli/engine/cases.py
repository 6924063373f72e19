"""Define `Case`, one part of the answer for a tree in which some leaves pay an unknown amount x.

With `--unknown x`, the value of a tree depends on x. For example, min(x, 5) is worth x when x is
below 5, and 5 when x is above 5. Each such range of x is a case. `unknown.py` finds the cases, and
the screens show one row for each case.

This module also names two types of callback, with which `unknown.py` finds the leaves that
alpha-beta prunes in each case.
"""

from collections.abc import Callable
from typing import NamedTuple

from minmax_cli.game import AnyMove, AnyState, Value

# The slope a and the offset b of the expression a·x + b.
Formula = tuple[Value, Value]

# A function that returns the payoff of a leaf, once a number has been chosen for x.
LeafPayoff = Callable[[AnyState], Value]
# A function that runs alpha-beta with the given payoffs, and returns the leaves that were pruned.
# `minmax tree --alpha-beta` supplies this function.
PrunedLeafFinder = Callable[[LeafPayoff], list[AnyState]]


class Case(NamedTuple):
    """The answer for the values of x from `low` to `high`."""

    low: Value
    low_included: bool
    high: Value
    high_included: bool
    #: The tree's value in this range.
    formula: Formula
    #: The best moves in this range.
    best: list[AnyMove]
    #: The leaves that alpha-beta prunes in this range, or None if that was not asked.
    pruned: list[AnyState] | None
