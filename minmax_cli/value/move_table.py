"""Draw a position together with the table of its legal moves, ranked from best to worst.

    Move  Value  Outcome      Why
    c1✓      +1  X wins in 1  completes a line
    c2        0  draw         blocks a threat

The table stands beside the board if the window is wide enough, and below the board otherwise.
The `value` command and the hints of `play` both call `position_and_moves`. The rows come from
`rows.py`. One row may list several moves. A tick (✓) marks a best move.

Some games have no board. Two examples are Nim and a *written tree*, which is a tree that the user
has typed in, such as max(min(3,12),2).
"""

import re
from collections.abc import Sequence

from rich.console import Group, RenderableType
from rich.text import Text

from minmax_cli.engine.solution import Solution
from minmax_cli.errors import OutOfTimeError
from minmax_cli.game import AnyState
from minmax_cli.ui import words
from minmax_cli.ui.console import ThemedConsole, player_style
from minmax_cli.ui.large_board import draw_position, large_board
from minmax_cli.ui.tables import GAP, Column, fitted_table, side_by_side, table, width_of
from minmax_cli.value.rows import MoveRow, board_with_values, move_rows

# The table leaves out any rows after this many.
MAX_ROWS = 500
# A written tree is drawn above the table only if it takes at most this many lines.
MAX_TREE_LINES = 22
# Beside a board, the "Why" column may be wrapped, but not to less than this width.
MIN_REASON_WIDTH = 30
MIN_MOVE_COLUMN_WIDTH = 8
MAX_MOVE_COLUMN_WIDTH = 24
# The "Move" column tries to leave this much of the window for the other columns.
OTHER_COLUMNS_WIDTH = 32
# The *legend* is the explanation under the table. At this width, it fits beside a 3x3 board in a
# window of 80 columns.
LEGEND_WIDTH = 56
# This pattern captures the "3" in an outcome such as "X wins in 3".
DISTANCE_IN_OUTCOME = r"wins in ([\d,]+)"


def position_and_moves(
    console: ThemedConsole, solution: Solution, framed_moves: int = 0, is_searching: bool = False
) -> RenderableType:
    """Draw the position, and the value of each move both on the board and in a table.

    `framed_moves` is how many of the latest moves get a frame around their cell. Pass
    `is_searching=True` while the search is still running. Drawing then starts no search of its own.
    """
    history = solution.history
    if not solution.move_values and not is_searching:
        # The game is over, or no move was solved in time. Either way, there is no table to draw.
        return draw_position(console, history, console.width, framed_moves)

    # Explaining a move may need the value of a later position, which a short search finds.
    value_of = _skip_search if is_searching else solution.engine.quick_value
    rows = move_rows(solution, value_of)
    shown_rows = rows[:MAX_ROWS]
    main_columns = _main_columns(console, shown_rows)
    reason_column = _reason_column(console, shown_rows)
    room_for_action_columns = console.width - width_of(main_columns) - GAP
    action_columns = _action_columns(console, shown_rows, room_for_action_columns)
    move_column, *value_columns = main_columns
    columns = [move_column, *action_columns, *value_columns]
    legend = _legend(console, solution, rows, shows_actions=bool(action_columns))

    has_board = bool(history.notation.grid(history.state))
    if not has_board:
        above_table = [_draw_position_without_board(console, solution, is_searching)]
        # A game may have a rule that gives the value with no search, such as Nim's nim-sum.
        # `theory` is the text that applies this rule to the position.
        if theory := history.notation.theory(history.state):
            above_table.append(console.text(theory))
        return Group(*above_table, "", fitted_table(console, columns, reason_column), *legend)

    board = large_board(console, board_with_values(solution, framed_moves), console.width)
    table_width = width_of(columns)
    if reason_column:
        table_width += GAP + min(reason_column.width, MIN_REASON_WIDTH)
    if console.width_of(board) + GAP + table_width <= console.width:
        return side_by_side([board, Group(table(console, columns, reason_column), *legend)])
    return Group(board, "", fitted_table(console, columns, reason_column), *legend)


def _draw_position_without_board(
    console: ThemedConsole, solution: Solution, is_searching: bool
) -> RenderableType:
    """Draw the position. A written tree is drawn whole, so that the user sees how it was read."""
    history = solution.history
    position = draw_position(console, history, console.width)
    if is_searching or not history.game.traits.is_written_tree:
        return position

    # Imported here because no other game needs the code that draws trees.
    from minmax_cli.tree.terminal.screen import draw_with_values

    try:
        drawing = draw_with_values(console, history, solution.engine, MAX_TREE_LINES)
    except OutOfTimeError:
        return position
    if drawing is None:
        advice = "The tree is too large to show here. `minmax tree` draws it."
        return Group(position, console.text(advice, "faint"))
    return drawing


def _skip_search(_state: AnyState) -> None:
    """Take the place of `Engine.quick_value`, and always return None, which means "not known"."""


def _main_columns(console: ThemedConsole, rows: Sequence[MoveRow]) -> list[Column]:
    """Build the columns that keep their full width: "Move", "Value" and perhaps "Outcome"."""
    values = [console.text(row.value_text, player_style(row.value)) for row in rows]
    columns = [
        Column("Move", [_move_names(console, row) for row in rows]),
        Column("Value", values, "right"),
    ]
    if any(row.outcome for row in rows):
        outcomes = [console.text(row.outcome, player_style(row.value)) for row in rows]
        columns.append(Column("Outcome", outcomes))
    return columns


