"""Replace the colours on a Connect Four board with the marks X and O.

People write discs as letters (R and Y), as words ("red") or as emoji. The board reader knows only
marks, so `reader` passes the text through this module first.

X always moves first, so X is the colour that has more discs. If the counts are equal, X is red.
But if the board already uses X for one player, that player stays X.

>>> replace_colours_with_marks("..../RYY.")
'..../OXX.'
"""

import re
from collections import Counter
from functools import lru_cache, partial

from minmax_cli.errors import InvalidPositionError
from minmax_cli.reading.board.labels import column_label_offsets

# How each kind of disc may be written. The letter b may mean blue, black, or a blank cell. The
# letter X is treated as a colour too, because some boards use X for one player and a colour for the
# other.
DISC_SPELLINGS = {
    "red": "(?i:red)|[Rr🔴🟥]",
    "yellow": "(?i:yellow)|[Yy🟡🟨]",
    "blue": "(?i:blue)|[🔵🟦]",
    "letter_b": "(?i:black)|[Bb]",
    "letter_x": "[Xx]",
}
# One disc. The name of the group that matches is the disc's colour.
DISC = "|".join(f"(?P<{colour}>{spelling})" for colour, spelling in DISC_SPELLINGS.items())
# A run of letters, digits or coloured emoji, such as "RRY" or "Player".
WORD = r"(?:[^\W_]|[🔴🟥🟡🟨🔵🟦])+"
# A word that is made only of cells, such as "RRY0" or "red". Besides the discs above, a cell may be
# the mark o, or an empty cell that is written as e or 0.
WORD_OF_CELLS = "(?i:red|yellow|blue|black|[rybxoe0🔴🟥🟡🟨🔵🟦])+"
# Among coloured discs, a white or black circle is an empty cell.
EMPTY_CIRCLE = "[⚪⚫○◯🔘]"
# Signs that appear in a row of a board: an opening bracket, a bar, a comma, a slash or two dots.
BOARD_PUNCTUATION = r"[\[(|,/]|\.\."


def replace_colours_with_marks(text: str) -> str:
    """Return the text with X and O in place of its colours, and dots in place of empty circles."""
    lines = text.split("\n")
    disc_counts = Counter(colour for line in lines for colour in _discs_in(line))
    mark_of_colour = _choose_marks(disc_counts)
    if not mark_of_colour:
        if re.search("[Xx❌]", text):
            return text  # Beside an X, a circle may be an O.
        return re.sub(EMPTY_CIRCLE, ".", text)

    def replace_disc(disc: re.Match[str]) -> str:
        colour = str(disc.lastgroup)
        return mark_of_colour.get(colour, disc[0])

    def replace_in_word(line: str, word: re.Match[str]) -> str:
        # In a caption such as "Red to move", we replace a colour only if it is a whole word. In a
        # row of the board, one word may hold several discs, as "RRY" does.
        pattern = DISC if _is_caption(line) else WORD_OF_CELLS
        if re.fullmatch(pattern, word[0]):
            return re.sub(DISC, replace_disc, word[0])
        return word[0]

    new_lines = []
    for line in lines:
        if column_label_offsets(line):
            new_lines.append(line)  # In a heading such as "a b c d", the b is not a disc.
        else:
            new_lines.append(re.sub(WORD, partial(replace_in_word, line), line))
    return re.sub(EMPTY_CIRCLE, ".", "\n".join(new_lines))


def _discs_in(line: str) -> list[str]:
    """Return the colour of each disc in one line of the text."""
    if column_label_offsets(line) or _is_caption(line):
        return []
    colours = []
    for word in re.findall(WORD, line):
        if re.fullmatch(WORD_OF_CELLS, word):
            colours += [str(disc.lastgroup) for disc in re.finditer(DISC, word)]
    return colours


# This function is called for every word of a line, so we cache the last answer.
@lru_cache(maxsize=1)
def _is_caption(line: str) -> bool:
    """Return whether the line is a sentence about the board, and not a row of the board."""
    if re.search(BOARD_PUNCTUATION, line):
        return False
    words = re.findall(WORD, line)
    # A caption has an ordinary word, such as "move".
    for word in words:
        # Skipping the first character lets "1st" count as a word. A single letter does not count.
        ends_in_letters = word[1:].isalpha()
        if ends_in_letters and not re.fullmatch(WORD_OF_CELLS, word):
            return True
    return False


def _choose_marks(disc_counts: Counter[str]) -> dict[str, str]:
    """Return the mark, X or O, for each colour. The result is empty if there are no colours."""
    colours = [colour for colour in ("red", "yellow", "blue") if disc_counts[colour]]
    if not colours:
        return {}
    one = colours[0]
    if len(colours) > 1:
        other = colours[1]
    elif disc_counts["letter_x"]:
        return {"letter_x": "X", one: "O"}
    elif 0 < disc_counts["letter_b"] <= disc_counts[one] + 1:
        # The letter b may be the other player's disc, or a blank cell. A player has at most one
        # disc more than the opponent, and the b's are within that limit. So we read them as discs.
        other = "letter_b"
    else:
        # Only one player has moved so far, so we assume the usual colour for the other.
        other = "yellow" if one == "red" else "red"

    if disc_counts[one] == disc_counts[other] and one != "red":
        raise InvalidPositionError(
            "We cannot tell who moved first: the colours have equally many discs, and neither is "
            "red.\nWrite X for the player who moved first, and O for the other."
        )
    if disc_counts[other] > disc_counts[one]:
        return {other: "X", one: "O"}
    return {one: "X", other: "O"}
