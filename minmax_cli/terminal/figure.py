"""The `figure` layout: the textbook's top-down drawing."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from minmax_cli.core.values import CHANCE
from minmax_cli.picture.cards import Card
from minmax_cli.picture.geometry import arrange
from minmax_cli.picture.picture import LEAST_ROOM, Picture
from minmax_cli.terminal.blocks import block_width
from minmax_cli.terminal.screen import FAINT, LINE, Screen, width_of
from minmax_cli.terminal.vertices import (
    ON_LINE,
    edge_lines,
    position_lines,
    result_lines,
    shows_shape,
    value_text,
    window_lines,
)

MAX_FIGURE = 2000  # vertices

# A junction, by whether it joins up, down, left and right.
JUNCTIONS = {
    "ud": "│", "lr": "─", "dr": "┌", "dl": "┐", "dlr": "┬",
    "ulr": "┴", "udr": "├", "udl": "┤", "udlr": "┼",
}  # fmt: skip

Piece = tuple[int, str]  # some text, and the column that it starts at


class Packing(NamedTuple):
    gap: int
    window_room: bool = False  # whether each vertex has room for any window that it could have
    tight: bool = False  # leaves have only their own width, and the margin only the players


# From the roomiest. Which one fits depends on the shape and the leaves, as the room does.
PACKINGS = Packing(2, True), Packing(1, True), Packing(2), Packing(1), Packing(1, tight=True)


class Drawn(NamedTuple):
    rows: list[list[Piece]]  # with columns counted from the centre. An empty row holds a stem
    before: int
    after: int


class Figure:
    def __init__(self, screen: Screen, picture: Picture, packings: Sequence[Packing] = PACKINGS):
        self.screen, self.picture = screen, picture
        self._has_shape = shows_shape(picture)
        for packing in packings:
            self._pack(packing)
            if self.width <= screen.width:
                break

    def _pack(self, packing: Packing) -> None:
        picture, self._packing = self.picture, packing
        self._drawn: dict[Card, Drawn] = {}
        for level in picture.levels:
            above = max(len(edge_lines(self.screen, card)) for card in level)
            self._drawn |= {card: self._draw(card, above) for card in level}
        root = picture.levels[0][0]
        self._placement = arrange(root, lambda card: self._drawn[card][1:], packing.gap)
        self._margins = [lines[1:] if packing.tight else lines for lines in picture.margins]
        starts = zip(self._margins, self._placement.starts, strict=True)
        self._indent = max(
            [0, *(block_width(lines) + 2 - start for lines, start in starts if lines)]
        )
        self.width = self._indent + self._placement.width

    def _draw(self, card: Card, above: int) -> Drawn:
        """`above` is how many rows the level gives to what is written on its edges."""
        screen, picture, packing = self.screen, self.picture, self._packing
        edge = edge_lines(screen, card)
        lines = [*[""] * (above - len(edge)), *edge, *position_lines(screen, card, picture.owners)]
        results, has_shape = result_lines(screen, card), self._has_shape(card)
        value = value_text(screen, card, picture.value_room if picture.blank else 0, has_shape)
        star = screen.paint(ON_LINE, LINE) if card.on_line and not self._is_tight(card) else ""
        room = picture.value_room + (2 if has_shape else 0)
        if not card.children and card.player is None:
            room = 0 if packing.tight else LEAST_ROOM if CHANCE in picture.players else room
            room = max(room, width_of(value) + (0 if packing.tight else len(ON_LINE)))
        width = max(room, block_width([*lines, value + star, *results]))
        before, after = (width - 1) // 2, width - (width - 1) // 2

        def centred(line: str) -> list[Piece]:
            return [(max(-before, -(width_of(line) // 2)), line)] if line else []

        start = min(centred(value)[0][0], after - width_of(value + star))
        if card.current and not card.on_line and not self._is_tight(card):
            star = screen.paint(screen.glyphs.here, "bold")  # in the gap, so that nothing moves
        rows = [*map(centred, lines), [(start, value + star)], *map(centred, results)]
        window = window_lines(screen, card)
        numbers = picture.window_room(card) if packing.window_room else 0
        if window or numbers:
            rows.append([(0, self._stem(card))])
            for row, line in zip(rows[-2:], window, strict=False):
                row.append((after + 1, line))
            reserved = len(screen.glyphs.signs.alpha) + numbers * (picture.number_room + 1)
            after += 1 + max(reserved, block_width(window))
        return Drawn(rows, before, after)

    def _is_tight(self, card: Card) -> bool:
        return self._packing.tight and card.player is None and len(self.picture.levels) > 1

    def _stem(self, card: Card) -> str:
        return self.screen.paint(self.screen.box("│"), LINE if card.on_line else FAINT)

    def lines(self) -> Iterator[str]:
        for level, margin in zip(self.picture.levels, self._margins, strict=True):
            height = max(len(margin), *(len(self._drawn[card].rows) for card in level))
            for row in range(height):
                text = margin[row] if row < len(margin) else ""
                caption = self.screen.paint(text, FAINT if text.startswith("level") else "bold")
                yield self._line(caption, [p for card in level for p in self._pieces(card, row)])
            if edges := [piece for card in level if card.children for piece in self._edges(card)]:
                yield self._line("", edges)

    def _line(self, caption: str, pieces: list[Piece]) -> str:
        line, column = caption, width_of(caption) - self._indent
        for start, text in pieces:
            line += " " * (start - column) + text
            column = start + width_of(text)
        return line.rstrip()

    def _pieces(self, card: Card, row: int) -> list[Piece]:
        rows, centre = self._drawn[card].rows, self._placement.centre(card)
        if row >= len(rows) and not card.children:
            return []
        # A short card reaches up and down to its edges.
        pieces = (rows[row] if row < len(rows) else []) or [(0, self._stem(card))]
        return [(centre + start, text) for start, text in pieces]

    def _edges(self, parent: Card) -> Iterator[Piece]:
        screen, top = self.screen, self._placement.centre(parent)
        children = {self._placement.centre(child): child for child in parent.children}
        left, right = min(children), max(children)
        chosen = [column for column, child in children.items() if child.on_line]
        line = range(min([top, *chosen]), max([top, *chosen]) + 1) if chosen else range(0)
        for column in range(left, right + 1):
            child = children.get(column)
            if child and child.pruned:
                yield column, screen.paint(screen.glyphs.cut, "bold" if child.cut else FAINT)
            elif child and (child.on_line or child.current) and self._is_tight(child):
                yield column, screen.paint(ON_LINE if child.on_line else screen.glyphs.here, LINE)
            else:
                sign = junction(column == top, child is not None, column > left, column < right)
                yield column, screen.paint(screen.box(sign), LINE if column in line else FAINT)


def junction(*ways: bool) -> str:
    """The sign that joins up, down, left and right as told."""
    return JUNCTIONS["".join(way for way, is_open in zip("udlr", ways, strict=True) if is_open)]
