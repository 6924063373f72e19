"""Read the records that programs keep a tree in: `{"name": "A", "children": [...]}`."""

from minmax_cli.games.written.builder import Builder
from minmax_cli.games.written.payoffs import is_payoff
from minmax_cli.games.written.syntax import Group, Item, Word, spelling, unquoted

NAMES = "name", "label", "id"
VALUES = "value", "payoff", "utility", "score", "val"
NOTHING = "null", "None", "nil", "undefined"
MOST_FIELDS = 30

Fields = dict[str, Item]


def fields_of(text: str, group: Group) -> Fields:
    """A record's fields, but for any that are null or empty."""
    if len(group.keys) > MOST_FIELDS:
        return {}
    return {
        unquoted(text, key).lower(): item
        for key, item in zip(group.keys, group.items, strict=True)
        if (spelling(text, item) not in NOTHING if isinstance(item, int) else item.items)
    }


def is_parent(text: str, fields: Fields) -> bool:
    """Whether these are the fields of a record with children, and not children themselves."""
    if not isinstance(children := fields.get("children"), Group):
        return _has_sides(fields)
    others = {key: item for key, item in fields.items() if key != "children"}
    return (
        set(others) <= {*NAMES, *VALUES}
        or any(isinstance(item, int) and not _is_number(text, item) for item in others.values())
        or any(
            isinstance(child, Group) and set(fields_of(text, child)) & {"children", *VALUES}
            for child in children.items
        )
    )


def record_parts(builder: Builder, vertex: int, group: Group, expected: bool) -> Item | None:
    """Name the vertex, and return its children or its payoff. None if the group is no record."""
    text = builder.text
    fields = fields_of(text, group)
    value = next((fields[key] for key in VALUES if key in fields), None)
    name = next((fields[key] for key in NAMES if key in fields), None)
    named_in_words = isinstance(name, int) and not _is_number(text, name)
    parent = is_parent(text, fields)
    if not (parent or named_in_words or (expected and value is not None)):
        return None
    if isinstance(name, int) and vertex not in builder.tree.names:
        builder.name(vertex, name, unquoted(text, name))
    if not parent:
        if value is None:
            raise builder.childless(vertex, group.start)
        return value
    if "children" in fields:
        return fields["children"]
    return Group(group.start, "[", [fields[key] for key in ("left", "right") if key in fields], [])


def _has_sides(fields: Fields) -> bool:
    """A binary tree's record has `left` and `right`, beside its own name or value."""
    sides = [item for key, item in fields.items() if key in ("left", "right")]
    own = set(fields) - {"left", "right"}
    records = all(isinstance(side, Group) and side.keys for side in sides)
    return bool(sides and own) and records and own <= {*NAMES, *VALUES}


def _is_number(text: str, word: Word) -> bool:
    return is_payoff(unquoted(text, word))
