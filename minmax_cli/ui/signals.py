"""Clean up when a signal such as SIGTERM ends the program.

By default these signals end Python at once, and no `finally` block runs. That would leave a
half-written file or a child process behind.

Signal handlers belong to the whole process. The command line may set them, because the process is
ours. The Python API runs inside somebody else's program, so there we never set them.
"""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

# Windows has only the first of these signals.
FATAL_SIGNALS = [
    getattr(signal, name) for name in ("SIGTERM", "SIGHUP", "SIGQUIT") if hasattr(signal, name)
]

# This variable is True only inside `allow_signal_handlers`. A new thread always sees False, which
# is right, because Python lets only the main thread set a handler.
_may_set_handlers = ContextVar("may_set_handlers", default=False)


@contextmanager
def allow_signal_handlers() -> Iterator[None]:
    """Let `always_clean_up` set signal handlers. Only the command line calls this function."""
    token = _may_set_handlers.set(True)
    try:
        yield
    finally:
        _may_set_handlers.reset(token)


@contextmanager
def always_clean_up(clean_up: Callable[[], None]) -> Iterator[None]:
    """Call `clean_up` when the block ends, even if a fatal signal is what ends it.

    Signals are caught only inside `allow_signal_handlers`. We leave a signal alone if it already
    has a handler, or if it is ignored, as under `nohup`.
    """

    def clean_up_and_exit(number: int, _frame: object) -> None:
        clean_up()
        # Raising the signal again lets the parent process see what ended us.
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)

    signals_to_catch = []
    if _may_set_handlers.get():
        signals_to_catch = [
            number for number in FATAL_SIGNALS if signal.getsignal(number) == signal.SIG_DFL
        ]
    for number in signals_to_catch:
        signal.signal(number, clean_up_and_exit)
    try:
        yield
    finally:
        clean_up()
        for number in signals_to_catch:
            signal.signal(number, signal.SIG_DFL)
