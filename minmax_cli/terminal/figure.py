"""The `figure` layout: the textbook's top-down drawing."""

from collections.abc import Iterator

from minmax_cli.analysis.shape import Tree
from minmax_cli.picture.cards import Card, deal, is_cut, margin
from minmax_cli.picture.geometry import place
from minmax_cli.terminal.blocks import block_width, pad
from minmax_cli.terminal.screen import FAINT, LINE, Screen, width_of
from minmax_cli.terminal.vertices import draw_card, key

MAX_VERTICES = 2000
GAPS = 2, 1  # between cards, the roomiest that fits

# A junction, by whether it joins up, down, left and right.
JUNCTIONS = {
    "ud": "│", "lr": "─", "dr": "┌", "dl": "┐", "dlr": "┬",
    "ulr": "┴", "udr": "├", "udl": "┤", "udlr": "┼",
}  # fmt: skip


class Figure:
    def __init__(self, screen: Screen, tree: Tree) -> None:
        self.screen, self.tree = screen, tree
        self.levels = deal(tree, screen.glyphs.signs)
        self._blocks = {
            id(card): draw_card(screen, card, with_move=not tree.notation.bare)
            for level in self.levels
            for card in level
        }
        # Narrow cards share a width, which spaces a row of numbers evenly.
        self._least_width = min(3, max(map(block_width, self._blocks.values())) | 1)
        self._margins = [margin(tree, level) for level in self.levels]
        self._indent = max(map(block_width, self._margins)) + 2
        for gap in GAPS:
            self._placement = place(self.levels[0][0], self._width, gap)
            self.width = self._indent + self._placement.width
            if self.width <= screen.width:
                break

    def _width(self, card: Card) -> int:
        return max(self._least_width, block_width(self._blocks[id(card)]))

    def lines(self) -> Iterator[str]:
        for level, captions in zip(self.levels, self._margins, strict=True):
            height = max(len(captions), *(len(self._blocks[id(card)]) for card in level))
            for row in range(height):
                caption = captions[row] if row < len(captions) else ""
                pieces = [self._piece(card, row) for card in level]
                yield self._row(self.screen.paint(caption, "bold" if row else FAINT), pieces)
            if edges := [piece for card in level if card.children for piece in self._edges(card)]:
                yield self._row("", edges)
        yield ""
        yield from key(self.screen, self.tree, self.levels)

    def _row(self, caption: str, pieces: list[tuple[int, str]]) -> str:
        """A line from its pieces, each with the column that it starts at."""
        line, column = pad(caption, self._indent), 0
        for start, text in pieces:
            line += " " * (start - column) + text
            column = start + width_of(text)
        return line.rstrip()

    def _piece(self, card: Card, row: int) -> tuple[int, str]:
        block, centre = self._blocks[id(card)], self._placement.centre(card)
        if row < len(block):
            return centre - (block_width(block) - 1) // 2, block[row]
        # A short card reaches down to its edges.
        stem = self.screen.box("│") if card.children else " "
        return centre, self.screen.paint(stem, LINE if card.vertex.on_line else FAINT)

    def _edges(self, parent: Card) -> Iterator[tuple[int, str]]:
        top = self._placement.centre(parent)
        children = {self._placement.centre(child): child for child in parent.children}
        left, right = min(children), max(children)
        chosen = [column for column, child in children.items() if child.vertex.on_line]
        line = range(min([top, *chosen]), max([top, *chosen]) + 1) if chosen else range(0)
        for column in range(left, right + 1):
            joins = "u" * (column == top) + "d" * (column in children)
            joins += "l" * (column > left) + "r" * (column < right)
            if column in children and is_cut(parent, children[column]):
                yield column, self.screen.paint(self.screen.glyphs.cut, "bold")
            else:
                junction = self.screen.box(JUNCTIONS[joins])
                yield column, self.screen.paint(junction, LINE if column in line else FAINT)
