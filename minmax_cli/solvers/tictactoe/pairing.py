"""Proofs, without search, that a defender can block every need even when moving second.

They hold in normal play, where an extra mark never hurts its owner.
"""

from minmax_cli.solvers.bits import has_several, lowest
from minmax_cli.solvers.tictactoe.needs import (
    LONGEST_LINE,
    Needs,
    block,
    cells_of,
    first_two,
    union,
)

CERTAIN = 1 << LONGEST_LINE


def potential(needs: Needs) -> int:
    """The number of needs that random play would be expected to meet, in units of 1 / CERTAIN."""
    return sum([CERTAIN >> need.bit_count() for need in needs])


def shortfall(needs: Needs) -> tuple[int, int]:
    """How far the defender is from such a proof. At 0 there is one, and it uses the cells given.

    A *pairing* gives every need two of its cells as a pair, with no two pairs overlapping unless
    they are equal. The defender answers either cell of a pair with the other. Failing that, the
    Erdős–Selfridge theorem says that the defender holds if the potential is under a half.
    """
    unpaired, cells = _match(_runs(needs))
    if unpaired and 2 * potential(needs) < CERTAIN:
        return 0, union(needs)
    return unpaired, cells


def _runs(needs: Needs) -> list[int]:
    """The cells common to each run of neighbouring needs that one pair can serve."""
    runs = [0]
    for need in needs:
        shared = runs[-1] & need
        if has_several(shared):
            runs[-1] = shared
        else:
            runs.append(need)
    return sorted(runs[1:], key=int.bit_count)


def _match(runs: list[int]) -> tuple[int, int]:
    """Give each run two cells of its own. Return how many are lacking, and the cells given."""
    holder: dict[int, int] = {}
    given = tried = lacking = 0

    def find_cell(run: int) -> bool:
        """Take a free cell, or one whose holder can find another: an augmenting path."""
        nonlocal given, tried
        if free := run & ~given:
            cell = lowest(free)
            given |= cell
            holder[cell] = run
            return True
        options = run & ~tried
        tried |= options
        for cell in cells_of(options):
            if holder[cell] != run and find_cell(holder[cell]):
                holder[cell] = run
                return True
        return False

    for run in runs:
        free = run & ~given
        if has_several(free):
            pair = first_two(free)
            given |= pair
            holder[lowest(pair)] = holder[pair ^ lowest(pair)] = run
            continue
        for _ in range(2):
            if find_cell(run):
                tried = 0  # after a failure, the cells that were tried would only fail again
            else:
                lacking += 1
    return lacking, given


def pair_off(needs: Needs) -> tuple[Needs, int]:
    """Drop each need with two cells that lie on no other. Return the rest, and those pairs."""
    paired = 0
    while True:
        lone = lone_cells(needs)
        spares = [own for need in needs if (own := need & lone).bit_count() > 1]
        if not spares:
            return needs, paired
        paired |= union(map(first_two, spares))
        needs = block(needs, paired)


def lone_cells(needs: Needs) -> int:
    """The cells that lie on just one need."""
    once = twice = 0
    for need in needs:
        twice |= once & need
        once |= need
    return once & ~twice
