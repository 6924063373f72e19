"""What a game of cells gets from a text: a board, and the marks that any later boards add."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from minmax_cli.core.errors import InputError
from minmax_cli.core.notation import AnyNotation
from minmax_cli.core.values import MAX, MIN, Player
from minmax_cli.spelling.cells import SIDES, Size

BOTH_HAVE_LINES = (
    "Both players have a line, but a game ends at the first.\n"
    "Take away a mark from one of the lines."
)
O_BEGAN = "This position can only come from a game that O began."


class Grids(NamedTuple):
    rows: list[str]  # of X, O and "."
    notes: list[str]
    stated_turn: Player | None = None  # by a caption, or by the first mark that is added
    added: Sequence[dict[int, str]] = ()  # for each later board, its new marks by cell


def read_grids(text: str | None, size: Size | None, usual: Size) -> Grids:
    columns, height = usual
    if text is None:
        return Grids(["." * columns] * height, [])
    if len(text) < 400 and not text.strip("XOxo./"):  # our own spelling needs no guessing
        rows = text.upper().split("/")
        if len(text) == columns * height and len(rows) == 1:
            return Grids([rows[0][i : i + columns] for i in range(0, len(text), columns)], [])
        found = len(rows[0]), len(rows)
        if len(set(map(len, rows))) == 1 and size in (None, found) and set(found) <= set(SIDES):
            return Grids(rows, [])
    from minmax_cli.spelling.reader import read_board
    from minmax_cli.spelling.transcript import read_transcript

    return read_transcript(text, size) or Grids(*read_board(text, size))


def moves_that_add(notation: AnyNotation, state: Any, added: Sequence[dict[int, str]]) -> list[Any]:
    game, moves = notation.game, []
    for number, marks in enumerate(added, 2):
        left = dict(marks)
        while left:
            mover = notation.player(game.turn(state))
            cells = notation.moves_by_cell(state)
            cell = next((cell for cell in left if left[cell] == mover and cell in cells), None)
            if cell is None:
                cause = f"it has no legal move of {mover}'s" if cells else "the game was over"
                raise InputError(
                    f"Board {number} does not follow from the one before: {cause}.\n"
                    "Give the boards of one game in order, or only the last."
                )
            moves.append(cells[cell])
            state = game.result(state, cells[cell])
            del left[cell]
    return moves


def turn_by_marks(x: int, o: int, stated_turn: Player | None) -> Player:
    """Whoever has fewer cells moves. With as many, it is who the text says, or else X."""
    lead = x.bit_count() - o.bit_count()
    return MIN if lead > 0 else MAX if lead else stated_turn or MAX


def unreachable(cause: str) -> InputError:
    return InputError(
        f"{cause}, which no game reaches.\n"
        "To analyse it anyway, say who moves with --turn x or --turn o."
    )


def contradicted(stated: str, by_marks: str) -> InputError:
    return InputError(
        f"The text says that {stated} is to move, but by the marks it is {by_marks}.\n"
        "Say who moves with --turn x or --turn o."
    )
