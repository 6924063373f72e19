"""Needs: the way that the board solver describes a position.

A *line* is a run of cells that wins the game for a player who fills it. A line is *open* to a
player if the opponent has no mark on it. Each open line gives the player one *need*: the set of
the line's empty cells. The player wins by *meeting* a need, which means taking all its cells.

On the board

       a b c
    1  X X .
    2  . . .
    3  O . O

X has three needs: {c1} for the top row, {b2, b3} for the middle column, and {a2, b2, c2} for the
middle row. A need with only one cell is a *threat*.

The needs of the two players decide the rest of the game. Many different boards have the same needs,
so a search that stores its results by needs repeats less work.

In this package a cell is an integer with a single 1 bit. A set of cells, such as a need, is the
integer that has all of their bits. The *lowest* cell of a set is the one with the lowest bit.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache, reduce
from operator import or_

from minmax_cli.games.tictactoe.grid import Grid
from minmax_cli.solvers.bits import lowest

# All the needs of one player.
Needs = tuple[int, ...]
# A player's needs, with a list from `weights_by_size` that says how much each need counts.
WeightedNeeds = tuple[Needs, list[int]]

# Every bit of -1 is 1, so this is the set of all cells on a board of any size.
EVERY_CELL = -1
# No board is wider or taller than this, so no need has more cells.
LONGEST_LINE = 19
# With fewer needs than this, looking for a symmetry costs more time than it saves.
FEWEST_NEEDS_FOR_SYMMETRY = 14
# The rough size of a cached result: a fixed part, and a part for each need in its key.
FIXED_ENTRY_BYTES = 350
BYTES_PER_NEED = 14


def needs_of(grid: Grid, own: int, other: int) -> Needs:
    """Return the needs of the player who holds the cells `own`, against the cells `other`."""
    open_lines = [line for line in grid.lines if not line & other]
    return after_own_mark(open_lines, own)


def after_own_mark(needs: Iterable[int], cells: int) -> Needs:
    """Return a player's needs after that player takes `cells`.

    A need that contains a smaller need can be dropped. For example, a player who needs {a} or
    {a, b} wins as soon as they take a. Two such needs nearly always come from lines that overlap in
    one direction, and `grid.lines` lists those lines next to each other. We compare only
    neighbours, so that this function takes linear time. Keeping a need that could be dropped does
    not change who wins.
    """
    kept: list[int] = []
    previous = EVERY_CELL  # No need contains this, so the first need is never skipped.
    for need in needs:
        if need & cells:
            need &= ~cells
        shared = need & previous
        if shared == previous:
            continue  # This need contains the previous one.
        if shared == need:
            # Drop the needs before this one that contain it.
            while kept and kept[-1] & need == need:
                kept.pop()
        kept.append(need)
        previous = need
    return tuple(kept)


def after_block(needs: Needs, cells: int) -> Needs:
    """Return a player's needs after the opponent takes `cells`."""
    return tuple([need for need in needs if not need & cells])


def needs_within(needs: Needs, own_moves: float) -> Needs:
    """Return the needs that the player could meet with the given number of their own moves."""
    if own_moves >= LONGEST_LINE:
        return needs
    return tuple([need for need in needs if need.bit_count() <= own_moves])


def needs_of_size(needs: Iterable[int], size: int) -> list[int]:
    """Return the needs that have exactly `size` cells."""
    return [need for need in needs if need.bit_count() == size]


def threats(needs: Needs) -> int:
    """Return the cells of the player's threats, as one set. Each would complete a line."""
    cells = 0
    for need in needs:
        # `need & (need - 1)` clears the lowest bit, so it is 0 for a need of one cell. This is
        # `has_several` from `bits.py`, written out because the call would be slow here.
        if not need & (need - 1):
            cells |= need
    return cells


def union(needs: Iterable[int]) -> int:
    """Return the set of cells that are in any of the needs."""
    return reduce(or_, needs, 0)


