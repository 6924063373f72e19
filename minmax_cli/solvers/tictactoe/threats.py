"""Wins by a chain of threats, each of which leaves the defender a single reply."""

from minmax_cli.engine.clock import Clock
from minmax_cli.solvers.bits import has_several
from minmax_cli.solvers.tictactoe.needs import Needs, block, cells_of, mark, threats, union

EVERY_CELL = -1  # which has all bits set


def threat_chain(attacker: Needs, defender: Needs, moves: float, clock: Clock) -> tuple[int, int]:
    """The first cell of a chain that wins in so many moves, and its zone; or 0, 0.

    The attacker is to move and has no threat yet. One more mark for the defender cannot stop the
    chain unless it is in the *zone*: on a cell that the chain uses, or where it would make a
    threat of the defender's own along the way. A chain found is a proof; none found proves nothing,
    except that any win in two moves is found.
    """
    return _extend(attacker, defender, moves, 0, clock)


def _extend(
    attacker: Needs, defender: Needs, moves: float, focus: int, clock: Clock
) -> tuple[int, int]:
    twos = _of_size(attacker, 2)
    must_block = threats(defender)
    if not twos or moves < 2 or has_several(must_block):
        return 0, 0
    allowed = must_block or EVERY_CELL

    replies: dict[int, int] = {}
    for need in twos:
        for cell in cells_of(need & allowed):
            reply = need ^ cell
            if replies.setdefault(cell, reply) != reply:  # two threats at once
                return cell, need | replies[cell] | _counter_cells(defender)

    # A threat is worth making only if it also shortens a need that can make the next one.
    threes = _of_size(attacker, 3)
    useful = must_block or union(threes)
    for cell, reply in replies.items():
        builds_on_the_last = must_block or not focus or (cell | reply) & focus
        if moves > 2 and cell & useful and builds_on_the_last:
            clock.tick()
            found, zone = _extend(
                mark(block(attacker, reply), cell),
                mark(block(defender, cell), reply),
                moves - 1,
                union([need for need in threes if need & cell]),
                clock,
            )
            if found:
                return cell, zone | cell | reply | _counter_cells(defender)
    return 0, 0


def _of_size(needs: Needs, cells: int) -> list[int]:
    return [need for need in needs if need.bit_count() == cells]


def _counter_cells(defender: Needs) -> int:
    return union(_of_size(defender, 2))
