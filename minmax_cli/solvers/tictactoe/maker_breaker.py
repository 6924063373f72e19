"""The Maker–Breaker game: a simpler game that can prove that the attacker does not win.

The attacker is called Maker here, and the defender is called Breaker. Each line that Maker can
still complete gives one *need*: the set of the line's empty cells (see `needs.py`). Maker tries to
take all the cells of one need, and Breaker tries only to prevent that.

This is the real game with the defender's own lines left out. Those lines can only help the
defender. So if Breaker wins here, the attacker cannot win the real game either. If Maker wins, we
learn nothing about the real game.

`normal_play.py` tries the simpler game because it is far cheaper to search. A position consists of
only one player's needs, and a *pairing* often blocks those needs without any search. A pairing sets
aside two cells of each need. When Maker takes one cell of a pair, Breaker takes the other cell.

A *threat* is a need of one cell. A cell is an integer with a single 1 bit, and a set of cells is a
sum of such integers.
"""

from minmax_cli.engine.clock import Clock
from minmax_cli.engine.table import Table
from minmax_cli.games.tictactoe.grid import Grid
from minmax_cli.solvers.bits import has_several, lowest
from minmax_cli.solvers.tictactoe.needs import (
    Needs,
    after_block,
    after_own_mark,
    cells_of,
    entry_bytes,
    lowest_two,
    rank_cells,
    threats,
    weights_by_size,
)
from minmax_cli.solvers.tictactoe.pairing import (
    pairing_shortfall,
    remove_easy_pairs,
    unshared_cells,
)
from minmax_cli.solvers.tictactoe.zones import CandidateMoves, Proof

# These weights decide only the order in which each player's moves are tried. A need weighs `ratio`
# times as much as a need with one more cell.
MAKER_WEIGHTS = weights_by_size(ratio=2)
BREAKER_WEIGHTS = weights_by_size(ratio=1.7)
# How many of Breaker's replies are tested for a pairing before any reply is searched.
REPLIES_TO_PREVIEW = 7


