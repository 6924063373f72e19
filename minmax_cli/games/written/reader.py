"""From a text and options to a written tree. Each form has a small reader over one builder."""

import re
from itertools import islice

from minmax_cli.core.errors import InputError
from minmax_cli.core.kind import Options, Reader, Reading
from minmax_cli.core.pasted import CLOSERS, tidy
from minmax_cli.core.values import MAX, Player
from minmax_cli.games.written.builder import MAX_VERTICES, TOO_LARGE, Builder
from minmax_cli.games.written.doubts import doubts, refuse_thousands
from minmax_cli.games.written.flat import read_flat
from minmax_cli.games.written.margins import with_plain_bullets, without_comments
from minmax_cli.games.written.nested import read_item
from minmax_cli.games.written.notation import TreeNotation
from minmax_cli.games.written.outline import read_outline
from minmax_cli.games.written.payoffs import is_payoff
from minmax_cli.games.written.rules import ROOT
from minmax_cli.games.written.syntax import parse_all
from minmax_cli.search.stack import deepen_stack

EXAMPLE = "Give one such as '[[3,12,8],[2,4,6]]', as POSITION or with --file."
# What source code puts before a nested list: comments, and then `tree = ` or Lisp's quote.
PREFIX = r"\s*(?:(?:#|//|;).*\n\s*){0,100}(?:[A-Za-z_][\w ]{0,40}=\s*(?=[\[({])|'(?=\())?"
LEAF_END = r"[0-9][\s,;\])}]"


def reader(options: Options) -> Reader:
    branching = options["branching"]
    if branching is not None and not 2 <= branching <= MAX_VERTICES:
        raise InputError(
            f"--branching is how many children a vertex has.\nGive from 2 to {MAX_VERTICES:,}."
        )

    def read(text: str | None, turn: Player | None) -> Reading:
        notes: list[str] = []
        text = with_plain_bullets(without_comments(tidy(text or ""), notes), notes)
        builder = Builder(text, turn or MAX)
        _build(builder, branching)
        refuse_thousands(builder)
        return Reading(TreeNotation(builder.tree), ROOT, [*notes, *doubts(builder)])

    return read


def _build(builder: Builder, branching: int | None) -> None:
    text = builder.text
    prefix = re.match(PREFIX, text)
    start, end = prefix.end() if prefix else 0, len(text.rstrip().removesuffix(";"))
    if start >= end:
        raise InputError(f"There is no tree in the input.\n{EXAMPLE}")
    if len(text) > 2 * MAX_VERTICES and next(
        islice(re.finditer(LEAF_END, text), MAX_VERTICES, None), None
    ):
        raise InputError(TOO_LARGE)  # a quick count, to spare building most of it
    if branching:
        read_flat(builder, start, end, branching)
    elif text[start] in CLOSERS:
        deepen_stack()
        read_item(builder, ROOT, parse_all(builder, start, end))
    elif _is_row(text[start:end]):
        raise InputError(
            "This is a flat row of leaves, which does not give the tree's shape.\n"
            "Add --branching N, or put brackets around each vertex's children."
        )
    else:
        read_outline(builder, start)


def _is_row(text: str) -> bool:
    words = re.findall(r"[^\s,;•]+", text[:200])
    return len(words) > 1 and all(map(is_payoff, words[:10])) and not re.search(r"\n[ \t]", text)
