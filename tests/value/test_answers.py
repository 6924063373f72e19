"""`minmax value`, and the options that all commands share."""

import io
import json

import pytest

from minmax_cli import analyze
from minmax_cli.engine.engine import create_engine
from minmax_cli.engine.solution import Solution
from minmax_cli.games.registry import set_up
from minmax_cli.ui.console import ThemedConsole
from minmax_cli.value.screen import details, headline
from tests.helpers import error_of, has, json_of, output_of, run, spawn, states_below

HARD = "--size 9x9 --time-limit 0.001"


def test_the_json_fields():
    assert json_of("value XOX/OX./O..") == {
        "position": "XOX/OX./O..",
        "turn": "X",
        "finished": False,
        "reachable": True,
        "value": 1,
        "winner": "X",
        "distance": 1,
        "moves": [
            {"move": "c2", "value": 0, "distance": 3, "best": False},
            {"move": "b3", "value": 0, "distance": 3, "best": False},
            {"move": "c3", "value": 1, "distance": 1, "best": True},
        ],
        "line": ["c3"],
    }


@pytest.mark.parametrize(
    ("position", "turn", "wins_for_o"),
    [
        (".X./.O./OXX", "O", {"c1": 1, "a1": 3, "a2": 3, "c2": 3}),
        ("XOX/.O./X..", "O", {"b3": 1, "a2": 3}),
        ("OX./.O./...", "X", {"c3": 4} | dict.fromkeys(["c1", "a2", "c2", "a3", "b3"], 2)),
    ],
)
def test_positions_that_other_programs_got_wrong(position, turn, wins_for_o):
    answer = json_of("value", position)
    assert answer["turn"] == turn
    assert {m["move"]: m["distance"] for m in answer["moves"] if m["value"] == -1} == wins_for_o
    assert [m["move"] for m in answer["moves"] if m["best"]] == list(wins_for_o)[:1]


def test_a_win_with_the_ninth_mark_is_not_a_draw():
    answer = json_of("value XOO/XOX/XXO")
    assert (answer["value"], answer["turn"], answer["finished"], answer["line"]) == (
        1,
        None,
        True,
        [],
    )
    assert "X has won, as X completed the line a1-a3" in output_of("value XOO/XOX/XXO")


def test_in_misere_only_the_centre_keeps_the_draw():
    moves = json_of("value --misere")["moves"]
    assert [(m["value"], m["distance"]) for m in moves] == [(-1, 9)] * 4 + [(0, 9)] + [(-1, 9)] * 4


def test_quiet_and_csv():
    assert output_of("value -q xo.......") == "1\n"
    assert output_of("value --format csv XO./.../...").splitlines() == [
        "position,turn,value,distance,best,error",
        "XO./.../...,X,1,5,a2 b2 a3,",
    ]


def test_a_review_names_the_mistake_and_the_better_moves():
    assert json_of("value --moves 5,b1,A1")["played"] == [
        {"move": "b2", "value": 0, "mistake": False, "best": True},
        {"move": "b1", "value": 1, "mistake": True, "best": False},
        {"move": "a1", "value": 1, "mistake": False, "best": True},
    ]
    text = " ".join(output_of("value --moves", "b2 b1 a1").split())
    assert "Move 2, O b1, was a mistake: the value went from 0 to +1" in text
    assert "Best was a1, c1, a3 or c3" in text


def test_a_review_names_a_slow_win_and_an_early_loss():
    assert "slow: b3 would have won at once" in output_of("value XOX/.O./X.. --moves a2")
    assert "Move 1, X c1, loses early: c3 would have lasted 4" in output_of(
        "value OX./.O./... --moves c1"
    )
    assert has(
        json_of("value XOX/.O./X.. --moves a2")["played"], [{"mistake": False, "best": False}]
    )


@pytest.mark.parametrize(
    "moves",
    [
        *["X b2, O a1, X c3", "Xb2 Oa1 Xc3", "X5 O1 X9", "X: 4\nO: 0\nX: 8", "519", "408"],
        *["2,2 1,1 3,3", "1,1; 0,0; 2,2", "b2-a1-c3", "4 -> 0 -> 8", "['b2', 'a1', 'c3']"],
        *["[4, 0, 8]", "1) 5 2) 1 3) 9", "X plays b2.\nO plays a1.\nX plays c3."],
        "Player 1: (1, 1)\nPlayer 2: (0, 0)\nPlayer 1: (2, 2)",
    ],
)
def test_ways_to_list_moves(moves):
    assert json_of("value --moves", moves)["position"] == "O../.X./..X"


