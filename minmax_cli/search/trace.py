"""Alpha-beta with its working shown: the search of `textbook.alphabeta`, with a record kept."""

from math import inf
from typing import Any, NamedTuple

from minmax_cli.core.rules import MAX, AnyGame, Player, Value
from minmax_cli.search.clock import Clock


class Visit(NamedTuple):
    """A visited vertex. Whatever was pruned below it, its real value is from `least` to `most`."""

    value: Value  # the number that was backed up, which is always one of the two
    least: Value
    most: Value
    children: tuple["Visit", ...] = ()  # those that were visited

    @property
    def bound(self) -> str:
        if self.least == self.most:
            return "exact"
        return "lower" if self.value == self.least else "upper"


class Cut(NamedTuple):
    path: tuple[tuple[Any, Any], ...]  # each state and move that lead to the vertex
    player: Player  # who moves there
    alpha: Value
    beta: Value
    pruned: int  # children


class Trace:
    def __init__(self, game: AnyGame, root: Any, strict: bool, clock: Clock) -> None:
        """Search from the root. A `strict` search cuts at α > β, and any other at α ≥ β."""
        self.cuts: list[Cut] = []
        self.visited = self.leaves_evaluated = 0
        self._game, self._strict, self._clock = game, strict, clock
        self._path: list[tuple[Any, Any]] = []
        self.root = self._visit(root, -inf, inf)

    def _visit(self, state: Any, alpha: Value, beta: Value) -> Visit:
        game = self._game
        self._clock.tick()
        self.visited += 1
        if game.is_leaf(state):
            self.leaves_evaluated += 1
            payoff = game.payoff(state)
            return Visit(payoff, payoff, payoff)

        player, moves = game.turn(state), game.moves(state)
        children = []
        for move in moves:
            self._path.append((state, move))
            children.append(self._visit(game.result(state, move), alpha, beta))
            self._path.pop()
            if player == MAX:
                alpha = max(alpha, children[-1].value)
            else:
                beta = min(beta, children[-1].value)
            if alpha > beta or (alpha == beta and not self._strict):
                break

        least, most = [child.least for child in children], [child.most for child in children]
        if pruned := len(moves) - len(children):
            self.cuts.append(Cut(tuple(self._path), player, alpha, beta, pruned))
            least.append(-inf)  # a pruned child could be worth anything
            most.append(inf)
        best = max if player == MAX else min
        value = best(child.value for child in children)
        return Visit(value, best(least), best(most), tuple(children))
