"""What the output stream can show: its width, its colours and its characters."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple, TextIO

from rich.cells import cell_len
from rich.console import COLOR_SYSTEMS, Console
from rich.style import Style
from rich.text import Text

from minmax_cli.core.values import MAX, MIN, Player, Value, sign
from minmax_cli.picture.words import PLAIN_SIGNS, Signs

# Middle tones, which read on a light background and on a dark one.
COLOURS = {MAX: "color(166)", MIN: "color(32)", 0: ""}
LINE = "bold color(35)"
FAINT = "dim"
USUAL_SIZE = 80, 24
LEAST_WIDTH = 10
ESCAPE_CODE = re.compile(r"\x1b\[[0-9;]*m")


class Glyphs(NamedTuple):
    empty: str = "·"
    arrow: str = "→"
    cut: str = "╳"
    bar: str = "█"
    thin_bar: str = "▏"
    here: str = "◆"
    signs: Signs = Signs()


PLAIN_GLYPHS = Glyphs(".", ">", "x", "#", "|", "@", PLAIN_SIGNS)
BOX = "│─┌┬┐├┼┤└┴┘●›"
PLAIN_BOX = str.maketrans(BOX, "|-+++++++++o>")


def terminal_size() -> tuple[int, int]:
    """The columns and lines: as COLUMNS and LINES say, or of any terminal that we have."""
    size = USUAL_SIZE
    for descriptor in 1, 0, 2:
        with suppress(OSError, ValueError):
            found = os.get_terminal_size(descriptor)
            size = found.columns or size[0], found.lines or size[1]
            break

    def setting(name: str, otherwise: int) -> int:
        text = os.environ.get(name, "")
        return int(text) if re.fullmatch("0*[1-9][0-9]{0,5}", text) else otherwise

    return max(setting("COLUMNS", size[0]), LEAST_WIDTH), setting("LINES", size[1])


class Screen:
    """Text is painted as it is made, and measured with `width_of`.

    Users' text is never parsed as markup, because it never goes through `Console.print`.
    """

    def __init__(self, stream: TextIO, colour: bool = True, size: tuple[int, int] | None = None):
        self.width, self.height = size or terminal_size()
        self._console = console = Console(
            file=stream, width=self.width, height=self.height, markup=False, emoji=False
        )
        self._encoding = console.encoding
        #: Whether the terminal can move its cursor about.
        self.addressable = not (console.is_dumb_terminal or console.legacy_windows)
        wanted = colour and not console.no_color and not console.legacy_windows
        self._colours = COLOR_SYSTEMS.get(console.color_system or "") if wanted else None
        fancy = "".join(Glyphs()[:-1]) + "".join(Signs()) + BOX
        self.plain = self.safe(fancy) != fancy
        self.glyphs = PLAIN_GLYPHS if self.plain else Glyphs()

    def safe(self, text: str) -> str:
        """The text with what the stream cannot encode spelled out, ready to be measured."""
        return text.encode(self._encoding, "backslashreplace").decode(self._encoding)

    def box(self, drawing: str) -> str:
        """Box-drawing characters, or their plain stand-ins."""
        return drawing.translate(PLAIN_BOX) if self.plain else drawing

    def paint(self, text: str, *styles: str) -> str:
        if self._colours is None or not any(styles):
            return text
        return Style.parse(" ".join(styles)).render(text, color_system=self._colours)

    def paint_value(self, text: str, value: Value | None, *styles: str) -> str:
        """Text in the colour of the player whom the value favours."""
        return self.paint(text, COLOURS[sign(value or 0)], *styles)

    def paint_piece(self, glyph: str, owners: Mapping[str, Player], *styles: str) -> str:
        if glyph == ".":
            return self.paint(self.glyphs.empty, FAINT)
        return self.paint(self.safe(glyph), COLOURS[owners.get(glyph, 0)], *styles)

    def verbatim(self, lines: Iterable[str], *styles: str) -> list[str]:
        """The lines of a drawing, which no wrapping or centring may disturb."""
        lines = [self.safe(self.box(line)) for line in lines]
        width = max(map(cell_len, lines), default=0)
        return [self.paint(line, *styles) + " " * (width - cell_len(line)) for line in lines]

    def prose(self, text: str, *styles: str, width: int = 0) -> Iterator[str]:
        """A paragraph, wrapped to the width."""
        text, width = self.safe(text), width or self.width
        if cell_len(text) <= width:
            yield self.paint(text, *styles)
        else:
            for line in Text(text).wrap(self._console, width):
                yield self.paint(line.plain.rstrip(), *styles)


def width_of(text: str) -> int:
    """How many columns some painted text takes."""
    return cell_len(ESCAPE_CODE.sub("", text))
