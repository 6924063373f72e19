"""Grow a written tree from a text, within the limits, and say where a fault lies."""

import re

from minmax_cli.core.errors import InputError
from minmax_cli.core.pasted import CONTROL, place
from minmax_cli.core.text import excerpt
from minmax_cli.core.values import Player
from minmax_cli.games.written.payoffs import read_payoff
from minmax_cli.games.written.rules import WrittenTree

MAX_LEVELS = 300
MAX_VERTICES = 2_500_000
MAX_NAME = 200
TOO_LARGE = (
    f"The tree has more than {MAX_VERTICES:,} vertices, which is the limit.\nGive a part of it."
)
TOO_DEEP = f"the tree goes past the limit of {MAX_LEVELS} levels.\nGive a part of it."


class Builder:
    """Each `index` is the place in the text that a fault would be reported at."""

    def __init__(self, text: str, first: Player) -> None:
        self.text = text
        self.tree = WrittenTree(first)
        self._taken: set[tuple[int, str]] = set()

    def fault(self, index: int, message: str) -> InputError:
        where = place(self.text, index)
        return InputError(f"{where[0].upper()}{where[1:]}: {message}")

    def add(self, parent: int, index: int, name: str | None = None) -> int:
        if self.tree.levels[parent] == MAX_LEVELS:
            raise self.fault(index, TOO_DEEP)
        if self.tree.given_vertices == MAX_VERTICES:
            raise InputError(TOO_LARGE)
        vertex = self.tree.add(parent)
        if name is not None:
            if (parent, name) in self._taken:
                raise self.fault(
                    index, f"{excerpt(name)} is repeated.\nGive siblings different names."
                )
            self._taken.add((parent, name))
            self.name(vertex, index, name)
        return vertex

    def name(self, vertex: int, index: int, name: str) -> None:
        if len(name) > MAX_NAME:
            raise self.fault(
                index, f"the name {excerpt(name)} is too long.\nUse up to {MAX_NAME} characters."
            )
        if not name.isprintable() and re.search(rf"[\t\r\n]|{CONTROL}", name):
            raise self.fault(
                index, f"the name {excerpt(name)} has a control character.\nTake it out."
            )
        self.tree.names[vertex] = name

    def forget_name(self, vertex: int) -> None:
        self._taken.discard((self.tree.parents[vertex], self.tree.names.pop(vertex)))

    def pay(self, vertex: int, index: int, payoff: str) -> None:
        try:
            self.tree.payoffs[vertex] = read_payoff(payoff)
        except InputError as error:
            raise self.fault(index, str(error)) from None

    def childless(self, vertex: int, index: int) -> InputError:
        name = self.tree.names.get(vertex)
        return self.fault(
            index,
            f"{excerpt(name) if name else 'a vertex'} has neither children nor a payoff.\n"
            "Give it one or the other, or take it out.",
        )
