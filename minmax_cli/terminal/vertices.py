"""A card as text, and the key to its signs."""

from collections.abc import Callable, Iterator, Mapping

from minmax_cli.core.notation import Notation
from minmax_cli.core.text import either
from minmax_cli.core.values import CHANCE, MAX, MIN, Player
from minmax_cli.picture.cards import LABEL_WIDTH, Card
from minmax_cli.picture.picture import Picture
from minmax_cli.terminal.blocks import pad
from minmax_cli.terminal.boards import Pieces, small_board
from minmax_cli.terminal.screen import FAINT, LINE, Screen

ON_LINE = "*"
NOT_VISITED = "-"
CURRENT = "bold reverse"
# As near as text can draw Max's square, Min's circle and chance's diamond.
BRACKETS: dict[Player | None, str] = {MAX: "[]", MIN: "()", CHANCE: "<>"}


def shaped(text: str, player: Player | None) -> str:
    return BRACKETS[player][0] + text + BRACKETS[player][1] if player in BRACKETS else text


def emphasis(card: Card) -> str:
    if card.current:
        return CURRENT
    if card.on_line:
        return LINE
    return FAINT if card.pruned else ""


def edge_lines(screen: Screen, card: Card) -> list[str]:
    lines = [card.move, card.probability and f"p={card.probability}"]
    return [screen.paint(screen.safe(line), emphasis(card) or FAINT) for line in lines if line]


def position_lines(screen: Screen, card: Card, owners: Mapping[str, Player]) -> list[str]:
    style = emphasis(card)
    if card.grid:
        pieces = Pieces(card.grid, owners, card.cell)
        return small_board(screen, pieces, "bold" if card.on_line or card.current else style)
    if card.is_diagram:
        return screen.verbatim(card.label_lines, style)
    label = card.label and shaped(card.label, card.player)
    return list(screen.prose(label, style, width=LABEL_WIDTH + 2)) if label else []


def value_text(screen: Screen, card: Card, room: int, with_shape: bool = False) -> str:
    """The value, or else a line of that length to write it on, if there is to be one."""
    text = card.value or (NOT_VISITED if card.pruned else "_" * room or screen.glyphs.empty)
    if with_shape:
        text = shaped(text, card.player)
    return screen.paint_value(text, card.favours, "bold" if card.on_line else emphasis(card))


def result_lines(screen: Screen, card: Card) -> list[str]:
    return [screen.paint_value(word, card.favours) for word in card.result.split()]


def window_lines(screen: Screen, card: Card) -> list[str]:
    """α and β, each with every number that it has been. The last is the one that stands."""
    names = screen.glyphs.signs.alpha, screen.glyphs.signs.beta
    return [
        " ".join([pad(name, len(names[0])), *(screen.paint(old, FAINT) for old in olds), last])
        for name, (*olds, last) in zip(names, card.window, strict=False)
    ]


def shows_shape(picture: Picture) -> Callable[[Card], bool]:
    """Which cards have their shape around their value, since nothing else says who moves there."""
    movers = ({card.player for card in level} - {None} for level in picture.levels)
    needed = CHANCE in picture.players or any(len(players) > 1 for players in movers)
    return lambda card: needed and card.player is not None and (card.is_diagram or not card.label)


def key(screen: Screen, picture: Picture, pruned_sign: str) -> Iterator[str]:
    """What the signs in a picture mean."""
    cards, has_shape = picture.cards, shows_shape(picture)
    if any(card.on_line for card in cards):
        yield f"{ON_LINE} marks the minmax line of play."
    if any(has_shape(card) or (card.label and not card.is_diagram) for card in cards):
        places = [
            f"{Notation.players[player]} {'at' if number else 'moves at'} {shaped(' ', player)}"
            for number, player in enumerate(p for p in (MAX, MIN, CHANCE) if p in picture.players)
        ]
        yield from [f"{either(places, 'and')}."] if places else ()
    if pruned_sign and any(card.pruned for card in cards):
        yield f"{pruned_sign} stands above each vertex that is pruned."
    if any(card.window for card in cards):
        signs = screen.glyphs.signs
        yield f"{signs.alpha} and {signs.beta} show each number that they take, in turn."
