"""A depth-first search as the steps that it takes. Every account of a search is made from these.

It is the search of `textbook.py`, which stays apart so that each can check the other.
"""

from collections.abc import Generator, Iterator
from enum import Enum
from math import inf
from typing import NamedTuple

from minmax_cli.core.game import AnyMove, AnyState
from minmax_cli.core.values import CHANCE, MAX, MIN, Player, Value, back_up
from minmax_cli.search.clock import Clock
from minmax_cli.search.subtree import Node, Subtree

Path = tuple[AnyMove, ...]  # the moves from the root

BEFORE_ANY_CHILD: dict[Player, Value] = {MAX: -inf, MIN: inf, CHANCE: 0}


class StepKind(Enum):
    ENTER = "enter"
    LEAF = "leaf"
    UPDATE = "update"  # after each child
    CUT = "cut"
    RETURN = "return"


class Bound(Enum):
    """What a number tells of a vertex's real value."""

    EXACT = "exact"
    LOWER = "lower"
    UPPER = "upper"


class Cut(Enum):
    """When alpha-beta stops at a vertex."""

    EQUAL = "equal"  # at α ≥ β
    STRICT = "strict"  # at α > β

    def applies(self, alpha: Value, beta: Value) -> bool:
        return alpha >= beta if self is Cut.EQUAL else alpha > beta


class Step(NamedTuple):
    kind: StepKind
    path: Path
    node: Node
    alpha: Value
    beta: Value
    #: The best number so far, or at a chance vertex the sum so far. None on entering.
    value: Value | None = None
    #: Whatever is still unseen below the vertex, its real value lies between these.
    least: Value = -inf
    most: Value = inf

    @property
    def state(self) -> AnyState:
        return self.node[0]

    @property
    def bound(self) -> Bound | None:
        """None where `value` tells nothing yet."""
        if self.least == self.most:
            return Bound.EXACT
        if self.value == self.least:
            return Bound.LOWER
        return Bound.UPPER if self.value == self.most else None


def steps(tree: Subtree, root: Node, cut: Cut | None, clock: Clock) -> Iterator[Step]:
    """Those of alpha-beta, or with no `cut` those of plain minmax."""

    def visit(node: Node, path: Path, alpha: Value, beta: Value) -> Generator[Step, None, Step]:
        """A vertex's steps. It returns the last of them."""
        clock.tick()
        if tree.is_leaf(node):
            payoff = tree.payoff(node)
            yield (step := Step(StepKind.LEAF, path, node, alpha, beta, payoff, payoff, payoff))
            return step
        yield (step := Step(StepKind.ENTER, path, node, alpha, beta))
        player, moves = tree.turn(node), tree.moves(node)
        # What the children seen so far back up to: their numbers, and the ends of their ranges.
        value = least = most = BEFORE_ANY_CHILD[player]
        for seen, move in enumerate(moves, 1):
            window = (-inf, inf) if player == CHANCE else (alpha, beta)
            child = yield from visit(tree.result(node, move), (*path, move), *window)
            assert child.value is not None
            weights = (1, tree.probability(node, move)) if player == CHANCE else ()
            value = back_up(player, (value, child.value), weights)
            least = back_up(player, (least, child.least), weights)
            most = back_up(player, (most, child.most), weights)
            if player == MAX:
                alpha = max(alpha, value)
            elif player == MIN:
                beta = min(beta, value)
            # A child not yet seen could be worth anything.
            known = least if player == MAX else -inf, most if player == MIN else inf
            yield (step := Step(StepKind.UPDATE, path, node, alpha, beta, value, *known))
            if cut and seen < len(moves) and cut.applies(alpha, beta):
                yield step._replace(kind=StepKind.CUT)
                least, most = known
                break
        yield (step := Step(StepKind.RETURN, path, node, alpha, beta, value, least, most))
        return step

    yield from visit(root, (), -inf, inf)
