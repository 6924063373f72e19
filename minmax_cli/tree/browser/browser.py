"""Define `Browser`, the interface of `tree --browse`, and draw the heading and footer of its pages.

`TreeBrowser` and `SearchBrowser` implement the interface.

A *location* says where the user is in a browser, for example at which vertex. Each browser has its
own type of location. A browser does not store the current location, and does no input or output.
`session.py` keeps the location and passes it to the browser's methods. Tests do the same, so they
need no terminal.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Generic, NamedTuple, TypeVar

from rich.console import RenderableType

from minmax_cli.game import AnyMove
from minmax_cli.tree.partial_tree import PartialTree
from minmax_cli.ui.console import ThemedConsole
from minmax_cli.ui.full_screen import HEADING_LINES, Frame, frame_lines
from minmax_cli.ui.tables import Column, table

Location = TypeVar("Location")

MIN_WIDTH = 80
MIN_HEIGHT = 24
# The lines that a browser cannot use for a page's body: the heading, and the footer of one line.
FRAME_LINES = HEADING_LINES + 1


class Page(NamedTuple):
    """What a browser shows at one location."""

    #: The left end of the heading.
    title: str
    #: The right end of the heading.
    status: str
    body: RenderableType


class Browser(Generic[Location], ABC):
    """Decides where each key leads, and what the screen shows there."""

    #: The location at which the browser opens.
    start: Location
    #: The most important keys, on one line for the footer. This module adds "?" and "q".
    footer_keys: str
    #: Each key with what it does, for the help screen. Here too, this module adds "?" and "q".
    key_help: Mapping[str, str]

    @abstractmethod
    def press(self, location: Location, key: str) -> Location:
        """Return the location after a key. A key is one character, or a name such as "up"."""

    @abstractmethod
    def draw(self, location: Location, console: ThemedConsole) -> Page:
        """Draw the location with whatever is known so far, without waiting for a long search."""

    @abstractmethod
    def is_busy(self, location: Location) -> bool:
        """Check whether calling `work` could add something to the page that was last drawn."""

    @abstractmethod
    def work(self, location: Location) -> Location:
        """Search for a short time, and return the location afterwards.

        The location may change. For example, in `SearchBrowser` the user can ask to go to the last
        step of a search, and each call then moves some steps closer.
        """

    @abstractmethod
    def current_vertex(self, location: Location) -> tuple[PartialTree, Sequence[AnyMove]]:
        """Return the tree that is shown, and the moves from its root to the current vertex."""


def browser_lines(
    browser: Browser[Location], location: Location, console: ThemedConsole, shows_key_help: bool
) -> list[str]:
    """Draw the whole screen, as one string for each line of the terminal."""
    if console.width < MIN_WIDTH or console.height < MIN_HEIGHT:
        message = f"Make the window at least {MIN_WIDTH}x{MIN_HEIGHT}, or press q."
        return console.lines(console.text(message))[: console.height]
    if shows_key_help:
        return frame_lines(console, _key_help_frame(console, browser.key_help))

    page = browser.draw(location, console)
    footer = console.text(f"{browser.footer_keys}   ? keys   q quit", "faint")
    return frame_lines(console, Frame(page.title, page.status, page.body, [footer]))


def _key_help_frame(console: ThemedConsole, key_help: Mapping[str, str]) -> Frame:
    all_keys = {
        **key_help,
        "?": "show this list",
        "q": "quit, and print a command that draws this vertex",
    }
    keys = Column("", [console.text(key, "strong") for key in all_keys])
    meanings = Column("", [console.text(meaning) for meaning in all_keys.values()])
    footer = console.text("Press any key to go back.", "faint")
    return Frame("Keys", "", table(console, [keys], meanings), [footer])
