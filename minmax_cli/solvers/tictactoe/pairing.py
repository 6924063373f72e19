"""Prove without any search that one player can stop the other from ever completing a line.

The *attacker* tries to complete a line, and the *defender* tries to prevent that. Each line that
the attacker can still complete gives one *need*: the set of the line's empty cells. The defender
*blocks* a need by taking one of its cells.

A set of cells is stored as the bits of an integer, and one cell as an integer with one bit set.

This module has two proofs that the defender can block every need. Both work even when the attacker
moves first. Neither applies to misère play, in which completing a line loses.

**A pairing** picks two cells from each need and calls them a pair. Two needs may use the very same
pair, but otherwise no cell is in two pairs. Whenever the attacker takes one cell of a pair, the
defender takes the other. The attacker then never gets all the cells of a need. For example, the
needs {a, b, c} and {c, d, e} are blocked by the pairs (a, b) and (d, e).

**The Erdős–Selfridge theorem** gives a need of n cells the weight 1 / 2**n, and calls the total
weight the *potential*. If the potential is below one half, the defender can block every need.
"""

from minmax_cli.solvers.bits import has_several, lowest
from minmax_cli.solvers.tictactoe.needs import (
    LONGEST_LINE,
    Needs,
    after_block,
    cells_of,
    lowest_two,
    union,
)

# Potentials are multiplied by this number, so that they are whole numbers.
POTENTIAL_SCALE = 1 << LONGEST_LINE


def potential(needs: Needs) -> int:
    """Return the Erdős–Selfridge potential of the needs, multiplied by POTENTIAL_SCALE."""
    return sum([POTENTIAL_SCALE >> need.bit_count() for need in needs])


def pairing_shortfall(needs: Needs) -> tuple[int, int]:
    """Return how far the defender is from a pairing, and the cells that were used.

    Needs that overlap may have too few cells to go round. The *shortfall* is the number of extra
    cells that our pairing would require. The searches use it to judge how close the defender is.

    We return a shortfall of 0 if we find a pairing, and also if the potential is below one half.
    The defender can then block every need by using only the returned cells, so a search can skip
    the attacker's moves to other cells. Any other shortfall proves nothing.
    """
    shortfall, cells = _assign_pairs(_merge_neighbours(needs))
    if shortfall and 2 * potential(needs) < POTENTIAL_SCALE:
        return 0, union(needs)
    return shortfall, cells


def _merge_neighbours(needs: Needs) -> list[int]:
    """Group the needs that are next to each other in the list and can share one pair.

    Each group is returned as the set of cells that its needs have in common. The groups with the
    fewest such cells come first, because they have the fewest pairs to choose from.
    """
    # The empty group at the start gives the first need something to be compared with.
    groups = [0]
    for need in needs:
        shared = groups[-1] & need
        if has_several(shared):
            groups[-1] = shared
        else:
            groups.append(need)
    return sorted(groups[1:], key=int.bit_count)


def _assign_pairs(groups: list[int]) -> tuple[int, int]:
    """Try to give each group two of its cells, with no cell given twice.

    Return how many cells could not be found, and the set of cells that were given. This is
    bipartite matching by augmenting paths: a group may take a cell from another group, if that
    other group can be given a different cell.
    """
    # The group that each assigned cell was given to.
    owner: dict[int, int] = {}
    assigned = 0
    # The cells that we have already tried to take from their owners.
    tried = 0
    missing = 0

    def assign_one_cell(group: int) -> bool:
        """Give the group a free cell, or a cell whose owner can be given another one instead."""
        nonlocal assigned, tried
        free = group & ~assigned
        if free:
            cell = lowest(free)
            assigned |= cell
            owner[cell] = group
            return True
        untried = group & ~tried
        tried |= untried
        for cell in cells_of(untried):
            if owner[cell] != group and assign_one_cell(owner[cell]):
                owner[cell] = group
                return True
        return False

    for group in groups:
        free = group & ~assigned
        if has_several(free):
            pair = lowest_two(free)
            assigned |= pair
            first = lowest(pair)
            owner[first] = group
            owner[pair ^ first] = group
            continue
        # The group has no two free cells, so we find its two cells one at a time.
        for _ in range(2):
            if assign_one_cell(group):
                # We reset `tried` only after a success. After a failure nothing has changed, so the
                # cells that were tried would fail again.
                tried = 0
            else:
                missing += 1
    return missing, assigned


def remove_easy_pairs(needs: Needs) -> tuple[Needs, int]:
    """Remove the needs that the defender can block with a pair at no cost.

    If two cells of a need are in no other need, pairing those cells cannot spoil any other pair.
    Return the remaining needs, and the set of cells that were paired.
    """
    paired = 0
    while True:
        unshared = unshared_cells(needs)
        pairable = [need & unshared for need in needs if (need & unshared).bit_count() > 1]
        if not pairable:
            return needs, paired
        paired |= union(map(lowest_two, pairable))
        needs = after_block(needs, paired)


def unshared_cells(needs: Needs) -> int:
    """Return the cells that are in exactly one need."""
    seen = 0
    seen_again = 0
    for need in needs:
        seen_again |= seen & need
        seen |= need
    return seen & ~seen_again
