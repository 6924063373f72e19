"""A full screen: a heading, a picture, and a few lines at the foot."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size
from rich.console import RenderableType
from rich.text import Text

from minmax_cli.terminal.console import ThemedConsole
from minmax_cli.terminal.tables import indented

HEADING_LINES = 2  # with the blank one beneath it


class Frame(NamedTuple):
    title: str
    standing: str  # at the right of the heading
    body: RenderableType
    foot: Sequence[Text]


def frame_lines(console: ThemedConsole, frame: Frame) -> list[str]:
    """As many lines as the screen has. What does not fit is cut off, and the foot never is."""
    height = max(console.height - HEADING_LINES - len(frame.foot), 0)
    lines = [
        *_cropped(console, _heading(console, frame), HEADING_LINES),
        *_cropped(console, frame.body, height),
    ]
    for text in frame.foot:
        lines += _cropped(console, text, 1)
    return lines[-console.height :]


def _heading(console: ThemedConsole, frame: Frame) -> Text:
    title, standing = console.safe(frame.title), console.safe(frame.standing)
    room = max(console.width - 4 - cell_len(standing), 3)
    if cell_len(title) > room:  # its end says most
        title = "..." + set_cell_size(title[::-1], room - 3)[::-1]
    return Text.assemble(console.text(set_cell_size(title, room), "strong"), "  ", standing)


def _cropped(console: ThemedConsole, renderable: RenderableType, height: int) -> list[str]:
    lines = console.render_lines(indented(renderable, 1), pad=False)
    painted = [console.painted(line).rstrip() for line in lines[:height]]
    return painted + [""] * (height - len(painted))
