"""Parse brackets, commas and colons into nested groups, without deciding yet what they mean.

    group  = opening-bracket item* closing-bracket
    item   = [key key-sign] term                    (a key sign is ":", "=", "*" or "×")
    term   = number | word | group | word group

For example, `max(B: [3, 5], 2)` is a `Group` whose function is "max". It has two items, and the
first item has the key "B". If a group has commas, they separate its items. Otherwise spaces do.
A *key* is usually the child's name or its probability, as in `B: 3` and `0.25 * 12`.

One kind of bracket does not make a group. A *tag* holds only a player or a probability, as in
"B (min)" or "D (p=1/4)", and becomes part of the word before it.

Other modules, such as `nested.py`, then decide which vertices the groups describe.
"""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from minmax_cli.reading.pasted import CLOSERS
from minmax_cli.reading.tree.labels import LIKE_A_PROBABILITY, is_tag
from minmax_cli.reading.tree.numbers import (
    is_number,
    is_number_or_percentage,
    read_number,
    read_probability,
)
from minmax_cli.reading.tree.vertex import (
    MAX_LEVELS,
    TOO_DEEP,
    Place,
    TreeError,
)

# Text on one line, between quotes. Between straight quotes, a backslash escapes the next character.
IN_DOUBLE_QUOTES = r'"(?:[^"\\\n]|\\.){0,2000}"'
IN_SINGLE_QUOTES = r"'(?:[^'\\\n]|\\.){0,2000}'"
IN_CURLY_QUOTES = r"“[^”\n]{0,2000}”|‘[^’\n]{0,2000}’"
STRING = f"{IN_DOUBLE_QUOTES}|{IN_SINGLE_QUOTES}|{IN_CURLY_QUOTES}"
# JSON's escapes, such as \u00e9 and \n, and also Python's \'.
ESCAPE = r'(?:\\u[0-9a-fA-F]{4})+|\\["\\/bfnrt]|\\\''
# "3", "-0.5".
SIMPLE_NUMBER = r"-?[0-9]{1,15}(?:\.[0-9]{1,15})?"
# "3, 12, 8".
NUMBERS = rf"\s*{SIMPLE_NUMBER}(?:\s*,\s*{SIMPLE_NUMBER}){{1,1000}}\s*"
# A minus sign and a space before a number, as in "− 4" or "- inf".
MINUS_AND_SPACE = r"[−–-][ ](?=[0-9.∞]|(?i:inf))"
# Any character but a bracket, white space, or one of the separators , ; : = * ×
WORD_CHARACTER = r"[^][(){},;:=*×\s]"
# This pattern is verbose, which means that spaces in it are ignored. (?-x:...) turns that off.
TOKEN = re.compile(
    rf"""(?x)
    (?P<list>\[{NUMBERS}\]|\({NUMBERS}\))  # One token for "[3, 12, 8]" makes large trees fast.
    | (?P<open>[\[({{]) | (?P<close>[\])}}])
    | (?P<sign>[,;:=*×])
    | (?P<string>(?-x:{STRING}))
    | (?P<word>(?:{MINUS_AND_SPACE})?{WORD_CHARACTER}+)  # "− 4" is one word.
    """
)
# "P: 0.5" or "P: 8", which may give a probability or a child called P. It captures the number.
CHILD_CALLED_P = r"\s*[Pp] *[=:] *(\S+)\s*"

# The limit on brackets that are open at once. Each level of the tree may take two, as in
# {"children": [...]}, and a few more may surround the whole tree.
MAX_NESTING = 2 * MAX_LEVELS + 4
MAX_TAG_LENGTH = 100


class Word(NamedTuple):
    """Any piece of text that is not a group: a name, a number, or the contents of a string."""

    text: str
    #: The index in the whole text at which the word starts, for error messages.
    place: Place = None
    is_quoted: bool = False


@dataclass(slots=True)
class Group:
    """A pair of brackets and the items between them."""

    place: Place
    #: The opening bracket. It is empty for the outermost group, which is a whole text or line.
    bracket: str
    items: "list[Item]" = field(default_factory=list)
    #: The key of each item that has one, by the index of the item.
    keys: dict[int, Word] = field(default_factory=dict)
    #: The word before the bracket, such as the "max" of max(3, 5).
    function: Word | None = None

    def subgroups(self) -> "list[Group]":
        return [item for item in self.items if isinstance(item, Group)]


