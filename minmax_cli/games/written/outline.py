"""Read an indented outline: a name a line, with any payoff, estimate or leaves after a colon."""

import re
from itertools import chain, pairwise
from typing import NamedTuple

from minmax_cli.core.text import excerpt
from minmax_cli.games.written.adjacency import row_of
from minmax_cli.games.written.builder import Builder
from minmax_cli.games.written.nested import Nested
from minmax_cli.games.written.payoffs import is_payoff
from minmax_cli.games.written.rules import ROOT
from minmax_cli.games.written.syntax import parse_all
from minmax_cli.games.written.tags import PLAYER

# The indent may hold the guides that `tree` programs draw, and a bullet may follow it.
LINE = re.compile(r"^([^\S\n]*(?:[│├└─]+[^\S\n]*){0,400})(?:[-*•] +(?=\S))?(\S.*)", re.MULTILINE)
BRACKETED = rf"([^:]*): *((?:{PLAYER}\(.*\))|\[.*\]|\{{.*\}})"


class Line(NamedTuple):
    indent: str
    place: int
    text: str


def read_outline(builder: Builder, start: int) -> None:
    matches = LINE.finditer(builder.text, builder.text.rfind("\n", 0, start) + 1)
    lines = (Line(re.sub(r"[^\t]", " ", m[1]), m.start(2), m[2].rstrip()) for m in matches)
    ancestors: list[tuple[str, int]] = []  # each one's indent and vertex
    for line, after in pairwise(chain(lines, [Line("", 0, "")])):
        parent = _parent(builder, ancestors, line) if ancestors else None
        has_children = after.indent != line.indent and after.indent.startswith(line.indent)
        read = _read_inner if has_children else _read_last
        ancestors.append((line.indent, read(builder, parent, line)))


def _parent(builder: Builder, ancestors: list[tuple[str, int]], line: Line) -> int:
    """Leave on the stack only the line's ancestors, and return the nearest."""
    if line.indent != ancestors[-1][0] and line.indent.startswith(ancestors[-1][0]):
        return ancestors[-1][1]
    while ancestors and ancestors[-1][0] != line.indent:
        ancestors.pop()
    if len(ancestors) < 2:
        fault = "is a second root.\nIndent all under one root."
        if not ancestors:
            fault = "lines up with no line above it.\nIndent siblings alike, with tabs or spaces."
        raise builder.fault(line.place, f"{excerpt(line.text)} {fault}")
    ancestors.pop()
    return ancestors[-1][1]


def _vertex(builder: Builder, parent: int | None, place: int, name: str) -> int:
    if parent is not None:
        return builder.add(parent, place, name.rstrip() or None)
    if name.rstrip():
        builder.name(ROOT, place, name.rstrip())
    return ROOT


def _read_inner(builder: Builder, parent: int | None, line: Line) -> int:
    name, colon, number = line.text.rpartition(":")
    number = number.strip()
    if not colon:
        name = line.text
    elif number and not is_payoff(number):  # the colon is a part of the name
        name = f"{name.rstrip()}: {number}"
    vertex = _vertex(builder, parent, line.place, name)
    if is_payoff(number) and (colon or vertex not in builder.tree.probabilities):
        builder.estimate(vertex, line.place, number)
    return vertex


def _read_last(builder: Builder, parent: int | None, line: Line) -> int:
    """A line with none indented under it: a leaf, or a vertex with its leaves after its name."""
    name, colon, rest = line.text.rpartition(":")
    if not rest and is_payoff(name.rstrip()):
        name, rest = "", name
    if is_payoff(rest.strip()):
        vertex = _vertex(builder, parent, line.place, name)
        builder.pay(vertex, line.place, rest.strip())
        return vertex
    if bracketed := re.fullmatch(BRACKETED, line.text):
        vertex = _vertex(builder, parent, line.place, bracketed[1])
        start, end = (line.place + offset for offset in bracketed.span(2))
        Nested(builder).read(vertex, parse_all(builder, start, end)[0])
        return vertex
    vertex = _vertex(builder, parent, line.place, name if colon else line.text)
    end = line.place + len(line.text)
    leaves = list(row_of(builder, end - len(rest), end)) if colon else []
    if not leaves:
        raise builder.childless(vertex, line.place)
    if len(leaves) == 1:
        builder.pay(vertex, leaves[0][0], rest.strip())
    for place, payoff in leaves:
        builder.pay(builder.add(vertex, place), place, payoff)
    return vertex
