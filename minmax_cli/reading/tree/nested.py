"""Read a tree in which each vertex's brackets hold its children.

    [[3, 12], [2, 4]]           plain lists
    {"B": [3, 12], "C": 2}      objects whose keys name the children
    max(min(3, 12), 2)          calls, which start with a player or a name
    [A [B [3] [12]] [C [2]]]    headed lists, whose first item (the *head*) names the vertex
    ("B", "min", [3, 12])       triples: a name, then a player or a number, then the children
    {"children": [3, 12]}       records, whose fields describe one vertex

`syntax.py` has already parsed the text. Each pair of brackets is a `Group` of items, and an item is
an int, a `Word` or another `Group`. An item may have a *key*, as the 3 in `B: 3` has the key "B".

The forms can be mixed, so `NestedReader.read` decides separately for each group which form it is
in. The other readers in this folder call it too, for any part of their input that is in brackets.
"""

import re

from minmax_cli.game import Value
from minmax_cli.reading.tree.items import Group, Item, Word, items_with_keys, text_of
from minmax_cli.reading.tree.labels import read_label
from minmax_cli.reading.tree.nested_checks import (
    check_keys,
    holds_only_numbers,
    leaf_or_estimate_error,
    reject_constructor_with_value,
    reject_tuples_that_may_be_payoffs,
    several_payoffs_error,
)
from minmax_cli.reading.tree.numbers import is_number, is_number_or_percentage, read_number
from minmax_cli.reading.tree.records import is_record, read_record
from minmax_cli.reading.tree.skipped import SkippedText
from minmax_cli.reading.tree.storing import apply_label_probability, set_label, set_player
from minmax_cli.reading.tree.vertex import LeafOptions, Place, TreeError, Unknown, WrittenVertex
from minmax_cli.reading.words import NOTHING, player_or_chance_named
from minmax_cli.text import count, excerpt

# The names that may come before a bracket: "B", "n12", "AB", "Node". Any other word is rejected,
# because it may be an operation such as "sum", or a mistyped player such as "mni".
NAME_BEFORE_A_BRACKET = r"[A-Za-z]\d*|[A-Z]{2}|(?i:root|node|leaf|tree|left|right)_?\d*"
# Calls that Python prints around a number or a list: np.int64(3), array([3, 5]), Fraction(1, 3).
NUMBER_WRAPPER = r"(?:np\.|numpy\.)?(?:array|u?int\d+|float\d+)|Fraction"
# Words that stand for a missing payoff or a truth value, and so are never the name of a vertex.
NOT_A_NAME = r"(?i)none|null|nil|nan|undefined|true|false|\?+|_+"
# A whole number followed by a fraction: "1 1/2".
MIXED_NUMBER = r"-?\d+ +\d+/\d+"
# A letter that people use for an unknown leaf.
LIKE_AN_UNKNOWN = "[a-zXYZ]"


