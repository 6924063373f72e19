"""Find a win by a chain of threats on a large board.

One player, the *attacker*, keeps making threats to complete a line, and the defender has to block
each threat. The last of these *forcing moves* makes two threats at once, and so wins. Such a series
of forcing moves is a *chain*.

`threat_chains.py` finds chains too, but goes through every open line at each move. A large board
has too many lines for that. This module keeps track only of the lines that are nearly complete.
After a move, it looks only at the lines through the cell that was played.

Each line that a player can still complete gives that player one *need*: the set of the line's empty
cells. For example, if five marks in a row win, the line XXX.. gives X a need of two cells. The code
calls such needs *twos*. Taking one cell of such a need is a forcing move.

A chain is returned as its first cell and its *zone*. The zone holds every cell where one more mark
of the defender's could stop the chain. There are two kinds of such cell:

- The cells that the chain itself uses, for its forcing moves and for the replies.
- The cells of the defender's twos, at any step of the chain. A mark there would give the defender
  a threat, and the attacker would have to interrupt the chain to block that threat.

A cell is an integer with a single 1 bit, and a set of cells is the sum of those integers. If there
is no chain, the result is NO_CHAIN, whose first cell is 0.
"""

from minmax_cli.engine.clock import Clock
from minmax_cli.engine.table import TABLE_BYTES, Table
from minmax_cli.games.tictactoe.grid import Grid
from minmax_cli.solvers.bits import has_several, lowest
from minmax_cli.solvers.tictactoe.needs import Needs, cells_of, needs_of_size, threats, union
from minmax_cli.solvers.tictactoe.threat_chains import NO_CHAIN, Chain

# A need is *short* if it has at most this many cells. `proof_number_search.py` keeps lists of the
# short needs, and asks this module to make them.
SHORT_NEED_CELLS = 3
# The clock measures work in *ticks*, and other searches tick once for each position. A position is
# quick to search here, so we tick only once for this many positions.
POSITIONS_PER_TICK = 4
# A forcing move usually leaves a new need of two cells, and the next move uses that need. A move
# that uses an older need is *unrelated*. A quick search allows this many unrelated moves in
# one chain.
UNRELATED_MOVES = 1
# The search gives up after it has found no chain in this many positions.
MAX_FAILED_POSITIONS = 20_000
# Roughly the memory that it takes to remember one of those positions.
BYTES_PER_FAILED_POSITION = 200

# The attacker's cells and the defender's cells.
Position = tuple[int, int]


