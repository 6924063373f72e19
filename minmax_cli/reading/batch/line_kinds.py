"""Classify one line of a batch, which is a file of many positions, from that line's text alone.

    # from the lecture    a comment
    Homework 3            a title
    id,board              a table's header
    7,X.O/.X./..O         a row, which gives one whole position
    X | . | O             one line of a board that is drawn on several lines

`preamble.py` and `reader.py` use these tests. Many of the tests call `cell_meaning`, which reads a
text as one cell of a board. It returns "X" or "O" for a *mark*, "." for an empty cell, an int for a
number, and None for a text that cannot be a cell.
"""

import re

from minmax_cli.reading.batch.fields import (
    DELIMITERS,
    USUAL_CELL_COUNT,
    find_delimiter,
    split_fields,
)
from minmax_cli.reading.batch.positions import PositionParser
from minmax_cli.reading.board.symbols import cell_meaning, has_a_word

# Most files begin a comment with "#". In Weka's ARFF format, "%" begins a comment, and "@" begins a
# line of the header.
COMMENT_SIGNS = "#%@"
MARKS = {"X", "O"}
# A 3x3 board with a typing mistake may lack one cell, and may have two wrong characters.
MIN_CELLS_OF_A_MISTYPED_BOARD = USUAL_CELL_COUNT - 1
MAX_WRONG_CHARACTERS = 2
# The most cells in one line of a board that is drawn on several lines. We stop at seven, because a
# line of eight cells is more likely a whole 3x3 board that lacks one cell. The limit is raised if
# the board is known to be wider.
MAX_CELLS_IN_A_BOARD_LINE = 7
# The most characters in such a line, including its spaces and its grid.
MAX_LENGTH_OF_A_BOARD_LINE = 300

# A line in the header of an ARFF file: "@attribute c1 {b,x,o}".
ARFF_DIRECTIVE = re.compile(r"(?i)\s*@(?:relation|attribute|data|inputs?|outputs?|end)\b")
# The cells at the start of a line, where `#` is the empty cell: `### XO# ###`.
HASH_CELLS = r"(?:[#XOxo/|]+(?:[\s,;]+|$))*"
# A line of a drawn board that has only grid: `---+---+---`, `├───┼───┤`. The range \u2500-\u257f
# holds Unicode's characters for drawing boxes.
GRID_LINE = r"[\s|+=_\u2500-\u257f-]{3,}"
# What may stand between or around the cells of a drawn board.
GRID_PUNCTUATION = r"""[\s|,;'"()\[\]{}\u2500-\u257f]+"""
# The start of a list: `[` or `{`, perhaps after a word.
LIST_START = r"\w*[\[{]"
# The start of a call: `max(`.
CALL_START = r"\w+\("
# The start of a list in round brackets. For example, the first field of `(3,4,5)` is `(3`.
# A remark such as `(3x3)` does not match, because it has a letter.
PARENTHESIS_WITHOUT_LETTERS = r"\([^a-zA-Z]*$"
START_OF_A_LIST_OR_CALL = f"{LIST_START}|{CALL_START}|{PARENTHESIS_WITHOUT_LETTERS}"
# A list inside a list: `[[1, 0], [0, 0]]`.
NESTED_LIST = r"[\[(].*[\[(]"
# The year in a date such as `2024-05-01`, whose digits and dashes could pass for cells.
YEAR = r"(?<!\d)(?:19|20)\d\d(?!\d)"


def is_blank(line: str) -> bool:
    """Return whether a line has nothing but spaces and delimiters."""
    return not line.strip(" \u00a0" + DELIMITERS)


def has_nine_blank_cells(line: str) -> bool:
    """Return whether a blank line could be the empty board: nine spaces, or nine empty fields."""
    field_count = len(re.split(f"[{DELIMITERS}]", line))
    return line == " " * USUAL_CELL_COUNT or field_count == USUAL_CELL_COUNT