class NestedReader:
    """Turns groups into vertices.

    Several methods take `expect_heads`. It is true inside a subtree that is known to be written as
    headed lists, such as [A [B 3] [C 2]]. A name at the start of a list is then the list's head.
    """

    def __init__(
        self, leaf_options: LeafOptions, skipped: SkippedText, is_latex_forest: bool = False
    ) -> None:
        #: The values of --players and --unknown, which change what a leaf may look like.
        self.leaf_options = leaf_options
        #: Collects the parts of the text that we do not use, such as a record's extra fields.
        self.skipped = skipped
        #: Whether the tree is written for the LaTeX package `forest`. In that notation, the first
        #: item of a list is always the head, even if the item is a number.
        self._is_latex_forest = is_latex_forest

    def read_root(self, item: Item) -> WrittenVertex:
        root = WrittenVertex(None if isinstance(item, int) else item.place)
        expect_heads = isinstance(item, Group) and self._must_have_head(item)
        return self.read(root, item, expect_heads)

    def read(self, vertex: WrittenVertex, item: Item, expect_heads: bool = False) -> WrittenVertex:
        """Fill in a vertex from an item, and return the vertex."""
        if not isinstance(item, Group):
            self._read_leaf(vertex, item)  # 3
        elif item.function and re.fullmatch(NUMBER_WRAPPER, item.function.text):
            self.read(vertex, _unwrap_number(item))  # np.int64(3)
        elif is_record(item):
            self._read_record(vertex, item)  # {"name": "B", "children": [3, 5]}
        elif item.function:
            self._read_call(vertex, item.function.text, item)  # min(3, 5)
        elif self._is_payoff_for_each_player(item):
            self._read_payoff_for_each_player(vertex, item)  # (1, 2, 6), with --players 3
        elif _is_object_with_one_key(item) and _key_names_this_vertex(vertex, item.keys[0].text):
            _set_player_or_label(vertex, item.keys[0].text)  # {"min": [3, 5]}
            self.read(vertex, item.items[0])
        elif expect_heads and self._can_have_head(item):
            self._read_headed_list(vertex, item)  # [B [3] [5]]
        elif (expect_heads or self._is_latex_forest) and _holds_lone_value(item, openers="[("):
            self.read(vertex, item.items[0])  # Among headed lists, [3] is the leaf 3.
        else:
            self.read_children(vertex, item, expect_heads)  # [3, 5]
        return vertex

    def read_children(
        self, vertex: WrittenVertex, group: Group, expect_heads: bool = False
    ) -> None:
        """Read each item of a group as a child of the vertex."""
        if not group.keys and not self.leaf_options.players and holds_only_numbers(group):
            # A plain list of numbers gets a fast path, because a large tree has very many of them.
            vertex.children = [
                item if type(item) is int else _read_payoff(item, group.place)
                for item in group.items
            ]
        else:
            reject_tuples_that_may_be_payoffs(group, self.leaf_options)
            check_keys(group)
            # If every inner list clearly has a head, the tree is written as headed lists.
            # A tree for LaTeX's forest package is always written in that way.
            subgroups = group.subgroups()
            if self._is_latex_forest or (subgroups and all(map(self._must_have_head, subgroups))):
                expect_heads = True
            for key, item in items_with_keys(group):
                vertex.children.append(self.read_child(vertex, key, item, expect_heads))
        # Free the parsed items, so that a huge tree is not held in memory twice.
        group.items = []

    def read_child(
        self, parent: WrittenVertex, key: Word | None, item: Item, expect_heads: bool = False
    ) -> WrittenVertex | Value:
        """Read one child. A leaf with no label is returned as its payoff alone."""
        # The child begins at its key, if it has one. A plain int records no place in the text.
        first = key or item
        place = parent.place if isinstance(first, int) else first.place
        if key is None and is_number(text_of(item)) and not self.leaf_options.players:
            return _read_payoff(item, place)

        child = WrittenVertex(place)
        if key:
            set_label(child, key.text)
            is_probability = is_number_or_percentage(key.text)
            if is_probability and isinstance(item, Group) and _holds_lone_value(item, openers="("):
                item = item.items[0]  # 0.25(12) is the leaf 12 with the probability 0.25.
        return self.read(child, item, expect_heads)

    # Leaves.

    def _read_leaf(self, vertex: WrittenVertex, item: int | Word) -> None:
        """Read a payoff, which may have its probability beside it, as in `12 (0.25)`."""
        text = text_of(item)
        # A mixed number is kept whole, or else "1 1/2" would be a payoff and a probability.
        if not is_number(text) and not re.fullmatch(MIXED_NUMBER, text):
            # "12 (0.25)" has the same form as the label "D (0.25)". So we parse it as a label, and
            # the "name" that we get is the payoff.
            label = read_label(text)
            payoff = label.name_without_probability
            # With `--unknown x`, the letter x counts as a payoff too.
            if is_number(payoff) or payoff == self.leaf_options.unknown:
                set_player(vertex, label.player)
                if label.has_probability:
                    apply_label_probability(vertex, label)
                text = payoff
        if text == self.leaf_options.unknown:
            vertex.number = Unknown(text)
        else:
            vertex.number = read_number(text, vertex.place if isinstance(item, int) else item.place)

    def _is_payoff_for_each_player(self, item: Item | None) -> bool:
        """Return whether --players is given and the item is a leaf such as (1, 2, 6)."""
        if not self.leaf_options.players or not isinstance(item, Group):
            return False
        return bool(item.items) and not item.keys and holds_only_numbers(item)

    def _read_payoff_for_each_player(self, vertex: WrittenVertex, group: Group) -> None:
        player_count = self.leaf_options.players
        if len(group.items) != player_count:
            raise TreeError(
                group.place,
                f"a leaf has {count(len(group.items), 'payoff')}.\n"
                f"Give {player_count} payoffs, one for each player, or change --players.",
            )
        vertex.number = tuple(read_number(text_of(item), group.place) for item in group.items)

    # Calls and records.

    def _read_call(self, vertex: WrittenVertex, function: str, call: Group) -> None:
        """Read `min(3, 5)`, which starts with a player, or `B(3, 5)`, which starts with a name."""
        if function.lstrip("+-") == "float":
            message = "calls to 'float' cannot be read.\nWrite a plain number, or inf or -inf."
            raise TreeError(call.place, message)
        is_player = player_or_chance_named(function) is not None
        if not is_player and not re.fullmatch(NAME_BEFORE_A_BRACKET, function):
            raise TreeError(
                call.place,
                f"{excerpt(function)} is not a player.\n"
                "Use max, min or chance. A name needs a colon, as in B: [3, 5].",
            )
        _set_player_or_label(vertex, function)
        arguments = Group(call.place, "[", call.items, call.keys)
        if not is_player:
            reject_constructor_with_value(function, arguments)
        self._read_payoff_or_children(
            vertex, arguments, may_be_leaf=not is_player, expect_heads=False
        )

    def _read_payoff_or_children(
        self, vertex: WrittenVertex, rest: Group, may_be_leaf: bool, expect_heads: bool
    ) -> None:
        """Read the items that follow a name or a player, such as the 3 and 5 of min(3, 5).

        `may_be_leaf` is true after a name and false after a player, because nobody moves at a leaf.
        So D(4) is a leaf, but min(4) is a vertex with one child.
        """
        only_item = rest.items[0] if len(rest.items) == 1 and not rest.keys else None
        is_one_word_or_number = text_of(only_item) != ""  # A group or None has no text.
        if may_be_leaf and self._is_payoff_for_each_player(rest):
            self._read_payoff_for_each_player(vertex, rest)  # D(1, 2, 6)
        elif may_be_leaf and (is_one_word_or_number or self._is_payoff_for_each_player(only_item)):
            self.read(vertex, rest.items[0])  # D(4), or D((1, 2, 6))
        elif isinstance(only_item, Group) and self._is_plain_list(only_item):
            self.read_children(vertex, only_item, expect_heads)  # min([3, 5])
        else:
            self.read_children(vertex, rest, expect_heads)  # min(3, 5)

    def _is_plain_list(self, group: Group) -> bool:
        """Return whether a group only lists some children, and is not a vertex of its own."""
        if group.function or self._is_latex_forest or self._can_have_head(group):
            return False
        return not is_record(group) and not self._is_payoff_for_each_player(group)

    def _read_record(self, vertex: WrittenVertex, group: Group, is_our_json: bool = False) -> None:
        """Read a record (see `records.py`) and its children.

        `is_our_json` says that the record is inside JSON that this program itself wrote.

        A leaf's record gives its payoff. The record of an inner vertex may give an *estimate* of
        the vertex's value instead, for a search that stops at that vertex.
        """
        record = read_record(vertex, group, is_our_json, self.skipped)
        if isinstance(record.payoff_or_estimate, Group):
            if not self.leaf_options.players:
                raise several_payoffs_error(record.payoff_or_estimate)
            self._read_payoff_for_each_player(vertex, record.payoff_or_estimate)
        elif record.payoff_or_estimate is not None:
            self.read(vertex, record.payoff_or_estimate)

        if record.children is None:
            return
        for key, item in items_with_keys(record.children):
            if isinstance(item, Group) and is_record(item, parent_is_record=True):
                child = WrittenVertex(item.place)
                if key:
                    set_label(child, key.text)
                self._read_record(child, item, record.is_our_json)
                vertex.children.append(child)
            else:
                vertex.children.append(self.read_child(vertex, key, item))

    # Headed lists.

    def is_name(self, item: Item | None) -> bool:
        """Return whether an item looks like the name of a vertex, and cannot be a payoff."""
        if not isinstance(item, Word) or item.text == self.leaf_options.unknown:
            return False
        if is_number(read_label(item.text).name) or re.fullmatch(NOT_A_NAME, item.text):
            return False
        return item.text[:1].isalpha() or (item.is_quoted and bool(item.text))

    def _can_have_head(self, group: Group) -> bool:
        """Return whether a list's first item can be read as the name of the list's own vertex."""
        first_item_has_a_key = 0 in group.keys  # In [B: 3, C: 5], B names a child.
        if group.function or group.bracket == "{" or first_item_has_a_key or not group.items:
            return False
        if self._is_latex_forest and len(group.items) > 1:
            return not isinstance(group.items[0], Group)
        return self.is_name(group.items[0])

    def _must_have_head(self, group: Group) -> bool:
        """Return whether a list's first item cannot be anything but its head.

        In [x, 4], the x may be a leaf whose payoff is unknown. So we need more evidence for such a
        letter. The letter must be a head if an inner list has a head too, as in [x, [B, 4]].
        """
        if not self._can_have_head(group):
            return False
        if self._is_latex_forest:
            return True
        head = group.items[0]
        is_quoted = isinstance(head, Word) and head.is_quoted
        may_be_an_unknown = not is_quoted and re.fullmatch(LIKE_AN_UNKNOWN, text_of(head))
        if may_be_an_unknown:
            return any(map(self._can_have_head, group.subgroups()))
        return True

    def _read_headed_list(self, vertex: WrittenVertex, group: Group) -> None:
        """Read a list whose first item is the vertex's name, its player or a number.

        Only a tree for LaTeX's forest package can have a number there. That number is an estimate
        of the vertex's value.
        """
        head = text_of(group.items[0])
        if is_number(head):
            vertex.number = read_number(head, group.place)
        else:
            _set_player_or_label(vertex, head)

        # The keys are stored by index, and removing the head lowers each index by one.
        keys = {index - 1: key for index, key in group.keys.items()}
        rest = Group(group.place, group.bracket, group.items[1:], keys)
        if self._is_rest_of_triple(rest):
            self._read_rest_of_triple(vertex, rest)
        else:
            head_is_name = not is_number(head) and player_or_chance_named(head) is None
            self._read_payoff_or_children(vertex, rest, may_be_leaf=head_is_name, expect_heads=True)

    def _is_rest_of_triple(self, rest: Group) -> bool:
        """Return whether the items after a head look like the rest of a *triple*.

        Some programs write each vertex as three items. The first is a name, the second is a player
        or a number, and the third lists the children: ('B', 'min', [...]) or ('D', 4, []).
        """
        if len(rest.items) != 2 or rest.keys or self._is_latex_forest:
            return False
        middle, children = rest.items
        if isinstance(middle, Group) or not isinstance(children, Group) or children.function:
            return False
        is_null = text_of(middle).lower() in NOTHING  # For example, "None" or "null".
        if self.is_name(middle) or is_null:
            return True
        # The middle item is a number. [B, 4, [3, 5]] is not a triple: B has the children 4 and
        # [3, 5]. In a triple, the last item is a list of headed lists, or is empty.
        return all(isinstance(item, Group) and self._can_have_head(item) for item in children.items)

    def _read_rest_of_triple(self, vertex: WrittenVertex, rest: Group) -> None:
        """Read a triple's children and its middle item, which is a player, a number or None."""
        middle, children = rest.items
        assert isinstance(children, Group)
        word = text_of(middle)
        player = player_or_chance_named(word)
        if player is not None:
            set_player(vertex, player)
        elif self.is_name(middle):
            raise TreeError(
                vertex.place,
                f"{excerpt(word)} after {excerpt(vertex.label)} is not a player.\n"
                "Write max, min or chance there, or remove it.",
            )
        elif word.lower() not in NOTHING:
            # The middle item is a number. That is still ambiguous in [B, 4, [[C, 3], [D, 5]]],
            # where the 4 may be B's estimate or B's first leaf. A real triple would have triples as
            # its children, so we reject the list if any child has another length.
            if any(len(child.items) != 3 for child in children.subgroups()):
                raise leaf_or_estimate_error(vertex.label, word, children)
            self.read(vertex, middle)
        if children.items:
            self.read_children(vertex, children, expect_heads=True)


