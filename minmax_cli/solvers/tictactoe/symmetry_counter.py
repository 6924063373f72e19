"""Count the positions on one level of a board's tree, so that mirror images count as one.

A *mirror image* is any rotation or reflection, including the position itself. For example, X has
nine first moves in tic-tac-toe. They give only three positions here: corner, edge and centre.

In this module, the *last mover* is the player who made the last move on the level that is being
counted. A position consists of two sets of cells: the last mover's set, which is called `own`, and
the other player's set. `census.py` loops over every possible `own`, and calls `SymmetryCounter.add`
for each. All the other player's possible sets are in a `CellSetIndex`.

A set of cells is stored as the bits of an integer. The index answers questions such as "which sets
contain the centre?". Its answer is a *selection*, which is an integer too. A selection has one bit
for each of the other player's sets.
"""

from typing import NamedTuple

from minmax_cli.games.tictactoe.grid import Grid
from minmax_cli.solvers.tictactoe.cell_set_index import CellSetIndex


class RootImage(NamedTuple):
    """A mirror image of the position at the root of the tree."""

    #: The last mover's marks in this image.
    own_marks: int
    #: A selection of the other player's sets that can grow from this image. Marks are never
    #: removed, so these are the sets that contain all the other player's marks in this image.
    reachable_sets: int


class SymmetryCounter:
    """A running count of one level's positions, in which mirror images count as one."""

    def __init__(
        self, grid: Grid, own_at_root: int, other_at_root: int, other_sets: CellSetIndex
    ) -> None:
        """`own_at_root` and `other_at_root` are the marks that the two players have at the root."""
        self.total = 0
        self._grid = grid
        self._other_sets = other_sets
        #: The smallest mirror image of each `own` that has been counted.
        self._seen: set[int] = set()
        self._root_images = [
            RootImage(own, other_sets.containing_all(other))
            for own, other in zip(grid.images(own_at_root), grid.images(other_at_root), strict=True)
        ]

    def add(self, own: int, last_cells: int, not_overlapping: int) -> None:
        """Count the positions in which the last mover has `own`, or any mirror image of `own`.

        `last_cells` are the cells of `own` that could have been the last move. A complete line
        ends the game, so the last move must be on every complete line of `own`.

        `not_overlapping` selects the other player's sets that share no cell with `own`.
        """
        smallest_image = min(self._grid.images(own))
        if smallest_image in self._seen:
            return  # An earlier call has counted these positions.
        self._seen.add(smallest_image)
        selection = self._reachable_sets(own, last_cells) & not_overlapping
        self.total += self._count_distinct(own, selection)

    def _reachable_sets(self, own: int, last_cells: int) -> int:
        """Select the sets that the other player can have when the last mover has `own`.

        We also count the positions in which the last mover has a mirror image of `own`. Imagine
        turning or flipping each of those boards until the last mover has exactly `own`. The root's
        marks turn with the board. For example, a mark in the top left corner may end up in any
        corner. So a position counts if play can reach it from any mirror image of the root.
        """
        selection = 0
        for image in self._root_images:
            has_the_roots_marks = (image.own_marks & own) == image.own_marks
            # A mark that is already there at the root cannot be the last move.
            possible_last_moves = last_cells & ~image.own_marks
            if has_the_roots_marks and possible_last_moves:
                selection |= image.reachable_sets
        return selection

    def _count_distinct(self, own: int, selection: int) -> int:
        """Count the positions made of `own` and a selected set, with mirror images as one.

        The formula is Burnside's lemma. Take each rotation or reflection that leaves `own`
        unchanged, and count the selected sets that it leaves unchanged too. The answer is the mean
        of those counts.
        """
        counts = []
        # Both lists have one item for each rotation or reflection, in the same order.
        own_images = self._grid.images(own)
        unchanged_selections = self._other_sets.unchanged_by
        for own_image, unchanged in zip(own_images, unchanged_selections, strict=True):
            if own_image == own:
                counts.append((selection & unchanged).bit_count())
        return sum(counts) // len(counts)
