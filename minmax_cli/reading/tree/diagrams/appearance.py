"""Work out what the shapes and classes in a diagram may say about who moves.

A *class* is the name of a style that a vertex is given, such as the `min` in Mermaid's `B:::min`.

People often show the players by shapes, but they do not all use the same ones. So a shape or a
class never decides who moves. Each vertex still gets its player from its label or its level.
`diagram.py` calls `apply_appearances`, which only records clues. `games/written/players.py` later
rejects the tree if a clue disagrees with the player that a vertex gets from its level.

There are two kinds of clue:

- A *hint* comes from one vertex alone. A triangle that points up suggests Max, and the class `min`
  suggests Min.
- An *appearance* comes from comparing the vertices. Suppose that some vertices are squares and the
  others are circles. Then all the squares should have one player, and all the circles another.
  Textbooks draw Max as the square, so we also record Max as the *usual player* of a square.
"""

from collections.abc import Sequence
from typing import NamedTuple

from minmax_cli.game import CHANCE, MAX, MIN, Player
from minmax_cli.reading.tree.hints import contains_number, hint_in
from minmax_cli.reading.tree.vertex import Appearance, PlayerHint, WrittenVertex
from minmax_cli.reading.words import words_in
from minmax_cli.text import excerpt

POINTED_SHAPES = {
    **dict.fromkeys(["triangle", "trapezium", "house"], MAX),
    **dict.fromkeys(["invtriangle", "invtrapezium", "invhouse"], MIN),
}
SQUARE_SHAPES = {"box", "square", "rect", "rectangle"}
ROUND_SHAPES = {"circle", "ellipse", "oval", "doublecircle"}

# A class whose name has only these words highlights a vertex or sets its colour.
VISUAL_CLASS_WORDS = {
    *["default", "root", "node", "inner", "leaf", "terminal", "style", "class"],
    *["best", "chosen", "selected", "optimal", "path", "highlight", "highlighted", "active"],
    *["pruned", "cut", "cutoff", "skipped", "visited", "bold", "dashed", "faded", "big", "small"],
    *["red", "green", "blue", "yellow", "orange", "purple", "pink", "grey", "gray"],
}


class StyledVertex(NamedTuple):
    """A vertex of the tree, together with the way in which the diagram draws it."""

    vertex: WrittenVertex
    shape: str
    classes: Sequence[str]
    is_leaf: bool


def apply_appearances(styled_vertices: Sequence[StyledVertex]) -> None:
    """Record both kinds of clue, hints and appearances, on the vertices of a diagram."""
    _add_hints(styled_vertices)
    _record_appearances(styled_vertices)


def _add_hints(styled_vertices: Sequence[StyledVertex]) -> None:
    """Record each shape or class that suggests a particular player, or a probability."""
    # A shape that every vertex has, including the leaves, is only decoration.
    shapes_differ = len({styled.shape for styled in styled_vertices}) > 1
    for vertex, shape, classes, _is_leaf in styled_vertices:
        if shapes_differ and shape in POINTED_SHAPES:
            vertex.add_hint(PlayerHint(f"shape={shape}", POINTED_SHAPES[shape]))
        for name in classes:
            vertex.add_hint(hint_in(name))
            # A class such as "p75" may be meant as a probability, so we note it for a later check.
            if contains_number(name) or name[-1].isdigit():
                vertex.note_skipped_number(f"the class {excerpt(name)}")


def _record_appearances(styled_vertices: Sequence[StyledVertex]) -> None:
    """Record the appearance of each inner vertex, so that the vertices can be compared later."""
    inner = [styled for styled in styled_vertices if not styled.is_leaf]
    inner_shapes = {styled.shape for styled in inner}
    descriptions = [_describe(styled, shapes_differ=len(inner_shapes) > 1) for styled in inner]
    # If all the inner vertices have the same appearance, it cannot be showing the players.
    if len(set(descriptions)) > 1:
        usual_players = _usual_players(inner_shapes)
        for styled, description in zip(inner, descriptions, strict=True):
            styled.vertex.appearance = Appearance(description, usual_players.get(styled.shape))


def _describe(styled: StyledVertex, shapes_differ: bool) -> str:
    """Describe a vertex's appearance, leaving out any class that only highlights or colours it.

    The result is a phrase such as "the shape 'box'". A later error message may quote the phrase.
    """
    parts = [f"the shape {excerpt(styled.shape)}"] if shapes_differ else []
    for name in sorted(set(styled.classes)):
        words = words_in(name)
        is_visual = bool(words) and VISUAL_CLASS_WORDS.issuperset(words)
        # A class that names a player is already checked as a hint.
        if not is_visual and hint_in(name) is None:
            parts.append(f"the class {excerpt(name)}")
    if not parts:
        # The error will read "the lack of a class may say who moves at ...".
        return "the lack of a class"
    return " with ".join(parts)


def _usual_players(shapes: set[str]) -> dict[str, Player]:
    """Return the player that each shape usually means, in a diagram that has these shapes."""
    players = {}
    if len(shapes) > 1:
        players["diamond"] = CHANCE
    if not shapes.isdisjoint(POINTED_SHAPES):
        # The pointed shapes are Max and Min, which leaves the circles for chance.
        players |= dict.fromkeys(ROUND_SHAPES, CHANCE)
    elif shapes & SQUARE_SHAPES and shapes & ROUND_SHAPES:
        players |= dict.fromkeys(SQUARE_SHAPES, MAX)
        players |= dict.fromkeys(ROUND_SHAPES, MIN)
    return players
