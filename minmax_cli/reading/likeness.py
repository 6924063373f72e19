"""Whether a text that was refused as a board may still have been meant as one."""

import re

NUMBER = r"-?\d+(?:\.\d+)?"
MARK = r"(?<![A-Za-z])[XOxo]+(?![A-Za-z])"
FLAT_LIST = r"[^][(){}]*[\[({][^][(){}]*[\])}]\s*"
USUAL_CELLS = 9


def may_be_a_board(text: str) -> bool:
    """Marks, small numbers, cells that hold their own numbers and lists of moves all may."""
    if re.search(MARK, text):
        return True
    numbers = [float(number) for number in re.findall(NUMBER, text)]
    if not all(number.is_integer() for number in numbers):
        return False
    if all(-1 <= number <= 3 for number in numbers):
        return True
    are_cells = len(set(numbers)) == len(numbers) and set(numbers) <= set(range(USUAL_CELLS + 1))
    is_a_list_of_moves = are_cells and re.fullmatch(FLAT_LIST, text) is not None
    own_numbers = max(
        sum(number == cell for cell, number in enumerate(numbers, first)) for first in (0, 1)
    )
    is_numbered = len(numbers) >= USUAL_CELLS - 1 and 2 * own_numbers > len(numbers)
    return is_a_list_of_moves or is_numbered
