"""Show an interactive screen that fills the terminal.

The command `minmax play`, the tree browser and the quiz each describe a screen as a `Frame`, which
has a heading, a body and a footer. `frame_lines` turns the frame into lines of text, and
`FullScreen` writes the lines and reads the user's keys.
"""

import sys
from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size
from rich.console import RenderableType
from rich.control import Control
from rich.segment import ControlType
from rich.text import Text

from minmax_cli.ui import shell
from minmax_cli.ui.console import ThemedConsole
from minmax_cli.ui.keyboard import PosixKeyboard, WindowsKeyboard
from minmax_cli.ui.keys import REDRAW
from minmax_cli.ui.output import stdout, write
from minmax_cli.ui.tables import indented

# The terminal's mode 2 erases the whole line.
ERASE_LINE = Control((ControlType.ERASE_IN_LINE, 2))
# The margin on the left of the screen.
INDENT = 1
# The heading, and the blank line below it.
HEADING_LINES = 2
HEADING_GAP = "  "
ELLIPSIS = "..."


class Frame(NamedTuple):
    """The contents of one screen."""

    #: The text on the left of the heading.
    title: str
    #: The text on the right of the heading, such as the score.
    status: str
    body: RenderableType
    #: The lines at the bottom, such as a list of the keys.
    footer: Sequence[Text]


def frame_lines(console: ThemedConsole, frame: Frame) -> list[str]:
    """Render a frame as one string for each line of the window.

    A body that is too tall is cut off, so that the footer is always visible.
    """
    body_height = max(console.height - HEADING_LINES - len(frame.footer), 0)
    lines = _render_to_height(console, _heading(console, frame), HEADING_LINES)
    lines += _render_to_height(console, frame.body, body_height)
    for text in frame.footer:
        lines += _render_to_height(console, text, 1)
    # In a very short window, even the heading gives way to the footer.
    return lines[-console.height :]


def _heading(console: ThemedConsole, frame: Frame) -> Text:
    """Draw the title on the left and the status on the right, shortening the title to fit."""
    title = console.safe(frame.title)
    status = console.safe(frame.status)
    title_width = console.width - 2 * INDENT - len(HEADING_GAP) - cell_len(status)
    title_width = max(title_width, len(ELLIPSIS))
    if cell_len(title) > title_width:
        # A title may list the moves so far. We keep its end, which has the latest moves. Rich can
        # only cut off the end of a text, so we reverse the title, cut it, and reverse it again.
        title = ELLIPSIS + set_cell_size(title[::-1], title_width - len(ELLIPSIS))[::-1]
    padded_title = set_cell_size(title, title_width)
    return Text.assemble(console.text(padded_title, "strong"), HEADING_GAP, status)


def _render_to_height(console: ThemedConsole, renderable: RenderableType, height: int) -> list[str]:
    """Render exactly `height` lines, by dropping lines or adding blank ones at the end."""
    rendered = console.render_lines(indented(renderable, INDENT), pad=False)
    lines = [console.to_ansi(line).rstrip() for line in rendered[:height]]
    return lines + [""] * (height - len(lines))


def has_full_screen() -> bool:
    """Return whether input and output are both a terminal, and its cursor can be moved."""
    is_terminal = sys.stdin is not None and sys.stdin.isatty() and stdout().isatty()
    return is_terminal and ThemedConsole(stdout()).can_move_cursor


class FullScreen:
    """The terminal's screen and keyboard.

    Use it like this:

        screen = FullScreen()
        with screen.keyboard.take_over_terminal():
            screen.show(lines)
    """

    def __init__(self, with_mouse: bool = False) -> None:
        self.keyboard = WindowsKeyboard() if shell.on_windows() else PosixKeyboard(with_mouse)
        self._shown_lines: Sequence[str] = ()

    def console(self) -> ThemedConsole:
        """Return a new console of the window's present size, since the user may have resized it."""
        return ThemedConsole(stdout(), size=self.keyboard.size())

    def show(self, lines: Sequence[str]) -> None:
        """Replace the whole screen with these lines, unless it shows them already."""
        if lines == self._shown_lines:
            return
        _, height = self.keyboard.size()
        output = []
        for row in range(height):
            line = lines[row] if row < len(lines) else ""
            output.append(f"{Control.move_to(0, row)}{ERASE_LINE}{line}")
        write("".join(output))
        self._shown_lines = lines

    def take_keys(self) -> list[str]:
        """Return the keys that were pressed since the last call, as `keys.py` names them."""
        keys = self.keyboard.take_keys()
        if REDRAW in keys:
            # The screen was resized or disturbed, so the next `show` must draw it again.
            self._shown_lines = ()
        # A key that we do not know has an empty name.
        return [key for key in keys if key not in ("", REDRAW)]
