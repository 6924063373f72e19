"""Read the file that --file names, and write the file that -o names.

For reading, the path "-" means standard input. A failure to read is bad input, so it raises
InputError. A failure to write raises OSError, which `cli/app.py` turns into a message.

Output goes to a temporary file first. Once the temporary file is complete, it replaces the old
file. So a run that fails or is interrupted leaves the old file as it was. The exceptions are a
device, a pipe, and a file that is already open as a descriptor. We write to those directly.
"""

import errno
import io
import json
import os
import re
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from typing import Any, TextIO

from minmax_cli.errors import InputError
from minmax_cli.text import UNDECODED, excerpt
from minmax_cli.ui.signals import always_clean_up

# The most characters in one line of a file of positions, or in one line typed at a prompt.
MAX_LINE_LENGTH = 100_000
# A JSON array gets a higher limit, because it may hold all the positions on one line.
MAX_JSON_ARRAY_LENGTH = 32_000_000
# An error message shows at most this many characters of a path.
MAX_PATH_SHOWN = 80

# The start of a JSON array, such as `["X.O` or `[[1`.
JSON_ARRAY_START = r'\[+\s*[-"{\d]'
# A path that names an open file descriptor, such as /dev/fd/3 or /proc/self/fd/1.
DESCRIPTOR_PATH = r"/(?:dev|proc/\w+)/fd/(\d+)"

STDOUT_DESCRIPTOR = 1
STDERR_DESCRIPTOR = 2


def read_text(path: str, limit: int) -> str:
    """Read at most `limit` + 1 characters, so the caller can tell if the file is too long."""
    with _open_for_reading(path) as stream:
        return stream.read(limit + 1)


def read_lines(path: str) -> Iterator[str]:
    """Yield each line as soon as it arrives, without its line break.

    Raises InputError at the first line that is too long.
    """
    with _open_for_reading(path) as stream:
        while line := stream.readline(MAX_LINE_LENGTH + 1):
            limit = MAX_LINE_LENGTH
            if re.match(JSON_ARRAY_START, line):
                limit = MAX_JSON_ARRAY_LENGTH
                if not line.endswith("\n"):
                    # We have read only the start of the array, so read on up to the higher limit.
                    line += stream.readline(MAX_JSON_ARRAY_LENGTH - MAX_LINE_LENGTH)
            line = line.removesuffix("\n")
            if len(line) > limit:
                raise InputError(
                    f"A line is longer than the limit of {limit:,} characters.\n"
                    "Check that you gave the right file."
                )
            yield line


@contextmanager
def _open_for_reading(path: str) -> Iterator[TextIO]:
    """Open a file or standard input as text, in UTF-8, UTF-16 or UTF-32."""
    if path == "-" and sys.stdin is None:
        raise InputError("Standard input is closed.\nGive the position as an argument.")
    try:
        with _open_bytes(path) as source:
            # `peek` shows the first bytes without using them up. Only a buffered stream has it.
            stream: Any = source if hasattr(source, "peek") else io.BufferedReader(source)
            # Four bytes are enough to show the encoding, though `peek` usually returns many more.
            first_bytes = stream.peek(4)
            # `json.detect_encoding` is not only for JSON. It works for any text that starts with a
            # byte order mark or with ASCII characters.
            encoding = json.detect_encoding(first_bytes)
            if _is_binary(first_bytes, encoding):
                raise InputError("The input is binary data.\nSave it as plain text or CSV.")
            yield io.TextIOWrapper(stream, encoding, "replace")
    except OSError as error:
        raise InputError(
            f"Cannot read {excerpt(path, MAX_PATH_SHOWN)}: {error.strerror}.\n"
            "Check the path given to --file."
        ) from None


