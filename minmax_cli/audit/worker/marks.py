"""List the pairs of values that a program may use as its marks for X and O.

Most programs use "X" and "O", but others use 1 and -1, or "H" and "C". The evidence is the
constants in the source. The audit tries each pair that this module returns.
"""

import re
from collections import Counter
from itertools import combinations, product
from typing import NamedTuple

from minmax_cli.audit.worker.loading import LoadedProgram
from minmax_cli.audit.worker.plain_data import Scalar

COMMON_PAIRS: list[tuple[Scalar, Scalar]] = [(1, -1), (1, 2), (1, 0), ("1", "2"), (True, False)]
# Besides the common pairs, we try pairs from this many of the program's most used constants.
MAX_CONSTANTS_TRIED = 5

# Matches the gap between the two words of "playerX".
CAMEL_CASE_GAP = re.compile("(?<=[a-z])(?=[A-Z])")


class MarkPair(NamedTuple):
    """A program's values for X and for O."""

    x: Scalar
    o: Scalar
    #: Whether we know which of the two values is X, as from a line such as `CROSS = 3`.
    is_x_known: bool


def likely_mark_pairs(program: LoadedProgram) -> list[MarkPair]:
    """Return the pairs whose two values both appear in the source, likeliest first.

    If the program has no recursive search, ("X", "O") is included even if the source lacks it.
    """
    # (1, -1) and (-1, 1) count as one pair, and the one that was listed first is kept. Values are
    # compared by their reprs, because 1 == True in Python although they are different marks.
    distinct: dict[frozenset[str], MarkPair] = {}
    for pair in _candidate_pairs(program):
        reprs = frozenset([repr(pair.x), repr(pair.o)])
        marks_differ = len(reprs) == 2
        both_are_in_source = reprs <= program.constants.reprs
        if marks_differ and both_are_in_source:
            distinct.setdefault(reprs, pair)
    if not program.source.search_functions:
        # A program with no search may do no more than look for empty cells. Then any marks will do,
        # so we try "X" and "O" even if they are not in the source. If the source shows no other
        # pair, nothing contradicts this pair, and so X counts as known.
        is_the_only_pair = not distinct
        usual_pair = MarkPair("X", "O", is_x_known=is_the_only_pair)
        distinct.setdefault(frozenset([repr("X"), repr("O")]), usual_pair)
    return list(distinct.values())


def _candidate_pairs(program: LoadedProgram) -> list[MarkPair]:
    """Return the pairs to consider, likeliest first. Some may be repeated, or not in the source."""
    constants = program.constants
    # These are the constants that the source assigns to a name, as in `CROSS = 3`.
    named = [(name, value) for name, value in constants.names_and_values if _may_be_a_mark(value)]
    crosses = [value for name, value in named if _words_in(name) & {"x", "cross"}]
    noughts = [value for name, value in named if _words_in(name) & {"o", "nought", "circle"}]

    # Any other marks are probably among the constants that are most often put in a cell, or
    # assigned to a name.
    uses = constants.used_as_cells(program.source.nodes) + Counter(value for _, value in named)
    most_used = [value for value, _ in uses.most_common() if _may_be_a_mark(value)]
    most_used = most_used[:MAX_CONSTANTS_TRIED]
    # A value that looks like X goes first, so that it is the X of each pair that it is in.
    most_used.sort(key=lambda value: 0 if value in ("X", "x", 1) else 1)

    known_pairs = [("X", "O"), ("x", "o"), *product(crosses, noughts)]
    guessed_pairs = [*COMMON_PAIRS, *combinations(most_used, 2)]
    pairs = [MarkPair(x, o, is_x_known=True) for x, o in known_pairs]
    pairs += [MarkPair(x, o, is_x_known=False) for x, o in guessed_pairs]
    return pairs


def _words_in(name: str) -> set[str]:
    """Split a name such as "playerX" or "PLAYER_X" into lower-case words."""
    return set(re.split("[^a-z]+", CAMEL_CASE_GAP.sub("_", name).lower()))


def _may_be_a_mark(value: Scalar) -> bool:
    """Check for an integer, or for a string of one or two characters, such as "X" or "AI".

    True and False do not count. They are tried only as one of the COMMON_PAIRS.
    """
    if isinstance(value, str):
        return 1 <= len(value.strip()) <= 2
    return type(value) is int
