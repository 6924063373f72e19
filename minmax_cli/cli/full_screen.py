"""The screen that the browser and `play` draw on, with its keyboard."""

import sys
from collections.abc import Sequence

from minmax_cli.cli import shell
from minmax_cli.cli.keyboard import REDRAW, PosixKeyboard, WindowsKeyboard
from minmax_cli.cli.output import stdout
from minmax_cli.terminal.console import ThemedConsole


def has_full_screen() -> bool:
    """Whether both input and output are a terminal, and one that can move its cursor."""
    is_terminal = bool(sys.stdin) and sys.stdin.isatty() and stdout().isatty()
    return is_terminal and ThemedConsole(stdout()).can_move_cursor


class FullScreen:
    def __init__(self) -> None:
        self.keyboard = WindowsKeyboard() if shell.on_windows() else PosixKeyboard()
        self._shown: Sequence[str] = ()

    def console(self) -> ThemedConsole:
        """Measured each time, since the window may have been resized."""
        return ThemedConsole(stdout(), size=self.keyboard.size())

    def show(self, lines: Sequence[str]) -> None:
        if lines != self._shown:
            self.keyboard.show(lines)
            self._shown = lines

    def take_keys(self) -> list[str]:
        """The keys that have come. After a resize or Ctrl-Z, the next screen is drawn afresh."""
        keys = self.keyboard.take_keys()
        if REDRAW in keys:
            self._shown = ()
        return [key for key in keys if key and key != REDRAW]
