"""`minmax value --batch` on tables, JSON and plain lines. See also test_batch_forms.py."""

import csv
import json
import re
import subprocess
from collections import Counter
from itertools import product

import pytest

from minmax_cli.game import MAX, MIN
from minmax_cli.games.registry import set_up
from minmax_cli.games.tictactoe.board import Board
from tests.helpers import COMMAND, error_of, output_of, plain_search, run, states_below

BOARD = Board()
MIXED = "XO./.../...\n\n# a comment\nXX./X../...\n=1+1\nOO./XX./...\n"


def as_nine_cells(state):
    return "".join(
        "X" if state[0] >> i & 1 else "O" if state[1] >> i & 1 else "." for i in range(9)
    )


@pytest.mark.slow
def test_every_3x3_board_gets_its_value_or_is_rejected():
    outcome = plain_search(BOARD)
    # X moves if either player could, so the games that X began come last and win in the dict.
    states = states_below(BOARD, (0, 0, MIN)) + states_below(BOARD, (0, 0, MAX))
    expected = {as_nine_cells(state): str(outcome(state)[0]) for state in states}
    assert len(expected) == 8533
    boards = list(map("".join, product("XO.", repeat=9)))
    result = run("value --batch -q", typed="\n".join(boards))
    assert result.exit_code == 1
    assert result.stdout.split() == [expected.get(board, "?") for board in boards]
    causes = re.findall(r"Line (\d+): (?:Both players|X has \d|. moved after)", result.stderr)
    assert list(map(int, causes)) == [n for n, b in enumerate(boards, 1) if b not in expected]


@pytest.mark.slow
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
    rows = [
        ",".join(as_nine_cells(state).lower().replace(".", "b")) + ",negative\n" for state in leaves
    ]
    values = output_of("value --batch -q", typed=top + "".join(rows)).split()
    assert Counter(values) == {"1": 626, "-1": 316, "0": 16}


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("x,o,b,b,b,b,b,b,b,1\n1,2,0,0,0,0,0,0,0,-1", ["1", "1"]),
        ("XO./.../... positive\n'x','o','b','b','b','b','b','b','b','no'", ["1", "1"]),
        ("XO./.../...,O\nx,o,b,b,b,b,b,b,b,x", ["0", "?"]),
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


CELLS = "c1,c2,c3,c4,c5,c6,c7,c8,c9"
ROWS = ["1,0,0,0,-1,0,0,0,0", "0,1,0,0,0,0,0,0,0", "1,-1,0,0,0,0,0,0,1", "0,0,0,0,0,0,0,0,0"]
BOARDS = ["X../.O./...", ".X./.../...", "XO./.../..X", ".../.../..."]


def batch(text, *args):
    """Return the JSON answer for each row, and what was written to standard error."""
    result = run("value --batch --format json", *args, typed=text.encode())
    return [json.loads(line) for line in result.stdout.splitlines()], result.stderr


@pytest.mark.parametrize("delimiter", [",", ";", "\t", " "])
@pytest.mark.parametrize(
    ("header", "row", "skipped"),
    [
        (f"id,{CELLS}", "{n},{cells}", "column 'id'"),
        (f"trial,{CELLS},depth,won", "1,{cells},0,1", "columns 'trial', 'depth', 'won'"),
        ("index,TL,TM,TR,ML,MM,MR,BL,BM,BR,class", "{n},{cells},1", "columns 'index', 'class'"),
        ("run,TL,TM,TR,ML,MM,MR,BL,BM,BR", "{n},{cells}", "column 'run'"),
        ("", "g{n},{cells},won", "columns 1, 11."),
        ("", "game{n},{board},1,b2", "columns 1, 3, 4."),
        ("id,board,name", "{n},{board},Ann", "columns 'id', 'name'"),
    ],
)
def test_the_columns_of_the_board_are_found(header, row, skipped, delimiter):
    rows = [row.format(n=n, cells=ROWS[n], board=BOARDS[n]) for n in range(4)]
    answers, notes = batch("\n".join([header, *rows]).replace(",", delimiter))
    assert [answer.get("position") for answer in answers] == BOARDS
    assert notes.count("Skipped column") == 1
    assert f"Skipped {skipped}" in notes


@pytest.mark.parametrize(
    "text",
    [
        f"0,{ROWS[0]}\n1,{ROWS[3]}\n",
        f"{CELLS},{CELLS.replace('c', 'next_')}\n{ROWS[0]},{ROWS[2]}\n",
        "before,after\nX../.../...,XO./.../...\n",
    ],
)
def test_ambiguous_columns_are_rejected(text):
    assert "--column" in error_of("value --batch", typed=text)


@pytest.mark.parametrize(
    ("header", "column"), [("", "2-10"), ("n,i,h,g,f,e,d,c,b,a", "I-a"), (f"n,{CELLS}", "c1-10")]
)
def test_the_column_option_takes_a_range_of_cells(header, column):
    text = "\n".join([header, *(f"{n},{row}" for n, row in enumerate(ROWS))])
    assert [answer["position"] for answer in batch(text, "--column", column)[0]] == BOARDS


def test_the_column_option_takes_one_column_or_json_field():
    for text in (
        "before,after\nX........,XO.......",
        '[{"before": "X........", "after": "XO......."}]',
    ):
        assert batch(text, "--column", "after")[0][0]["position"] == "XO./.../..."
        assert "'before, after'" in error_of("value --batch --column later", typed=text)


