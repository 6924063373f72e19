"""Stop a search at the time limit, or after a given number of nodes.

Every search calls `Clock.tick` once for each node that it expands, and `tick` raises an exception
when the search has to stop. A solver caches only the results that it has finished. So stopping is
always safe, and the cache lets a second try continue from roughly where the first try stopped.

Here a search that needs 50 nodes is tried with a budget of 10, and then with a budget of 100:

    >>> clock = Clock()
    >>> def search(nodes):
    ...     for _ in range(nodes):
    ...         clock.tick()
    ...     return "solved"
    >>> nodes_needed = 50
    >>> print(clock.attempt(10, search, nodes_needed))
    None
    >>> print(clock.attempt(100, search, nodes_needed))
    solved
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import inf, isnan
from time import monotonic
from typing import TypeVar

from minmax_cli.errors import InputError, OutOfTimeError

Item = TypeVar("Item")
Answer = TypeVar("Answer")

# The budget of `attempt_briefly`. It is in nodes and not seconds, so that every run is the same.
BRIEF_ATTEMPT_NODES = 5000
# `paused` ignores a pause shorter than this. Such a pause is only the normal cost of writing
# output, so it still counts as time used.
MIN_PAUSE_SECONDS = 0.05
# After the time limit, a command has a *grace period* of this length to show what it has found.
GRACE_SECONDS = 0.6


class _BudgetSpentError(Exception):
    """The search has used all the nodes that `Clock.attempt` gave it."""


class SearchInterrupted(Exception):
    """Raised by a clock's `report` callback to stop a search, for example when a key is pressed."""


class Clock:
    """Counts the nodes of all the searches in one command, and enforces the time limit."""

    def __init__(self, seconds: float = 0, report: Callable[[float, int], None] | None = None):
        """Start a clock with a limit of `seconds`. A limit of 0 means that there is none."""
        if seconds < 0 or isnan(seconds):
            raise InputError(
                f"--time-limit cannot be {seconds}.\nGive a number of seconds, or 0 for no limit."
            )
        self.seconds = seconds
        self.nodes = 0
        #: Checking the time at every node would be slow, so `tick` checks only this often.
        self.nodes_between_checks = 16
        #: A function that shows progress. Each check passes it the seconds and the nodes so far.
        self.report = report
        #: Whether `check_grace_period` may raise. The tree browser sets this to False, because its
        #: user may wait any length of time between two searches.
        self.enforces_grace_period = True
        self._node_limit = inf
        # The *reserve* is some seconds that `reserving` holds back at the end of the limit. It is
        # normally 0. `_needs_reserve()` says whether those seconds are still needed.
        self._reserved_seconds = 0.0
        self._needs_reserve: Callable[[], bool] = lambda: False
        self.restart()

    def restart(self) -> None:
        """Give the full time again, starting now."""
        #: Whether a check has found that the time has run out.
        self.expired = False
        self._start_time = monotonic()
        #: The moment of the time limit, for code that compares it with `monotonic()` directly.
        self.deadline = self._start_time + self.seconds if self.seconds else inf

    def tick(self) -> None:
        """Count one node, and raise an exception if the search has to stop."""
        self.nodes += 1
        if self.expired or self.nodes % self.nodes_between_checks == 0:
            self.check_time()
        if self.nodes > self._node_limit:
            raise _BudgetSpentError

    def check_time(self) -> None:
        """Raise OutOfTimeError if the time limit has passed. Otherwise report the progress."""
        elapsed = monotonic() - self._start_time
        if self.expired or self._is_time_up(elapsed):
            self.expired = True
            raise OutOfTimeError
        if self.report:
            self.report(elapsed, self.nodes)

    def _is_time_up(self, elapsed: float) -> bool:
        if not self.seconds:
            return False
        seconds_left = self.seconds - elapsed
        if seconds_left < 0:
            return True
        only_reserve_is_left = seconds_left < self._reserved_seconds
        return only_reserve_is_left and self._needs_reserve()

    @contextmanager
    def reserving(self, seconds: float, is_needed: Callable[[], bool]) -> Iterator[None]:
        """Hold back some seconds at the end of the time limit, for work that follows the block.

        For example, the block may try to solve a position. If the block fails, the reserved seconds
        are used to guess a move.

        When only the reserve is left, the clock calls `is_needed()`. If the result is true, the
        block's time is up. Otherwise the block may use the reserve too.
        """
        self._reserved_seconds = seconds
        self._needs_reserve = is_needed
        # Some code does not call `tick`, but compares the time with `deadline` directly. That code
        # must leave the reserve alone too, so we bring the deadline forward.
        self.deadline -= seconds
        try:
            yield
        finally:
            self.deadline += seconds
            self._reserved_seconds = 0.0
            self._needs_reserve = lambda: False

    def check_not_expired(self) -> None:
        """Raise OutOfTimeError if an earlier check found that the time had run out.

        Call this method before starting a new search.
        """
        if self.expired:
            raise OutOfTimeError

    def check_grace_period(self) -> None:
        """Raise OutOfTimeError if the grace period after the time limit has passed too.

        Code that does not search, such as the code that draws a result, calls this method.
        """
        end = self.deadline + GRACE_SECONDS
        if not self._needs_reserve():
            # `reserving` subtracts the reserve from `deadline`. No work needs the reserve, so we
            # add those seconds back.
            end += self._reserved_seconds
        if self.enforces_grace_period and monotonic() > end:
            self.expired = True
            raise OutOfTimeError

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Do not count the time in the block, for example while a person reads in a pager."""
        pause_start = monotonic()
        yield
        pause = monotonic() - pause_start
        if pause > MIN_PAUSE_SECONDS:
            self._start_time += pause
            self.deadline += pause

    def attempt(self, nodes: int, search: Callable[[Item], Answer], item: Item) -> Answer | None:
        """Return `search(item)`, or None if the search needs more than that many nodes.

        Attempts may be nested. An inner attempt also stops when the outer budget is spent.
        """
        outer_limit = self._node_limit
        self._node_limit = min(outer_limit, self.nodes + nodes)
        try:
            return search(item)
        except _BudgetSpentError:
            if self.nodes > outer_limit:
                raise  # The budget of an outer attempt is spent too.
            return None
        finally:
            self._node_limit = outer_limit

    def attempt_briefly(self, search: Callable[[Item], Answer], item: Item) -> Answer | None:
        """Return `search(item)`, or None if the search would cause a noticeable delay."""
        return self.attempt(BRIEF_ATTEMPT_NODES, search, item)
