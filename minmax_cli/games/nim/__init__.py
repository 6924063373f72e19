"""Nim, and the subtraction games."""

from minmax_cli.engine.notation import Options
from minmax_cli.reading.family import Family, Reader
from minmax_cli.reading.options import Option


def _reader(options: Options) -> Reader:
    from minmax_cli.games.nim.notation import reader

    return reader(options)


FAMILY = Family(
    "nim",
    "Nim",
    _reader,
    characters=1000,
    resembles=r"[1-9][0-9]*(?:[, ]+[1-9][0-9]*){0,4}",
    options=(
        Option(
            "last_stone", "What taking the last stone does. [default: loses]", ("loses", "wins")
        ),
        Option("take", "How many stones a move may take, such as 1-3 or 1,3,4.", str, "NUMBERS"),
        Option("merge_piles", "Joining two piles is also a move."),
        Option(
            "payoff",
            "The winner gets 1, or the number of moves made. [default: win]",
            ("win", "length"),
        ),
    ),
    advice={
        "misere": "Misère Nim is --last-stone loses, the default. Normal is --last-stone wins."
    },
)
