"""Write a tree as a LaTeX document that draws it with TikZ.

`page.py` has already given everything its position in pixels, so this module only turns each
vertex, edge and text into TikZ commands. `latex.py` escapes the text. The commands refer to styles
by name, as in `[edge]`, and `tikz_styles.py` defines those styles.

Each page becomes one `tikzpicture` that includes its styles, so a user can paste the picture into
any document that loads TikZ.

A `Card` holds the text of one vertex, and a `Box` is the shape that is drawn for that vertex.
A *node* is TikZ's object for a piece of text with a shape around it.
"""

import re
from collections.abc import Iterable, Iterator, Sequence

from minmax_cli.tree.annotation import Tree
from minmax_cli.tree.figures.arrangement import Edge, edge_text
from minmax_cli.tree.figures.blanks import blanks, window_frame, window_texts
from minmax_cli.tree.figures.boxes import TRIANGLES, Box, Point, Shape, proportions_of
from minmax_cli.tree.figures.document import build_pages
from minmax_cli.tree.figures.latex import replace_unprintable, to_latex, unprintable_characters
from minmax_cli.tree.figures.measures import (
    CELL_SIZE,
    PIXELS_PER_POINT,
    middle_to_baseline,
)
from minmax_cli.tree.figures.missing_characters import note_missing_characters
from minmax_cli.tree.figures.page import Drawing, Page
from minmax_cli.tree.figures.texts import NAME_LINE, TextLine
from minmax_cli.tree.figures.tikz_styles import (
    CIRCLE_STYLE,
    SQUARE_STYLE,
    card_options,
    define_styles,
)
from minmax_cli.tree.formats import TIKZ
from minmax_cli.tree.picture import Card, Medium, Picture

# We draw each pixel of the layout with this length in TeX's unit "pt".
PT_PER_PIXEL = 0.8
PT_PER_INCH = 72.27
# A slide or a sheet of paper must have its true size, which is 96 pixels to the inch. Scaling the
# page by this factor gives that size.
PAPER_SCALE = PT_PER_INCH / 96 / PT_PER_PIXEL
# The size of \normalsize, from which headings and captions are scaled.
NORMAL_FONT_PT = 10
# TikZ's default thickness for a stroke.
USUAL_STROKE_PT = 0.4
# A vertex's *window* is its α and β. On paper and slides, a window's font size is multiplied by
# this, because TeX prints "-∞" wider than our layout expects.
WINDOW_FONT_SHARE = 0.88

FIGURE_BORDER = "8pt"
# A picture shrinks to fit any document that it is pasted into. In our own document the picture
# should keep its full size, so this command makes the area for text huge.
FULL_SIZE = r"\AtBeginDocument{\linewidth=16000pt\textheight=16000pt} % full size here"


MARK_OPTIONS = {"X": "[cross]", "O": "[nought]"}

# A text that is set as a formula: "α", "β", or a value such as "-1/3", "≤2", "h=+1", "+∞" or "?".
# The "h" marks a heuristic's estimate.
ESTIMATE_OR_BOUND_PREFIX = "h?[≤≥=]?"
UNSIGNED_NUMBER = r"[\d./]+(?:e[+-]\d+)?"
FORMULA = rf"[αβ]|{ESTIMATE_OR_BOUND_PREFIX}[+-]?(?:{UNSIGNED_NUMBER}|∞|\?)"
# The braces stop TeX from adding space around a sign.
FORMULA_TO_LATEX = str.maketrans(
    {"≤": r"{\le}", "≥": r"{\ge}", "∞": r"\infty", "α": r"\alpha", "β": r"\beta"}
    | {"-": "{-}", "+": "{+}", "=": "{=}"}
)
LINE_BREAK = r"\\ "


