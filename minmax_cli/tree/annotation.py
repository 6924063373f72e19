"""Write a value on each vertex of a partial tree.

A `PartialTree` decides which vertices of the game tree are shown. A `Tree` adds an *annotation* to
each of those vertices, such as "worth 3" or "pruned". Every layout and format reads a `Tree`.
There are three kinds of `Tree`, and `annotate` chooses one:

- `ValuedTree` has each vertex's exact value. It also marks the *best line*, which is the path
  from the root on which each player makes a best move.
- `SearchedTree` has what one search, such as alpha-beta, has found after some number of steps.
- `UnsolvedTree` has only the numbers at the leaves. It is used for `--show none`, and for a
  *worksheet*, on which a student fills in the other values.

A value is normally worked out when its vertex is first asked for. A huge tree can therefore be
printed while it is still being solved. `Tree.solve` works out all the values in advance instead.
"""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Hashable, Sequence
from functools import cached_property
from math import inf
from typing import NamedTuple

from minmax_cli.engine.cases import Case
from minmax_cli.engine.steps import Bound, Step, StepKind, Trace, Visit
from minmax_cli.engine.subtree import LEVEL, STATE, Node
from minmax_cli.engine.table import Table
from minmax_cli.errors import InputError, OutOfTimeError
from minmax_cli.game import CHANCE, AnyMove, AnyState, Value
from minmax_cli.tree.partial_tree import PartialTree
from minmax_cli.tree.view import Show

# The most memory for a tree's cache of children, and an estimate of the memory for one vertex.
CACHE_BYTES = 30_000_000
BYTES_PER_VERTEX = 300


class Vertex(NamedTuple):
    """A vertex of the partial tree, with its annotation."""

    #: A *node* is a state of the game together with its level. The root is on level 0.
    node: Node
    #: The move that leads here, or None at the root.
    move: AnyMove
    value: Value | None = None
    #: Says whether `value` is EXACT, an UPPER bound or a LOWER bound. This field is None if `value`
    #: is None. It is also None if `value` is simply given, as a pruned leaf's payoff is.
    bound: Bound | None = None
    #: Whether the vertex lies on the best line.
    on_best_line: bool = False
    #: Whether alpha-beta skipped the vertex.
    pruned: bool = False
    #: The record of a search's steps at this vertex, if a search has reached it.
    visit: Visit | None = None
    #: Whether the value was wanted, but was not proved in time.
    is_unproved: bool = False

    @property
    def state(self) -> AnyState:
        return self.node[STATE]

    @property
    def level(self) -> int:
        return self.node[LEVEL]


