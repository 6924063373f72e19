"""Sets that are held as the bits of an integer."""


def has_several(cells: int) -> bool:
    """Taking 1 away clears the lowest bit, and so leaves nothing in common with a single one."""
    return (cells & (cells - 1)) != 0


def lowest(cells: int) -> int:
    """The first member, as a set of its own. Negation flips every bit above it."""
    return cells & -cells
