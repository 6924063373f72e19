"""Read a *record*, which is an object whose fields describe one vertex.

    {"name": "B", "type": "min", "children": [{"value": 3}, {"value": 12}]}

Many programs store trees in this way. So does `minmax tree --json`, and this file calls that output
"our JSON". `nested.py` calls `read_record` for each record that it meets.

The text has already been parsed by `syntax.py`. A record arrives as a `Group`, which is a pair of
brackets. The group's `keys` are the names of the fields, and its `items` are their values. Each
value is a `Word`, a plain `int` or another group. A group's `function` is any word that stands
before its opening bracket, such as the "min" of min(3, 5).

We use the fields that we know, and skip the others. But a skipped field might matter. If it may
name a player, we add a *hint* to the vertex. If it has a number that may be a probability, we note
that number. `games/written/` later rejects the tree if a hint or a number could change the answer.
"""

import re
from typing import NamedTuple

from minmax_cli.game import CHANCE, MIN, Player
from minmax_cli.reading.tree.hints import (
    contains_number,
    hint_in,
    hint_in_remark,
    numbered_player_hint,
)
from minmax_cli.reading.tree.items import Group, Item, Word, items_with_keys, text_of
from minmax_cli.reading.tree.labels import read_label
from minmax_cli.reading.tree.numbers import is_number, read_probability
from minmax_cli.reading.tree.skipped import SkippedText
from minmax_cli.reading.tree.storing import (
    apply_label,
    check_label,
    set_label,
    set_player,
    set_probability,
)
from minmax_cli.reading.tree.vertex import PlayerHint, TreeError, WrittenVertex
from minmax_cli.reading.words import (
    NOTHING,
    PREFERS_LOW_PAYOFFS,
    key_of,
    may_say_who_moves,
    names_the_turn,
    player_by_word_or_mark,
    player_or_chance_named,
    stated_player,
)
from minmax_cli.text import excerpt

NAME_FIELDS = "name", "label", "id"
# "fraction" comes first because in our JSON it is exact, while "value" may be rounded.
PAYOFF_FIELDS = "fraction", "value", "payoff", "utility", "score", "val"
# The two children of a vertex in a binary tree.
LEFT_AND_RIGHT_FIELDS = "left", "right"
PROBABILITY_FIELDS = "p", "prob", "probability", "probs", "probabilities"
USUAL_FIELDS = {*NAME_FIELDS, *PAYOFF_FIELDS, *LEFT_AND_RIGHT_FIELDS, *PROBABILITY_FIELDS}
# These fields hold the type of a vertex, which is often its player.
TYPE_FIELDS = "type", "kind", "nodetype", "role", "op", "operator", "shape", "sign"
TYPES_WITHOUT_A_PLAYER = "root", "inner", "internal", "node", "leaf", "terminal"
# A program that runs alpha-beta often stores these fields on a vertex. A number or a truth value in
# one of them is neither a player nor a probability, so it can be skipped without a check.
SEARCH_FIELDS = "depth", "level", "alpha", "beta", "pruned", "visited"
# These fields describe the vertex itself. So "class": "max" is a hint that Max moves here, whereas
# "parent": "max" is about another vertex.
FIELDS_ABOUT_THIS_VERTEX = "class", "level", "layer", "group", "tag", "note", "comment"
# An object with more keys than this is a list of named children, and not a record.
MAX_FIELDS = 30

#: The value of each field, by its name in lower case and without punctuation.
Fields = dict[str, Item]


class RecordParts(NamedTuple):
    """The parts of a record that `nested.py` still has to read."""

    children: Group | None
    payoff_or_estimate: Item | None
    is_our_json: bool


def fields_of(group: Group) -> Fields:
    """Return a group's fields, leaving out those that are null or empty.

    The result is empty if some item has no key, or if there are too many keys for a record.
    """
    if len(group.keys) != len(group.items) or len(group.keys) > MAX_FIELDS:
        return {}
    # `key_of` puts a name in lower case, and removes its spaces and punctuation.
    return {
        key_of(text_of(name)): item for name, item in items_with_keys(group) if not _is_null(item)
    }


