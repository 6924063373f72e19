"""The edges from a vertex to its children, in box drawing. The minmax line is heavy."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from rich.segment import Segment

from minmax_cli.tree.picture import Card
from minmax_cli.ui.canvas import Canvas, Line
from minmax_cli.ui.console import ThemedConsole

NONE, LIGHT, HEAVY = range(3)

# The sign with given arms is JUNCTIONS[up][down][3 * left + right].
JUNCTIONS = (
    (" ╶╺╴─╼╸╾━", "╷┌┍┐┬┮┑┭┯", "╻┎┏┒┰┲┓┱┳"),
    ("╵└┕┘┴┶┙┵┷", "│├┝┤┼┾┥┽┿", "╽┟┢┧╁╆┪╅╈"),
    ("╹┖┗┚┸┺┛┹┻", "╿┞┡┦╀╄┩╃╇", "┃┠┣┨╂╊┫╉╋"),
)


class End(NamedTuple):
    """What an edge leads to."""

    weight: int
    pruned: bool = False
    cut: bool = False


def end_at(card: Card) -> End:
    return End(HEAVY if card.on_line else LIGHT, card.pruned, card.cut)


def end_at_all(cards: Sequence[Card]) -> End:
    """Where one edge leads on to several siblings."""
    return End(HEAVY if any(card.on_line for card in cards) else LIGHT)


def junction(
    console: ThemedConsole, up: int = NONE, down: int = NONE, left: int = NONE, right: int = NONE
) -> str:
    if not console.is_ascii:
        return JUNCTIONS[up][down][3 * left + right]
    if not (up or down):
        return "=" if HEAVY in (left, right) else "-"
    if HEAVY in (up, down):
        return "#"
    return "+" if left or right else "|"


def _edge(console: ThemedConsole, text: str, *weights: int) -> Segment:
    return console.span(text, "line" if HEAVY in weights else "faint")


def across(console: ThemedConsole, weight: int, columns: int) -> Segment:
    return _edge(console, junction(console, left=weight, right=weight) * columns, weight)


def upright(console: ThemedConsole, weight: int) -> Segment:
    return _edge(console, junction(console, up=weight, down=weight), weight)


def _joint(console: ThemedConsole, end: End | None, *arms: int) -> Segment:
    if end and end.pruned:
        return console.span(console.glyphs.cut, "strong" if end.cut else "faint")
    return _edge(console, junction(console, *arms), *arms)


class Stop(NamedTuple):
    """A point on a rail or a trunk where an edge joins it."""

    offset: int
    end: End | None  # None where only the parent's edge joins
    before: int  # the weights of the stretches on either side
    after: int
    gap: int  # to the next stop


def _stops(source: int, ends: Mapping[int, End]) -> Iterator[Stop]:
    """A stretch is heavy where it lies between the parent and an end that is."""
    offsets = sorted({source, *ends})
    heavy = [source, *(offset for offset, end in ends.items() if end.weight == HEAVY)]
    first_heavy, last_heavy, before = min(heavy), max(heavy), NONE
    for offset, following in pairwise(offsets):
        after = HEAVY if first_heavy <= offset < last_heavy else LIGHT
        yield Stop(offset, ends.get(offset), before, after, following - offset - 1)
        before = after
    yield Stop(offsets[-1], ends.get(offsets[-1]), before, NONE, 0)


def weight_of(ends: Mapping[int, End]) -> int:
    return max(end.weight for end in ends.values())


def rail(
    console: ThemedConsole, source: int, ends: Mapping[int, End], from_above: bool = True
) -> Line:
    """A level line, with a branch down at each end's column. It begins at its first column.

    The parent's edge comes in at the column `source`, from above or else from the left.
    """
    spans, weight = [], weight_of(ends)
    for offset, end, left, right, gap in _stops(source, ends):
        incoming = weight if offset == source else NONE
        up, left = (incoming, left) if from_above else (NONE, left or incoming)
        spans.append(_joint(console, end, up, end.weight if end else NONE, left, right))
        if gap:
            spans.append(across(console, right, gap))
    return spans


def put_trunk(
    console: ThemedConsole, canvas: Canvas, column: int, source: int, ends: Mapping[int, End]
) -> None:
    """An upright line, with a branch to the right at each end's row.

    The parent's edge comes in from the left, at the row `source`.
    """
    for row, end, up, down, gap in _stops(source, ends):
        left = weight_of(ends) if row == source else NONE
        joint = _joint(console, end, up, down, left, end.weight if end else NONE)
        canvas.put(row, column, [joint], 1)
        stretch = [upright(console, down)] if gap else []
        for between in range(row + 1, row + 1 + gap):
            canvas.put(between, column, stretch, 1)
