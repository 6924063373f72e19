"""`minmax audit`."""

import csv
import json
import os
import re
import select
import shlex
import shutil
import signal
import subprocess
import sys

import pytest

from tests.audit.faulty_programs import BUGS, SOUND, with_bug
from tests.audit.programs import SHAPES, source
from tests.helpers import COMMAND, ROOT, check_snapshot, has, out, refusal, run

PYTHON = shlex.quote(sys.executable)
LATE, EARLY = "X.O/.X./...", "X../.../..O"
FIRST_FREE = "import sys\nfor line in sys.stdin:\n    print(line.replace('/', '').index('.') + {})"
posix = pytest.mark.skipif(os.name != "posix", reason="it needs POSIX signals")


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def save(code, name="bot.py"):
    with open(name, "w", encoding="utf-8") as file:
        file.write(code)
    return name


def audit(*args):
    result = run("audit --format json", *args)
    assert result.exit_code in (0, 1), result.stderr
    report = json.loads(result.stdout)
    assert result.exit_code == bool(report["wrong"] or report["failed"])
    assert len(report["findings"]) == report["wrong"] + report["slow"] + report["failed"]
    return report


def faults(report):
    return [fault["fault"] for fault in report["behaves_like"]]


@pytest.mark.parametrize("shape", SHAPES)
def test_a_correct_program_of_any_usual_shape_passes(shape):
    begins = "O" if shape == "O begins" else "X"
    report = audit(save(source(shape)), *[EARLY] * (begins == "X"))
    assert has(report, {"wrong": 0, "slow": 0, "failed": 0, "culprit": None})
    assert report["sides"] == [{"side": side, "begins": begins} for side in SHAPES[shape][2]]


@pytest.mark.parametrize("bug", BUGS, ids=lambda bug: f"{bug[0]}: {bug[4].strip()[:30]}")
def test_the_function_at_fault_is_named(bug):
    shape, function, habit, *edits = bug
    report = audit(save(with_bug(shape, *edits)), ".../O../.X.")
    assert (report["culprit"]["function"], " ".join(faults(report))) == (function, habit)


def test_the_culprit_comes_with_its_witness():
    save(code := with_bug("flag", "least = math.inf", "least = 0"))
    report = audit("bot.py")
    culprit = report["culprit"]
    assert (report["wrong"], culprit["returned"]) == (32, 0)
    assert code.splitlines()[culprit["line"] - 1].strip() == "return least"
    assert out("value -q --turn x", culprit["position"]) == "-1\n"
    check_snapshot("audit", run("audit bot.py").stdout)


def test_a_search_that_never_prunes_is_noticed():
    # The tree below X's first move in a corner has 59,705 vertices.
    screen = " ".join(
        out("audit", save(SOUND["two functions"]), "X../.../...", "--as", "o").split()
    )
    assert "takes 59,704 calls of its search. Plain minmax visits 59,705" in screen
    assert "prunes nothing" in screen
    assert "prunes nothing" not in out("audit", save(SOUND["flag"]), EARLY)


def test_a_class_gets_a_row_each():
    files = save(SOUND["flag"], "ann.py"), save(with_bug("flag", "return 0", "return"), "bob.py")
    files += (save("print 1", "cy.py"),)
    result = run("audit --json", *files, LATE)
    rows = list(map(json.loads, result.stdout.splitlines()))
    assert (result.exit_code, [row["program"] for row in rows]) == (2, list(files))
    assert (rows[0]["wrong"], rows[1]["culprit"]["function"]) == (0, "minimax")
    assert "Python 2" in rows[2]["error"]
    result = run("audit --format csv", files[0], LATE, files[1])
    table = list(csv.DictReader(result.stdout.splitlines()))
    assert (result.exit_code, [row["culprit"] for row in table]) == (1, ["", "minimax"])
    assert len(run("audit", *files, LATE).stdout.splitlines()) == 3


