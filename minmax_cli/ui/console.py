"""The Rich console that every screen is drawn with, and our colours and symbols.

A command creates a `ThemedConsole` for its output stream, and builds styled text with `text` and
`span`. The console decides whether the stream can show colour and characters outside ASCII. It does
not print results itself: `lines` and `to_ansi` return strings, which `ui/output.py` writes. Only a
`LiveRegion`, which shows the progress of slow work, draws on the terminal directly.

A *span* is a piece of text in one style, which Rich calls a `Segment`. A *renderable* is anything
that Rich can print.
"""

import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from shutil import get_terminal_size
from typing import IO, TYPE_CHECKING, Literal, NamedTuple, TextIO

from rich.cells import cell_len
from rich.console import COLOR_SYSTEMS, Console, RenderableType, detect_legacy_windows
from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from rich.theme import Theme

from minmax_cli.engine.values import sign
from minmax_cli.game import MAX, MIN, Value
from minmax_cli.ui.words import PLAIN_SIGNS, SIGNS, Signs

if TYPE_CHECKING:
    from rich.live import Live

# The colours are neither light nor dark, so they can be read on any background.
THEME = Theme(
    {
        "max": "color(166)",  # orange
        "min": "color(32)",  # blue
        "line": "bold color(35)",  # green, for the path that best play takes
        "strong": "bold",
        "faint": "dim",
        "latest": "bold underline",
        "winning": "bold reverse",
        "cursor": "bold reverse",
        "flag": "color(32)",
        "command": "color(35)",
        "error": "bold color(160)",
    }
)
MIN_WIDTH = 10
UNLIMITED_WIDTH = 1 << 20
DEFAULT_COLUMNS = 80
DEFAULT_LINES = 24
# The lines that the command itself and the next prompt take in the window.
PROMPT_LINES = 2
STDERR_DESCRIPTOR = 2


class Glyphs(NamedTuple):
    """The symbols that screens use. The defaults are for a stream that can encode Unicode."""

    empty: str = "·"  # an empty cell
    arrow: str = "→"  # between the positions in a series of moves
    best: str = "✓"  # after a best move
    cut: str = "╳"  # on an edge that alpha-beta cuts
    bar: str = "█"  # one unit of a bar chart
    thin_bar: str = "▏"  # less than one unit
    here: str = "◆"  # the vertex that a search has reached
    signs: Signs = SIGNS


ASCII_GLYPHS = Glyphs(
    empty=".", arrow=">", best="!", cut="x", bar="#", thin_bar="|", here="@", signs=PLAIN_SIGNS
)
# The ASCII character that replaces each box-drawing character, Nim stone and arrow.
ASCII_REPLACEMENTS = str.maketrans("│─┌┬┐├┼┤└┴┘●›←↑↓→", "|-+++++++++o><^v>")


