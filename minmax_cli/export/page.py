"""A tree laid out on a page, in pixels with y downwards. SVG and TikZ both draw this."""

import unicodedata
from collections.abc import Callable, Iterator
from itertools import pairwise
from math import ceil
from typing import NamedTuple

from minmax_cli.analysis.limits import too_large
from minmax_cli.analysis.shape import Tree
from minmax_cli.picture.captions import caption
from minmax_cli.picture.cards import Card, deal, margin
from minmax_cli.picture.geometry import place
from minmax_cli.picture.words import Signs

FONT = 12
SMALL_FONT = 10
LEADING = 15
CELL = 13  # of a board
PADDING = 12
GAP = 10  # between cards
LEAST_DROP = 46  # from one level to the next
LEAST_WIDTH = 360
CAPTION_LETTER = 0.6 * SMALL_FONT  # the width of a letter, on average
LEAST_DIAMETER, MOST_DIAMETER = 28, 54
# How far along an edge its move is written, and its cut is marked.
MOVE_AT, CUT_AT = 0.68, 0.36


def text_width(text: str, font: int = FONT) -> int:
    """At least the width of the text in a common font, even in bold."""

    def ems(char: str) -> float:
        if char in "mwMW@%&" or unicodedata.east_asian_width(char) in "WF":
            return 1.1
        if char in " ,.:;'!|iljI":
            return 0.4
        return 0.7 if char.isdigit() or char.islower() else 0.85

    return ceil(font * sum(map(ems, text)))


class Box(NamedTuple):
    """A card's board, square or circle."""

    card: Card
    x: int  # of the centre
    top: int
    width: int
    height: int

    @property
    def bottom(self) -> int:
        return self.top + self.height


def inside(card: Card) -> list[str]:
    """The lines within a card's square or circle: its label, or else its value."""
    return [] if card.grid else card.label_lines or [card.value]


def outside(card: Card) -> list[str]:
    """The lines beside a card with children, which is clear of its edges, or beneath any other."""
    value = card.value if card.grid or card.label else ""
    return [line for line in (value, card.result) if line]


class Page:
    def __init__(self, tree: Tree, spell: Callable[[str], str] = str) -> None:
        """`spell` gives what the format will print for a label, so that there is room for it."""
        self.levels = deal(tree, Signs(), spell)
        self._sizes = self._measure()
        self._placement = place(self.levels[0][0], self._width, GAP)
        margins = [margin(tree, level) for level in self.levels]
        indent = PADDING + max(text_width(line) for lines in margins for line in lines) + 2 * GAP

        self.boxes: dict[int, Box] = {}  # by the `id` of each card
        #: The lines beside each level, and the height of their middle.
        self.margins: list[tuple[list[str], int]] = []
        top = PADDING + 4
        for level, lines in zip(self.levels, margins, strict=True):
            for card in level:
                x = indent + self._placement.centre(card)
                box = self.boxes[id(card)] = Box(card, x, top, *self._sizes[id(card)])
            self.margins.append((lines, top + box.height // 2))
            top += box.height + self._drop(level)

        self.width = max(indent + self._placement.width + PADDING, LEAST_WIDTH)
        letters = min(int((self.width - 2 * PADDING) / CAPTION_LETTER), 120)
        self.caption = caption(tree, letters, spell)
        self.caption_top = top + GAP
        self.height = self.caption_top + LEADING * len(self.caption) + PADDING // 2

    def edges(self) -> Iterator[tuple[Box, Box]]:
        for parent in self.boxes.values():
            for child in parent.card.children:
                yield parent, self.boxes[id(child)]

    def _measure(self) -> dict[int, tuple[int, int]]:
        """Each card's width and height. Short labels get one size, and a level has one height."""
        if grid := self.levels[0][0].grid:
            size = CELL * len(grid[0]), CELL * len(grid)
            return {id(card): size for level in self.levels for card in level}
        widths = {
            id(card): max(map(text_width, inside(card))) + 8
            for level in self.levels
            for card in level
        }
        diameter = max(LEAST_DIAMETER, *(w for w in widths.values() if w <= MOST_DIAMETER), 0)
        sizes = {}
        for level in self.levels:
            height = max(diameter, *(LEADING * len(inside(card)) + 10 for card in level))
            for card in level:
                round_enough = widths[id(card)] <= diameter and len(inside(card)) == 1
                sizes[id(card)] = height if round_enough else widths[id(card)] + height // 2, height
        return sizes

    def _width(self, card: Card) -> int:
        width = self._sizes[id(card)][0]
        text = max(map(text_width, outside(card)), default=0)
        move = ceil(text_width(card.move, SMALL_FONT) / MOVE_AT)
        return max(width + 2 * (text + 4) if card.children and text else width, text, move)

    def _drop(self, level: list[Card]) -> int:
        """The distance to the next level, at which no edge runs through its neighbour's move."""
        beneath = max(LEADING * len(outside(card)) * (not card.children) for card in level)
        centre = self._placement.centre
        edges = [(centre(card), child) for card in level for child in card.children]
        if not edges:
            return beneath + GAP
        # The text beneath a leaf must clear the edges that pass under it.
        drop = max(LEAST_DROP, 2.2 * beneath)
        for (a_top, a), (b_top, b) in pairwise(edges):
            apart = (b_top - a_top) * (1 - MOVE_AT) + (centre(b) - centre(a)) * MOVE_AT
            clear = apart - max(text_width(card.move, SMALL_FONT) for card in (a, b)) / 2 - 2
            run = max(abs(centre(a) - a_top), abs(centre(b) - b_top))
            drop = max(drop, run * (SMALL_FONT + 4) / (2 * clear), run / 4)
        return ceil(drop)


class Limits(NamedTuple):
    """What a format's tools can open."""

    name: str
    vertices: int
    pixels: int  # each way
    marks: int  # on all the boards together


def page_within(tree: Tree, limits: Limits, spell: Callable[[str], str] = str) -> Page:
    """The tree's page. If it is past the limits, raise InputError with what would fit."""

    def page_of(some: Tree) -> Page | None:
        if some.least_width(limits.vertices, CELL, GAP) > limits.pixels:
            return None
        page = Page(some, spell)
        marks = sum(
            len(row.replace(".", "")) for box in page.boxes.values() for row in box.card.grid
        )
        return (
            page
            if max(page.width, page.height) <= limits.pixels and marks <= limits.marks
            else None
        )

    if page := page_of(tree):
        return page
    cause = (
        f"The figure is past {limits.name}'s limits: {limits.vertices:,} vertices, "
        f"{limits.pixels:,} pixels a side and {limits.marks:,} marks."
    )
    otherwise = "Or try --format dot."
    raise too_large(tree, cause, limits.vertices, otherwise, lambda some: page_of(some) is not None)
