"""An index that filters many sets of cells at once. `census.py` uses it to count positions.

Each set is one way to place one player's marks. `census.py` takes a placing of the other player's
marks, and asks how many of the sets do not overlap it.

The sets are numbered from 0. The index answers a question with a *selection*: an integer in which
bit n is 1 if set number n is selected.

For example, suppose that the sets are {a, b}, {b, c} and {a, c}. The sets that contain the cell a
have the numbers 0 and 2, so their selection is 0b101. The selection for the cell b is 0b011. Then
0b101 & 0b011 selects the sets that contain both cells, and `bit_count` counts those sets.
"""

from collections.abc import Iterable

from minmax_cli.games.tictactoe.grid import Grid, cell_numbers

# Bit n is 1 if cell number n is in the set.
CellSet = int
# Bit n is 1 if set number n is selected.
Selection = int


class CellSetIndex:
    """A numbered list of sets of cells, whose methods return selections."""

    def __init__(self, grid: Grid, cell_sets: Iterable[CellSet]) -> None:
        """Index the sets, together with their rotations and reflections.

        We leave out every set that holds a complete line. The set's player did not move last, so
        that line would have ended the game earlier.
        """
        all_sets: set[CellSet] = set()
        for cells in cell_sets:
            if not grid.has_line(cells):
                all_sets.update(grid.images(cells))
        self._set_count = len(all_sets)

        numbers_by_cell: list[list[int]] = [[] for _ in range(grid.size)]
        numbers_by_symmetry: list[list[int]] = [[] for _ in grid.symmetries]
        for number, cells in enumerate(all_sets):
            for cell in cell_numbers(cells):
                numbers_by_cell[cell].append(number)
            for symmetry, image in enumerate(grid.images(cells)):
                if image == cells:
                    numbers_by_symmetry[symmetry].append(number)

        self._containing_cell = [self._selection(numbers) for numbers in numbers_by_cell]
        #: For each rotation or reflection of the grid, a selection of the sets that it leaves
        #: unchanged.
        self.unchanged_by = [self._selection(numbers) for numbers in numbers_by_symmetry]
        # The first symmetry is the identity, which leaves every set unchanged.
        self._everything = self.unchanged_by[0]

    def _selection(self, numbers: list[int]) -> Selection:
        """Return the selection of the sets that have these numbers."""
        # We use a bytearray, because setting a bit of an integer would copy the whole integer.
        bits = bytearray(self._set_count // 8 + 1)
        for number in numbers:
            bits[number // 8] |= 1 << (number % 8)
        return int.from_bytes(bits, "little")

    def containing_all(self, cells: CellSet) -> Selection:
        """Select the sets that contain every one of the cells."""
        selection = self._everything
        for cell in cell_numbers(cells):
            selection &= self._containing_cell[cell]
        return selection

    def containing_any(self, cells: CellSet) -> Selection:
        """Select the sets that contain at least one of the cells."""
        selection = 0
        for cell in cell_numbers(cells):
            selection |= self._containing_cell[cell]
        return selection
