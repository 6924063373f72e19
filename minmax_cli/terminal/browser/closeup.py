"""One vertex drawn large, with as many of its children as there is room for."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import chain, product

from minmax_cli.core.setup import Setup
from minmax_cli.picture import words
from minmax_cli.picture.cards import Card
from minmax_cli.terminal.blocks import Block, beside, block_width, centred, pad, table
from minmax_cli.terminal.boards import large_board, pieces_of
from minmax_cli.terminal.browser.frame import FRAME_LINES, cropped
from minmax_cli.terminal.figure import junction
from minmax_cli.terminal.screen import FAINT, LINE, Screen, width_of
from minmax_cli.terminal.vertices import ON_LINE, edge_lines, position_lines, shaped, value_text

TEXT_WIDTH = 38
WIDEST_CHILD = 22
CHILD_LINES = 5  # besides its position: the edges, the move, the value, a result and the count
GAP = 2


def draw_closeup(
    screen: Screen,
    setup: Setup,
    sentences: Sequence[str],
    child: Callable[[int], Card],
    total: int,
    middle: int,
) -> tuple[list[str], int]:
    """The lines, and how many children they show. Only those are asked for, around `middle`."""
    height = screen.height - FRAME_LINES
    sample = child(middle) if total else None
    tall = len(position_lines(screen, sample, {})) + bool(sample.probability) if sample else 0
    pictures = _pictures(screen, setup)
    for rows, picture in product((tall, 0), pictures):
        top, centre = _with_text(screen, picture, sentences)
        below = CHILD_LINES + rows if total else 0
        if len(top) + below <= height and block_width(top) <= screen.width:
            row, in_sight = _row(screen, setup, child, total, middle, rows > 0, centre)
            return top + row, in_sight
    # The position takes the whole height, so the children are listed beside it.
    picture = [cropped(line, screen.width - TEXT_WIDTH + 2) for line in pictures[-1]]
    if len(picture) > height:
        picture[height - 1 :] = ["..."]
    text = _paragraphs(screen, sentences, screen.width - block_width(picture) - 4)
    shown = _around(middle, total, max(height - len(text) - 3, 1))
    cards = list(map(child, shown))
    cells = [[" ".join(edge_lines(screen, card)), _value(screen, card)] for card in cards]
    listed = table(cells, "<<", 2 * screen.width) if cards else []
    counts = _out_of_sight(screen, shown, total)
    return beside([picture, [*text, counts[0], *listed, counts[1]]], 3), len(shown)


def _pictures(screen: Screen, setup: Setup) -> list[list[str]]:
    """The ways to draw the position, from the largest."""
    notation, state = setup.notation, setup.state
    if notation.grid(state):
        pieces = pieces_of(setup)
        return [large_board(screen, pieces, {}), large_board(screen, pieces, {}, ruled=False)]
    if diagram := notation.diagram(state, screen.width - TEXT_WIDTH - 4):
        return [screen.verbatim(diagram, "bold")]
    player = None if setup.game.is_leaf(state) else setup.game.turn(state)
    name = shaped(words.position(notation, state), player)
    return [["", *screen.prose(name, "bold", width=WIDEST_CHILD + 10)]]


def _paragraphs(screen: Screen, sentences: Sequence[str], width: int) -> list[str]:
    styles = chain(["bold"], [""] * len(sentences))
    return [
        line
        for sentence, style in zip(sentences, styles, strict=False)
        for line in screen.prose(sentence, style, width=width)
    ]


def _with_text(screen: Screen, picture: Block, sentences: Sequence[str]) -> tuple[list[str], int]:
    """The picture near the middle with the text at its right, and the picture's own middle."""
    width = block_width(picture)
    indent = max(min((screen.width - width) // 2, screen.width - width - TEXT_WIDTH - 4), 1)
    text = _paragraphs(screen, sentences, max(screen.width - indent - width - 4, 24))
    above = [""] * max((len(picture) - len(text)) // 2, 0)
    lines = [" " * indent + line for line in beside([picture, above + text], 3)]
    return lines, indent + width // 2


def _around(middle: int, total: int, most: int) -> range:
    first = max(min(middle - most // 2, total - most), 0)
    return range(first, min(first + most, total))


def _value(screen: Screen, card: Card) -> str:
    return value_text(screen, card, 0) + (screen.paint(ON_LINE, LINE) if card.on_line else "")


def _out_of_sight(screen: Screen, shown: range, total: int) -> tuple[str, str]:
    before, after = shown.start, total - shown.stop
    counts = f"< {before:,} more" if before else "", f"{after:,} more >" if after else ""
    return screen.paint(counts[0], FAINT), screen.paint(counts[1], FAINT)


def _row(
    screen: Screen,
    setup: Setup,
    child: Callable[[int], Card],
    total: int,
    middle: int,
    with_positions: bool,
    top: int,
) -> tuple[list[str], int]:
    """The children side by side, under edges that come down from the column `top`."""
    if not total:
        return [], 0

    @cache
    def block(index: int) -> Block:
        card = child(index)
        position = position_lines(screen, card, setup.notation.owners) if with_positions else []
        result = screen.paint_value(card.result, card.favours)
        lines = [*edge_lines(screen, card), *position, _value(screen, card), result]
        return centred(
            [cropped(line, max(WIDEST_CHILD, len("".join(card.grid[:1])))) for line in lines]
        )

    most, pitch = 1, max(block_width(block(middle)), 4) + GAP
    while most < total:
        wider = max(pitch, *(block_width(block(n)) + GAP for n in _around(middle, total, most + 1)))
        if wider * (most + 1) > screen.width:
            break
        most, pitch = most + 1, wider
    shown = _around(middle, total, most)
    pitch = min(screen.width // most, pitch + 3)
    left = max(min(top - pitch * most // 2, screen.width - pitch * most), 0)
    blocks = [[pad(line, pitch, "^") for line in block(index)] for index in shown]
    columns = [left + pitch * number + (pitch - 1) // 2 for number in range(most)]
    top = top if columns[0] <= top <= columns[-1] and most > 1 else columns[most // 2]
    edges = "".join(
        junction(column == top, column in columns, column > columns[0], column < columns[-1])
        for column in range(columns[0], columns[-1] + 1)
    )
    before, after = _out_of_sight(screen, shown, total)
    counts = f" {before}{pad(after, screen.width - 2 - width_of(before), '>')}"
    lines = [" " * left + line for line in beside(blocks, 0)]
    return [" " * columns[0] + screen.paint(screen.box(edges), FAINT), *lines, counts], most
