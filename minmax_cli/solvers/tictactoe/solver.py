"""A board's value and distance, from one question: can this player force a win in so many moves?"""

import sys
from functools import partial
from math import inf

from minmax_cli.engine.clock import Clock
from minmax_cli.engine.solver import Adviser, Solver
from minmax_cli.game import Player, Value
from minmax_cli.games.tictactoe.rules import BoardRules, Marks, sides
from minmax_cli.solvers.tictactoe.attack import NormalPlay
from minmax_cli.solvers.tictactoe.misere import MiserePlay
from minmax_cli.solvers.tictactoe.needs import Needs, needs_of, threats, union, within

FIRST_ALLOWANCE = 256  # nodes
# The search for a quick win gets this fraction of the nodes, since a draw wastes them all.
DEEPENING_SHARE = 16
# On a board of this many cells, the search over forcing moves goes first.
LARGE_BOARD = 56
WAITING_SHARE = 16  # of its nodes, for the player who is not to move and threatens nothing
LEAST_ALLOWANCE = 16  # that is worth giving to the full search
OPEN_BOARD = 30  # empty cells, with more of which a large board cannot be solved in full


class BoardSolver(Solver[Marks, int], Adviser[Marks, int]):
    def __init__(self, game: BoardRules, clock: Clock) -> None:
        super().__init__(game, clock)
        self.board = game
        self._play = (MiserePlay if game.misere else NormalPlay)(game.grid, clock)
        self._forcing = None
        if game.grid.size >= LARGE_BOARD and not game.misere:
            from minmax_cli.solvers.tictactoe.forcing import ForcingSearch

            self._forcing = ForcingSearch(game.grid, clock)

    def prove_value(self, state: Marks) -> Value:
        """The player who can force a win, or 0 once it is proved that neither can.

        A search with no limit on moves settles either question, but can wander far past a quick
        win. So it takes turns with one whose limit grows, each under an allowance that doubles.
        """
        self.clock.tick()
        empty, mover = self._empty(state), self.board.turn(state)
        allowance, questions = FIRST_ALLOWANCE, None
        plies = {mover: 1, -mover: 1}
        forcing = [mover, -mover] if self._forcing else []
        while questions != {}:
            if winner := self._try_forcing(state, forcing, allowance):
                return winner
            # The more cells are empty, the slower the full search's nodes, and the less its hope.
            share = allowance // max((empty // 32) ** 3, 1) if forcing else allowance
            if share < LEAST_ALLOWANCE:
                allowance *= 2
                continue
            questions = questions or {player: self._question(state, player) for player in plies}
            for player, wins_within in list(questions.items()):
                won = self.clock.attempt(share, wins_within, inf)
                if won is False:
                    del questions[player]
                    continue
                deepening = share if share < allowance else allowance // DEEPENING_SHARE
                while not won and plies[player] <= empty:
                    won = self.clock.attempt(deepening, wins_within, plies[player])
                    if won is None:
                        break
                    plies[player] += 2
                if won:
                    return player
            allowance *= 2
        return 0

    def _try_forcing(self, state: Marks, players: list[Player], allowance: int) -> Player | None:
        """Who wins by forcing moves, if anybody. One who cannot is taken out of `players`."""
        mover = self.board.turn(state)
        for player in list(players):
            assert self._forcing
            is_idle = player != mover and self._forcing.is_quiet(*sides(state, player))
            nodes = allowance // WAITING_SHARE if is_idle and mover in players else allowance
            won = self.clock.attempt(nodes, partial(self._forces, state), player)
            if won:
                return player
            if won is False:
                players.remove(player)
        return None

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
        if self._forcing and self.is_out_of_reach(state):
            # A threat that does not win is only spent, so it waits its turn behind the others.
            own, other = self._needs(state, self.board.turn(state))
            spent = union(need for need in own if need.bit_count() == 2) & ~union(within(other, 2))
            on_lines.sort(key=lambda move: (spent >> move) & 1)
        return spare + on_lines if self.board.misere else on_lines + spare

    def at_once(self, state: Marks) -> dict[int, tuple[Value, int]]:
        if self.board.misere:
            return super().at_once(state)
        mover = self.board.turn(state)
        wins, dangers = map(threats, self._needs(state, mover))
        return {
            move: (mover, 1) if (wins >> move) & 1 else (-mover, 2)
            for move in self.board.moves(state)
            if (wins >> move) & 1 or dangers & ~(1 << move)
        }

    def proving_move(self, state: Marks) -> int | None:
        cell = self._forcing and self._forcing.winning_cell(*sides(state, self.board.turn(state)))
        return cell.bit_length() - 1 if cell else None

    def is_out_of_reach(self, state: Marks) -> bool:
        return self.board.grid.size >= LARGE_BOARD and self._empty(state) > OPEN_BOARD

    def forced_win(self, state: Marks) -> int | None:
        if not self._forcing:
            return None
        # With longer lines, a proof that needs a quiet move is not worth a player's wait.
        patience = self._empty(state) // 2 if self.board.grid.k > 4 else sys.maxsize
        self._forcing.wins(*sides(state, self.board.turn(state)), True, patience)
        return self.proving_move(state)

    def has_prepared_win(self, state: Marks) -> bool:
        passed = state[0], state[1], -state[2]
        if not self._forcing or self._forcing.has_chain(*sides(passed, passed[2])):
            return False
        return self.forced_win(passed) is not None

    def _forces(self, state: Marks, player: Player) -> bool:
        assert self._forcing
        return self._forcing.wins(*sides(state, player), self.board.turn(state) == player)

    def _question(self, state: Marks, player: Player) -> "partial[bool]":
        """The test of whether `player` can force a win within a given number of moves."""
        to_move = self.board.turn(state) == player
        return partial(self._play.wins, *self._needs(state, player), self._empty(state), to_move)

    def _needs(self, state: Marks, player: Player) -> tuple[Needs, Needs]:
        own, other = sides(state, player)
        return needs_of(self.board.grid, own, other), needs_of(self.board.grid, other, own)

    def _empty(self, state: Marks) -> int:
        return self.board.empty_cells(state).bit_count()
