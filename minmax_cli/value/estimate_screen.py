"""Draw the screen of `minmax value --depth N`.

    Looking 2 moves ahead, X's best move is b2. Its estimate is +1.

    Move  Estimate  Expected next
    b2✓       h=+1  O a1
    a1        h=-1  O b2

    Expected line: X b2, O a1.

An *estimate* is the value that a search finds if it stops after N moves and lets a heuristic guess
the value of each position there. "h=" marks such a number. The first sentence is the *headline*.
The headline is printed as soon as it is known, because estimating the other moves may take several
times as long.

`command.py` calls `show_estimates`. The sentences come from `ui/estimates.py`.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby
from math import inf

from rich.console import Group, RenderableType
from rich.text import Text

from minmax_cli.engine.estimated_solution import EstimatedSolution
from minmax_cli.game import CHANCE, AnyMove, Value
from minmax_cli.text import count
from minmax_cli.ui import estimates, words
from minmax_cli.ui.console import ThemedConsole, player_style
from minmax_cli.ui.large_board import draw_position
from minmax_cli.ui.line_of_play import moves_in_words
from minmax_cli.ui.output import stdout, write_lines
from minmax_cli.ui.tables import GAP, Column, fitted_table, side_by_side, table, width_of
from minmax_cli.value.rows import name_in_table

# If there are more moves than this, moves with equal estimates share a row.
MAX_UNGROUPED_MOVES = 16
# The table leaves out any rows after this many.
MAX_ROWS = 16
# A shared row names at most this many of its moves.
NAMES_SHOWN_IN_A_ROW = 3


def show_estimates(solution: EstimatedSolution) -> None:
    """Search to the solution's depth, and print the screen."""
    console = ThemedConsole(stdout())
    # Loading this module and the Rich library took time, which should not count against the limit.
    solution.engine.clock.restart()
    solution.compute_headline()
    # If several moves share the best estimate, the headline says so. So all the best moves must be
    # found before the headline is printed.
    solution.compute_best_moves()
    write_lines(console.lines(headline(console, solution)))
    solution.compute_all()
    write_lines(console.lines(*details(console, solution)))


def headline(console: ThemedConsole, solution: EstimatedSolution) -> Text:
    return console.text(estimates.estimate_headline(solution, console.glyphs.signs), "strong")


def details(console: ThemedConsole, solution: EstimatedSolution) -> Iterator[RenderableType]:
    """Yield everything that follows the headline."""
    notation = solution.history.notation
    for sentence in estimates.explain_estimates(notation, solution.heuristic.name):
        yield console.text(sentence)
    if rules := notation.rules():
        yield console.text(rules)
    yield ""
    yield _position_and_moves(console, solution)
    if solution.line:
        yield ""
        yield _expected_line(console, solution)


def _position_and_moves(console: ThemedConsole, solution: EstimatedSolution) -> RenderableType:
    """Draw the position and the table of moves. The table goes beside a board if there is room."""
    history = solution.history
    position = draw_position(console, history, console.width)
    if not solution.move_values:
        # No move has an estimate, so there is no table.
        return position

    rows = _moves_by_row(solution)
    columns = _build_columns(console, solution, rows[:MAX_ROWS])
    hidden_move_count = sum(len(moves) for moves in rows[MAX_ROWS:])
    legend = _legend(console, solution, hidden_move_count)
    has_board = bool(history.notation.grid(history.state))
    if has_board and console.width_of(position) + GAP + width_of(columns) <= console.width:
        return side_by_side([position, Group(table(console, columns), *legend)])
    return Group(position, "", fitted_table(console, columns), *legend)


