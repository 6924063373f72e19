"""From a text and options to piles of stones."""

import re

from minmax_cli.core.family import Reader, Reading
from minmax_cli.core.options import Options
from minmax_cli.core.pasted import plain, tidy
from minmax_cli.engine.notation import Naming
from minmax_cli.engine.values import MAX, Player
from minmax_cli.errors import InputError
from minmax_cli.games.nim.notation import NimNotation
from minmax_cli.games.nim.rules import Nim, Piles
from minmax_cli.solvers.nim import PlainNim
from minmax_cli.text import excerpt

USUAL_START = "2,2,1"
MAX_PILES = 20
MAX_STONES = 500
EXAMPLE = f"Give the piles' sizes as whole numbers, such as {USUAL_START}."


def reader(options: Options) -> Reader:
    last_stone_wins = options.choice("last_stone", "loses", "wins") == "wins"
    variations = (
        bool(options["merge_piles"]),
        options.choice("payoff", "win", "length") == "length",
        None if options["take"] is None else _read_takes(options["take"]),
    )
    game = Nim(last_stone_wins, *variations) if any(variations) else PlainNim(last_stone_wins)
    notation = NimNotation(game)

    def read(text: str | None, turn: Player | None) -> Reading:
        sizes = _read_sizes(USUAL_START if text is None else text)
        piles = tuple(filter(None, sizes))
        # An empty pile is dropped, which changes the numbers of those after it.
        naming = Naming.OURS if piles == tuple(sizes[: len(piles)]) else Naming.OTHER
        return Reading(notation, Piles(piles, turn or MAX), naming=naming)

    return read


def _read_takes(text: str) -> tuple[int, ...]:
    takes: set[int] = set()
    for part in re.split(r"[\s,;]+", re.sub(r" *(?:-|\.\.) *", "-", plain(text)).strip("[]{}() ")):
        match = re.fullmatch(r"([0-9]{1,3})(?:-([0-9]{1,3}))?", part)
        if not match or not 1 <= int(match[1]) <= int(match[2] or match[1]) <= MAX_STONES:
            raise InputError(
                f"--take cannot be {excerpt(text)}.\n"
                f"Give numbers of stones from 1 to {MAX_STONES}, such as 1-3 or 1,3,4."
            )
        takes.update(range(int(match[1]), int(match[2] or match[1]) + 1))
    return tuple(sorted(takes))


def _read_sizes(text: str) -> list[int]:
    text = plain(tidy(text)).strip()
    if "\n" in text and re.search(r"\d[ \t,;]+\d", text) and not text.startswith(tuple("[({")):
        raise InputError(
            "The input has several lines of piles.\nFor one position a line, use `value --batch`."
        )
    words = re.findall(r"""[^\s,;()\[\]{}"']+""", text)
    if not words:
        raise InputError(f"There are no piles in the input.\n{EXAMPLE}")
    for number, word in enumerate(words, 1):
        if not re.fullmatch("[0-9]+", word):
            raise InputError(f"Pile {number}, {excerpt(word)}, is not a size.\n{EXAMPLE}")
    sizes = list(map(int, words))
    if len(sizes) > MAX_PILES or sum(sizes) > MAX_STONES:
        raise InputError(
            f"That is past the limit of {MAX_PILES} piles and {MAX_STONES} stones in all.\n"
            "Give a smaller position."
        )
    return sizes
