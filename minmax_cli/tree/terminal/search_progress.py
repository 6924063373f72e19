"""Draw a search that is in progress, within a fixed number of lines.

`tree --browse` and `tree --quiz` use this module on the full screen, which cannot scroll. A small
tree is drawn whole, in the *figure* layout, which has the root at the top. A larger tree is drawn
as a short outline around the *current vertex*, where the search took its latest step. The outline
shows only the path to that vertex, and the children of each vertex on the path:

    root
    ├── a1
    ├── b1            on the path
    │   ├── a1        the current vertex
    │   │   └── c1
    │   └── c1
    └── c1
"""

from typing import NamedTuple

from rich.segment import Segment

from minmax_cli.engine.steps import Path
from minmax_cli.tree.annotation import SearchedTree, Vertex
from minmax_cli.tree.picture import build_card
from minmax_cli.tree.terminal.outline import (
    BELOW_CHILD_GUIDE,
    BELOW_LAST_CHILD_GUIDE,
    CHILD_GUIDE,
    LAST_CHILD_GUIDE,
    Outline,
)
from minmax_cli.tree.terminal.screen import draw_figure_if_it_fits
from minmax_cli.tree.terminal.vertex import position_lines
from minmax_cli.ui.canvas import Canvas, Line
from minmax_cli.ui.console import ThemedConsole

# In a figure, a vertex and its edges take at least about this many characters.
MIN_CHARACTERS_PER_VERTEX = 8
# The outline is indented by at most this many levels. Deeper rows are moved to the left.
MAX_INDENT_LEVELS = 6
# The width of the screen's margins together, in characters.
MARGINS = 2
# The spaces between the outline and the board or diagram that is drawn to its right.
GAP = 2


class OutlineRow(NamedTuple):
    """A vertex in the short outline, with what is needed to draw its line."""

    #: The strokes at the left, such as "├── ", which show the tree's shape. Each level has one.
    guides: tuple[str, ...]
    parent: Vertex | None
    vertex: Vertex


def draw_search_progress(console: ThemedConsole, tree: SearchedTree, height: int) -> Canvas:
    """Draw the search as it is after `tree.steps_taken` steps, in at most `height` lines."""
    figure = _draw_whole_tree(console, tree, height)
    if figure is not None:
        return figure
    return _draw_short_outline(console, tree, height)


def _draw_whole_tree(console: ThemedConsole, tree: SearchedTree, height: int) -> Canvas | None:
    """Draw the tree as a figure. Return None if the figure does not fit."""
    max_vertices = console.width * height // MIN_CHARACTERS_PER_VERTEX
    if not tree.partial_tree.has_at_most(vertices=max_vertices):
        return None
    figure = draw_figure_if_it_fits(console, tree)
    if figure is None or figure.height > height or figure.width >= console.width:
        return None
    return figure


def _draw_short_outline(console: ThemedConsole, tree: SearchedTree, height: int) -> Canvas:
    """Draw the rows near the current vertex, with the position of that vertex at the right."""
    path: Path = ()
    if tree.steps_taken > 0:
        # `steps_taken` has the type float, because elsewhere it may be infinite.
        latest_step = tree.trace.steps[int(tree.steps_taken) - 1]
        path = latest_step.path
    rows, current_index = _rows_along_path(tree, path)

    position = _draw_position(console, tree, rows[current_index].vertex, height)
    outline_width = console.width - MARGINS
    if position.width:
        outline_width -= position.width + GAP

    # Keep the current vertex in the middle of the visible rows, except near either end.
    first = min(current_index - height // 2, len(rows) - height)
    first = max(first, 0)
    hidden_levels = max(len(path) - MAX_INDENT_LEVELS, 0)
    outline = Outline(console, tree)
    lines = [
        _draw_row(outline, row, hidden_levels, outline_width)
        for row in rows[first : first + height]
    ]
    canvas = Canvas.stacked(lines)
    canvas.paste(0, outline_width + GAP, position)
    return canvas


def _draw_position(
    console: ThemedConsole, tree: SearchedTree, vertex: Vertex, height: int
) -> Canvas:
    """Draw the vertex's position if it needs several lines, as a board or a diagram does.

    A position that fits on one line is already shown in the outline.
    """
    # A *card* holds the text to draw for a vertex.
    card = build_card(tree, vertex, parent=None, signs=console.glyphs.signs)
    if not card.grid and not card.is_diagram:
        return Canvas()
    return Canvas.stacked(position_lines(console, card, tree.notation.owners)[:height])


def _draw_row(outline: Outline, row: OutlineRow, hidden_levels: int, width: int) -> Line:
    """Draw one row, at most `width` columns wide. Leave out its first `hidden_levels` guides."""
    console = outline.console
    # The last guide joins the row to its parent, so that guide is always kept.
    first_guide = min(hidden_levels, len(row.guides) - 1)
    spans = [console.span("".join(row.guides[first_guide:]), "faint")]
    if row.parent is not None:
        spans.append(outline.draw_edge(row.parent, row.vertex))
    # `draw_edge` has already drawn any move, so the card does not need the parent.
    card = build_card(outline.tree, row.vertex, parent=None, signs=console.glyphs.signs)
    spans += outline.draw_card(card, with_board=False)
    return Segment.adjust_line_length(spans, width, pad=False)


def _rows_along_path(tree: SearchedTree, path: Path) -> tuple[list[OutlineRow], int]:
    """List the root and the children of each vertex on the path, in depth-first order.

    Return the rows, and the index of the row for the last vertex of the path.
    """
    rows = [OutlineRow(guides=(), parent=None, vertex=tree.root)]
    parent_index = 0
    indent: tuple[str, ...] = ()
    for level in range(len(path) + 1):
        # Insert the parent's children just below the parent's row.
        parent = rows[parent_index].vertex
        children = tree.children(parent)
        for index, child in enumerate(children):
            guide = LAST_CHILD_GUIDE if child is children[-1] else CHILD_GUIDE
            rows.insert(parent_index + 1 + index, OutlineRow((*indent, guide), parent, child))

        # The child that is on the path becomes the next parent.
        if level < len(path):
            index = [child.move for child in children].index(path[level])
            parent_index += 1 + index
            is_last_child = index == len(children) - 1
            indent += (BELOW_LAST_CHILD_GUIDE if is_last_child else BELOW_CHILD_GUIDE,)
    return rows, parent_index
