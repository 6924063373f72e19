"""The search for a forced win in normal play, where completing a line wins.

The search answers one question: can the attacker force a win within a given number of moves? That
number may be infinite. `solver.py` asks it for both players to find a position's value.

The *attacker* is the player whose win we try to prove, and the other player is the *defender*. Each
line that a player can still complete gives that player one *need*: the set of the line's empty
cells. A *threat* is a need of one cell. A cell is an integer with a single 1 bit, and a set of
cells is a sum of such integers.

Before the search tries the moves in a position, it tries some shortcuts, which
`_try_attacker_moves` explains. All the shortcuts rely on one fact: an extra mark never hurts its
owner. That is false in misère play, which has its own search in `misere.py`.

The result of a search is a `Proof`: whether the attacker wins, and a *zone*. The zone is the set of
cells that the proof depends on. For example, suppose that the attacker tries a move, and the
defender survives with the zone {a, b, c}. This means that the defender would survive even if the
attacker had marks on all the other empty cells. So the attacker's only moves that are still worth
trying are a, b and c.

When the attacker wins, a small zone is harder to find. We then return the whole board as the zone,
which is always correct but rules out no move.
"""

from math import inf

from minmax_cli.engine.clock import Clock
from minmax_cli.engine.table import Table
from minmax_cli.games.tictactoe.grid import Grid
from minmax_cli.solvers.bits import has_several, lowest
from minmax_cli.solvers.tictactoe.maker_breaker import MakerBreakerSearch
from minmax_cli.solvers.tictactoe.needs import (
    EVERY_CELL,
    Needs,
    after_block,
    after_own_mark,
    entry_bytes,
    heaviest_first,
    lowest_two,
    needs_within,
    rank_cells,
    threats,
    weights_by_size,
)
from minmax_cli.solvers.tictactoe.pairing import remove_easy_pairs
from minmax_cli.solvers.tictactoe.threat_chains import find_threat_chain
from minmax_cli.solvers.tictactoe.zones import CandidateMoves, Proof

# These weights order the moves in the search. A need weighs 2.5 times as much as a need with one
# more cell. A cell weighs as much as all the needs that contain it. The heaviest cell goes first.
WEIGHTS = weights_by_size(ratio=2.5)
# When the attacker moves, the defender's needs count only half as much.
HALF_WEIGHTS = weights_by_size(ratio=2.5, factor=0.5)
# These weights are for `promising_cells`, which does no search. Blocking a line counts twice as
# much as building a line.
BUILDING_WEIGHTS = weights_by_size(ratio=3)
BLOCKING_WEIGHTS = weights_by_size(ratio=3, factor=2)

# The defender can block all the attacker's needs if each need has two cells of its own. That is
# called a *pairing*. Needs that overlap may have too few cells to go round. If they lack at most
# this many cells, the defender is close to a pairing.
SMALL_SHORTFALL = 4
# A player who has a need of at most this many cells can soon make a threat.
SHORT_NEED_CELLS = 3

# Results whose zone is the whole board, so that they rule out no other move.
ATTACKER_WINS: Proof = True, EVERY_CELL
DEFENDER_SURVIVES: Proof = False, EVERY_CELL


