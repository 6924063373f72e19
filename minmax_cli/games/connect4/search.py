"""Whether the player to move can reach a score: alpha-beta with a null window, over bitboards.

A win scores the number of cells that were empty before its last move, so a sooner one scores more.
A loss scores the negative of that, and a draw 0.

*Following up* bounds a score without search. With an even number of cells left, the waiting player
can answer each move in the same column, or where that would take a column's odd cell, with another
column's odd cell. The mover then gets no cell on the top row's parity, except those odd cells. If
the rest give the mover no line, the mover cannot win; if the waiting player's share holds one, the
mover loses. Cells above one that wins for the waiting player are never reached, and count for none.

It is one function over local names, since here a name's look-up is a good part of a node's time.
"""

from collections.abc import Callable

from minmax_cli.engine.clock import Clock
from minmax_cli.games.connect4.rules import ConnectFourRules

NODES_A_TICK = 16
MOST_ENTRIES = 1_500_000  # in each of three tables, at about 100 bytes

# From the mover's cells, all the cells taken, those that win for the opponent, the number of empty
# cells, and the score. The mover must have no win at once.
Reaches = Callable[[int, int, int, int, int], bool]


def searcher(game: ConnectFourRules, clock: Clock) -> Reaches:
    bottom, board = game.bottom, game.all_cells
    spares = bottom << game.rows
    upper = sum(bottom << row for row in range(game.rows - 1, -1, -2))
    central = sorted(range(game.columns), key=lambda column: abs(2 * column - game.columns + 1))
    columns = [(game.column_cells[column], -rank) for rank, column in enumerate(central)]
    completing, has_line = _for_four(game) if game.k == 4 else (game.completing, game.has_line)
    least: dict[int, int] = {}
    most: dict[int, int] = {}
    completions: dict[int, int] = {}
    until_tick = NODES_A_TICK

    def tick() -> None:
        for table in least, most, completions:
            if len(table) > MOST_ENTRIES:
                table.clear()
        clock.tick()

    def reaches(own: int, taken: int, danger: int, left: int, score: int) -> bool:
        nonlocal until_tick
        playable = (taken + bottom) & board
        safe = playable & danger
        if not safe:
            safe = playable
        elif safe & (safe - 1):  # `has_several`, written out: two threats cannot both be blocked
            return score <= 1 - left
        safe &= ~(danger >> 1)  # a disc right under a threat would let it be played
        if not safe:
            return score <= 1 - left
        if left <= 2:
            return score <= 0
        if score > left - 2:  # which needs a win at once
            return False
        if score <= 3 - left:  # which only a loss at once would miss
            return True
        key = own + taken
        if key in least and least[key] >= score:
            return True
        if key in most and most[key] < score:
            return False

        other, empty = own ^ taken, board ^ taken
        if score >= 0 and not left & 1:
            theirs = empty & upper & ~playable
            fatal = danger & theirs
            above_fatal = spares - fatal  # the borrow fills each column up to its spare bit
            within_reach = own | (empty & ~(theirs | fatal | above_fatal))
            if not has_line(within_reach) and (score or fatal or has_line(other | theirs)):
                return False

        until_tick -= 1
        if not until_tick:
            until_tick = NODES_A_TICK
            tick()
        moves, reply = [], 1 - score
        if not safe & (safe - 1):  # a forced move needs no ordering, nor a place in the tables
            if (threats := completions.get(own | safe)) is None:
                threats = completions[own | safe] = completing(own | safe)
            return not reaches(other, taken | safe, threats & (empty ^ safe), left - 1, reply)
        for cells, rank in columns:
            if cell := safe & cells:
                child = other + (taken | cell)
                if child in most and most[child] < reply:
                    least[key] = score
                    return True
                if (threats := completions.get(own | cell)) is None:
                    threats = completions[own | cell] = completing(own | cell)
                threats &= empty ^ cell
                moves.append((threats.bit_count(), rank, cell, threats))
        moves.sort(reverse=True)
        for _, _, cell, threats in moves:
            if not reaches(other, taken | cell, threats, left - 1, reply):
                least[key] = score
                return True
        most[key] = score - 1
        return False

    return reaches


def _for_four(game: ConnectFourRules) -> tuple[Callable[[int], int], Callable[[int], int]]:
    """The rules' `completing` and `has_line`, with their loops written out."""
    _, a, b, c = game.steps
    a2, a3, b2, b3, c2, c3 = (times * step for step in (a, b, c) for times in (2, 3))

    def completing(cells: int) -> int:
        return (
            ((cells << 1) & (cells << 2) & (cells << 3))
            | ((before := cells << a) & (cells << a2) & ((cells << a3) | (after := cells >> a)))
            | (after & (cells >> a2) & ((cells >> a3) | before))
            | ((before := cells << b) & (cells << b2) & ((cells << b3) | (after := cells >> b)))
            | (after & (cells >> b2) & ((cells >> b3) | before))
            | ((before := cells << c) & (cells << c2) & ((cells << c3) | (after := cells >> c)))
            | (after & (cells >> c2) & ((cells >> c3) | before))
        )

    def has_line(cells: int) -> int:
        return (
            (pairs := cells & (cells >> a)) & (pairs >> a2)
            or (pairs := cells & (cells >> b)) & (pairs >> b2)
            or (pairs := cells & (cells >> c)) & (pairs >> c2)
            or (pairs := cells & (cells >> 1)) & (pairs >> 2)
        )

    return completing, has_line
