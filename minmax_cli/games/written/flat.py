"""Read a flat row of leaves as a uniform tree."""

import re

from minmax_cli.core.errors import InputError
from minmax_cli.core.pasted import BRACKET, CLOSERS
from minmax_cli.core.text import count
from minmax_cli.games.written.builder import MAX_VERTICES, TOO_LARGE, Builder
from minmax_cli.games.written.rules import ROOT

LEAF = re.compile(r"(?:[−–-] (?=[0-9.]))?(?![*•] )[^\s,;]+")


def read_flat(builder: Builder, start: int, end: int, branching: int) -> None:
    text = builder.text
    if CLOSERS.get(text[start]) == text[end - 1]:
        start, end = start + 1, end - 1
    if bracket := re.compile(BRACKET).search(text, start, end):
        raise builder.fault(
            bracket.start(),
            "--branching reads a flat row of leaves, but here is a bracket.\n"
            "Leave out --branching for a tree that is already nested.",
        )
    if gap := re.compile(r"[,;][ ]*[,;]").search(text, start, end):
        raise builder.fault(gap.end() - 1, "a leaf is missing.\nAdd it, or drop the comma.")

    leaves = sum(1 for _ in LEAF.finditer(text, start, end))
    if leaves > MAX_VERTICES:
        raise InputError(TOO_LARGE)
    full = branching
    while full < leaves:
        full *= branching
    if full != leaves:
        fits = f"{full // branching:,} or {full:,}" if full > branching else f"{full:,}"
        raise InputError(
            f"The row has {count(leaves, 'leaf', 'leaves')}, but a tree with --branching "
            f"{branching} has {fits}.\nCheck the row, or write the tree with brackets."
        )
    level = [ROOT]
    while len(level) < leaves:
        level = [builder.add(parent, start) for parent in level for _ in range(branching)]
    for vertex, leaf in zip(level, LEAF.finditer(text, start, end), strict=True):
        builder.pay(vertex, leaf.start(), leaf[0])
