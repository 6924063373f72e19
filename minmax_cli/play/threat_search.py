"""Choose a move on a board that is too large to solve, such as 15x15 gomoku.

A *forced win* is a series of threats that wins whatever the other player does. Finding one takes
far less work than solving the position. The `Adviser` in `engine/solver.py` looks for forced wins,
and also says which moves look promising.

`opponent.py` uses this module. Here "we" are the computer, and the *enemy* is the other player. We
play a forced win if there is one. Otherwise we play a promising move that is *safe*, which means
that it leaves the enemy no forced win.

Each part of the search may visit only a fixed number of *nodes*, which are positions. The chosen
move therefore does not depend on the speed of the machine, unless the time limit stops the search.
`clock.attempt(nodes, function, argument)` calls the function, and returns None if the function
needs more nodes than that.
"""

from minmax_cli.engine.engine import Engine
from minmax_cli.engine.values import worth_to
from minmax_cli.game import AnyMove, AnyState

# The most nodes for finding our own forced win.
OWN_WIN_NODES = 5000
# The most nodes for showing that the enemy has no forced win in one position.
ENEMY_WIN_NODES = 1500
# The most nodes for checking whether one move *prepares* a win. After such a move, we would have a
# forced win if the enemy skipped their turn.
PREPARED_WIN_NODES = 300
# The most nodes for finding a safe move, over all the moves that we try.
SAFE_MOVE_NODES = 16000

# How many of our moves are considered, and how many of those are checked for a prepared win.
CANDIDATE_MOVES = 36
ATTACKING_CANDIDATES = 12

# A safe move may still get us into trouble later. So we also look this many *rounds* ahead. A round
# is one reply by the enemy, followed by one defence by us.
MAX_ROUNDS = 1
# Only the few most promising replies and defences are tried.
REPLIES_PER_ROUND = 3
DEFENCES_PER_REPLY = 8


class ThreatSearch:
    """Looks for a forced win, and then for a move that gives the enemy no forced win."""

    def __init__(self, engine: Engine, state: AnyState) -> None:
        self.engine = engine
        self.game = engine.game
        self.clock = engine.clock
        self.adviser = engine.adviser
        self.state = state
        #: The best move found so far. A move is always ready, in case the time runs out.
        self.move = self._most_promising_moves(state, 1)[0]
        #: Whether `move` has been proved to win.
        self.has_forced_win = False

    def run(self) -> None:
        """Search, and leave the result in `move` and `has_forced_win`."""
        winning_move = self.clock.attempt(OWN_WIN_NODES, self.adviser.forced_win, self.state)
        if winning_move is not None:
            self.move = winning_move
            self.has_forced_win = True
            return
        candidates = self._most_promising_moves(self.state, CANDIDATE_MOVES)
        if len(candidates) > 1:
            self.clock.attempt(SAFE_MOVE_NODES, self._choose_safe_move, candidates)

    def _choose_safe_move(self, candidates: list[AnyMove]) -> None:
        """Set `move` to a safe candidate, and prefer one that stays safe for `MAX_ROUNDS` rounds.

        Candidates that prepare a forced win for us are tried first.
        """
        attacking = candidates[:ATTACKING_CANDIDATES]
        attacking.sort(key=self._prepares_win, reverse=True)  # True goes before False.
        remaining = attacking + candidates[ATTACKING_CANDIDATES:]

        # Each pass looks one round further than the pass before. A move that has failed one pass
        # would fail the next pass too, so we drop that move.
        for rounds in range(MAX_ROUNDS + 1):
            safe_index = self._find_safe_move(remaining, rounds)
            if safe_index is None:
                return
            remaining = remaining[safe_index:]

    def _find_safe_move(self, moves: list[AnyMove], rounds: int) -> int | None:
        """Set `self.move` to the first safe move, and return its index, or None if none is safe.

        It is possible that all the moves lose. So the first pass, with 0 rounds, also keeps a
        fallback in `self.move`. The fallback is the losing move that took the most nodes to refute,
        because the enemy may well miss that refutation.
        """
        most_nodes = 0
        for index, move in enumerate(moves):
            nodes_before = self.clock.nodes
            if self._is_safe(self.game.result(self.state, move), rounds):
                self.move = move
                return index
            nodes = self.clock.nodes - nodes_before
            if rounds == 0 and nodes > most_nodes:
                self.move = move
                most_nodes = nodes
        return None

    def _prepares_win(self, move: AnyMove) -> bool:
        """Check whether we would have a forced win after the move, if the enemy skipped a turn."""
        child = self.game.result(self.state, move)
        return bool(self.clock.attempt(PREPARED_WIN_NODES, self.adviser.has_prepared_win, child))

    def _is_safe(self, state: AnyState, rounds: int) -> bool:
        """Check that the enemy, who is to move, has no forced win now or within `rounds` rounds.

        A position counts as unsafe if the check needs too many nodes.
        """
        if self.game.is_leaf(state):
            # Our own move has ended the game, so the enemy has no move to make.
            return True
        if not self.clock.attempt(ENEMY_WIN_NODES, self._has_no_forced_win, state):
            return False
        if rounds == 0:
            return True
        for reply in self._most_promising_moves(state, REPLIES_PER_ROUND):
            if not self._has_safe_defence(self.game.result(state, reply), rounds - 1):
                return False
        return True

    def _has_safe_defence(self, state: AnyState, rounds: int) -> bool:
        """Check that we have a move in this state that is safe for `rounds` more rounds."""
        if self.game.is_leaf(state):
            # The enemy had no forced win before their reply, so that reply cannot have won.
            return True
        defences = self._most_promising_moves(state, DEFENCES_PER_REPLY)
        return any(self._is_safe(self.game.result(state, move), rounds) for move in defences)

    def _has_no_forced_win(self, state: AnyState) -> bool:
        """Answer with a bool, so that None from `clock.attempt` always means "too many nodes"."""
        return self.adviser.forced_win(state) is None

    def _most_promising_moves(self, state: AnyState, limit: int) -> list[AnyMove]:
        """List at most `limit` moves that are worth searching, with the most promising first."""
        ranked = self.adviser.promising_moves(state)
        # Some moves have a result that is known without a search. For each such move, `outcomes`
        # gives the value, and the number of moves until the game ends.
        outcomes = self.engine.immediate_outcomes(state)
        mover = self.game.turn(state)

        winning = [move for move, (value, _) in outcomes.items() if worth_to(mover, value) > 0]
        if winning:
            return winning[:limit]
        # Every other known result is a draw or a loss. A move with an unknown result may still win.
        undecided = [move for move in ranked if move not in outcomes]
        if undecided:
            return undecided[:limit]
        return list(ranked)[:limit]
