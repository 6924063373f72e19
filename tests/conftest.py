import os
import shutil
import tempfile

import pytest

from minmax_cli.engine import clock
from minmax_cli.ui import shell
from tests.terminals import Terminal, Tmux


@pytest.fixture(autouse=True)
def plain_terminal(monkeypatch):
    """Every test starts at 80 columns, whatever the shell that ran it asks for."""
    for name in "FORCE_COLOR", "NO_COLOR", "TTY_COMPATIBLE", "PYTHONIOENCODING", "COLORTERM":
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("TERM", "xterm-256color")


@pytest.fixture
def posix_shell(monkeypatch):
    """Suggested commands are quoted as the manual shows them, on any system."""
    monkeypatch.setattr(shell, "on_windows", lambda: False)


@pytest.fixture
def pseudo_terminal():
    opened = []
    yield lambda line, **env: opened.append(Terminal(line, **env)) or opened[-1]
    for each in opened:
        each.child.kill()
        each.child.wait()
        os.close(each.master)
        os.close(each.slave)


@pytest.fixture
def tmux():
    if not shutil.which("tmux"):
        pytest.skip("tmux is not installed")
    opened = []
    with tempfile.TemporaryDirectory() as folder:  # a socket's path has to be short
        yield lambda line: opened.append(Tmux(f"{folder}/{len(opened)}", line)) or opened[-1]
        for each in opened:
            each.do("kill-server")


@pytest.fixture
def nodes_for_seconds(monkeypatch):
    """Each node takes a second, so that a time limit falls at the same node on any machine."""
    now, tick = [0], clock.Clock.tick

    def slow_tick(self):
        now[0] += 1
        tick(self)

    monkeypatch.setattr(clock.Clock, "tick", slow_tick)
    monkeypatch.setattr(clock, "monotonic", lambda: now[0])
