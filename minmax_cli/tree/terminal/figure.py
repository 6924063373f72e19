"""The `figure` layout, which draws a tree with its root at the top, as a textbook does.

    level 0         [A]
    Max              3*
                ┏━━━━┹────┐
    level 1    (B)       (C)
    Min         3*        2

Max moves at a vertex in square brackets, and Min at a vertex in round brackets. A star after a
value marks a vertex on the path that best play takes. The text at the left, such as "level 0" and
"Max", is called a *level label*.

`screen.py` calls `draw_figure` with a `Picture`, which has a `Card` of text for each vertex (see
`tree/picture.py`). Each card is first drawn as a *tile*, which is a small block of text.
`tree/geometry.py` then decides the column of each tile, and the tiles and edges are put on a
canvas. If the result is too wide, the work is repeated with less space between the vertices.
"""

from typing import NamedTuple

from minmax_cli.game import CHANCE
from minmax_cli.tree.geometry import arrange_top_down
from minmax_cli.tree.picture import MIN_VALUE_WIDTH, Card, Picture
from minmax_cli.tree.terminal import edges
from minmax_cli.tree.terminal.vertex import (
    BRACKETS_WIDTH,
    STAR,
    blank_width,
    edge_text_lines,
    make_needs_brackets,
    max_window_width,
    position_lines,
    result_lines,
    star,
    value_span,
    window_lines,
)
from minmax_cli.ui.canvas import Canvas, Line, length
from minmax_cli.ui.console import ThemedConsole

# The columns between a level's label and the first vertex of that level.
LABEL_GAP = 2


class FigureSpacing(NamedTuple):
    """How much empty space a figure has."""

    #: The columns between two vertices that are next to each other.
    gap: int
    #: Whether a board has a space between its marks.
    spaced_boards: bool = False
    #: Alpha-beta's α and β are written beside a vertex, and are called its *window*. This field
    #: says whether to reserve room for the longest window that the vertex could get.
    reserves_windows: bool = False
    #: Whether to make the figure as narrow as possible. A tight figure has no numbers in its level
    #: labels. It also leaves out the star at a vertex where the game is over.
    tight: bool = False


# These are tried in order, from the widest to the narrowest.
SPACINGS = (
    FigureSpacing(gap=3, spaced_boards=True, reserves_windows=True),
    FigureSpacing(gap=2, reserves_windows=True),
    FigureSpacing(gap=1, reserves_windows=True),
    FigureSpacing(gap=2),
    FigureSpacing(gap=1),
    FigureSpacing(gap=1, tight=True),
)


class PlacedText(NamedTuple):
    """Some text on one row of a tile."""

    #: Where the text starts, counted from the tile's centre column. It may be negative.
    offset: int
    line: Line


class Tile(NamedTuple):
    """The text of one vertex, and the columns that the vertex occupies."""

    #: The text on each row. An empty row is drawn as a piece of vertical edge.
    rows: list[list[PlacedText]]
    #: The columns to the left of the centre column.
    left_width: int
    #: The centre column and the columns to its right.
    right_width: int


def draw_figure(console: ThemedConsole, picture: Picture) -> Canvas | None:
    """Draw the picture with the widest spacing that fits the screen. Return None if none fits."""
    has_boards = bool(picture.root.grid)
    for spacing in SPACINGS:
        if spacing.spaced_boards and not has_boards:
            continue
        layout = FigureLayout(console, picture, spacing)
        if layout.width <= console.width:
            return layout.draw()
    return None


