"""Trees whose leaves hold a payoff for each player, or an unknown.

Each such leaf is swapped for a number that the text does not use. So every form of tree is read
as it always is, and the numbers are then looked up.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count

from minmax_cli.core.errors import InputError
from minmax_cli.core.game import AnyState
from minmax_cli.core.pasted import whereabouts
from minmax_cli.core.text import count as counted
from minmax_cli.core.text import excerpt
from minmax_cli.core.values import CHANCE, MAX, Player, Value, as_text
from minmax_cli.games.written.payoffs import DECIMAL, FRACTION, is_payoff, read_payoff
from minmax_cli.games.written.rules import WrittenTree
from minmax_cli.search.open_games import HasSeveralPlayers, HasUnknown, Payoffs

INNERMOST = r"[\[({<]([^][(){}<>]*)[])}>]"
NAMED_PLAYER = r"(?i)\bplayer[ _]?([1-9])\b"


def _unused_numbers(text: str) -> Iterator[int]:
    """From 2, since 0 and 1 could pass for probabilities."""
    used: set[Value] = set()
    for number in re.finditer(f"{FRACTION}|{DECIMAL}", text):
        with suppress(InputError):
            used.add(read_payoff(number[0].strip(" +-")))
    return (number for number in count(2) if number not in used)


class TreeWithUnknown(WrittenTree, HasUnknown):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.unknown = name

    def with_stand_ins(self, text: str) -> str:
        self._stand_in = next(_unused_numbers(text))
        name = re.escape(self.unknown)
        as_a_leaf = rf"""(?<![\w.+*/'"-])(["']?){name}\1(?![\w.+*/'"(\[{{-]| *[:=])"""
        return re.sub(as_a_leaf, lambda leaf: str(self._stand_in).ljust(len(leaf[0])), text)

    def is_unknown(self, state: AnyState) -> bool:
        assert isinstance(state, int)
        return self.payoffs[state] == self._stand_in

    def finish(self) -> None:
        if self._stand_in in self.estimates.values():
            raise InputError(
                f"The unknown {excerpt(self.unknown)} stands at a vertex that has children.\n"
                "Only a leaf can be unknown. Give that vertex another name."
            )
        if self._stand_in not in self.payoffs:
            raise InputError(
                f"The unknown {excerpt(self.unknown)} is no leaf of the tree.\n"
                f"Write it in place of a payoff, as in min(3, {self.unknown})."
            )
        super().finish()

    def known_payoffs(self) -> Iterator[tuple[int, Value]]:
        return (pair for pair in super().known_payoffs() if not self.is_unknown(pair[0]))


class TreeOfSeveral(WrittenTree, HasSeveralPlayers):
    def __init__(self, players: int, order: Sequence[int]) -> None:
        """`order` has the number of the player on each level, or CHANCE."""
        super().__init__()
        self.number_of_players, self._order = players, order
        self.turns = [MAX if number else CHANCE for number in order]
        self._payoffs: dict[Value, Payoffs] = {}

    def with_stand_ins(self, text: str) -> str:
        numbers = _unused_numbers(re.sub(INNERMOST, lambda b: "" if _items(b) else b[0], text))

        def stand_in(bracket: re.Match[str]) -> str:
            items = _items(bracket)
            if not items or re.match(r" *:", text[bracket.end() :][:9]):
                return bracket[0]
            if len(items) != self.number_of_players:
                raise InputError(
                    f"The leaf {excerpt(bracket[0])} {whereabouts(text, bracket.start())} has "
                    f"{counted(len(items), 'payoff')}.\n"
                    f"Give each of the {self.number_of_players} players one, or change --players."
                )
            self._payoffs[number := next(numbers)] = tuple(map(read_payoff, items))
            follows_a_name = re.match(r"\w", text[max(bracket.start() - 1, 0)])
            return (f"({number})" if follows_a_name else f" {number}").ljust(len(bracket[0]))

        return re.sub(INNERMOST, stand_in, text)

    def finish(self) -> None:
        for vertex, player in self.players.items():
            if player != CHANCE:
                raise InputError(
                    f"Max or Min moves at {self.called(vertex)}, but --players has no such two.\n"
                    "Use plain brackets, and say who moves with --turn 1,2,3."
                )
        for leaf, payoff in self.known_payoffs():
            if self.is_leaf(leaf) and payoff not in self._payoffs:
                raise InputError(
                    f"The leaf {as_text(payoff)}, at {self.called(leaf)}, has one payoff.\n"
                    f"Give it {self.number_of_players}, in a bracket of their own."
                )
        for vertex in self.children:
            if self.mover(vertex) > self.number_of_players:
                raise InputError(f"{self.called(vertex)} names no player.\nChange --players.")
        super().finish()

    def turn(self, state: int) -> Player:
        return MAX if self.mover(state) else CHANCE

    def mover(self, state: AnyState) -> int:
        assert isinstance(state, int)
        if state in self.players:
            return CHANCE
        named = re.search(NAMED_PLAYER, self.names.get(state, ""))
        return int(named[1]) if named else self._order[self.levels[state] % len(self._order)]

    def payoff_of_each(self, state: AnyState) -> Payoffs:
        assert isinstance(state, int)
        return self._payoffs[self.payoffs[state]]


def _items(bracket: re.Match[str]) -> list[str]:
    """The numbers in a bracket, if it holds nothing else."""
    items = re.findall(r"[^\s,;]+", bracket[1])
    return items if all(map(is_payoff, items)) else []
