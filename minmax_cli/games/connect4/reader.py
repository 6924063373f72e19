"""Turn the user's text into a Connect Four position.

The text may be the columns that were played, such as `4453`, or it may be a board. A board goes to
the same reader as a tic-tac-toe board, after `colours.py` has replaced any colours with X and O.
This module then checks that no disc floats above an empty cell.
"""

import re
from contextlib import suppress
from functools import lru_cache

from minmax_cli.engine.notation import Naming, Options
from minmax_cli.errors import InputError, InvalidPositionError
from minmax_cli.game import Player
from minmax_cli.games.connect4.colours import replace_colours_with_marks
from minmax_cli.games.connect4.notation import ConnectFourNotation
from minmax_cli.games.connect4.rules import ConnectFourRules
from minmax_cli.reading.board.cells import WrittenBoard
from minmax_cli.reading.board.grids import read_board_or_game
from minmax_cli.reading.family import Reader, Setup
from minmax_cli.reading.options import Size, first_number, line_length, size_of
from minmax_cli.reading.reachability import BoardMarks, set_up_board
from minmax_cli.solvers.connect4.solver import ConnectFour

DEFAULT_SIZE: Size = 7, 6
DEFAULT_LINE_LENGTH = 4

# A name at the start of the text, such as "moves = " or "game: ".
LEADING_NAME = r"\A[A-Za-z_]\w{0,40} *[=:] *"
# Two or more numbers with commas or spaces between them: "4, 4, 5, 3".
_SEPARATED_NUMBERS = r"[0-9]{1,2}(?:[, ] *[0-9]{1,2})+"
# Columns as numbers, such as "4453", "4, 4, 5, 3" or "[4, 4, 5, 3]".
COLUMN_NUMBERS = rf"[0-9]+|[\[(]?{_SEPARATED_NUMBERS}[\])]?"
# Columns as letters, such as "ddec" or "d, d, e, c".
COLUMN_LETTERS = r"(?i)[a-g](?:[, ]*[a-g])*"
# The end of a row of a board: a new line, a slash, or the brackets in "[...], [...]".
END_OF_ROW = r"[\n/]|\].*\["
# We look for END_OF_ROW in only this many characters, because matching it can be slow.
CHARACTERS_SEARCHED = 2000


def make_reader(options: Options) -> Reader:
    """Check the options, and return a function that reads one position under those options."""
    size = size_of(options)
    # The number of the first column: 0 with --zero-based, 1 with --one-based, and otherwise None.
    count_from = first_number(options)

    def notation_for(board_size: Size) -> ConnectFourNotation:
        return _cached_notation(board_size, options["k"], count_from)

    if size:
        notation_for(size)  # Reject a bad -k now, and not for each position of a --batch file.

    def read(text: str | None, turn: Player | None) -> Setup:
        moves = _text_of_moves(text or "", size or DEFAULT_SIZE)
        if moves:
            return notation_for(size or DEFAULT_SIZE).setup_after_moves(moves, turn)

        board = _read_board(text, size)
        if board.naming is Naming.OTHER:
            # The pasted board labels its rows differently from ours. In tic-tac-toe, that would
            # make a move ambiguous. Here it is harmless, because a move names only a column.
            board = board._replace(naming=Naming.FROM_ONE)
        notation = notation_for((len(board.rows[0]), len(board.rows)))
        game = notation.game
        x = _cells_with("X", board.rows, game)
        o = _cells_with("O", board.rows, game)
        # `set_up_board` works out whose turn it is. It also records `game.k`, the length of a
        # winning line. A pasted title such as "5 in a row" is later checked against that length.
        return set_up_board(notation, BoardMarks(game, x, o), board, turn, game.k)

    return read


def _text_of_moves(text: str, size: Size) -> str:
    """Return the moves in a form such as "4,4,5", or "" if the text should be read as a board."""
    text = re.sub(LEADING_NAME, "", text.strip())
    # A text such as "bbebe" could be columns. But b and e may also mean "blank" and "empty", so we
    # read such a text as a board.
    could_be_empty_cells = set(text.lower()).issubset("be, ")
    if re.fullmatch(COLUMN_LETTERS, text) and not could_be_empty_cells:
        return ",".join(re.findall(r"\w", text))
    if not re.fullmatch(COLUMN_NUMBERS, text):
        return ""

    columns, rows = size
    numbers = list(text) if text.isdigit() else re.findall("[0-9]+", text)
    if columns < 10 and any(len(number) > 1 for number in numbers):
        return ""  # No column has two digits, so each of these numbers is a row of a board.
    digits = "".join(numbers)
    if len(digits) == columns * rows and set(digits).issubset("012"):
        return ""  # This is a board: it has one digit for each cell, and only 0, 1 and 2.
    # "4453" needs commas between its moves. A text such as "4, 4, 5, 3" already has separators.
    return ",".join(numbers) if text.isdigit() else text


