"""Find the probabilities that stand among a list of children, with no colon to set them apart."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from minmax_cli.core.errors import InputError
from minmax_cli.core.values import Value
from minmax_cli.games.written.payoffs import is_probability, read_probability
from minmax_cli.games.written.syntax import Group, Item, Word, unquoted

MOST_ITEMS = 2000
PROBABILITY_KEYS = "p", "prob", "probability"


class Weighted(NamedTuple):
    """A child with its probability, if it has one, and its name, if it has one."""

    probability: Word | None
    child: Item
    key: Word | None = None


class Spelling(NamedTuple):
    name: str
    example: str
    find: Callable[["Items"], list[Weighted]]
    #: Whether it could be nothing else. Any other is taken only below chance, and with a note.
    is_plain: bool = False


class Items:
    def __init__(self, text: str, group: Group) -> None:
        self.text, self.group, self.items = text, group, group.items

    def word(self, item: Item) -> Word | None:
        """The word of an item such as 0.25, (0.25) or (p=0.25)."""
        if isinstance(item, Group):
            is_lone = len(item.items) == 1 and item.bracket in "(["
            keys = [unquoted(self.text, key).lower() for key in item.keys.values()]
            return (
                self.word(item.items[0]) if is_lone and set(keys) <= {*PROBABILITY_KEYS} else None
            )
        return item

    def share(self, item: Item) -> Value | None:
        """The item's number, if it could be a probability."""
        word = self.word(item)
        if word is None or not is_probability(written := unquoted(self.text, word)):
            return None
        try:
            share = read_probability(written)[0]
        except InputError:
            return None
        return share if 0 < share <= 1 else None

    def paired(
        self,
        pairs: Sequence[Sequence[Item]],
        keys: Sequence[Word | None] = (),
        exactly: bool = True,
    ) -> list[Weighted]:
        """The pairs, if one side of them all holds probabilities. `exactly`, they add up to 1."""
        shares = [[self.share(pair[side]) for pair in pairs] for side in (0, 1)]
        sides = [side for side in (0, 1) if None not in shares[side]]
        whole = [side for side in sides if sum(filter(None, shares[side])) == 1]
        if not pairs or not (whole or (len(sides) == 1 and not exactly)):
            return []
        side = (whole or sides)[0]
        return [
            Weighted(self.word(pair[side]), pair[1 - side], key)
            for pair, key in zip(pairs, keys or [None] * len(pairs), strict=True)
        ]

    def key(self, numbers: Sequence[int]) -> Word | None:
        """The name of the child that some items make, if one of them has a name."""
        keys = (self.group.keys[number] for number in numbers if number in self.group.keys)
        return next(
            (k for k in keys if unquoted(self.text, k).lower() not in PROBABILITY_KEYS), None
        )


def _between_commas(items: Items) -> list[Weighted]:
    runs: list[list[int]] = []
    joined = set(items.group.joined)
    for number in range(len(items.items)):
        runs += [] if number in joined else [[]]
        runs[-1].append(number)
    doubles = [run for run in runs if len(run) == 2]
    if len(runs) < 2 or any(len(run) > 2 for run in runs):
        return []
    pairs = [[items.items[number] for number in run] for run in doubles]
    found = items.paired(pairs, list(map(items.key, doubles)), exactly=False)
    if all(items.share(each.probability or 0) == 1 for each in found):
        return []
    rest = iter(found)
    lone = (Weighted(None, items.items[run[0]], items.key(run)) for run in runs if len(run) == 1)
    return [next(rest if len(run) == 2 else lone) for run in runs]


def _in_turn(items: Items) -> list[Weighted]:
    count = len(items.items)
    if count % 2 or count < 4:
        return []
    numbers = [range(first, first + 2) for first in range(0, count, 2)]
    pairs = [[items.items[number] for number in run] for run in numbers]
    has_commas = not items.group.joined
    if has_commas and all(items.share(item) for item in items.items):
        return []  # they may as well all be payoffs
    return items.paired(pairs, list(map(items.key, numbers)), exactly=has_commas)


def _in_pairs(items: Items) -> list[Weighted]:
    lists = [item for item in items.items if isinstance(item, Group) and item.bracket in "(["]
    if len(lists) < len(items.items) or any(len(each.items) != 2 or each.keys for each in lists):
        return []
    keys = [items.key([number]) for number in range(len(lists))]
    return items.paired([each.items for each in lists], keys) if len(lists) > 1 else []


def _in_two_lists(items: Items) -> list[Weighted]:
    lists = [item.items for item in items.items if isinstance(item, Group) and item.bracket in "(["]
    if len(items.items) != 2 or len(lists) != 2 or not 1 < len(lists[0]) == len(lists[1]):
        return []
    return items.paired(list(zip(*lists, strict=True)))


SPELLINGS = (
    Spelling("beside its child", "[0.25 12, 0.75 10]", _between_commas, is_plain=True),
    Spelling("before or after each child", "chance(0.25, 12, 0.75, 10)", _in_turn),
    Spelling("in a pair with its child", "chance((0.25, 12), (0.75, 10))", _in_pairs),
    Spelling("in a list of their own", "chance([0.25, 0.75], [12, 10])", _in_two_lists),
)


def weighted_children(
    text: str, group: Group, is_chance: bool
) -> tuple[Spelling, list[Weighted]] | None:
    """The children with their probabilities, and how those were spelled. None if there are none."""
    may_have_some = is_chance or 0 < len(group.joined) < len(group.items) - 1
    if not may_have_some or group.numbers or len(group.items) > MOST_ITEMS:
        return None
    if any(is_probability(unquoted(text, key)) for key in group.keys.values()):
        return None
    items = Items(text, group)
    for spelling in SPELLINGS:
        found = spelling.find(items) if is_chance or spelling.is_plain else []
        shares = [items.share(each.probability) for each in found if each.probability is not None]
        if found and (is_chance or sum(filter(None, shares)) == 1):
            return spelling, found
    return None
