"""`audit` gives a true verdict on a Python function, for one program or for several."""

import csv
import json
import os

import pytest

from tests.audit.faulty_programs import CORRECT_PROGRAMS, with_bug
from tests.audit.helpers import EARLY, LATE, NO_FAULTS, audit, case, edited, save, screen, sides
from tests.audit.programs import SHAPES, source
from tests.helpers import error_of, has, run

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("shape", SHAPES)
def test_a_correct_program_of_any_usual_shape_passes(shape):
    if shape == "O begins":
        report, begins = audit(save(source(shape))), "O"
    else:
        report, begins = audit(save(source(shape)), EARLY), "X"
    assert has(report, {"wrong": 0, "slow": 0, "failed": 0, "culprit": None})
    assert report["sides"] == [{"side": side, "begins": begins} for side in SHAPES[shape][2]]


@pytest.mark.parametrize(("window_lines", "times"), [("24", 2), ("60", 1)])
def test_the_verdict_is_repeated_if_it_scrolls_out_of_the_window(
    pseudo_terminal, window_lines, times
):
    program = save("def best_move(board): return board.index(' ')")
    shown = pseudo_terminal(f"audit {program}", LINES=window_lines).read_until_exit()
    assert shown.count("As O, moving second, best_move makes") == times


def test_one_wrong_move_is_found_with_the_game_that_it_loses():
    code = edited(
        source("one side"), "return think", "return 1 if board == list('X        ') else think"
    )
    assert audit(save(code)) == {
        "positions": 2097,
        "wrong": 1,
        "slow": 0,
        "failed": 0,
        "beaten_by": ["a1", "b1", "a2", "a3", "b2", "c1", "c2"],
        "beaten_as": "O",
        "behaves_like": [],
        "checked": "moves",
        "sides": [{"side": "O", "begins": "X"}],
        "culprit": {"function": "best_move", "position": "X../.../...", "returned": 1, "line": 32},
        "findings": [
            {
                "position": "X../.../...",
                "turn": "O",
                "move": "b1",
                "kind": "wrong",
                "best": ["b2"],
                "reached": True,
            }
        ],
        "other_order": {
            "begins": "O",
            "positions": 2423,
            "wrong": 0,
            "failed": 0,
            "beaten_by": None,
        },
        "search_calls": 0,
        "prunes": None,
    }


@pytest.mark.parametrize(
    ("statement", "error"),
    [
        ("1 / 0", "bot.py, line 34, in best_move: ZeroDivisionError"),
        ("exit()", "SystemExit"),
        ("import os; os._exit(7)", "exit code 7"),
        ("input()", "calls input()"),
        ("return 0", "illegal move: it returned 0"),
        ("while True: pass", "no answer within 1 s"),
    ],
)
def test_a_failure_in_one_position_does_not_stop_the_audit(statement, error):
    failing = f"\n    if board == list('X O X    '):\n        {statement}\n    return think"
    report = audit(
        save(edited(source("one side"), " return think", failing)), LATE, "--time-limit", 1
    )
    assert has(report, {"failed": 1, "wrong": 0, "findings": [{"move": None, "reached": True}]})
    assert error in report["findings"][0]["error"]


def test_a_program_that_moves_at_random_is_said_to():
    code = "import random\ndef move(b): return random.choice([n for n in range(9) if b[n] == ' '])"
    shown = screen(save(code))
    assert "can be beaten" in shown
    assert "at random" in shown


def test_a_program_is_not_called_unbeatable_in_a_lost_position():
    shown = screen(save(source("one side", win_score="1")), "XO./.../...", "--as", "o")
    assert "no wrong move" in shown
    assert "cannot be beaten" not in shown


def test_a_file_may_start_a_game_print_and_import_its_sibling():
    save(source("one side"), "helper.py")
    code = (
        "import pygame_is_not_here, time\nfrom helper import think, O\nname = input('Name? ')\n"
        "def best_move(board):\n    print('thinking'); time.sleep(9)\n"
        "    move = think(board, O); board.clear(); return move\n"
        "def main():\n    while True:\n        try: best_move(input())\n        except: pass\n"
        "main()\nexit()\n"
    )
    assert has(audit(save(code), LATE), NO_FAULTS)
    assert sorted(os.listdir()) == ["bot.py", "helper.py"]


