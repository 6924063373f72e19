"""Tic-tac-toe, and the game of k in a row on any board. This is the default game.

- `grid` is the geometry of a board, and `rules` is the game that is played on it.
- `board` defines the class `Board`, which adds a fast solver to the rules.
- `notation` writes boards and moves for people, and `reasons` explains why a move is good or bad.
- `reader` turns the user's text and options into a position.

`FAMILY`, below, is the record that describes the game and its options to `games/registry.py`.
"""

from minmax_cli.engine.notation import Options
from minmax_cli.reading.family import Family, Reader
from minmax_cli.reading.options import (
    LINE_LENGTH,
    ONE_BASED,
    SIZE,
    ZERO_BASED,
    Option,
    possible_sizes,
)


def _make_reader(options: Options) -> Reader:
    # Imported here so that a command loads only the game that it uses.
    from minmax_cli.games.tictactoe.reader import make_reader

    return make_reader(options)


FAMILY = Family(
    name="tictactoe",
    title="Boards",  # The heading above this game's options in --help.
    make_reader=_make_reader,
    max_position_length=20_000,  # In characters.
    options=(
        SIZE,
        LINE_LENGTH,
        Option("misere", "The player who completes a line loses."),
        ZERO_BASED,
        ONE_BASED,
    ),
    # The sizes to try when a board's text does not show where its rows end.
    sizes=possible_sizes,
)
