"""The inner loop of a search to a depth: alpha-beta that stops after a given number of moves.

The search looks d moves ahead, and asks a heuristic for the *score* of each state there. A game
that ends sooner is scored at its end. Minmax then combines the scores, and the result is the
*estimate at depth d*. Every move uses one level of the depth, even a move of chance or a player's
second move in a row. A state that repeats gets no special treatment.

`DepthSearch` answers two questions: what an estimate is (`estimate`), and whether it reaches a
given value (`gives_at_least`). `lookahead.py` derives every other answer from those two. The
answers always equal those of plain minmax. Three techniques make them faster to find:

- A *transposition table* keeps bounds on each estimate that has been searched. The depth is part
  of the table's key, because the estimate at one depth says nothing certain about another depth.
- *Iterative deepening* runs shallower searches first. They cost little, and they teach
  `move_order.py` which moves to try first.
- *MTD*, the memory-enhanced test driver, asks "is the estimate at least g?" for several guesses g.
  Each question is a search with a narrow *window*, the range from alpha to beta. Such a search
  prunes a lot. The first guess is the estimate from the previous, shallower search.

These are the estimates of the empty Connect Four board at the first three depths:

    >>> from minmax_cli.engine.heuristic import named_heuristic
    >>> from minmax_cli.games.connect4.rules import ConnectFourRules
    >>> game = ConnectFourRules()
    >>> search = DepthSearch(game, named_heuristic(game, "lines"), Clock())
    >>> empty_board = (0, 0, MAX)  # X has no discs, O has no discs, and X is to move.
    >>> [search.estimate(empty_board, depth) for depth in (1, 2, 3)]
    [7, -3, 9]
"""

from collections.abc import Hashable, Sequence
from contextlib import suppress
from math import inf

from minmax_cli.engine.clock import Clock
from minmax_cli.engine.endless import raise_recursion_limit
from minmax_cli.engine.expectiminimax import weighted_average
from minmax_cli.engine.heuristic import Heuristic
from minmax_cli.engine.move_order import MoveOrder
from minmax_cli.engine.mtd import Bounds
from minmax_cli.engine.rules import AnyRules
from minmax_cli.engine.table import ENTRY_BYTES, Table, approximate_size
from minmax_cli.engine.values import ratio
from minmax_cli.errors import InputError
from minmax_cli.game import CHANCE, MAX, AnyMove, AnyState, Player, Value

NO_BOUNDS: Bounds = -inf, inf
# Iterative deepening adds two moves at a time. Estimates tend to favour the player who moved last,
# so the search at depth d - 2 is a better guide to depth d than the search at depth d - 1.
DEEPENING_STEP = 2
# The estimate is usually close to the first guess. After this many narrow searches have failed to
# find it, one search with a wide window is faster than more narrow ones.
MAX_NARROW_SEARCHES = 8


