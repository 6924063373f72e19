"""A tree that is written out in full, with a payoff at each leaf."""

from array import array

from minmax_cli.core.rules import Rules
from minmax_cli.core.values import MAX, Player, Value

ROOT = 0


class WrittenTree(Rules[int, int]):
    """A state is a vertex's number, and a move is a child's place among its siblings, from 0.

    A reader grows the tree with `add`. Flat arrays keep a million leaves small.
    """

    distance_breaks_ties = False

    def __init__(self, first: Player = MAX) -> None:
        self.first = first
        self.given_vertices = 1
        self.parents = array("i", [ROOT])
        self.places = array("i", [0])
        self.levels = array("h", [0])
        self.payoffs: list[Value] = [0]
        self.children: dict[int, array[int]] = {}
        self.names: dict[int, str] = {}

    def add(self, parent: int) -> int:
        """Give a vertex one more child, and return it."""
        if parent not in self.children:
            self.children[parent] = array("i")
        vertex, siblings = self.given_vertices, self.children[parent]
        self.given_vertices += 1
        self.parents.append(parent)
        self.places.append(len(siblings))
        self.levels.append(self.levels[parent] + 1)
        self.payoffs.append(0)
        siblings.append(vertex)
        return vertex

    def path(self, state: int) -> list[int]:
        """The moves that lead from the root to a vertex."""
        moves = []
        while state != ROOT:
            moves.append(self.places[state])
            state = self.parents[state]
        return moves[::-1]

    def is_score(self, value: Value) -> bool:
        return True

    def turn(self, state: int) -> Player:
        return -self.first if self.levels[state] % 2 else self.first

    def moves(self, state: int) -> range:
        return range(len(self.children.get(state, ())))

    def result(self, state: int, move: int) -> int:
        return self.children[state][move]

    def payoff(self, state: int) -> Value:
        return self.payoffs[state]

    def is_leaf(self, state: int) -> bool:
        return state not in self.children
