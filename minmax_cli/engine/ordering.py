"""Find the order of moves in which alpha-beta evaluates the fewest leaves, or the most.

This is `tree --alpha-beta --order best` and `--order worst`. Sorting the moves by value is not
enough. Take the tree min(1, max(min(4, 8), 2)). Min can already get 1 when the search reaches the
Max vertex. Both children of that vertex are worth more than 1, so the first child causes a *cut*:
the search skips the second. Max's better child, min(4, 8), costs two leaves, but the leaf 2 costs
only one. So the best order evaluates just the leaves 1 and 2.

The best order at a vertex depends on its *window*: the alpha and the beta with which the search
reaches that vertex. A child's window depends on its parent's window, and on the true values of the
earlier siblings. The order of the moves below those siblings makes no difference. So we can order
each vertex separately, once for each window that reaches the vertex. The result is called a *plan*.
A plan has the order of the vertex's moves, the window of each child, and the number of leaves that
are evaluated.

This module walks the tree and caches the plans. `best_order.py` and `worst_order.py` choose the
order at one vertex.

The code below orders the example tree, runs alpha-beta on it, and counts the leaves. A *node* is a
state together with its level, which is the number of moves from the root:

    >>> from math import inf
    >>> from minmax_cli.engine.engine import create_engine
    >>> from minmax_cli.engine.steps import Trace, steps
    >>> from minmax_cli.games.registry import set_up
    >>> game = set_up("min(1, max(min(4, 8), 2))").game
    >>> tree, engine = Subtree(game, inf, game.payoff), create_engine(game)
    >>> def value_of(node):
    ...     state, _level = node
    ...     return engine.value(state)
    >>> cut = Cut.EQUAL  # Alpha-beta cuts as soon as α ≥ β.
    >>> clock = Clock()  # This clock sets no time limit.
    >>> best = OrderedTree(tree, value_of, cut, clock, fewest_leaves=True)
    >>> root = (0, 0)  # This is vertex number 0, on level 0.
    >>> Trace(steps(best, root, cut, clock)).run().leaves_evaluated
    2
"""

from collections.abc import Callable, Sequence

from minmax_cli.engine.best_order import best_order
from minmax_cli.engine.child_order import Child, Plan, Siblings
from minmax_cli.engine.clock import Clock
from minmax_cli.engine.steps import UNBOUNDED, ChanceSum, Cut
from minmax_cli.engine.subtree import LEVEL, STATE, Node, NodeOnPath, Subtree, Window, ancestors_of
from minmax_cli.engine.table import ENTRY_BYTES, Table
from minmax_cli.engine.worst_order import worst_order
from minmax_cli.game import CHANCE, MAX, AnyMove, Player, Value


