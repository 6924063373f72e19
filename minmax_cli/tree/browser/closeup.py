"""Arrange the screen of the tree browser: one large position, some sentences, and the children.

The sentences describe the current position. Usually the children are in a row below it:

    the position      the sentences
      ┌────┴───┬────────┐
     a1      [b1]      c1

If the window is not tall enough, the row shows the children without their small boards. If the row
still does not fit, the children become a list beside the position. When there are too many
children, only those near the cursor are shown. `tree_browser.py` calls `draw_closeup`.

Widths are measured in *columns* of the screen, each one character wide.
"""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from rich.console import Group, RenderableType
from rich.segment import Segment
from rich.text import Text

from minmax_cli.engine.history import History
from minmax_cli.tree.browser.browser import FRAME_LINES
from minmax_cli.tree.picture import Card
from minmax_cli.tree.terminal import edges
from minmax_cli.tree.terminal.vertex import (
    BEST_PLAY_STYLE,
    in_brackets,
    position_lines,
    result_lines,
    value_span,
)
from minmax_cli.ui import words
from minmax_cli.ui.board import BoardView
from minmax_cli.ui.canvas import Canvas, Line
from minmax_cli.ui.console import ThemedConsole
from minmax_cli.ui.full_screen import INDENT
from minmax_cli.ui.large_board import large_board
from minmax_cli.ui.tables import side_by_side

# The columns that are kept for the sentences.
SENTENCES_WIDTH = 34
# The columns between the position and the sentences.
GAP = 3
# A position with no board and no diagram is written as text, which is called its *label*. The label
# is wrapped to this many columns.
MAX_LABEL_WIDTH = 32
# The most columns for the name of a child's move.
MAX_MOVE_WIDTH = 22
# A child may be as wide as the longest move, plus the cursor's two brackets.
MAX_CHILD_WIDTH = MAX_MOVE_WIDTH + 2
# The fewest columns between two children in a row. The gap is doubled if there is room.
CHILD_GAP = 2
# A child's board has spaces between its marks if it is at most this many cells wide.
MAX_SPACED_BOARD_WIDTH = 4
# The height of a row of children, if their own small positions are left out. The six lines are a
# blank line, the edges, the move, the value, a result such as "X wins", and the count of hidden
# children.
ROW_HEIGHT_WITHOUT_POSITIONS = 6


class Closeup(NamedTuple):
    """Everything that the screen shows about the current vertex."""

    #: The game up to the current vertex.
    history: History
    #: The current position. It has no rows if the game has no board.
    board: BoardView
    #: The sentences, in paragraphs.
    paragraphs: Sequence[Text]
    #: This function takes a child's index and builds its *card*, which holds the text to show for
    #: the child. Building a card starts a search for its value, so we build as few as we can.
    child_card: Callable[[int], Card]
    child_count: int
    #: The index of the selected child.
    cursor: int


def draw_closeup(console: ThemedConsole, closeup: Closeup) -> tuple[RenderableType, int]:
    """Draw the closeup. Return the drawing, and the number of children that are visible in it."""
    # The browser's heading and footer take up FRAME_LINES.
    height = console.height - FRAME_LINES
    text = Group(*closeup.paragraphs)
    if closeup.child_count == 0:
        return side_by_side([_draw_position(console, closeup, height), text], GAP), 0

    # Assume that every child is as tall as the selected child.
    selected = closeup.child_card(closeup.cursor)
    row_height = ROW_HEIGHT_WITHOUT_POSITIONS
    if selected.probability:
        # The children of a chance vertex each have a line for their probability.
        row_height += 1
    player_by_mark = closeup.history.notation.owners
    child_position_height = len(position_lines(console, selected, player_by_mark))

    # Try a row of children with their positions, and then a row without their positions.
    for extra_height in (child_position_height, 0):
        # The *top* is everything above the row: the current position and the sentences.
        top_height = height - row_height - extra_height
        position = _draw_position(console, closeup, top_height)
        top = side_by_side([position, text], GAP)
        if console.height_of(top, console.width - INDENT) <= top_height:
            parent_column = console.width_of(position) // 2
            with_positions = extra_height > 0
            row, visible_count = _draw_row(console, closeup, with_positions, parent_column)
            return Group(top, "", row), visible_count

    # No row fits, so list the children beside the position, below the sentences.
    position = _draw_position(console, closeup, height)
    text_width = max(console.width - INDENT - GAP - console.width_of(position), 1)
    list_height = height - console.height_of(text, text_width)
    children, visible_count = _draw_list(console, closeup, list_height)
    return side_by_side([position, Group(text, children)], GAP), visible_count


def _draw_position(console: ThemedConsole, closeup: Closeup, height: int) -> RenderableType:
    """Draw the current position as a board, or else as the game's diagram, or else as a label."""
    width = console.width - INDENT - SENTENCES_WIDTH - GAP
    if closeup.board.rows:
        return large_board(console, closeup.board, width, height, fills_screen=True)

    notation = closeup.history.notation
    state = closeup.history.state
    lines = notation.diagram(state, width)
    if not lines:
        player = None if notation.game.is_leaf(state) else notation.game.turn(state)
        label = in_brackets(words.on_one_line(notation, state), player)
        lines = console.wrapped(label, MAX_LABEL_WIDTH)
    return Canvas.stacked(_truncate([console.span(line, "strong")], width) for line in lines)


