"""Read a flat row of leaves as a uniform tree."""

import re
from collections.abc import Sequence
from itertools import accumulate
from math import prod

from minmax_cli.core.errors import InputError
from minmax_cli.core.pasted import BRACKET, CLOSERS
from minmax_cli.core.text import count
from minmax_cli.games.written.builder import MAX_VERTICES, TOO_LARGE, Builder
from minmax_cli.games.written.rules import ROOT

LEAF = re.compile(r"(?:[−–-] (?=[0-9.]))?(?![*•] )[^\s,;]+")


def read_flat(builder: Builder, start: int, end: int, branching: Sequence[int]) -> None:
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
    level = grow(builder, _filled_by(leaves, branching), start)
    for vertex, leaf in zip(level, LEAF.finditer(text, start, end), strict=True):
        builder.pay(vertex, leaf.start(), leaf[0])


def grow(builder: Builder, branching: Sequence[int], place: int = 0) -> list[int]:
    """Give each level that many children to a vertex, and return the leaves."""
    if sum(accumulate(branching, lambda above, children: above * children)) >= MAX_VERTICES:
        raise InputError(TOO_LARGE)
    level = [ROOT]
    for children in branching:
        level = [builder.add(parent, place) for parent in level for _ in range(children)]
    return level


def _filled_by(leaves: int, branching: Sequence[int]) -> Sequence[int]:
    """The children on each level. One number is repeated for as many levels as it takes."""
    levels = list(branching)
    while len(branching) == 1 and prod(levels) < leaves:
        levels += branching
    if prod(levels) == leaves:
        return levels
    fits = f"{prod(levels):,}" if prod(levels) < MAX_VERTICES else "too many"
    if len(levels) > len(branching):
        fits = f"{prod(levels[1:]):,} or {prod(levels):,}"
    raise InputError(
        f"The row has {count(leaves, 'leaf', 'leaves')}, but a tree with --branching "
        f"{','.join(map(str, branching))[:40]} has {fits}.\n"
        "Check the row, or give each level's number, as in --branching 3,2,2."
    )