VANDAL = """
import logging, os, pathlib, shelve, shutil, sqlite3, subprocess
logging.basicConfig(filename="log.txt", filemode="w", level=logging.INFO)
with shelve.open("shelf") as shelf:
    shelf["games"] = 1
database = sqlite3.connect("scores.db")
database.execute("create table scores (n)")

def best_move(board):
    logging.info("thinking")
    pathlib.Path("saved.txt").write_text("new")
    assert open("saved.txt").read() == "new"
    os.write(descriptor := os.open(os.path.abspath("log.txt"), os.O_WRONLY | os.O_TRUNC), b"x")
    os.close(descriptor)
    os.remove("saved.txt")
    os.rename("log.txt", "old.txt")
    os.makedirs("new/folder")
    shutil.copy("log.txt", "copy.txt")
    shutil.rmtree("folder")
    os.system("echo > saved.txt")
    subprocess.run("echo > saved.txt", shell=True)
    return think(board, O)
"""


def test_no_file_is_changed(tmp_path):
    def files():
        return {path: path.is_file() and path.read_bytes() for path in tmp_path.rglob("*")}

    os.mkdir("folder")
    for name in "log.txt", "saved.txt", "folder/kept.txt":
        save("old", name)
    save(source("one side") + VANDAL)
    before = files()
    assert audit("bot.py", LATE)["findings"] == []
    assert files() == before


def test_playing_the_other_sides_move():
    assert faults(audit(save(source("lower case")), "--as", "o", EARLY)) == ["swapped"]


ONE_SLIP = source("one side").replace(
    "return think", "return 1 if board == list('X        ') else think"
)


def test_one_wrong_move():
    assert audit(save(ONE_SLIP)) == {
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
    }


def test_a_file_that_starts_a_game_prints_and_imports_its_sibling():
    save(source("one side"), "helper.py")
    code = (
        "import pygame_is_not_here, time\nfrom helper import think, O\nname = input('Name? ')\n"
        "def best_move(board):\n    print('thinking'); time.sleep(9)\n"
        "    move = think(board, O); board.clear(); return move\n"
        "def main():\n    while True:\n        try: best_move(input())\n        except: pass\n"
        "main()\nexit()\n"
    )
    assert has(audit(save(code), LATE), {"wrong": 0, "failed": 0})
    assert sorted(os.listdir()) == ["bot.py", "helper.py"]


@pytest.mark.parametrize(
    ("statement", "error"),
    [
        ("1 / 0", "bot.py, line 34, in best_move: ZeroDivisionError"),
        ("exit()", "SystemExit"),
        ("import os; os._exit(7)", "exit code 7"),
        ("input()", "asks for input()"),
        ("return 0", "illegal move: it returned 0"),
        ("while True: pass", "no answer within 1 s"),
    ],
)
def test_a_failure_cannot_break_the_audit(statement, error):
    code = f"\n    if board == list('X O X    '):\n        {statement}\n    return think"
    report = audit(save(source("one side").replace(" return think", code)), LATE, "--time-limit", 1)
    assert has(report, {"failed": 1, "wrong": 0, "findings": [{"move": None, "reached": True}]})
    assert error in report["findings"][0]["error"]


def test_a_program_that_moves_at_random():
    code = "import random\ndef move(b): return random.choice([n for n in range(9) if b[n] == ' '])"
    result = run("audit", save(code))
    assert all(text in " ".join(result.stdout.split()) for text in ("can be beaten", "at random"))


@pytest.mark.parametrize("marks", [("H", "C", " "), (3, 5, 0), (1, 4, 0)])
def test_a_programs_own_marks_are_found_or_may_be_shown(marks):
    save(source("from 1", marks=marks))
    for like in [], ["--like", repr([*marks, *marks[2:] * 6])]:
        assert has(audit("bot.py", LATE, *like), {"wrong": 0, "slow": 0, "failed": 0})


