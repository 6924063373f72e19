"""The geometry of a board: its cells, its winning lines and its symmetries.

A `Grid` knows nothing about players or turns. The rules and the solver both use it.

Cells are numbered from 0 in reading order, and a set of cells is stored as the bits of an integer.
On a 3x3 board the top row is the cells 0, 1 and 2, which is the integer 0b111.

>>> grid = Grid(columns=3, rows=3, k=3)
>>> len(grid.lines), grid.has_line(0b111), grid.has_line(0b1011)
(8, True, False)
"""

from functools import cached_property, lru_cache
from typing import NamedTuple

# The directions of a line: along a row, down a column, and along the two diagonals. Each pair gives
# one step along the line, as the number of columns across and the number of rows down.
STEPS = (1, 0), (0, 1), (1, 1), (-1, 1)


@lru_cache(maxsize=1 << 12)
def cell_numbers(cells: int) -> tuple[int, ...]:
    """Return the numbers of the cells in a set, in reading order. So 0b101 gives (0, 2)."""
    return tuple([cell for cell in range(cells.bit_length()) if (cells >> cell) & 1])


class Direction(NamedTuple):
    """All the lines that run in one direction, stored so that they can be tested together."""

    #: The set that holds the first cell of each line.
    starts: int
    #: For each cell of a line, its number minus the number of the line's first cell.
    offsets: range

    def filled_by(self, cells: int) -> int:
        """Find the lines that lie completely inside `cells`. Return a set of their first cells."""
        starts = self.starts
        for offset in self.offsets:
            # Keep a start only if the cell `offset` places after that start is in `cells`.
            starts &= cells >> offset
        return starts


class Grid:
    """A board with the given columns and rows, on which a line is `k` cells long."""

    def __init__(self, columns: int, rows: int, k: int) -> None:
        self.columns = columns
        self.rows = rows
        self.k = k
        self.size = columns * rows
        self.all_cells = (1 << self.size) - 1
        self.directions: list[Direction] = []
        #: Every winning line. Lines that overlap along one row, column or diagonal are next to each
        #: other in this list, and the solver relies on that.
        self.lines: list[int] = []
        for across, down in STEPS:
            self._add_lines(across, down)
        # `has_line` and `images` are the methods `_has_line` and `_images` with a cache, because a
        # search asks about the same few sets of cells again and again.
        self.has_line = lru_cache(maxsize=1 << 12)(self._has_line)
        self.images = lru_cache(maxsize=1 << 12)(self._images)

    def _add_lines(self, across: int, down: int) -> None:
        """Add every line that runs in one direction."""
        starts_by_track = []
        for row in range(self.rows):
            for column in range(self.columns):
                last_row = row + (self.k - 1) * down
                last_column = column + (self.k - 1) * across
                if last_row < self.rows and 0 <= last_column < self.columns:
                    # A *track* is a whole row, column or diagonal. The formula below gives the
                    # same number for every cell of a track. For a row, which has across = 1 and
                    # down = 0, it gives -row. So sorting puts the lines of one track together.
                    track = column * down - row * across
                    starts_by_track.append((track, row * self.columns + column))
        starts = [start for _track, start in sorted(starts_by_track)]

        step = down * self.columns + across
        offsets = range(0, step * self.k, step)
        line_from_cell_zero = sum(1 << offset for offset in offsets)
        self.lines += [line_from_cell_zero << start for start in starts]
        self.directions.append(Direction(sum(1 << start for start in starts), offsets))

    def _has_line(self, cells: int) -> bool:
        return any(direction.filled_by(cells) for direction in self.directions)

    def lines_within(self, cells: int) -> list[int]:
        """Return the lines that lie completely inside `cells`."""
        if not self.has_line(cells):
            return []
        return [line for line in self.lines if line & cells == line]

    def last_cells(self, cells: int) -> int:
        """Given one player's cells, return the cells that could have been that player's last move.

        The game ends when a line is complete, so the last move is on every complete line.
        """
        for line in self.lines_within(cells):
            cells &= line
        return cells

    def could_have_moved_last(self, own: int, other: int) -> bool:
        """Return whether the player with the cells `own` could have made the last move.

        `other` is the opponent's cells. This method ignores `other`, but Connect Four has a method
        of the same name that needs it.
        """
        return self.last_cells(own) != 0

    @cached_property
    def symmetries(self) -> list[list[int]]:
        """List the board's rotations and reflections, starting with the identity.

        Each one is a list in which item n is the cell that cell n is moved to. A square board has
        eight symmetries, and any other board has four.
        """
        columns = self.columns
        rows = self.rows
        # Reversing the rows, the columns, both or neither gives four symmetries.
        flips = []
        for row_order in (range(rows), range(rows)[::-1]):
            for column_order in (range(columns), range(columns)[::-1]):
                flips.append(
                    [row * columns + column for row in row_order for column in column_order]
                )
        if columns != rows:
            return flips

        def swap_row_and_column(cell: int) -> int:
            row, column = divmod(cell, columns)
            return column * columns + row

        return flips + [[swap_row_and_column(cell) for cell in flip] for flip in flips]

    def _images(self, cells: int) -> tuple[int, ...]:
        """Return the set's *images*: the set that each rotation or reflection turns it into."""
        # Look up eight cells at a time, and then cut the result into one set for each symmetry.
        packed = 0
        for table in self._image_tables:
            packed |= table[cells & 0xFF]
            cells >>= 8
        shifts = range(0, len(self.symmetries) * self.size, self.size)
        return tuple([(packed >> shift) & self.all_cells for shift in shifts])

    @cached_property
    def _image_tables(self) -> list[list[int]]:
        """Build the tables that let `_images` handle eight cells with one look-up.

        A set of cells is cut into bytes, and each byte has a table. The value of the byte stands
        for up to eight cells, and is the index into the table. The entry holds the images of those
        cells under all the symmetries, packed side by side in one integer.

        For example, on a 3x3 board `tables[0][0b101]` holds the eight images of the cells 0 and 2.
        The first image is in bits 0 to 8, the second is in bits 9 to 17, and so on.
        """
        tables = []
        for first_cell in range(0, self.size, 8):
            table = [0]
            for cell in range(first_cell, min(first_cell + 8, self.size)):
                packed_images = 0
                for index, symmetry in enumerate(self.symmetries):
                    packed_images |= 1 << (index * self.size + symmetry[cell])
                # The table doubles: each earlier entry also appears with this cell added.
                table += [earlier | packed_images for earlier in table]
            tables.append(table)
        return tables
