"""Give a letter to each vertex that has no name of its own.

The *letters* are A, B, ..., Z, AA, AB and so on. Here AA counts as one letter.

The letters go level by level and from left to right, as in a textbook. All the inner vertices get
their letters first, and then the leaves. Some pictures show letters only on the inner vertices, and
this order avoids gaps in the letters of those pictures.

A vertex's *rank* is its place in this order, counted from 1. A tree may have a million leaves, so
we work out a leaf's rank only when a caller asks for that leaf's letter.
"""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from string import ascii_uppercase


def number_to_letters(number: int) -> str:
    """Write a number in the way that spreadsheets name their columns.

    >>> number_to_letters(1), number_to_letters(26), number_to_letters(27)
    ('A', 'Z', 'AA')
    """
    letters = ""
    while number:
        number, index = divmod(number - 1, len(ascii_uppercase))
        letters = ascii_uppercase[index] + letters
    return letters


def letters_to_number(letters: str) -> int:
    number = 0
    for letter in letters:
        number = number * len(ascii_uppercase) + ascii_uppercase.index(letter) + 1
    return number


class Letters:
    """The letters of one tree's vertices."""

    def __init__(
        self,
        children: Mapping[int, Sequence[int]],
        parents: Sequence[int],
        levels: Sequence[int],
        named: Collection[int],
        taken: Collection[str],
    ) -> None:
        """Work out the ranks of the inner vertices.

        A vertex is a number. `children` has an entry for each inner vertex, and `parents` and
        `levels` have an entry for every vertex. The vertices in `named` need no letter.

        `taken` holds the user's own names. If the user has called a vertex B, we skip the letter B.
        """
        self._children, self._parents, self._named = children, parents, named

        taken_letters = [name for name in taken if re.fullmatch("[A-Z]+", name)]
        taken_numbers = sorted(map(letters_to_number, taken_letters))
        #: For each letter that is taken, the number of free letters that come before it. If B and E
        #: are taken, this is [1, 3]: A comes before B, and A, C and D come before E.
        self._free_before = [number - index for index, number in enumerate(taken_numbers, 1)]

        # `children` lists the inner vertices from left to right. Sorting by level keeps that order
        # within each level.
        inner_vertices = sorted(children.keys(), key=levels.__getitem__)
        unnamed = [vertex for vertex in inner_vertices if vertex not in named]
        self._ranks = {vertex: rank for rank, vertex in enumerate(unnamed, 1)}

        # We need to know how many of each parent's children are unnamed leaves. Visiting every leaf
        # is slow. So we count the other children, which are inner or named, and subtract.
        other_child_counts = Counter(
            parents[vertex] for vertex in {*inner_vertices, *named} if levels[vertex] > 0
        )
        #: For each parent, the rank of its first unnamed leaf.
        self._first_leaf_rank: dict[int, int] = {}
        rank = len(unnamed) + 1
        for parent in inner_vertices:
            self._first_leaf_rank[parent] = rank
            rank += len(children[parent]) - other_child_counts.get(parent, 0)

    def letter_of(self, vertex: int) -> str:
        if not self._children:  # The tree is a single leaf.
            self._ranks[vertex] = 1
        elif vertex not in self._ranks:
            self._rank_leaves_of(self._parents[vertex])
        rank = self._ranks[vertex]
        # The vertex of rank 2 gets the second free letter, so we skip each taken letter that has
        # fewer than 2 free letters before it. If B and E are taken, we skip only B, and give C.
        taken_letters_passed = bisect_left(self._free_before, rank)
        return number_to_letters(rank + taken_letters_passed)

    def _rank_leaves_of(self, parent: int) -> None:
        rank = self._first_leaf_rank[parent]
        for child in self._children[parent]:
            if child not in self._children and child not in self._named:
                self._ranks[child] = rank
                rank += 1
