"""The rules of Connect Four.

A player drops a disc into a column, and it falls to the lowest empty cell. The first player with k
discs in a line wins. A state is X's cells, O's cells and the player to move. A move is the number
of a column, counted from 0.

A set of cells is stored as the bits of an integer, column by column and from the bottom up. Each
column has one spare bit above its top cell, which is always 0. On a 4x3 board the bits are:

    3  7  11  15    <- spare
    2  6  10  14
    1  5   9  13
    0  4   8  12

The spare bits stop a line from running off the top of one column and into the next.

In this example, X and O each drop two discs. X's third disc then completes a line in column 0:

>>> game = ConnectFourRules(columns=4, rows=3, k=3)
>>> state = (0, 0, MAX)
>>> for column in 0, 1, 0, 1, 0:
...     state = game.result(state, column)
>>> game.payoff(state)
1
"""

from collections.abc import Callable, Hashable, Iterator

from minmax_cli.engine.rules import Rules, Traits
from minmax_cli.game import MAX, MIN, Player, Value

# A state: X's cells, O's cells, and the player to move. X is always Max.
Discs = tuple[int, int, Player]

# We check that a real game can reach the user's position. That check gives up after trying this
# many boards. It then accepts the position, because the position may be legal.
MAX_BOARDS_TO_CHECK = 200_000


