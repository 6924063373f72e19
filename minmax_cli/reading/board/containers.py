"""Take a board out of the data that a program keeps it in: a record, a dictionary or a list."""

import re

from minmax_cli.core.errors import InputError
from minmax_cli.core.text import excerpt
from minmax_cli.reading.board.cells import COLUMN_LETTERS, USUAL_SIZE, Size
from minmax_cli.reading.board.symbols import BLANK, is_word, meaning

TERM = r"""'[^'\n]*'|"[^"\n]*"|[^\s,:=(){}\[\]]+"""
KEY_AND_VALUE = rf"({TERM}|\([^()]*\))\s*(?:=>|:|=)\s*({TERM})"
LISTS = r"\[(?:[^][]|\[[^][]*\])*\]"
BOARD_FIELD = (
    r"""(?i)(['"]?)\b\w*(?:board|squares|cells|grid|state|position)\1\s*[:=]\s*"""
    rf"""({LISTS}|\{{[^{{}}]*\}}|'[^'\n]{{4,}}'|"[^"\n]{{4,}}")"""
)
ANY_FIELD = rf"""(['"]?)\b\w+\1\s*:\s*({LISTS}|'[^'\n]{{9,}}'|"[^"\n]{{9,}}")"""
RECORD = r"(?s)[\w .]{0,40}(?:=\s*|\n\s*)?(\{.*\})"
QUOTES = "'\" "
KEYPAD = [[7], [8], [9], [4], [5], [6], [1], [2], [3]]
# By their initials: top or upper, middle or centre, and so on.
ROWS = {"t": 0, "u": 0, "m": 1, "c": 1, "l": 2, "b": 2}
COLUMNS = {"l": 0, "m": 1, "c": 1, "r": 2}

RowAndColumn = tuple[int, int]


def from_record(text: str) -> tuple[str, list[str]]:
    """The board that is one field of a record, and the other fields as a caption."""
    keys = [re.split("[:=]", field[0])[0] for field in re.finditer(BOARD_FIELD, text)]
    if len(set(keys)) < len(keys):
        raise InputError(
            "The input holds several boards.\nGive one, or use `value --batch` to answer each."
        )
    record = re.fullmatch(RECORD, text.strip().rstrip("; \n"))
    if not record:
        return text, []
    fields = list(re.finditer(BOARD_FIELD, record[1]))[:1] or list(
        re.finditer(ANY_FIELD, record[1])
    )
    if len(fields) != 1:
        return text, []
    rest = re.sub(r"""[\s{}'",;]+""", " ", record[1].replace(fields[0][0], "", 1)).strip()
    rest = re.sub(r"(?i)\bx_?is_?next ?: (true|false)", _next_player, rest)
    return fields[0][2], [rest] if rest else []


def _next_player(flag: re.Match[str]) -> str:
    return f"next: {'X' if flag[1].lower() == 'true' else 'O'}"


def from_dictionary(text: str, size: Size | None, notes: list[str]) -> str:
    """A dictionary's cells as lists, each where its key says."""
    if not (entries := _entries(text)):
        return text
    keys = [key for key, _ in entries]
    columns, height = size or _size_of(len(entries))
    cells: dict[RowAndColumn, str] = {}
    for (key, cell), (row, column) in zip(
        entries, _coordinates(keys, (columns, height), notes), strict=True
    ):
        if not (0 <= row < height and 0 <= column < columns) or (row, column) in cells:
            raise InputError(
                f"The key {excerpt(key)} is repeated, or no place on a {columns}x{height} board.\n"
                "Give the board's --size, or write it like X.O/.X./..O."
            )
        cells[row, column] = cell
    empty = next((c for c in cells.values() if meaning(c.strip(QUOTES)) in (".", BLANK)), "''")
    rows = ([cells.get((row, column), empty) for column in range(columns)] for row in range(height))
    return "[" + ",".join(f"[{','.join(row)}]" for row in rows) + "]"


def _entries(text: str) -> list[tuple[str, str]]:
    """Each key with its cell, if the text is a dictionary of cells and nothing else."""
    if not text.lstrip().startswith("{") or re.sub(KEY_AND_VALUE, "", text).strip("{}, \t\n"):
        return []
    entries = [(key.strip("'\"()"), cell) for key, cell in re.findall(KEY_AND_VALUE, text)]
    are_cells = all(meaning(cell.strip(QUOTES)) is not None for _, cell in entries)
    return entries if are_cells else []


def _size_of(cells: int) -> Size:
    """A dictionary may leave out its empty cells, so only a whole square says its size."""
    side = round(cells**0.5)
    return (side, side) if side > 3 and side**2 == cells else USUAL_SIZE


def _coordinates(keys: list[str], size: Size, notes: list[str]) -> list[RowAndColumn]:
    if found := _by_names(keys) or _by_numbers(keys, size, notes) or _by_words(keys):
        return found
    columns, height = size
    if len(keys) != columns * height:
        raise InputError(
            f"The key {excerpt(keys[0])} names no place on a board.\n"
            "Use numbers, (row, column) pairs or names such as a1."
        )
    notes.append("Took the dictionary's cells in the order that they are written.")
    return [divmod(cell, columns) for cell in range(len(keys))]


def _by_names(keys: list[str]) -> list[RowAndColumn]:
    """Keys such as b2."""
    if not all(re.fullmatch("[a-zA-Z][0-9]{1,2}", key) for key in keys):
        return []
    return [(int(key[1:]) - 1, COLUMN_LETTERS.index(key[0].lower())) for key in keys]


def _by_numbers(keys: list[str], size: Size, notes: list[str]) -> list[RowAndColumn]:
    """Keys such as 5, or (1, 1)."""
    columns, height = size
    numbers = [list(map(int, re.findall("[0-9]{1,4}", key))) for key in keys]
    if set(map(len, numbers)) not in ({1}, {2}) or numbers == KEYPAD:
        return []
    first = 0 if any(0 in found for found in numbers) else 1
    if len(keys) < columns * height:
        notes.append(f"Counted the keys from {first}.")
    if len(numbers[0]) == 1:
        return [divmod(number - first, columns) for (number,) in numbers]
    return [(row - first, column - first) for row, column in numbers]


def _by_words(keys: list[str]) -> list[RowAndColumn]:
    """Keys such as top-L, or lowerRight."""
    found = []
    for key in keys:
        initials = [word[0].lower() for word in re.findall("[A-Z]?[a-z]+|[A-Z]", key)]
        if not initials or initials[0] not in ROWS or initials[-1] not in COLUMNS:
            return []
        found.append((ROWS[initials[0]], COLUMNS[initials[-1]]))
    return found


def without_unused_place(text: str, size: Size | None, notes: list[str]) -> str:
    """A list whose cells are numbered from 1 has an item before them."""
    listed = re.fullmatch(rf"\s*\[\s*({TERM})\s*,([^][]*)\]\s*", text)
    columns, height = size or USUAL_SIZE
    if not listed or listed[2].strip().rstrip(",").count(",") + 1 != columns * height:
        return text
    first = listed[1].strip(QUOTES)
    if meaning(first) not in (BLANK, ".", 0) and not is_word(first):
        return text
    notes.append(f"Skipped the list's first item, {excerpt(first)}, as unused.")
    return f"[{listed[2]}]"
