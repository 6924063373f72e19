"""A tree as SVG: one file, on its own white ground, in plain attributes that any editor reads."""

from collections.abc import Iterator
from html import escape

from minmax_cli.analysis.shape import Tree
from minmax_cli.core.rules import MAX
from minmax_cli.export.page import (
    CELL,
    CUT_AT,
    FONT,
    LEADING,
    MOVE_AT,
    PADDING,
    SMALL_FONT,
    Box,
    Limits,
    inside,
    outside,
    page_within,
    text_width,
)
from minmax_cli.picture.captions import title
from minmax_cli.picture.cards import Card, is_cut

# librsvg draws nothing wider or higher than 32,767 pixels.
LIMITS = Limits("SVG", vertices=5000, pixels=32_000, marks=100_000)

INK, GREY, FADED, LATEST = "#000", "#555", "#999", "#e2e2e2"


def tree_svg(tree: Tree) -> Iterator[str]:
    page = page_within(tree, LIMITS)
    size = f'width="{page.width}" height="{page.height}"'
    elements = [
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {page.width} {page.height}" '
        f'role="img" font-family="Helvetica, Arial, sans-serif" font-size="{FONT}" '
        'text-anchor="middle" xml:space="preserve">',
        f"<title>{_escaped(title(tree))}</title>",
        f'<rect {size} fill="#fff"/>',
    ]
    for lines, middle in page.margins:
        elements += _lines(lines, PADDING, middle, f'text-anchor="start" fill="{GREY}"')
    for parent, child in page.edges():
        elements += ['<g class="edge">', *_edge(parent, child), "</g>"]
    for box in page.boxes.values():
        elements += ['<g class="vertex">', *_vertex(box), "</g>"]
    middle = page.caption_top + LEADING * len(page.caption) // 2
    style = f'text-anchor="start" font-size="{SMALL_FONT}" fill="{GREY}"'
    elements += [*_lines(page.caption, PADDING, middle, style), "</svg>"]
    return (element + "\n" for element in elements)


def _escaped(text: str) -> str:
    """In ASCII, so that the file is right whatever encoding it is saved or served in."""
    return escape(text).encode("ascii", "xmlcharrefreplace").decode()


def _lines(lines: list[str], x: float, middle: float, style: str) -> Iterator[str]:
    for number, line in enumerate(lines):
        y = middle + LEADING * (number - (len(lines) - 1) / 2) + FONT / 3
        yield f'<text x="{x:g}" y="{y:g}" {style}>{_escaped(line)}</text>'


def _ink(card: Card) -> str:
    return FADED if card.vertex.pruned else INK


def _stroke(card: Card) -> str:
    dashes = ' stroke-dasharray="3 3"' * card.vertex.pruned
    return f'stroke="{_ink(card)}" stroke-width="{2.6 if card.vertex.on_line else 1}"{dashes}'


def _type(card: Card) -> str:
    return f'fill="{_ink(card)}"' + ' font-weight="bold"' * card.vertex.on_line


def _edge(parent: Box, child: Box) -> Iterator[str]:
    card, across, down = child.card, child.x - parent.x, child.top - parent.bottom
    ends = f'x1="{parent.x}" y1="{parent.bottom}" x2="{child.x}" y2="{child.top}"'
    yield f"<line {ends} {_stroke(card)}/>"
    x, y = round(parent.x + MOVE_AT * across), round(parent.bottom + MOVE_AT * down)
    width = text_width(card.move, SMALL_FONT) + 2
    yield f'<rect x="{x - width / 2:g}" y="{y - 6}" width="{width}" height="12" fill="#fff"/>'
    yield from _lines([card.move], x, y - 0.5, f'font-size="{SMALL_FONT}" {_type(card)}')
    if is_cut(parent.card, card):
        x, y = round(parent.x + CUT_AT * across), round(parent.bottom + CUT_AT * down)
        yield f'<path class="cut" d="{_cross(x, y, 8)}" stroke="{INK}" stroke-width="1.8"/>'


def _cross(x: float, y: float, size: int) -> str:
    return f"M{x - size / 2:g} {y - size / 2:g}l{size} {size}m0 -{size}l-{size} {size}"


def _vertex(box: Box) -> Iterator[str]:
    card, left, middle = box.card, box.x - box.width / 2, box.top + box.height / 2
    if card.grid:
        yield from _board(box, left)
    radius = 0 if card.grid or card.player == MAX else box.height / 2
    if radius and box.width == box.height:
        yield f'<circle cx="{box.x}" cy="{middle:g}" r="{radius:g}" fill="none" {_stroke(card)}/>'
    else:
        yield (
            f'<rect x="{left:g}" y="{box.top}" width="{box.width}" height="{box.height}" '
            f'rx="{radius:g}" fill="none" {_stroke(card)}/>'
        )
    yield from _lines(inside(card), box.x, middle, _type(card))
    lines = outside(card)
    if card.children:
        yield from _lines(lines, left + box.width + 5, middle, f'text-anchor="start" {_type(card)}')
    else:
        yield from _lines(lines, box.x, box.bottom + 2 + LEADING * len(lines) / 2, _type(card))


def _board(box: Box, left: float) -> Iterator[str]:
    card, columns = box.card, len(box.card.grid[0])
    if card.cell is not None and not card.vertex.pruned:
        row, column = divmod(card.cell, columns)
        corner = f'x="{left + column * CELL:g}" y="{box.top + row * CELL}"'
        yield f'<rect {corner} width="{CELL}" height="{CELL}" fill="{LATEST}"/>'
    rules = [f"M{left + i * CELL:g} {box.top}v{box.height}" for i in range(1, columns)]
    rules += [f"M{left:g} {box.top + i * CELL}h{box.width}" for i in range(1, len(card.grid))]
    yield f'<path d="{"".join(rules)}" stroke="{FADED}" stroke-width="0.7"/>'
    pen = f'fill="none" stroke="{_ink(card)}" stroke-width="1.4"'
    for cell, mark in enumerate("".join(card.grid)):
        row, column = divmod(cell, columns)
        x, y = left + (column + 0.5) * CELL, box.top + (row + 0.5) * CELL
        if mark == "X":
            yield f'<path class="X" d="{_cross(x, y, 7)}" {pen}/>'
        elif mark == "O":
            yield f'<circle class="O" cx="{x:g}" cy="{y:g}" r="3.7" {pen}/>'
