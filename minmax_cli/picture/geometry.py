"""Where each vertex of a figure stands, across the page. The terminal, SVG and TikZ share this."""

from collections.abc import Callable
from typing import NamedTuple

from minmax_cli.picture.cards import Card


class Placement(NamedTuple):
    centres: dict[Card, int]
    width: int
    starts: list[int]  # of each level

    def centre(self, card: Card) -> int:
        return self.centres[card]


def arrange(root: Card, reach: Callable[[Card], tuple[int, int]], gap: int) -> Placement:
    """Centre each parent over its children, and push subtrees as close as their outlines allow.

    `reach` gives how many units a card covers before its centre, and how many from there on.
    """
    offsets: dict[Card, int] = {}  # from the parent's centre

    def outline(card: Card) -> list[tuple[int, int]]:
        """Where the subtree starts and stops on each of its levels, from the card's centre."""
        below: list[tuple[int, int]] = []
        shifts = []
        for child in card.children:
            edges = outline(child)
            overlaps = [
                stop + gap - start for (_, stop), (start, _) in zip(below, edges, strict=False)
            ]
            shift = max(overlaps, default=0)
            for level, (start, stop) in enumerate(edges):
                if level < len(below):
                    below[level] = below[level][0], stop + shift
                else:
                    below.append((start + shift, stop + shift))
            shifts.append(shift)
        middle = shifts[-1] // 2 if shifts else 0
        for child, shift in zip(card.children, shifts, strict=True):
            offsets[child] = shift - middle
        before, after = reach(card)
        return [(-before, after), *[(a - middle, b - middle) for a, b in below]]

    edges = outline(root)
    left = min(start for start, _ in edges)
    centres, waiting = {root: -left}, [root]
    while waiting:
        parent = waiting.pop()
        for child in parent.children:
            centres[child] = centres[parent] + offsets[child]
        waiting += parent.children
    return Placement(centres, max(stop for _, stop in edges) - left, [a - left for a, _ in edges])
