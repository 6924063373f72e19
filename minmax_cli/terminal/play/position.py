"""The position as a player sees it, in any game."""

from rich.console import RenderableType

from minmax_cli.analysis.match import Match
from minmax_cli.ui.board import draw_position
from minmax_cli.ui.console import ThemedConsole

SKETCH_LINES = 16
FRAMED_MOVES = 2  # the player's own and the reply


def position_in_play(
    console: ThemedConsole, match: Match, width: int, height: int = SKETCH_LINES
) -> RenderableType:
    if (
        match.game.traits.given_vertices and not match.is_over
    ):  # whose position is the tree below it
        from minmax_cli.terminal.tree import sketch

        narrower = ThemedConsole(console.file, size=(width, height))
        if drawing := sketch(narrower, match.history, match.engine, height):
            return drawing
    return draw_position(console, match.history, width, FRAMED_MOVES)
