"""Draw the panel to the right of the position, on the full screen of `play`.

`screen.py` calls `draw_side_panel`. The bottom of the panel lists the moves that have been played.
The top of the panel is often empty, but it has two uses:

- In a game with no board, it lists the legal moves, so that the player can pick one.
- After a person has lost on a board, it shows the move that lost the game.
"""

from itertools import zip_longest

from minmax_cli.game import AnyMove
from minmax_cli.play.controller import Controller
from minmax_cli.play.match import Match
from minmax_cli.text import count
from minmax_cli.ui import words
from minmax_cli.ui.board import CellNote, current_board
from minmax_cli.ui.canvas import Canvas, Line, length
from minmax_cli.ui.console import ThemedConsole, player_style
from minmax_cli.ui.large_board import large_board
from minmax_cli.value import commentary

# The width, in characters, that the screen tries to keep free for the panel.
PANEL_WIDTH = 26
# A longer list of legal moves scrolls with the cursor.
MAX_VISIBLE_MOVES = 7
# The number of spaces between two played moves that share a line.
MOVE_GAP = 2
# These characters go around the X or O of the last move, so that it stands out without colour.
LAST_MOVE_FRAME = "()"


def draw_side_panel(
    console: ThemedConsole, controller: Controller, width: int, height: int
) -> Canvas:
    """Draw the panel. If the played moves do not all fit, the earliest are left out."""
    match = controller.match
    if match.is_humans_turn and not match.has_board:
        top = _draw_legal_moves(console, controller)
    else:
        top = _draw_losing_move(console, controller, width, height)

    blank_line: Line = []
    lines = [*top, blank_line]
    room = height - len(lines)
    if room > 0:
        lines += _draw_played_moves(console, match)[-room:]
    return Canvas.stacked(lines)


def _draw_legal_moves(console: ThemedConsole, controller: Controller) -> list[Line]:
    """List the legal moves that are near the cursor, under a heading that counts all of them."""
    match = controller.match
    moves = match.game.moves(match.history.state)

    # Keep the cursor in the middle of the visible moves, except near either end of the list.
    first = controller.cursor.list_index - MAX_VISIBLE_MOVES // 2
    first = max(min(first, len(moves) - MAX_VISIBLE_MOVES), 0)

    lines: list[Line] = [[console.span(count(len(moves), "move"), "faint")]]
    for index, move in enumerate(moves[first : first + MAX_VISIBLE_MOVES], first):
        is_selected = index == controller.cursor.list_index
        lines.append(_draw_legal_move(console, controller, move, is_selected))
    return lines


def _draw_legal_move(
    console: ThemedConsole, controller: Controller, move: AnyMove, is_selected: bool
) -> Line:
    """Draw one entry of the list, with the move's value if hints are on."""
    notation = controller.match.notation
    name = notation.move_label(controller.match.history.state, move)[:PANEL_WIDTH]
    label = console.span(f"[{name}]", "cursor") if is_selected else console.span(f" {name} ")
    entry = [label]
    if action := notation.describe_move(move):
        entry.append(console.span(f" {action} "))

    solution = controller.visible_solution
    if solution is None:
        return entry
    value = solution.move_values.get(move)
    tick = console.glyphs.best if solution.is_best.get(move) else ""
    return [*entry, console.span(f" {words.number(notation, value)}{tick}", player_style(value))]


def _draw_losing_move(
    console: ThemedConsole, controller: Controller, width: int, height: int
) -> list[Line]:
    """Draw the board after the move that lost the game, with a tick on each better move.

    The *review* is the search that judges the moves of a finished game. We draw the board only if a
    person has lost, the review has found the losing move, and the board fits in the panel.
    """
    match = controller.match
    review = controller.review
    # Max is +1 and Min is -1, so `-match.winner` is the loser. A draw gives 0, which is no player.
    human_has_lost = match.is_over and (-match.winner) in match.humans
    if review is None or not human_has_lost or not match.has_board:
        return []
    move_number = commentary.find_losing_move(review)
    # `review.better` holds the moves that would have been best, if they were found in time.
    if move_number is None or move_number not in review.better:
        return []

    state, move = match.history.played[move_number - 1]
    ticks = {}
    for better_move in review.better[move_number].moves:
        cell = match.notation.cell(state, better_move)
        if cell is not None:
            ticks[cell] = CellNote("", is_best=True)
    game_after_losing_move = match.history.first_moves(move_number)
    # `framed_moves=1` puts LAST_MOVE_FRAME around the last move only, which is the losing move.
    board = current_board(game_after_losing_move, framed_moves=1, frame=LAST_MOVE_FRAME)

    # The heading and the legend each take one line.
    board_height = height - 2
    drawing = large_board(console, board._replace(notes=ticks), width, board_height)
    if drawing.width > width or drawing.height > board_height:
        return []

    played = words.move_with_player(match.notation, state, move)
    heading = f"Move {move_number}, {played}, lost it."
    legend = f"{console.glyphs.best} would have {commentary.missed_result(review, move_number)}."
    return [[console.span(heading, "strong")], *drawing.lines(), [console.span(legend, "faint")]]


def _draw_played_moves(console: ThemedConsole, match: Match) -> list[Line]:
    """List the moves so far, two on each line if they fit: "1. X b2  2. O a3"."""
    played = match.history.played
    digits = len(str(len(played)))
    entries: list[Line] = []
    for number, (state, move) in enumerate(played, 1):
        text = words.action_with_player(match.notation, state, move)
        style = player_style(match.game.turn(state))
        entries.append([console.span(f"{number:{digits}}. ", "faint"), console.span(text, style)])

    widest = max(map(length, entries), default=0)
    if 2 * widest + MOVE_GAP > PANEL_WIDTH:
        return entries

    lines: list[Line] = []
    no_entry: Line = []
    for left, right in zip_longest(entries[::2], entries[1::2], fillvalue=no_entry):
        padding = " " * (widest + MOVE_GAP - length(left))
        lines.append([*left, console.span(padding), *right])
    return lines
