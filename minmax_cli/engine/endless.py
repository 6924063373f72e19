"""Protect the searches from games that never end.

The built-in games always end. A user's own game may return to an earlier position, which is called
a *loop*, or may reach new positions for ever. This module looks for loops, sets the limit on the
length of a game, and builds the errors that the user sees.
"""

import sys
from enum import Enum, auto

from minmax_cli.engine.rules import AnyRules
from minmax_cli.engine.table import Table
from minmax_cli.errors import TooLargeError
from minmax_cli.game import AnyState

# The limit on the number of moves in a user's game.
LONGEST_GAME = 1000
# A recursive search or drawing uses up to five stack frames for each move.
STACK_FRAMES = 5 * LONGEST_GAME
# The search for a loop gives up after this many states, so that it stays quick.
MAX_STATES_IN_LOOP_SEARCH = 5000


class TooDeepError(Exception):
    """A depth-first search has entered a loop, or a game that is too long for Python's stack.

    The user never sees this exception. The solver catches it, and tries another kind of search. If
    that search fails too, the user gets a TooLargeError.
    """


def raise_recursion_limit() -> None:
    """Increase Python's recursion limit to suit the longest game that we accept."""
    sys.setrecursionlimit(max(sys.getrecursionlimit(), STACK_FRAMES))


def game_too_long_error() -> TooLargeError:
    return TooLargeError(
        f"The game does not end within {LONGEST_GAME:,} moves, which is the limit.\n"
        "Check that the method moves returns [] when the game is over, or start nearer to the end."
    )


def loop_with_chance_error() -> TooLargeError:
    return TooLargeError(
        "The game has chance, and its positions repeat. We cannot solve a game that has both.\n"
        "Keep a count of the moves in your state, and end the game when that count reaches a "
        "limit. Or use --depth N to look only N moves ahead."
    )


class Loop(Enum):
    """The result of a search for a loop below a state."""

    FOUND = auto()
    NONE = auto()
    UNKNOWN = auto()  # There were too many states to search.


class LoopFinder:
    """Searches for loops, and remembers the result for every state that it has passed."""

    def __init__(self, game: AnyRules, max_states: int = MAX_STATES_IN_LOOP_SEARCH) -> None:
        self._game = game
        self._max_states = max_states
        self._results: Table[AnyState, Loop] = Table()

    def search(self, root: AnyState) -> Loop:
        """Search depth-first from the root for a move back to a state on the current path."""
        game = self._game
        if not game.traits.may_be_endless:
            return Loop.NONE
        if root in self._results:
            return self._results[root]

        # Each state on the current path, with the moves not yet tried from that state. The dict
        # works as a stack, so its last key is the current state.
        path = {root: iter(game.moves(root))}
        states_left = self._max_states
        result = Loop.NONE
        while path and result is Loop.NONE:
            state = next(reversed(path))
            move = next(path[state], None)
            if move is None:
                # Every move from this state has been tried, and none led to a loop.
                del path[state]
                self._results.store(state, Loop.NONE)
                continue
            child = game.result(state, move)
            if child in path:
                result = Loop.FOUND
            elif child in self._results:
                result = self._results[child]
            elif states_left == 0:
                result = Loop.UNKNOWN
            else:
                states_left -= 1
                path[child] = iter(game.moves(child))
        # The states that are still on the path all lead to the place where the search stopped.
        for state in path:
            self._results.store(state, result)
        return result


def has_loop(game: AnyRules, root: AnyState) -> bool:
    """Return whether a short search finds a loop. In a large game it may miss one."""
    return LoopFinder(game).search(root) is Loop.FOUND


def may_have_loop(game: AnyRules, root: AnyState) -> bool:
    """Return True unless a short search proves that no loop can be reached from the root."""
    return LoopFinder(game).search(root) is not Loop.NONE
