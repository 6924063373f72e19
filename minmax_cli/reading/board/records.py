"""Find the board in a record, or among the variables of a program.

A *record* is a set of named fields in braces, as JSON or Python writes it. `wrapping.py` calls
`from_record` on every text, whether or not the text is a record. The fields other than the board
are later checked in `reading/remarks/`.

>>> from_record('{"board": "X.O/.X./..O", "turn": "X"}')
RecordParts(board_text='"X.O/.X./..O"', fields=[Field(name='turn', value='X')], other_text=[])
"""

import re
from typing import NamedTuple

from minmax_cli.errors import InputError
from minmax_cli.reading.remarks.reader import Field

# Patterns for the fields of a record.

# The characters to strip from a value that may be in quotes.
QUOTES = "'\" "
# A quoted string, or one word or number.
SIMPLE_VALUE = r"""'[^'\n]*'|"[^"\n]*"|[^\s,:=(){}\[\]]+"""
# A list, which may hold other lists: "[[1, 0], [0, 1]]".
LIST = r"\[(?:[^][]|\[[^][]*\])*\]"
# A pair of braces with no braces inside: `{"a1": "X"}`.
DICTIONARY = r"\{[^{}]*\}"
# Any field: `"turn": "X"`, `depth=3`. The groups are its quote, its name and its value.
FIELD = rf"""(['"]?)\b([\w -]{{1,40}})\1\s*[:=]\s*({LIST}|{DICTIONARY}|{SIMPLE_VALUE})"""
# A field whose name says that it holds the board: `"board": [...]`, `gameState = "X.O.X...O"`.
# The groups are the quote around its name, and its value.
BOARD_FIELD = (
    r"""(?i)(['"]?)\b\w*(?:board|squares|cells|grid|state|position)\1\s*[:=]\s*"""
    rf"""({LIST}|{DICTIONARY}|'[^'\n]{{4,}}'|"[^"\n]{{4,}}")"""
)
# A field with any name, whose value is a list or a string that is long enough to be a board.
# It has the same groups as BOARD_FIELD.
LONG_FIELD = rf"""(['"]?)\b\w+\1\s*:\s*({LIST}|'[^'\n]{{9,}}'|"[^"\n]{{9,}}")"""

# Patterns for a whole record.

# A title or a variable's name, which may be empty: "Exercise 3", "state".
TITLE = r"[\w .']{0,40}"
# A comment that runs to the end of its line: "# Exercise 3".
COMMENT_LINE = r"(?:\#|//)[ ][^\n{]{1,200}(?=\n)"
# A record and the text before it: `state = {...}`. The gap is "=", a line break or nothing.
RECORD = rf"""(?xs)
    (?P<title> {TITLE} | {COMMENT_LINE} )
    (?P<gap> =\s* | \n\s* | )
    (?P<braces> \{{.*\}} )
"""

# Patterns for the variables of a program.

# A word that may come before a variable's name: "const ", "self.".
NAME_PREFIX = r"(?:const|let|var|final|static|int|char|bool|boolean|String)[ ] | self\.|this\."
# A word or a number of at most five characters: "O", "-1".
SHORT_VALUE = r"-?\w{1,5}"
# The first three cells of a board in letters, such as "XObXbO". An empty cell is b or e.
START_OF_A_BOARD = "[XOxobe]{3}"
# A word of 6 to 20 letters that does not start like a board: "computer".
LONG_WORD = rf"(?!{START_OF_A_BOARD})[^\W\d_]{{6,20}}"
# A line of source code that sets a variable: `turn = "O"`, `const int k = 3;`, "Best move = 4". The
# groups are the name and the value. A line such as `board = "X.O.X...O"` does not match.
VARIABLE = rf"""(?xm)
    ^[ \t]* (?: {NAME_PREFIX} )*
    (\w[\w ]{{0,40}}?) [ ]* :?= [ ]* ['"]? ({SHORT_VALUE} | {LONG_WORD}) ['"]?
    ;? [ \t]* (?:\n|\Z)
"""


class RecordParts(NamedTuple):
    """A record, divided into the board and everything else."""

    board_text: str
    #: The record's other fields.
    fields: list[Field]
    #: Any text that is not a field, such as a title.
    other_text: list[str]


def from_record(text: str) -> RecordParts:
    """Separate the board from the other fields of a record.

    If the text is not a record, lines such as `turn = "O"` count as the fields, and the remaining
    text counts as the board.
    """
    # These are the names, such as "board" or "grid", of the fields that claim to hold a board.
    names = [re.split("[:=]", field.group())[0] for field in re.finditer(BOARD_FIELD, text)]
    has_a_repeated_name = len(set(names)) < len(names)
    if has_a_repeated_name:  # For example, the text has "board = ..." twice.
        raise InputError(
            "The input holds several boards.\n"
            "Give only one board, or use `value --batch` to answer all of them."
        )
    record = re.fullmatch(RECORD, text.strip().rstrip("; \n"))
    if not record:
        return _separate_variables(text)
    if len(names) > 1:  # For example, the record has both a "board" and a "state".
        raise InputError(
            f"Both {names[0]} and {names[1]} may hold the board.\nGive only the board itself."
        )
    board_fields = list(re.finditer(BOARD_FIELD, record["braces"]))
    if not board_fields:  # No name shows where the board is, so look for a long value instead.
        board_fields = list(re.finditer(LONG_FIELD, record["braces"]))
    if len(board_fields) != 1:
        return _separate_variables(text)

    board_field = board_fields[0]
    others = record["braces"][1:-1].replace(board_field.group(), "", 1)
    fields = [Field(name, value.strip(QUOTES)) for _, name, value in re.findall(FIELD, others)]
    other_text = []
    is_a_variable = "=" in record["gap"]
    if record["title"].strip() and not is_a_variable:
        other_text.append(record["title"].strip())
    if unread := re.sub(FIELD, "", others).strip("{}'\",; \t\n"):
        other_text.append(unread)
    _quote, board_text = board_field.groups()
    return RecordParts(board_text, fields, other_text)


def _separate_variables(text: str) -> RecordParts:
    """Take lines such as `turn = "O"` as the fields, and the remaining text as the board."""
    rest = re.sub(VARIABLE, "", text)
    if not rest.strip():
        # Every line sets a variable. The board may have a variable for each row, as in
        # `top = "XOX"`. So we treat the whole text as the board.
        return RecordParts(text, fields=[], other_text=[])
    fields = [Field(name, value) for name, value in re.findall(VARIABLE, text)]
    return RecordParts(rest, fields, other_text=[])
