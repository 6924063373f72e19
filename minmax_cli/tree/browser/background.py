"""Give the browser the answers that are ready, and find the others in the background.

A value may take minutes to prove, and the screen cannot wait that long. So the code that draws the
screen asks its questions here, and gets None for any answer that is not ready:

    value = answers.value(node)     # None at first, if the position is hard
    answers.work()                  # called repeatedly while no key is pressed
    value = answers.value(node)     # sooner or later, the value

`tree_browser.py` and `sentences.py` ask the questions. A `Node` is a state of the game together
with its level in the tree (see `engine/subtree.py`).
"""

from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import TypeVar, cast

from minmax_cli.engine.clock import Clock, SearchInterrupted
from minmax_cli.engine.scheduler import Scheduler
from minmax_cli.engine.solver import Ending
from minmax_cli.engine.subtree import Node
from minmax_cli.engine.table import Table
from minmax_cli.errors import OutOfTimeError
from minmax_cli.game import AnyMove, AnyState, Value
from minmax_cli.tree.partial_tree import PartialTree

# The *line of play* is the series of moves that follows if both players play their best. The screen
# shows at most this many of those moves.
MAX_LINE_MOVES = 12
# A new question first gets a search of this many positions, so that easy answers appear at once.
FIRST_ATTEMPT_POSITIONS = 3000
ANSWER_CACHE_BYTES = 50_000_000

Answer = TypeVar("Answer")
# A question is a function together with the arguments to call it with.
Question = tuple[Callable[..., object], tuple[Hashable, ...]]


class BackgroundAnswers:
    """Caches the results of slow function calls, and computes a missing result a bit at a time."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        #: The scheduler lets the searches take turns, so a hard one does not delay an easy one. An
        #: interrupted search starts again on its next turn. Little work is lost, because the solver
        #: remembers what it has proved.
        self._scheduler = Scheduler(clock)
        self._answers: Table[Question, object] = Table(ANSWER_CACHE_BYTES)
        #: The unanswered questions that the current screen has asked.
        self._wanted: set[Question] = set()
        #: The questions that have a task on the scheduler. An earlier screen may have asked them.
        self._scheduled: set[Question] = set()

    @property
    def has_open_questions(self) -> bool:
        return bool(self._wanted)

    def ask(self, function: Callable[..., Answer], *arguments: Hashable) -> Answer | None:
        """Return `function(*arguments)` if it is known or quick to find, and otherwise None.

        If the result is None, later calls to `work` keep searching for the answer.
        """
        question = (function, arguments)
        if question not in self._answers:
            self._wanted.add(question)
            if question not in self._scheduled:
                self._scheduled.add(question)
                self._scheduler.add(partial(self._find_answer, question))
                # Try a short search now. If it succeeds, the scheduled task will do nothing.
                with suppress(SearchInterrupted, OutOfTimeError):
                    self._clock.attempt(FIRST_ATTEMPT_POSITIONS, self._find_answer, question)
        return cast("Answer | None", self._answers.get(question))

    def cancel_questions(self) -> None:
        """Stop working on the open questions, unless they are asked again.

        The browser calls this before it draws, so no time is spent on vertices that the user left.
        """
        self._wanted.clear()

    def work(self) -> None:
        """Spend a short time on one of the open questions."""
        with suppress(SearchInterrupted, OutOfTimeError):
            self._scheduler.run_next_task()

    def _find_answer(self, question: Question) -> None:
        """Compute and store an answer. If the clock interrupts this, the question stays open."""
        if question in self._wanted:
            function, arguments = question
            self._answers.store(question, function(*arguments))
            self._wanted.remove(question)
        self._scheduled.discard(question)


class TreeAnswers(BackgroundAnswers):
    """The facts about a tree that the browser shows. Each fact is None until it is proved."""

    def __init__(self, tree: PartialTree) -> None:
        super().__init__(tree.engine.clock)
        self.tree = tree

    def value(self, node: Node) -> Value | None:
        return self.ask(self.tree.value, node)

    def value_after(self, node: Node, move: AnyMove) -> Value | None:
        """Return the value of the child that the move leads to."""
        # `shown` is the part of the game tree that the user can browse.
        child = self.tree.shown.result(node, move)
        return self.value(child)

    def is_proved_best(self, node: Node, move: AnyMove) -> bool:
        """Whether the move is known to be best. We ask that only once the move's value is known."""
        if self.value_after(node, move) is None:
            return False
        return bool(self.ask(self.tree.is_best, node, move))

    def distance(self, state: AnyState) -> int | None:
        """Return how many more moves the game lasts with best play."""
        return self.ask(self.tree.engine.distance, state)

    def ending(self, state: AnyState) -> Ending | None:
        """Return how the line of play ends, for example at a leaf or at a chance move."""
        return self.ask(self.tree.engine.ending, state)

    def line_of_play(self, state: AnyState) -> list[tuple[AnyState, AnyMove]] | None:
        """Return the start of the line of play, as pairs of a state and its move.

        The list has at most MAX_LINE_MOVES + 1 moves. The extra move tells the caller that the line
        is too long to show in full.
        """
        return self.ask(self._find_line_of_play, state)

    def _find_line_of_play(self, state: AnyState) -> list[tuple[AnyState, AnyMove]]:
        return list(islice(self.tree.engine.line(state), MAX_LINE_MOVES + 1))
