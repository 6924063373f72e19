"""Find a Connect Four position's value, and its *distance*: how many moves the game will last.

All the real work is done in `search.py`, which tests whether a player can reach a given score. This
module chooses which scores to test, and in what order.

The *score* of a win is the number of cells that were empty just before the winning move, so a
quicker win has a higher score. For example, with 10 cells empty, winning at once scores 10, and
winning on one's next turn scores 8. The loser's score is the negative of the winner's score.

A player is +1 for X and -1 for O, so `-player` is the opponent. A value is the player who wins, or
0 for a draw.

The methods that have no docstring here are explained in their base classes, in `engine/solver.py`.
"""

from functools import partial

from minmax_cli.engine.clock import Clock
from minmax_cli.engine.solver import Adviser, HasSolver, Solver
from minmax_cli.game import Player, Value
from minmax_cli.games.connect4.rules import ConnectFourRules, Discs, own_and_other
from minmax_cli.solvers.connect4.search import make_search

# `prove_value` alternates between a search for a quick win and a search for a full solution. An
# *allowance* is the number of nodes that one search may visit before we switch to the other.
FIRST_ALLOWANCE = 64
# With at least this many empty cells, a full solution is slow. Our best hope is then that someone
# wins quickly, so the search for a quick win gets the whole allowance.
MANY_EMPTY_CELLS = 28
# With fewer empty cells, a full solution is within reach, so the search for a quick win gets only
# 1/64 of the allowance.
QUICK_WIN_DIVISOR = 64
# With more empty cells than this, proving the best move takes too long for `minmax play`.
MAX_EMPTY_CELLS_FOR_LIVE_PROOF = 32
# Every win has at least this score.
LOWEST_WINNING_SCORE = 1


class ConnectFourSolver(Solver[Discs, int], Adviser[Discs, int]):
    """Solves Connect Four positions, and suggests moves where a position cannot be solved."""

    game: ConnectFourRules

    def __init__(self, game: ConnectFourRules, clock: Clock) -> None:
        super().__init__(game, clock)
        self._can_reach = make_search(game, clock)

    def prove_value(self, state: Discs) -> Value:
        """Return the player who can force a win, or 0 if neither can.

        Two searches alternate, with an allowance of nodes that doubles every round. The first
        looks for a quick win, starting from the highest score. The second asks whether a player can
        win at all, which settles the value but may take much longer.
        """
        mover = self.game.turn(state)
        empty_count = self._empty_count(state)
        divisor = 1 if empty_count >= MANY_EMPTY_CELLS else QUICK_WIN_DIVISOR
        possible_winners = [mover, -mover]
        score = empty_count
        allowance = FIRST_ALLOWANCE
        while possible_winners:
            # First look for a quick win. `won` is None when a search runs out of nodes.
            while score > 0:
                # The players move in turn, so only one of them can win with exactly this score.
                player = mover if (empty_count - score) % 2 == 0 else -mover
                if player in possible_winners:
                    won = self._try_to_win(state, player, score, allowance // divisor)
                    if won:
                        return player
                    if won is None:
                        break
                score -= 1

            # Then ask whether each player can win at all.
            while possible_winners:
                player = possible_winners[0]
                won = self._try_to_win(state, player, LOWEST_WINNING_SCORE, allowance)
                if won:
                    return player
                if won is None:
                    break
                possible_winners.remove(player)
            allowance *= 2
        return 0

    def prove_distance(self, state: Discs) -> int:
        empty_count = self._empty_count(state)
        winner = int(self.value(state))
        if not winner:
            return empty_count  # A drawn game goes on until the board is full.
        highest_score = empty_count if winner == self.game.turn(state) else empty_count - 1
        possible_scores = range(highest_score, 0, -2)
        best_score = next(score for score in possible_scores if self._wins(state, winner, score))
        return empty_count + 1 - best_score

    def has_outcome(self, state: Discs, value: Value, distance: int) -> bool:
        if value == 0 or self.game.is_leaf(state):
            return super().has_outcome(state, value, distance)
        winner = int(value)
        score = self._empty_count(state) + 1 - distance
        return self._wins(state, winner, score) and not self._wins(state, winner, score + 1)

    def promising_moves(self, state: Discs) -> list[int]:
        """Put the moves that leave the most threats first, and then those nearest the centre."""
        game = self.game
        empty_cells = game.empty_cells(state)

        def sort_key(move: int) -> tuple[int, int]:
            # After the move it is the opponent's turn, so the mover is the "other" player.
            _, movers_cells = own_and_other(game.result(state, move))
            threats = game.completing_cells(movers_cells) & empty_cells
            return -threats.bit_count(), game.distance_from_centre(move)

        return sorted(game.moves(state), key=sort_key)

    def immediate_outcomes(self, state: Discs) -> dict[int, tuple[Value, int]]:
        game = self.game
        outcomes = super().immediate_outcomes(state)
        for move in game.moves(state):
            if game.winning_moves(game.result(state, move)):
                # The opponent wins with the next move, so the game lasts two moves.
                outcomes[move] = -game.turn(state), 2
        return outcomes

    def is_out_of_reach(self, state: Discs) -> bool:
        return self._empty_count(state) > MAX_EMPTY_CELLS_FOR_LIVE_PROOF

    def forced_win(self, state: Discs) -> int | None:
        """Return the first move of the mover's quickest forced win, or None if there is no win."""
        game = self.game
        mover = game.turn(state)
        children = {move: game.result(state, move) for move in game.moves(state)}
        # Try the quickest wins first. The mover plays every second move, so the scores go in twos.
        for score in range(self._empty_count(state), 0, -2):
            for move, child in children.items():
                if game.payoff(child) != 0:
                    return move  # This move completes a line.
                if not game.is_leaf(child) and self._wins(child, mover, score):
                    return move
        return None

    def _try_to_win(self, state: Discs, player: Player, score: int, nodes: int) -> bool | None:
        """Return the answer of `_wins`, or None if finding it takes more than `nodes` nodes."""
        return self.clock.attempt(nodes, partial(self._wins, state, player), score)

    def _wins(self, state: Discs, player: Player, score: int) -> bool:
        """Return whether `player` can force a win with at least this score.

        The game must not be over yet.
        """
        game = self.game
        score = max(score, LOWEST_WINNING_SCORE)
        empty_count = self._empty_count(state)
        is_mover = player == game.turn(state)
        own, other = own_and_other(state)

        # The search assumes that the player to move cannot win at once.
        if game.completing_cells(own) & game.playable_cells(state):
            return is_mover and empty_count >= score

        taken = own | other
        opponent_threats = game.completing_cells(other) & ~taken
        if is_mover:
            return self._can_reach(own, taken, opponent_threats, empty_count, score)
        # `player` is the mover's opponent, and gets at least `score` if the mover gets at most
        # `-score`. That is so exactly when the mover cannot reach `-score + 1`.
        return not self._can_reach(own, taken, opponent_threats, empty_count, -score + 1)

    def _empty_count(self, state: Discs) -> int:
        return self.game.empty_cells(state).bit_count()


class ConnectFour(ConnectFourRules, HasSolver[Discs, int]):
    """The rules of Connect Four, for which the engine may use `ConnectFourSolver`."""

    def solver(self, clock: Clock) -> Solver[Discs, int]:
        return ConnectFourSolver(self, clock)
