"""Supply the facts about a board that the explanation of a move needs, as in "blocks a1-c3".

`games/reasons.py` chooses and words the explanation. This module finds the threats on a
tic-tac-toe board, and names the lines.

A player has a *threat* in each empty cell where their mark would complete a line. A *fork* is a
move that makes two threats at once.

A player is +1 or -1, so `-player` is the opponent. A move is a cell's number, and a set of cells is
stored as the bits of an integer.
"""

from minmax_cli.engine.clock import Clock
from minmax_cli.game import Player
from minmax_cli.games.reasons import MAX_BRANCHING_TO_SEARCH, MoveExplainer
from minmax_cli.games.tictactoe.grid import cell_numbers
from minmax_cli.games.tictactoe.rules import BoardRules, Marks, sides
from minmax_cli.solvers.tictactoe.needs import Needs, needs_of
from minmax_cli.solvers.tictactoe.needs import threats as cells_that_complete_a_line
from minmax_cli.solvers.tictactoe.threat_chains import find_threat_chain


class BoardExplainer(MoveExplainer[Marks, int]):
    """Explains the moves on a board where completing a line wins.

    The base class stores the position that is being explained in `self.state`.
    """

    game: BoardRules

    def threats(self, state: Marks, player: Player) -> tuple[int, ...]:
        return cell_numbers(cells_that_complete_a_line(self._needs(state, player)))

    def line_name(self, player: Player, move: int) -> str:
        """Name the line that the player would complete with the move, by its ends: "a1-c3"."""
        own, _ = sides(self.state, player)
        line = self.game.grid.lines_within(own | (1 << move))[0]
        first, *_, last = cell_numbers(line)
        return f"{self.notation.move(first)}-{self.notation.move(last)}"

    def find_fork(self, state: Marks) -> int | None:
        """Return a fork for the player to move, or None."""
        has_many_legal_moves = len(self.game.moves(state)) > MAX_BRANCHING_TO_SEARCH
        if has_many_legal_moves:
            # Trying every move would take too long. So we use a quick search for a win in two
            # moves. The first of those moves is a fork.
            return self._start_of_chain(state, max_length=2)
        # The base class tries every move in order, and so finds the first fork from the top left.
        # That fork is also the one that the user sees in the minmax line of play.
        return super().find_fork(state)

    def find_move_that_prepares_fork(self, state: Marks) -> int | None:
        """Return a move that starts a win in three moves: a threat, a fork and the winning move."""
        return self._start_of_chain(state, max_length=3)

    def _start_of_chain(self, state: Marks, max_length: int) -> int | None:
        """Return the first move of a winning *chain*, or None if no chain is found.

        In a chain, the player to move keeps making threats, and the opponent must keep blocking.
        The player may make at most `max_length` moves, including the move that wins.
        """
        player = self.game.turn(state)
        attacker = self._needs(state, player)
        defender = self._needs(state, -player)
        no_time_limit = Clock()  # A search for so short a chain is always quick.
        # `cell_bit` is the set that holds only the chain's first cell, or 0 if there is no chain.
        cell_bit, _ = find_threat_chain(attacker, defender, max_length, no_time_limit)
        return cell_numbers(cell_bit)[0] if cell_bit else None

    def _needs(self, state: Marks, player: Player) -> Needs:
        """Return the player's *needs*: the empty cells of each line that is still winnable."""
        own, other = sides(state, player)
        return needs_of(self.game.grid, own, other)


class MisereExplainer(BoardExplainer):
    """Explains the moves on a board where completing a line loses.

    Blocks and forks mean nothing here. `threats` gives the cells that a player has to avoid.
    """

    def is_block(self, move: int) -> bool:
        return False

    def explain_non_final_move(self, move: int, child: Marks) -> str:
        cells_that_lose = self.threats(child, -self.mover)
        if cells_that_lose == self.game.moves(child):
            return f"leaves {self.opponent_name} no safe cell"
        return self.describe_best_replies(child)
