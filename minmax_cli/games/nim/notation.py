"""Nim's notation: piles as `2,2,1`, moves as `3:1` or `1+2`, and the options that set its rules."""

import re

from minmax_cli.engine.notation import Naming, Notation, Options
from minmax_cli.errors import InputError
from minmax_cli.game import MAX, Player
from minmax_cli.games.nim.rules import Join, Nim, Piles, Take
from minmax_cli.reading.family import Reader, Setup
from minmax_cli.reading.pasted import plain, tidy
from minmax_cli.solvers.nim import PlainNim
from minmax_cli.text import count, either, excerpt

STONE = "●"

USUAL_START = "2,2,1"
MAX_PILES = 20
MAX_STONES = 500
EXAMPLE = f"Give the piles' sizes as whole numbers, such as {USUAL_START}."


class NimNotation(Notation[Piles, Take | Join]):
    game: Nim
    move_example = "PILE:STONES"

    def __init__(self, game: Nim) -> None:
        super().__init__(game)
        self.move_help = "PILE:STONES, as in 2:1, which takes from pile 2 one stone"
        self.usual_rules = not (game.last_stone_wins or game.takes)
        if game.merge_piles:
            self.move_help += "; or 1+2, which joins pile 2 to pile 1"

    def position(self, state: Piles) -> str:
        return ",".join(map(str, state.sizes)) or "0"

    def move(self, move: Take | Join) -> str:
        if isinstance(move, Take):
            return f"{move.pile + 1}:{move.stones}"
        return f"{move.pile + 1}+{move.other + 1}"

    def read_move(self, state: Piles, text: str) -> Take | Join:
        match = re.fullmatch(r"([0-9]{1,6})\s*([:+, ])\s*([0-9]{1,6})", text.strip())
        if not match:
            raise InputError(f"{excerpt(text)} is not a move.\nA move is {self.move_help}.")
        pile, number = int(match[1]), int(match[3])
        move = Join(pile - 1, number - 1) if match[2] == "+" else Take(pile - 1, number)
        if fault := self._fault(state, move):
            raise InputError(f"{excerpt(text)} is not legal at {self.position(state)}.\n{fault}")
        return move

    def _fault(self, state: Piles, move: Take | Join) -> str:
        piles = range(len(state.sizes))
        if isinstance(move, Join) and not self.game.merge_piles:
            return "Piles can be joined only with --merge-piles."
        if move.pile not in piles or (isinstance(move, Join) and move.other not in piles):
            return f"There is no such pile: count from 1, up to {len(piles)}."
        if isinstance(move, Join):
            return "" if move.pile < move.other else "Name two piles, the earlier first: 1+2."
        size = state.sizes[move.pile]
        if not 1 <= move.stones <= size:
            return f"Pile {move.pile + 1} has {count(size, 'stone')}: take from 1 to that many."
        if self.game.takes and move.stones not in self.game.takes:
            return f"A move takes {self._takes()}."
        if state.sizes == (move.stones,) and not self.game.last_stone_wins:
            return "The last stone may not be taken. Take fewer, or play with --last-stone wins."
        return ""

    def diagram(self, state: Piles, width: int) -> list[str]:
        """A numbered row for each pile, with its stones in fives."""
        rows = []
        for number, size in enumerate(state.sizes, 1):
            heading, tally = f"Pile {number:<{len(str(len(state.sizes)))}}  ", f"  ({size})"
            stones = " ".join(STONE * min(5, size - start) for start in range(0, size, 5))
            if len(stones) > (room := width - len(heading + tally)):
                stones = stones[: max(room - 3, 0)] + "..."
            rows.append(heading + stones + tally)
        return rows

    def rules(self) -> str:
        takes = f"A move takes {self._takes()}. " if self.game.takes else ""
        if self.game.takes and self.game.takes[0] > 1:
            takes += "Whoever has no move loses. "
        if self.game.last_stone_wins:
            return f"{takes}Whoever takes the last stone wins."
        return f"{takes}The last stone is never taken: whoever is left with it loses."

    def _takes(self) -> str:
        takes = self.game.takes or ()
        if len(takes) > 2 and takes[-1] - takes[0] == len(takes) - 1:
            return f"{takes[0]} to {takes[-1]} stones"
        return "1 stone" if takes == (1,) else f"{either(map(str, takes))} stones"

    def theory(self, state: Piles) -> str:
        nim_sum = self.game.nim_sum(state)
        if nim_sum is None or len(state.sizes) < 2:
            return ""
        working = f"The nim-sum is {' xor '.join(map(str, state.sizes))} = {nim_sum}."
        if max(state.sizes) == 1 and not self.game.last_stone_wins:
            return (
                f"{working} With only single stones left, the player to move wins just if it is 0."
            )
        return f"{working} The player to move loses just if it is 0."

    def ending(self, state: Piles) -> str:
        mover = self.game.turn(state)
        if state.sizes and (state.sizes != (1,) or self.game.last_stone_wins):
            return f"{self.player(mover)} has no move"
        if state.sizes:
            return f"{self.player(mover)} is left with the last stone"
        return f"{self.player(-mover)} took the last stone"


def reader(options: Options) -> Reader:
    last_stone_wins = options.choice("last_stone", "loses", "wins") == "wins"
    variations = (
        bool(options["merge_piles"]),
        options.choice("payoff", "win", "length") == "length",
        None if options["take"] is None else _read_takes(options["take"]),
    )
    game = Nim(last_stone_wins, *variations) if any(variations) else PlainNim(last_stone_wins)
    notation = NimNotation(game)

    def read(text: str | None, turn: Player | None) -> Setup:
        sizes = _read_sizes(USUAL_START if text is None else text)
        piles = tuple(filter(None, sizes))
        # An empty pile is dropped, which changes the numbers of those after it.
        naming = Naming.OURS if piles == tuple(sizes[: len(piles)]) else Naming.OTHER
        return Setup(notation, Piles(piles, turn or MAX), naming=naming)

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
