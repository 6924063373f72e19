"""A yardstick: one unmemoised bitboard minmax pass over tic-tac-toe's 549,946 vertices."""

LINES = 0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124
CELLS = [1 << cell for cell in range(9)]


def minmax(own: int, other: int) -> int:
    """The value to the player who moves."""
    for line in LINES:
        if other & line == line:
            return -1
    taken = own | other
    if taken == 0o777:
        return 0
    best = -1
    for cell in CELLS:
        if not taken & cell:
            value = -minmax(other, own | cell)
            if value > best:
                best = value
    return best


print(minmax(0, 0))