def is_comment(line: str, parser: PositionParser, table_delimiter: str | None = None) -> bool:
    """Return whether a line is a comment. Give `table_delimiter` if the batch has a header.

    A comment sign can also be an empty cell, as in `#X#######`, or begin an id, as in `#1,X.O...`.
    """
    line = line.strip()
    if line.startswith("//"):
        return True
    if not line.startswith(tuple(COMMENT_SIGNS)):
        return False
    first_word = line.split()[0]
    signs_stand_alone = not first_word.strip(COMMENT_SIGNS)
    if signs_stand_alone:  # "# note" is a comment, but "### XO# ###" is a board.
        return not _begins_with_hash_cells(line)

    # Other text touches the sign, as in "#note", "#1,X.O/.X./..O" or "#X#######".
    if table_delimiter is not None:  # A row of the table would have several fields.
        return len(split_fields(line, table_delimiter)) == 1
    if parser.is_position(line):
        return False
    first_field = re.split(f"[{DELIMITERS}]", line)[0]
    # Words are a comment, as in "#my note, part 2". But a single word before a delimiter may be an
    # id, as in "#first,X.O/.X./..O".
    is_a_phrase = has_a_word(first_field) and (first_field == line or " " in first_field)
    if is_a_phrase:
        return True
    # A row that was commented out, such as "#X.O/.X./..O", is a comment too.
    return parser.is_position(line[1:])


def _begins_with_hash_cells(line: str) -> bool:
    """Return whether a line begins with a board whose empty cells are written as `#`."""
    start = re.match(HASH_CELLS, line)
    cells = re.findall("[#XOxo]", start[0]) if start else []
    if set(cells) == {"#"}:
        # Nine signs are the empty board. More or fewer are a banner, such as `##########`.
        return len(cells) == USUAL_CELL_COUNT
    return len(cells) >= MIN_CELLS_OF_A_MISTYPED_BOARD


def looks_like_title_or_header(fields: list[str]) -> bool:
    """Return whether a line's fields look like a title or a header, and not like a faulty row."""
    filled = [field for field in fields if field]
    # The cells of a board repeat, so nine different fields are usually the names of columns. The
    # exception is a board whose empty cells are numbered, as in `1,X,3,...`. We recognise such a
    # board because it has a mark and no words.
    if len(filled) >= USUAL_CELL_COUNT and len(set(filled)) == len(filled):
        is_a_board = has_marks(filled) and not any(map(has_a_word, filled[:USUAL_CELL_COUNT]))
        return not is_a_board
    if not filled:
        return False
    starts_with_a_cell = cell_meaning(filled[0]) is not None
    if starts_with_a_cell or any(map(looks_like_position, filled)):
        return False
    are_names = len(filled) > 1 and all(field[0].isalpha() for field in filled)
    return has_a_word(filled[0]) or are_names


def starts_with_bracket(line: str) -> bool:
    return line.lstrip().startswith(("[", "{", "("))


def has_marks(fields: list[str]) -> bool:
    """Return whether any of the fields is an X or an O."""
    return any(cell_meaning(field) in MARKS for field in fields)


def looks_like_position(field: str) -> bool:
    """Return whether a field is probably meant as a position, even if it has a typing mistake."""
    return looks_like_board(field) or re.match(START_OF_A_LIST_OR_CALL, field) is not None


def looks_like_board(field: str) -> bool:
    """Return whether all, or nearly all, of a field's characters are cells or slashes."""
    characters = field.replace(" ", "")
    cell_count = sum(cell_meaning(char) is not None or char == "/" for char in characters)
    wrong_characters = len(characters) - cell_count
    if wrong_characters == 0:
        return len(field) > 2  # A shorter field, such as "X" or "-1", is a cell or a result.
    is_long_enough = len(characters) >= MIN_CELLS_OF_A_MISTYPED_BOARD
    return is_long_enough and wrong_characters <= MAX_WRONG_CHARACTERS


def is_numbered_header(fields: list[str]) -> bool:
    """Return whether the fields count from 0 or 1, as the header `0,1,2,3,4,5,6,7,8` does.

    An empty board whose cells show their numbers looks the same. See `is_numbered_board`.
    """
    numbers = sorted(int(field) for field in fields if re.fullmatch("[0-9]{1,3}", field))
    if len(numbers) < USUAL_CELL_COUNT or numbers[0] > 1 or has_marks(fields):
        return False
    return numbers == list(range(numbers[0], numbers[-1] + 1))