class OrderedTree(Subtree):
    """A copy of a tree with the moves of Max and Min in the best or the worst order.

    The order at a vertex depends on its window, so the nodes of this tree have to carry a window.
    Each node below the root is therefore a `NodeOnPath`, which has the fields `state`, `level`,
    `ancestors` and `window`. The root is a plain pair of a state and a level.

    The moves of chance stay in their given order.
    """

    def __init__(
        self,
        tree: Subtree,
        value_of: Callable[[Node], Value],
        cut: Cut,
        clock: Clock,
        fewest_leaves: bool,
    ) -> None:
        """Order `tree` for the fewest leaves, or for the most if `fewest_leaves` is false.

        `value_of` must return the minmax value of a node of `tree`. `cut` is the rule for when
        alpha-beta cuts. For example, `Cut.EQUAL` cuts even when alpha only equals beta.
        """
        super().__init__(tree.whole_game, tree.depth, tree.score, tree.selections)
        self._tree = tree
        self._value_of = value_of
        self._cut = cut
        self._clock = clock
        self._fewest_leaves = fewest_leaves
        self._payoff_bounds = tree.traits.bounds or UNBOUNDED
        self._children: Table[Node, list[Child]] = Table()
        self._plans: Table[tuple[Node, Window | None], Plan] = Table()

    def is_leaf(self, node: Node) -> bool:
        return self._tree.is_leaf(node)

    def moves(self, node: Node) -> Sequence[AnyMove]:
        if self.is_leaf(node):
            return ()
        original_node, window = self._separate_window(node)
        # The keys of `windows` are the moves, in the order that the plan has chosen.
        return list(self._plan(original_node, window).windows)

    def result(self, node: Node, move: AnyMove) -> Node:
        """Return the child's node, which carries the window that the plan gives that child."""
        original_node, window = self._separate_window(node)
        child = self._tree.result(original_node, move)
        child_window = self._plan(original_node, window).windows[move]
        return NodeOnPath(child[STATE], child[LEVEL], ancestors_of(child), child_window)

    def _separate_window(self, node: Node) -> tuple[Node, Window | None]:
        """Separate a node of this tree into a node of the original tree and its window."""
        if not isinstance(node, NodeOnPath):
            # This plain node is the root, whose window is the whole range of the payoffs.
            return node, self._payoff_bounds
        if node.ancestors:
            # In a game with loops, the original tree needs the ancestors to notice a repetition.
            return node._replace(window=None), node.window
        return (node.state, node.level), node.window

    def _plan(self, node: Node, window: Window | None) -> Plan:
        """Return the plan for a vertex that is not a leaf. `window` is None if it is pruned."""
        if (node, window) in self._plans:
            return self._plans[node, window]
        self._clock.tick()
        children = self._sorted_children(node)
        player = self._tree.turn(node)

        if window is None:
            # The search never reaches this vertex, so it evaluates no leaves, and every child is
            # pruned too.
            plan = Plan(0, {child.move: None for child in children})
        elif player == CHANCE:
            plan = self._plan_for_chance(node, children, window)
        else:
            plan = self._plan_for_player(player, children, window)
        # The last argument estimates the entry's size, because a `Table` limits its memory.
        return self._plans.store((node, window), plan, ENTRY_BYTES * (1 + len(children)))

    def _plan_for_player(self, player: Player, children: list[Child], window: Window) -> Plan:
        """Return the best or the worst plan for a vertex whose children are sorted by value."""
        # The recursion goes through `siblings`: `_leaves_evaluated` calls `_plan` on a child.
        siblings = Siblings(player, children, window, self._cut, self._leaves_evaluated)
        sorted_plan = siblings.plan_for_order(children)
        # If all the children are leaves, no order can beat sorting them by value.
        if all(child.is_leaf for child in children):
            return sorted_plan

        if self._fewest_leaves:
            order = best_order(siblings, has_payoff_bounds=self._payoff_bounds != UNBOUNDED)
        else:
            order = worst_order(siblings)
        optimal_plan = siblings.plan_for_order(order)
        # Textbooks sort by value, so we keep that order whenever it does equally well.
        if optimal_plan.leaves_evaluated == sorted_plan.leaves_evaluated:
            return sorted_plan
        return optimal_plan

    def _leaves_evaluated(self, node: Node, window: Window) -> int:
        """Return how many leaves alpha-beta evaluates below a vertex that is not a leaf."""
        children = self._sorted_children(node)
        player = self._tree.turn(node)
        if player == CHANCE or not all(child.is_leaf for child in children):
            return self._plan(node, window).leaves_evaluated

        # A vertex just above the leaves is tried with very many windows. Counting its leaves up to
        # the cut is much quicker than making and storing a plan for each window.
        self._clock.tick()
        alpha, beta = window
        for evaluated, child in enumerate(children, 1):
            if player == MAX:
                alpha = max(alpha, child.value)
            else:
                beta = min(beta, child.value)
            if self._cut.applies(alpha, beta):
                return evaluated
        return len(children)

    def _sorted_children(self, node: Node) -> list[Child]:
        """Return the children, sorted by their value to the mover.

        The best child is first if we want the fewest leaves, and last if we want the most.
        """
        if node in self._children:
            return self._children[node]
        tree = self._tree
        children = []
        for move in tree.moves(node):
            child = tree.result(node, move)
            children.append(Child(move, child, self._value_of(child), tree.is_leaf(child)))
        player = tree.turn(node)
        if player != CHANCE:
            # `player` is +1 for Max and -1 for Min, so a higher key is better for the mover.
            children.sort(key=lambda child: player * child.value, reverse=self._fewest_leaves)
        return self._children.store(node, children, ENTRY_BYTES * (1 + len(children)))

    def _plan_for_chance(self, node: Node, children: list[Child], window: Window) -> Plan:
        """Follow alpha-beta through the children of a vertex of chance, in their given order."""
        # `ChanceSum` adds up the weighted values, and says when the sum allows a cut.
        chance_sum = ChanceSum(window, self._payoff_bounds)
        # A child that comes after a cut is pruned, so it keeps None as its window.
        windows: dict[AnyMove, Window | None] = {child.move: None for child in children}
        leaves = 0
        for child in children:
            probability = self._tree.probability(node, child.move)
            child_window = chance_sum.child_window(probability)
            windows[child.move] = child_window
            leaves += 1 if child.is_leaf else self._leaves_evaluated(child.node, child_window)
            chance_sum.add(probability, child.value)
            if chance_sum.bound_that_cuts(self._cut) is not None:
                break
        return Plan(leaves, windows)