class ThemedConsole(Console):
    """A Rich console with our theme.

    Rich's markup is switched off, so a user's text such as "[bold]" is printed as it is.
    """

    def __init__(
        self,
        stream: IO[str],
        colour: bool = True,
        size: tuple[int, int] | None = None,
        record: bool = False,
    ) -> None:
        """Create a console for a stream.

        `size` is (columns, lines), and defaults to the size of the window. With `record`, the
        console keeps what it prints, so that Rich can export it as HTML or SVG.
        """
        columns, lines = size or get_terminal_size(fallback=_stderr_window_size())
        # The *legacy* console is the old Windows console, which does not understand colour codes.
        # `detect_legacy_windows` would also be true for a pipe or a file, so we first check for a
        # terminal.
        is_legacy_windows = stream.isatty() and detect_legacy_windows()

        color_system: Literal["256", "auto"] | None = None
        if record:
            # An export to HTML or SVG has colours, whatever the stream can show.
            color_system = "256"
        elif colour and not os.environ.get("NO_COLOR") and not is_legacy_windows:
            # We check NO_COLOR ourselves, because Rich would obey it by removing only the colours.
            # We want to remove bold and underlining too.
            color_system = "auto"

        #: This function is called for every `span`, and by default does nothing. To stop a huge
        #: drawing, a caller can set a function that raises an exception when the time is up.
        self.check_time: Callable[[], None] = lambda: None
        super().__init__(
            file=stream,
            color_system=color_system,
            record=record,
            force_jupyter=False,
            width=max(columns, MIN_WIDTH),
            height=lines,
            theme=THEME,
            legacy_windows=is_legacy_windows,
            markup=False,
            emoji=False,
            highlight=False,
        )
        self.is_ascii = self.options.ascii_only
        self.glyphs = ASCII_GLYPHS if self.is_ascii else Glyphs()
        self._cached_style = cache(self._combine_styles)

    @property
    def can_move_cursor(self) -> bool:
        return not (self.is_dumb_terminal or self.legacy_windows)

    def _combine_styles(self, names: tuple[str, ...]) -> Style:
        """Combine the theme's styles with these names. An empty name is skipped."""
        styles = [Style.null()]
        if self.color_system:
            styles += [self.get_style(name) for name in names if name]
        return Style.combine(styles)

    def safe(self, text: str) -> str:
        """Replace the characters that the stream cannot encode.

        A replacement may be longer than the character, so call this before measuring the text.
        """
        if text.isascii() or not self.is_ascii:
            return text
        replaced = text.translate(ASCII_REPLACEMENTS).replace(SIGNS.infinity, PLAIN_SIGNS.infinity)
        return replaced.encode(self.encoding, "backslashreplace").decode(self.encoding)

    def text(self, text: str, *styles: str) -> Text:
        """Make text that Rich may wrap. `styles` are names in THEME."""
        return Text.assemble((self.safe(text), self._cached_style(styles)), overflow="fold")

    def span(self, text: str, *styles: str) -> Segment:
        """Make a piece of a drawing, which is never wrapped. `styles` are names in THEME."""
        self.check_time()
        return Segment(self.safe(text), self._cached_style(styles))

    def wrapped(self, text: str, width: int) -> list[str]:
        """Break text into lines of at most `width` columns, to be placed in a drawing."""
        text = self.safe(text)
        if cell_len(text) <= width:
            return [text]
        return [line.plain.rstrip() for line in Text(text).wrap(self, width)]

    def to_ansi(self, spans: Iterable[Segment]) -> str:
        """Join spans into a string with colour codes. This is much faster than Rich's printing."""
        colours = COLOR_SYSTEMS[self.color_system] if self.color_system else None
        return "".join(
            style.render(text, color_system=colours) if style else text for text, style, _ in spans
        )

    def lines(self, *renderables: RenderableType) -> list[str]:
        """Return the lines that Rich would print, without spaces at their ends."""
        with self.capture() as capture:
            for renderable in renderables:
                self.print(renderable, crop=False)
        # The text ends with a line break, so `split` gives one empty item too many.
        return [line.rstrip(" ") for line in capture.get().split("\n")[:-1]]

    def width_of(self, renderable: RenderableType) -> int:
        """Return how many columns a renderable takes if nothing is wrapped."""
        return self.measure(renderable, options=self.options.update_width(UNLIMITED_WIDTH)).maximum

    def height_of(self, renderable: RenderableType, width: int | None = None) -> int:
        """Return how many lines a renderable takes in `width` columns, or in the whole window."""
        options = self.options.update_width(width or self.width)
        return len(self.render_lines(renderable, options, pad=False))

    def would_scroll(self, line_count: int) -> bool:
        """Check whether a command's output is so tall that its top scrolls out of the window."""
        return line_count > self.height - PROMPT_LINES


def _stderr_window_size() -> tuple[int, int]:
    """Return the size of the terminal that standard error goes to.

    In `minmax tree | less`, standard output has no size, but the user reads it in that terminal.
    """
    with suppress(OSError):
        columns, lines = os.get_terminal_size(STDERR_DESCRIPTOR)
        # A terminal that does not know its size reports 0.
        return (columns or DEFAULT_COLUMNS), (lines or DEFAULT_LINES)
    return DEFAULT_COLUMNS, DEFAULT_LINES


def player_style(value: Value | None) -> str:
    """Return the style of the side, Max or Min, that a value favours. Return "" for neither.

    MAX is 1 and MIN is -1, so passing a player gives that player's style.
    """
    if value is None:
        return ""
    return {MAX: "max", MIN: "min"}.get(sign(value), "")


def error_message(stream: TextIO, message: str) -> str:
    """Colour an error message. It is never wrapped, because it may end with a command to copy."""
    console = ThemedConsole(stream)
    cause, line_break, remedy = message.partition("\n")
    spans = [
        console.span("Error: ", "error"),
        console.span(cause, "strong"),
        console.span(line_break + remedy),
    ]
    return console.to_ansi(spans)


class LiveRegion:
    """Some lines of the terminal that are redrawn in place, and erased at the end."""

    def __init__(self, console: ThemedConsole) -> None:
        self.console = console
        self._live: Live | None = None

    def show(self, renderable: RenderableType) -> None:
        # Imported here because most commands finish before they show any progress.
        from rich.live import Live

        if self._live is None:
            self._live = Live(
                console=self.console,
                auto_refresh=False,
                transient=True,
                redirect_stdout=False,
                redirect_stderr=False,
            )
            self._live.start()
            # Rich hides the cursor. We show it again, because a fatal signal would leave it hidden.
            self.console.show_cursor()
        self._live.update(renderable, refresh=True)

    def close(self) -> None:
        if self._live:
            # Rich draws the content once more when it stops, and tall content would then scroll the
            # window. So replace the content with nothing first.
            self._live.update("")
            self._live.stop()