class ConnectFourRules(Rules[Discs, int]):
    """Connect Four on a board with the given columns and rows, where `k` in a line wins."""

    traits = Traits(max_payoff=1, has_symmetry=True)

    def __init__(self, columns: int = 7, rows: int = 6, k: int = 4) -> None:
        self.columns = columns
        self.rows = rows
        self.k = k
        self.bits_per_column = rows + 1
        first_column = (1 << rows) - 1
        #: For each column, the set of its cells.
        self.column_cells = [first_column << (n * self.bits_per_column) for n in range(columns)]
        self.all_cells = sum(self.column_cells)
        self.bottom_row = sum(self.cell_at(column, 0) for column in range(columns))
        #: How many bits it is from a cell to the next cell on a line: upwards, across, along a
        #: falling diagonal, and along a rising diagonal.
        self.steps = 1, self.bits_per_column, self.bits_per_column - 1, self.bits_per_column + 1

    def turn(self, state: Discs) -> Player:
        return state[2]

    def moves(self, state: Discs) -> list[int]:
        if self.payoff(state) != 0:
            return []
        playable = self.playable_cells(state)
        return [column for column, cells in enumerate(self.column_cells) if cells & playable]

    def result(self, state: Discs, move: int) -> Discs:
        x, o, turn = state
        cell = self.playable_cells(state) & self.column_cells[move]
        if turn == MAX:
            return x | cell, o, MIN
        return x, o | cell, MAX

    def payoff(self, state: Discs) -> int:
        """Return 1 if X has a line, -1 if O has one, and 0 if neither has or both have."""
        x, o, _ = state
        payoff = 0
        if self.has_line(x):
            payoff += 1
        if self.has_line(o):
            payoff -= 1
        return payoff

    def is_leaf(self, state: Discs) -> bool:
        return not self.playable_cells(state) or self.payoff(state) != 0

    def canonical(self, state: Discs) -> Hashable:
        """Return a key that is the same for a board and for its mirror image."""
        x, o, turn = state
        return min((x, o), (self._mirrored(x), self._mirrored(o))), turn

    def heuristics(self) -> dict[str, Callable[[Discs], Value]]:
        return {"lines": self._estimate_by_lines}

    def cell_at(self, column: int, height: int) -> int:
        """Return the set that holds one cell. The bottom left cell has column 0 and height 0."""
        return 1 << (column * self.bits_per_column + height)

    def distance_from_centre(self, column: int) -> int:
        """Return how far the column is from the middle of the board, measured in half columns.

        Half columns keep the result a whole number when the middle lies between two columns.
        """
        return abs(2 * column - (self.columns - 1))

    def empty_cells(self, state: Discs) -> int:
        x, o, _ = state
        return self.all_cells & ~(x | o)

    def playable_cells(self, state: Discs) -> int:
        """Return the lowest empty cell of each column that is not full."""
        x, o, _ = state
        # Adding 1 at the bottom of a column carries past its discs, into the first empty cell.
        return ((x | o) + self.bottom_row) & self.all_cells

    def has_line(self, cells: int) -> bool:
        return any(self._line_starts(cells))

    def completing_cells(self, discs: int) -> int:
        """Return every cell, empty or not, that would complete a line with one player's discs."""
        found = 0
        for step in self.steps:
            # run_before[n] is the set of cells that have n discs in a row just before them, in this
            # direction. run_after[n] is the same for the discs just after them.
            run_before = [self.all_cells]
            run_after = [self.all_cells]
            for distance in range(step, step * self.k, step):
                run_before.append(run_before[-1] & (discs << distance))
                run_after.append(run_after[-1] & (discs >> distance))
            # A cell completes a line if the runs on its two sides add up to k - 1 discs.
            for before, after in zip(run_before, reversed(run_after), strict=True):
                found |= before & after
        return found

    def could_have_moved_last(self, own: int, other: int) -> bool:
        """Return whether a real game can reach a board, with a given player making the last move.

        `own` is that player's discs, and `other` is the opponent's discs.

        We play the game backwards. The players take turns to lift one of their discs off the top
        of a column. A real game can reach the board if the players can lift off every disc.

        After MAX_BOARDS_TO_CHECK dead ends, we give up and return True.
        """
        # The values of `remaining` from which we have failed to empty the board.
        dead_ends: set[int] = set()

        # `remaining` is the discs that are still on the board. `mover` is all the discs of the
        # player who lifts one next, and `waiting` is all the discs of the other player.
        def can_be_emptied(remaining: int, mover: int, waiting: int) -> bool:
            if not remaining or len(dead_ends) > MAX_BOARDS_TO_CHECK:
                return True
            if remaining in dead_ends:
                return False
            # A disc is on top if the cell above it, which is the next higher bit, is empty.
            top_discs = remaining & ~(remaining >> 1)
            # The first disc that we lift is the last disc that was played.
            is_first_lift = remaining == (own | other)
            for cells_of_column in self.column_cells:
                disc = mover & top_discs & cells_of_column
                if not disc:
                    continue
                if is_first_lift and self.has_line(own ^ disc):
                    continue  # The game would have ended before this disc was played.
                if can_be_emptied(remaining ^ disc, waiting, mover):
                    return True
            dead_ends.add(remaining)
            return False

        return can_be_emptied(own | other, own, other)

    def _line_starts(self, cells: int) -> Iterator[int]:
        """For each direction, yield the first cell of every line that lies inside `cells`."""
        for step in self.steps:
            starts = cells
            for distance in range(step, step * self.k, step):
                starts &= cells >> distance
            yield starts

    def _estimate_by_lines(self, state: Discs) -> int:
        """Return the number of lines with no O, minus the number of lines with no X.

        A line here is any k cells in a row on the board, whether filled or empty.

        A win must score more than any unfinished game. So a win scores the first power of ten above
        the number of lines on the board. A 7x6 board has 69 lines, so a win scores 100 or -100.
        """
        if self.is_leaf(state):
            lines_on_the_board = self._count_lines_without(cells=0)
            digits = len(str(lines_on_the_board))
            return self.payoff(state) * int(10**digits)
        x, o, _ = state
        return self._count_lines_without(o) - self._count_lines_without(x)

    def _count_lines_without(self, cells: int) -> int:
        return sum(starts.bit_count() for starts in self._line_starts(self.all_cells & ~cells))

    def _mirrored(self, cells: int) -> int:
        """Return the set with the order of the columns reversed."""
        mirrored = 0
        for _ in range(self.columns):
            # Each column that is copied pushes the earlier ones one column further along.
            mirrored = (mirrored << self.bits_per_column) | (cells & self.column_cells[0])
            cells >>= self.bits_per_column
        return mirrored


def own_and_other(state: Discs) -> tuple[int, int]:
    """Return the cells of the player to move, and then the opponent's cells."""
    x, o, turn = state
    return (x, o) if turn == MAX else (o, x)
