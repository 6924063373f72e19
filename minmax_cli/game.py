"""Define `Game`, the interface that every game provides, and the basic types that go with it.

Two players take part: Max tries to make the payoff high, and Min tries to make it low. Chance may
also move, as when a die is rolled. To explore a game of your own, subclass `Game`. `docs/games.md`
shows how, and `minimax.py` shows how a search uses these methods.
"""

from abc import abstractmethod
from collections.abc import Hashable, Sequence
from math import inf
from typing import TYPE_CHECKING, Generic, TypeVar, Union

if TYPE_CHECKING:
    # Imported only for type checking, because fractions is slow to load.
    from fractions import Fraction

# One of MAX, MIN and CHANCE. The opponent of `player` is `-player`.
Player = int


class Chance(int):
    """The type of CHANCE.

    CHANCE equals 0. It has its own type so that we can reject a game that returns a plain 0 from
    `turn` because it numbers its players 0 and 1.
    """


MAX: Player = 1
MIN: Player = -1
CHANCE: Player = Chance(0)


# A value is always from Max's point of view, so `player * value` is its worth to that player. A
# whole number is an int, and any other finite number is a Fraction. The only floats are the two
# infinities.
Value = Union[int, "Fraction", float]

State = TypeVar("State", bound=Hashable)
Move = TypeVar("Move")

# The searches know only that states and moves can be dictionary keys. A user's moves need not be
# hashable, because `games/own/` replaces them with hashable moves before a search sees them.
AnyState = Hashable
AnyMove = Hashable


class Game(Generic[State, Move]):
    """A game between Max and Min.

    A subclass must define `start`, `turn`, `moves`, `result` and `payoff`. The rest is optional.

    A state can be anything hashable, such as a tuple, and must never be changed. A move can be any
    object. It is written and read as `str(move)`.
    """

    #: The state in which the game begins.
    start: State
    #: Every payoff lies from -max_payoff to max_payoff. If this is set, a search stops trying moves
    #: as soon as it finds a move with the best possible payoff.
    max_payoff: Value = inf

    @abstractmethod
    def turn(self, state: State) -> Player:
        """Return who moves next: MAX, MIN or CHANCE."""

    @abstractmethod
    def moves(self, state: State) -> Sequence[Move]:
        """Return the legal moves, always in the same order. A finished game has none."""

    @abstractmethod
    def result(self, state: State, move: Move) -> State:
        """Return the new state after a legal move, without changing the old state."""

    @abstractmethod
    def payoff(self, state: State) -> Value:
        """Return what Max gets at a leaf, which is a state in which the game has ended."""

    def probability(self, state: State, move: Move) -> Value:
        """Return how likely the move is when the turn is CHANCE.

        By default, all the moves are equally likely.
        """
        from fractions import Fraction

        return Fraction(1, len(self.moves(state)))

    def label(self, state: State) -> str:
        """Return the text that is drawn for the state. It may have several lines."""
        return str(state)

    def canonical(self, state: State) -> Hashable:
        """Return a key that is the same for all the states that are symmetric to each other.

        For example, a board and its mirror image get the same key. The solver then has to solve
        only one of the two.
        """
        return state

    def estimate(self, state: State) -> Value:
        """Guess the value of an unfinished state. A search with --depth calls this at its limit."""
        raise NotImplementedError

    def read(self, text: str) -> State:
        """Return the state that a POSITION argument names. Raise ValueError if it names none."""
        raise NotImplementedError
