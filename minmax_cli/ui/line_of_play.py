"""Draw a line of play, which is a sequence of moves. The commands `value` and `audit` show one.

Usually each move is drawn with the position that it leads to:

    O c2    X c3
    X · O   X · O
    · X O → · X O  X wins
    · · ·   · · X

A large board is drawn only once, with each move's number in its cell.

The type `Line`, from `canvas.py`, is not a line of play but one row of styled text.
"""

from collections.abc import Container, Sequence

from rich.console import RenderableType
from rich.text import Text

from minmax_cli.engine.notation import Notation
from minmax_cli.game import CHANCE, Move, State
from minmax_cli.ui import words
from minmax_cli.ui.board import CellNote, board_after, board_at
from minmax_cli.ui.canvas import Canvas, Line, arrange_in_rows, length
from minmax_cli.ui.console import ThemedConsole, player_style
from minmax_cli.ui.small_board import numbered_board, small_board
from minmax_cli.ui.tables import MIN_PROSE_WIDTH, side_by_side

# A board with more rows than this is not drawn again after each move.
MAX_ROWS_OF_REPEATED_BOARD = 4
# The room that a repeated board needs on its right, for a result such as "X wins".
RESULT_WIDTH = 10
# In a game without a board, a position is written as text, which wraps at this width.
MAX_POSITION_TEXT_WIDTH = 20
# A move in words wraps at this width, which splits "Max takes 1 from pile 3" evenly.
MAX_ACTION_WIDTH = 14
# The space between a numbered board and the list of its moves.
GAP = 4


def line_of_play(
    console: ThemedConsole,
    notation: Notation[State, Move],
    line: Sequence[tuple[State, Move]],
    mistakes: Container[int] = (),
) -> RenderableType:
    """Draw a line of one or more moves.

    `line` pairs each move with the state that it is played in. `mistakes` holds the numbers of the
    moves to label as mistakes, counted from 1. A large board has no such labels.
    """
    first_state, _ = line[0]
    if _is_too_large_to_repeat(notation.grid(first_state), console.width):
        return _draw_on_one_board(console, notation, line)

    result, style = _describe_ending(notation, _final_state(notation, line))
    ending = [console.span(f" {result}", style, "strong")]
    arrow = [console.span(console.glyphs.arrow, "faint")]
    steps = []
    for number, (state, move) in enumerate(line, 1):
        suffix = ending if number == len(line) else arrow
        steps.append(_draw_step(console, notation, state, move, number in mistakes, suffix))
    return arrange_in_rows(steps, console.width, gap=1)


def moves_in_words(
    console: ThemedConsole, notation: Notation[State, Move], line: Sequence[tuple[State, Move]]
) -> Text:
    """Write a line of play as "X b2, O a1", with each move in its player's colour."""
    moves = []
    for state, move in line:
        text = words.action_with_player(notation, state, move)
        moves.append(console.text(text, _mover_style(notation, state)))
    return Text(", ", overflow="fold").join(moves)


def line_in_words(
    console: ThemedConsole, notation: Notation[State, Move], line: Sequence[tuple[State, Move]]
) -> Text:
    """Write a line of play and how it ends, as in "X a1, O c3, X a2 → X wins"."""
    result, style = _describe_ending(notation, _final_state(notation, line))
    return Text.assemble(
        moves_in_words(console, notation, line),
        console.text(f" {console.glyphs.arrow} ", "faint"),
        console.text(result, style, "strong"),
    )


def _final_state(notation: Notation[State, Move], line: Sequence[tuple[State, Move]]) -> State:
    """Return the state after the last move of the line."""
    state, move = line[-1]
    return notation.game.result(state, move)


def _is_too_large_to_repeat(rows: Sequence[str], window_width: int) -> bool:
    """Check whether a board is too large to draw after each move. Without a board, it never is."""
    if not rows:
        return False
    board_width = 2 * len(rows[0])  # Each cell is a mark and a space.
    return len(rows) > MAX_ROWS_OF_REPEATED_BOARD or board_width + RESULT_WIDTH > window_width


