"""What a game's notation provides, and what it is given."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, Generic, NamedTuple

from minmax_cli.core.errors import InputError, excerpt
from minmax_cli.core.rules import MAX, Game, Move, Player, State


class Options(NamedTuple):
    """The options that say which game is played, as the user gave them."""

    game: str = "tictactoe"
    turn: str | None = None
    size: str | None = None
    k: int | None = None
    misere: bool = False
    last_stone: str | None = None
    merge_piles: bool = False
    payoff: str | None = None
    branching: int | None = None

    def given(self) -> dict[str, Any]:
        """The options that differ from their defaults, by flag."""
        return {
            "-k" if name == "k" else "--" + name.replace("_", "-"): value
            for name, value in self._asdict().items()
            if repr(value) != repr(self._field_defaults[name])  # since 0 == False
        }


def choose(flag: str, value: object, choices: Sequence[str]) -> str:
    """The choice that a value names, in either letter case."""
    if (name := str(value).lower()) not in choices:
        raise InputError(f"{flag} cannot be {excerpt(str(value))}. Use {' or '.join(choices)}.")
    return name


class Notation(ABC, Generic[State, Move]):
    """How one game's states and moves are written."""

    #: The names of Max and Min.
    players = ("Max", "Min")
    #: How to type a move, to follow "A move is".
    move_help: str
    #: Whether a small game is drawn whole when no depth is given.
    drawn_whole = True
    #: Whether the game is only a tree of numbers, whose moves and results need no caption.
    bare = False

    def __init__(self, game: Game[State, Move]) -> None:
        self.game = game

    @abstractmethod
    def position(self, state: State) -> str:
        """The state on one line."""

    @abstractmethod
    def move(self, move: Move) -> str:
        """The move as `read_move` reads it."""

    @abstractmethod
    def read_move(self, state: State, text: str) -> Move:
        """The legal move that the text names. Otherwise raise InputError."""

    def player(self, player: Player) -> str:
        return self.players[player != MAX]

    def move_label(self, state: State, move: Move) -> str:
        """The move as a person would say it."""
        return self.move(move)

    def label(self, state: State) -> str:
        """What a picture writes in the vertex, if it draws no grid."""
        return self.position(state)

    def grid(self, state: State) -> Sequence[str]:
        """The rows of X, O and "." that a picture draws for the vertex, if it is a board."""
        return ()

    def cell(self, move: Move) -> int | None:
        """The cell of `grid` that the move marks, in reading order."""
        return None

    def vertex_fields(self, state: State) -> dict[str, Any]:
        """Any further fields of a vertex in JSON."""
        return {}

    def reachable(self, state: State) -> bool | None:
        """Whether the state arises from the game's usual start, if the game has one."""
        return None

    def rules(self) -> str:
        """A sentence on the rules in force, where a reader could take them for others."""
        return ""

    def ending(self, state: State) -> str:
        """How a finished game ended, where the result alone does not say."""
        return ""

    def split_moves(self, text: str) -> list[str]:
        return re.findall(r"[^\s,;]+", text)

    def restate(self, state: State, options: Options) -> tuple[str, Options]:
        """A POSITION and options that set up this state again."""
        return self.position(state), options


AnyNotation = Notation[Any, Any]


class Reading(NamedTuple):
    """What a game's reader made of a text."""

    notation: AnyNotation
    state: Any
    notes: Sequence[str] = ()  # each names an assumption


# Reads a POSITION, or None for the usual start, given who moves there if the user said.
Reader = Callable[[str | None, Player | None], Reading]
