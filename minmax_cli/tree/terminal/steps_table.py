"""Draw a search as a table with one row for each step, for `minmax tree --show steps`.

Each row gives the step's number, its vertex, α and β if the search is alpha-beta, and the value so
far. A sentence that explains the step follows. `screen.py` calls `draw_steps`.

The table is drawn on a `Canvas`, which places text at a given row and column. Rich's own table is
too slow for 100,000 rows.
"""

from collections.abc import Sequence

from rich.cells import cell_len

from minmax_cli.tree.annotation import SearchedTree
from minmax_cli.tree.step_descriptions import StepDescription, describe_step
from minmax_cli.tree.view import MAX_STEPS
from minmax_cli.ui.canvas import Canvas
from minmax_cli.ui.console import ThemedConsole
from minmax_cli.ui.tables import GAP, MIN_PROSE_WIDTH

# A vertex's name is indented by one space for each level, up to this limit.
MAX_NAME_INDENT = 8
# The index of the "Vertex" column, which is aligned to the left. The others are aligned right.
VERTEX_COLUMN = 1
# In a narrow window, each sentence goes below its row, with this indent.
SENTENCE_INDENT = 4


def draw_steps(console: ThemedConsole, tree: SearchedTree) -> Canvas:
    """Run the search to its end, and draw the table of its steps."""
    signs = console.glyphs.signs
    has_alpha_and_beta = tree.view.alpha_beta
    # `all_steps` raises an error if there are too many steps for a table.
    step_count = len(tree.all_steps(MAX_STEPS, purpose="a table"))
    descriptions = [describe_step(tree, index, signs) for index in range(step_count)]

    if has_alpha_and_beta:
        headings = ["Step", "Vertex", signs.alpha, signs.beta, "Value"]
    else:
        headings = ["Step", "Vertex", "Value"]
    rows = [
        _row_cells(console, number, description, has_alpha_and_beta)
        for number, description in enumerate(descriptions, start=1)
    ]
    widths = [max(map(cell_len, column)) for column in zip(headings, *rows, strict=True)]

    table_width = sum(widths) + GAP * len(widths)
    sentences_fit_beside = console.width - table_width >= MIN_PROSE_WIDTH
    indent = table_width if sentences_fit_beside else SENTENCE_INDENT

    canvas = Canvas()
    _put_cells(console, canvas, 0, headings, widths, style="strong")
    for cells, description in zip(rows, descriptions, strict=True):
        row = canvas.height
        _put_cells(console, canvas, row, cells, widths, style="")
        sentence_row = row if sentences_fit_beside else row + 1
        for offset, line in enumerate(console.wrapped(description.reason, console.width - indent)):
            canvas.put(sentence_row + offset, indent, [console.span(line)])
    return canvas


def _row_cells(
    console: ThemedConsole, number: int, description: StepDescription, has_alpha_and_beta: bool
) -> list[str]:
    name = " " * min(description.level, MAX_NAME_INDENT) + console.safe(description.vertex)
    if has_alpha_and_beta:
        return [str(number), name, description.alpha, description.beta, description.value]
    return [str(number), name, description.value]


def _put_cells(
    console: ThemedConsole,
    canvas: Canvas,
    row: int,
    cells: Sequence[str],
    widths: Sequence[int],
    style: str,
) -> None:
    """Write one row of the table on the canvas, with each cell aligned in its column."""
    left = 0
    for column, (text, width) in enumerate(zip(cells, widths, strict=True)):
        padding = 0 if column == VERTEX_COLUMN else width - cell_len(text)
        canvas.put(row, left + padding, [console.span(text, style)])
        left += width + GAP
