"""Run `minmax tree --browse` on the terminal. `tree/command.py` calls `browse`.

A *browser* decides what the screen shows and what each key does. The session connects it to the
terminal, and keeps the user's *location* in the tree. It also gives the browser time to *search*,
that is, to work out the values of the positions on the screen.

The main loop draws the screen, searches until a key arrives, and passes that key to the browser.
Solving a position can take minutes, but a key must never wait long. There are no threads. Instead,
the engine's clock calls the session at every position in a search, and the session raises
`SearchInterrupted` when the search must stop. The browser catches that exception, and tries again
later. The engine keeps what it has proved, so little work is lost.
"""

from collections.abc import Sequence
from math import inf
from time import monotonic
from typing import Any

from minmax_cli.cli.arguments import Arguments, command_line
from minmax_cli.engine.clock import Clock, SearchInterrupted
from minmax_cli.engine.engine import create_engine
from minmax_cli.engine.history import History
from minmax_cli.errors import reject_if
from minmax_cli.game import AnyMove
from minmax_cli.tree.browser.browser import Browser, browser_lines
from minmax_cli.tree.browser.search_browser import SearchBrowser
from minmax_cli.tree.browser.tree_browser import TreeBrowser
from minmax_cli.tree.partial_tree import PartialTree
from minmax_cli.tree.view import Keep, View
from minmax_cli.ui.full_screen import FullScreen, has_full_screen
from minmax_cli.ui.keyboard import END_OF_INPUT
from minmax_cli.ui.output import Status, write_lines

# Handling a key may spend this long on searching.
KEY_SEARCH_SECONDS = 0.08
# Drawing the screen may spend this long on searching.
DRAW_SEARCH_SECONDS = 0.04
# While we search and wait for a key, the screen is redrawn this often.
REDRAW_SECONDS = 0.1
# While we search and wait for a key, the keyboard is checked this often.
KEYBOARD_CHECK_SECONDS = 0.005

QUIT_KEYS = ("q", "Q", END_OF_INPUT)


def browse(arguments: Arguments, history: History, view: View) -> Status:
    """Run the browser until the user quits, and then print a `minmax tree` command.

    That command draws the tree below the vertex at which the user stopped.
    """
    reject_if(
        not has_full_screen(),
        "--browse needs a full-screen terminal for its input and output, not a pipe.\n"
        "Leave out --browse. Use --levels or --moves to see more of the tree.",
    )
    # By default the whole tree can be browsed. But --eval estimates the values on the last level,
    # so the tree must have a last level. We then leave the depth for `PartialTree` to choose.
    if view.depth is None and not view.heuristic:
        view = view._replace(depth=inf)

    session = Session(FullScreen(), arguments.time_limit)
    tree = PartialTree(history, create_engine(history.game, session.clock), view)
    # A user can type a tree with estimates on its vertices, for --eval to use. This call raises
    # InputError if a needed estimate is missing.
    tree.require_estimates()
    browser: Browser[Any] = SearchBrowser(tree) if view.shows_search else TreeBrowser(tree)
    try:
        with history.game.timed_by(session.clock):
            session.run(browser)
    except KeyboardInterrupt:
        _print_command_for_vertex(arguments, *browser.current_vertex(session.location))
        raise
    _print_command_for_vertex(arguments, *browser.current_vertex(session.location))
    return Status.DONE


