"""Find the position among a row's fields, where no header says which of them hold it."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from minmax_cli.reading.batch.headers import (
    NAME_THE_COLUMNS,
    ColumnsError,
    Header,
    Span,
    holds_no_position,
)
from minmax_cli.reading.batch.records import CELLS
from minmax_cli.reading.board.cells import Size
from minmax_cli.reading.board.symbols import meaning
from minmax_cli.text import excerpt

MOST_SPARE = 16  # columns that look like cells, beside those of the board
SHORTEST_POSITION = 3  # characters, below which a field is more likely a score


def joined(fields: list[str], span: Span) -> str:
    return ",".join([fields[column] for column in span])


def only_span(
    fields: list[str], header: Header, sizes: Sequence[Size], is_position: Callable[[str], bool]
) -> Span:
    """The one run of fields that is spelled as a position, or none. Several are refused."""
    free = [
        column
        for column in range(len(fields))
        if not (header.names and holds_no_position(header.name(column)))
    ]
    if not sizes:  # any number of fields could be the position, so only names can tell
        return _in_sequence(free, header) if header.names else []
    for spans in _runs_by_kind(fields, free, sizes):
        found = _without_typed_zeros([s for s in spans if is_position(joined(fields, s))], fields)
        if len({joined(fields, span) for span in found}) > 1:
            raise ColumnsError(
                f"The position may begin at column {found[0][0] + 1} or at column "
                f"{found[-1][0] + 1}.{_on_one_hot(fields)}\n{NAME_THE_COLUMNS}"
            )
        if found:
            return _in_sequence(found[0], header)
    return []


def _runs_by_kind(fields: list[str], free: Span, sizes: Sequence[Size]) -> Iterator[list[Span]]:
    """A field for each cell, or one for the whole board, or one for each row."""
    runs = groupby(free, lambda column: meaning(fields[column]) is not None)
    stretches = [list(run) for are_cells, run in runs if are_cells]
    whole = [column for column in free if len(fields[column]) >= SHORTEST_POSITION]
    is_tiny = [len(fields[column]) < CELLS and len(sizes) > 1 for column in whole]
    boards = _windows([c for c, tiny in zip(whole, is_tiny, strict=True) if not tiny], 1)
    for columns, height in reversed(sizes):
        fitting = [each for each in stretches if len(each) <= columns * height + MOST_SPARE]
        runs_of_cells = [span for each in fitting for span in _windows(each, columns * height)]
        # A spreadsheet's padding is no empty board.
        yield [span for span in runs_of_cells if any(fields[column] for column in span)]
    yield boards
    yield [span for span in _windows(whole, sizes[0][1]) if _are_rows(fields, span, sizes[0])]


def _are_rows(fields: list[str], span: Span, size: Size) -> bool:
    return all(len(fields[column].replace(" ", "")) <= size[0] for column in span)


def _windows(columns: Span, width: int) -> list[Span]:
    return [columns[start : start + width] for start in range(len(columns) - width + 1)]


def _without_typed_zeros(spans: list[Span], fields: list[str]) -> list[Span]:
    """Beside a board of letters, a 0 or a blank is a label and no cell."""
    lettered = [span for span in spans if all(meaning(fields[c]) in ("X", "O", ".") for c in span)]
    return lettered or spans


def _in_sequence(span: Span, header: Header) -> Span:
    """Names that we do not know may put the cells in any order, unless they run as a, b, c do."""
    names = [header.name(column) for column in span]
    if len(span) > 1 and names != sorted(names, key=lambda name: (len(name), name)):
        raise ColumnsError(
            f"The columns {excerpt(', '.join(names), 60)} may hold the position in any order.\n"
            f"{NAME_THE_COLUMNS}"
        )
    return span


def _on_one_hot(fields: list[str]) -> str:
    may_be_one_hot = sum(field in ("0", "1") for field in fields) >= 2 * CELLS
    return " A cell takes one column, so one-hot cells are not read." if may_be_one_hot else ""
