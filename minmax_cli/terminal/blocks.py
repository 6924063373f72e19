"""Arrange blocks of painted text: side by side, in wrapped rows, and as tables."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest

from minmax_cli.terminal.screen import Screen, width_of

LEAST_REMARK = 20  # columns

Block = Sequence[str]  # its lines


def block_width(block: Block) -> int:
    return max(map(width_of, block), default=0)


def pad(text: str, width: int, align: str = "<") -> str:
    """Like `str.format`'s <, > and ^, for painted text."""
    spare = width - width_of(text)
    before = {"<": 0, ">": spare, "^": (width - 1) // 2 - (width - spare - 1) // 2}[align]
    return " " * before + text + " " * (spare - before)


def centred(block: Block) -> list[str]:
    width = block_width(block)
    return [pad(line, width, "^") for line in block]


def beside(blocks: Sequence[Block], gap: int) -> list[str]:
    widths = list(map(block_width, blocks))
    return [
        (" " * gap).join(map(pad, lines, widths)).rstrip()
        for lines in zip_longest(*blocks, fillvalue="")
    ]


def _rows_that_fit(blocks: Iterable[Block], width: int, gap: int) -> Iterator[list[Block]]:
    row: list[Block] = []
    used = -gap
    for block in blocks:
        needed = gap + block_width(block)
        if row and used + needed > width:
            yield row
            row, used = [], -gap
        row.append(block)
        used += needed
    if row:
        yield row


def flow(blocks: Iterable[Block], width: int, gap: int) -> Iterator[str]:
    """As many blocks side by side as fit, and then a new row, after a blank line."""
    for number, row in enumerate(_rows_that_fit(blocks, width, gap)):
        if number:
            yield ""
        yield from beside(row, gap)


def table(rows: Sequence[Sequence[str]], aligns: str, width: int, gap: int = 2) -> list[str]:
    """Columns that do not fit go into a further table below, which repeats the first."""
    columns = []
    for column, align in zip(zip(*rows, strict=True), aligns, strict=True):
        widest = block_width(column)
        columns.append([pad(cell, widest, align) for cell in column])
    first, *rest = columns
    lines: list[str] = []
    for part in _rows_that_fit(rest, width - block_width(first) - gap, gap):
        if lines:
            lines.append("")
        lines += beside([first, *part], gap)
    return lines


def with_remarks(screen: Screen, lines: Sequence[str], remarks: Sequence[str]) -> list[str]:
    """A table's lines with a last column of prose, which goes beneath them where it has no room."""
    indent, joined = block_width(lines) + 2, []
    for line, remark in zip(lines, remarks, strict=True):
        if not remark:
            joined.append(line.rstrip())
        elif screen.width - indent >= LEAST_REMARK:
            first, *rest = screen.prose(remark, width=screen.width - indent)
            joined += [pad(line, indent) + first, *(" " * indent + part for part in rest)]
        else:
            beneath = screen.prose(remark, width=screen.width - 4)
            joined += [line.rstrip(), *("    " + part for part in beneath)]
    return joined
