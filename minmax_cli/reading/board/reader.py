"""Read one board, however it is written.

`grids.py` calls `read_board` for any text that is not in the standard format, `X.O/.X./..O`.
`read_board` separates the board from the text around it, and reads the cells. It also records what
the surrounding text says, such as whose turn it is.

In this file, `size` is the value of --size, or None. `notes` is a list of messages for the user,
and a function that skips part of the input appends a message to that list.

>>> read_board("[[1, 0, -1], [0, 1, 0], [0, 0, -1]]", None).rows
['X.O', '.X.', '..O']
"""

import re

from minmax_cli.engine.notation import Naming
from minmax_cli.errors import InputError, InvalidPositionError
from minmax_cli.reading.board.candidates import Candidate, best_candidate
from minmax_cli.reading.board.cells import WrittenBoard
from minmax_cli.reading.board.containers import from_dictionary, without_unused_first_item
from minmax_cli.reading.board.symbols import cell_meaning
from minmax_cli.reading.board.wrapping import Unwrapped, unwrap
from minmax_cli.reading.options import Size
from minmax_cli.reading.pasted import BRACKET
from minmax_cli.reading.remarks.reader import read_captions, read_fields, read_variable_names
from minmax_cli.reading.remarks.summary import Remarks, combine_remarks
from minmax_cli.text import excerpt

# The blank header of a Markdown table. The match is only the header, because the rest of the
# pattern is a lookahead. The group holds the rows below the line of dashes.
BLANK_MARKDOWN_HEADER = r"""(?x)
    \A\s*\|[ |]+\n                                  # a row of blank cells,
    (?=[ ]*\|(?:[ ]*:?-+:?[ ]*\|)+[ ]*\n            # Markdown's line of dashes under it,
       ((?:[ ]*\|.*\|[ ]*(?:\n|\Z))+)\s*\Z)         # and the other rows
"""
# The patterns below find a move that is written after a board.

# "(1, 1)" or "[1,1]".
ROW_AND_COLUMN = r"[(\[][0-9]{1,2},[ ]?[0-9]{1,2}[)\]]"
# A cell's number or name: "7", "b2".
NUMBER_OR_NAME = "[A-Sa-s]?[0-9]{1,3}"
# What stands between the board and the move: an arrow, a comma, a colon or a space.
SEPARATOR = r"[ ]{0,8}(?:->|=>|→|[,;:\t ])[ ]{0,8}"
# A board of 8 to 800 characters, and then a last character that cannot be part of a separator.
BOARD_WITH_A_CLEAR_END = r".{8,800}?[^\s,;:=>-]"
# A board may also end in one or two dashes, because a dash may be an empty cell.
BOARD_ENDING_IN_DASHES = ".{8,800}?--?"
# A board and a move on one line: "X.O.X...O -> 7", "0,1,0,-1,1,0,0,0,0,7", "XO./.../... (1, 1)".
BOARD_AND_MOVE = rf"""(?x)
    (?P<board> {BOARD_WITH_A_CLEAR_END} | {BOARD_ENDING_IN_DASHES} )
    (?P<separator> {SEPARATOR} )
    (?P<move> {NUMBER_OR_NAME} | {ROW_AND_COLUMN} ) [ ]*
"""
# A board with a move such as "(1, 1)" on the line below.
BOARD_ABOVE_MOVE = rf"""(?xs)
    (?P<board> .{{8,4000}} ) (?P<separator> \n ) [ ]*
    (?P<move> {ROW_AND_COLUMN} ) [ ]*
"""


def read_board(text: str, size: Size | None) -> WrittenBoard:
    """Read one board. Raise an `InputError` if the text is not exactly one clear board."""
    unwrapped = unwrap(text)
    notes: list[str] = []
    cells_text = _without_blank_header(unwrapped.board_text, size, notes)
    cells_text, naming_of_keys = from_dictionary(cells_text, size)
    # A program may keep nine cells in a list of ten items, and leave index 0 unused.
    cells_text = without_unused_first_item(cells_text, size, notes)
    board = _read_cells(cells_text, size)
    # If a 3x3 board's last row is only spaces, pasting may have removed that row.
    if len(board.rows) == 2 and board.has_spaces_for_cells and not size:
        raise InvalidPositionError(
            "The board has two rows and its empty cells are blank, so a blank row may have been "
            "lost.\nWrite a dot for each empty cell. "
            f"If it has two rows, add --size {len(board.rows[0])}x2."
        )
    remarks = _read_remarks(unwrapped, board, notes)
    # A `Naming` says how the text numbers its cells. The default, `Naming.FROM_ONE`, counts from 1.
    # If the keys of a dictionary show another numbering, we follow the keys.
    naming = board.naming if naming_of_keys is Naming.FROM_ONE else naming_of_keys
    return WrittenBoard(
        board.rows,
        notes + board.notes,
        remarks,
        naming=naming,
        marks_are_numbers=board.marks_are_numbers,
    )


