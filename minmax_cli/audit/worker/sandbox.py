"""Stop the user's program from changing any file outside the worker's scratch folder.

The *worker* is the process that runs the program, and its *scratch folder* is a temporary folder.
The program may do what it likes in the scratch folder, which holds a copy of the user's project
(see `project.py`). Three guards protect the files outside the scratch folder:

1. open() for writing is redirected to a private copy of the file, so a program that keeps a log
   in the user's home folder still works.
2. A hook rejects any other change that Python code makes, and any attempt to start another program.
   Python calls the hook (`sys.addaudithook`) with an *event* before each such action.
3. On Linux, the kernel rejects writes by compiled libraries too. See `landlock.py`.

Many games call `os.system` just to clear the screen. So that function and a few like it do nothing,
instead of being rejected.

The guards are for accidents. They do not make it safe to run a malicious program.
"""

import builtins
import io
import os
import re
import shutil
import subprocess
import sys
import tempfile
from typing import Any

from minmax_cli.audit.worker.landlock import allow_writes_only_in
from minmax_cli.errors import InputError
from minmax_cli.text import excerpt

WRITE_FLAGS = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND

# The next two tables list the events that change a file. Each event maps to the positions of the
# paths among its arguments.

# These events follow a symbolic link, and change the file that it leads to.
EVENTS_THAT_FOLLOW_LINKS = {
    "os.chmod": [0],
    "os.chown": [0],
    "os.link": [0, 1],
    "os.removexattr": [0],
    "os.setxattr": [0],
    "os.truncate": [0],
    "os.utime": [0],
    "shutil.rmtree": [0],
    "_winapi.CopyFile2": [1],
}
# These events do not follow a link. They create, remove or rename the entry at the path itself.
EVENTS_THAT_CHANGE_ENTRIES = {
    "os.mkdir": [0],
    "os.remove": [0],
    "os.rename": [0, 1],
    "os.rmdir": [0],
    "os.symlink": [1],
}
EVENTS_THAT_START_A_PROGRAM = {
    "os.exec", "os.posix_spawn", "os.spawn", "os.startfile", "os.system", "subprocess.Popen",
}  # fmt: skip

# These commands only change the terminal.
TERMINAL_COMMAND_NAME = r"(clear|cls|color|title|pause)\b"
# Matches one of those commands, such as "color 0a", or an empty command. Any punctuation is skipped
# first, because the command may be a list: "['clear']".
TERMINAL_COMMAND = re.compile(rf"\W*($|{TERMINAL_COMMAND_NAME})")


def reject_if_blocked(error: BaseException | None, blocked_actions: list[str]) -> None:
    """Raise InputError if the sandbox may be the reason why a call of the program failed.

    `error` is what the call raised, and `blocked_actions` is what was blocked during the call.
    """
    if blocked_actions or isinstance(error, PermissionError):
        action = blocked_actions[0] if blocked_actions else "change a file outside its folder"
        raise InputError(
            f"The program tried to {action}, which the audit does not allow.\n"
            "To run it with no restrictions, audit it with --command."
        )


