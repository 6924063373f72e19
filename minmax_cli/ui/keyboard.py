"""Take over the terminal for a full screen, read its keys, and restore it afterwards.

A *full screen* is a view that fills the terminal's window, as an editor does. An *escape sequence*
is a series of characters, starting with Esc, that the terminal sends for one key such as an arrow.

`full_screen.py` chooses the `Keyboard` that suits the system. On POSIX the terminal stays in
*cbreak mode* the whole time, which means that each key arrives at once and is not echoed. The
terminal then does no line editing, so a prompt applies each key to its text with `edit_line`.

On POSIX we cannot simply use `click.getchar`. It would join keys that are typed quickly, split an
escape sequence that arrives slowly, and echo whatever is typed during a search.
"""

import codecs
import os
import select
import signal
import sys
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from importlib import import_module

import click

from minmax_cli.ui.keys import ESCAPE, REDRAW, key_name, split_keys
from minmax_cli.ui.output import stdout

# ENTER_FULL_SCREEN switches to the terminal's alternate screen, hides the cursor and turns off line
# wrapping. LEAVE_FULL_SCREEN resets the colours and undoes all three.
ENTER_FULL_SCREEN = "\x1b[?1049h\x1b[?25l\x1b[?7l"
LEAVE_FULL_SCREEN = "\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l"
# MOUSE_ON asks the terminal to report clicks, in the format that works in a window of any width.
MOUSE_ON = "\x1b[?1000h\x1b[?1006h"
MOUSE_OFF = "\x1b[?1006l\x1b[?1000l"

END_OF_INPUT = "\x04"  # Ctrl-D
CLEAR_LINE = "\x15"  # Ctrl-U

# How long we wait for the rest of an escape sequence. After a lone Esc we wait only briefly,
# because the user may have pressed the Esc key itself. Once more of a sequence has arrived, we know
# that the rest is coming, and can wait longer.
WAIT_AFTER_ESCAPE_SECONDS = 0.03
WAIT_IN_SEQUENCE_SECONDS = 0.5

# Windows sends a special key as two characters, and the second one identifies the key.
WINDOWS_KEY_NAMES = {"H": "up", "P": "down", "M": "right", "K": "left", "G": "home", "O": "end"}
WINDOWS_POLL_SECONDS = 0.02


class Keyboard(ABC):
    """The source of keys for a full screen. It also switches the terminal to that screen."""

    def __init__(self, with_mouse: bool) -> None:
        """With `with_mouse`, clicks are reported as keys, and the user cannot select text."""
        self._enter_codes = ENTER_FULL_SCREEN
        self._leave_codes = LEAVE_FULL_SCREEN
        if with_mouse:
            self._enter_codes = ENTER_FULL_SCREEN + MOUSE_ON
            self._leave_codes = MOUSE_OFF + LEAVE_FULL_SCREEN
        self._output = stdout().fileno()

    def size(self) -> tuple[int, int]:
        """Return the window's size as (columns, lines)."""
        size = os.get_terminal_size(self._output)
        if size.columns == 0:
            # The terminal does not know its size, so we assume the usual one.
            return 80, 24
        return size.columns, size.lines

    def _write(self, codes: str) -> None:
        """Write without Python's buffer, which is not safe to use from a signal handler."""
        os.write(self._output, codes.encode())

    @abstractmethod
    def take_over_terminal(self) -> AbstractContextManager[None]:
        """Switch to the full screen for the length of a `with` block."""

    @abstractmethod
    def has_keys(self, wait: float | None = 0) -> bool:
        """Return whether a key is waiting, or the screen needs to be drawn again.

        By default this method returns at once. With `wait=None`, it waits until the answer is True.
        """

    @abstractmethod
    def take_keys(self) -> list[str]:
        """Return the names of all the keys that are waiting.

        The list includes REDRAW, as if it were a key, when the screen may need to be drawn again.
        """


class WindowsKeyboard(Keyboard):
    """Polls the Windows console for keys. It reports no clicks, since `msvcrt` cannot read them."""

    def __init__(self) -> None:
        super().__init__(with_mouse=False)
        self._is_key_waiting: Callable[[], bool] = import_module("msvcrt").kbhit
        self._last_size = self.size()

    @contextmanager
    def take_over_terminal(self) -> Iterator[None]:
        self._write(self._enter_codes)
        try:
            yield
        finally:
            self._write(self._leave_codes)

    def has_keys(self, wait: float | None = 0) -> bool:
        """Poll for a key or a resize. Any `wait` other than None is treated as 0."""
        while not self._is_key_waiting() and self.size() == self._last_size:
            if wait is not None:
                return False
            time.sleep(WINDOWS_POLL_SECONDS)
        return True

    def take_keys(self) -> list[str]:
        self._last_size = self.size()
        # Windows sends no signal when the window is resized, so we always ask for a redraw.
        keys = [REDRAW]
        while self._is_key_waiting():
            key = click.getchar()
            is_special_key = len(key) == 2
            if is_special_key:
                keys.append(WINDOWS_KEY_NAMES.get(key[1], ""))
            else:
                keys.append(key_name(key))
        return keys


