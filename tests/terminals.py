"""Two ways to run `minmax` in a terminal. The fixtures in `conftest.py` create them.

`Terminal` gives a test the raw bytes that the command writes, and its process, to send signals to.
`Tmux` gives a test the screen as the user would see it.
"""

import os
import select
import shlex
import signal
import struct
import subprocess
import time

import pytest

from tests.helpers import COMMAND


class Terminal:
    """A command that runs on a pseudo-terminal of 80x24."""

    def __init__(self, args, **env):
        self.termios = pytest.importorskip("termios")
        self.master, self.slave = os.openpty()
        self.resize(24, 80)
        self._original_modes = self.termios.tcgetattr(self.slave)
        self._unread = b""

        def start_as_a_shell_would():
            # Ctrl-Z can stop the command only if it has a process group of its own.
            os.setpgid(0, 0)
            for name in "SIGINT", "SIGTSTP", "SIGTERM", "SIGHUP":
                signal.signal(getattr(signal, name), signal.SIG_DFL)

        self.child = subprocess.Popen(
            [*COMMAND, *shlex.split(args)],
            env=os.environ | {"PYTHONIOENCODING": "utf-8"} | env,
            preexec_fn=start_as_a_shell_would,
            **dict.fromkeys(["stdin", "stdout", "stderr"], self.slave),
        )

    def resize(self, lines, columns):
        size = struct.pack("HHHH", lines, columns, 0, 0)
        pytest.importorskip("fcntl").ioctl(self.master, self.termios.TIOCSWINSZ, size)

    def type(self, keys):
        os.write(self.master, keys.encode())

    def expect(self, text):
        """Wait until the command writes the text, and return what it wrote before the text."""
        while text.encode() not in self._unread:
            assert select.select([self.master], [], [], 30)[0], self._unread[-2000:]
            self._unread += os.read(self.master, 1 << 16)
        before, _, self._unread = self._unread.partition(text.encode())
        return before.decode()

    def read_until_exit(self):
        """Wait for the command to exit, and return the output that `expect` has not consumed."""
        while True:
            has_exited = self.child.poll() is not None
            if select.select([self.master], [], [], 0.05)[0]:
                self._unread += os.read(self.master, 1 << 16)
            elif has_exited:
                return self._unread.decode()

    @property
    def is_as_it_was(self):
        """Whether the terminal's modes, such as echo, are the same as before the command ran."""
        return self.termios.tcgetattr(self.slave) == self._original_modes


class Tmux:
    """A command that runs in tmux at 80x24. When it ends, the screen shows "exit" and its code."""

    def __init__(self, socket, line):
        self._tmux = ["tmux", "-u", "-f", os.devnull, "-S", str(socket)]
        command = shlex.join(["env", "-u", "COLUMNS", "PYTHONIOENCODING=utf-8", *COMMAND])
        script = f"trap : INT; {command} {line}; echo exit $?; sh"
        self.do("new-session", "-d", "-x", "80", "-y", "24", script)

    def do(self, *words):
        """Run a tmux command, and return its output."""
        done = subprocess.run([*self._tmux, *words], capture_output=True, check=True)
        return done.stdout.decode()

    def press(self, *keys):
        self.do("send-keys", *keys)

    def expect(self, text, keep_pressing=None):
        """Wait until the screen shows the text, and return the whole screen.

        If `keep_pressing` names a key, that key is pressed before each look at the screen.
        """
        for _ in range(1500):
            if keep_pressing:
                self.press(keep_pressing)
            screen = self.do("capture-pane", "-p")
            if text in screen:
                return screen
            time.sleep(0.02)
        pytest.fail(f"{text!r} is not in:\n{screen}")
