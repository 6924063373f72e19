"""Decide what the symbol in each cell of a board means.

`cell_meaning` looks at one symbol, such as "x", "❌" or "None". A number cannot be understood
alone: a 2 may be the mark O, or the second cell's own number, which a program prints while that
cell is empty. So `candidates.py` calls `interpret_cells`, which looks at the whole board.

A 0 is normally an empty cell. But if the board shows its empty cells in another way, as `X.0` does,
we read a 0 as the letter O.
"""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from minmax_cli.engine.notation import Naming
from minmax_cli.errors import InputError
from minmax_cli.reading.board.cells import cell_name
from minmax_cli.text import excerpt, join_words

# A cell that has nothing in it, or only spaces. We keep a blank apart from a symbol such as ".",
# because a blank may turn out to be spacing and not a cell.
BLANK = ""
# Before a text is split into cells, each quoted blank such as ' ' is replaced by this character, so
# that the cell is not mistaken for spacing.
QUOTED_BLANK = "␀"

# The symbols are in lower case. They include the Cyrillic and Greek letters that look like x and o.
MARKS_BY_SYMBOL = {
    **dict.fromkeys([*"x×✕✖✗✘❌❎╳хχ", "cross"], "X"),
    **dict.fromkeys([*"o○◯〇⭕⚪🅾оο", "nought", "naught", "circle"], "O"),
}
# The letters b and e stand for "blank" and "empty".
EMPTY_SYMBOLS = {
    *"be.-_#+·•∙⋅*?~□☐▢◻◼◽◾▫▪⬜⬛🔲🔳➖",
    *["none", "null", "nil", "nan", "empty", "blank", "free", "nothing", "undefined"],
}
# A spreadsheet saves this in place of any character that it cannot encode.
LOST_CHARACTER = "?"
MARKS_BY_NUMBER = {1: "X", 2: "O", -1: "O"}
# A small whole number, which NumPy may print as "1." or "1.0e+00".
SIGN_AND_DIGITS = "[+-]?[0-9]{1,3}"
ZERO_FRACTION = r"\.0*"
ZERO_EXPONENT = "e[+-]?0+"
WHOLE_NUMBER = f"({SIGN_AND_DIGITS})(?:{ZERO_FRACTION})?(?:{ZERO_EXPONENT})?"
# Letters of any alphabet. These are the characters of \w, apart from digits and the underscore.
RUN_OF_LETTERS = r"[^\W\d_]+"


@lru_cache(maxsize=256)
def cell_meaning(symbol: str) -> str | int | None:
    """Return "X", "O", "." for an empty cell, BLANK or a number. Return None for other text.

    >>> cell_meaning("❌"), cell_meaning("None"), cell_meaning("-1.0"), cell_meaning("hello")
    ('X', '.', -1, None)
    """
    word = symbol.lower()
    if word in (BLANK, QUOTED_BLANK):
        return BLANK
    if word in EMPTY_SYMBOLS:
        return "."
    if word in MARKS_BY_SYMBOL:
        return MARKS_BY_SYMBOL[word]
    number = re.fullmatch(WHOLE_NUMBER, word)
    return int(number[1]) if number else None


def has_a_word(text: str) -> bool:
    """Return whether the text has a real word, and not only cells.

    A run of letters is a word if at least two of its letters cannot be cells. One such letter is
    more likely a typing mistake in a row.

    >>> has_a_word("Exercise 3"), has_a_word("XOQ"), has_a_word("None")
    (True, False, False)
    """
    for word in re.findall(RUN_OF_LETTERS, text):
        if cell_meaning(word) is None and sum(cell_meaning(letter) is None for letter in word) >= 2:
            return True
    return False


def interpret_cells(symbols: Sequence[str], columns: int) -> tuple[str, Naming]:
    """Return the cells as a string of X, O and ".", and the way that the board numbers its cells.

    The second result matters only for a board whose empty cells show their own numbers. The default
    is `Naming.FROM_ONE`, which counts from 1.

    >>> interpret_cells(["1", "0", "-1", "0"], 2)[0]
    'X.O.'
    """
    meanings = [cell_meaning(symbol) for symbol in symbols]
    if None in meanings:
        complaint = "is not a mark.\nUse X, O, and a dot for an empty cell."
        raise _error_at_cell(symbols, meanings.index(None), columns, complaint)
    _check_one_symbol_for_empty(symbols, columns)

    has_x_or_o = "X" in meanings or "O" in meanings
    naming = Naming.FROM_ONE
    if "." not in meanings and BLANK not in meanings:
        # No symbol marks the empty cells, so they may show their own numbers instead.
        numbered_cells, naming = _find_numbered_cells(meanings, has_x_or_o, columns)
        for cell in numbered_cells:
            meanings[cell] = "."

    numbers = _numbers_by_cell(meanings)
    for cell, number in numbers.items():
        # A 0 is always allowed, because it is an empty cell or a mistyped O. The numbers 1, 2 and
        # -1 are allowed as marks, but only on a board that does not also write a mark as X or O.
        stands_for_a_mark = number in MARKS_BY_NUMBER and not has_x_or_o
        if number != 0 and not stands_for_a_mark:
            complaint = (
                "is neither a mark nor the cell's own number.\n"
                "Write marks as X and O, 1 and -1, or 1 and 2. For payoffs, add --game tree."
            )
            raise _error_at_cell(symbols, cell, columns, complaint)
    has_empty_cells = "." in meanings or BLANK in meanings
    marks = _assign_marks(set(numbers.values()), has_empty_cells)

    board = ""
    for content in meanings:
        if isinstance(content, int):
            # The only number that may have no mark is 0, which is then an empty cell.
            board += marks.get(content, ".")
        elif content in ("X", "O"):
            board += content
        else:
            board += "."
    return board, naming


