"""The geometry of an m,n,k board: its cells, lines and symmetries.

Cells are numbered from 0 in reading order, and a set of cells is the bits of an integer.
"""

from functools import cached_property, lru_cache
from typing import NamedTuple


@lru_cache(maxsize=1 << 12)
def members(cells: int) -> tuple[int, ...]:
    """The numbers of the cells in a set, in reading order."""
    return tuple([cell for cell in range(cells.bit_length()) if (cells >> cell) & 1])


class Direction(NamedTuple):
    """All the lines that run one way. Shifting a set of cells tests them all at once."""

    starts: int  # the first cell of each line
    offsets: range  # how far each cell of a line lies from its first

    def filled_by(self, cells: int) -> int:
        """The first cells of the lines that lie wholly within `cells`."""
        starts = self.starts
        for offset in self.offsets:
            starts &= cells >> offset
        return starts


class Grid:
    def __init__(self, columns: int, rows: int, k: int) -> None:
        self.columns, self.rows, self.k = columns, rows, k
        self.size = columns * rows
        self.all_cells = (1 << self.size) - 1
        self.directions: list[Direction] = []
        #: Lines that overlap along one row, column or diagonal are neighbours in this list.
        self.lines: list[int] = []
        for across, down in (1, 0), (0, 1), (1, 1), (-1, 1):
            self._add_lines(across, down)
        # Searches ask about the same few sets of cells over and over.
        self.has_line = lru_cache(maxsize=1 << 12)(self._has_line)
        self.images = lru_cache(maxsize=1 << 12)(self._images)

    def _add_lines(self, across: int, down: int) -> None:
        reach, step = self.k - 1, down * self.columns + across
        tracks_and_cells = [
            (column * down - row * across, row * self.columns + column)
            for row in range(self.rows - reach * down)
            for column in range(self.columns)
            if 0 <= column + reach * across < self.columns
        ]
        starts = [cell for _track, cell in sorted(tracks_and_cells)]
        offsets = range(0, step * self.k, step)
        line = sum(1 << offset for offset in offsets)
        self.lines += [line << start for start in starts]
        self.directions.append(Direction(sum(1 << start for start in starts), offsets))

    def _has_line(self, cells: int) -> bool:
        return any(direction.filled_by(cells) for direction in self.directions)

    def lines_within(self, cells: int) -> list[int]:
        return [line for line in self.lines if line & cells == line] if self.has_line(cells) else []

    def last_cells(self, cells: int) -> int:
        """The cells of a player that can have been marked last: those on every finished line."""
        for line in self.lines_within(cells):
            cells &= line
        return cells

    def could_have_moved_last(self, own: int, other: int) -> bool:
        return self.last_cells(own) != 0

    @cached_property
    def symmetries(self) -> list[list[int]]:
        """Where each rotation and reflection sends each cell. The identity comes first."""
        columns, rows = self.columns, self.rows
        flips = [
            [row * columns + column for row in row_order for column in column_order]
            for row_order in (range(rows), range(rows)[::-1])
            for column_order in (range(columns), range(columns)[::-1])
        ]
        if columns != rows:
            return flips
        return flips + [[cell % rows * rows + cell // rows for cell in flip] for flip in flips]

    @cached_property
    def _byte_images(self) -> list[list[int]]:
        """For each byte of a set of cells, all its images side by side in one integer."""
        tables = []
        for first in range(0, self.size, 8):
            table = [0]
            for cell in range(first, min(first + 8, self.size)):
                images = sum(
                    1 << (i * self.size + to[cell]) for i, to in enumerate(self.symmetries)
                )
                table += [earlier | images for earlier in table]
            tables.append(table)
        return tables

    def _images(self, cells: int) -> tuple[int, ...]:
        """A set of cells under each of the symmetries."""
        packed = 0
        for table in self._byte_images:
            packed |= table[cells & 0xFF]
            cells >>= 8
        shifts = range(0, len(self.symmetries) * self.size, self.size)
        return tuple([(packed >> shift) & self.all_cells for shift in shifts])
