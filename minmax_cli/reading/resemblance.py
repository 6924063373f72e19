"""Judge whether a text looks more like a board or a written tree, without parsing the text.

A *written tree* is a game tree that the user types out, such as `[[3,12],[2,4]]`. A board whose
marks are numbers, such as `[[1,0,-1],[0,1,0],[0,0,-1]]`, has the same form.

`board_or_tree.py` tries both parsers on a text. Sometimes both succeed, or both fail. The rules
of thumb here then help to decide what the user meant. For example, lists that hold only -1, 0, 1
and 2 are more likely a board's cells than a tree's payoffs. One more rule, `may_be_moves`, spots a
list of moves that was given in place of a position.
"""

import re

from minmax_cli.reading.board.records import BOARD_FIELD
from minmax_cli.reading.board.symbols import cell_meaning

USUAL_CELL_COUNT = 9  # The cells of a 3x3 board.
FEWEST_CELLS_OF_A_MISTYPED_BOARD = 7  # We assume that at most two of the nine are missing.
# What `cell_meaning` returns for a mark or an empty cell. A board of numbers usually has 0 for an
# empty cell, 1 for X, and -1 or 2 for O.
CELL_MEANINGS = "X", "O", ".", -1, 0, 1, 2

# A number such as "-1" or "0.5", but not the 1 in "a1".
_NUMBER = r"(?<![\w.])-?\d+(?:\.\d+)?"
# Dashes that stand alone, which may be empty cells: "-", "---".
_LONE_DASHES = r"(?<!\S)-+(?!\S)"
# A number, a word, or a run of cells such as "X.O".
TOKEN = rf"{_NUMBER}|[\w.]+|{_LONE_DASHES}|[❌⭕⬜]"
# A variable, a key or a title that says what the text is: "board =", "'children':".
NAMES_A_BOARD = r"""(?i)(?:board|squares|cells|grid|state|position)\w*['"]?\s*[:=]"""
NAMES_A_TREE = r"""(?i)(?:tree|children|root)['"]?\s*[:=]"""


def says_board(text: str) -> bool:
    """Return whether the text calls itself a board, as `board = [...]` does."""
    return re.search(NAMES_A_BOARD, text) is not None


def says_tree(text: str) -> bool:
    """Return whether the text calls itself a tree, as `tree = [...]` does."""
    return re.search(NAMES_A_TREE, text) is not None


# "root.left =", "t.add(".
_CHANGES_AN_OBJECT = r"[A-Za-z_]\w*\.[\w.\[\]]+ ?[=(]"
# "b = Node(", "Node b = new Node(".
_MAKES_AN_OBJECT = r"\w[\w ]{0,40}= ?(?:new )?[A-Z]\w+\("
# A statement of either kind, on any line after the first. On the first line, "tree = Node(" may
# just begin a written tree.
BUILDS_A_TREE = rf"\n[ \t]*(?:{_CHANGES_AN_OBJECT}|{_MAKES_AN_OBJECT})"
# A call to a class, with a string or a keyword as its first argument: "Node('A'", "Leaf(value=".
CALLS_A_CLASS = r"""\b[A-Z][a-z]\w{0,40}\( ?(?:['"]|\w{1,40} ?=)"""


def is_code_that_builds_a_tree(text: str) -> bool:
    """Return whether the text looks like a program, such as `root = Node("A")`."""
    return bool(re.search(BUILDS_A_TREE, text) or re.search(CALLS_A_CLASS, text))


_OPTIONAL_ASSIGNMENT = r"(?:\w+ *= *)?"
_OPENING_BRACKET = r"[\[({]"
_SINGLE_DIGITS = r"\d(?:[, ]+\d)*"
_CLOSING_BRACKET = r"[\])}]"
# One pair of brackets around single digits: "[5, 1, 9]", "moves = (5 1 9)".
LIST_OF_DIGITS = (
    rf"\s*{_OPTIONAL_ASSIGNMENT}{_OPENING_BRACKET} *{_SINGLE_DIGITS} *{_CLOSING_BRACKET}\s*"
)


def may_be_moves(text: str) -> bool:
    """Return whether the text is a list of different cell numbers, such as [5, 1, 9]."""
    if not re.fullmatch(LIST_OF_DIGITS, text):
        return False
    digits = re.findall(r"\b\d\b", text)
    return len(set(digits)) == len(digits)


# A board that may lack a cell or two. It is in letters or in digits: "X.O/.X./..", "010/210/00".
_MOST_OF_A_BOARD = r"(?:[XOxo._/|-]{7,}|[012/]{8,})"
# A line that begins with such a board: "X.O/.X./.. -> 7".
BEGINS_WITH_A_BOARD = rf"\s*{_MOST_OF_A_BOARD}[^\n]*\s*"
_LETTER_OR_UNDERSCORE = r"[^\W\d]"
# Any character except a bracket of any kind, a line break, ":" and "=".
_TITLE_CHARACTER = r"[^][(){}\n:=]"
# A title or an assignment before a board: "Exercise 3:", "b = ".
TITLE_OR_ASSIGNMENT = rf"\A{_LETTER_OR_UNDERSCORE}{_TITLE_CHARACTER}*[:=\n]"
# A comment, to the end of its line: "# top row".
COMMENT = r"(?:#|//) .*"
# Cells, separators and brackets: "[[1, 0], [None, 'X']]".
ONLY_CELLS = r"""(?:[-\d\s.,;|/()\[\]{}'"XO]|null|None|nil)*"""
# A key that names a place on the board, with or without quotes: "4", "'a1'", "(0, 0)".
_PLACE_KEY = r"""['"]?(?:[a-c]?\d|\(?\d, ?\d\)?)['"]?"""
_NUMBERED_MARK = r"(?:-1|[012])"
# A dictionary from places to numbered marks: "{0: 1, 4: -1}", "{(0, 0): 1}", "{'a1': 2}".
DICTIONARY_OF_CELLS = rf"\s*\{{(?:\s*{_PLACE_KEY}: *{_NUMBERED_MARK},?)+\s*\}};?\s*"


