"""The browser that steps through a minmax or alpha-beta search.

The search runs only as far as the user has asked. Its steps are recorded in a *trace*, so that the
user can also step backwards. Some requests take a long time, such as running to the end. Each key
therefore adds a request to a queue, and `work` carries out the queue a little at a time.

One step may be slow too. --levels can end the tree before the game is over, and the search then
needs the exact value of each vertex on the last level. The *engine*, our fast solver, finds those
values. A key press or the time limit may interrupt the engine with an exception. The search is a
generator, which cannot continue after an exception, so the trace must then be *restarted* from its
first step.

`terminal/search_progress.py` draws the tree, and `tree/step_descriptions.py` explains each step.
"""

from collections.abc import Mapping
from contextlib import suppress
from enum import Enum, auto
from typing import NamedTuple

from rich.console import Group

from minmax_cli.engine.clock import Clock, SearchInterrupted
from minmax_cli.engine.steps import Path, StepKind, Trace
from minmax_cli.errors import OutOfTimeError
from minmax_cli.text import count
from minmax_cli.tree.annotation import SearchedTree
from minmax_cli.tree.browser.browser import FRAME_LINES, Browser, Page
from minmax_cli.tree.partial_tree import PartialTree
from minmax_cli.tree.step_descriptions import describe_step
from minmax_cli.tree.terminal.search_progress import draw_search_progress
from minmax_cli.tree.view import Show
from minmax_cli.ui import words
from minmax_cli.ui.canvas import Canvas
from minmax_cli.ui.console import ThemedConsole

# Every step is kept in memory, so the search stops after this many.
MAX_RECORDED_STEPS = 1_000_000
# One call of `work` records at most this many new steps, so that the keyboard is checked often.
STEPS_PER_WORK = 2000
# The lines below the drawing: a blank line, and two lines for the caption.
CAPTION_LINES = 3


class Request(Enum):
    """A movement through the search that a key asks for."""

    NEXT_STEP = auto()
    PREVIOUS_STEP = auto()
    NEXT_CUT = auto()
    END = auto()


REQUEST_FOR_KEY = {
    **dict.fromkeys([" ", "right", "down", "l", "j"], Request.NEXT_STEP),
    **dict.fromkeys(["b", "left", "up", "h", "k"], Request.PREVIOUS_STEP),
    **dict.fromkeys(["e", "end"], Request.END),
    "c": Request.NEXT_CUT,
}
BACK_TO_START_KEYS = ("r", "home")


class SearchLocation(NamedTuple):
    """The step that the user has reached, and the movements still to be made."""

    steps_taken: int = 0
    #: The requests that have not been completed yet, with the oldest first.
    requests: tuple[Request, ...] = ()


