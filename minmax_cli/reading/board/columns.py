"""Split the rows of a board into cells.

Cells may be separated by a delimiter (`X|.|O`), by spaces (`X . O`) or by nothing (`X.O`). A space
may also be an empty cell, so `X O` may be two cells or three. `find_cells` therefore yields every
possible split:

>>> [split.rows for split in find_cells(Rows(["X O"]), expected_columns=3)]
[[['X', 'O']], [['X', '', 'O']]]

`delimiters.py` and `spacing.py` make the splits. A board may have *labels*, such as "a b c" above
its columns. So this module first splits the whole text, and then splits the text without labels.

Each split lists its *doubts*, which are the assumptions that the split had to make. `candidates.py`
later prefers a split with few doubts.
"""

import re
from collections.abc import Iterator

from minmax_cli.reading.board.delimiters import DELIMITERS, splits_at_delimiters
from minmax_cli.reading.board.doubts import Doubt
from minmax_cli.reading.board.grid_lines import Rows
from minmax_cli.reading.board.labels import (
    column_label_offsets,
    naming_of_labels,
    without_row_labels,
)
from minmax_cli.reading.board.spacing import splits_without_delimiters, used_offsets
from minmax_cli.reading.board.splits import Split, has_a_symbol_for_empty, splits_with_padding
from minmax_cli.text import excerpt

# A short run of digits, such as "123", looks like a row. A longer run, such as "1234567" above a
# Connect Four board, looks like labels.
LONGEST_RUN_LIKE_A_ROW = 4


def find_cells(rows: Rows, expected_columns: int) -> Iterator[Split]:
    """Yield each way to split the rows into cells.

    The spaces at the end of a line may be empty cells, and an editor may have removed them. So we
    also try filling each short row with empty cells, until the row has `expected_columns` cells.
    """
    splits = list(_splits(rows.lines, rows.on_separate_lines, expected_columns))
    if rows.on_separate_lines:
        splits += _splits_after_removing_labels(rows.lines, expected_columns)
    for split in splits:
        # A grid line such as ---+---+--- shows how many columns there are. `drawn_columns` is that
        # number, or 0 if no grid line shows it.
        fitting_lengths = {rows.drawn_columns}
        if split.had_labels:  # The grid lines may give the rows' labels a column of their own.
            fitting_lengths.add(rows.drawn_columns - 1)
        if rows.drawn_columns and any(len(row) not in fitting_lengths for row in split.rows):
            split = split.with_doubts(Doubt.GRID_LINES_SHOW_OTHER_COLUMNS)
        yield split.with_doubts(*rows.doubts)._replace(skipped=rows.skipped + split.skipped)


def _splits(
    lines: list[str], on_separate_lines: bool, expected_columns: int, had_row_labels: bool = False
) -> Iterator[Split]:
    """Yield the splits at delimiters, and then the splits at spaces or between characters."""
    yield from splits_at_delimiters(lines, had_row_labels)
    # A tab is a delimiter, so a board that contains a tab is not split at spaces.
    if not any("\t" in line for line in lines):
        yield from splits_without_delimiters(lines, on_separate_lines, expected_columns)
    elif on_separate_lines:
        # An editor may have removed the tabs at the end of a line, and with them the last empty
        # cells of the row. So we also try adding those cells back.
        rows = [[cell.strip() for cell in line.split("\t")] for line in lines]
        yield from splits_with_padding(rows, expected_columns)


def _splits_after_removing_labels(lines: list[str], expected_columns: int) -> Iterator[Split]:
    """Yield the splits that remain after the labels of the rows and the columns are removed."""
    label_line, row_lines = _take_column_labels(lines)
    # `offsets` holds the index of each label in `label_line`. It is [] if that line is empty.
    offsets = column_label_offsets(label_line)
    # `without_row_labels` returns [] if the rows have no labels to remove.
    rows_without_labels = without_row_labels(row_lines)
    had_row_labels = bool(rows_without_labels)
    lines_of_cells = rows_without_labels if had_row_labels else row_lines
    # Each branch sets `skipped`, a phrase for the message that tells the user what was left out. It
    # also sets `naming`, which records how the labels number the cells, such as from 0.
    if had_row_labels:
        if not offsets and not "".join(lines_of_cells).strip():
            return  # Labels such as A, B and C with nothing after them are not a board.
        skipped = "the labels of the rows and columns" if offsets else "the labels of the rows"
        naming = naming_of_labels(label_line, row_lines)
    elif offsets and not _may_be_a_row(label_line, len(lines), expected_columns):
        skipped = f"{excerpt(label_line.strip())} as the columns' labels"
        naming = naming_of_labels(label_line, [])
    else:
        return

    if split_under_labels := _split_under_labels(offsets, lines_of_cells):
        splits = [split_under_labels]
    else:
        columns = len(offsets) if offsets else expected_columns
        splits = list(
            _splits(
                lines_of_cells,
                on_separate_lines=True,
                expected_columns=columns,
                had_row_labels=had_row_labels,
            )
        )
    for split in splits:
        fits_the_column_labels = not offsets or len(offsets) == len(split.rows[0])
        if fits_the_column_labels:
            split = split._replace(had_labels=True, naming=naming, skipped=(skipped,))
            yield split.with_doubts(Doubt.CELLS_ARE_LABELS)


def _take_column_labels(lines: list[str]) -> tuple[str, list[str]]:
    """Return the line that labels the columns, or "" if there is none, and the other lines.

    A board has at least two rows, so a board with column labels has at least three lines.
    """
    if len(lines) > 2 and column_label_offsets(lines[0]):
        return lines[0], lines[1:]
    if len(lines) > 2 and column_label_offsets(lines[-1]):
        return lines[-1], lines[:-1]
    return "", lines


def _may_be_a_row(label_line: str, line_count: int, expected_columns: int) -> bool:
    """Return whether a line that looks like the columns' labels may really be a row of the board.

    Some programs show each empty cell as its own number. So "123" above two more lines may be the
    top row of a 3x3 board. Removing that row would leave the wrong board.

    `line_count` is the number of lines in the board's text, including `label_line`.
    """
    if re.search("[A-Za-z]", label_line):  # Letters such as "a b c" can only be labels.
        return False
    number_count = len(column_label_offsets(label_line))
    is_square_with_this_line = number_count == line_count
    if not is_square_with_this_line:
        return False
    if number_count != expected_columns:
        # There are too many or too few numbers to label the board that we expect.
        return True
    is_a_run_of_digits = label_line.strip().isdigit()
    return is_a_run_of_digits and number_count <= LONGEST_RUN_LIKE_A_ROW


def _split_under_labels(offsets: list[int], lines: list[str]) -> Split | None:
    """Take the cells from directly under the columns' labels, with a space as an empty cell."""
    has_delimiters = any(set(line) & set(DELIMITERS) for line in lines)
    all_text_is_under_labels = used_offsets(lines).issubset(offsets)
    if not offsets or has_delimiters or not all_text_is_under_labels:
        return None
    rows = [[line[offset : offset + 1].strip() for offset in offsets] for line in lines]
    if has_a_symbol_for_empty(rows):
        return None  # A board that writes "." for an empty cell does not use spaces as cells.
    return Split(rows)
