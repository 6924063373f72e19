"""What the browsers share: their interface, and the lines above and below the picture."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, Generic, TypeVar

from rich.cells import cell_len, set_cell_size

from minmax_cli.analysis.shape import Shape
from minmax_cli.terminal.blocks import pad, table
from minmax_cli.terminal.screen import ESCAPE_CODE, FAINT, USUAL_SIZE, Screen, width_of

Place = TypeVar("Place")

ARROWS = {"h": "left", "j": "down", "k": "up", "l": "right"}
FRAME_LINES = 3  # a heading with a blank line under it, and the keys


class Browser(Generic[Place], ABC):
    start: Place
    #: Each key with what it does, in brief for the last line and in full for the list.
    brief_keys: str
    all_keys: Mapping[str, str]

    @abstractmethod
    def press(self, place: Place, key: str) -> Place:
        """A key is one character, or up, down, left, right or home."""

    @abstractmethod
    def draw(self, place: Place, screen: Screen) -> tuple[str, str, list[str]]:
        """The two ends of the heading, and the picture."""

    @abstractmethod
    def is_busy(self, place: Place) -> bool:
        """Whether `work` could add to what was last drawn."""

    @abstractmethod
    def work(self, place: Place) -> Place:
        """Search for a while."""

    @abstractmethod
    def focus(self, place: Place) -> tuple[Shape, Sequence[Any]]:
        """The tree as it is being shown, and the moves to the vertex in focus."""


def frame(browser: Browser[Place], place: Place, screen: Screen, lists_keys: bool) -> list[str]:
    """The whole screen."""
    if screen.width < USUAL_SIZE[0] or screen.height < USUAL_SIZE[1]:
        size = f"{USUAL_SIZE[0]}x{USUAL_SIZE[1]}"
        return list(screen.prose(f"Make the window at least {size}, or press q."))[: screen.height]
    if lists_keys:
        keys = {**browser.all_keys, "?": "this list", "q": "quit, with a command for this vertex"}
        rows = [[screen.paint(key, "bold"), meaning] for key, meaning in keys.items()]
        left, right, body = "Keys", "", [f" {line}" for line in table(rows, "<<", screen.width)]
        footer = "Any key goes back."
    else:
        left, right, body = browser.draw(place, screen)
        footer = f"{browser.brief_keys}   ? keys   q quit"
        footer = footer.translate(str.maketrans("←↓↑→", "hjkl")) if screen.plain else footer
    room = screen.width - 4 - cell_len(right := screen.safe(right))
    if cell_len(left := screen.safe(screen.box(left))) > room:
        left = "..." + set_cell_size(left[::-1], max(room - 3, 0))[::-1]
    heading = f" {screen.paint(pad(left, room), 'bold')}  {right}"
    body = (body + [""] * screen.height)[: screen.height - FRAME_LINES]
    lines = [heading, "", *body, " " + screen.paint(footer, FAINT)]
    return [cropped(line, screen.width).rstrip() for line in lines]


def cropped(line: str, width: int) -> str:
    """A painted line, cut short if need be."""
    if width_of(line) <= width:
        return line
    pieces, room = [], width - 3
    for piece in re.split(f"({ESCAPE_CODE.pattern})", line):
        if not piece.startswith("\x1b"):
            piece = set_cell_size(piece, min(cell_len(piece), room))
            room -= cell_len(piece)
        pieces.append(piece)
    return "".join(pieces) + "..."
