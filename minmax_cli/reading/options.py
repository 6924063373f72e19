"""The options that several games share, such as --size and -k, and the code that checks them.

A game lists its options as `Option` records, and `cli/options.py` turns them into command-line
flags. The values that the user gives arrive in an `Options` mapping. A game's reader then calls
functions such as `size_of` to parse those values.
"""

import re
from typing import NamedTuple

from minmax_cli.engine.notation import Options
from minmax_cli.errors import InputError
from minmax_cli.game import MAX, MIN
from minmax_cli.text import excerpt

Size = tuple[int, int]  # The number of columns, and then the number of rows.
USUAL_SIZE: Size = 3, 3
SIDE_LENGTHS = range(2, 20)  # How many cells a side of a board may have.
# The words for a player that --turn accepts. That option is declared in `cli/options.py`.
PLAYERS = {"x": MAX, "o": MIN, "max": MAX, "min": MIN}

# "5x4", or just "5" for a square.
WRITTEN_SIZE = r" *([0-9]{1,4})(?: *[x×*,] *([0-9]{1,4}))? *"


class Option(NamedTuple):
    """An option that belongs to a game, described without the command-line library, Click."""

    #: The option's name in Python. The flag for `zero_based` is --zero-based.
    keyword: str
    help: str
    #: The type of its value, or the words that it accepts. A flag without a value has `bool`.
    takes: type | tuple[str, ...] = bool
    #: What --help shows in place of the value.
    metavar: str | None = None


SIZE = Option(
    "size",
    "The board's columns and rows, from 2x2 to 19x19. "
    "[default: the size of POSITION; in Connect Four 7x6]",
    str,
    "COLSxROWS",
)
LINE_LENGTH = Option(
    "k",
    "How many marks in a row win. [default: the shorter side, up to 5; in Connect Four 4]",
    int,
    "N",
)
ZERO_BASED = Option("zero_based", "Moves that are given as numbers count from 0.")
ONE_BASED = Option("one_based", "Moves that are given as numbers count from 1.")


def size_of(options: Options) -> Size | None:
    """Return the size that --size gives, or None if the option was left out."""
    text = options["size"]
    if text is None:
        return None
    if match := re.fullmatch(WRITTEN_SIZE, text.lower()):
        columns, rows = int(match[1]), int(match[2] or match[1])
        if columns in SIDE_LENGTHS and rows in SIDE_LENGTHS:
            return columns, rows
    shortest, longest = SIDE_LENGTHS[0], SIDE_LENGTHS[-1]
    raise InputError(
        f"--size cannot be {excerpt(text)}.\n"
        f"Give COLSxROWS, from {shortest}x{shortest} to {longest}x{longest}, such as 5x4."
    )


def line_length(size: Size, k: int) -> int:
    """Return `k`, after checking that a line of that length fits on the board."""
    if not 2 <= k <= max(size):
        raise InputError(
            f"A {size[0]}x{size[1]} board has no line of that length.\n"
            f"Give -k from 2 to {max(size)}, or a larger --size."
        )
    return k


def first_number(options: Options) -> int | None:
    """Return the number of the first cell or column, 0 or 1, or None if the user has not said."""
    if options["zero_based"] and options["one_based"]:
        raise InputError("--zero-based and --one-based conflict.\nLeave out one of them.")
    if options["zero_based"]:
        return 0
    return 1 if options["one_based"] else None


def possible_sizes(options: Options) -> list[Size]:
    """Return the sizes that a board may have if its text does not show where the rows end.

    The result is the size that --size gives, or else every square from 3x3 up.
    """
    size = size_of(options)
    return [size] if size else [(side, side) for side in range(USUAL_SIZE[0], SIDE_LENGTHS.stop)]
