"""Read a tree in which each vertex is defined once, and refers to its children by name.

    {'A': ['B', 'C'], 'B': [3, 5], 'C': 2}

Four forms work in this way: dictionaries (`dictionaries.py`), lines such as `A: B C`
(`lines_of_children.py`), Mermaid and DOT (`diagrams/`). Each form fills a `Graph`. `Graph.to_tree`
then finds the root and links the vertices together. A vertex with two parents is copied, so the
result is a true tree.

Each definition, such as `'B': [3, 5]`, is called an *entry*. An entry may have a longer *label*,
such as "B (min)", but other entries still refer to it by the *name* "B".

The entries arrive already parsed by `syntax.py`. Each `Item` is an int, a `Word` of text, or a
`Group` of items in brackets. This file follows the names, and a `NestedReader` reads everything
else, such as a payoff or a subtree in brackets.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from minmax_cli.errors import InputError
from minmax_cli.game import Player, Value
from minmax_cli.reading.tree.items import Group, Item, Word, items_with_keys, text_of
from minmax_cli.reading.tree.labels import read_label
from minmax_cli.reading.tree.nested import NestedReader
from minmax_cli.reading.tree.nested_checks import is_tuple_of_numbers, several_payoffs_error
from minmax_cli.reading.tree.numbers import is_number, read_probability
from minmax_cli.reading.tree.storing import (
    apply_label,
    apply_label_probability,
    set_label,
    set_player,
    set_probability,
)
from minmax_cli.reading.tree.vertex import (
    MAX_LEVELS,
    MAX_VERTICES,
    TOO_DEEP,
    TOO_LARGE,
    Place,
    PlayerHint,
    TreeError,
    WrittenVertex,
)
from minmax_cli.reading.words import NOTHING, player_by_word_or_mark
from minmax_cli.text import excerpt


class ListedChild(NamedTuple):
    """A child as it appears in its parent's list of children."""

    #: A reference to another vertex, such as "B (p=0.3)", or the child itself, such as 4.
    item: Item
    #: The name under which we look for the child's entry: "B" or "4" above, and "" for a group.
    name: str
    #: The text on the edge to the child, which is usually a move or a probability.
    edge_labels: Sequence[Word] = ()


def name_in(label_text: str) -> str:
    """Return the name by which other entries refer to a vertex, so "B (min)" gives "B"."""
    return read_label(label_text).name_without_probability or label_text


