"""Read the records that programs keep a tree in: `{"name": "A", "children": [...]}`.

Our own JSON is one such form.
"""

from collections.abc import Iterable

from minmax_cli.core.kind import PLAYERS
from minmax_cli.games.written.builder import Builder
from minmax_cli.games.written.payoffs import ONE_PAYOFF, is_payoff
from minmax_cli.games.written.syntax import Group, Item, is_name, spelling, unquoted
from minmax_cli.games.written.tags import TURNS

NAMES = "name", "label", "id"
VALUES = "fraction", "value", "payoff", "utility", "score", "val"
PLAYER_FIELDS = "turn", "type", "player", "kind"
PROBABILITIES = "probability", "prob", "p"
SIDES = "left", "right"
NOTHING = "null", "None", "nil", "undefined"
MOST_FIELDS = 30

Fields = dict[str, Item]


def _fields_of(text: str, group: Group) -> Fields:
    """A record's fields, but for any that are null or empty."""
    if group.bracket != "{" or len(group.keys) > MOST_FIELDS:
        return {}
    return {
        unquoted(text, key).lower(): item
        for key, item in zip(group.keys.values(), group.items, strict=True)
        if (spelling(text, item) not in NOTHING if isinstance(item, int) else item.items)
    }


def holds_records(text: str, groups: Iterable[Group]) -> bool:
    return any(group.keys and _is_parent(text, _fields_of(text, group)) for group in groups)


def without_envelope(text: str, group: Group) -> Group:
    """Our own JSON holds its tree in `root`."""
    root = _fields_of(text, group).get("root")
    is_ours = isinstance(root, Group) and {"position", "level"} <= set(_fields_of(text, root))
    return root if isinstance(root, Group) and is_ours else group


def record_parts(builder: Builder, vertex: int, group: Group, expected: bool) -> Item | None:
    """Take in what a record says of its vertex, and return its children or its payoff.

    None means that the group is no record.
    """
    text = builder.text
    fields = _fields_of(text, group)
    name, value, player, probability = (
        next((fields[key] for key in keys if key in fields), None)
        for keys in (NAMES, VALUES, PLAYER_FIELDS, PROBABILITIES)
    )
    is_parent = _is_parent(text, fields)
    in_words = any(is_name(text, fields[key]) for key in NAMES if key in fields)
    if not (is_parent or in_words or ("position" in fields and "level" in fields)) and not (
        expected and value is not None
    ):
        return None
    if isinstance(name, int) and vertex not in builder.tree.names:
        builder.name(vertex, name, unquoted(text, name))
    if isinstance(probability, int):
        builder.weigh(vertex, probability, unquoted(text, probability))
    if isinstance(value, Group):
        raise builder.fault(value.start, f"a value is a list.\n{ONE_PAYOFF}")
    if not is_parent:
        if value is None:
            raise builder.childless(vertex, group.start)
        return value
    if isinstance(player, int) and (word := unquoted(text, player).lower()) in PLAYERS | TURNS:
        builder.tree.players[vertex] = (PLAYERS | TURNS)[word]
    if value is not None and is_payoff(unquoted(text, value)):
        builder.estimate(vertex, value, unquoted(text, value))
    sides = [fields[key] for key in SIDES if key in fields]
    return fields.get("children") or Group(group.start, "[", sides, {})


def _is_parent(text: str, fields: Fields) -> bool:
    """Whether these are the fields of a record with children, and not children themselves."""
    if not isinstance(children := fields.get("children"), Group):
        return _has_sides(fields)
    others = {key: item for key, item in fields.items() if key != "children"}
    return (
        set(others) <= {*NAMES, *VALUES}
        or any(
            isinstance(item, int) and not is_payoff(unquoted(text, item))
            for item in others.values()
        )
        or any(
            isinstance(child, Group) and set(_fields_of(text, child)) & {"children", *VALUES}
            for child in children.items
        )
    )


def _has_sides(fields: Fields) -> bool:
    """A binary tree's record has `left` and `right`, beside its own name or value."""
    sides = [fields[key] for key in SIDES if key in fields]
    own = set(fields) - set(SIDES)
    records = all(isinstance(side, Group) and side.keys for side in sides)
    return bool(sides and own) and records and own <= {*NAMES, *VALUES}
