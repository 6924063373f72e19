"""Read a tree whose brackets hold each vertex's children.

[[3,12],[2,4]]    {"B": [3, 12]}    max(min(3,12), 2)    [A [B [3] [12]] [C [2]]]
"""

from minmax_cli.games.written.builder import Builder
from minmax_cli.games.written.payoffs import is_payoff
from minmax_cli.games.written.records import holds_records, record_parts
from minmax_cli.games.written.rules import ROOT
from minmax_cli.games.written.syntax import Group, Item, is_name, place_of, unquoted
from minmax_cli.games.written.tags import TURNS

NAMED = "Read the word that begins each list as its vertex's name."


class Nested:
    def __init__(self, builder: Builder, forest: bool = False) -> None:
        """In LaTeX's `forest` even a number that begins a list belongs to the vertex."""
        self.builder, self.text, self.forest = builder, builder.text, forest

    def read(self, vertex: int, item: Item, named: bool = False, record: bool = False) -> None:
        """Make the vertex what the item says. `named` and `record` are what its relatives are."""
        builder = self.builder
        if isinstance(item, int):
            builder.pay(vertex, item, unquoted(self.text, item))
        elif item.bracket == "{":
            parts = record_parts(builder, vertex, item, record)
            if parts is None:
                self._read_children(vertex, item, False)
            elif isinstance(parts, int):
                self.read(vertex, parts)
            else:
                self._read_children(vertex, parts, False, records=True)
        elif len(item.bracket) > 1:
            builder.tree.players[vertex] = TURNS[item.bracket[:-1].strip().lower()]
            self._read_children(vertex, self._unwrapped(item), named)
        elif (named or vertex == ROOT) and self._has_head(item):
            self._read_named(vertex, item)
        elif (named or self.forest) and len(item.items) == 1 and isinstance(item.items[0], int):
            self.read(vertex, item.items[0])  # as forest writes a leaf
        else:
            self._read_children(vertex, item, named)

    def _read_children(self, vertex: int, group: Group, named: bool, records: bool = False) -> None:
        builder = self.builder
        if not group.items:
            raise builder.childless(vertex, group.start)
        if group.numbers:
            builder.add_leaves(vertex, group.start, list(map(int, group.numbers.split(","))))
            return
        if groups := [item for item in group.items if isinstance(item, Group)]:
            named = named or self.forest or all(map(self._has_head, groups))
            records = group.bracket != "{" and (records or holds_records(self.text, groups))
        for number, item in enumerate(group.items):
            if (key := group.keys.get(number)) is None:
                child = builder.add(vertex, place_of(item))
            else:
                child = builder.add(vertex, key, unquoted(self.text, key))
            self.read(child, item, named, records)
        group.items.clear()  # so that the tree grows into the memory that its syntax leaves

    def _has_head(self, group: Group) -> bool:
        if group.bracket not in "[(" or 0 in group.keys or not group.items:
            return False
        if self.forest and len(group.items) > 1:
            return isinstance(group.items[0], int)
        return is_name(self.text, group.items[0])

    def _read_named(self, vertex: int, group: Group) -> None:
        builder, head = self.builder, place_of(group.items[0])
        name = unquoted(self.text, head)
        keys = {number - 1: key for number, key in group.keys.items()}
        rest = group._replace(items=group.items[1:], keys=keys)
        if name.lower() in TURNS:
            builder.tree.players[vertex] = TURNS[name.lower()]
        elif is_payoff(name):
            builder.estimate(vertex, head, name)
        else:
            if self.text[head].isalpha() and not self.forest:
                builder.notes["named"] = NAMED
            builder.name(vertex, head, name)
            rest = self._without_own_number(vertex, rest)
            if len(rest.items) == 1 and isinstance(rest.items[0], int) and not rest.keys:
                self.read(vertex, rest.items[0])
                return
        self._read_children(vertex, self._unwrapped(rest), True)

    def _without_own_number(self, vertex: int, rest: Group) -> Group:
        """In (name, number, [children]) the number is an estimate, or with no children a payoff."""
        number, children = rest.items if len(rest.items) == 2 else (None, None)
        if not isinstance(number, int) or not isinstance(children, Group) or rest.keys:
            return rest
        if not children.items:
            return rest._replace(items=[number])
        if not all(isinstance(item, Group) and self._has_head(item) for item in children.items):
            return rest
        if is_payoff(word := unquoted(self.text, number)):
            self.builder.estimate(vertex, number, word)
        return children

    def _unwrapped(self, group: Group) -> Group:
        """A lone list after a name, or in a function, holds the children: max([3, 12])."""
        only = group.items[0] if len(group.items) == 1 and not group.keys else None
        if not isinstance(only, Group) or self.forest or only.bracket not in "[({":
            return group
        is_child = self._has_head(only) or holds_records(self.text, [only])
        return group if is_child else only
