"""Write a tree as SVG.

`page.py` has already given everything its position, so this module only turns each box, edge and
line of text into SVG elements. The SVG has its own white background, refers to no other file, and
uses attributes instead of a style sheet, so that any editor can open it. PNG and PDF are made from
the same SVG. The web page reuses `draw_vertex`, `draw_edge` and `draw_free_text`.

- A `Card` holds the text of one vertex, and a `Picture` holds all the cards of a `Tree`.
- A `Box` is the shape that is drawn for a vertex. A vertex's *window* is its α and β.
- A `Drawing` holds the boxes and the edges in their positions.
- A `Page` is a drawing with its heading and its caption.

Every number is in pixels. Where a name says `middle`, it is the y of something's centre.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from html import escape

from minmax_cli.game import MAX, Player
from minmax_cli.tree.annotation import Tree
from minmax_cli.tree.figures.arrangement import (
    SHAPE_TO_TEXT,
    SPACE_BELOW_SHAPE,
    Edge,
    FreeText,
    edge_text,
    edge_text_width,
)
from minmax_cli.tree.figures.blanks import blanks, window_frame, window_texts
from minmax_cli.tree.figures.boxes import TRIANGLES, Box, Point, Shape, proportions_of
from minmax_cli.tree.figures.measures import (
    CELL_SIZE,
    COLOURS,
    FONT_SIZE,
    LINE_HEIGHT,
    SMALL_FONT_SIZE,
    diagram_width,
    middle_to_baseline,
)
from minmax_cli.tree.figures.page import Drawing, Page, build_page
from minmax_cli.tree.figures.texts import NO_BREAK_SPACE, TextLine
from minmax_cli.tree.formats import SVG
from minmax_cli.tree.picture import Card, Picture

BLACK = "#000"
DARK_GREY = "#555"
GREY = "#999"
LIGHT_GREY = "#e6e6e6"
VERY_LIGHT_GREY = "#f4f4f4"
YELLOW = "#ffe680"

# The highlight behind the vertex that a search has reached extends this far past the vertex.
HIGHLIGHT_MARGIN = 5

FONTS = "Helvetica, Arial, 'Liberation Sans', sans-serif"
FIXED_WIDTH_FONTS = "'DejaVu Sans Mono', monospace"
# The attributes of the <svg> element that every text inherits.
TEXT_DEFAULTS = (
    f'font-family="{FONTS}" font-size="{FONT_SIZE}" text-anchor="middle" xml:space="preserve"'
)


def write_svg(tree: Tree) -> Iterator[str]:
    return page_as_svg(build_page(tree, SVG))


def page_as_svg(page: Page) -> Iterator[str]:
    """Return the lines of an SVG file, with one element on each line."""
    size = f'width="{page.width}" height="{page.height}"'
    left, top = page.origin
    elements = [
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {page.width} {page.height}" '
        f'role="img" {TEXT_DEFAULTS}>',
        f"<title>{_escape(page.drawing.picture.title)}</title>",
        f'<rect {size} fill="#fff"/>',
        f'<g transform="translate({left:g} {top:g}) scale({page.zoom:g})">',
        *_draw_tree(page.drawing),
        "</g>",
        *(_draw_text_line(line) for line in page.texts),
        "</svg>",
    ]
    return (element + "\n" for element in elements)


def _draw_tree(drawing: Drawing) -> Iterator[str]:
    for free_text in drawing.free_texts:
        yield from draw_free_text(free_text)
    for card, edge in drawing.edges:
        yield from ['<g class="edge">', *draw_edge(card, edge), "</g>"]
    for box in drawing.boxes:
        yield from ['<g class="vertex">', *draw_vertex(drawing.picture, box), "</g>"]


def _draw_text_line(line: TextLine) -> str:
    anchor = "end" if line.is_right_aligned else "start"
    style = f'text-anchor="{anchor}" font-size="{line.font_size}" fill="{BLACK}"'
    if line.is_bold:
        style += ' font-weight="bold"'
    baseline = line.middle + middle_to_baseline(line.font_size)
    return f'<text x="{line.x:g}" y="{baseline:g}" {style}>{_escape(line.text)}</text>'


def character_as_svg(char: str) -> str:
    """Draw one character alone. `pdf_and_png.py` uses this to test whether any font has it."""
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" width="24" height="24">'
        f'<text x="6" y="16" font-family="{FONTS}" font-size="{FONT_SIZE}">{_escape(char)}</text>'
        "</svg>"
    )


def draw_free_text(free_text: FreeText) -> Iterator[str]:
    """Draw text that belongs to no vertex or edge, such as the label of a level."""
    style = f'text-anchor="start" fill="{DARK_GREY}"'
    return _draw_text(free_text.lines, free_text.left, free_text.middle, style)


def draw_edge(card: Card, edge: Edge) -> Iterator[str]:
    """Draw the edge that leads to a card, with its text. A cross marks where alpha-beta cut."""
    # An edge's list of points may repeat a point. This drops the repeats and keeps the order.
    distinct_points = dict.fromkeys(edge.points)
    yield f'<polyline points="{_points(distinct_points)}" fill="none" {_stroke_style(card)}/>'
    if text := edge_text(card):
        # A white rectangle hides the edge behind the text.
        x, y = edge.text_at
        width, height = edge_text_width(card) + 2, 12
        corner = f'x="{x - width / 2:g}" y="{y - height / 2:g}"'
        yield f'<rect {corner} width="{width}" height="{height}" fill="#fff"/>'
        style = f'font-size="{SMALL_FONT_SIZE}" {_text_style(card)}'
        yield from _draw_text([text], x, y - 0.5, style)
    if card.cut:
        cross = _cross_path(*edge.cut_at, size=8)
        yield f'<path class="cut" d="{cross}" stroke="{BLACK}" stroke-width="1.8"/>'


def draw_vertex(picture: Picture, box: Box) -> Iterator[str]:
    """Draw a vertex's shape or board, with its value, α and β."""
    card = box.card
    if card.current:
        margin = HIGHLIGHT_MARGIN
        corner = f'x="{box.left - margin:g}" y="{box.top - margin}"'
        size = f'width="{box.width + 2 * margin}" height="{box.height + 2 * margin}"'
        yield f'<rect class="current" {corner} {size} rx="8" fill="{YELLOW}"/>'
    if frame := window_frame(picture, box):
        corner = f'x="{frame.left:g}" y="{frame.top:g}"'
        size = f'width="{frame.width:g}" height="{frame.height:g}"'
        yield f'<rect {corner} {size} rx="4" fill="#fff" stroke="{GREY}" stroke-width="0.6"/>'
    if card.grid:
        yield from _draw_board(box, picture.owners)
        # The board's outline is rectangular, whichever player moves.
        yield _draw_shape(box._replace(shape=Shape.SQUARE))
    else:
        yield _draw_shape(box)
    if box.marker:
        # This is the small triangle beside a board, which tells who moves.
        yield _draw_shape(box.marker)
    yield from _draw_text_inside(box)
    yield from _draw_text_outside(box)
    yield from _draw_window(picture, box)
    # On a worksheet, draw the underlines on which a student writes the answers.
    for left, y, width in blanks(picture, box):
        line = f"M{left:g} {y:g}h{width:g}"
        yield f'<path class="blank" d="{line}" stroke="{DARK_GREY}" stroke-width="0.6"/>'


