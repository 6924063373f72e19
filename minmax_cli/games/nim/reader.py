"""Turn the user's text, such as `2,2,1`, into a Nim position.

This module also builds the rules that the options choose, such as --take and --last-stone.
`games/registry.py` calls `make_reader` once, and then calls the result for each position.
"""

import re

from minmax_cli.engine.notation import Naming, Options
from minmax_cli.errors import InputError
from minmax_cli.game import MAX, Player
from minmax_cli.games.nim.notation import NimNotation
from minmax_cli.games.nim.rules import Nim, Piles
from minmax_cli.reading.family import Reader, Setup
from minmax_cli.reading.pasted import clean_pasted_text, normalize_typography
from minmax_cli.solvers.nim import PlainNim
from minmax_cli.text import excerpt

DEFAULT_PILES = "2,2,1"
MAX_PILES = 20
MAX_STONES = 500
HOW_TO_WRITE_PILES = f"Give the piles' sizes as whole numbers, such as {DEFAULT_PILES}."

# The sign between the two ends of a range, as in "1-3", "1 - 3" or "1..3".
RANGE_SIGN = r" *(?:-|\.\.) *"
# One number or one range, such as "4" or "1-3".
NUMBER_OR_RANGE = r"([0-9]{1,3})(?:-([0-9]{1,3}))?"
# Two numbers on the same line, such as "2, 3".
TWO_NUMBERS_IN_A_LINE = r"\d[ \t,;]+\d"
# Anything that is not a space, a separator, a bracket or a quotation mark.
WORD = r"""[^\s,;()\[\]{}"']+"""


def make_reader(options: Options) -> Reader:
    """Check the options, and return a function that reads one position under those options."""
    last_stone = options.choice("last_stone", "loses", "wins")  # The default is "loses".
    notation = NimNotation(_make_rules(options, last_stone_wins=last_stone == "wins"))
    # A --batch file may say beside a position whether the last stone wins. We tell the caller which
    # rule we use, so that the caller can check that the file agrees.
    implied_options = {"last_stone": last_stone}

    def read(text: str | None, turn: Player | None) -> Setup:
        sizes = _read_sizes(DEFAULT_PILES if text is None else text)
        piles = [size for size in sizes if size > 0]
        # Empty piles are dropped, so "2,0,1" becomes "2,1". The user's pile 3 is then our pile 2,
        # so a move would be ambiguous. `Naming.OTHER` reports that the user's numbers differ from
        # ours, and the caller then rejects --moves.
        numbers_are_unchanged = piles == sizes[: len(piles)]
        naming = Naming.FROM_ONE if numbers_are_unchanged else Naming.OTHER
        return Setup(
            notation,
            Piles(tuple(piles), turn or MAX),
            implied_options=implied_options,
            naming=naming,
        )

    return read


def _make_rules(options: Options, last_stone_wins: bool) -> Nim:
    """Build the rules that the options choose. Only plain Nim gets the fast solver."""
    merge_piles = bool(options["merge_piles"])
    # With --payoff length, the winner gets the number of moves that were made.
    pays_length = options.choice("payoff", "win", "length") == "length"
    takes = None if options["take"] is None else _read_takes(options["take"])
    if merge_piles or pays_length or takes:
        return Nim(last_stone_wins, merge_piles, pays_length, takes)
    return PlainNim(last_stone_wins)


def _read_takes(text: str) -> tuple[int, ...]:
    """Read the value of --take. For example, "1-3,5" gives (1, 2, 3, 5)."""
    error = InputError(
        f"--take cannot be {excerpt(text)}.\n"
        f"Give numbers of stones from 1 to {MAX_STONES}, such as 1-3 or 1,3,4."
    )
    cleaned = re.sub(RANGE_SIGN, "-", normalize_typography(text)).strip("[]{}() ")
    takes: set[int] = set()
    for part in re.split(r"[\s,;]+", cleaned):
        match = re.fullmatch(NUMBER_OR_RANGE, part)
        if not match:
            raise error
        low = int(match[1])
        high = int(match[2]) if match[2] else low
        if not 1 <= low <= high <= MAX_STONES:
            raise error
        takes.update(range(low, high + 1))
    return tuple(sorted(takes))


def _read_sizes(text: str) -> list[int]:
    """Read the size of each pile. The sizes may be in brackets, or each on its own line."""
    text = normalize_typography(clean_pasted_text(text)).strip()
    is_in_brackets = text.startswith(("[", "(", "{"))
    if "\n" in text and re.search(TWO_NUMBERS_IN_A_LINE, text) and not is_in_brackets:
        raise InputError(
            "The input has several lines of piles.\n"
            "If each line is a position, use `minmax value --batch`."
        )

    words = re.findall(WORD, text)
    if not words:
        raise InputError(f"There are no piles in the input.\n{HOW_TO_WRITE_PILES}")
    for number, word in enumerate(words, 1):
        if not re.fullmatch("[0-9]+", word):
            raise InputError(
                f"Pile {number}, {excerpt(word)}, is not a size.\n{HOW_TO_WRITE_PILES}"
            )

    sizes = [int(word) for word in words]
    if len(sizes) > MAX_PILES or sum(sizes) > MAX_STONES:
        raise InputError(
            f"The position is too large. The limit is {MAX_PILES} piles, and {MAX_STONES} stones "
            "in all.\nGive a smaller position."
        )
    return sizes