def _set_player_or_label(vertex: WrittenVertex, text: str) -> None:
    player = player_or_chance_named(text)
    if player is None:
        set_label(vertex, text)
    else:
        set_player(vertex, player)


def _is_object_with_one_key(group: Group) -> bool:
    return group.bracket == "{" and len(group.items) == len(group.keys) == 1


def _key_names_this_vertex(vertex: WrittenVertex, key: str) -> bool:
    """Return whether an object's only key describes the object's own vertex, and not its child.

    {"min": ...}       A player always describes this vertex.
    {"B": {"D": 4}}    B names the root. The root then has a name already, so D names its child.
    {"0.5": 4}         A number may be the probability of a child, so it never names this vertex.
    """
    if player_or_chance_named(key) is not None:
        return True
    return not vertex.label and not is_number_or_percentage(key)


def _holds_lone_value(group: Group, openers: str) -> bool:
    """Return whether a group is one word or number, alone in brackets.

    `openers` lists the opening brackets that we accept.
    """
    if group.keys or group.function or group.bracket not in openers:
        return False
    return len(group.items) == 1 and not isinstance(group.items[0], Group)


def _read_payoff(number: Item, fallback_place: Place) -> Value:
    if isinstance(number, int):
        return number
    return read_number(text_of(number), fallback_place if number.place is None else number.place)


def _unwrap_number(call: Group) -> Item:
    """Return the number or list in np.int64(3), array([3, 5], dtype=int8) or Fraction(1, 3)."""
    items = [item for key, item in items_with_keys(call) if text_of(key) != "dtype"]
    if len(items) == 1:
        return items[0]
    # Fraction(1, 3) becomes "1/3". A call such as np.int64(1, 3) is not one number. It becomes
    # "1,3", which `read_number` then rejects.
    separator = "/" if text_of(call.function) == "Fraction" else ","
    return Word(separator.join(map(text_of, items)), call.place)
