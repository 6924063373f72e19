"""Watch a user's code: stop it when it takes too long, and record what its search does."""

import _thread
import inspect
import signal
import sys
import threading
import traceback
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import chain
from math import inf
from time import process_time, sleep
from types import FrameType
from typing import Any

from minmax_cli.audit.worker.forms import OTHER, Symbol, move_between, plain

POLL = 0.03  # seconds


class Hang(BaseException):
    """It is no Exception, so that few programs will catch it."""


class Watchdog:
    """It counts the processor's time, so that a busy machine changes nothing."""

    def __init__(self) -> None:
        self._deadline = inf
        signal.signal(signal.SIGINT, self._interrupt)
        threading.Thread(target=self._watch, daemon=True).start()

    @contextmanager
    def allowing(self, seconds: float) -> Iterator[None]:
        """0 seconds means any time."""
        outer, self._deadline = self._deadline, process_time() + (seconds or inf)
        try:
            yield
        finally:
            self._deadline = outer

    def _watch(self) -> None:
        while True:
            sleep(POLL)
            if process_time() > self._deadline:
                _thread.interrupt_main()

    def _interrupt(self, _signal: int, _frame: object) -> None:
        if process_time() > self._deadline:
            raise Hang


@dataclass(eq=False)
class WatchedCall:
    """One call of a user's function. One of the search is a vertex of the game's tree."""

    function: str = ""
    symbols: dict[str, Symbol] = field(default_factory=dict)  # its arguments that are no containers
    cells: str = ""
    cells_after: str = ""
    returned: Any = None
    line: int = 0  # by which it returned, if it did
    children: list["WatchedCall"] = field(default_factory=list)  # the calls of the search below it
    helpers: list["WatchedCall"] = field(default_factory=list)  # any others, as they ended
    level: int = 0
    mover: str = ""  # as it was seen to play, which may not be whose turn it is
    move: tuple[str, int] | None = None  # that led here
    chosen: int = -1  # at the root, the cell that was played

    def first_helpers(self) -> dict[str, "WatchedCall"]:
        """By its name and arguments, each helper's first call, which is about this very board."""
        firsts: dict[str, WatchedCall] = {}
        for helper in self.helpers:
            firsts.setdefault(f"{helper.function}{helper.symbols}", helper)
        return firsts

    def link(self) -> None:
        """Make a tree of moves of the calls below, leaving out any that only passes a board on."""
        passes_on = [c for c in self.children if c.cells == self.cells]
        if passes_on and (self.level or len(self.children) > 1):
            if len(self.children) == 1 and len(passes_on[0].children) != 1:
                self.function, self.line = passes_on[0].function, passes_on[0].line
            families = (each.children if each in passes_on else [each] for each in self.children)
            self.children = list(chain.from_iterable(families))
        for child in self.children:
            child.move, child.level = move_between(self.cells, child.cells), self.level + 1
            child.mover = OTHER.get(child.move[0], self.mover) if child.move else self.mover
            child.link()
            child.mover = next((each.move[0] for each in child.children if each.move), child.mover)


class Watcher:
    def __init__(self, files: Collection[str], searches: Collection[str]) -> None:
        self._files, self._searches = files, searches
        #: In calls: of the search before it is stopped, and of it and its helpers to be recorded.
        self.budget, self.most_kept, self.helpers_left = inf, inf, 0
        self.calls = 0
        self.root = WatchedCall()
        self._stack = [self.root]
        self._unwound: dict[FrameType, WatchedCall] = {}

    @contextmanager
    def watching(self, cells_in: Callable[[FrameType], str]) -> Iterator[None]:
        self._cells_in = cells_in
        sys.settrace(self._on_call)
        try:
            yield
        except Exception as error:
            for frame, _ in traceback.walk_tb(error.__traceback__):
                self._unwound.get(frame, self.root).line = 0
            raise
        finally:
            sys.settrace(None)

    def _on_call(self, frame: FrameType, _event: str, _argument: object) -> Any:
        code = frame.f_code
        if code.co_name in self._searches and code.co_filename in self._files:
            self.calls += 1
            if self.calls > self.budget:
                raise Hang
            return self._follow(frame, True) if self.calls <= self.most_kept else None
        if not self.helpers_left or code.co_filename not in self._files:
            return None
        self.helpers_left -= 1
        is_unnamed = code.co_name.startswith("<") or code.co_flags & inspect.CO_GENERATOR
        return None if is_unnamed else self._follow(frame, False)

    def _follow(self, frame: FrameType, is_search: bool) -> Any:
        parent, calls_before = self._stack[-1], self.calls
        symbols = {name: each for name, each in arguments_of(frame) if isinstance(each, Symbol)}
        visit = WatchedCall(frame.f_code.co_name, symbols)
        if is_search:
            visit.cells = self._cells_in(frame)
            parent.children.append(visit)
            self._stack.append(visit)

        def on_event(frame: FrameType, event: str, argument: object) -> Any:
            if event == "exception":
                self._unwound[frame] = visit
            elif event == "return":
                visit.returned, visit.line = plain(argument, 3), frame.f_lineno
                if is_search:
                    visit.cells_after = self._cells_in(frame)
                    self._stack.pop()
                elif parent is not self.root or self.calls == calls_before:
                    parent.helpers.append(visit)
                elif not parent.function:  # the innermost that has called the search chooses
                    parent.function = visit.function
                    parent.returned, parent.line = visit.returned, visit.line
            return on_event

        frame.f_trace_lines = False
        return on_event


def arguments_of(frame: FrameType) -> list[tuple[str, object]]:
    names = frame.f_code.co_varnames[: frame.f_code.co_argcount]
    return [(name, frame.f_locals.get(name)) for name in names]
