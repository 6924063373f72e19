"""Clean up the text of a tree, mainly by removing its comments, bullets and guide lines.

Guide lines are the "│" and "├──" that some programs draw beside an outline. Comments, bullets and
guide lines all stand beside the tree itself, so we call them its *margins*. `forms.py` calls
`remove_margins` before it parses a tree. That function also rewrites `math.inf` as "inf", and
rejects some texts early, such as an empty one.

Each removed character is replaced by a space. All other characters therefore keep their places,
so an error can give the right line and column, and an outline keeps its indentation.

>>> remove_margins("* B: 3  # best", SkippedText())
'  B: 3        '
"""

import re
from itertools import islice

from minmax_cli.errors import InputError
from minmax_cli.reading.tree.commas import reject_commas_in_numbers
from minmax_cli.reading.tree.skipped import SkippedText
from minmax_cli.reading.tree.syntax import STRING
from minmax_cli.reading.tree.vertex import MAX_VERTICES, TOO_LARGE, TreeError

NO_TREE = (
    "There is no tree in the input.\n"
    "Give one such as '[[3,12,8],[2,4,6]]', as POSITION or with --file, or use --random 1."
)

LETTER = r"[^\W\d]"  # This also matches "_".
AT_START_OR_AFTER_SPACE = r"(?<!\S)"

# The next three patterns are parts of STRING_OR_COMMENT, which uses the (?x) flag. That flag makes
# a pattern ignore its own spaces, so a real space is written as "[ ]".

# The "#" of "Move # 2", which means "number" and does not start a comment.
NUMBER_SIGN = rf"(?<={LETTER}[ ])\#[ ]\d"
# "# text" or "// text", to the end of the line.
HASH_OR_SLASH_COMMENT = r"(?:\#+|//) (?=\s|\Z) .*"
# A line that starts with ";".
LISP_COMMENT = r"(?m:^;.*)"
# Either a string in quotes or a comment. Only a comment is captured, as group 1. Matching the
# strings too means that a "#" inside a string is never taken for a comment.
STRING_OR_COMMENT = rf"""(?x)
    (?-x:{STRING})
    | {AT_START_OR_AFTER_SPACE} (?!{NUMBER_SIGN}) ({HASH_OR_SLASH_COMMENT} | {LISP_COMMENT})
"""

# Patterns for guide lines and bullets.

GUIDE_OR_SPACE = r"(?:[ \t│├└─]|[|`+]-- |\| )"
BULLET = r"[*•][ \t]"
# The start of a line such as "│   ├── B", "|-- B" or "  * B". The limit of 1200 allows four
# characters for each of the 300 levels that a tree may have.
GUIDES_AND_BULLET = rf"(?m)^{GUIDE_OR_SPACE}{{1,1200}}(?:{BULLET})?|^{BULLET}"
# Any spaces at the start of a line. "(?m)" is a flag, so this must come first in a pattern.
INDENTATION = r"(?m)^[^\S\n]*"
# A dash and a space at the start of a line. This may be a bullet or a minus sign.
LEADING_DASH = rf"{INDENTATION}[-–—](?=[ \t]+\S)"
# The first letter of any word except "inf" and "infinity", which are numbers.
START_OF_A_WORD = rf"(?!(?i:inf|infinity)\b){LETTER}"
# A dash before a word, as in "- B". This dash can only be a bullet.
DASH_BEFORE_WORD = rf"{INDENTATION}[-–—−](?=[ \t]+{START_OF_A_WORD})"
# "− 4", with the real minus sign U+2212.
MINUS_BEFORE_NUMBER = rf"{INDENTATION}(−)[ \t]+[\d.]"

# Infinity as Python code writes it: "math.inf", "-np.inf", "float('-inf')". Each plus or minus sign
# is captured.
OPTIONAL_SIGN = r"([+-]?)"
MODULE_INFINITY = r"(?:math|np|numpy)\.inf\b"
FLOAT_INFINITY = rf"""float\(['"]{OPTIONAL_SIGN}(?i:inf|infinity)['"]\)"""
PYTHON_INFINITY = rf"(?<![\w.]){OPTIONAL_SIGN}(?:{MODULE_INFINITY}|{FLOAT_INFINITY})"
NOT_A_SPACE = re.compile(r"\S")


