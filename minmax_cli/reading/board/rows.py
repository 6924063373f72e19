"""Split the text of a board into rows.

Rows may be set apart by brackets, by quotes, by a separator such as "/", or by line breaks. A text
can often be split in several ways. For example, the commas in `X.O,.X.,..O` separate rows, but
those in `X,.,O,.,X,.,.,.,O` separate cells. So `find_rows` yields every possible split, and
`candidates.py` keeps the ones that turn out to be boards.

A split may come with *doubts*, which record what it had to assume (see `doubts.py`).

>>> [rows.lines for rows in find_rows("X.O,.X.,..O")]
[['X.O', '.X.', '..O'], ['X.O,.X.,..O']]
"""

import re
from collections.abc import Iterator

from minmax_cli.errors import InputError
from minmax_cli.reading.board.doubts import Doubt
from minmax_cli.reading.board.grid_lines import Rows, may_be_a_grid_line, without_grid_lines
from minmax_cli.reading.board.symbols import QUOTED_BLANK, cell_meaning
from minmax_cli.reading.pasted import BRACKET, CLOSERS, describe_location
from minmax_cli.text import excerpt

MAX_NESTING = 8
# What may separate the rows on one line. As in `str.split`, None stands for any white space.
ROW_SEPARATORS = "/", "\\", "||", "|", ";", ",", "\t", None
# A string in single or double quotes.
QUOTED = r"""'[^'\n]*'|"[^"\n]*\""""
OPENING_BRACKET = r"[\[({]"
CLOSING_BRACKET = r"[])}]"
NOT_A_BRACKET = r"[^][(){}]"
# A pair of brackets with no other brackets inside it. The group is the text between them.
INNERMOST_BRACKETS = f"{OPENING_BRACKET}({NOT_A_BRACKET}*){CLOSING_BRACKET}"


def find_rows(text: str) -> Iterator[Rows]:
    """Yield each way to split a text into rows."""
    if re.search(BRACKET, text):
        _check_brackets(text)
        return _rows_in_brackets(text)
    return _rows_without_brackets(text)


def _check_brackets(text: str) -> None:
    """Raise an error if a bracket is unmatched, or if the brackets nest too deeply for a board."""
    unmatched: list[re.Match[str]] = []
    for bracket in re.finditer(BRACKET, text):
        if unmatched and CLOSERS.get(unmatched[-1].group()) == bracket.group():
            unmatched.pop()
        else:
            unmatched.append(bracket)
        if len(unmatched) > MAX_NESTING:
            raise InputError(
                f"Brackets nested more than {MAX_NESTING} deep cannot be a board.\n"
                "If this is a written tree, add --game tree."
            )
    if unmatched:
        bracket = unmatched[-1]
        raise InputError(
            f"The '{bracket[0]}' {describe_location(text, bracket.start())} "
            "has no matching bracket.\n"
            "Check that all of the board was pasted."
        )


def _rows_in_brackets(text: str) -> Iterator[Rows]:
    """Split a text that has brackets."""
    contents = re.findall(INNERMOST_BRACKETS, text)  # The text inside each innermost pair.
    _reject_text_outside_brackets(text, contents)
    if len(contents) == 1:
        # One pair of brackets holds the whole board. Its line breaks may end the rows, or may only
        # wrap a long line.
        yield from _rows_without_brackets(contents[0].replace("\n", " "))
        yield from _rows_without_brackets(contents[0])
    elif all(cell_meaning(_without_quotes(content).strip()) is not None for content in contents):
        # Each pair holds one cell, as in "[X][ ][O]".
        cells = re.sub(INNERMOST_BRACKETS, _cell_between_spaces, text)
        yield from _rows_without_brackets(re.sub(BRACKET, "", cells))
    else:
        # Each pair holds one row.
        yield Rows([_text_of_row(content.replace("\n", " ")) for content in contents])


def _reject_text_outside_brackets(text: str, contents: list[str]) -> None:
    """Raise an error if anything but punctuation stands outside the innermost brackets."""
    outside = re.sub(INNERMOST_BRACKETS, " ", text).strip("[](){},;| \t\n")
    if not outside:
        return
    # The message quotes the part that is not the board. Usually the board is inside the brackets.
    # But there may be only a short note in brackets, with the board's lines outside.
    board_is_outside = len(contents) == 1 and len(contents[0]) < len(outside) and "\n" in outside
    if board_is_outside:
        raise InputError(
            f"{excerpt(contents[0])} is in brackets, but the board's rows are not.\n"
            "Give the board alone. If this is a written tree, add --game tree."
        )
    raise InputError(
        f"{excerpt(outside)} is outside the brackets that hold the board's rows.\n"
        "Give the board alone. If this is a written tree, add --game tree."
    )


def _cell_between_spaces(bracketed_cell: re.Match[str]) -> str:
    """Replace the brackets around a cell by spaces, so that "[X]" becomes " X ".

    The empty cell "[ ]" becomes the visible symbol `QUOTED_BLANK`, so that the cell is not lost.
    """
    cell = _without_quotes(bracketed_cell[1]).strip() or QUOTED_BLANK
    return f" {cell} "