class DepthSearch:
    """The search for one game and one heuristic. It keeps its tables between calls.

    The clock may stop a call at any state. If the call is made again, the tables still hold what
    was found, so the search continues from roughly the same place.
    """

    def __init__(self, game: AnyRules, heuristic: Heuristic, clock: Clock) -> None:
        raise_recursion_limit()
        self._game = game
        self._heuristic = heuristic
        self._clock = clock
        self._merges_symmetric_states = heuristic.is_symmetric and game.traits.has_symmetry
        # The transposition table. For a state and a depth, it holds the least and the most that the
        # estimate can be. If symmetric states are merged, the state in the key is replaced by
        # `game.canonical(state)`, which is the same for all of its mirror images.
        self._bounds: Table[tuple[Hashable, int], Bounds] = Table()
        # The heuristic's scores. Computing scores takes most of a search's time, so we cache them.
        self._scores: Table[AnyState, Value] = Table()
        self._move_order = MoveOrder()
        # The rough size of one table entry. The tables need it to stay within their memory limits.
        self._entry_bytes = ENTRY_BYTES
        # How many times a search has stopped at a state because no depth was left.
        self._stops_at_depth = 0

    def estimate(self, state: AnyState, depth: int) -> Value:
        """Return the estimate of the state at this depth."""
        self._entry_bytes = ENTRY_BYTES + approximate_size(state)
        traits = self._game.traits
        if traits.has_chance:
            # A random event needs the exact estimate of every child, so narrow windows gain little.
            return self._search(state, depth, -inf, inf)
        if traits.is_written_tree:
            # The user typed in this tree, and may have given scores only at the full depth. A
            # shallower search would then fail, so we skip iterative deepening.
            return self._search(state, depth, -inf, inf)

        guess: Value = 0
        for shallower_depth in range(depth % DEEPENING_STEP, depth, DEEPENING_STEP):
            nodes_before, stops_before = self._clock.nodes, self._stops_at_depth
            # A user's heuristic may fail on an early state, such as the empty board. That is no
            # error, because the search that was asked for does not score that state.
            with suppress(InputError):
                guess = self._estimate_near(guess, state, shallower_depth)
            # If the search never ran out of depth, every line of play reached the end of the game.
            # That reasoning fails if the table gave the answer and no state was searched.
            did_search = self._clock.nodes > nodes_before
            every_line_ended = self._stops_at_depth == stops_before
            if did_search and every_line_ended:
                # The remaining shallow searches would only repeat this one.
                break
        return self._estimate_near(guess, state, depth)

    def gives_at_least(self, state: AnyState, depth: int, player: Player, value: Value) -> bool:
        """Return whether the estimate is at least as good for the player as the given value.

        This is usually much faster than finding the estimate. `player` is +1 for Max and -1 for
        Min, so `player * value` is the value from that player's point of view.
        """
        if player * value == -inf:
            return True
        if player * value == inf:  # No narrow window fits beside an infinite value.
            return self._search(state, depth, -inf, inf) == value
        alpha, beta = (value - 1, value) if player == MAX else (value, value + 1)
        return player * self._search(state, depth, alpha, beta) >= player * value

    def _estimate_near(self, guess: Value, state: AnyState, depth: int) -> Value:
        """Find the estimate by MTD. The closer the guess is, the fewer searches are needed."""
        least, most = NO_BOUNDS
        for _ in range(MAX_NARROW_SEARCHES):
            if abs(guess) == inf:  # No narrow window fits beside an infinite value.
                break
            guess_is_a_lower_bound = guess == least
            if guess_is_a_lower_bound:
                alpha, beta = guess, guess + 1  # Ask whether the estimate is above the guess.
            else:
                alpha, beta = guess - 1, guess  # Ask whether the estimate is below the guess.
            # The result of this search is also the next guess.
            guess = self._search(state, depth, alpha, beta)
            # A result strictly inside the window is exact, so it sets both bounds.
            if guess > alpha:
                least = guess
            if guess < beta:
                most = guess
            if least == most:
                return guess
        return self._search(state, depth, least, most)

    def _search(self, state: AnyState, depth: int, alpha: Value, beta: Value) -> Value:
        """Search the state with the window from alpha to beta, and store the result in the table.

        - A result strictly between alpha and beta is the exact estimate.
        - A result at or below alpha is an upper bound on the estimate.
        - A result at or above beta is a lower bound on the estimate.
        """
        if depth == 0:
            self._stops_at_depth += 1
            return self._score(state)

        game = self._game
        state_key = game.canonical(state) if self._merges_symmetric_states else state
        key = (state_key, depth)
        least, most = self._bounds.get(key, NO_BOUNDS)
        if least >= beta or least == most:
            return least
        if most <= alpha:
            return most
        moves = game.moves(state)
        if not moves:
            return self._score(state)
        self._clock.tick()

        player = game.turn(state)
        if player == CHANCE:
            result = least = most = self._average_of_children(state, moves, depth)
        else:
            alpha, beta = max(alpha, least), min(beta, most)
            result = self._best_of_children(state, moves, player, depth, alpha, beta)
            if result > alpha:
                least = result
            if result < beta:
                most = result
        self._bounds.store(key, (least, most), self._entry_bytes)
        return result

    def _best_of_children(
        self,
        state: AnyState,
        moves: Sequence[AnyMove],
        player: Player,
        depth: int,
        alpha: Value,
        beta: Value,
    ) -> Value:
        """Search the children until one causes a cut. Return the best result for the player."""
        game = self._game
        best: Value = -inf if player == MAX else inf
        # The last move that narrowed the window, if any has.
        best_move = None
        for move in self._move_order.sort(state, moves, player, depth):
            result = self._search(game.result(state, move), depth - 1, alpha, beta)
            if player == MAX:
                if result > best:
                    best = result
                    if best > alpha:
                        alpha, best_move = best, move
            elif result < best:
                best = result
                if best < beta:
                    beta, best_move = best, move
            if alpha >= beta:
                break
        if best_move is not None:
            self._move_order.record(state, best_move, player, depth, self._entry_bytes)
        return best

    def _average_of_children(self, state: AnyState, moves: Sequence[AnyMove], depth: int) -> Value:
        """Return the exact estimate of a state in which chance moves."""
        game = self._game
        fractions = []
        for move in moves:
            estimate = self._search(game.result(state, move), depth - 1, -inf, inf)
            # `Heuristic.score` gives every finite number as an int or a Fraction, so a float must
            # be infinite.
            if isinstance(estimate, float):
                raise InputError(
                    "The heuristic returned an infinite number.\n"
                    "A game with chance averages its estimates, so return a finite number."
                )
            fractions.append(estimate.as_integer_ratio())
        numerator, denominator = weighted_average(fractions, game.weights(state, moves))
        return ratio(numerator, denominator)

    def _score(self, state: AnyState) -> Value:
        score = self._scores.get(state)
        if score is None:
            # The clock checks the time only once in many ticks. A heuristic may be slow, so we
            # count a tick for each call of the heuristic too.
            self._clock.tick()
            score = self._scores.store(state, self._heuristic.score(state), self._entry_bytes)
        return score
