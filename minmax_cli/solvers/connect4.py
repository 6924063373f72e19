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
from functools import partial

from minmax_cli.engine.clock import Clock
from minmax_cli.engine.solver import Adviser, HasSolver, Solver
from minmax_cli.game import Player, Value
from minmax_cli.games.connect4.rules import ConnectFourRules, Discs, own_and_other

FIRST_TURN = 64
# With more empty cells than this, a position is solved only if the win is near. So the search for a
# quick one gets as many nodes as the full search, and with fewer only a small share.
OPEN_BOARD = 28
DEEPENING_SHARE = 64

NODES_A_TICK = 16
MOST_ENTRIES = 1_500_000  # in each of three tables, at about 100 bytes

# From the mover's cells, all the cells taken, those that win for the opponent, the number of empty
# cells, and the score. The mover must have no win at once.
Reaches = Callable[[int, int, int, int, int], bool]


class ConnectFourSolver(Solver[Discs, int], Adviser[Discs, int]):
    game: ConnectFourRules

    def __init__(self, game: ConnectFourRules, clock: Clock) -> None:
        super().__init__(game, clock)
        self._reaches = searcher(game, clock)

    def prove_value(self, state: Discs) -> Value:
        mover, left = state[2], self._left(state)
        share = 1 if left >= OPEN_BOARD else DEEPENING_SHARE
        players, score, allowance = [mover, -mover], left, FIRST_TURN
        while players:
            # A win with this score is the mover's if it has the parity of the cells left.
            while score > 0:
                player = mover if (left - score) % 2 == 0 else -mover
                won = player in players and self._attempt(allowance // share, state, player, score)
                if won:
                    return player
                if won is None:
                    break
                score -= 1
            while players and (won := self._attempt(allowance, state, players[0], 1)) is not None:
                if won:
                    return players[0]
                del players[0]
            allowance *= 2
        return 0

    def prove_distance(self, state: Discs) -> int:
        left, winner = self._left(state), int(self.value(state))
        if not winner:
            return left  # a drawn board is played until it is full
        scores = range(left if winner == state[2] else left - 1, 0, -2)
        return left + 1 - next(score for score in scores if self._wins(state, winner, score))

    def has_outcome(self, state: Discs, value: Value, distance: int) -> bool:
        if not value or self.game.is_leaf(state):
            return super().has_outcome(state, value, distance)
        score = self._left(state) + 1 - distance
        return self._wins(state, int(value), score) and not self._wins(state, int(value), score + 1)

    def promising_moves(self, state: Discs) -> list[int]:
        game, empty = self.game, ~(state[0] | state[1])

        def promise(move: int) -> tuple[int, int]:
            threats = game.completing(own_and_other(game.result(state, move))[1]) & empty
            return -threats.bit_count(), abs(2 * move - game.columns + 1)

        return sorted(game.moves(state), key=promise)

    def at_once(self, state: Discs) -> dict[int, tuple[Value, int]]:
        game, known = self.game, super().at_once(state)
        for move in game.moves(state):
            if game.winning_moves(game.result(state, move)):
                known[move] = -state[2], 2
        return known

    def is_out_of_reach(self, state: Discs) -> bool:
        return self._left(state) > OPEN_BOARD + 4

    def forced_win(self, state: Discs) -> int | None:
        game, mover = self.game, state[2]
        children = {move: game.result(state, move) for move in game.moves(state)}
        for score in range(self._left(state), 0, -2):
            for move, child in children.items():
                if game.payoff(child) or (
                    not game.is_leaf(child) and self._wins(child, mover, score)
                ):
                    return move
        return None

    def _attempt(self, nodes: int, state: Discs, player: Player, score: int) -> bool | None:
        return self.clock.attempt(nodes, partial(self._wins, state, player), score)

    def _wins(self, state: Discs, player: Player, score: int) -> bool:
        """Whether the player can force a win with at least that score, in an unfinished state."""
        game, (own, other), left = self.game, own_and_other(state), self._left(state)
        score = max(score, 1)
        if game.completing(own) & game.playable(state):
            return player == state[2] and left >= score
        position = own, own | other, game.completing(other) & ~(own | other), left
        if player == state[2]:
            return self._reaches(*position, score)
        return not self._reaches(*position, 1 - score)

    def _left(self, state: Discs) -> int:
        return (self.game.all_cells & ~(state[0] | state[1])).bit_count()


class ConnectFour(ConnectFourRules, HasSolver[Discs, int]):
    def solver(self, clock: Clock) -> Solver[Discs, int]:
        return ConnectFourSolver(self, clock)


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
