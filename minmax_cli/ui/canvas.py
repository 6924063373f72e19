"""A drawing surface on which text is placed at chosen rows and columns.

Boards and trees are drawn on a `Canvas`, which Rich can print like any other renderable. Rich's own
`Tree` does not suit us: it cannot put boards side by side, and it drops deep levels in a narrow
window.

A *span* is a piece of text in one style, which Rich calls a `Segment`. A *line* is a list of spans.
"""

from collections.abc import Iterable, Iterator, Sequence
from operator import itemgetter

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions
from rich.measure import Measurement
from rich.segment import Segment

Line = Sequence[Segment]
# A line on a canvas: the column where it starts, the column just after its end, and its spans.
PlacedLine = tuple[int, int, Line]


def length(line: Line) -> int:
    """Return how many columns a line takes on the screen. A wide character takes two."""
    return sum([cell_len(span.text) for span in line])


class Canvas:
    """A grid of text that grows to hold whatever is put on it.

    Nothing is wrapped or cut off. The caller must not put one piece of text over another.
    """

    def __init__(self) -> None:
        self.width = 0
        self._rows: list[list[PlacedLine]] = []

    @classmethod
    def stacked(cls, lines: Iterable[Line], centred: bool = False) -> "Canvas":
        """Make a canvas with the lines one below another."""
        measured = [(line, length(line)) for line in lines]
        middle = max([width for _, width in measured], default=0) // 2
        canvas = cls()
        for row, (line, width) in enumerate(measured):
            column = middle - width // 2 if centred else 0
            canvas.put(row, column, line, width)
        return canvas

    @property
    def height(self) -> int:
        return len(self._rows)

    def put(self, row: int, column: int, line: Line, width: int | None = None) -> None:
        """Place a line. A caller that knows the line's `width` can pass it, to save time."""
        if width is None:
            width = length(line)
        end = column + width
        self._grow_to(row + 1, end)
        self._rows[row].append((column, end, line))

    def paste(self, top: int, left: int, other: "Canvas") -> None:
        """Copy another canvas onto this one, with its corner at row `top` and column `left`."""
        self._grow_to(top + other.height, left + other.width)
        for row, placed_lines in enumerate(other._rows, top):
            for start, end, line in placed_lines:
                self._rows[row].append((left + start, left + end, line))

    def _grow_to(self, height: int, width: int) -> None:
        while len(self._rows) < height:
            self._rows.append([])
        if width > self.width:
            self.width = width

    def lines(self) -> Iterator[Line]:
        """Yield each row from the top, with spaces in the gaps between its pieces of text."""
        for placed_lines in self._rows:
            spans: list[Segment] = []
            column = 0
            left_to_right = sorted(placed_lines, key=itemgetter(0))
            for start, end, line in left_to_right:
                if start > column:
                    spans.append(Segment(" " * (start - column)))
                spans += line
                column = end
            yield spans

    def __rich_measure__(self, console: Console, options: ConsoleOptions) -> Measurement:
        return Measurement(self.width, self.width)

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Segment]:
        for line in self.lines():
            yield from line
            yield Segment.line()


def arrange_in_rows(canvases: Iterable[Canvas], width: int, gap: int) -> Canvas:
    """Place canvases from left to right, `gap` columns apart, and wrap them like words.

    A canvas that would pass `width` goes back to the left edge, below all the earlier canvases and
    a blank line.
    """
    result = Canvas()
    top = 0
    left = 0
    for canvas in canvases:
        if left > 0 and left + canvas.width > width:
            top = result.height + 1
            left = 0
        result.paste(top, left, canvas)
        left += canvas.width + gap
    return result
