"""Convert a board that a program stored in a special form into plain lists of cells.

There are two such forms:

- A dictionary from places to marks, such as `{"a1": "X", "b2": "O"}`. See `from_dictionary`.
- A list whose first item is unused, so that the cells of a 3x3 board have the indices 1 to 9. See
  `without_unused_first_item`.

`reader.py` calls both functions before it splits the text into rows. Each function rewrites the
text of its own form, and leaves any other text unchanged.
"""

import re
from collections import Counter
from collections.abc import Sequence

from minmax_cli.engine.notation import Naming
from minmax_cli.errors import Alternative, AmbiguousError, InputError
from minmax_cli.reading.board.cells import in_rows
from minmax_cli.reading.board.places import KEYPAD, Place, numbers_in, possible_places
from minmax_cli.reading.board.records import QUOTES, SIMPLE_VALUE
from minmax_cli.reading.board.symbols import BLANK, cell_meaning, has_a_word, interpret_cells
from minmax_cli.reading.options import USUAL_SIZE, Size
from minmax_cli.text import excerpt

TUPLE_KEY = r"\([^()]*\)"
AFTER_A_KEY = r"\s*(?:=>|:|=)\s*"
# One entry of a dictionary: "'a1': 'X'", "(0, 0): 1", "a1=X", "1 => 'X'". The groups are its key
# and its value.
ENTRY = rf"({SIMPLE_VALUE}|{TUPLE_KEY}){AFTER_A_KEY}({SIMPLE_VALUE})"
TEXT_WITHOUT_SQUARE_BRACKETS = r"[^][]*"
# A flat list, such as "[None, 'X', 'O']". The groups are its first item and all the other items.
FLAT_LIST = rf"\s*\[\s*({SIMPLE_VALUE})\s*,({TEXT_WITHOUT_SQUARE_BRACKETS})\]\s*"


def from_dictionary(text: str, size: Size | None) -> tuple[str, Naming]:
    """Rewrite a dictionary of cells as a list of rows. Also return how its keys name the cells.

    >>> from_dictionary("{a1: X, b2: O}", None)[0]
    "[[X,'',''],['',O,''],['','','']]"
    """
    entries = _entries(text)
    if not entries:
        return text, Naming.FROM_ONE
    keys, cells = zip(*entries, strict=True)
    size = size or _likely_size(len(entries))
    boards = [_fill_board(places, cells, size) for places in possible_places(keys, size)]
    if not boards:
        columns, height = size
        raise InputError(
            f"The keys, such as {excerpt(keys[0])}, do not each name a cell of a {columns}x{height}"
            " board.\nUse numbers, (row, column) pairs or names such as a1, or give the --size."
        )
    # There are two readings if the keys fit the board both when counted from 1 and from 0.
    if len(boards) > 1 and boards[0] != boards[1]:
        alternatives = [_alternative(board, size) for board in boards]
        raise AmbiguousError("The keys may count from 1 or from 0.", *alternatives)
    rows = [f"[{','.join(row)}]" for row in _split_into_rows(boards[0], size)]
    return f"[{','.join(rows)}]", _naming_of_keys(keys)


def _entries(text: str) -> list[tuple[str, str]]:
    """Return each key with its cell if the text is a dictionary of cells, or else []."""
    if not text.lstrip().startswith("{"):
        return []
    text_outside_entries = re.sub(ENTRY, "", text).strip("{}, \t\n")
    if text_outside_entries:
        return []
    entries = [(key.strip("'\"()"), cell) for key, cell in re.findall(ENTRY, text)]
    are_cells = all(cell_meaning(cell.strip(QUOTES)) is not None for _, cell in entries)
    return entries if are_cells else []


def _likely_size(entry_count: int) -> Size:
    """Guess the board's size: 4x4 for 16 entries, 5x5 for 25 entries, and so on.

    Any other number of entries gives 3x3, because a dictionary may omit empty cells.
    """
    side = round(entry_count**0.5)
    return (side, side) if side > 3 and side**2 == entry_count else USUAL_SIZE


