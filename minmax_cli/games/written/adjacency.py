"""Read a tree from each vertex's list of children: lines such as `A: B C`, or dictionaries."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from minmax_cli.core.errors import InputError
from minmax_cli.core.text import excerpt
from minmax_cli.core.values import CHANCE
from minmax_cli.games.written.builder import MAX_LEVELS, MAX_VERTICES, TOO_DEEP, TOO_LARGE, Builder
from minmax_cli.games.written.labels import BARE_PROBABILITY, TAG, read_label
from minmax_cli.games.written.payoffs import ONE_PAYOFF, is_payoff, is_probability
from minmax_cli.games.written.records import NOTHING, holds_records
from minmax_cli.games.written.rules import ROOT
from minmax_cli.games.written.syntax import Group, Item, Word, index_of, is_name, spelling, unquoted

# A name, a sign that is not within its bracket, and the rest.
ENTRY = re.compile(r"(.{1,300}?) {0,80}(->|→|:|=(?![^(\[]{0,90}[)\]]))(.*)")
SPACED = re.compile(rf"(?:[−–-] (?=[0-9.]))?[^][\s]+?(?: ?{TAG})?(?![^][\s])")
LISTED = re.compile(rf"[^][\s,](?:{TAG}|[^][,])*")


class Mention(NamedTuple):
    """A child as its parent lists it: a name or a payoff."""

    place: int
    text: str
    key: str | None = None
    probability: str | None = None


class Entry(NamedTuple):
    place: int
    name: str  # as written, with any tag
    children: list[Mention]
    numbers: list[Mention]  # its payoff or its estimate, if it has one


class Graph:
    def __init__(self, builder: Builder) -> None:
        self.builder = builder
        self._entries: dict[str, Entry] = {}
        self._sizes: dict[str, int | None] = {}  # None while it is being counted

    def add(
        self, place: int, name: str, said: list[Mention], is_list: bool, adds: bool = False
    ) -> None:
        """Take in one line or item. Only edges such as `A -> B` may add to earlier children."""
        bare = read_label(name).name
        entry = self._entries.setdefault(bare, Entry(place, name, [], []))
        if name != bare:
            entry = self._entries[bare] = entry._replace(name=name)
        is_number = not is_list and len(said) == 1 and is_payoff(said[0].text)
        known = entry.numbers if is_number else entry.children
        if known and (is_number or not adds):
            raise self.builder.fault(place, f"{excerpt(bare)} is given twice.\nKeep one of them.")
        known += said

    def build(self) -> None:
        entries, builder = self._entries, self.builder
        below = {read_label(child.text).name for e in entries.values() for child in e.children}
        roots = [entry for name, entry in entries.items() if name not in below]
        if len(roots) > 1:
            raise builder.fault(
                roots[1].place,
                f"{excerpt(roots[1].name)} is a second root, beside {excerpt(roots[0].name)}.\n"
                "List it among the children of another vertex, as in `A: B C`, or indent it.",
            )
        for entry in [*roots, *entries.values()]:  # a loop may lie apart from the root
            self._size(Mention(entry.place, entry.name), 0)
        builder.label(ROOT, roots[0].place, roots[0].name)
        self._grow(ROOT, roots[0])

    def _entry(self, mention: Mention) -> Entry | None:
        """None for a payoff."""
        entry = self._entries.get(read_label(mention.text).name)
        if entry or is_payoff(read_label(mention.text).name):
            return entry
        if not mention.text[:1].isalpha():
            self.builder.pay(ROOT, mention.place, mention.text)  # which says what is wrong with it
        raise self.builder.fault(
            mention.place,
            f"{excerpt(mention.text)} has neither children nor a payoff.\n"
            "Give it an entry of its own, as in `C: 3`. Unknown leaves are not supported.",
        )

    def _size(self, mention: Mention, level: int) -> int:
        """The vertices once every shared one is drawn as often as it is reached."""
        if not (entry := self._entry(mention)):
            return 1
        if entry.name in self._sizes:
            if (size := self._sizes[entry.name]) is None:
                message = f"{excerpt(entry.name)} lies below itself.\nA tree has no loop: break it."
                raise self.builder.fault(mention.place, message)
            return size
        if level > MAX_LEVELS:
            raise self.builder.fault(mention.place, TOO_DEEP)
        self._sizes[entry.name] = None
        size = self._sizes[entry.name] = 1 + sum([self._size(c, level + 1) for c in entry.children])
        if size > MAX_VERTICES:
            raise InputError(TOO_LARGE)
        return size

    def _honour_key(self, child: int, place: int, key: str) -> None:
        """The key before a child's name is the move that leads there, or its probability."""
        builder = self.builder
        if is_probability(key):
            is_certain = builder.tree.turn(builder.tree.parents[child]) == CHANCE
            builder.weigh(child, place, key, is_certain)
        else:
            builder.honour(child, place, key)

    def _grow(self, vertex: int, entry: Entry) -> None:
        builder = self.builder
        for number in entry.numbers:
            (builder.estimate if entry.children else builder.pay)(vertex, number.place, number.text)
        if not (entry.children or entry.numbers):
            raise builder.childless(vertex, entry.place)
        for mention in entry.children:
            if below := self._entry(mention):
                name = mention.text if mention.text.endswith((")", "]")) else below.name
                child = builder.add(vertex, mention.place, name)
                if name != below.name:
                    builder.honour(child, below.place, below.name)
                if mention.key:
                    self._honour_key(child, mention.place, mention.key)
                self._grow(child, below)
            else:
                child = builder.add(vertex, mention.place, mention.key)
                builder.pay(child, mention.place, mention.text)
            if mention.probability:
                builder.weigh(child, mention.place, mention.probability)