def write_tikz(*trees: Tree) -> Iterator[str]:
    """Yield the lines of a LaTeX document. Each tree gets one or more pages."""
    pages = _build_printable_pages(trees)
    margin = pages[0].margin
    # `margin` is in pixels, and is None unless the page has a fixed size. The border is not scaled
    # with the picture, so we convert it directly to the points of a PDF, which TeX calls "bp".
    border = FIGURE_BORDER if margin is None else f"{margin / PIXELS_PER_POINT:g}bp"
    yield f"% {to_latex(pages[0].drawing.picture.title)}\n"
    # This class gives each tikzpicture a page of its own size.
    yield f"\\documentclass[tikz, border={border}]{{standalone}}\n{FULL_SIZE}\n"
    yield "\\begin{document}\n"
    for page in pages:
        for line in _tikzpicture(page):
            yield line + "\n"
        yield "\n"
    yield "\\end{document}\n"


def _build_printable_pages(trees: Sequence[Tree]) -> list[Page]:
    """Build the pages, and print a note if they have characters that pdflatex cannot print."""
    original_texts = []

    def record_and_replace(text: str) -> str:
        original_texts.append(text)
        return replace_unprintable(text)

    pages = build_pages(trees, TIKZ, record_and_replace)
    all_text = " ".join([*original_texts, *(page.all_text() for page in pages)])
    note_missing_characters(
        unprintable_characters(all_text),
        "pdflatex cannot print these characters",
        "The figure shows the code of each, such as [U+0412]. "
        "Change the names, or write the figure as SVG or PDF.",
    )
    return pages


def _tikzpicture(page: Page) -> Iterator[str]:
    """Yield the lines of the `tikzpicture` environment for one page."""
    commands = list(_draw_page(page))
    # TeX works out these two scales, because only TeX knows the size of the document's page.
    to_fit_width = rf"(\linewidth-\parindent-1pt)/{page.width * PT_PER_PIXEL:g}pt"
    to_fit_height = rf"0.9*\textheight/{page.height * PT_PER_PIXEL:g}pt"
    # Only a page of a fixed size, such as a slide or a sheet of paper, has a margin.
    has_fixed_size = page.margin is not None
    full_scale = PAPER_SCALE if has_fixed_size else 1
    # The picture's macro \shrink gets the smallest of the three scales.
    shrink = f"min({full_scale:g}, {to_fit_width}, {to_fit_height})"
    # The negative unit for y makes y grow downwards, as it does on a `Page`.
    units = f"x={PT_PER_PIXEL}pt, y=-{PT_PER_PIXEL}pt"
    yield r"\begin{tikzpicture}["
    yield "    % It shrinks to the width of the line and the height of the page, if it must."
    yield rf"    /utils/exec={{\pgfmathsetmacro\shrink{{{shrink}}}}},"
    yield rf"    scale=\shrink, transform shape, {units}, font=\small,"
    yield from define_styles(commands)
    yield "  ]"
    yield rf"  \useasboundingbox (0,0) rectangle ({page.width},{page.height});"
    yield from commands
    yield r"\end{tikzpicture}"


def _draw_page(page: Page) -> Iterator[str]:
    for line in page.texts:
        yield _draw_text_line(line)
    # TikZ's `scale` leaves the thickness of strokes unchanged, so we scale the thickness here.
    line_width = f"line width={USUAL_STROKE_PT * page.zoom:.2f}pt"
    yield rf"  \begin{{scope}}[shift={{{_point(*page.origin)}}}, scale={page.zoom:g}, {line_width}]"
    yield from _draw_tree(page.drawing)
    yield r"  \end{scope}"


def _draw_text_line(line: TextLine) -> str:
    style = "heading" if line.is_bold else "caption"
    anchor = "base east" if line.is_right_aligned else "base west"
    scale = _text_scale(line.font_size)
    baseline = _point(line.x, round(line.middle + middle_to_baseline(line.font_size)))
    text = r"Name: \rule{16em}{0.3pt}" if line.text == NAME_LINE else to_latex(line.text)
    return rf"  \node[{style}, anchor={anchor}, scale={scale:g}] at {baseline} {{{text}}};"


