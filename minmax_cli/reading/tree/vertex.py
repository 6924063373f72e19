"""The one record that every form of written tree is read into."""

from dataclasses import dataclass, field
from typing import NamedTuple

from minmax_cli.errors import InputError
from minmax_cli.game import Player, Value

MAX_LEVELS = 300
MAX_VERTICES = 2_500_000
TOO_DEEP = f"the tree goes past the limit of {MAX_LEVELS} levels.\nGive a part of it."
TOO_LARGE = (
    f"The tree has more than {MAX_VERTICES:,} vertices, which is the limit.\nGive a part of it."
)

Place = int | None  # in the text. Lists that were given as data have none


class TreeFault(InputError):
    """A refusal whose message is to follow its place in the text."""

    def __init__(self, place: Place, message: str) -> None:
        super().__init__(message)
        self.place = place


@dataclass(frozen=True)
class Unknown:
    name: str


Payoff = Value | tuple[Value, ...] | Unknown


class LeafKind(NamedTuple):
    """What the options allow at a leaf, in place of one number."""

    players: int | None = None
    unknown: str | None = None


class Probability(NamedTuple):
    share: Value
    written: str
    #: False for a bare number, which is a probability only where chance is known to move above.
    is_stated: bool


class Hint(NamedTuple):
    """Words that may say who moves. They never decide it, and are refused if they could."""

    words: str
    player: Player | None = None  # whom they would mean, if that can be told
    seat: int | None = None  # the player's number, which does decide it among several players


@dataclass(slots=True)
class WrittenVertex:
    """A child that is only a number is kept as that, so that a million leaves stay small."""

    place: Place = None
    label: str = ""  # as it was written
    #: Whether the label is known to be a name and nothing more, even if it is a number.
    has_plain_name: bool = False
    player: Player | None = None
    hint: Hint | None = None
    probability: Probability | None = None
    #: A field that holds a number, and that below chance might be a probability.
    skipped_number: str = ""
    #: A leaf's payoff, or another vertex's estimate.
    number: Payoff | None = None
    children: "list[WrittenVertex | Value]" = field(default_factory=list)
