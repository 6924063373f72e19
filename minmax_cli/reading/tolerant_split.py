"""Split the text of --moves into single moves, even if the list also holds marks and names.

A move is a cell's name (`b2`), a number (`5`), or a row and a column (`(2,2)`). A program's log may
also say who made each move, as in `X b2 Bot (0, 0)`. `split_list` keeps a mark such as "X" with its
move, and skips a name such as "Bot". `numbered.py` calls `split_list` when a simpler split fails.

Any other text is returned as if it were a move. Playing that move then fails, with an error that
quotes the text.
"""

import re

from minmax_cli.game import MAX
from minmax_cli.reading.moves import NUMBER
from minmax_cli.reading.words import MARK_WORDS, PLAYER_WORDS
from minmax_cli.text import excerpt, join_words

# One piece of a list of moves.
# - `row` and `column` are the numbers of a pair such as "(2,3)".
# - A `bad_number` is a negative number or a decimal, which cannot be a move. But the dash in "5-1"
#   only separates two moves.
# - A `word` is a run of letters. In "xb2", the "x" is a word of its own.
TOKEN = rf"""(?xi)
    player [ ]? \#? [0-9]+ [ ]* [:.)]                           # "Player 1:", which is skipped
    | [(\[] [ ]* (?P<row>{NUMBER}) (?:[ ]*,[ ]*|[ ]+) (?P<column>{NUMBER}) [ ]* [)\]]
    | (?P<bad_number> (?<![\w)\]-]) -[0-9]+ | [0-9]*\.[0-9]+ )  # "-1" or "0.5"
    | (?P<move> [a-z]{NUMBER} | [0-9]+ )                        # "b2" or "5"
    | (?P<word> [xo](?=[a-z][0-9]) | [^\W\d_]+ | [❌⭕] )       # "X", "Bot" or any other word
    | [-\s,;:>→_|/.()\[\]{{}}'"]                                # a separator
    | (?P<other> . )                                            # anything else
"""


def split_list(text: str, notes: list[str], single_digits: bool) -> list[str]:
    """Split a list into its moves. Each move keeps its mark, as in "X b2".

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
        word_or_stray = token["word"] or token["bad_number"] or token["other"]
        if word_or_stray and word_or_stray.lower() in MARK_WORDS and not mark:
            mark = "X " if MARK_WORDS[word_or_stray.lower()] == MAX else "O "
        elif token["word"] and _is_a_speaker(token):
            speakers.append(word_or_stray)
        elif word_or_stray:
            # We pass the text on as a move, so that playing it gives an error that quotes the text.
            moves.append(word_or_stray)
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
    lowered = word.group().lower()
    if lowered in NEVER_SPEAKERS:
        return False
    if re.match(r"\s*(?:[,;]|\Z)", following):  # No move follows the word.
        return False
    if re.match(r"[ #=]*\d", following):
        # A number follows directly. In "pile 2", the word says what the number means, so skipping
        # the word could change the move. Only a known speaker is safe to skip.
        return lowered in SPEAKERS
    # Any other word is a speaker, such as "Ann" in "Ann b2" or in "Ann: 5".
    return True
