"""`audit` finds how to call a program as people really write them."""

import os
import re
import sys
import venv

import pytest

from minmax_cli.analysis.audit import discovery
from minmax_cli.analysis.audit.process import KEPT_ERRORS, Process
from tests.helpers import CASES, has, out, refusal, run
from tests.programs import source
from tests.test_audit import LATE, audit, faults, save, scratch_folder  # noqa: F401

BOTS = {path.stem: path.read_text(encoding="utf-8") for path in sorted(CASES.glob("bots/*.txt"))}
EARLY = "X../.../..O"


def screen(*args):
    return " ".join(run("audit", *args).stdout.split())


@pytest.mark.parametrize("name", [name for name in BOTS if name != "values_only"])
def test_a_correct_program_is_taken_unaided(name):
    """Its first line says which side it plays."""
    sides = re.search(r"plays (X and O|X|O)\b", BOTS[name])
    shown = screen(save(BOTS[name]), EARLY)
    assert re.search(r"positions: 0 wrong, \d+ slow, 0 failed", shown)
    assert f"It plays {sides[1] if sides else 'O'}." in shown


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
    assert f"bot.py:{chooser} gives away value" in screen("bot.py", EARLY)


def test_of_two_choosers_the_other_is_named():
    shown = screen(save(source("one side") + "def ai_move(b): return think(b, O)"), LATE)
    assert "bot.py:best_move passes" in shown
    assert "ai_move may also choose moves" in shown


def test_a_method_may_be_named():
    assert "Game.best_move passes" in screen(save(BOTS["self_board"]) + ":Game.best_move", LATE)


def test_the_side_is_the_one_that_the_game_plays():
    searches_for_x = BOTS["self_board"].replace('score_of(n, "O"))', 'score_of(n, "X"))')
    assert "can be beaten. It plays O." in screen(save(searches_for_x))
    in_a_window = BOTS["tk_class"].replace('"O" + flat[n + 1:], "X"', '"X" + flat[n + 1:], "O"')
    assert "can be beaten. It plays O." in screen(save(in_a_window))


BUTTONS = """
from tkinter import *
from tkinter import messagebox
root = Tk()
keys = [Button(root, text="", relief=RAISED) for _ in range(9)]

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
    assert "bot.py:answer passes" in screen(save(code), EARLY)


def test_values_alone():
    report = audit(save(BOTS["values_only"]))
    assert has(report, {"checked": "values", "positions": 4520, "wrong": 0, "failed": 0})
    assert "a draw is 0, and more is a win for X" in screen("bot.py", LATE)


def test_values_are_tried_though_the_search_for_moves_took_all_the_time(monkeypatch):
    for name, seconds in ("SECONDS", 0), ("LEAST_SECONDS", 0), ("SECONDS_FOR_VALUES", 60):
        monkeypatch.setattr(discovery, name, seconds)
    assert "every value is right" in screen(save(BOTS["values_only"]), LATE)


def test_a_wrong_value():
    report = audit(save(BOTS["values_only"].replace(", (2, 4, 6)]", "]")), EARLY)
    assert report["wrong"] > 0
    for finding in report["findings"]:
        assert finding["move"] is None
        assert finding["gave"] / 10 != finding["value"]


def test_a_helpers_values_are_audited_where_it_is_named():
    shown = screen(save(BOTS["values_and_globals"]) + ":minimax", LATE)
    assert "every value is right" in shown
    assert "more is a win for O" in shown


def test_a_hang_is_called_a_hang(monkeypatch):
    monkeypatch.setattr(discovery, "LAST_PATIENCE", 0.1)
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
    assert "pip install only_theirs" in refusal("audit bot.py")
    venv.create(tmp_path / "theirs", symlinks=True)
    [packages] = tmp_path.glob("theirs/lib/*/site-packages")
    (packages / "only_theirs.py").write_text("O = 'O'")
    monkeypatch.setenv("VIRTUAL_ENV", str(tmp_path / "theirs"))
    assert has(audit("bot.py", LATE), {"wrong": 0, "failed": 0})


def test_the_first_fault_is_told_at_once_and_named_once():
    result = run("audit", save(source("from 1", limit=2)), EARLY)
    assert result.stderr.count("The first fault") == 1
    assert faults(audit("bot.py", EARLY)) == ["depth-limit"]


def test_only_the_end_of_a_commands_standard_error_is_kept():
    code = "import sys; input(); sys.stderr.write('.' * 5_000_000); print('ready'); input()"
    process = Process([sys.executable, "-c", code], bool)
    assert process.ask("", 30) == "ready"
    assert 0 < len(process._errors) <= KEPT_ERRORS
    process.stop()


def test_what_a_games_sibling_prints_stays_out_of_the_results():
    save("import sys\ndef tell(): sys.stdout.write('noise')", "noisy_sibling.py")
    game = (CASES.parent.parent / "docs/games/halving.py").read_text(encoding="utf-8")
    game = game.replace("number, player =", "noisy_sibling.tell(); number, player =")
    save("import noisy_sibling\n" + game)
    assert out("value -q --game bot.py") == "1\n"
    assert "pip install absent" in refusal("value --game", save("import absent"))
