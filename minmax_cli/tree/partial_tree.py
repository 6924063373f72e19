"""Decide which vertices `tree` shows, and in what order.

A game's whole tree is usually far too large to show. A `PartialTree` is the part that the user
asked for. --levels says where the tree ends, --symmetry and --keep hide some moves, and --order
sorts the moves. These options arrive in a `View`. Afterwards, `annotation.py` walks the partial
tree and writes a value on each vertex.

The work is done by `Subtree` objects, which give the moves and the children of each *node*. A node
is a state of the game together with its level. It is drawn as one vertex for each path that leads
to it. Nodes are made only when they are asked for, so creating a `PartialTree` is cheap.

The game may itself be a *written tree*, which the user typed, such as `max(3,min(5,2))`.
"""

from collections.abc import Callable, Iterator, Sequence
from math import inf
from typing import Any

from minmax_cli.engine.clock import Clock
from minmax_cli.engine.endless import may_have_loop
from minmax_cli.engine.engine import Engine, create_engine
from minmax_cli.engine.heuristic import Heuristic
from minmax_cli.engine.history import History
from minmax_cli.engine.ordering import OrderedTree
from minmax_cli.engine.steps import Step, StepKind, steps
from minmax_cli.engine.subtree import (
    STATE,
    Node,
    Selection,
    Subtree,
    TreeWithoutLoops,
    up_to_symmetry,
)
from minmax_cli.engine.values import sign
from minmax_cli.game import CHANCE, MAX, AnyMove, AnyState, Value
from minmax_cli.tree.view import Keep, Order, View

# Without --levels or --depth, the tree shows levels 0 to 2.
USUAL_DEPTH = 2

# A tree with at most this many vertices is comfortable to read in full.
SMALL_TREE = 500
# We suggest one more level only if the tree would then have at most this many vertices.
LARGEST_SUGGESTED_TREE = 1000
# The usual value of `PartialTree.vertex_limit`.
MAX_VERTICES = 1_000_000

Moves = Sequence[AnyMove]


