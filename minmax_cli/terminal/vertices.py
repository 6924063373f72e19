"""A vertex's card as a block of text, for the `figure` and `levels` layouts."""

from collections.abc import Iterator

from minmax_cli.analysis.shape import Tree, Vertex
from minmax_cli.core.rules import MAX, MIN
from minmax_cli.picture.cards import Card
from minmax_cli.terminal.blocks import centred
from minmax_cli.terminal.boards import small_board
from minmax_cli.terminal.screen import FAINT, LINE, Screen

ON_LINE = "*"
NOT_VISITED = "-"


def shaped(label: str, player: int) -> str:
    """A label in a square for Max or a circle for Min, as near as text can draw them."""
    return f"[{label}]" if player == MAX else f"({label})"


def emphasis(vertex: Vertex) -> str:
    return LINE if vertex.on_line else FAINT * vertex.pruned


def draw_card(screen: Screen, card: Card, with_move: bool) -> list[str]:
    vertex = card.vertex
    style = emphasis(vertex)
    lines = [screen.paint(card.move, style or FAINT)] if with_move and card.move else []
    if card.grid:
        lines += small_board(screen, card.grid, card.cell, "bold" if vertex.on_line else style)
    elif card.label:
        label = shaped(card.label, card.player)
        lines += screen.prose(label, style, width=20)
    value = screen.paint_value(
        card.value or NOT_VISITED, vertex.value, "bold" * vertex.on_line, FAINT * vertex.pruned
    )
    lines.append(value + screen.paint(ON_LINE, LINE) if vertex.on_line else value)
    lines += [screen.paint_value(word, vertex.value) for word in card.result.split()]
    return centred(lines)


def key(screen: Screen, tree: Tree, levels: list[list[Card]]) -> Iterator[str]:
    """What the signs in a picture of these cards mean."""
    cards = [card for level in levels for card in level]
    pruned = [card for card in cards if card.vertex.pruned]
    unexplored = any(not card.finished for card in levels[-1]) and not tree.view.heuristic
    sentences = {
        f"{ON_LINE} marks the minmax line of play.": True,
        f"Max moves at {shaped(' ', MAX)} and Min at {shaped(' ', MIN)}.": any(
            c.label for c in cards
        ),
        f"{NOT_VISITED} marks a pruned vertex.": any(not card.value for card in pruned),
        "A payoff in brackets is pruned.": any(card.value for card in pruned),
        "The values are those of the whole game. --depth shows more of it.": unexplored,
    }
    for sentence, applies in sentences.items():
        yield from screen.prose(sentence, FAINT) if applies else ()
