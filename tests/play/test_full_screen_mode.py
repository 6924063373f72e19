"""The full-screen mode of `minmax play`.

Most tests pass keys straight to the controller. Those that use `tmux` run a real terminal.
"""

import io
import random
import re

import pytest
from rich.cells import cell_len

from minmax_cli.engine.clock import Clock
from minmax_cli.engine.engine import create_engine
from minmax_cli.game import MAX, MIN
from minmax_cli.games.registry import set_up
from minmax_cli.play.controller import Controller
from minmax_cli.play.match import Match
from minmax_cli.play.opponent import Opponent
from minmax_cli.play.screen import draw_screen
from minmax_cli.ui.console import ThemedConsole
from minmax_cli.ui.full_screen import frame_lines
from tests.helpers import ROOT, check_snapshot, plain_search

GAMES = ROOT / "docs" / "games"
ENTER = "enter"


class Session:
    """A game that is played and drawn without a terminal."""

    def __init__(self, text=None, humans=(MAX,), seconds=0, **options):
        history = set_up(text, **options)
        opponent = Opponent(create_engine(history.game, Clock(seconds)), "perfect", 1)
        self.controller = Controller(Match(history, humans, opponent), shows_hints=False)
        self.press()

    def press(self, *keys, size=(80, 24), encoding="utf-8"):
        """Press the keys, let the computer finish its searches, and return the screen."""
        self._finish_searches()
        for key in keys:
            self.controller.press(key)
            self._finish_searches()
        console = ThemedConsole(io.TextIOWrapper(io.BytesIO(), encoding), size=size)
        return "\n".join(frame_lines(console, draw_screen(console, self.controller))) + "\n"

    def _finish_searches(self):
        while self.controller.is_busy:
            self.controller.work()

    def type(self, *lines):
        """Type each line followed by Enter, and return the screen."""
        return self.press(*(key for line in lines for key in [*line, ENTER]))

    @property
    def moves(self):
        return self.controller.match.notation.join_moves(self.controller.match.history.moves)


def test_snapshots(posix_shell):
    session = Session()
    check_snapshot("play-screen", session.press(ENTER, "?"))
    check_snapshot("play-lost", Session("X../.O./..X", [MIN]).type("c1", "a2"))


def test_arrows_and_typing_both_play():
    session = Session(humans=(MAX, MIN))
    session.press(ENTER, "left", "left", ENTER)
    session.type("C3", "3", "3,1")
    assert session.moves == "b2,a1,c3,c1,a3"


def test_the_cursor_begins_on_the_free_cell_nearest_the_centre():
    session = Session(".../.X./...", [MIN])
    session.press(ENTER)
    assert session.moves.startswith("b1")


def test_a_bad_move_is_explained_and_changes_nothing():
    session = Session(humans=(MAX, MIN))
    assert "b2 is taken by X" in session.type("b2", "b2")
    assert "That cell is taken" in session.press("down", ENTER)
    assert "O to move> a1" in session.press(*"a12", "backspace")
    assert session.moves == "b2"


def test_connect_four_is_played_by_column():
    session = Session("444444", (MAX, MIN), game="connect4")
    session.press("right", ENTER, "left", "left", ENTER, "up", ENTER)
    assert session.moves == "5,2,2"


@pytest.mark.parametrize("key", "?h")
def test_the_values_are_turned_on_and_off(key):
    session = Session("XO./.../...")
    assert "+1✓" in session.press(key)
    assert "Why: O blocks; a2 makes two threats." in session.press()
    assert "+1" not in session.press(key)


@pytest.mark.parametrize("position", ["XO./.../...", "XX./OO./...", "X.O/.X./..O", "OX./.O./..X"])
def test_the_count_after_a_move_leaves_that_move_out(position):
    history = set_up(position)
    game, solve = history.game, plain_search(history.game)
    session = Session(position, humans=(MAX, MIN))
    session.press("?")
    for move in game.moves(history.state):
        value, distance = solve(game.result(history.state, move))
        expected = {MAX: "X wins", MIN: "O wins", 0: "draw"}[value]
        if value and distance:
            expected += " in 1 move" if distance == 1 else f" in {distance} moves"
        session.controller.cursor.go_to(move)
        assert f"After {history.notation.move(move)}: {expected}." in session.press()


def test_the_heading_does_not_promise_perfect_play():
    screen = Session(humans=(MIN,), size="9x9", seconds=0.001).press()
    assert "unproved" in screen
    assert "perfect" not in screen


@pytest.mark.parametrize("typed", [["u"], ["u", ENTER], [*"undo", ENTER]])
def test_undo_takes_back_one_turn_however_it_is_typed(typed):
    session = Session()
    session.type("b2", "b1")
    session.press(*typed)
    assert (len(session.moves), session.controller.typed) == (len("b2,a3"), "")


def test_a_letter_that_names_a_column_waits_for_enter():
    session = Session(humans=(MAX, MIN), size="19x19", seconds=0.01)
    assert "q Enter quit" in session.type("h8", "q3")
    assert (session.moves, session.controller.wants_to_quit) == ("h8,q3", False)
    session.type("q")
    assert session.controller.wants_to_quit


def test_a_lost_game_names_the_losing_move_and_the_score_carries_over():
    session = Session("X../.O./..X", [MIN])
    screen = " ".join(session.type("c1", "a2").split())
    assert "O lost the game at move 1, c1: X's block a3 makes two threats." in screen
    assert "Playing b1, a2, c2 or b3 would have kept the draw." in screen
    assert (screen.count("=│"), screen.count(")│")) == (2, 1)
    assert "Move 1, O c1, lost it." in screen
    assert (screen.count("│ ✓ │"), screen.count("✓"), screen.count("(O)")) == (4, 5, 1)
    assert "You 0 · drawn 0 · computer 1" in screen
    assert "computer 0" in session.press("u")
    session.type("a2")
    assert re.search("You are X.*computer 1", session.press("n"))


