"""The Connect Four search: can the player to move reach at least a given score?

The *score* of a win is the number of cells that were empty just before the winning move, so a
quicker win has a higher score. A loss has the negative of the winner's score, and a draw has 0.

The player to move is called the *mover*. The mover can reach a score of 3, say, if some move holds
the opponent to -3 or less. So after each move, the search asks whether the opponent can reach -2.
In general, a target of s for the mover becomes a target of 1 - s for the opponent. Asking only such
yes-or-no questions is known as alpha-beta with a null window.

A set of cells is stored as the bits of an integer, column by column from the bottom. So
`cells >> 1` is the cells just below `cells`. Each column has a spare bit above its top cell.

One shortcut, the *follow-up strategy*, can answer the question without any search. If the board has
an even number of empty cells, the opponent can answer every move as follows:

- In a column with an even number of empty cells, the opponent plays right on top of the mover's
  disc. If four cells are empty, the opponent gets the second and the fourth from the bottom.
- The other columns have an odd number of empty cells. The board's total is even, so these columns
  can be put in pairs. When the mover first plays in one column of a pair, the opponent plays in the
  other column. Both columns then have an even number of empty cells, and the first rule applies.

So in every column the opponent gets the top cell, the third cell from the top, and so on downwards.
The one exception is a column's lowest empty cell, which the mover may take first. If the mover
cannot make a line without the cells that the opponent gets, the mover cannot win.

The search is one long function that uses local variables only. Method calls and attribute look-ups
would take a large share of its time.
"""

from collections.abc import Callable

from minmax_cli.engine.clock import Clock
from minmax_cli.games.connect4.rules import ConnectFourRules

# Each `Clock.tick` counts one unit of work and checks the time limit. A position is so quick to
# search here that we tick only once for this many positions.
POSITIONS_PER_TICK = 16
# Each of the three dictionaries in which `make_search` stores results is emptied when it has more
# entries than this. An entry takes about 100 bytes.
MAX_TABLE_ENTRIES = 1_500_000

# The type of the function `can_reach`, below.
Search = Callable[[int, int, int, int, int], bool]