def _draw_shape(box: Box) -> str:
    style = f'fill="none" {_stroke_style(box.card)}'
    if box.shape in TRIANGLES or box.shape is Shape.DIAMOND:
        return f'<polygon points="{_points(box.corners())}" stroke-linejoin="round" {style}/>'
    if box.shape is Shape.CIRCLE and box.width == box.height:
        return f'<circle cx="{box.x}" cy="{box.middle:g}" r="{box.width / 2:g}" {style}/>'

    # Every other shape is a rectangle, perhaps with rounded corners.
    radius = 0.0
    if box.shape is Shape.CIRCLE:
        # This circle is stretched to fit its text, so only its corners are round.
        radius = box.corner_radius
    elif box.shape is Shape.LEAF:
        radius = 3
        style = f'class="leaf" fill="{VERY_LIGHT_GREY if box.card.pruned else LIGHT_GREY}"'
    corner = f'x="{box.left:g}" y="{box.top}"'
    return f'<rect {corner} width="{box.width}" height="{box.height}" rx="{radius:g}" {style}/>'


def _draw_board(box: Box, owners: Mapping[str, Player]) -> Iterator[str]:
    """Draw the inside of a board: the shaded cell of the last move, the grid and the marks."""
    card, left, top = box.card, box.left, box.top
    rows, columns = len(card.grid), len(card.grid[0])
    if card.last_move_cell is not None and not card.pruned:
        row, column = divmod(card.last_move_cell, columns)
        corner = f'x="{left + column * CELL_SIZE:g}" y="{top + row * CELL_SIZE}"'
        yield f'<rect {corner} width="{CELL_SIZE}" height="{CELL_SIZE}" fill="{LIGHT_GREY}"/>'

    # In a path, "M" moves to a point, "v" draws a vertical line and "h" a horizontal one.
    lines = [f"M{left + column * CELL_SIZE:g} {top}v{box.height}" for column in range(1, columns)]
    lines += [f"M{left:g} {top + row * CELL_SIZE}h{box.width}" for row in range(1, rows)]
    yield f'<path d="{"".join(lines)}" stroke="{GREY}" stroke-width="0.7"/>'

    for cell, mark in enumerate("".join(card.grid)):
        row, column = divmod(cell, columns)
        x = left + (column + 0.5) * CELL_SIZE
        y = top + (row + 0.5) * CELL_SIZE
        style = f'fill="none" stroke="{_colour(card, mark)}" stroke-width="1.6"'
        if mark == "X":
            yield f'<path class="X" d="{_cross_path(x, y, size=7)}" {style}/>'
        elif mark == "O":
            yield f'<circle class="O" cx="{x:g}" cy="{y:g}" r="3.7" {style}/>'
        elif mark != ".":
            style = f'font-size="{SMALL_FONT_SIZE}" fill="{_colour(card)}"'
            # Only X and O have colours. Any other mark is bold if it belongs to Max.
            if owners.get(mark) == MAX:
                style += ' font-weight="bold"'
            yield from _draw_text([mark], x, y, style)


