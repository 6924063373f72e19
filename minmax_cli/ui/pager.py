"""Show text that is taller than the terminal in the user's pager, as `git log` does.

The command `minmax tree` calls `paged` when it prints to a terminal. $PAGER is a shell command, so
it may be a pipeline such as `sed s/a/b/ | less`. Without $PAGER we use `less`. If the pager fails,
the text is printed to standard output, so it is never lost.
"""

import codecs
import io
import os
import re
import shutil
import signal
import subprocess
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import chain
from typing import TextIO, cast

from minmax_cli.text import excerpt
from minmax_cli.ui import output, shell
from minmax_cli.ui.output import note, progress, stdout
from minmax_cli.ui.signals import always_clean_up

# A program and its options, with no pipe, quote or variable in them, such as `less -S`.
SIMPLE_COMMAND = r"[\w ./+-]+"
# The characters that have a special meaning in a prompt of `less`.
LESS_PROMPT_SYNTAX = r"[?:.%\\]"


@contextmanager
def paged(
    pieces: Iterator[str], prompt: Callable[[], str]
) -> Iterator[tuple[Iterator[str], TextIO]]:
    """Choose where to write some text: to a pager if it is tall, or else to standard output.

    `pieces` yields the text a part at a time. This function has to use up some of the pieces to
    measure the text, so it gives the `with` block a new iterator over all the pieces. The block
    also gets the stream to write to.

    Writing raises BrokenPipeError once the user has quit the pager. `prompt` returns a line that
    `less` shows at the bottom of every page.
    """
    first_pieces, is_tall = _take_one_screen(pieces)
    pieces = chain(first_pieces, pieces)
    command = _pager_command()
    if not is_tall or not command:
        yield pieces, stdout()
        return
    # Our progress line would be written over the pager's screen, so it is turned off.
    with progress.silenced():
        pager = Pager(command, _pager_environment(prompt()))
        with always_clean_up(pager.terminate):
            try:
                yield pieces, cast(TextIO, pager)
            finally:
                pager.finish()


def _take_one_screen(pieces: Iterator[str]) -> tuple[list[str], bool]:
    """Take pieces until they fill the screen. Return them, and whether they did fill it."""
    taken = []
    free_lines = shutil.get_terminal_size().lines
    for piece in pieces:
        taken.append(piece)
        free_lines -= piece.count("\n")
        if free_lines <= 0:
            return taken, True
    return taken, False


def _pager_command() -> str:
    """Return the pager's command line, or "" if there is no pager."""
    if "PAGER" in os.environ:
        return os.environ["PAGER"].strip()
    return "less" if shutil.which("less") else ""


def _pager_environment(prompt: str) -> dict[str, str]:
    """Return our environment, with the settings that `less` needs to show a tree."""
    environment = dict(os.environ)
    # With a backslash in front, `less` shows a special character as it is.
    escaped_prompt = re.sub(LESS_PROMPT_SYNTAX, r"\\\g<0>", prompt)
    # -R shows colours, and -Ps sets the prompt, which ends at the $. The user's options come last.
    # They may include a start-up command such as +G, and `less` would read any options after that
    # as a part of the command.
    # If the user has no options, we use -FX as git does. `less` then quits if the text fits, and
    # leaves the text on the screen.
    users_options = environment.get("LESS", "-FX")
    environment["LESS"] = f"-R -Ps{escaped_prompt} (q quits)$ {users_options}"
    if codecs.lookup(stdout().encoding).name == "utf-8":
        # Under LC_ALL=C, Python still writes UTF-8, but `less` would show those bytes in hex.
        environment.setdefault("LESSCHARSET", "utf-8")
    return environment