def test_moves_may_count_from_0(posix_shell):
    assert run("value -q --moves 5,9").stderr == ""
    assert (
        analyze(moves=[(0, 0), (1, 1)]).position == analyze(moves=[0, 4]).position == "X../.O./..."
    )
    assert analyze(moves=[4], zero_based=True).position == ".../.X./..."
    assert output_of("play --as both --zero-based", typed="4\n0 2\n").endswith("--moves b2,c1\n")
    assert json_of("tree -d 0 --eval lines --size 15x15 --moves o5")["root"]["turn"] == "O"


@pytest.mark.parametrize(
    ("args", "turn", "reachable"),
    [
        ("X../.../...", "O", True),
        ("O../.../...", "X", False),
        ("XO./.../... --turn o", "O", False),
        ("XO./.../... --turn max", "X", True),
        ("XX./X../... --turn O", "O", False),
        ("XXX/OO./OO. --turn x", None, False),
        ("--turn min --moves b2", "X", False),
    ],
)
def test_the_turn_is_worked_out_from_the_board(args, turn, reachable):
    answer = json_of(f"value {args}")
    assert (answer["turn"], answer["reachable"]) == (turn, reachable)


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ("XXX/OOO/... --turn x", "Both players"),
        ("XXX./OO.O/XXX./O.O. -k 3", "complete before"),
        ("--moves b2,b2", "Move 2: b2 is taken by X"),
        ("--moves d1", "off the board"),
        ("--moves 0,9", "from 0 to 8"),
        ("--moves [0,2]", "Write 0,2 for two cells, or (0,2) for one"),
        ("--moves 'O b2'", "--turn o"),
        ("--moves 'X b2 X a1'", "Move 2: 'X a1' is a move by X"),
        ("--moves 'b2 centre c3'", "'centre' is not a cell"),
        ("--moves b2,oops,c3", "'oops' is not a cell"),
        ("--moves 5,-1", "'-1' is not a cell"),
        ("--moves '??'", "not a cell"),
        ("--moves centre", "not a cell"),
        ("XXX/OO./... --moves c2", "after the game has ended"),
        ("--size 20x3", "2x2 to 19x19"),
        ("--size big", "COLSxROWS"),
        ("X.O/.X./..O --size 4x4", "The position is 3x3"),
        ("-k 4", "-k from 2 to 3"),
        ("-k 0", "-k from 2 to 3"),
        ("--merge-piles", "--game nim"),
        ("--last-stone loses", "--game nim"),
        ("--game nim -k 3", "--game tictactoe"),
        ("--game chess", "FILE.py"),
        ("--turn y", "Use x, o, max or min"),
        ("--game nim --branching 2", "--game tree"),
        ("--time-limit -1", "0 for no limit"),
        ("--time-limit nan", "0 for no limit"),
        ("-q --format json", "conflict"),
        ("X.O .X. ..O", "quotes"),
        ("X........ --file b.txt", "Both"),
        ("--file missing.txt", "Cannot read 'missing.txt'"),
        ("--file .", "Cannot read"),
        ("-", "--file -"),
        ("--levels 2", "--levels"),
        ("--batch X........", "Leave out POSITION"),
    ],
)
def test_bad_input_is_rejected_with_its_cause(args, cause):
    assert cause in error_of(f"value {args}")


def test_the_default_line_is_the_shorter_side_up_to_five():
    assert json_of("value XXX./OO../....")["finished"]
    assert not json_of("value XXXX.../OOOO.../......./......./......./.......")["finished"]
    assert json_of("value XXXXX../OOOO.../......./......./......./.......")["finished"]


def test_out_of_time_before_the_value():
    result = run(f"value {HARD} --format json")
    answer = json.loads(result.stdout)
    assert result.exit_code == 3
    assert "--time-limit" in result.stderr
    assert [answer[field] for field in ("value", "winner", "distance", "line")] == [None] * 4
    assert answer["moves"][0] == {"move": "a1", "value": None, "distance": None, "best": None}
    assert run(f"value {HARD} -q").stdout == "?\n"
    assert run(f"value {HARD}").stdout.startswith("Value unknown")


@pytest.mark.slow
def test_out_of_time_after_the_value(nodes_for_seconds):
    result = run("value --size 9x9 --moves e5,a1,f5,a9,d5,i1 --time-limit 4000 --format json")
    answer = json.loads(result.stdout)
    assert result.exit_code == 0
    assert "--time-limit" in result.stderr
    assert (answer["value"], answer["distance"]) == (1, 3)
    assert [(m["move"], m["distance"]) for m in answer["moves"] if m["best"]] == [
        ("c5", 3),
        ("g5", 3),
    ]
    assert answer["played"][0] == {"move": "e5", "value": None, "mistake": None, "best": None}