def _text_scale(font_size: int) -> float:
    """Return the factor that turns TeX's normal font into one of `font_size` pixels.

    We scale the text instead of asking for the size, because TeX's usual font has only a few sizes.
    """
    return PT_PER_PIXEL * font_size / NORMAL_FONT_PT


def _draw_tree(drawing: Drawing) -> Iterator[str]:
    for lines, left, middle in drawing.free_texts:
        if lines:
            yield rf"  \node[note] at ({left},{middle}) {{{_text_lines(lines)}}};"
    yield ""
    for card, edge in drawing.edges:
        yield _draw_edge(card, edge)
    yield ""
    for number, box in enumerate(drawing.boxes):
        yield from _draw_vertex(drawing.picture, box, node_name=f"v{number}")


def _draw_edge(card: Card, edge: Edge) -> str:
    """Draw the edge that leads to a card, with its text and the cross that marks a cut."""
    distinct_points = dict.fromkeys(edge.points)
    path = _path(distinct_points)
    if text := edge_text(card):
        path += f" {_point(*edge.text_at)} node[move] {{{to_latex(text)}}}"
    if card.cut:
        path += rf" {_point(*edge.cut_at)} node[cut] {{$\times$}}"
    return rf"  \draw{card_options(card, 'edge')} {path};"


def _draw_vertex(picture: Picture, box: Box, node_name: str) -> Iterator[str]:
    if frame := window_frame(picture, box):
        corner = _point(frame.left, frame.top)
        yield rf"  \draw[frame] {corner} rectangle +{_point(frame.width, frame.height)};"
    yield from _draw_shape(box, node_name)
    if box.card.grid:
        yield from _draw_board(box)
    if outside_text := _lines_with_formulas(box.lines_outside()):
        side, anchor = ("right", "east") if box.text_on_right else ("below", "south")
        options = card_options(box.card, "value", side)
        yield rf"  \node{options} at ({node_name}.{anchor}) {{{outside_text}}};"
    # On a worksheet, draw the underlines on which a student writes the answers.
    for left, y, length in blanks(picture, box):
        yield rf"  \draw[blank] {_point(left, y)} -- +({length:g},0);"
    yield from _draw_window(picture, box)


def _draw_window(picture: Picture, box: Box) -> Iterator[str]:
    """Draw a vertex's α and β, with their earlier numbers crossed out."""
    window_style = "window"
    if picture.medium is not Medium.FIGURE:
        # Paper and slides each have their own font size for α and β, so the fixed size of the style
        # "window" will not do.
        scale = WINDOW_FONT_SHARE * _text_scale(proportions_of(picture).window_font_size)
        window_style = f"caption, scale={scale:g}"
    for text, x, y, width, is_crossed_out in window_texts(picture, box):
        yield rf"  \node[{window_style}] at {_point(x, y)} {{{_formula_or_text(text)}}};"
        if is_crossed_out:
            yield rf"  \draw[struck] {_point(x - width / 2 - 1, y + 2)} -- +({width + 2},-4);"