def _moves_by_row(solution: EstimatedSolution) -> list[list[AnyMove]]:
    """Group the moves into the table's rows, best first. Chance moves keep their given order."""
    mover = solution.game.turn(solution.state)
    if mover == CHANCE:
        return [[move] for move in solution.moves]

    def loss_to_mover(move: AnyMove) -> Value:
        estimate = solution.move_values.get(move)
        if estimate is None:
            return inf  # A move that was not estimated in time goes last.
        # Max is +1 and Min is -1, so the product is the estimate from the mover's side.
        return -(mover * estimate)

    ranked = sorted(solution.moves, key=loss_to_mover)
    if solution.line:
        # The move that the headline names goes first, even if another move is as good.
        _, chosen_move = solution.line[0]
        ranked.remove(chosen_move)
        ranked.insert(0, chosen_move)
    if len(ranked) <= MAX_UNGROUPED_MOVES:
        return [[move] for move in ranked]
    return [list(moves) for _estimate, moves in groupby(ranked, key=solution.move_values.get)]


def _build_columns(
    console: ThemedConsole, solution: EstimatedSolution, rows: Sequence[list[AnyMove]]
) -> list[Column]:
    """Build the table's columns. Filling in the column "Expected next" takes a further search."""
    notation, signs = solution.history.notation, console.glyphs.signs
    estimate_cells = []
    for moves in rows:
        estimate = solution.move_values.get(moves[0])
        text = estimates.marked_number(notation, estimate, signs)
        estimate_cells.append(console.text(text, player_style(estimate)))
    columns = [
        Column("Move", [_move_names(console, solution, moves) for moves in rows]),
        Column("Estimate", estimate_cells, "right"),
    ]

    # Each move has its own reply, so the replies are shown only if every row has a single move.
    if all(len(moves) == 1 for moves in rows):
        shown_moves = [moves[0] for moves in rows]
        solution.find_replies(shown_moves)
        if solution.replies:
            replies = [console.text(_reply(solution, move)) for move in shown_moves]
            columns.append(Column("Expected next", replies))
    return columns


def _move_names(console: ThemedConsole, solution: EstimatedSolution, moves: list[AnyMove]) -> Text:
    """Write a row's cell in the "Move" column, such as "a1, b1, c1 and 4 more"."""
    is_best = solution.is_best.get(moves[0])
    names = []
    for move in moves[:NAMES_SHOWN_IN_A_ROW]:
        name = name_in_table(solution, move)
        if is_best:
            name += console.glyphs.best
        names.append(name)
    text = ", ".join(names)
    if len(moves) > len(names):
        text += f" and {len(moves) - len(names):,} more"
    # The column may take a third of the terminal's width.
    lines = console.wrapped(text, max(console.width // 3, len("Move")))
    return console.text("\n".join(lines), "strong" if is_best else "")


def _reply(solution: EstimatedSolution, move: AnyMove) -> str:
    """Write the move that is expected to follow, such as "O a1". Return "" if there is none."""
    if move not in solution.replies:
        return ""
    child = solution.game.result(solution.state, move)
    return words.move_with_player(solution.history.notation, child, solution.replies[move])


def _legend(
    console: ThemedConsole, solution: EstimatedSolution, hidden_move_count: int
) -> list[Text]:
    lines = []
    if solution.best_moves:
        lines.append(f"{console.glyphs.best} marks a best move at this depth.")
    if hidden_move_count:
        lines.append(f"--json also lists {count(hidden_move_count, 'other move')}.")
    return [console.text(line, "faint") for line in lines]


def _expected_line(console: ThemedConsole, solution: EstimatedSolution) -> Text:
    """List the moves that the search expects. If the game ends or chance moves next, say so."""
    game, line = solution.game, solution.line
    assert line
    # Each item of the line is a state, and the move that is made from that state.
    last_state = game.result(*line[-1])
    if game.is_leaf(last_state):
        ending = ". The game ends there."
    elif len(line) < solution.depth:
        # The line is short although the game goes on, so it must have reached a random event.
        ending = ". Then chance moves."
    else:
        ending = "."
    moves = moves_in_words(console, solution.history.notation, line)
    return Text.assemble(console.text("Expected line: ", "strong"), moves, ending, overflow="fold")