NEVER_BLOCKS = """
from functools import cache

LINES = "012 345 678 036 147 258 048 246".split()

@cache
def score(board, mark):
    if any(all(board[int(n)] == "O" for n in line) for line in LINES):
        return 1
    scores = [score(b, "X" if mark == "O" else "O") for b in children(board, mark).values()]
    return (max if mark == "O" else min)(scores, default=0)

def children(board, mark):
    return {n: (*board[:n], mark, *board[n + 1 :]) for n in range(9) if board[n] == " "}

def best_move(board):
    after = children(board, "O")
    return max(after, key=lambda n: score(after[n], "X"))
"""


def test_a_weak_program_is_audited_only_on_the_side_that_it_plays():
    assert sides(audit(save(NEVER_BLOCKS), EARLY)) == "O"


# The calls of the search.


def test_a_search_that_never_prunes_is_noticed():
    # The tree below X's first move in a corner has 59,705 vertices.
    shown = screen(save(CORRECT_PROGRAMS["two functions"]), "X../.../...", "--as", "o")
    assert "takes 59,704 calls of its search. Plain minmax visits 59,705" in shown
    assert "prunes nothing" in shown
    assert "prunes nothing" not in screen(save(CORRECT_PROGRAMS["flag"]), EARLY)


def test_a_local_variable_with_a_functions_name_is_not_a_call():
    report = audit(save(case("local_shadows_function")))
    assert has(report, NO_FAULTS | {"search_calls": 2337, "prunes": True, "other_order": None})


def test_a_position_that_passes_through_two_functions_counts_once():
    plain = audit(save(CORRECT_PROGRAMS["move and score"]), EARLY)
    code = with_bug("move and score", "score = minimax(", "score = forward(")
    code += "def forward(board, mark):\n    return minimax(board, mark)\n"
    assert has(audit(save(code), EARLY), {"search_calls": plain["search_calls"], "prunes": False})


# Several programs.


def test_several_programs_get_a_row_each():
    files = [
        save(CORRECT_PROGRAMS["flag"], "ann.py"),
        save(with_bug("flag", "return 0", "return"), "bob.py"),
        save("print 1", "cy.py"),
    ]
    result = run("audit --json", *files, LATE)
    ann, bob, cy = map(json.loads, result.stdout.splitlines())
    assert result.exit_code == 2
    assert [ann["program"], bob["program"], cy["program"]] == files
    assert (ann["wrong"], bob["culprit"]["function"]) == (0, "minimax")
    assert "Python 2" in cy["error"]

    result = run("audit --format csv", files[0], LATE, files[1])
    table = list(csv.DictReader(result.stdout.splitlines()))
    assert (result.exit_code, [row["culprit"] for row in table]) == (1, ["", "minimax"])
    assert len(run("audit", *files, LATE).stdout.splitlines()) == 3


def test_the_table_shows_which_programs_prune():
    never_cuts = with_bug("flag", "alpha >= beta", "False", "beta <= alpha", "False")
    files = [
        save(CORRECT_PROGRAMS["flag"], "ann.py"),
        save(never_cuts, "bob.py"),
        save("def best_move(board): return board.index(' ')", "cy.py"),
    ]
    ann, bob, cy = run("audit", *files, EARLY).stdout.splitlines()
    assert "It prunes" in ann
    assert "It does not prune" in bob
    assert "prune" not in cy

    ann, bob, cy = csv.DictReader(run("audit --format csv", *files, EARLY).stdout.splitlines())
    assert [ann["prunes"], bob["prunes"], cy["prunes"]] == ["true", "false", ""]
    assert int(ann["search_calls"]) < int(bob["search_calls"])


# Programs that cannot be audited.

TREE_EXERCISE = """
def minimax(n, most):
    if type(n) is int: return n
    return (max if most else min)(minimax(c, not most) for c in n)
minimax([[3, 12], [2, 9]], True)
"""


@pytest.mark.parametrize(
    ("code", "args", "cause"),
    [
        ("def f(:", "bot.py", "bot.py, line 1: SyntaxError"),
        ("print 'hello'", "bot.py", "Python 2"),
        (TREE_EXERCISE, "bot.py", 'minmax tree "[[3, 12], [2, 9]]"'),
        ("", "none.py", "no file"),
        ("", "bot.js", "--command"),
        ("import absent\ndef best_move(b): return absent.f(b)", "bot.py", "install absent"),
        (source(), "bot.py --like [1,2]", "--like cannot be"),
        (source(), "bot.py --game nim", "--command"),
        (source(), "bot.py XXX/OO./...", "no position"),
    ],
    ids=lambda text: text[-24:],
)
def test_an_error_names_its_cause(code, args, cause):
    save(code)
    assert cause in error_of(f"audit {args}")
