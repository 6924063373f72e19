"""Read text from a file or standard input, in the encodings that editors save."""

import codecs
import io
import json
import sys
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from typing import IO

from minmax_cli.cli.shell import becomes_readable
from minmax_cli.core.errors import InputError
from minmax_cli.core.text import excerpt

CHUNK = 1 << 13
LONGEST_LINE = 100_000  # in a batch or at the prompt
PATIENCE = 0.5  # seconds, after which a silent writer is taken to be waiting for our answer


@contextmanager
def _opened(path: str) -> Iterator[IO[bytes]]:
    try:
        if path == "-" and sys.stdin is None:
            raise InputError("Standard input is closed.\nGive the position as an argument.")
        with nullcontext(sys.stdin.buffer) if path == "-" else open(path, "rb") as stream:
            yield stream
    except OSError as error:
        raise InputError(
            f"Cannot read {excerpt(path, 80)}: {error.strerror}.\nCheck the path given to --file."
        ) from None


def _as_windows_text(error: UnicodeError) -> tuple[str, int]:
    """Bytes that are not UTF-8 are most likely from an older Windows program."""
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("minmax-cp1252", _as_windows_text)


def _chunks(stream: IO[bytes]) -> Iterator[str]:
    """The text as it arrives, with every kind of line end made a newline."""
    read = getattr(stream, "read1", stream.read)
    data = read(CHUNK)
    encoding = json.detect_encoding(data)
    errors = "minmax-cp1252" if encoding.startswith("utf-8") else "replace"
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(errors), True)
    text = decoder.decode(data)
    if "\0" in text or (errors == "replace" and "\ufffd" in text):
        raise InputError("The input is binary data, not text.\nSave it as plain text or CSV.")
    while data:
        yield text
        data = read(CHUNK)
        text = decoder.decode(data, final=not data)
    yield text


def read_text(path: str, limit: int) -> str:
    """The whole text, or else enough of it to show that it is longer than the limit."""
    pieces, size = [], 0
    with _opened(path) as stream:
        for piece in _chunks(stream):
            pieces.append(piece)
            size += len(piece)
            if size > limit:
                break
    return "".join(pieces)


class Lines(Iterator[str]):
    """Each line as soon as it is whole. One that is too long ends the reading."""

    def __init__(self, path: str) -> None:
        self._whole: deque[str] = deque()
        self._stream: IO[bytes] | None = None
        self._found_silent = False
        self._lines = self._read(path)

    def __next__(self) -> str:
        self._found_silent = False
        return next(self._lines)

    def has_more(self) -> bool:
        """Whether asking for a line is safe from a writer who is waiting for us."""
        if self._whole or self._stream is None:
            return True
        with suppress(OSError, ValueError):  # a stream with no descriptor never waits
            if self._found_silent or not becomes_readable(self._stream, PATIENCE):
                self._found_silent = True
        return not self._found_silent

    def _read(self, path: str) -> Iterator[str]:
        pending = ""
        with _opened(path) as self._stream:
            for piece in _chunks(self._stream):
                *lines, pending = (pending + piece).split("\n")
                self._whole += lines
                while self._whole:
                    yield self._whole.popleft()
                if len(pending) > LONGEST_LINE:
                    raise InputError(
                        f"A line is longer than the limit of {LONGEST_LINE:,} characters.\n"
                        "Check that it is the right input."
                    )
        if pending:
            yield pending
