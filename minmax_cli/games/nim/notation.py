"""Nim's notation: piles as `2,2,1`, and moves as `3:1` or `1+2`."""

import re

from minmax_cli.core.errors import InputError, count, excerpt
from minmax_cli.core.notation import Notation, Options, Reader, Reading, choose
from minmax_cli.core.pasted import plain, tidy
from minmax_cli.core.rules import MAX, Player
from minmax_cli.games.nim.rules import Join, Nim, Piles, Take

USUAL_START = "2,2,1"
MAX_PILES = 20
MAX_STONES = 500
EXAMPLE = f"Give the piles' sizes as whole numbers, such as {USUAL_START}."


class NimNotation(Notation[Piles, Take | Join]):
    game: Nim

    def __init__(self, game: Nim) -> None:
        super().__init__(game)
        self.move_help = "PILE:STONES, as in 2:1, which takes from pile 2 one stone"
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
        if state.sizes == (move.stones,) and not self.game.last_stone_wins:
            return "The last stone may not be taken. Take fewer, or play with --last-stone wins."
        return ""

    def ending(self, state: Piles) -> str:
        mover = self.game.turn(state)
        if state.sizes:
            return f"{self.player(mover)} is left with the last stone"
        return f"{self.player(-mover)} took the last stone"


def reader(options: Options) -> Reader:
    last_stone = choose("--last-stone", options.last_stone or "loses", ["loses", "wins"])
    payoff = choose("--payoff", options.payoff or "win", ["win", "length"])
    notation = NimNotation(Nim(last_stone == "wins", options.merge_piles, payoff == "length"))

    def read(text: str | None, turn: Player | None) -> Reading:
        sizes = _read_sizes(USUAL_START if text is None else text)
        dropped = len(sizes) > 1 and 0 in sizes
        notes = ["Empty piles are dropped, and not counted in moves."] if dropped else []
        return Reading(notation, Piles(tuple(filter(None, sizes)), turn or MAX), notes)

    return read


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
