"""Read a tree whose brackets hold each vertex's children.

[[3,12],[2,4]]    {"B": [3, 12]}    max(min(3,12), 2)    A(B(3,12), 2)    [A [B [3] [12]] [C [2]]]
"""

import re

from minmax_cli.core.text import excerpt
from minmax_cli.core.values import CHANCE
from minmax_cli.games.written.builder import Builder
from minmax_cli.games.written.labels import is_nearly_a_player, player_called, read_label
from minmax_cli.games.written.payoffs import is_payoff, is_probability
from minmax_cli.games.written.records import holds_records, record_parts
from minmax_cli.games.written.rules import ROOT
from minmax_cli.games.written.syntax import Group, Item, Word, index_of, is_name, spelling, unquoted
from minmax_cli.games.written.weighted import weighted_children

NAMED = "Read the word that begins each list as its vertex's name."
# Any other word before a bracket may be a sum or a mistyped player, which must not pass for a name.
NAME_BEFORE_A_BRACKET = r"[A-Z].*|[a-z]\d*|(?:root|node|leaf|tree|left|right)_?\d*|(?:np\.)?array"


class Nested:
    def __init__(self, builder: Builder, forest: bool = False) -> None:
        """In LaTeX's `forest` even a number that begins a list belongs to the vertex."""
        self.builder, self.text, self.forest = builder, builder.text, forest

    def read(self, vertex: int, item: Item, named: bool = False, record: bool = False) -> None:
        """Make the vertex what the item says. `named` and `record` are what its relatives are."""
        if isinstance(item, int):
            self.builder.pay(vertex, item, unquoted(self.text, item))
        elif item.bracket == "{":
            self._read_braces(vertex, item, record)
        elif len(item.bracket) > 1:
            self.read_call(vertex, item.start, item.bracket[:-1].strip(), item, named)
        elif (named or vertex == ROOT) and self._has_head(item):
            self._read_named(vertex, item)
        elif (named or self.forest) and _lone_word(item) is not None:
            self.read(vertex, item.items[0])  # as forest writes a leaf
        else:
            self.read_children(vertex, item, named)

    def read_call(self, vertex: int, index: int, word: str, group: Group, named: bool) -> None:
        """A word before a bracket is the vertex's player, as in min(3, 5), or else its name."""
        if (player := player_called(word)) is not None:
            self.builder.tree.players[vertex] = player
        elif not re.fullmatch(NAME_BEFORE_A_BRACKET, word) or is_nearly_a_player(word):
            message = f"{excerpt(word)} is no player.\nUse max, min or chance, or a name such as B."
            raise self.builder.fault(index, message)
        else:
            self.builder.label(vertex, index, word)
            if (leaf := _lone_word(group)) is not None:
                self.read(vertex, leaf)
                return
        self.read_children(vertex, self._unwrapped(group), named)

    def _read_braces(self, vertex: int, group: Group, is_among_records: bool) -> None:
        parts = record_parts(self.builder, vertex, group, is_among_records)
        if isinstance(parts, int):
            self.read(vertex, parts)
        elif parts is not None:
            self.read_children(vertex, parts, False, records=True)
        elif self._is_a_player_and_its_children(group):  # as in {"min": [3, 5]}
            key, children = group.keys[0], group.items[0]
            assert isinstance(children, Group)
            self.builder.honour(vertex, key, unquoted(self.text, key))
            self.read_children(vertex, children, False)
        else:
            self.read_children(vertex, group, False)

    def _is_a_player_and_its_children(self, group: Group) -> bool:
        if len(group.items) != 1 or not isinstance(group.items[0], Group):
            return False
        return read_label(unquoted(self.text, group.keys[0])).is_only_a_player

    def read_children(self, vertex: int, group: Group, named: bool, records: bool = False) -> None:
        builder = self.builder
        if not group.items:
            raise builder.childless(vertex, group.start)
        if group.numbers:
            builder.add_leaves(vertex, group.start, list(map(int, group.numbers.split(","))))
            return
        if groups := [item for item in group.items if isinstance(item, Group)]:
            named = named or self.forest or all(map(self._has_head, groups))
            records = group.bracket != "{" and (records or holds_records(self.text, groups))
        if not self._read_weighted(vertex, group, named, records):
            self._read_plain(vertex, group, named, records)
        del group.items[:]  # so that the tree grows into the memory that its syntax leaves

    def _read_weighted(self, vertex: int, group: Group, named: bool, records: bool) -> bool:
        """False if no probabilities stand among the children."""
        builder = self.builder
        found = weighted_children(self.text, group, builder.tree.turn(vertex) == CHANCE)
        if found is None:
            return False
        how, children = found
        for probability, item, key in children:
            child = self._add(vertex, key, item)
            if probability is not None:
                builder.weigh(child, probability, unquoted(self.text, probability))
            is_bracketed_leaf = isinstance(item, Group) and item.bracket == "("
            leaf = _lone_word(item) if isinstance(item, Group) and is_bracketed_leaf else None
            self.read(child, item if leaf is None else leaf, named, records)
        if not how.is_plain:
            builder.notes.setdefault(
                "weighted",
                f"Read the probabilities below {builder.tree.called(vertex)} as standing "
                f"{how.name}. If they are payoffs, give each child its own, as in 1/2: 0.25.",
            )
        return True

    def _read_plain(self, vertex: int, group: Group, named: bool, records: bool) -> None:
        items, number = group.items, 0
        keys = {unquoted(self.text, key) for key in group.keys.values()}
        keys_are_names = group.bracket == "{" and len(keys) == len(items) > 1
        while number < len(items):
            item = items[number]
            child = self._add(vertex, group.keys.get(number), item)
            if keys_are_names:
                self.builder.take_as_a_name(child)
            if group.joined and (arguments := self._arguments(group, number)):
                self.read_call(
                    child, index_of(item), unquoted(self.text, index_of(item)), arguments, named
                )
                number += 1
            else:
                self.read(child, item, named, records)
            number += 1

    def _add(self, parent: int, key: Word | None, item: Item) -> int:
        if key is None:
            return self.builder.add(parent, index_of(item))
        return self.builder.add(parent, key, unquoted(self.text, key))

    def _arguments(self, group: Group, number: int) -> Group | None:
        """The bracket that opens right after an item, if that is a name: B(3, 5)."""
        name, following = group.items[number], group.items[number + 1 : number + 2]
        if not (following and isinstance(following[0], Group) and is_name(self.text, name)):
            return None
        end = index_of(name) + len(spelling(self.text, index_of(name)))
        return following[0] if following[0].start == end else None

    def _has_head(self, group: Group) -> bool:
        """Whether the list begins with its own vertex's label, as in (B 3 5)."""
        if group.bracket not in "[(" or 0 in group.keys or not group.items:
            return False
        if self.forest and len(group.items) > 1:
            return isinstance(group.items[0], int)
        has_commas = len(group.joined) < len(group.items) - 1
        return is_name(self.text, group.items[0]) and not (has_commas and self._arguments(group, 0))

    def _read_named(self, vertex: int, group: Group) -> None:
        builder, head, rest = self.builder, index_of(group.items[0]), group.without_first()
        label = unquoted(self.text, head)
        if read_label(label).is_only_a_player or label.lower() in ("average", "random"):
            builder.tree.players[vertex] = player_called(read_label(label).name) or CHANCE
        elif is_probability(label) and self._is_below_chance(vertex):
            builder.weigh(vertex, head, label)
        elif is_payoff(label):
            builder.estimate(vertex, head, label)
        else:
            if self.text[head].isalpha() and not self.forest:
                builder.notes["named"] = NAMED
            builder.label(vertex, head, label)
            rest = self._without_own_number(vertex, rest)
            if (leaf := _lone_word(rest)) is not None:
                self.read(vertex, leaf)
                return
        self.read_children(vertex, self._unwrapped(rest), True)

    def _is_below_chance(self, vertex: int) -> bool:
        tree = self.builder.tree
        return vertex != ROOT and tree.turn(tree.parents[vertex]) == CHANCE

    def _without_own_number(self, vertex: int, rest: Group) -> Group:
        """In (name, number, [children]) the number is an estimate, or with no children a payoff."""
        number, children = rest.items if len(rest.items) == 2 else (None, None)
        if not isinstance(number, int) or not isinstance(children, Group) or rest.keys:
            return rest
        if not children.items:
            return rest._replace(items=[number], joined=[])
        if not all(isinstance(item, Group) and self._has_head(item) for item in children.items):
            return rest
        word = unquoted(self.text, number)
        if is_payoff(word):
            self.builder.estimate(vertex, number, word)
        elif (player := player_called(word)) is not None:
            self.builder.tree.players[vertex] = player
        elif is_name(self.text, number):
            self.builder.notes.setdefault("left out", f"Left out the word {excerpt(word)}.")
        return children

    def _unwrapped(self, group: Group) -> Group:
        """A lone list after a name, or in a function, holds the children: max([3, 12])."""
        only = group.items[0] if len(group.items) == 1 and not group.keys else None
        if not isinstance(only, Group) or self.forest or only.bracket not in "[({":
            return group
        is_child = self._has_head(only) or holds_records(self.text, [only])
        return group if is_child else only


def _lone_word(group: Group) -> Word | None:
    only = group.items[0] if len(group.items) == 1 and not group.keys else None
    return only if isinstance(only, int) else None