@lru_cache(maxsize=1 << 15)
def cells_of(cell_set: int) -> tuple[int, ...]:
    """Split a set into its single cells, lowest first. For example, 0b101 gives 0b1 and 0b100."""
    cells = []
    while cell_set:
        cell = lowest(cell_set)
        cells.append(cell)
        cell_set ^= cell
    return tuple(cells)


def lowest_two(cell_set: int) -> int:
    """Return the set of the two lowest cells of `cell_set`, for when any two cells will do."""
    first = lowest(cell_set)
    return first | lowest(cell_set ^ first)


def weights_by_size(ratio: float, factor: float = 1) -> list[int]:
    """Return a list that gives a need's weight, when it is indexed by the need's size.

    The searches use weights to choose which move to try first. A need weighs `ratio` times as much
    as a need with one more cell, and every weight is multiplied by `factor`.

    The weights are whole numbers, because whole numbers add up to the same total in any order. The
    search then visits the same nodes on every platform.
    """
    # Multiplying by 64 keeps the smallest weights from being rounded too coarsely.
    return [int(64 * factor * ratio ** (LONGEST_LINE - size)) for size in range(LONGEST_LINE + 1)]


def rank_cells(*weighted_needs: WeightedNeeds) -> tuple[list[int], dict[int, int]]:
    """Sort the cells of the needs from heaviest to lightest, and find which cells dominate others.

    Each argument holds one player's needs and their weights. A cell's weight is the total weight of
    the needs that contain the cell.

    Cell A *dominates* cell B if every need that contains B also contains A. Taking A is then at
    least as good as taking B, for either player. A player who takes A can follow any strategy that
    begins with B, with the two cells swapped. That argument does not hold in misère play, where
    completing a line loses.

    Return the sorted cells, and a dictionary that gives each cell's *dominators*: the set of the
    other cells that dominate it.
    """
    weights: dict[int, int] = {}
    dominators: dict[int, int] = {}
    for needs, weight_by_size in weighted_needs:
        for need in needs:
            cells = cells_of(need)
            weight = weight_by_size[len(cells)]
            for cell in cells:
                if cell in weights:
                    weights[cell] += weight
                    dominators[cell] &= need
                else:
                    weights[cell] = weight
                    dominators[cell] = need ^ cell  # These are the need's other cells.
    return sorted(weights, key=weights.__getitem__, reverse=True), dominators


def heaviest_first(grid: Grid, *weighted_needs: WeightedNeeds) -> list[int]:
    """Sort the cells by weight as `rank_cells` does, and break ties in favour of the centre."""
    weights: dict[int, int] = defaultdict(int)
    for needs, weight_by_size in weighted_needs:
        for need in needs:
            for cell in cells_of(need):
                weights[cell] += weight_by_size[need.bit_count()]

    def distance_from_centre(cell: int) -> int:
        """Return the square of twice the distance, which is a whole number and sorts the same."""
        row, column = divmod(cell.bit_length() - 1, grid.columns)
        return (2 * row - grid.rows + 1) ** 2 + (2 * column - grid.columns + 1) ** 2

    return sorted(weights, key=lambda cell: (-weights[cell], distance_from_centre(cell)))


def symmetries_of(grid: Grid, *needs_by_player: Needs) -> list[int]:
    """Return the rotations and reflections that leave every player's needs unchanged.

    Each one is given as its index in `grid.symmetries`. The identity, at index 0, is left out. If
    there are only a few needs we do not look, and return an empty list.
    """
    if sum(map(len, needs_by_player)) < FEWEST_NEEDS_FOR_SYMMETRY:
        return []
    # A quick first test: a symmetry must map the first player's needed cells onto themselves.
    # `grid.images` lists what a set of cells becomes under each symmetry.
    cells = union(needs_by_player[0])
    images = grid.images(cells)
    found = [index for index in range(1, len(images)) if images[index] == cells]
    for needs in needs_by_player:
        found = [
            index for index in found if all(grid.images(need)[index] in needs for need in needs)
        ]
    return found


def entry_bytes(*needs_by_player: Needs) -> int:
    """Estimate the memory that a search uses to cache one result, with these needs as the key."""
    return FIXED_ENTRY_BYTES + BYTES_PER_NEED * sum(map(len, needs_by_player))
