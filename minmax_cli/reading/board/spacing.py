"""Split the rows of a board whose cells are separated by spaces (`X . O`) or by nothing (`X.O`).

A space may be a gap between two cells, or it may be an empty cell. So we yield a split for each
possibility:

>>> splits = splits_without_delimiters(["X O"], on_separate_lines=False, expected_columns=3)
>>> [split.rows for split in splits]
[[['X', 'O']], [['X', '', 'O']]]

An unlikely split gets a *doubt*, which counts against that split when `candidates.py` chooses the
best one. `doubt.when(condition)` gives the doubt only if the condition is true.
"""

import re
from collections.abc import Iterator

from minmax_cli.reading.board.doubts import Doubt
from minmax_cli.reading.board.splits import Split, has_a_symbol_for_empty, splits_with_padding

# A stride is the distance from one cell to the next, in characters. The stride of "X . O" is 2.
STRIDES = 1, 2, 3, 4
# A row with a bar at each end: "|X.O|".
FRAMED_ROW = r" *\|.*\| *"


def splits_without_delimiters(
    lines: list[str], on_separate_lines: bool, expected_columns: int
) -> Iterator[Split]:
    """Yield the split in which spaces are only gaps, and then the splits in which they are cells.

    `lines` holds the text of each row. `on_separate_lines` is false if the user wrote all the rows
    on one line, as in "X O/ X /  O".
    """
    has_spaces = any(" " in line for line in lines)
    is_framed = all(re.fullmatch(FRAMED_ROW, line) for line in lines)
    if is_framed:
        lines = [line.strip().strip("|") for line in lines]
    # An editor may change the margins of a line: it may indent the line, or remove the spaces at
    # the end. Neither change affects the spaces between the bars of a framed row.
    margins_may_have_changed = on_separate_lines and not is_framed

    gap_widths = {len(gap) for line in lines for gap in re.findall(" +", line.strip())}
    if gap_widths:  # The rows are like "X . O", so the gaps separate the cells.
        rows = [line.split() for line in lines]
        yield Split(rows, Doubt.GAPS_ARE_UNEVEN.when(len(gap_widths) > 1))
    else:  # The rows are like "X.O", so each character is a cell.
        rows = [list(line.strip()) for line in lines]
        yield Split(rows, Doubt.SPACES_ARE_A_MARGIN.when(has_spaces))
    if has_spaces or margins_may_have_changed:
        yield from _splits_by_stride(lines, margins_may_have_changed, expected_columns)


def used_offsets(lines: list[str]) -> set[int]:
    """Return each offset (an index in a line) at which some line has a visible character.

    >>> sorted(used_offsets(["X   O", "  X"]))
    [0, 2, 4]
    """
    return {offset for line in lines for offset, char in enumerate(line) if char != " "}


def _splits_by_stride(
    lines: list[str], margins_may_have_changed: bool, expected_columns: int
) -> Iterator[Split]:
    """Take the cells from evenly spaced offsets in each line, with a space as an empty cell.

    With a stride of 2, "X   O" is the three cells X, empty, O. With a stride of 1 it is five cells.
    """
    used = used_offsets(lines)
    leftmost, rightmost = min(used, default=0), max(used, default=0)
    strides = [stride for stride in STRIDES if _stride_fits(stride, used)]
    # A stride of 1 always fits. If a larger stride fits too, the cells probably have gaps between
    # them. But that needs three offsets as evidence, because two offsets may fit by chance.
    seems_to_have_gaps = len(strides) > 1 and len(used) >= 3
    if not _may_be_aligned_in_columns(lines, margins_may_have_changed):
        strides = [1]
    may_have_lost_end_spaces = margins_may_have_changed and not _kept_end_spaces(lines)

    for stride in strides:
        # With a stride of 2 and three columns, a whole row reaches from offset 0 to offset 4.
        marks_span_a_row = rightmost - leftmost == stride * (expected_columns - 1)
        # If the marks already span a whole row, any spaces on their left may be indentation.
        may_be_indented = margins_may_have_changed and marks_span_a_row
        # Find the offset at which the rows start. If the stride is 2 and the leftmost mark is at
        # offset 5, we step back through the offset 3 to the offset 1, and start there.
        starts = {leftmost % stride}
        if may_be_indented:
            starts.add(leftmost)  # Also try starting after the indentation.
        for start in starts:
            rows = [[char.strip() for char in line[start::stride]] for line in lines]
            if has_a_symbol_for_empty(rows):
                continue  # A board that writes "." for an empty cell does not use spaces as cells.
            split_has_gaps = stride > 1
            is_surprising = split_has_gaps != seems_to_have_gaps
            yield Split(rows, Doubt.SPACING_IS_NOT_AS_IT_LOOKS.when(is_surprising))

            # Try adding empty cells to the ends of the short rows. We try that only if the left
            # margin is plausible: either there is no margin, or the board looks indented.
            margin_is_plausible = start == 0 or may_be_indented
            if may_have_lost_end_spaces and margin_is_plausible:
                yield from splits_with_padding(rows, expected_columns)


def _stride_fits(stride: int, offsets: set[int]) -> bool:
    """Return whether steps of length `stride` can land on all the offsets.

    >>> _stride_fits(2, {1, 3, 7}), _stride_fits(2, {1, 3, 6})
    (True, False)
    """
    remainders = {offset % stride for offset in offsets}
    return len(remainders) <= 1


def _may_be_aligned_in_columns(lines: list[str], margins_may_have_changed: bool) -> bool:
    """Return whether the lines may show cells in straight columns, with gaps between them."""
    if len(lines) == 1:  # One line is too little evidence of columns.
        return False
    if margins_may_have_changed:  # The lengths of the lines then tell us nothing.
        return True
    # Rows that are printed in straight columns all have the same length.
    return _have_one_length(lines)


def _kept_end_spaces(lines: list[str]) -> bool:
    """Return whether the lines clearly still have the spaces at their ends."""
    return _have_one_length(lines) and any(line.endswith(" ") for line in lines)


def _have_one_length(lines: list[str]) -> bool:
    return len(set(map(len, lines))) == 1