def _without_blank_header(text: str, size: Size | None, notes: list[str]) -> str:
    """Remove the blank header of a Markdown table.

    Markdown requires a header, so people often leave the header blank. But a blank header may also
    be the board's empty top row. We keep the header if the board needs exactly one more row.
    """
    match = re.match(BLANK_MARKDOWN_HEADER, text)
    if not match:
        return text
    header, body = match[0], match[1].strip("\n")
    if "---" in body:  # A line under every row makes this a drawn grid, which has no header.
        return text
    body_rows = body.count("\n") + 1
    columns = header.count("|") - 1
    expected_rows = size[1] if size else columns  # Without --size, expect a square board.
    header_is_the_missing_row = body_rows + 1 == expected_rows
    if header_is_the_missing_row:
        return text
    notes.append("Skipped the table's blank header.")
    return body


def _read_cells(text: str, size: Size | None) -> Candidate:
    """Read the text as a board, or else as a board that is followed by a move.

    A `Candidate` is one possible reading of the text as a board (see `candidates.py`).
    """
    try:
        return best_candidate(text, size)
    except InvalidPositionError:
        raise  # This error means that the whole text is a board, although an unclear board.
    except InputError:  # Any other error means that the whole text is not a board.
        if board := _board_before_a_move(text.strip("\n"), size):
            return board
        raise


def _board_before_a_move(text: str, size: Size | None) -> Candidate | None:
    """Read a board that has a move after it, as data sets often do. The move is not played."""
    parts = re.fullmatch(BOARD_AND_MOVE, text)
    # A last line such as "[1, 1]" counts as a move only if the text has no other brackets. Below
    # rows such as "[1, 0, 0]", that line would be a row with a missing cell.
    has_one_pair_of_brackets = len(re.findall(BRACKET, text)) == 2
    if not parts and has_one_pair_of_brackets:
        parts = re.fullmatch(BOARD_ABOVE_MOVE, text)
    if not parts:
        return None
    try:
        board = best_candidate(parts["board"], size)
    except InputError:
        return None
    cells, move = "".join(board.rows), parts["move"]
    if len(cells) < 9:  # The smallest board that we expect in a data set is 3x3.
        return None
    if move.isdigit() and not _may_name_an_empty_cell(int(move), cells):
        return None
    # In "0,1,0,-1,1,0,0,0,0,2" the last number may be a move, or it may be a tenth cell. We do not
    # guess. Returning None makes the caller report that the board has too many cells.
    if _looks_like_a_cell(move, cells) and not _move_is_set_apart(parts):
        return None
    return board._replace(notes=[*board.notes, f"Skipped {excerpt(move)} after the board."])


def _looks_like_a_cell(move: str, cells: str) -> bool:
    """Return whether the text of a move could also be one more cell of the board."""
    if set(cells) == {"."}:
        # An empty board may have been written as "1 2 3 4 5 6 7 8 9", which the parser turns into
        # dots. Any number after such a board looks like one more cell.
        return True
    # "." means an empty cell. A board of numbers has 0 for an empty cell, 1 for X and 2 for O.
    return cell_meaning(move) in (".", 0, 1, 2)


def _move_is_set_apart(parts: re.Match[str]) -> bool:
    """Return whether the punctuation shows where the board ends and the move begins."""
    board_ends_in_a_bracket = parts["board"].endswith(("]", ")", "}"))
    # In "0,1,0,-1,1,0,0,0,0 -> 2", the arrow differs from the commas between the cells.
    separator = parts["separator"].strip() or " "
    return board_ends_in_a_bracket or separator not in parts["board"]


def _may_name_an_empty_cell(number: int, cells: str) -> bool:
    """Return whether the number names an empty cell, counting from 0 or from 1."""
    # The cell's index is `number - 1` when counting from 1, and `number` when counting from 0.
    return "." in cells[max(number - 1, 0) : number + 1]


def _read_remarks(unwrapped: Unwrapped, board: Candidate, notes: list[str]) -> Remarks:
    """Collect what the text around the board says, and add a note for each part that is unused."""
    prose_above = unwrapped.above + unwrapped.comments
    prose_remarks = read_captions(prose_above, board.rows, unwrapped.below)
    # "O to move" sets `turn`. A weaker hint, such as "O began", sets `fallback_turn`.
    prose_says_who_moves = prose_remarks.turn or prose_remarks.fallback_turn
    if not prose_says_who_moves:
        notes += [f"Skipped the text {excerpt(text)}." for text in prose_above + unwrapped.below]
    field_remarks, skipped_fields = read_fields(unwrapped.fields, board.marks_are_numbers)
    notes += [f"Skipped the field {excerpt(field.name)}." for field in skipped_fields]
    name_remarks = read_variable_names(unwrapped.board_names)
    return combine_remarks(combine_remarks(prose_remarks, field_remarks), name_remarks)
