"""Read the records that programs keep a tree in: `{"name": "A", "children": [...]}`.

Our own JSON is one such form. A field that is not used is named in a note.
"""

import re
from collections.abc import Iterable

from minmax_cli.core.options import PLAYERS
from minmax_cli.core.text import excerpt
from minmax_cli.core.values import CHANCE, MAX, MIN, Player
from minmax_cli.games.written.builder import Builder
from minmax_cli.games.written.labels import player_called, read_label
from minmax_cli.games.written.payoffs import ONE_PAYOFF, is_payoff, is_probability
from minmax_cli.games.written.syntax import Group, Item, Word, is_name, spelling, unquoted

NAMES = "name", "label", "id"
VALUES = "fraction", "value", "payoff", "utility", "score", "val"
SIDES = "left", "right"
# These patterns are for a field's key in small letters, with only its letters.
WHO_MOVES = "(?:current|next|whose)?(?:turn|player|mover|side|agent)(?:tomove)?|tomove"
SORT_OF_VERTEX = "(?:node)?(?:type|kind)|role|op|operator"
PROBABILITY = "p|prob|probability|probs|probabilities|weights?|chance|likelihood"
NUMBERED_PLAYERS = {"1": MAX, "+1": MAX, "-1": MIN, "2": MIN}
TRUTHS = {"true": True, "false": False, "1": True, "0": False}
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
    return root if isinstance(root, Group) and _is_ours(_fields_of(text, root)) else group


def record_parts(builder: Builder, vertex: int, group: Group, expected: bool) -> Item | None:
    """Take in what a record says of its vertex, and return its children or its payoff.

    None means that the group is no record. `expected` is whether its siblings are records.
    """
    text, fields = builder.text, _fields_of(builder.text, group)
    is_parent = _is_parent(text, fields)
    is_named = any(is_name(text, fields[key]) for key in NAMES if key in fields)
    has_value = any(key in fields for key in VALUES)
    if not (is_parent or is_named or _is_ours(fields) or (expected and has_value)):
        return None

    record = Record(builder, vertex, fields)
    children = record.take_children(group.start) if is_parent else None
    record.take_name()
    value = record.take_value()
    record.take_the_rest(children)
    if children is None and value is None:
        raise builder.childless(vertex, group.start)
    if children and value is not None and is_payoff(unquoted(text, value)):
        builder.estimate(vertex, value, unquoted(text, value))
    return children or value


