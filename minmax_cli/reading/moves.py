"""Split the text of --moves into single moves, however a person or a program wrote the list.

A move is a cell's name (`b2`), a number (`5`), or a row and a column (`(2,2)`). A list may also
hold other text, as in `1. X plays b2  2. Bot plays a1`. So `numbered.py` reads a list in steps:

1. `without_move_numbers` removes the "1." and the "2.".
2. `without_verbs` removes each "plays".
3. `split_list` returns the moves. It keeps a mark such as "X", and skips a name such as "Bot".

An unknown word is returned as if it were a move. Playing that move then fails, with an error that
quotes the word.
"""

import re
from itertools import pairwise

from minmax_cli.errors import InputError
from minmax_cli.game import MAX
from minmax_cli.reading.words import MARK_WORDS, PLAYER_WORDS
from minmax_cli.text import excerpt, join_words

NUMBER = "[0-9]{1,4}"
# "2,3" or "2 3".
TWO_NUMBERS = rf"({NUMBER})(?: *, *| +)({NUMBER})"
# "(2,3)" or "[2 3]".
BRACKETED_PAIR = rf"[(\[] *{TWO_NUMBERS} *[)\]]"
# The advice that ends an error about a number which may not be a move.
LIST_THE_MOVES_ALONE = "Remove every number that is not a move, and put commas between the moves."


# The start of the text, or the place after a space, a comma or a semicolon.
START_OF_ITEM = r"(?<![^\s,;])"
# The place just before a move. A move that starts with a digit needs a space before it. Otherwise
# "0.5" would be read as the move number "0." and the move 5.
BEFORE_A_MOVE = r"(?=\s+[\w(\[❌⭕]|[a-z(\[])"

# The patterns that begin with `(?xi)` ignore their own spaces, except inside `(?-x:...)` and `[ ]`.

# The number that counts a move: "Move 4:" (the group `worded`), or "1.", "2)" and "3:" (the group
# `number`). The pattern's first line matches text that must be left alone, such as "(2, 3)".
# Otherwise the "3)" in that text would be taken for a move number.
MOVE_NUMBER = rf"""(?xi)
    (?-x:{BRACKETED_PAIR}|player ?\#?[0-9]+)
    | (?P<worded> (?:move|turn|round) [ ]? \#? [0-9]+ [ ]* [:.)] )
    | {START_OF_ITEM} (?P<number>{NUMBER}) (?P<punctuation>[.):]) {BEFORE_A_MOVE}
"""


def without_move_numbers(text: str) -> str:
    """Replace the numbers that count the moves by line breaks.

    >>> without_move_numbers("1: b2, 2: c3").split()
    ['b2,', 'c3']
    """
    # A number such as "1." may also be a move. We remove such numbers only if they increase.
    counters = [match for match in re.finditer(MOVE_NUMBER, text) if match["number"]]
    numbers = [int(match["number"]) for match in counters]
    if any(match["punctuation"] == ":" for match in counters):
        # In "5: 1, 9: 2" the colons may join each cell to its player. So with colons it is not
        # enough that the numbers increase: they must count up one at a time from 0 or 1.
        are_counters = counts_up(numbers)
    else:
        are_counters = all(earlier < later for earlier, later in pairwise(numbers))

    def replace(match: re.Match[str]) -> str:
        is_a_move_number = match["worded"] or (match["number"] and are_counters)
        return "\n" if is_a_move_number else match[0]

    return re.sub(MOVE_NUMBER, replace, text)


def counts_up(numbers: list[int]) -> bool:
    """Return whether the numbers are 1, 2, 3, ... or 0, 1, 2, ..."""
    return numbers in (list(range(len(numbers))), list(range(1, len(numbers) + 1)))


# The place just after a player's name. The character before it must not be a space or a digit,
# because a digit usually ends a move. The exceptions are "Player 1" and "Player1".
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


# One piece of a list of moves. The name of the group says what kind of piece it is:
# - `row` and `column` are the two numbers of a pair such as "(2,3)".
# - `bad_number` is a negative number or a fraction, which cannot be a move. The "-1" in "5-1" is
#   not a bad number, because a dash directly after a move is a separator.
TOKEN = rf"""(?xi)
    player [ ]? \#? [0-9]+ [ ]* [:.)]                           # "Player 1:", which is skipped
    | [(\[] [ ]* (?P<row>{NUMBER}) (?:[ ]*,[ ]*|[ ]+) (?P<column>{NUMBER}) [ ]* [)\]]
    | (?P<bad_number> (?<![\w)\]-]) -[0-9]+ | [0-9]*\.[0-9]+ )  # "-1" or "0.5"
    | (?P<move> [a-z]{NUMBER} | [0-9]+ )                        # "b2" or "5"
    | (?P<word> [xo](?=[a-z][0-9]) | [^\W\d_]+ | [❌⭕] )       # a mark, a speaker or another word
    | [-\s,;:>→_|/.()\[\]{{}}'"]                                # a separator
    | (?P<other> . )                                            # anything else
"""


