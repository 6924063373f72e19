"""From a text and options to a board, with the rules for whose turn it is."""

from functools import lru_cache

from minmax_cli.core.errors import InputError
from minmax_cli.core.kind import Options, Reader, Reading
from minmax_cli.core.text import count
from minmax_cli.core.values import MAX, MIN, Player
from minmax_cli.games.board.game import Board
from minmax_cli.games.board.notation import BoardNotation
from minmax_cli.games.board.rules import Marks, sides
from minmax_cli.spelling.cells import USUAL_SIZE, Size
from minmax_cli.spelling.grids import (
    BOTH_HAVE_LINES,
    O_BEGAN,
    contradicted,
    moves_that_add,
    read_grids,
    turn_by_marks,
    unreachable,
)
from minmax_cli.spelling.options import line_length, size_of

LONGEST_DEFAULT_LINE = 5
X_BITS = str.maketrans("XO.", "100")
O_BITS = str.maketrans("XO.", "010")


def reader(options: Options) -> Reader:
    size = size_of(options)
    rules = options["k"], bool(options["misere"]), bool(options["zero_based"])
    if size:
        _notation(size, *rules)  # so that a bad -k is refused before any row

    def read(text: str | None, turn: Player | None) -> Reading:
        rows, notes, stated_turn, added = read_grids(text, size, size or USUAL_SIZE)
        notation = _notation((len(rows[0]), len(rows)), *rules)
        grid, backwards = notation.game.grid, "".join(rows)[::-1]
        x, o = int(backwards.translate(X_BITS), 2), int(backwards.translate(O_BITS), 2)
        if grid.has_line(x) and grid.has_line(o):
            raise InputError(BOTH_HAVE_LINES)
        if options["k"] is None and {grid.columns, grid.rows} != {grid.k}:
            notes.append(f"Took k to be {grid.k}. For another length of line, give -k.")
        state = x, o, turn or turn_by_marks(x, o, stated_turn)
        if not turn:
            notes += _check_history(notation, state, stated_turn)
        return Reading(notation, state, notes, moves_that_add(notation, state, added))

    return read


def _check_history(notation: BoardNotation, state: Marks, stated_turn: Player | None) -> list[str]:
    """Refuse a state that no game reaches. Return a note if only a game that O began does."""
    board, (x, o, turn) = notation.game, state
    if stated_turn == -turn and not board.is_leaf(state):
        raise contradicted(notation.player(-turn), notation.player(turn))
    if board.can_arise(state, MAX):
        return []
    if board.can_arise(state, MIN):
        return [O_BEGAN]
    if abs(x.bit_count() - o.bit_count()) > 1:
        cause = f"X has {count(x.bit_count(), 'mark')} and O has {o.bit_count()}"
    else:
        player = MAX if board.grid.has_line(x) else MIN
        own, other = sides(state, player)
        if other.bit_count() > own.bit_count():
            cause = f"{notation.player(-player)} moved after {notation.ending(state)}"
        else:
            cause = f"{notation.player(player)} has lines that no one move completes together"
    raise unreachable(cause)


@lru_cache(maxsize=8)
def _notation(size: Size, k: int | None, misere: bool, zero_based: bool) -> BoardNotation:
    """Cached, so that boards of one kind share a game, and with it an engine's tables."""
    k = line_length(size, min(*size, LONGEST_DEFAULT_LINE) if k is None else k)
    return BoardNotation(Board(*size, k, misere), zero_based)