class FigureLayout:
    """A picture laid out with one spacing. Its `width` is known before anything is drawn."""

    def __init__(self, console: ThemedConsole, picture: Picture, spacing: FigureSpacing) -> None:
        self.console = console
        self.picture = picture
        self._spacing = spacing
        # This function says whether a card's value needs brackets to show who moves there.
        self._needs_brackets = make_needs_brackets(picture)
        self._has_chance = CHANCE in picture.players

        self._tiles: dict[Card, Tile] = {}
        for level in picture.levels:
            edge_text_height = max(len(edge_text_lines(console, card)) for card in level)
            for card in level:
                self._tiles[card] = self._build_tile(card, edge_text_height)
        self._placement = arrange_top_down(picture.root, self._tile_widths, spacing.gap)

        # The first line of a level's label is its number, and the other lines say who moves.
        self._level_labels = picture.level_labels
        if spacing.tight:
            self._level_labels = [label[1:] for label in picture.level_labels]
        self._indent = self._indent_for_labels()
        self.width = self._indent + self._placement.width

    def draw(self) -> Canvas:
        canvas = Canvas()
        for level, label in zip(self.picture.levels, self._level_labels, strict=True):
            top = canvas.height
            tallest_tile = max(len(self._tiles[card].rows) for card in level)
            height = max(len(label), tallest_tile)
            self._put_level_label(canvas, label, top)
            for card in level:
                self._put_vertex(canvas, card, top, height)
                if card.children:
                    self._put_edges(canvas, card, top + height)
        return canvas

    def _build_tile(self, card: Card, edge_text_height: int) -> Tile:
        """Draw one vertex.

        The tile starts with the text on the edge that leads to the vertex, such as a move. That
        text is padded to `edge_text_height` rows, so that all the tiles on one level line up.
        """
        console = self.console
        # A tile has three parts: the lines above the value, the value, and the lines below it.
        edge_text = edge_text_lines(console, card)
        lines_above: list[Line] = [[] for _ in range(edge_text_height - len(edge_text))]
        lines_above += edge_text
        # `owners` says which player owns each mark on a board, so that the mark gets a colour.
        lines_above += position_lines(
            console, card, self.picture.owners, self._spacing.spaced_boards
        )
        lines_below = result_lines(console, card)

        # On a worksheet, some underscores replace a value, for a student to write on.
        underscore_count = blank_width(self.picture)
        value = [value_span(console, card, underscore_count, self._needs_brackets(card))]
        value_and_star = [*value, *self._star(card)]

        widest_line = max(map(length, [*lines_above, value_and_star, *lines_below]))
        width = max(widest_line, self._reserved_value_width(card, value))
        left_width = (width - 1) // 2
        right_width = width - left_width

        rows = [_centred_row(line, left_width) for line in lines_above]
        if not card.omits_value:
            # Centre the value itself. Move it left if its star would stick out of the tile.
            last_offset_that_fits = right_width - length(value_and_star)
            offset = min(_centred_offset(value, left_width), last_offset_that_fits)
            rows.append([PlacedText(offset, [*value_and_star, *self._step_pointer(card)])])
        rows += [_centred_row(line, left_width) for line in lines_below]
        return self._add_window(card, Tile(rows, left_width, right_width))

    def _star(self, card: Card) -> Line:
        """Draw the star that follows the value. Return an empty line if the vertex gets no star."""
        return star(self.console, card) if self._allows_symbol_after_value(card) else []

    def _step_pointer(self, card: Card) -> Line:
        """Draw a pointer after the value, if a search has just taken a step at this vertex.

        The pointer does not count towards the tile's width, and may stick out into the gap. The
        tile therefore keeps its size when the search moves on.
        """
        if not card.current or not self._allows_symbol_after_value(card):
            return []
        if card.on_best_line:
            # Best play passes through this vertex, so a star already occupies the pointer's place.
            return []
        return [self.console.span(self.console.glyphs.here, "strong")]

    def _allows_symbol_after_value(self, card: Card) -> bool:
        """Whether a star or a pointer may follow the card's value."""
        if self._spacing.tight and card.is_game_over:
            # A tight figure leaves out these symbols, except at the root.
            return card is self.picture.root
        return True

    def _reserved_value_width(self, card: Card, value: Line) -> int:
        """Return how many columns to reserve for the card's value."""
        if not card.is_game_over:
            # A worksheet leaves this value blank for a student, and the answer key fills it in.
            # Both must have the same layout, so the width does not depend on the value.
            brackets_width = BRACKETS_WIDTH if self._needs_brackets(card) else 0
            return self.picture.value_length + brackets_width
        if self._spacing.tight:
            return length(value)
        # In a tree with chance, `value_length` has room for an average such as 7/3. But the game is
        # over at this vertex, so the value is a plain payoff and needs less room.
        least_width = MIN_VALUE_WIDTH if self._has_chance else self.picture.value_length
        return max(least_width, length(value) + len(STAR))

    def _add_window(self, card: Card, tile: Tile) -> Tile:
        """Return a copy of the tile, with α to the right of its last row and β on a new row."""
        window = window_lines(self.console, card)
        width = max(map(length, window), default=0)
        if self._spacing.reserves_windows:
            width = max(width, max_window_width(self.console, self.picture, card))
        if width == 0:
            return tile

        window_offset = tile.right_width + 1
        alpha_row = list(tile.rows[-1])
        # β's row lies between the vertex and its children, so the edge passes through that row.
        beta_row = [self._vertical_edge(card)]
        # `window` is empty if the room is only reserved.
        if window:
            alpha_line, beta_line = window
            alpha_row.append(PlacedText(window_offset, alpha_line))
            beta_row.append(PlacedText(window_offset, beta_line))
        rows = [*tile.rows[:-1], alpha_row, beta_row]
        return Tile(rows, tile.left_width, right_width=window_offset + width)

    def _tile_widths(self, card: Card) -> tuple[int, int]:
        tile = self._tiles[card]
        return tile.left_width, tile.right_width

    def _indent_for_labels(self) -> int:
        """Find how far the tree must move right, so that no level overlaps its label."""
        indent = 0
        for label, level_left in zip(self._level_labels, self._placement.level_lefts, strict=True):
            if label:
                label_width = max(map(len, label))
                indent = max(indent, label_width + LABEL_GAP - level_left)
        return indent

    def _centre_column(self, card: Card) -> int:
        return self._indent + self._placement.centre(card)

    def _vertical_edge(self, card: Card) -> PlacedText:
        weight = edges.branch_to(card).weight
        return PlacedText(0, [edges.vertical_line(self.console, weight)])

    def _put_level_label(self, canvas: Canvas, label: list[str], top: int) -> None:
        for row, text in enumerate(label):
            is_level_number = row == 0 and not self._spacing.tight
            style = "faint" if is_level_number else "strong"
            canvas.put(top + row, 0, [self.console.span(text, style)])

    def _put_vertex(self, canvas: Canvas, card: Card, top: int, level_height: int) -> None:
        """Put a tile on the canvas. A short tile gets a vertical edge down to its children."""
        rows = list(self._tiles[card].rows)
        if card.children:
            rows += [[] for _ in range(level_height - len(rows))]
        centre = self._centre_column(card)
        for row_number, row in enumerate(rows, top):
            texts = row if row else [self._vertical_edge(card)]
            for text in texts:
                canvas.put(row_number, centre + text.offset, text.line)

    def _put_edges(self, canvas: Canvas, parent: Card, row: int) -> None:
        branches = {self._centre_column(child): edges.branch_to(child) for child in parent.children}
        # The *rail* is the horizontal line that joins the parent to all its children.
        rail = edges.draw_rail(self.console, self._centre_column(parent), branches)
        canvas.put(row, min(branches), rail)


def _centred_offset(line: Line, left_width: int) -> int:
    """Find where a line must start to be centred, without passing the left side of its tile."""
    return -min(length(line) // 2, left_width)


def _centred_row(line: Line, left_width: int) -> list[PlacedText]:
    if not line:
        return []
    return [PlacedText(_centred_offset(line, left_width), line)]
