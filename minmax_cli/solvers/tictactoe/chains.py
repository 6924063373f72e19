"""Chains of threats on a large board, where carrying every need would cost too much.

As in `threats`, each threat leaves one reply, and a chain comes with its *zone*: the cells that it
uses, and those where one more mark would at some point give the defender a threat. One more mark
anywhere else leaves every reply forced, and so the chain still wins.

Only the needs of up to three cells are carried, and a move changes them through the lines on its
own cell.
"""

from minmax_cli.engine.clock import Clock
from minmax_cli.engine.table import TABLE_BYTES, Table
from minmax_cli.games.tictactoe.grid import Grid
from minmax_cli.solvers.bits import has_several, lowest
from minmax_cli.solvers.tictactoe.needs import cells_of, threats, union

Near = tuple[int, ...]  # a player's needs of up to three cells

NEAR = 3
NODES_A_TICK = 4
ASIDES = 1  # threats in a chain that do not build on the one before
MOST_THOROUGH = 20_000  # positions, for a search that also tries unrelated threats


class Chains:
    def __init__(self, grid: Grid, clock: Clock) -> None:
        self.grid, self.clock = grid, clock
        self._through: dict[int, list[int]] = {1 << cell: [] for cell in range(grid.size)}
        for line in grid.lines:
            for cell in cells_of(line):
                self._through[cell].append(line)
        self._failed: set[tuple[int, int]] = set()
        #: For each position that was searched thoroughly, those below it that have no chain.
        self._barren: Table[tuple[int, int], set[tuple[int, int]]] = Table(TABLE_BYTES // 2)

    def near(self, own: int, other: int) -> Near:
        needs = (line & ~own for line in self.grid.lines if not line & other)
        return tuple([need for need in needs if need.bit_count() <= NEAR])

    def after(self, cell: int, own: int, other: int, mine: Near, theirs: Near) -> tuple[Near, Near]:
        """Both players' needs once the first has marked the cell, which `own` now holds."""
        needs = [need for need in mine if not need & cell]
        for line in self._through[cell]:
            if not line & other and (need := line & ~own).bit_count() <= NEAR:
                needs.append(need)
        return tuple(needs), tuple([need for need in theirs if not need & cell])

    def find(
        self, own: int, other: int, mine: Near, theirs: Near, thorough: bool = False
    ) -> tuple[int, int]:
        """The first cell of a chain that wins for the player to move, and its zone; or 0, 0.

        Unless it is `thorough`, nearly every threat has to build on the one before.
        """
        if threat := threats(mine):
            return lowest(threat), self.grid.all_cells
        twos = [need for need in mine if need.bit_count() == 2]
        if not twos:
            return 0, 0
        counters = [need for need in theirs if need.bit_count() == 2]
        start = own, other, twos, counters, threats(theirs)
        self._failed = set()
        found = self._extend(*start, len(twos), ASIDES)
        if found[0] or not thorough:
            return found
        # What has failed is remembered, so that a search that the clock stops can go on.
        self._failed = self._barren.get((own, other)) or set()
        try:
            return self._extend(*start, 0, self.grid.size)
        finally:
            self._barren.store((own, other), self._failed, 200 * len(self._failed))

    def _extend(
        self,
        own: int,
        other: int,
        twos: list[int],
        counters: list[int],
        danger: int,
        fresh: int,
        asides: int,
    ) -> tuple[int, int]:
        """The last `fresh` of `twos` are those that the chain has made, and may go on with."""
        if has_several(danger):
            return 0, 0
        replies: dict[int, int] = {}
        for need in reversed(twos):
            first = lowest(need)
            for cell, reply in (first, need ^ first), (need ^ first, first):
                is_allowed = not danger or cell == danger
                if is_allowed and replies.setdefault(cell, reply) != reply:  # two threats at once
                    return cell, need | replies[cell] | union(counters)

        failed = self._failed
        building = self.grid.all_cells if danger else union(twos[len(twos) - fresh :])
        for cell, reply in replies.items():
            now, theirs, used = own | cell, other | reply, cell | reply
            spare = asides if cell & building else asides - 1
            if spare < 0 or (now, theirs) in failed or len(failed) > MOST_THOROUGH:
                continue
            made = self._twos_through(cell, now, theirs)
            their_twos, threat = self._after_reply(reply, theirs, now, counters, used)
            if made or threat or spare:
                if not len(failed) % NODES_A_TICK:
                    self.clock.tick()
                kept = [need for need in twos if not need & used] + made
                found, zone = self._extend(now, theirs, kept, their_twos, threat, len(made), spare)
                if found:
                    return cell, zone | used | union(counters)
            failed.add((now, theirs))
        return 0, 0

    def _twos_through(self, cell: int, own: int, other: int) -> list[int]:
        return [
            need
            for line in self._through[cell]
            if not line & other and (need := line & ~own).bit_count() == 2
        ]

    def _after_reply(
        self, reply: int, defender: int, attacker: int, twos: list[int], used: int
    ) -> tuple[list[int], int]:
        """The defender's needs of two cells, and the cells at which the reply itself threatens."""
        twos, threat = [need for need in twos if not need & used], 0
        for line in self._through[reply]:
            if not line & attacker:
                size = (need := line & ~defender).bit_count()
                if size == 2:
                    twos.append(need)
                elif size == 1:
                    threat |= need
        return twos, threat
