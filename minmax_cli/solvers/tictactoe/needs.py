"""A player's prospects as *needs*: for each line still open to them, its empty cells.

The two players' needs decide the rest of the game, and many positions share the same ones. Here a
cell is a single bit, and a need is a mask of cells.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache, reduce
from operator import or_

from minmax_cli.games.tictactoe.grid import Grid
from minmax_cli.solvers.bits import lowest

Needs = tuple[int, ...]

EVERYWHERE = -1  # the mask that holds every cell
LONGEST_LINE = 19
FEW_NEEDS = 14  # with fewer, looking for a symmetry costs more than it saves


def needs_of(grid: Grid, own: int, other: int) -> Needs:
    return mark([line for line in grid.lines if not line & other], own)


def mark(needs: Iterable[int], cells: int) -> Needs:
    """The needs after their owner takes these cells.

    A need that contains another is never met first, so it can go. Such needs nearly always lie
    side by side, and looking only there keeps this linear.
    """
    kept: list[int] = []
    last = EVERYWHERE
    for need in needs:
        if need & cells:
            need &= ~cells
        shared = need & last
        if shared == last:
            continue
        if shared == need:
            while kept and kept[-1] & need == need:
                kept.pop()
        kept.append(need)
        last = need
    return tuple(kept)


def block(needs: Needs, cells: int) -> Needs:
    """The needs after their owner's opponent takes these cells."""
    return tuple([need for need in needs if not need & cells])


def within(needs: Needs, moves: float) -> Needs:
    """The needs that so many moves can meet."""
    if moves >= LONGEST_LINE:
        return needs
    return tuple([need for need in needs if need.bit_count() <= moves])


def threats(needs: Needs) -> int:
    """The cells that would complete a line."""
    cells = 0
    for need in needs:
        if not need & (need - 1):  # `has_several`, written out for speed
            cells |= need
    return cells


def union(needs: Iterable[int]) -> int:
    return reduce(or_, needs, 0)


@lru_cache(maxsize=1 << 15)
def cells_of(mask: int) -> tuple[int, ...]:
    cells = []
    while mask:
        cells.append(cell := lowest(mask))
        mask ^= cell
    return tuple(cells)


def first_two(mask: int) -> int:
    first = lowest(mask)
    return first | lowest(mask ^ first)


def scale(base: float, factor: float = 1) -> list[int]:
    """A weight for each size of need, `base` times greater for each cell less.

    Whole numbers add up the same in any order, so every platform searches the same nodes.
    """
    return [int(64 * factor * base ** (LONGEST_LINE - size)) for size in range(LONGEST_LINE + 1)]


def survey(*weighted: tuple[Needs, list[int]]) -> tuple[list[int], dict[int, int]]:
    """The cells of these needs from heaviest to lightest, and for each the cells that dominate it.

    A cell *dominates* another if it lies on every need that the other does. Taking it is then at
    least as good for either player, who can swap the two cells' roles for the rest of the game.
    """
    weights: dict[int, int] = {}
    dominators: dict[int, int] = {}
    for needs, weight_by_size in weighted:
        for need in needs:
            cells = cells_of(need)
            weight = weight_by_size[len(cells)]
            for cell in cells:
                if cell in weights:
                    weights[cell] += weight
                    dominators[cell] &= need
                else:
                    weights[cell] = weight
                    dominators[cell] = need ^ cell
    return sorted(weights, key=weights.__getitem__, reverse=True), dominators


def heaviest_first(grid: Grid, *weighted: tuple[Needs, list[int]]) -> list[int]:
    """As `survey` orders the cells, but with the nearest to the centre first among equals."""
    weights: dict[int, int] = defaultdict(int)
    for needs, weight_by_size in weighted:
        for need in needs:
            for cell in cells_of(need):
                weights[cell] += weight_by_size[need.bit_count()]

    def off_centre(cell: int) -> int:
        row, column = divmod(cell.bit_length() - 1, grid.columns)
        return (2 * row - grid.rows + 1) ** 2 + (2 * column - grid.columns + 1) ** 2

    return sorted(weights, key=lambda cell: (-weights[cell], off_centre(cell)))


def symmetries(grid: Grid, *players: Needs) -> list[int]:
    """The numbers of the grid's symmetries, but for the identity, that leave these needs alone."""
    if sum(map(len, players)) < FEW_NEEDS:
        return []
    cells = union(players[0])
    found = [i for i, image in enumerate(grid.images(cells)) if image == cells][1:]
    for needs in players:
        found = [i for i in found if all(grid.images(need)[i] in needs for need in needs)]
    return found


def footprint(*players: Needs) -> int:
    """About how many bytes a table entry with these needs as its key takes."""
    return 350 + 14 * sum(map(len, players))
