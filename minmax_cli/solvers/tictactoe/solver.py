"""The solver that the engine calls for tic-tac-toe and for larger boards.

It finds a position's value and its *distance*, which is the number of moves that the game lasts
with best play. It does so by asking one question: can this player force a win within n moves? If
one player can, that player wins, and the smallest such n is the distance. If neither player can,
the position is a draw.

The *full search*, in `normal_play.py` or `misere.py`, can always answer the question if it has
enough time. On a large board, `proof_number_search.py` also looks for a win, but it may give up.
This module decides which of these searches runs next, and for how long.

A player is +1 for X and -1 for O, so `-player` is the opponent. A value is the player who wins, or
0 for a draw. Each line that a player can still complete gives that player one *need*: the set of
the line's empty cells. A *threat* is a need of one cell. In *misère* play, completing a line loses.

A move is the number of a cell. A set of cells is an integer in which bit n stands for cell n, and a
variable named `cell` holds such a set with a single bit.
"""

from collections.abc import Callable
from functools import partial
from math import inf
from typing import TYPE_CHECKING

from minmax_cli.engine.clock import Clock
from minmax_cli.engine.solver import Adviser, Solver
from minmax_cli.game import Player, Value
from minmax_cli.games.tictactoe.rules import BoardRules, Marks, sides
from minmax_cli.solvers.tictactoe.misere import MisereSearch
from minmax_cli.solvers.tictactoe.needs import (
    Needs,
    needs_of,
    needs_of_size,
    needs_within,
    threats,
    union,
)
from minmax_cli.solvers.tictactoe.normal_play import NormalPlaySearch

if TYPE_CHECKING:
    # Imported only for type checking here, because small boards never need this module.
    from minmax_cli.solvers.tictactoe.proof_number_search import ProofNumberSearch

# An allowance is the number of nodes that a search may visit before another search gets its turn.
FIRST_ALLOWANCE = 256
SMALLEST_USEFUL_ALLOWANCE = 16
# The search for a quick win is the full search with a small limit on the number of moves. It gets
# only 1/16 of the allowance, because all of its work is wasted if the position is a draw.
QUICK_WIN_DIVISOR = 16
# A player who has just moved without threatening anything is unlikely to win. The search for that
# player's win also gets only 1/16 of the allowance.
WAITING_PLAYER_DIVISOR = 16
# A board with at least this many cells is large.
LARGE_BOARD_CELLS = 56
# A large board with more empty cells than this cannot be solved in full.
MAX_SOLVABLE_EMPTY_CELLS = 30
# The full search gets a smaller share of the nodes for each further block of this many empty cells.
EMPTY_CELLS_PER_BLOCK = 32
# A game has *long lines* if a player must get at least this many marks in a row.
LONG_LINE_CELLS = 5

# A function that takes a number of moves, and returns whether one player can win within that many.
WinTest = Callable[[float], bool]


