"""A tree as a standalone LaTeX document. The picture needs nothing from outside it but TikZ."""

import re
from collections.abc import Iterator

from minmax_cli.analysis.shape import Tree
from minmax_cli.core.rules import MAX
from minmax_cli.export.latex import latex, printable
from minmax_cli.export.page import (
    CELL,
    CUT_AT,
    MOVE_AT,
    PADDING,
    Box,
    Limits,
    inside,
    outside,
    page_within,
)
from minmax_cli.picture.captions import title
from minmax_cli.picture.cards import ESTIMATE, Card, is_cut

# TeX has no length above 16,383 points, and pdflatex has 5 million words of memory.
LIMITS = Limits("TikZ", vertices=600, pixels=16_000, marks=3000)
POINTS = 0.8  # in a pixel

STYLES = rf"""    x={POINTS}pt, y=-{POINTS}pt, font=\small,
    size/.style 2 args={{minimum width=#1*{POINTS}pt, minimum height=#2*{POINTS}pt}},
    max/.style={{draw, align=center, inner sep=0pt, outer sep=0pt}},
    min/.style={{max, circle}},
    long min/.style={{max, rounded corners=#1*{POINTS / 2}pt}},
    board/.style={{max}},
    rule/.style={{gray, very thin, shorten <=0.8pt, shorten >=0.8pt}},
    line/.style={{line width=1.8pt, font=\small\bfseries\boldmath}},
    pruned/.style={{gray, dash pattern=on 2pt off 2pt}},
    value/.style={{align=center, inner sep=3pt}},
    move/.style={{pos={MOVE_AT}, fill=white, inner sep=1pt, font=\scriptsize}},
    cut/.style={{pos={CUT_AT}, black, font=\Large\boldmath}},
    note/.style={{right, align=left, inner sep=0pt, black!70}},"""


def _board_macro(columns: int, rows: int) -> str:
    return rf"""  % \board{{vertex}}{{colour}}{{mark/column/row, ...}} rules and marks a vertex.
  \def\board#1#2#3{{
    \begin{{scope}}[shift=(#1.north west), x={CELL * POINTS:g}pt, y=-{CELL * POINTS:g}pt]
      \foreach \column in {{1,...,{columns - 1}}} \draw[rule] (\column,0) -- +(0,{rows});
      \foreach \row in {{1,...,{rows - 1}}} \draw[rule] (0,\row) -- +({columns},0);
      \foreach \sign/\column/\row in {{#3}}
        \node[#2, font=\footnotesize\sffamily] at (\column-0.5,\row-0.5) {{\sign}};
    \end{{scope}}}}"""


def tree_tikz(tree: Tree) -> Iterator[str]:
    page = page_within(tree, LIMITS, printable)
    names = {key: f"v{number}" for number, key in enumerate(page.boxes)}
    lines = [f"% {latex(title(tree))}", r"\documentclass[tikz, border=8pt]{standalone}"]
    lines += [r"\begin{document}", r"\begin{tikzpicture}[", STYLES, "  ]"]
    if grid := page.levels[0][0].grid:
        lines.append(_board_macro(len(grid[0]), len(grid)))
    for level, (margin, middle) in zip(page.levels, page.margins, strict=True):
        lines += ["", rf"  \node[note] at ({PADDING},{middle}) {{{_text(margin)}}};"]
        for card in level:
            lines += _vertex(page.boxes[id(card)], names[id(card)])
    lines.append("")
    for parent, child in page.edges():
        cut = r" node[cut] {$\times$}" * is_cut(parent.card, child.card)
        lines.append(
            rf"  \draw{_options(child.card)} ({names[id(parent.card)]}.south) --{cut} "
            f"node[move] {{{_text([child.card.move])}}} ({names[id(child.card)]}.north);"
        )
    caption = _text(page.caption, "\n    ")
    if tree.view.heuristic:
        caption = caption.replace(latex(ESTIMATE), f"${_formula(ESTIMATE)}$")
    where = f"({PADDING},{page.caption_top})"
    lines += ["", rf"  \node[note, below right, font=\scriptsize] at {where} {{{caption}}};"]
    lines += [r"\end{tikzpicture}", r"\end{document}"]
    return (line + "\n" for line in lines)


def _text(lines: list[str], spacing: str = " ") -> str:
    return (r"\\" + spacing).join(map(latex, lines))


def _numbers(lines: list[str]) -> str:
    """Values, with a true minus sign and tilde."""
    return r"\\ ".join(
        f"${_formula(line)}$" if re.fullmatch(r"[≤≥~()+\-.\de? ]+", line) else latex(line)
        for line in lines
    )


def _formula(value: str) -> str:
    for sign, command in (
        ("≤", r"{\le}"),
        ("≥", r"{\ge}"),
        ("~", r"{\sim}"),
        ("-", "{-}"),
        ("+", "{+}"),
    ):
        value = value.replace(sign, command)
    return value


def _options(card: Card, *styles: str) -> str:
    options = [*styles, *["line"] * card.vertex.on_line, *["pruned"] * card.vertex.pruned]
    return f"[{', '.join(options)}]" if options else ""


def _vertex(box: Box, name: str) -> Iterator[str]:
    card = box.card
    if card.grid or card.player == MAX:
        shape = "board" if card.grid else "max"
    else:
        shape = "min" if box.width == box.height else f"long min={box.height}"
    options = _options(card, shape, f"size={{{box.width}}}{{{box.height}}}")
    text = _text(inside(card)) if card.label else _numbers(inside(card))
    yield rf"  \node{options} ({name}) at ({box.x},{box.top + box.height / 2:g}) {{{text}}};"
    if card.grid:
        marks = [
            f"{mark}/{column}/{row}"
            for row, cells in enumerate(card.grid, 1)
            for column, mark in enumerate(cells, 1)
            if mark != "."
        ]
        colour = "gray" if card.vertex.pruned else "black"
        yield rf"  \board{{{name}}}{{{colour}}}{{{','.join(marks)}}}"
    if lines := outside(card):
        side, anchor = ("right", "east") if card.children else ("below", "south")
        yield rf"  \node{_options(card, 'value', side)} at ({name}.{anchor}) {{{_numbers(lines)}}};"
