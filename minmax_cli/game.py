"""What a game is. To explore one of your own, subclass `Game`; docs/games.md shows how."""

from abc import abstractmethod
from collections.abc import Hashable, Sequence
from math import inf
from typing import TYPE_CHECKING, Generic, TypeVar, Union

if TYPE_CHECKING:
    from fractions import Fraction  # which is slow to import, and most games never need

Player = int


class Chance(int):
    """It equals 0, yet can be told from the plain 0 of a game that numbers its players."""


MAX: Player = 1
MIN: Player = -1
CHANCE: Player = Chance(0)


# Always from Max's side, so `player * value` is how much that player likes it. A whole number is
# an int and any other a Fraction. The only floats are the infinite ends of a window.
Value = Union[int, "Fraction", float]

State = TypeVar("State", bound=Hashable)
Move = TypeVar("Move")

# Outside a game's own folder, all that is known of its states and moves is that they can be keys.
AnyState = Hashable
AnyMove = Hashable


class Game(Generic[State, Move]):
    """A game between Max and Min: its `start`, and the first four methods.

    A state is anything hashable, such as a tuple, and is never changed. A move is anything, and is
    written and read as `str(move)`.
    """

    start: State
    #: No payoff is greater in size, so a search may stop at a win.
    max_payoff: Value = inf

    @abstractmethod
    def turn(self, state: State) -> Player:
        """Who moves: MAX, MIN or CHANCE."""

    @abstractmethod
    def moves(self, state: State) -> Sequence[Move]:
        """The legal moves, in a fixed order. A finished game, which is a leaf, has none."""

    @abstractmethod
    def result(self, state: State, move: Move) -> State:
        """The new state after a legal move."""

    @abstractmethod
    def payoff(self, state: State) -> Value:
        """What Max gets at a leaf."""

    def probability(self, state: State, move: Move) -> Value:
        """How likely a move is, where the turn is CHANCE."""
        from fractions import Fraction

        return Fraction(1, len(self.moves(state)))

    def label(self, state: State) -> str:
        """What is drawn for a state. It may have several lines."""
        return str(state)

    def canonical(self, state: State) -> Hashable:
        """A key that symmetric states share, for --symmetry."""
        return state

    def estimate(self, state: State) -> Value:
        """A guess at an unfinished state's value, for --eval given."""
        raise NotImplementedError

    def read(self, text: str) -> State:
        """The state that a POSITION names. Raise ValueError if it names none."""
        raise NotImplementedError
