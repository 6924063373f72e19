"""Treat a part of a game's tree as a game of its own, so that any search can run on that part.

A `Subtree` is such a part. Options such as `--levels` and `--keep` say which part the user wants.
A `Subtree` is played on *nodes*. A node holds a state of the whole game and a level, which is the
number of moves from the root.

This example counts the *vertices* on the first four levels of tic-tac-toe. Each path from the root
has a vertex of its own, even if several paths lead to the same node:

    >>> from minmax_cli.games.tictactoe.rules import BoardRules
    >>> tree = Subtree(BoardRules(), depth=3, score=lambda state: 0)
    >>> empty_board = (0, 0, 1)  # X has no marks, O has no marks, and X is to move.
    >>> [sum(level.values()) for level in tree.levels(root=(empty_board, 0))]
    [1, 9, 72, 504]
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import islice
from math import inf
from typing import Any, Final, NamedTuple

from minmax_cli.engine.clock import Clock
from minmax_cli.engine.endless import LONGEST_GAME, Loop, LoopFinder, game_too_long_error
from minmax_cli.engine.rules import AnyRules, Rules
from minmax_cli.engine.table import ENTRY_BYTES, Table
from minmax_cli.errors import TooLargeError
from minmax_cli.game import CHANCE, AnyMove, AnyState, Player, Value

# Selecting moves can be slow, so a `Subtree` caches the selected moves in this much memory.
MOVE_CACHE_BYTES = 20_000_000
BYTES_PER_MOVE = 8
# A *loop* is a series of moves that returns to an earlier state. `TreeWithoutLoops` may search for
# a loop below every vertex, so each search gives up after this many states.
MAX_STATES_IN_SEARCH_BELOW_VERTEX = 300

# The alpha and the beta with which alpha-beta searches a vertex.
Window = tuple[Value, Value]


class NodeOnPath(NamedTuple):
    """A node of a tree in which the children of a state depend on the path that led to it."""

    state: AnyState
    level: int
    #: The states from the root down to the parent. `TreeWithoutLoops` fills these in.
    ancestors: tuple[AnyState, ...] = ()
    #: The window with which alpha-beta arrives. `ordering.OrderedTree` fills this in.
    window: Window | None = None


# Every node starts with its state and its level. Most trees need nothing else, and use a plain
# pair because that is faster to build. The root is always the pair `(state, 0)`.
Node = tuple[AnyState, int] | NodeOnPath
# The indexes that work for both kinds of node, as in `node[STATE]`.
STATE: Final = 0
LEVEL: Final = 1

# A function that is given a node and its moves, and returns the moves to keep, in their new order.
Selection = Callable[[Node, Sequence[AnyMove]], Sequence[AnyMove]]


class Subtree(Rules[Node, AnyMove]):
    """The top of the tree of `whole_game`, down to the level `depth`.

    The vertices on the last level count as leaves, and `score(state)` gives the payoff of every
    leaf. The `selections` are applied one after another to the moves of Max and Min. A vertex of
    chance keeps all of its moves. Pass `score_is_symmetric=False` if symmetric states may get
    different scores, so that a search keeps those states apart.
    """

    def __init__(
        self,
        whole_game: AnyRules,
        depth: float,
        score: Callable[[Any], Value],
        selections: Sequence[Selection] = (),
        score_is_symmetric: bool = True,
    ) -> None:
        self.whole_game = whole_game
        self.depth = depth
        self.score = score
        self.selections = selections
        self.score_is_symmetric = score_is_symmetric
        # A score may be an estimate, which can be larger than any real payoff. So the whole game's
        # limit on its payoffs does not hold here.
        self.traits = whole_game.traits._replace(max_payoff=inf)
        self._selected_moves: Table[Node, Sequence[AnyMove]] = Table(MOVE_CACHE_BYTES)

    def turn(self, node: Node) -> Player:
        return self.whole_game.turn(node[STATE])

    def moves(self, node: Node) -> Sequence[AnyMove]:
        if node[LEVEL] >= self.depth:
            return ()
        if node in self._selected_moves:
            return self._selected_moves[node]
        moves = self.whole_game.moves(node[STATE])
        if not moves or not self.selections or self.turn(node) == CHANCE:
            return moves
        for select in self.selections:
            moves = select(node, moves)
        return self._selected_moves.store(node, moves, ENTRY_BYTES + BYTES_PER_MOVE * len(moves))

    def result(self, node: Node, move: AnyMove) -> Node:
        # A user's rules may have a bug that lets a game go on for ever.
        if node[LEVEL] >= LONGEST_GAME and self.traits.may_be_endless:
            raise game_too_long_error()
        return self.whole_game.result(node[STATE], move), node[LEVEL] + 1

    def payoff(self, node: Node) -> Value:
        return self.score(node[STATE])

    def probability(self, node: Node, move: AnyMove) -> Value:
        return self.whole_game.probability(node[STATE], move)

    def is_leaf(self, node: Node) -> bool:
        return node[LEVEL] >= self.depth or self.whole_game.is_leaf(node[STATE])

    def canonical(self, node: Node) -> Hashable:
        """Return a key for a search's cache. Mirror images on one level may share this key."""
        if not self.score_is_symmetric:
            return node[STATE], node[LEVEL]
        return self.whole_game.canonical(node[STATE]), node[LEVEL]

    def weights(self, node: Node, moves: Sequence[AnyMove]) -> Sequence[int]:
        """Return whole numbers that are proportional to the probabilities of the moves."""
        return self.whole_game.weights(node[STATE], moves)

    def transposition_key(self, node: Node) -> Hashable:
        """Return a key by which a drawing can spot a repeated subtree.

        Two nodes with the same key have identical trees below them. So mirror images get different
        keys here, unlike in `canonical`.
        """
        return node

    def levels(self, root: Node) -> Iterator[dict[Node, int]]:
        """Yield each level in turn, as a dict from a node to the number of paths that reach it."""
        level = {root: 1}
        while level:
            yield level
            next_level: Counter[Node] = Counter()
            for node, paths in level.items():
                for move in self.moves(node):
                    next_level[self.result(node, move)] += paths
            level = next_level

    def level_sizes(self, root: Node, limit: int, clock: Clock) -> tuple[list[int], bool]:
        """Count the vertices on each level, for as many levels as fit in `limit` vertices.

        Return the counts, and whether they cover the whole tree. This method counts the moves of a
        level before it builds the next level, so it never builds a level that is too large.
        """
        sizes = [1]
        level = {root: 1}
        next_size = len(self.moves(root))
        while next_size:
            vertices_left = limit - sum(sizes) - next_size
            if vertices_left < 0:
                return sizes, False
            sizes.append(next_size)
            # `sizes` includes level 0, so it has `depth + 1` entries when it is complete.
            reached_last_level = len(sizes) > self.depth
            if reached_last_level:
                break
            next_level: Counter[Node] = Counter()
            next_size = 0
            for node, paths in level.items():
                # This raises OutOfTimeError once we are well past the time limit.
                clock.check_grace_period()
                for move in self.moves(node):
                    child = self.result(node, move)
                    next_level[child] += paths
                    next_size += paths * len(self.moves(child))
                    if next_size > vertices_left:
                        return sizes, False
            level = next_level
        return sizes, True


