"""Collect everything that `value --depth` reports about a position.

An `EstimatedSolution` has all the fields of a `Solution` (see `solution.py`), so the same code can
write both as JSON or CSV. But here `value` and `move_values` are estimates, and `line` holds only
the moves that the search expects. An estimate does not say who wins, or how long the game lasts.
The moves that were already played are not judged as good or bad.

    >>> from minmax_cli.engine.engine import create_engine
    >>> from minmax_cli.engine.heuristic import named_heuristic
    >>> from minmax_cli.games.registry import set_up
    >>> history = set_up(".../.../...")
    >>> heuristic = named_heuristic(history.game, "lines")
    >>> solution = EstimatedSolution(history, create_engine(history.game), heuristic, depth=2)
    >>> solution.compute_all()
    >>> solution.value, [history.notation.move(move) for _, move in solution.line]
    (1, ['b2', 'a1'])
"""

from collections.abc import Iterable

from minmax_cli.engine.engine import Engine
from minmax_cli.engine.heuristic import Heuristic
from minmax_cli.engine.history import History
from minmax_cli.engine.lookahead import Lookahead
from minmax_cli.engine.solution import Solution
from minmax_cli.game import AnyMove


class EstimatedSolution(Solution):
    """What a search to a depth has found about the current position of a history.

    Each `compute_` method fills in some of the fields, and returns quietly when the time runs out.
    Two of the methods search inside `_guessing_if_time_runs_out`, which comes from `Solution`. If
    the full depth is not reached in time, that helper sets `guess` to the best move of a shallower
    search.

    The engine is used only to keep to the time limit.
    """

    heuristic: Heuristic
    depth: int

    def __init__(self, history: History, engine: Engine, heuristic: Heuristic, depth: int) -> None:
        super().__init__(history, engine, heuristic)
        self.depth = depth
        #: For each move given to `find_replies`, the move that is expected to follow it.
        self.replies: dict[AnyMove, AnyMove] = {}
        self._lookahead = Lookahead(self.game, heuristic, engine.clock)

    @property
    def winner(self) -> int:
        """Always 0, because an estimate does not say who wins."""
        return 0

    def compute_value(self) -> None:
        """Find only the position's estimate."""
        with self.engine.until_time_is_up():
            self._find_estimate()

    def compute_best_moves(self) -> None:
        """Find the position's estimate and its best moves."""
        with self._guessing_if_time_runs_out():
            self._find_estimate()
            self._find_best_moves()

    def compute_headline(self) -> None:
        """Find what the screen's first sentence needs: the estimate and the expected line."""
        with self._guessing_if_time_runs_out():
            self._find_estimate()
            self.line = self._lookahead.expected_line(self.state, self.depth)

    def compute_all(self, with_review: bool = True) -> None:
        """Fill in every field. `with_review` is ignored, because played moves are not judged."""
        if self.line is None:
            self.compute_headline()
        if self.depth == 0:
            return  # The search looks at no moves, so the moves have no estimates.
        with self.engine.until_time_is_up():
            self._find_best_moves()
            for move in self.moves:
                if move not in self.move_values:
                    estimate = self._lookahead.move_estimate(self.state, self.depth, move)
                    self.move_values[move] = estimate

    def find_replies(self, moves: Iterable[AnyMove]) -> None:
        """Find the expected reply to each move, if the search looks far enough to see a reply."""
        with self.engine.until_time_is_up():
            for move in moves:
                child = self.game.result(self.state, move)
                if self._lookahead.has_choice(child, self.depth - 1):
                    self.replies[move] = self._lookahead.choose(child, self.depth - 1).move

    def notes(self) -> list[str]:
        """Warn if the estimates of a user's game would make the search avoid a win."""
        is_users_estimate = (
            self.heuristic.is_part_of_users_game and self.game.traits.is_user_defined
        )
        max_payoff = self.game.traits.max_payoff
        exceeds_every_payoff = (
            self.value is not None and not -max_payoff <= self.value <= max_payoff
        )
        if is_users_estimate and exceeds_every_payoff:
            return [
                "The estimate is larger than max_payoff, so the search prefers it to a real win.\n"
                "Make the estimates smaller, or make the payoffs larger."
            ]
        return []

    def _find_estimate(self) -> None:
        self.value = self._lookahead.estimate(self.state, self.depth)

    def _find_best_moves(self) -> None:
        if self.depth == 0 or self.value is None:
            return
        best_moves = self._lookahead.best_moves(self.state, self.depth)
        self.is_best = {move: move in best_moves for move in self.moves}
        self.move_values |= dict.fromkeys(best_moves, self.value)


def create_solution(
    history: History, engine: Engine, heuristic: Heuristic | None, depth: int | None
) -> Solution:
    """Return a `Solution`, or an `EstimatedSolution` if `depth` is given.

    If `depth` is given, `heuristic` must not be None.
    """
    if depth is None:
        return Solution(history, engine, heuristic)
    assert heuristic is not None
    return EstimatedSolution(history, engine, heuristic, depth)
