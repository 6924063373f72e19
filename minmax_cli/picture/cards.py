"""What a picture shows for each vertex."""

from collections.abc import Callable, Sequence
from textwrap import wrap
from typing import NamedTuple

from minmax_cli.analysis.shape import Tree, Vertex
from minmax_cli.core.rules import Player
from minmax_cli.picture import words
from minmax_cli.picture.words import Signs

LABEL_WIDTH = 18
ESTIMATE = "~"


class Card(NamedTuple):
    vertex: Vertex
    player: Player  # who moves, or at a leaf would have
    finished: bool
    move: str  # empty at the root
    grid: Sequence[str]
    cell: int | None  # of the latest mark
    label: str
    value: str  # marked if it is a bound or an estimate, or in brackets if it was never looked at
    result: str
    children: list["Card"]

    @property
    def label_lines(self) -> list[str]:
        return wrap(self.label, LABEL_WIDTH)


def value_text(tree: Tree, vertex: Vertex, signs: Signs) -> str:
    game, notation = tree.game, tree.notation
    finished = game.is_leaf(vertex.state)
    if vertex.pruned:
        return f"({game.payoff(vertex.state)})" if finished and notation.bare else ""
    estimated = tree.view.heuristic and not finished and vertex.value is not None
    text = (ESTIMATE if estimated else "") + words.number(notation, vertex.value)
    if not vertex.visit or vertex.visit.bound == "exact":
        return text
    bound = signs.at_least if vertex.visit.bound == "lower" else signs.at_most
    return f"{bound} {text}" if estimated else bound + text


def deal(tree: Tree, signs: Signs, spell: Callable[[str], str] = str) -> list[list[Card]]:
    """The cards of the whole tree, level by level."""
    game, notation = tree.game, tree.notation

    def card(vertex: Vertex) -> Card:
        state, finished = vertex.state, game.is_leaf(vertex.state)
        grid, moved = notation.grid(state), vertex.level > 0
        return Card(
            vertex,
            game.turn(state),
            finished,
            notation.move(vertex.move) if moved else "",
            grid,
            notation.cell(vertex.move) if moved else None,
            "" if grid else spell(notation.label(state)),
            value_text(tree, vertex, signs),
            words.result(notation, state) if finished and not notation.bare else "",
            [],
        )

    levels, level = [], [card(tree.root)]
    while level:
        levels.append(level)
        for parent in level:
            parent.children.extend(map(card, tree.children(parent.vertex)))
        level = [child for parent in level for child in parent.children]
    return levels


def margin(tree: Tree, level: list[Card]) -> list[str]:
    """What is written beside a level: its number, and who moves on it."""
    players = dict.fromkeys(card.player for card in level if not card.finished)
    return [f"level {level[0].vertex.level}", *(words.aim(tree.notation, p) for p in players)]


def is_cut(parent: Card, child: Card) -> bool:
    """Whether this is an edge at which alpha-beta stopped."""
    return child.vertex.pruned and not parent.vertex.pruned
