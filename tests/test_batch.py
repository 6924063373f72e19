"""`minmax value --batch`."""

import csv
import json
import re
import subprocess
from collections import Counter
from itertools import product

import pytest

from minmax_cli.games.board import Board
from minmax_cli.games.game import MAX, MIN
from tests.helpers import COMMAND, out, plain_search, run, set_up, states_below

BOARD = Board()
MIXED = "XO./.../...\n\n# a comment\nXX./X../...\n=1+1\nOO./XX./...\n"


def spelled(state):
    return "".join(
        "X" if state[0] >> i & 1 else "O" if state[1] >> i & 1 else "." for i in range(9)
    )


def test_all_19683_boards():
    outcome = plain_search(BOARD)
    # Where either player could be to move, it is X: so the games that X began come last.
    states = states_below(BOARD, (0, 0, MIN)) + states_below(BOARD, (0, 0, MAX))
    expected = {spelled(state): str(outcome(state)[0]) for state in states}
    assert len(expected) == 8533
    boards = list(map("".join, product("XO.", repeat=9)))
    result = run("value --batch -q", typed="\n".join(boards))
    assert result.exit_code == 1
    assert result.stdout.split() == [expected.get(board, "?") for board in boards]
    causes = re.findall(r"Line (\d+): (?:Both players|X has \d|. moved after)", result.stderr)
    assert list(map(int, causes)) == [n for n, b in enumerate(boards, 1) if b not in expected]


@pytest.mark.parametrize(
    "top",
    [
        "",
        "TL,TM,TR,ML,MM,MR,BL,BM,BR,class\n",
        "% about\n@relation t\n@attribute a {b,o,x}\n@data\n",
    ],
)
def test_finished_boards_with_class_labels(top):
    leaves = [state for state in states_below(BOARD, (0, 0, MAX)) if BOARD.is_leaf(state)]
    rows = [",".join(spelled(state).lower().replace(".", "b")) + ",negative\n" for state in leaves]
    values = out("value --batch -q", typed=top + "".join(rows)).split()
    assert Counter(values) == {"1": 626, "-1": 316, "0": 16}


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("x,o,b,b,b,b,b,b,b,1\n1,2,0,0,0,0,0,0,0,-1", ["1", "1"]),
        ("XO./.../... positive\n'x','o','b','b','b','b','b','b','b','no'", ["1", "1"]),
        ("x,o,b,b,b,b,b,b,b,x\nXO./.../...,O", ["?", "?"]),
        ("a1,b1,c1,a2,b2,c2,a3,b3,c3,winner\nx,o,b,b,b,b,b,b,b,x", ["1"]),
        ("My boards\n\n0,1,2,3,4,5,6,7,8,label\nx,o,,,,,,,,yes\n,,,,,,,,,\n,,,,,,,,", ["1", "0"]),
        ("XO./.Q./...\nXO.......\nposition", ["?", "1", "?"]),
        ("\ufeffposition\r\nXO       \r\n         \r\n", ["1", "0"]),
        ("XO../..../....\nXO./.../...\n", ["1", "1"]),
        ("# XO./.../...\n#X........\n% XO.......\nX........  # a corner, first", ["0"]),
        ("", []),
    ],
)
def test_headers_labels_and_blank_lines(text, values):
    assert run("value --batch -q", typed=text.encode()).stdout.split() == values


def test_a_refused_row_keeps_its_place_in_every_format():
    result = run("value --batch -q", typed=MIXED)
    assert (result.exit_code, result.stdout) == (1, "1\n?\n?\n1\n")
    assert re.findall(r"Line \d", result.stderr) == ["Line 4", "Line 5"]

    rows = list(
        map(json.loads, run("value --batch --format json", typed=MIXED).stdout.splitlines())
    )
    assert [row.get("value") for row in rows] == [1, None, None, 1]
    assert (rows[1]["line_number"], rows[1]["error"][:13]) == (4, "X has 3 marks")

    rows = list(csv.DictReader(run("value --batch --format csv", typed=MIXED).stdout.splitlines()))
    assert [(row["best"], bool(row["error"])) for row in rows[1:]] == [
        ("", True),
        ("", True),
        ("c2", False),
    ]
    assert rows[2]["position"] == "'=1+1"

    assert len(run("value --batch", typed=MIXED).stdout.splitlines()) == 4


def test_a_row_that_runs_out_of_time():
    hard, easy = "/".join(["." * 9] * 9), "XXX/OO./..."
    result = run("value --batch -q --time-limit 0.001", typed=f"{hard}\n{easy}\n")
    assert (result.exit_code, result.stdout) == (3, "?\n1\n")
    assert run("value --batch -q --time-limit 0.001", typed=f"{hard}\nX\n").exit_code == 1


def test_other_games():
    assert out("value --batch -q --game nim", typed="piles\n1,2,3\n2 2 1\n") == "-1\n1\n"
    assert out("value --batch -q --game tree", typed="[1,2]\n[[3,-4],[-0.5]]\n") == "2\n-0.5\n"
    assert run("value --batch -q --game nim", typed="1,2\n1,2,three\n").stdout == "1\n?\n"


def test_rows_of_one_kind_share_a_game_and_so_its_table():
    assert set_up("X........").game is set_up("[0,1,0,0,0,0,0,0,2]").game


def test_each_answer_comes_before_the_next_row_is_sent():
    command = [*COMMAND, "value", "--batch", "-q"]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as child:
        for board, value in ("XO.......", "1\n"), ("X........", "0\n"):
            print(board, file=child.stdin, flush=True)
            assert child.stdout.readline() == value