@pytest.mark.slow
@pytest.mark.parametrize("size", [(80, 24), (120, 40), (40, 12), (10, 3)])
@pytest.mark.parametrize(
    "game",
    [
        {},
        {"size": "19x19", "seconds": 0.01},
        {"game": "connect4", "seconds": 0.01},
        {"text": ",".join(["9"] * 20), "game": "nim", "seconds": 0.01},
        {"text": f"max({'n' * 190}: min(1, 2), chance(1/3, 12345678901234567890), 木: 4)"},
        {"game": str(GAMES / "hexapawn.py")},
        {"game": str(GAMES / "dice.py")},
    ],
    ids=lambda game: str(game)[-20:],
)
def test_the_screen_fits_the_window_exactly_after_random_keys(game, size):
    session, rng = Session(**game), random.Random(0)
    keys = [ENTER] * 6 + ["left", "right", "up", "down", "backspace", *"?un1"]
    for key in rng.choices(keys, k=14):
        lines = session.press(key, size=size).splitlines()
        assert len(lines) == size[1]
        assert max(map(cell_len, lines)) <= size[0]


def test_an_ascii_terminal_shows_no_escaped_characters():
    assert "\\" not in Session().press(ENTER, "?", encoding="ascii")


@pytest.mark.slow
def test_a_whole_game_in_tmux(tmux):
    terminal = tmux("play X../.O./..X --seed 1")
    before = terminal.expect("Your move>")
    terminal.press("Right", "Enter")
    after = terminal.expect("X plays a3.")
    assert before.partition("┌")[0].count("\n") == after.partition("┌")[0].count("\n")
    terminal.press("a2", "Enter")
    terminal.expect("O lost the game at move 1")
    terminal.press("q")
    screen = terminal.expect("exit 0")
    assert "=X=" in screen
    assert "minmax value X../.O./..X --moves c1,a3,a2,b3" in screen


@pytest.mark.slow
def test_the_browser_in_tmux(tmux):
    terminal = tmux("tree --browse")
    terminal.expect("[a1]")
    terminal.press("Right", "Enter")
    terminal.expect("root › b1")
    terminal.do("resize-window", "-x", "60", "-y", "20")
    terminal.expect("at least 80x24")
    terminal.press("C-c")
    assert "minmax tree --moves b1" in terminal.expect("minmax tree")


@pytest.mark.slow
def test_a_long_search_shows_progress_and_can_be_quit(tmux):
    terminal = tmux("play --size 9x4 -k 4 --as o --time-limit 0")
    terminal.expect("Thinking")
    terminal.do("resize-window", "-x", "100", "-y", "30")
    terminal.expect(" " * 25 + "You 0")
    terminal.press("q")
    assert "minmax play --size 9x4" in terminal.expect("exit 0")


@pytest.mark.slow
def test_a_dumb_terminal_is_played_a_line_at_a_time(pseudo_terminal):
    tty = pseudo_terminal("play", TERM="dumb")
    assert "\x1b" not in tty.expect("X to move> ")


def click(x, y):
    """Return the arguments with which tmux sends a mouse press and release at a place."""
    return "-l", f"\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{x + 1};{y + 1}m"


def find_text(text, screen):
    """Return the column and line where the text first appears below the screen's heading."""
    lines = enumerate(screen.splitlines())
    return next((line.index(text), y) for y, line in lines if y > 1 and text in line)


@pytest.mark.parametrize("size", [(80, 24), (120, 40), (60, 16)])
@pytest.mark.slow
def test_a_click_plays_a_cell(tmux, size):
    terminal = tmux("play --as both")
    terminal.expect("X to move>")
    terminal.do("resize-window", "-x", str(size[0]), "-y", str(size[1]))
    terminal.expect(" " * (size[0] - 48) + "X 0")
    screen = terminal.expect("7")  # The board is drawn after the heading.
    terminal.press(*click(0, 0))
    terminal.press(*click(*find_text("7", screen)))
    terminal.press(*click(*find_text("6", screen)))
    terminal.expect("1. X a3  2. O c2")


@pytest.mark.slow
def test_a_click_plays_a_column_and_mouse_reporting_is_turned_off_on_exit(tmux):
    terminal = tmux("play --game connect4 --as both")
    x, y = find_text("6", terminal.expect("X to move>"))
    assert terminal.do("display", "-p", "#{mouse_any_flag}") == "1\n"
    terminal.press(*click(x, y + 2))
    terminal.expect("1. X 6")
    terminal.press("C-c")
    terminal.expect("Resume the game")
    assert terminal.do("display", "-p", "#{mouse_any_flag}#{alternate_on}") == "00\n"


@pytest.mark.slow
def test_esc_acts_at_once_and_an_unknown_key_types_nothing(tmux):
    terminal = tmux("play")
    terminal.expect("Your move>")
    terminal.press("a", "M-b", "M-Left", "F5", "1")
    terminal.expect("Your move> a1\n")
    terminal.press("Escape")
    terminal.expect("Your move>\n")


def test_the_board_grows_with_the_window_and_the_prompt_stays_beneath_it():
    bottoms = []
    for size in (80, 24), (120, 40):
        screen = Session().press(ENTER, size=size)
        bottoms.append(find_text("└", screen)[1])
        assert find_text("Your move>", screen)[1] == bottoms[-1] + 1
    assert bottoms[1] > 2 * bottoms[0]
