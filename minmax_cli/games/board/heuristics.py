"""The textbook heuristics for a board.

Each scores one player's prospects, and the estimate is X's score less O's.
"""

from itertools import combinations_with_replacement

from minmax_cli.games.board.grid import Grid


def open_lines(grid: Grid, own: int, other: int) -> int:
    """The number of lines that hold none of the opponent's marks."""
    return sum(direction.filled_by(~other).bit_count() for direction in grid.directions)


def weighted_lines(grid: Grid, own: int, other: int) -> int:
    """1 for an open line with one mark and 3 for two; on longer lines, 6 for three, and so on.

    That is a point for each mark and each pair of marks, which can be counted on all lines at once.
    """
    score = 0
    for direction in grid.directions:
        starts = direction.filled_by(~other)
        marked = [starts & (own >> offset) for offset in direction.offsets]
        score += sum((a & b).bit_count() for a, b in combinations_with_replacement(marked, 2))
    return score


HEURISTICS = {"lines": open_lines, "aima": weighted_lines}


def beyond_estimates(grid: Grid) -> int:
    """What a won game scores: the first power of ten that no estimate on this grid can reach."""
    most = len(grid.lines) * grid.k * (grid.k - 1) // 2
    return int(10 ** len(str(most)))
