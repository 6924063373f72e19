"""Answers that may take long to prove, for a screen that must not wait for them."""

from collections.abc import Callable, Hashable
from typing import Any

from minmax_cli.core.errors import OutOfTimeError
from minmax_cli.search.clock import Answer, Clock
from minmax_cli.search.table import Table

AT_ONCE = 3000  # nodes, for a question that is new
FIRST_SHARE = 16


class CalledAwayError(Exception):
    """What a clock's `report` raises to take the search away from its work."""


class Facts:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._known: Table[Hashable, Any] = Table(50_000_000)
        self._allowances: Table[Hashable, int] = Table(10_000_000)
        self._wanted: dict[Hashable, Callable[[Any], Any]] = {}

    @property
    def waiting(self) -> bool:
        return bool(self._wanted)

    def ask(self, question: Callable[..., Answer], *about: Hashable) -> Answer | None:
        """The answer, if it is known or comes at once. Otherwise it is wanted."""
        key = question, about
        if key not in self._known:
            self._wanted[key] = lambda _key: question(*about)
            if key not in self._allowances:
                self._allowances.store(key, FIRST_SHARE)
                self._try(key, AT_ONCE)
        answer: Answer | None = self._known.get(key)
        return answer

    def want_nothing(self) -> None:
        self._wanted.clear()

    def work(self) -> None:
        """Go on with the question that has had least, so that no easy one waits behind a hard."""
        key = min(self._wanted, key=lambda key: self._allowances.get(key, FIRST_SHARE))
        allowance = self._allowances.get(key, FIRST_SHARE)
        if self._try(key, allowance):
            self._allowances.store(key, 2 * allowance)

    def _try(self, key: Hashable, nodes: int) -> bool:
        """Whether it had all of its turn."""
        try:
            answer = self._clock.attempt(nodes, self._wanted[key], key)
        except (CalledAwayError, OutOfTimeError):
            return False
        if answer is not None:
            self._known.store(key, answer)
            del self._wanted[key]
        return True