def _error_at_cell(symbols: Sequence[str], cell: int, columns: int, complaint: str) -> InputError:
    return InputError(f"{excerpt(symbols[cell])}, at {cell_name(cell, columns)}, {complaint}")


def _numbers_by_cell(meanings: Sequence[str | int | None]) -> dict[int, int]:
    return {cell: number for cell, number in enumerate(meanings) if isinstance(number, int)}


def _check_one_symbol_for_empty(symbols: Sequence[str], columns: int) -> None:
    """Raise an error if two different symbols both seem to mean an empty cell.

    People write all their empty cells in one way, so the rarer symbol is more likely a mark.
    A board of only question marks is rejected too. It probably had marks such as ❌, which a
    spreadsheet replaced when it saved the file.
    """
    lowered = [symbol.lower().replace(QUOTED_BLANK, BLANK) for symbol in symbols]
    counts = Counter(symbol for symbol in lowered if cell_meaning(symbol) in (".", BLANK))
    has_only_question_marks = counts[LOST_CHARACTER] == len(symbols)
    if len(counts) > 1 or has_only_question_marks:
        # The error quotes the symbol that may be a mark. A blank cannot be that symbol.
        visible = [symbol for symbol in counts if symbol != BLANK]
        rarest = min(visible, key=lambda symbol: counts[symbol])
        complaint = (
            "could be a mark or an empty cell.\nUse X, O, and the same symbol for every empty cell."
        )
        raise _error_at_cell(symbols, lowered.index(rarest), columns, complaint)


def _assign_marks(numbers: set[int], has_empty_cells: bool) -> dict[int, str]:
    """Return the mark that each number stands for: 1 is X, and -1 or 2 is O.

    A 0 is normally an empty cell. If another symbol marks the empty cells, a 0 is the letter O.
    """
    marks = {number: mark for number, mark in MARKS_BY_NUMBER.items() if number in numbers}
    if has_empty_cells and 0 in numbers:
        marks[0] = "O"
    if list(marks.values()).count("O") > 1:
        raise InputError(
            f"The board has three kinds of mark: {join_words(map(str, marks), 'and')}.\n"
            "Use 1 for X, either -1 or 2 for O, and one symbol for the empty cells."
        )
    return marks


def _find_numbered_cells(
    meanings: Sequence[str | int | None], has_x_or_o: bool, columns: int
) -> tuple[list[int], Naming]:
    """Find the empty cells that show their own number, and the numbering that they follow.

    In "X 2 3 / 4 O 6 / 7 8 9", every number stands for an empty cell.

    The cells may be numbered from 1, from 0, or as on a keypad, where 1 is at the bottom left.
    Every number must fit the numbering. There is one exception: on a board with the letter X or O,
    a 0 may be a mistyped O.
    """
    numbers, cell_count = _numbers_by_cell(meanings), len(meanings)
    # On a 3x3 board, the keypad is 7 8 9, 4 5 6, 1 2 3. Its rows have the offsets 6, 3 and 0.
    row_offsets = range(cell_count - columns, -1, -columns)
    keypad = [offset + column + 1 for offset in row_offsets for column in range(columns)]
    numberings: dict[Naming, Sequence[int]] = {
        Naming.FROM_ONE: range(1, cell_count + 1),  # This program counts from 1, at the top left.
        Naming.FROM_ZERO: range(cell_count),
        Naming.OTHER: keypad,  # `OTHER` stands for any numbering in a different order from ours.
    }
    allowed_misfits = {0} if has_x_or_o else set()
    for naming, numbering in numberings.items():
        fitting = [cell for cell, number in numbers.items() if number == numbering[cell]]
        misfits = {number for cell, number in numbers.items() if number != numbering[cell]}
        # Many boards write an empty cell as 0, and a 0 in the first cell happens to fit the
        # numbering from 0. So that fit alone is no evidence that the cells are numbered.
        has_evidence = any(numbers[cell] != 0 for cell in fitting)
        if has_evidence and misfits <= allowed_misfits:
            return fitting, naming
    return [], Naming.FROM_ONE