#: In a list such as [3, 12, 8], each whole number is stored as an int, which takes much less memory
#: than a Word. Elsewhere, a whole number may be a Word.
Item = int | Word | Group


def text_of(item: Item | None) -> str:
    """Return the text of a word or a number. For a group or None, return ""."""
    if isinstance(item, Word):
        return item.text
    return str(item) if isinstance(item, int) else ""


def items_with_keys(group: Group) -> Iterator[tuple[Word | None, Item]]:
    """Yield the key and the item for each item of a group. An item with no key gets None."""
    return ((group.keys.get(index), item) for index, item in enumerate(group.items))


class Term(NamedTuple):
    """A word, a number or a finished group, together with its span in the text.

    A key sign, such as a colon, is also stored as a `Term` until its item is complete.
    """

    item: Item | None  # This is None for a key sign.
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
        """Add a term, and join it to the word before it if the two belong together.

        `B (min)` becomes one word. `min(3, 5)` becomes one group, whose function is "min".
        """
        item = term.item
        previous = self._terms[-1] if self._terms else None
        # `text_of` is empty unless the previous term is a word or a number.
        if isinstance(item, Group) and previous and text_of(previous.item):
            touches_a_name = previous.end == term.start and not _is_numeric(previous.item)
            if self._is_part_of_label(term, touches_a_name):
                self._terms.pop()
                label = text_of(previous.item) + self._text[previous.end : term.end]
                term = Term(Word(label, previous.start), previous.start, term.end)
            elif touches_a_name and isinstance(previous.item, Word):
                self._terms.pop()
                item.function, item.place = previous.item, previous.start
                term = term._replace(start=previous.start)
        self._terms.append(term)

    def _is_part_of_label(self, bracketed: Term, touches_a_name: bool) -> bool:
        """Return whether some brackets belong to the word before them, as in "B (min)"."""
        inside = self._inside(bracketed)
        if is_tag(inside):
            return not _is_child_called_p(inside)
        # "(0.25)" is not a tag, because it has no "p=". We still join it to the word in "B (0.25)",
        # where 0.25 is B's probability. That form needs round brackets and the space, and must be
        # outside all other brackets. Without the space, "B(0.25)" gives B's payoff.
        is_round = self._text[bracketed.start] == "("
        is_outermost = not self.group.bracket
        return is_round and is_outermost and not touches_a_name and _is_probability(inside)

    def _inside(self, bracketed: Term) -> str:
        """Return the text between a pair of brackets, or "" if it is too long to be a tag."""
        if bracketed.end - bracketed.start > MAX_TAG_LENGTH:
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
        if terms and (self._has_commas or self._is_one_item_with_a_key(terms)):
            self._add_item(terms)
            return self.group
        # The items are separated by spaces. Each is one term, or else a key, a sign and a term.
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
        """Add some terms to the group as one item. The last key sign among them ends its key."""
        key_signs = [index for index, term in enumerate(terms) if term.item is None]
        if key_signs:
            key, terms = terms[: key_signs[-1]], terms[key_signs[-1] + 1 :]
            # An item normally has one key sign. But a key may itself contain "=", as in
            # `p=0.25: 12`, so we allow several signs if the first is "=".
            has_one_key = len(key_signs) == 1 or self._is_equals_sign(key[key_signs[0]])
            if not (key and terms and has_one_key):
                remaining = key + terms
                raise TreeError(
                    remaining[0].start if remaining else self.start,
                    "a name and a colon need one child after them.\n"
                    "Write a named child as B: 3 or B: [3, 5], with a comma before the next.",
                )
            self._set_next_key(self._as_word(key))
        self.group.items.append(self._combine(terms))

    def _is_equals_sign(self, key_sign: Term) -> bool:
        return self._text[key_sign.start] == "="

    def _combine(self, terms: list[Term]) -> Item:
        """Make one item from the terms.

        A probability or a tag beside a child becomes the child's key. Terms that fit none of the
        cases below are joined into one word, such as "far left".
        """
        first, last = terms[0], terms[-1]
        assert first.item is not None and last.item is not None
        if len(terms) == 1:
            return first.item
        has_key = len(self.group.items) in self.group.keys
        in_last_bracket = self._inside(last) if isinstance(last.item, Group) else ""

        if in_last_bracket and (_is_probability(in_last_bracket) or is_tag(in_last_bracket)):
            if isinstance(first.item, Group) and len(terms) == 2 and not has_key:
                # In `min(3, 5) (0.25)`, the 0.25 becomes the key.
                self._set_next_key(Word(in_last_bracket, last.start))
                return first.item
            # Any other such text, as in `12 (0.25)`, stays together as one word.
            return self._as_word(terms)
        if _is_probability(text_of(first.item)) and not has_key:
            # In `0.25 min(3, 5)`, the 0.25 becomes the key.
            self._set_next_key(self._as_word([first]))
            return self._combine(terms[1:])
        if len(terms) == 2 and isinstance(last.item, Group) and not _is_numeric(first.item):
            # In `min (3, 5)`, the word is the group's function in spite of the space.
            last.item.function = self._as_word([first])
            return last.item
        return self._as_word(terms)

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
    """Return whether a text is like "P: 8", whose number cannot be a probability."""
    found = re.fullmatch(CHILD_CALLED_P, text)
    if found is None or not is_number(found[1]):
        return False
    may_be_a_probability = 0 < read_number(found[1]) <= 1
    return not may_be_a_probability


