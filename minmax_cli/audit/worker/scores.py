"""What a program's scores mean.

A *score* is the number that the user's program gives to a position. One program scores a win for X
as 10, and another scores it as -1. A program in the negamax style scores each position for the
player to move.

A `ScoreScale` turns a score into a *result*: MAX (+1) if X wins, MIN (-1) if O wins, and 0 for a
draw. A result has the type `Player`, which is just an integer. The side to move, `mover`, is
written as "X" or "O" instead.

`trials.py` and `traced_search.py` each pick the scale that best fits the scores that they saw.
"""

from collections import Counter
from collections.abc import Sequence
from math import isfinite
from statistics import median
from typing import NamedTuple

from minmax_cli.engine.values import sign
from minmax_cli.game import MAX, MIN, Player

# Each key says who gains from a higher score: first when X is to move, then when O is to move.
POINTS_OF_VIEW = {
    (MAX, MAX): "X",
    (MIN, MIN): "O",
    (MAX, MIN): "the player to move",
    (MIN, MAX): "the player who has just moved",
}


class ScoreScale(NamedTuple):
    """A rule that turns a program's score into a win, a draw or a loss."""

    #: One of the keys of POINTS_OF_VIEW.
    point_of_view: tuple[Player, Player]
    draw_score: float
    #: How far from `draw_score` the score of a draw may be. Some programs subtract the number of
    #: moves from every score, to prefer quick wins, and so their draws do not all score the same.
    tolerance: float

    def who_gains_from_high_score(self, mover: str) -> Player:
        """Return MAX if a high score is good for X, or MIN if a high score is good for O.

        `mover` is the side to move in the scored position, "X" or "O". In the negamax style, the
        answer depends on that side.
        """
        when_x_moves, when_o_moves = self.point_of_view
        return when_x_moves if mover == "X" else when_o_moves

    def result(self, score: float, mover: str) -> Player:
        """Return the result that the score stands for: MAX, MIN, or 0 for a draw."""
        if abs(score - self.draw_score) > self.tolerance:
            return self.who_gains_from_high_score(mover) * sign(score - self.draw_score)
        return 0

    def describe(self) -> str:
        draw = f"about {self.draw_score:g}" if self.tolerance else f"{self.draw_score:g}"
        winner = POINTS_OF_VIEW[self.point_of_view]
        return f"We read its score of {draw} as a draw, and more as a win for {winner}."


def likely_scales(samples: Sequence[tuple[float, Player]]) -> list[ScoreScale]:
    """Return the scales to try, simplest first. Each sample is a score and the true result."""
    # The simplest scale has a draw of exactly 0. The next has the program's commonest draw score.
    draws_and_tolerances = [(0.0, 0.0)]
    draw_scores = [score for score, result in samples if result == 0 and isfinite(score)]
    if draw_scores:
        commonest, _ = Counter(draw_scores).most_common(1)[0]
        draws_and_tolerances.append((commonest, 0))
        # The last scale is for draws that get various scores. It counts a score as a draw if the
        # score is less than halfway from a typical draw to a typical win for either player.
        typical_draw = median(draw_scores)
        gaps_to_wins = [abs(score - typical_draw) for score, result in samples if result != 0]
        tolerance = median(gaps_to_wins) / 2 if gaps_to_wins else 0
        draws_and_tolerances.append((typical_draw, tolerance))
    return [
        ScoreScale(point_of_view, draw_score, tolerance)
        for draw_score, tolerance in dict.fromkeys(draws_and_tolerances)
        for point_of_view in POINTS_OF_VIEW
    ]
