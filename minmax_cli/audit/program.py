"""A user's program, in a process of its own, where nothing that it does can break the audit."""

import os
import re
import shutil
import signal
import subprocess
import sys
import threading
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from math import inf
from queue import Empty, SimpleQueue
from time import monotonic
from typing import IO, cast

from minmax_cli.engine.notation import AnyNotation
from minmax_cli.errors import InputError
from minmax_cli.game import AnyMove, AnyState
from minmax_cli.text import escaped, excerpt

LONGEST_REPLY = 1 << 20  # bytes
KEPT_LINES = 30  # from the end of its standard error


class ProgramError(Exception):
    """The program gave no legal move. The message says what it did."""


class NoAnswerError(ProgramError):
    pass


def cannot_start(program: str, cause: str) -> InputError:
    remedy = 'Give the whole command in quotes, such as "node bot.js" or "./bot".'
    return InputError(f"Cannot start {excerpt(program, 80)}: {cause}.\n{remedy}")


class Process:
    """It is started when first asked, and again after it has died or been stopped."""

    def __init__(self, command: Sequence[str], is_reply: Callable[[str], bool]) -> None:
        self._command, self._is_reply = command, is_reply
        self._child: subprocess.Popen[bytes] | None = None

    @property
    def running(self) -> bool:
        return self._child is not None

    def ask(self, line: str, seconds: float) -> str:
        child = self._child = self._child or self._start()
        self._questions.put(line)
        deadline, reply = monotonic() + (seconds or inf), None
        while reply is None:
            try:  # in slices, since a long wait is deaf to Ctrl-C on Windows
                reply = self._replies.get(timeout=min(max(deadline - monotonic(), 0), 0.2))
            except Empty:
                if monotonic() >= deadline:
                    self.stop()
                    raise NoAnswerError(f"no answer within {seconds:g} s") from None
        if not reply:
            raise ProgramError(self._last_words(child))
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

    def _start(self) -> "subprocess.Popen[bytes]":
        pipe = subprocess.PIPE
        environment = os.environ | {"PYTHONUNBUFFERED": "1", "PYTHONIOENCODING": "utf-8"}
        program, *arguments = self._command
        try:
            child = subprocess.Popen(
                [shutil.which(program) or program, *arguments],  # as a shell would find it
                stdin=pipe, stdout=pipe, stderr=pipe, env=environment, start_new_session=True,
            )  # fmt: skip
        except OSError as error:
            raise cannot_start(program, str(error.strerror)) from None
        self._questions: SimpleQueue[str | None] = SimpleQueue()
        self._replies: SimpleQueue[str] = SimpleQueue()
        ends = child, self._questions, self._replies
        threading.Thread(target=self._converse, args=ends, daemon=True).start()
        self._errors: deque[bytes] = deque(maxlen=KEPT_LINES)
        lines = iter(partial(cast(IO[bytes], child.stderr).readline, 1000), b"")
        self._listener = threading.Thread(target=self._errors.extend, args=[lines], daemon=True)
        self._listener.start()
        return child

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

    def _last_words(self, child: "subprocess.Popen[bytes]") -> str:
        with suppress(subprocess.TimeoutExpired):
            child.wait(1)
        ending = f"it ended with exit code {child.returncode}"
        self.stop()
        self._listener.join(0.5)
        lines = [line.decode(errors="replace").strip() for line in list(self._errors)]
        said = next((line for line in reversed(lines) if "rror" in line), "".join(lines[-1:]))
        return f"{ending}: {escaped(said[:150])}" if said else ending


class Program(ABC):
    """What is audited: a command, or a function in a Python file."""

    name: str
    process: Process
    seconds: float  # for each answer
    gives_values = False

    @abstractmethod
    def move(self, state: AnyState) -> AnyMove:
        """Its move. Otherwise raise ProgramError."""

    def value(self, state: AnyState) -> tuple[float, int]:
        """Where it `gives_values`, its number and whom that favours."""
        raise NotImplementedError


class Command(Program):
    """A program in any language: we write it a position on a line, and it answers with a move."""

    def __init__(self, words: Sequence[str], notation: AnyNotation, seconds: float, first: int):
        """Its numbers count from `first`."""
        self.name = escaped(" ".join(words))
        self.process = Process(words, self._is_reply)
        self._notation, self.seconds, self._first = notation, seconds, first
        self._names: dict[str, AnyMove] = {}

    def move(self, state: AnyState) -> AnyMove:
        notation, game = self._notation, self._notation.game
        moves: Sequence[AnyMove] = game.moves(state)
        self._names = {notation.move(move): move for move in moves}
        position = notation.position(state).replace("\n", "/")
        reply = self.process.ask(f"{position} {notation.player(game.turn(state))}", self.seconds)
        is_number = re.fullmatch("[0-9]{1,9}", reply) is not None
        if reply == "0" and self._first and reply not in self._names:
            raise InputError(
                "The program answered 0, and moves are numbered from 1.\n"
                "If it counts from 0, add --zero-based."
            )
        try:
            if is_number and not notation.names_moves:
                reply = str(int(reply) + 1 - self._first)
            move: AnyMove = notation.read_move(state, reply)
            return move
        except InputError:
            counts_moves = is_number and not notation.grid(state)
            if counts_moves and notation.names_moves and 0 <= int(reply) - self._first < len(moves):
                return moves[int(reply) - self._first]
            raise ProgramError(f"illegal move: it answered {excerpt(reply)}") from None

    def _is_reply(self, line: str) -> bool:
        """Any other line is taken for the program's own chatter."""
        return (
            line in self._names
            or re.fullmatch(r"[^\s=]*[^\s.:=]|\W?\d+\W+\d+\W?", line) is not None
        )
