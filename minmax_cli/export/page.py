"""A tree laid out on a page, in pixels with y downwards. SVG and TikZ both draw this."""

from collections.abc import Callable, Iterator, Sequence
from copy import copy
from dataclasses import replace
from itertools import pairwise
from math import ceil
from textwrap import wrap
from typing import NamedTuple

from minmax_cli.analysis.annotation import Tree
from minmax_cli.analysis.limits import too_large
from minmax_cli.export.boxes import CELL, LEADING, MARKER, SMALL_FONT, Box, boxes_of, text_width
from minmax_cli.export.legend import legend
from minmax_cli.picture import words
from minmax_cli.picture.cards import Card
from minmax_cli.picture.geometry import arrange
from minmax_cli.picture.picture import Picture, picture_of

PADDING = 12
GAP = 10  # between cards
LEAST_DROP = 46  # from one level to the next
LEAST_WIDTH = 360  # with a caption
CAPTION_LETTER = 0.6 * SMALL_FONT  # the width of a letter, on average
VALUE_LETTER = 8
WINDOW_LETTER, WINDOW_LEADING = 6, 12
# How far along an edge its move is written, and its cut is marked.
MOVE_AT, CUT_AT = 0.68, 0.36


class WindowNumber(NamedTuple):
    """α, β or one of their numbers."""

    text: str
    x: float  # of its centre
    y: float
    width: int
    struck: bool


def edge_text(card: Card) -> str:
    return ": ".join(filter(None, (card.move, card.probability)))


class Page:
    def __init__(self, picture: Picture, sentences: Sequence[str]) -> None:
        self.picture = picture
        levels = boxes_of(picture)
        sizes = {box.card: box for level in levels for box in level}
        self._placement = arrange(picture.levels[0][0], lambda c: self._reach(sizes[c]), GAP)
        widest = max((text_width(line) for lines in picture.margins for line in lines), default=0)
        indent = PADDING + (widest and widest + 2 * GAP)

        self.boxes: dict[Card, Box] = {}
        #: The lines beside each level, and the height of their middle.
        self.margins: list[tuple[list[str], int]] = []
        top = PADDING + 4
        for level, lines in zip(levels, picture.margins, strict=True):
            for box in level:
                x = indent + self._placement.centre(box.card)
                self.boxes[box.card] = box._replace(x=x, top=top)
            self.margins.append((lines, top + level[0].height // 2))
            top += level[0].height + self._drop(level)

        self.width = max(indent + self._placement.width + PADDING, LEAST_WIDTH if widest else 0)
        self.caption = self._wrapped(sentences)
        self.caption_top = top + GAP
        self.height = self.caption_top + LEADING * len(self.caption) + PADDING // 2

    def showing(self, picture: Picture, sentences: Sequence[str]) -> "Page":
        """Another picture of the same shape, with every vertex in the same place."""
        page = copy(self)
        pairs = zip(picture.cards, self.boxes.values(), strict=True)
        page.boxes = {card: box._replace(card=card) for card, box in pairs}
        page.picture, page.caption = picture, self._wrapped(sentences)
        return page

    def edges(self) -> Iterator[tuple[Box, Box]]:
        for parent in self.boxes.values():
            for child in parent.card.children:
                yield parent, self.boxes[child]

    def window(self, box: Box) -> Iterator[WindowNumber]:
        """The window stands to the left of its vertex, with the old numbers struck out."""
        right = box.left - (MARKER + 8 if box.marker else 4)
        rows = _window_rows(box.card)
        for number, row in enumerate(rows):
            x, y = right - _window_width(box.card), box.middle + WINDOW_LEADING * (number - 0.5)
            for column, text in enumerate(row):
                width = WINDOW_LETTER * len(text) + (4 if "∞" in text else 0)
                yield WindowNumber(text, x + width / 2, y, width, 0 < column < len(row) - 1)
                x += width + WINDOW_LETTER

    def _wrapped(self, sentences: Sequence[str]) -> list[str]:
        letters = min(int((self.width - 2 * PADDING) / CAPTION_LETTER), 120)
        return [line for sentence in sentences for line in wrap(sentence, letters)]

    def _reach(self, box: Box) -> tuple[int, int]:
        card, picture = box.card, self.picture
        text = max(map(text_width, box.outside()), default=0)
        if not box.value_inside and (card.player is not None or card.grid):
            others = max(map(text_width, box._replace(card=replace(card, value="")).outside()))
            text = max(others, VALUE_LETTER * max(picture.value_room, len(card.value)))
        half = max(box.width, text_width(edge_text(card), SMALL_FONT) / MOVE_AT) / 2
        before = after = half if card.children else max(half, text / 2)
        if card.children and text:
            after = max(half, box.width / 2 + text + 5)
        beside = MARKER + 4 if box.marker else 0
        if numbers := picture.window_room(card):
            room = WINDOW_LETTER * (1 + numbers * (picture.number_room + 1)) + 8
            beside += max(room, _window_width(card)) + 4
        return ceil(max(before, box.width / 2 + beside)), ceil(after)

    def _drop(self, level: list[Box]) -> int:
        """The distance to the next level, at which no edge runs through its neighbour's move."""
        beneath = max(0 if box.card.children else LEADING * len(box.outside()) for box in level)
        centre = self._placement.centre
        edges = [(centre(box.card), child) for box in level for child in box.card.children]
        if not edges:
            return beneath + GAP
        # The text beneath a leaf must clear the edges that pass under it.
        drop = max(LEAST_DROP, 2.2 * beneath)
        for (a_top, a), (b_top, b) in pairwise(edges):
            apart = (b_top - a_top) * (1 - MOVE_AT) + (centre(b) - centre(a)) * MOVE_AT
            clear = apart - max(text_width(edge_text(card), SMALL_FONT) for card in (a, b)) / 2 - 2
            run = max(abs(centre(a) - a_top), abs(centre(b) - b_top))
            drop = max(drop, run * (SMALL_FONT + 4) / (2 * max(clear, 1)), run / 4)
        return ceil(drop)


def _window_rows(card: Card) -> list[list[str]]:
    return [[name, *numbers] for name, numbers in zip("αβ", card.window, strict=False)]


def _window_width(card: Card) -> int:
    rows = [" ".join(row) for row in _window_rows(card)]
    return max((WINDOW_LETTER * len(row) + 4 * row.count("∞") for row in rows), default=0)


class Limits(NamedTuple):
    """What a format's tools can open."""

    name: str
    vertices: int
    pixels: int  # each way
    marks: int  # on all the boards together


def page_within(tree: Tree, limits: Limits, spell: Callable[[str], str] = str) -> Page:
    """The tree's page. If it is past the limits, raise InputError with what would fit."""

    def page_of(some: Tree) -> Page | None:
        if some.shape.least_width(limits.vertices, CELL, GAP) > limits.pixels:
            return None
        picture = picture_of(some, words.SIGNS, spell)
        page = Page(picture, list(map(spell, legend(some, picture))))
        marks = sum(len(row.replace(".", "")) for card in picture.cards for row in card.grid)
        fits = max(page.width, page.height) <= limits.pixels and marks <= limits.marks
        return page if fits else None

    if page := page_of(tree):
        return page
    cause = (
        f"The figure is past {limits.name}'s limits: {limits.vertices:,} vertices, "
        f"{limits.pixels:,} pixels a side and {limits.marks:,} marks."
    )
    otherwise = "Or try --format dot."
    raise too_large(tree.shape, cause, limits.vertices, otherwise, lambda t: bool(page_of(t)))
