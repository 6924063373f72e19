"""`audit` finds how to call a program as people really write them."""

import os
import re
import venv

import pytest

from tests.audit.faulty_programs import SOUND
from tests.audit.programs import source
from tests.audit.test_verdicts import EARLY, LATE, audit, faults, save, scratch_folder  # noqa: F401
from tests.helpers import CASES, has, out, refusal, run

BOTS = {path.stem: path.read_text(encoding="utf-8") for path in sorted(CASES.glob("bots/*.txt"))}


def screen(*args):
    return " ".join(run("audit", *args).stdout.split())


@pytest.mark.parametrize("name", [name for name in BOTS if name != "values_only"])
def test_a_correct_program_is_taken_unaided(name):
    """Its first line says which side it plays."""
    sides = re.search(r"plays (X and O|X|O)\b", BOTS[name])
    report = audit(save(BOTS[name]), EARLY)
    assert has(report, {"wrong": 0, "failed": 0})
    assert " and ".join(seat["side"] for seat in report["sides"]) == (sides[1] if sides else "O")


@pytest.mark.parametrize(
    ("name", "chooser", "right", "wrong"),
    [
        ("values_and_globals", "ai_turn", "board[max(free", "board[min(free"),
        ("wrong_function", "best_move", "return max([n", "return min([n"),
        ("self_board", "Game.best_move", "return max([n", "return min([n"),
        ("board_object", "computer_move", "return max(board", "return min(board"),
    ],
)
def test_a_faulty_chooser_is_not_cleared_by_its_helper(name, chooser, right, wrong):
    assert right in BOTS[name]
    save(BOTS[name].replace(right, wrong))
    assert re.search(rf"{chooser} makes \d+ wrong", screen("bot.py", EARLY))


def test_of_two_choosers_the_other_is_named():
    shown = screen(save(source("one side") + "def ai_move(b): return think(b, O)"), LATE)
    assert "best_move passes" in shown
    assert "ai_move may also choose moves" in shown


def test_a_method_may_be_named():
    assert "Game.best_move passes" in screen(save(BOTS["self_board"]) + ":Game.best_move", LATE)


def test_the_side_is_the_one_that_the_game_plays():
    searches_for_x = BOTS["self_board"].replace('score_of(n, "O"))', 'score_of(n, "X"))')
    in_a_window = BOTS["tk_class"].replace('"O" + flat[n + 1:], "X"', '"X" + flat[n + 1:], "O"')
    for code in searches_for_x, in_a_window:
        assert re.match(r"As O, moving second, \S+ makes \d+ wrong", screen(save(code), EARLY))


def test_a_second_record_of_the_position_is_asked_for():
    code = SOUND["flag"].replace('board[j] == " "', 'board[j] == " " and used[j]')
    code += "used = [0] * 9\nwhile True:\n    used[int(input())] = 1\n    best_move([' '] * 9)"
    assert "reads used" in refusal("audit", save(code))


BUTTONS = """
from tkinter import *
from tkinter import messagebox
root = Tk()
keys = [Button(root, text="", command=lambda: answer(), relief=RAISED) for _ in range(9)]

def answer():
    keys[think([key["text"] for key in keys], O)].config(text=O)
    if winner([key.cget("text") for key in keys]):
        messagebox.showinfo("Over")
        for key in keys:
            key["text"] = ""
root.mainloop()
"""


def test_the_board_may_be_the_texts_of_buttons():
    code = source("one side", marks=("X", "O", "")).replace("def best_move", "# ") + BUTTONS
    assert "answer passes" in screen(save(code), EARLY)


def test_values_alone():
    report = audit(save(BOTS["values_only"]), EARLY)
    assert has(report, {"checked": "values", "wrong": 0, "failed": 0})
    assert "0 as a draw, and more as a win for X" in screen("bot.py", LATE)


def test_a_wrong_value():
    report = audit(save(BOTS["values_only"].replace(", (2, 4, 6)]", "]")), EARLY)
    assert report["wrong"] > 0
    for finding in report["findings"]:
        assert finding["move"] is None
        assert finding["gave"] / 10 != finding["value"]


def test_a_helpers_values_are_audited_where_it_is_named():
    shown = screen(save(BOTS["values_and_globals"]) + ":minimax", LATE)
    assert "no wrong value" in shown
    assert "more as a win for O" in shown


def test_a_hang_is_called_a_hang():
    code = "def best_move(board):\n    while True:\n        pass"
    message = refusal("audit --time-limit 0.1", save(code))
    assert "best_move hangs" in message
    assert re.search(r"bot.py, line [23]", message)


def test_the_adapter_has_the_files_own_names_and_works():
    code = source("one side").replace("def best_move(board)", "def best_move(board, secret)")
    code = code.replace("return think", "assert secret == 'word'; return think")
    adapter = refusal("audit", save(code)).partition("\n\n")[2]
    assert "return best_move(board=cells, secret=" in adapter
    save(code + adapter.replace("secret=mark", "secret='word'"))
    assert "passes" in screen("bot.py:audit_move", LATE)


def test_the_file_runs_as_python_would_run_it():
    os.mkdir("pack")
    save("", "pack/__init__.py")
    save(source("one side") + "print('loaded')", "pack/brain.py")
    code = (
        "from __future__ import annotations\nimport sys\nfrom .brain import think, O\n"
        "def choose(board: Undefined) -> Nor:\n"
        "    assert sys.argv == ['pack/bot.py']; print('┌─┐')\n    return think(board, O)\n"
    )
    assert has(audit(save(code, "pack/bot.py"), LATE), {"wrong": 0, "failed": 0})


@pytest.mark.skipif(os.name != "posix", reason="it lays an environment out as POSIX does")
def test_the_users_own_python_is_taken_where_it_has_what_ours_lacks(monkeypatch, tmp_path):
    save(
        "import only_theirs\n" + source("one side").replace("(board, O)", "(board, only_theirs.O)")
    )
    assert "install only_theirs" in refusal("audit bot.py")
    venv.create(tmp_path / "theirs", symlinks=True)
    [packages] = tmp_path.glob("theirs/lib/*/site-packages")
    (packages / "only_theirs.py").write_text("O = 'O'")
    monkeypatch.setenv("VIRTUAL_ENV", str(tmp_path / "theirs"))
    assert has(audit("bot.py", LATE), {"wrong": 0, "failed": 0})


def test_a_depth_limit_is_named_only_where_the_search_stops():
    assert faults(audit(save(source("from 1", limit=2)), EARLY)) == ["depth-limit"]


def test_what_a_games_sibling_prints_stays_out_of_the_results():
    save("import sys\ndef tell(): sys.stdout.write('noise')", "noisy_sibling.py")
    game = (CASES.parent.parent / "docs/games/halving.py").read_text(encoding="utf-8")
    game = game.replace("number, player =", "noisy_sibling.tell(); number, player =")
    save("import noisy_sibling\n" + game)
    assert out("value -q --game bot.py") == "1\n"
    assert "install absent" in refusal("value --game", save("import absent"))
