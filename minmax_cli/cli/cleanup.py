"""Undo something when a run ends, even by SIGTERM or SIGHUP."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager

FATAL_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


@contextmanager
def cleaned_up(undo: Callable[[], None]) -> Iterator[None]:
    def undo_and_die(number: int, _frame: object) -> None:
        undo()
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)

    fatal = [number for number in FATAL_SIGNALS if signal.getsignal(number) == signal.SIG_DFL]
    for number in fatal:
        signal.signal(number, undo_and_die)
    try:
        yield
    finally:
        undo()
        for number in fatal:
            signal.signal(number, signal.SIG_DFL)
