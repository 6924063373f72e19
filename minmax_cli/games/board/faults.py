"""The board as faulty programs understand it, for `audit` to compare their moves with."""

from collections.abc import Callable, Hashable, Iterator
from functools import cache, partial

from minmax_cli.core.notation import Variant
from minmax_cli.core.values import MAX, MIN
from minmax_cli.games.board.grid import members
from minmax_cli.games.board.rules import BoardRules, Marks
from minmax_cli.reading.board.cells import cell_name

MOST_CELLS = 12  # since each variant is solved without the board's own solver
DIRECTIONS = "the rows", "the columns", "the \\ diagonal", "the / diagonal"
Judge = Callable[[int, int], int]  # from X's and O's cells, who has a line


class Misjudged(BoardRules):
    """The same board, with another test for a win."""

    def __init__(self, game: BoardRules, judge: Judge) -> None:
        self.grid, self.misere, self._judge = game.grid, game.misere, cache(judge)

    def payoff(self, state: Marks) -> int:
        return self._judge(state[0], state[1]) * (-1 if self.misere else 1)

    def canonical(self, state: Marks) -> Hashable:
        return state


def variants(game: BoardRules) -> Iterator[Variant]:
    grid = game.grid
    if grid.size > MOST_CELLS:
        return

    def judge(x: int, o: int) -> int:
        return grid.has_line(x) - grid.has_line(o)

    yield Variant(
        "swapped",
        "It plays to lose, as if a win scored for the other side. Usually the scores' signs, or "
        "max and min, are the wrong way round: swap them.",
        Misjudged(game, lambda x, o: -judge(x, o)),
    )
    yield Variant(
        "swapped",
        "It plays the move that is best for the other side. Usually the search is started with the "
        "wrong player: pass it the one who is to move.",
        game,
        lambda state: (state[0], state[1], -state[2]),
    )
    yield Variant(
        "full-before-win",
        "It takes a win with the last mark for a draw. Usually a full board is tested before a "
        "win, or the wrong player is tested for one: look for a line of either player first.",
        Misjudged(game, lambda x, o: 0 if x | o == grid.all_cells else judge(x, o)),
    )
    ways = [sorted(line for line in grid.lines if way.filled_by(line)) for way in grid.directions]
    rows, columns, diagonals = ways[0], ways[1], ways[2] + ways[3]
    missed = dict(zip(DIRECTIONS, ways, strict=True)) | {"the diagonals": diagonals}
    for line in grid.lines:
        if [line] not in ways:
            first, *_, last = (cell_name(cell, grid.columns) for cell in members(line))
            missed[f"the line {first}-{last}"] = [line]
    for name, lines in missed.items():
        seen = [line for line in grid.lines if line not in lines]
        yield Variant(
            "misses-lines",
            f"It does not see a win on {name}. Usually an index or a loop's range in the test for "
            "a win is wrong: check it against every line.",
            Misjudged(game, partial(_first_line, seen, False)),
        )
    in_turn = [line for pair in zip(rows, columns, strict=False) for line in pair]
    for order in rows + columns, columns + rows, in_turn:
        yield Variant(
            "misses-lines",
            "Its test for a win stops at the first line of three equal cells, even empty ones. "
            "Check that the cells are not empty before returning.",
            Misjudged(game, partial(_first_line, order + diagonals, True)),
        )


def _first_line(lines: list[int], stops_at_empty: bool, x: int, o: int) -> int:
    for line in lines:
        if x & line == line:
            return MAX
        if o & line == line:
            return MIN
        if stops_at_empty and not (x | o) & line:
            break
    return 0
