"""Write results to standard output, and notes, progress and errors to standard error.

Every command writes through this module, so a closed pipe or a full disk ends each command in the
same way. Each write first erases `progress`, the line that shows how a slow search is going.

The module also defines the exit codes. It imports the Rich library only when it needs colour. Rich
is slow to load, and plain output such as JSON or CSV must start quickly.
"""

import csv
import errno
import io
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from enum import IntEnum
from math import inf
from time import monotonic
from typing import TYPE_CHECKING, TextIO

if TYPE_CHECKING:
    from minmax_cli.ui.console import LiveRegion

# A search shows its progress only after it has run for this long, and then at this interval.
PROGRESS_DELAY_SECONDS = 1.0
PROGRESS_INTERVAL_SECONDS = 0.2

# `batched` yields the text that it has collected when it has this many characters, or when this
# time has passed.
BATCH_CHARACTERS = 32_768
BATCH_SECONDS = 0.05

# A spreadsheet reads a cell that begins with one of these characters as a formula.
FORMULA_PREFIXES = ("=", "+", "-", "@")


class Status(IntEnum):
    """The exit codes of `minmax`. The last two are the shell's codes for SIGINT and SIGPIPE."""

    DONE = 0
    FAILED = 1
    BAD_INPUT = 2
    OUT_OF_TIME = 3
    INTERRUPTED = 130
    PIPE_CLOSED = 141


# Results, on standard output.

# Each active call of `redirect_user_prints` has replaced `sys.stdout`, and saved the old stream in
# this list. Results are written to the last stream in the list.
_saved_stdouts: list[TextIO | None] = []


def stdout() -> TextIO:
    """Return the real standard output, even while `sys.stdout` is redirected."""
    stream = _saved_stdouts[-1] if _saved_stdouts else sys.stdout
    if stream is None:
        # Python sets `sys.stdout` to None if the program starts with standard output closed.
        # The user sees a message such as "Cannot write ...: it is closed."
        raise OSError(errno.EBADF, "it is closed")
    return stream


@contextmanager
def redirect_user_prints() -> Iterator[None]:
    """Send whatever a user's code prints to standard error, so that it stays out of the results."""
    _saved_stdouts.append(sys.stdout)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        _saved_stdouts.pop()


def add_buffer_to_stdout() -> None:
    """Give standard output a buffer if it has none, as under PYTHONUNBUFFERED=1.

    On a full disk or a closing pipe, the system may accept only part of a write. Without a buffer,
    Python drops the rest silently. A buffer tries to write the rest, and so meets the error.
    The buffer delays no output, because this module's `write` always flushes.
    """
    stream = sys.stdout
    if stream is not None and isinstance(stream.buffer, io.RawIOBase):
        sys.stdout = open(  # noqa: SIM115
            stream.fileno(), "w", encoding=stream.encoding, errors=stream.errors, closefd=False
        )


def configure_stdout(encoding: str | None = None) -> None:
    """Make standard output write a code such as `\\u2713` for a character that it cannot encode.

    Pass `encoding` when writing a file format that needs a particular encoding.
    """
    stream = stdout()
    if isinstance(stream, io.TextIOWrapper):
        stream.reconfigure(encoding=encoding, errors="backslashreplace")


def write(text: str, stream: TextIO | None = None) -> None:
    """Write and flush, so that a failure is raised now, while it can still be reported."""
    progress.erase()
    if stream is None:
        stream = stdout()
    stream.write(text)
    stream.flush()


def write_lines(lines: Iterable[str]) -> None:
    write("".join(f"{line}\n" for line in lines))


def batched(pieces: Iterable[str]) -> Iterator[str]:
    """Join small pieces of text, so that they need fewer writes.

    The first piece is yielded at once. After that, a batch ends with the piece that makes it full,
    or with the first piece that arrives more than BATCH_SECONDS after the previous batch.
    """
    batch: list[str] = []
    size = 0
    deadline = 0.0  # This moment has passed already, so the first piece does not wait.
    for piece in pieces:
        batch.append(piece)
        size += len(piece)
        if size > BATCH_CHARACTERS or monotonic() > deadline:
            yield "".join(batch)
            batch = []
            size = 0
            deadline = monotonic() + BATCH_SECONDS
    yield "".join(batch)