class Pager(io.TextIOBase):
    """A text stream that writes to a running pager, or to standard output if the pager has failed.

    We learn of a failure only when the pager exits. So the stream keeps all the text that it has
    sent, and prints that text to standard output after a failure.
    """

    def __init__(self, command: str, environment: dict[str, str]) -> None:
        self._command = command
        self._process = subprocess.Popen(
            _shell_script(command),
            shell=True,
            stdin=subprocess.PIPE,
            env=environment,
            encoding=stdout().encoding,
            errors="backslashreplace",
        )
        self._pipe = cast(TextIO, self._process.stdin)
        self._sent: list[str] = []
        self._has_failed = False
        self._was_interrupted = False

    def write(self, text: str) -> int:
        """Send text to the pager. Raise BrokenPipeError if the user has quit the pager."""
        if self._has_failed:
            output.write(text)
            return len(text)
        self._sent.append(text)
        try:
            self._pipe.write(text)
            self._pipe.flush()
        except KeyboardInterrupt:
            self._was_interrupted = True
            raise
        except OSError:
            # The pager has closed its input, because it failed or because the user quit it.
            # `finish` tells which from the exit code, and prints the text after a failure.
            self.finish()
            if not self._has_failed:
                raise BrokenPipeError from None
        return len(text)

    def finish(self) -> None:
        """Wait until the pager exits. If it has failed, print the text that it was given."""
        if self._process.returncode is not None:
            return
        self._wait()
        # Some pagers exit with an error code after Ctrl-C, but the user has then chosen to quit.
        if self._process.returncode != 0 and not self._was_interrupted:
            self._has_failed = True
            note(f"The pager {excerpt(self._command)} failed, so the tree is printed without it.")
            output.write("".join(self._sent))

    def _wait(self) -> None:
        while self._process.returncode is None:
            try:
                with suppress(OSError):
                    self._pipe.close()
                self._process.wait()
            except KeyboardInterrupt:
                # `less` uses Ctrl-C as one of its keys and goes on running, so we go on waiting.
                self._was_interrupted = True

    def terminate(self) -> None:
        """End the pager if it is still running, and wait until it has given the terminal back."""
        if self._process.returncode is not None:
            return
        for pid in _process_and_descendants(self._process.pid):
            with suppress(OSError):
                os.kill(pid, signal.SIGTERM)
        # A signal handler calls this method, perhaps in the middle of Popen.wait. A second call to
        # Popen.wait would then deadlock, so we use os.waitpid.
        with suppress(OSError):
            os.waitpid(self._process.pid, 0)


def _shell_script(command: str) -> str:
    """Return the script that the shell runs to start the pager."""
    if shell.on_windows():
        return command
    if re.fullmatch(SIMPLE_COMMAND, command):
        # With `exec`, the pager replaces the shell, so no shell is left for a signal to end.
        return f"exec {command}"

    # For any other command, such as a pipeline, the shell keeps running. Ctrl-C would end that
    # shell at once, and we would exit while `less` still had the terminal. So we set *traps*, which
    # are the shell's signal handlers. A shell runs a trap only after its current command has ended.

    # The user's keys send INT and QUIT. The pager handles those, so the trap ":" does nothing.
    trap_keys = "trap : INT QUIT"
    # TERM is a request to stop, so its trap ends the shell.
    trap_stop = "trap exit TERM"
    return f"{trap_keys}\n{trap_stop}\n{command}"


def _process_and_descendants(pid: int) -> list[int]:
    """Return the id of a process, and the ids of all the processes below it.

    A pipeline shares our process group, so that it can read the keyboard. A signal to that group
    would reach us too, so we have to find the pipeline's processes and signal them one by one.
    """
    listing = ""
    with suppress(OSError):
        # Each line of the listing has the id of a process, and then the id of its parent.
        command = ["ps", "-A", "-o", "pid=", "-o", "ppid="]
        listing = subprocess.run(command, capture_output=True, text=True, check=False).stdout
    children: dict[int, list[int]] = {}
    for child, parent in re.findall(r"(\d+) +(\d+)", listing):
        children.setdefault(int(parent), []).append(int(child))

    found = [pid]
    for process in found:  # The loop also visits the processes that it appends.
        found += children.get(process, [])
    return found