class Session:
    """Connects a browser to the keyboard and the screen, and decides when searches must stop.

    Handling a key or drawing the screen may start a search. The user has to wait for such a search,
    so it stops at `_deadline`. A *background* search runs while we wait for the next key. It has no
    deadline, and stops when a key arrives.
    """

    def __init__(self, screen: FullScreen, time_limit: float) -> None:
        self.screen = screen
        self.keyboard = screen.keyboard
        self.clock = Clock(time_limit, self._interrupt_search_if_needed)
        # Normally a clock also stops any drawing soon after the time limit. But the browser must be
        # able to draw however long the user stays.
        self.clock.enforces_grace_period = False
        # On a large board, searching one position (a *node*) can take milliseconds. We want to
        # notice a key quickly, so the clock must call us at every node.
        self.clock.nodes_between_checks = 1
        #: When the current search must stop, as a time from `monotonic`. Infinity means never.
        self._deadline = inf
        #: When the current search should next look for a key. Infinity means never.
        self._next_keyboard_check = inf
        self._shows_key_help = False
        #: Where the user is. `run` sets this field, and the browser decides its type.
        self.location: Any

    def run(self, browser: Browser[Any]) -> None:
        """Run until the user quits. Afterwards, `location` says where the user was."""
        self.location = browser.start
        with self.keyboard.take_over_terminal():
            while True:
                self._draw(browser)
                if self._can_search(browser):
                    self._search_in_background(browser)
                # With nothing to search for, wait as long as it takes for a key.
                elif self.keyboard.has_keys(wait=None):
                    wants_to_continue = self._handle_keys(browser)
                    if not wants_to_continue:
                        return

    def _can_search(self, browser: Browser[Any]) -> bool:
        """Return whether the browser has searching left to do, and no key is waiting."""
        return browser.is_busy(self.location) and not self.keyboard.has_keys()

    def _draw(self, browser: Browser[Any]) -> None:
        self._limit_searches_to(DRAW_SEARCH_SECONDS)
        lines = browser_lines(browser, self.location, self.screen.console(), self._shows_key_help)
        self.screen.show(lines)

    def _search_in_background(self, browser: Browser[Any]) -> None:
        """Let the browser search until it finishes, a key arrives, or it is time to redraw."""
        self._deadline = inf
        # The moment 0 has passed, so the keyboard is checked at the first node.
        self._next_keyboard_check = 0
        next_redraw = monotonic() + REDRAW_SECONDS
        while monotonic() < next_redraw and self._can_search(browser):
            self.location = browser.work(self.location)

    def _handle_keys(self, browser: Browser[Any]) -> bool:
        """Act on every key that has arrived. Return False if one of them is a key that quits."""
        # --time-limit counts from the latest key.
        self.clock.restart()
        self._limit_searches_to(KEY_SEARCH_SECONDS)
        for key in self.screen.take_keys():
            if key in QUIT_KEYS:
                return False
            if self._shows_key_help:  # Any key closes the help, and does nothing else.
                self._shows_key_help = False
            elif key == "?":
                self._shows_key_help = True
            else:
                self._press(browser, key)
        return True

    def _press(self, browser: Browser[Any], key: str) -> None:
        """Pass one key to the browser.

        Several keys may arrive together, and each should get KEY_SEARCH_SECONDS for its searches.
        So if this key is handled in time, we give back the time that it used, by moving the
        deadline. But if this key misses the deadline, the position is hard. The remaining keys then
        get no time to search.
        """
        started = monotonic()
        self.location = browser.press(self.location, key)
        finished = monotonic()
        seconds_used = finished - started
        if finished < self._deadline:
            self._deadline += seconds_used

    def _limit_searches_to(self, seconds: float) -> None:
        """Make searches stop after this many seconds from now, and not when a key arrives."""
        self._deadline = monotonic() + seconds
        self._next_keyboard_check = inf

    def _interrupt_search_if_needed(self, _seconds: float, _nodes: int) -> None:
        """Stop the search if its deadline has passed or a key has arrived. The clock calls this."""
        now = monotonic()
        if now > self._deadline:
            raise SearchInterrupted
        if now > self._next_keyboard_check:
            self._next_keyboard_check = now + KEYBOARD_CHECK_SECONDS
            if self.keyboard.has_keys():
                raise SearchInterrupted


def _print_command_for_vertex(
    arguments: Arguments, tree: PartialTree, path: Sequence[AnyMove]
) -> None:
    """Print the `minmax tree` command that draws the tree below the vertex at the end of `path`."""
    view = tree.view
    levels_left = None
    if tree.depth < inf:
        # The levels are numbered from 0, so the tree has `depth + 1` levels. The command leaves out
        # the `len(path)` levels above the new root.
        levels_left = int(tree.depth) + 1 - len(path)
    flags = {
        "--levels": levels_left,
        "--symmetry": view.symmetry,
        "--keep": None if view.keep is Keep.ALL else view.keep.value,
        "--eval": view.heuristic.option if view.heuristic else None,
        # `command_line` would copy --bounds from the user's own command, but None prevents that.
        # --bounds needs --alpha-beta, and the printed command never has --alpha-beta.
        "--bounds": None,
    }
    write_lines([command_line("tree", arguments, tree.history_after(path), flags)])
