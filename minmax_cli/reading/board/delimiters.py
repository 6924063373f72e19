"""Split the rows of a board at a delimiter, such as the bars in `X|.|O` or the commas in `X,.,O`.

The difficulty is a blank column at the left or right edge. In `   | X | O` the blank is an empty
cell. In `| X | O |` the blanks outside the bars are only a margin. So we yield one split that keeps
a blank column, and another split that drops the column.

A split gets a *doubt* for each thing that it has to assume, and `candidates.py` later prefers the
split whose doubts weigh the least. Three doubts are about the blank columns:

    A_MARGIN_IS_A_CELL          Slight. The split keeps a column that looks like a margin.
    LIKELY_SPACING_IS_DROPPED   Slight. The split drops a column that may well be only spacing.
    LIKELY_CELLS_ARE_DROPPED    Serious. The split drops a column that looks like empty cells.

A slight doubt still lets a split win, for example if only that split gives a 3x3 board.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from minmax_cli.reading.board.doubts import Doubt, Doubts
from minmax_cli.reading.board.splits import Split

DELIMITERS = "|&\t,;"
# A cell whose underscores draw the grid line beneath it: "_X_".
UNDERLINED_CELL = r"^_+(.)_+$"


def splits_at_delimiters(lines: list[str], had_row_labels: bool) -> Iterator[Split]:
    """Yield the splits at each delimiter that the lines contain.

    `had_row_labels` is true if each line began with a label such as "1". The caller has replaced
    those labels by spaces.
    """
    text = "\n".join(lines)
    for delimiter in DELIMITERS:
        if delimiter == "|" and "||" in text:
            # A double bar may be one thick bar, or two bars around an empty cell.
            yield from _splits_at(text.replace("||", "|").split("\n"), "|", had_row_labels)
            for split in _splits_at(lines, "|", had_row_labels):
                yield split.with_doubts(Doubt.A_DOUBLE_BAR_HOLDS_A_CELL)
        elif delimiter in text:
            yield from _splits_at(lines, delimiter, had_row_labels)


def _splits_at(lines: list[str], delimiter: str, had_row_labels: bool) -> Iterator[Split]:
    """Split at one delimiter. Try both keeping and dropping a blank column at either edge."""
    # A *field* is the text of a cell together with the spaces around that text.
    fields = [line.split(delimiter) for line in lines]
    rows = [[field.strip() for field in row] for row in fields]
    if delimiter == "|" and len(lines) > 1:
        rows = [[re.sub(UNDERLINED_CELL, r"\1", cell) for cell in row] for row in rows]
    edges = _describe_edges(fields, delimiter, had_row_labels)
    left_choices = [False, True] if edges.left_is_blank else [False]
    right_choices = [False, True] if edges.right_is_blank else [False]
    for drops_left in left_choices:
        for drops_right in right_choices:
            start = 1 if drops_left else 0
            stop = -1 if drops_right else None
            yield Split([row[start:stop] for row in rows], edges.doubts(drops_left, drops_right))


class _Edges(NamedTuple):
    """What the first and last columns look like, after the lines are split at a delimiter.

    A blank column is *wide* if it has about as many spaces as a cell does. A wide column is more
    likely to be empty cells than a margin.
    """

    left_is_blank: bool
    right_is_blank: bool
    left_is_wide: bool
    right_is_wide: bool
    delimiter_is_a_bar: bool
    had_row_labels: bool

    def doubts(self, drops_left: bool, drops_right: bool) -> Doubts:
        """Return the doubts that come from dropping or keeping the blank columns.

        `doubt.when(condition)` is the tuple `(doubt,)` if the condition is true, or else `()`.
        """
        keeps_left_blank = self.left_is_blank and not drops_left
        left_margin_doubts = Doubt.A_MARGIN_IS_A_CELL.when(keeps_left_blank)
        has_bars_at_both_ends = (
            self.delimiter_is_a_bar and self.left_is_blank and self.right_is_blank
        )
        has_a_wide_edge = self.left_is_wide or self.right_is_wide
        if has_bars_at_both_ends and not has_a_wide_edge:
            # In "| X | O |" the outer bars are a frame, and both blank columns are margins. So
            # keeping either column gets a slight doubt.
            return left_margin_doubts + Doubt.A_MARGIN_IS_A_CELL.when(not drops_right)
        if self.had_row_labels:
            # The blank column on the left is where the labels were, so keeping it gets a slight
            # doubt. A blank column on the right may be cells, so dropping it gets one too.
            return left_margin_doubts + Doubt.LIKELY_SPACING_IS_DROPPED.when(drops_right)
        if has_bars_at_both_ends and drops_left and drops_right:
            # In "    | X | O |" the wide edge may be only the indentation of a framed board. So
            # dropping both blank columns gets only a slight doubt.
            return (Doubt.LIKELY_SPACING_IS_DROPPED,)

        # In any other split, a blank column is probably empty cells. Dropping empty cells gets a
        # serious doubt.
        left_doubts = Doubt.LIKELY_CELLS_ARE_DROPPED.when(drops_left)
        if self.right_is_wide:
            return left_doubts + Doubt.LIKELY_CELLS_ARE_DROPPED.when(drops_right)
        # A narrow last column is the exception. Many programs print a delimiter after every cell,
        # as in "X,.,O,". So dropping that column gets only a slight doubt.
        return left_doubts + Doubt.LIKELY_SPACING_IS_DROPPED.when(drops_right)


def _describe_edges(fields: list[list[str]], delimiter: str, had_row_labels: bool) -> _Edges:
    # We take the width of a cell from the narrowest field that stands between two delimiters.
    cell_width = min(min(map(len, row[1:-1]), default=0) for row in fields)
    left_fields = [row[0] for row in fields]
    right_fields = [row[-1] for row in fields]
    return _Edges(
        left_is_blank=not "".join(left_fields).strip(),
        right_is_blank=not "".join(right_fields).strip(),
        # The spaces that replaced the rows' labels are no evidence of cells.
        left_is_wide=not had_row_labels and _left_is_wide(left_fields, cell_width),
        right_is_wide=_right_is_wide(right_fields, cell_width),
        delimiter_is_a_bar=delimiter == "|",
        had_row_labels=had_row_labels,
    )


def _left_is_wide(left_fields: list[str], cell_width: int) -> bool:
    """Return whether at least one line begins with enough room for a cell."""
    # A cell at the edge often lacks its outer space, so it may be one character narrower.
    needed_width = cell_width - 1
    if needed_width <= 0:  # Every line would pass the test, so the test would show nothing.
        return False
    return any(len(field) >= needed_width for field in left_fields)


def _right_is_wide(right_fields: list[str], cell_width: int) -> bool:
    """Return whether every line ends with enough room for a cell."""
    if cell_width == 0:  # There is no width to compare with.
        return False
    # The cell may lack its outer space, but it needs at least one character.
    needed_width = max(cell_width - 1, 1)
    return all(len(field) >= needed_width for field in right_fields)