def make_search(game: ConnectFourRules, clock: Clock) -> Search:
    """Build the search function for one size of board. It keeps its tables between calls."""
    bottom_row = game.bottom_row
    all_cells = game.all_cells
    # The unused bit above the top of each column.
    spare_bits = bottom_row << game.rows
    # The top row, and every second row below it.
    follow_up_rows = sum(bottom_row << row for row in range(game.rows - 1, -1, -2))
    # Each column's cells and its priority. The centre column has the highest priority.
    centre_first = sorted(range(game.columns), key=game.distance_from_centre)
    columns = [(game.column_cells[column], -rank) for rank, column in enumerate(centre_first)]

    # Both functions take one player's cells. `completing_cells` returns the cells that would
    # complete a line. The result of `has_line` is used only as true or false.
    completing_cells: Callable[[int], int] = game.completing_cells
    has_line: Callable[[int], int] = game.has_line
    if game.k == 4:
        completing_cells, has_line = _fast_functions_for_four(game)

    # What has been proved about each position's score.
    lower_bounds: dict[int, int] = {}
    upper_bounds: dict[int, int] = {}
    # The results of `completing_cells`.
    completing_cache: dict[int, int] = {}
    positions_until_tick = POSITIONS_PER_TICK

    def tick() -> None:
        """Empty any table that is too large, and let the clock check the time limit."""
        for table in lower_bounds, upper_bounds, completing_cache:
            if len(table) > MAX_TABLE_ENTRIES:
                table.clear()
        clock.tick()

    def can_reach(
        own: int, taken: int, opponent_threats: int, empty_count: int, target: int
    ) -> bool:
        """Return whether the mover can force a score of at least `target`.

        `own` is the mover's cells, and `taken` is both players' cells. A player's *threat* is an
        empty cell that would complete a line for that player.

        The caller must make sure that the mover cannot win at once.
        """
        nonlocal positions_until_tick

        # Adding the bottom row carries a bit up each column, into the column's lowest empty cell.
        playable = (taken + bottom_row) & all_cells

        # Find the safe moves: those that do not let the opponent win at once. With no safe move,
        # the opponent wins after one more cell is filled. The mover then scores 1 - empty_count.
        must_block = playable & opponent_threats
        if not must_block:
            candidates = playable
        elif must_block & (must_block - 1):  # This is true if the set has more than one cell.
            return target <= 1 - empty_count  # Two threats cannot both be blocked.
        else:
            candidates = must_block
        # A disc right under a threat is not safe, because the opponent could then play the threat.
        safe = candidates & ~(opponent_threats >> 1)
        if not safe:
            return target <= 1 - empty_count

        # Number the coming moves of both players 1, 2, 3 and so on. A win on move n scores
        # empty_count - (n - 1). The mover cannot win on move 1. After a safe move, the opponent
        # cannot win on move 2. These facts put limits on the score.
        if empty_count <= 2:
            return target <= 0  # The board fills up, so the game is a draw.
        if target > empty_count - 2:
            return False  # The mover's earliest win, on move 3, scores too little.
        if target <= 3 - empty_count:
            return True  # Even the earliest loss, on move 4, is good enough.

        # The sum `own + taken` is different for every position, so it serves as the tables' key.
        # To see why, look at the bits of a single column:
        #
        #     discs   taken   own          sum
        #     1       001     000 to 001   1 to 2
        #     2       011     000 to 011   3 to 6
        #     3       111     000 to 111   7 to 14
        #
        # The ranges of the sum do not overlap. So the sum determines `taken`, and then `own` too.
        key = own + taken
        if key in lower_bounds and lower_bounds[key] >= target:
            return True
        if key in upper_bounds and upper_bounds[key] < target:
            return False

        opponent = own ^ taken
        empty_cells = all_cells ^ taken
        # Try the follow-up strategy. The strategy can rule out a win or a draw, but does not say
        # how soon the mover loses. So it is of no use for a negative target.
        if target >= 0 and empty_count % 2 == 0:
            opponent_gets = empty_cells & follow_up_rows & ~playable
            left_for_mover = empty_cells ^ opponent_gets
            opponent_wins_at = opponent_threats & opponent_gets
            # The game ends when the opponent wins, so the mover gets no cell above a winning cell.
            # A subtraction finds those cells. Here is one column, with its top at the left:
            #
            #     1000000   the spare bit
            #   - 0000100   a winning cell
            #   = 0111100   the winning cell and every cell above it
            #
            # If the column has a second, higher winning cell, that one cell is missing from the
            # result. That does no harm, because `left_for_mover` never includes a winning cell.
            above_a_win = spare_bits - opponent_wins_at
            mover_may_get = own | (left_for_mover & ~above_a_win)
            if not has_line(mover_may_get):
                if target > 0:
                    return False  # The target needs a win, and the mover gets no line.
                if opponent_wins_at or has_line(opponent | opponent_gets):
                    return False  # The target needs a draw, and the opponent gets a line.

        positions_until_tick -= 1
        if not positions_until_tick:
            positions_until_tick = POSITIONS_PER_TICK
            tick()

        reply_target = 1 - target
        if not safe & (safe - 1):
            # There is only one safe move, so sorting moves and storing the result would not help.
            threats = completing_cache.get(own | safe)
            if threats is None:
                threats = completing_cache[own | safe] = completing_cells(own | safe)
            threats &= empty_cells ^ safe
            return not can_reach(opponent, taken | safe, threats, empty_count - 1, reply_target)

        moves = []
        for column_cells, priority in columns:
            cell = safe & column_cells
            if cell:
                # After this move it is the opponent's turn, so the key uses the opponent's cells.
                child_key = opponent + (taken | cell)
                # The move is good enough if the opponent is known to fall short of `reply_target`.
                if child_key in upper_bounds and upper_bounds[child_key] < reply_target:
                    lower_bounds[key] = target
                    return True
                threats = completing_cache.get(own | cell)
                if threats is None:
                    threats = completing_cache[own | cell] = completing_cells(own | cell)
                threats &= empty_cells ^ cell
                moves.append((threats.bit_count(), priority, cell, threats))

        # Try first the moves that leave the most threats.
        moves.sort(reverse=True)
        for _, _, cell, threats in moves:
            if not can_reach(opponent, taken | cell, threats, empty_count - 1, reply_target):
                lower_bounds[key] = target
                return True
        upper_bounds[key] = target - 1
        return False

    return can_reach


def _fast_functions_for_four(
    game: ConnectFourRules,
) -> tuple[Callable[[int], int], Callable[[int], int]]:
    """Return faster versions of the rules' `completing_cells` and `has_line`, for lines of four.

    These versions are faster because their loops are written out. Each direction on the board has a
    *step*. Shifting a set of cells by that many bits moves every cell one place in that direction.
    """
    # `falling` and `rising` are the two diagonals. The step that is left out is the vertical, 1.
    _, across, falling, rising = game.steps
    across2, across3 = 2 * across, 3 * across
    falling2, falling3 = 2 * falling, 3 * falling
    rising2, rising3 = 2 * rising, 3 * rising

    def completing_cells(cells: int) -> int:
        # A vertical line can be completed only at its top.
        found = (cells << 1) & (cells << 2) & (cells << 3)

        # In each other direction, a cell needs two discs on one side and a third disc on either
        # side. With "_" for the cell, the four patterns are XXX_, XX_X, _XXX and X_XX.
        before = cells << across
        after = cells >> across
        found |= before & (cells << across2) & ((cells << across3) | after)
        found |= after & (cells >> across2) & ((cells >> across3) | before)

        before = cells << falling
        after = cells >> falling
        found |= before & (cells << falling2) & ((cells << falling3) | after)
        found |= after & (cells >> falling2) & ((cells >> falling3) | before)

        before = cells << rising
        after = cells >> rising
        found |= before & (cells << rising2) & ((cells << rising3) | after)
        found |= after & (cells >> rising2) & ((cells >> rising3) | before)
        return found

    def has_line(cells: int) -> int:
        # A line of four is a pair of neighbours with another such pair two places further on.
        pairs = cells & (cells >> across)
        if pairs & (pairs >> across2):
            return True
        pairs = cells & (cells >> falling)
        if pairs & (pairs >> falling2):
            return True
        pairs = cells & (cells >> rising)
        if pairs & (pairs >> rising2):
            return True
        pairs = cells & (cells >> 1)
        return pairs & (pairs >> 2)

    return completing_cells, has_line
