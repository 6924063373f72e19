"""Search to a depth: give a position's estimate, its best moves and the expected line of play.

Most games are too large to solve. A search to a depth looks only a few moves ahead, scores the
positions there with a heuristic, and combines those scores as minmax does. The result is called an
*estimate*. An estimate proves nothing. `value --depth`, `play --depth` and `deepening.py` all use
this module. The search itself is in `depth_search.py`.

Looking two moves ahead, X prefers the centre, which is cell 4:

    >>> from minmax_cli.engine.heuristic import named_heuristic
    >>> from minmax_cli.games.tictactoe.rules import BoardRules
    >>> game = BoardRules()
    >>> lookahead = Lookahead(game, named_heuristic(game, "lines"), Clock())
    >>> empty_board = (0, 0, 1)  # X has no marks, O has no marks, and X (player +1) is to move.
    >>> lookahead.choose(empty_board, depth=2)
    Guess(move=4, estimate=1, depth=2)
"""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from minmax_cli.engine.clock import Clock
from minmax_cli.engine.depth_search import DepthSearch
from minmax_cli.engine.heuristic import Heuristic
from minmax_cli.engine.rules import AnyRules
from minmax_cli.engine.values import back_up
from minmax_cli.errors import InputError
from minmax_cli.game import CHANCE, AnyMove, AnyState, Value

# Max is +1 and Min is -1, so 0 is neither player. `game.winner` also returns 0 for a draw.
NO_WINNER = 0


class Guess(NamedTuple):
    """The best move that a search to a depth found, with that move's estimate."""

    move: AnyMove
    estimate: Value
    depth: int


class Lookahead:
    """Answers questions about searches to any depth, for one game and one heuristic.

    In every method, `depth` counts the moves from `state`. A method raises OutOfTimeError when the
    clock runs out.
    """

    def __init__(self, game: AnyRules, heuristic: Heuristic, clock: Clock) -> None:
        self.game = game
        self.heuristic = heuristic
        self.clock = clock
        self._search = DepthSearch(game, heuristic, clock)

    def estimate(self, state: AnyState, depth: int) -> Value:
        """Return the state's estimate at this depth. At depth 0 it is the heuristic's own score."""
        return self._search.estimate(state, depth)

    def move_estimate(self, state: AnyState, depth: int, move: AnyMove) -> Value:
        """Return the estimate after a move. The move itself uses one level of the depth."""
        return self.estimate(self.game.result(state, move), depth - 1)

    def has_choice(self, state: AnyState, depth: int) -> bool:
        """Return whether a player chooses a move here. If not, there are no best moves."""
        return depth > 0 and not self.game.is_leaf(state) and self.game.turn(state) != CHANCE

    def best_moves(self, state: AnyState, depth: int) -> list[AnyMove]:
        """Return every move whose estimate equals the state's estimate."""
        if not self.has_choice(state, depth):
            return []
        estimate = self.estimate(state, depth)
        moves = self.game.moves(state)
        return [move for move in moves if self._is_at_least_as_good(state, depth, move, estimate)]

    def choose(self, state: AnyState, depth: int, moves: Sequence[AnyMove] = ()) -> Guess:
        """Choose the best of the given moves, or by default the best of all the legal moves.

        Among moves with equal estimates, the first is normally chosen. The rule is different if
        either player will win within the depth. A heuristic gives a quick win and a slow win the
        same score, so a player could put off winning for ever. The winner therefore takes the
        quickest of the equal moves, and the loser takes the slowest.
        """
        if not moves:
            moves = self.game.moves(state)
        guess = self._first_best(state, depth, moves)
        if self.game.traits.is_written_tree:
            # The user wrote out this tree, and may have given estimates only for the vertices at
            # this depth. Finding the quickest win would need estimates at smaller depths too.
            return guess
        winner = self._expected_winner(self.game.result(state, guess.move), depth - 1)
        if winner == NO_WINNER:
            return guess

        equal_moves = [
            move for move in moves if self._is_at_least_as_good(state, depth, move, guess.estimate)
        ]
        # The sooner a move's win or loss comes, the less depth a search needs to see it.
        depth_needed = partial(self._depth_needed_for_estimate, state, guess)
        if winner == self.game.turn(state):
            return guess._replace(move=min(equal_moves, key=depth_needed))
        return guess._replace(move=max(equal_moves, key=depth_needed))

    def expected_line(self, state: AnyState, depth: int) -> list[tuple[AnyState, AnyMove]]:
        """Return the line that the search expects, as each state with the move chosen there.

        The line ends at the depth, at a finished game, or at a vertex of chance.
        """
        line = []
        while self.has_choice(state, depth):
            move = self.choose(state, depth).move
            line.append((state, move))
            state = self.game.result(state, move)
            depth -= 1
        return line

    def _first_best(self, state: AnyState, depth: int, moves: Sequence[AnyMove]) -> Guess:
        """Return the first of the given moves that has the best estimate among them."""
        estimate = self.estimate(state, depth)
        for move in moves:
            if self._is_at_least_as_good(state, depth, move, estimate):
                return Guess(move, estimate, depth)
        # `moves` may be only some of the legal moves. Here it has none of the state's best moves,
        # so we compare the given moves with each other.
        estimates = [self.move_estimate(state, depth, move) for move in moves]
        estimate = back_up(self.game.turn(state), estimates)  # This is the max or the min.
        return Guess(moves[estimates.index(estimate)], estimate, depth)

    def _is_at_least_as_good(
        self, state: AnyState, depth: int, move: AnyMove, estimate: Value
    ) -> bool:
        """Return whether the move is at least as good for the mover as the given estimate."""
        child = self.game.result(state, move)
        return self._search.gives_at_least(child, depth - 1, self.game.turn(state), estimate)

    def _expected_winner(self, state: AnyState, depth: int) -> int:
        """Play the best moves to the depth. Return the player who has then won, or NO_WINNER."""
        while self.has_choice(state, depth):
            move = self._first_best(state, depth, self.game.moves(state)).move
            state = self.game.result(state, move)
            depth -= 1
        return self.game.winner(state) if self.game.is_leaf(state) else NO_WINNER

    def _depth_needed_for_estimate(self, state: AnyState, guess: Guess, move: AnyMove) -> int:
        """Return the smallest depth at which the move gets the same estimate as the guess."""
        for depth in range(1, guess.depth):
            # A user may write a heuristic that can score only some positions. For example, with
            # --depth 4 it may raise InputError for a position that is just 2 moves ahead. The user
            # never asked to score that position, so we ignore the error and try the next depth.
            with suppress(InputError):
                if self.move_estimate(state, depth, move) == guess.estimate:
                    return depth
        return guess.depth