class MakerBreakerSearch:
    """Solves the Maker–Breaker game.

    Each search returns a `Proof`: whether Maker wins, and the proof's *zone*. The zone is the set
    of cells that the proof depends on.

    Zones save work. Suppose that Maker tries a move, and we prove that Breaker then wins. The same
    proof works against every move of Maker's outside the zone, so we need not search those moves.
    The same holds when Breaker tries a move and loses.
    """

    def __init__(self, grid: Grid, clock: Clock) -> None:
        self.grid = grid
        self.clock = clock
        self._proofs: Table[Needs, Proof] = Table()
        self._shortfalls: Table[Needs, tuple[int, int]] = Table()

    def maker_to_move(self, needs: Needs) -> Proof:
        """Solve the position in which Maker has these needs and moves next."""
        winning_cells = threats(needs)
        if winning_cells:
            return True, lowest(winning_cells)
        # If two cells of a need are in no other need, Breaker pairs them at no cost, and we can
        # drop the need. A proof that Breaker wins then depends on the `paired` cells too.
        needs, paired = remove_easy_pairs(needs)
        proof = self._proofs.get(needs)
        if proof is None:
            proof = self._proofs.store(needs, self._try_maker_moves(needs), entry_bytes(needs))
        won, zone = proof
        if won:
            return proof
        return False, zone | paired

    def _try_maker_moves(self, needs: Needs) -> Proof:
        """Try each shortcut, and then each of Maker's moves."""
        self.clock.tick()
        # The *shortfall* is the number of cells that Breaker lacks for a pairing.
        shortfall, zone = self.cached_shortfall(needs)
        if not shortfall:
            return False, zone  # Breaker can block every need.

        # Look for a need {a, b} in which b is *unshared*: b is in no other need. Maker takes a, and
        # Breaker must block at b, which blocks nothing else. Maker gains a for free, so a is the
        # only move that we have to try.
        #
        # If Breaker has a defence against the move a, that defence beats every other move too.
        # Breaker pairs a with b, and plays the defence as if Maker had already taken a.
        #
        # Whoever wins, the result depends on both a and b. So we add those cells to the zone.
        unshared = unshared_cells(needs)
        for need in needs:
            if need & unshared and need.bit_count() == 2:
                # Exactly one cell is shared. A need of two unshared cells has already been dropped.
                shared_cell = need & ~unshared
                won, zone = self.breaker_to_move(after_own_mark(needs, shared_cell))
                return won, zone | need

        # `cells` has the most promising cell first. A cell's *dominators* are the other cells that
        # are in every one of its needs. In the needs {a, b, c} and {a, b, d}, the dominators of c
        # are a and b. A dominator is at least as good to take as the cell itself.
        weighted_needs = (needs, MAKER_WEIGHTS)
        cells, dominators = rank_cells(weighted_needs)

        # Look for *twins*: two cells that are dominators of each other, and so are in exactly the
        # same needs. Breaker can pair the twins at no cost, which blocks those needs.
        # So we drop those needs, and solve what remains with Maker still to move.
        for cell, its_dominators in dominators.items():
            for twin in cells_of(its_dominators):
                if dominators[twin] & cell:
                    won, zone = self.maker_to_move(after_block(needs, cell))
                    if won:
                        return True, zone
                    return False, zone | cell | twin

        # We tell `candidates` about each move that fails. It then skips the moves outside the zone
        # of that failure, the moves that have a failed dominator, and mirror images of failed
        # moves. `candidates.zone` collects the zones of all the failures.
        candidates = CandidateMoves(self.grid, dominators, needs)
        for cell in candidates.among(cells):
            won, zone = self.breaker_to_move(after_own_mark(needs, cell))
            if won:
                return True, zone | cell
            candidates.refute(cell, zone)
        return False, candidates.zone

    def breaker_to_move(self, needs: Needs) -> Proof:
        """Solve the position in which Maker has these needs and Breaker moves next."""
        self.clock.tick()
        must_block = threats(needs)
        if must_block:
            if has_several(must_block):
                return True, lowest_two(must_block)
            won, zone = self.maker_to_move(after_block(needs, must_block))
            return won, zone | must_block

        needs, paired = remove_easy_pairs(needs)
        if not needs:
            return False, paired
        weighted_needs = (needs, BREAKER_WEIGHTS)
        cells, dominators = rank_cells(weighted_needs)
        candidates = CandidateMoves(self.grid, dominators, needs)
        for cell in candidates.among(self._order_replies(needs, cells)):
            won, zone = self.maker_to_move(after_block(needs, cell))
            if not won:
                return False, zone | cell | paired
            candidates.refute(cell, zone)
        return True, candidates.zone

    def _order_replies(self, needs: Needs, cells: list[int]) -> list[int]:
        """Sort Breaker's first few replies, with the reply closest to a pairing first."""
        shortfalls = {}
        for cell in cells[:REPLIES_TO_PREVIEW]:
            remaining_needs, _ = remove_easy_pairs(after_block(needs, cell))
            shortfalls[cell], _ = self.cached_shortfall(remaining_needs)
            if not shortfalls[cell]:
                break
        previewed = sorted(shortfalls, key=shortfalls.__getitem__)
        return previewed + cells[len(previewed) :]

    def cached_shortfall(self, needs: Needs) -> tuple[int, int]:
        """Return how far Breaker is from a pairing, and the cells that the pairs use.

        Needs that overlap may have too few cells to go round. The *shortfall* is the number of
        extra cells that a pairing would require. A shortfall of 0 proves that Breaker wins.
        """
        known = self._shortfalls.get(needs)
        if known is None:
            known = self._shortfalls.store(needs, pairing_shortfall(needs), entry_bytes(needs))
        return known
