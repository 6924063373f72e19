"""Normal play: can the attacker force a line, within so many moves or at all?

Every shortcut here rests on one fact of normal play: an extra mark never hurts its owner. None of
them holds for misère.

Zones (see `zones`) are kept for the defender's proofs only. A win's zone would have to allow for
the threats that the defender's extra marks could make, which `threats` does for chains alone.
"""

from math import inf

from minmax_cli.engine.clock import Clock
from minmax_cli.engine.table import Table
from minmax_cli.games.tictactoe.grid import Grid
from minmax_cli.solvers.bits import lowest
from minmax_cli.solvers.tictactoe.breaker import MakerBreaker
from minmax_cli.solvers.tictactoe.needs import (
    EVERYWHERE,
    Needs,
    block,
    first_two,
    footprint,
    heaviest_first,
    mark,
    scale,
    survey,
    threats,
    within,
)
from minmax_cli.solvers.tictactoe.pairing import pair_off
from minmax_cli.solvers.tictactoe.threats import threat_chain
from minmax_cli.solvers.tictactoe.zones import Candidates, Proof

WEIGHTS = scale(2.5)
HALF_WEIGHTS = scale(2.5, 0.5)  # to the attacker, the defender's needs matter less
# For a move that cannot be proved: to stop a threat counts for more than to build one.
OWN_PROMISE, OTHER_PROMISE = scale(3), scale(3, 2)
# Further than this from a pairing, a defender with threats in sight has a shorter proof with them.
NEARLY_PAIRED = 4

WON: Proof = True, EVERYWHERE
HELD: Proof = False, EVERYWHERE


class NormalPlay:
    def __init__(self, grid: Grid, clock: Clock) -> None:
        self.grid = grid
        self.clock = clock
        self._relaxed = MakerBreaker(grid, clock)
        self._proofs: Table[tuple[Needs, Needs, float], Proof] = Table()

    def wins(
        self, attacker: Needs, defender: Needs, empty: int, to_move: bool, plies: float
    ) -> bool:
        """Whether the attacker can force a win within `plies` moves, both players' counted."""
        moves = plies if plies == inf else (plies + to_move) // 2
        if to_move:
            return self.attack(attacker, defender, moves)[0]
        # Strategy stealing: with the move and all the same needs, the defender could copy any win.
        if threats(defender) or set(attacker) <= set(defender):
            return False
        return self.defend(attacker, defender, moves)[0]

    def promising_cells(self, own: Needs, other: Needs) -> list[int]:
        cells = heaviest_first(self.grid, (own, OWN_PROMISE), (other, OTHER_PROMISE))
        urgent = threats(own) or threats(other)
        return sorted(cells, key=lambda cell: not cell & urgent)

    def attack(self, attacker: Needs, defender: Needs, moves: float) -> Proof:
        """The result with the attacker to move, and that many moves left to win in."""
        if moves >= 1 and threats(attacker):
            return WON
        if moves <= 1:
            return HELD
        in_reach, defender = within(attacker, moves), within(defender, moves - 1)
        key = in_reach, defender, moves
        proof = self._proofs.get(key)
        if proof is None:
            proof = self._proofs.store(key, self._search_attack(*key), footprint(*key[:2]))
        # Extra marks could bring a need back into reach, so a zone that left one out is void.
        return proof if len(in_reach) == len(attacker) else (proof[0], EVERYWHERE)

    def _search_attack(self, attacker: Needs, defender: Needs, moves: float) -> Proof:
        self.clock.tick()
        unpaired, paired = pair_off(attacker)
        lacking, zone = self._relaxed.shortfall(unpaired)
        if not lacking:
            return False, zone | paired
        if threat := threats(defender):
            return self._parry(attacker, defender, moves, threat)
        if threat_chain(attacker, defender, moves, self.clock)[0]:
            return WON
        if moves == 2:
            return HELD
        if moves == inf and (lacking <= NEARLY_PAIRED or not within(defender, 3)):
            won, zone = self._relaxed.maker(attacker)
            if not won:
                return False, zone

        cells, dominators = survey((attacker, WEIGHTS), (defender, HALF_WEIGHTS))
        candidates = Candidates(self.grid, dominators, attacker, defender)
        for cell in candidates.among(cells):
            won, zone = self.defend(mark(attacker, cell), block(defender, cell), moves - 1)
            if won:
                return WON
            candidates.refute(cell, zone)
        return False, candidates.zone

    def _parry(self, attacker: Needs, defender: Needs, moves: float, threat: int) -> Proof:
        """The result when the attacker has to answer a threat."""
        zone = first_two(threat)
        if zone == lowest(threat):
            won, rest = self.defend(mark(attacker, threat), block(defender, threat), moves - 1)
            if won:
                return WON
            zone |= rest
        # The threat forces a reply only while the attacker has none, so no need may be left with
        # a single cell in the zone.
        for need in attacker:
            if (need & zone).bit_count() < 2:
                outside = need & ~zone
                zone |= lowest(outside) if need & zone else first_two(outside)
        return False, zone

    def defend(self, attacker: Needs, defender: Needs, moves: float) -> Proof:
        """The result with the defender to move, who has no threat to carry out."""
        self.clock.tick()
        if not attacker:
            return False, 0
        if threat := threats(attacker):
            cell = lowest(threat)
            won, zone = self.attack(block(attacker, cell), mark(defender, cell), moves)
            return won, zone | cell

        # If a chain of threats would win were the defender to pass, the reply must be in its zone.
        _, must_play = threat_chain(attacker, defender, moves, self.clock)
        if moves <= 2 and not must_play:
            return HELD
        cells, dominators = survey((attacker, WEIGHTS), (defender, WEIGHTS))
        if must_play:
            cells = [cell for cell in cells if cell & must_play]
        if counter := threat_chain(defender, attacker, moves, self.clock)[0]:
            cells = [counter, *cells]

        candidates = Candidates(self.grid, dominators, attacker, defender)
        for cell in candidates.among(cells):
            won, zone = self.attack(block(attacker, cell), mark(defender, cell), moves)
            if not won:
                return False, zone | cell
            candidates.refute(cell, zone)
        return WON
