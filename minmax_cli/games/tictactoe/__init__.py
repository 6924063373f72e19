"""Tic-tac-toe, and k in a row on any board."""

from minmax_cli.engine.notation import Options
from minmax_cli.reading.family import Family, Reader
from minmax_cli.reading.options import (
    LINE_LENGTH,
    ONE_BASED,
    SIZE,
    ZERO_BASED,
    Option,
    square_sizes,
)


def _reader(options: Options) -> Reader:
    from minmax_cli.games.tictactoe.notation import reader

    return reader(options)


FAMILY = Family(
    "tictactoe",
    "Boards",
    _reader,
    characters=20_000,
    options=(
        SIZE,
        LINE_LENGTH,
        Option("misere", "Completing a line loses."),
        ZERO_BASED,
        ONE_BASED,
    ),
    sizes=square_sizes,
)
