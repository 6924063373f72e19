"""The tree that `tree` shows. One lazy walk of it feeds every layout and format."""

from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from functools import cached_property
from math import inf
from typing import Any, NamedTuple

from minmax_cli.core.errors import InputError, OutOfTimeError
from minmax_cli.core.rules import Value, sign, winning_moves
from minmax_cli.games.registry import Setup
from minmax_cli.search.engine import Engine
from minmax_cli.search.subtree import Node, Selection, Subtree, up_to_symmetry
from minmax_cli.search.table import Table
from minmax_cli.search.trace import Trace, Visit

USUAL_DEPTH = 2
SMALL_TREE = 500  # vertices
MAX_VERTICES = 1_000_000


class View(NamedTuple):
    """The options of `tree` that say what is shown."""

    depth: float | None = None
    symmetry: bool = False
    keep: str = "all"
    heuristic: str | None = None
    alpha_beta: bool = False
    cut: str = "equal"
    order: str = "given"
    for_reading: bool = False  # as text, where the usual depth may be too much


class Vertex(NamedTuple):
    state: Any
    level: int
    move: Any  # the one that leads here, or None at the root
    value: Value | None  # None where it was pruned, or not proved in time
    on_line: bool = False
    visit: Visit | None = None  # in a trace
    pruned: bool = False

    @property
    def node(self) -> Node:
        return self.state, self.level


