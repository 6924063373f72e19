"""A depth-first search as the steps that it takes. Every account of a search is made from these.

It is the search of `textbook.py`, which stays apart so that each can check the other.
"""

from collections.abc import Generator, Iterator
from math import inf
from typing import Any, NamedTuple

from minmax_cli.core.rules import AnyRules
from minmax_cli.core.values import CHANCE, MAX, MIN, Player, Value, back_up
from minmax_cli.search.clock import Clock

Path = tuple[Any, ...]  # the moves from the root

BEFORE_ANY_CHILD: dict[Player, Value] = {MAX: -inf, MIN: inf, CHANCE: 0}


class Step(NamedTuple):
    kind: str  # enter, leaf, update (after each child), cut or return
    path: Path
    state: Any
    alpha: Value
    beta: Value
    #: The best number so far, or at a chance vertex the sum so far. None on entering.
    value: Value | None = None
    #: Whatever is still unseen below the vertex, its real value lies between these.
    least: Value = -inf
    most: Value = inf

    @property
    def bound(self) -> str | None:
        """What `value` tells of the real value: exact, lower, upper, or nothing yet."""
        if self.least == self.most:
            return "exact"
        if self.value == self.least:
            return "lower"
        return "upper" if self.value == self.most else None


def steps(game: AnyRules, root: Any, cut: str | None, clock: Clock) -> Iterator[Step]:
    """`cut` is "equal" to cut at α ≥ β, "strict" to cut at α > β, or None for plain minmax."""

    def visit(state: Any, path: Path, alpha: Value, beta: Value) -> Generator[Step, None, Step]:
        """A vertex's steps. It returns the last of them."""
        clock.tick()
        if game.is_leaf(state):
            payoff = game.payoff(state)
            yield (step := Step("leaf", path, state, alpha, beta, payoff, payoff, payoff))
            return step
        yield (step := Step("enter", path, state, alpha, beta))
        player, moves = game.turn(state), game.moves(state)
        # What the children seen so far back up to: their numbers, and the ends of their ranges.
        value = least = most = BEFORE_ANY_CHILD[player]
        for seen, move in enumerate(moves, 1):
            window = (-inf, inf) if player == CHANCE else (alpha, beta)
            child = yield from visit(game.result(state, move), (*path, move), *window)
            assert child.value is not None
            weights = (1, game.probability(state, move)) if player == CHANCE else ()
            value = back_up(player, (value, child.value), weights)
            least = back_up(player, (least, child.least), weights)
            most = back_up(player, (most, child.most), weights)
            if player == MAX:
                alpha = max(alpha, value)
            elif player == MIN:
                beta = min(beta, value)
            # A child not yet seen could be worth anything.
            known = least if player == MAX else -inf, most if player == MIN else inf
            yield (step := Step("update", path, state, alpha, beta, value, *known))
            if cut and seen < len(moves) and (alpha > beta or (alpha == beta and cut == "equal")):
                yield step._replace(kind="cut")
                least, most = known
                break
        yield (step := Step("return", path, state, alpha, beta, value, least, most))
        return step

    yield from visit(root, (), -inf, inf)