class Tree(ABC):
    """A partial tree with something written on each vertex. Walk it with `root` and `children`."""

    def __init__(self, partial_tree: PartialTree) -> None:
        self.partial_tree = partial_tree
        #: The user's options, such as --show and --alpha-beta.
        self.view = partial_tree.view
        #: The shown vertices. This object gives each node's moves, and the node that a move leads
        #: to. Every node on the last shown level counts as a leaf, even if the game goes on.
        self._shown = partial_tree.shown
        self.game = partial_tree.game
        self.notation = partial_tree.notation
        #: Whether the time limit left some value unknown.
        self.incomplete = False
        self._cached_children: Table[Hashable, tuple[Vertex, ...]] = Table(CACHE_BYTES)
        # `solve` stores every vertex's children here, by the vertex's node and `on_best_line`.
        self._solved_children: dict[tuple[Node, bool], tuple[Vertex, ...]] = {}

    @property
    def labels_replace_moves(self) -> bool:
        """Whether the moves are left off the edges, because the vertices' labels make them obvious.

        A *label* is the text that shows a vertex's position. In Nim, an edge from the label "3,2"
        to the label "2,2" clearly takes one from the first pile.
        """
        if self.notation.edges_need_moves:
            return False
        # A search, a quiz and --eval each print sentences that name a vertex by the moves that lead
        # to it. The edges must then show those moves.
        view = self.view
        sentences_name_moves = view.shows_search or view.asks_questions or bool(view.heuristic)
        return not sentences_name_moves

    @property
    def shows_moves(self) -> bool:
        """Whether each edge has the name of its move, such as "b2"."""
        return self.notation.moves_have_names and not self.labels_replace_moves

    def solve(self) -> None:
        """Work out every vertex now, level by level, and keep them all in memory."""
        waiting = deque([self.root])
        while waiting:
            vertex = waiting.popleft()
            if (vertex.node, vertex.on_best_line) not in self._solved_children:
                children = self.children(vertex)
                self._solved_children[vertex.node, vertex.on_best_line] = children
                waiting += children

    @cached_property
    def root(self) -> Vertex:
        return self._make_vertex(self.partial_tree.start, move=None, parent=None)

    def children(self, vertex: Vertex) -> tuple[Vertex, ...]:
        """Return a vertex's children from left to right. A leaf of the partial tree has none."""
        if self._shown.is_leaf(vertex.node):
            return ()
        if self._solved_children and (vertex.node, vertex.on_best_line) in self._solved_children:
            return self._solved_children[vertex.node, vertex.on_best_line]
        key = self.transposition_key(vertex)
        if key is None:
            return self._make_children(vertex)
        if key in self._cached_children:
            return self._cached_children[key]
        children = self._make_children(vertex)
        return self._cached_children.store(key, children, BYTES_PER_VERTEX * (1 + len(children)))

    def transposition_key(self, vertex: Vertex) -> Hashable | None:
        """Return a key that is equal for vertices with identical subtrees.

        Different orders of moves often reach the same position. The key lets us build the subtree
        of that position only once. Return None if the vertex's subtree cannot occur twice.
        """
        # Suppose that this vertex is on the best line, or that a search has visited it. Another
        # vertex with the same position need not have the same annotation.
        if vertex.on_best_line or vertex.visit:
            return None
        # In a tree that the user wrote, only one path leads to each position.
        if self.game.traits.is_written_tree:
            return None
        return (self._shown.transposition_key(vertex.node), vertex.pruned)

    @cached_property
    def cases(self) -> Sequence[Case]:
        """The root's value in each case, for a tree with --unknown.

        With `--unknown x`, a leaf may hold the variable x instead of a number. A *case* is a range
        of x, such as "x ≤ 3". A tree that hides its answers, such as a worksheet, has no cases.
        """
        if not self.view.shows_inner_values:
            return ()
        partial_tree = self.partial_tree
        find_pruned_leaves = partial_tree.pruned_leaves if self.view.alpha_beta else None
        return partial_tree.engine.cases(partial_tree.history.state, find_pruned_leaves)

    def _make_children(self, parent: Vertex) -> tuple[Vertex, ...]:
        """Make the parent's children. If the parent is on the best line, continue that line."""
        # After the time limit, a short *grace period* is allowed for showing what has been found.
        # This call stops a huge tree with OutOfTimeError when that period is over too.
        self.partial_tree.engine.clock.check_grace_period()
        children = [
            self._make_vertex(self._shown.result(parent.node, move), move, parent)
            for move in self._shown.moves(parent.node)
        ]
        if not parent.on_best_line:
            return tuple(children)
        if parent.value is None:
            # The parent's value was not proved in time, so the best line stops here.
            return tuple(children)
        if self._shown.turn(parent.node) == CHANCE:
            # Chance does not choose, so the line continues through every child.
            return tuple(child._replace(on_best_line=True) for child in children)
        chosen = self._child_on_best_line(parent, children)
        return tuple(
            child._replace(on_best_line=True) if child is chosen else child for child in children
        )

    @abstractmethod
    def _make_vertex(self, node: Node, move: AnyMove, parent: Vertex | None) -> Vertex:
        """Make the vertex for a node. `parent` is None for the root.

        This method decides `on_best_line` only for the root. `_make_children` decides for the
        others.
        """

    def _child_on_best_line(self, parent: Vertex, children: list[Vertex]) -> Vertex | None:
        """Return the child that continues the best line, or None if the line stops here."""
        return None


class UnsolvedTree(Tree):
    """A tree that shows only payoffs and, on a worksheet, the last level's values."""

    def _make_vertex(self, node: Node, move: AnyMove, parent: Vertex | None) -> Vertex:
        # On a worksheet, the student needs the leaves' values to start from. But if the root itself
        # is a leaf, its value is the answer and stays hidden.
        is_worksheet = self.view.show is Show.BLANK
        is_starting_value = is_worksheet and parent is not None and self._shown.is_leaf(node)
        value: Value | None
        try:
            if is_starting_value:
                # If the game goes on below this leaf, the call solves the leaf's position.
                value = self._shown.payoff(node)
            else:
                # This is the payoff of a finished game, an estimate that the user gave, or None.
                value = self.partial_tree.given_value(node)
        except OutOfTimeError:
            self.incomplete = True
            return Vertex(node, move, is_unproved=True)
        return Vertex(node, move, value)


class ValuedTree(Tree):
    """A tree in which each vertex has its value in the whole game.

    With --eval, a heuristic estimates the last level. Each value then comes from running minmax on
    those estimates.
    """

    def _make_vertex(self, node: Node, move: AnyMove, parent: Vertex | None) -> Vertex:
        # The best line starts at the root. With --unknown there is no single line, because the
        # best moves depend on the unknown.
        on_best_line = parent is None and not self.game.traits.unknown_name
        try:
            return Vertex(node, move, self.partial_tree.value(node), Bound.EXACT, on_best_line)
        except OutOfTimeError:
            self.incomplete = True
            return Vertex(node, move, on_best_line=on_best_line, is_unproved=True)

    def _child_on_best_line(self, parent: Vertex, children: list[Vertex]) -> Vertex | None:
        try:
            for child in children:
                if self.partial_tree.is_best(parent.node, child.move):
                    return child
        except OutOfTimeError:
            self.incomplete = True
        return None


