"""A family of games, such as Nim under any of its rules: its name, its options and its reader."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from minmax_cli.core.game import AnyMove, AnyState
from minmax_cli.core.notation import AnyNotation
from minmax_cli.core.options import Option, Options
from minmax_cli.core.values import Player


class Reading(NamedTuple):
    """What a game's reader made of a text."""

    notation: AnyNotation
    state: AnyState
    notes: Sequence[str] = ()  # each names an assumption
    moves: Sequence[AnyMove] = ()  # that the text goes on to play


# Reads a POSITION, or None for the usual start, given who moves there if the user said.
Reader = Callable[[str | None, Player | None], Reading]


class TableWidths(NamedTuple):
    """How many of a table's columns one board may fill. Other games have neither."""

    of_cells: Sequence[int] = ()  # with a column for each cell, the largest board first
    of_rows: int = 0  # with a column for each row


class Family(NamedTuple):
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