class ChainFinder:
    """Looks for winning chains of threats on one board."""

    def __init__(self, grid: Grid, clock: Clock) -> None:
        self.grid = grid
        self.clock = clock
        self._lines_through: dict[int, list[int]] = {cell: [] for cell in cells_of(grid.all_cells)}
        for line in grid.lines:
            for cell in cells_of(line):
                self._lines_through[cell].append(line)
        #: The positions in which the current search has found no chain.
        self._failed: set[Position] = set()
        #: The `_failed` set of each thorough search, by the position where that search began.
        self._failed_by_start: Table[Position, set[Position]] = Table(TABLE_BYTES // 2)

    def short_needs(self, own: int, other: int) -> Needs:
        """Return the short needs of the player who holds the cells `own`."""
        needs = (line & ~own for line in self.grid.lines if not line & other)
        return tuple([need for need in needs if need.bit_count() <= SHORT_NEED_CELLS])

    def short_needs_after(
        self, cell: int, own: int, other: int, own_needs: Needs, other_needs: Needs
    ) -> tuple[Needs, Needs]:
        """Update both players' short needs after one of them has marked `cell`.

        `own` is the cells of the player who moved, and it already includes `cell`. That player's
        needs come first in the result.
        """
        new_own_needs = [need for need in own_needs if not need & cell]
        for line in self._lines_through[cell]:
            if not line & other:
                need = line & ~own
                if need.bit_count() <= SHORT_NEED_CELLS:
                    new_own_needs.append(need)
        new_other_needs = [need for need in other_needs if not need & cell]
        return tuple(new_own_needs), tuple(new_other_needs)

    def find(
        self,
        attacker_cells: int,
        defender_cells: int,
        attacker_needs: Needs,
        defender_needs: Needs,
        thorough: bool = False,
    ) -> Chain:
        """Look for a chain that wins for the attacker, who moves next.

        A quick search comes first, and allows only UNRELATED_MOVES unrelated moves. If the quick
        search finds nothing and `thorough` is true, a second search allows any forcing moves.
        """
        winning_cells = threats(attacker_needs)
        if winning_cells:
            # We do not work out a zone for a win in one move. A zone that is too large is still
            # correct, so we give the whole board.
            return lowest(winning_cells), self.grid.all_cells
        attacker_twos = needs_of_size(attacker_needs, 2)
        if not attacker_twos:
            return NO_CHAIN
        defender_twos = needs_of_size(defender_needs, 2)
        must_block = threats(defender_needs)
        # Both searches below begin with these arguments.
        start = (attacker_cells, defender_cells, attacker_twos, defender_twos, must_block)

        # This is the quick search. The chain's first move is never unrelated, whichever need it
        # uses. So we pretend that all the needs in `attacker_twos` have only just been made.
        self._failed = set()
        first_cell, zone = self._extend_chain(
            *start, recent_count=len(attacker_twos), unrelated_allowed=UNRELATED_MOVES
        )
        if first_cell or not thorough:
            return first_cell, zone

        # The clock may stop a thorough search. We keep the positions that have failed, so that the
        # next call for this position can continue the work.
        self._failed = self._failed_by_start.get((attacker_cells, defender_cells), set())
        try:
            # No chain has as many moves as the board has cells, so this sets no limit.
            return self._extend_chain(*start, recent_count=0, unrelated_allowed=self.grid.size)
        finally:
            size = BYTES_PER_FAILED_POSITION * len(self._failed)
            self._failed_by_start.store((attacker_cells, defender_cells), self._failed, size)

    def _extend_chain(
        self,
        attacker_cells: int,
        defender_cells: int,
        attacker_twos: list[int],
        defender_twos: list[int],
        must_block: int,
        recent_count: int,
        unrelated_allowed: int,
    ) -> Chain:
        """Try each forcing move that could come next in the chain.

        `must_block` is the cells where the defender threatens to win.

        The last `recent_count` twos in `attacker_twos` were made by the previous forcing move. The
        rest of the chain may have at most `unrelated_allowed` unrelated moves.
        """
        if has_several(must_block):
            return NO_CHAIN  # The defender has two threats, and wins first.

        # Taking one cell of a two-cell need makes a threat, and the other cell is the forced reply.
        forced_replies: dict[int, int] = {}
        for need in reversed(attacker_twos):
            low_cell = lowest(need)
            high_cell = need ^ low_cell
            for cell, reply in ((low_cell, high_cell), (high_cell, low_cell)):
                if must_block and cell != must_block:
                    continue  # The attacker's move must also block the defender's threat.
                earlier_reply = forced_replies.setdefault(cell, reply)
                if earlier_reply != reply:
                    # This cell forces two different replies, so it makes two threats at once. The
                    # zone is the cell, both replies, and the defender's twos.
                    return cell, need | earlier_reply | union(defender_twos)

        if must_block:
            related_cells = self.grid.all_cells  # A forced block never counts as unrelated.
        else:
            related_cells = union(attacker_twos[len(attacker_twos) - recent_count :])

        failed = self._failed
        for cell, reply in forced_replies.items():
            new_attacker_cells = attacker_cells | cell
            new_defender_cells = defender_cells | reply
            used = cell | reply
            unrelated_left = unrelated_allowed if cell & related_cells else unrelated_allowed - 1
            if unrelated_left < 0 or (new_attacker_cells, new_defender_cells) in failed:
                continue
            if len(failed) > MAX_FAILED_POSITIONS:
                continue

            twos_made = self._twos_through(cell, new_attacker_cells, new_defender_cells)
            new_defender_twos, new_must_block = self._defender_after_reply(
                reply, new_defender_cells, new_attacker_cells, defender_twos, used
            )
            # The next move must use one of `twos_made`, or be a forced block, or be unrelated.
            chain_can_continue = twos_made or new_must_block or unrelated_left
            if chain_can_continue:
                # Nearly every position has no chain, and ends up in `failed`. So the size of that
                # set serves as a count of the positions searched.
                if len(failed) % POSITIONS_PER_TICK == 0:
                    self.clock.tick()
                twos_kept = [need for need in attacker_twos if not need & used]
                next_cell, zone = self._extend_chain(
                    new_attacker_cells,
                    new_defender_cells,
                    twos_kept + twos_made,
                    new_defender_twos,
                    new_must_block,
                    len(twos_made),
                    unrelated_left,
                )
                if next_cell:
                    return cell, zone | used | union(defender_twos)
            failed.add((new_attacker_cells, new_defender_cells))
        return NO_CHAIN

    def _twos_through(self, cell: int, attacker_cells: int, defender_cells: int) -> list[int]:
        """Return the attacker's needs of two cells on the lines through `cell`."""
        twos = []
        for line in self._lines_through[cell]:
            if not line & defender_cells:
                need = line & ~attacker_cells
                if need.bit_count() == 2:
                    twos.append(need)
        return twos

    def _defender_after_reply(
        self, reply: int, defender_cells: int, attacker_cells: int, old_twos: list[int], used: int
    ) -> tuple[list[int], int]:
        """Return the defender's needs of two cells after a reply, and the reply's threats.

        `used` holds the cell of the attacker's forcing move and the cell of the reply.
        """
        twos = [need for need in old_twos if not need & used]
        threat_cells = 0
        for line in self._lines_through[reply]:
            if not line & attacker_cells:
                need = line & ~defender_cells
                size = need.bit_count()
                if size == 2:
                    twos.append(need)
                elif size == 1:
                    threat_cells |= need
        return twos, threat_cells