def split_list(text: str, notes: list[str], single_digits: bool) -> list[str]:
    """Split a list into its moves. Each is a name, a number or `row,column`, and keeps its mark.

    With `single_digits`, a number such as 51 is two moves.

    A *speaker* is a name such as "Bot", which only says who made the next move. Speakers are
    skipped, and a message that tells the user so is appended to `notes`.

    >>> split_list("X b2 Bot (0, 0)", [], single_digits=True)
    ['X b2', '0,0']
    """
    moves: list[str] = []
    speakers: list[str] = []
    mark = ""  # The mark that is waiting for its move, as "X " or "O ".
    for token in re.finditer(TOKEN, text):
        non_move = token["word"] or token["bad_number"] or token["other"]
        if non_move and non_move.lower() in MARK_WORDS and not mark:
            mark = "X " if MARK_WORDS[non_move.lower()] == MAX else "O "
        elif token["word"] and _is_a_speaker(token):
            speakers.append(non_move)
        elif non_move:  # Playing this will fail, with an error that quotes it.
            moves.append(non_move)
        elif token["row"]:
            moves.append(f"{mark}{token['row']},{token['column']}")
            mark = ""
        elif move := token["move"]:
            if single_digits and move.isdigit():
                moves += [mark + move[0], *move[1:]]
            else:
                moves.append(mark + move)
            mark = ""
    if mark:  # A mark without a move is returned as a move, so that playing it reports an error.
        moves.append(mark.strip())
    if speakers:
        first_few = list(dict.fromkeys(speakers))[:4]
        notes.append(f"Skipped {join_words(map(excerpt, first_few), 'and')} in the moves.")
    return moves


# These words are known to name the player who made a move.
SPEAKERS = "me", "you", "bot", "ai", "computer", "cpu", "human", "user", "opponent"
# These words may change which move is meant or who makes it, so they are never skipped.
NEVER_SPEAKERS = (
    *PLAYER_WORDS,
    *MARK_WORDS,
    *["row", "col", "column", "r", "c", "y", "first", "second", "black", "white", "red", "yellow"],
    *["centre", "center", "middle", "corner", "edge", "side", "top", "bottom", "left", "right"],
    *["pass", "none", "null", "undo", "not", "score", "value", "eval", "depth"],
)


def _is_a_speaker(word: re.Match[str]) -> bool:
    """Return whether a word only says who made the next move, as "Bot" does in "Bot [0,0]"."""
    # The next 80 characters are enough to show what follows the word.
    following = word.string[word.end() : word.end() + 80]
    if word[0].lower() in NEVER_SPEAKERS:
        return False
    if re.match(r"\s*(?:[,;]|\Z)", following):  # No move follows the word.
        return False
    if re.match(r"[ #=]*\d", following):
        # A number follows directly. In "pile 2", the word says what the number means, so skipping
        # the word could change the move. Only a known speaker is safe to skip.
        return word[0].lower() in SPEAKERS
    # Any other word is a speaker, such as "Ann" in "Ann b2" or in "Ann: 5".
    return True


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


def without_mark(text: str, mover: str, last_letter: str = "") -> str:
    """Remove the X or O before a move. Raise an error if that mark is not the mover's.

    `last_letter` names the board's last column. On a small board, `o5` is O's move in cell 5. But
    if the board is wide enough to have a column o, then `o5` is the name of a cell.
    """
    marked = re.fullmatch(MARKED_MOVE, text.strip())
    if not marked:
        return text
    mark, gap, move = marked[1].upper(), marked[2], marked[3]
    is_a_cells_name = move.isdigit() and not gap and mark.lower() <= last_letter
    if is_a_cells_name:
        return text
    if mark != mover:
        raise InputError(
            f"{excerpt(text)} is a move by {mark}, but {mover} is to move.\n"
            f"If {mark} moved first, add --turn {mark.lower()}."
        )
    return move
