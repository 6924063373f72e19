"""Count the positions on one level of a board's tree, so that mirror images count as one.

A *mirror image* is any rotation or reflection, including the position itself. For example, X has
nine first moves in tic-tac-toe. They give only three positions here: corner, edge and centre.

A position consists of two sets of cells. `own` is the cells of the player who moved last, and the
*partner* is the cells of the other player. `census.py` loops over every possible `own`, and calls
`SymmetryCounter.add` for each. A `CellSetIndex` holds every possible partner.

A set of cells is stored as the bits of an integer. A *selection* of partners is an integer too,
with one bit for each partner in the index.
"""

from minmax_cli.games.tictactoe.grid import Grid
from minmax_cli.solvers.tictactoe.cell_set_index import CellSetIndex


class SymmetryCounter:
    """A running count of one level's positions, in which mirror images count as one."""

    def __init__(
        self, grid: Grid, own_at_root: int, other_at_root: int, partners: CellSetIndex
    ) -> None:
        self.total = 0
        self._grid = grid
        self._partners = partners
        #: The smallest mirror image of each `own` that has been counted.
        self._seen: set[int] = set()
        #: A pair for each mirror image of the root. The pair holds the last mover's cells in that
        #: image, and a selection of the partners that include the other player's cells there.
        self._root_images = [
            (own, partners.containing_all(other))
            for own, other in zip(grid.images(own_at_root), grid.images(other_at_root), strict=True)
        ]

    def add(self, own: int, last_cells: int, not_overlapping: int) -> None:
        """Count the positions in which the last mover has `own`, or any mirror image of `own`.

        `last_cells` are the cells of `own` that could have been the last move. `not_overlapping`
        selects the partners that share no cell with `own`.
        """
        smallest_image = min(self._grid.images(own))
        if smallest_image in self._seen:
            return  # An earlier call has counted these positions.
        self._seen.add(smallest_image)
        selection = self._reachable_partners(own, last_cells) & not_overlapping
        self.total += self._count_distinct(own, selection)

    def _reachable_partners(self, own: int, last_cells: int) -> int:
        """Select the partners that can go with `own` below any mirror image of the root.

        Suppose that the last mover has a mirror image of `own` in some position of the tree. To
        count that position, we turn or flip the board until the last mover has exactly `own`. The
        root's marks turn with the board. That is why we must try every mirror image of the root.
        """
        selection = 0
        for own_at_image, partners_at_image in self._root_images:
            has_the_roots_marks = (own_at_image & own) == own_at_image
            possible_last_moves = last_cells & ~own_at_image
            if has_the_roots_marks and possible_last_moves:
                selection |= partners_at_image
        return selection

    def _count_distinct(self, own: int, selection: int) -> int:
        """Count the positions made of `own` and a selected partner, with mirror images as one.

        The formula is Burnside's lemma. Take each rotation or reflection that leaves `own`
        unchanged, and count the selected partners that it leaves unchanged too. The answer is the
        mean of those counts.
        """
        counts = []
        own_images = self._grid.images(own)
        for own_image, unchanged in zip(own_images, self._partners.unchanged_by, strict=True):
            if own_image == own:
                counts.append((selection & unchanged).bit_count())
        return sum(counts) // len(counts)
