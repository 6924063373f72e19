"""A board's value and distance, from one question: can this player force a win in so many moves?"""

from functools import partial
from math import inf

from minmax_cli.core.values import Player, Value
from minmax_cli.games.board.rules import BoardRules, Marks, sides
from minmax_cli.games.board.solver.attack import NormalPlay
from minmax_cli.games.board.solver.misere import MiserePlay
from minmax_cli.games.board.solver.needs import Needs, needs_of
from minmax_cli.search.clock import FIRST_ALLOWANCE, Clock
from minmax_cli.search.solver import Solver

# The search for a quick win gets this fraction of the nodes, since a draw wastes them all.
DEEPENING_SHARE = 16


class BoardSolver(Solver[Marks, int]):
    def __init__(self, game: BoardRules, clock: Clock) -> None:
        super().__init__(game, clock)
        self.board = game
        self._play = (MiserePlay if game.misere else NormalPlay)(game.grid, clock)

    def prove_value(self, state: Marks) -> Value:
        """The player who can force a win, or 0 once it is proved that neither can.

        A search with no limit on moves settles either question, but can wander far past a quick
        win. So it takes turns with one whose limit grows, each under an allowance that doubles.
        """
        self.clock.tick()
        empty, mover = self._empty(state), self.board.turn(state)
        questions = {player: self._question(state, player) for player in (mover, -mover)}
        plies = dict.fromkeys(questions, 1)
        allowance = FIRST_ALLOWANCE
        while questions:
            for player, wins_within in list(questions.items()):
                won = self.clock.attempt(allowance, wins_within, inf)
                if won is False:
                    del questions[player]
                    continue
                share = allowance // DEEPENING_SHARE
                while not won and plies[player] <= empty:
                    won = self.clock.attempt(share, wins_within, plies[player])
                    if won is None:
                        break
                    plies[player] += 2
                if won:
                    return player
            allowance *= 2
        return 0

    def prove_distance(self, state: Marks) -> int:
        empty, winner = self._empty(state), int(self.value(state))
        if not winner:
            return empty  # a drawn board is played until it is full
        wins_within = self._question(state, winner)
        ends_on_own_move = (winner == self.board.turn(state)) != self.board.misere
        return next(filter(wins_within, range(1 if ends_on_own_move else 2, empty + 1, 2)))

    def has_outcome(self, state: Marks, value: Value, distance: int) -> bool:
        if not value or self.board.is_leaf(state):
            return super().has_outcome(state, value, distance)
        wins_within = self._question(state, int(value))
        return wins_within(distance) and not wins_within(distance - 1)

    def promising_moves(self, state: Marks) -> list[int]:
        cells = self._play.promising_cells(*self._needs(state, self.board.turn(state)))
        on_lines = [cell.bit_length() - 1 for cell in cells]
        spare = sorted(set(self.board.moves(state)) - set(on_lines))
        return spare + on_lines if self.board.misere else on_lines + spare

    def _question(self, state: Marks, player: Player) -> "partial[bool]":
        """The test of whether `player` can force a win within a given number of moves."""
        to_move = self.board.turn(state) == player
        return partial(self._play.wins, *self._needs(state, player), self._empty(state), to_move)

    def _needs(self, state: Marks, player: Player) -> tuple[Needs, Needs]:
        own, other = sides(state, player)
        return needs_of(self.board.grid, own, other), needs_of(self.board.grid, other, own)

    def _empty(self, state: Marks) -> int:
        return self.board.empty_cells(state).bit_count()
