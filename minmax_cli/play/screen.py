"""Draw the full screen of `play` from the state of a `Controller`.

The screen has these parts:

    You are X, against the easy opponent.            the title, and the score

    the position        the side panel               see `side_panel.py`

    Your move>                                       the prompt
    O plays a3.                                      the remarks

    ? values   u undo   q quit                       the keys

A *match* is a series of games. The *score* counts the games that the user has won, drawn and lost.

These functions only return things for Rich to print. `full_screen_mode.py` puts them on the
terminal. `line_mode.py`, which has no full screen, shares `draw_plain_position`.
"""

from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.text import Text

from minmax_cli.game import MAX, MIN
from minmax_cli.play.controller import Controller
from minmax_cli.play.match import DRAWN, LOST, WON, Match
from minmax_cli.play.side_panel import LAST_MOVE_FRAME, PANEL_WIDTH, draw_side_panel
from minmax_cli.ui import shell, words
from minmax_cli.ui.board import BoardView, current_board
from minmax_cli.ui.console import ThemedConsole, player_style
from minmax_cli.ui.full_screen import HEADING_LINES, INDENT
from minmax_cli.ui.full_screen import Frame as ScreenContents
from minmax_cli.ui.large_board import BoardCanvas, draw_position, large_board
from minmax_cli.ui.tables import side_by_side
from minmax_cli.value import commentary, verdicts
from minmax_cli.value.rows import board_with_values

# How many lines are reserved for the list of keys, and how many for the prompt and the remarks.
FOOTER_LINES = 1
PROMPT_AND_REMARK_LINES = 5
# The columns between the position and the side panel.
GAP = 4
# The side panel may use this many lines, even beside a shorter position.
MIN_PANEL_LINES = 10
# A position that is not a board, such as a tree, leaves this many lines free below it, in addition
# to PROMPT_AND_REMARK_LINES.
SPARE_LINES_WITHOUT_BOARD = 3

# A *frame* is a pair of characters that highlights a mark on the board, even without colour. This
# frame goes around each mark of a winning line: =X=.
WINNING_FRAME = "=="

# A tree that the user wrote is drawn in at most this many lines, unless a height is given.
MAX_TREE_LINES = 16
# `draw_plain_position` puts frames around the last two moves: the user's and the computer's reply.
HIGHLIGHTED_MOVE_COUNT = 2


def draw_screen(
    console: ThemedConsole, controller: Controller, thinking_seconds: float | None = None
) -> ScreenContents:
    """Draw the whole screen. During a search, `thinking_seconds` is how long it has taken."""
    match = controller.match
    body = _draw_body(console, controller, thinking_seconds)
    footer = [console.text(_describe_keys(console, controller), "faint")]
    return ScreenContents(_title(match), _describe_score(console, match), body, footer)


def cell_at(console: ThemedConsole, controller: Controller, x: int, y: int) -> int | None:
    """Return the board's cell at a column and line of the screen, or None if no cell is there."""
    position = _draw_position_to_fit(console, controller)
    if not isinstance(position, BoardCanvas):
        return None
    return position.cell_at(x - INDENT, y - HEADING_LINES)


def draw_final_position(console: ThemedConsole, match: Match) -> Iterator[RenderableType]:
    """Draw what stays on the normal screen after the user quits: position, result and score."""
    if match.has_board:
        yield large_board(console, _board_with_frames(match), console.width)
    else:
        yield draw_plain_position(console, match, console.width)
    if match.is_over:
        yield console.text(words.game_over_sentence(match.notation, match.history.state), "strong")
    finished_games = match.score.total()
    if finished_games > 1:
        yield console.text(_describe_score(console, match))


def draw_plain_position(
    console: ThemedConsole, match: Match, width: int, height: int = MAX_TREE_LINES
) -> RenderableType:
    """Draw the position with no cursor and no values.

    In a tree that the user wrote, a position is only a vertex. The levels below that vertex are
    drawn instead, so that the player can see the choices.
    """
    if match.game.traits.is_written_tree and not match.is_over:
        # Imported here because no other game needs the code that draws trees.
        from minmax_cli.tree.terminal.screen import draw_preview

        small_console = ThemedConsole(console.file, size=(width, height))
        drawing = draw_preview(small_console, match.history, match.engine, height)
        if drawing is not None:
            return drawing
    return draw_position(console, match.history, width, HIGHLIGHTED_MOVE_COUNT)


def _draw_body(
    console: ThemedConsole, controller: Controller, thinking_seconds: float | None
) -> RenderableType:
    """Arrange the position, the side panel, the prompt and the remarks."""
    position = _draw_position_to_fit(console, controller)
    position_height = console.height_of(position)
    height = console.height - HEADING_LINES - FOOTER_LINES
    width = console.width - INDENT
    panel_width = max(width - console.width_of(position) - GAP, 1)

    prompt_lines: list[Text] = []
    if thinking_seconds is not None:
        prompt_lines.append(console.text(f"Thinking... {thinking_seconds:.1f} s", "line"))
    elif not controller.match.is_over:
        prompt_lines.append(_draw_prompt(console, controller))
    prompt_and_remarks = Group(*prompt_lines, *_draw_remarks(console, controller))

    if position_height + console.height_of(prompt_and_remarks, width) <= height:
        panel_height = max(position_height, MIN_PANEL_LINES)
        panel = draw_side_panel(console, controller, panel_width, panel_height)
        return Group(side_by_side([position, panel], GAP), prompt_and_remarks)

    # There is no room below the position, so the prompt and remarks go above the panel.
    panel_height = height - console.height_of(prompt_and_remarks, panel_width)
    panel = draw_side_panel(console, controller, panel_width, panel_height)
    return side_by_side([position, Group(prompt_and_remarks, panel)], GAP)


