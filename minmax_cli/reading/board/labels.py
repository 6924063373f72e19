"""Recognise the labels that are printed along the edges of a board.

        a b c
      1 X . O
      2 . X .
      3 . . O

`columns.py` uses these functions to try reading a board without its labels.
"""

import re

from minmax_cli.engine.notation import Naming
from minmax_cli.reading.board.symbols import QUOTED_BLANK

LABEL = r"[0-9]{1,2}|[A-Za-z]"
ONE_CHARACTER_LABEL = "[0-9A-Za-z]"
# A label at the start of a line: "1 ", "| 1 |", "a: ".
ROW_LABEL = rf"[ |]*({LABEL})[:.)]?(?=[\s|&,;]|$)"


def column_label_offsets(line: str) -> list[int]:
    """Return the index of each column label in the line, or [] if it is not a line of labels.

    For a label of two digits, such as "10", the index is that of the second digit.

    >>> column_label_offsets("  a b c"), column_label_offsets("X . O")
    ([2, 4, 6], [])
    """
    # In "9 10 11" a label may have two digits. In "012", which has no gaps, each digit is a label.
    are_separated = re.search(r"\w\W+\w", line)
    labels = list(re.finditer(LABEL if are_separated else ONE_CHARACTER_LABEL, line))
    # `QUOTED_BLANK` stands for a space in quotes, which may fill the corner beside the labels.
    has_only_labels = not re.sub(LABEL, "", line).strip("|&\t,; " + QUOTED_BLANK)
    if has_only_labels and len(labels) > 1 and _counts_up([label.group() for label in labels]):
        return [label.end() - 1 for label in labels]
    return []


def without_row_labels(lines: list[str]) -> list[str]:
    """Replace the label of each row by spaces. Return an empty list if the rows have no labels.

    The labels may count up or down.
    """
    labels, unlabelled = [], []
    for line in lines:
        match = re.match(ROW_LABEL, line)
        if not match:
            return []
        labels.append(match[1])
        unlabelled.append(" " * match.end() + line[match.end() :])
    if len(labels) > 1 and (_counts_up(labels) or _counts_up(labels[::-1])):
        return unlabelled
    return []


def naming_of_labels(label_line: str, labelled_rows: list[str]) -> Naming:
    """Return how a board's labels name its cells, compared with this program's own names.

    We count rows from 1 at the top, and columns from a or 1. Labels that do the same give
    `FROM_ONE`. Labels that count from 0 give `FROM_ZERO`, except that rows from 0 under lettered
    columns give `OTHER`. Any other labels give `OTHER` too.

    `label_line` is the line of column labels, and `labelled_rows` are the rows with their labels.
    Each of these arguments is empty if the board lacks that kind of label.
    """
    first_row_label = re.findall(LABEL, labelled_rows[0])[0] if labelled_rows else "1"
    labels_of_columns = re.findall(ONE_CHARACTER_LABEL, label_line)
    first_column_label = labels_of_columns[0] if labels_of_columns else "a"
    if first_row_label not in ("0", "1"):  # The rows have letters, or count from the bottom.
        return Naming.OTHER
    if first_row_label == "0" and label_line and first_column_label.isalpha():
        return Naming.OTHER  # The cell that this board calls a1 is the cell that we call a2.
    return Naming.FROM_ZERO if "0" in (first_row_label, first_column_label) else Naming.FROM_ONE


def _counts_up(labels: list[str]) -> bool:
    """Return whether the labels count up by one from 0, from 1 or from the letter a."""
    numbers = [int(label) if label.isdigit() else ord(label.lower()) for label in labels]
    first = min(numbers, default=-1)
    return first in (0, 1, ord("a")) and numbers == list(range(first, first + len(numbers)))
