"""Print the text output of `minmax stats`.

A *census* holds the numbers of vertices, positions and finished games on each level of a tree.
Several vertices may have the same position, if different orders of moves lead to it.

`count.py` calls `print_census`, which prints a summary (`summary.py`) and a table with one row for
each level. With --searches it then calls `print_search_costs`, which prints a second table. Each
table includes a bar chart if the window is wide enough.
"""

from collections.abc import Sequence
from textwrap import wrap

from rich.console import Group, RenderableType

from minmax_cli.engine.census import Census, SearchCosts
from minmax_cli.engine.history import History
from minmax_cli.game import MAX, MIN
from minmax_cli.stats.summary import covers_whole_tree, format_percentage, summarise_census
from minmax_cli.ui.board import current_board
from minmax_cli.ui.canvas import Canvas
from minmax_cli.ui.console import ThemedConsole, player_style
from minmax_cli.ui.output import stdout, write_lines
from minmax_cli.ui.small_board import small_board
from minmax_cli.ui.tables import (
    GAP,
    MIN_PROSE_WIDTH,
    Column,
    fitted_table,
    side_by_side,
    width_of,
)

# The number of spaces between the board and the summary beside it.
BOARD_GAP = 3
MIN_CHART_WIDTH = 6
MAX_CHART_WIDTH = 20
# A heading is never wrapped to fewer characters than this.
MIN_HEADING_WIDTH = 6

# The name to print for each of the searches in `searches.py`. The last two searches remember the
# value of each position that they solve, in what is known as a transposition table.
SEARCH_LABELS = {
    "minmax": "plain minmax",
    "alphabeta": "alpha-beta",
    "table": "table of positions",
    "symmetry": "table and symmetry",
}


def print_census(history: History, census: Census, symmetry: bool) -> None:
    """Print the position, the summary, and the table of levels.

    `symmetry` says whether --symmetry was given, which the summary mentions.
    """
    console = ThemedConsole(stdout())
    headline, *details = summarise_census(history, census, symmetry)
    summary = Group(console.text(headline, "strong"), *map(console.text, details))

    board = Canvas.stacked(small_board(console, current_board(history)))
    game_has_board = board.height > 0
    top: RenderableType
    if game_has_board and board.width + BOARD_GAP + MIN_PROSE_WIDTH <= console.width:
        top = side_by_side([board, summary], gap=BOARD_GAP)
    else:
        top = Group(summary, board)
    write_lines(console.lines(top, "", _draw_table_of_levels(console, history, census)))


def print_search_costs(costs: SearchCosts, census: Census, is_estimated: bool) -> None:
    """Print how many vertices each search visits, and what share of all the vertices that is.

    `is_estimated` says that the searches used a heuristic (--eval) on the tree's last level.
    """
    console = ThemedConsole(stdout())
    all_vertices = census.total("vertices")
    labels, visits, shares = [], [], []
    numbers_to_chart = []
    for search, cost in costs.items():
        labels.append(console.text(SEARCH_LABELS[search]))
        if cost is None:
            visits.append(console.text("not counted"))
            shares.append(console.text(""))
            numbers_to_chart.append(0)
        else:
            visits.append(console.text(f"{cost:,}"))
            shares.append(console.text(format_percentage(cost, all_vertices)))
            numbers_to_chart.append(cost)

    columns = [
        Column("Search", labels),
        Column("Vertices visited", visits, "right"),
        Column("Share", shares, "right"),
    ]
    chart = _bar_chart(console, numbers_to_chart, columns)
    if chart is not None:
        columns.append(chart)
    write_lines(console.lines("", fitted_table(console, columns)))

    if not covers_whole_tree(census):
        last_level = census.levels[-1].level
        if is_estimated:
            remark = f"Each search stops at level {last_level}, and estimates the positions there."
        else:
            remark = (
                f"Each search stops at level {last_level}, and is given the exact values there.\n"
                "To count a search that uses a heuristic there, add --eval."
            )
        write_lines(console.lines("", console.text(remark)))


