"""The `levels` layout: breadth-first, each group of siblings under the name of their parent."""

from collections.abc import Iterator

from minmax_cli.core.text import count
from minmax_cli.picture.cards import Card
from minmax_cli.picture.picture import LEAST_ROOM, Picture
from minmax_cli.terminal.blocks import Block, block_width, centred, flow, pad
from minmax_cli.terminal.screen import FAINT, LINE, Screen
from minmax_cli.terminal.vertices import (
    ON_LINE,
    edge_lines,
    emphasis,
    position_lines,
    result_lines,
    shows_shape,
    value_text,
    window_lines,
)

MAX_LEVELS_LAYOUT = 50_000  # vertices


def draw_levels(screen: Screen, picture: Picture) -> Iterator[str]:
    has_shape = shows_shape(picture)

    def draw(card: Card, below_root: bool) -> Block:
        value = value_text(screen, card, LEAST_ROOM, has_shape(card))
        lines = edge_lines(screen, card)
        if below_root and not (card.move or card.label):
            lines.insert(0, screen.paint(screen.safe(card.name), emphasis(card) or FAINT))
        lines += position_lines(screen, card, picture.owners)
        lines.append(value + screen.paint(ON_LINE, LINE) if card.on_line else value)
        if card.pruned:
            lines.append(screen.paint("pruned", FAINT))
        window = window_lines(screen, card)
        window = [pad(line, block_width(window)) for line in window]
        return centred([*lines, *result_lines(screen, card), *window])

    def family(parent: Card, is_root: bool) -> Block:
        title = () if is_root else screen.prose(f"below {parent.name}", FAINT)
        return [*title, *flow((draw(card, True) for card in parent.children), screen.width, 2)]

    for number, (level, margin) in enumerate(zip(picture.levels, picture.margins, strict=True)):
        if number:
            yield ""
        if margin:
            heading = "   ".join([*margin, count(len(level), "vertex", "vertices")])
            yield from screen.prose(heading, "bold")
        parents = [card for card in picture.levels[number - 1] if card.children]
        blocks = (family(p, number == 1) for p in parents) if number else [draw(level[0], False)]
        yield from flow(blocks, screen.width, 5)
