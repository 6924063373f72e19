"""A cache with a limit on its memory, in which the solvers keep what they have proved.

By default, each entry counts as ENTRY_BYTES bytes. The table in this example has room for three
entries, so storing a fourth drops the older half. Half of three is rounded down to one entry:

    >>> table = Table(capacity_bytes=3 * ENTRY_BYTES)
    >>> [table.store(key, key.upper()) for key in "abcd"]
    ['A', 'B', 'C', 'D']
    >>> list(table)
    ['b', 'c', 'd']
"""

from itertools import islice
from sys import getsizeof
from typing import TypeVar

Key = TypeVar("Key")
Entry = TypeVar("Entry")

# The default capacity. A solver has at most four such tables, so a process stays well under 1 GB.
TABLE_BYTES = 150_000_000
# The typical size of a key and its entry. Sizes are estimated, because measuring them is slow.
ENTRY_BYTES = 300


class Table(dict[Key, Entry]):
    """A dict that drops its older half when it is full. Add to it only with `store`.

    An entry that was dropped has to be computed again. That costs time, but changes no answer.
    """

    def __init__(self, capacity_bytes: int = TABLE_BYTES) -> None:
        self._capacity = capacity_bytes
        self._bytes_used = 0

    def store(self, key: Key, entry: Entry, size: int = ENTRY_BYTES) -> Entry:
        """Keep an entry that takes about `size` bytes, and return it."""
        self._bytes_used += size
        if self._bytes_used > self._capacity:
            for old_key in list(islice(self, len(self) // 2)):
                del self[old_key]
            self._bytes_used //= 2
        self[key] = entry
        return entry


def approximate_size(item: object, levels: int = 4) -> int:
    """Return roughly how many bytes a state takes, looking this many levels into its parts.

    A user's state may hold a whole board, which is much larger than `ENTRY_BYTES`. A caller then
    includes this result in the `size` that it passes to `Table.store`.

    The number or letter in each cell is not counted, because Python shares those few objects
    between all the states.
    """
    if isinstance(item, int) or (isinstance(item, str) and len(item) == 1):
        return 0
    if levels == 0:
        return getsizeof(item)
    attributes = getattr(item, "__dict__", {})
    parts = item if isinstance(item, tuple | list) else attributes.values()
    return getsizeof(item) + sum(approximate_size(part, levels - 1) for part in parts)
