"""A tree as a standalone LaTeX document. Each picture needs nothing from outside it but TikZ."""

import re
from collections.abc import Iterator, Sequence

from minmax_cli.analysis.annotation import SearchedTree, Tree
from minmax_cli.export.boxes import BLANK, CELL, LEADING, Box
from minmax_cli.export.latex import latex, printable
from minmax_cli.export.page import CUT_AT, MOVE_AT, PADDING, Limits, Page, edge_text, page_within
from minmax_cli.picture import captions, words
from minmax_cli.picture.cards import Card
from minmax_cli.picture.narration import narrate
from minmax_cli.picture.picture import picture_of

# TeX has no length above 16,383 points, and pdflatex has 5 million words of memory.
LIMITS = Limits("TikZ", vertices=600, pixels=16_000, marks=3000)
MAX_SLIDES = 400
POINTS = 0.8  # in a pixel

# A picture defines only those that it uses, so that a blank sheet's source has no trace of a key.
STYLES = {
    "size": rf"2 args={{minimum width=#1*{POINTS}pt, minimum height=#2*{POINTS}pt, "
    "align=center, inner sep=0pt, outer sep=0pt}",
    "max": "={draw}",
    "min": "={draw, circle}",
    "long min": r"={draw, rounded corners=#1*\shrink pt}",
    "corners": "={line join=round}",
    "leaf": r"={fill=black!10, rounded corners=2*\shrink pt}",
    "diagram": r"={align=left, font=\small\ttfamily}",
    "rule": "={gray, very thin, shorten <=0.8pt, shorten >=0.8pt}",
    "line": r"={line width=1.8*\shrink pt, font=\small\bfseries\boldmath}",
    "pruned": "={gray, dash pattern=on 2pt off 2pt}",
    "current": "={fill=yellow!60}",
    "value": "={align=center, inner sep=3pt}",
    "window": r"={inner sep=0pt, font=\scriptsize}",
    "struck": "={very thin}",
    "move": rf"={{pos={MOVE_AT}, fill=white, inner sep=1pt, font=\scriptsize}}",
    "cut": rf"={{pos={CUT_AT}, black, font=\Large\boldmath}}",
    "note": "={right, align=left, inner sep=0pt, black!70}",
}
FORMULA = str.maketrans(
    {"≤": r"{\le}", "≥": r"{\ge}", "∞": r"\infty", "α": r"\alpha", "β": r"\beta"}
    | {sign: f"{{{sign}}}" for sign in "-+="}
)


def tree_tikz(tree: Tree) -> Iterator[str]:
    page = page_within(tree, LIMITS, printable)
    pages = [page]
    if isinstance(tree, SearchedTree) and tree.view.show == "steps":
        pages = _slides(tree, page)
    yield f"% {latex(page.picture.title)}\n"
    yield "\\documentclass[tikz, border=8pt]{standalone}\n"
    yield "\\AtBeginDocument{\\linewidth=16000pt} % so that here a picture keeps its full size\n"
    yield "\\begin{document}\n"
    for page in pages:
        yield from (line + "\n" for line in _picture(page))
    yield "\\end{document}\n"


def _slides(tree: SearchedTree, last: Page) -> list[Page]:
    """A page for each step, all of one size."""
    total, pages = len(tree.listed_steps(MAX_SLIDES, "slides")), []
    for number in range(total):
        told = narrate(tree, number, words.SIGNS)
        sentences = [f"Step {number + 1} of {total}, at {told.vertex}: {told.reason}."]
        sentences += words.unusual_rules(tree.notation)
        if number + 1 == total:
            sentences = [sentences[0], *captions.summary(tree, words.SIGNS)]
        picture = picture_of(tree.after(number + 1), words.SIGNS, printable)
        pages.append(
            last.showing(picture, [] if tree.view.bare else list(map(printable, sentences)))
        )
    height = last.caption_top + LEADING * max(len(page.caption) for page in pages)
    for page in pages:
        page.height = height
    return pages


def _picture(page: Page) -> Iterator[str]:
    body = list(_body(page))
    used = set(re.findall(r"(?:\[|, )([a-z ]+)(?=[],=])", "\n".join(body)))
    room = rf"(\linewidth-\parindent-1pt)/{page.width * POINTS:g}pt"
    yield r"\begin{tikzpicture}["
    yield "    % It shrinks to the width of the line, if it must."
    yield rf"    /utils/exec={{\pgfmathsetmacro\shrink{{min(1, {room})}}}},"
    yield rf"    scale=\shrink, transform shape, x={POINTS}pt, y=-{POINTS}pt, font=\small,"
    for name, style in STYLES.items():
        if name in used:
            yield f"    {name}/.style{'' if style.startswith('=') else ' '}{style},"
    yield "  ]"
    yield rf"  \useasboundingbox (0,0) rectangle ({page.width},{page.height});"
    yield from body
    yield r"\end{tikzpicture}"