def ancestors_of(node: Node) -> tuple[AnyState, ...]:
    """Return the states above a node. Only the nodes of a `TreeWithoutLoops` record them."""
    return node.ancestors if isinstance(node, NodeOnPath) else ()


def recurs(node: Node) -> bool:
    """Return whether the node's state has already appeared on the path from the root."""
    return node[STATE] in ancestors_of(node)


class TreeWithoutLoops(Subtree):
    """The whole tree of a game in which a position may repeat.

    Such a tree would have no end, so a state becomes a leaf when it repeats one of its ancestors.
    Use this class only with an infinite `depth`. A finite `depth` already ends the tree.
    """

    def moves(self, node: Node) -> Sequence[AnyMove]:
        return () if recurs(node) else super().moves(node)

    def is_leaf(self, node: Node) -> bool:
        return recurs(node) or super().is_leaf(node)

    def result(self, node: Node, move: AnyMove) -> Node:
        child = super().result(node, move)
        return NodeOnPath(child[STATE], child[LEVEL], ancestors=(*ancestors_of(node), node[STATE]))

    def canonical(self, node: Node) -> Hashable:
        """Add the ancestors to the key, because they decide where the tree below a node ends."""
        return super().canonical(node), self._ancestors_that_matter(node)

    def transposition_key(self, node: Node) -> Hashable:
        return node[STATE], node[LEVEL], self._ancestors_that_matter(node)

    def _ancestors_that_matter(self, node: Node) -> tuple[AnyState, ...]:
        """Return the node's ancestors, unless they cannot affect the tree below the node.

        A move back to an ancestor would close a loop. So if no loop can be reached from the node,
        the ancestors have no effect, and we return ().
        """
        return () if self._loop_finder.search(node[STATE]) is Loop.NONE else ancestors_of(node)

    @cached_property
    def _loop_finder(self) -> LoopFinder:
        return LoopFinder(self.whole_game, MAX_STATES_IN_SEARCH_BELOW_VERTEX)

    def level_sizes(self, root: Node, limit: int, clock: Clock) -> tuple[list[int], bool]:
        """Count as `Subtree.level_sizes` does, and ignore the ancestors if that is safe.

        Nodes without ancestors are much faster to count, because paths that meet share one node.
        So we first count a *plain* tree, which has no ancestors and does not stop at a repetition.
        If no state repeats along a path, the plain tree has the same counts as this tree.
        """
        plain_tree = Subtree(self.whole_game, self.depth, self.score, self.selections)
        # The plain tree follows a loop for ever, so the count may pass the limit on a game's
        # length. That raises TooLargeError, and we then count with the ancestors.
        with suppress(TooLargeError):
            sizes, counted_every_level = plain_tree.level_sizes(root, limit, clock)
            # A loop would make the plain tree endless. So a complete count rules out a loop.
            if counted_every_level:
                return sizes, True
            # A state that repeats along a path would appear on two different levels.
            counted_levels = islice(plain_tree.levels(root), len(sizes))
            if not _have_a_state_in_common(counted_levels):
                return sizes, False
        return super().level_sizes(root, limit, clock)


def _have_a_state_in_common(levels: Iterator[dict[Node, int]]) -> bool:
    """Return whether some state appears on more than one of the levels."""
    earlier_states: set[AnyState] = set()
    for level in levels:
        states = {node[STATE] for node in level}
        if states & earlier_states:
            return True
        earlier_states |= states
    return False


def up_to_symmetry(game: AnyRules) -> Selection:
    """Return the selection for `--symmetry`, which keeps one of each set of symmetric moves."""
    return lambda node, moves: game.moves_up_to_symmetry(node[STATE], moves)


class CountingTree(Subtree):
    """A `Subtree` that counts the vertices that a search visits, and stops at the time limit."""

    def __init__(self, tree: Subtree, clock: Clock) -> None:
        super().__init__(tree.whole_game, tree.depth, tree.score, tree.selections)
        self.visited = 1  # The root is visited without a call to `result`.
        self._clock = clock

    def result(self, node: Node, move: AnyMove) -> Node:
        self._clock.tick()
        self.visited += 1
        return super().result(node, move)
