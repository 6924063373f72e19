"""Match the brackets of a text, before anything is known of what they mean."""

import json
import re
from array import array
from collections.abc import MutableSequence
from typing import NamedTuple, cast

from minmax_cli.core.errors import InputError
from minmax_cli.core.pasted import CLOSERS
from minmax_cli.core.text import excerpt
from minmax_cli.games.written.builder import MAX_LEVELS, TOO_DEEP, Builder
from minmax_cli.games.written.labels import PLAYER, TAG
from minmax_cli.games.written.payoffs import is_payoff

STRING = (
    r""""(?:[^"\\\n]|\\.){0,2000}"|'(?:[^'\\\n]|\\.){0,2000}'|“[^”\n]{0,2000}”|‘[^’\n]{0,2000}’"""
)
WORD = r"[^][(){},:=\s]+"
FUNCTION_CALL = rf"{PLAYER} *\("
# A key runs up to its colon, and so may have spaces, an equals sign or a bracket in it.
SPACED_KEY = r"[A-Za-z]\w{0,40}(?: \w{1,40}){1,5}"
KEY_WITH_EQUALS = r"[^][(){},:=\s]{1,40} ?= ?[^][(){},:=\s]{1,80}"
BRACKET_IN_KEY = r" ?[(\[][^][(){}:\n]{1,60}[)\]]"
KEY = (
    rf"(?:(?:{SPACED_KEY}|{KEY_WITH_EQUALS})(?:{BRACKET_IN_KEY})?|[A-Za-z]\w{{0,40}}{BRACKET_IN_KEY})"
    r"(?= *:)"
)
# A sign that stands apart from its digits, as a PDF may leave it, still belongs to them.
SIGNED_WORD = rf"[−–-] (?=[0-9.]){WORD}"
TOKEN = re.compile(
    rf"[][(){{}},:=]|{STRING}|{FUNCTION_CALL}|{SIGNED_WORD}|{KEY}|{WORD}(?: ?{TAG})?"
)
# Most of a large tree is lists of whole numbers, so the parser takes each in one piece.
WHOLE = r"-?[0-9]{1,30}"
PIECE = re.compile(rf"(\[\s*{WHOLE}(?:\s*,\s*{WHOLE}){{1,1000}}\s*\])|{TOKEN.pattern}")
NOT_NAMES = r"(?i)none|null|nil|nan|undefined|inf(?:inity)?|true|false|\?+|_+"
ESCAPE = r'(?:\\u[0-9a-fA-F]{4})+|\\["\\/bfnrt]|\\\''
NEXT_DICTIONARY = re.compile(r"[\s;,]*(?:[A-Za-z_][\w ]{0,40}=\s*)?(?=\{)")
MAX_NESTING = 2 * MAX_LEVELS + 4  # a record and its list of children are two deep

# A word is kept as the place where it starts, which holds a million leaves in little memory.
Word = int


class Group(NamedTuple):
    start: int  # the place of its opening bracket
    bracket: str  # with any function before it, as in "max("
    items: MutableSequence["Word | Group"]
    keys: dict[int, Word]  # by the item's number. Within braces, each has one
    joined: list[int]  # the numbers of the items that follow the one before with no comma
    numbers: str = ""  # the items with their commas, if all are whole numbers

    def without_first(self) -> "Group":
        keys = {number - 1: key for number, key in self.keys.items()}
        joined = [number - 1 for number in self.joined if number > 1]
        return self._replace(items=self.items[1:], keys=keys, joined=joined)


Item = Word | Group


def index_of(item: Item) -> int:
    return item if isinstance(item, int) else item.start


def spelling(text: str, word: Word) -> str:
    """A word as it is written, with any quotes."""
    token = TOKEN.match(text, word)
    assert token
    return token[0]


def unquoted(text: str, word: Word) -> str:
    name = spelling(text, word)
    if len(name) > 1 and name[0] + name[-1] in ('""', "''", "“”", "‘’"):
        return re.sub(ESCAPE, _unescaped, name[1:-1]) if "\\" in name else name[1:-1]
    return name


def is_name(text: str, item: Item) -> bool:
    """Whether an item is a word that could only be a vertex's name."""
    if not isinstance(item, int) or text[item] in "0123456789+-.":
        return False
    word = unquoted(text, item)
    quoted = len(word) < len(spelling(text, item))
    if is_payoff(word) or re.fullmatch(NOT_NAMES, word):
        return False
    return bool(word) and (quoted or word[0].isalpha())


