"""Stop a user's code that takes too long, without losing the process or the line that it was on."""

import _thread
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from math import inf
from time import monotonic, sleep

POLL = 0.03  # seconds


class Hang(BaseException):
    """It is no Exception, so that few programs will catch it."""


class Watchdog:
    def __init__(self) -> None:
        self._deadline = inf
        signal.signal(signal.SIGINT, self._interrupt)
        threading.Thread(target=self._watch, daemon=True).start()

    @contextmanager
    def allowing(self, seconds: float) -> Iterator[None]:
        """0 seconds means any time."""
        outer, self._deadline = self._deadline, monotonic() + (seconds or inf)
        try:
            yield
        finally:
            self._deadline = outer

    def _watch(self) -> None:
        while True:
            sleep(POLL)
            if monotonic() > self._deadline:
                _thread.interrupt_main()

    def _interrupt(self, _signal: int, _frame: object) -> None:
        if monotonic() > self._deadline:
            raise Hang