class PosixKeyboard(Keyboard):
    """Waits for keys with `select`, on Linux and macOS.

    A signal, such as the one for a resized window, must also end the wait. So each signal writes a
    byte to a *wake-up pipe*, and `select` watches that pipe as well as the keyboard.

    `termios` and `tty` are imported inside the methods, because Windows does not have them.
    """

    def __init__(self, with_mouse: bool) -> None:
        super().__init__(with_mouse)
        self._input = sys.stdin.fileno()
        self._decoder = codecs.getincrementaldecoder(sys.stdin.encoding)("replace")
        self._unfinished_sequence = ""

    @contextmanager
    def take_over_terminal(self) -> Iterator[None]:
        import termios

        self._original_modes = termios.tcgetattr(self._input)
        self._wakeup_reader, self._wakeup_writer = os.pipe()
        os.set_blocking(self._wakeup_writer, False)

        # SIGWINCH means that the window was resized. The other four signals suspend or end the
        # program. We leave any of those alone if it is ignored or already has a handler.
        old_handlers = {signal.SIGWINCH: signal.signal(signal.SIGWINCH, self._request_redraw)}
        for number in signal.SIGTSTP, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT:
            if signal.getsignal(number) == signal.SIG_DFL:
                old_handlers[number] = signal.signal(number, self._suspend_or_exit)
        # Python delays a signal's handler until the next step of Python code. So if a signal came
        # just as `select` was starting, the handler would not run until the user pressed a key.
        # `set_wakeup_fd` makes every signal write to the pipe at once, which ends the wait.
        old_wakeup = signal.set_wakeup_fd(self._wakeup_writer, warn_on_full_buffer=False)
        try:
            self._enter_full_screen()
            yield
        finally:
            self._restore_terminal()
            for number, handler in old_handlers.items():
                signal.signal(number, handler)
            signal.set_wakeup_fd(old_wakeup)
            os.close(self._wakeup_reader)
            os.close(self._wakeup_writer)

    def has_keys(self, wait: float | None = 0) -> bool:
        return bool(_readable([self._input, self._wakeup_reader], wait))

    def take_keys(self) -> list[str]:
        keys = []
        ready = _readable([self._input, self._wakeup_reader], wait=0)
        if self._wakeup_reader in ready:
            os.read(self._wakeup_reader, 1024)  # Empty the pipe. What it holds does not matter.
            keys.append(REDRAW)
        if self._input in ready:
            keys += self._read_keys()
        return keys

    def _read_keys(self) -> list[str]:
        """Read the input that is waiting, and keep any incomplete escape sequence for next time."""
        data = os.read(self._input, 4096)
        # Reading no bytes means that the input has closed, which we report as Ctrl-D.
        typed = self._decoder.decode(data) if data else END_OF_INPUT
        keys, self._unfinished_sequence = split_keys(self._unfinished_sequence + typed)
        if not self._unfinished_sequence:
            return keys

        may_be_escape_key = self._unfinished_sequence.endswith(ESCAPE)
        wait = WAIT_AFTER_ESCAPE_SECONDS if may_be_escape_key else WAIT_IN_SEQUENCE_SECONDS
        if not _readable([self._input], wait):
            # Nothing more came, so this was the Esc key or a broken sequence.
            self._unfinished_sequence = ""
            if may_be_escape_key:
                keys.append(ESCAPE)
        return keys

    def _enter_full_screen(self) -> None:
        import termios
        import tty

        # TCSANOW keeps any keys that the user has already typed.
        tty.setcbreak(self._input, termios.TCSANOW)
        self._write(self._enter_codes)

    def _restore_terminal(self) -> None:
        import termios

        # Either step can fail if the user has closed the terminal.
        with suppress(OSError, termios.error):
            self._write(self._leave_codes)
        with suppress(OSError, termios.error):
            termios.tcsetattr(self._input, termios.TCSANOW, self._original_modes)

    def _request_redraw(self, _number: int, _frame: object) -> None:
        """Write to the wake-up pipe, which `take_keys` reports as REDRAW."""
        # If the pipe is full, a redraw has already been requested.
        with suppress(BlockingIOError):
            os.write(self._wakeup_writer, b".")

    def _suspend_or_exit(self, number: int, frame: object) -> None:
        """Restore the terminal, and then let the signal have its usual effect."""
        self._restore_terminal()
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)
        # We get here only after Ctrl-Z, when the user resumes the program.
        signal.signal(number, self._suspend_or_exit)
        self._enter_full_screen()
        self._request_redraw(number, frame)


def _readable(descriptors: list[int], wait: float | None) -> list[int]:
    """Return the descriptors that have input, after waiting up to `wait` seconds for some."""
    readable, _, _ = select.select(descriptors, [], [], wait)
    return readable


def edit_line(typed: str, key: str, longest: int) -> str:
    """Apply one key to a line that the user is typing, and return the new line.

    Esc and Ctrl-U clear the line. The line never grows beyond `longest` characters.
    """
    if key == "backspace":
        return typed[:-1]
    if key in (ESCAPE, CLEAR_LINE):
        return ""
    if len(key) == 1 and key.isprintable():
        return (typed + key).lstrip()[:longest]
    return typed