def _is_binary(first_bytes: bytes, encoding: str) -> bool:
    """Guess from the start of a file whether the file is binary data, and not text."""
    if b"\0" not in first_bytes:
        return False
    # Text in UTF-16 or UTF-32 has null bytes too, but they vanish when the text is decoded.
    text = first_bytes.decode(encoding, "replace")
    # A character that is still null, or that could not be decoded, is a sign of binary data.
    # The very last character does not count, because `first_bytes` may end in the middle of it.
    # So the "." in the pattern demands one more character after the bad character.
    return re.search(f"[\0{UNDECODED}].", text) is not None


def _open_bytes(path: str) -> AbstractContextManager[Any]:
    """Open a file or standard input as bytes. The `with` block does not close standard input."""
    if path == "-":
        return nullcontext(sys.stdin.buffer)
    return open(path, "rb")


@contextmanager
def open_for_writing(path: str) -> Iterator[TextIO]:
    """Open a path to write UTF-8 text.

    If the block raises an exception, any file that we were going to replace stays as it was. An
    OSError always has `path` as its file name, and never the temporary file.
    """
    try:
        if os.path.isdir(path) or os.path.basename(path) in ("", ".", ".."):
            raise OSError(errno.EISDIR, "it names a folder, not a file")
        with _open_destination(path) as stream:
            yield stream
    except OSError as error:
        error.filename = path
        raise


def would_replace_file(path: str) -> bool:
    """Return whether `open_for_writing` would replace an existing file at this path."""
    return os.path.isfile(path) and _find_open_descriptor(path) is None


def _open_destination(path: str) -> AbstractContextManager[TextIO]:
    """Open a path for writing, in the way that suits an ordinary file, a device or a pipe."""
    descriptor = _find_open_descriptor(path)
    if descriptor is not None:
        # The shell may have opened this file with >>, so replacing the file would lose its
        # contents. We write through the open descriptor instead. `os.dup` copies the descriptor, so
        # that closing our stream leaves the original open.
        return open(os.dup(descriptor), "w", encoding="utf-8", newline="\n")
    if os.path.exists(path) and not os.path.isfile(path):
        # A device such as /dev/null, or a named pipe, cannot be replaced.
        return open(path, "w", encoding="utf-8", newline="\n")
    return _replace_when_complete(os.path.realpath(path))


def _find_open_descriptor(path: str) -> int | None:
    """Return the file descriptor that this process already has open on the path, if any.

    For example, /dev/stdout gives 1. So does `log.txt`, if standard output was sent there.
    """
    if match := re.fullmatch(DESCRIPTOR_PATH, path):
        candidates = [int(match[1])]
    else:
        candidates = [STDOUT_DESCRIPTOR, STDERR_DESCRIPTOR]
    for descriptor in candidates:
        # A huge number, as in /dev/fd/99999999999, makes `os.fstat` raise OverflowError.
        with suppress(OSError, OverflowError):
            status = os.stat(path)
            # Windows gives every device and pipe the inode number 0, so they would all match.
            if status.st_ino != 0 and os.path.samestat(status, os.fstat(descriptor)):
                return descriptor
    return None


@contextmanager
def _replace_when_complete(target: str) -> Iterator[TextIO]:
    """Open a temporary file, and rename it to `target` if the block ends without an exception."""
    if os.path.isfile(target) and not os.access(target, os.W_OK):
        # The user has made the file read-only. A rename would replace it anyway, so we refuse here.
        raise OSError(errno.EACCES, os.strerror(errno.EACCES))
    # The name is random, because several threads may be saving in one folder.
    temporary = os.path.join(os.path.dirname(target), f".minmax-{os.urandom(8).hex()}.tmp")
    with always_clean_up(lambda: _remove_if_present(temporary)):
        with open(temporary, "x", encoding="utf-8", newline="\n") as stream:
            yield stream
        if os.path.exists(target):
            os.chmod(temporary, os.stat(target).st_mode)
        os.replace(temporary, target)


def _remove_if_present(path: str) -> None:
    with suppress(OSError):
        os.remove(path)
