"""What a game of cells gets from a text: a board, and the marks that any later boards add."""

from collections.abc import Sequence

from minmax_cli.engine.notation import AnyNotation
from minmax_cli.errors import InputError
from minmax_cli.game import AnyMove, AnyState
from minmax_cli.reading.board.cells import WrittenBoard, in_rows
from minmax_cli.reading.options import SIDES, Size


def read_grids(text: str | None, size: Size | None, usual: Size) -> WrittenBoard:
    columns, height = usual
    if text is None:
        return WrittenBoard(["." * columns] * height, [])
    if len(text) < 400 and not text.strip("XOxo./"):  # our own spelling has one reading
        rows = text.upper().split("/")
        if len(text) == columns * height and len(rows) == 1:
            return WrittenBoard(in_rows(rows[0], columns), [])
        found = len(rows[0]), len(rows)
        if len(set(map(len, rows))) == 1 and size in (None, found) and set(found) <= set(SIDES):
            return WrittenBoard(rows, [])
    from minmax_cli.reading.board.reader import read_board
    from minmax_cli.reading.board.transcript import read_transcript

    return read_transcript(text, size) or read_board(text, size)


def moves_that_add(
    notation: AnyNotation, state: AnyState, added: Sequence[dict[int, str]]
) -> list[AnyMove]:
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
