"""Blank out a tree's comments, bullets and markup. Every other character keeps its place."""

import re
from collections.abc import Callable

from minmax_cli.core.rewrite import Rewrite, rewritten
from minmax_cli.core.text import count, excerpt
from minmax_cli.games.written.labels import PLAYER
from minmax_cli.games.written.syntax import STRING

COMMENT = rf"""(?x)
    (?-x:{STRING})                  # a sign within quotes begins no comment
    | (?<!\S) (?!(?<=[^\W\d][ ])\#[ ]\d)  # and nor does the one in "Move # 2"
      ((?:\#+|//) (?=\s|\Z) .*)
"""
FOREST_MARKUP = r"""(?x)
    \A(?s:.*?) \\begin\{forest\} [^[]*  # the document before the tree
    | \\end\{forest\} (?s:.*)           # and after it
    | %.* | [${}]                       # comments, and the signs around a formula
    | ,[^][]*                           # a vertex's style
"""
DASH = r"(?m)^([^\S\n]*)[-–—−](?= +\S)"


def _padded(template: str) -> Callable[[re.Match[str]], str]:
    return lambda match: match.expand(template).rjust(len(match[0]))


# Each example is the tree [[3, 12], [2, 4]], or else worth 10.5.
REWRITES = (
    Rewrite(
        "a NumPy number",
        r"\b(?:np|numpy)\.(?:u?int|float)\d{0,3}\(([^()\n]{1,40})\)",
        _padded(r"\1"),
        "[[np.int64(3), np.float32(12.0)], [2, 4]]",
    ),
    Rewrite(
        "a fraction as Python prints it",
        r"\bFraction\((-?\d{1,30}), (\d{1,30})\)",
        _padded(r"\1/\2"),
        "[[Fraction(6, 2), 12], [2, 4]]",
    ),
    Rewrite(
        "a NumPy dtype",
        r",\s{0,80}dtype=[\w.]{1,20}(?=\))",
        _padded(""),
        "array([[3, 12], [2, 4]], dtype=int8)",
    ),
    Rewrite(
        "a probability times its payoff",
        r"(?<![\w.])(0?\.\d{1,25}|\d{1,9}/\d{1,9})( ?)[*×·](?= ?[-\w(\[])",
        r"\1\2:",
        "chance(0.25*12, 0.75*10)",
    ),
)


def without_markup(text: str, notes: list[str]) -> tuple[str, bool]:
    """The tree alone, and whether it was written in LaTeX's forest."""
    text = _with_plain_bullets(_without_comments(text, notes), notes)
    if not text.replace("\n", "").strip("0123456789[],-. "):  # as most of the largest trees are
        return text, False
    text = _with_lisp_heads_apart(rewritten(text, REWRITES))
    if r"\begin{forest}" not in text[:2000]:
        return text, False
    return re.sub(FOREST_MARKUP, lambda markup: re.sub(".", " ", markup[0]), text), True


def _without_comments(text: str, notes: list[str]) -> str:
    if "#" not in text and "//" not in text:
        return text
    comments = []

    def blank(match: re.Match[str]) -> str:
        if not match[1]:
            return match[0]
        comments.append(match[1])
        return " " * len(match[0])

    text = re.sub(COMMENT, blank, text)
    if comments:
        more = f" and {count(len(comments) - 1, 'other')}" if comments[1:] else ""
        notes.append(f"Skipped the comment {excerpt(comments[0])}{more}.")
    return text


def _with_lisp_heads_apart(text: str) -> str:
    """In `(max (min 3 4) 2)` the first word heads its list, and calls no function on the next."""
    if "," in text or not re.match(r"[\s']*\(", text):
        return text
    return re.sub(rf"(\({PLAYER}) ", "\\1\t", text)


def _with_plain_bullets(text: str, notes: list[str]) -> str:
    """A dash and a space is a minus sign, unless every line but a title begins so."""
    first, _, rest = text.strip().partition("\n")
    lines = sum(1 for _ in re.finditer(r"(?m)^[^\S\n]*\S", rest))
    titled = re.match(r"[^\W\d]", first) is not None
    if not lines or not (titled or re.match(DASH, first)):
        return text
    if sum(1 for _ in re.finditer(DASH, rest)) < lines:
        return text
    if re.search(DASH + r" +[\d.]", text):
        notes.append("Read the dash that begins each line as a bullet, and not as a minus sign.")
    return re.sub(DASH, r"\1•", text)
