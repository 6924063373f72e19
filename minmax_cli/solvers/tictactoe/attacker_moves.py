"""Choose which of the attacker's moves the search on a large board should try.

The *attacker* is the player whose win `proof_number_search` tries to prove. That search proves only
wins. So leaving out a move can make it miss a win, but can never make its answer wrong.

Each line that a player can still complete gives that player one *need*: the set of the line's empty
cells. A *short need* has at most three cells.

A cell's *score* says how promising the cell is. The score is normally the number of the attacker's
short needs that contain the cell. For example, a cell where two short needs cross scores 2. A mark
there shortens both needs at once, which is hard to answer.

A cell is an integer with a single 1 bit, and a set of cells is a sum of such integers.
"""

from collections import Counter

from minmax_cli.games.tictactoe.grid import Grid
from minmax_cli.solvers.bits import has_several
from minmax_cli.solvers.tictactoe.large_board_chains import SHORT_NEED_CELLS
from minmax_cli.solvers.tictactoe.needs import (
    Needs,
    cells_of,
    heaviest_first,
    needs_of,
    needs_of_size,
    threats,
    union,
    weights_by_size,
)

# The score of a forced move. The search treats this score, or a higher one, as the most promising.
TOP_SCORE = 5
# A need weighs three times as much as a need with one more cell. A cell's weight is the total
# weight of the needs that contain the cell.
OPENING_WEIGHTS = weights_by_size(ratio=3)
# If the attacker has no short need at all, we try this many of the heaviest cells.
OPENING_MOVE_COUNT = 2
# A cell that is in no short need is still tried if this many needs of four cells cross there.
MIN_CROSSING_NEEDS = 4


def score_attacker_moves(
    grid: Grid,
    attacker_cells: int,
    defender_cells: int,
    attacker_short_needs: Needs,
    defender_short_needs: Needs,
) -> dict[int, int]:
    """Return the cells that are worth trying, each with its score. A score may be as low as 0."""
    must_block = threats(defender_short_needs)
    if has_several(must_block):
        return {}  # One move cannot block both of the cells where the defender would win.
    if must_block:
        return {must_block: TOP_SCORE}

    scores: dict[int, int] = Counter(
        cell for need in attacker_short_needs for cell in cells_of(need)
    )
    if not attacker_short_needs:
        all_needs = needs_of(grid, attacker_cells, defender_cells)
        best_cells = heaviest_first(grid, (all_needs, OPENING_WEIGHTS))
        scores = dict.fromkeys(best_cells[:OPENING_MOVE_COUNT], 1)
    for cell in _crossing_cells(grid, attacker_cells, defender_cells, attacker_short_needs):
        scores.setdefault(cell, 0)
    # The attacker may first have to take a cell where the defender could start making threats.
    for cell in cells_of(union(needs_of_size(defender_short_needs, 2))):
        scores.setdefault(cell, 0)
    return scores


def _crossing_cells(
    grid: Grid, attacker_cells: int, defender_cells: int, attacker_short_needs: Needs
) -> list[int]:
    """Return the cells where a mark would give the attacker many new short needs at once.

    Such a cell lies on at least MIN_CROSSING_NEEDS lines in which the attacker needs four cells. We
    count a line only if the line shares a cell with a short need that the attacker already has.
    """
    line_length = grid.k
    if line_length <= SHORT_NEED_CELLS + 1:
        return []  # Lines are so short that every line with one mark is already a short need.
    needed_cells = union(attacker_short_needs)
    crossings: Counter[int] = Counter()
    for line in grid.lines:
        if line & needed_cells and not line & defender_cells:
            need = line & ~attacker_cells
            if need.bit_count() == SHORT_NEED_CELLS + 1:
                crossings.update(cells_of(need))
    return [cell for cell, count in crossings.items() if count >= MIN_CROSSING_NEEDS]
