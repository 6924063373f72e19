"""Cut a board's rows into cells. Where that can be done in several ways, offer each."""

import re
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from minmax_cli.core.text import excerpt
from minmax_cli.spelling.labels import column_labels, without_row_labels
from minmax_cli.spelling.rows import GRAVE, SLIGHT, Rows
from minmax_cli.spelling.symbols import BLANK, NOTHING, meaning

DELIMITERS = "|&\t,;"
STRIDES = 1, 2, 3, 4


class Cut(NamedTuple):
    rows: list[list[str]]
    doubt: int = 0
    padded: bool = False  # whether short rows were taken to end in empty cells
    labelled: bool = False
    skipped: tuple[str, ...] = ()  # whatever was left out that might have been cells


def find_cells(rows: Rows, width: int) -> Iterator[Cut]:
    """Each way to cut the rows. `width` is the one expected, to which trimmed rows are padded."""
    for cut in _with_or_without_labels(rows.lines, rows.drawn, width):
        # The rules may also set a column of labels apart.
        widths = {rows.columns, rows.columns - cut.labelled}
        against_rules = rows.columns > 0 and any(len(row) not in widths for row in cut.rows)
        doubt = cut.doubt + rows.doubt + GRAVE * against_rules
        yield cut._replace(doubt=doubt, skipped=rows.skipped + cut.skipped)


def _with_or_without_labels(lines: list[str], drawn: bool, width: int) -> Iterator[Cut]:
    """Labels that could also be cells are taken as cells."""
    yield from _cuts(lines, drawn, width)
    if not drawn:
        return
    heading: list[int] = []
    skipped: tuple[str, ...] = ()
    for line, rest in ((lines[0], lines[1:]), (lines[-1], lines[:-1])) if len(lines) > 2 else ():
        if heading := column_labels(line):
            # Digits that make the board square are a faulty row of it, unless rows have labels too.
            squares = len(heading) == len(lines) != width and not re.search("[A-Za-z]", line)
            squares |= len(heading) == len(lines) and line.strip().isdigit() and len(lines) < 5
            if squares and not without_row_labels(rest):
                return
            lines, skipped = rest, (f"{excerpt(line.strip())} as the columns' labels",)
            break
    if unlabelled := without_row_labels(lines):
        skipped = ("the labels of the rows" + (" and columns" if heading else ""),)
    if not (heading or unlabelled):
        return
    lines = unlabelled or lines
    width = len(heading) or width
    for cut in _under(heading, lines) or _cuts(lines, drawn, width, labelled=bool(unlabelled)):
        if len(heading) in (0, len(cut.rows[0])):
            yield cut._replace(doubt=cut.doubt + GRAVE, labelled=True, skipped=skipped)


def _cuts(lines: list[str], drawn: bool, width: int, labelled: bool = False) -> Iterator[Cut]:
    text = "\n".join(lines)
    for delimiter in filter(text.__contains__, DELIMITERS):
        cuts = _fields(lines, delimiter, labelled)
        if delimiter == "|" and "||" in text:
            yield from _fields(text.replace("||", "|").split("\n"), "|", labelled)
            cuts = (cut._replace(doubt=cut.doubt + SLIGHT) for cut in cuts)
        yield from cuts
    if "\t" in text:
        rows = [[cell.strip() for cell in line.split("\t")] for line in lines]
        yield from _padded(rows, width) if drawn else ()
        return

    if all(re.fullmatch(r" *\|.*\| *", line) for line in lines):  # a frame, and no bars within it
        lines, drawn = [line.strip().strip("|") for line in lines], False
    if any(" " in line.strip() for line in lines):
        gaps = {len(gap) for line in lines for gap in re.findall(" +", line.strip())}
        yield Cut([line.split() for line in lines], SLIGHT * (len(gaps) > 1))
    else:
        yield Cut([list(line.strip()) for line in lines], SLIGHT * (" " in text))
    if " " in text or drawn:
        yield from _aligned(lines, drawn, width)


def _fields(lines: list[str], delimiter: str, labelled: bool) -> Iterator[Cut]:
    """The fields, with and without a blank first or last one, which may or may not be a cell."""
    raw = [line.split(delimiter) for line in lines]
    # Underscores on both sides of a mark draw the rule beneath it.
    underlined = delimiter == "|" and len(lines) > 1
    rows = [
        [re.sub(r"^_+(.)_+$", r"\1", c.strip()) if underlined else c.strip() for c in row]
        for row in raw
    ]
    left = all(row[0] == BLANK for row in rows)
    right = all(row[-1] == BLANK for row in rows)
    # A cell has as many spaces as its neighbours, but the outside of a frame has fewer.
    narrowest = min(len(cell) for row in raw for cell in row[1:-1] or [""])
    left_is_cell = not labelled and any(len(row[0]) >= narrowest - 1 > 0 for row in raw)
    right_is_cell = narrowest > 0 and all(len(row[-1]) >= max(narrowest - 1, 1) for row in raw)
    framed = delimiter == "|" and left and right and not (left_is_cell or right_is_cell)
    for start, stop in product(range(left + 1), range(right + 1)):
        if framed:
            doubt = SLIGHT * (2 - start - stop)
        elif labelled:
            doubt = SLIGHT * (left - start + stop)
        elif start == stop == 1 and delimiter == "|":
            doubt = SLIGHT
        else:
            doubt = start * GRAVE + stop * (GRAVE if right_is_cell else SLIGHT)
        yield Cut([row[start : len(row) - stop] for row in rows], doubt)


def _aligned(lines: list[str], drawn: bool, width: int) -> Iterator[Cut]:
    """Cells at evenly spaced places in the lines, where a space is an empty cell."""
    used = {place for line in lines for place, char in enumerate(line) if char != " "}
    first, last = min(used, default=0), max(used, default=0)
    strides = [stride for stride in STRIDES if len({place % stride for place in used}) <= 1]
    looks_spaced = len(used) > 2 and len(strides) > 1
    even = len(set(map(len, lines))) == 1
    untrimmed = even and any(line.endswith(" ") for line in lines)
    for stride in strides if len(lines) > 1 and (drawn or even) else [1]:
        spans_width = last - first == stride * (width - 1)
        for start in {first % stride, first if spans_width and drawn else first % stride}:
            rows = [[char.strip() for char in line[start::stride]] for line in lines]
            if not _has_signs_of_emptiness(rows):
                yield Cut(rows, SLIGHT * (looks_spaced == (stride == 1)))
                if drawn and not untrimmed and (start == 0 or spans_width):
                    yield from _padded(rows, width)


def _under(heading: list[int], lines: list[str]) -> list[Cut]:
    """Cells that stand right under their columns' labels, where a space is an empty cell."""
    used = {place for line in lines for place, char in enumerate(line) if char != " "}
    if heading and used <= set(heading) and not any(set(line) & set(DELIMITERS) for line in lines):
        rows = [[line[place : place + 1].strip() for place in heading] for line in lines]
        return [] if _has_signs_of_emptiness(rows) else [Cut(rows)]
    return []


def _padded(rows: list[list[str]], width: int) -> Iterator[Cut]:
    """The rows made up with the blanks that trimming took, if blanks are the empty cells."""
    lengths = list(map(len, rows))
    if not _has_signs_of_emptiness(rows):
        for size in {width, max(lengths)}:
            if min(lengths) < size >= max(lengths):
                yield Cut([row + [BLANK] * (size - len(row)) for row in rows], 2 * SLIGHT, True)


def _has_signs_of_emptiness(rows: list[list[str]]) -> bool:
    return any(cell == NOTHING or meaning(cell) == "." for row in rows for cell in row)