class Sandbox:
    """The guards around one scratch folder, and a record of what they blocked."""

    def __init__(self, scratch_folder: str) -> None:
        self._scratch_folder = os.path.realpath(scratch_folder)
        self._real_open = io.open
        #: The private copy of each outside file that the program has opened for writing.
        self._private_copies: dict[str, str] = {}
        #: What the program was not allowed to do, such as "change '/home/ann/scores.txt'".
        self.blocked_actions: list[str] = []

    def install(self) -> None:
        """Turn the guards on for the rest of this process.

        Call this before starting a thread, because the kernel's guard does not cover threads that
        already exist.
        """
        # The usual folder for temporary files is outside, so the program gets one that is inside.
        tempfile.tempdir = os.environ["TMPDIR"] = tempfile.mkdtemp(dir=self._scratch_folder)
        # We assign through `vars`, because the type checker rejects an assignment to a function.
        vars(builtins)["open"] = vars(io)["open"] = self._make_redirecting_open()
        if sys.version_info < (3, 11):
            # The old pathlib keeps the open() that it saw when it was imported. Forget the module,
            # so that the program imports it afresh and it sees our open().
            sys.modules.pop("pathlib", None)
        self._skip_commands()
        allow_writes_only_in(self._scratch_folder)
        sys.addaudithook(self._check_event)

    def _make_redirecting_open(self) -> Any:
        """Return a replacement for open() that sends writes to private copies of outside files."""

        def redirecting_open(file: Any, mode: str = "r", *more: Any, **named: Any) -> Any:
            is_writing = any(letter in mode for letter in "wax+")
            return self._real_open(self._redirect(file, is_writing), mode, *more, **named)

        # A class may store open() as an attribute. An ordinary function would then become a method
        # and be passed `self`, which the built-in open() never is. `staticmethod` prevents that.
        return staticmethod(redirecting_open)

    def _redirect(self, path: Any, is_writing: bool) -> Any:
        """Return the path to open: the file's private copy if it has one or needs one."""
        if self._may_change(path):
            return path
        real_path = os.path.realpath(os.fsdecode(path))
        if is_writing and real_path not in self._private_copies and not os.path.isdir(real_path):
            copy = os.path.join(tempfile.mkdtemp(dir=self._scratch_folder), "copy")
            if os.path.isfile(real_path):
                shutil.copyfile(real_path, copy)
            self._private_copies[real_path] = copy
        return self._private_copies.get(real_path, path)

    def _skip_commands(self) -> None:
        """Make `os.system` and similar functions do nothing.

        A command that only changes the terminal is simply ignored. Any other command is recorded as
        blocked, so that we can explain a later failure.
        """

        def skip(command: object = "", *_more: object, **_named: object) -> int:
            if not TERMINAL_COMMAND.match(str(command)):
                self.blocked_actions.append("start another program")
            return 0

        def skip_run(command: object = "", *_more: object, **_named: object) -> object:
            return subprocess.CompletedProcess("", returncode=skip(command), stdout="", stderr="")

        vars(os)["system"] = vars(os)["startfile"] = vars(subprocess)["call"] = skip
        vars(subprocess)["run"] = skip_run

    def _check_event(self, event: str, arguments: tuple[Any, ...]) -> None:
        """Raise PermissionError if the event would start a program or change an outside file."""
        if event == "open":
            # The arguments of this event are the path, the mode and the flags.
            path, flags = arguments[0], arguments[2]
            if flags & WRITE_FLAGS:
                self._block_if_protected(path)
        elif event == "sqlite3.connect":
            database = os.fsdecode(arguments[0])
            # The database may be given as a URI, such as "file:scores.db?mode=ro".
            is_read_only = "mode=ro" in database
            if not is_read_only:
                self._block_if_protected(database.removeprefix("file:").partition("?")[0])
        elif event in EVENTS_THAT_FOLLOW_LINKS:
            for position in EVENTS_THAT_FOLLOW_LINKS[event]:
                self._block_if_protected(arguments[position])
        elif event in EVENTS_THAT_CHANGE_ENTRIES:
            for position in EVENTS_THAT_CHANGE_ENTRIES[event]:
                self._block_if_protected(arguments[position], follow_link=False)
        elif event in EVENTS_THAT_START_A_PROGRAM:
            self._block("start another program")

    def _block_if_protected(self, path: Any, follow_link: bool = True) -> None:
        if not self._may_change(path, follow_link):
            self._block(f"change {excerpt(os.fsdecode(path), 80)}")

    def _block(self, action: str) -> None:
        self.blocked_actions.append(action)
        raise PermissionError(f"an audited program may not {action}")

    def _may_change(self, path: Any, follow_link: bool = True) -> bool:
        """Check whether the program may change a path: it is in the scratch folder, or harmless."""
        # A number stands for a file that is already open, so it gives no new access.
        is_open_descriptor = isinstance(path, int)
        if is_open_descriptor or os.fsdecode(path) == os.devnull:
            return True
        name: str = os.fsdecode(path)
        if not follow_link and os.path.islink(name):
            # The change is to the link itself, so we test the folder that holds the link.
            name = os.path.dirname(name)
        return os.path.realpath(name).startswith(self._scratch_folder + os.sep)
