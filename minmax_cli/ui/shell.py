"""Handle the differences between POSIX and Windows: shell quoting, consoles and closed pipes.

Every command that we suggest goes through `join`, so that the user can paste it into their shell.
"""

import errno
import re
import shlex
import sys
from collections.abc import Iterable

# These numbers are constants of the Windows API.
STD_OUTPUT_HANDLE = -11
STD_ERROR_HANDLE = -12
ENABLE_VIRTUAL_TERMINAL_PROCESSING = 4

# A word that needs no quotes on Windows, such as X.O/.X./..O or --levels.
PLAIN_WINDOWS_WORD = r"[\w./:+-]+"
# A character that cmd or PowerShell treats specially even inside double quotes.
SPECIAL_INSIDE_QUOTES = '["%!$`“”„]'
# An argument in single quotes that has no other single quote in it, such as 'X.O .X. ..O'.
SINGLE_QUOTED_TEXT = r"'([^']*)'"
OPENING_BRACKET = r"[\[({]"
CLOSING_BRACKET = r"[\])}]"
# A tree or a list in single quotes, which may have more quotes inside, such as `'['a', 'b']'`.
SINGLE_QUOTED_BRACKETS = rf"'({OPENING_BRACKET}.*{CLOSING_BRACKET})'"


def on_windows() -> bool:
    return sys.platform == "win32"


def enable_escape_codes() -> None:
    """Turn on colours and cursor movement. The classic Windows console starts without them."""
    # We test `sys.platform` directly, so that mypy knows that the rest runs only on Windows.
    if sys.platform != "win32":
        return
    import ctypes
    from ctypes import wintypes

    kernel = ctypes.WinDLL("kernel32")
    kernel.GetStdHandle.restype = wintypes.HANDLE
    for stream in STD_OUTPUT_HANDLE, STD_ERROR_HANDLE:
        handle = wintypes.HANDLE(kernel.GetStdHandle(stream))
        mode = wintypes.DWORD()
        if kernel.GetConsoleMode(handle, ctypes.byref(mode)):
            kernel.SetConsoleMode(handle, mode.value | ENABLE_VIRTUAL_TERMINAL_PROCESSING)


def is_closed_pipe(error: OSError) -> bool:
    """Return whether a write failed because its reader has gone, as in `minmax tree | head`."""
    if isinstance(error, BrokenPipeError):
        return True
    # Windows reports a closed pipe as "invalid argument". Opening a file with a bad name gives the
    # same error, but then `error.filename` is set.
    return on_windows() and error.errno == errno.EINVAL and error.filename is None


def join(words: Iterable[str]) -> str:
    """Quote and join words, so that the user's shell would split the result into the same words."""
    quote = _quote_for_windows if on_windows() else shlex.quote
    return " ".join(map(quote, words))


def _quote_for_windows(word: str) -> str:
    if re.fullmatch(PLAIN_WINDOWS_WORD, word):
        return word
    from subprocess import list2cmdline

    # We always want quotes here, but list2cmdline quotes a word only if it contains a space. So we
    # add a space, and then remove it.
    quoted = list2cmdline([f" {word}"]).replace(" ", "", 1)
    if not re.search(SPECIAL_INSIDE_QUOTES, word):
        # Double quotes work in both cmd and PowerShell.
        return quoted
    # cmd and PowerShell would need different escapes for this word, so we write for cmd. There, ^
    # escapes the next character. We put a ^ before everything except letters, digits, underscores
    # and backslashes.
    return re.sub(r"[^\w\\]", r"^\g<0>", quoted)


def split(command: str) -> list[str]:
    """Split a command line into words. Raises ValueError if a quote is not closed."""
    if not on_windows():
        return shlex.split(command)
    # With posix=False, a backslash stays a part of a path. The quotes stay too, so we remove them.
    return [without_single_quotes(word).strip('"') for word in shlex.split(command, posix=False)]


def without_single_quotes(argument: str) -> str:
    """Remove the single quotes around an argument. Other shells remove them, but cmd does not."""
    for pattern in SINGLE_QUOTED_TEXT, SINGLE_QUOTED_BRACKETS:
        if match := re.fullmatch(pattern, argument):
            return match[1]
    return argument