class Tree:
    def __init__(self, setup: Setup, engine: Engine[Any, Any], view: View) -> None:
        self.setup, self.engine, self.view = setup, engine, view
        self.game, self.notation = setup.game, setup.notation
        #: Whether the time limit left some value unknown.
        self.incomplete = False
        #: The most vertices for any use but an outline that the user asked for by name.
        self.limit = max(MAX_VERTICES, self.game.given_vertices)
        self._start: Node = setup.state, 0
        self._children: Table[Hashable, tuple[Vertex, ...]] = Table(30_000_000)

        self.depth = self._usual_depth() if view.depth is None else view.depth
        #: Whether fewer levels than usual are shown, because there are too many vertices to read.
        self.shortened = view.depth is None and self.depth < USUAL_DEPTH
        # The judge values the vertices: the whole game's engine, or one that backs estimates up.
        score: Callable[[Any], Value] = engine.value
        self._judge = engine
        if view.heuristic:
            estimate = self.game.heuristic(view.heuristic)
            if estimate is None:
                raise InputError("--eval estimates boards only.\nLeave it out for exact values.")
            score = estimate
            self._judge = Engine(Subtree(self.game, self.depth, score), engine.clock)
        self._kept = Subtree(self.game, self.depth, score, self._selections())
        self.shown = Subtree(self.game, self.depth, score, [*self._selections(), *self._ordering()])

    def fits(self, vertices: int) -> bool:
        return 0 < self.game.given_vertices <= vertices or self.level_sizes(vertices)[1]

    def level_sizes(self, limit: int) -> tuple[list[int], bool]:
        return self._kept.level_sizes(self._start, limit)

    def least_width(self, limit: int, cell: int, gap: int) -> float:
        """A bound below a figure's width, known without solving. Infinite past `limit` vertices."""
        sizes, whole = self.level_sizes(limit)
        columns = max(map(len, self.notation.grid(self.setup.state)), default=1)
        return max(sizes) * (columns * cell + gap) if whole else inf

    def size(self) -> tuple[int, int]:
        """How many vertices are shown, and how many of them have none below."""
        vertices = leaves = 0
        for level in self._kept.levels(self._start):
            vertices += sum(level.values())
            leaves += sum(paths for node, paths in level.items() if self._kept.is_leaf(node))
        return vertices, leaves

    @cached_property
    def trace(self) -> Trace | None:
        if not self.view.alpha_beta:
            return None
        return Trace(self.shown, self._start, self.view.cut == "strict", self.engine.clock)

    @cached_property
    def root(self) -> Vertex:
        if self.trace:
            return Vertex(*self._start, None, self.trace.root.value, True, self.trace.root)
        return Vertex(*self._start, None, self._value(self._start), True)

    def kind(self, vertex: Vertex) -> Hashable | None:
        """Vertices of one kind have just the same vertices below them. None for one of a kind."""
        unique = vertex.on_line or vertex.visit or self.game.given_vertices
        return None if unique else (vertex.state, vertex.level, vertex.pruned)

    def children(self, vertex: Vertex) -> tuple[Vertex, ...]:
        if self.shown.is_leaf(vertex.node):
            return ()
        if (kind := self.kind(vertex)) is None:
            return self._expand(vertex)
        if kind in self._children:
            return self._children[kind]
        children = self._expand(vertex)
        return self._children.store(kind, children, 300 + 300 * len(children))

    def _expand(self, vertex: Vertex) -> tuple[Vertex, ...]:
        visits = iter(vertex.visit.children if vertex.visit else ())
        children = []
        seeking_line = vertex.on_line and vertex.value is not None
        for move in self.shown.moves(vertex.node):
            node = self.shown.result(vertex.node, move)
            if not self.view.alpha_beta:
                child = Vertex(*node, move, self._value(node))
            elif visit := next(visits, None):
                child = Vertex(*node, move, visit.value, visit=visit)
            else:
                child = Vertex(*node, move, None, pruned=True)
            if seeking_line and self._continues_line(vertex, child):
                child, seeking_line = child._replace(on_line=True), False
            children.append(child)
        return tuple(children)

    def _continues_line(self, parent: Vertex, child: Vertex) -> bool:
        if self.view.alpha_beta:  # it compares values only, and keeps the first of the best
            return child.value == parent.value
        with suppress(OutOfTimeError):
            return self._judge.is_best(self._judged(parent.node), child.move)
        self.incomplete = True
        return False

    def _value(self, node: Node) -> Value | None:
        try:
            return self._judge.value(self._judged(node))
        except OutOfTimeError:
            self.incomplete = True
            return None

    def _judged(self, node: Node) -> Any:
        """The node as the judge knows it."""
        return node[0] if self._judge is self.engine else node

    def _usual_depth(self) -> float:
        def is_small(depth: float) -> bool:
            return Tree(self.setup, self.engine, self.view._replace(depth=depth)).fits(SMALL_TREE)

        if self.notation.drawn_whole and is_small(inf):
            return inf
        # The depth of a search is a part of its question, so it is never cut down.
        is_search = self.view.heuristic or self.view.alpha_beta
        if self.view.for_reading and not is_search and not is_small(USUAL_DEPTH):
            return USUAL_DEPTH - 1
        return USUAL_DEPTH

    def _selections(self) -> list[Selection]:
        keep: dict[str, Selection] = {
            "wins": self._keep_wins,
            "minmax": self._keep_minmax,
            "strategy": self._keep_strategy,
        }
        selections = [keep[self.view.keep]] if self.view.keep in keep else []
        return selections + [up_to_symmetry(self.game)] * self.view.symmetry

    def _keep_wins(self, node: Node, moves: Sequence[Any]) -> Sequence[Any]:
        """Where payoffs differ in size, a win at once may not be the best that there is."""
        game, state = self.game, node[0]
        return [
            move
            for move in winning_moves(game, state)
            if abs(game.payoff(game.result(state, move))) == game.top_payoff
            or self._judge.keeps_value(self._judged(node), move)
        ] or moves

    def _keep_minmax(self, node: Node, moves: Sequence[Any]) -> Sequence[Any]:
        return [move for move in moves if self._judge.keeps_value(self._judged(node), move)]

    def _keep_strategy(self, node: Node, moves: Sequence[Any]) -> Sequence[Any]:
        winner = sign(self._judge.value(self._judged(self._start)))
        if self.game.turn(node[0]) != (winner or self.game.turn(self.setup.state)):
            return moves
        return [next(move for move in moves if self._judge.is_best(self._judged(node), move))]

    def _ordering(self) -> list[Selection]:
        if self.view.order == "given":
            return []
        if self.view.order == "reversed":
            return [lambda _node, moves: moves[::-1]]
        kept = self._kept
        backed_up = Engine(kept, self.engine.clock).value

        def best_first(node: Node, moves: Sequence[Any]) -> Sequence[Any]:
            mover = kept.turn(node)
            return sorted(moves, key=lambda move: -mover * backed_up(kept.result(node, move)))

        return [best_first]
