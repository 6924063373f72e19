r"""Separate a board from the text around it.

A pasted board may come with *captions* (lines of prose above or below it, such as a title or a
prompt), or with comments in source code. It may also be one field of a *record*, such as
{"board": "X.O/.X./..O", "turn": "X"}. `board/reader.py` reads the cells from the board. It passes
the surrounding text to `reading/remarks/`, because that text may say whose turn it is.

>>> unwrapped = unwrap("Exercise 3\nX.O/.X./..O  # a draw")
>>> unwrapped.board_text, unwrapped.above, unwrapped.comments
('X.O/.X./..O', ['Exercise 3'], ['a draw'])
"""

import re
from typing import NamedTuple

from minmax_cli.reading.board.captions import LETTER_EQUALS_NUMBER, without_captions
from minmax_cli.reading.board.markup import ASSIGNMENT, without_cell_types, without_markup
from minmax_cli.reading.board.records import from_record
from minmax_cli.reading.board.symbols import cell_meaning, has_a_word
from minmax_cli.reading.pasted import clean_pasted_text, normalize_typography
from minmax_cli.reading.remarks.reader import Field
from minmax_cli.reading.remarks.rules import NUMBER_LEGEND

# Box-drawing characters are replaced by ASCII: junctions by "+", vertical bars by "|", and all the
# others by "=".
BOX_DRAWING = str.maketrans(
    {chr(code): "=" for code in range(0x2500, 0x2571)}
    | dict.fromkeys("┬┼┴╦╬╩┳╋┻╤╪╧", "+")
    | dict.fromkeys("│┃║╎╏┆┇┊┋¦‖", "|")
)
# A comment after some code: "# top row", "// top row", "<-- top row". The group is its text.
COMMENT_AFTER_CODE = r"(?<=\S)[ \t]{1,80}(?://|#|<-+) (.*)$"
# "/* top row */". The group is its text.
BLOCK_COMMENT = r"/\* ?([^*\n]{1,200}?) ?\*/"
COMMENT = f"(?m){COMMENT_AFTER_CODE}|{BLOCK_COMMENT}"
_QUOTE = r"""["']"""
_START_OF_LIST_OR_STRING = r"""[\["']"""
# A quoted key whose value may be a board: `"board": [`. The group is the key.
KEY_OF_A_LIST_OR_STRING = rf"{_QUOTE}([\w ]{{1,40}}){_QUOTE}\s*:\s*{_START_OF_LIST_OR_STRING}"


class Unwrapped(NamedTuple):
    """The text of a board alone, and everything that stood around it."""

    board_text: str
    above: list[str]  # the captions above the board
    below: list[str]  # the captions below the board
    comments: list[str]
    fields: list[Field]  # the other fields of a record, or the other variables of a program
    #: The variable or the key that holds the board. A name such as `o_to_move` says who moves.
    board_names: list[str]


def unwrap(text: str) -> Unwrapped:
    """Split a pasted text into the board and the things around it."""
    text = normalize_typography(clean_pasted_text(text, fence_replacement=""))
    text = text.translate(BOX_DRAWING)
    text = without_cell_types(text)  # For example, `Some(X)` and `Cell::X` both become X.
    text, comments = _without_comments(text)
    # The keys are collected first, because `from_record` removes the board's key from the text.
    keys = re.findall(KEY_OF_A_LIST_OR_STRING, text)
    text, fields, other_text = from_record(text)
    field_names = {field.name for field in fields}
    # A name that does not belong to one of the other fields must be the name of the board itself.
    names = [name for name in keys + re.findall(ASSIGNMENT, text) if name not in field_names]
    board, above, below = without_captions(without_markup(text))
    # Any text of a record that is not a field, such as the record's title, counts as a caption.
    above = other_text + above
    return Unwrapped(_without_unused_columns(board), above, below, comments, fields, names)


def _without_comments(text: str) -> tuple[str, list[str]]:
    """Remove the comments, and return them too.

    The "#" in "X # O" is an empty cell, and does not start a comment. So we require a comment to
    contain a word, or a setting such as "k = 3" or "1 = X".
    """
    comments = []

    def take_comment(match: re.Match[str]) -> str:
        comment = "".join(match.groups(default=""))  # Only one of the groups is filled.
        is_a_setting = re.search(f"{NUMBER_LEGEND}|{LETTER_EQUALS_NUMBER}", comment, re.IGNORECASE)
        if not (has_a_word(comment) or is_a_setting):
            return match[0]
        comments.append(comment)
        return ""

    text = re.sub(COMMENT, take_comment, text)
    return text, comments


def _without_unused_columns(board: str) -> str:
    """Remove the delimiters that a spreadsheet adds to the end of every line.

    In "X,.,O,," the last two entries are unused columns. We can be sure of that only when the empty
    cells have a symbol, such as ".". Otherwise a blank entry may be an empty cell.
    """
    lines = board.split("\n")
    entries = {entry.strip() for entry in re.split("[,;\t\n]", board)}
    # An entry may be one cell, such as "-", or a whole row, such as "X.O".
    empty_cells_have_a_symbol = any(
        cell_meaning(entry) == "." or "." in entry for entry in entries if not has_a_word(entry)
    )
    is_padded = all(line.endswith((",,", ";;", "\t\t")) for line in lines if line)
    if empty_cells_have_a_symbol and is_padded:
        return "\n".join(line.rstrip(",;\t") for line in lines)
    return board