def _draw_list(console: ThemedConsole, closeup: Closeup, height: int) -> tuple[Canvas, int]:
    """List the children one below another. Return the list, and how many children it shows."""
    # The first line and the last line are for the counts of hidden children.
    visible = _visible_range(closeup, max(height - 2, 1))
    hidden_before, hidden_after = _draw_hidden_counts(console, closeup, visible)
    lines: list[Line] = [[hidden_before]]
    for index in visible:
        value = _draw_value(console, closeup.child_card(index))
        lines.append([_draw_move(console, closeup, index), Segment(" "), *value])
    lines.append([hidden_after])
    return Canvas.stacked(lines), len(visible)


def _draw_row(
    console: ThemedConsole, closeup: Closeup, with_positions: bool, parent_column: int
) -> tuple[Canvas, int]:
    """Draw the children side by side, with an edge that comes down at `parent_column`.

    Return the row, and how many children it shows.
    """
    width = console.width - INDENT

    @cache
    def draw_child(index: int) -> Canvas:
        return _draw_child(console, closeup, index, with_positions)

    def min_slot_width(count: int) -> int:
        """Measure the columns that each child needs, if `count` children are visible."""
        widest = max(draw_child(index).width for index in _visible_range(closeup, count))
        return widest + CHILD_GAP

    # Show as many children as fit. Each child gets a slot of the same width.
    count = 1
    while count < closeup.child_count:
        width_with_one_more = (count + 1) * min_slot_width(count + 1)
        if width_with_one_more > width:
            break
        count += 1
    visible = _visible_range(closeup, count)
    slot_width = min(width // count, min_slot_width(count) + CHILD_GAP)

    # Centre the row below the parent, as far as the sides of the window allow.
    row_width = slot_width * count
    left = max(min(parent_column - row_width // 2, width - row_width), 0)
    centres = [left + slot_width * slot + slot_width // 2 for slot in range(count)]
    if count == 1:
        # The edge to a single child is drawn straight down.
        parent_column = centres[0]

    canvas = Canvas()
    # The *rail* is the horizontal line that joins the parent's edge to a branch above each child.
    branches = dict.fromkeys(centres, edges.Branch(edges.LIGHT))
    canvas.put(0, min(parent_column, centres[0]), edges.draw_rail(console, parent_column, branches))
    for index, centre in zip(visible, centres, strict=True):
        child = draw_child(index)
        canvas.paste(1, centre - child.width // 2, child)

    hidden_before, hidden_after = _draw_hidden_counts(console, closeup, visible)
    counts_line = canvas.height
    canvas.put(counts_line, 0, [hidden_before])
    canvas.put(counts_line, width - 1 - len(hidden_after.text), [hidden_after])
    return canvas, count


def _draw_child(
    console: ThemedConsole, closeup: Closeup, index: int, with_position: bool
) -> Canvas:
    """Draw one child of a row: its move, its position, its value, and any result."""
    card = closeup.child_card(index)
    lines: list[Line] = [[_draw_move(console, closeup, index)]]
    if card.probability:
        lines.append([console.span(f"p={card.probability}", "faint")])
    if with_position:
        is_small_board = bool(card.grid) and len(card.grid[0]) <= MAX_SPACED_BOARD_WIDTH
        lines += position_lines(
            console, card, closeup.history.notation.owners, spaced=is_small_board
        )
    lines.append(_draw_value(console, card))
    lines += result_lines(console, card)
    return Canvas.stacked((_truncate(line, MAX_CHILD_WIDTH) for line in lines), centred=True)


def _draw_move(console: ThemedConsole, closeup: Closeup, index: int) -> Segment:
    """Draw the move that leads to a child, in brackets if the cursor is on that child."""
    move = closeup.child_card(index).move[:MAX_MOVE_WIDTH]
    if index == closeup.cursor:
        return console.span(f"[{move}]", "cursor")
    return console.span(f" {move} ")


def _draw_value(console: ThemedConsole, card: Card) -> Line:
    """Draw a child's value, with a tick if its move is one of the best."""
    # `value_span` draws a missing value as underscores, or as a dot if we ask for no underscores.
    spans = [value_span(console, card, underscores=0)]
    # The browser sets `on_best_line` on the card of every best move.
    is_best_move = card.on_best_line
    if is_best_move:
        spans.append(console.span(console.glyphs.best, BEST_PLAY_STYLE))
    return spans


def _visible_range(closeup: Closeup, max_count: int) -> range:
    """Choose the indexes of at most `max_count` children, with the cursor near their middle."""
    first = closeup.cursor - max_count // 2
    first = max(min(first, closeup.child_count - max_count), 0)
    return range(first, min(first + max_count, closeup.child_count))


def _draw_hidden_counts(
    console: ThemedConsole, closeup: Closeup, visible: range
) -> tuple[Segment, Segment]:
    """Say how many children come before the visible ones, and how many come after them."""
    before = visible.start
    after = closeup.child_count - visible.stop
    before_text = f"< {before:,} more" if before else ""
    after_text = f"{after:,} more >" if after else ""
    return console.span(before_text, "faint"), console.span(after_text, "faint")


def _truncate(line: Line, width: int) -> Line:
    return Segment.adjust_line_length(list(line), width, pad=False)
