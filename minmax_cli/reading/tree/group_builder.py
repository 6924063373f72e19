"""Work out which pieces of text inside one pair of brackets belong together.

`syntax.py` makes a `GroupBuilder` at each opening bracket. It then passes the builder one *term* at
a time. A term is a word, a sign such as ":", or an inner pair of brackets with its contents. The
builder combines the terms into the *items* of a `Group`. Each item usually describes one child in a
game tree. An item may have a *key*, which is usually the child's name or probability.

    [3 12]           has two terms, which become two items.
    [far left: 3]    has four terms, which become the one item 3 with the key "far left".
    [min(3, 5)]      has two terms, which become one inner group whose `function` is "min".

If the brackets contain commas, the commas separate the items. Otherwise spaces separate the items.

A vertex's *label* is its name, perhaps with a player or a probability in brackets, as in `B (min)`.
A label becomes one word.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from minmax_cli.reading.tree.items import Group, Item, Word, text_of
from minmax_cli.reading.tree.labels import LIKE_A_PROBABILITY, is_tag
from minmax_cli.reading.tree.numbers import (
    is_number,
    is_number_or_percentage,
    read_number,
    read_probability,
)
from minmax_cli.reading.tree.vertex import TreeError

# We look for a player or a probability, as in "(min)", only in brackets up to this length.
MAX_BRACKET_LENGTH = 100


class Term(NamedTuple):
    """A word, a sign or a finished inner group, together with its span in the text."""

    #: This is None for a *key sign*, which ends a key: `B: 3`, `B = 3`, `0.25 * 3` or `0.25 × 3`.
    item: Item | None
    start: int
    end: int


class GroupBuilder:
    """Collects the terms of a group until its closing bracket, and combines them into items."""

    def __init__(self, text: str, start: int, bracket: str) -> None:
        self._text = text
        self.start = start
        self.group = Group(start, bracket)
        self._terms: list[Term] = []  # These are the terms since the last comma.
        self._has_commas = False

    def add(self, term: Term) -> None:
        """Add a term. If the term is a pair of brackets, it may be joined to the word before it."""
        item = term.item
        previous = self._terms[-1] if self._terms else None
        # `text_of` returns "" for a group or a key sign.
        if isinstance(item, Group) and previous and text_of(previous.item):
            touches_a_name = previous.end == term.start and not _is_numeric(previous.item)
            if self._is_part_of_label(term, touches_a_name):
                # `B (min)` becomes one word.
                self._terms.pop()
                label = text_of(previous.item) + self._text[previous.end : term.end]
                term = Term(Word(label, previous.start), previous.start, term.end)
            elif touches_a_name and isinstance(previous.item, Word):
                # `min(3, 5)` becomes one group, whose function is "min".
                self._terms.pop()
                item.function, item.place = previous.item, previous.start
                term = term._replace(start=previous.start)
        self._terms.append(term)

    def _is_part_of_label(self, bracketed: Term, touches_a_name: bool) -> bool:
        """Return whether some brackets form one label with the word before them."""
        inside = self._short_text_inside(bracketed)
        # `is_tag` accepts a player, as in "B (min)", and a number after "p=", as in "B (p=0.25)".
        if is_tag(inside):
            # But in "B (P: 8)", the 8 cannot be a probability. There P is a child that is worth 8.
            return not _is_child_called_p(inside)
        # "B(0.25)", with no space, is a leaf whose payoff is 0.25.
        if touches_a_name:
            return False
        # "B (0.25)" gives B's probability. Inside a list, the same text may be two items, so
        # `_combine` decides that case later. Outside all brackets, we can join the two at once.
        is_round = self._text[bracketed.start] == "("
        is_outermost = self.group.bracket == ""  # The group for the whole text has no bracket.
        return is_round and is_outermost and _is_probability(inside)

    def _short_text_inside(self, bracketed: Term) -> str:
        """Return the text between a pair of brackets, or "" if that text is long."""
        if bracketed.end - bracketed.start > MAX_BRACKET_LENGTH:
            return ""
        return self._text[bracketed.start + 1 : bracketed.end - 1]

    def add_comma(self, place: int) -> None:
        """End the current item. `place` is the index of the comma or semicolon in the text."""
        if not self._terms:
            raise TreeError(place, "a child is missing before ','.\nAdd it, or remove the comma.")
        self._has_commas = True
        self._add_item(self._terms)
        self._terms = []

    def finish(self) -> Group:
        """Combine the terms after the last comma, and return the group."""
        terms = self._terms
        if not terms:
            return self.group
        if self._has_commas or self._is_one_item_with_a_key(terms):
            self._add_item(terms)
            return self.group
        # The items are separated by spaces. An item is one term (`3`) or three terms (`B: 3`).
        index = 0
        while index < len(terms):
            has_key = index + 1 < len(terms) and terms[index + 1].item is None
            length = 3 if has_key else 1
            self._add_item(terms[index : index + length])
            index += length
        return self.group

    def _is_one_item_with_a_key(self, terms: list[Term]) -> bool:
        """Return whether the terms are like `far left: 3`, where the key may have spaces."""
        key_signs = [term for term in terms if term.item is None]
        starts_with_a_letter = self._text[terms[0].start].isalpha()
        sign_is_second_to_last = len(terms) >= 2 and terms[-2].item is None
        return starts_with_a_letter and len(key_signs) == 1 and sign_is_second_to_last

    def _add_item(self, terms: list[Term]) -> None:
        """Add some terms to the group as one item. The last key sign among them ends the key."""
        sign_indices = [index for index, term in enumerate(terms) if term.item is None]
        if not sign_indices:
            self.group.items.append(self._combine(terms))
            return

        key_terms = terms[: sign_indices[-1]]
        child_terms = terms[sign_indices[-1] + 1 :]
        # `B: C: 12` has too many signs. But `p=0.25: 12` is correct, because the key is "p=0.25".
        first_sign = self._text[terms[sign_indices[0]].start]
        has_too_many_signs = len(sign_indices) > 1 and first_sign != "="
        if has_too_many_signs or not key_terms or not child_terms:
            other_terms = key_terms + child_terms
            raise TreeError(
                other_terms[0].start if other_terms else self.start,
                "a name and a colon need one child after them.\n"
                "Write a named child as B: 3 or B: [3, 5], with a comma before the next.",
            )
        self._set_next_key(self._as_word(key_terms))
        self.group.items.append(self._combine(child_terms))

    def _combine(self, terms: list[Term]) -> Item:
        """Make one item from terms that have no key sign. This may also give the item a key."""
        first, last = terms[0], terms[-1]
        assert first.item is not None and last.item is not None
        if len(terms) == 1:
            return first.item
        has_key = self._next_item_has_key()
        in_last_bracket = self._short_text_inside(last) if isinstance(last.item, Group) else ""

        if in_last_bracket and (_is_probability(in_last_bracket) or is_tag(in_last_bracket)):
            if isinstance(first.item, Group) and len(terms) == 2 and not has_key:
                # In `min(3, 5) (0.25)`, the 0.25 becomes the key.
                self._set_next_key(Word(in_last_bracket, last.start))
                return first.item
            # `12 (0.25)` becomes one word.
            return self._as_word(terms)
        if _is_probability(text_of(first.item)) and not has_key:
            # In `0.25 min(3, 5)`, the 0.25 becomes the key.
            self._set_next_key(self._as_word([first]))
            return self._combine(terms[1:])
        if len(terms) == 2 and isinstance(last.item, Group) and not _is_numeric(first.item):
            # In `min (3, 5)`, the word is the group's function in spite of the space.
            last.item.function = self._as_word([first])
            return last.item
        # Any other terms become one word, as `far left` does.
        return self._as_word(terms)

    def _next_item_has_key(self) -> bool:
        next_index = len(self.group.items)
        return next_index in self.group.keys  # `keys` maps an item's index to its key.

    def _set_next_key(self, key: Word) -> None:
        """Give a key to the item that is about to be added."""
        self.group.keys[len(self.group.items)] = key

    def _as_word(self, terms: Sequence[Term]) -> Word:
        if len(terms) == 1 and isinstance(terms[0].item, Word):
            return terms[0].item
        return Word(self._text[terms[0].start : terms[-1].end], terms[0].start)


def _is_numeric(item: Item | None) -> bool:
    return is_number_or_percentage(text_of(item))


def _is_probability(text: str) -> bool:
    """Return whether a text is a number that is strictly between 0 and 1."""
    if not re.fullmatch(LIKE_A_PROBABILITY, text):
        return False
    return 0 < read_probability(text, None, is_explicit=False).value < 1


def _is_child_called_p(text: str) -> bool:
    """Return whether a text is like "P: 8". The 8 is no probability, so P must be a child."""
    found = re.fullmatch(r"\s*[Pp] *[=:] *(\S+)\s*", text)
    if found is None or not is_number(found[1]):
        return False
    may_be_a_probability = 0 < read_number(found[1]) <= 1
    return not may_be_a_probability
