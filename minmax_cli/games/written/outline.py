"""Read a tree written as an indented outline: a name a line, and `name: payoff` for a leaf."""

import re
from typing import NamedTuple

from minmax_cli.core.text import excerpt
from minmax_cli.games.written.builder import Builder
from minmax_cli.games.written.payoffs import is_payoff
from minmax_cli.games.written.rules import ROOT

# The indent may hold the guides that `tree` programs draw, and a bullet may follow it.
LINE = re.compile(r"^([^\S\n]*(?:[│├└─]+[^\S\n]*){0,400})(?:[-*•] +(?=\S))?(\S.*)", re.MULTILINE)


class Entry(NamedTuple):
    vertex: int
    indent: str
    place: int
    payoff: str  # empty if the line gives none


def read_outline(builder: Builder, start: int) -> None:
    ancestors: list[Entry] = []
    for line in LINE.finditer(builder.text, builder.text.rfind("\n", 0, start) + 1):
        indent, index = re.sub(r"[^\t]", " ", line[1]), line.start(2)
        name, payoff = _name_and_payoff(line[2].rstrip())
        if not ancestors:
            vertex = ROOT
            if name is not None:
                builder.name(ROOT, index, name)
        else:
            vertex = builder.add(_parent(builder, ancestors, indent, index), index, name)
        ancestors.append(Entry(vertex, indent, index, payoff))
    _finish_leaf(builder, ancestors[-1])


def _name_and_payoff(line: str) -> tuple[str | None, str]:
    name, colon, payoff = line.rpartition(":")
    if colon:
        return name.rstrip() or None, payoff.strip()
    return line, ""


def _parent(builder: Builder, ancestors: list[Entry], indent: str, index: int) -> int:
    """Leave on the stack only the ancestors of a line with this indent, and return the nearest."""
    last = ancestors[-1]
    if indent != last.indent and indent.startswith(last.indent):
        if is_payoff(last.payoff):
            raise builder.fault(
                last.place, "a vertex has both a payoff and children.\nOnly a leaf takes a payoff."
            )
        if last.payoff:  # the colon was part of the name
            whole = f"{builder.tree.names.get(last.vertex, '')}: {last.payoff}"
            builder.name(last.vertex, last.place, whole)
        return last.vertex
    _finish_leaf(builder, last)
    while ancestors and ancestors[-1].indent != indent:
        ancestors.pop()
    if len(ancestors) < 2:
        line = excerpt(builder.text[index : index + 100].partition("\n")[0])
        if ancestors:
            raise builder.fault(index, f"{line} is a second root.\nIndent all under one root.")
        raise builder.fault(
            index,
            f"{line} lines up with no line above it.\nIndent siblings alike, with tabs or spaces.",
        )
    ancestors.pop()
    return ancestors[-1].vertex


def _finish_leaf(builder: Builder, leaf: Entry) -> None:
    name = builder.tree.names.get(leaf.vertex, "")
    if not leaf.payoff and not is_payoff(name):
        raise builder.childless(leaf.vertex, leaf.place)
    builder.pay(leaf.vertex, leaf.place, leaf.payoff or name)
    if not leaf.payoff:  # a bare number is a leaf with no name
        builder.forget_name(leaf.vertex)
