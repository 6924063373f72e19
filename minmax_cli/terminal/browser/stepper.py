"""Stepping through a search, on a tree that follows it."""

from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple, cast

from minmax_cli.analysis.annotation import SearchedTree, Vertex
from minmax_cli.analysis.facts import CalledAwayError
from minmax_cli.analysis.shape import Shape
from minmax_cli.core.errors import OutOfTimeError
from minmax_cli.core.text import count
from minmax_cli.picture.cards import card_of
from minmax_cli.picture.narration import narrate
from minmax_cli.search.clock import Clock
from minmax_cli.search.steps import Path
from minmax_cli.search.trace import Trace
from minmax_cli.terminal.blocks import beside, block_width, pad
from minmax_cli.terminal.browser.frame import ARROWS, FRAME_LINES, Browser, cropped
from minmax_cli.terminal.layouts import figure_that_fits
from minmax_cli.terminal.outline import Outline
from minmax_cli.terminal.screen import Screen
from minmax_cli.terminal.vertices import position_lines

MOST_STEPS = 1_000_000  # that are kept, to be stepped back through
STRIDE = 2000  # steps, between looks at the keyboard
DEEPEST = 6  # levels of indent that the outline shows
MOVES = {" ": "next", "right": "next", "down": "next", "b": "back", "left": "back", "up": "back"}
MOVES |= {"c": "cut", "e": "end", "end": "end"}


class Moment(NamedTuple):
    taken: int = 0
    pending: tuple[str, ...] = ()  # what the keys have asked for, and the search has yet to reach


class Stepper(Browser[Moment]):
    start = Moment()
    brief_keys = "space step   b back   c next cut   e end   r start"
    all_keys: Mapping[str, str] = {
        "Space, Right, l": "take a step",
        "b, Left, h": "take one back",
        "c": "run to the next cut",
        "e, End": "run to the end",
        "r, Home": "go back to the start",
    }

    def __init__(self, shape: Shape) -> None:
        self._shape = shape.changed(show="steps")
        self._stuck = False  # on a vertex that has to be solved
        self._begin()

    def _begin(self) -> None:
        # Only the engine's searches may be called away, and not the steps themselves.
        self._trace = Trace(self._shape.steps(Clock()))

    def press(self, place: Moment, key: str) -> Moment:
        move = MOVES.get(ARROWS.get(key, key))
        if key in ("r", "home"):
            return self.start
        if move is None:
            return place
        pending = () if self._stuck else place.pending
        return self.work(place._replace(pending=(*pending, move)))

    def is_busy(self, place: Moment) -> bool:
        behind = place.taken > len(self._trace.steps)
        return (behind or bool(place.pending)) and not self._shape.engine.clock.expired

    def work(self, place: Moment) -> Moment:
        taken, pending = place
        trace, last = self._trace, min(len(self._trace.steps) + STRIDE, MOST_STEPS)
        try:
            trace.run(min(taken, last))
            while pending and (pending[0] == "back" or taken <= len(trace.steps)):
                if pending[0] == "back":
                    taken = max(taken - 1, 0)
                elif pending[0] == "end" and taken < len(trace.steps):
                    taken = len(trace.steps)
                    continue
                elif taken < len(trace.run(min(taken + 1, last)).steps):
                    taken += 1
                    if pending[0] not in ("next", trace.steps[taken - 1].kind):
                        continue
                elif not trace.finished and taken < MOST_STEPS:
                    break
                pending = pending[1:]
            self._stuck = False
        except (CalledAwayError, OutOfTimeError):
            self._stuck = True
            self._begin()  # a generator cannot go on after an exception, but the engine remembers
            with suppress(CalledAwayError, OutOfTimeError):
                self._trace.run(min(taken, STRIDE))
        return Moment(taken, pending)

    def focus(self, place: Moment) -> tuple[Shape, Path]:
        taken = min(place.taken, len(self._trace.steps))
        return self._shape, self._trace.steps[taken - 1].path if taken else ()

    def draw(self, place: Moment, screen: Screen) -> tuple[str, str, list[str]]:
        trace, taken = self._trace, min(place.taken, len(self._trace.steps))
        tree = SearchedTree(self._shape, trace, taken)
        told = list(screen.prose(self._why(tree, place, screen), "bold", width=screen.width - 2))
        height = screen.height - FRAME_LINES - 3
        try:
            lines = self._figure(screen, tree, height) or self._outline(screen, tree, place, height)
        except (CalledAwayError, OutOfTimeError):
            lines = [
                f"--keep {self._shape.view.keep} cannot choose the children until more is proved."
            ]
        lines = (lines + [""] * height)[:height]
        search = "Alpha-beta" if self._shape.view.alpha_beta else "Minmax"
        total = f" of {len(trace.steps):,}" if trace.finished else ""
        return search, f"step {taken:,}{total}", [*lines, "", *(f" {line}" for line in told[:2])]

    def _why(self, tree: SearchedTree, place: Moment, screen: Screen) -> str:
        if place.pending and self._shape.engine.clock.expired:
            return "The next vertex was not solved within --time-limit. --eval would estimate it."
        if place.pending:
            return "Solving the next vertex..." if self._stuck else "Running..."
        if not tree.taken:
            return "Nothing is visited yet. Space takes the first step."
        told = narrate(tree, int(tree.taken) - 1, screen.glyphs.signs)
        sentence = f"At {told.vertex}: {told.reason}."
        if tree.finished:
            visited = count(tree.trace.visited, "vertex", "vertices")
            return f"{sentence} The search is over, after {visited}."
        if tree.taken == MOST_STEPS:
            return f"{sentence} That is the limit of {MOST_STEPS:,} steps: give a --depth."
        return sentence

    def _figure(self, screen: Screen, tree: SearchedTree, height: int) -> list[str]:
        """The whole tree, if it fits."""
        if not self._shape.fits(screen.width * height // 8):
            return []
        figure = figure_that_fits(screen, tree)
        lines = list(figure.lines()) if figure else []
        return lines if len(lines) <= height else []

    def _outline(self, screen: Screen, tree: SearchedTree, place: Moment, height: int) -> list[str]:
        """The way to the vertex being visited, with the children of each vertex on it."""
        outline, path = Outline(screen, tree), self.focus(place)[1]
        rows: list[tuple[tuple[str, ...], Vertex | None, Vertex]] = [((), None, tree.root)]
        here, indent = 0, cast(tuple[str, ...], ())
        for level in range(len(path) + 1):
            parent = rows[here][2]
            children = tree.children(parent)
            guides = [outline.elbow if c is children[-1] else outline.tee for c in children]
            family = zip(guides, children, strict=True)
            rows[here + 1 : here + 1] = [((*indent, g), parent, child) for g, child in family]
            if level < len(path):
                index = [child.move for child in children].index(path[level])
                here += 1 + index
                indent += ("    " if index + 1 == len(children) else outline.pipe,)

        first = max(min(here - height // 2, len(rows) - height), 0)
        hidden = max(len(path) - DEEPEST, 0)
        lines = [
            " "
            + "".join(guides[min(hidden, len(guides) - 1) :])
            + (outline.edge(parent, vertex) if parent else "")
            + outline.describe(vertex, with_grid=False).partition("\n")[0]
            for guides, parent, vertex in rows[first : first + height]
        ]
        card = card_of(tree, rows[here][2], None, screen.glyphs.signs)
        drawn = card.grid or card.is_diagram
        picture = position_lines(screen, card, tree.notation.owners) if drawn else []
        width = screen.width - (block_width(picture) + 3 if picture else 0)
        return beside([[pad(cropped(line, width), width) for line in lines], picture], 1)
