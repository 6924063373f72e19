"""Run a child process, send it one line at a time, and read a one-line reply to each.

    process = Process(["node", "bot.js"], is_reply=lambda line: line != "")
    process.ask("X.O/.X./..O X", seconds=30)  # This returns a line such as "c2".

If the process ends or does not answer in time, `ask` raises ProgramError, and the next question
starts a new process. A *question* is a line that we send.
"""

import os
import shutil
import signal
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from math import inf
from queue import Empty, SimpleQueue
from time import monotonic

from minmax_cli.audit.program import NoAnswerError, ProgramError
from minmax_cli.errors import InputError
from minmax_cli.text import escaped, excerpt

MAX_REPLY_BYTES = 1 << 20
MAX_ERROR_LINE_BYTES = 1000
KEPT_ERROR_LINES = 30
# The most characters of the process's error output that one of our messages shows.
MAX_QUOTED_CHARACTERS = 150
# We wait for a reply in short steps, because on Windows Ctrl-C cannot interrupt one long wait.
WAIT_STEP_SECONDS = 0.2
# Most programs end as soon as their input does. We wait at most this long for a program to end.
MAX_FINISH_SECONDS = 10


def cannot_start_error(program: str, cause: str) -> InputError:
    return InputError(
        f"Cannot start {excerpt(program, 80)}: {cause}.\n"
        'Give the whole command in quotes, such as "node bot.js" or "./bot".'
    )


class Process:
    """A command that is started when it is first asked, and again after it has ended."""

    def __init__(self, command: Sequence[str], is_reply: Callable[[str], bool]) -> None:
        """`is_reply` tells an answer from any other line that the process prints."""
        self._command = command
        self._is_reply = is_reply
        self._child: _Child | None = None

    @property
    def is_running(self) -> bool:
        return self._child is not None

    def ask(self, line: str, seconds: float) -> str:
        """Send a line and return the reply. A limit of 0 seconds means no limit."""
        if self._child is None:
            self._child = _Child(self._command, self._is_reply)
        child = self._child
        child.questions.put(line)
        deadline = monotonic() + (seconds or inf)
        while True:
            try:
                reply = child.replies.get(timeout=WAIT_STEP_SECONDS)
                break
            except Empty:
                if monotonic() >= deadline:
                    self.stop()
                    raise NoAnswerError(f"no answer within {seconds:g} s") from None
        if reply is None:
            # The queue holds None in place of a reply when the process has ended.
            self._child = None
            raise ProgramError(child.describe_ending())
        return reply

    def finish(self) -> list[str]:
        """Close the input, let the process end, and return any replies that are left over.

        A leftover reply shows that the process answered some question twice.

        Some programs do not notice the end of their input, and go on printing replies for ever.
        That is harmless, so for such a program we return [].
        """
        child = self._child
        if child is None:
            return []
        child.questions.put(None)  # A question of None asks the process to end.
        # Wait for a reply of None, which says that the process has ended.
        with suppress(Empty):
            child.replies.get(timeout=MAX_FINISH_SECONDS)
        extra_replies = list(child.extra_replies)
        self.stop()
        return extra_replies

    def stop(self) -> None:
        child, self._child = self._child, None
        if child:
            child.kill()


class _Child:
    """A single run of the command. Threads read and write its pipes, since a pipe may block."""

    def __init__(self, command: Sequence[str], is_reply: Callable[[str], bool]) -> None:
        program, *arguments = command
        try:
            self._popen = subprocess.Popen(
                # `which` searches PATH as a shell would, which Windows does not do by itself.
                [shutil.which(program) or program, *arguments],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                # A Python child would otherwise hold its replies in a buffer, and might use another
                # encoding.
                env=os.environ | {"PYTHONUNBUFFERED": "1", "PYTHONIOENCODING": "utf-8"},
                # This gives the child its own process group, so `kill` can end its children too.
                start_new_session=True,
            )
        except OSError as error:
            raise cannot_start_error(program, str(error.strerror)) from None

        # A question of None asks the process to end. A reply of None says that it has ended.
        self.questions: SimpleQueue[str | None] = SimpleQueue()
        self.replies: SimpleQueue[str | None] = SimpleQueue()
        #: The replies that were still unread when the last question had been answered.
        self.extra_replies: list[str] = []
        self._is_reply = is_reply
        self._error_lines: deque[bytes] = deque(maxlen=KEPT_ERROR_LINES)
        self._error_reader = threading.Thread(target=self._read_errors, daemon=True)
        self._error_reader.start()
        threading.Thread(target=self._relay_questions, daemon=True).start()

    def _relay_questions(self) -> None:
        """Write each question to the process and queue its reply, until either side stops.

        Our side stops by queueing a question of None. The process stops by closing its output.
        """
        stdin, stdout = self._popen.stdin, self._popen.stdout
        assert stdin and stdout
        with suppress(OSError), stdin, stdout:
            asked = 0
            for question in iter(self.questions.get, None):
                asked += 1
                stdin.write(question.encode() + b"\n")
                stdin.flush()
                reply = self._read_reply()
                if reply is None:
                    break
                self.replies.put(reply)
            stdin.close()
            self._read_extra_replies(limit=asked)
        self.replies.put(None)

    def _read_extra_replies(self, limit: int) -> None:
        """Read the remaining replies into `extra_replies`. `limit` is the number of questions."""
        for reply in iter(self._read_reply, None):
            self.extra_replies.append(reply)
            if len(self.extra_replies) > limit:
                # There are more extra replies than there were questions. We take it that the
                # program has not noticed the end of its input, and would answer forever. Such
                # replies say nothing about the questions, so they are thrown away.
                self.extra_replies.clear()
                return

    def _read_reply(self) -> str | None:
        """Return the next line that is a reply, or None if the process has closed its output."""
        assert self._popen.stdout
        while line := self._popen.stdout.readline(MAX_REPLY_BYTES):
            text = line.decode(errors="replace").strip()
            if self._is_reply(text):
                return text
        return None

    def _read_errors(self) -> None:
        assert self._popen.stderr
        with self._popen.stderr as stderr:
            while line := stderr.readline(MAX_ERROR_LINE_BYTES):
                self._error_lines.append(line)

    def kill(self) -> None:
        """End the process, and every process that it has started."""
        pid = self._popen.pid
        with suppress(OSError):
            if sys.platform == "win32":
                subprocess.run(["taskkill", "/F", "/T", "/PID", str(pid)], capture_output=True)
            else:
                os.killpg(pid, signal.SIGKILL)
        self._popen.kill()
        self._popen.wait()
        # The thread that relays the questions may be waiting for one. This lets it end.
        self.questions.put(None)

    def describe_ending(self) -> str:
        """Clean up after a process that closed its output, and say how it ended."""
        try:
            ending = f"it ended with exit code {self._popen.wait(timeout=1)}"
        except subprocess.TimeoutExpired:
            ending = "it closed its standard output"
        self.kill()
        self._error_reader.join(timeout=0.5)

        # The lines are copied first, because the thread that reads them may still add more.
        lines = [line.decode(errors="replace").strip() for line in list(self._error_lines)]
        # In a stack trace, the last line that names an error says the most.
        lines_with_error = [line for line in lines if "error" in line.lower()]
        if lines_with_error:
            lines = lines_with_error
        if lines and lines[-1]:
            return f"{ending}: {escaped(lines[-1][:MAX_QUOTED_CHARACTERS])}"
        return ending
