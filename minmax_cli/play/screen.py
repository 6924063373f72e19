"""The full screen of `play`: the board in one place, with the moves and any remarks beside it."""

from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.text import Text

from minmax_cli.engine.solution import Solution
from minmax_cli.game import AnyMove
from minmax_cli.play.controller import Controller
from minmax_cli.play.match import Match
from minmax_cli.text import count
from minmax_cli.ui import words
from minmax_cli.ui.board import BoardView, current_board, draw_position, large_board
from minmax_cli.ui.canvas import Canvas, Line, length
from minmax_cli.ui.console import ThemedConsole, side_style
from minmax_cli.ui.full_screen import HEADING_LINES, Frame
from minmax_cli.ui.tables import side_by_side
from minmax_cli.value import commentary, verdicts
from minmax_cli.value.rows import board_with_values

FOOT_LINES = 2  # the prompt and the keys
REMARK_LINES = 4  # kept free beneath a board, with the blank one above them
SIDE_WIDTH = 26  # the least that is kept beside it
GAP = 4
LAST_MOVE, WINNING = "()", "=="  # frames, so that neither is told by colour alone
MOST_CHOICES = 7  # of a list of moves that are in sight

SKETCH_LINES = 16
FRAMED_MOVES = 2  # the player's own and the reply