def _is_null(item: Item) -> bool:
    if isinstance(item, Group):
        return not item.items
    return isinstance(item, Word) and not item.is_quoted and item.text.lower() in NOTHING


def is_record(group: Group, parent_is_record: bool = False) -> bool:
    """Return whether a group's keys are the fields of one vertex, and not names of its children."""
    if not group.keys:
        return False
    is_a_players_call = player_by_word_or_mark(text_of(group.function)) is not None
    if is_a_players_call:  # In min(left: 3, right: 5), the keys name the children.
        return False
    fields = fields_of(group)
    if isinstance(fields.get("children"), Group) or _is_our_json(fields):
        return True

    # A child must be a number or a group. So any other text, such as the "min" in "type": "min",
    # shows that the keys are fields.
    texts = [text_of(item) for item in fields.values()]
    has_text_value = any(text and not is_number(text) for text in texts)
    if any(name in fields for name in PAYOFF_FIELDS):
        # In {"value": 3, "B": 5}, "value" may be the name of a child, so more evidence is needed.
        return parent_is_record or has_text_value or USUAL_FIELDS.issuperset(fields)
    return has_text_value and any(
        isinstance(fields.get(name), Group) for name in LEFT_AND_RIGHT_FIELDS
    )


def _is_our_json(fields: Fields) -> bool:
    """Return whether a record has the two fields that `minmax tree --json` gives every vertex."""
    return "position" in fields and "level" in fields


def find_root_record(item: Item, skipped: SkippedText) -> Item:
    """Return the root from an object such as `{"title": "Sheet 2", "root": {...}}`.

    Our own JSON has that shape. An item of any other shape is returned unchanged.
    """
    if not isinstance(item, Group) or is_record(item):
        return item
    _reject_list_of_one_record(item)
    fields = fields_of(item)
    root = fields.pop("root" if "root" in fields else "tree", None)
    if not isinstance(root, Group):
        return item
    if _is_our_json(fields_of(root)):
        return root
    if not fields:  # `nested.py` reads {"root": ...} as a vertex that is called "root".
        return item

    # There are other fields beside the root. They may be remarks, or they may be vertices.
    groups_beside = [value for value in fields.values() if isinstance(value, Group)]
    root_is_a_record = isinstance(fields_of(root).get("children"), Group)
    if root_is_a_record and not groups_beside:
        # The other fields hold only words and numbers, so they are remarks such as a title.
        for name, value in fields.items():
            skipped.add_outer_field(name, text_of(value))
        return root
    all_others_are_groups = len(groups_beside) == len(fields)
    if not root_is_a_record and (_lists_names(root) or all_others_are_groups):
        return item  # Here "root" is a vertex's name, as in {"root": ["B", "C"], "B": [3, 5]}.
    raise TreeError(
        root.place,
        "the fields beside this tree may be its settings, or more children.\nGive the tree alone.",
    )


def _lists_names(group: Group) -> bool:
    """Return whether a group is a list such as ['B', 'C'], which names other entries."""
    has_a_name = any(text_of(item)[:1].isalpha() for item in group.items)
    return has_a_name and not group.keys and not group.subgroups()


def _reject_list_of_one_record(group: Group) -> None:
    """Raise an error for `[{"children": ...}]`.

    The list may only wrap the root, or it may be a root with one child. The second reading adds a
    level, which swaps Max and Min everywhere below it.
    """
    if group.bracket != "[" or group.function or group.keys or len(group.items) != 1:
        return
    only = group.items[0]
    if isinstance(only, Group) and isinstance(fields_of(only).get("children"), Group):
        raise TreeError(
            group.place,
            "this list may hold the tree, or it may be a root with one child.\n"
            "If the object in it is the root, remove the outer square brackets.",
        )


