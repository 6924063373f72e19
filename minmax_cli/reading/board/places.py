"""Where on a board a dictionary's keys, or a table's columns, put their cells."""

import re
from collections.abc import Sequence

from minmax_cli.reading.board.cells import COLUMN_LETTERS
from minmax_cli.reading.options import USUAL_SIZE, Size
from minmax_cli.reading.words import words_in

KEYPAD = [(7,), (8,), (9,), (4,), (5,), (6,), (1,), (2,), (3,)]
MIDDLE = "m", "mid", "middle", "c", "center", "centre"
ROWS = (
    dict.fromkeys(["t", "top", "u", "up", "upper"], 0)
    | dict.fromkeys(MIDDLE, 1)
    | dict.fromkeys(["b", "bot", "bottom", "low", "lower"], 2)
)
COLUMNS = dict.fromkeys(["l", "left"], 0) | dict.fromkeys(MIDDLE, 1) | {"r": 2, "right": 2}
FILLERS = "square", "cell", "corner"
COLUMN_FIRST = r"(?i).*(?<![a-z])(?:x\D?\d+\D?y|c(?:ol)?\D?\d+\D?r(?:ow)?)\D?\d+"

Place = tuple[int, int]  # a row and a column


def placings(keys: Sequence[str], size: Size) -> list[list[Place]]:
    """Each way in which the keys name different cells of the board.

    >>> placings(["b1", "a3"], (3, 3))
    [[(0, 1), (2, 0)]]
    >>> len(placings(["4", "5"], (3, 3)))  # from 0, and from 1
    2
    """
    columns, height = size
    found = [_by_words(keys)] if size == USUAL_SIZE else []
    found += [_by_names(keys)] if _are_cell_names(keys, size) else _by_numbers(keys, columns)
    return [
        places
        for places in found
        if len(set(places)) == len(keys)
        and all(0 <= row < height and 0 <= column < columns for row, column in places)
    ]


def shape_of(key: str) -> str:
    """What the keys of one board have in common, as c1 and c2 do, or a1 and b2."""
    if _by_words([key]):
        return "words"
    return re.sub(r"\d+", "#", re.sub(r"^[a-z](?=\d+$)", "@", key.lower()))


def numbers_in(key: str) -> tuple[int, ...]:
    return tuple(map(int, re.findall("[0-9]{1,4}", key)))


def _are_cell_names(keys: Sequence[str], size: Size) -> bool:
    """A whole board whose keys share a letter, as c1 to c9 do, is numbered."""
    is_numbered = len({key[:1].lower() for key in keys}) == 1 and len(keys) > size[1]
    return all(re.fullmatch("[a-zA-Z][0-9]{1,2}", key) for key in keys) and not is_numbered


def _by_names(keys: Sequence[str]) -> list[Place]:
    return [(int(key[1:]) - 1, COLUMN_LETTERS.index(key[0].lower())) for key in keys]


def _by_numbers(keys: Sequence[str], columns: int) -> list[list[Place]]:
    """Keys such as 5, cell_5, (1, 1) or r1c1."""
    if len(set(map(shape_of, keys))) > 1:
        return []
    numbers = list(map(numbers_in, keys))
    if numbers == KEYPAD:
        return [[divmod(cell, columns) for cell in range(len(keys))]]
    if all(re.fullmatch(r"\D*\d\d", key) for key in keys) and len(keys) == columns**2 < 100:
        in_one_run = max(numbers)[0] - min(numbers)[0] < len(keys)
        numbers = numbers if in_one_run else [divmod(number, 10) for (number,) in numbers]
    if len(numbers[0]) == 1:
        return [[divmod(number - first, columns) for (number,) in numbers] for first in (1, 0)]
    if len(numbers[0]) != 2:
        return []
    pairs = [pair[::-1] for pair in numbers] if re.fullmatch(COLUMN_FIRST, keys[0]) else numbers
    return [[(row - first, column - first) for row, column in pairs] for first in (1, 0)]


def _by_words(keys: Sequence[str]) -> list[Place]:
    """Keys such as top-L, TL, lowerRight or center."""
    places = []
    for key in keys:
        words = list(key.lower()) if len(key) == 2 else words_in(key)
        words = [word for word in words if word not in FILLERS]
        words = 2 * words if len(words) == 1 and words[0] in MIDDLE[1:] and key[1:] else words
        if len(words) != 2 or words[0] not in ROWS or words[1] not in COLUMNS or numbers_in(key):
            return []
        places.append((ROWS[words[0]], COLUMNS[words[1]]))
    return places
