"""Write a tree in Graphviz's DOT language.

Unlike the other figures, DOT has no coordinates, because Graphviz works them out. We give every
vertex a fixed size that does not depend on its value. Graphviz then lays out a worksheet, whose
values are left blank, in the same way as its answer key.

Graphviz calls anything that it places a *node*. Each vertex is a node, named v0, v1, v2 and so on,
level by level. The title, the text beside a level, and a vertex's α and β are nodes too.

The text of each vertex comes from its `Card`. The word "label" has three uses here:

- `card.label` is the text for a position, such as "2,2,1" in Nim.
- A *level label* is the text beside a level, such as "level 1".
- Graphviz's attribute `label` is all the text of a node or an edge.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from minmax_cli.game import MAX
from minmax_cli.tree.annotation import Tree
from minmax_cli.tree.figures.arrangement import edge_text
from minmax_cli.tree.figures.boxes import MAX_SHAPE_SIZE, TEXT_PADDING, Shape, shape_for
from minmax_cli.tree.figures.legend import figure_caption
from minmax_cli.tree.figures.measures import COLOURS, VALUE_CHAR_WIDTH, diagram_width, text_width
from minmax_cli.tree.figures.text_room import window_rows
from minmax_cli.tree.figures.texts import NAME_LINE, NO_BREAK_SPACE, wrap_to_length
from minmax_cli.tree.formats import DOT, JSON
from minmax_cli.tree.limits import require_at_most, suggest_format
from minmax_cli.tree.picture import Card, Picture, build_picture
from minmax_cli.ui import words

GREY = "gray55"
CAPTION_LINE_LENGTH = 70
# Graphviz measures shapes in inches, and our sizes are in pixels. Its text is larger than the text
# of our other figures. So we count fewer pixels to the inch than usual, which enlarges the shapes.
PIXELS_PER_INCH = 56
# A vertex's *window* is its α and β. This is the width of one character in a window.
WINDOW_CHAR_INCHES = 0.08
# The height of one line of text inside a shape, in pixels.
LINE_PIXELS = 12

# A board and its value are drawn as an HTML table, which Graphviz measures in points.
CELL_POINTS = 15
BOARD_PADDING_POINTS = 8
VALUE_CHAR_POINTS = 10
VALUE_ROW_POINTS = 20
TRIANGLE_POINTS = 14
MIN_TABLE_WIDTH_POINTS = 48

# Each pair has Graphviz's name for the shape, and a factor. To hold a text, the shape must be
# larger than the text by that factor.
GRAPHVIZ_SHAPES = {
    Shape.SQUARE: ("box", 1),
    Shape.LEAF: ("plaintext", 1),
    Shape.CIRCLE: ("ellipse", 1.1),
    Shape.DIAMOND: ("diamond", 1.3),
    Shape.TRIANGLE_UP: ("triangle", 1.5),
    Shape.TRIANGLE_DOWN: ("invtriangle", 1.5),
}

# In a Graphviz label, the code that ends a line also says how that line is aligned.
CENTRED = "\\n"
LEFT_ALIGNED = "\\l"

# A character that is written as an entity, as "é" is written "&#233;". Graphviz 2.43 garbles the
# entities of U+07FF and of everything above U+FFFF, such as emoji, so those are left alone.
ENTITY_CHARACTER = "[\x80-\u07fe\u0800-\uffff]"

# The distance between two levels starts at the base, and grows with the number of children.
BASE_INCHES_BETWEEN_LEVELS = 0.3
INCHES_PER_CHILD = 0.07
MAX_INCHES_BETWEEN_LEVELS = 3


def write_dot(tree: Tree) -> Iterator[str]:
    """Return the lines of a DOT file."""
    if not tree.partial_tree.has_at_most(vertices=DOT.max_vertices):
        # `require_at_most` makes the same test and raises the error. We test first because
        # `suggest_format`, which prepares the error's advice, takes time.
        use_json = suggest_format(tree.partial_tree, JSON)
        require_at_most(tree.partial_tree, DOT.max_vertices, "DOT", use_json)
    picture = build_picture(tree, words.FIGURE_SIGNS)
    caption = figure_caption(tree, picture)
    if caption and picture.is_worksheet:
        # The line for the student's name goes below the tree. Above the tree it would push the
        # vertices down, and they would no longer line up with the answer key.
        caption.append(NAME_LINE)
    names = {card: f"v{number}" for number, card in enumerate(picture.cards)}
    lines = [
        "digraph minmax {",
        *_graph_settings(picture, caption),
        *_node_statements(picture, names),
        *_edge_statements(picture, names),
        *_title_statements(tree.view.title, has_level_labels=not tree.view.bare),
        "}",
    ]
    return (line + "\n" for line in lines)


def _graph_settings(picture: Picture, caption: Sequence[str]) -> list[str]:
    caption_lines = wrap_to_length(caption, CAPTION_LINE_LENGTH)
    if caption_lines:
        # Leave a blank line above the caption, and give its last line a line end too.
        caption_lines = ["", *caption_lines, ""]
    label = _quote(caption_lines, LEFT_ALIGNED)
    # Where a vertex has many children, the levels are further apart to keep the edges distinct.
    most_children = max(len(card.children) for card in picture.cards)
    inches_between_levels = min(
        BASE_INCHES_BETWEEN_LEVELS + INCHES_PER_CHILD * most_children, MAX_INCHES_BETWEEN_LEVELS
    )
    return [
        f"  graph [tooltip={_quote([picture.title])}, label={label}];",
        "  graph [ordering=out, splines=line, nodesep=0.15];",
        f'  graph [ranksep={inches_between_levels:.2f}, fontname="Helvetica", fontsize=14, '
        "labeljust=l];",
        "  graph [pad=0.15, bgcolor=white];",
        '  node [fontname="Helvetica", fontsize=12, margin=0.05];',
        '  edge [fontname="Helvetica", fontsize=10, dir=none, headport=n, tailport=s];',
    ]


def _title_statements(title: str, has_level_labels: bool) -> Iterator[str]:
    """Yield a node for --title, and an invisible edge that holds it above the root."""
    if title:
        lines = wrap_to_length([title], CAPTION_LINE_LENGTH)
        if has_level_labels:
            # Graphviz orders each row by the row above. The invisible node "corner" stands left of
            # the title. Without that node, the labels of the levels would be right of the tree.
            yield "  corner [style=invis]; corner -> level0 [style=invis];"
        yield f"  heading [shape=plaintext, fontsize=16, label={_quote(lines)}];"
        yield "  heading -> v0 [style=invis];"


def _node_statements(picture: Picture, names: Mapping[Card, str]) -> Iterator[str]:
    """Yield a group of nodes for each level, which Graphviz keeps in one row."""
    for number, cards in enumerate(picture.levels):
        yield "  {"
        yield "    rank=same;"
        if label := picture.level_labels[number]:
            yield f"    level{number} [shape=plaintext, label={_quote(label)}];"
        for card in cards:
            yield from _window_statements(picture, card, names[card])
            yield f"    {names[card]} [{', '.join(_vertex_attributes(picture, card))}];"
        yield "  }"


def _edge_statements(picture: Picture, names: Mapping[Card, str]) -> Iterator[str]:
    has_level_labels = any(picture.level_labels)
    if has_level_labels:
        # Invisible edges keep the labels of the levels in one column.
        for upper, lower in pairwise(range(len(picture.levels))):
            yield f"  level{upper} -> level{lower} [style=invis, weight=100];"
    for parent in picture.cards:
        for child in parent.children:
            yield f"  {names[parent]} -> {names[child]} [{', '.join(_edge_attributes(child))}];"


def _window_statements(picture: Picture, card: Card, name: str) -> Iterator[str]:
    """Yield a node for a vertex's window, which is its α and β.

    An invisible edge holds the node to the left of the vertex. The node has a row such as "α -∞ 3"
    for α, and another for β. A row lists every number so far, with all but the last crossed out.
    """
    # This is the most numbers that one row could hold. It is 0 if the vertex cannot have a window.
    max_numbers = picture.max_window_numbers(card)
    if max_numbers == 0:
        return
    html = ""
    for letter, *earlier_numbers, last_number in window_rows(card):
        crossed_out = [f"<s>{number}</s>" for number in earlier_numbers]
        html += " ".join([letter, *crossed_out, last_number]) + '<br align="left"/>'
    # If α and β are not shown, we still write the node, so that the layout stays the same. The
    # label is then a space, because Graphviz rejects an empty HTML label.
    label = _with_entities(html) if html else " "
    characters = len("α ") + max_numbers * (picture.window_number_length + 1)
    yield (
        f"    {name}w [shape=plaintext, fontsize=10, fixedsize=shape, "
        f"width={WINDOW_CHAR_INCHES * characters:.2f}, label=<{label}>];"
    )
    yield f"    {name}w -> {name} [style=invis, weight=100, headport=w, tailport=e];"


def _edge_attributes(card: Card) -> list[str]:
    """Return the attributes of the edge that leads to a card.

    An edge is *cut* if alpha-beta visited the parent but skipped the child. A bar marks the cut.
    """
    attributes = []
    if text := edge_text(card):
        attributes.append(f"label={_quote([' ' + text])}")
    attributes += _stroke_attributes(card)
    if card.cut:
        attributes += ["dir=forward", "arrowhead=tee", "color=black"]
    return attributes


def _stroke_attributes(card: Card) -> list[str]:
    """Style a card's outline and edge: dashed if pruned, and thick on the path of best play."""
    if card.pruned:
        return ["style=dashed", f"color={GREY}", f"fontcolor={GREY}"]
    if card.on_best_line:
        return ["penwidth=2.6", f'color="{COLOURS["best_play"]}"']
    return []