class NormalPlaySearch:
    """Decides whether the attacker can force a win in normal play.

    A limit on the length of a win is given in one of two ways. `plies` counts the moves of both
    players. `move_limit` counts only the attacker's moves, including the winning move.
    """

    def __init__(self, grid: Grid, clock: Clock) -> None:
        self.grid = grid
        self.clock = clock
        self._maker_breaker = MakerBreakerSearch(grid, clock)
        self._proofs: Table[tuple[Needs, Needs, float], Proof] = Table()

    def wins(
        self,
        attacker_needs: Needs,
        defender_needs: Needs,
        empty_count: int,
        attacker_to_move: bool,
        plies: float,
    ) -> bool:
        """Return whether the attacker can force a win within `plies` plies.

        `empty_count` is unused here. It is accepted only so that this method can be called in the
        same way as `MisereSearch.wins`.
        """
        if plies == inf:
            move_limit = inf
        elif attacker_to_move:
            move_limit = (plies + 1) // 2
        else:
            move_limit = plies // 2

        if attacker_to_move:
            won, _ = self._solve_attacker_turn(attacker_needs, defender_needs, move_limit)
            return won
        if threats(defender_needs):
            return False  # The defender wins at once.
        # This is the strategy-stealing argument. The defender moves first and has every need that
        # the attacker has, so the defender could copy any winning strategy and finish first.
        if set(attacker_needs) <= set(defender_needs):
            return False
        won, _ = self._solve_defender_turn(attacker_needs, defender_needs, move_limit)
        return won

    def promising_cells(self, own: Needs, other: Needs) -> list[int]:
        """Guess which cells are best for the player with the needs `own`, and put them first."""
        cells = heaviest_first(self.grid, (own, BUILDING_WEIGHTS), (other, BLOCKING_WEIGHTS))
        # A cell that wins at once goes first. If there is none, a cell that blocks a threat goes
        # first.
        urgent = threats(own) or threats(other)
        return sorted(cells, key=lambda cell: bool(cell & urgent), reverse=True)

    def _solve_attacker_turn(
        self, attacker_needs: Needs, defender_needs: Needs, move_limit: float
    ) -> Proof:
        """Solve a position in which the attacker moves next, reusing a stored proof if any."""
        if move_limit >= 1 and threats(attacker_needs):
            return ATTACKER_WINS
        if move_limit <= 1:
            return DEFENDER_SURVIVES
        # A need cannot affect the result if its owner has too few moves left to fill it. The
        # defender moves second, and so has one move fewer than the attacker.
        needs_in_reach = needs_within(attacker_needs, move_limit)
        defender_needs = needs_within(defender_needs, move_limit - 1)
        key = needs_in_reach, defender_needs, move_limit
        proof = self._proofs.get(key)
        if proof is None:
            proof = self._try_attacker_moves(needs_in_reach, defender_needs, move_limit)
            self._proofs.store(key, proof, entry_bytes(needs_in_reach, defender_needs))
        if len(needs_in_reach) < len(attacker_needs):
            # We left out a need that was too large. If the attacker got the cells outside the zone,
            # that need might come within reach. So the stored zone is not valid here.
            won, _ = proof
            return won, EVERY_CELL
        return proof

    def _try_attacker_moves(
        self, attacker_needs: Needs, defender_needs: Needs, move_limit: float
    ) -> Proof:
        """Try each shortcut, and then each of the attacker's moves."""
        self.clock.tick()
        # The first shortcut is a *pairing*, which sets aside two cells of each of the attacker's
        # needs. When the attacker takes one cell of a pair, the defender takes the other cell, so
        # the attacker cannot win. We start with the needs that are easy to pair.
        unpaired_needs, paired_cells = remove_easy_pairs(attacker_needs)
        # The *shortfall* is the number of cells that the remaining needs lack for a pairing. For
        # example, the needs {a, b} and {b, c} have a shortfall of 1. Two separate pairs would take
        # four cells, and there are only three.
        shortfall, zone = self._maker_breaker.cached_shortfall(unpaired_needs)
        if not shortfall:
            return False, zone | paired_cells

        must_block = threats(defender_needs)
        if must_block:
            return self._block_defenders_threat(
                attacker_needs, defender_needs, move_limit, must_block
            )

        # The second shortcut is a winning *chain*. Each of the attacker's moves in a chain makes a
        # threat, until one move makes two threats at once. The defender cannot block both.
        chain_start, _ = find_threat_chain(attacker_needs, defender_needs, move_limit, self.clock)
        if chain_start:
            return ATTACKER_WINS
        if move_limit == 2:
            return DEFENDER_SURVIVES  # Every win in two moves is a chain, and there is none.

        # The third shortcut is the *Maker–Breaker game*, a simpler game in which the defender can
        # only block. If the attacker (Maker) cannot win even that game, the defender survives. The
        # simpler game ignores any limit on moves, so we try it only when there is no limit.
        if move_limit == inf and _blocking_looks_easiest(shortfall, defender_needs):
            maker_wins, zone = self._maker_breaker.maker_to_move(attacker_needs)
            if not maker_wins:
                return False, zone

        # No shortcut has worked, so we try the moves. `dominators` gives, for each cell, the cells
        # that are at least as good to take.
        cells, dominators = rank_cells((attacker_needs, WEIGHTS), (defender_needs, HALF_WEIGHTS))
        # We tell `candidates` about each move that fails. It then skips the moves outside the zone
        # of that failure, and the moves that are no better than the failed move.
        candidates = CandidateMoves(self.grid, dominators, attacker_needs, defender_needs)
        for cell in candidates.among(cells):
            won, zone = self._solve_defender_turn(
                after_own_mark(attacker_needs, cell),
                after_block(defender_needs, cell),
                move_limit - 1,
            )
            if won:
                return ATTACKER_WINS
            candidates.refute(cell, zone)
        return False, candidates.zone

    def _block_defenders_threat(
        self, attacker_needs: Needs, defender_needs: Needs, move_limit: float, must_block: int
    ) -> Proof:
        """Solve a position in which the defender threatens to win at the cells `must_block`."""
        # The attacker cannot block two threats, so two threats are enough for the proof.
        zone = lowest_two(must_block)
        if not has_several(must_block):
            won, zone_after_block = self._solve_defender_turn(
                after_own_mark(attacker_needs, must_block),
                after_block(defender_needs, must_block),
                move_limit - 1,
            )
            if won:
                return ATTACKER_WINS
            zone |= zone_after_block

        # The defender's threat forces a block only while the attacker cannot win at once. That must
        # stay true even if the attacker gets marks on all the cells outside the zone. So the zone
        # has to hold at least two cells of each of the attacker's needs.
        for need in attacker_needs:
            cells_in_zone = (need & zone).bit_count()
            if cells_in_zone == 0:
                zone |= lowest_two(need)
            elif cells_in_zone == 1:
                zone |= lowest(need & ~zone)
        return False, zone

    def _solve_defender_turn(
        self, attacker_needs: Needs, defender_needs: Needs, move_limit: float
    ) -> Proof:
        """Solve a position in which the defender moves next and cannot win at once."""
        self.clock.tick()
        if not attacker_needs:
            return False, 0  # The attacker has no line left, so the zone is empty.
        must_block = threats(attacker_needs)
        if must_block:
            cell = lowest(must_block)
            won, zone = self._solve_attacker_turn(
                after_block(attacker_needs, cell),
                after_own_mark(defender_needs, cell),
                move_limit,
            )
            return won, zone | cell  # The proof depends on the blocked cell too.

        # Suppose that the defender passed. If the attacker would then win by a chain of threats,
        # the defender has to stop that chain. `chain_zone` holds every cell that could stop it.
        _, chain_zone = find_threat_chain(attacker_needs, defender_needs, move_limit, self.clock)
        if move_limit <= 2 and not chain_zone:
            return DEFENDER_SURVIVES  # Every win in two moves is a chain.
        cells, dominators = rank_cells((attacker_needs, WEIGHTS), (defender_needs, WEIGHTS))
        if chain_zone:
            cells = [cell for cell in cells if cell & chain_zone]

        # If the defender has a winning chain too, we try the start of that chain first.
        counter_attack_start, _ = find_threat_chain(
            defender_needs, attacker_needs, move_limit, self.clock
        )
        if counter_attack_start:
            cells = [counter_attack_start, *cells]

        candidates = CandidateMoves(self.grid, dominators, attacker_needs, defender_needs)
        for cell in candidates.among(cells):
            won, zone = self._solve_attacker_turn(
                after_block(attacker_needs, cell),
                after_own_mark(defender_needs, cell),
                move_limit,
            )
            if not won:
                return False, zone | cell
            candidates.refute(cell, zone)
        return ATTACKER_WINS


def _blocking_looks_easiest(shortfall: int, defender_needs: Needs) -> bool:
    """Guess whether blocking alone gives the shortest proof that the defender survives."""
    if shortfall <= SMALL_SHORTFALL:
        return True
    # If the defender can soon make threats, a proof that uses those threats is shorter.
    can_soon_make_threats = needs_within(defender_needs, SHORT_NEED_CELLS)
    return not can_soon_make_threats