def is_numbered_board(fields: list[str], numbered_line: list[str]) -> bool:
    """Return whether a row repeats the numbers of an earlier line, except where it has marks.

    At least one of the numbers must remain.

    >>> is_numbered_board(["1", "X", "3"], numbered_line=["1", "2", "3"])
    True
    """
    pairs = zip(fields, numbered_line, strict=False)
    cells = [(cell, number) for cell, number in pairs if number.isdigit()]
    changed = [cell for cell, number in cells if cell != number]
    return len(changed) < len(cells) and all(cell_meaning(cell) in MARKS for cell in changed)


def may_be_a_row(line: str) -> bool:
    """Return whether a line has cells or a position in it, perhaps with a typing mistake."""
    fields = [field for field in split_fields(line, find_delimiter(line)) if field]
    cells = [field for field in fields if cell_meaning(field) is not None]
    is_mostly_cells = 2 * len(cells) > len(fields)
    if is_mostly_cells:
        return True
    return any(looks_like_position(field) and not re.search(YEAR, field) for field in fields)


def is_prose(line: str) -> bool:
    """Return whether a line is words, such as "O to move", with no position among them."""
    return has_a_word(line) and not may_be_a_row(line)


def may_be_a_line_of_a_board(line: str, parser: PositionParser) -> bool:
    """Return whether a line could be one line of a board that is drawn on several lines."""
    if len(line) > MAX_LENGTH_OF_A_BOARD_LINE:
        return False
    if re.fullmatch(GRID_LINE, line):
        return True
    max_cells = MAX_CELLS_IN_A_BOARD_LINE
    if parser.board_size_is_known:
        width, _height = parser.sizes[0]
        max_cells = max(max_cells, width)
    field_count = len(re.split(f"[|{DELIMITERS}]", line.strip(" |")))
    if not line or field_count > max_cells + 1:  # One field may be a coordinate, such as "2".
        return False
    cells = _visible_cells(line)
    return cells is not None and len(cells) <= max_cells


def is_certainly_a_whole_position(line: str, parser: PositionParser) -> bool:
    """Decide a doubtful case: a line that passes `may_be_a_line_of_a_board`, but may be a position.

    For example, `XO..` can be read as a whole 2x2 board, but it is more often the first line of a
    4x4 board. So the result for `XO..` is False, unless --size says that the boards are 2x2.

    An ordinary position such as `X.O/.X./..O` is not doubtful, and never gets here.
    """
    is_part_of_a_grid = "|" in line
    if is_part_of_a_grid or not parser.is_position(line):
        return False
    # If the size is known, `is_position` cannot have mistaken one line for a smaller board.
    if parser.board_size_is_known:
        return True
    # A position that is not a board is a game tree, such as `max(3, 5)`.
    if not parser.is_board(line):
        return True
    # A list of lists, such as `[[1, 0], [0, 0]]`, already holds all the lines of its board.
    if re.search(NESTED_LIST, line):
        return True
    # A board may write its empty cells as spaces, dashes or underscores. `XO       ` and
    # `---------` then look like parts of a drawing, but each has nine cells.
    has_only_marks_and_blanks = set(line) <= set("XOxo _-")
    return has_only_marks_and_blanks and len(line) >= USUAL_CELL_COUNT


def _visible_cells(line: str) -> list[str] | None:
    """Return the cells that are not blank, or None if the line has anything other than cells."""
    words = [word for word in re.split(GRID_PUNCTUATION, line) if word]
    if len(words) > 1 and words[0].isdigit():  # This may be a coordinate beside the board.
        del words[0]
    if len(words) == 1 and not re.fullmatch("-?[0-9]", words[0]):
        # The cells have no spaces between them, as in `X.O` or `102`. A board in digits uses 0, 1
        # and 2 to stand for the empty cell and the two marks.
        characters = list(words[0])
        are_cells = all(cell_meaning(char) in ("X", "O", ".", 0, 1, 2) for char in characters)
        return characters if are_cells else None
    return words if all(map(_is_one_cell, words)) else None


def _is_one_cell(word: str) -> bool:
    is_a_run_of_digits = re.search(r"\d{3}", word)  # "102" is more likely three cells than one.
    return cell_meaning(word) is not None and not is_a_run_of_digits