def _action_columns(console: ThemedConsole, rows: Sequence[MoveRow], room: int) -> list[Column]:
    """Build the columns "Does" and "Leads to" for a game such as Nim, if they fit in `room`.

    A row's *action* is its move in words, such as "takes 1 from pile 3". If there is no room for
    both columns, "Leads to" is dropped first.
    """
    if not all(row.action for row in rows):
        return []
    columns = [
        Column("Does", [console.text(row.action) for row in rows]),
        Column("Leads to", [console.text(row.position_after) for row in rows]),
    ]
    while columns and width_of(columns) > room:
        columns.pop()
    return columns


def _reason_column(console: ThemedConsole, rows: Sequence[MoveRow]) -> Column | None:
    if not any(row.reason for row in rows):
        return None
    return Column("Why", [console.text(row.reason) for row in rows])


def _move_names(console: ThemedConsole, row: MoveRow) -> Text:
    """List a row's moves on one or more lines. A name is split only if the window is too narrow."""
    names = [move.name + console.glyphs.best if move.is_best else move.name for move in row.moves]
    pieces = [f"{name}," for name in names[:-1]]
    pieces.append(names[-1])
    if row.unnamed_count:  # A row with very many moves names only its first few.
        pieces.append(f"and {row.unnamed_count:,} others")

    preferred_width = min(MAX_MOVE_COLUMN_WIDTH, console.width - OTHER_COLUMNS_WIDTH)
    lines = _fill_lines(pieces, max(MIN_MOVE_COLUMN_WIDTH, preferred_width))

    # A single long name may be wider than `preferred_width`. We split it only if it would leave no
    # room for the "Value" column.
    max_width = max(MIN_MOVE_COLUMN_WIDTH, console.width - len("  Value"))
    wrapped_lines = []
    for line in lines:
        wrapped_lines += console.wrapped(line, max_width)
    return console.text("\n".join(wrapped_lines), "strong" if row.moves[0].is_best else "")


def _fill_lines(pieces: list[str], width: int) -> list[str]:
    """Put as many whole pieces on each line as the width allows."""
    lines = [pieces[0]]
    for piece in pieces[1:]:
        if len(lines[-1]) + 1 + len(piece) <= width:
            lines[-1] += f" {piece}"
        else:
            lines.append(piece)
    return lines


def _legend(
    console: ThemedConsole, solution: Solution, rows: Sequence[MoveRow], shows_actions: bool
) -> list[Text]:
    """Write the notes under the table: what ✓ and "wins in 3" mean, and what was left out."""
    explanations = []
    # The best moves are listed first, so if any move has a tick, the first move does.
    table_has_a_tick = rows[0].moves[0].is_best
    if table_has_a_tick:
        explanations.append(f"{console.glyphs.best} marks a best move.")
        if tie_break := _tie_break_sentence(solution):
            explanations.append(tie_break)
    all_outcomes = " ".join(row.outcome for row in rows)
    if first_win := re.search(DISTANCE_IN_OUTCOME, all_outcomes):
        explanations.append(f'"In {first_win[1]}" counts both players\' moves.')

    lines = _fill_lines(explanations, LEGEND_WIDTH) if explanations else []
    lines += _explain_move_names(solution, shows_actions)
    if len(rows) > MAX_ROWS:
        left_out = sum(len(row.moves) + row.unnamed_count for row in rows[MAX_ROWS:])
        lines.append(f"{left_out:,} more moves are listed by --format json.")
    return [console.text(line, "faint") for line in lines]


def _tie_break_sentence(solution: Solution) -> str:
    """If a move has the best value but no tick, say why. Otherwise return "".

    Among moves of equal value, only those that win soonest or lose latest count as best.
    """
    value = solution.value
    if value is None or not solution.engine.distance_matters(value):
        return ""
    for move, move_value in solution.move_values.items():
        # `is_best.get` gives None for a move that the search has not decided yet.
        is_proved_not_best = solution.is_best.get(move) is False
        if move_value == value and is_proved_not_best:
            return words.tie_break_sentence(solution.history.notation, solution.state, value)
    return ""


def _explain_move_names(solution: Solution, shows_actions: bool) -> list[str]:
    """Explain the names of the moves, in a game such as Nim where they are not obvious."""
    notation, state = solution.history.notation, solution.state
    sentences = []
    example = solution.best_moves[0] if solution.best_moves else solution.moves[0]
    action = notation.describe_move(example)
    if action and not shows_actions:
        sentences.append(f"For example, the move {notation.move(example)} {action}.")

    # In Nim, emptying a pile gives the later piles new numbers. If any move on the screen does so,
    # we warn the user. The screen may show the legal moves, the moves already played, and the
    # best play from here on, which is `solution.line`.
    moves_on_screen = [(state, move) for move in solution.moves]
    moves_on_screen += solution.history.played
    if solution.line is not None:
        moves_on_screen += solution.line
    if note := words.renumbering_note(notation, moves_on_screen):
        sentences.append(note)
    return sentences