def _vertex_attributes(picture: Picture, card: Card) -> list[str]:
    """Return the attributes of a vertex's node, which is either a board or a shape."""
    # On a worksheet, a vertex that shows its position gets a blank on which to write the value. An
    # empty shape needs no blank, because the student writes in the shape itself.
    shows_position = bool(card.label or card.grid)
    if card.value:
        value = card.value
    elif picture.is_worksheet and shows_position:
        value = words.BLANK
    else:
        value = " "
    value_lines = [] if card.omits_value else [value]
    if card.result:  # A result is a text such as "X wins".
        value_lines.append(card.result)
    value_length = max(picture.value_length, len(value))

    if card.grid:
        label = _board_label(picture, card, value_lines, value_length)
        return ["shape=plain", f"label=<{label}>", *_stroke_attributes(card)]
    return _shape_attributes(picture, card, value_lines, value_length)


def _shape_attributes(
    picture: Picture, card: Card, value_lines: list[str], value_length: int
) -> list[str]:
    """Return the attributes of a vertex that is a shape with its label and its value inside."""
    lines = card.label_lines + value_lines
    if card.shown_name:
        lines.insert(0, card.shown_name)
    if card.is_diagram:
        # `card.label` is a drawing made of text. Graphviz would drop its ordinary leading spaces.
        unbreakable = [line.replace(" ", NO_BREAK_SPACE) for line in lines]
        label = _quote([*unbreakable, ""], LEFT_ALIGNED)
        font = "Courier"
        label_width = diagram_width(lines)
    else:
        label = _quote(lines)
        font = "Helvetica"
        label_width = max(text_width(line) for line in [*card.label_lines, card.result])
    if card.on_best_line:
        font += "-Bold"

    width = max(label_width, VALUE_CHAR_WIDTH * value_length) + TEXT_PADDING
    height = LINE_PIXELS * len(lines) + TEXT_PADDING
    if width <= MAX_SHAPE_SIZE + TEXT_PADDING:
        # A shape with a short text is a true square or circle.
        width = height = max(width, height)

    shape = shape_for(picture, card.player)
    shape_name, enlargement = GRAPHVIZ_SHAPES[shape]
    if shape is not Shape.LEAF:
        style = _stroke_attributes(card)
    elif card.pruned:
        style = ["style=filled", f"fontcolor={GREY}", "fillcolor=gray96"]
    else:
        style = ["style=filled", "fillcolor=gray90"]
    scale = enlargement / PIXELS_PER_INCH
    return [
        f"shape={shape_name}",
        *style,
        f"fixedsize=true, width={width * scale:.2f}, height={height * scale:.2f}",
        f'fontname="{font}"',
        f"label={label}",
    ]


