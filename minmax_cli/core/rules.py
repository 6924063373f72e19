"""What a search needs to know about a game."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Sequence
from typing import Any, Generic, TypeVar

Player = int
MAX: Player = 1
MIN: Player = -1

# Always from Max's side, so `player * value` is how much that player likes it.
Value = float

State = TypeVar("State", bound=Hashable)
Move = TypeVar("Move")


class Game(ABC, Generic[State, Move]):
    """A finite game between Max and Min, over immutable states.

    A game is its four abstract methods. The rest have defaults that are always safe.
    """

    #: No payoff is greater in size, so a search that finds one can stop looking.
    top_payoff: Value = math.inf
    #: Among moves of equal value, the winner hurries and the loser holds out.
    distance_breaks_ties = True
    #: Whether `canonical` ever finds two states to be the same.
    has_symmetry = False
    #: The number of vertices, for a game that is given as its whole tree.
    given_vertices = 0

    @abstractmethod
    def turn(self, state: State) -> Player:
        """Who moves. At a leaf, who would have."""

    @abstractmethod
    def moves(self, state: State) -> Sequence[Move]:
        """The legal moves, in a fixed order. A leaf has none."""

    @abstractmethod
    def result(self, state: State, move: Move) -> State:
        """The state after a legal move."""

    @abstractmethod
    def payoff(self, state: State) -> Value:
        """What Max gets at a leaf."""

    def is_leaf(self, state: State) -> bool:
        return not self.moves(state)

    def winner(self, state: State) -> int:
        """Who has won at a leaf, or 0 for a draw."""
        return sign(self.payoff(state))

    def position(self, state: State) -> Hashable:
        """The state less any score that it keeps: what a census counts as one position."""
        return state

    def canonical(self, state: State) -> Hashable:
        """A key that symmetric states share."""
        return state

    def position_up_to_symmetry(self, state: State) -> Hashable:
        return self.canonical(state)

    def moves_up_to_symmetry(self, state: State, moves: Sequence[Move]) -> Sequence[Move]:
        """Of the moves that lead to symmetric states, the first."""
        kinds: dict[Hashable, Move] = {}
        for move in moves:
            kinds.setdefault(self.canonical(self.result(state, move)), move)
        return list(kinds.values())

    def heuristic(self, name: str) -> Callable[[State], Value] | None:
        """The named estimate of a state's worth to Max, if the game has it."""
        return None


AnyGame = Game[Any, Any]


def sign(value: Value) -> int:
    """MAX, MIN or 0: the player whom a value favours."""
    return (value > 0) - (value < 0)


def winning_moves(game: Game[State, Move], state: State) -> list[Move]:
    """The moves that end the game at once, with a win for the player who makes them."""
    mover = game.turn(state)
    return [
        move
        for move in game.moves(state)
        if game.is_leaf(child := game.result(state, move)) and game.winner(child) == mover
    ]
