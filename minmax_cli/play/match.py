"""The state of one run of `play`: the current game, who plays each side, and the score so far.

A match may consist of several games, because the user can start a new game when one ends. This
module does no input or output, so the line mode and the full-screen mode share it.

A side is a number: Max is +1 and Min is -1. So the other side is `-side`.
"""

from collections import Counter
from collections.abc import Collection, Hashable
from contextlib import suppress

from minmax_cli.engine.endless import (
    LONGEST_GAME,
    game_too_long_error,
    has_loop,
    loop_with_chance_error,
)
from minmax_cli.engine.history import History
from minmax_cli.engine.solution import GUESS_SHARE, Review, Solution
from minmax_cli.errors import TooLargeError
from minmax_cli.game import AnyMove, Player
from minmax_cli.play.opponent import Choice, Opponent

# The result of a game, from the point of view of `Match.user_side`.
WON, DRAWN, LOST = 1, 0, -1
# If a position is too large to solve, `solve_position` guesses the best move. The guess normally
# gets a share of the time limit. If there is no time limit, the guess gets this many seconds.
GUESS_SECONDS_WITHOUT_LIMIT = 0.5


class Match:
    """A series of games that all start from the same position.

    Every method that searches restarts the clock first, so each search gets the whole time limit.
    """

    def __init__(self, history: History, humans: Collection[Player], opponent: Opponent) -> None:
        #: The current game: its starting position, and the moves that have been played.
        self.history = history
        #: The sides that people play. There may be none, one or two.
        self.humans = humans
        self.opponent = opponent
        self.game = history.game
        self.notation = history.notation
        self.engine = opponent.engine
        self._starting_history = history
        self._earlier_results: list[int] = []

        # The engine cannot solve a game that has both chance and a loop. Reject such a game before
        # the user begins to play. With --depth, the opponent solves nothing, so any game will do.
        # If the time runs out during this check, the game is accepted.
        with self.engine.until_time_is_up():
            needs_solving = opponent.depth is None
            if needs_solving and self.game.traits.has_chance and has_loop(self.game, history.state):
                raise loop_with_chance_error()

    @property
    def mover(self) -> Player:
        """The player whose turn it is."""
        return self.game.turn(self.history.state)

    @property
    def has_board(self) -> bool:
        """Whether the position is drawn as a grid of cells."""
        return bool(self.notation.grid(self.history.state))

    @property
    def is_over(self) -> bool:
        """Whether the current game has ended."""
        return self.game.is_leaf(self.history.state) or self.history.is_drawn_by_repetition

    @property
    def winner(self) -> int:
        """The winner of the finished game: MAX, MIN, or 0 for a draw."""
        if self.history.is_drawn_by_repetition:
            return 0
        return self.game.winner(self.history.state)

    @property
    def is_humans_turn(self) -> bool:
        return not self.is_over and self.mover in self.humans

    @property
    def user_side(self) -> Player:
        """The side that the user plays, or Max if people play both sides.

        If the computer plays both sides, there is no user. This property must not be used then, and
        neither must `score` and `start_new_game`, which depend on it.
        """
        return max(self.humans)

    @property
    def score(self) -> Counter[int]:
        """How many games `user_side` has WON, DRAWN and LOST.

        The current game counts only while it is over, so an undo also takes back its result.
        """
        return Counter(self._results())

    def _results(self) -> list[int]:
        """Return WON, DRAWN or LOST for each finished game."""
        results = list(self._earlier_results)
        if self.is_over:
            # The product is 1 (WON) if the user is the winner, 0 (DRAWN), or else -1 (LOST).
            results.append(self.user_side * self.winner)
        return results

    def play(self, move: AnyMove) -> None:
        """Make a move in the current game, for whichever player has the turn."""
        if len(self.history.moves) >= LONGEST_GAME and self.game.traits.may_be_endless:
            raise game_too_long_error()
        self.history = self.history.after(move)

    def choose_computer_move(self) -> Choice:
        """Ask the opponent for a move, without playing that move."""
        self.engine.clock.restart()
        return self.opponent.choose(self.history.state)

    def undo(self) -> tuple[Hashable, ...]:
        """Take back a person's last move and every move since, and return those moves."""
        moves = self.history.moves
        for index in reversed(range(len(moves))):
            if self.game.turn(self.history.states[index]) in self.humans:
                self.history = self.history.first_moves(index)
                return moves[index:]
        return ()

    def start_new_game(self) -> None:
        """Record the result, and start again from the same position with the sides swapped."""
        self._earlier_results = self._results()
        self.history = self._starting_history
        self.humans = {-side for side in self.humans}

    def solve_position(self) -> Solution:
        """Find the value of the current position and of its moves, as far as time allows.

        If the position cannot be solved, the solution has a guess at the best move instead.
        """
        clock = self.engine.clock
        clock.restart()
        solution = Solution(self.history, self.engine, self.opponent.heuristic)
        try:
            solution.compute_all(with_review=False)
        except TooLargeError:
            has_time_limit = clock.seconds != 0
            if has_time_limit:
                solution.find_guess(GUESS_SHARE * clock.seconds)
            else:
                solution.find_guess(GUESS_SECONDS_WITHOUT_LIMIT)
        return solution

    def review_game(self) -> Review:
        """Find which of the moves that were played were mistakes, as far as time allows."""
        self.engine.clock.restart()
        review = Review(self.history, self.engine)
        with suppress(TooLargeError):
            review.prove()
        return review