def game_frame(console: ThemedConsole, game: Controller, thinking: float | None = None) -> Frame:
    """`thinking` is how many seconds a search has taken so far, if one is keeping us."""
    match, height = game.match, console.height - HEADING_LINES - FOOT_LINES
    width = max(console.width - SIDE_WIDTH - GAP - 1, console.width // 2)
    if match.notation.grid(match.history.state):
        position = large_board(console, _board(game), width, height - REMARK_LINES, roomy=True)
    else:
        room = height - REMARK_LINES - MOST_CHOICES // 2
        position = position_in_play(console, match, width, room)
    remarks = Group(*_remarks(console, game))
    top_height = height - 1 - console.height_of(remarks, console.width - 1)
    if console.height_of(position) <= top_height:
        top = side_by_side([position, _side(console, game, top_height)], GAP)
        body: RenderableType = Group(top, "", remarks)
    else:  # the position takes the whole height
        side_width = max(console.width - 1 - console.width_of(position) - GAP, 1)
        room = height - 1 - console.height_of(remarks, side_width)
        body = side_by_side([position, Group(remarks, "", _side(console, game, room))], GAP)
    foot = [_prompt(console, game, thinking), console.text(_keys(console, game), "faint")]
    return Frame(_title(match), _score(console, match), body, foot)


def final_position(console: ThemedConsole, match: Match) -> Iterator[RenderableType]:
    """What stays on the ordinary screen after the game."""
    if match.notation.grid(match.history.state):
        yield large_board(console, _framed_board(match), console.width)
    else:
        yield position_in_play(console, match, console.width)
    if match.is_over:
        yield console.text(words.ending(match.notation, match.history.state), "strong")
    if match.score.total() > 1:
        yield console.text(_score(console, match))


def _title(match: Match) -> str:
    if len(match.humans) > 1:
        return "You play both sides."
    side = match.notation.player(match.first_human)
    return f"You are {side}, against the {match.opponent.strength} opponent."


def _score(console: ThemedConsole, match: Match) -> str:
    names = ["You", "computer"]
    if len(match.humans) > 1:
        names = [match.notation.player(side * match.first_human) for side in (1, -1)]
    score, dot = match.score, console.glyphs.empty
    return f"{names[0]} {score[1]} {dot} drawn {score[0]} {dot} {names[1]} {score[-1]}"


def _framed_board(match: Match) -> BoardView:
    board = current_board(match.history, framed=1, frame=LAST_MOVE)
    return board._replace(frames={**dict.fromkeys(board.winning, WINNING), **board.frames})


def _values(game: Controller) -> Solution | None:
    return game.solution if game.shows_values and game.match.awaits_human else None


def _board(game: Controller) -> BoardView:
    board = _framed_board(game.match)
    if not game.match.is_over:
        board = board._replace(first_number=game.match.notation.first_number)
    if game.match.awaits_human:
        board = board._replace(cursor=game.cursor.cell)
    if solution := _values(game):
        board = board._replace(notes=board_with_values(solution).notes)
    return board


def _side(console: ThemedConsole, game: Controller, height: int) -> Canvas:
    """Any list of moves to choose from, and as many of the moves so far as there is room for."""
    choices = (
        _choices(console, game) if game.cursor.cell is None and game.match.awaits_human else []
    )
    moves = _move_list(console, game.match)
    room = height - len(choices) - 1
    return Canvas.stacked([*choices, [], *(moves[-room:] if room > 0 else [])])


def _move_list(console: ThemedConsole, match: Match) -> list[Line]:
    played = match.history.played
    moves: list[Line] = [
        [
            console.span(f"{number:{len(str(len(played)))}}. ", "faint"),
            console.span(
                words.played(match.notation, state, move), side_style(match.game.turn(state))
            ),
        ]
        for number, (state, move) in enumerate(played, 1)
    ]
    widest = max(map(length, moves), default=0)
    if 2 * widest + 2 > SIDE_WIDTH:
        return moves
    pairs = zip(moves[::2], [*moves[1::2], []], strict=False)
    return [
        [*left, console.span(" " * (widest + 2 - length(left))), *right] for left, right in pairs
    ]


def _choices(console: ThemedConsole, game: Controller) -> list[Line]:
    notation, state = game.match.notation, game.match.history.state
    moves, solution = game.match.game.moves(state), _values(game)

    def line(index: int, move: AnyMove) -> Line:
        name = notation.move_label(state, move)[:SIDE_WIDTH]
        is_picked = index == game.cursor.index
        spans = [console.span(f"[{name}]", "cursor") if is_picked else console.span(f" {name} ")]
        if solution:
            value = solution.move_values.get(move)
            tick = console.glyphs.best if solution.best.get(move) else ""
            spans.append(console.span(f" {words.number(notation, value)}{tick}", side_style(value)))
        return spans

    first = max(min(game.cursor.index - MOST_CHOICES // 2, len(moves) - MOST_CHOICES), 0)
    shown = list(enumerate(moves[first : first + MOST_CHOICES], first))
    heading = [console.span(count(len(moves), "move"), "faint")]
    return [heading, *(line(index, move) for index, move in shown)]


def _remarks(console: ThemedConsole, game: Controller) -> Iterator[Text]:
    match = game.match
    if game.message:
        yield console.text(game.message)
    elif rules := match.notation.rules():
        yield console.text(rules, "faint")
    if match.is_over:
        yield console.text(
            words.ending(match.notation, match.history.state), side_style(match.winner), "strong"
        )
        if game.review and match.history.moves:
            yield console.text(commentary.turning_point(game.review, match.humans))
    elif solution := _values(game):
        yield console.text(verdicts.answer(solution), side_style(solution.value), "strong")
        if (move := game.cursor.move) is not None:
            yield console.text(verdicts.about_move(solution, move))


def _prompt(console: ThemedConsole, game: Controller, thinking: float | None) -> Text:
    match = game.match
    if thinking is not None:
        return console.text(f"Thinking... {thinking:.1f} s", "line")
    if not match.awaits_human:
        return Text()
    whose = (
        "Your move" if len(match.humans) == 1 else f"{match.notation.player(match.mover)} to move"
    )
    typed = game.typed[-max(console.width - len(whose) - 6, 1) :]
    return Text.assemble(
        console.text(f"{whose}> ", "strong"), console.text(typed), console.text(" ", "cursor")
    )


def _keys(console: ThemedConsole, game: Controller) -> str:
    match = game.match

    def key(letter: str) -> str:
        return letter if game.is_hotkey(letter) else f"{letter} Enter"

    if match.is_over:
        again = "n new game" + (", sides swapped" if len(match.humans) == 1 else "")
        return f"{again}   u undo   q quit"
    others = f"? values   {key('u')} undo   {key('q')} quit"
    whole = f"arrows and Enter, or type {match.notation.move_example}   {others}"
    return whole if len(whole) < console.width else others


def position_in_play(
    console: ThemedConsole, match: Match, width: int, height: int = SKETCH_LINES
) -> RenderableType:
    if (
        match.game.traits.given_vertices and not match.is_over
    ):  # whose position is the tree below it
        from minmax_cli.tree.terminal.screen import sketch

        narrower = ThemedConsole(console.file, size=(width, height))
        if drawing := sketch(narrower, match.history, match.engine, height):
            return drawing
    return draw_position(console, match.history, width, FRAMED_MOVES)