def remove_margins(text: str, skipped: SkippedText) -> str:
    """Return the text with spaces in place of its comments, bullets and guide lines.

    Python's spellings of infinity, such as `math.inf`, become "inf". Raise an error if the text is
    empty or too large, or if a comma in it may be part of a number.
    """
    # A tree may have at most `MAX_VERTICES` vertices. Each leaf takes at least two characters, a
    # digit and a separator. So we need to count the leaves only in a very long text.
    if len(text) > 2 * MAX_VERTICES and _has_too_many_leaves(text):
        raise InputError(TOO_LARGE)
    text = _remove_comments(text, skipped)
    text = re.sub(GUIDES_AND_BULLET, as_spaces, text)
    if not text.strip():
        raise InputError(NO_TREE)
    text = _remove_dash_bullets(text)
    reject_commas_in_numbers(text)
    if ".inf" in text or "float(" in text:
        text = re.sub(PYTHON_INFINITY, _as_plain_infinity, text)
    return text


def as_spaces(match: re.Match[str]) -> str:
    return re.sub(r"[^\t\n]", " ", match[0])


def _as_plain_infinity(match: re.Match[str]) -> str:
    """Return "inf" or "-inf" for a match of `PYTHON_INFINITY`, padded to the same length."""
    is_negative = match.groups().count("-") == 1  # The two signs of -float("-inf") cancel.
    return ("-inf" if is_negative else "inf").ljust(len(match[0]))


def _has_too_many_leaves(text: str) -> bool:
    """Count the numbers quickly, so that a huge tree is rejected without being parsed."""
    number_ends = re.finditer(r"[0-9][\s,;\])}]", text)
    first_number_past_the_limit = next(islice(number_ends, MAX_VERTICES, None), None)
    return first_number_past_the_limit is not None


def _remove_comments(text: str, skipped: SkippedText) -> str:
    """Replace the comments by spaces. Add each to `skipped`, with the line that it is about."""
    if not any(sign in text for sign in ("#", "//", ";")):
        return text
    comments = [found for found in re.finditer(STRING_OR_COMMENT, text) if found[1]]
    if not comments:
        return text
    text = re.sub(STRING_OR_COMMENT, _spaces_if_comment, text)

    tree_start = len(text) - len(text.lstrip())
    next_line = (0, 0)  # The span of the next line that has part of the tree.
    for comment in comments:
        line_start = text.rfind("\n", 0, comment.start()) + 1
        if comment.start() < tree_start:
            skipped.add_comment_above(comment[1])
        elif text[line_start : comment.start()].strip():  # Part of the tree is on the same line.
            skipped.add_inner_comment(comment[1], line_start, comment.start())
        else:  # A comment on a line of its own is about the next line.
            # Several such comments may stand above one line. We search for that line only once.
            if next_line[0] < comment.start():
                next_line = _span_of_next_line(text, comment.end())
            skipped.add_inner_comment(comment[1], *next_line)
    return text


def _spaces_if_comment(found: re.Match[str]) -> str:
    return as_spaces(found) if found[1] else found[0]


def _span_of_next_line(text: str, start: int) -> tuple[int, int]:
    """Return where the next line that is not blank starts and ends."""
    first_character = NOT_A_SPACE.search(text, start)
    if not first_character:
        return len(text), len(text)
    end = text.find("\n", first_character.start())
    return first_character.start(), len(text) if end == -1 else end


def _remove_dash_bullets(text: str) -> str:
    """Remove the dashes that are bullets, and keep those that are minus signs.

    A dash before a word, as in "- B", is always a bullet. The dash in "- 4" is normally a minus
    sign. It is a bullet if the whole text is a list, in which every line starts with a dash.
    The first line of a list may lack the dash, because that line may be a title or the root's name.
    """
    first_line, _, other_lines = text.strip().partition("\n")
    other_line_count = _count_matches(rf"{INDENTATION}\S", other_lines)  # Blank lines are ignored.
    first_line_may_start_a_list = first_line[0].isalpha() or re.match(LEADING_DASH, first_line)
    may_be_a_list = other_line_count > 0 and first_line_may_start_a_list
    if may_be_a_list and _count_matches(LEADING_DASH, other_lines) == other_line_count:
        return re.sub(LEADING_DASH, as_spaces, text)

    # Unicode has a real minus sign, "−". If a text uses that sign as a bullet in "− B", we cannot
    # tell what the sign means in "− 4".
    if "−" in text and any("−" in bullet for bullet in re.findall(DASH_BEFORE_WORD, text)):
        minus = re.search(MINUS_BEFORE_NUMBER, text)
        if minus:
            message = "this '−' may be a bullet or a minus sign.\nUse * for the bullets."
            raise TreeError(minus.start(1), message)
    return re.sub(DASH_BEFORE_WORD, as_spaces, text)


def _count_matches(pattern: str, text: str) -> int:
    return sum(1 for _ in re.finditer(pattern, text))
