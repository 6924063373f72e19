"""Find the value of a state in any game, by alpha-beta with a table and narrow windows.

This is the search that `general_solver.py` uses. It adds three standard techniques to the plain
alpha-beta of `minimax.py`:

- A *transposition table* keeps a lower and an upper bound for each state that has been searched.
- *MTD*, the memory-enhanced test driver (Plaat and others, 1996), finds the value by asking "is it
  at least g?" for several guesses g. Each question has a narrow window and so prunes a lot, and
  each question reuses the table of the ones before.
- *Move ordering* tries first the moves that are likeliest to cause a cut.

A search's *window* is the range from alpha to beta. A *cut* happens when a value outside the window
makes it pointless to search a state's remaining moves.

Misère tic-tac-toe, in which completing a line loses, is a draw:

    >>> from minmax_cli.games.tictactoe.rules import BoardRules
    >>> empty_board = (0, 0, MAX)  # X has no marks, O has no marks, and X is to move.
    >>> MTD(BoardRules(misere=True), Clock(), table_bytes=10**7).value(empty_board)
    0
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from math import inf

from minmax_cli.engine.clock import Clock
from minmax_cli.engine.endless import LONGEST_GAME, TooDeepError
from minmax_cli.engine.expectiminimax import Expectiminimax
from minmax_cli.engine.rules import AnyRules
from minmax_cli.engine.table import Table
from minmax_cli.game import CHANCE, MAX, MIN, AnyMove, AnyState, Player, Value

# The least and the most that a state is known to be worth.
Bounds = tuple[Value, Value]

# A state, its key in the table, and its moves. The moves are None if they have not been generated
# yet. We keep the key and the moves with the state, because a user's `canonical` and `moves` may be
# too slow to call twice.
SearchNode = tuple[AnyState, Hashable, Sequence[AnyMove] | None]


class MTD:
    """The search for one game. Its tables are kept from one question to the next."""

    def __init__(self, game: AnyRules, clock: Clock, table_bytes: int) -> None:
        self.game = game
        self.clock = clock
        #: The bounds of a state about which nothing is known yet.
        self.widest_bounds = -game.traits.max_payoff, game.traits.max_payoff
        #: The transposition table. Its key is `game.canonical(state)`, which is the same for all
        #: equivalent states, such as a board's mirror images.
        self.bounds: Table[Hashable, Bounds] = Table(table_bytes)
        self._chance_search = Expectiminimax(game, clock, table_bytes, self._full_window_value)
        # A function that guesses a state's value, to order the moves. A game may have none.
        self._estimate = game.ordering_estimate()
        # For each player and move, roughly how many nodes that move's cuts have saved so far.
        # Trying such moves first is called the history heuristic.
        self._nodes_saved: dict[Player, dict[AnyMove, int]] = {
            MAX: defaultdict(int),
            MIN: defaultdict(int),
        }
        # For each player and move, whether that move has ended the game every time so far.
        self._always_ends_game: dict[Player, dict[AnyMove, bool]] = {MAX: {}, MIN: {}}

    def node_for(self, state: AnyState) -> SearchNode:
        """Return a search node for the state, without generating its moves yet."""
        return state, self.game.canonical(state), None

    def value(self, state: AnyState) -> Value:
        """Return the exact value of the state."""
        traits = self.game.traits
        if traits.has_chance:
            # A random event needs the exact value of every child, so narrow windows gain little.
            return self._full_window_value(state, level=0)
        if traits.is_written_tree:
            # The user typed in this tree, so no two paths lead to the same state. The table then
            # saves little work, and repeated narrow searches gain little.
            return self._full_window_value(state, level=0)

        root = self.node_for(state)
        _, key, _ = root
        least, most = self.bounds.get(key, self.widest_bounds)
        guesses_made = 0
        while least < most:
            guess = _next_guess(least, most, guesses_made)
            alpha, beta = guess - 1, guess
            result = self.search(root, alpha, beta, level=0)
            # A result above alpha is a lower bound, and a result below beta is an upper bound. A
            # result strictly inside the window, such as 1/2 between 0 and 1, is exact. It then sets
            # both bounds.
            if result > alpha:
                least = result
            if result < beta:
                most = result
            guesses_made += 1
        return least

    def _full_window_value(self, state: AnyState, level: int) -> Value:
        return self.search(self.node_for(state), *self.widest_bounds, level)

    def gives_at_least(self, node: SearchNode, player: Player, value: Value) -> bool:
        """Return whether the node is at least as good for the player as the given value.

        `player` is +1 for Max and -1 for Min, so `player * value` is the value from that player's
        point of view.
        """
        if player * value == -inf:
            return True
        if player * value == inf:
            # Infinity minus 1 is still infinity, so a narrow window would be empty.
            return self.search(node, *self.widest_bounds, level=0) == value
        alpha, beta = (value - 1, value) if player == MAX else (value, value + 1)
        return player * self.search(node, alpha, beta, level=0) >= player * value

    def search(self, node: SearchNode, alpha: Value, beta: Value, level: int) -> Value:
        """Search the node with the window from alpha to beta, and store the result in the table.

        - A result strictly between alpha and beta is the exact value.
        - A result at or below alpha is an upper bound on the value.
        - A result at or above beta is a lower bound on the value.

        `level` is the number of moves from the root. Past the limit on the length of a game, the
        search raises TooDeepError. That also ends the search of a game that repeats its positions.
        """
        game = self.game
        state, key, moves = node
        least, most = self.bounds.get(key, self.widest_bounds)
        # The stored bounds settle the search if they are equal, or if they lie outside the window.
        # Comparing two fractions is slow, and equal bounds are usually the very same object. So we
        # test for equality twice: first with the fast `is`, and last with the slow `==`.
        if least is most or least >= beta:
            return least
        if most <= alpha or most == least:
            return most
        if moves is None:
            moves = game.moves(state)
        if not moves:
            return game.payoff(state)
        if level > LONGEST_GAME:
            raise TooDeepError
        self.clock.tick()

        player = game.turn(state)
        if player == CHANCE:
            value = self._chance_search.value(state, level)
            self.bounds.store(key, (value, value))
            return value

        # The known bounds narrow the window. Each child then narrows it further for the next.
        alpha, beta = max(alpha, least), min(beta, most)
        child_alpha, child_beta = alpha, beta
        nodes_before = self.clock.nodes
        best: Value = -inf if player == MAX else inf
        for move, child in self.ordered_children(state, moves, player, alpha, beta):
            value = self.search(child, child_alpha, child_beta, level + 1)
            if player == MAX and value > best:
                best = value
                child_alpha = max(child_alpha, best)
            elif player == MIN and value < best:
                best = value
                child_beta = min(child_beta, best)
            else:
                continue
            if child_alpha >= child_beta:
                nodes_spent = self.clock.nodes - nodes_before
                # We assume that each other move would have cost another `nodes_spent` nodes. With
                # the 1 added, a cut counts even if `nodes_spent` is 0.
                self._nodes_saved[player][move] += 1 + nodes_spent * (len(moves) - 1)
                break

        # `best` is a lower bound or an upper bound. If it is exact, it sets both bounds.
        if best > alpha:
            least = best
        if best < beta:
            most = best
        self.bounds.store(key, (least, most))
        return best

    def ordered_children(
        self, state: AnyState, moves: Sequence[AnyMove], player: Player, alpha: Value, beta: Value
    ) -> Iterator[tuple[AnyMove, SearchNode]]:
        """Yield each move with its child, starting with those likeliest to cause a cut quickly.

        1. First come the moves that have always ended the game, such as a pawn's step to the last
           rank. Such a move often wins, and then no other child has to be generated.
        2. Next come the children that need no search, because their bounds in the table are equal
           or lie outside the window. This is known as the enhanced transposition cutoff.
        3. Next come the other leaves, which also need no search.
        4. The rest are sorted by the game's estimate, if it has one. Ties go to the child that
           leaves the opponent the fewest moves, and then to the move that has saved the most nodes.
        """
        game, estimate = self.game, self._estimate
        always_ends_game = self._always_ends_game[player]

        # Group 1: the moves that have always ended the game.
        other_moves = []
        for move in moves:
            if always_ends_game.get(move):
                child = game.result(state, move)
                if game.is_leaf(child):
                    yield move, (child, game.canonical(child), ())
                    continue
                always_ends_game[move] = False
            other_moves.append(move)

        # Group 2: the children that the table decides. We sort the moves by the nodes that they
        # have saved. Group 4 uses this order to break its ties.
        undecided = []
        for move in sorted(other_moves, key=self._nodes_saved[player].__getitem__, reverse=True):
            child = game.result(state, move)
            key = game.canonical(child)
            bounds = self.bounds.get(key)
            if bounds is not None:
                least, most = bounds
                if least is most or least >= beta or most <= alpha:
                    yield move, (child, key, None)
                    continue
            undecided.append((move, child, key))

        # Groups 3 and 4: the other leaves, and then the rest.
        ranked = []
        for index, (move, child, key) in enumerate(undecided):
            replies = game.moves(child)
            if not replies:
                always_ends_game.setdefault(move, True)
                yield move, (child, key, replies)
                continue
            always_ends_game[move] = False
            # A smaller rank goes first. If the same player moves again, more moves are better.
            mobility_rank = -len(replies) if game.turn(child) == player else len(replies)
            estimate_rank = -player * estimate(child) if estimate else 0
            ranked.append((estimate_rank, mobility_rank, index, move, (child, key, replies)))
        ranked.sort()
        for _, _, _, move, node in ranked:
            yield move, node


def _next_guess(least: Value, most: Value, guesses_made: int) -> Value:
    """Choose the next g for the question "is the value at least g?".

    If both bounds are finite, the guess halves the gap. If one is infinite, the guesses move
    towards that bound in steps of 1, 1, 1, 2, 4, 8 and so on. The steps start small because most
    values are small.
    """
    step: int = 2 ** max(guesses_made - 2, 0)
    if least == -inf and most == inf:
        return 0
    if most == inf:
        return least + step
    if least == -inf:
        return most + 1 - step
    return (least + most) // 2 + 1