def _body(page: Page) -> Iterator[str]:
    names = {key: f"v{number}" for number, key in enumerate(page.boxes)}
    levels = page.picture.levels
    if grid := levels[0][0].grid:
        yield _board_macro(len(grid[0]), len(grid))
    for level, (margin, middle) in zip(levels, page.margins, strict=True):
        yield ""
        if margin:
            yield rf"  \node[note] at ({PADDING},{middle}) {{{_text(margin)}}};"
        for card in level:
            yield from _vertex(page, page.boxes[card], names[card])
    yield ""
    for parent, child in page.edges():
        cut = r" node[cut] {$\times$}" if child.card.cut else ""
        move = f" node[move] {{{latex(text)}}}" if (text := edge_text(child.card)) else ""
        ends = names[parent.card], names[child.card]
        yield rf"  \draw{_options(child.card)} ({ends[0]}.south) --{cut}{move} ({ends[1]}.north);"
    if page.caption:
        caption, where = _text(page.caption, "\n    "), f"({PADDING},{page.caption_top})"
        yield from ["", rf"  \node[note, below right, font=\scriptsize] at {where} {{{caption}}};"]


def _board_macro(columns: int, rows: int) -> str:
    return rf"""  % \board{{vertex}}{{colour}}{{mark/column/row, ...}} rules and marks a vertex.
  \def\board#1#2#3{{
    \begin{{scope}}[shift=(#1.north west), x={CELL * POINTS:g}pt, y=-{CELL * POINTS:g}pt]
      \foreach \column in {{1,...,{columns - 1}}} \draw[rule] (\column,0) -- +(0,{rows});
      \foreach \row in {{1,...,{rows - 1}}} \draw[rule] (0,\row) -- +({columns},0);
      \foreach \sign/\column/\row in {{#3}}
        \node[#2, font=\footnotesize\sffamily] at (\column-0.5,\row-0.5) {{\sign}};
    \end{{scope}}}}"""


def _text(lines: Sequence[str], spacing: str = " ") -> str:
    return (r"\\" + spacing).join(map(latex, lines))


def _numbers(lines: Sequence[str]) -> str:
    """Values are set as formulas, for a true minus sign."""

    def spelled(line: str) -> str:
        if line == BLANK:
            return r"\rule{1.8em}{0.3pt}"
        is_value = re.fullmatch(r"[αβ]|h?[≤≥=]?[+-]?(?:[\d./]+(?:e[+-]\d+)?|∞|\?)", line)
        return f"${line.translate(FORMULA)}$" if is_value else latex(line)

    return r"\\ ".join(map(spelled, filter(None, lines)))


def _options(card: Card, *styles: str) -> str:
    states = {"line": card.on_line, "pruned": card.pruned}
    options = [*(state for state, holds in states.items() if holds), *filter(None, styles)]
    return f"[{', '.join(options)}]" if options else ""


def _vertex(page: Page, box: Box, name: str) -> Iterator[str]:
    card, current = box.card, "current" if box.card.current else ""
    shape = "max" if card.grid else {"square": "max", "leaf": "leaf"}.get(box.shape, "")
    if box.shape == "circle" and not card.grid:
        radius = POINTS * min(box.height / 2, 1.2 * LEADING)
        shape = "min" if box.width == box.height else f"long min={radius:g}"
    if cornered := box.marker or (None if shape else box):
        path = " -- ".join(f"({x:g},{y:g})" for x, y in cornered.corners())
        yield rf"  \draw{_options(card, 'corners', current)} {path} -- cycle;"

    size, centre = f"size={{{box.width}}}{{{box.height}}}", f"({box.x},{box.middle:g})"
    text = _numbers(box.inside()) if box.value_inside else _text(box.inside())
    apart = card.is_diagram or box.text_middle != box.middle
    options = _options(card, size, shape, shape and current)
    yield rf"  \node{options} ({name}) at {centre} {{{'' if apart else text}}};"
    if card.is_diagram:
        lines = (r"\strut " + latex(line).replace(" ", "~") for line in card.label_lines)
        ink, drawing = ", gray" if card.pruned else "", r"\\ ".join(lines)
        yield rf"  \node[diagram{ink}] at {centre} {{{drawing}}};"
    elif apart and text:
        yield rf"  \node{_options(card)} at ({box.x},{box.text_middle:.1f}) {{{text}}};"

    if card.grid:
        marks = [
            f"{latex(glyph)}/{column}/{row}"
            for row, glyphs in enumerate(card.grid, 1)
            for column, glyph in enumerate(glyphs, 1)
            if glyph != "."
        ]
        yield rf"  \board{{{name}}}{{{'gray' if card.pruned else 'black'}}}{{{','.join(marks)}}}"
    if outside := _numbers(box.outside(page.picture.blank)):
        side, anchor = ("right", "east") if card.children else ("below", "south")
        yield rf"  \node{_options(card, 'value', side)} at ({name}.{anchor}) {{{outside}}};"
    for text, x, y, width, struck in page.window(box):
        yield rf"  \node[window] at ({x:g},{y:g}) {{{_numbers([text])}}};"
        if struck:
            yield rf"  \draw[struck] ({x - width / 2 - 1:g},{y + 2:g}) -- +({width + 2},-4);"
