"""The search to a depth as users meet it: `--depth` in each command, and the guess at a timeout."""

import csv
import io
import json
import re
from math import inf

import pytest

from minmax_cli import MAX, analyze
from minmax_cli.engine import clock
from minmax_cli.engine.clock import Clock
from minmax_cli.engine.engine import create_engine
from minmax_cli.engine.heuristic import Heuristic, default_heuristic
from minmax_cli.engine.solution import Solution
from minmax_cli.games.registry import set_up
from minmax_cli.play.opponent import Opponent
from minmax_cli.tree.browser import guessing, tree_browser
from tests.engine.test_lookahead import RandomGame
from tests.helpers import CASES, ROOT, error_of, has, json_of, output_of, run
from tests.tree.test_browser import Session

KALAH = CASES / "kalah.py"
TREE_WITH_ESTIMATES = "A\n  B: 11\n    D: 4\n    E: 7\n  C: 5\n    F: 6\n    G: 9"


# value --depth


@pytest.mark.parametrize(
    "args",
    [
        ["-d", 3],
        ["-d", 0, ".../.X./..."],
        ["-d", 2, "XXX/OO./..."],
        ["-d", 3, "--misere"],
        ["-d", 3, "--game", "connect4", "--moves", "4,4,3"],
    ],
)
def test_the_estimate_is_that_of_the_tree(args):
    assert json_of("value", *args)["value"] == json_of("tree --eval lines", *args)["root"]["value"]


@pytest.mark.parametrize("args", [["-d", 3, "--game", KALAH], ["-d", 1, TREE_WITH_ESTIMATES]])
def test_a_games_own_estimates_are_the_default(args):
    root = json_of("tree --eval given", *args)["root"]
    answer = json_of("value", *args)
    assert answer["value"] == root["value"]
    assert [move["value"] for move in answer["moves"]] == [c["value"] for c in root["children"]]


def test_the_screen_gives_the_best_move_each_estimate_and_the_line():
    screen = output_of("value --game connect4 --depth 3")
    lines = screen.splitlines()
    assert lines[0] == "Looking 3 moves ahead, X's best move is column 4. Its estimate is +9."
    assert re.findall(r"h=\S+", screen) == ["h=+9", *["h=+7"] * 2, *["h=+5"] * 4]
    assert re.fullmatch(r"Expected line: X 4, O \d, X \d\.", lines[-1])
    assert len(lines) <= 22


@pytest.mark.parametrize("position", ["XX./OO./...", "XXX/OO./...", "XOX/XOO/OX.", ".../.../..."])
@pytest.mark.parametrize("batch", [False, True])
def test_an_estimate_is_never_called_a_win_or_a_draw(position, batch):
    screen = (
        output_of("value -d 4 --batch", typed=position)
        if batch
        else output_of("value -d 4", position)
    )
    assert "estimate" in screen
    assert not re.search(r"\b(wins?|won|draw)\b", screen)


@pytest.mark.parametrize("columns", [30, 80])
@pytest.mark.parametrize("args", ["--size 9x9 -d 1", "--game connect4 -d 2", "-d 1 chance(1,2)"])
def test_the_screen_fits_the_window(args, columns):
    assert max(map(len, output_of(f"value {args}", COLUMNS=str(columns)).splitlines())) <= columns


def test_json_marks_the_estimates():
    answer = json_of("value -d 1 XX./OO./...")
    wanted = {"value": 100, "estimated": True, "depth": 1, "winner": None, "distance": None}
    assert has(answer, wanted | {"line": ["c1"]})
    assert answer["moves"][0] == {"move": "c1", "value": 100, "distance": None, "best": True}
    assert not {"estimated", "depth", "guess"} & json_of("value XX./OO./...").keys()


def test_a_batch_in_each_format():
    boards = ".../.../...\nXXX/XXX/XXX\nX../.../...\n"

    def answer(options):
        return run(f"value --batch -d 2 {options}", typed=boards).stdout

    assert answer("-q") == f"1\n?\n{output_of('value -q -d 2 X../.../...')}"
    assert answer("").startswith(".../.../...  h=+1  estimate at depth 2; X to move; best b2\n")
    assert json.loads(answer("--json").splitlines()[0]) == json_of("value -d 2 .../.../...")
    header, first, rejected, _ = csv.reader(io.StringIO(answer("--format csv")))
    assert header[-3:] == ["error", "estimated", "depth"]
    assert first == [".../.../...", "X", "1", "", "b2", "", "true", "2"]
    assert len(rejected) == len(header)


