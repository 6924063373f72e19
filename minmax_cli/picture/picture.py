"""A whole tree as cards, level by level, with the room that each needs.

The room depends only on the shape and on the numbers that the question gives. So a blank sheet,
its key and each slide of a search have every vertex in the same place, and the sheet's layout gives
nothing away.
"""

from collections.abc import Callable, Mapping
from math import inf
from typing import NamedTuple

from minmax_cli.analysis.annotation import Tree, Vertex
from minmax_cli.analysis.view import Shapes, Show
from minmax_cli.engine.steps import Path
from minmax_cli.engine.values import CHANCE, Player
from minmax_cli.picture import captions
from minmax_cli.picture.cards import Card, card_of
from minmax_cli.ui import words

LEAST_ROOM = 3  # characters, as in ≤12 or 12*
FRACTION_ROOM = 3  # more, for what an expectation adds
VALUES_OF_A_WIN = 3  # +1, 0 and -1


class Picture(NamedTuple):
    levels: list[list[Card]]
    margins: list[list[str]]  # what is written beside each level
    brief_margins: list[list[str]]  # the same for a narrow column
    #: The characters for a value, and for one number of a window.
    value_room: int
    number_room: int
    #: How often α or β can change at a vertex with enough children. 0 where there are no windows.
    changes: float
    owners: Mapping[str, Player]
    title: str
    triangles: bool
    blank: bool
    has_windows: bool  # whether α and β are written, or are to be written on a sheet
    has_opponents: bool  # whether the players are Max and Min

    @property
    def root(self) -> Card:
        return self.levels[0][0]

    @property
    def line_branches(self) -> bool:
        """Whether the line of play passes through a vertex of chance."""
        return any(card.on_line and card.player == CHANCE and card.children for card in self.cards)

    @property
    def cards(self) -> list[Card]:
        return [card for level in self.levels for card in level]

    @property
    def players(self) -> set[Player]:
        return {card.player for card in self.cards if card.player is not None}

    def window_room(self, card: Card) -> int:
        """How many numbers a line of the card's window may come to hold."""
        if not (self.changes and card.children):
            return 0
        return 1 if card.player == CHANCE else 1 + int(min(len(card.children), self.changes))


def picture_of(tree: Tree, signs: words.Signs, spell: Callable[[str], str] = str) -> Picture:
    """`spell` gives what the format will print for a user's text."""

    levels, widest = _deal(tree, signs, spell)
    view = tree.view
    if any(card.player == CHANCE for cards in levels for card in cards):
        widest += FRACTION_ROOM
    few_values = tree.game.traits.top_payoff == 1 and not (view.heuristic or tree.game.has_scores)
    return Picture(
        levels,
        [[] if view.bare else _margin(n, cards) for n, cards in enumerate(levels)],
        [[] if view.bare else _brief_margin(n, cards) for n, cards in enumerate(levels)],
        value_room=widest + len(signs.at_most) + (len(words.ESTIMATE) if view.heuristic else 0),
        number_room=max(widest, 1 + len(signs.infinity)),
        changes=(VALUES_OF_A_WIN if few_values else inf) if view.alpha_beta else 0,
        owners=tree.notation.owners,
        title=captions.title(tree),
        triangles=view.shapes is Shapes.TRIANGLES,
        has_opponents=tree.game.traits.has_opponents,
        blank=view.show is Show.BLANK,
        has_windows=view.alpha_beta and view.show is not Show.VALUES,
    )


def _deal(
    tree: Tree, signs: words.Signs, spell: Callable[[str], str]
) -> tuple[list[list[Card]], int]:
    """The cards of each level, and the width of the longest number that the question gives."""
    is_tagged = _calls_vertices_by_name(tree)

    def deal(vertex: Vertex, parent: Vertex | None, path: Path) -> tuple[Vertex, Card, Path]:
        tree.part.engine.clock.require_grace()
        card = card_of(tree, vertex, parent, signs)
        card.label, card.move = spell(card.label), spell(card.move)
        card.name = tree.notation.vertex_name(vertex.state, path)
        if is_tagged and card.name != tree.notation.label(vertex.state) and parent:
            card.tag = f"#{card.name}" if card.name.isdigit() else card.name  # unlike a value
        return vertex, card, path

    levels, level, widest = [], [deal(tree.root, None, ())], LEAST_ROOM - 1
    while level:
        levels.append([card for _, card, _ in level])
        below = []
        for vertex, card, path in level:
            children = [deal(c, vertex, (*path, c.move)) for c in tree.children(vertex)]
            card.children.extend(child for _, child, _ in children)
            below += children
            if not children:
                widest = max(widest, len(_given_text(tree, vertex)))
        level = below
    return levels, widest


def _given_text(tree: Tree, vertex: Vertex) -> str:
    """What a sheet gives at a vertex of the last level, as far as is known without a search."""
    is_quickly_valued = tree.game.traits.given_vertices
    given = (
        tree.part.drawn.payoff(vertex.node)
        if is_quickly_valued
        else tree.part.given_value(vertex.node)
    )
    return "" if given is None else words.number(tree.notation, given)


def _calls_vertices_by_name(tree: Tree) -> bool:
    """Whether sentences will name vertices that nothing else on the picture names."""
    view = tree.view
    has_sentences = view.follows_a_search or view.quiz or bool(tree.game.traits.unknown)
    return has_sentences and not view.bare and not tree.notation.names_moves


def _margin(number: int, level: list[Card]) -> list[str]:
    """A level's number, and who moves on it."""
    return [f"level {number}", *dict.fromkeys(card.role for card in level if card.role)]


def _brief_margin(number: int, level: list[Card]) -> list[str]:
    return [str(number), *dict.fromkeys(card.to_move for card in level if card.role)]
