"""Suggest ways to cut a text into several boards.

A program that plays a game may print a board after every move. Blank lines, arrows or prompts may
stand between the boards, or the boards may be side by side. We cannot tell in advance, so
`possible_divisions` tries each layout:

>>> text = "X../.../... -> X../.O./..."
>>> [division.pieces for division in possible_divisions(text) if len(division.pieces) > 1]
[['X../.../...', 'X../.O./...']]

`transcript.py` then checks whether the pieces really are boards.
"""

import re
from collections.abc import Callable, Iterator
from itertools import groupby, zip_longest
from typing import NamedTuple

from minmax_cli.reading.board.captions import is_caption

ARROW = "-+>|=+>|→"
# A line break with some text before it and some text after it.
_SECOND_LINE = r"\S[^\S\n]*\n\s*\S"
# The place where one list ends and another begins: "], [".
_SECOND_LIST = r"\] ?, ?\["
# Several boards need at least a second line, an arrow or a second list. `transcript.py` uses this
# pattern as a quick first test.
MAY_HAVE_SEVERAL_BOARDS = rf"{_SECOND_LINE}|{ARROW}|{_SECOND_LIST}"
# A line that may stand between two boards: a blank one, "=====" or "->".
DIVIDER = rf"\s*(?:[-=*~]{{4,}}|{ARROW})?\s*"
# A list with no other list inside it: "[1, 0, -1]".
FLAT_LIST = r"\[[^][]*\]"
# "[[1, 0], [0, -1]]".
LIST_OF_LISTS = rf"\[\s*{FLAT_LIST}(?:[\s,]*{FLAT_LIST})*[\s,]*\]"
# When nothing stands between the boards, we try each height up to this many lines.
MAX_LINES_PER_BOARD = 8


class Division(NamedTuple):
    """A possible way to divide a text into pieces, each of which may be a board."""

    pieces: list[str]
    #: Whether something such as a blank line or an arrow clearly separates the pieces. If not, the
    #: text may just as well be one large board.
    is_clear: bool


def possible_divisions(text: str) -> Iterator[Division]:
    """Yield each way to divide the text into boards."""
    lines = text.strip("\n").split("\n")
    # A *caption* is a line of prose, such as a title or a prompt.
    paragraphs = _split_at_lines(lines, lambda line: not line or is_caption(line))
    yield Division(paragraphs, is_clear=not _may_be_double_spaced_rows(paragraphs))
    # A line such as "-----" is not a clear separator, because it may also stand between two rows.
    between_dividers = _split_at_lines(lines, lambda line: bool(re.fullmatch(DIVIDER, line)))
    yield Division(between_dividers, is_clear=False)
    # Dividing only at the captions suits boards that have blank lines inside them.
    yield Division(_split_at_lines(lines, is_caption), is_clear=True)

    board_lines = [line for line in lines if line.strip() and not is_caption(line)]
    if len(board_lines) == 1:  # The boards may be on one line, with arrows between them.
        yield Division(re.split(rf"\s*(?:{ARROW})\s*", board_lines[0]), is_clear=True)
    else:
        yield Division(_side_by_side(board_lines), is_clear=re.search(ARROW, text) is not None)
    # The boards may follow each other with nothing between them.
    for height in range(1, min(len(board_lines) // 2, MAX_LINES_PER_BOARD) + 1):
        if len(board_lines) % height == 0:
            tops = range(0, len(board_lines), height)
            pieces = ["\n".join(board_lines[top : top + height]) for top in tops]
            yield Division(pieces, is_clear=False)
    # The boards may be the lists inside one longer list.
    yield Division(re.findall(LIST_OF_LISTS, text), is_clear=False)
    yield Division(re.findall(FLAT_LIST, text), is_clear=False)


def _may_be_double_spaced_rows(paragraphs: list[str]) -> bool:
    """Return whether the paragraphs may be the rows of one board, with blank lines between them.

    For example, each row of a 9x9 board has nine cells, so each row also looks like a 3x3 board.
    A row of an 8x8 board is too short to look like one. So the confusion needs at least nine rows,
    and each of those rows is a paragraph.
    """
    each_is_one_line = not any("\n" in paragraph for paragraph in paragraphs)
    return each_is_one_line and len(paragraphs) >= 9


def _split_at_lines(lines: list[str], is_a_separator: Callable[[str], bool]) -> list[str]:
    """Return the pieces of text that stand between the separating lines."""
    pieces = ["\n".join(run) for separates, run in groupby(lines, is_a_separator) if not separates]
    return [piece for piece in pieces if piece.strip()]


def _side_by_side(lines: list[str]) -> list[str]:
    """Divide boards that are printed next to each other, at the widest vertical gaps."""
    lines = [re.sub(ARROW, lambda arrow: " " * len(arrow[0]), line) for line in lines]
    # The outline is one line with a "#" wherever any of the lines has a character: "###   ###".
    columns = zip_longest(*lines, fillvalue=" ")
    outline = "".join("#" if "".join(column).strip() else " " for column in columns)
    inner_gaps = outline.split("#")[1:-1]
    widest_gap = max(map(len, inner_gaps), default=0)
    if widest_gap < 2:  # A single space only separates two cells.
        return []
    # The widest gaps separate the boards, and any narrower gap is inside a board. If the widest gap
    # is 3, the pattern is "#(?: {0,2}#)*", which finds two boards in "# # #   # # #".
    one_board = rf"#(?: {{0,{widest_gap - 1}}}#)*"
    spans = [match.span() for match in re.finditer(one_board, outline)]
    return ["\n".join(line[start:end] for line in lines) for start, end in spans]
