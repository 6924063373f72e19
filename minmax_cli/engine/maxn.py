"""Solve a tree in which each leaf has a payoff for each of several players (`--players`).

The method is max^n (Luckhardt and Irani, 1986). The value of a vertex is a tuple with one payoff
for each player. The player to move takes the child in which their own payoff is highest. If several
children tie, the player takes the first.

In the example below, player 1 has two moves. After one move, player 2 would choose (4, 3). After
the other move, player 2 would choose (2, 5). Player 1 prefers 4 to 2, so the value is (4, 3):

    >>> from minmax_cli import analyze
    >>> analyze("[[(1, 2), (4, 3)], [(6, 1), (2, 5)]]", players=2).value
    (4, 3)
"""

from collections.abc import Callable
from typing import Any, cast

from minmax_cli.engine.clock import Clock
from minmax_cli.engine.rules import AnyRules
from minmax_cli.engine.solver import Solver
from minmax_cli.engine.values import Compound, as_text
from minmax_cli.game import CHANCE, AnyMove, AnyState, Value

# One payoff for each player, in the order of the players' numbers.
Payoffs = tuple[Value, ...]


def as_compound(payoffs: Payoffs) -> Value:
    """Wrap the players' payoffs so that the rest of the program can handle them as one value."""
    text = ",".join(as_text(payoff) for payoff in payoffs)
    meaning = "each player's payoff with best play"
    return cast(Value, Compound(text, meaning, payoffs))


class MaxN(Solver[AnyState, AnyMove]):
    """The solver for a tree with several players. It visits every vertex, and prunes nothing."""

    def __init__(
        self, game: AnyRules, clock: Clock, mover: Callable[[Any], int], name: Callable[[Any], str]
    ) -> None:
        """Create the solver.

        `mover(state)` must return the number of the player to move, counted from 1. `name(state)`
        must return the name of the vertex, for use in a note.
        """
        super().__init__(game, clock)
        self._mover = mover
        self._name = name
        self._payoffs: dict[AnyState, Payoffs] = {}
        self._parents: dict[AnyState, AnyState] = {}

    def prove_value(self, state: AnyState) -> Value:
        return as_compound(self._search(state))

    def _search(self, state: AnyState) -> Payoffs:
        """Return the exact payoffs of all the players when play starts from the state."""
        if self.game.is_leaf(state):
            return cast(Compound, self.game.payoff(state)).payoffs
        if state not in self._payoffs:
            self.clock.tick()
            children = self._children(state)
            for child in children:
                self._parents[child] = state
            self._payoffs[state] = self._back_up(state, [self._search(child) for child in children])
        return self._payoffs[state]

    def _children(self, state: AnyState) -> list[AnyState]:
        return [self.game.result(state, move) for move in self.game.moves(state)]

    def _back_up(self, state: AnyState, child_values: list[Payoffs]) -> Payoffs:
        """Return the value of a vertex, given the values of its children."""
        if self.game.turn(state) == CHANCE:
            # `game.back_up` takes the weighted average of one player's payoffs.
            payoffs_by_player = zip(*child_values, strict=True)
            return tuple(self.game.back_up(state, payoffs) for payoffs in payoffs_by_player)
        mover_index = self._mover(state) - 1
        return max(child_values, key=lambda payoffs: payoffs[mover_index])

    def keeps_value(self, state: AnyState, move: AnyMove) -> bool:
        """Return whether the move keeps the mover's own payoff. The other payoffs may change."""
        mover_index = self._mover(state) - 1
        child = self.game.result(state, move)
        return self._search(child)[mover_index] == self._search(state)[mover_index]

    def is_mistake(self, state: AnyState, move: AnyMove) -> bool:
        """Return whether the move lowers the mover's own payoff. The other payoffs do not count."""
        return not self.keeps_value(state, move)

    def notes_on_value(self, root: AnyState) -> list[str]:
        """Return a note if breaking one tie differently would change the root's value."""
        root_value = self._search(root)
        # `_search` adds a vertex to `_payoffs` after its children, so this loop starts at the root.
        for state in reversed(self._payoffs):
            tied_children = [self.game.result(state, move) for move in self.best_moves(state)]
            for other_child in tied_children[1:]:
                other_value = self._root_value_if(state, self._search(other_child), root)
                if other_value != root_value:
                    first, other = self._name(tied_children[0]), self._name(other_child)
                    return [
                        f"For Player {self._mover(state)}, {first} and {other} are equally good, "
                        f"so the first is chosen. With {other}, the root's value would be "
                        f"{as_text(as_compound(other_value))}."
                    ]
        return []

    def _root_value_if(self, state: AnyState, value: Payoffs, root: AnyState) -> Payoffs:
        """Return the value that the root would have if the state had the given value."""
        while state != root:
            if value == self._search(state) or state not in self._parents:
                return self._search(root)  # The change does not reach the root.
            self.clock.tick()
            parent = self._parents[state]
            child_values = [
                value if child == state else self._search(child) for child in self._children(parent)
            ]
            state, value = parent, self._back_up(parent, child_values)
        return value
