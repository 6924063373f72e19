"""Keep a user's program from changing any file.

What it writes goes to a copy in a scratch folder, where it also reads it back. What it renames or
removes stays as it is. An audit hook then refuses whatever goes round these stand-ins.
"""

import builtins
import hashlib
import io
import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND
DO_NOTHING = (
    "remove", "unlink", "rename", "replace", "rmdir", "mkdir", "link", "symlink", "mkfifo", "mknod",
    "chmod", "chown", "utime", "truncate", "setxattr", "removexattr", "system", "startfile",
)  # fmt: skip
REFUSED = {f"os.{name}" for name in (*DO_NOTHING, "exec", "spawn", "posix_spawn")}
REFUSED |= {"subprocess.Popen", "_winapi.CopyFile2"}


class ScratchDisk:
    def __init__(self, folder: str) -> None:
        self._folder = os.path.realpath(folder) + os.sep
        self._copies: dict[str, str] = {}
        self._really_open = io.open

    def install(self) -> None:
        vars(builtins)["open"] = vars(io)["open"] = partial(self._open, io.open)
        vars(os)["open"] = partial(self._open_descriptor, os.open)
        for name in DO_NOTHING:
            vars(os)[name] = partial(_do_nothing, 0)
        vars(shutil)["rmtree"] = vars(subprocess)["call"] = partial(_do_nothing, 0)
        vars(subprocess)["run"] = partial(_do_nothing, subprocess.CompletedProcess("", 0, "", ""))
        with suppress(ImportError):
            import sqlite3

            vars(sqlite3)["connect"] = partial(self._connect, sqlite3.connect)
        # These write from C, where no hook sees it. `shelve` does without them.
        sys.modules.update(dict.fromkeys(["_dbm", "_gdbm"]))  # type: ignore[arg-type]
        if sys.version_info < (3, 11):  # where it keeps the functions that it first saw
            sys.modules.pop("pathlib", None)
        sys.addaudithook(self._refuse_a_change)

    def _open(
        self, really: Callable[..., Any], file: Any, mode: str = "r", *more: Any, **named: Any
    ) -> Any:
        return really(self._in_scratch(file, bool(set(mode) & set("wax+"))), mode, *more, **named)

    def _open_descriptor(
        self, really: Callable[..., int], path: Any, flags: int, *more: Any, **named: Any
    ) -> int:
        return really(self._in_scratch(path, bool(flags & WRITING)), flags, *more, **named)

    def _connect(self, really: Callable[..., Any], database: Any, *more: Any, **named: Any) -> Any:
        path = os.fsdecode(database).removeprefix("file:").partition("?")[0]
        is_a_file = path not in ("", ":memory:")
        return really(self._in_scratch(path, True) if is_a_file else path, *more, **named)

    def _in_scratch(self, path: Any, is_written: bool) -> Any:
        if self._is_harmless(path):
            return path
        real = os.path.realpath(os.fsdecode(path))
        if is_written and real not in self._copies and not os.path.isdir(real):
            copy = self._folder + hashlib.sha256(os.fsencode(real)).hexdigest()
            if os.path.isfile(real):
                with self._really_open(real, "rb") as old, self._really_open(copy, "wb") as new:
                    shutil.copyfileobj(old, new)
            self._copies[real] = copy
        return self._copies.get(real, path)

    def _is_harmless(self, path: Any) -> bool:
        if isinstance(path, int) or os.fsdecode(path) == os.devnull:
            return True
        return os.path.realpath(os.fsdecode(path)).startswith(self._folder)

    def _refuse_a_change(self, event: str, arguments: tuple[Any, ...]) -> None:
        opens_to_write = (
            event == "open" and arguments[2] & WRITING and not os.path.isdir(arguments[0])
        )
        connects = event == "sqlite3.connect" and arguments[0] not in ("", ":memory:")
        changes_a_file = (opens_to_write or connects) and not self._is_harmless(arguments[0])
        if changes_a_file or event in REFUSED:
            raise PermissionError(f"an audit allows no {event} that could change a file")


def _do_nothing(result: object, *_arguments: object, **_options: object) -> object:
    return result
