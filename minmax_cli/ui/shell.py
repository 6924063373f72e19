"""What differs between systems: their consoles, and how their shells quote."""

import errno
import re
import shlex
import sys
from collections.abc import Iterable

# As the Windows API numbers them.
STANDARD_OUTPUT, STANDARD_ERROR = -11, -12
VIRTUAL_TERMINAL_PROCESSING = 4


def on_windows() -> bool:
    return sys.platform == "win32"


def ask_for_escape_codes() -> None:
    """The classic console of Windows obeys them only once a program has asked it to."""
    if sys.platform != "win32":
        return
    import ctypes
    from ctypes import wintypes

    kernel = ctypes.WinDLL("kernel32")
    kernel.GetStdHandle.restype = wintypes.HANDLE
    for stream in STANDARD_OUTPUT, STANDARD_ERROR:
        handle, mode = wintypes.HANDLE(kernel.GetStdHandle(stream)), wintypes.DWORD()
        if kernel.GetConsoleMode(handle, ctypes.byref(mode)):
            kernel.SetConsoleMode(handle, mode.value | VIRTUAL_TERMINAL_PROCESSING)


def join(words: Iterable[str]) -> str:
    """A command line that gives a program just these words."""
    return " ".join(map(_quoted_for_windows if on_windows() else shlex.quote, words))


def _quoted_for_windows(word: str) -> str:
    if re.fullmatch(r"[\w./:+-]+", word):
        return word
    from subprocess import list2cmdline

    # It quotes only a word with a space in it, so it is lent one.
    quoted = list2cmdline([f" {word}"]).replace(" ", "", 1)
    if not re.search('["%!$`“”„]', word):
        return quoted  # for cmd and PowerShell alike
    # No quotes keep these from both shells. In cmd a caret does, before each sign.
    return re.sub(r"[^\w\\]", r"^\g<0>", quoted)


def without_single_quotes(argument: str) -> str:
    """cmd passes on the single quotes that other shells take off."""
    quoted = re.fullmatch(r"'([^']*)'|'([\[({].*[])}])'", argument)
    return (quoted[2] or quoted[1]) if quoted else argument


def is_closed_pipe(error: OSError) -> bool:
    closed_on_windows = on_windows() and error.errno == errno.EINVAL and error.filename is None
    return isinstance(error, BrokenPipeError) or closed_on_windows


def split(command: str) -> list[str]:
    """The words of a command line. Raises ValueError if a quote is left open."""
    if not on_windows():
        return shlex.split(command)
    return [without_single_quotes(word).strip('"') for word in shlex.split(command, posix=False)]
