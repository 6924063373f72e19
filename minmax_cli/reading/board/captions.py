r"""Separate the rows of a board from its *captions*: lines of prose, such as titles or prompts.

>>> without_captions("Exercise 3\nX.O\n.X.\n..O\nYour move?")
('X.O\n.X.\n..O', ['Exercise 3'], ['Your move?'])

`is_caption` judges one line, and `without_captions` removes the captions around a whole board.
"""

import re

from minmax_cli.errors import InputError
from minmax_cli.reading.board.symbols import cell_meaning, has_a_word
from minmax_cli.reading.remarks.rules import NUMBER_LEGEND

# A letter that is set to a small number, at the end of a line: "k = 3".
LETTER_EQUALS_NUMBER = r"[A-Za-z] ?= ?-?\d{1,2}$"
# A quoted key, and a quoted value of at most one character, which end the line: `"a1": "X",`.
KEY_AND_CELL = r"""(['"]).*\1: *(['"]).?\2,?$"""
# A line that is part of a record, a list or a dictionary of cells: `{`, `[1, 0,`, `"a1": "X",`.
PIECE_OF_DATA = rf"\s*(?:\{{|\[.*,|{KEY_AND_CELL})"
# A line that ends in a colon, or a comment that begins with a capital: "Board:", "# Start".
HEADING = r"[^:]*\w:\s*|\s*(?:#+|//) [A-Z][a-z].*"
# A prompt that has no words: ">", ">>> 5", "X>".
BARE_PROMPT = r"[XO]?>{1,3}[ \d,]*"
# A stretch of a line between separators and brackets. It may be a cell or a word.
ITEM = r"[^\s|,;&/\[\](){}]+"
# A word with a colon after it, or the start of a comment: "Turn: X", "# X O".
LABEL_OR_COMMENT_SIGN = r"\w\w:|^\s*(?:#|//) "
_TEXT_WITHOUT_BRACKETS = r"[^][(){}]*"
# "(0, 1)" or "[0,1]".
_ROW_AND_COLUMN = r"[(\[]\d\d?, ?\d\d?[)\]]"
# A line such as "X played (0, 1)". The group is the text before the bracket.
ENDS_WITH_A_MOVE = rf"({_TEXT_WITHOUT_BRACKETS}){_ROW_AND_COLUMN}[.!]?\s*"


def is_caption(line: str) -> bool:
    """Return whether a line is prose, such as a title or a prompt, and not a row of a board.

    A line that has one stray word among several cells counts as a mistyped row.

    >>> is_caption("Exercise 3"), is_caption("X . O"), is_caption("X . O oops")
    (True, False, False)
    """
    if _is_part_of_a_data_structure(line):
        return False
    if (
        _is_a_legend(line)
        or re.search(LETTER_EQUALS_NUMBER, line)
        or re.fullmatch(BARE_PROMPT, line)
    ):
        return True
    if re.fullmatch(HEADING, line):
        is_a_row_label = re.fullmatch(r"\s*\w:\s*", line)  # "2:" starts a row of blank cells.
        return not is_a_row_label

    # In "X played (0, 1)", the 0 and the 1 must not be counted as two cells.
    with_move = re.fullmatch(ENDS_WITH_A_MOVE, line)
    items = re.findall(ITEM, with_move[1] if with_move else line)
    if not any(map(has_a_word, items)):
        return False
    if re.search(LABEL_OR_COMMENT_SIGN, line):  # "Turn: X O" is a caption, despite its two marks.
        return True
    cell_count = sum(cell_meaning(item) is not None for item in items)
    is_mostly_cells = cell_count > len(items) / 2
    return not is_mostly_cells


def _is_part_of_a_data_structure(line: str) -> bool:
    """Return whether a line belongs to a list or a record that takes several lines."""
    opened = line.count("[") + line.count("{")
    closed = line.count("]") + line.count("}")
    opens_a_lisp_form = re.match(r"\(\w[^)]*$", line)  # For example, "(define board".
    return bool(opened != closed or opens_a_lisp_form or re.match(PIECE_OF_DATA, line))


def _is_a_legend(line: str) -> bool:
    """Return whether a line says which number stands for which mark, as "1 = X, 2 = O" does."""
    entry_count = len(re.findall(NUMBER_LEGEND, line, re.IGNORECASE))
    if entry_count == 1:
        # The single entry "1: X" could be row 1 of the board. So we also require a comment sign.
        return line.startswith(("# ", "// "))
    return entry_count in (2, 3)  # A legend lists X and O, and perhaps the empty cell.


MAX_LINES = 500
# A title and a board on one line: "Board: X.O/.X./..O".
TITLE_AND_BOARD = r"\s*([^\n:]*:) ?([^\n]+)\s*"
# The characters that may stand between the cells of a row.
SEPARATORS = " \t|,;&"


def without_captions(text: str) -> tuple[str, list[str], list[str]]:
    """Return the board, the captions above it and the captions below it.

    A line of prose between two rows stays in the board, where it will later cause an error.
    """
    lines = text.removesuffix("\n").split("\n")
    if len(lines) > MAX_LINES:
        raise InputError(
            f"The input has more than {MAX_LINES} lines, which is too many for one board.\n"
            "For a file with one position on each line, use `value --batch`."
        )
    caption_indexes = {index for index, line in enumerate(lines) if is_caption(line)}
    row_indexes = [
        index for index, line in enumerate(lines) if line and index not in caption_indexes
    ]
    if not row_indexes:  # Every line looks like prose. The board may be on the title's line.
        if titled := re.fullmatch(TITLE_AND_BOARD, text):
            title, board = titled.groups()
            return board, [title], []
        return "\n".join(lines), [], []

    top, bottom = row_indexes[0], row_indexes[-1]
    kept, above, below = [], [], []
    for index, line in enumerate(lines):
        is_between_rows = top < index < bottom
        if index not in caption_indexes or is_between_rows or _is_shaped_like(line, lines[top]):
            kept.append(line)
        elif index < top:
            above.append(line.strip(" \t,;"))
        else:
            below.append(line.strip(" \t,;"))
    return "\n".join(kept), above, below


def _is_shaped_like(line: str, row: str) -> bool:
    """Return whether a line that looks like prose is really a row with unknown marks.

    An example is "ABA" below the row "X.O". Such a line has its separators in the same places as
    `row`. The line has at most three different symbols, because a cell is X, O or empty. The line
    also repeats a symbol, unlike a short word such as "End".
    """
    has_same_layout = [char in SEPARATORS for char in line] == [char in SEPARATORS for char in row]
    symbols = [char for char in line if char not in SEPARATORS]
    kinds = len(set(symbols))
    repeats_a_symbol = kinds < len(symbols)
    may_be_a_prompt = ">" in symbols  # For example, ">>>".
    return has_same_layout and kinds <= 3 and repeats_a_symbol and not may_be_a_prompt
