"""Compare the recorded calls of a search with the truth.

The *search* is the recursive function in the user's program, such as `minimax`. `recording.py`
records its calls on several positions, which gives a tree of calls for each position. The *root* of
a tree is the call that chooses the move.

Suppose that one call returned (4, -10). A `TracedSearch` first works out that the second item is
the program's *score*. It then finds the *scale* that turns a score into a result, such as "a
negative score means that O wins". It can then check each call against the true result of the call's
board, which the `Oracle` gives.

A *result* is MAX (+1) if X wins, MIN (-1) if O wins, and 0 for a draw.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from math import inf

from minmax_cli.audit.worker.attempts import fraction_true
from minmax_cli.audit.worker.move_formats import DataPath, parts_of
from minmax_cli.audit.worker.plain_data import is_number
from minmax_cli.audit.worker.probes import PLAYER_OF_SIDE, Oracle
from minmax_cli.audit.worker.scores import ScoreScale, likely_scales
from minmax_cli.audit.worker.tracing import TracedCall
from minmax_cli.game import MAX, Player

# To save time, we work out what the scores mean from a sample of at most this many calls.
MAX_CALLS_SAMPLED = 1500
# When we compare scales, the simplest ones get this small advantage.
SIMPLE_SCALE_BONUS = 0.05

# These patterns match the usual names of a search's parameters.
ALPHA_PATTERN = "alpha|alfa|a|lo"
BETA_PATTERN = "beta|b|hi"
DEPTH_PATTERN = "depth.*"


class TracedSearch:
    """The recorded calls of one program, and the meaning of their scores."""

    #: The indexes or keys that lead to the score in a returned value, such as (1,) if the program
    #: returns (move, score). The path is empty if the value is the score itself.
    _score_path: DataPath
    scale: ScoreScale

    def __init__(self, oracle: Oracle, roots: Sequence[TracedCall]) -> None:
        """Collect the calls below the roots. There is one root for each position."""
        self._oracle = oracle
        self.roots = roots
        returned = [call for root in roots for call in self.calls_below(root) if call.has_returned]
        #: The calls of the search, with the fullest boards first.
        self.calls = sorted(returned, key=_fullest_board_first)
        self._choose_scale()
        self._alpha_pattern, self._beta_pattern = _alpha_and_beta_patterns(roots)
        self.wrong_calls = list(filter(self._has_wrong_score, self.calls))

    def calls_below(self, call: TracedCall) -> Iterator[TracedCall]:
        """Yield the calls that follow from this one by legal moves, children before parents.

        A child with the same board as its parent is included too, because a function may just pass
        its board on. Calls below a finished board are left out, because no move is legal there.
        """
        for child in call.children:
            has_the_same_board = child.cells == call.cells
            has_one_more_mark = child.move is not None
            if has_one_more_mark or has_the_same_board:
                if not self.is_finished(child):
                    yield from self.calls_below(child)
                yield child

    def is_finished(self, call: TracedCall) -> bool:
        return self._oracle.is_finished(call.cells)

    def true_result(self, call: TracedCall) -> Player:
        """Return the result with best play on the call's board."""
        return self._oracle.result(call.cells, call.mover)

    def score(self, call: TracedCall) -> float | None:
        """Return the score in the value that a call returned, or None if there is no score."""
        part = dict(parts_of(call.returned)).get(self._score_path)
        return float(part) if isinstance(part, int | float) and call.has_returned else None

    def claimed_result(self, call: TracedCall) -> Player | None:
        """Return the result that the call's score stands for, or None if it has no score."""
        score = self.score(call)
        return None if score is None else self.scale.result(score, call.mover)

    def choices_were_best(self, calls: Iterable[TracedCall]) -> list[bool]:
        """Return, for each call, whether it chose the move that its own scores say is best.

        It does not matter here whether those scores are right. A call whose moves all lead to the
        same result had no real choice, and is left out of the list.
        """
        outcomes = []
        for call in calls:
            is_maximizing = PLAYER_OF_SIDE[call.mover] == MAX
            result_by_cell = {
                child.move.cell: self.claimed_result(child) for child in call.children if child.move
            }
            # A root shows its choice by the cell that it plays, and any other call by its score.
            is_root = call.level == 0
            if is_root:
                chosen_result = result_by_cell.get(call.chosen_cell)
            else:
                chosen_result = self.claimed_result(call)
            results = {result for result in result_by_cell.values() if result is not None}
            if len(results) > 1 and chosen_result is not None:
                best_result = max(results) if is_maximizing else min(results)
                outcomes.append(chosen_result == best_result)
        return outcomes

    def never_takes_the_best(self, calls: Iterable[TracedCall]) -> bool:
        """Check that these calls made at least one choice, and that every choice was wrong."""
        return set(self.choices_were_best(calls)) == {False}

    def _choose_scale(self) -> None:
        """Decide where the score is in a returned value, and what the scores mean.

        We try each path to a score with each scale, and keep the pair under which the program makes
        the fewest mistakes.
        """
        step = len(self.calls) // MAX_CALLS_SAMPLED + 1
        sample = self.calls[::step]
        # We compare scores with the truth only on finished boards, unless the sample has none.
        calls_to_compare = list(filter(self.is_finished, sample)) or sample
        fits = {}
        # We store each path and scale in `self`, because `score` and `claimed_result` read them.
        for path in _paths_to_numbers(sample):
            self._score_path = path
            scores = [(self.score(call), self.true_result(call)) for call in calls_to_compare]
            known_scores = [(score, truth) for score, truth in scores if score is not None]
            for scale in likely_scales(known_scores):
                self.scale = scale
                fits[path, scale] = self._fit_of_scale(calls_to_compare, sample)
        self._score_path, self.scale = max(fits, key=fits.__getitem__)

    def _fit_of_scale(self, calls_to_compare: list[TracedCall], sample: list[TracedCall]) -> float:
        """Return a number that says how correct the program looks under the current scale.

        Under a wrong scale, a correct program seems to give wrong scores and to choose bad moves.
        We add up three measures, so that a bug which spoils just one of them does not mislead us.
        """
        right_scores = fraction_true(
            self.claimed_result(call) == self.true_result(call) for call in calls_to_compare
        )
        right_choices_in_search = fraction_true(self.choices_were_best(sample))
        right_choices_at_roots = fraction_true(self.choices_were_best(self.roots))
        # The third measure counts half as much as each of the others.
        fit = right_scores + right_choices_in_search + right_choices_at_roots / 2

        # If two scales fit about equally well, we prefer the one in which only 0 means a draw.
        only_0_is_a_draw = self.scale.draw_score == 0 and self.scale.tolerance == 0
        return fit + SIMPLE_SCALE_BONUS if only_0_is_a_draw else fit

    def _has_wrong_score(self, call: TracedCall) -> bool:
        """Check a call's score, allowing for alpha-beta, whose score may be only a bound."""
        score = self.score(call)
        if score is None:
            return True
        alpha = numeric_argument(call, self._alpha_pattern, default=-inf)
        beta = numeric_argument(call, self._beta_pattern, default=inf)
        if alpha > beta:
            # No score lies between alpha and beta, and alpha-beta then promises nothing.
            return False
        claimed, truth = self.scale.result(score, call.mover), self.true_result(call)
        if claimed == truth:
            return False
        # The score is off, but in which direction? A higher result is always better for X. A higher
        # score may be better for either side, depending on the program.
        high_score_is_good_for_x = self.scale.who_gains_from_high_score(call.mover) == MAX
        is_too_high = claimed > truth if high_score_is_good_for_x else claimed < truth
        if is_too_high:
            # A score of alpha or less is only an upper bound, so it is allowed to be too high.
            return score > alpha
        # A score of beta or more is only a lower bound, so it is allowed to be too low.
        return score < beta


