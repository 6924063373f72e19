"""A board's notation, and the rules for whose turn it is."""

import re
from functools import lru_cache

from minmax_cli.core.errors import InputError, count, excerpt
from minmax_cli.core.notation import Notation, Options, Reader, Reading
from minmax_cli.core.rules import MAX, MIN, Player
from minmax_cli.games.board.grid import members
from minmax_cli.games.board.rules import Board, Marks, sides
from minmax_cli.spelling.cells import SIDES, USUAL_SIZE, Size, cell_help, cell_name, read_cell

LONGEST_DEFAULT_LINE = 5
X_BITS = str.maketrans("XO.", "100")
O_BITS = str.maketrans("XO.", "010")
SAY_WHO_MOVES = "To analyse it anyway, say who moves with --turn x or --turn o."


class BoardNotation(Notation[Marks, int]):
    game: Board
    players = ("X", "O")
    drawn_whole = False

    def __init__(self, game: Board) -> None:
        super().__init__(game)
        self.move_help = cell_help(game.grid)

    def position(self, state: Marks) -> str:
        return "/".join(self.grid(state))

    def grid(self, state: Marks) -> list[str]:
        size, columns = self.game.grid.size, self.game.grid.columns
        cells = ["."] * size
        for mark, taken in zip(self.players, state, strict=False):
            for cell in members(taken):
                cells[cell] = mark
        return ["".join(cells[start : start + columns]) for start in range(0, size, columns)]

    def move(self, move: int) -> str:
        return cell_name(move, self.game.grid.columns)

    def cell(self, move: int) -> int:
        return move

    def read_move(self, state: Marks, text: str) -> int:
        cell = read_cell(text, self.game.grid)
        free = self.game.moves(state)
        if cell not in free:
            holder = self.player(MAX if state[0] >> cell & 1 else MIN)
            choices = ", ".join(map(self.move, free[:8])) + (", ..." if free[8:] else "")
            raise InputError(f"{self.move(cell)} is taken by {holder}.\nFree cells: {choices}")
        return cell

    def rules(self) -> str:
        grid, misere = self.game.grid, self.game.misere
        if (grid.columns, grid.rows, grid.k, misere) == (3, 3, 3, False):
            return ""
        return (
            f"{grid.columns}x{grid.rows} board: {grid.k} in a row {'loses' if misere else 'wins'}."
        )

    def reachable(self, state: Marks) -> bool:
        return self.game.can_arise(state, MAX)

    def ending(self, state: Marks) -> str:
        for player in MAX, MIN:
            for line in self.game.grid.lines_within(sides(state, player)[0]):
                first, *_, last = map(self.move, members(line))
                return f"{self.player(player)} completed the line {first}-{last}"
        return "the board is full"

    def restate(self, state: Marks, options: Options) -> tuple[str, Options]:
        return self.position(state), options._replace(size=None)


def table_widths(options: Options) -> list[int]:
    """A table gives a column to each cell, or else to each row, which comes last here."""
    if options.size is None:
        return [side * side for side in reversed(SIDES[1:])] + [USUAL_SIZE[1]]
    columns, rows = _read_size(options.size)
    return [columns * rows, rows]


def reader(options: Options) -> Reader:
    size = None if options.size is None else _read_size(options.size)
    if size:
        _notation(size, options.k, options.misere)  # so that a bad -k is refused before any row

    def read(text: str | None, turn: Player | None) -> Reading:
        rows, notes, stated_turn = _read_rows(text, size)
        notation = _notation((len(rows[0]), len(rows)), options.k, options.misere)
        backwards = "".join(rows)[::-1]
        x, o = int(backwards.translate(X_BITS), 2), int(backwards.translate(O_BITS), 2)
        if notation.game.grid.has_line(x) and notation.game.grid.has_line(o):
            raise InputError(
                "Both players have a line, but a game ends at the first.\n"
                "Take away a mark from one of the lines."
            )
        if options.k is None and {len(rows), len(rows[0])} != {notation.game.grid.k}:
            notes.append(
                f"Took k to be {notation.game.grid.k}. For another length of line, give -k."
            )
        lead = x.bit_count() - o.bit_count()
        state = x, o, turn or (MIN if lead > 0 else MAX if lead else stated_turn or MAX)
        if not turn:
            notes += _check_history(notation, state, stated_turn)
        return Reading(notation, state, notes)

    return read


def _read_rows(text: str | None, size: Size | None) -> tuple[list[str], list[str], Player | None]:
    """The board's rows, notes on what was assumed, and who a caption says is to move."""
    columns, height = size or USUAL_SIZE
    if text is None:
        return ["." * columns] * height, [], None
    if len(text) < 400 and not text.strip("XOxo./"):  # our own spelling needs no guessing
        rows = text.upper().split("/")
        if len(text) == columns * height and len(rows) == 1:
            return [rows[0][i : i + columns] for i in range(0, len(text), columns)], [], None
        found = len(rows[0]), len(rows)
        if len(set(map(len, rows))) == 1 and size in (None, found) and set(found) <= set(SIDES):
            return rows, [], None
    from minmax_cli.spelling import read_board

    return read_board(text, size)


def _check_history(notation: BoardNotation, state: Marks, stated_turn: Player | None) -> list[str]:
    """Refuse a state that no game reaches. Return a note if only a game that O began does."""
    board, (x, o, turn) = notation.game, state
    if stated_turn == -turn and not board.is_leaf(state):
        raise InputError(
            f"The text says that {notation.player(-turn)} is to move, but by the marks it is "
            f"{notation.player(turn)}.\nSay who moves with --turn x or --turn o."
        )
    if board.can_arise(state, MAX):
        return []
    if board.can_arise(state, MIN):
        return ["This position can only come from a game that O began."]
    if abs(x.bit_count() - o.bit_count()) > 1:
        cause = f"X has {count(x.bit_count(), 'mark')} and O has {o.bit_count()}"
    else:
        player = MAX if board.grid.has_line(x) else MIN
        own, other = sides(state, player)
        if other.bit_count() > own.bit_count():
            cause = f"{notation.player(-player)} moved after {notation.ending(state)}"
        else:
            cause = f"{notation.player(player)} has lines that no one move completes together"
    raise InputError(f"{cause}, which no game reaches.\n{SAY_WHO_MOVES}")


def _read_size(text: str) -> Size:
    match = re.fullmatch(r" *([0-9]{1,4})(?: *[x×*,] *([0-9]{1,4}))? *", text.lower())
    size = match and (int(match[1]), int(match[2] or match[1]))
    if not size or not set(size) <= set(SIDES):
        raise InputError(
            f"--size cannot be {excerpt(text)}.\n"
            f"Give COLSxROWS, from {SIDES[0]}x{SIDES[0]} to {SIDES[-1]}x{SIDES[-1]}, such as 5x4."
        )
    return size


@lru_cache(maxsize=8)
def _notation(size: Size, k: int | None, misere: bool) -> BoardNotation:
    """Cached, so that boards of one kind share a game, and with it an engine's tables."""
    if k is None:
        k = min(*size, LONGEST_DEFAULT_LINE)
    if not 2 <= k <= max(size):
        raise InputError(
            f"A {size[0]}x{size[1]} board has no line of that length.\n"
            f"Give -k from 2 to {max(size)}, or a larger --size."
        )
    return BoardNotation(Board(*size, k, misere))
