"""Interrupt the user's code when it runs for too long.

    watchdog = Watchdog()
    with watchdog.time_limit(2):
        best_move(board)  # This raises CallTimeout after 2 seconds.

The limit counts processor time, so a busy machine does not change the result. Code that only
waits uses no processor time, so `worker_program.py` also has a limit in real time.

One thread cannot raise an exception in another. So a background thread simulates Ctrl-C, and our
handler for that signal runs in the main thread and raises `CallTimeout` there.
"""

import _thread
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from math import inf
from time import process_time, sleep

POLL_SECONDS = 0.03


class CallTimeout(BaseException):
    """The user's code ran past its limit.

    This is not an `Exception`, so that `except Exception` in the user's code does not catch it.
    """


class Watchdog:
    """A background thread that raises `CallTimeout` in the main thread at a deadline."""

    def __init__(self) -> None:
        self._deadline = inf
        signal.signal(signal.SIGINT, self._raise_if_late)
        self.start_thread()

    def start_thread(self) -> None:
        """Start watching. A forked process must call this again, because it inherits no thread."""
        threading.Thread(target=self._poll, daemon=True).start()

    @contextmanager
    def time_limit(self, seconds: float) -> Iterator[None]:
        """Limit the time of the code in the `with` block. A limit of 0 means no limit."""
        outer_deadline = self._deadline
        self._deadline = (process_time() + seconds) if seconds else inf
        try:
            yield
        finally:
            self._deadline = outer_deadline

    def _poll(self) -> None:
        while True:
            sleep(POLL_SECONDS)
            if process_time() > self._deadline:
                _thread.interrupt_main()

    def _raise_if_late(self, _signal: int, _frame: object) -> None:
        # The `with` block may have ended between the poll and the arrival of the signal. So we
        # ignore any signal that comes before the current deadline, even a real Ctrl-C.
        if process_time() > self._deadline:
            raise CallTimeout