def _draw_position_to_fit(console: ThemedConsole, controller: Controller) -> RenderableType:
    """Draw the position as large as the window allows."""
    height = console.height - HEADING_LINES - FOOTER_LINES - PROMPT_AND_REMARK_LINES
    # The position leaves room for the side panel, but always gets at least half of the window.
    width = max(console.width - INDENT - PANEL_WIDTH - GAP, console.width // 2)
    if controller.match.has_board:
        return large_board(console, _board_in_play(controller), width, height, fills_screen=True)
    return draw_plain_position(console, controller.match, width, height - SPARE_LINES_WITHOUT_BOARD)


def _board_with_frames(match: Match) -> BoardView:
    """Return the board with a frame around the last move, and around any winning line."""
    board = current_board(match.history, framed_moves=1, frame=LAST_MOVE_FRAME)
    # If the last move is part of the winning line, it keeps its own frame.
    frames = dict.fromkeys(board.winning, WINNING_FRAME)
    frames.update(board.frames)
    return board._replace(frames=frames)


def _board_in_play(controller: Controller) -> BoardView:
    """Return the board with its cell numbers, the cursor, and any values of the moves."""
    match = controller.match
    board = _board_with_frames(match)
    if not match.is_over:
        # Giving the number of the first cell makes every empty cell show its number.
        board = board._replace(first_number=match.notation.first_number)
    if match.is_humans_turn:
        board = board._replace(cursor=controller.cursor.cell)
    # The solution holds the values of the moves. It is None while no values are being shown.
    solution = controller.visible_solution
    if solution is not None:
        board = board._replace(notes=board_with_values(solution).notes)
    return board


def _draw_prompt(console: ThemedConsole, controller: Controller) -> Text:
    """Draw the prompt with the typed text. The line is blank during the computer's turn."""
    match = controller.match
    if not match.is_humans_turn:
        return Text()
    if len(match.humans) == 1:
        prompt = "Your move> "
    else:
        prompt = f"{match.notation.player(match.mover)} to move> "

    # Show only the end of a long text, and leave four columns for the margins and the text cursor.
    room = max(console.width - len(prompt) - 4, 1)
    visible_text = controller.typed[-room:]
    return Text.assemble(
        console.text(prompt, "strong"), console.text(visible_text), console.text(" ", "cursor")
    )


def _draw_remarks(console: ThemedConsole, controller: Controller) -> Iterator[Text]:
    """Draw the sentences below the prompt.

    First comes the latest message, or else a reminder of the rules. Then comes the result of the
    game, or else the values of the position and of the cursor's move, if those are being shown.
    """
    match = controller.match
    rules = match.notation.rules()
    if controller.message:
        yield console.text(controller.message)
    elif rules:
        yield console.text(rules, "faint")
    # In Nim, emptying a pile gives the later piles new numbers. We say so if that happened in the
    # last two moves, which are the user's move and the computer's reply.
    renumbering = words.renumbering_note(match.notation, match.history.played[-2:])
    if renumbering and not match.is_over:
        yield console.text(renumbering, "faint")

    solution = controller.visible_solution
    if match.is_over:
        result = words.game_over_sentence(match.notation, match.history.state)
        yield console.text(result, player_style(match.winner), "strong")
        # The review judges the moves of the finished game. It is None until that search is done.
        if controller.review is not None and match.history.moves:
            yield console.text(commentary.turning_point(controller.review, match.humans))
    elif solution is not None:
        yield console.text(
            verdicts.describe_answer(solution), player_style(solution.value), "strong"
        )
        move = controller.cursor.move
        if move is not None:
            yield console.text(verdicts.describe_move(solution, move))


def _title(match: Match) -> str:
    if len(match.humans) > 1:
        return "You play both sides."
    side = match.notation.player(match.user_side)
    return f"You are {side}, against the {match.opponent.name} opponent."


def _describe_score(console: ThemedConsole, match: Match) -> str:
    """Write the score of the match, such as "You 0 · drawn 2 · computer 1"."""
    if len(match.humans) > 1:
        first = match.notation.player(MAX)
        second = match.notation.player(MIN)
    else:
        first, second = "You", "computer"
    score = match.score
    dot = console.glyphs.empty  # The dot that draws an empty cell also serves as a separator.
    return f"{first} {score[WON]} {dot} drawn {score[DRAWN]} {dot} {second} {score[LOST]}"


def _describe_keys(console: ThemedConsole, controller: Controller) -> str:
    """Write the footer. A narrow window leaves out the part that says how to make a move."""
    match = controller.match
    if match.is_over:
        new_game = "n new game, sides swapped" if len(match.humans) == 1 else "n new game"
        return f"{new_game}   u undo   q quit"

    # A *hotkey* acts at once. A letter that may also be the start of a move needs Enter after it.
    undo_key = "u" if controller.is_hotkey("u") else "u Enter"
    quit_key = "q" if controller.is_hotkey("q") else "q Enter"
    other_keys = f"? values   {undo_key} undo   {quit_key} quit"

    how_to_move = f"arrows and Enter, or type {match.notation.move_example}"
    # Only a board has cells to click, and we cannot read the mouse on Windows.
    can_click = controller.cursor.cell is not None and not shell.on_windows()
    if can_click:
        how_to_move = f"click, {how_to_move}"

    footer = f"{how_to_move}   {other_keys}"
    return footer if len(footer) < console.width else other_keys
