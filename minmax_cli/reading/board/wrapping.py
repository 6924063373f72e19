"""Take off what surrounds a board: captions, source code, and the markup of a table."""

import re
from typing import NamedTuple

from minmax_cli.core.pasted import plain, tidy
from minmax_cli.core.rewrite import rewritten
from minmax_cli.errors import InputError
from minmax_cli.reading.board.containers import from_record
from minmax_cli.reading.board.markup import MARKUP, WRAPPED_CELLS
from minmax_cli.reading.board.symbols import is_word, meaning
from minmax_cli.reading.remarks import Field

MAX_LINES = 500

BOX_DRAWING = str.maketrans(
    {chr(code): "=" for code in range(0x2500, 0x2571)}
    | dict.fromkeys("┬┼┴╦╬╩┳╋┻╤╪╧", "+")
    | dict.fromkeys("│┃║╎╏┆┇┊┋¦‖", "|")
)
REMARK = r"(?m)(?<=\S)[ \t]{1,80}(?://|#|<-+) (.*)$"
TITLE_AND_BOARD = r"\s*([^\n:]*:) ?([^\n]+)\s*"
# A line that begins a record or a list, or is a dictionary's entry for one cell.
PIECE_OF_DATA = r"""\s*(?:\{|\[.*,|(['"]).*\1: *(['"]).?\2,?$)"""
HEADING = r"[^:]*\w:\s*|\s*(?:#+|//) [A-Z][a-z].*"
FIELD = r"[^\s|,;&/\[\](){}]+"
SEPARATORS = " \t|,;&"


class Unwrapped(NamedTuple):
    """The board alone, and what stood around it."""

    board: str
    captions: list[str]
    comments: list[str]
    fields: list[Field]


def unwrap(text: str) -> Unwrapped:
    text = plain(tidy(text, fence="")).translate(BOX_DRAWING)
    if re.search("[A-Za-z]{2}", text):
        text = rewritten(text, 2 * WRAPPED_CELLS)  # twice, for a cell such as Some(Side::X)
    text, fields, titles = from_record(text)
    text, comments = _without_remarks(text)
    board, captions = _without_captions(rewritten(text, MARKUP))
    return Unwrapped(_without_unused_columns(board), titles + captions, comments, fields)


def _without_remarks(text: str) -> tuple[str, list[str]]:
    remarks = [remark for remark in re.findall(REMARK, text) if is_word(remark)]
    return re.sub(REMARK, lambda remark: "" if remark[1] in remarks else remark[0], text), remarks


def _without_captions(text: str) -> tuple[str, list[str]]:
    lines = text.removesuffix("\n").split("\n")
    if len(lines) > MAX_LINES:
        raise InputError(
            f"The input has more than the {MAX_LINES} lines that a board may take.\n"
            "For one position a line, use `value --batch`."
        )
    prose = {number for number, line in enumerate(lines) if is_caption(line)}
    rows = [number for number, line in enumerate(lines) if line and number not in prose]
    if not rows:
        titled = re.fullmatch(TITLE_AND_BOARD, text)
        return (titled[2], [titled[1]]) if titled else ("\n".join(lines), [])
    top, bottom = rows[0], rows[-1]
    captions = [
        number
        for number in sorted(prose)
        if not top < number < bottom and not _is_shaped_like(lines[number], lines[top])
    ]
    board = "\n".join(line for number, line in enumerate(lines) if number not in captions)
    return board, [lines[number].strip(" \t,;") for number in captions]


def _is_shaped_like(line: str, row: str) -> bool:
    """Whether a line has a row's layout and as few symbols, and so is a row with unknown marks."""

    def layout(text: str) -> list[bool]:
        return [char in SEPARATORS for char in text]

    symbols = [char for char in line if char not in SEPARATORS]
    return layout(line) == layout(row) and len(set(symbols)) <= min(3, len(symbols) - 1)


def _without_unused_columns(board: str) -> str:
    """Where the empty cells have a sign, delimiters at a line's end are a spreadsheet's padding."""
    lines = board.split("\n")
    fields = {field.strip() for field in re.split("[,;\t\n]", board)}
    has_a_sign = any(
        meaning(field) == "." or "." in field for field in fields if not is_word(field)
    )
    if has_a_sign and all(line.endswith((",,", ";;", "\t\t")) for line in lines if line):
        return "\n".join(line.rstrip(",;\t") for line in lines)
    return board


def is_caption(line: str) -> bool:
    """Whether a line is prose. One with several cells beside a stray word is a faulty row."""
    is_open = sum(map(line.count, "[{")) != sum(map(line.count, "]}")) or re.match(
        r"\(\w[^)]*$", line
    )
    if is_open or re.match(PIECE_OF_DATA, line):
        return False
    if re.fullmatch(HEADING, line):
        is_a_rows_label = re.fullmatch(r"\s*\w:\s*", line)
        return not is_a_rows_label
    fields = re.findall(FIELD, line)
    cells = sum(meaning(field) is not None for field in fields)
    mostly_words = 2 * cells <= len(fields) or re.search(r"\w\w:", line) is not None
    return mostly_words and any(map(is_word, fields))
