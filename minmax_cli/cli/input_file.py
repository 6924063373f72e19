"""Read text from a file or from standard input."""

import io
import json
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import Any, TextIO

from minmax_cli.errors import InputError
from minmax_cli.text import excerpt

LONGEST_LINE = 100_000  # in a batch or at the prompt
LONGEST_ARRAY = 32_000_000  # of JSON, which may be a whole batch on one line


@contextmanager
def _opened(path: str) -> Iterator[TextIO]:
    if path == "-" and sys.stdin is None:
        raise InputError("Standard input is closed.\nGive the position as an argument.")
    try:
        with nullcontext(sys.stdin.buffer) if path == "-" else open(path, "rb") as source:
            stream: Any = source if hasattr(source, "peek") else io.BufferedReader(source)
            encoding = json.detect_encoding(start := stream.peek(4))
            if b"\0" in start and re.search("[\0\ufffd].", start.decode(encoding, "replace")):
                raise InputError("The input is binary data.\nSave it as plain text or CSV.")
            yield io.TextIOWrapper(stream, encoding, "replace")
    except OSError as error:
        raise InputError(
            f"Cannot read {excerpt(path, 80)}: {error.strerror}.\nCheck the path given to --file."
        ) from None


def read_text(path: str, limit: int) -> str:
    """The whole text, or else enough of it to show that it is longer than the limit."""
    with _opened(path) as stream:
        return stream.read(limit + 1)


def read_lines(path: str) -> Iterator[str]:
    """Each line as soon as it is whole. One that is too long ends the reading."""
    with _opened(path) as stream:
        while line := stream.readline(LONGEST_LINE + 1):
            limit = LONGEST_ARRAY if re.match(r'\[+\s*[-"{\d]', line) else LONGEST_LINE
            if not line.endswith("\n"):
                line += stream.readline(limit - LONGEST_LINE)
            if len(line := line.removesuffix("\n")) > limit:
                raise InputError(
                    f"A line is longer than the limit of {limit:,} characters.\n"
                    "Check that it is the right input."
                )
            yield line
