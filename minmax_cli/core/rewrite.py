"""A named change to a text, by which a reader takes one more spelling for its usual one."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple


class Rewrite(NamedTuple):
    name: str
    pattern: str
    replacement: str | Callable[[re.Match[str]], str]
    #: A text that is read rightly with this rewrite, and not without it. The tests hold both.
    example: str


def rewritten(text: str, rewrites: Iterable[Rewrite]) -> str:
    for rewrite in rewrites:
        text = re.sub(rewrite.pattern, rewrite.replacement, text)
    return text
