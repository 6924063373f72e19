"""Work out which cell a dictionary's key, or the name of a table's column, refers to.

A key may be a cell's name (`b2`), a number (`5`, `cell_5`), a row and a column (`(1, 1)`, `r1c1`)
or words (`top-left`, `TL`). `containers.py` uses this module for a dictionary of cells, and the
batch reader uses it for a header.
"""

import re
from collections.abc import Sequence

from minmax_cli.reading.board.cells import COLUMN_LETTERS
from minmax_cli.reading.options import USUAL_SIZE, Size
from minmax_cli.reading.words import words_in

Place = tuple[int, int]  # A row and a column, both counted from 0.

# Some programs number the cells like a numeric keypad, with 7 at the top left. Each number is in a
# tuple here, because we compare this list with the results of `numbers_in`, which are tuples.
KEYPAD = [(7,), (8,), (9,), (4,), (5,), (6,), (1,), (2,), (3,)]
# One of these words is enough to name the centre cell, as in "center" or "mid-square".
CENTRE_CELL_WORDS = "mid", "middle", "c", "center", "centre"
# These words name the middle row or the middle column, as in "top-M".
MIDDLE_WORDS = "m", *CENTRE_CELL_WORDS
ROWS_BY_WORD = {
    **dict.fromkeys(["t", "top", "u", "up", "upper"], 0),
    **dict.fromkeys(MIDDLE_WORDS, 1),
    **dict.fromkeys(["b", "bot", "bottom", "low", "lower"], 2),
}
COLUMNS_BY_WORD = {
    **dict.fromkeys(["l", "left"], 0),
    **dict.fromkeys(MIDDLE_WORDS, 1),
    **dict.fromkeys(["r", "right"], 2),
}
# These words add nothing to a key such as "top-left-square".
IGNORED_WORDS = "square", "cell", "corner"
# A cell's name: "b2".
CELL_NAME = "[a-zA-Z][0-9]{1,2}"
X_THEN_Y = r"x\D?\d+\D?y\D?\d+"  # "x0_y2"
COL_THEN_ROW = r"c(?:ol)?\D?\d+\D?r(?:ow)?\D?\d+"  # "col1row2", "c1r2"
# A key that gives the column before the row: "x0_y2", "col1row2", "cell_c1r2".
COLUMN_FIRST = rf"(?i).*(?<![a-z])(?:{X_THEN_Y}|{COL_THEN_ROW})"


def possible_places(keys: Sequence[str], size: Size) -> list[list[Place]]:
    """Return each way to read the keys so that they all refer to different cells of the board.

    >>> possible_places(["b1", "a3"], (3, 3))
    [[(0, 1), (2, 0)]]
    >>> possible_places(["4", "5"], (3, 3))  # The numbers may count from 1 or from 0.
    [[(1, 0), (1, 1)], [(1, 1), (1, 2)]]
    """
    width, height = size
    readings = []
    if size == USUAL_SIZE:  # Words such as "top-left" can name the cells of only a 3x3 board.
        readings.append(_places_by_words(keys))
    if _are_cell_names(keys, height):
        readings.append([_place_of_cell_name(key) for key in keys])
    else:
        readings += _places_by_numbers(keys, width)

    def fits_the_board(places: list[Place]) -> bool:
        are_different = len(set(places)) == len(keys)
        are_on_the_board = all(0 <= row < height and 0 <= col < width for row, col in places)
        return are_different and are_on_the_board

    return [places for places in readings if fits_the_board(places)]


def key_form(key: str) -> str:
    """Return the form of a key, with "#" for a number and "@" for a column's letter.

    All the keys of one board have the same form.

    >>> key_form("cell_1"), key_form("cell_9"), key_form("b2"), key_form("top-left")
    ('cell_#', 'cell_#', '@#', 'words')
    """
    if _places_by_words([key]):
        return "words"
    without_column_letter = re.sub(r"^[a-z](?=\d+$)", "@", key.lower())
    return re.sub(r"\d+", "#", without_column_letter)


def numbers_in(key: str) -> tuple[int, ...]:
    """Return the numbers in a key, such as (1, 2) for "row1_col2"."""
    return tuple(map(int, re.findall("[0-9]{1,4}", key)))


def _are_cell_names(keys: Sequence[str], height: int) -> bool:
    """Return whether the keys are names such as a1, in which the letter gives the column."""
    share_a_letter = len({key[:1].lower() for key in keys}) == 1
    if share_a_letter and len(keys) > height:
        # The keys c1 to c9 are too many for column c of a 3x3 board. They number the cells instead.
        return False
    return all(re.fullmatch(CELL_NAME, key) for key in keys)


def _place_of_cell_name(name: str) -> Place:
    return int(name[1:]) - 1, COLUMN_LETTERS.index(name[0].lower())


def _places_by_numbers(keys: Sequence[str], width: int) -> list[list[Place]]:
    """Return the possible readings of keys such as 5, cell_5, (1, 1) or r1c1.

    There are usually two readings: one that counts from 1, and then one that counts from 0.
    """
    if len(set(map(key_form, keys))) > 1:
        return []
    numbers = [numbers_in(key) for key in keys]
    if numbers == KEYPAD:
        # The keys 7, 8, 9, 4, ... list a keypad from its top left. So we ignore their numbers, and
        # take the cells in the order of the keys.
        return [[divmod(cell, width) for cell in range(len(keys))]]
    if _are_joined_pairs(keys, numbers, width):
        # For example, 23 becomes (2, 3).
        numbers = [divmod(number, 10) for (number,) in numbers]
    if len(numbers[0]) == 1:  # Each key is the number of a cell.
        return [[divmod(number - base, width) for (number,) in numbers] for base in (1, 0)]
    if len(numbers[0]) != 2:  # Otherwise each key must be a row and a column.
        return []
    if re.fullmatch(COLUMN_FIRST, keys[0]):
        numbers = [(row, column) for column, row in numbers]
    return [[(row - base, column - base) for row, column in numbers] for base in (1, 0)]


def _are_joined_pairs(keys: Sequence[str], numbers: list[tuple[int, ...]], width: int) -> bool:
    """Return whether keys such as sq11 to sq33 give a row and a column as two adjacent digits."""
    is_a_whole_board = len(keys) == width**2 and width < 10
    if not is_a_whole_board or not all(re.fullmatch(r"\D*\d\d", key) for key in keys):
        return False
    values = [number for (number,) in numbers]
    # Consecutive keys, such as 01 to 09, are the numbers of the cells instead.
    are_consecutive = max(values) - min(values) < len(keys)
    return not are_consecutive


def _places_by_words(keys: Sequence[str]) -> list[Place]:
    """Read keys such as top-L, TL, lowerRight or center. Return [] if any key is something else."""
    places = []
    for key in keys:
        if len(key) == 1:  # One letter cannot give both a row and a column.
            return []
        is_two_initials = len(key) == 2  # For example, "TL" is "top" and "left".
        words = list(key.lower()) if is_two_initials else words_in(key)
        words = [word for word in words if word not in IGNORED_WORDS]
        if len(words) == 1 and words[0] in CENTRE_CELL_WORDS:
            words = ["middle", "middle"]
        if len(words) != 2 or numbers_in(key):
            return []
        row_word, column_word = words
        if row_word not in ROWS_BY_WORD or column_word not in COLUMNS_BY_WORD:
            return []
        places.append((ROWS_BY_WORD[row_word], COLUMNS_BY_WORD[column_word]))
    return places