def read_record(
    vertex: WrittenVertex, record: Group, is_our_json: bool, skipped: SkippedText
) -> RecordParts:
    """Store a record's name, player and probability in `vertex`. Return the unread parts.

    `is_our_json` says whether a record higher in the tree was already recognised as our JSON.
    """
    fields = fields_of(record)
    is_our_json = is_our_json or _is_our_json(fields)
    children = _pop_children(record, fields)
    _pop_name(vertex, fields, is_our_json)
    payoff_or_estimate = _pop_payoff_or_estimate(
        vertex, fields, is_leaf=children is None, is_our_json=is_our_json
    )

    for name, item in fields.items():
        if is_our_json and name not in ("turn", "probability"):
            continue  # The other fields are results of our search, such as "best".
        if isinstance(item, Group):
            report_as_skipped = _read_list_field(vertex, name, item, children)
        else:
            report_as_skipped = _read_simple_field(
                vertex, name, text_of(item), is_leaf=children is None
            )
        if report_as_skipped:
            skipped.add_skipped_field(name)
    return RecordParts(children, payoff_or_estimate, is_our_json)


def _pop_children(record: Group, fields: Fields) -> Group | None:
    """Remove the children from `fields`, and return them as one group. Return None for a leaf."""
    children = fields.get("children")
    if isinstance(children, Group):
        del fields["children"]
        return children
    left_and_right = [fields.pop(name) for name in LEFT_AND_RIGHT_FIELDS if name in fields]
    return Group(record.place, "[", left_and_right) if left_and_right else None


def _pop_name(vertex: WrittenVertex, fields: Fields, is_our_json: bool) -> None:
    """Name the vertex after the first of its name fields, and check what the others say."""
    for field_name in NAME_FIELDS:
        name = text_of(fields.get(field_name))
        if not name:
            continue
        del fields[field_name]
        if is_our_json:
            # We write the player in a field of its own, so a name such as "Min" is only a name.
            check_label(vertex, name)
            vertex.label, vertex.label_is_only_a_name = name, True
            return
        if is_number(name):
            if not vertex.label:
                vertex.label, vertex.label_is_only_a_name = name, True
            # A whole number in "id" only identifies the vertex. Any other number in a name field
            # may be a probability.
            is_a_serial_number = field_name == "id" and name.isdecimal()
            if not is_a_serial_number:
                vertex.note_skipped_number(_describe_field(field_name, name))
        elif vertex.label in ("", "root", "tree"):  # The vertex has no real name yet.
            set_label(vertex, name)
        else:
            # The vertex has a name already, but this field may add a player or a probability.
            apply_label(vertex, read_label(name))


def _pop_payoff_or_estimate(
    vertex: WrittenVertex, fields: Fields, is_leaf: bool, is_our_json: bool
) -> Item | None:
    """Remove the `PAYOFF_FIELDS` from `fields`, and return the value to use, if any.

    On a leaf, the value is the payoff. On an inner vertex, a number is an estimate of the vertex's
    value, and anything other than a number is not used.
    """
    values = {name: fields.pop(name) for name in PAYOFF_FIELDS if name in fields}
    if not values:
        return None
    first_name, *other_names = values
    first = values[first_name]
    if is_leaf:
        values_differ = len(set(map(text_of, values.values()))) > 1
        # In our JSON, "value" differs from "fraction" only by rounding.
        if values_differ and first_name != "fraction":
            raise TreeError(
                None if isinstance(first, int) else first.place,
                f"a leaf has both '{first_name}' and '{other_names[0]}'.\n"
                "Keep the one that is its payoff.",
            )
        return first

    has_estimate = is_number(text_of(first))
    if not is_our_json:
        # Some programs keep an inner vertex's name or player in "value". So we look in each unused
        # field for a player or a probability.
        unused_names = other_names if has_estimate else list(values)
        for name in unused_names:
            _note_skipped_value(vertex, name, text_of(values[name]))
    return first if has_estimate else None