class PartialTree:
    """The part of a game's tree that a view asks for, with the engine that solves its vertices."""

    def __init__(self, history: History, engine: Engine, view: View) -> None:
        self.history = history
        self.engine = engine
        self.view = view
        self.game = history.game
        self.notation = history.notation
        #: The most vertices that an output may have. Only --layout outline ignores this limit. The
        #: limit is always large enough for a whole written tree.
        self.vertex_limit = max(MAX_VERTICES, self.game.traits.written_tree_size)
        #: The root.
        self.start: Node = (history.state, 0)
        #: The number of the last level. The root is level 0, so --levels 3 gives a depth of 2.
        self.depth = self._default_depth() if view.depth is None else view.depth
        #: Whether we chose to show fewer levels than usual, because the tree is too wide to read.
        self.is_shortened = view.depth is None and self.depth < USUAL_DEPTH

        # If positions can repeat, a tree without a last level would never end. `TreeWithoutLoops`
        # ends a path where a position repeats. --browse does not need that, because it shows only
        # one vertex at a time.
        self._subtree_class = Subtree
        is_drawn_to_the_end = self.depth == inf and not view.browse
        if is_drawn_to_the_end and may_have_loop(self.game, history.state):
            self._subtree_class = TreeWithoutLoops

        # Usually a vertex has its value in the whole game. With --eval, the last level gets
        # estimates instead. A second engine then runs minmax on those estimates, to give a value to
        # each vertex above the last level.
        self._leaf_value: Callable[[AnyState], Value] = engine.value
        self._value_engine = engine
        self._has_given_estimates = False
        if view.heuristic:
            heuristic = view.heuristic.for_game(self.notation)
            self._leaf_value = heuristic.score
            self._value_engine = create_engine(self._tree_of_estimates(heuristic), engine.clock)
            # `--eval given` uses the estimates that the user wrote on a written tree's vertices.
            self._has_given_estimates = heuristic.name == "given"

        # This tree ignores --order. We use it to count vertices, because the order does not change
        # the count, and sorting would mean solving every vertex.
        self._unordered = self._build_subtree()
        #: The tree with each vertex's children in the order in which they are drawn.
        self.shown = self._build_shown_tree()
        #: The same tree, with the children in the order in which alpha-beta or minmax visits them.
        self.searched = self.shown
        if view.order is Order.REVERSED:
            self.searched = self._build_subtree(order=_reverse)

    def with_changes(self, engine: Engine | None = None, **changes: Any) -> "PartialTree":
        """Return the partial tree for the same position, with some fields of the view changed."""
        # Keep this tree's depth, so that the new tree does not choose a default depth of its own.
        view = self.view._replace(depth=self.depth)._replace(**changes)
        return PartialTree(self.history, engine or self.engine, view)

    def history_after(self, path: Sequence[AnyMove]) -> History:
        """Return the game's history up to the vertex that `path` leads to from the root."""
        history = self.history
        for move in path:
            history = history.after(move)
        return history

    # Values

    def value(self, node: Node) -> Value:
        """Solve a vertex. With --eval, the result comes from the estimates on the last level."""
        return self._value_engine.value(self._engine_state(node))

    def keeps_value(self, node: Node, move: AnyMove) -> bool:
        """Whether the move leads to a child with the same value as the vertex."""
        return self._value_engine.keeps_value(self._engine_state(node), move)

    def is_best(self, node: Node, move: AnyMove) -> bool:
        """Whether the move keeps the value, and also wins soonest or loses latest."""
        return bool(self._value_engine.is_best(self._engine_state(node), move))

    def given_value(self, node: Node) -> Value | None:
        """Return a value that needs no solving, or None if the vertex has no such value.

        A finished game has its payoff. With `--eval given`, a vertex on the last level has the
        estimate that the user wrote.
        """
        state = node[STATE]
        has_given_estimate = self._has_given_estimates and self.shown.is_leaf(node)
        if has_given_estimate or self.game.is_leaf(state):
            return self._leaf_value(state)
        return None

    def require_estimates(self) -> None:
        """Raise InputError if a written tree lacks an estimate that --eval needs.

        We check every vertex now. Otherwise alpha-beta might prune the faulty vertex, and the
        mistake would go unnoticed.
        """
        if self.view.heuristic and self.game.traits.is_written_tree:
            for level in self._unordered.levels(self.start):
                for node in level:
                    # This call raises the error if the estimate is missing.
                    self.given_value(node)

    def _tree_of_estimates(self, heuristic: Heuristic) -> Subtree:
        """Build the tree whose leaves are the estimates, for the second engine to solve.

        --symmetry hides a move that mirrors another move. But a user's heuristic may give the two
        mirror images different scores. This tree must then leave out the hidden move too.
        Otherwise a vertex could get its value from a child that is not shown.
        """
        selections = []
        if self.view.symmetry and not heuristic.is_symmetric:
            selections.append(up_to_symmetry(self.game))
        return self._subtree_class(
            self.game, self.depth, heuristic.score, selections, heuristic.is_symmetric
        )

    def _engine_state(self, node: Node) -> AnyState:
        """Return what `_value_engine` needs in order to solve the node.

        Normally that engine solves the game itself, and needs only the game's state. With --eval it
        solves the tree of estimates, and needs the whole node, including the level.
        """
        return node if self.view.heuristic else node[STATE]

    # The search that is shown to the user

    def steps(self, clock: Clock | None = None) -> Iterator[Step]:
        """Return the steps of alpha-beta on this tree, or of plain minmax without --alpha-beta."""
        # `view.cut` says whether alpha-beta cuts when α ≥ β, or only when α > β. Plain minmax never
        # cuts, so we pass None for that search.
        cut = self.view.cut if self.view.alpha_beta else None
        return steps(self.searched, self.start, cut, clock or self.engine.clock)

    def pruned_leaves(self, payoff: Callable[[AnyState], Value]) -> list[AnyState]:
        """Return the leaves that alpha-beta would prune if the leaves had these payoffs."""
        tree = Subtree(self.game, self.depth, payoff, self.searched.selections)
        search = steps(tree, self.start, self.view.cut, self.engine.clock)
        evaluated = {step.state for step in search if step.kind is StepKind.LEAF}
        return [state for state in self._leaves_below(self.start) if state not in evaluated]

    def _leaves_below(self, node: Node) -> Iterator[AnyState]:
        if self.shown.is_leaf(node):
            yield node[STATE]
        for move in self.shown.moves(node):
            yield from self._leaves_below(self.shown.result(node, move))

    # Sizes

    def has_at_most(self, vertices: int) -> bool:
        """Whether the tree has at most `vertices` vertices. This is quick even for a huge tree."""
        traits = self.game.traits
        if traits.is_written_tree and traits.written_tree_size <= vertices:
            # The whole written tree fits, so any part of that tree fits too.
            return True
        _, is_whole_tree = self.level_sizes(vertices)
        return is_whole_tree

    def level_sizes(self, limit: int) -> tuple[list[int], bool]:
        """Count the vertices on each level, and stop before the total would exceed `limit`.

        Return the counts, and whether they cover the whole partial tree.
        """
        return self._unordered.level_sizes(self.start, limit, self.engine.clock)

    def size(self) -> tuple[int, int]:
        """Return how many vertices the tree has, and how many of those are its leaves."""
        vertices = leaves = 0
        for level in self._unordered.levels(self.start):
            # A node is shown once for each path that leads to it.
            for node, paths in level.items():
                vertices += paths
                if self._unordered.is_leaf(node):
                    leaves += paths
        return vertices, leaves

    def min_figure_width(self, limit: int, cell: int, gap: int) -> float:
        """Return a lower bound on a top-down figure's width, without solving any position.

        `cell` is the width of one cell of a board, and `gap` is the space between two vertices.
        The result is infinite if the tree has more than `limit` vertices.
        """
        sizes, is_whole_tree = self.level_sizes(limit)
        if not is_whole_tree:
            return inf
        board = self.notation.grid(self.history.state)
        columns = max((len(row) for row in board), default=1)
        return max(sizes) * (columns * cell + gap) - gap

    def more_levels_hint(self) -> str:
        """Return a sentence that suggests one more level, or "" if the tree would be too big."""
        # The time limit may have passed already. We use a new clock, so that we can still count the
        # vertices of the deeper tree.
        engine = create_engine(self.game, Clock())
        deeper = self.with_changes(engine, depth=self.depth + 1, keep=Keep.ALL)
        if not deeper.has_at_most(vertices=LARGEST_SUGGESTED_TREE):
            return ""
        # Levels are numbered from 0. So a tree of depth 3 has 4 levels.
        level_count = deeper.depth + 1
        return f"--levels {level_count} shows more."

    def _default_depth(self) -> float:
        """Choose the last level, when neither --levels nor --depth was given."""
        view = self.view
        # Some games, such as Nim, set `may_be_drawn_whole` to ask for every level of a small tree.
        # We ignore that request with --eval, which needs a last level to put its estimates on.
        if self.notation.may_be_drawn_whole and not view.heuristic and self._is_small_at(depth=inf):
            return inf
        if view.heuristic or view.shows_search or view.quiz:
            # Estimates, the steps of a search and the questions of a quiz all depend on the depth.
            # So we keep the usual depth, even if the tree is wide.
            return USUAL_DEPTH
        if view.is_printed_text and not self._is_small_at(USUAL_DEPTH):
            # The tree is too large to read as text.
            return USUAL_DEPTH - 1
        return USUAL_DEPTH

    def _is_small_at(self, depth: float) -> bool:
        tree = PartialTree(self.history, self.engine, self.view._replace(depth=depth))
        return tree.has_at_most(vertices=SMALL_TREE)

    # Choosing and ordering the children. A `Selection` is a function that takes a node and its
    # moves, and returns the moves to show.

    def _build_subtree(self, order: Selection | None = None) -> Subtree:
        """Build the tree that applies --keep, then --symmetry, and then `order` to the moves."""
        selections: list[Selection] = []
        if self.view.keep is Keep.WINS:
            selections.append(self._select_wins)
        elif self.view.keep is Keep.MINMAX:
            selections.append(self._select_minmax_moves)
        elif self.view.keep is Keep.STRATEGY:
            selections.append(self._select_strategy)
        if self.view.symmetry:
            selections.append(up_to_symmetry(self.game))
        if order:
            selections.append(order)
        return self._subtree_class(self.game, self.depth, self._leaf_value, selections)

    def _build_shown_tree(self) -> Subtree:
        """Build the tree to draw. Only --order best and --order worst reorder its children."""
        view = self.view
        if not view.order.is_by_value:
            return self._unordered
        if view.alpha_beta:
            # For alpha-beta, the best order is the order that evaluates the fewest leaves.
            fewest_leaves = view.order is Order.BEST
            return OrderedTree(
                self._unordered, self.value, view.cut, self.engine.clock, fewest_leaves
            )
        return self._build_subtree(order=self._sort_by_value)

    def _sort_by_value(self, node: Node, moves: Moves) -> Moves:
        """Put the player's best move first for --order best, or last for --order worst."""
        player = self.shown.turn(node)

        def value_to_player(move: AnyMove) -> Value:
            # Max is +1 and Min is -1, so the product is greater when the move is better.
            return player * self.value(self.shown.result(node, move))

        return sorted(moves, key=value_to_player, reverse=self.view.order is Order.BEST)

    def _select_wins(self, node: Node, moves: Moves) -> Moves:
        """Select only the moves that win at once, if there are any.

        In some games a later win may pay more than an immediate win. So an immediate win is
        selected only if no other move is worth more.
        """
        game, state = self.game, node[STATE]
        wins = []
        for move in game.winning_moves(state):
            # No move can beat the largest possible payoff, so such a win needs no solving.
            # A win for Min has a negative payoff, so we compare the payoff's size.
            pays_the_most = abs(game.payoff(game.result(state, move))) == game.traits.max_payoff
            if pays_the_most or self.keeps_value(node, move):
                wins.append(move)
        if wins:
            return wins
        return moves

    def _select_minmax_moves(self, node: Node, moves: Moves) -> Moves:
        return [move for move in moves if self.keeps_value(node, move)]

    def _select_strategy(self, node: Node, moves: Moves) -> Moves:
        """Show one player's strategy: one best move for that player, and every reply.

        The player is the winner. In a draw, it is the player who moves at the root. If chance moves
        at the root of a drawn game, the player is Max.
        """
        # Max is +1 and Min is -1, so the sign of the root's value is the winner, or 0 for a draw.
        player = sign(self.value(self.start))
        if player == 0:
            first_to_move = self.game.turn(self.start[STATE])
            player = MAX if first_to_move == CHANCE else first_to_move
        if self.game.turn(node[STATE]) != player:
            return moves
        return [next(move for move in moves if self.is_best(node, move))]


def _reverse(_node: Node, moves: Moves) -> Moves:
    return moves[::-1]
