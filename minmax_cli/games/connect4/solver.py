"""Connect Four's value and distance, from one question: can this player win with such a score?"""

from functools import partial

from minmax_cli.engine.clock import Clock
from minmax_cli.engine.solver import Adviser, HasSolver, Solver
from minmax_cli.engine.values import Player, Value
from minmax_cli.games.connect4.rules import ConnectFourRules, Discs, own_and_other
from minmax_cli.games.connect4.search import searcher

FIRST_TURN = 64
# With more empty cells than this, a position is solved only if the win is near. So the search for a
# quick one gets as many nodes as the full search, and with fewer only a small share.
OPEN_BOARD = 28
DEEPENING_SHARE = 64


class ConnectFourSolver(Solver[Discs, int], Adviser[Discs, int]):
    game: ConnectFourRules

    def __init__(self, game: ConnectFourRules, clock: Clock) -> None:
        super().__init__(game, clock)
        self._reaches = searcher(game, clock)

    def prove_value(self, state: Discs) -> Value:
        mover, left = state[2], self._left(state)
        share = 1 if left >= OPEN_BOARD else DEEPENING_SHARE
        players, score, allowance = [mover, -mover], left, FIRST_TURN
        while players:
            # A win with this score is the mover's if it has the parity of the cells left.
            while score > 0:
                player = mover if (left - score) % 2 == 0 else -mover
                won = player in players and self._attempt(allowance // share, state, player, score)
                if won:
                    return player
                if won is None:
                    break
                score -= 1
            while players and (won := self._attempt(allowance, state, players[0], 1)) is not None:
                if won:
                    return players[0]
                del players[0]
            allowance *= 2
        return 0

    def prove_distance(self, state: Discs) -> int:
        left, winner = self._left(state), int(self.value(state))
        if not winner:
            return left  # a drawn board is played until it is full
        scores = range(left if winner == state[2] else left - 1, 0, -2)
        return left + 1 - next(score for score in scores if self._wins(state, winner, score))

    def has_outcome(self, state: Discs, value: Value, distance: int) -> bool:
        if not value or self.game.is_leaf(state):
            return super().has_outcome(state, value, distance)
        score = self._left(state) + 1 - distance
        return self._wins(state, int(value), score) and not self._wins(state, int(value), score + 1)

    def promising_moves(self, state: Discs) -> list[int]:
        game, empty = self.game, ~(state[0] | state[1])

        def promise(move: int) -> tuple[int, int]:
            threats = game.completing(own_and_other(game.result(state, move))[1]) & empty
            return -threats.bit_count(), abs(2 * move - game.columns + 1)

        return sorted(game.moves(state), key=promise)

    def at_once(self, state: Discs) -> dict[int, tuple[Value, int]]:
        game, known = self.game, super().at_once(state)
        for move in game.moves(state):
            if game.winning_moves(game.result(state, move)):
                known[move] = -state[2], 2
        return known

    def is_out_of_reach(self, state: Discs) -> bool:
        return self._left(state) > OPEN_BOARD + 4

    def forced_win(self, state: Discs) -> int | None:
        game, mover = self.game, state[2]
        children = {move: game.result(state, move) for move in game.moves(state)}
        for score in range(self._left(state), 0, -2):
            for move, child in children.items():
                if game.payoff(child) or (
                    not game.is_leaf(child) and self._wins(child, mover, score)
                ):
                    return move
        return None

    def _attempt(self, nodes: int, state: Discs, player: Player, score: int) -> bool | None:
        return self.clock.attempt(nodes, partial(self._wins, state, player), score)

    def _wins(self, state: Discs, player: Player, score: int) -> bool:
        """Whether the player can force a win with at least that score, in an unfinished state."""
        game, (own, other), left = self.game, own_and_other(state), self._left(state)
        score = max(score, 1)
        if game.completing(own) & game.playable(state):
            return player == state[2] and left >= score
        position = own, own | other, game.completing(other) & ~(own | other), left
        if player == state[2]:
            return self._reaches(*position, score)
        return not self._reaches(*position, 1 - score)

    def _left(self, state: Discs) -> int:
        return (self.game.all_cells & ~(state[0] | state[1])).bit_count()


class ConnectFour(ConnectFourRules, HasSolver[Discs, int]):
    def solver(self, clock: Clock) -> Solver[Discs, int]:
        return ConnectFourSolver(self, clock)
