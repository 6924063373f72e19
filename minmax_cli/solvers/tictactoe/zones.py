"""Relevancy zones: how one refutation answers many moves.

A proof that a player holds comes with a *zone*: cells such that the proof would stand even if the
opponent had every cell outside it. So once a move is refuted, every move outside the refutation's
zone is refuted too, and only those inside all the zones so far are left to try.
"""

from collections.abc import Iterator

from minmax_cli.games.tictactoe.grid import Grid
from minmax_cli.solvers.bits import lowest
from minmax_cli.solvers.tictactoe.needs import EVERYWHERE, Needs, symmetries

# Whether the attacker wins, and the zone of the proof.
Proof = tuple[bool, int]


class Candidates:
    """The moves that are still worth trying at one node, and the zone that refutes all the rest."""

    def __init__(self, grid: Grid, dominators: dict[int, int], *players: Needs) -> None:
        self.zone = 0
        self._open = EVERYWHERE
        self._grid = grid
        self._dominators = dominators
        self._symmetries = symmetries(grid, *players)

    def among(self, cells: list[int]) -> Iterator[int]:
        for cell in cells:
            if not cell & self._open:
                continue
            if better := self._dominators[cell] & ~self._open:
                # A cell that dominates this one has failed, and the proof now leans on that cell.
                self.zone |= lowest(better)
                self._open &= ~cell
            else:
                yield cell

    def refute(self, cell: int, zone: int) -> None:
        """Record that a move fails, as does each of its mirror images."""
        zone &= self._grid.all_cells & ~cell
        for image in zone, *[self._grid.images(zone)[i] for i in self._symmetries]:
            self._open &= image
            self.zone |= image
