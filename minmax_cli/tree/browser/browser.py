"""What the two browsers share: their interface, and the screen around their pictures."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Generic, TypeVar

from rich.console import RenderableType

from minmax_cli.game import AnyMove
from minmax_cli.tree.partial_tree import PartialTree
from minmax_cli.ui.console import ThemedConsole
from minmax_cli.ui.full_screen import HEADING_LINES, Frame, frame_lines
from minmax_cli.ui.tables import Column, table

Location = TypeVar("Location")

LEAST_WIDTH, LEAST_HEIGHT = 80, 24
FRAME_LINES = HEADING_LINES + 1  # with the line of keys


class Browser(Generic[Location], ABC):
    """It turns a location and a key into a location, so it can be tested with no terminal."""

    start: Location
    #: Each key with what it does, in brief for the last line and in full for the list.
    brief_keys: str
    all_keys: Mapping[str, str]

    @abstractmethod
    def press(self, location: Location, key: str) -> Location:
        """A key is one character, or up, down, left, right or home."""

    @abstractmethod
    def draw(self, location: Location, console: ThemedConsole) -> tuple[str, str, RenderableType]:
        """The two ends of the heading, and the picture."""

    @abstractmethod
    def is_busy(self, location: Location) -> bool:
        """Whether `work` could add to what was last drawn."""

    @abstractmethod
    def work(self, location: Location) -> Location:
        """Search for a while."""

    @abstractmethod
    def focus(self, location: Location) -> tuple[PartialTree, Sequence[AnyMove]]:
        """The tree as it is being shown, and the moves to the vertex in focus."""


def browser_lines(
    browser: Browser[Location], location: Location, console: ThemedConsole, lists_keys: bool
) -> list[str]:
    """The whole screen."""
    if console.width < LEAST_WIDTH or console.height < LEAST_HEIGHT:
        request = f"Make the window at least {LEAST_WIDTH}x{LEAST_HEIGHT}, or press q."
        return console.lines(console.text(request))[: console.height]
    if lists_keys:
        keys = {**browser.all_keys, "?": "this list", "q": "quit, with a command for this vertex"}
        names = Column("", [console.text(key, "strong") for key in keys])
        body = table(console, [names], Column("", list(map(console.text, keys.values()))))
        return frame_lines(
            console, Frame("Keys", "", body, [console.text("Any key goes back.", "faint")])
        )
    foot = console.text(f"{browser.brief_keys}   ? keys   q quit", "faint")
    return frame_lines(console, Frame(*browser.draw(location, console), [foot]))
