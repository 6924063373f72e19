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
from minmax_cli.game import MAX, MIN, Player

# To save time, we judge each scale on a sample of at most this many calls.
MAX_CALLS_SAMPLED = 1500
# A scale is *simple* if it counts only a score of exactly 0 as a draw. This bonus makes a simple
# scale win when two scales fit about equally well.
SIMPLE_SCALE_BONUS = 0.05
# When a scale is judged, the moves chosen at the roots count for less than the other evidence.
ROOT_CHOICE_WEIGHT = 0.5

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
        #: The calls of the search, with the likeliest sources of a wrong score first.
        self.calls = sorted(returned, key=_source_of_errors_first)
        self._choose_scale()
        self._alpha_pattern, self._beta_pattern = _alpha_and_beta_patterns(roots)
        self.wrong_calls = list(filter(self._has_wrong_score, self.calls))

    def calls_below(self, call: TracedCall) -> Iterator[TracedCall]:
        """Yield the calls that follow from this one by legal moves, children before parents.

        A child with the same board as its parent is followed too, because the parent may be only a
        wrapper. Calls below a finished board are left out, because no move is legal there.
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
        """Return the winner with best play on the call's board, or 0 for a draw."""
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
        """Return, for each call, whether it chose the child with the best result for its mover.

        A call whose children all have the same result had no real choice, and is left out.
        We use the children's own scores, right or wrong, because we want to judge only the choice.
        """
        outcomes = []
        for call in calls:
            player = PLAYER_OF_SIDE[call.mover]
            offered = {
                child.move.cell: self.claimed_result(child) for child in call.children if child.move
            }
            # A root shows its choice by the cell that it plays, and any other call by its score.
            is_root = call.level == 0
            taken = offered.get(call.chosen_cell) if is_root else self.claimed_result(call)
            # Multiplying by the player (+1 or -1) makes a greater result better for the mover.
            for_mover = {player * result for result in offered.values() if result is not None}
            if len(for_mover) > 1 and taken is not None:
                outcomes.append(player * taken == max(for_mover))
        return outcomes

    def _choose_scale(self) -> None:
        """Decide where the score is in a returned value, and what the scores mean.

        We try each path to a score with each scale, and keep the pair under which the program makes
        the fewest mistakes. We look for mistakes in three places: the scores of finished boards,
        the choices inside the search, and the choices at the roots. If the program has its signs
        the wrong way round in one place, the other two places outweigh that one.
        """
        step = len(self.calls) // MAX_CALLS_SAMPLED + 1
        sample = self.calls[::step]
        scored_calls = list(filter(self.is_finished, sample))
        if not scored_calls:
            # The search never reached a finished board, so its other scores are all that we have.
            scored_calls = sample
        fits = {}
        # We store each path and scale in `self`, because `score` and `claimed_result` read them.
        for path in _paths_to_numbers(sample):
            self._score_path = path
            scores = [(self.score(call), self.true_result(call)) for call in scored_calls]
            known_scores = [(score, truth) for score, truth in scores if score is not None]
            for scale in likely_scales(known_scores):
                self.scale = scale
                fit = fraction_true(
                    self.claimed_result(call) == self.true_result(call) for call in scored_calls
                )
                fit += fraction_true(self.choices_were_best(sample))
                fit += ROOT_CHOICE_WEIGHT * fraction_true(self.choices_were_best(self.roots))
                is_simple = scale.draw_score == 0 and scale.tolerance == 0
                if is_simple:
                    fit += SIMPLE_SCALE_BONUS
                fits[path, scale] = fit
        self._score_path, self.scale = max(fits, key=fits.__getitem__)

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
        player_favoured_by_mistake = MAX if claimed > truth else MIN
        gains_from_high_score = self.scale.who_gains_from_high_score(mover=call.mover)
        is_too_high = player_favoured_by_mistake == gains_from_high_score
        if is_too_high:
            # A score of alpha or less is only an upper bound, so it is allowed to be too high.
            return score > alpha
        # A score of beta or more is only a lower bound, so it is allowed to be too low.
        return score < beta


def _source_of_errors_first(call: TracedCall) -> tuple[int, bool]:
    """Return a sort key that puts a call before the calls to which its wrong score could spread."""
    # A wrong score spreads from a call to its callers. So the fullest boards come first.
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
