"""The data that the tree parsers return, and the limits on the size of a tree.

Every form of written tree, such as nested lists or an outline, is read into `WrittenVertex`
objects. A `WrittenVertex` holds only what the text says about a vertex. Defaults, such as "Max
moves at the root", are applied later by `games/written/builder.py`.

A `WrittenVertex` also remembers text that the parser could not use. The builder rejects the tree if
that text might name a player or a probability that differs from the default.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

from minmax_cli.errors import InputError
from minmax_cli.game import Player, Value

# The limits on the size of a tree.
MAX_LEVELS = 300
MAX_VERTICES = 2_500_000
TOO_DEEP = f"the tree goes past the limit of {MAX_LEVELS} levels.\nUse a smaller tree."
TOO_LARGE = (
    f"The tree has more than {MAX_VERTICES:,} vertices, which is the limit.\nUse a smaller tree."
)

#: The index of a character in the text. It is None for a tree that was given as Python lists.
Place = int | None


class TreeError(InputError):
    """An error at a known place in the text.

    The message starts in lower case, because "At line 2, column 3: " will be put in front of it.
    """

    def __init__(self, place: Place, message: str) -> None:
        super().__init__(message)
        self.place = place


@dataclass(frozen=True)
class Unknown:
    """A payoff that is not known. With `--unknown x`, the user writes such a leaf as x."""

    name: str


#: What a leaf is worth: one number for Max, one number for each of several players, or `Unknown`.
Payoff = Value | tuple[Value, ...] | Unknown


class LeafOptions(NamedTuple):
    """The values of --players and --unknown, which change what a leaf may look like."""

    players: int | None = None
    unknown: str | None = None


class Probability(NamedTuple):
    """The probability of reaching a vertex from its parent."""

    value: Value
    written: str  # The text as the user wrote it, such as "25%". Drawings of the tree show this.
    #: True for "p=0.25", which makes the parent a chance vertex. False for a plain "0.25", which
    #: counts as a probability only if we know in another way that the parent is a chance vertex.
    is_explicit: bool


class PlayerHint(NamedTuple):
    """Text that may say who moves at a vertex, such as the name "Opponent's reply".

    A hint normally does not decide who moves. A vertex that states no player gets the default
    player of its level. The tree is then rejected if a hint disagrees with that default.
    """

    text: str
    #: The player that the text would mean, or None if we cannot tell.
    player: Player | None = None
    #: The 2 of "Player 2". With --players, this number does decide who moves.
    player_number: int | None = None


class Appearance(NamedTuple):
    """How a diagram draws a vertex. People often show the player by a shape or a style."""

    description: str  # For example "the shape 'box'".
    usual_player: Player | None = None  # The player that textbooks draw in this way, if any.


@dataclass(slots=True)
class WrittenVertex:
    """What the text says about one vertex."""

    place: Place = None
    #: The label as it was written, such as "B (min)".
    label: str = ""
    #: If true, the label is never read as a probability, even if it looks like one.
    label_is_only_a_name: bool = False
    #: Who moves here, if the text states it clearly, as "min(3, 5)" does.
    player: Player | None = None
    #: Weaker signs of who moves here, which are only checked (see `PlayerHint`).
    hints: tuple[PlayerHint, ...] = ()
    appearance: Appearance | None = None
    probability: Probability | None = None
    #: Describes some unused text that contains a number, such as "the field 'weight'". If the
    #: parent is a chance vertex, that number may have been meant as a probability.
    skipped_number: str = ""
    #: The payoff of a leaf, which may also be a tuple or an `Unknown`. On an inner vertex, this is
    #: the user's *estimate* of the vertex's value, for a search that stops before the leaves.
    number: Payoff | None = None
    #: A leaf with no label is stored as its payoff alone, so that a million leaves stay small.
    children: "list[WrittenVertex | Value]" = field(default_factory=list)

    def add_hint(self, hint: PlayerHint | None) -> None:
        """Add a hint, unless it is None or an earlier hint already names the same player."""
        if hint is None:
            return
        meanings = [(known.player, known.player_number) for known in self.hints]
        if (hint.player, hint.player_number) not in meanings:
            self.hints += (hint,)

    def note_skipped_number(self, description: str) -> None:
        """Set `skipped_number` if it is still empty. An error quotes only the first such text."""
        if not self.skipped_number:
            self.skipped_number = description
