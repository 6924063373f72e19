"""Guess a good move while the browser is still trying to prove a position's value.

The browser shows the guess beside the position, and the guess improves for as long as the user
stays there. The guess comes from *iterative deepening*: a search one move ahead with a heuristic,
then two moves ahead, and so on.

`tree_browser.py` alternates between the exact search and the guessing, and gives each a short
*slice* of time. Guessing gets a tenth as much time as the exact search has had. It gets no time at
all in a position that is solved quickly.
"""

from contextlib import suppress
from time import monotonic

from minmax_cli.engine.clock import Clock, SearchInterrupted
from minmax_cli.engine.deepening import IterativeDeepening
from minmax_cli.engine.engine import Engine
from minmax_cli.engine.heuristic import default_heuristic
from minmax_cli.engine.lookahead import Guess, Lookahead
from minmax_cli.engine.solution import GUESS_SHARE
from minmax_cli.errors import InputError, OutOfTimeError
from minmax_cli.game import AnyState

# Guessing starts after this much exact search, or after a tenth of the time limit if that is less.
DELAY_SECONDS = 1.0
# Each slice must first repeat some of the previous slice's work, so a shorter one would be wasted.
MIN_SLICE_SECONDS = 0.005


class BackgroundGuess:
    """The guess for the position that is on the screen."""

    def __init__(self, engine: Engine) -> None:
        game, exact_clock = engine.game, engine.clock
        # During a search, a clock regularly calls a function named `report`. The browser has set
        # that function to one that interrupts the search when a key is pressed.
        stop_if_key_pressed = exact_clock.report
        self._clock = Clock(report=stop_if_key_pressed)
        # Check the keyboard at every position, so that even a slow heuristic stops promptly.
        self._clock.nodes_between_checks = 1
        self._delay = DELAY_SECONDS
        has_time_limit = exact_clock.seconds != 0
        if has_time_limit:
            self._delay = min(DELAY_SECONDS, GUESS_SHARE * exact_clock.seconds)

        self._lookahead: Lookahead | None = None
        heuristic = default_heuristic(game)
        # A *written tree* is one that the user typed, such as `max(3,min(5,2))`. Its only estimates
        # are those that the user typed too, and some levels may have none. So it gets no guess.
        if heuristic is not None and not game.traits.is_written_tree:
            self._lookahead = Lookahead(game, heuristic, self._clock)

        #: The search for a guess in the current position, or None while we are not guessing.
        self._deepening: IterativeDeepening | None = None
        #: The time that the exact search has spent on the current position.
        self._exact_seconds = 0.0
        #: The time that guessing has spent on the current position.
        self._guess_seconds = 0.0

    def stop(self) -> None:
        """Stop guessing. Call this when the value is known, or when the user moves elsewhere."""
        self._deepening = None
        self._exact_seconds = 0.0
        self._guess_seconds = 0.0

    def get_or_start(self, state: AnyState) -> Guess | None:
        """Return the best move found so far in the state.

        If the state is a new one, start guessing there and return None. `work` does the searching.
        """
        if self._deepening is not None and self._deepening.state == state:
            return self._deepening.guess
        self.stop()
        # There is nothing to guess unless a player has a move to choose.
        if self._lookahead is not None and self._lookahead.has_choice(state, depth=1):
            self._deepening = IterativeDeepening(self._lookahead, state)
        return None

    def work(self, exact_seconds: float) -> None:
        """Improve the guess if a slice is due. The exact search just ran for `exact_seconds`."""
        self._exact_seconds += exact_seconds
        # The allowance is the guess's share of the time, minus the time that it has used already.
        allowance = GUESS_SHARE * self._exact_seconds - self._guess_seconds
        is_due = self._exact_seconds >= self._delay and allowance >= MIN_SLICE_SECONDS
        if self._deepening is None or not is_due:
            return
        self._clock.seconds = allowance
        self._clock.restart()
        started = monotonic()
        # The first two exceptions just end the slice. InputError means that a user's own heuristic
        # has a bug. We ignore that too, because the user did not ask for a guess.
        with suppress(OutOfTimeError, SearchInterrupted, InputError):
            self._deepening.deepen()
        self._guess_seconds += monotonic() - started
