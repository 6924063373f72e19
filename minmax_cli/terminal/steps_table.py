"""A search as a table, with a row for each step."""

from collections.abc import Iterator

from rich.cells import cell_len

from minmax_cli.analysis.annotation import MAX_STEPS, SearchedTree
from minmax_cli.picture.narration import narrate
from minmax_cli.terminal.blocks import pad, with_remarks
from minmax_cli.terminal.screen import Screen

DEEPEST_INDENT = 8


def draw_steps(screen: Screen, tree: SearchedTree) -> Iterator[str]:
    signs = screen.glyphs.signs
    told = [narrate(tree, n, signs) for n in range(len(tree.listed_steps(MAX_STEPS, "a table")))]
    rows = [["Step", "Vertex", signs.alpha, signs.beta, "Value"]]
    for number, step in enumerate(told, 1):
        name = " " * min(step.level, DEEPEST_INDENT) + screen.safe(step.vertex)
        rows.append([str(number), name, step.alpha, step.beta, step.value])
    shown = range(5) if tree.view.alpha_beta else (0, 1, 4)
    widths = {i: max(cell_len(row[i]) for row in rows) for i in shown}
    heading, *lines = (
        "  ".join(pad(row[i], width, "<" if i == 1 else ">") for i, width in widths.items())
        for row in rows
    )
    yield screen.paint(heading, "bold")
    yield from with_remarks(screen, lines, [step.reason for step in told])