def _read_list_field(
    vertex: WrittenVertex, name: str, field: Group, children: Group | None
) -> bool:
    """Read a field, other than "children", that holds a list or an object.

    Return whether to tell the user that the field was skipped. Raise an error if the field may hold
    children, or may hold probabilities that we cannot use.
    """
    has_one_per_child = children is not None and len(field.items) == len(children.items)
    if name in PROBABILITY_FIELDS and children is not None and not children.keys:
        if not has_one_per_child:
            raise _unread_list_error(name, field)
        # Give each child a key such as "p=0.25", as if the user had written it there.
        for index, probability in enumerate(field.items):
            children.keys[index] = Word(f"p={text_of(probability)}", field.place)
        return False

    may_hold_children = field.keys or field.subgroups()
    may_hold_probabilities = has_one_per_child and vertex.player in (None, CHANCE)
    if may_hold_children or may_hold_probabilities:
        raise _unread_list_error(name, field)

    # A name such as "turn" suggests that the field says who moves. `may_say_who_moves` looks at a
    # name and a value. To test the name alone, we pass a harmless word as the value.
    if may_say_who_moves(name, value="list"):
        vertex.add_hint(PlayerHint(name))
    for item in field.items:
        _note_skipped_value(vertex, name, text_of(item))
    return True


def _unread_list_error(name: str, field: Group) -> TreeError:
    return TreeError(
        field.place,
        f"the field {excerpt(name)} may hold children or probabilities, and is not read.\n"
        'List all of the children in "children", each with any "probability" of its own.',
    )


def _read_simple_field(vertex: WrittenVertex, name: str, value: str, is_leaf: bool) -> bool:
    """Read a field that holds a word or a number.

    Return whether to tell the user that the field was skipped.
    """
    if name in PROBABILITY_FIELDS:
        set_probability(vertex, read_probability(value, vertex.place, is_explicit=True))
        return False
    if name in SEARCH_FIELDS and hint_in(value) is None:
        return True

    player = _player_in_field(name, value)
    is_about_the_player = player is not None or names_the_turn(name)
    # The number in a field such as `"weight": 3` may have been meant as a probability.
    if not is_about_the_player and contains_number(value):
        vertex.note_skipped_number(_describe_field(name, value))
    may_name_the_player = name in TYPE_FIELDS or may_say_who_moves(name, value)
    if not may_name_the_player:
        # The value names no player, but words such as "lower is better" still suggest Min.
        if re.search(PREFERS_LOW_PAYOFFS, value):
            vertex.add_hint(PlayerHint(f"{name}: {value}", MIN))
        return True
    if is_leaf:  # Nobody moves at a leaf, so its player does not matter.
        return False

    if player is not None:
        set_player(vertex, player)
    elif value.lower() not in TYPES_WITHOUT_A_PLAYER:
        vertex.add_hint(_hint_from_field(name, value))
    return False


def _player_in_field(name: str, value: str) -> Player | None:
    """Return the player that a field states, as `"type": "min"` and `"is_max": false` do."""
    if name in TYPE_FIELDS:
        return player_by_word_or_mark(value)
    # Only Min is ever called -1. Any other number, such as 1, could mean either player.
    if names_the_turn(name) and value == "-1":
        return MIN
    return stated_player(name, value)


def _hint_from_field(name: str, value: str) -> PlayerHint:
    """Make a hint from a field that may be about the player, such as `"player": 2`."""
    text = f"{name}: {value}"
    if names_the_turn(name):
        numbered = numbered_player_hint(value) or numbered_player_hint(f"player {value}")
        if numbered:
            return numbered._replace(text=text)
    if name in FIELDS_ABOUT_THIS_VERTEX:
        return PlayerHint(text, player_or_chance_named(value))
    return PlayerHint(text)


def _note_skipped_value(vertex: WrittenVertex, name: str, value: str) -> None:
    """Record any player or number in a value that is not used."""
    vertex.add_hint(hint_in_remark(value))
    if contains_number(value):
        vertex.note_skipped_number(_describe_field(name, value))


def _describe_field(name: str, value: str) -> str:
    return f"the field {excerpt(f'{name}: {value}')}"