def is_lines_of_children(text: str) -> bool:
    """Whether the text begins with entries that stand side by side, and not one under another."""
    first, *rest = [line for line in text[:5000].split("\n") if line.strip()][:2] or [""]
    if not re.search(r"(?:->|→|:)\s*[^\s:]|\w\s*=", first):
        return False
    if not rest:
        return bool(re.search(r";.*(?:->|→|:|=)", first))
    return len(rest[0]) - len(rest[0].lstrip(" \t│├└─")) <= len(first) - len(first.lstrip())


def read_lines(builder: Builder, start: int, end: int) -> None:
    graph, text = Graph(builder), builder.text
    for line in re.compile(r"[^\s;][^\n;]*").finditer(text, start, end):
        entry = ENTRY.match(text, line.start(), line.end())
        if not entry:
            message = f"{excerpt(line[0])} lists nothing.\nWrite each line as `A: B C` or `B: 3`."
            raise builder.fault(line.start(), message)
        said = _with_probabilities(
            builder, [Mention(*item) for item in row_of(builder, *entry.span(3))]
        )
        graph.add(line.start(), entry[1], said, "[" in entry[3], adds=entry[2] in ("->", "→"))
    graph.build()


def _with_probabilities(builder: Builder, row: list[Mention]) -> list[Mention]:
    """The children, with any number between 0 and 1 that stands beside each as its key."""
    pieces = [
        Mention(mention.place + piece.start(), piece[0].strip("()"))
        for mention in row
        for piece in re.finditer(r"[^\s:]+", mention.text)
    ]
    for side in (0, 1) if len(pieces) % 2 == 0 and len(pieces) >= 4 else ():
        shares, children = pieces[side::2], pieces[1 - side :: 2]
        are_shares = all(re.fullmatch(BARE_PROBABILITY, share.text) for share in shares)
        if are_shares and not all(re.fullmatch(BARE_PROBABILITY, child.text) for child in children):
            numbers = [builder.read_share(share.place, share.text) for share in shares]
            if sum(numbers) == 1:
                pairs = zip(children, shares, strict=True)
                return [child._replace(probability=share.text) for child, share in pairs]
    return row


def row_of(builder: Builder, start: int, end: int) -> Iterator[tuple[int, str]]:
    """The names or payoffs after a colon, with their places. Commas part them, or else spaces."""
    check_row(builder, start, end)
    pattern = LISTED if "," in re.sub(TAG, "", builder.text[start:end]) else SPACED
    for item in pattern.finditer(builder.text, start, end):
        yield item.start(), item[0].strip().strip("'\"")


def check_row(builder: Builder, start: int, end: int) -> None:
    """Refuse a row after a colon that could be one leaf as well as several."""
    row = builder.text[start:end]
    if re.fullmatch(r"\s*\([^(),=]+(?:,[^(),=]+)+\)\s*", row):
        raise builder.fault(start, f"{excerpt(row.strip())} is not one payoff.\n{ONE_PAYOFF}")
    if not re.search(r"[\[({]", row) and (tight := re.search(r"(?<![\w.])[\d.]+,\d+", row)):
        raise builder.fault(
            start + tight.start(),
            f"{excerpt(tight[0])} could be one number or two.\n"
            "Write a decimal with a point, and put a space between leaves.",
        )


def is_dictionary_of_children(text: str, groups: list[Group]) -> bool:
    """Whether some child is only a name, which another entry must explain."""
    if len(groups) > 1:
        return True
    if groups[0].bracket != "{" or holds_records(text, groups):
        return False
    lists = [item.items for item in groups[0].items if isinstance(item, Group)]
    names = {read_label(unquoted(text, key)).name for key in groups[0].keys.values()}
    return any(
        is_name(text, item) and read_label(unquoted(text, index_of(item))).name in names
        for items in lists
        for item in items
    ) or any(items and all(is_name(text, item) for item in items) for items in lists)


def read_dictionaries(builder: Builder, groups: list[Group]) -> None:
    graph, text = Graph(builder), builder.text

    def mention(item: Item, key: Word | None = None) -> Mention:
        if isinstance(item, Group):
            message = "a list stands among names.\nWrite it as {'A': ['B', 4], 'B': [3, 5]}."
            raise builder.fault(item.start, message)
        return Mention(item, unquoted(text, item), None if key is None else unquoted(text, key))

    for number, group in enumerate(groups):
        for key, item in zip(group.keys.values(), group.items, strict=True):
            if isinstance(item, int):
                said = [] if spelling(text, item) in NOTHING else [mention(item)]
            else:
                said = [mention(child, item.keys.get(n)) for n, child in enumerate(item.items)]
                if number and len(said) > 1 and item.bracket == "(" and is_payoff(said[0].text):
                    raise builder.fault(item.start, f"a leaf has several numbers.\n{ONE_PAYOFF}")
            if said or not number:
                graph.add(key, unquoted(text, key), said, isinstance(item, Group))
    if not groups[0].items:
        raise builder.childless(ROOT, groups[0].start)
    graph.build()
