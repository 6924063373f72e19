"""Decide whether to audit a program in the other starting order too.

The *starting order* says who makes the first move of the game: X or O.

A program that cannot be beaten when it moves first may lose when it moves second. We cannot know
which orders its game allows, so an audit from the empty board reports both.

The exception is a program that counts the marks on the board to find out whose turn it is. Such a
program was written for one order only, and would look broken in the other. `run.py` calls
`knows_whose_turn`, which tests for this habit by asking the program for a few moves.
"""

from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random
from typing import cast

from minmax_cli.audit.positions import random_games
from minmax_cli.audit.program import NoAnswerError, Program, ProgramError
from minmax_cli.engine.engine import Engine, create_engine
from minmax_cli.engine.history import History
from minmax_cli.game import AnyState, Player
from minmax_cli.games.tictactoe.rules import Marks

# In a *test position*, every move that would be best on the opponent's turn is a mistake for the
# side that really is to move. The test positions come from RANDOM_GAMES random games, and have at
# most MAX_FREE_CELLS free cells.
RANDOM_GAMES = 100
MAX_FREE_CELLS = 5
TEST_POSITIONS_PER_SIDE = 10
# An answer is a *miss* if the program gives no legal move, or plays a move that would be best on
# the opponent's turn. If at least this fraction of the answers are misses, we conclude that the
# program does not know whose turn it is.
MISS_FRACTION = 0.9


def new_game(history: History, first_player: Player) -> History:
    """Return a game on an empty board of the same size, in which the given player moves first."""
    # A state has a bit mask of X's cells, a bit mask of O's cells, and the player to move.
    no_cells = 0
    empty_state = no_cells, no_cells, first_player
    return History(history.notation, (empty_state,))


def knows_whose_turn(start: History, program: Program, sides: Sequence[Player]) -> bool:
    """Check that the program moves for the right side in the other starting order.

    `start` is a new game in that order. For example, if we have just audited the games that X
    begins, then O is to move in `start`. `sides` are the sides that the program plays.
    """
    engine = create_engine(start.game)
    for side in sides:
        states = list(islice(_test_positions(engine, start.state, side), TEST_POSITIONS_PER_SIDE))
        misses = 0
        for state in states:
            # A program that counts the marks assumes its usual starting order. It therefore
            # mistakes whose turn it is, and plays a move that is best for the opponent.
            try:
                if program.move(state) in engine.best_moves(_with_other_mover(state)):
                    misses += 1
            except NoAnswerError:
                # Each further timeout would be another long wait, so one timeout ends the test.
                return False
            except ProgramError:
                misses += 1
        if states and misses >= MISS_FRACTION * len(states):
            return False
    return True


def _test_positions(engine: Engine, root: AnyState, side: Player) -> Iterator[AnyState]:
    """Yield late positions that show whether a program knows whose turn it is.

    We find the moves that would be best if it were the opponent's turn. A position is useful if
    every one of those moves is a mistake for the player who really is to move.
    """
    game = engine.game
    for states in islice(random_games(game, root, Random(0), prefer_long_games=True), RANDOM_GAMES):
        for state in states:
            if game.turn(state) == side and len(game.moves(state)) <= MAX_FREE_CELLS:
                opponents_best = engine.best_moves(_with_other_mover(state))
                if not any(engine.keeps_value(state, move) for move in opponents_best):
                    yield state
                    break


def _with_other_mover(state: AnyState) -> AnyState:
    """Return the same board with the opponent to move. A player is +1 or -1."""
    x_cells, o_cells, mover = cast(Marks, state)
    return x_cells, o_cells, -mover
