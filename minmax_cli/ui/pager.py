"""Text that is taller than the window opens at its top in the user's pager, as `git log` does."""

import os
import re
import shutil
import subprocess
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import chain
from typing import TextIO, cast

from minmax_cli.ui import shell
from minmax_cli.ui.output import progress, stdout


@contextmanager
def paged(
    pieces: Iterator[str], prompt: Callable[[], str]
) -> Iterator[tuple[Iterator[str], TextIO]]:
    """The same pieces, and the stream to write them to. `less` keeps the prompt on every page."""
    first, room = [], shutil.get_terminal_size().lines
    for piece in pieces:
        first.append(piece)
        if (room := room - piece.count("\n")) <= 0:
            break
    pieces, command = chain(first, pieces), _command()
    if room > 0 or not command:
        yield pieces, stdout()
        return
    literal = re.sub(r"[?:.%\\]", r"\\\g<0>", prompt())
    environment = os.environ | {
        "LESS": f"{os.environ.get('LESS', '-FX')} -R -Ps{literal} (q quits)$"
    }
    with progress.silenced():
        pager = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            env=environment,
            encoding=stdout().encoding,
            errors="backslashreplace",
        )
        try:
            yield pieces, cast(TextIO, pager.stdin)
        finally:
            _wait_for(pager)


def _command() -> list[str]:
    """The pager's words, or none if it is not installed."""
    with suppress(ValueError):
        words = shell.split(os.environ.get("PAGER", "less"))
        if words and (program := shutil.which(words[0])):
            return [program, *words[1:]]
    return []


def _wait_for(pager: "subprocess.Popen[str]") -> None:
    """Ctrl-C is a key of the pager's, so it must not leave that behind on the terminal."""
    while pager.returncode is None:
        with suppress(KeyboardInterrupt):
            with suppress(OSError):
                cast(TextIO, pager.stdin).close()
            pager.wait()