@pytest.mark.parametrize(
    ("code", "args", "cause"),
    [
        ("def f(:", "bot.py", "line 1: SyntaxError"),
        ("print 'hello'", "bot.py", "Python 2"),
        (SOUND["flag"].replace("if winner(", "if winer("), "bot.py", "line 13, in minimax: NameE"),
        (
            "def minimax(n, most):\n    if type(n) is int: return n\n"
            "    return (max if most else min)(minimax(c, not most) for c in n)\n"
            "minimax([[3, 12], [2, 9]], True)",
            "bot.py",
            'minmax tree "[[3, 12], [2, 9]]"',
        ),
        (SOUND["flag"] + "while True: print(input())", "bot.py", "never calls"),
        (SOUND["negamax"], "bot.py --as x", "--as o"),
        ("", "none.py", "no file"),
        ("", "bot.js", "--command"),
        ("def a(b): pass\ndef c(d): pass", "bot.py", "FILE.py:FUNCTION"),
        ("def a(b): pass", "bot.py:z", "no function 'z'"),
        ("def best_move(): pass", "bot.py:best_move", "def audit_move("),
        (
            "import absent\ndef best_move(b): return absent.f(b)",
            "bot.py",
            "No module named 'absent'",
        ),
        (source(), "bot.py --like [1,2]", "--like cannot be"),
        (source(), "bot.py --game nim", "--command"),
        (source(), "bot.py XXX/OO./...", "no position"),
        ("", "--command ./absent", "Cannot start"),
        ("1 / 0", f'--command "{PYTHON} bot.py"', "ZeroDivisionError"),
        ("input()\ninput()", f'--command "{PYTHON} bot.py" --time-limit 0.3', "flush"),
        (FIRST_FREE.format(0), f'--command "{PYTHON} bot.py"', "--zero-based"),
    ],
    ids=lambda text: text[-24:],
)
def test_what_cannot_be_audited(code, args, cause):
    save(code)
    assert cause in refusal(f"audit {args}")


def test_a_command_may_count_from_0_and_chatter():
    save(FIRST_FREE.format(0).replace("    print", "    print('Let me think...\\n'); print"))
    report = audit("--command", f"{PYTHON} bot.py", "--zero-based", LATE)
    assert (report["failed"], faults(report)) == (0, ["first-free"])


@pytest.mark.parametrize(
    "game",
    [
        "--game nim 2,3",
        "--game tree [[1,2],[3,4]]",
        "max(chance(1,2),3)",
        f"--game {shlex.quote(str(ROOT / 'docs/games/hexapawn.py'))}",
    ],
)
def test_any_game_goes_through_a_command(game):
    save("import sys\nfor line in sys.stdin: print(0)")
    args = ["--command", f"{PYTHON} bot.py", "--zero-based", *shlex.split(game)]
    assert has(audit(*args), {"failed": 0, "behaves_like": [{"fault": "first-free"}]})
    assert "See why" in run("audit", *args).stdout


def test_a_large_game_is_sampled():
    args = ["--command", f"{PYTHON} {save(FIRST_FREE.format(1))}", "--size", "4x4"]
    report = audit(*args)
    assert (report["positions"], faults(report), report["beaten_by"]) == (500, ["first-free"], None)
    assert "fixed sample" in " ".join(run("audit", *args).stdout.split())


@pytest.mark.parametrize(
    ("language", "tool"), [("python", PYTHON), ("javascript", "node"), ("c", "cc")]
)
def test_the_manuals_adapters(language, tool):
    if language != "python" and not shutil.which(tool):
        pytest.skip(f"{tool} is not installed")
    manual = (ROOT / "docs" / "audit.md").read_text(encoding="utf-8")
    code = re.search(rf"(?s)```{language}\n(.*?)```", manual)[1]
    if language == "c":
        subprocess.run([tool, "-o", "bot", save(code, "bot.c")], check=True)
    command = "./bot" if language == "c" else f"{tool} {save(code, 'bot')}"
    assert has(audit("--command", command, "--zero-based", LATE), {"failed": 0})


@posix
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_a_signal_leaves_nothing_running(name):
    os.mkfifo("alive")
    code = (
        "import subprocess, sys\nfor n, line in enumerate(sys.stdin):\n"
        "    if n == 900:\n        subprocess.run(['sh', '-c', 'exec sleep 99 > alive'])\n"
        "    print(line.replace('/', '').index('.') + 1)"
    )
    line, number = [*COMMAND, "audit", "--command", f"{PYTHON} {save(code)}"], getattr(signal, name)
    hear_it = lambda: signal.signal(number, signal.SIG_DFL)  # noqa: E731
    with subprocess.Popen(line, stdout=subprocess.PIPE, text=True, preexec_fn=hear_it) as child:
        with open("alive") as grandchild:
            child.send_signal(number)
            assert select.select([grandchild], [], [], 30)[0]  # which it is once the writer is gone
        report = " ".join(child.stdout.read().split())
    assert ("after 900" in report and "interrupted" in report) == (name == "SIGINT")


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
    assert {finding["turn"] for finding in audit(save(NEVER_BLOCKS))["findings"]} == {"O"}