def _draw_shape(box: Box, node_name: str) -> Iterator[str]:
    """Draw a vertex's shape as a named TikZ node, with the text that is inside the shape."""
    card = box.card
    node_style = _node_style(box)
    highlight = ["current"] if card.current else []
    width, height = PT_PER_PIXEL * box.width, PT_PER_PIXEL * box.height
    styles = ["vertex", f"minimum width={width:g}pt, minimum height={height:g}pt"]
    if node_style:
        styles += [node_style, *highlight]

    # A triangle or a diamond has no node style. Its node is invisible, and we draw a polygon. A
    # board may have a polygon too: its *marker*, which is a small triangle that tells who moves.
    is_polygon = not node_style
    polygon = box if is_polygon else box.marker
    if polygon:
        path = _path(polygon.corners())
        yield rf"  \draw{card_options(card, 'corners', *highlight)} {path} -- cycle;"

    centre = _point(box.x, box.middle)
    node = rf"  \node{card_options(card, *styles)} ({node_name}) at {centre}"
    lines = box.lines_inside()
    text = _lines_with_formulas(lines) if box.value_inside else _text_lines(lines)
    if card.is_diagram:
        # A *diagram* is a position that is drawn as several lines of text.
        yield node + " {};"
        options = "[diagram, gray]" if card.pruned else "[diagram]"
        yield rf"  \node{options} at {centre} {{{_diagram_lines(card.label_lines)}}};"
    elif text and box.shape in TRIANGLES:
        # A triangle's text is not at its centre, so the text needs a node of its own.
        yield node + " {};"
        yield rf"  \node{card_options(card)} at ({box.x},{box.text_middle:.1f}) {{{text}}};"
    else:
        yield f"{node} {{{text}}};"


def _node_style(box: Box) -> str:
    """Return the style that gives a TikZ node the box's shape, or "" if a node cannot have it."""
    if box.card.grid or box.shape is Shape.SQUARE:
        return SQUARE_STYLE
    if box.shape is Shape.CIRCLE and box.width == box.height:
        return CIRCLE_STYLE
    if box.shape is Shape.CIRCLE:
        # TikZ's `scale` leaves the radius of a corner unchanged, so we scale the radius here.
        return rf"draw, rounded corners={PT_PER_PIXEL * box.corner_radius:g}*\shrink pt"
    if box.shape is Shape.LEAF:
        return "leaf"
    return ""


def _draw_board(box: Box) -> Iterator[str]:
    """Draw the inside of a board: the grid and the marks."""
    card, left, top = box.card, box.left, box.top
    grid_lines = []
    for column in range(1, len(card.grid[0])):
        grid_lines.append(f"{_point(left + column * CELL_SIZE, top)} -- +(0,{box.height})")
    for row in range(1, len(card.grid)):
        grid_lines.append(f"{_point(left, top + row * CELL_SIZE)} -- +({box.width},0)")
    yield rf"  \draw[rule] {' '.join(grid_lines)};"

    nodes = []
    for row, marks in enumerate(card.grid):
        for column, mark in enumerate(marks):
            if mark != ".":
                centre = _point(left + (column + 0.5) * CELL_SIZE, top + (row + 0.5) * CELL_SIZE)
                colour = "" if card.pruned else MARK_OPTIONS.get(mark, "")
                nodes.append(f"{centre} node{colour} {{{to_latex(mark)}}}")
    if nodes:
        options = "[marks, gray]" if card.pruned else "[marks]"
        yield rf"  \path{options} {' '.join(nodes)};"


def _point(x: float, y: float) -> str:
    return f"({x:g},{y:g})"


def _path(points: Iterable[Point]) -> str:
    return " -- ".join(_point(x, y) for x, y in points)


def _text_lines(lines: Sequence[str]) -> str:
    return LINE_BREAK.join(to_latex(line) for line in lines)


def _diagram_lines(lines: Sequence[str]) -> str:
    """Return LaTeX that keeps every space of a diagram, and gives every line the same height."""
    return LINE_BREAK.join(r"\strut " + to_latex(line).replace(" ", "~") for line in lines)


def _lines_with_formulas(lines: Sequence[str]) -> str:
    """Return the LaTeX for the lines, or "" if all are empty. An empty line keeps its height."""
    if not any(lines):
        return ""
    return LINE_BREAK.join(_formula_or_text(line) or r"\strut" for line in lines)


def _formula_or_text(line: str) -> str:
    """Return the LaTeX for a line. A value is set as a formula, to get a true minus sign."""
    if re.fullmatch(FORMULA, line):
        return f"${line.translate(FORMULA_TO_LATEX)}$"
    return to_latex(line)