class Graph:
    """Vertices by name, each with a list of its children."""

    def __init__(self, reader: NestedReader) -> None:
        self._reader = reader
        self.vertices: dict[str, WrittenVertex] = {}
        self._children: dict[str, list[ListedChild]] = {}
        #: For each name, the size of its subtree, including the vertex itself. The size is None
        #: while that subtree is being counted, so meeting a None means that there is a loop.
        self._sizes: dict[str, int | None] = {}

    def get_or_add_vertex(self, name: str, place: Place) -> WrittenVertex:
        if name not in self.vertices:
            self.vertices[name] = WrittenVertex(place)
        return self.vertices[name]

    def add_child(self, parent: str, child: ListedChild) -> None:
        self._children.setdefault(parent, []).append(child)

    def add_entry(self, label: Word, content: Item, is_edge: bool = False) -> None:
        """Add an entry that gives a vertex's children (`A: B C`) or its number (`B: 3`).

        A vertex may have one entry of each kind. With `is_edge`, the entry is an edge such as
        `A -> B`, and a vertex may have any number of those.
        """
        name = name_in(label.text)
        vertex = self.get_or_add_vertex(name, label.place)
        # A label such as "B (min)" replaces any earlier label. A plain "B" says less, so it is used
        # only if the vertex has no label yet.
        if label.text != name or not vertex.label:
            set_label(vertex, label.text)
            # The label "1" could be a probability. But in the entry `1: [3, 5]`, it is only a name.
            vertex.label_is_only_a_name = name.isdecimal()
        if _is_empty(content):
            return

        given_twice = f"{excerpt(name)} is given twice.\nKeep one of them."
        if not is_edge and self._is_payoff(content):
            if vertex.number is not None:
                raise TreeError(label.place, given_twice)
            self._reader.read(vertex, content)  # This sets `vertex.number`.
            return
        if not is_edge and name in self._children:
            raise TreeError(label.place, given_twice)

        children = content if isinstance(content, Group) else Group(label.place, "[", [content])
        if children.function:  # This is the word before the bracket, as in `A = max(B, C)`.
            set_player(vertex, self._player_of_call(children))
        for key, item in items_with_keys(children):
            edge_labels = [key] if key else []
            self.add_child(name, ListedChild(item, name_in(text_of(item)), edge_labels))

    def _player_of_call(self, call: Group) -> Player | None:
        """Return the player in an entry such as `A = max(B, C)`."""
        # The nested reader does not know B and C, so it is given two dummy leaves instead.
        with_dummy_leaves = replace(call, items=[0, 0], keys={})
        return self._reader.read(WrittenVertex(call.place), with_dummy_leaves).player

    def _is_payoff(self, item: Item) -> bool:
        """Return whether an entry's content is the vertex's own payoff, and not its children."""
        if not isinstance(item, Group):
            return not self._reader.is_name(item)
        if self._reader.leaf_options.players:
            # With --players, a group of numbers is one leaf, with a payoff for each player.
            return not item.function and all(is_number(text_of(each)) for each in item.items)
        if is_tuple_of_numbers(item):
            raise several_payoffs_error(item)
        return False

    def to_tree(self) -> WrittenVertex:
        """Link the vertices into a tree, and return its root.

        Raise an error if the graph has several roots, has a loop, or is too large.
        """
        root = self._find_root()
        self._link_children(root, linked=set())
        return _copy_shared_vertices(self.vertices[root])

    def _find_root(self) -> str:
        """Return the name of the one vertex that has no parent. Also check for loops and size."""
        parent_counts = Counter(
            child.name for children in self._children.values() for child in children
        )
        for name, vertex in self.vertices.items():
            # Suppose that a vertex with children is named 2, and that 2 is listed twice as a child.
            # One 2 may mean that vertex and the other may be a payoff, and we cannot tell which.
            if parent_counts[name] > 1 and name in self._children and is_number(name):
                message = f"{name} may be a vertex or a payoff.\nUse letters to name the vertices."
                raise TreeError(vertex.place, message)

        roots = [name for name in self.vertices if name not in parent_counts]
        if len(roots) > 1:
            raise TreeError(
                self.vertices[roots[1]].place,
                f"{excerpt(roots[1])} is a second root, beside {excerpt(roots[0])}.\n"
                "A tree has one root. Make this vertex the child of another vertex, or remove it.",
            )
        # Counting the vertices raises an error if there is a loop, or if the tree is too large.
        # We count from every vertex, because a loop might not be connected to the root.
        for name in [*roots, *self.vertices]:
            self._count_vertices(name, level=0)
        if not roots:
            raise InputError("The graph has no vertices.\nGive its edges, as in A -> B.")
        return roots[0]

    def _count_vertices(self, name: str, level: int) -> int:
        """Return the size of a vertex's subtree. Reject a loop or a tree past the limits."""
        if name not in self.vertices:  # This child has no entry of its own, so it is a leaf.
            return 1
        place = self.vertices[name].place
        if name in self._sizes:
            known_size = self._sizes[name]
            if known_size is None:
                raise TreeError(
                    place,
                    f"{excerpt(name)} lies below itself, because the edges make a loop.\n"
                    "A tree has no loops. Remove one edge of this loop.",
                )
            return known_size
        if level > MAX_LEVELS:
            raise TreeError(place, TOO_DEEP)

        self._sizes[name] = None
        size = 1
        for child in self._children.get(name, ()):
            size += self._count_vertices(child.name, level + 1)
        if size > MAX_VERTICES:
            raise InputError(TOO_LARGE)
        self._sizes[name] = size
        return size

    def _link_children(self, name: str, linked: set[str]) -> None:
        """Fill in the children of a vertex and of all vertices below it.

        `linked` has the names already done, so that a vertex with two parents is filled in once.
        """
        if name in linked or name not in self._children:
            return
        linked.add(name)
        vertex = self.vertices[name]
        for child in self._children[name]:
            self._link_children(child.name, linked)
            vertex.children.append(self._read_child(vertex, child))

    def _read_child(self, parent: WrittenVertex, listed: ListedChild) -> WrittenVertex | Value:
        """Return the vertex that a listed child names, or else the payoff that it gives."""
        item, name, edge_labels = listed
        if name not in self.vertices:
            # The child has no entry. Usually it is a payoff such as 4, or a subtree in brackets.
            # But it may be a name such as "D" whose entry the user forgot.
            if isinstance(item, Word) and self._reader.is_name(Word(name)):
                # A later check reports that this vertex has no payoff.
                return WrittenVertex(item.place, name)
            key = edge_labels[0] if edge_labels else None
            return self._reader.read_child(parent, key, item)

        # `replace` makes a copy. Each parent needs its own, to give the child its own probability.
        child = replace(self.vertices[name])
        if text_of(item) != name:
            apply_label(child, read_label(text_of(item)))
        for edge_label in edge_labels:
            _apply_edge_label(parent, child, edge_label.text)
        return child


def _is_empty(item: Item) -> bool:
    """Return whether an item is an empty list, or a word such as None."""
    if isinstance(item, Group):
        return not item.items
    word = text_of(item).lower()
    # `NOTHING` has words such as "none". It also has the empty string, which does not count here.
    return word != "" and word in NOTHING


def _apply_edge_label(parent: WrittenVertex, child: WrittenVertex, text: str) -> None:
    """Record what the text on an edge says: how likely the child is, or who makes the move."""
    label = read_label(text)
    if text == "1":  # This whole number may be a probability.
        set_probability(child, read_probability(text, child.place, is_explicit=False))
    elif text.isdecimal():
        # Any other whole number, such as 75, may be a move's name or a percentage. We skip it, but
        # record it so that a later error can quote it.
        child.note_skipped_number(f"the edge label {excerpt(text)}")
    else:
        apply_label_probability(child, label)

    # A move is often written after its player's mark, as in "O b2".
    starts_with_a_mark = re.match(r"[XO]\b", text)
    player = player_by_word_or_mark(text[0]) if starts_with_a_mark else label.player
    # An edge label gives only a *hint* about who moves at the parent. A hint does not decide who
    # moves there, but the tree is rejected later if the hint names the wrong player.
    if player is not None:
        parent.add_hint(PlayerHint(text, player))
    else:
        parent.add_hint(label.hint)  # Vaguer text, such as "best for Min", gives a hint too.


def _copy_shared_vertices(vertex: WrittenVertex) -> WrittenVertex:
    """Copy the inner vertices, so that no list of children is shared between two parents."""
    if not vertex.children:
        return vertex
    children = [
        _copy_shared_vertices(child) if isinstance(child, WrittenVertex) else child
        for child in vertex.children
    ]
    return replace(vertex, children=children)
