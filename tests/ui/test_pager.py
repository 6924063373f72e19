"""A tall tree opens in the user's pager, and is printed if the pager fails."""

import shutil
import signal
import subprocess

import pytest

pytestmark = pytest.mark.slow
needs_less = pytest.mark.skipif(not shutil.which("less"), reason="less is not installed")

HUGE_TREE = "tree --levels all --layout outline"
LESS_PROMPT = "(q quits)"


@pytest.fixture(autouse=True)
def no_pager_settings(monkeypatch):
    for name in "PAGER", "LESS", "LESSCHARSET":
        monkeypatch.delenv(name, raising=False)


@needs_less
def test_the_pager_may_be_a_pipeline_and_ctrl_c_does_not_end_it(tmux, monkeypatch):
    monkeypatch.setenv("PAGER", "sed 's/minmax line/CHANGED LINE/' | less")
    terminal = tmux("tree --levels 4 --layout outline")
    assert "CHANGED LINE" in terminal.expect(LESS_PROMPT)
    terminal.press("C-c")
    # `less` may drop a key that arrives while it is handling Ctrl-C.
    terminal.expect("SUMMARY OF LESS COMMANDS", keep_pressing="h")
    terminal.press("q", "q")
    assert "failed" not in terminal.expect("exit ")


@pytest.mark.parametrize("pager", ["false", "no-such-pager", "cat >/dev/null; exit 1", "less '"])
@pytest.mark.parametrize("levels", [3, 6])  # The larger tree does not fit in a pipe's buffer.
def test_the_whole_tree_is_printed_if_the_pager_fails(pseudo_terminal, pager, levels):
    line = f"tree X........ --levels {levels} --layout outline"
    expected = pseudo_terminal(f"{line} --no-pager", NO_COLOR="1").read_until_exit()
    terminal = pseudo_terminal(line, PAGER=pager, NO_COLOR="1")
    terminal.expect("failed, so the tree is printed without it.\r\n")
    assert terminal.read_until_exit() == expected
    assert terminal.child.returncode == 0


def test_quitting_the_pager_early_prints_nothing_more(pseudo_terminal):
    terminal = pseudo_terminal(HUGE_TREE, PAGER="head -n 2")
    assert len(terminal.read_until_exit().splitlines()) == 2
    assert terminal.child.returncode == 0


@needs_less
@pytest.mark.parametrize(("name", "value"), [("LESS", "+Gg"), ("LC_ALL", "C")])
def test_less_shows_colours_and_lines_whatever_its_settings(tmux, monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    screen = tmux("tree --layout outline").expect(LESS_PROMPT)
    assert "├" in screen
    assert "ESC" not in screen


@needs_less
@pytest.mark.parametrize("pager", ["less", "cat | less"])
@pytest.mark.parametrize("line", ["tree --layout outline", HUGE_TREE])
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_leaves_no_pager_running(pseudo_terminal, pager, line, name):
    terminal = pseudo_terminal(line, PAGER=pager)
    terminal.expect(LESS_PROMPT)
    number = getattr(signal, name)
    terminal.child.send_signal(number)
    terminal.read_until_exit()
    assert terminal.child.returncode == -number
    # The pager would be in the process group that the command leads.
    groups = subprocess.check_output(["ps", "-A", "-o", "pgid="], text=True).split()
    assert str(terminal.child.pid) not in groups
    assert terminal.is_as_it_was
