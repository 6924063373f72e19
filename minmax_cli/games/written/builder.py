"""Grow a written tree from a text, within the limits, and say where a fault lies."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import TypeVar

from minmax_cli.core.errors import InputError
from minmax_cli.core.pasted import CONTROL, whereabouts
from minmax_cli.core.text import either, excerpt
from minmax_cli.core.values import CHANCE, MAX, MIN, Player, Value
from minmax_cli.games.written.chances import Weight, settle_chances
from minmax_cli.games.written.labels import read_label
from minmax_cli.games.written.payoffs import (
    is_payoff,
    is_probability,
    read_payoff,
    read_probability,
)
from minmax_cli.games.written.rules import ROOT, WrittenTree

MAX_LEVELS = 300
MAX_VERTICES = 2_500_000
MAX_NAME = 200
MOST_NAMED = 12  # of the fields that are left out
TOO_LARGE = (
    f"The tree has more than {MAX_VERTICES:,} vertices, which is the limit.\nGive a part of it."
)
TOO_DEEP = f"the tree goes past the limit of {MAX_LEVELS} levels.\nGive a part of it."

Number = TypeVar("Number")


class Builder:
    """Each `index` is the place in the text that a fault would be reported at."""

    def __init__(self, text: str, turns: Sequence[Player] | None, tree: WrittenTree) -> None:
        """`turns` says who moves on each level, if the user did. `tree` is as yet empty."""
        self.text, self.turns_were_given = text, turns is not None
        self.tree = tree
        tree.turns = turns or tree.turns
        #: One of each kind, by its topic.
        self.notes: dict[str, str] = {}
        #: The vertices whose player was said by a label, and not by a function.
        self.labelled_players: list[int] = []
        self._left_out: list[str] = []
        self._taken: set[tuple[int, str]] = set()
        self._weights: dict[int, dict[int, Weight]] = defaultdict(dict)  # by parent, then child

    def fault(self, index: int, message: str) -> InputError:
        where = whereabouts(self.text, index)
        return InputError(f"{where[0].upper()}{where[1:]}: {message}")

    def add(self, parent: int, index: int, label: str | None = None) -> int:
        """A child. Below chance, a label that is a number is its probability."""
        self._require_room(parent, index, 1)
        vertex = self.tree.add(parent)
        if label is None:
            return vertex
        if self.tree.turn(parent) == CHANCE and is_probability(label):
            self.weigh(vertex, index, label)
            return vertex
        self.label(vertex, index, label)
        said = read_label(label)
        may_repeat = said.is_only_a_player or label.startswith(("p=", "p ="))
        if (parent, label) in self._taken and not may_repeat:
            raise self.fault(
                index, f"{excerpt(label)} is repeated.\nGive siblings different names."
            )
        self._taken.add((parent, label))
        return vertex

    def add_leaves(self, parent: int, index: int, payoffs: Sequence[Value]) -> None:
        self._require_room(parent, index, len(payoffs))
        self.tree.add_leaves(parent, payoffs)

    def _require_room(self, parent: int, index: int, children: int) -> None:
        if self.tree.levels[parent] == MAX_LEVELS:
            raise self.fault(index, TOO_DEEP)
        if self.tree.size + children > MAX_VERTICES:
            raise InputError(TOO_LARGE)

    def label(self, vertex: int, index: int, label: str) -> None:
        """Call the vertex by the label, and honour whatever else it says."""
        if len(label) > MAX_NAME:
            raise self.fault(
                index, f"the name {excerpt(label)} is too long.\nUse up to {MAX_NAME} characters."
            )
        if not label.isprintable() and re.search(rf"[\t\r\n]|{CONTROL}", label):
            raise self.fault(
                index, f"the name {excerpt(label)} has a control character.\nTake it out."
            )
        self.tree.names[vertex] = label
        self.honour(vertex, index, label)

    def honour(self, vertex: int, index: int, label: str) -> None:
        """Take in the player and the probability that a label gives."""
        said = read_label(label)
        if said.player is not None:
            self.tree.players[vertex] = said.player
            self.labelled_players.append(vertex)
        if said.probability is not None:
            self.weigh(vertex, index, said.probability)
        elif said.possible_probability not in (None, label):
            self.weigh(vertex, index, str(said.possible_probability), is_certain=False)

    def take_as_a_name(self, vertex: int) -> None:
        """Among an object's keys, which name its moves, a bare "max" is one more name."""
        name = self.tree.names.get(vertex, "")
        if read_label(name).is_only_a_player and name.isalpha():
            self.labelled_players.remove(vertex)
            if self.tree.players.pop(vertex) != self.tree.turn(vertex):
                self.notes.setdefault(
                    "keys",
                    f"Read the key {excerpt(name)} as a name. For a player, write 'B ({name})'.",
                )

    def weigh(self, vertex: int, index: int, probability: str, is_certain: bool = True) -> None:
        """Give a vertex its probability. `finish` sees whether chance moves above it."""
        if vertex == ROOT:
            if is_certain:
                self.notes["root"] = "Left out the root's probability, since no move leads to it."
            return
        if not is_certain and probability.endswith("/0"):
            return
        share, written = self._read(read_probability, index, probability)
        siblings = self._weights[self.tree.parents[vertex]]
        earlier = siblings.get(vertex)
        if earlier and earlier.is_certain and is_certain and earlier.share != share:
            raise self.fault(index, "a vertex has two probabilities.\nKeep one of them.")
        if is_certain or not earlier:
            siblings[vertex] = Weight(share, written, index, is_certain)

    def read_share(self, index: int, probability: str) -> Value:
        return self._read(read_probability, index, probability)[0]

    def pay(self, vertex: int, index: int, payoff: str) -> None:
        """A payoff may have a bracket after it, as a name may: 12 (p=1/4)."""
        if payoff.endswith((")", "]")) and is_payoff(bare := read_label(payoff).name):
            self.honour(vertex, index, payoff)
            payoff = bare
        self.tree.payoffs[vertex] = self._read(read_payoff, index, payoff)

    def estimate(self, vertex: int, index: int, estimate: str) -> None:
        self.tree.estimates[vertex] = self._read(read_payoff, index, estimate)

    def leave_out(self, field: str) -> None:
        """Name a record's field in the note on those that are not used."""
        if field not in self._left_out and len(self._left_out) < MOST_NAMED:
            self._left_out.append(field)
            noun = "fields" if self._left_out[1:] else "field"
            self.notes["fields"] = (
                f"Left out the {noun} {either(map(excerpt, self._left_out), 'and')}."
            )

    def finish(self) -> WrittenTree:
        tree = self.tree
        if tree.players.get(ROOT) == MIN and not self.turns_were_given:
            tree.turns = MIN, MAX
        for parent, weights in self._weights.items():
            try:
                if note := settle_chances(tree, parent, weights):
                    self.notes.setdefault("chances", note)
            except InputError as error:
                raise self.fault(next(iter(weights.values())).where, str(error)) from None
        tree.finish()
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
