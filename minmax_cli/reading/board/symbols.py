"""Decide what the symbols in a board's cells mean."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from minmax_cli.engine.notation import Naming
from minmax_cli.errors import InputError
from minmax_cli.reading.board.cells import cell_name
from minmax_cli.text import either, excerpt

BLANK = ""
NOTHING = "␀"  # stands for a quoted blank, which must not be mistaken for spacing

# The Cyrillic and Greek letters that look like ours are here too.
MARKS = dict.fromkeys("x×✕✖✗✘❌❎╳хχ", "X") | dict.fromkeys("o○◯〇⭕⚪🅾оο", "O")
MARKS |= {"cross": "X", "nought": "O", "naught": "O", "circle": "O"}
LOST = "?"  # what a spreadsheet saves in place of a mark that it cannot encode
EMPTIES = {
    *"be.-_#+·•∙⋅*?~□☐▢◻◼◽◾▫▪⬜⬛🔲🔳➖",
    "none",
    "null",
    "nil",
    "nan",
    "empty",
    "blank",
    "free",
    "nothing",
    "undefined",
}
AS_MARKS = {1, -1, 2}
NUMBER = r"([+-]?[0-9]{1,3})(?:\.0*)?(?:e[+-]?0+)?"


@lru_cache(maxsize=256)
def meaning(symbol: str) -> str | int | None:
    """X, O, "." for a sign of emptiness, BLANK or a number. None if it can be no cell."""
    word = symbol.lower()
    if word in (BLANK, NOTHING):
        return BLANK
    if word in EMPTIES:
        return "."
    if word in MARKS:
        return MARKS[word]
    number = re.fullmatch(NUMBER, word)
    return int(number[1]) if number else None


def is_word(text: str) -> bool:
    """Whether the text is prose: a row of cells, even one with a typo, is not."""
    words = [word for word in re.findall(r"[^\W\d_]+", text) if meaning(word) is None]
    return any(sum(meaning(letter) is None for letter in word) >= 2 for word in words)


def interpret(symbols: Sequence[str], columns: int) -> tuple[str, Naming]:
    """The cells as X, O and ".", and how the empty ones are numbered if they are.

    >>> interpret(["1", "0", "-1", "0"], 2)[0]
    'X.O.'
    """
    cells = list(map(meaning, symbols))
    if None in cells:
        cause = "is not a mark.\nUse X, O, and a dot for an empty cell."
        raise _refusal(symbols, cells.index(None), columns, cause)
    _check_signs_of_emptiness(symbols, columns)
    naming = Naming.OURS
    lettered = "X" in cells or "O" in cells
    if "." not in cells and BLANK not in cells:
        numbered, naming = _own_numbers(_numbers(cells), lettered, columns, len(cells))
        for cell in numbered:
            cells[cell] = "."

    numbers = _numbers(cells)
    for cell, number in numbers.items():
        if number != 0 and (lettered or number not in AS_MARKS):
            cause = (
                "is neither a mark nor the cell's own number.\n"
                "Write marks as X and O, 1 and -1, or 1 and 2. For payoffs, add --game tree."
            )
            raise _refusal(symbols, cell, columns, cause)
    marks = _marks_of_numbers(set(numbers.values()), has_empties="." in cells or BLANK in cells)
    return "".join(marks.get(c, ".") if isinstance(c, int) else c or "." for c in cells), naming


def _refusal(symbols: Sequence[str], cell: int, columns: int, cause: str) -> InputError:
    return InputError(f"{excerpt(symbols[cell])}, at {cell_name(cell, columns)}, {cause}")


def _numbers(cells: Sequence[str | int | None]) -> dict[int, int]:
    return {cell: number for cell, number in enumerate(cells) if isinstance(number, int)}


def _check_signs_of_emptiness(symbols: Sequence[str], columns: int) -> None:
    """People mark empty cells in one way, so a second sign is more likely a mark."""
    empties = [symbol for symbol in symbols if meaning(symbol) in (".", BLANK)]
    signs = Counter(symbol.lower().replace(NOTHING, BLANK) for symbol in empties)
    if len(signs) > 1 or signs[LOST] == len(symbols):
        rarest = min(filter(None, signs), key=signs.__getitem__)
        cause = "could be a mark or an empty cell.\nUse X, O, and one sign for an empty cell."
        raise _refusal(
            symbols, [symbol.lower() for symbol in symbols].index(rarest), columns, cause
        )


def _marks_of_numbers(numbers: set[int], has_empties: bool) -> dict[int, str]:
    """1 is X and the other number is O. So is a 0, where the empty cells have another sign."""
    usual = {1: "X", 2: "O", -1: "O"}
    marks = {number: mark for number, mark in usual.items() if number in numbers}
    if has_empties and 0 in numbers:
        marks[0] = "O"
    if list(marks.values()).count("O") > 1:
        raise InputError(
            f"The board has three kinds of mark: {either(map(str, marks), 'and')}.\n"
            "Use 1 for X, either -1 or 2 for O, and one symbol for the empty cells."
        )
    return marks


def _own_numbers(
    numbers: dict[int, int], lettered: bool, columns: int, size: int
) -> tuple[list[int], Naming]:
    """The cells that hold their own number, if all the numbers but a typed 0 are such."""
    keypad = [size - columns - cell + 2 * (cell % columns) + 1 for cell in range(size)]
    numberings = {Naming.OURS: range(1, size + 1), Naming.FROM_ZERO: range(size)}
    for naming, numbering in (numberings | {Naming.OTHER: keypad}).items():
        own = [cell for cell, number in numbers.items() if number == numbering[cell]]
        others = {number for cell, number in numbers.items() if number != numbering[cell]}
        if any(numbers[cell] for cell in own) and others <= ({0} if lettered else set()):
            return own, naming
    return [], Naming.OURS