def _draw_text_inside(box: Box) -> Iterator[str]:
    """Draw the text inside a shape. A *diagram* is a position drawn as several lines of text."""
    card = box.card
    if not card.is_diagram:
        return _draw_text(box.lines_inside(), box.x, box.text_middle, _text_style(card))
    left = box.x - diagram_width(card.label_lines) / 2 + 1
    style = f'text-anchor="start" font-family="{FIXED_WIDTH_FONTS}" {_text_style(card)}'
    # A browser would drop ordinary spaces, and that would distort the diagram.
    lines = [line.replace(" ", NO_BREAK_SPACE) for line in card.label_lines]
    return _draw_text(lines, left, box.middle, style)


def _draw_text_outside(box: Box) -> Iterator[str]:
    """Draw the text that goes on the right of a shape, or else centred below it."""
    lines = box.lines_outside()
    style = _text_style(box.card)
    if box.text_on_right:
        return _draw_text(
            lines, box.right + SHAPE_TO_TEXT, box.middle, f'text-anchor="start" {style}'
        )
    top = box.bottom + SPACE_BELOW_SHAPE
    return _draw_text(lines, box.x, top + LINE_HEIGHT * len(lines) / 2, style)


def _draw_window(picture: Picture, box: Box) -> Iterator[str]:
    """Draw a vertex's α and β, with their earlier numbers crossed out."""
    font_size = proportions_of(picture).window_font_size
    for text, x, y, width, is_crossed_out in window_texts(picture, box):
        style = f'font-size="{font_size}" fill="{DARK_GREY if is_crossed_out else BLACK}"'
        yield from _draw_text([text], x, y, style, font_size)
        if is_crossed_out:
            slash = f"M{x - width / 2 - 1:g} {y + 2:g}l{width + 2} -4"
            yield f'<path class="struck" d="{slash}" stroke="{BLACK}" stroke-width="0.8"/>'


def _draw_text(
    lines: Sequence[str], x: float, middle: float, style: str, font_size: int = FONT_SIZE
) -> Iterator[str]:
    """Draw lines of text, centred vertically on the height `middle`."""
    for number, line in enumerate(lines):
        lines_below_middle = number - (len(lines) - 1) / 2
        baseline = middle + LINE_HEIGHT * lines_below_middle + middle_to_baseline(font_size)
        if line:
            yield f'<text x="{x:g}" y="{baseline:g}" {style}>{_escape(line)}</text>'


def _escape(text: str) -> str:
    """Escape text as ASCII, so that the file is correct in whatever encoding it is read."""
    return escape(text).encode("ascii", "xmlcharrefreplace").decode()


def _points(points: Iterable[Point]) -> str:
    return " ".join(f"{x:g},{y:g}" for x, y in points)


def _cross_path(x: float, y: float, size: int) -> str:
    """Return the path of a diagonal cross whose centre is at (x, y)."""
    # In a path, "M" and "m" move the pen, and "l" draws a line.
    from_top_left = f"M{x - size / 2:g} {y - size / 2:g}l{size} {size}"
    from_top_right = f"m0 -{size}l-{size} {size}"
    return from_top_left + from_top_right


def _colour(card: Card, name: str = "") -> str:
    """Return the colour for a part of a card. Every part of a pruned card is grey.

    Otherwise the colour is black, unless `name` is a key of COLOURS: "X", "O" or "best_play".
    """
    return GREY if card.pruned else COLOURS.get(name, BLACK)


def _stroke_style(card: Card) -> str:
    """Return the attributes of a card's outline, and of the edge that leads to the card."""
    if card.on_best_line:
        style = f'stroke="{_colour(card, "best_play")}" stroke-width="2.6"'
    else:
        style = f'stroke="{_colour(card)}" stroke-width="1"'
    if card.pruned:
        style += ' stroke-dasharray="3 3"'
    return style


def _text_style(card: Card) -> str:
    """Return the attributes of a card's text, which is bold on the path of best play."""
    style = f'fill="{_colour(card)}"'
    if card.on_best_line:
        style += ' font-weight="bold"'
    return style