def _draw_table_of_levels(
    console: ThemedConsole, history: History, census: Census
) -> RenderableType:
    """Draw the table with a row for each level, in the best form that fits the window."""
    level_numbers = [console.text(str(level.level)) for level in census.levels]
    level_column = Column("Level", [*level_numbers, console.text("Total", "strong")], "right")
    size_columns = _size_columns(console, history, census)
    result_columns = _result_columns(console, history, census)

    columns = [level_column, *size_columns, *result_columns]
    if width_of(columns) > console.width:
        columns = [_wrap_heading(column) for column in columns]
    if width_of(columns) > console.width:
        # The table is still too wide, so the finished games get a table of their own.
        sizes = fitted_table(console, [level_column, *size_columns])
        results = fitted_table(console, [level_column, *result_columns])
        return Group(sizes, "", results)

    numbers_to_chart = [level.vertices for level in census.levels]
    numbers_to_chart.append(0)  # The "Total" row has no bar.
    chart = _bar_chart(console, numbers_to_chart, columns)
    if chart is not None:
        columns.insert(2, chart)  # This is just after "Level" and "Vertices".
    return fitted_table(console, columns)


def _size_columns(console: ThemedConsole, history: History, census: Census) -> list[Column]:
    """Build the columns that count vertices and positions."""
    columns = [
        _count_column(console, census, "Vertices", "vertices"),
        _count_column(console, census, "Positions", "positions"),
    ]
    if history.game.traits.has_symmetry:
        columns.append(_count_column(console, census, "Up to symmetry", "positions_up_to_symmetry"))
    return columns


def _result_columns(console: ThemedConsole, history: History, census: Census) -> list[Column]:
    """Build the three columns that count finished games by their result."""
    if history.game.has_scores:
        # A payoff may be an amount such as 7, which is not simply a win or a loss.
        max_heading, min_heading, draw_heading = "Payoff > 0", "Payoff < 0", "Payoff 0"
    else:
        max_heading = f"{history.notation.player(MAX)} wins"
        min_heading = f"{history.notation.player(MIN)} wins"
        draw_heading = "Draws"
    return [
        _count_column(console, census, max_heading, "max_wins", player_style(MAX)),
        _count_column(console, census, min_heading, "min_wins", player_style(MIN)),
        _count_column(console, census, draw_heading, "draws"),
    ]


def _count_column(
    console: ThemedConsole, census: Census, heading: str, field: str, style: str = ""
) -> Column:
    """Build a column that shows one field of each level of the census, and then its total."""
    cells = []
    for level in census.levels:
        number = getattr(level, field)
        if number:
            cells.append(console.text(f"{number:,}", style))
        else:
            cells.append(console.text("-", "faint"))
    cells.append(console.text(f"{census.total(field):,}", "strong"))
    return Column(heading, cells, "right")


def _wrap_heading(column: Column) -> Column:
    """Wrap the heading onto several lines, if the heading is wider than the cells below it."""
    # Rich's `cell_len` is the width of a text on the screen.
    widest_cell = max(text.cell_len for text in column.cells)
    width = max(widest_cell, MIN_HEADING_WIDTH)
    if len(column.heading) <= width:
        return column
    lines = wrap(column.heading, width, break_long_words=False)
    return column._replace(heading="\n".join(lines))


def _bar_chart(
    console: ThemedConsole, numbers: Sequence[int], other_columns: Sequence[Column]
) -> Column | None:
    """Build a column with a bar for each number. Return None if the table has no room for it."""
    width = min(console.width - width_of(other_columns) - GAP, MAX_CHART_WIDTH)
    if width < MIN_CHART_WIDTH:
        return None

    largest = max(numbers)
    bars = []
    for number in numbers:
        bar = console.glyphs.bar * round(width * number / largest)
        if number and not bar:
            # A number that is too small for one block must still look different from 0.
            bar = console.glyphs.thin_bar
        bars.append(console.text(bar, "faint"))
    return Column("", bars)
