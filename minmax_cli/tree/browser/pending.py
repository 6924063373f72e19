"""Answers that may take long to prove, for a screen that must not wait for them."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import partial
from typing import TypeVar, cast

from minmax_cli.engine.agenda import Agenda
from minmax_cli.engine.clock import CalledAwayError, Clock
from minmax_cli.engine.table import Table
from minmax_cli.errors import OutOfTimeError

AT_ONCE = 3000  # nodes, for a question that is new

Answer = TypeVar("Answer")
Question = tuple[Callable[..., object], tuple[Hashable, ...]]  # a function and its arguments


class PendingAnswers:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._agenda = Agenda(clock)
        self._known: Table[Question, object] = Table(50_000_000)
        self._wanted: set[Question] = set()
        self._on_agenda: set[Question] = set()

    @property
    def waiting(self) -> bool:
        return bool(self._wanted)

    def ask(self, function: Callable[..., Answer], *arguments: Hashable) -> Answer | None:
        """The answer, if it is known or comes at once. Otherwise `work` will look for it."""
        question = function, arguments
        if question not in self._known:
            self._wanted.add(question)
            if question not in self._on_agenda:
                self._on_agenda.add(question)
                self._agenda.add(partial(self._answer, question))
                with suppress(CalledAwayError, OutOfTimeError):
                    self._clock.attempt(AT_ONCE, self._answer, question)
        return cast("Answer | None", self._known.get(question))

    def want_nothing(self) -> None:
        """A screen begins with this, so that no time goes to what it no longer shows."""
        self._wanted.clear()

    def work(self) -> None:
        with suppress(CalledAwayError, OutOfTimeError):
            self._agenda.give_a_turn()

    def _answer(self, question: Question) -> None:
        if question in self._wanted:
            function, arguments = question
            self._known.store(question, function(*arguments))
            self._wanted.remove(question)
        self._on_agenda.discard(question)
