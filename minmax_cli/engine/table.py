"""A table of results whose memory is bounded.

>>> table = Table(capacity=3 * ENTRY_BYTES)
>>> [table.store(key, key.upper()) for key in "abcd"]
['A', 'B', 'C', 'D']
>>> list(table)
['b', 'c', 'd']
"""

from itertools import islice
from typing import TypeVar

Key = TypeVar("Key")
Entry = TypeVar("Entry")

# No solver has more than four tables, which keeps a process well under 1 GB.
TABLE_BYTES = 150_000_000
ENTRY_BYTES = 300


class Table(dict[Key, Entry]):
    """A dict that forgets its older half when it is full. Forgetting costs time, never truth."""

    def __init__(self, capacity: int = TABLE_BYTES) -> None:
        self._capacity = capacity
        self._used = 0

    def store(self, key: Key, entry: Entry, size: int = ENTRY_BYTES) -> Entry:
        """Keep an entry that takes about `size` bytes, and return it."""
        self._used += size
        if self._used > self._capacity:
            for old in list(islice(self, len(self) // 2)):
                del self[old]
            self._used //= 2
        self[key] = entry
        return entry
