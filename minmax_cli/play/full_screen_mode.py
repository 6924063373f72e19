"""Play a match on the full screen of a terminal.

This module has the main loop, and is the only part of the mode that touches the terminal. Each
pass of the loop draws the screen (`screen.py`), and then either runs a search or hands one key to
the controller (`controller.py`).
"""

from collections import deque

from minmax_cli.engine.clock import SearchInterrupted
from minmax_cli.play.controller import Controller
from minmax_cli.play.match import Match
from minmax_cli.play.screen import cell_at, draw_final_position, draw_screen
from minmax_cli.ui.console import ThemedConsole
from minmax_cli.ui.full_screen import FullScreen, frame_lines
from minmax_cli.ui.keyboard import END_OF_INPUT
from minmax_cli.ui.output import stdout, write_lines

# How often a long search checks the keyboard and updates its "Thinking..." line.
REFRESH_SECONDS = 0.2


class FullScreenMode:
    """Connects the keyboard, the mouse and the screen to a `Controller`."""

    def __init__(self, match: Match, shows_hints: bool) -> None:
        self._controller = Controller(match, shows_hints)
        self._screen = FullScreen(with_mouse=True)
        #: Keys that have been read from the terminal, but not yet handled.
        self._waiting_keys: deque[str] = deque()
        #: When the screen was last updated, in seconds since the current search began.
        self._last_refresh_seconds = 0.0
        match.engine.clock.report = self._refresh_during_search

    def run(self) -> None:
        """Play until the user quits, and then print the last position on the normal screen."""
        try:
            with self._screen.keyboard.take_over_terminal():
                self._main_loop()
        except KeyboardInterrupt:
            self._print_final_position()
            raise
        self._print_final_position()

    def _main_loop(self) -> None:
        controller = self._controller
        while not controller.wants_to_quit:
            # Drawing is skipped while keys are waiting, so fast typing is not slowed down.
            if not self._waiting_keys:
                self._draw()

            if controller.is_busy:
                self._run_search()
            elif self._waiting_keys:
                self._handle_key(self._waiting_keys.popleft())
            else:
                self._wait_for_keys()

    def _wait_for_keys(self) -> None:
        # With `wait=None`, `has_keys` blocks until a key comes. We do not need its result.
        self._screen.keyboard.has_keys(wait=None)
        self._waiting_keys += self._screen.take_keys()

    def _handle_key(self, key: str) -> None:
        """Pass a key to the controller. A mouse click arrives as a key such as "click 12 5"."""
        controller = self._controller
        if key == END_OF_INPUT:
            controller.wants_to_quit = True
        elif key.startswith("click "):
            _, x, y = key.split()
            controller.click(cell_at(self._screen.console(), controller, int(x), int(y)))
        else:
            controller.press(key)

    def _run_search(self) -> None:
        self._last_refresh_seconds = 0
        try:
            self._controller.work()
        except SearchInterrupted:
            self._controller.wants_to_quit = True

    def _refresh_during_search(self, seconds: float, _nodes: int) -> None:
        """Show how long the search has taken, and interrupt the search if the user has quit.

        The clock calls this method many times during a search. Any other keys that the user types
        are kept until the search ends.
        """
        if not self._controller.is_busy:
            # We are inside `_draw`, which may run a very short search to explain the move under the
            # cursor. We must not draw again in the middle of a drawing.
            return
        if seconds < self._last_refresh_seconds + REFRESH_SECONDS:
            return
        self._last_refresh_seconds = seconds
        self._waiting_keys += self._screen.take_keys()
        if self._has_typed_quit():
            raise SearchInterrupted
        self._draw(thinking_seconds=seconds)

    def _has_typed_quit(self) -> bool:
        """Return whether the keys that were typed during a search ask to quit."""
        keys = list(self._waiting_keys)
        if END_OF_INPUT in keys:
            return True
        # "q" quits at once, unless it may be the start of a move. It then needs Enter as well.
        if self._controller.is_hotkey("q"):
            return keys[:1] == ["q"]
        return keys[:2] == ["q", "enter"]

    def _draw(self, thinking_seconds: float | None = None) -> None:
        console = self._screen.console()
        frame = draw_screen(console, self._controller, thinking_seconds)
        self._screen.show(frame_lines(console, frame))

    def _print_final_position(self) -> None:
        console = ThemedConsole(stdout())
        write_lines(console.lines(*draw_final_position(console, self._controller.match)))
