"""Match the brackets of a text, before anything is known of what they mean."""

import json
import re
from typing import NamedTuple

from minmax_cli.core.errors import InputError
from minmax_cli.core.pasted import CLOSERS
from minmax_cli.core.text import excerpt
from minmax_cli.games.written.builder import MAX_LEVELS, TOO_DEEP, Builder

STRING = (
    r""""(?:[^"\\\n]|\\.){0,2000}"|'(?:[^'\\\n]|\\.){0,2000}'|“[^”\n]{0,2000}”|‘[^’\n]{0,2000}’"""
)
# A sign that stands apart from its digits, as a PDF may leave it, still belongs to them.
TOKEN = re.compile(rf"[][(){{}},:]|{STRING}|[−–-] (?=[0-9.])[^][(){{}},:\s]+|[^][(){{}},:\s]+")
ESCAPE = r'(?:\\u[0-9a-fA-F]{4})+|\\["\\/bfnrt]|\\\''
MAX_NESTING = 2 * MAX_LEVELS + 4  # a record and its list of children are two deep

# A word is kept as the place where it starts, which holds a million leaves in little memory.
Word = int


class Group(NamedTuple):
    start: int  # the place of its opening bracket
    bracket: str
    items: list["Word | Group"]
    keys: list[Word]  # within braces, one for each item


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


def _unescaped(escape: re.Match[str]) -> str:
    """What a JSON escape stands for. Any other backslash is itself."""
    return "'" if escape[0] == "\\'" else str(json.loads(f'"{escape[0]}"'))


def parse(builder: Builder, start: int, end: int) -> tuple[Group, int]:
    """The group that opens at `start`, and the place after it.

    Brackets are matched on a stack of our own, so that no depth overflows Python's.
    """
    tokens = TOKEN.finditer(builder.text, start, end)
    group = Group(start, next(tokens)[0], [], [])
    outer: list[Group] = []
    comma_allowed = False
    for token in tokens:
        text = token[0]
        if text == ",":
            if not comma_allowed:
                message = "a child is missing before ','.\nAdd it, or drop the comma."
                raise builder.fault(token.start(), message)
            comma_allowed = False
            continue
        comma_allowed = True
        if text in "])}":
            if text != (closer := CLOSERS[group.bracket]):
                message = f"'{text}' closes a '{group.bracket}'.\nUse '{closer}'."
                raise builder.fault(token.start(), message)
            if not outer:
                return group, token.end()
            group = outer.pop()
            continue
        if group.bracket == "{":
            colon, child = next(tokens, None), next(tokens, None)
            if text in ":[({" or not colon or colon[0] != ":" or not child or child[0] in ",:])}":
                raise _no_entry(builder, token)
            group.keys.append(token.start())
            token, text = child, child[0]
        if text in CLOSERS:
            if len(outer) == MAX_NESTING:
                raise builder.fault(token.start(), TOO_DEEP)
            outer.append(group)
            group, comma_allowed = Group(token.start(), text, [], []), False
            outer[-1].items.append(group)
        else:
            group.items.append(token.start())
    message = f"'{group.bracket}' is never closed.\nAdd its '{CLOSERS[group.bracket]}'."
    raise builder.fault(group.start, message)


def parse_all(builder: Builder, start: int, end: int) -> Group:
    """The one group that the text is."""
    group, after = parse(builder, start, end)
    if extra := TOKEN.search(builder.text, after, end):
        raise builder.fault(
            extra.start(),
            f"{excerpt(extra[0])} comes after the tree has closed.\n"
            "Check the brackets: one pair goes around the whole tree.",
        )
    return group


def _no_entry(builder: Builder, token: re.Match[str]) -> InputError:
    return builder.fault(
        token.start(),
        f"{excerpt(token[0])} does not begin an entry.\n"
        'Within braces, write each child as "name": payoff or "name": [children].',
    )
