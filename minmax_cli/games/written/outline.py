"""Read an indented outline: a name a line, with any payoff, estimate or leaves after a colon."""

import re
from itertools import chain, pairwise
from typing import NamedTuple

from minmax_cli.core.text import excerpt
from minmax_cli.core.values import CHANCE
from minmax_cli.games.written.adjacency import check_row
from minmax_cli.games.written.builder import Builder
from minmax_cli.games.written.labels import read_label
from minmax_cli.games.written.nested import Nested
from minmax_cli.games.written.payoffs import is_payoff
from minmax_cli.games.written.rules import ROOT
from minmax_cli.games.written.syntax import FUNCTION_CALL, parse, unquoted

# The indent may hold the guides that `tree` programs draw, and a bullet may follow it.
LINE = re.compile(r"^([^\S\n]*(?:[│├└─]+[^\S\n]*){0,400})(?:[-*•] +(?=\S))?(\S.*)", re.MULTILINE)
BEGINS_LIKE_A_LEAF = rf"[-+−–.\d(\[{{]|{FUNCTION_CALL}|\w+ ?="
# The label ends at the first colon that is outside its brackets.
LABEL_AND_REST = r"((?:[^:(\[]|[(\[][^][()]{0,100}[)\]])*):(.*)"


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
        builder.label(ROOT, place, name.rstrip())
    return ROOT


def _read_inner(builder: Builder, parent: int | None, line: Line) -> int:
    """A line with others indented under it: a label, and after a colon perhaps an estimate."""
    name, colon, number = line.text.rpartition(":")
    number = number.strip()
    if not colon:
        name = line.text
    elif number and not is_payoff(number):  # the colon is a part of the label
        name = f"{name.rstrip()}: {number}"
    vertex = _vertex(builder, parent, line.place, name)
    is_a_probability = not colon and vertex not in builder.tree.names
    if is_payoff(number) and not is_a_probability:
        builder.estimate(vertex, line.place, number)
    return vertex


def _read_last(builder: Builder, parent: int | None, line: Line) -> int:
    """A line with none indented under it: a leaf, or a vertex with its children after its label."""
    label, start = _label_and_start(line)
    rest, end = line.text[start:].strip().removesuffix(":"), line.place + len(line.text)
    if label is None and not re.match(BEGINS_LIKE_A_LEAF, rest):
        raise builder.childless(_vertex(builder, parent, line.place, line.text), line.place)
    vertex = _vertex(builder, parent, line.place, label or "")
    if not rest:
        raise builder.childless(vertex, line.place)
    if is_payoff(read_label(rest).name):
        builder.pay(vertex, line.place, rest)
    elif not _read_weighted_leaf(builder, vertex, line.place, rest):
        if label is None and not re.match(r"\w+ ?[=(\[{]|[(\[{]", rest):
            message = (
                f"{excerpt(rest)} is not one leaf.\nPut a name and a colon before a row of them."
            )
            raise builder.fault(line.place, message)
        _read_row(builder, vertex, line.place + start, end, has_label=label is not None)
    return vertex


def _label_and_start(line: Line) -> tuple[str | None, int]:
    """The line's label, if it has one, and where in the line the rest begins."""
    before, colon, after = line.text.rpartition(":")
    first = re.fullmatch(LABEL_AND_REST, line.text)
    if not first or (not after and is_payoff(before.rstrip())):
        return None, 0
    has_keys_in_rest = re.search(r"[(\[{]|^ *[\d./%]+ *:", first[2])
    return (first[1], first.start(2)) if has_keys_in_rest else (before, len(before + colon))


def _read_weighted_leaf(builder: Builder, vertex: int, place: int, text: str) -> bool:
    """Whether the text is a payoff and its probability, as `12 (0.25)` is, or `0.25 12`."""
    label, tree = read_label(text), builder.tree
    share = label.probability or label.possible_probability
    if share is None or vertex == ROOT:
        return False
    payoff = re.sub(rf"\(?(?:p ?= ?)?{re.escape(share)}\)?", "", label.name, count=1).strip(" ,")
    is_below_chance = tree.turn(tree.parents[vertex]) == CHANCE
    is_set_apart = label.probability is not None or "(" in text or vertex not in tree.names
    if not is_payoff(payoff) or not (is_set_apart or is_below_chance):
        return False
    builder.weigh(vertex, place, share)
    builder.pay(vertex, place, payoff)
    return True


def _read_row(builder: Builder, vertex: int, start: int, end: int, has_label: bool) -> None:
    """The children are read as any list of them is. One item alone is the vertex itself."""
    check_row(builder, start, end)
    row, after = parse(builder, start, end, is_row=True)
    if after < end:
        raise builder.fault(after - 1, "this bracket closes nothing.\nTake it out.")
    nested, (first, *others) = Nested(builder), row.items
    if 0 in row.keys and not (has_label or others):  # as in `D = 4`
        builder.label(vertex, row.keys[0], unquoted(builder.text, row.keys[0]))
        nested.read(vertex, first)
    elif row.keys or others:
        nested.read_children(vertex, row, named=False)
    else:
        nested.read(vertex, first)
