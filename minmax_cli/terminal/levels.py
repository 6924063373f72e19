"""The `levels` layout: breadth-first, each group of siblings under the moves that lead to it."""

from collections.abc import Iterator

from minmax_cli.analysis.shape import Tree
from minmax_cli.core.errors import count
from minmax_cli.picture.cards import Card, deal, margin
from minmax_cli.terminal.blocks import Block, flow
from minmax_cli.terminal.screen import FAINT, Screen
from minmax_cli.terminal.vertices import draw_card, key

MAX_VERTICES = 50_000

Group = tuple[tuple[str, ...], list[Card]]  # the moves to a parent, and its children


def draw_levels(screen: Screen, tree: Tree) -> Iterator[str]:
    levels = deal(tree, screen.glyphs.signs)
    groups: list[Group] = [((), levels[0])]
    for level in levels:
        heading = "   ".join([*margin(tree, level), count(len(level), "vertex", "vertices")])
        yield from screen.prose(heading, "bold")
        yield from flow((_group(screen, group) for group in groups), screen.width, 5)
        yield ""
        groups = [
            ((*path, card.move) if card.move else path, card.children)
            for path, cards in groups
            for card in cards
            if card.children
        ]
    yield from key(screen, tree, levels)


def _group(screen: Screen, group: Group) -> Block:
    path, cards = group
    title = screen.prose(f"after {' '.join(path)}", FAINT) if path else ()
    blocks = (draw_card(screen, card, with_move=True) for card in cards)
    return [*title, *flow(blocks, screen.width, 2)]