def _unescaped(escape: re.Match[str]) -> str:
    """What a JSON escape stands for. Any other backslash is itself."""
    return "'" if escape[0] == "\\'" else str(json.loads(f'"{escape[0]}"'))


def parse(builder: Builder, start: int, end: int, is_row: bool = False) -> tuple[Group, int]:
    """The group that opens at `start`, and the place after it. A row has no brackets around it.

    Brackets are matched on a stack of our own, so that no depth overflows Python's.
    """
    previous = "[" if is_row else spelling(builder.text, start)
    group = Group(start, previous, [], {}, [])
    outer: list[Group] = []
    for token in PIECE.finditer(builder.text, start if is_row else start + len(previous), end):
        text, index = token[0], token.start()
        if text in ":=":
            _take_key(builder, group, previous, index)
        elif text == ",":
            _end_item(builder, group, previous, token)
        elif text in "])}":
            _end_item(builder, group, previous, token)
            if not outer:
                return _closed(builder, group), token.end()
            outer[-1].items[-1] = _closed(builder, group)
            group = outer.pop()
        else:
            if group.items and previous not in ",:=":
                group.joined.append(len(group.items))
            item = _item(token)
            group.items.append(item)
            if isinstance(item, Group) and not item.numbers:
                if len(outer) == MAX_NESTING:
                    raise builder.fault(index, TOO_DEEP)
                outer.append(group)
                group = item
        previous = "]" if token[1] else text
    if is_row and not outer and previous not in ":=":
        return group, end
    message = f"'{group.bracket}' is never closed.\nAdd its '{CLOSERS[group.bracket[-1]]}'."
    raise builder.fault(group.start, message)


def _item(token: re.Match[str]) -> Item:
    """A word, a whole list of whole numbers, or a group that has only just opened."""
    text, index = token[0], token.start()
    if token[1]:
        places = array("i", (index + number.start() for number in re.finditer(WHOLE, text)))
        return Group(index, "[", cast("MutableSequence[Item]", places), {}, [], text[1:-1])
    return Group(index, text, [], {}, []) if opens(text) else index


def _closed(builder: Builder, group: Group) -> Group:
    """Braces hold a name for each item, or else are a plain list, as C and sets write one."""
    if group.bracket != "{" or len(group.keys) == len(group.items):
        return group
    unnamed = next(item for number, item in enumerate(group.items) if number not in group.keys)
    begins_with_a_key = isinstance(unnamed, int) and builder.text[unnamed] in "\"'“‘"
    if group.keys or begins_with_a_key:
        raise _no_entry(builder, index_of(unnamed))
    return group._replace(bracket="[")


def opens(token: str) -> bool:
    return token[-1] in "[({"


def _take_key(builder: Builder, group: Group, previous: str, index: int) -> None:
    """What was taken for an item is the name of the next one."""
    number = len(group.items) - 1
    if previous in ",:=])}" or opens(previous) or number in group.keys:
        raise _no_entry(builder, index)
    group.keys[number] = index_of(group.items.pop())
    # Without commas, the rest of a name with spaces in it would pass for a child.
    if group.bracket == "{" and len(group.keys) <= number:
        raise _no_entry(builder, index_of(group.items[-1]))


def _end_item(builder: Builder, group: Group, previous: str, token: re.Match[str]) -> None:
    if previous in ":=":
        raise _no_entry(builder, group.keys[len(group.items)])
    if token[0] == ",":
        if previous == "," or opens(previous):
            message = "a child is missing before ','.\nAdd it, or drop the comma."
            raise builder.fault(token.start(), message)
    elif token[0] != (closer := CLOSERS[group.bracket[-1]]):
        message = f"'{token[0]}' closes a '{group.bracket}'.\nUse '{closer}'."
        raise builder.fault(token.start(), message)


def parse_all(builder: Builder, start: int, end: int) -> list[Group]:
    """The text's one group, or several dictionaries, as source code assigns them."""
    group, after = parse(builder, start, end)
    groups = [group]
    while group.bracket == "{" and (gap := NEXT_DICTIONARY.match(builder.text, after, end)):
        group, after = parse(builder, gap.end(), end)
        groups.append(group)
    if extra := TOKEN.search(builder.text, after, end):
        raise builder.fault(
            extra.start(),
            f"{excerpt(extra[0])} comes after the tree has closed.\n"
            "Check the brackets: one pair goes around the whole tree.",
        )
    return groups


def _no_entry(builder: Builder, word: Word) -> InputError:
    return builder.fault(
        word,
        f"{excerpt(spelling(builder.text, word))} does not begin an entry.\n"
        'Write a named child as "name": payoff or "name": [children].',
    )
