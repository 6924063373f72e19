"""Match the brackets of a text, before anything is known of what they mean."""

import json
import re
from array import array
from collections.abc import MutableSequence
from typing import Any, NamedTuple, cast

from minmax_cli.core.errors import InputError
from minmax_cli.core.pasted import CLOSERS
from minmax_cli.core.text import excerpt
from minmax_cli.games.written.builder import MAX_LEVELS, TOO_DEEP, Builder
from minmax_cli.games.written.payoffs import is_payoff
from minmax_cli.games.written.tags import PLAYER, TAG

STRING = (
    r""""(?:[^"\\\n]|\\.){0,2000}"|'(?:[^'\\\n]|\\.){0,2000}'|“[^”\n]{0,2000}”|‘[^’\n]{0,2000}’"""
)
WORD = r"[^][(){},:\s]+"
SPACED_KEY = rf"[A-Za-z]\w{{0,40}}(?: \w{{1,40}}){{1,5}}(?: ?{TAG})?(?= *:)"
FUNCTION_CALL = rf"{PLAYER} *\("
# A sign that stands apart from its digits, as a PDF may leave it, still belongs to them.
TOKEN = re.compile(
    rf"[][(){{}},:]|{STRING}|{FUNCTION_CALL}|[−–-] (?=[0-9.]){WORD}|{SPACED_KEY}"
    rf"|{WORD}(?: ?{TAG})?"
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
    numbers: str = ""  # the items with their commas, if all are whole numbers


Item = Word | Group


def place_of(item: Item) -> int:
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


def parse(builder: Builder, start: int, end: int) -> tuple[Group, int]:
    """The group that opens at `start`, and the place after it.

    Brackets are matched on a stack of our own, so that no depth overflows Python's.
    """
    group = Group(start, spelling(builder.text, start), [], {})
    tokens = PIECE.finditer(builder.text, start + len(group.bracket), end)
    outer: list[Group] = []
    previous = group.bracket
    for token in tokens:
        text, index = token[0], token.start()
        if token[1]:
            places = (index + number.start() for number in re.finditer(WHOLE, text))
            group.items.append(Group(index, "[", cast(Any, array("i", places)), {}, text[1:-1]))
            text = "]"
        elif text == ":":
            _take_key(builder, group, previous, index)
        elif text in ",])}":
            _end_item(builder, group, previous, token)
            if text != ",":
                if not outer:
                    return group, token.end()
                group = outer.pop()
        elif opens(text):
            if len(outer) == MAX_NESTING:
                raise builder.fault(index, TOO_DEEP)
            outer.append(group)
            group = Group(index, text, [], {})
            outer[-1].items.append(group)
        else:
            group.items.append(index)
        previous = text
    message = f"'{group.bracket}' is never closed.\nAdd its '{CLOSERS[group.bracket[-1]]}'."
    raise builder.fault(group.start, message)


def opens(token: str) -> bool:
    return token[-1] in "[({"


def _take_key(builder: Builder, group: Group, previous: str, index: int) -> None:
    """What was taken for an item is the name of the next one."""
    number = len(group.items) - 1
    if previous in ",:])}" or opens(previous) or number in group.keys:
        raise _no_entry(builder, index)
    group.keys[number] = place_of(group.items.pop())
    # Without commas, the rest of a name with spaces in it would pass for a child.
    if group.bracket == "{" and len(group.keys) <= number:
        raise _no_entry(builder, place_of(group.items[-1]))


def _end_item(builder: Builder, group: Group, previous: str, token: re.Match[str]) -> None:
    if previous == ":":
        raise _no_entry(builder, group.keys[len(group.items)])
    if group.bracket == "{" and len(group.keys) < len(group.items):
        raise _no_entry(builder, place_of(group.items[-1]))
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
