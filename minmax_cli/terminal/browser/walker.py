"""Moving about the tree, with one vertex in focus."""

from collections.abc import Iterator, Mapping, Sequence
from functools import reduce
from itertools import accumulate
from typing import Any, NamedTuple

from minmax_cli.analysis.annotation import BlankTree, Vertex
from minmax_cli.analysis.facts import Facts
from minmax_cli.analysis.shape import Shape
from minmax_cli.core.setup import Setup
from minmax_cli.core.values import CHANCE, Value
from minmax_cli.picture import verdicts, words
from minmax_cli.picture.cards import Card, card_of
from minmax_cli.search.steps import Path
from minmax_cli.search.subtree import Node
from minmax_cli.terminal.browser.closeup import draw_closeup
from minmax_cli.terminal.browser.frame import ARROWS, Browser
from minmax_cli.terminal.screen import Screen


class Spot(NamedTuple):
    path: Path
    symmetry: bool
    #: The child to keep in the middle, where they do not all fit. None for the best.
    middle: int | None = None


class Walker(Browser[Spot]):
    brief_keys = "↓ best child   ↑ parent   ←→ siblings   s symmetry   r root"
    all_keys: Mapping[str, str] = {
        "Down, j": "the first best child",
        "Up, k": "the parent",
        "Left, h": "the sibling before",
        "Right, l": "the sibling after",
        "< and >": "scroll the children, where they do not all fit",
        "s": "symmetry on or off: of symmetric children, show only the first",
        "r, Home": "the root",
    }

    def __init__(self, shape: Shape) -> None:
        self.game, self.notation = shape.game, shape.notation
        self.start = Spot((), shape.view.symmetry)
        self._shapes = {shape.view.symmetry: shape}
        self._shapes[not shape.view.symmetry] = shape.changed(symmetry=not shape.view.symmetry)
        self._shape = shape  # which values the vertices, with symmetry or without
        self._facts = Facts(shape.engine.clock)
        self._in_sight = 1  # children, when last drawn

    def press(self, place: Spot, key: str) -> Spot:
        key, path, nodes = ARROWS.get(key, key), place.path, self._nodes(place.path)
        moves = self._moves(place, nodes[-1]) or ()
        if key == "down" and moves:
            path = (*path, moves[self._first_best(place, nodes[-1], moves)])
        elif key == "up":
            path = path[:-1]
        elif key in ("left", "right") and path:
            siblings = self._siblings(place, nodes[-2])
            index = siblings.index(path[-1]) + (1 if key == "right" else -1)
            path = (*path[:-1], siblings[min(max(index, 0), len(siblings) - 1)])
        elif key in ("r", "home"):
            path = ()
        elif key == "s" and self.game.has_symmetry:
            return Spot(path, not place.symmetry)
        elif key in ("<", ",", ">", ".") and moves:
            middle = self._middle(place, nodes[-1], moves)
            middle += self._in_sight * (1 if key in ">." else -1)
            return place._replace(middle=min(max(middle, 0), len(moves) - 1))
        return place if path == place.path else Spot(path, place.symmetry)

    def is_busy(self, place: Spot) -> bool:
        return self._facts.waiting and not self._shape.engine.clock.expired

    def work(self, place: Spot) -> Spot:
        self._facts.work()
        return place

    def focus(self, place: Spot) -> tuple[Shape, Path]:
        return self._shapes[place.symmetry], place.path

    def draw(self, place: Spot, screen: Screen) -> tuple[str, str, list[str]]:
        self._facts.want_nothing()
        nodes = self._nodes(place.path)
        node, setup = nodes[-1], reduce(Setup.after, place.path, self._shape.setup)
        sentences = list(self._sentences(place, nodes, screen.glyphs.signs))
        moves = self._moves(place, node) or ()
        parent = Vertex(*node, None)
        tree = BlankTree(self._shape)

        def child(index: int) -> Card:
            below = self._shape.drawn.result(node, moves[index])
            value = self._facts.ask(self._shape.value, below)
            best = value is not None and self._facts.ask(self._shape.is_best, node, moves[index])
            vertex = Vertex(*below, moves[index], value, "exact", bool(best))
            card = card_of(tree, vertex, parent, screen.glyphs.signs)
            card.move = self.notation.move(moves[index])
            return card

        middle = self._middle(place, node, moves)
        lines, self._in_sight = draw_closeup(screen, setup, sentences, child, len(moves), middle)
        return self._trail(place, nodes), self._standing(place, node), lines

    def _nodes(self, path: Path) -> list[Node]:
        return list(accumulate(path, self._shape.drawn.result, initial=self._shape.start))

    def _moves(self, place: Spot, node: Node) -> Sequence[Any] | None:
        """None until --keep has been able to choose them."""
        return self._facts.ask(self._shapes[place.symmetry].drawn.moves, node)

    def _siblings(self, place: Spot, parent: Node) -> list[Any]:
        """With the vertex in focus, even if symmetry has since hidden it."""
        shown = {*(self._moves(place, parent) or ()), place.path[-1]}
        return [move for move in self.game.moves(parent[0]) if move in shown]

    def _first_best(self, place: Spot, node: Node, moves: Sequence[Any]) -> int:
        """Until that is proved, the likeliest child stands in for it."""
        best = self._facts.ask(self._find_best, place.symmetry, node) if moves else 0
        if best is not None:
            return best
        likely = self._shape.engine.promising_moves(node[0])
        return next((moves.index(move) for move in likely if move in moves), 0)

    def _find_best(self, symmetry: bool, node: Node) -> int:
        moves = self._shapes[symmetry].drawn.moves(node)
        return next((n for n, move in enumerate(moves) if self._shape.is_best(node, move)), 0)

    def _middle(self, place: Spot, node: Node, moves: Sequence[Any]) -> int:
        return self._first_best(place, node, moves) if place.middle is None else place.middle

    def _trail(self, place: Spot, nodes: list[Node]) -> str:
        steps = zip(nodes, place.path, strict=False)
        trail = " › ".join(["root", *(self.notation.move_label(n[0], m) for n, m in steps)])
        if not place.path:
            return trail
        siblings = self._siblings(place, nodes[-2])
        return f"{trail}  ({siblings.index(place.path[-1]) + 1} of {len(siblings)})"

    def _standing(self, place: Spot, node: Node) -> str:
        parts = [f"level {node[1]}"]
        if not self.game.is_leaf(node[0]):
            parts.append(f"{words.role(self.notation, self.game.turn(node[0]))} to move")
        return ", ".join([*parts, "symmetry on"] if place.symmetry else parts)

    def _sentences(self, place: Spot, nodes: list[Node], signs: words.Signs) -> Iterator[str]:
        notation, node, state = self.notation, nodes[-1], nodes[-1][0]
        value = self._facts.ask(self._shape.value, node)
        number = words.number(notation, value)
        if self.game.is_leaf(state):
            yield f"Value {number}. {words.ending(notation, state)}"
        elif value is None:
            stopped = self._shape.engine.clock.expired
            yield f"Value ?: {'not proved within --time-limit' if stopped else 'searching...'}"
        elif self._shape.view.heuristic:
            yield f"Estimate {number}, from level {self._shape.depth}."
        else:
            distance = self._facts.ask(self._shape.engine.distance, state)
            yield f"Value {number}: {words.outcome(notation, value, distance)}."
        if place.path:
            yield from self._judgement(nodes[-2], place.path[-1], value)
        moves = self._moves(place, node)
        if moves is None:
            yield f"--keep {self._shape.view.keep} cannot choose the children until more is proved."
        elif not moves and not self.game.is_leaf(state):
            yield "This is the last level of --depth."
        elif moves and self.game.turn(state) == CHANCE and value is not None:
            values = [
                self._facts.ask(self._shape.value, self._shape.drawn.result(node, m)) for m in moves
            ]
            if len(known := [v for v in values if v is not None]) == len(moves):
                yield verdicts.expectation(notation, state, known, signs)
        yield from words.unusual_rules(notation)

    def _judgement(self, parent: Node, move: Any, value: Value | None) -> Iterator[str]:
        notation, mover = self.notation, self.game.turn(parent[0])
        before = self._facts.ask(self._shape.value, parent)
        played = f"{notation.player(mover)} {notation.move_label(parent[0], move)}"
        if mover == CHANCE:
            yield f"{played} had probability {notation.probability(parent[0], move)}."
        elif before is not None and value is not None and before != value:
            what = "estimate" if self._shape.view.heuristic else "value"
            yield f"{played} was a mistake: the {what} was {words.number(notation, before)}."
