"""Relevancy zones: a way to rule out many moves by refuting just one.

Suppose that a player tries a move, and a search proves that the move fails. The search also returns
the proof's *zone*, which is the set of cells that the proof depends on. The proof would still hold
if the player owned every cell outside the zone.

So the same proof refutes every other move outside the zone. The only moves left to search are those
that lie inside the zones of all the refutations so far.

For example, a refutation with the zone {a, b, c} leaves only those three moves to try. If the move
a is then refuted with the zone {b, d}, only b is left. The searches in `normal_play.py` and
`maker_breaker.py` keep track of the remaining moves with `CandidateMoves`.

A cell is an integer with a single 1 bit, and a set of cells is a sum of such integers.
"""

from collections.abc import Iterator

from minmax_cli.games.tictactoe.grid import Grid
from minmax_cli.solvers.bits import lowest
from minmax_cli.solvers.tictactoe.needs import EVERY_CELL, Needs, symmetries_of

# The searches in `normal_play.py` and `maker_breaker.py` try to prove that one given player wins.
# They return whether that player wins, and the zone of the proof.
Proof = tuple[bool, int]


class CandidateMoves:
    """The moves in one position that have not been ruled out yet."""

    def __init__(self, grid: Grid, dominators: dict[int, int], *needs_by_player: Needs) -> None:
        """Start with every move as a candidate.

        `dominators` gives, for each cell, the cells that are at least as good to take. It comes
        from `needs.rank_cells`. A player's *needs* are the empty cells of each line that the player
        can still complete. We use the needs only to find the position's symmetries.
        """
        #: The cells that the refutations so far depend on. When every move has been ruled out,
        #: this is the zone of the proof for the whole position.
        self.zone = 0
        self._remaining = EVERY_CELL
        self._grid = grid
        self._dominators = dominators
        self._symmetries = symmetries_of(grid, *needs_by_player)

    def among(self, cells: list[int]) -> Iterator[int]:
        """Yield the cells in order, and skip those that have been ruled out.

        The caller may call `refute` inside its loop. That can rule out cells that are yet to come.
        """
        for cell in cells:
            if not cell & self._remaining:
                continue
            failed_dominators = self._dominators[cell] & ~self._remaining
            if failed_dominators:
                # A move that is at least as good has failed, so this move fails too. That argument
                # depends on the better cell, which therefore joins the zone.
                self.zone |= lowest(failed_dominators)
                self._remaining &= ~cell
            else:
                yield cell

    def refute(self, cell: int, zone: int) -> None:
        """Rule out the move `cell`, every move outside `zone`, and their mirror images."""
        # We take `cell` out of the zone, so that it is ruled out like any other move outside. The
        # smaller zone is still valid, because the proof began with the player owning that cell.
        zone &= self._grid.all_cells & ~cell
        mirrored_zones = [self._grid.images(zone)[index] for index in self._symmetries]
        for each_zone in (zone, *mirrored_zones):
            self._remaining &= each_zone
            self.zone |= each_zone
