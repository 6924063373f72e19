"""Room on Python's stack for the longest game that we accept."""

import sys

LONGEST_GAME = 1000  # moves
STACK_FRAMES = 5 * LONGEST_GAME  # a search or a drawing spends a few frames on each move


def deepen_stack() -> None:
    sys.setrecursionlimit(max(sys.getrecursionlimit(), STACK_FRAMES))
