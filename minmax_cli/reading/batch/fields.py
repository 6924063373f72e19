"""Cut one record of a table into its fields."""

import csv
import re

DELIMITERS = ",;\t"
CELLS = 9
# A spreadsheet may pad a row with thousands of empty columns, and no board has as many cells.
MOST_PADDING = 400
QUOTED = r'"[^"]*"'


def without_padding(line: str) -> str:
    """The line with no more empty columns at its end than a board could fill."""
    return line[: len(line.rstrip(DELIMITERS)) + MOST_PADDING]


def delimiter_of(line: str) -> str:
    """The tab, semicolon or comma that parts the most fields, or else a space."""
    bare = re.sub(QUOTED, "", line)
    if 0 <= bare.find("[") < bare.rfind("]"):  # the commas of a list part no fields
        bare = bare[: bare.find("[")] + bare[bare.rfind("]") + 1 :]
    delimiter = "\t" if "\t" in bare else max(";,", key=bare.count)
    return delimiter if delimiter in bare else " "


def split(text: str, delimiter: str) -> list[str]:
    if delimiter == " ":
        return text.split()
    try:
        fields = next(csv.reader([text], delimiter=delimiter, skipinitialspace='"' in text), [])
    except csv.Error:
        return [text]
    return [_unquoted(field) for field in fields]


def _unquoted(field: str) -> str:
    """Spaces around a cell mean nothing, but around a row of cells they may be cells."""
    word = field.strip()
    if len(word) > 1 and word[0] == word[-1] == "'" and word.count("'") == 2:
        return word[1:-1]
    is_a_board = len(field) == CELLS and not word.strip("XOxo ")
    return field if is_a_board else word


def is_blank(line: str) -> bool:
    """Nine blank cells are the empty board, but any other number of them is a blank line."""
    if line.strip(" \u00a0" + DELIMITERS):
        return False
    return line != " " * CELLS and len(re.split(f"[{DELIMITERS}]", line)) != CELLS
