"""Split one line of a table into its fields, for a file of many positions.

The table may be CSV with commas, semicolons or tabs. It may also be Markdown, or use only spaces.
A row may also be a JSON object, so this module has two helpers for JSON too.

>>> split_fields('7; "X.O/.X./..O"', ";")
['7', 'X.O/.X./..O']
>>> split_fields("| 7 | `X.O/.X./..O` |", MARKDOWN_DELIMITER)
['7', 'X.O/.X./..O']
"""

import csv
import json
import re

# The characters that may separate the fields of a CSV file. Other modules import this constant.
DELIMITERS = ",;\t"
MARKDOWN_DELIMITER = "|"
USUAL_CELL_COUNT = 9  # The cells of a 3x3 board.

QUOTED_FIELD = r'"[^"]*"'
# In a Markdown table a bar separates two fields, unless it is written as `\|`.
MARKDOWN_BAR = r"(?<!\\)\|"
# A field in Markdown's code or bold style, such as `X.O` or **X**.
STYLED_TEXT = r"`(.+)`|\*\*([^*]*\w[^*]*)\*\*"


def find_delimiter(line: str) -> str:
    """Return the character that separates the fields: a tab, a semicolon, a comma or a space.

    A Markdown table cannot be recognised from one line, so `preamble.py` looks for that instead.
    """
    unquoted = re.sub(QUOTED_FIELD, "", line)
    list_start, list_end = unquoted.find("["), unquoted.rfind("]")
    if 0 <= list_start < list_end:  # The commas inside a list do not separate fields.
        unquoted = unquoted[:list_start] + unquoted[list_end + 1 :]
    if "\t" in unquoted:
        return "\t"
    commonest = max([";", ","], key=unquoted.count)  # The semicolon wins a tie.
    return commonest if commonest in unquoted else " "


def split_fields(text: str, delimiter: str) -> list[str]:
    """Return the fields of a row, without their quotes and the spaces around them."""
    if delimiter == " ":
        return text.split()
    if delimiter == MARKDOWN_DELIMITER:
        return _split_markdown_row(text)
    # In `7, "X.O"`, the csv module recognises the quote only if it skips the space after the comma.
    # In a line without quotes we keep such spaces, because they may be a board's empty cells.
    has_quotes = '"' in text
    try:
        fields = next(csv.reader([text], delimiter=delimiter, skipinitialspace=has_quotes), [])
    except csv.Error:
        return [text]
    return [_clean_field(field) for field in fields]


def _clean_field(field: str) -> str:
    """Remove the spaces and single quotes around a field, unless the spaces belong to a board."""
    stripped = field.strip()
    if stripped.count("'") == 2 and stripped[0] == stripped[-1] == "'":
        return stripped[1:-1]
    # In a field such as "XO       ", the spaces are the empty cells of a board.
    has_only_marks_and_spaces = not stripped.strip("XOxo ")
    if len(field) == USUAL_CELL_COUNT and has_only_marks_and_spaces:
        return field
    return stripped


def _split_markdown_row(line: str) -> list[str]:
    inside_bars = line.strip().removeprefix("|").removesuffix("|")
    fields = []
    for written in re.split(MARKDOWN_BAR, inside_bars):
        field = written.strip().replace("\\|", "|").replace("\\_", "_")
        if styled := re.fullmatch(STYLED_TEXT, field):
            field = styled[1] or styled[2]
        fields.append(field)
    return fields


def parse_json(text: str) -> object:
    """Parse the text as JSON. Return None if the text is not JSON, or is JSON's `null`."""
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


def json_to_field(value: object) -> str:
    """Convert the value of a JSON field to the text that a table would hold."""
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
