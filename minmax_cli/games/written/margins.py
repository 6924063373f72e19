"""Blank out a tree's comments, bullets and markup. Every other character keeps its place."""

import re

from minmax_cli.core.text import count, excerpt
from minmax_cli.games.written.syntax import STRING
from minmax_cli.games.written.tags import PLAYER

# In a name such as "Move # 2" the sign begins no comment.
COMMENT = rf"{STRING}|(?<!\S)(?!(?<=[^\W\d] )# \d)((?:#+|//)(?=\s|\Z).*)"
FOREST_MARKUP = r"\A(?s:.*?)\\begin\{forest\}[^[]*|\\end\{forest\}(?s:.*)|%.*|,[^][]*|[${}]"
DASH = r"(?m)^([^\S\n]*)[-–—−](?= +\S)"


def without_comments(text: str, notes: list[str]) -> str:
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


def without_forest(text: str) -> tuple[str, bool]:
    """The brackets and labels of LaTeX's forest, without its styles, and whether it is one."""
    if r"\begin{forest}" not in text[:2000]:
        return text, False
    return re.sub(FOREST_MARKUP, lambda markup: re.sub(".", " ", markup[0]), text), True


def with_lisp_heads_apart(text: str) -> str:
    """In `(max (min 3 4) 2)` the first word heads its list, and calls no function on the next."""
    if "," in text or not re.match(r"[\s']*\(", text):
        return text
    return re.sub(rf"(\({PLAYER}) ", "\\1\t", text)


def with_plain_bullets(text: str, notes: list[str]) -> str:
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