def _fullest_board_first(call: TracedCall) -> tuple[int, bool]:
    """Return a sort key that puts the likeliest source of a wrong score first."""
    # A wrong score spreads from a call to its callers, whose boards have more free cells.
    free_cell_count = call.cells.count(".")
    # A wrong score also spreads through the program's cache. A call with no children may only have
    # read its score from the cache. So it comes after the other calls with equally full boards.
    may_have_used_the_cache = not call.children
    return free_cell_count, may_have_used_the_cache


def numeric_argument(call: TracedCall, name_pattern: str, default: float) -> float:
    """Return the first number that was passed for a parameter whose name matches the pattern."""
    for name, value in call.scalar_arguments.items():
        if re.fullmatch(name_pattern, name.lower()) and isinstance(value, int | float):
            return value
    return default


def _alpha_and_beta_patterns(roots: Sequence[TracedCall]) -> tuple[str, str]:
    """Return patterns for the names of the search's alpha and beta.

    Some programs use other names, such as `low` and `high`. So we also look for two neighbouring
    parameters that start as opposite numbers, such as -2 and 2.
    """
    votes: Counter[tuple[str, str]] = Counter()
    for root in roots:
        arguments = root.children[0].scalar_arguments if root.children else {}
        numbers = {
            name.lower(): value
            for name, value in arguments.items()
            if isinstance(value, int | float) and not re.fullmatch(DEPTH_PATTERN, name.lower())
        }
        for first, second in pairwise(numbers):
            if numbers[first] < 0 and numbers[second] == -numbers[first]:
                votes[first, second] += 1
    # The pair must fit in most of the positions, because otherwise it may be a coincidence.
    if votes:
        [((alpha, beta), count)] = votes.most_common(1)
        if count > len(roots) / 2:
            return f"{ALPHA_PATTERN}|{alpha}", f"{BETA_PATTERN}|{beta}"
    return ALPHA_PATTERN, BETA_PATTERN


def _paths_to_numbers(calls: Sequence[TracedCall]) -> list[DataPath]:
    """Return each place in the returned values where most of the calls have a number.

    If there is no such place, the list has only the empty path.
    """
    counts = Counter(
        path for call in calls for path, part in parts_of(call.returned) if is_number(part)
    )
    return [path for path, count in counts.items() if count > len(calls) / 2] or [()]