class SearchBrowser(Browser[SearchLocation]):
    """Shows the tree as it is after some number of steps, and explains the latest step."""

    start = SearchLocation()
    footer_keys = "space step   b back   c next cut   e end   r start"
    key_help: Mapping[str, str] = {
        "Space, Right, l": "take a step",
        "b, Left, h": "go back one step",
        "c": "run to the next cut",
        "e, End": "run to the end",
        "r, Home": "go back to the start",
    }

    def __init__(self, tree: PartialTree) -> None:
        self._tree = tree.with_changes(show=Show.STEPS)
        self._engine_clock = self._tree.engine.clock
        self._trace = self._new_trace()
        #: Whether the next step needs an exact value that the engine has not found yet.
        self._is_waiting_for_engine = False

    def press(self, location: SearchLocation, key: str) -> SearchLocation:
        if key in BACK_TO_START_KEYS:
            return self.start
        if key not in REQUEST_FOR_KEY:
            return location
        # While we wait for the engine, a new request replaces the older requests. The engine may
        # never finish, so a request that waited in the queue might never be carried out.
        older_requests = () if self._is_waiting_for_engine else location.requests
        return self.work(location._replace(requests=(*older_requests, REQUEST_FOR_KEY[key])))

    def is_busy(self, location: SearchLocation) -> bool:
        if self._engine_clock.expired:
            return False
        return bool(location.requests) or self._trace_is_behind(location)

    def work(self, location: SearchLocation) -> SearchLocation:
        """Carry out the requests, until none is left or STEPS_PER_WORK new steps are recorded."""
        step_limit = min(len(self._trace.steps) + STEPS_PER_WORK, MAX_RECORDED_STEPS)
        try:
            # A trace that was restarted has fewer steps than the user has seen. Catch up first.
            self._trace.run(until=min(location.steps_taken, step_limit))
            while location.requests:
                next_location = self._advance(location, step_limit)
                if next_location is None:
                    break
                location = next_location
            self._is_waiting_for_engine = False
        except (SearchInterrupted, OutOfTimeError):
            self._is_waiting_for_engine = True
            # Restart the trace. Repeating its steps is quick, because the engine remembers the
            # values that it proved.
            self._trace = self._new_trace()
            with suppress(SearchInterrupted, OutOfTimeError):
                self._trace.run(until=min(location.steps_taken, STEPS_PER_WORK))
        return location

    def current_vertex(self, location: SearchLocation) -> tuple[PartialTree, Path]:
        steps_shown = self._steps_shown(location)
        if steps_shown == 0:
            return self._tree, ()
        return self._tree, self._trace.steps[steps_shown - 1].path

    def draw(self, location: SearchLocation, console: ThemedConsole) -> Page:
        steps_shown = self._steps_shown(location)
        searched = SearchedTree(self._tree, self._trace, steps_shown)
        height = console.height - FRAME_LINES - CAPTION_LINES
        try:
            drawing = draw_search_progress(console, searched, height)
        except (SearchInterrupted, OutOfTimeError):
            # --keep hides some children, depending on their values. Those values are not proved
            # yet, so we cannot tell which children to draw.
            keep_option = self._tree.view.keep.value  # For example, "wins" for --keep wins.
            message = words.keep_needs_proof_message(keep_option)
            drawing = Canvas.stacked([[console.span(message)]])
        # The caption should always be on the same line of the screen. Putting empty text on the
        # drawing's last line makes the drawing grow to its full height.
        drawing.put(height - 1, drawing.width, [])

        title = "Alpha-beta" if self._tree.view.alpha_beta else "Minmax"
        status = f"step {steps_shown:,}"
        if self._trace.finished:
            status += f" of {len(self._trace.steps):,}"
        caption = console.text(self._caption(searched, location, console), "strong")
        return Page(title, status, Group(drawing, "", caption))

    def _new_trace(self) -> Trace:
        """Start the search from its first step."""
        # Every interruption forces a restart, so we want as few as possible. The steps themselves
        # therefore run on a clock that never interrupts. Only the engine can be interrupted, while
        # it solves a vertex on the last level.
        clock_without_limit = Clock()
        return Trace(self._tree.steps(clock_without_limit))

    def _trace_is_behind(self, location: SearchLocation) -> bool:
        """Whether the trace was restarted, and has not yet caught up with the user's step."""
        return location.steps_taken > len(self._trace.steps)

    def _steps_shown(self, location: SearchLocation) -> int:
        return min(location.steps_taken, len(self._trace.steps))

    def _advance(self, location: SearchLocation, step_limit: int) -> SearchLocation | None:
        """Make one piece of progress on the oldest request, and remove the request if it is done.

        Return None if no progress is possible until the next call of `work`.
        """
        trace = self._trace
        steps_taken, requests = location
        request, later_requests = requests[0], requests[1:]

        if request is Request.PREVIOUS_STEP:
            return SearchLocation(max(steps_taken - 1, 0), later_requests)
        if self._trace_is_behind(location):
            return None
        if request is Request.END and steps_taken < len(trace.steps):
            # Skip over the steps that are already recorded.
            return SearchLocation(len(trace.steps), requests)

        trace.run(until=min(steps_taken + 1, step_limit))
        has_next_step = steps_taken < len(trace.steps)
        if has_next_step:
            is_cut = trace.steps[steps_taken].kind is StepKind.CUT
            is_done = request is Request.NEXT_STEP or (request is Request.NEXT_CUT and is_cut)
            return SearchLocation(steps_taken + 1, later_requests if is_done else requests)
        if trace.finished or steps_taken >= MAX_RECORDED_STEPS:
            # There will never be another step, so the request has gone as far as it can.
            return SearchLocation(steps_taken, later_requests)
        return None

    def _caption(
        self, searched: SearchedTree, location: SearchLocation, console: ThemedConsole
    ) -> str:
        """Explain the latest step, or say what the browser is waiting for."""
        if location.requests:
            if self._engine_clock.expired:
                return (
                    "The next vertex was not solved within --time-limit. Use --eval to estimate it."
                )
            return "Solving the next vertex..." if self._is_waiting_for_engine else "Running..."
        steps_shown = self._steps_shown(location)
        if steps_shown == 0:
            return "The search has not started. Press Space to take the first step."

        description = describe_step(searched, steps_shown - 1, console.glyphs.signs)
        sentence = f"At {description.vertex}: {description.reason}."
        if searched.finished:
            visited = count(searched.trace.visited, "vertex", "vertices")
            return f"{sentence} The search is over, after {visited}."
        if steps_shown == MAX_RECORDED_STEPS:
            limit = f"The browser stops after {MAX_RECORDED_STEPS:,} steps."
            return f"{sentence} {limit} Use --levels for a shorter search."
        return sentence
