"""The trees of --random. Class sets are made from their seeds, so this must never change."""

from collections.abc import Sequence
from hashlib import sha256
from itertools import count
from math import inf
from random import Random

from minmax_cli.core.values import CHANCE, Player
from minmax_cli.games.written.builder import Builder
from minmax_cli.games.written.flat import grow
from minmax_cli.games.written.rules import ROOT
from minmax_cli.search.clock import Clock
from minmax_cli.search.steps import Cut, StepKind, steps
from minmax_cli.search.subtree import Subtree

USUAL_BRANCHING = 3, 2, 2
USUAL_LEVELS = 3
SMALL_RANGE, TWO_DIGITS = 20, 99


def grow_random(builder: Builder, seed: str, branching: Sequence[int]) -> None:
    """Different whole numbers as leaves, of which alpha-beta prunes some if the shape allows it."""
    if len(branching) < 2:
        branching = [*branching] * USUAL_LEVELS or USUAL_BRANCHING
    tree, leaves = builder.tree, grow(builder, branching)
    turns = [tree.turns[level % len(tree.turns)] for level in range(len(branching))]
    greatest = max(SMALL_RANGE, 2 * len(leaves))
    if len(leaves) <= TWO_DIGITS:
        greatest = min(greatest, TWO_DIGITS)
    for attempt in count():
        key = f"{seed} {list(branching)} {turns} {attempt}".encode(errors="backslashreplace")
        # Of all Random's methods, only random() is promised to stay the same.
        draw = Random(int(sha256(key).hexdigest(), 16)).random
        numbers = list(range(1, greatest + 1))
        for leaf in leaves:
            chosen = int(draw() * len(numbers))
            tree.payoffs[leaf], numbers[chosen] = numbers[chosen], numbers[-1]
            numbers.pop()
        if not _can_prune(turns, branching):
            return
        search = steps(Subtree(tree, inf, tree.payoff), (ROOT, 0), Cut.EQUAL, Clock())
        if any(step.kind is StepKind.CUT for step in search):
            return


def _can_prune(turns: Sequence[Player], branching: Sequence[int]) -> bool:
    """A cut needs a choice for each player, one below the other, with no chance between them."""
    choosers: set[Player] = set()
    for player, children in zip(turns, branching, strict=True):
        if player == CHANCE:
            choosers.clear()
        elif children > 1:
            choosers.add(player)
        if len(choosers) == 2:
            return True
    return False