def _board_label(picture: Picture, card: Card, value_lines: list[str], value_length: int) -> str:
    """Return an HTML table with the board in its first row, and the value below the board."""
    board_width = CELL_POINTS * len(card.grid[0]) + BOARD_PADDING_POINTS
    width = max(board_width, VALUE_CHAR_POINTS * value_length, MIN_TABLE_WIDTH_POINTS)
    if picture.uses_triangles and not card.is_game_over:
        # A board has no shape to show who moves, so a small triangle goes before its value.
        triangle = "▲" if card.player == MAX else "▼"
        value = value_lines[0] if value_lines else ""
        value_lines = [f"{triangle} {value}"]
        width += TRIANGLE_POINTS

    def row(height: int, content: str) -> str:
        return f'<tr><td width="{width}" height="{height}" fixedsize="true">{content}</td></tr>'

    rows = row(CELL_POINTS * len(card.grid) + BOARD_PADDING_POINTS, _board_table(card))
    for line in value_lines:
        rows += row(VALUE_ROW_POINTS, _with_entities(line))
    return f'<table border="0" cellspacing="0" cellpadding="1">{rows}</table>'


def _board_table(card: Card) -> str:
    """Return a board as an HTML table. A board on the path of best play has a thick border."""
    border = 2 if card.on_best_line else 0
    width = CELL_POINTS * len(card.grid[0]) + 2 * border
    height = CELL_POINTS * len(card.grid) + 2 * border
    rows = ""
    for marks in card.grid:
        rows += "<tr>" + "".join(_board_cell(mark, card.pruned) for mark in marks) + "</tr>"
    return (
        f'<table border="{border}" fixedsize="true" width="{width}" height="{height}" '
        f'cellborder="1" cellspacing="0" cellpadding="0">{rows}</table>'
    )


def _board_cell(mark: str, is_pruned: bool) -> str:
    font = 'point-size="10"'
    if mark in ("X", "O") and not is_pruned:
        font += f' color="{COLOURS[mark]}"'
    text = " " if mark == "." else mark
    size = f'width="{CELL_POINTS}" height="{CELL_POINTS}" fixedsize="true"'
    return f"<td {size}><font {font}>{text}</font></td>"


def _quote(lines: Sequence[str], line_end: str = CENTRED) -> str:
    """Join lines into a DOT string, escaped so that Graphviz prints the user's text as it is."""
    escaped = [_with_entities(line).replace("\\", "\\\\").replace('"', '\\"') for line in lines]
    return '"' + line_end.join(escaped) + '"'


def _with_entities(text: str) -> str:
    """Write "&" and most characters outside ASCII as entities."""
    text = text.replace("&", "&amp;")
    return re.sub(ENTITY_CHARACTER, lambda match: f"&#{ord(match[0])};", text)
