"""A tree in Graphviz's DOT language, which leaves the layout to Graphviz."""

import re
from collections.abc import Iterator
from itertools import pairwise

from minmax_cli.analysis.limits import require_at_most
from minmax_cli.analysis.shape import Tree
from minmax_cli.core.rules import MAX
from minmax_cli.picture.captions import caption, title
from minmax_cli.picture.cards import Card, deal, is_cut, margin
from minmax_cli.picture.words import Signs

MAX_VERTICES = 5000  # Graphviz lays out this many in seconds, and four times as many in minutes
FADED = "gray55"
ROUND_LABEL = 5  # characters; a longer label gets a box or an ellipse


def tree_dot(tree: Tree) -> Iterator[str]:
    require_at_most(tree, MAX_VERTICES, "DOT", "For a larger tree, use --format json.")
    levels = deal(tree, Signs())
    names = {id(card): f"v{n}" for n, card in enumerate(card for level in levels for card in level)}
    beneath = _quoted(["", *caption(tree, 90), ""], "\\l")
    widest_fan = max(len(card.children) for level in levels for card in level)
    spacing = f"nodesep=0.15, ranksep={min(0.3 + 0.07 * widest_fan, 3):.2f}"
    lines = [
        "digraph minmax {",
        f"  graph [tooltip={_quoted([title(tree)])}, label={beneath}];",
        f"  graph [ordering=out, splines=polyline, {spacing}];",
        '  graph [fontname="Helvetica", fontsize=10, labeljust=l, pad=0.15, bgcolor=white];',
        '  node [fontname="Helvetica", fontsize=12, margin=0.05, width=0.62, height=0.62];',
        '  edge [fontname="Helvetica", fontsize=10, dir=none, headport=n, tailport=s];',
    ]
    for number, level in enumerate(levels):
        lines += ["  {", "    rank=same;"]
        lines.append(f"    level{number} [shape=plaintext, label={_quoted(margin(tree, level))}];")
        lines += [f"    {names[id(card)]} [{_vertex(card)}];" for card in level]
        lines.append("  }")
    for upper, lower in pairwise(range(len(levels))):
        lines.append(f"  level{upper} -> level{lower} [style=invis, weight=100];")
    for parent in (card for level in levels for card in level):
        for child in parent.children:
            lines.append(f"  {names[id(parent)]} -> {names[id(child)]} [{_edge(parent, child)}];")
    return (line + "\n" for line in [*lines, "}"])


def _entities(text: str) -> str:
    """Graphviz 2.43 garbles an entity above U+FFFF, such as an emoji's, so those stay raw."""
    return re.sub(
        "[\x80-\u07fe\u0800-\uffff]", lambda c: f"&#{ord(c[0])};", text.replace("&", "&amp;")
    )


def _quoted(lines: list[str], line_end: str = "\\n") -> str:
    """Lines as one string, in which Graphviz finds no escape or entity of the user's."""
    plain = (_entities(line).replace("\\", "\\\\").replace('"', '\\"') for line in lines)
    return '"' + line_end.join(plain) + '"'


def _style(card: Card) -> list[str]:
    if card.vertex.pruned:
        return ["style=dashed", f"color={FADED}", f"fontcolor={FADED}"]
    return ["penwidth=2.6", 'fontname="Helvetica-Bold"'] if card.vertex.on_line else []


def _edge(parent: Card, child: Card) -> str:
    label = f" {'× ' * is_cut(parent, child)}{child.move}"
    return ", ".join([f"label={_quoted([label])}", *_style(child)])


def _vertex(card: Card) -> str:
    notes = [line for line in (card.value, card.result) if line]
    if card.grid:
        return ", ".join(["shape=plain", f"label=<{_board(card, notes)}>", *_style(card)])
    lines = card.label_lines + [card.value] * bool(card.value)
    if len(lines) > 2 or max(map(len, lines), default=0) > ROUND_LABEL:
        shape, lines = (
            ["shape=box" if card.player == MAX else "shape=ellipse"],
            card.label_lines + notes,
        )
    else:
        shape = ["shape=square" if card.player == MAX else "shape=circle", "fixedsize=shape"]
        if card.result:  # it hangs beneath the shape, and blank lines above keep the rest centred
            lines = [" ", " ", *lines, " ", card.result]
    return ", ".join([*shape, f"label={_quoted(lines)}", *_style(card)])


def _board(card: Card, notes: list[str]) -> str:
    cell = '<td width="15" height="15" fixedsize="true"><font point-size="10">{}</font></td>'
    rows = "".join(
        "<tr>" + "".join(cell.format(mark.replace(".", " ")) for mark in row) + "</tr>"
        for row in card.grid
    )
    frame = 2 if card.vertex.on_line else 0
    grid = f'<table border="{frame}" cellborder="1" cellspacing="0" cellpadding="0">{rows}</table>'
    cells = "".join(f"<tr><td>{text}</td></tr>" for text in [grid, *map(_entities, notes)])
    return f'<table border="0" cellspacing="0" cellpadding="1">{cells}</table>'
