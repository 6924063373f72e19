"""Read a tree of nested lists and objects: `[[3,12],[2,4]]`, `((4 7) (2 9))`, `{"B": [3, 12]}`."""

import json
import re
from collections.abc import Iterator
from typing import NamedTuple

from minmax_cli.errors import excerpt
from minmax_cli.games.written import ROOT
from minmax_cli.notation.pasted import CLOSERS
from minmax_cli.notation.written.builder import Builder

STRING = (
    r""""(?:[^"\\\n]|\\.){0,2000}"|'(?:[^'\\\n]|\\.){0,2000}'|“[^”\n]{0,2000}”|‘[^’\n]{0,2000}’"""
)
# A sign that stands apart from its digits, as a PDF may leave it, still belongs to them.
TOKEN = re.compile(rf"[][(){{}},:]|{STRING}|[−–-] (?=[0-9.])[^][(){{}},:\s]+|[^][(){{}},:\s]+")

Token = re.Match[str]


class Open(NamedTuple):
    vertex: int
    bracket: Token


def read_nested(builder: Builder, start: int, end: int) -> None:
    """Brackets are matched on a stack of our own, so that no depth overflows Python's."""
    tokens = TOKEN.finditer(builder.text, start, end)
    opened = [Open(ROOT, next(tokens))]
    comma_allowed = False
    for token in tokens:
        text, index = token[0], token.start()
        if not opened:
            raise builder.fault(
                index,
                f"{excerpt(text)} comes after the tree has closed.\n"
                "Check the brackets: one pair goes around the whole tree.",
            )
        parent, bracket = opened[-1]
        if text == ",":
            if not comma_allowed:
                raise builder.fault(
                    index, "a child is missing before ','.\nAdd it, or drop the comma."
                )
        elif text in "])}":
            _close(builder, opened.pop(), token)
        else:
            name = None
            if bracket[0] == "{":
                name, token = _entry(builder, token, tokens)
            vertex = builder.add(parent, index, name)
            if token[0] in CLOSERS:
                opened.append(Open(vertex, token))
            else:
                builder.pay(vertex, token.start(), token[0].strip('"'))
        comma_allowed = token[0] not in ",[({"
    if opened:
        bracket = opened[-1].bracket
        raise builder.fault(
            bracket.start(), f"'{bracket[0]}' is never closed.\nAdd its '{CLOSERS[bracket[0]]}'."
        )


def _close(builder: Builder, opened: Open, closer: Token) -> None:
    expected = CLOSERS[opened.bracket[0]]
    if closer[0] != expected:
        raise builder.fault(
            closer.start(), f"'{closer[0]}' closes a '{opened.bracket[0]}'.\nUse '{expected}'."
        )
    if builder.tree.is_leaf(opened.vertex):
        raise builder.childless(opened.vertex, opened.bracket.start())


def _entry(builder: Builder, key: Token, tokens: Iterator[Token]) -> tuple[str, Token]:
    """The name that an object's key gives, and the first token of its child."""
    colon, child = next(tokens, None), next(tokens, None)
    if key[0] in ":[({" or not colon or colon[0] != ":" or not child or child[0] in ",:])}":
        raise builder.fault(
            key.start(),
            f"{excerpt(key[0])} does not begin an entry.\n"
            'Within braces, write each child as "name": payoff or "name": [children].',
        )
    name = key[0]
    if len(name) > 1 and name[0] + name[-1] in ('""', "''", "“”", "‘’"):
        name = re.sub(r'(?:\\u[0-9a-fA-F]{4})+|\\["\\/bfnrt]|\\\'', _unescaped, name[1:-1])
    return name, child


def _unescaped(escape: Token) -> str:
    """What a JSON escape stands for. Any other backslash is itself."""
    return "'" if escape[0] == "\\'" else str(json.loads(f'"{escape[0]}"'))