class SearchedTree(Tree):
    """A tree that shows what a search has found after `steps_taken` steps, or at its end."""

    def __init__(
        self, partial_tree: PartialTree, trace: Trace | None = None, steps_taken: float = inf
    ) -> None:
        super().__init__(partial_tree)
        self.steps_taken = steps_taken
        # Trees that show one search at different steps share a *trace*, the record of its steps.
        self._trace = trace or Trace(partial_tree.steps())

    def solve(self) -> None:
        """Run the search. The trace then holds every value that the tree shows."""
        self._trace.run(self.steps_taken)

    @property
    def trace(self) -> Trace:
        """The record of the search. Reading this property runs the search up to `steps_taken`."""
        return self._trace.run(self.steps_taken)

    @property
    def finished(self) -> bool:
        """Whether this tree shows the end of the search."""
        return self.trace.finished and self.steps_taken >= len(self.trace.steps)

    def after(self, steps_taken: int) -> "SearchedTree":
        """Return the tree that shows the same search after `steps_taken` steps."""
        return SearchedTree(self.partial_tree, self._trace, steps_taken)

    def all_steps(self, limit: int, purpose: str) -> list[Step]:
        """Return every step of the search, or raise InputError if there are more than `limit`.

        `purpose` says in the error what the steps are for, such as "a quiz".
        """
        trace = self._trace.run(limit)
        if not trace.finished or len(trace.steps) > limit:
            raise InputError(
                f"The search takes more than {limit:,} steps, which is the limit for {purpose}.\n"
                "Use fewer --levels, add --symmetry or --alpha-beta, or start later in the game."
            )
        return trace.steps

    def steps_of(self, vertex: Vertex) -> list[Step]:
        """Return the steps that have been taken at a vertex so far."""
        return self._trace.steps_of(vertex.visit, self.steps_taken) if vertex.visit else []

    def moves_at(self, step: Step) -> Sequence[AnyMove]:
        """Return the moves at a step's vertex, in the order in which the search tries them."""
        # `searched` has the same vertices as `shown`, but with the moves in the search's order.
        return self.partial_tree.searched.moves(step.node)

    def is_current(self, vertex: Vertex) -> bool:
        """Whether the latest step was at this vertex."""
        latest_index = self.steps_taken - 1
        return vertex.visit is not None and latest_index in vertex.visit.step_indexes

    def _make_vertex(self, node: Node, move: AnyMove, parent: Vertex | None) -> Vertex:
        visit = self._visit_of_child(parent, move) if parent else self.trace.root
        steps = self._trace.steps_of(visit, self.steps_taken) if visit else []
        if not steps:
            # The search has skipped this vertex, or has not reached it yet.
            pruned = parent is not None and (parent.pruned or self._has_been_cut(parent))
            return Vertex(node, move, self.partial_tree.given_value(node), pruned=pruned)
        latest = steps[-1]
        # A step has no `bound` while nothing is known yet about the vertex's value.
        value = latest.value if latest.bound else None
        # The best line starts at the root, but only when the search is over.
        on_best_line = parent is None and self.finished
        return Vertex(node, move, value, latest.bound, on_best_line, visit=visit)

    def _visit_of_child(self, parent: Vertex, move: AnyMove) -> Visit | None:
        return parent.visit.children.get(move) if parent.visit else None

    def _has_been_cut(self, vertex: Vertex) -> bool:
        """Whether the search has cut off the rest of a vertex's children."""
        if vertex.visit is None:
            return False
        # After a cut, the search takes only one more step at the vertex, to return the result. So a
        # cut can only be one of the vertex's last two steps.
        return any(
            index < self.steps_taken and self._trace.steps[index].kind is StepKind.CUT
            for index in vertex.visit.step_indexes[-2:]
        )

    def _child_on_best_line(self, parent: Vertex, children: list[Vertex]) -> Vertex | None:
        """Return the child that the search chose.

        Several children may have the parent's value. The search chose the one visited first.
        """
        best_by_arrival = {}
        for child in children:
            if child.visit and child.value == parent.value:
                arrival_step = child.visit.step_indexes[0]
                best_by_arrival[arrival_step] = child
        first_arrival = min(best_by_arrival)
        return best_by_arrival[first_arrival]


def annotate(partial_tree: PartialTree) -> Tree:
    """Return the kind of tree that the view asks for."""
    if not partial_tree.view.shows_inner_values:
        return UnsolvedTree(partial_tree)
    # A search compares values, so it needs *plain* values, which are single numbers. With --players
    # a value is a payoff for each player, and with --unknown a value may be a formula. So those two
    # options always get a `ValuedTree`.
    if partial_tree.view.shows_search and partial_tree.game.traits.has_plain_values:
        return SearchedTree(partial_tree)
    return ValuedTree(partial_tree)