def test_analyze_marks_the_estimates():
    analysis = analyze(game="connect4", depth=3, eval="lines")
    assert (analysis.value, analysis.estimated, analysis.depth) == (9, True, 3)
    assert analysis.winner is None
    assert "estimated=True" in repr(analysis)
    assert "h=+9" in analysis._repr_html_()


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("value -d 2 --game nim 2,3", "--eval FILE.py:FUNCTION"),
        ("play -d 2 --game nim 2,3", "--eval FILE.py:FUNCTION"),
        (f"value -d 2 --game '{ROOT}/docs/games/halving.py'", "estimate(self, state)"),
        ("value -d all", "leave out --depth"),
        ("value -d 1001", "from 0 to 1000"),
        ("play -d 0", "from 1 to 1000"),
        ("value -d 1 --eval aima --game connect4", "Use --eval lines."),
        ("value -d 1 --eval line", "minmax value -d 1 --eval lines"),
        ("value -d 1 max(min(1,2),3)", "has no estimate"),
        ("value -d 1 max(x,3) --unknown x", "--unknown does not apply to --depth"),
        ("play -d 2 --opponent easy", "--depth and --opponent"),
        ("play -d 2 --as both", "no computer player"),
        ("stats -d 2 --eval lines", "--eval needs --searches"),
    ],
)
def test_an_error_gives_the_remedy(line, words):
    assert words in error_of(line)


def test_estimates_that_outweigh_a_win_get_a_note(tmp_path):
    game = tmp_path / "game.py"
    source = (ROOT / "docs" / "games" / "halving.py").read_text(encoding="utf-8")
    game.write_text(source + "\n    max_payoff = 1\n    estimate = lambda self, state: 5\n")
    assert "prefers it to a real win" in run("value -q -d 1 --game", game).stderr


# The guess, when the time runs out. In these tests each node takes one second.


@pytest.mark.parametrize("game", ["connect4", KALAH])
@pytest.mark.parametrize("depth", ["", "-d 30"])
def test_a_timeout_gives_the_best_move_of_a_shallower_search(nodes_for_seconds, game, depth):
    result = run(f"value --json --time-limit 2000 {depth} --game", game)
    answer = json.loads(result.stdout)
    assert (result.exit_code, answer["value"]) == (3, None)

    guess = answer["guess"]
    at_that_depth = json_of("value --time-limit 0 --game", game, "-d", guess["depth"])
    assert guess["depth"] > 1
    assert guess["estimate"] == at_that_depth["value"]
    assert guess["move"] in [move["move"] for move in at_that_depth["moves"] if move["best"]]


@pytest.mark.slow
def test_where_the_guess_is_shown(nodes_for_seconds):
    options = "--game connect4 --time-limit 1000"
    assert "The best move found is column " in run(f"value {options}").stdout
    assert "The best move found is column " in output_of(f"play {options}", typed="hint\n")
    assert "; guess " in run(f"value --batch {options}", typed="4\n").stdout
    assert run(f"value -q {options}").stdout == "?\n"
    assert analyze(game="connect4", time_limit=1000).guess.depth > 1


def count_heuristic_calls(history, seconds):
    calls = []
    heuristic = Heuristic("counting", lambda state: calls.append(state) or len(calls) % 7)
    solution = Solution(history, create_engine(history.game, Clock(seconds)), heuristic)
    solution.compute_headline()
    solution.compute_all()
    return solution, len(calls)


def test_the_guess_takes_only_the_last_tenth_of_the_time(nodes_for_seconds):
    solution, calls = count_heuristic_calls(set_up(None, game="connect4"), seconds=2000)
    assert 0 < calls <= 200
    assert 1800 <= solution.engine.clock.nodes < 1850


def test_a_position_that_is_solved_in_time_needs_no_guess(nodes_for_seconds):
    solution, calls = count_heuristic_calls(set_up("XO./.../..."), seconds=10**6)
    assert (solution.value, solution.guess, calls) == (1, None, 0)


def test_a_game_with_no_heuristic_is_told_how_to_get_a_guess(nodes_for_seconds):
    result = run("value --json --time-limit 50 --game", CASES / "morris.py")
    assert "guess" not in json.loads(result.stdout)
    assert "estimate(self, state)" in result.stderr


def test_a_bug_in_the_games_estimate_does_not_change_the_exit_code(nodes_for_seconds, tmp_path):
    game = tmp_path / "game.py"
    game.write_text(KALAH.read_text(encoding="utf-8") + "    estimate = lambda self, s: 1 / 0\n")
    result = run("value --time-limit 500 --game", game)
    assert result.exit_code == 3
    assert "ZeroDivisionError" in result.stderr


