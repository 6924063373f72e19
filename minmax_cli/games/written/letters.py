"""Names for the vertices of a written tree that have none, as a textbook letters them.

Those with children come first, level by level, so that a picture can leave its leaves bare.

    >>> [as_letters(number) for number in (1, 26, 27)]
    ['A', 'Z', 'AA']
"""

from array import array
from collections.abc import Collection, Mapping, Sequence
from itertools import count
from string import ascii_uppercase


def as_letters(number: int) -> str:
    earlier, last = divmod(number - 1, len(ascii_uppercase))
    return (as_letters(earlier) if earlier else "") + ascii_uppercase[last]


def letter_numbers(
    children: Mapping[int, Sequence[int]],
    size: int,
    names: Mapping[int, str],
    taken: Collection[str],
) -> Sequence[int]:
    """For each vertex but those with `names`, the number of a letter that is not `taken`."""
    by_level = array("i", [0])
    for vertex in by_level:
        by_level.extend(children.get(vertex, ()))
    free = (n for n in count(1) if not taken or as_letters(n) not in taken)
    numbers = array("i", [0]) * size
    for has_children in True, False:
        for vertex in by_level:
            if (vertex in children) == has_children and vertex not in names:
                numbers[vertex] = next(free)
    return numbers
