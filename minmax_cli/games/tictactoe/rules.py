"""The rules of tic-tac-toe, on a board of any size.

Two players take turns to mark an empty cell, and the first to have k marks in a line wins. In
*misère* play that player loses instead. Tic-tac-toe is the game on a 3x3 board with k = 3.

A state is X's cells, O's cells and the player to move. A move is the number of a cell. Cells are
numbered from 0 in reading order. A set of cells is stored as an integer, with bit n for cell n.

>>> game = BoardRules()
>>> x_in_a_corner = (0b1, 0, MIN)
>>> list(game.moves(x_in_a_corner))
[1, 2, 3, 4, 5, 6, 7, 8]
"""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from itertools import combinations_with_replacement

from minmax_cli.engine.rules import Rules, Traits
from minmax_cli.game import MAX, MIN, Player, Value
from minmax_cli.games.tictactoe.grid import Grid, cell_numbers

# A state: X's cells, O's cells, and the player to move. X is always Max.
Marks = tuple[int, int, Player]

# A function that scores one player's chances, given that player's cells and the opponent's cells.
PlayerScore = Callable[[Grid, int, int], int]


class BoardRules(Rules[Marks, int]):
    """The game of k in a row, on a board with the given numbers of columns and rows."""

    traits = Traits(max_payoff=1, has_symmetry=True)

    def __init__(self, columns: int = 3, rows: int = 3, k: int = 3, misere: bool = False) -> None:
        self.grid = Grid(columns, rows, k)
        self.misere = misere
        self._payoff_for_x_line = -1 if misere else 1

    def turn(self, state: Marks) -> Player:
        return state[2]

    def moves(self, state: Marks) -> tuple[int, ...]:
        if self.payoff(state) != 0:  # Someone has won.
            return ()
        return cell_numbers(self.empty_cells(state))

    def result(self, state: Marks, move: int) -> Marks:
        x, o, turn = state
        if turn == MAX:
            return x | (1 << move), o, MIN
        return x, o | (1 << move), MAX

    def payoff(self, state: Marks) -> int:
        x, o, _ = state
        payoff = 0
        if self.grid.has_line(x):
            payoff += self._payoff_for_x_line
        if self.grid.has_line(o):
            payoff -= self._payoff_for_x_line
        return payoff

    def is_leaf(self, state: Marks) -> bool:
        return self.payoff(state) != 0 or not self.empty_cells(state)

    def canonical(self, state: Marks) -> Hashable:
        """Return a key that is the same for a board and for all its rotations and reflections."""
        x, o, turn = state
        # `images` lists a set of cells under each rotation and reflection of the board.
        images = zip(self.grid.images(x), self.grid.images(o), strict=True)
        return min(images), turn

    def moves_up_to_symmetry(self, state: Marks, moves: Sequence[int]) -> Sequence[int]:
        """Return the moves, keeping only the first of any that lead to symmetric boards."""
        # The player who is not moving has the same marks in every child. So two children can be
        # symmetric only if some symmetry leaves those marks unchanged. Such a symmetry is rare and
        # quick to look for, so we look before the base class compares the children.
        _, waiting_cells = sides(state, self.turn(state))
        _original, *other_images = self.grid.images(waiting_cells)
        if waiting_cells not in other_images:
            return moves
        return super().moves_up_to_symmetry(state, moves)

    def heuristics(self) -> dict[str, Callable[[Marks], Value]]:
        return {
            "lines": partial(self._estimate, open_lines),
            # This heuristic is named after Russell and Norvig's textbook, known as AIMA.
            "aima": partial(self._estimate, weighted_lines),
        }

    def _estimate(self, score: PlayerScore, state: Marks) -> int:
        """Return X's score minus O's score, or the reverse in misère play.

        A drawn game scores 0. A won game scores far more for its winner than any unfinished game.
        """
        if self.is_leaf(state):
            return self.payoff(state) * score_of_a_win(self.grid)
        x, o, _ = state
        return self._payoff_for_x_line * (score(self.grid, x, o) - score(self.grid, o, x))

    def empty_cells(self, state: Marks) -> int:
        x, o, _ = state
        return self.grid.all_cells & ~(x | o)

    def can_arise(self, state: Marks, starter: Player) -> bool:
        """Return whether a game from the empty board can reach the state, if `starter` begins."""
        starters_cells, other_cells = sides(state, starter)
        lead = starters_cells.bit_count() - other_cells.bit_count()
        if lead not in (0, 1):
            return False
        other_player = -starter  # A player is +1 or -1.
        to_move = starter if lead == 0 else other_player
        if not self.is_leaf(state):
            return self.turn(state) == to_move
        # The game is over. Only the player who moved last can have a line.
        next_movers_cells, last_movers_cells = sides(state, to_move)
        if self.grid.has_line(next_movers_cells):
            return False
        # If that player has several lines, the last move must have completed them all at once.
        return self.grid.could_have_moved_last(last_movers_cells, next_movers_cells)


def sides(state: Marks, player: Player) -> tuple[int, int]:
    """Return the player's cells, and then the opponent's cells."""
    x, o, _ = state
    return (x, o) if player == MAX else (o, x)


def open_lines(grid: Grid, own: int, other: int) -> int:
    """Count the *open* lines, which hold none of the opponent's marks. This is `--eval lines`."""
    free_of_opponent = ~other  # These cells are empty, or hold the player's own marks.
    # A *direction* holds all the lines that run one way: across, down, or along one diagonal.
    # `filled_by` finds which of those lines lie wholly inside a set of cells. It returns one bit
    # for each such line, which is the bit of the line's first cell.
    return sum(direction.filled_by(free_of_opponent).bit_count() for direction in grid.directions)


def weighted_lines(grid: Grid, own: int, other: int) -> int:
    """Score the open lines by how many of the player's marks they hold. This is `--eval aima`.

    An open line scores 1 for one mark, 3 for two marks, 6 for three marks, and so on. That is the
    same as one point for each mark, plus one point for each pair of marks. We count the marks and
    the pairs, because one bit operation can then handle all the lines of a direction.
    """
    free_of_opponent = ~other
    score = 0
    for direction in grid.directions:
        # Each open line in this direction is represented by its first cell.
        open_starts = direction.filled_by(free_of_opponent)
        # An offset is the distance from a line's first cell to one of the line's cells. For a row
        # of three, the offsets are 0, 1 and 2. For each offset, find the open lines that have a
        # mark at that offset. The shift moves each such mark onto the first cell of its line.
        lines_marked_at_offset = [open_starts & (own >> offset) for offset in direction.offsets]
        # Two different offsets count the pairs of marks. The same offset twice counts single marks.
        for lines, other_lines in combinations_with_replacement(lines_marked_at_offset, 2):
            score += (lines & other_lines).bit_count()
    return score


def score_of_a_win(grid: Grid) -> int:
    """Return the first power of ten that is larger than any estimate on this grid."""
    # This is the `aima` score if every line is one mark short of complete.
    largest_estimate = len(grid.lines) * grid.k * (grid.k - 1) // 2
    digits = len(str(largest_estimate))
    return int(10**digits)
