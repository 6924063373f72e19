"""The small steps that help to read a list of moves, as the user gives it with --moves.

A move is a cell's name (`b2`), a number (`5`), or a row and a column (`(2,2)`). A list may also
hold other text, as in `1. X plays b2  2. O plays a1`. `numbered.py` and the board games take the
list apart with these functions:

- `without_move_numbers` removes the "1." and the "2.".
- `without_verbs` shortens "X plays b2" to "X: b2".
- `unbracketed_pairs` reads a list such as "2 2; 1 3" as rows and columns.
- `numbers_among` collects the numbers in the moves, which may show that the list counts from 0.
- `without_mark` checks and removes the "X" in the move "X b2".
"""

import re
from itertools import pairwise

from minmax_cli.errors import InputError
from minmax_cli.text import excerpt

NUMBER = "[0-9]{1,4}"
# "2,3" or "2 3".
TWO_NUMBERS = rf"({NUMBER})(?: *, *| +)({NUMBER})"
# "(2,3)" or "[2 3]".
BRACKETED_PAIR = rf"[(\[] *{TWO_NUMBERS} *[)\]]"
# Other modules end an error with this advice, when a number in the list may not be a move.
LIST_THE_MOVES_ALONE = "Remove every number that is not a move, and put commas between the moves."


# The start of the text, or the place after a space, a comma or a semicolon.
START_OF_ITEM = r"(?<![^\s,;])"
# The place just before a move, such as "b2", "(2,2)", "5" or "❌ 5". A move that starts with a
# digit needs a space before it. Otherwise "0.5" would be the move number "0." and the move 5.
BEFORE_A_MOVE = r"(?=\s+[\w(\[❌⭕]|[a-z(\[])"

# Text whose last number could be mistaken for a move number: "(2, 3)", "Player 1".
NOT_A_MOVE_NUMBER = rf"{BRACKETED_PAIR}|player ?\#?[0-9]+"
# A move number after a word: "Move 4:".
WORDED_MOVE_NUMBER = r"(?P<worded>(?:move|turn|round) ?\#?[0-9]+ *[:.)])"
# A move number alone: "1.", "2)", "3:".
BARE_MOVE_NUMBER = rf"{START_OF_ITEM}(?P<number>{NUMBER})(?P<punctuation>[.):]){BEFORE_A_MOVE}"
# `NOT_A_MOVE_NUMBER` comes first, so that the other two patterns cannot match inside its text.
MOVE_NUMBER = rf"(?i){NOT_A_MOVE_NUMBER}|{WORDED_MOVE_NUMBER}|{BARE_MOVE_NUMBER}"


def without_move_numbers(text: str) -> str:
    """Replace the numbers that count the moves by line breaks.

    >>> without_move_numbers("1: b2, 2: c3").split()
    ['b2,', 'c3']
    """
    # A bare number such as "5." may be a move instead. Real move numbers increase along the list.
    candidates = [match for match in re.finditer(MOVE_NUMBER, text) if match["number"]]
    numbers = [int(match["number"]) for match in candidates]
    if any(match["punctuation"] == ":" for match in candidates):
        # "5: X, 9: O" says which mark is in cell 5 and in cell 9. The 5 and the 9 increase, but
        # they are not move numbers. So numbers with colons must run 1, 2, 3, ... or 0, 1, 2, ...
        are_move_numbers = counts_up(numbers)
    else:
        are_move_numbers = all(earlier < later for earlier, later in pairwise(numbers))

    def replace(match: re.Match[str]) -> str:
        is_a_move_number = match["worded"] or (match["number"] and are_move_numbers)
        return "\n" if is_a_move_number else match[0]

    return re.sub(MOVE_NUMBER, replace, text)


def counts_up(numbers: list[int]) -> bool:
    """Return whether the numbers are 1, 2, 3, ... or 0, 1, 2, ..."""
    return numbers in (list(range(len(numbers))), list(range(1, len(numbers) + 1)))


# The place just after a player's name. Any word counts as a name, such as "X" or "Bot", unless the
# word ends in a digit and so is probably a move, such as "b2". "Player 1" and "Player1" count too.
AFTER_A_PLAYER = r"(?:(?<=[^\s\d])|(?<=player \d)|(?<=player\d))"
VERB_OF_MOVING = "(?:play(?:s|ed)|move[sd]|takes|took|chooses|chose|pick(?:s|ed))"
WORDS_AFTER_VERB = "(?: (?:at|to|on|in))?(?: (?:cell|square|position|column))?"
# The words between a player and a move: "plays", "moved to", "chooses square".
VERB = rf"(?i){AFTER_A_PLAYER} +{VERB_OF_MOVING}{WORDS_AFTER_VERB}\b:?"


def without_verbs(text: str) -> str:
    """Shorten a move that is written as a sentence.

    >>> without_verbs("X plays 2, Bot moved to b2")
    'X: 2, Bot: b2'
    """
    return re.sub(VERB, ":", text)


def unbracketed_pairs(text: str) -> list[str]:
    """Return the moves if the text is several pairs of numbers without brackets, or else [].

    >>> unbracketed_pairs("2 2; 1 3")
    ['2,2', '1,3']
    """
    spaces_without_a_comma = r"(?<!,)\s+(?!,)"  # These separate the pairs in "2,2 1, 3".
    for separator in r"\n", ";", spaces_without_a_comma:
        parts = [part.strip(" \t\r\n,;") for part in re.split(separator, text.strip())]
        pairs = [re.fullmatch(TWO_NUMBERS, part) for part in parts if part]
        if len(pairs) > 1 and all(pairs):
            return [f"{pair[1]},{pair[2]}" for pair in pairs if pair]
    return []


def numbers_among(moves: list[str]) -> list[int]:
    """Return the numbers in the moves, except for those in a cell's name such as b2."""
    # A number starts a word, or follows a mark as in "X5".
    start_of_a_number = r"(?:(?<!\w)|(?<=[xoXO]))"
    not_after_a_point_or_minus = "(?<![.-])"
    number = rf"{start_of_a_number}{not_after_a_point_or_minus}{NUMBER}\b"
    return [int(digits) for move in moves for digits in re.findall(number, move)]


# A move with a mark before it: "X b2", "o:5". The groups are the mark, the gap and the move.
MARKED_MOVE = r"(?is)([xo])([\s:]*)([a-z]?[0-9(\[].*)"


def without_mark(text: str, mover: str, last_column_letter: str = "") -> str:
    """Remove the X or O before a move. Raise an error if that mark is not the mover's.

    On a small board, `o5` is O's move in cell 5. But if the board is wide enough to have a
    column o, then `o5` is the name of a cell. `last_column_letter` tells us how wide the board is.
    """
    marked = re.fullmatch(MARKED_MOVE, text.strip())
    if not marked:
        return text
    mark, gap, move = marked[1].upper(), marked[2], marked[3]
    mark_names_a_column = mark.lower() <= last_column_letter
    is_a_cells_name = mark_names_a_column and not gap and move.isdigit()
    if is_a_cells_name:
        return text
    if mark != mover:
        raise InputError(
            f"{excerpt(text)} is a move by {mark}, but {mover} is to move.\n"
            f"If {mark} moved first, add --turn {mark.lower()}."
        )
    return move