def _fill_board(places: Sequence[Place], cells: Sequence[str], size: Size) -> list[str]:
    """Return every cell of the board in reading order, with an empty cell where none is given."""
    columns, height = size
    # A board may not mix two symbols such as "." and "-" for its empty cells. So reuse the
    # dictionary's own symbol, if the dictionary has one.
    #
    # We do not count 0 as such a symbol. A dictionary such as {(0, 0): 1, (1, 1): 0} leaves out its
    # empty cells, so its 0 is taken to be a player's mark.
    empty_cells = [cell for cell in cells if cell_meaning(cell.strip(QUOTES)) in (".", BLANK)]
    empty = empty_cells[0] if empty_cells else "''"
    board = [empty] * (columns * height)
    for (row, column), cell in zip(places, cells, strict=True):
        board[row * columns + column] = cell
    return board


def _split_into_rows(board: list[str], size: Size) -> list[list[str]]:
    columns = size[0]
    return [board[start : start + columns] for start in range(0, len(board), columns)]


def _naming_of_keys(keys: Sequence[str]) -> Naming:
    """Return how the keys count: FROM_ONE, FROM_ZERO, or as on a keypad (OTHER)."""
    numbers = [numbers_in(key) for key in keys]
    if numbers == KEYPAD:
        return Naming.OTHER
    return Naming.FROM_ZERO if any(0 in key_numbers for key_numbers in numbers) else Naming.FROM_ONE


def _alternative(board: list[str], size: Size) -> Alternative:
    """Return one possible reading of the board, in the form that an `AmbiguousError` shows."""
    columns = size[0]
    cells, _ = interpret_cells([cell.strip(QUOTES) for cell in board], columns)
    return Alternative(in_rows(cells, columns))


# `cell_meaning` has three results for an empty cell: BLANK for a space, "." for a symbol such as
# "-" or "None", and 0 for a zero.
EMPTY_MEANINGS = BLANK, ".", 0


def without_unused_first_item(text: str, size: Size | None, notes: list[str]) -> str:
    """Remove the first item of a list that has one more item than the board has cells.

    If the item is removed, a message that tells the user so is appended to `notes`.
    """
    size = size or USUAL_SIZE
    flat_list = re.fullmatch(FLAT_LIST, text)
    if not flat_list:
        return text
    first = flat_list[1].strip(QUOTES)
    others = [item.strip(QUOTES) for item in flat_list[2].strip().rstrip(",").split(",")]
    # An unused item is written like an empty cell, or as a word such as "unused".
    is_a_placeholder = cell_meaning(first) in EMPTY_MEANINGS or has_a_word(first)
    if len(others) != size[0] * size[1] or not is_a_placeholder:
        return text
    # A list of ten items may also be nine cells followed by the mark of the player to move.
    *middle, last = others
    # A board writes all its empty cells alike. So if the first item is an empty cell, we expect
    # the same symbol to appear again.
    first_may_be_a_cell = first in middle
    if first_may_be_a_cell and _may_be_the_mover(last, middle):
        raise AmbiguousError(
            "The first item of the list may be unused, or the last may be the turn.",
            _alternative(others, size),
            _alternative([first, *middle], size),
        )
    notes.append(f"Skipped the list's first item, {excerpt(first)}.")
    return f"[{flat_list[2]}]"


def _may_be_the_mover(item: str, cells: list[str]) -> bool:
    """Return whether an item may name the player to move.

    The player to move never has more marks than the other player.
    """
    mark = cell_meaning(item)
    if mark is None or mark in EMPTY_MEANINGS:
        return False
    meanings = map(cell_meaning, cells)
    marks = Counter(meaning for meaning in meanings if meaning not in EMPTY_MEANINGS)
    other_players_marks = marks.total() - marks[mark]
    return marks[mark] <= other_players_marks
