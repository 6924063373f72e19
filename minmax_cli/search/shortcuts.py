"""How a game names searches of its own, which know its rules and are faster for it."""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Generic

from minmax_cli.game import Move, State
from minmax_cli.search.clock import Clock
from minmax_cli.search.solver import Solver

if TYPE_CHECKING:
    from minmax_cli.search.census import Census


class HasSolver(Generic[State, Move], ABC):
    @abstractmethod
    def solver(self, clock: Clock) -> Solver[State, Move]:
        """A solver whose shortcuts hold for these rules."""


class HasCensus(Generic[State], ABC):
    @abstractmethod
    def census(self, root: State, depth: float, clock: Clock) -> "Census":
        """The counts of the levels below an unfinished state."""