def _draw_step(
    console: ThemedConsole,
    notation: Notation[State, Move],
    state: State,
    move: Move,
    is_mistake: bool,
    suffix: Line,
) -> Canvas:
    """Draw a move above the position that it leads to, and then `suffix`: an arrow or a result."""
    caption = _caption_rows(console, notation, state, move)
    position = _draw_position_after(console, notation, state, move)
    rows: list[Line] = [[console.span(text, _mover_style(notation, state))] for text in caption]
    rows += position
    if is_mistake:
        rows.append([console.span("mistake", "strong")])

    step = Canvas.stacked(rows)
    suffix_fits_beside = step.width + 1 + length(suffix) <= console.width
    if suffix_fits_beside:
        step.put(_row_for_suffix(len(caption), len(position)), step.width + 1, suffix)
    else:
        step.put(step.height, 0, suffix)
    return step


def _row_for_suffix(caption_height: int, position_height: int) -> int:
    """Return the middle row of the position, or the caption's last row if there is no position."""
    if position_height == 0:
        return caption_height - 1
    return caption_height + (position_height - 1) // 2


def _caption_rows(
    console: ThemedConsole, notation: Notation[State, Move], state: State, move: Move
) -> list[str]:
    """Name a move, as in "X b2", or else say what it does, as in "Max takes 1 from pile 3"."""
    is_described_in_words = bool(notation.describe_move(move))
    width = MAX_ACTION_WIDTH if is_described_in_words else console.width
    return console.wrapped(words.action_with_player(notation, state, move), width)


def _draw_position_after(
    console: ThemedConsole, notation: Notation[State, Move], state: State, move: Move
) -> list[Line]:
    if not notation.moves_have_names:
        # Moves have no names only in a tree that the user wrote out. The caption there, such as
        # "Max to B", already names the position, so nothing more is drawn.
        return []
    child = notation.game.result(state, move)
    if notation.grid(child):
        return small_board(console, board_after(notation, state, move))
    position_text = notation.label(child)
    is_a_diagram = "\n" in position_text
    if is_a_diagram:
        texts = position_text.split("\n")
    else:
        texts = console.wrapped(words.on_one_line(notation, child), MAX_POSITION_TEXT_WIDTH)
    return [[console.span(text)] for text in texts]


def _describe_ending(notation: Notation[State, Move], state: State) -> tuple[str, str]:
    """Say why the line stops at this state: the game is over, chance moves, or play repeats.

    Return the words, and the name of their style.
    """
    if notation.game.is_leaf(state):
        return words.result(notation, state), player_style(notation.game.winner(state))
    if notation.game.turn(state) == CHANCE:
        return "chance moves", ""
    return "and so on for ever", ""


def _draw_on_one_board(
    console: ThemedConsole, notation: Notation[State, Move], line: Sequence[tuple[State, Move]]
) -> RenderableType:
    """Draw the last position with the moves numbered on it, and list the moves beside it."""
    last_state = _final_state(notation, line)
    notes = {}
    for number, (state, move) in enumerate(line, 1):
        cell = notation.cell(state, move)
        if cell is not None:
            notes[cell] = CellNote(str(number), favours=notation.game.turn(state))
    board = numbered_board(console, board_at(notation, last_state)._replace(notes=notes))

    winner_style = player_style(notation.game.winner(last_state))
    result = console.text(words.result(notation, last_state), winner_style, "strong")
    legend = console.text("The board shows the order of these moves.", "faint")
    text = Text.assemble(moves_in_words(console, notation, line), ": ", result, ".\n", legend)
    if board.width + GAP + MIN_PROSE_WIDTH > console.width:
        return text
    return side_by_side([board, text], GAP)


def _mover_style(notation: Notation[State, Move], state: State) -> str:
    return player_style(notation.game.turn(state))