def parse(text: str, start: int, end: int) -> Group:
    """Parse `text[start:end]`, and return a group that holds its top-level items.

    The open groups are kept in a list, so that deep nesting cannot overflow Python's stack.

    >>> [text_of(item) for item in parse("3, far left", 0, 11).items]
    ['3', 'far left']
    """
    open_groups = [GroupBuilder(text, start, bracket="")]
    for token in TOKEN.finditer(text, start, end):
        kind, written, place = token.lastgroup, token[0], token.start()
        if kind == "open":
            if len(open_groups) > MAX_NESTING:
                raise TreeError(place, TOO_DEEP)
            open_groups.append(GroupBuilder(text, place, written))
        elif kind == "close":
            inner = open_groups.pop()
            _check_closing_bracket(inner.group.bracket, written, place)
            open_groups[-1].add(Term(inner.finish(), inner.start, token.end()))
        elif written in (",", ";"):
            open_groups[-1].add_comma(place)
        else:
            open_groups[-1].add(Term(_token_to_item(token), place, token.end()))

    innermost = open_groups[-1]
    if len(open_groups) > 1:
        bracket = innermost.group.bracket
        message = f"'{bracket}' is never closed.\nAdd its '{CLOSERS[bracket]}'."
        raise TreeError(innermost.start, message)
    return innermost.finish()


def _check_closing_bracket(opener: str, closer: str, place: int) -> None:
    if not opener:
        raise TreeError(place, f"this '{closer}' has no opening bracket.\nRemove it.")
    if closer != CLOSERS[opener]:
        raise TreeError(place, f"'{closer}' closes a '{opener}'.\nUse '{CLOSERS[opener]}'.")


def _token_to_item(token: re.Match[str]) -> Item | None:
    """Convert a list of numbers, a string or a word. Return None for a key sign."""
    written, place = token[0], token.start()
    match token.lastgroup:
        case "list":
            return Group(place, written[0], list(map(number_item, written[1:-1].split(","))))
        case "string":
            return Word(unescape(written[1:-1]), place, is_quoted=True)
        case "word":
            return Word(written, place)
    return None


@lru_cache(maxsize=1 << 12)
def number_item(text: str) -> int | Word:
    """Make the item for a number. The item has no place, so that equal numbers can share it."""
    is_whole_number = re.fullmatch(r"\s*-?[0-9]{1,15}\s*", text)
    return int(text) if is_whole_number else Word(text.strip())


def unescape(text: str) -> str:
    """Replace JSON's escapes by the characters that they stand for. Keep other backslashes."""
    if "\\" not in text:
        return text
    return re.sub(ESCAPE, _escaped_characters, text)


def _escaped_characters(escape: re.Match[str]) -> str:
    if escape[0] == "\\'":
        return "'"
    return str(json.loads(f'"{escape[0]}"'))
