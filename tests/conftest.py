import pytest


@pytest.fixture(autouse=True)
def plain_terminal(monkeypatch):
    """Every test starts at 80 columns, whatever the shell that ran it asks for."""
    for name in "FORCE_COLOR", "NO_COLOR", "TTY_COMPATIBLE", "PYTHONIOENCODING", "COLORTERM":
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("TERM", "xterm-256color")
