"""The `levels` layout, which lists a tree's vertices one level at a time.

This layout draws no edges. Instead, each group of siblings has a title that names their parent,
such as "below b2". The groups wrap onto new rows like the words of a paragraph, so a level of any
width fits the screen.

`screen.py` calls `draw_levels` with a `Picture`, which has a `Card` of text for each vertex (see
`tree/picture.py`). A card's `label` describes its position, such as "2,2,1" in Nim. A card's `name`
identifies the vertex, usually by the moves that lead there, such as "b2,a1".
"""

from collections.abc import Callable, Iterator

from rich.console import RenderableType

from minmax_cli.text import count
from minmax_cli.tree.picture import MIN_VALUE_WIDTH, Card, Picture
from minmax_cli.tree.terminal.vertex import (
    card_style,
    edge_text_lines,
    make_needs_brackets,
    position_lines,
    result_lines,
    star,
    value_span,
    window_lines,
)
from minmax_cli.ui.canvas import Canvas, arrange_in_rows
from minmax_cli.ui.console import ThemedConsole

# The columns between two siblings, and between two groups of siblings.
SIBLING_GAP = 2
GROUP_GAP = 5


def draw_levels(console: ThemedConsole, picture: Picture) -> Iterator[RenderableType]:
    """Draw a heading for each level, followed by the vertices of that level."""
    needs_brackets = make_needs_brackets(picture)
    for number, level in enumerate(picture.levels):
        if number > 0:
            yield ""
        # This is a list such as ["level 1", "O (Min)", "to move"]. It is empty with --bare.
        heading_parts = picture.level_labels[number]
        if heading_parts:
            yield console.text(_heading(heading_parts, len(level)), "strong")

        if number == 0:
            yield _draw_vertex(console, picture, picture.root, needs_brackets(picture.root))
        else:
            parents = [card for card in picture.levels[number - 1] if card.children]
            groups = (_draw_children(console, picture, card, needs_brackets) for card in parents)
            yield arrange_in_rows(groups, console.width, GROUP_GAP)


def _heading(heading_parts: list[str], vertex_count: int) -> str:
    """Return a heading such as "level 1   O (Min) to move   9 vertices"."""
    level_name, *who_moves = heading_parts
    parts = [level_name]
    if who_moves:
        parts.append(" ".join(who_moves))
    parts.append(count(vertex_count, "vertex", "vertices"))
    return "   ".join(parts)


def _draw_children(
    console: ThemedConsole, picture: Picture, parent: Card, needs_brackets: Callable[[Card], bool]
) -> Canvas:
    """Draw one group of siblings. The children of the root need no title."""
    title = []
    if parent is not picture.root:
        # In a game such as Nim, the drawing shows labels instead of moves. A name made of moves
        # would not help to find the parent, so we use the parent's label.
        name = parent.label if picture.labels_replace_moves else parent.name
        title = console.wrapped(f"below {name}", console.width)
    canvas = Canvas.stacked([console.span(text, "faint")] for text in title)

    vertices = (
        _draw_vertex(console, picture, child, needs_brackets(child)) for child in parent.children
    )
    canvas.paste(canvas.height, 0, arrange_in_rows(vertices, console.width, SIBLING_GAP))
    return canvas


def _draw_vertex(
    console: ThemedConsole, picture: Picture, card: Card, has_brackets: bool
) -> Canvas:
    """Draw one vertex as a small block of text.

    `has_brackets` puts the value in brackets that show who moves: [3] for Max, and (3) for Min.
    """
    lines = edge_text_lines(console, card)
    # A title on the next level may refer to this vertex, so the block must identify the vertex. A
    # move or a label is enough. So is `shown_name`, which is set if the name is drawn anyway.
    # Otherwise we add the name.
    is_identified = bool(card.move or card.label or card.shown_name)
    if card is not picture.root and not is_identified:
        lines.insert(0, [console.span(card.name, card_style(card) or "faint")])

    lines += position_lines(console, card, picture.owners)
    if not card.omits_value:
        value = value_span(console, card, MIN_VALUE_WIDTH, has_brackets)
        # A star follows the value if best play passes through this vertex.
        lines.append([value, *star(console, card)])
    if card.pruned:
        lines.append([console.span("pruned", "faint")])
    lines += result_lines(console, card)

    canvas = Canvas.stacked(lines, centred=True)
    # The lines for α and β are not centred, so that their numbers line up with each other.
    canvas.paste(canvas.height, 0, Canvas.stacked(window_lines(console, card)))
    return canvas
