"""Split the rows of a board whose cells are separated by spaces (`X . O`) or by nothing (`X.O`).

A space may be a gap between two cells, or it may be an empty cell. So we yield a split for each
possibility:

>>> [split.rows for split in splits_without_delimiters(["X O"], False, expected_columns=3)]
[[['X', 'O']], [['X', '', 'O']]]

An unlikely split gets a *doubt*, which counts against that split when `candidates.py` chooses the
best one. `Doubt.X.when(condition)` gives that doubt only if the condition is true.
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
    # An editor may indent a line, or remove the spaces at its end. Neither change affects the rows
    # inside a frame.
    margins_may_have_changed = on_separate_lines and not is_framed

    gap_widths = {len(gap) for line in lines for gap in re.findall(" +", line.strip())}
    if gap_widths:  # The rows are like "X . O", so the gaps separate the cells.
        rows = [line.split() for line in lines]
        yield Split(rows, Doubt.GAPS_ARE_UNEVEN.when(len(gap_widths) > 1))
    else:  # The rows are like "X.O", so each character is a cell.
        rows = [list(line.strip()) for line in lines]
        yield Split(rows, Doubt.SPACES_MEAN_NOTHING.when(has_spaces))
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
    # A stride fits if steps of that length reach every visible character. A stride of 1 always
    # fits.
    strides = [stride for stride in STRIDES if len({offset % stride for offset in used}) <= 1]
    # A larger stride may fit two offsets by chance, but it rarely fits three by chance.
    seems_to_have_gaps = len(strides) > 1 and len(used) >= 3

    have_one_length = len(set(map(len, lines))) == 1
    kept_end_spaces = have_one_length and any(line.endswith(" ") for line in lines)
    may_have_lost_end_spaces = margins_may_have_changed and not kept_end_spaces
    # We trust a stride above 1 only if several rows show the same spacing. The rows must then be
    # comparable. Rows of one length are comparable, and so are rows whose lengths an editor may
    # have changed.
    rows_are_comparable = have_one_length or margins_may_have_changed
    if len(lines) == 1 or not rows_are_comparable:
        strides = [1]

    for stride in strides:
        # With a stride of 2 and three columns, a whole row reaches from offset 0 to offset 4.
        marks_span_a_row = rightmost - leftmost == stride * (expected_columns - 1)
        may_be_indented = margins_may_have_changed and marks_span_a_row
        # `start` is the offset of each row's first cell. It is normally as far left as the stride
        # allows, so that leading spaces become empty cells. On an indented board it is `leftmost`.
        starts = {leftmost % stride, leftmost} if may_be_indented else {leftmost % stride}
        for start in starts:
            rows = [[char.strip() for char in line[start::stride]] for line in lines]
            if has_a_symbol_for_empty(rows):  # Such a board does not use spaces as cells.
                continue
            split_has_gaps = stride > 1
            is_surprising = split_has_gaps != seems_to_have_gaps
            yield Split(rows, Doubt.SPACING_IS_NOT_AS_IT_LOOKS.when(is_surprising))

            # Padding guesses that spaces were lost on the right. A `start` above 0 may already be
            # a guess about the left. We do not make both guesses at once.
            start_is_a_guess = start > 0 and not may_be_indented
            if may_have_lost_end_spaces and not start_is_a_guess:
                yield from splits_with_padding(rows, expected_columns)
