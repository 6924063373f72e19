"""The Maker–Breaker game: Maker wants to meet one need, and Breaker only to prevent it.

This is normal play with the defender's own lines left out. Those lines can only help the
defender, so where Breaker holds, the attacker cannot win the real game either. It is far cheaper to
search, because a position is one player's needs and most of them can be paired off.
"""

from minmax_cli.engine.clock import Clock
from minmax_cli.engine.table import Table
from minmax_cli.games.tictactoe.grid import Grid
from minmax_cli.solvers.bits import has_several, lowest
from minmax_cli.solvers.tictactoe.needs import (
    Needs,
    block,
    cells_of,
    first_two,
    footprint,
    mark,
    scale,
    survey,
    threats,
)
from minmax_cli.solvers.tictactoe.pairing import lone_cells, pair_off, shortfall
from minmax_cli.solvers.tictactoe.zones import Candidates, Proof

MAKER_WEIGHTS = scale(2)
BREAKER_WEIGHTS = scale(1.7)
LOOKAHEAD = 7  # how many of Breaker's replies are tested for a pairing before any is searched


class MakerBreaker:
    def __init__(self, grid: Grid, clock: Clock) -> None:
        self.grid = grid
        self.clock = clock
        self._proofs: Table[Needs, Proof] = Table()
        self._shortfalls: Table[Needs, tuple[int, int]] = Table()

    def maker(self, needs: Needs) -> Proof:
        """The result with Maker to move. Its zone is the winner's, whoever that is."""
        if threat := threats(needs):
            return True, lowest(threat)
        needs, paired = pair_off(needs)
        proof = self._proofs.get(needs)
        if proof is None:
            proof = self._proofs.store(needs, self._search_maker(needs), footprint(needs))
        won, zone = proof
        return proof if won else (False, zone | paired)

    def _search_maker(self, needs: Needs) -> Proof:
        self.clock.tick()
        lacking, zone = self.shortfall(needs)
        if not lacking:
            return False, zone

        # A threat whose only answer is a cell on no other need gains Maker a cell for nothing.
        # If that does not win, nothing does: Breaker pairs the two cells and plays as if it had.
        lone = lone_cells(needs)
        for need in needs:
            if need & lone and need.bit_count() == 2:
                won, zone = self.breaker(mark(needs, need & ~lone))
                return won, zone | need

        cells, dominators = survey((needs, MAKER_WEIGHTS))
        # Two cells that lie on just the same needs are a pair for Breaker, at no cost.
        for cell, others in dominators.items():
            for twin in cells_of(others):
                if dominators[twin] & cell:
                    won, zone = self.maker(block(needs, cell))
                    return won, zone if won else zone | cell | twin

        candidates = Candidates(self.grid, dominators, needs)
        for cell in candidates.among(cells):
            won, zone = self.breaker(mark(needs, cell))
            if won:
                return True, zone | cell
            candidates.refute(cell, zone)
        return False, candidates.zone

    def breaker(self, needs: Needs) -> Proof:
        """The result with Breaker to move."""
        self.clock.tick()
        if threat := threats(needs):
            if has_several(threat):
                return True, first_two(threat)
            won, zone = self.maker(block(needs, threat))
            return won, zone | threat

        needs, paired = pair_off(needs)
        if not needs:
            return False, paired
        cells, dominators = survey((needs, BREAKER_WEIGHTS))
        candidates = Candidates(self.grid, dominators, needs)
        for cell in candidates.among(self._by_shortfall(needs, cells)):
            won, zone = self.maker(block(needs, cell))
            if not won:
                return False, zone | cell | paired
            candidates.refute(cell, zone)
        return True, candidates.zone

    def _by_shortfall(self, needs: Needs, cells: list[int]) -> list[int]:
        """Breaker's replies, with the first few sorted by how near each comes to a pairing."""
        lacking = {}
        for cell in cells[:LOOKAHEAD]:
            lacking[cell], _ = self.shortfall(pair_off(block(needs, cell))[0])
            if not lacking[cell]:
                break
        return sorted(lacking, key=lacking.__getitem__) + cells[len(lacking) :]

    def shortfall(self, needs: Needs) -> tuple[int, int]:
        known = self._shortfalls.get(needs)
        return known or self._shortfalls.store(needs, shortfall(needs), footprint(needs))