@pytest.mark.slow
def test_the_browser_shows_a_guess(nodes_for_seconds, monkeypatch):
    for module in guessing, tree_browser:
        monkeypatch.setattr(module, "monotonic", clock.monotonic)
    session = Session(game=str(KALAH), seconds=30_000)
    session.press()
    assert "The best move found is " in session.press()


# play --depth


@pytest.mark.parametrize("has_chance", [False, True])
@pytest.mark.parametrize("seed", range(8))
def test_the_opponent_plays_a_best_move_of_that_depth(seed, has_chance):
    rules = RandomGame(seed, has_chance)
    rules.turns[0] = MAX
    best = [move.move for move in analyze(game=rules, depth=3).moves if move.best]
    game = set_up(None, game=rules).game
    opponent = Opponent(create_engine(game), "perfect", seed, default_heuristic(game), depth=3)
    move, unproved = opponent.choose(0)
    assert move in best
    assert not unproved


def test_a_deeper_opponent_sees_a_threat_that_a_shallow_one_misses():
    def reply(depth):
        transcript = output_of("play --game connect4 --moves 1,4,1,4,1 --as x -d", depth, typed="")
        return re.search(r"O plays (\d)\.", transcript)[1]

    assert (reply(1) == "1", reply(2)) == (False, "1")


def test_a_game_with_chance_and_loops_can_be_played(tmp_path):
    game = tmp_path / "game.py"
    game.write_text(
        "from minmax_cli import CHANCE, MAX, MIN, Game\n"
        "class Circle(Game):\n"
        "    start = 0\n"
        "    turn = lambda self, state: (MAX, CHANCE, MIN, CHANCE)[state % 4]\n"
        "    moves = lambda self, state: [1, 5]\n"
        "    result = lambda self, state, move: (state + move) % 12\n"
        "    payoff = estimate = lambda self, state: state\n"
    )
    assert "--depth" in error_of("value --game", game)
    transcript = output_of("play -d 3 --time-limit 1 --game", game, typed="1\nhint\n")
    assert "Min plays" in transcript


def test_the_command_that_resumes_a_game_keeps_the_depth():
    transcript = output_of("play -d 2 --eval aima", typed="quit\n")
    assert "against the depth-2 opponent" in transcript
    assert "--depth 2 --eval aima" in transcript.splitlines()[-1]


def test_the_opponent_says_if_it_could_not_reach_its_depth(nodes_for_seconds):
    assert "(unproved)" in output_of("play --game connect4 --as o -d 20 --time-limit 300", typed="")


# stats --searches


def count_plain_alphabeta(game, score, state, depth, alpha=-inf, beta=inf):
    """Return the estimate, and the number of calls that a student's alpha-beta would make."""
    if depth == 0 or not game.moves(state):
        return score(state), 1
    calls, estimates = 1, []
    for move in game.moves(state):
        child = game.result(state, move)
        estimate, child_calls = count_plain_alphabeta(game, score, child, depth - 1, alpha, beta)
        calls += child_calls
        estimates.append(estimate)
        if game.turn(state) == MAX:
            alpha = max(alpha, estimate)
        else:
            beta = min(beta, estimate)
        if alpha >= beta:
            break
    return max(estimates) if game.turn(state) == MAX else min(estimates), calls


@pytest.mark.parametrize(
    ("game", "name"), [("tictactoe", "aima"), ("connect4", "lines"), (str(KALAH), "given")]
)
@pytest.mark.parametrize("depth", [2, 4])
def test_stats_counts_a_plain_depth_limited_alphabeta(game, name, depth):
    history = set_up(None, game=game)
    score = history.game.heuristics()[name]
    _, calls = count_plain_alphabeta(history.game, score, history.state, depth)
    searches = json_of(f"stats --searches -d {depth} --eval {name} --game", game)["searches"]
    assert searches["alphabeta"] == calls


def test_stats_says_what_the_last_level_holds():
    assert "exact values" in output_of("stats --searches -d 2")
    assert "estimates the positions" in output_of("stats --searches -d 2 --eval lines")


def test_a_long_list_of_pruned_leaves_becomes_a_count():
    command = "tree -d 3 --eval lines --alpha-beta"
    pruned = 504 - json_of(command)["leaves_evaluated"]
    assert output_of(f"{command} --layout outline").endswith(
        f"\nAlpha-beta pruned {pruned} leaves.\n"
    )
