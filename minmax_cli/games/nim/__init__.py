"""Nim and its variations, which the user chooses with `--game nim`.

- `rules` is the game itself.
- `notation` writes piles and moves for people.
- `reader` turns the user's text and options into a position.

`FAMILY`, below, is the record that describes the game and its options to `games/registry.py`.
"""

from minmax_cli.engine.notation import Options
from minmax_cli.reading.family import Family, Reader
from minmax_cli.reading.options import Option

# One to five whole numbers, such as "2,2,1" or "3 4 5".
LIST_OF_PILES = r"[1-9][0-9]*(?:[, ]+[1-9][0-9]*){0,4}"


def _make_reader(options: Options) -> Reader:
    # Imported here so that a command loads only the game that it uses.
    from minmax_cli.games.nim.reader import make_reader

    return make_reader(options)


FAMILY = Family(
    name="nim",
    title="Nim",
    make_reader=_make_reader,
    max_position_length=1000,
    # If the user gives "2,2,1" without --game, the error may suggest --game nim.
    position_pattern=LIST_OF_PILES,
    options=(
        Option(
            "last_stone",
            "Whether taking the last stone loses or wins. [default: loses]",
            ("loses", "wins"),
        ),
        Option(
            "take",
            "How many stones a move may take, such as 1-3 or 1,3,4.",
            takes=str,
            metavar="NUMBERS",
        ),
        Option("merge_piles", "Joining two piles is also a move."),
        Option(
            "payoff",
            "With win, the winner gets 1. With length, the winner gets the number of moves that "
            "were made. [default: win]",
            ("win", "length"),
        ),
    ),
    # Nim has no --misere. The error message gives this advice to a user who tries that option.
    advice={
        "misere": "Leave it out, because the last stone already loses. "
        "To make the last stone win, use --last-stone wins."
    },
)
