"""Find a win by a chain of threats.

In such a win the defender never has a choice, so looking for one is much cheaper than a full
search. `normal_play.py` therefore tries it first.

Each line that a player can still complete gives that player one *need*: the set of the line's empty
cells (see `needs.py`). A *threat* is a need of one cell. A *forcing move* is a move that makes a
threat, which the defender then has to block. A *chain* is a series of forcing moves, of which the
last makes two threats at once. The defender can block only one of those two, and loses.

A chain comes with a *zone*. The zone holds the cells that the chain uses, and the cells where a
mark would give the defender a threat of their own. If the defender gets to move before the chain
starts, only a move in the zone can stop the chain.

A cell is an integer with a single 1 bit, and a need or a zone is a set of such bits.
"""

from minmax_cli.engine.clock import Clock
from minmax_cli.solvers.bits import has_several
from minmax_cli.solvers.tictactoe.needs import (
    EVERY_CELL,
    Needs,
    after_block,
    after_own_mark,
    cells_of,
    needs_of_size,
    threats,
    union,
)

# We do not keep all of a chain's moves. We keep only the cell of its first move, and its zone.
Chain = tuple[int, int]
NO_CHAIN: Chain = 0, 0


def find_threat_chain(
    attacker_needs: Needs, defender_needs: Needs, moves_left: float, clock: Clock
) -> Chain:
    """Look for a chain that wins within `moves_left` of the attacker's own moves.

    The *attacker* is the player whose win we look for. The attacker must be the player to move, and
    must have no threat yet. A chain that is found is a proof of a win.

    The search can miss a long win, because it tries only some of the forcing moves. But it finds
    every win in two moves. Such a win has to start by making two threats at once, and the search
    tries every move that does so.
    """
    return _extend_chain(attacker_needs, defender_needs, moves_left, prepared_cells=0, clock=clock)


def _extend_chain(
    attacker_needs: Needs,
    defender_needs: Needs,
    moves_left: float,
    prepared_cells: int,
    clock: Clock,
) -> Chain:
    """Try each forcing move that could come next in the chain.

    A forcing move often *prepares* the next one. Suppose that the attacker has the needs {a1, b1}
    and {b1, b2, b3}. Taking b1 is a forcing move, because it threatens a1. It also shortens the
    second need to {b2, b3}, so that b2 can be the next forcing move.

    `prepared_cells` holds the cells of all the needs that the previous move prepared in this way.
    It is 0 if there are none.
    """
    two_cell_needs = needs_of_size(attacker_needs, 2)
    must_block = threats(defender_needs)
    # A win takes at least two moves: one to make a threat, and one to complete the line.
    if not two_cell_needs or moves_left < 2 or has_several(must_block):
        return NO_CHAIN
    # If the defender has a threat, the attacker's next move has to block it.
    allowed = must_block if must_block else EVERY_CELL

    # Taking one cell of a two-cell need makes a threat, and the other cell is the forced reply.
    forced_replies: dict[int, int] = {}
    for need in two_cell_needs:
        for cell in cells_of(need & allowed):
            reply = need ^ cell
            first_reply = forced_replies.setdefault(cell, reply)
            if first_reply != reply:
                # This cell forces two different replies, so it makes two threats at once.
                return cell, need | first_reply | _counter_threat_cells(defender_needs)
    if moves_left <= 2:
        return NO_CHAIN  # Any other chain would take too many moves.

    three_cell_needs = needs_of_size(attacker_needs, 3)
    cells_of_threes = union(three_cell_needs)
    for cell, reply in forced_replies.items():
        # A forced block is always tried. Other moves must pass two tests, to keep the search small.
        if not must_block:
            if not cell & cells_of_threes:
                continue  # This move prepares no further forcing move.
            need = cell | reply
            if prepared_cells and not need & prepared_cells:
                continue  # This need shares no cell with the needs that the previous move prepared.
        clock.tick()
        next_cell, zone = _extend_chain(
            after_own_mark(after_block(attacker_needs, reply), cell),
            after_own_mark(after_block(defender_needs, cell), reply),
            moves_left - 1,
            union([need for need in three_cell_needs if need & cell]),
            clock,
        )
        if next_cell:
            return cell, zone | cell | reply | _counter_threat_cells(defender_needs)
    return NO_CHAIN


def _counter_threat_cells(defender_needs: Needs) -> int:
    """Return the cells where one more mark would give the defender a threat."""
    return union(needs_of_size(defender_needs, 2))
