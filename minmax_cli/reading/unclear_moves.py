"""Reject a list of moves whose numbers could be read in more than one way.

A list that a program printed may hold other numbers besides the moves. For example:

    b2,1,c3,0       The 1 and the 0 may be cells, or they may be scores.
    0,2,1 1,3,1     Each group of three may be a player, a move and a score.
    7: 5 1 9        The 7 may be a move, or it may be the number of the game.
    2-3 1-1         These may be four cells, or two moves that each give a row and a column.

Playing every number as a move could give the answer for the wrong position. So `numbered.py` calls
the two `reject_` functions here, which raise an error that asks the user for a plainer list.
"""

import re
from itertools import pairwise

from minmax_cli.errors import InputError, InvalidPositionError
from minmax_cli.reading.moves import (
    BRACKETED_PAIR,
    LIST_THE_MOVES_ALONE,
    NUMBER,
    TWO_NUMBERS,
    counts_up,
)
from minmax_cli.text import excerpt

# A mark or a word that may stand before a number: "Player 1", "score", "X", "❌".
PREFIX = r"player ?\#?[0-9]+|[a-z]{2,20}(?![0-9])|\b[xo]|[❌⭕]"
# A number after a prefix: "X 5".
PREFIXED_NUMBER = rf"(?:{PREFIX})[ :]*[0-9]+"
# A pair ("(2,2)"), a cell's name ("b2"), or the letter of a Connect Four column ("d").
NAMED_MOVE = rf"{BRACKETED_PAIR}|[a-z]{NUMBER}|\b[a-g]\b"
# An item of the list that may be a move. A `bare` item is a number alone, such as "5".
POSSIBLE_MOVE = rf"(?i)(?P<prefixed>{PREFIXED_NUMBER})|(?P<named>{NAMED_MOVE})|(?P<bare>[0-9]+)"
# A number in brackets after another number: the " (1)" in "5 (1)".
NUMBER_IN_BRACKETS = r"(?<=\d) *[(\[] *\d+ *[)\]]"
# A comma between two moves, which may be in quotes.
COMMA = r"""['"]? *, *['"]?"""
# What may stand between two numbers: the "-" and the " " in "2-3 1-1".
BETWEEN_NUMBERS = r"(?<=\d)[-:/_|,; ]+(?=\d)"
MAX_DIGITS = 9  # A longer number is cut short, because `int` rejects a huge one.
# The most numbers that we look for in a repeating group, such as the three in "0,2,1 1,3,1".
MAX_GROUP_SIZE = 6


def reject_unclear_numbers(text: str, had_move_numbers: bool) -> None:
    """Raise an error if some numbers in the list may be scores, players or move numbers.

    `had_move_numbers` is true if the user numbered the rounds, as in "1. 5 1  2. 9 3". The caller
    has already removed the "1." and the "2.". Such a list naturally falls into groups such as "5 1"
    and "9 3", so we do not reject it for having groups.
    """
    items = list(re.finditer(POSSIBLE_MOVE, text))
    bare = [item[0] for item in items if item["bare"]]
    if not bare:
        return
    separators = [text[one.end() : other.start()] for one, other in pairwise(items)]
    has_other_kinds_of_item = len(bare) < len(items)
    if has_other_kinds_of_item:
        if not _are_all_moves(items, separators):
            raise InvalidPositionError(
                f"{excerpt(bare[0])} may be a move, or another number such as a count or a score.\n"
                f"{LIST_THE_MOVES_ALONE}"
            )
    elif not had_move_numbers and (size := _size_of_groups(bare, separators)):
        raise InvalidPositionError(
            f"The numbers come in groups of {size}, so some of them may not be moves.\n"
            f"{LIST_THE_MOVES_ALONE}"
        )
    elif not had_move_numbers and (label := _number_used_as_label(bare, separators)):
        raise InvalidPositionError(
            f"{excerpt(label)} may be a move, or a label for the moves after it.\n"
            f"{LIST_THE_MOVES_ALONE}"
        )
    elif bracketed := re.search(NUMBER_IN_BRACKETS, text):
        raise InvalidPositionError(
            f"{excerpt(bracketed[0].strip())} may be a move, or a note about the move before it.\n"
            f"{LIST_THE_MOVES_ALONE}"
        )