class BoardSolver(Solver[Marks, int], Adviser[Marks, int]):
    """Solves positions on one board, and suggests moves where a position cannot be solved."""

    game: BoardRules

    def __init__(self, game: BoardRules, clock: Clock) -> None:
        super().__init__(game, clock)
        self._full_search: MisereSearch | NormalPlaySearch
        if game.misere:
            self._full_search = MisereSearch(game.grid, clock)
        else:
            self._full_search = NormalPlaySearch(game.grid, clock)

        self._large_board_search: ProofNumberSearch | None = None
        if game.grid.size >= LARGE_BOARD_CELLS and not game.misere:
            from minmax_cli.solvers.tictactoe import proof_number_search

            self._large_board_search = proof_number_search.ProofNumberSearch(game.grid, clock)

    def prove_value(self, state: Marks) -> Value:
        """Return the player who can force a win, or 0 if neither can.

        A search with no limit on the number of moves always finds the answer, but it can spend a
        long time deep in the tree and miss a quick win. So it takes turns with a search whose limit
        grows step by step. Each search gets an allowance of nodes, which doubles every round.
        """
        self.clock.tick()
        empty_count = self._empty_count(state)
        mover = self.game.turn(state)
        # The keys are the players who may still turn out to win. Each value is the limit on moves
        # for that player's next search for a quick win.
        limit_by_possible_winner = {mover: 1, -mover: 1}
        # A test is built only when it is first needed, because that is slow on a large board.
        win_tests: dict[Player, WinTest] = {}
        # The players for whom the proof-number search has not given up yet.
        large_board_players = [mover, -mover] if self._large_board_search else []

        allowance = FIRST_ALLOWANCE
        while limit_by_possible_winner:
            winner = self._try_large_board_search(state, large_board_players, allowance)
            if winner is not None:
                return winner

            nodes, quick_win_nodes = _full_search_allowances(
                allowance, empty_count, is_shared=bool(large_board_players)
            )
            allowance *= 2  # This is for the next round.
            if nodes < SMALLEST_USEFUL_ALLOWANCE:
                continue

            for player in list(limit_by_possible_winner):
                if player not in win_tests:
                    win_tests[player] = self._win_test(state, player)
                # First try with no limit on moves. An attempt gives None if it runs out of nodes.
                won = self.clock.attempt(nodes, win_tests[player], inf)
                if won:
                    return player
                if won is False:
                    del limit_by_possible_winner[player]
                    continue
                # That search did not finish, so we look for a quick win.
                while limit_by_possible_winner[player] <= empty_count:
                    move_limit = limit_by_possible_winner[player]
                    won_quickly = self.clock.attempt(quick_win_nodes, win_tests[player], move_limit)
                    if won_quickly:
                        return player
                    if won_quickly is None:
                        break  # The next round tries the same limit again, with more nodes.
                    limit_by_possible_winner[player] += 2  # This is one more move for each player.
        return 0

    def _try_large_board_search(
        self, state: Marks, players: list[Player], allowance: int
    ) -> Player | None:
        """Return the player whom the proof-number search proves to win, if there is one.

        If the search gives up on a player, that player is removed from the list `players`.
        """
        search = self._large_board_search
        if search is None:
            return None
        mover = self.game.turn(state)
        for player in list(players):
            own, other = sides(state, player)
            nodes = allowance
            is_to_move = player == mover
            if not is_to_move and mover in players and search.last_move_was_quiet(own, other):
                # A *quiet* move threatens nothing. This player has just made a quiet move, and the
                # mover may still turn out to win. So the mover is the likelier winner.
                nodes //= WAITING_PLAYER_DIVISOR
            # This calls `search.wins(own, other, is_to_move)`, with a limit on its nodes.
            won = self.clock.attempt(nodes, partial(search.wins, own, other), is_to_move)
            if won:
                return player
            if won is False:
                players.remove(player)
        return None

    def prove_distance(self, state: Marks) -> int:
        """Return the number of moves that the game lasts with best play."""
        empty_count = self._empty_count(state)
        winner = int(self.value(state))
        if not winner:
            return empty_count  # A drawn game goes on until the board is full.
        # The winner makes the last move in normal play, and the loser makes it in misère play.
        last_mover = -winner if self.game.misere else winner
        shortest = 1 if last_mover == self.game.turn(state) else 2
        wins_within = self._win_test(state, winner)
        # The players alternate, so only every second move can be the last mover's.
        return next(moves for moves in range(shortest, empty_count + 1, 2) if wins_within(moves))

    def has_outcome(self, state: Marks, value: Value, distance: int) -> bool:
        """Return whether the position has exactly this value and this distance."""
        # A draw or a finished game has no win to test for, so the general method is used.
        if value == 0 or self.game.is_leaf(state):
            return super().has_outcome(state, value, distance)
        wins_within = self._win_test(state, int(value))
        return wins_within(distance) and not wins_within(distance - 1)

    def promising_moves(self, state: Marks) -> list[int]:
        """Return all the moves, sorted without any search so that the best guesses come first."""
        own_needs, other_needs = self._both_needs(state, self.game.turn(state))
        # A line is *open* if one of the players can still complete it. `promising_cells` returns
        # the empty cells of all the open lines, with the best first.
        cells = self._full_search.promising_cells(own_needs, other_needs)
        on_open_lines = [_move_at(cell) for cell in cells]
        on_no_open_line = sorted(set(self.game.moves(state)) - set(on_open_lines))
        if self.game.misere:
            # A cell on no open line can never complete a line, so it is the safest move.
            return on_no_open_line + on_open_lines

        if self.is_out_of_reach(state):
            # Filling one cell of a need of two cells makes a threat. The threat is wasted if the
            # opponent simply blocks it, so such a move goes after the other moves. A move keeps its
            # place if it also blocks a line that the opponent has nearly completed.
            threat_makers = union(needs_of_size(own_needs, 2))
            blocks = union(needs_within(other_needs, 2))
            only_make_a_threat = threat_makers & ~blocks
            on_open_lines.sort(key=lambda move: bool(only_make_a_threat & (1 << move)))
        return on_open_lines + on_no_open_line

    def immediate_outcomes(self, state: Marks) -> dict[int, tuple[Value, int]]:
        """Return the value and the distance of each move whose result is clear without a search."""
        if self.game.misere:
            return super().immediate_outcomes(state)
        mover = self.game.turn(state)
        own_needs, other_needs = self._both_needs(state, mover)
        winning_cells = threats(own_needs)
        must_block = threats(other_needs)
        outcomes: dict[int, tuple[Value, int]] = {}
        for move in self.game.moves(state):
            cell = 1 << move
            if cell & winning_cells:
                outcomes[move] = mover, 1
            elif must_block & ~cell:
                # The move leaves a threat unblocked, so the opponent wins next.
                outcomes[move] = -mover, 2
        return outcomes

    def proving_move(self, state: Marks) -> int | None:
        """Return the first move of a win that the proof-number search has proved, or else None."""
        if self._large_board_search is None:
            return None
        own, other = sides(state, self.game.turn(state))
        cell = self._large_board_search.winning_cell(own, other)
        return _move_at(cell) if cell else None

    def is_out_of_reach(self, state: Marks) -> bool:
        """Return whether the position is too large to be solved in full."""
        is_large = self.game.grid.size >= LARGE_BOARD_CELLS
        return is_large and self._empty_count(state) > MAX_SOLVABLE_EMPTY_CELLS

    def forced_win(self, state: Marks) -> int | None:
        """Return a winning move if the proof-number search finds one, and otherwise None."""
        search = self._large_board_search
        if search is None:
            return None
        own, other = sides(state, self.game.turn(state))
        line_length = self.game.grid.k
        if line_length >= LONG_LINE_CELLS:
            # A *quiet* move threatens nothing. With long lines, a proof that includes a quiet move
            # takes too long for the person who is waiting.
            #
            # The search gives up when its estimate of the remaining work reaches `proof_limit`. The
            # estimate for a quiet move is the number of empty cells. So a limit of half that number
            # keeps the search away from quiet moves.
            proof_limit = self._empty_count(state) // 2
            search.wins(own, other, attacker_to_move=True, proof_limit=proof_limit)
        else:
            search.wins(own, other, attacker_to_move=True)
        # The search keeps any proof that it has found, and `proving_move` reads the move from it.
        return self.proving_move(state)

    def has_prepared_win(self, state: Marks) -> bool:
        """Return whether the player who just moved has prepared a win.

        A *prepared win* is a forced win that the player would have if the opponent passed.
        """
        if self._large_board_search is None:
            return False
        x_cells, o_cells, mover = state
        after_a_pass = x_cells, o_cells, -mover
        own, other = sides(after_a_pass, -mover)
        if self._large_board_search.has_chain(own, other):
            # A *chain* is a win in which every move makes a threat. The opponent will easily see a
            # chain coming, so a chain does not count as a prepared win.
            return False
        return self.forced_win(after_a_pass) is not None

    def _win_test(self, state: Marks, player: Player) -> WinTest:
        """Make the function that tests whether `player` can force a win within n moves."""
        own_needs, other_needs = self._both_needs(state, player)
        is_to_move = self.game.turn(state) == player
        empty_count = self._empty_count(state)
        return partial(self._full_search.wins, own_needs, other_needs, empty_count, is_to_move)

    def _both_needs(self, state: Marks, player: Player) -> tuple[Needs, Needs]:
        """Return the needs of `player`, and then those of the opponent."""
        own, other = sides(state, player)
        return needs_of(self.game.grid, own, other), needs_of(self.game.grid, other, own)

    def _empty_count(self, state: Marks) -> int:
        return self.game.empty_cells(state).bit_count()


def _full_search_allowances(allowance: int, empty_count: int, is_shared: bool) -> tuple[int, int]:
    """Return the nodes for the search with no limit on moves, and for the search for a quick win.

    `is_shared` says whether the proof-number search is taking turns with these two searches.
    """
    blocks = empty_count // EMPTY_CELLS_PER_BLOCK
    if is_shared and blocks >= 2:
        # With 64 or more empty cells, the full search is slow and unlikely to finish. We divide its
        # allowance by a cube: by 8 if 64 to 95 cells are empty, by 27 if 96 to 127 are, and so on.
        # That leaves so little that we do not reduce it further for the search for a quick win.
        nodes = allowance // blocks**3
        return nodes, nodes
    return allowance, allowance // QUICK_WIN_DIVISOR


def _move_at(cell: int) -> int:
    """Convert a cell that is a single bit, such as 0b100, to its number, such as 2."""
    return cell.bit_length() - 1