def may_be_a_mistyped_board(text: str) -> bool:
    """Return whether the text is so like a board that we must not read it as a tree.

    >>> may_be_a_mistyped_board("[[1,0,-1],[0,1],[0,0,-1]]")  # One cell is missing.
    True
    >>> may_be_a_mistyped_board("[[3,12,8],[2,4,6],[14,5,2]]")
    False
    """
    # One field such as "board": [...] suggests a board. Several such fields do not, because a tree
    # may store a board at each vertex.
    if len(re.findall(BOARD_FIELD, text)) == 1:
        return True
    if re.fullmatch(BEGINS_WITH_A_BOARD, text):
        return True
    if says_tree(text):
        return False
    without_comments = re.sub(COMMENT, "", text).lstrip()
    data = re.sub(TITLE_OR_ASSIGNMENT, "", without_comments)
    if re.fullmatch(ONLY_CELLS, data):
        return _lists_hold_cells(data)
    return re.fullmatch(DICTIONARY_OF_CELLS, data) is not None


def _lists_hold_cells(text: str) -> bool:
    """Return whether the items of the lists in a text are more likely cells than payoffs."""
    items = [cell_meaning(token) for token in re.findall(TOKEN, text)]
    # A 3 counts as a cell here, because some programs use it for an empty cell.
    could_all_be_cells = all(item in (*CELL_MEANINGS, 3) for item in items)
    depth = _deepest_nesting(text)
    if depth > 2:  # These may be the boards of one game, or a separate grid for each player.
        # Either way, the items would fill a whole number of boards.
        return could_all_be_cells and len(items) % USUAL_CELL_COUNT == 0
    if len(items) < FEWEST_CELLS_OF_A_MISTYPED_BOARD:
        # A short flat list such as [1, 0, -1] may be part of a board. But short nested lists are
        # more likely a tree.
        return could_all_be_cells and depth == 1
    has_rows = depth == 2 or "\n" in text.strip()
    return could_all_be_cells or (has_rows and _are_mostly_cell_numbers(items))


def _deepest_nesting(text: str) -> int:
    """Return the greatest number of brackets that are open at once."""
    depth = deepest = 0
    for char in text:
        if char in "[({":
            depth += 1
            deepest = max(deepest, depth)
        elif char in "])}":
            depth -= 1
    return deepest


def _are_mostly_cell_numbers(cells: list[str | int | None]) -> bool:
    """Return whether over half of the cells hold their own number, counted from 0 or from 1.

    Programs often print a board in this way, with the number of each empty cell: "1 X 3 / 4 O 6".
    """
    for first in 0, 1:
        own_numbers = sum(cell == number for number, cell in enumerate(cells, first))
        if own_numbers > len(cells) / 2:
            return True
    return False


# A written tree has at least one of these: an opening bracket, ":" or "=", an arrow, an indented
# line, or two numbers in a row.
TREE_PUNCTUATION = r"[\[({:=]|->|\n[ \t]|\d[ ,;\t]+-?\d"
# Text that looks like marks or like empty cells: "X", "xo", "❌", "..", ". .".
MARKS_OR_DOTS = r"(?i)(?<![a-z])[xo]+(?![a-z])|[❌⭕]|\. ?\."
# Text that only a board has.
PART_OF_A_BOARD = r"""(?xm)
    \| [^|\n]{1,5} \| [^|\n]{1,5} \|                  # a drawn row: "| X | O |"
    | ^ (?=.*[XO]) (?:[XO\d][ |,]+){2} [XO\d] [ ]* $  # marks and cell numbers: "X | 2 | O"
    | ^ (?: (?:-?[012][ ]){2} -?[012] \n ){2}         # two lines such as "1 0 -1"
    | \d: [ ] ['"][XO]['"]                            # a dictionary's entry: "4: 'X'"
"""


def resembles_a_tree(text: str) -> bool:
    """Return whether a text that neither parser can read was more likely meant as a tree.

    >>> resembles_a_tree("[[3, 12], [2, 4]"), resembles_a_tree("[X, O, 3, X, O")
    (True, False)
    """
    has_a_digit = re.search(r"\d", text) is not None
    if not has_a_digit or not re.search(TREE_PUNCTUATION, text):
        return False
    if re.search(PART_OF_A_BOARD, text):
        return False
    has_marks_or_dots = re.search(MARKS_OR_DOTS, text) is not None
    is_a_list_of_nine = text.count("[") == 1 and text.count(",") == USUAL_CELL_COUNT - 1
    if has_marks_or_dots or is_a_list_of_nine:  # These are weak signs of a board.
        return not is_mostly_cells(text)
    return True


# Several cells with nothing between them: "X.O", "..", "010210000".
RUN_OF_CELLS = r"[XOxo._-]+|[012]{8,}"


def is_mostly_cells(text: str) -> bool:
    """Return whether marks and empty cells outnumber the other words and numbers in the text."""
    cells = others = 0
    for token in re.findall(TOKEN, text):
        if re.fullmatch(RUN_OF_CELLS, token):
            cells += len(token)
        elif cell_meaning(token) in CELL_MEANINGS:
            cells += 1
        else:
            others += 1
    return cells > others
