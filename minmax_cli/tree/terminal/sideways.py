"""The `sideways` layout, which puts the root at the left and gives each level a column.

    [A] ━━━┯━━ (B) ━━━━━━━━━┱──────┐    <- a rail
    3*     │   3*          3*     12
           └── (C) ─────────┬──────┐
           ^    2           2      4
        a trunk

Max moves at [A], and Min moves at (B) and (C). The numbers are the values of the vertices. The four
numbers at the right are the leaves. A star and a heavy edge mark the path that best play takes.

A vertical *trunk* usually joins the children of a vertex. The last level is an exception, because
it has most of the vertices. To save height, the siblings there are drawn side by side, below a
horizontal *rail*.

`screen.py` calls `draw_sideways` with a `Picture`, which has a `Card` of text for each vertex (see
`tree/picture.py`). Each card is first drawn as a *tile*, which is a small block of text.
`tree/geometry.py` then decides where each tile goes, and `edges.py` draws the edges.

A vertex's *label* is the text that stands for it, such as "B" above, or "2,2,1" in Nim. A *level
label* is the text above a column, which gives the level's number and the player who moves there.
"""

from functools import cache
from itertools import pairwise
from typing import NamedTuple

from minmax_cli.tree.geometry import SidewaysPlan, Size, Spacing
from minmax_cli.tree.picture import Card, Picture
from minmax_cli.tree.terminal import edges
from minmax_cli.tree.terminal.vertex import (
    BRACKETS_WIDTH,
    STAR,
    blank_width,
    card_style,
    edge_style,
    edge_text_lines,
    in_brackets,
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

# A vertex's *window* is its α and β in an alpha-beta search. Each of the two takes one line.
WINDOW_LINES = 2
# The space between the parts of a vertex that is drawn on one line.
GAP_IN_ONE_LINE_TILE = "  "


class SidewaysSpacing(NamedTuple):
    """How much empty space a sideways drawing has."""

    #: The spaces between a parent and its trunk, and between the trunk and the children.
    before_trunk: int
    after_trunk: int
    #: The spaces between two siblings that are side by side below a rail.
    sibling_gap: int
    #: Whether a board has a space between its marks.
    spaced_boards: bool = False
    #: Whether each tile keeps room for any value, α and β that it could get. The layout then stays
    #: the same whether the values are filled in or left blank for a student.
    reserves_room: bool = True

    def for_geometry(self) -> Spacing:
        """Convert to the form that `SidewaysPlan` takes."""
        return Spacing(
            to_trunk=self.before_trunk,
            # This distance includes the trunk itself, which is one column wide.
            from_trunk=1 + self.after_trunk,
            between_siblings=self.sibling_gap,
            between_rows=0,
            rail_to_vertex=1,
        )


# These spacings are tried first, in order. Each group of siblings must fit on one row.
WIDE_SPACINGS = (
    SidewaysSpacing(before_trunk=3, after_trunk=3, sibling_gap=3, spaced_boards=True),
    SidewaysSpacing(before_trunk=2, after_trunk=2, sibling_gap=3, spaced_boards=True),
    SidewaysSpacing(before_trunk=1, after_trunk=2, sibling_gap=3, spaced_boards=True),
    SidewaysSpacing(before_trunk=1, after_trunk=2, sibling_gap=2, spaced_boards=True),
    SidewaysSpacing(before_trunk=2, after_trunk=2, sibling_gap=2),
    SidewaysSpacing(before_trunk=1, after_trunk=2, sibling_gap=2),
)
# These spacings are tried next, and may split a group of siblings over several rows.
NARROW_SPACINGS = (
    SidewaysSpacing(before_trunk=1, after_trunk=2, sibling_gap=2),
    SidewaysSpacing(before_trunk=1, after_trunk=2, sibling_gap=1, reserves_room=False),
    SidewaysSpacing(before_trunk=1, after_trunk=1, sibling_gap=1, reserves_room=False),
    SidewaysSpacing(before_trunk=0, after_trunk=0, sibling_gap=1, reserves_room=False),
)


class Tile(NamedTuple):
    """The text of one vertex. The vertex's edges meet the first line of the text."""

    lines: list[Line]
    #: The width of each line, measured once to save time.
    line_widths: list[int]
    #: The space that the tile occupies, which may be more than its text needs.
    size: Size


def draw_sideways(console: ThemedConsole, picture: Picture) -> Canvas:
    """Draw the picture with the widest spacing that fits the screen.

    If no spacing fits, the narrowest is used, and the result is wider than the screen.
    """
    # In a game such as Nim, the labels make each move obvious, so the moves are not drawn. A tile
    # can then be a single line. Such tiles are wide, so we use them only if they fit.
    if picture.labels_replace_moves:
        layout = _choose_spacing(console, picture, one_line_tiles=True)
        if layout.plan.width <= console.width:
            return layout.draw()
    return _choose_spacing(console, picture, one_line_tiles=False).draw()


def _choose_spacing(
    console: ThemedConsole, picture: Picture, one_line_tiles: bool
) -> "SidewaysLayout":
    """Lay the picture out with the widest spacing that fits, or else with the narrowest."""

    # The tiles are cached, because they are slow to build and several spacings use the same ones.
    @cache
    def build_tiles(spaced_boards: bool, reserves_room: bool) -> dict[Card, Tile]:
        if one_line_tiles:
            return {card: _one_line_tile(console, picture, card) for card in picture.cards}
        return _build_tiles(console, picture, spaced_boards, reserves_room)

    def lay_out(spacing: SidewaysSpacing) -> SidewaysLayout:
        tiles = build_tiles(spacing.spaced_boards, spacing.reserves_room)
        return SidewaysLayout(console, picture, tiles, spacing)

    for spacing in WIDE_SPACINGS:
        layout = lay_out(spacing)
        if layout.plan.width <= console.width and not layout.plan.breaks_rows:
            return layout
    for spacing in NARROW_SPACINGS[:-1]:
        layout = lay_out(spacing)
        if layout.plan.width <= console.width:
            return layout
    return lay_out(NARROW_SPACINGS[-1])


def _build_tiles(
    console: ThemedConsole, picture: Picture, spaced_boards: bool, reserves_room: bool
) -> dict[Card, Tile]:
    """Draw each card with its parts one below another. `SidewaysSpacing` explains the flags."""
    # Brackets show who moves at a vertex. They normally go around the label, as in "[A]". A vertex
    # without a label may need them around its value instead, as in "[3]".
    needs_brackets = make_needs_brackets(picture)
    tiles = {}
    for card in picture.cards:
        has_brackets = needs_brackets(card)
        lines = _heading_lines(console, picture, card)
        lines += position_lines(console, card, picture.owners, spaced_boards)
        if not card.omits_value:
            value = value_span(console, card, blank_width(picture), has_brackets)
            lines.append([value, *star(console, card)])
        lines += result_lines(console, card)
        lines += window_lines(console, card)

        line_widths = list(map(length, lines))
        size = Size(max(line_widths), len(lines))
        if reserves_room:
            size = _size_with_room_for_answers(console, picture, card, size, has_brackets)
        tiles[card] = Tile(lines, line_widths, size)
    return tiles


def _one_line_tile(console: ThemedConsole, picture: Picture, card: Card) -> Tile:
    """Draw a vertex on one line. Examples from Nim are "[2,2,1]  +1*" and "1  Min wins  -1".

    At a leaf, both the label and the value are numbers. The words "Min wins" go between them, so
    that a reader does not confuse the two.
    """
    line = [console.span(in_brackets(card.label, card.player), card_style(card))]
    for result in result_lines(console, card):
        line += [console.span(GAP_IN_ONE_LINE_TILE), *result]
    if card.omits_value:
        return Tile([line], [length(line)], Size(length(line), 1))

    line.append(console.span(GAP_IN_ONE_LINE_TILE))
    # The value gets the same room whether it is filled in or left blank for a student.
    reserved_width = length(line) + picture.value_length
    line += [value_span(console, card, blank_width(picture)), *star(console, card)]
    return Tile([line], [length(line)], Size(max(length(line), reserved_width), 1))


def _size_with_room_for_answers(
    console: ThemedConsole, picture: Picture, card: Card, text_size: Size, has_brackets: bool
) -> Size:
    """Enlarge a tile so that it can hold any value, star and window that the card could get."""
    value_length = picture.value_length + len(STAR)
    if has_brackets:
        value_length += BRACKETS_WIDTH
    width = max(text_size.width, value_length)
    height = text_size.height
    if picture.has_windows and card.children:
        width = max(width, max_window_width(console, picture, card))
        if not card.window_history:  # Otherwise `text_size` already counts the window's lines.
            height += WINDOW_LINES
    return Size(width, height)


def _heading_lines(console: ThemedConsole, picture: Picture, card: Card) -> list[Line]:
    """Draw the lines above a card's position, which name the move that leads to the card.

    An edge meets the first line of a tile. A board therefore needs a heading, or the edge would run
    into the board's top row. The same is true of a *diagram*, which is a label of several lines.
    No move leads to the root, so there we use the word "root" as the heading.
    """
    if card is picture.root:
        if card.grid or card.is_diagram:
            return [[console.span("root", "faint")]]
        return []
    if not card.grid:
        return edge_text_lines(console, card)
    heading = f"{card.move_made_by} {card.move}"
    return [[console.span(heading, edge_style(card.on_best_line, card.pruned))]]


class SidewaysLayout:
    """A picture laid out with one spacing. `plan.width` is known before anything is drawn."""

    def __init__(
        self,
        console: ThemedConsole,
        picture: Picture,
        tiles: dict[Card, Tile],
        spacing: SidewaysSpacing,
    ) -> None:
        self.console = console
        self.picture = picture
        self._tiles = tiles
        self._spacing = spacing
        sizes = {card: tile.size for card, tile in tiles.items()}
        self.plan = SidewaysPlan(picture.levels, sizes, spacing.for_geometry(), console.width)
        self._canvas = Canvas()

    def draw(self) -> Canvas:
        self._put_level_labels()
        label_rows = self._canvas.height
        # Leave a blank line below the level labels, if there are any.
        self.plan.place(top=label_rows + 1 if label_rows else 0)

        cards_below_rails: set[Card] = set()
        for rails in self.plan.rails.values():
            for siblings in rails.values():
                cards_below_rails.update(siblings)

        for level_number, level in enumerate(self.picture.levels):
            for card in level:
                self._put_vertex(card, card in cards_below_rails)
                if card.children:
                    self._put_edges(card, self.plan.trunks[level_number])
        return self._canvas

    def _put_level_labels(self) -> None:
        """Write each level's number, and who moves there, above that level's column."""
        starts = self.plan.columns
        # A level label must end one space before the next one starts.
        widths = [next_start - start - 1 for start, next_start in pairwise(starts)]
        widths.append(self.console.width - starts[-1])

        # If any level label is too wide for its column, all of them are written in short form.
        level_labels = self.picture.level_labels
        for level_label, width in zip(self.picture.level_labels, widths, strict=True):
            if any(len(text) > width for text in level_label):
                level_labels = self.picture.short_level_labels

        for start, level_label, width in zip(starts, level_labels, widths, strict=True):
            for row, text in enumerate(level_label):
                is_level_number = row == 0
                style = "faint" if is_level_number else "strong"
                text_that_fits = text[: max(width, 1)]
                self._canvas.put(row, start, [self.console.span(text_that_fits, style)])

    def _put_vertex(self, card: Card, is_below_rail: bool) -> None:
        """Put a tile on the canvas, with its lines centred.

        Below a rail, every line is centred on the edge that comes down from the rail. Elsewhere the
        edge arrives from the left, so the first line stays at the left.
        """
        left, top = self.plan.corners[card]
        tile = self._tiles[card]
        # The first two lines decide where the centre is. The lines for α and β come later, and are
        # not measured, because a long one would push the rest of the tile to the right.
        text_width = max(tile.line_widths[:2])
        # Below a rail, every sibling has a *slot* of the same width.
        centring_width = self.plan.slot_width if is_below_rail else text_width
        centre = centring_width // 2
        for row, (line, width) in enumerate(zip(tile.lines, tile.line_widths, strict=True)):
            indent = 0
            if row > 0 or is_below_rail:
                indent = max(centre - width // 2, 0)
            self._canvas.put(top + row, left + indent, line, width)

    def _put_edges(self, parent: Card, trunk_column: int) -> None:
        """Draw the line from the parent to its trunk, the trunk, and the lines to the children."""
        # A *branch* is the piece of an edge that leaves a trunk or a rail.
        if parent in self.plan.rails:
            branches = self._put_rails(parent, trunk_column)
        else:
            branches = self._put_lines_to_children(parent, trunk_column)

        left, top = self.plan.corners[parent]
        after_first_line = left + self._tiles[parent].line_widths[0] + 1
        start = min(after_first_line, trunk_column)
        weight = edges.parent_edge_weight(branches)
        line = edges.horizontal_line(self.console, weight, trunk_column - start)
        self._canvas.put(top, start, [line])
        edges.put_trunk(self.console, self._canvas, trunk_column, top, branches)

    def _put_rails(self, parent: Card, trunk_column: int) -> dict[int, edges.Branch]:
        """Draw a rail for each row of children, and return the trunk's branches by row."""
        start = trunk_column + 1
        trunk_branches = {}
        for row, siblings in self.plan.rails[parent].items():
            rail_branches = {}
            for card in siblings:
                centre = self.plan.corners[card].left + self.plan.slot_width // 2
                rail_branches[centre] = edges.branch_to(card)
            rail = edges.draw_rail(self.console, start, rail_branches, from_above=False)
            self._canvas.put(row, start, rail)
            trunk_branches[row] = edges.branch_to_siblings(siblings)
        return trunk_branches

    def _put_lines_to_children(self, parent: Card, trunk_column: int) -> dict[int, edges.Branch]:
        """Draw a line from the trunk to each child, and return the trunk's branches by row."""
        line_length = self._spacing.after_trunk
        if line_length > 1:
            # There is room to leave a space in front of the child.
            line_length -= 1
        trunk_branches = {}
        for child in parent.children:
            row = self.plan.corners[child].top
            branch = edges.branch_to(child)
            line = edges.horizontal_line(self.console, branch.weight, line_length)
            self._canvas.put(row, trunk_column + 1, [line], width=line_length)
            trunk_branches[row] = branch
        return trunk_branches
