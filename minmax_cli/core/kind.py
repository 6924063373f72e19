"""What a game tells the registry about itself: its name, its options and its reader."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from minmax_cli.core.errors import InputError
from minmax_cli.core.notation import AnyNotation
from minmax_cli.core.text import either, excerpt
from minmax_cli.core.values import MAX, MIN, Player

PLAYERS = {"x": MAX, "o": MIN, "max": MAX, "min": MIN}


class Options(dict[str, Any]):
    """The options that say which game is played, by keyword. One that was not given is None."""

    def __init__(self, **values: Any) -> None:
        super().__init__({k: v for k, v in values.items() if v is not None and v is not False})

    def __missing__(self, keyword: str) -> None:
        return None

    def changed(self, **values: Any) -> "Options":
        return Options(**(self | values))

    def flags(self) -> dict[str, Any]:
        return {flag_of(keyword): value for keyword, value in self.items()}

    def choice(self, keyword: str, *choices: str) -> str:
        """The choice that was given, in either letter case, or else the first."""
        value = str(self.get(keyword, choices[0]))
        if value.lower() not in choices:
            raise InputError(
                f"{flag_of(keyword)} cannot be {excerpt(value)}. Use {either(choices)}."
            )
        return value.lower()


def flag_of(keyword: str) -> str:
    return f"-{keyword}" if len(keyword) == 1 else "--" + keyword.replace("_", "-")


class Option(NamedTuple):
    keyword: str
    help: str
    #: What it takes: bool for a flag, int, str, or one of some words.
    takes: type | tuple[str, ...] = bool
    metavar: str | None = None


class Reading(NamedTuple):
    """What a game's reader made of a text."""

    notation: AnyNotation
    state: Any
    notes: Sequence[str] = ()  # each names an assumption
    moves: Sequence[Any] = ()  # that the text goes on to play


# Reads a POSITION, or None for the usual start, given who moves there if the user said.
Reader = Callable[[str | None, Player | None], Reading]


class TableWidths(NamedTuple):
    """How many of a table's columns one board may fill. Other games have neither."""

    of_cells: Sequence[int] = ()  # with a column for each cell, the largest board first
    of_rows: int = 0  # with a column for each row


class Kind(NamedTuple):
    """Its functions import the game itself, so that only the one in use is ever loaded."""

    name: str
    title: str
    reader: Callable[[Options], Reader]
    characters: int  # the most that a position may take
    options: Sequence[Option] = ()
    #: What to do in place of another game's option, by its keyword.
    advice: Mapping[str, str] = {}
    #: Whether the reader makes sense of --turn itself.
    reads_turn: bool = False
    table_widths: Callable[[Options], TableWidths] = lambda _options: TableWidths()
    #: A pattern of the positions that people give it and leave out --game, which a refusal offers.
    resembles: str = ""
    #: Whether these options, with this text, can only mean this game.
    claims: Callable[[Options, str], bool] = lambda _options, _text: False
