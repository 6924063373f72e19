"""What the output stream can show: its width, its colours and its characters."""

import re
from collections.abc import Iterator
from typing import NamedTuple, TextIO

from rich.cells import cell_len
from rich.console import COLOR_SYSTEMS, Console
from rich.style import Style
from rich.text import Text

from minmax_cli.drawing.words import PLAIN_SIGNS, Signs
from minmax_cli.games.game import MAX, MIN, Value, sign

# Middle tones, which read on a light background and on a dark one.
COLOURS = {MAX: "color(166)", MIN: "color(32)", 0: ""}
LINE = "bold color(35)"
FAINT = "dim"
ESCAPE_CODE = re.compile(r"\x1b\[[0-9;]*m")


class Glyphs(NamedTuple):
    empty: str = "·"
    arrow: str = "→"
    cut: str = "╳"
    bar: str = "█"
    thin_bar: str = "▏"
    signs: Signs = Signs()


PLAIN_GLYPHS = Glyphs(".", ">", "x", "#", "|", PLAIN_SIGNS)
BOX = "│─┌┬┐├┼┤└┴┘"
PLAIN_BOX = str.maketrans(BOX, "|-+++++++++")


class Screen:
    """Text is painted as it is made, and measured with `width_of`.

    Users' text is never parsed as markup, because it never goes through `Console.print`.
    """

    def __init__(self, stream: TextIO, colour: bool = True) -> None:
        self._console = console = Console(file=stream, markup=False, emoji=False, highlight=False)
        self._encoding = console.encoding
        self.width = console.width
        wanted = colour and not console.no_color and not console.legacy_windows
        self._colours = COLOR_SYSTEMS.get(console.color_system or "") if wanted else None
        fancy = "".join(Glyphs()[:-1]) + "".join(Signs()) + BOX
        self._plain = self.safe(fancy) != fancy
        self.glyphs = PLAIN_GLYPHS if self._plain else Glyphs()

    def safe(self, text: str) -> str:
        """The text with what the stream cannot encode spelled out, ready to be measured."""
        return text.encode(self._encoding, "backslashreplace").decode(self._encoding)

    def box(self, drawing: str) -> str:
        """Box-drawing characters, or their plain stand-ins."""
        return drawing.translate(PLAIN_BOX) if self._plain else drawing

    def paint(self, text: str, *styles: str) -> str:
        if self._colours is None or not any(styles):
            return text
        return Style.parse(" ".join(styles)).render(text, color_system=self._colours)

    def paint_value(self, text: str, value: Value | None, *styles: str) -> str:
        """Text in the colour of the player whom the value favours."""
        return self.paint(text, COLOURS[sign(value or 0)], *styles)

    def paint_mark(self, mark: str, *styles: str) -> str:
        if mark == ".":
            return self.paint(self.glyphs.empty, FAINT)
        return self.paint(mark, COLOURS[MAX if mark == "X" else MIN], *styles)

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
