"""Find a good move in limited time, by iterative deepening.

Iterative deepening searches one move ahead, then two moves ahead, and so on. Whenever the time runs
out, the move from the deepest finished search is ready. `solution.py` uses it to guess a move in a
position that was not solved in time, and `play` uses it to choose the computer's moves.

Looking up to three moves ahead in Connect Four, the first player chooses the centre column. The
columns count from 0, so that is move 3. The heuristic "lines" scores a position by the lines that
each player could still complete:

    >>> from minmax_cli.engine.clock import Clock
    >>> from minmax_cli.engine.heuristic import named_heuristic
    >>> from minmax_cli.game import MAX
    >>> from minmax_cli.games.connect4.rules import ConnectFourRules
    >>> game = ConnectFourRules()
    >>> lookahead = Lookahead(game, named_heuristic(game, "lines"), Clock())
    >>> empty_board = (0, 0, MAX)  # X has no discs, O has no discs, and X (Max) is to move.
    >>> deepening = IterativeDeepening(lookahead, empty_board, max_depth=3)
    >>> deepening.deepen()
    >>> deepening.guess
    Guess(move=3, estimate=9, depth=3)
"""

from collections.abc import Sequence
from math import inf

from minmax_cli.engine.endless import LONGEST_GAME
from minmax_cli.engine.lookahead import Guess, Lookahead
from minmax_cli.game import AnyMove, AnyState, Value


class IterativeDeepening:
    """A search that goes one level deeper each time, from a state where a player is to move.

    It chooses among `moves`, which by default are all the legal moves. It stops at `max_depth`, or
    as soon as the estimate is above `decisive` or below `-decisive`. Such an estimate means that
    the game is won or lost, so searching deeper would not help. By default, no estimate is
    decisive.
    """

    def __init__(
        self,
        lookahead: Lookahead,
        state: AnyState,
        moves: Sequence[AnyMove] = (),
        max_depth: int = LONGEST_GAME,
        decisive: Value = inf,
    ) -> None:
        #: The result of the deepest search that has finished.
        self.guess: Guess | None = None
        self.state = state
        self._lookahead = lookahead
        self._moves = list(moves or lookahead.game.moves(state))
        self._max_depth = max_depth
        self._decisive = decisive

    def deepen(self) -> None:
        """Search deeper and deeper, and update `guess` after each depth.

        The clock stops the search by raising an exception. A later call then starts again at the
        depth that was not finished.
        """
        first_depth = 1 if self.guess is None else self.guess.depth + 1
        for depth in range(first_depth, self._max_depth + 1):
            self._lookahead.clock.tick()
            self.guess = self._lookahead.choose(self.state, depth, self._moves)
            if self.guess.estimate > self._decisive or self.guess.estimate < -self._decisive:
                return
            # The chosen move comes first next time, so it is replaced only by a better move.
            self._moves.remove(self.guess.move)
            self._moves.insert(0, self.guess.move)
