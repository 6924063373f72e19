"""The entry point of the board parser, which tic-tac-toe and Connect Four call.

A board in the standard format, `X.O/.X./..O`, is read here directly. The full parser is imported
only for other formats, because importing it takes longer than solving a game of tic-tac-toe.

>>> read_board_or_game("x.o/.x./..o", size=None, usual=(3, 3)).rows
['X.O', '.X.', '..O']
"""

from minmax_cli.reading.board.cells import WrittenBoard, in_rows
from minmax_cli.reading.options import SIDE_LENGTHS, Size

LONGEST_STANDARD_BOARD = 400  # This leaves room for 19 rows of 19 cells, with their slashes.


def read_board_or_game(text: str | None, size: Size | None, usual: Size) -> WrittenBoard:
    """Read a board, or several boards that show one game.

    `size` is the size that the board must have, if the user gave one. `usual` is the game's usual
    size, which applies to a board without slashes, such as `X.O.X...O`. If `text` is None, the
    result is an empty board of the usual size.
    """
    if text is None:
        columns, height = usual
        return WrittenBoard(["." * columns] * height, notes=[])
    if rows := _rows_in_standard_format(text, size, usual):
        return WrittenBoard(rows, notes=[])

    from minmax_cli.reading.board.reader import read_board
    from minmax_cli.reading.board.transcript import read_transcript

    return read_transcript(text, size) or read_board(text, size)


def _rows_in_standard_format(text: str, size: Size | None, usual: Size) -> list[str] | None:
    """Return the rows of a board such as X.O/.X./..O or X.O.X...O, or None for any other text."""
    has_other_characters = bool(text.strip("XOxo./"))
    if has_other_characters or len(text) >= LONGEST_STANDARD_BOARD:
        return None
    rows = text.upper().split("/")
    usual_columns, usual_height = usual
    if len(rows) == 1 and len(text) == usual_columns * usual_height:
        return in_rows(rows[0], usual_columns)
    columns, height = len(rows[0]), len(rows)
    is_a_rectangle = all(len(row) == columns for row in rows)
    is_an_allowed_size = (
        size in (None, (columns, height)) and columns in SIDE_LENGTHS and height in SIDE_LENGTHS
    )
    return rows if is_a_rectangle and is_an_allowed_size else None
