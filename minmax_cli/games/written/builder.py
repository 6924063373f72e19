"""Grow a written tree from a text, within the limits, and say where a fault lies."""

import re
from collections.abc import Callable, Sequence
from typing import TypeVar

from minmax_cli.core.errors import InputError
from minmax_cli.core.notation import Notation
from minmax_cli.core.pasted import CONTROL, place
from minmax_cli.core.text import excerpt
from minmax_cli.core.values import CHANCE, Player, Value, as_text, simplest
from minmax_cli.games.written.payoffs import is_probability, read_payoff, read_probability
from minmax_cli.games.written.rules import ROOT, WrittenTree
from minmax_cli.games.written.tags import split_tag

MAX_LEVELS = 300
MAX_VERTICES = 2_500_000
MAX_NAME = 200
TOO_LARGE = (
    f"The tree has more than {MAX_VERTICES:,} vertices, which is the limit.\nGive a part of it."
)
TOO_DEEP = f"the tree goes past the limit of {MAX_LEVELS} levels.\nGive a part of it."

Number = TypeVar("Number")


class Builder:
    """Each `index` is the place in the text that a fault would be reported at."""

    def __init__(self, text: str, turns: Sequence[Player]) -> None:
        self.text = text
        self.tree = WrittenTree(turns)
        #: One of each kind, by its topic.
        self.notes: dict[str, str] = {}
        self._taken: set[tuple[int, str]] = set()
        self._weighed: dict[int, int] = {}  # where each vertex's first probability stands
        self._tagged: list[int] = []

    def fault(self, index: int, message: str) -> InputError:
        where = place(self.text, index)
        return InputError(f"{where[0].upper()}{where[1:]}: {message}")

    def add(self, parent: int, index: int, name: str | None = None) -> int:
        """A child. Below chance, a name that is a number is its probability."""
        self._require_room(parent, index, 1)
        vertex = self.tree.add(parent)
        if name is not None and self.tree.turn(parent) == CHANCE and is_probability(name):
            self.weigh(vertex, index, name)
        elif name is not None:
            if (parent, name) in self._taken:
                raise self.fault(
                    index, f"{excerpt(name)} is repeated.\nGive siblings different names."
                )
            self._taken.add((parent, name))
            self.name(vertex, index, name)
        return vertex

    def add_leaves(self, parent: int, index: int, payoffs: Sequence[Value]) -> None:
        self._require_room(parent, index, len(payoffs))
        self.tree.add_leaves(parent, payoffs)

    def _require_room(self, parent: int, index: int, children: int) -> None:
        if self.tree.levels[parent] == MAX_LEVELS:
            raise self.fault(index, TOO_DEEP)
        if self.tree.given_vertices + children > MAX_VERTICES:
            raise InputError(TOO_LARGE)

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
        self.tag(vertex, index, name)

    def tag(self, vertex: int, index: int, name: str) -> None:
        """Honour whatever the bracket after a name says."""
        _, player, probability = split_tag(name)
        if player is not None:
            self.tree.players[vertex] = player
            self._tagged.append(vertex)
        if probability is not None:
            self.weigh(vertex, index, probability)

    def weigh(self, vertex: int, index: int, probability: str) -> None:
        parent = self.tree.parents[vertex]
        if vertex == ROOT or self.tree.turn(parent) != CHANCE:
            self.notes.setdefault(
                "weight",
                f"Ignored the probability of {self.tree.called(vertex)}, since chance does not "
                "move above it. Write (chance) after its parent's name.",
            )
            return
        self.tree.probabilities[vertex] = self._read(read_probability, index, probability)
        self._weighed.setdefault(parent, index)

    def pay(self, vertex: int, index: int, payoff: str) -> None:
        self.tree.payoffs[vertex] = self._read(read_payoff, index, payoff)

    def estimate(self, vertex: int, index: int, estimate: str) -> None:
        self.tree.estimates[vertex] = self._read(read_payoff, index, estimate)

    def finish(self) -> WrittenTree:
        tree = self.tree
        for vertex, index in self._weighed.items():
            if fault := _fault_in_probabilities(tree, vertex):
                raise self.fault(index, f"the probabilities below {tree.called(vertex)} {fault}")
        if CHANCE in (*tree.turns, *tree.players.values()):
            tree.has_chance = any(tree.turn(vertex) == CHANCE for vertex in tree.children)
        for vertex in self._tagged:
            if not tree.is_leaf(vertex) and tree.turn(vertex) != tree.level_turn(vertex):
                usual = Notation.players[tree.level_turn(vertex)]
                self.notes.setdefault(
                    "tag",
                    f"The bracket in {tree.called(vertex)} overrides {usual}, whose level it is.",
                )
        return tree

    def _read(self, read: Callable[[str], Number], index: int, text: str) -> Number:
        try:
            return read(text)
        except InputError as error:
            raise self.fault(index, str(error)) from None

    def childless(self, vertex: int, index: int) -> InputError:
        name = self.tree.names.get(vertex)
        return self.fault(
            index,
            f"{excerpt(name) if name else 'a vertex'} has neither children nor a payoff.\n"
            "Give it one or the other, or take it out.",
        )


def _fault_in_probabilities(tree: WrittenTree, vertex: int) -> str:
    children = tree.children[vertex]
    given = [tree.probabilities[child][0] for child in children if child in tree.probabilities]
    total = f"add up to {as_text(simplest(sum(given)))}"
    if len(given) < len(children):
        return (
            f"{total}, and only {len(given)} of its {len(children)} children have one.\n"
            "Give one to each, or to none if all are equally likely."
        )
    if min(given) <= 0:
        return f"include {as_text(min(given))}, and {total}.\nMake each greater than 0."
    if sum(given) != 1:
        return f"{total}.\nMake them add up to 1. A third is written 1/3."
    return ""
