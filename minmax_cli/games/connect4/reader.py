"""From a text and options to a game of Connect Four: a board, or the columns that were played."""

import re
from contextlib import suppress
from functools import lru_cache

from minmax_cli.core.errors import InputError
from minmax_cli.core.kind import Options, Reader, Reading
from minmax_cli.core.text import count
from minmax_cli.core.values import MAX, MIN, Player
from minmax_cli.games.connect4.notation import USUAL_SIZE, ConnectFourNotation
from minmax_cli.games.connect4.rules import ConnectFourRules, Discs
from minmax_cli.games.connect4.solver import ConnectFour
from minmax_cli.spelling.cells import Size
from minmax_cli.spelling.grids import (
    BOTH_HAVE_LINES,
    O_BEGAN,
    Grids,
    contradicted,
    moves_that_add,
    read_grids,
    turn_by_marks,
    unreachable,
)
from minmax_cli.spelling.options import line_length, size_of

USUAL_LINE = 4
COLOURS = {"R": r"(?i:red)|[Rr🔴🟥]", "Y": r"(?i:yellow)|[Yy🟡🟨🔵🟦]"}
DISC = f"(?:{'|'.join(COLOURS.values())})"
# Among coloured discs, a white or a black one is a hole.
HOLES = "[⚪⚫○◯🔘]"


def reader(options: Options) -> Reader:
    size, rules = size_of(options), (options["k"], bool(options["zero_based"]))
    usual = _notation(size or USUAL_SIZE, *rules) if size or not options["k"] else None

    def read(text: str | None, turn: Player | None) -> Reading:
        if text is not None and _is_columns(text, size or USUAL_SIZE):
            return _played(usual or _notation(USUAL_SIZE, *rules), text, turn)
        notes: list[str] = []
        rows, more_notes, stated_turn, added = _grids(text and _in_marks(text, notes), size)
        notation = _notation((len(rows[0]), len(rows)), *rules)
        x, o = (_cells(notation.game, rows, mark) for mark in "XO")
        lead = x.bit_count() - o.bit_count()
        state = x, o, turn or turn_by_marks(x, o, stated_turn)
        _check(notation, rows, state, bool(turn))
        if not turn and stated_turn == -state[2] and not notation.game.is_leaf(state):
            raise contradicted(notation.player(-state[2]), notation.player(state[2]))
        if not turn and (lead < 0 or (not lead and state[2] == MIN)):
            notes.append(O_BEGAN)
        return Reading(notation, state, notes + more_notes, moves_that_add(notation, state, added))

    return read


def _is_columns(text: str, size: Size) -> bool:
    """Digits are the columns played, unless there is one for each cell and all could be marks."""
    if not re.fullmatch(r"[0-9]+|\[?[0-9]{1,2}(?:[, ] *[0-9]{1,2})+\]?", text.strip()):
        return False
    digits = re.sub(r"\D", "", text)
    if size[0] < 10 and re.search(r"[0-9]{2}", text) and not text.strip().isdigit():
        return False
    return len(digits) != size[0] * size[1] or not set(digits) <= set("012")


def _played(notation: ConnectFourNotation, text: str, turn: Player | None) -> Reading:
    game, text = notation.game, text.strip()
    moves = list(text) if text.isdigit() else re.findall("[0-9]+", text)
    notes: list[str] = []
    state = 0, 0, turn * (-1) ** len(moves) if turn else MAX
    read_move = notation.move_reader(state, moves, notes)
    for number, move in enumerate(moves, 1):
        try:
            if game.is_leaf(state):
                raise InputError("the game has ended.\nLeave out that move and any after it.")
            state = game.result(state, read_move(state, move))
        except InputError as error:
            raise InputError(f"Move {number} of the position: {error}") from None
    return Reading(notation, state, notes)


def _in_marks(text: str, notes: list[str]) -> str:
    """The text with its colours as X and O. X is the one that began, as far as the discs tell."""
    run = rf"(?<![^\W_])(?:{DISC}|[._0eE])*{DISC}(?:{DISC}|[._0eE])*(?![^\W_])"
    discs = "".join(re.findall(run, text))
    if not discs:
        return re.sub(HOLES, ".", text) if not re.search("[Xx❌]", text) else text
    reds, yellows = (len(re.findall(colour, discs)) for colour in COLOURS.values())
    first, second = ("Y", "R") if yellows > reds else ("R", "Y")
    names = {"R": "red", "Y": "blue" if re.search("[🔵🟦]", discs) else "yellow"}
    notes.append(f"Read {names[first]} as X and {names[second]} as O.")

    def marked(cells: re.Match[str]) -> str:
        return re.sub(DISC, lambda d: "X" if re.fullmatch(COLOURS[first], d[0]) else "O", cells[0])

    return re.sub(HOLES, ".", re.sub(run, marked, text))


def _grids(text: str | None, size: Size | None) -> Grids:
    """The usual size wins where the text can be read at it."""
    if size is None:
        with suppress(InputError):
            return read_grids(text, USUAL_SIZE, USUAL_SIZE)
    return read_grids(text, size, size or USUAL_SIZE)


def _cells(game: ConnectFourRules, rows: list[str], mark: str) -> int:
    return sum(
        1 << column * game.stride + height
        for height, row in enumerate(reversed(rows))
        for column, cell in enumerate(row)
        if cell == mark
    )


def _check(notation: ConnectFourNotation, rows: list[str], state: Discs, is_set_up: bool) -> None:
    game, (x, o, _) = notation.game, state
    for column, cells in enumerate(zip(*rows, strict=True), 1):
        if "." in "".join(cells).lstrip("."):
            raise InputError(
                f"A mark in column {column} floats above an empty cell.\n"
                "Write the top row first, and fill each column from the bottom."
            )
    if game.has_line(x) and game.has_line(o):
        raise InputError(BOTH_HAVE_LINES)
    lead = x.bit_count() - o.bit_count()
    if not is_set_up and (abs(lead) > 1 or lead * game.payoff(state) < 0):
        cause = f"X has {count(x.bit_count(), 'mark')} and O has {o.bit_count()}"
        raise unreachable(cause + (", after a win" if abs(lead) == 1 else ""))


@lru_cache(maxsize=8)
def _notation(size: Size, k: int | None, zero_based: bool) -> ConnectFourNotation:
    """Cached, so that boards of one kind share a game, and with it an engine's tables."""
    k = line_length(size, USUAL_LINE if k is None else k)
    return ConnectFourNotation(ConnectFour(*size, k), zero_based)