def _are_all_moves(items: list[re.Match[str]], separators: list[str]) -> bool:
    """Return whether every item is surely a move, in a list that mixes bare and other items.

    We accept only a plain list with commas, such as "b2,1,c3".
    """
    if any(item["prefixed"] for item in items):
        return False
    if not all(re.fullmatch(COMMA, separator) for separator in separators):
        return False
    kinds = [item.lastgroup for item in items]  # Each kind is "named" or "bare".
    # The list "b2,1,c3,0" may be two moves, each with a score. It takes at least four items to show
    # such a pattern.
    kinds_alternate = all(one != other for one, other in pairwise(kinds))
    if kinds_alternate and len(items) >= 4:
        return False
    # In "1,b2,2" the numbers may count the moves.
    numbers = [int(item[0][:MAX_DIGITS]) for item in items if item["bare"]]
    may_count_the_moves = kinds[0] == "bare" and counts_up(numbers)
    return not may_count_the_moves


def _size_of_groups(numbers: list[str], separators: list[str]) -> int | None:
    """Return how many numbers make a group, if the separators divide them into regular groups.

    In "0,2,1 1,3,1" the space ends a group of three. Return None for ordinary moves with untidy
    separators, such as "5,1,9 3".
    """
    if len(set(separators)) < 2:
        return None  # With only one kind of separator, nothing marks the end of a group.
    for size in range(2, min(len(numbers), MAX_GROUP_SIZE + 1)):
        # Each separator must equal the separator that comes `size` places later.
        separators_repeat = separators[size:] == separators[:-size]
        last_group_is_full = len(numbers) % size == 0
        if separators_repeat and (last_group_is_full or _groups_are_numbered(numbers, size)):
            return size
    return None


def _groups_are_numbered(numbers: list[str], size: int) -> bool:
    """Return whether each group begins with its own number, as the groups in "1 5 1; 2 9" do.

    Those groups are round 1, with the moves 5 and 1, and round 2, with the move 9.
    """
    # In "1 5 1; 2", round 2 would have no move. So the 2 is no evidence of numbered groups.
    second_group = numbers[size : 2 * size]
    if len(second_group) < 2:
        return False
    first_of_each_group = [int(number[:MAX_DIGITS]) for number in numbers[::size]]
    return counts_up(first_of_each_group)


def _number_used_as_label(numbers: list[str], separators: list[str]) -> str | None:
    """Return the number that looks like a label, such as the 7 in "7: 5 1 9", or None.

    A label has a colon after it. But if every separator is a colon, as in "7:5:1", the list has no
    label.
    """
    before_a_colon = [
        number for number, separator in zip(numbers, separators, strict=False) if ":" in separator
    ]
    return before_a_colon[0] if 0 < len(before_a_colon) < len(separators) else None


def reject_unclear_pairs(text: str) -> None:
    """Raise an error if two numbers may be either two moves, or one row and column."""
    if lone_pair := re.fullmatch(rf"\s*\[\s*{TWO_NUMBERS}\s*\]\s*", text):
        numbers = f"{lone_pair[1]},{lone_pair[2]}"
        raise InputError(
            f"{excerpt(text)} could be two cells, or one row and column.\n"
            f"Write {numbers} for two cells, or ({numbers}) for one."
        )
    # In "2-3 1-1" the dashes may separate two moves, or a row from its column. If all the
    # separators are the same, as in "2-3-1", they can only separate moves.
    separators = set(re.findall(BETWEEN_NUMBERS, text))
    is_one_pair_with_a_colon = re.fullmatch(r"\s*\d+:\d+\s*", text)  # For example, "2:3".
    is_unclear = len(separators) > 1 or is_one_pair_with_a_colon
    if is_unclear and (joined := re.search(r"\d+[-:/_|]\d+", text)):
        raise InputError(
            f"{excerpt(joined[0])} could be two moves, or one row and column.\n"
            "Put commas between moves, and write a row and a column as (2,3)."
        )