def csv_row(cells: Iterable[object]) -> str:
    """Format one row of CSV, with its line break."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerow(cells)
    return text.getvalue()


def escape_formula(text: str) -> str:
    """Put an apostrophe before a user's text if a spreadsheet would run the text as a formula."""
    if text.lstrip().startswith(FORMULA_PREFIXES):
        return "'" + text
    return text


# Notes and errors, on standard error.


def write_to_stderr(message: str) -> None:
    """Write a message and a line break to standard error."""
    progress.erase()
    # If standard error is closed (OSError) or is None (AttributeError), there is nowhere left to
    # report that, so the message is dropped.
    with suppress(OSError, AttributeError):
        sys.stderr.write(message + "\n")
        sys.stderr.flush()


def write_error(message: str) -> None:
    """Write an error. The message's first line is the cause, and any other lines are the remedy."""
    if _stderr_is_terminal():
        from minmax_cli.ui.console import error_message

        write_to_stderr(error_message(sys.stderr, message))
    else:
        write_to_stderr(f"Error: {message}")


def note(*messages: str) -> None:
    """Write each message to standard error, after "Note: "."""
    for message in messages:
        write_to_stderr(f"Note: {message}")


def report_out_of_time(seconds: float, *, before: str) -> Status:
    """Tell the user that the time ran out, and return the exit code for that.

    `before` completes the sentence "The time ran out before ...", as in "the tree was complete".
    """
    # We suggest four times as long, and at least the default limit of 30 seconds.
    longer_limit = max(4 * seconds, 30)
    note(
        f"The time limit of {seconds:g} s ran out before {before}.\n"
        f"Allow more time with --time-limit {longer_limit:g}, or use 0 for no limit."
    )
    return Status.OUT_OF_TIME


def _stderr_is_terminal() -> bool:
    return sys.stderr is not None and sys.stderr.isatty()


# Progress, on standard error.


def search_progress_message(seconds: float, nodes: int) -> str:
    return f"Searching: {seconds:.0f} s, {nodes:,} positions"


class Progress:
    """A line on standard error that shows how far some slow work has got.

    The line appears only on a terminal. It is erased before anything else is written.
    """

    def __init__(self) -> None:
        self._line: LiveRegion | None = None
        self._next_update = 0.0

    def show_search(self, seconds: float, nodes: int) -> None:
        """Show the progress of a search. A `Clock` calls this method as the search runs."""
        self.show_message(seconds, lambda: search_progress_message(seconds, nodes))

    def show_message(self, seconds: float, message: Callable[[], str]) -> None:
        """Show a message about work that has taken `seconds` so far, if an update is due.

        `message` is a function, so that the text is built only when it will be shown.
        """
        is_due = seconds >= PROGRESS_DELAY_SECONDS and monotonic() >= self._next_update
        if not is_due:
            return
        self._next_update = monotonic() + PROGRESS_INTERVAL_SECONDS
        if not _stderr_is_terminal():
            return
        from minmax_cli.ui.console import LiveRegion, ThemedConsole

        with suppress(OSError):
            if self._line is None:
                self._line = LiveRegion(ThemedConsole(sys.stderr))
            self._line.show(self._line.console.text(message()))

    @contextmanager
    def silenced(self) -> Iterator[None]:
        """Show no progress inside the block, for example while a pager is using the terminal."""
        self.erase()
        self._next_update = inf
        try:
            yield
        finally:
            self._next_update = 0

    def erase(self) -> None:
        """Erase the line, if it is on the screen."""
        line = self._line
        if line is not None:
            self._line = None
            with suppress(OSError):
                line.close()


progress = Progress()
