"""The search for a forced win in misère play, where completing a line loses.

The *attacker* is the player whose win we try to prove. The attacker wins by forcing the *defender*
to complete a line.

A player can still complete a line as long as the other player has no mark on it. The empty cells of
such a line are called a *need*, because the player would need them all to complete the line. The
name comes from normal play. In misère play, each player tries to avoid filling their own needs.

A cell is an integer with a single 1 bit, and a set of cells is a sum of such integers.

An extra mark can hurt its owner here, so none of the shortcuts of `normal_play.py` is valid. This
search uses these other facts:

- Completing a line loses at once, so such a move is never worth trying.
- Two cells that are in exactly the same needs are equally good, so we try only one of them.
- In a symmetric position, a cell and its mirror image are equally good too.
- A need can be ignored if its owner has too few moves left to fill it.
- A defender whose needs are few and long can always avoid a line (see `_can_avoid_every_line`).
"""

from minmax_cli.engine.clock import Clock
from minmax_cli.engine.table import Table
from minmax_cli.games.tictactoe.grid import Grid
from minmax_cli.solvers.tictactoe.needs import (
    Needs,
    after_block,
    after_own_mark,
    cells_of,
    entry_bytes,
    needs_within,
    rank_cells,
    symmetries_of,
    threats,
    weights_by_size,
)
from minmax_cli.solvers.tictactoe.pairing import POTENTIAL_SCALE, potential

# These weights decide only the order in which moves are tried.
# A need weighs twice as much as a need with one more cell.
WEIGHTS = weights_by_size(ratio=2)
# Some empty cells lie outside all the needs. Taking one of those cells changes nothing but the turn
# and the number of empty cells. So the search uses 0, which has no bit set, for any such cell.
UNNEEDED_CELL = 0


class MisereSearch:
    """Decides whether the attacker can force the defender to complete a line."""

    def __init__(self, grid: Grid, clock: Clock) -> None:
        self.grid = grid
        self.clock = clock
        self._results: Table[tuple[Needs, Needs, int, bool, int], bool] = Table()

    def wins(
        self,
        attacker_needs: Needs,
        defender_needs: Needs,
        empty_count: int,
        attacker_to_move: bool,
        plies: float,
    ) -> bool:
        """Return whether the attacker can force a win within `plies` plies.

        A *ply* is a move by either player. `plies` is infinite if there is no limit.
        """
        plies = int(min(plies, empty_count))
        # The attacker wins only when the defender makes a move. So if the last ply is the
        # attacker's, that ply is of no use.
        plies_are_odd = plies % 2 == 1
        attacker_moves_last = plies_are_odd if attacker_to_move else not plies_are_odd
        if attacker_moves_last:
            plies -= 1
        if plies <= 0:
            return False

        # Keep only the needs that each player has enough moves left to complete.
        attacker_needs = needs_within(attacker_needs, plies // 2)
        defender_needs = needs_within(defender_needs, (plies + 1) // 2)
        if not defender_needs:
            return False  # The defender cannot complete any line in time.
        if not attacker_to_move and _can_avoid_every_line(defender_needs, empty_count):
            return False

        key = attacker_needs, defender_needs, empty_count, attacker_to_move, plies
        won = self._results.get(key)
        if won is None:
            won = self._results.store(
                key, self._try_moves(*key), entry_bytes(attacker_needs, defender_needs)
            )
        return won

    def _try_moves(
        self,
        attacker_needs: Needs,
        defender_needs: Needs,
        empty_count: int,
        attacker_to_move: bool,
        plies: int,
    ) -> bool:
        """Return whether the attacker has a winning move, or the defender has no saving one."""
        self.clock.tick()
        if attacker_to_move:
            for cell in self._cells_to_try(attacker_needs, defender_needs, empty_count):
                new_attacker_needs = after_own_mark(attacker_needs, cell)
                new_defender_needs = after_block(defender_needs, cell)
                if self.wins(
                    new_attacker_needs,
                    new_defender_needs,
                    empty_count - 1,
                    attacker_to_move=False,
                    plies=plies - 1,
                ):
                    return True
            return False
        for cell in self._cells_to_try(defender_needs, attacker_needs, empty_count):
            new_attacker_needs = after_block(attacker_needs, cell)
            new_defender_needs = after_own_mark(defender_needs, cell)
            if not self.wins(
                new_attacker_needs,
                new_defender_needs,
                empty_count - 1,
                attacker_to_move=True,
                plies=plies - 1,
            ):
                return False
        return True

    def _cells_to_try(self, own: Needs, other: Needs, empty_count: int) -> list[int]:
        """Return the moves that do not lose at once, with the most promising first.

        Where several moves are equivalent, only one of them is returned.
        """
        # `cells` are the cells of all the needs. A cell's *companions* are the other cells that
        # always appear with it. For example, take the needs {a, b, c} and {a, b, d}. The companions
        # of c are a and b, and the only companion of a is b.
        cells, companions = rank_cells((own, WEIGHTS), (other, WEIGHTS))
        # These are the rotations and reflections that leave the needs unchanged.
        symmetry_indexes = symmetries_of(self.grid, own, other)
        to_try = []
        has_an_unneeded_cell = empty_count > len(cells)
        if has_an_unneeded_cell:
            to_try.append(UNNEEDED_CELL)
        # `threats` gives the cells that would complete a line, which here lose at once.
        to_skip = threats(own)
        # The worst cells are those in many short needs. They come first in `cells`, so we go
        # backwards.
        for cell in reversed(cells):
            if cell & to_skip:
                continue
            to_try.append(cell)
            # If two cells are companions of each other, they are in exactly the same needs. The
            # two cells are then equally good, so we skip the second.
            for companion in cells_of(companions[cell]):
                if companions[companion] & cell:
                    to_skip |= companion
            # A mirror image of this cell is equally good too.
            for index in symmetry_indexes:
                to_skip |= self.grid.images(cell)[index]
        return to_try

    def promising_cells(self, own: Needs, other: Needs) -> list[int]:
        """Guess which cells are best for the player with the needs `own`, and put them first.

        The cells that are in the fewest and longest needs come first, and the cells that lose at
        once come last. `solver.py` uses this order to suggest moves without a search.
        """
        cells, _ = rank_cells((own, WEIGHTS), (other, WEIGHTS))
        losing_cells = threats(own)
        cells.reverse()
        return sorted(cells, key=lambda cell: bool(cell & losing_cells))


def _can_avoid_every_line(defender_needs: Needs, empty_count: int) -> bool:
    """Return True if a simple strategy is sure to save the defender, who moves next.

    Give a need of n cells the *danger* 1 / 2**n. The total danger of the defender's needs is called
    the *potential*. A complete line has the danger 1, so the defender is safe for as long as the
    potential stays below 1.

    Let a cell's danger be the total danger of the needs that contain the cell. When the defender
    takes a cell, each of those needs gets one cell shorter, and doubles its danger. So the
    potential rises by the cell's danger. When the attacker takes a cell, the needs that contain
    the cell are blocked. So the potential falls by the cell's danger.

    Imagine that the defender always takes the cell with the least danger. The attacker's next cell
    has at least as much danger, so the fall is at least as large as the rise. The potential
    therefore never grows over a pair of moves.
    """
    # The function `potential` multiplies its result by POTENTIAL_SCALE, to give a whole number.
    defender_takes_last_cell = empty_count % 2 == 1
    if defender_takes_last_cell:
        # The last move may double the potential, and no move of the attacker's follows.
        return potential(defender_needs) < POTENTIAL_SCALE // 2
    return potential(defender_needs) < POTENTIAL_SCALE