class Record:
    """Each field is taken out as it is used, so that whatever is left has been seen."""

    def __init__(self, builder: Builder, vertex: int, fields: Fields) -> None:
        self.builder, self.text, self.vertex = builder, builder.text, vertex
        self._unused, self._is_ours = dict(fields), _is_ours(fields)

    def _take(self, keys: Iterable[str]) -> Item | None:
        return next((self._unused.pop(key) for key in keys if key in self._unused), None)

    def take_children(self, start: int) -> Group:
        children = self._take(["children"])
        if isinstance(children, Group):
            return children
        sides = [self._unused.pop(key) for key in SIDES if key in self._unused]
        return Group(start, "[", sides, {}, [])

    def take_name(self) -> None:
        name = self._take(NAMES)
        if isinstance(name, int) and self.vertex not in self.builder.tree.names:
            self.builder.label(self.vertex, name, unquoted(self.text, name))
        elif isinstance(name, int):
            self.builder.honour(self.vertex, name, unquoted(self.text, name))

    def take_value(self) -> Word | None:
        value = self._take(VALUES)
        if isinstance(value, Group):
            raise self.builder.fault(value.start, f"a value is a list.\n{ONE_PAYOFF}")
        return value

    def take_the_rest(self, children: Group | None) -> None:
        for key, item in self._unused.items():
            letters = re.sub("[^a-z]", "", key)
            if isinstance(item, Group):
                is_used = self._take_list(key, letters, item, children)
            elif children and (player := self._player(key, letters, item)) is not None:
                self.builder.tree.players[self.vertex], is_used = player, True
            else:
                is_used = self._take_probability(letters, item)
            if not (is_used or self._is_ours or self._says_only_leaf(letters, item)):
                self.builder.leave_out(key)

    def _take_list(self, key: str, letters: str, field: Group, children: Group | None) -> bool:
        """A list may give each child's probability. One of records may be more children."""
        if (
            children
            and re.fullmatch(PROBABILITY, letters)
            and len(field.items) == len(children.items)
        ):
            words = [item for item in field.items if isinstance(item, int)]
            if len(words) == len(field.items) and not children.keys:
                self.builder.tree.players.setdefault(self.vertex, CHANCE)
                children.keys.update(enumerate(words))
                return True
        holds_vertices = any(isinstance(item, Group) and item.keys for item in field.items)
        is_a_vertex = any(key in _fields_of(self.text, field) for key in (*VALUES, "children"))
        if holds_vertices or is_a_vertex or re.fullmatch(PROBABILITY, letters):
            raise self.builder.fault(
                field.start,
                f"the field {excerpt(key)} may hold children or probabilities, and is not read.\n"
                'List all of the children in "children", each with any "probability" of its own.',
            )
        return False

    def _take_probability(self, letters: str, field: Word) -> bool:
        word = unquoted(self.text, field)
        if not re.fullmatch(PROBABILITY, letters) or word.lower() in ("true", "false"):
            return False
        is_certain = letters.startswith("p")
        if is_certain or is_probability(word):
            self.builder.weigh(self.vertex, field, word, is_certain)
        return is_certain

    def _player(self, key: str, letters: str, field: Word) -> Player | None:
        """Who the field says is to move. One that means to say so, and does not, is refused."""
        word = unquoted(self.text, field).lower()
        if (player := player_called(word)) is not None:
            return player
        if word in TRUTHS and (asked := _player_in_key(letters)) is not None:
            return asked if TRUTHS[word] else -asked or None
        if re.fullmatch(SORT_OF_VERTEX, letters):
            return PLAYERS.get(word, read_label(word).player)
        if not re.fullmatch(WHO_MOVES, letters):
            return None
        if (player := (PLAYERS | NUMBERED_PLAYERS).get(word, read_label(word).player)) is None:
            raise self.builder.fault(
                field,
                f"{excerpt(key)} is {excerpt(word)}, which does not say if Max or Min moves.\n"
                'Write "max", "min" or "chance", or take the field out.',
            )
        return player

    def _says_only_leaf(self, letters: str, field: Item) -> bool:
        """Nobody moves at a leaf, so what a field says of its player or its sort is idle there."""
        is_about_player = re.fullmatch(f"{WHO_MOVES}|{SORT_OF_VERTEX}", letters)
        return isinstance(field, int) and bool(
            is_about_player or _player_in_key(letters) is not None
        )


def _player_in_key(letters: str) -> Player | None:
    """The player that a key such as is_max or maximizingPlayer asks about."""
    return player_called(letters.removeprefix("is").replace("sturn", ""))


def _is_ours(fields: Fields) -> bool:
    return "position" in fields and "level" in fields


def _is_parent(text: str, fields: Fields) -> bool:
    """Whether these are the fields of a record with children, and not children themselves."""
    if not isinstance(children := fields.get("children"), Group):
        return _has_sides(text, fields)
    others = {key: item for key, item in fields.items() if key != "children"}
    has_usual_fields = all(key in (*NAMES, *VALUES) or _is_about_its_vertex(key) for key in others)
    has_a_word = any(_is_word(text, item) for item in others.values())
    has_records_below = any(
        isinstance(child, Group) and set(_fields_of(text, child)) & {"children", *VALUES}
        for child in children.items
    )
    return has_usual_fields or has_a_word or has_records_below


def _is_about_its_vertex(key: str) -> bool:
    letters = re.sub("[^a-z]", "", key)
    is_flag = letters.startswith("is") and _player_in_key(letters) is not None
    return is_flag or re.fullmatch(f"{WHO_MOVES}|{SORT_OF_VERTEX}|prob.*", letters) is not None


def _has_sides(text: str, fields: Fields) -> bool:
    """A binary tree's record has `left` and `right`, beside what it says of itself."""
    sides = [fields[key] for key in SIDES if key in fields]
    own = {key: item for key, item in fields.items() if key not in SIDES}
    are_records = all(isinstance(side, Group) and side.keys for side in sides)
    is_usual = all(key in (*NAMES, *VALUES) or _is_word(text, own[key]) for key in own)
    return bool(sides and own) and are_records and is_usual


def _is_word(text: str, item: Item) -> bool:
    return isinstance(item, int) and not is_payoff(unquoted(text, item))