def _read_board(text: str | None, size: Size | None) -> WrittenBoard:
    """Read the text as a board, and check that every disc rests on another or on the floor.

    The text may also show a whole game, as a series of boards.
    """
    if text is None:
        return read_board_or_game(None, size, usual=size or DEFAULT_SIZE)  # The empty board.
    shows_rows = bool(re.search(END_OF_ROW, text.strip()[:CHARACTERS_SEARCHED]))
    board = _read_at_likeliest_size(replace_colours_with_marks(text), size, shows_rows)

    rows = board.rows
    # If the text does not show where its rows end, we have assumed that it lists the cells row by
    # row from the top. A floating disc is a sign that this assumption was wrong.
    if not shows_rows and _column_with_floating_disc(rows):
        rows = _reorder_cells(rows)
    column = _column_with_floating_disc(rows)
    if column:
        raise InvalidPositionError(
            f"A mark in column {column} floats above an empty cell.\n"
            "Write the top row first, and fill each column from the bottom."
        )
    return board._replace(rows=rows)


def _read_at_likeliest_size(text: str, size: Size | None, shows_rows: bool) -> WrittenBoard:
    """Read the board at the size that --size gives, or else at 7x6, or else at any size.

    `shows_rows` says whether the text marks where each row ends.
    """
    # `read_board_or_game` insists on its `size` argument, unless that is None. `usual` is only the
    # size that it tries first.
    if size is not None:
        return read_board_or_game(text, size=size, usual=size)
    try:
        return read_board_or_game(text, size=DEFAULT_SIZE, usual=DEFAULT_SIZE)
    except InputError:
        if shows_rows:
            # The rows show the board's size, so an error about 7x6 would not help.
            return read_board_or_game(text, size=None, usual=DEFAULT_SIZE)
        # Try any size. If that fails too, raise the first error, about 7x6, which is more helpful.
        with suppress(InputError):
            return read_board_or_game(text, size=None, usual=DEFAULT_SIZE)
        raise


def _reorder_cells(rows: list[str]) -> list[str]:
    """Try the other orders in which data sets list the cells of a board.

    `rows` is the board that we get if the text lists its top row first. But some data sets list the
    cells column by column from the bottom, and some list the bottom row first. If those two orders
    give exactly one board with no floating disc, return that board. Otherwise return `rows`.
    """
    cells = "".join(rows)
    height = len(rows)
    # If the text goes column by column, the bottom row is cells 0, height, 2 * height and so on.
    board_if_listed_by_columns = [cells[row::height] for row in reversed(range(height))]
    board_if_bottom_row_first = rows[::-1]

    valid_boards = []
    for board in (board_if_listed_by_columns, board_if_bottom_row_first):
        if not _column_with_floating_disc(board) and board not in valid_boards:
            valid_boards.append(board)
    return valid_boards[0] if len(valid_boards) == 1 else rows


def _column_with_floating_disc(rows: list[str]) -> int | None:
    """Return the first column, counted from 1, that has an empty cell below a disc."""
    for column, cells in enumerate(zip(*rows, strict=True), 1):
        from_top_disc_down = "".join(cells).lstrip(".")
        if "." in from_top_disc_down:
            return column
    return None


def _cells_with(mark: str, rows: list[str], game: ConnectFourRules) -> int:
    """Return the set of cells that hold the mark, as the bits of an integer."""
    cells = 0
    for height, row in enumerate(reversed(rows)):
        for column, cell in enumerate(row):
            if cell == mark:
                cells |= game.cell_at(column, height)
    return cells


@lru_cache(maxsize=8)
def _cached_notation(size: Size, k: int | None, count_from: int | None) -> ConnectFourNotation:
    """Build the rules and the notation for one kind of board.

    `k` is the length of a winning line, and `count_from` is the number of the first column. Each is
    None if the user did not give it.

    The result is cached so that the boards of a --batch file share one game object. They can then
    also share one solver, with everything that it has already proved.
    """
    columns, rows = size
    if k is None:
        k = DEFAULT_LINE_LENGTH
    return ConnectFourNotation(ConnectFour(columns, rows, line_length(size, k)), count_from)
