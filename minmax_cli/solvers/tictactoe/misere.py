"""Misère play: can the attacker force the defender to complete a line?

Here an extra mark can hurt its owner, so none of normal play's shortcuts is used. What does hold:

- Nobody completes a line while another move is left, since that loses at once.
- Cells that lie on just the same needs are interchangeable, and so are all that lie on none.
- A need with more cells than its owner has moves left is never met.
- A defender who always takes the cell of least weight never lets the potential grow over a pair of
  moves, because the attacker's cell then weighs at least as much. A complete line weighs 1, so a
  potential under 1 is safe, or under a half if the defender also has to take the last cell.
"""

from minmax_cli.engine.clock import Clock
from minmax_cli.engine.table import Table
from minmax_cli.games.tictactoe.grid import Grid
from minmax_cli.solvers.tictactoe.needs import (
    Needs,
    block,
    cells_of,
    footprint,
    mark,
    scale,
    survey,
    symmetries,
    threats,
    union,
    within,
)
from minmax_cli.solvers.tictactoe.pairing import CERTAIN, potential

WEIGHTS = scale(2)
SPARE = 0  # stands for any cell that lies on no need: taking it changes none


class MiserePlay:
    def __init__(self, grid: Grid, clock: Clock) -> None:
        self.grid = grid
        self.clock = clock
        self._proofs: Table[tuple[Needs, Needs, int, bool, int], bool] = Table()

    def wins(
        self, attacker: Needs, defender: Needs, empty: int, to_move: bool, plies: float
    ) -> bool:
        """Whether the attacker can force a win within `plies` moves, both players' counted."""
        plies = int(min(plies, empty))
        plies -= (plies + to_move + 1) % 2  # the losing move is the defender's
        if plies <= 0:
            return False
        attacker, defender = within(attacker, plies // 2), within(defender, (plies + 1) // 2)
        if not defender:
            return False
        if not to_move and potential(defender) << (empty % 2) < CERTAIN:
            return False
        key = attacker, defender, empty, to_move, plies
        won = self._proofs.get(key)
        if won is None:
            won = self._proofs.store(key, self._search(*key), footprint(attacker, defender))
        return won

    def _search(
        self, attacker: Needs, defender: Needs, empty: int, to_move: bool, plies: int
    ) -> bool:
        self.clock.tick()
        if to_move:
            for cell in self._safe_cells(attacker, defender, empty):
                if self.wins(
                    mark(attacker, cell), block(defender, cell), empty - 1, False, plies - 1
                ):
                    return True
            return False
        for cell in self._safe_cells(defender, attacker, empty):
            if not self.wins(
                block(attacker, cell), mark(defender, cell), empty - 1, True, plies - 1
            ):
                return False
        return True

    def _safe_cells(self, own: Needs, other: Needs, empty: int) -> list[int]:
        """One of each kind of move that does not lose at once, with the likeliest first."""
        cells, dominators = survey((own, WEIGHTS), (other, WEIGHTS))
        mirrors = symmetries(self.grid, own, other)
        safe = [SPARE] if empty > len(cells) else []
        seen = threats(own)
        for cell in reversed(cells):
            if not cell & seen:
                safe.append(cell)
                seen |= union(
                    [twin for twin in cells_of(dominators[cell]) if dominators[twin] & cell]
                )
                seen |= union([self.grid.images(cell)[i] for i in mirrors])
        return safe

    def promising_cells(self, own: Needs, other: Needs) -> list[int]:
        cells, _ = survey((own, WEIGHTS), (other, WEIGHTS))
        fatal = threats(own)
        return sorted(cells, key=lambda cell: not cell & fatal)[::-1]