def _text_of_row(content: str) -> str:
    """Return a row's text without quotes. The row may be one string, or a string for each cell."""
    strings = _only_strings(content)
    return strings[0] if len(strings) == 1 else _without_quotes(content)


def _rows_without_brackets(text: str) -> Iterator[Rows]:
    """Split a text whose rows are quoted strings, separate lines, or parts of one line."""
    strings = _only_strings(text)
    if len(strings) == 1:
        yield from _rows_without_brackets(strings[0])
        return
    if strings:
        yield Rows(strings)
        if _must_be_rows(strings):
            return
    lines = _without_quotes(text).split("\n")
    kept_lines = [line for line in lines if line.strip(" ")]
    if not kept_lines:  # An empty board may be written as nothing but spaces.
        kept_lines = [line for line in lines if line]
    # One line of text among blank lines may be the whole board. But if the lines are filled out
    # with spaces to make a rectangle, then that line is only one row among empty rows.
    if len(kept_lines) <= 1 and not _is_a_rectangle_with_spaces(lines):
        yield from _rows_on_one_line("".join(kept_lines))
    if len(lines) > 1:
        yield from _rows_on_several_lines(lines)


def _must_be_rows(strings: list[str]) -> bool:
    """Return whether some quoted strings can only be the rows of a board, and not its cells."""
    too_few_for_cells = len(strings) < 9  # A 3x3 board has nine cells.
    # The string "X  " looks like a row. The string "None" is long too, but it is a known cell.
    one_looks_like_a_row = any(len(text) > 1 and cell_meaning(text) is None for text in strings)
    return too_few_for_cells and one_looks_like_a_row


def _only_strings(text: str) -> list[str]:
    """Return the contents of the quoted strings if the text has nothing else, or else []."""
    if re.sub(QUOTED, "", text).strip(",; \t\n"):
        return []
    return [string[1:-1] for string in re.findall(QUOTED, text)]


def _without_quotes(text: str) -> str:
    """Remove the quotes around each string.

    A blank string such as ' ' is an empty cell. Without its quotes it would look like spacing, so
    we replace the blank string by the visible symbol `QUOTED_BLANK`.
    """
    return re.sub(QUOTED, lambda string: string[0][1:-1].strip() or QUOTED_BLANK, text)


def _rows_on_one_line(line: str) -> Iterator[Rows]:
    """Yield one split for each kind of separator in the line. Also yield the line unsplit."""
    for separator in ROW_SEPARATORS:
        # In "|XO.|...|...|" and "XO.;...;...;", a separator at either end adds no empty row.
        may_stand_at_the_ends = separator in ("/", "|", ";")
        trimmed = line.strip(separator) if may_stand_at_the_ends else line
        rows = trimmed.split(separator)
        if len(rows) > 1:
            yield Rows(rows, doubts=Doubt.SPACES_SEPARATE_THE_ROWS.when(separator is None))
    yield Rows([line])


def _is_a_rectangle_with_spaces(lines: list[str]) -> bool:
    """Return whether the lines all have one length, with spaces for their empty cells.

    In such a text, a line of nothing but spaces is an empty row.
    """
    lengths = [len(line) for line in lines if line]
    empty_cells_have_a_symbol = any("." in line or "_" in line for line in lines)
    return len(lengths) > 1 and len(set(lengths)) == 1 and not empty_cells_have_a_symbol


def _rows_on_several_lines(lines: list[str]) -> Iterator[Rows]:
    """Split a text that has a row on each line. A blank line may be spacing, or an empty row."""
    if _is_a_rectangle_with_spaces(lines):
        kept_lines = [line for line in lines if line]
    else:
        kept_lines = [line for line in lines if line.strip(" ")]
    if len(kept_lines) > 1:
        yield from without_grid_lines(kept_lines)
    has_blank_lines = kept_lines != lines
    may_have_grid_lines = any(map(may_be_a_grid_line, kept_lines))
    # If grid lines such as "---+---" separate the rows, a blank line is only spacing.
    if has_blank_lines and not may_have_grid_lines:
        inner_lines = "\n".join(lines).strip("\n").split("\n")
        yield Rows(inner_lines, on_separate_lines=True, doubts=(Doubt.BLANK_LINES_ARE_ROWS,))
        # Blank lines at the top and the bottom may be empty rows too. They are more often just
        # spacing, so we try this only if no line is wider than a row of a 3x3 board.
        if max(map(len, lines)) <= len("X O X"):
            yield Rows(lines, on_separate_lines=True, doubts=(Doubt.BLANK_END_LINES_ARE_ROWS,))
    if len(kept_lines) > 3:  # There are more lines than a 3x3 board has rows.
        yield from _three_rows_among_blank_ones(kept_lines)


def _three_rows_among_blank_ones(lines: list[str]) -> Iterator[Rows]:
    """Yield each run of three lines that holds all the marks.

    A spreadsheet saves its unused rows as ",,", and an empty row of the board looks the same.
    """
    used = [number for number, line in enumerate(lines) if line.strip(",;\t")]
    for top in range(len(lines) - 2):
        if all(top <= number < top + 3 for number in used):
            yield Rows(
                lines[top : top + 3],
                on_separate_lines=True,
                doubts=(Doubt.BLANK_ROWS_ARE_UNUSED,),
                skipped=("the blank rows around it",),
            )
