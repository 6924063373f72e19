"""Games whose leaves are not single numbers. Each has a search of its own, and not the engine."""

from abc import ABC, abstractmethod

from minmax_cli.engine.values import Value
from minmax_cli.game import AnyState

Payoffs = tuple[Value, ...]  # one for each player


class HasSeveralPlayers(ABC):
    """Each player maximises a payoff of its own, so `turn` is MAX for all of them."""

    @abstractmethod
    def mover(self, state: AnyState) -> int:
        """The number of the player to move, from 1."""

    @abstractmethod
    def payoff_of_each(self, state: AnyState) -> Payoffs: ...


class HasUnknown(ABC):
    unknown: str  # its name

    @abstractmethod
    def is_unknown(self, state: AnyState) -> bool:
        """Whether a leaf stands for the unknown."""


def is_open(game: object) -> bool:
    return isinstance(game, HasSeveralPlayers | HasUnknown)
