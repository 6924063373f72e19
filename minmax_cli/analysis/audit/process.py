"""A user's program in a process of its own, where nothing that it does can break the audit."""

import os
import shutil
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from math import inf
from queue import Empty, SimpleQueue
from time import monotonic

from minmax_cli.core.errors import InputError
from minmax_cli.core.text import escaped, excerpt

LONGEST_REPLY = 1 << 20  # bytes
KEPT_ERRORS = 2000  # bytes, from the end of its standard error


class ProgramError(Exception):
    """The program gave no legal move. The message says what it did."""


class NoAnswerError(ProgramError):
    pass


class Process:
    """It is started when first asked, and again after it has died or been stopped."""

    def __init__(self, command: Sequence[str], is_reply: Callable[[str], bool]) -> None:
        self._command, self._is_reply = command, is_reply
        self._child: subprocess.Popen[bytes] | None = None

    @property
    def running(self) -> bool:
        return self._child is not None

    def ask(self, line: str, seconds: float, waiting: Callable[[], None] = lambda: None) -> str:
        if not self._child:
            self._start()
        self._questions.put(line)
        deadline, reply = monotonic() + (seconds or inf), None
        while reply is None:
            try:  # in slices, since a long wait is deaf to Ctrl-C on Windows
                reply = self._replies.get(timeout=min(max(deadline - monotonic(), 0), 0.2))
            except Empty:
                waiting()
                if monotonic() >= deadline:
                    self.stop()
                    raise NoAnswerError(f"no answer within {seconds:g} s") from None
        if not reply:
            raise ProgramError(self._last_words())
        return reply

    def stop(self) -> None:
        """End it, and whatever it has started."""
        if child := self._child:
            self._child = None
            with suppress(OSError):
                if sys.platform == "win32":
                    subprocess.run(
                        ["taskkill", "/F", "/T", "/PID", str(child.pid)], capture_output=True
                    )
                else:
                    os.killpg(child.pid, signal.SIGKILL)
            child.kill()
            child.wait()
            self._questions.put(None)

    def _start(self) -> None:
        pipe = subprocess.PIPE
        environment = os.environ | {"PYTHONUNBUFFERED": "1", "PYTHONIOENCODING": "utf-8"}
        program, *arguments = self._command
        try:
            self._child = subprocess.Popen(
                [shutil.which(program) or program, *arguments],  # as a shell would find it
                stdin=pipe, stdout=pipe, stderr=pipe, env=environment, start_new_session=True,
            )  # fmt: skip
        except OSError as error:
            raise InputError(
                f"Cannot start {excerpt(self._command[0], 80)}: {error.strerror}.\n"
                'Give the whole command in quotes, such as "node bot.js" or "./bot".'
            ) from None
        self._questions: SimpleQueue[str | None] = SimpleQueue()
        self._replies: SimpleQueue[str] = SimpleQueue()
        ends = self._child, self._questions, self._replies
        threading.Thread(target=self._converse, args=ends, daemon=True).start()
        self._errors = bytearray()
        self._listener = threading.Thread(target=_keep_the_end, args=(self._child, self._errors))
        self._listener.daemon = True
        self._listener.start()

    def _converse(
        self,
        child: "subprocess.Popen[bytes]",
        questions: "SimpleQueue[str | None]",
        replies: "SimpleQueue[str]",
    ) -> None:
        """In a thread, since either pipe may block. An empty reply means that it has ended."""
        assert child.stdin and child.stdout
        with suppress(OSError), child.stdin, child.stdout:
            while (question := questions.get()) is not None:
                child.stdin.write(question.encode() + b"\n")
                child.stdin.flush()
                while line := child.stdout.readline(LONGEST_REPLY):
                    if self._is_reply(reply := line.decode(errors="replace").strip()):
                        replies.put(reply)
                        break
                else:
                    break
        replies.put("")

    def _last_words(self) -> str:
        assert self._child
        with suppress(subprocess.TimeoutExpired):
            self._child.wait(1)
        code = self._child.returncode
        self._listener.join(0.5)
        lines = self._errors.decode(errors="replace").strip().splitlines()
        self.stop()
        said = next((line for line in reversed(lines) if "rror" in line), "".join(lines[-1:]))
        return f"it ended with exit code {code}" + (
            f": {escaped(said.strip()[:150])}" if said else ""
        )


def _keep_the_end(child: "subprocess.Popen[bytes]", errors: bytearray) -> None:
    assert child.stderr
    with suppress(OSError), child.stderr:
        while chunk := os.read(child.stderr.fileno(), 1 << 16):
            errors[:] = (errors + chunk)[-KEPT_ERRORS:]
