"""The words and groups that `syntax.py` makes from the text of a tree.

The text `max(B: [3, 5], 2)` becomes one `Group`, which is a pair of brackets and their contents:

    max       the group's *function*, which is the word before the opening bracket
    [3, 5]    the first *item*, which is another group
    B         the *key* of the first item
    2         the second item, which has no key

A key is usually a child's name, like the B of `B: 3`. It may also be a child's probability, like
the 0.25 of `0.25 * 12`.

A text may have several items with no brackets around them, as `3, 12, 8` does. So `syntax.py` puts
the items of every text into one extra group, which has no brackets.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from minmax_cli.reading.tree.vertex import Place


class Word(NamedTuple):
    """A piece of text, such as a name, a payoff, or the contents of a string."""

    text: str
    #: The index in the whole text at which the word starts, for error messages. It is None if the
    #: word did not come from a text.
    place: Place = None
    is_quoted: bool = False


@dataclass(slots=True)
class Group:
    """A pair of brackets and the items between them."""

    place: Place
    #: The opening bracket, or "" for the extra group that holds a whole text.
    bracket: str
    items: "list[Item]" = field(default_factory=list)
    #: The key of each item that has one, by the index of the item.
    keys: dict[int, Word] = field(default_factory=dict)
    #: The word before the bracket, such as the "max" of max(3, 5).
    function: Word | None = None

    def subgroups(self) -> "list[Group]":
        return [item for item in self.items if isinstance(item, Group)]


#: A number is normally a `Word`, like any other text. But a plain list such as [3, 12, 8] stores
#: its whole numbers as ints, which take much less memory.
Item = int | Word | Group


def text_of(item: Item | None) -> str:
    """Return the text of a word or a number. For a group or None, return ""."""
    if isinstance(item, Word):
        return item.text
    return str(item) if isinstance(item, int) else ""


def items_with_keys(group: Group) -> Iterator[tuple[Word | None, Item]]:
    """Yield the key and the item for each item of a group. An item with no key gets None."""
    return ((group.keys.get(index), item) for index, item in enumerate(group.items))