@pytest.mark.slow
@pytest.mark.parametrize("indent", [None, 1])
@pytest.mark.parametrize(
    ("game", "elements", "values"),
    [
        ("tictactoe", ["XO.......", "........."] * 6000, "1 0 " * 6000),
        ("tictactoe", [[1, -1, 0, 0, 0, 0, 0, 0, 0]] * 3, "1 1 1 "),
        ("tictactoe", [[[1, -1, 0], [0, 0, 0], [0, 0, 0]], ["X..", "...", "..."]], "1 0 "),
        ("nim", [[1, 2, 3], [2, 2, 1]], "-1 1 "),
        ("tree", [{"B": [3, 12], "C": [2, 9]}, "max(1, 7)"], "3 7 "),
    ],
    ids=range(5),
)
def test_a_json_array_has_one_row_for_each_element(game, elements, values, indent):
    text = json.dumps(elements, indent=indent)
    assert output_of("value --batch -q --game", game, typed=text).split() == values.split()


@pytest.mark.parametrize(
    "args", ["XO./.../... --turn o", "XXX/OO./...", "--game nim 2,3 --turn min"]
)
def test_our_own_csv_reads_back(args):
    table = output_of(f"value {args} --format csv")
    game = ["--game", "nim"] if "nim" in args else []
    assert output_of("value --batch --format csv", *game, typed=table) == table


def test_columns_are_taken_in_the_order_of_their_names():
    for header in "c9,c2,c3,c4,c5,c6,c7,c8,c1", "c3,b1,c1,a2,b2,c2,a3,b3,a1":
        assert batch(f"{header}\n{ROWS[0]}")[0][0]["position"] == ".../.O./..X"
    assert batch(f"a1,a2,a3,b1,b2,b3,c1,c2,c3\n{ROWS[1]}")[0][0]["position"] == ".../X../..."


def test_a_turn_column_says_who_moves():
    text = "board,to move\nXO./.../...,O\nXO./.../...,\nXO./.../...,x\nXO./.../...,me\n"
    assert [answer.get("turn") for answer in batch(text)[0]] == ["O", "X", "X", None]
    assert "--turn x name different players" in batch(text, "--turn", "x")[0][0]["error"]
    counted = "board,turn\nX../.../...,1\nXO./.../...,2\nXOX/.../...,3\n"
    assert [answer.get("turn") for answer in batch(counted)[0]] == ["O", "X", "O"]


@pytest.mark.parametrize("label", [",1", "\t-1", " draw", ";0.5", ",b2", " # why"])
@pytest.mark.parametrize(
    "board",
    ["XO.......", "XO./.../...", "XO. ... ...", "[[1,-1,0],[0,0,0],[0,0,0]]", "x,o,b,b,b,b,b,b,b"],
)
def test_a_label_may_follow_any_spelling(board, label):
    for top in "", ".........\n":
        assert batch(top + board + label)[0][-1].get("position") == "XO./.../..."


def test_quoted_fields():
    answers, _ = batch('board\n"X.O\n.X.\n..O"\n"[""X"",0,0,0,0,0,0,0,0]"\n')
    assert [answer["position"] for answer in answers] == ["X.O/.X./..O", "X../.../..."]


def test_an_unclosed_quote_does_not_hide_later_rows():
    answers, _ = batch('board,remark\nX........,"oops\n.X.......,"fine"\n..X......,\n')
    assert [answer.get("position") for answer in answers[1:]] == [".X./.../...", "..X/.../..."]


def test_a_row_with_a_missing_field_is_rejected():
    answers, _ = batch(f"id,{CELLS}\n0,{ROWS[0]}\n{ROWS[0]}\n")
    assert "9 fields, but the table has 10" in answers[1]["error"]


def test_an_id_column_is_not_read_as_a_nim_pile():
    assert [a["position"] for a in batch("id,a,b\n7,1,2\n", "--game", "nim")[0]] == ["1,2"]


def test_an_empty_path_is_not_standard_input():
    assert "Cannot read ''" in error_of("value --batch --file ''", typed="X........")


def test_a_rejected_row_keeps_its_place_in_every_format():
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


def test_batches_of_nim_and_of_trees():
    assert output_of("value --batch -q --game nim", typed="piles\n1,2,3\n2 2 1\n") == "-1\n1\n"
    assert (
        output_of("value --batch -q --game tree", typed="[1,2]\n[[3,-4],[-0.5]]\n") == "2\n-0.5\n"
    )
    assert run("value --batch -q --game nim", typed="1,2\n1,2,three\n").stdout == "1\n?\n"


def test_boards_of_one_size_share_a_game_so_that_proofs_are_reused():
    assert set_up("X........").game is set_up("[0,1,0,0,0,0,0,0,2]").game


@pytest.mark.slow
@pytest.mark.parametrize(
    "first", ["XO.......", "X,O,3,4,5,6,7,8,9", "1,2,0,0,0,0,0,0,0,won", "XO....... X"]
)
def test_each_answer_comes_before_the_next_row_is_sent(first):
    command = [*COMMAND, "value", "--batch", "-q"]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as child:
        for board, value in (first, "1\n"), ("X........", "0\n"):
            print(board, file=child.stdin, flush=True)
            assert child.stdout.readline() == value
