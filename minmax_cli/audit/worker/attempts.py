"""Draw conclusions from the answers that the user's function gave in several test positions.

We often have to guess how to call the function, and how to read its move. The function may also
have been written for one side only. So before we count its right moves, we ask two questions:

1. Are the answers really moves? The answers 0, 1, 0, 0 could be cell numbers, but are more likely
   to be scores. `attempts_with_a_move` decides.
2. Which side did the function move for? A function that always plays O does so even when we give
   it a position with X to move. `side_played` decides.

A test position is called a *probe*. `trials.py` calls the function on the probes. An `Oracle` knows
the right moves in any position.
"""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from minmax_cli.audit.worker.boards import OPPONENT
from minmax_cli.audit.worker.call_plans import CallPlan
from minmax_cli.audit.worker.calling import CallResult
from minmax_cli.audit.worker.move_formats import MoveFormat, Output
from minmax_cli.audit.worker.probes import Oracle, Probe

# A function "plays well" if it gets at least this fraction of the probes right.
GOOD_ACCURACY = 0.85
# We believe that the answers are moves if at least this fraction of them is legal.
MIN_LEGAL_FRACTION = 0.7
# The answers must also name at least this many different cells.
MIN_DIFFERENT_CELLS = 3
# In some probes, each side has a cell that would win at once. We measure how often the function
# takes its own winning cell, and how often it takes the opponent's. If the second fraction exceeds
# the first by more than this margin, we conclude that the function plays for the opponent.
WRONG_SIDE_MARGIN = 0.3


class Attempt(NamedTuple):
    """A call of the user's function on one probe."""

    #: Our guess at how to call the function.
    plan: CallPlan
    probe: Probe
    result: CallResult
    #: The side of each move that the program's recursive search tried on the way down to its first
    #: leaf, such as ["O", "X", "O"].
    sides_moved: list[str]


def fraction_true(outcomes: Iterable[bool]) -> float:
    """Return the fraction of the outcomes that are true, or 0 if there are none."""
    counts = Counter(outcomes)
    return counts[True] / max(counts.total(), 1)


def attempts_with_a_move(attempts: list[Attempt], move_format: MoveFormat) -> list[Attempt]:
    """Return the attempts that gave a legal move, or an empty list if those moves may be luck.

    `move_format` is one way to read an answer as a move, such as "a cell number, counted from 1".
    An answer may be readable in several formats. A result's `cell_by_format` gives the cell for
    each of those formats. `free_cell_by_format` is the same, but leaves out the occupied cells.
    """
    legal = [attempt for attempt in attempts if move_format in attempt.result.free_cell_by_format]
    cells = [
        attempt.result.cell_by_format[move_format]
        for attempt in attempts
        if move_format in attempt.result.cell_by_format
    ]
    # The legal fraction is taken only among the calls that gave some move, because a function may
    # fail in some positions even when the format is right.
    if move_format.output is Output.BOARD:
        # Any change to the board counts as a move given, even a change that names no single cell.
        moves_given = sum(each.result.cells_after != each.probe.cells for each in attempts)
    else:
        moves_given = len(cells)
    is_usually_legal = len(legal) >= MIN_LEGAL_FRACTION * moves_given
    # A value that hardly varies, such as a score of 0 or 1, may name a free cell by chance.
    is_varied = len(set(cells)) >= MIN_DIFFERENT_CELLS
    if is_usually_legal and is_varied:
        return legal
    return []


def side_played(attempts: list[Attempt], move_format: MoveFormat, oracle: Oracle) -> str:
    """Return the side that the function moved for, which may not be the side that was to move.

    The attempts all have the same side to move, and each gave a legal move. We look at four kinds
    of evidence, best first.
    """
    # 1. The mark that the function writes on the board.
    if move_format.output is Output.BOARD:
        results = [attempt.result for attempt in attempts]
        written = Counter(
            result.cells_after[result.free_cell_by_format[move_format]] for result in results
        )
        return written.most_common(1)[0][0]

    # 2. The mark that the function's search tries first.
    first_side = side_searched_first(attempts)
    if first_side:
        return first_side

    # 3. The side for which the function's moves are right.
    def plays_well_for(side: str) -> bool:
        accuracy = fraction_true(
            each.result.free_cell_by_format[move_format]
            in oracle.right_cells(each.probe.cells, side)
            for each in attempts
        )
        return accuracy >= GOOD_ACCURACY

    mover = attempts[0].probe.mover
    if plays_well_for(OPPONENT[mover]) and not plays_well_for(mover):
        return OPPONENT[mover]

    # 4. The side whose winning cell the function takes, in probes where each side has such a cell.
    # This evidence is the weakest, because a correct program may choose a slower win.
    choices = [
        (attempt.result.free_cell_by_format[move_format], attempt.probe)
        for attempt in attempts
        if attempt.probe.opponents_wins
    ]
    # The mover's own winning cell is always among the probe's right cells.
    own_win_rate = fraction_true(cell in probe.right_cells for cell, probe in choices)
    opponents_win_rate = fraction_true(cell in probe.opponents_wins for cell, probe in choices)
    return OPPONENT[mover] if opponents_win_rate > own_win_rate + WRONG_SIDE_MARGIN else mover


def side_searched_first(attempts: list[Attempt]) -> str | None:
    """Return the side that usually moves first in the search, or None if no move was seen."""
    first_sides = Counter(each.sides_moved[0] for each in attempts if each.sides_moved)
    return first_sides.most_common(1)[0][0] if first_sides else None
