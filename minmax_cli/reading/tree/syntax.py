"""Parse brackets, commas and colons into nested groups, without deciding yet what they mean.

For example, `max(B: [3, 5], 2)` becomes a `Group` with two items. The first item is the inner group
[3, 5], and has the *key* "B". The second item is the `Word` "2". These types are in `items.py`.

This module splits the text into tokens, and matches each opening bracket with its closing bracket.
Each token or finished inner group is passed to a `GroupBuilder` as a `Term`. The builder combines
the terms inside one pair of brackets into items. Other modules, such as `nested.py`, then decide
which vertices of a game tree the groups describe.

A comma or a semicolon ends an item. A key ends at ":", "=", "*" or "×", as in `0.25 * 12`.
"""

import json
import re
from functools import lru_cache

from minmax_cli.reading.pasted import CLOSERS
from minmax_cli.reading.tree.group_builder import GroupBuilder, Term
from minmax_cli.reading.tree.items import Group, Item, Word
from minmax_cli.reading.tree.vertex import MAX_LEVELS, TOO_DEEP, TreeError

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
    | (?P<separator>[,;:=*×])
    | (?P<string>(?-x:{STRING}))
    | (?P<word>(?:{MINUS_AND_SPACE})?{WORD_CHARACTER}+)  # "− 4" is one word.
    """
)

# The limit on brackets that are open at once. Each level of the tree may take two, as in
# {"children": [...]}, and a few more may surround the whole tree.
MAX_NESTING = 2 * MAX_LEVELS + 4


def parse(text: str, start: int, end: int) -> Group:
    """Parse `text[start:end]`, and return a group that holds its top-level items.

    The open groups are kept in a list, so that deep nesting cannot overflow Python's stack.

    >>> [word.text for word in parse("3, far left", 0, 11).items]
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
    """Convert a list of numbers, a string or a word. Return None for a separator such as ":"."""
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
    """Make the item for a number. We record no place in the text, so the item can be cached."""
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
