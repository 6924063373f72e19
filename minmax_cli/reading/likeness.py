"""Without --game, whether a text is meant as a board or as a tree."""

import re
from collections.abc import Sequence

from minmax_cli.reading.board.containers import BOARD_FIELD

NUMBER_OR_MARK = r"-?\d+(?:\.\d+)?|(?<![A-Za-z])[XOxo](?![A-Za-z])"
FLAT_LIST = r"[^][(){}]*[\[({][^][(){}]*[\])}]\s*"
LISTS_OF_NUMBERS = r"\s*[\[(][\d\s,()\[\]-]*"
USUAL_CELLS = 9
KINDS_OF_CELL = 3


def may_be_a_tree(text: str, rows: Sequence[str]) -> bool:
    """Lists of numbers that make a board may be a tree too, if the board is tiny or is numbered."""
    is_tiny = min(len(rows), len(rows[0])) < 3
    is_numbered = not "".join(rows).strip(".") and re.search("[1-9]", text) is not None
    return (is_tiny or is_numbered) and re.fullmatch(LISTS_OF_NUMBERS, text) is not None


def may_be_a_board(text: str) -> bool:
    """Whether a text that is no board may be a mistyped one, or a list of its moves."""
    if len(re.findall(BOARD_FIELD, text[:20_000])) == 1:
        return True
    cells = re.findall(NUMBER_OR_MARK, text[:20_000])
    numbers = {cell: float(each) for cell, each in enumerate(cells) if not each.isalpha()}
    if not all(number.is_integer() for number in numbers.values()):
        return False
    if all(-1 <= number <= 3 for number in numbers.values()):
        has_named_lines = len(re.findall(r"(?m)^[ \t]*[A-Za-z]\w* ?(?::|->)", text[:2000])) > 1
        return not (numbers and has_named_lines and len(numbers) < USUAL_CELLS - 1)
    are_cells = sorted(set(numbers.values()) & set(range(USUAL_CELLS + 1))) == sorted(
        numbers.values()
    )
    is_a_list_of_moves = are_cells and re.fullmatch(FLAT_LIST, text) is not None
    own = max(sum(number == cell + first for cell, number in numbers.items()) for first in (0, 1))
    is_numbered = len(cells) >= USUAL_CELLS - 1 and 2 * own > len(numbers)
    return is_a_list_of_moves or is_numbered


def looks_like_a_tree(text: str) -> bool:
    """Of a text that is neither, whether its fault as a tree is the one to tell."""
    numbers, words = (len(re.findall(each, text[:2000])) for each in (r"\d+", r"[^\W\d]+"))
    has_marks = re.search(r"""['"][XO]['"] *[,}\]]""", text[:2000])
    return bool(re.search(r"[\[({:]", text[:200])) and 2 * numbers > words and not has_marks


def is_a_row_of_leaves(text: str) -> bool:
    """Whether it is a line of numbers, of more kinds than a board has cells."""
    numbers = re.findall(r"[^\s,;]+", text[:2000])
    are_numbers = all(re.fullmatch(r"[-+]?\d*\.?\d+", number) for number in numbers[:100])
    return are_numbers and len(set(numbers)) > KINDS_OF_CELL and "\n" not in text.strip()