@pytest.mark.parametrize("misere", [False, True])
@pytest.mark.slow
def test_every_answer_on_3x3_fits_a_screen(misere):
    """Symmetric positions have screens of the same size, so only one of them is checked."""
    start = set_up(misere=misere)
    engine, console = create_engine(start.game), ThemedConsole(io.StringIO())
    classes = {
        start.game.canonical(state): state for state in states_below(start.game, start.state)
    }
    for state in classes.values():
        solution = Solution(start._replace(states=(state,)), engine)
        solution.compute_all()
        lines = console.lines(headline(console, solution), *details(console, solution, True))
        assert len(lines) <= 22
        assert max(map(len, lines)) <= 80


@pytest.mark.parametrize(
    "line",
    [
        "stats --searches",
        "value --game connect4 4455 --time-limit 300",
        "value --game connect4 32164625 --time-limit 3000",
        "value --game connect4 7422341735647741166133573473242566",
    ],
)
def test_other_answers_fit_a_screen(line, request):
    if "--time-limit" in line:
        request.getfixturevalue("nodes_for_seconds")
    assert 10 < len(run(line).stdout.splitlines()) <= 22


def test_a_value_of_0_does_not_look_like_a_mark():
    assert " 1 │  X  │  O  │ =0  │" in output_of("value XO./.../...")


def test_a_review_ends_with_its_summary():
    assert output_of("value --moves b2,a1").endswith("\nThe players made no mistake.\n")


def test_the_table_fills_in_and_ctrl_c_leaves_it(tmux):
    terminal = tmux("value --game connect4 121212 --time-limit 0")
    assert "not proved" in terminal.expect("X wins in 1  completes")
    terminal.press("C-c")
    screen = terminal.expect("exit 130")
    assert screen.count("completes a line") == 1


def test_a_distance_is_explained():
    assert '"In 5" counts both players\' moves.' in output_of("value XO./.../...")


@pytest.mark.parametrize(
    ("position", "sentence"),
    [(".X./.O./OXX", "A faster win is better."), ("OX./.O./...", "A slower loss is better.")],
)
def test_the_legend_says_why_a_move_of_equal_value_has_no_tick(position, sentence):
    assert f"✓ marks a best move. {sentence}" in output_of("value", position)


@pytest.mark.parametrize("position", ["", "XO./.../...", "[[3,12],[3,[3,2]]]"])
def test_no_tie_is_explained_if_every_move_of_the_best_value_has_a_tick(position):
    assert "is better" not in output_of(f"value {position}")


def test_a_short_review_fits_a_screen_and_gives_its_verdict_once():
    screen = output_of("value --moves b2,b1")
    assert len(screen.splitlines()) <= 22
    assert screen.count("X wins in 5 moves with best play") == 1


@pytest.mark.parametrize(
    "args",
    [
        "--moves b2,b1,a1,c3,c1,a3,b3,a2",
        "--game connect4 --moves 7422341735647741166133573473242566 --time-limit 0.2",
    ],
)
def test_a_long_review_ends_with_its_verdict(args):
    lines = run(f"value {args}").stdout.splitlines()
    assert len(lines) > 22
    assert lines[-1] == lines[0]


def test_a_payoff_is_not_said_twice():
    assert output_of("value [19,3] --moves 1").startswith("The game is over: payoff 19.\n")
    assert output_of("value --batch", typed="[19,3]\n").count("19") == 1


def test_a_written_tree_is_drawn_with_its_values():
    screen = output_of("value [[3,12,8],[2,4,6],[14,5,2]]")
    rows = [line.replace("*", "").split() for line in screen.splitlines()]
    assert ["Min", "3", "2", "2"] in rows
    assert ["3", "12", "8", "2", "4", "6", "14", "5", "2"] in rows
    assert len(rows) <= 22


def test_a_large_written_tree_is_left_to_the_tree_command():
    screen = output_of("value --random 1 --branching 4,4,4,4")
    assert "too large to show here" in screen
    assert len(screen.splitlines()) <= 22


def test_a_board_is_answered_without_loading_the_code_that_draws_trees():
    imported = spawn("value X.O/.X./..O", env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr.decode()
    assert "minmax_cli.value.move_table" in imported
    assert "minmax_cli.tree" not in imported


PICK_A_NUMBER = """
from minmax_cli import MAX, Game

class PickANumber(Game):
    start = -1

    def turn(self, state):
        return MAX

    def moves(self, state):
        return range(1200) if state == -1 else []

    def result(self, state, move):
        return move

    def payoff(self, state):
        return state // 2
"""


def test_the_screen_counts_the_moves_that_a_long_table_leaves_out(tmp_path):
    # Each pair of moves shares a value, and so a row. The table shows 500 of the 600 rows.
    game = tmp_path / "pick.py"
    game.write_text(PICK_A_NUMBER)
    assert "200 more moves are listed" in output_of("value --game", str(game))
