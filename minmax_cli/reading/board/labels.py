"""Recognise the labels of a board's rows and columns."""

import re

from minmax_cli.engine.notation import Naming
from minmax_cli.reading.board.symbols import NOTHING

LABEL = r"[0-9]{1,2}|[A-Za-z]"


def _counts_up(labels: list[str]) -> bool:
    numbers = [int(label) if label.isdigit() else ord(label.lower()) for label in labels]
    first = min(numbers, default=-1)
    return first in (0, 1, ord("a")) and numbers == list(range(first, first + len(numbers)))


def column_labels(line: str) -> list[int]:
    """Where the labels stand, if the line is nothing but a b c, 1 2 3 or 0 1 2."""
    set_apart = re.search(r"\w\W+\w", line)
    labels = list(re.finditer(LABEL if set_apart else "[0-9A-Za-z]", line))
    alone = not re.sub(LABEL, "", line).strip("|&\t,; " + NOTHING)
    if alone and len(labels) > 1 and _counts_up([label[0] for label in labels]):
        return [label.end() - 1 for label in labels]
    return []


def without_row_labels(lines: list[str]) -> list[str]:
    """The lines with their labels blanked out, if they count up or down. Otherwise none."""
    found = [re.match(rf"[ |]*({LABEL})[:.)]?(?=[\s|&,;]|$)", line) for line in lines]
    labels = [match[1] for match in found if match]
    if len(labels) == len(lines) > 1 and (_counts_up(labels) or _counts_up(labels[::-1])):
        return [" " * match.end() + match.string[match.end() :] for match in found if match]
    return []


def naming_of(heading: str, labelled_rows: list[str]) -> Naming:
    """Our rows are numbered from 1 at the top, and our columns from a or from 1."""
    top = re.findall(LABEL, labelled_rows[0])[0] if labelled_rows else "1"
    left = next(iter(re.findall("[0-9A-Za-z]", heading)), "a")
    if top not in ("0", "1") or (top == "0" and heading and left.isalpha()):
        return Naming.OTHER
    return Naming.FROM_ZERO if "0" in (top, left) else Naming.OURS
