"""What stands in for the person, the window, the clock and the disk during an audit."""

import builtins
import hashlib
import io
import os
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from importlib.util import find_spec
from types import ModuleType
from typing import Any

WINDOWING = {
    "tkinter", "Tkinter", "customtkinter", "ttkbootstrap", "turtle", "pygame", "pyglet", "arcade",
    "PyQt5", "PyQt6", "PySide2", "PySide6", "kivy", "wx", "PySimpleGUI", "graphics", "curses",
    "matplotlib", "playsound", "winsound", "streamlit",
}  # fmt: skip
# These only colour or lay out text, so they are stood in for where they are not installed.
DECORATIVE = {"colorama", "termcolor", "tabulate", "art", "pyfiglet", "PIL", "tqdm", "IPython"}
DIALOGUES = r"show(info|warning|error)|ask[a-z]+"
MOST_PROMPTS = 6

WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND
DO_NOTHING = (
    "remove", "unlink", "rename", "replace", "rmdir", "mkdir", "link", "symlink", "mkfifo", "mknod",
    "chmod", "chown", "utime", "truncate", "setxattr", "removexattr", "system", "startfile",
)  # fmt: skip
REFUSED = {f"os.{name}" for name in (*DO_NOTHING, "exec", "spawn", "posix_spawn")}
REFUSED |= {"subprocess.Popen", "_winapi.CopyFile2"}


class WantsAPerson(BaseException):
    """It is no Exception, since a loop that asks again would catch that."""


class Anything(type):
    def __getattr__(cls, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return Widget()


class Widget(metaclass=Anything):
    """It takes any call and does nothing, but keeps its text: some programs have no other board."""

    def __new__(cls, *_arguments: object, **options: object) -> "Widget":
        widget = super().__new__(cls)
        widget.__dict__["_options"] = {"text": options.get("value", "")} | options
        return widget

    def __init__(self, *_arguments: object, **_options: object) -> None:
        pass

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__") or (type(self) is not Widget and not _is_of_a_toolkit(name)):
            raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")
        return builtins.input if re.fullmatch(DIALOGUES, name) else Widget()

    def __call__(self, *_arguments: object, **options: object) -> "Widget":
        return Widget(**options)

    def __mro_entries__(self, _bases: object) -> tuple[type]:
        return (Widget,)

    def __getitem__(self, option: object) -> object:
        return self._options.get(option, Widget()) if isinstance(option, str) else Widget()

    def __setitem__(self, option: object, value: object) -> None:
        self._options[option] = value

    def __iter__(self) -> Iterator[object]:
        return iter(())

    def __index__(self) -> int:
        return 0

    def __add__(self, _other: object) -> "Widget":
        return self

    __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __or__ = __ror__ = __add__
    __truediv__ = __floordiv__ = __add__

    def config(self, *_arguments: object, **options: object) -> None:
        self._options.update(options)

    configure, cget = config, __getitem__

    def get(self, *_arguments: object) -> object:
        return self["text"]

    def set(self, text: object = "", *_arguments: object) -> None:
        self["text"] = text


def _is_of_a_toolkit(name: str) -> bool:
    """A subclass of a window has the toolkit's methods, but no board until it makes one."""
    return not re.search("board|cells|squares", name)


def _want_a_person(*_arguments: object, **_options: object) -> str:
    raise WantsAPerson("it asks for input()")


class StandInModule(ModuleType):
    def __getattr__(self, name: str) -> Any:
        return Widget().__getattr__(name)


class StandInFinder(MetaPathFinder, Loader):
    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        top = name.partition(".")[0]
        if top not in WINDOWING and top not in _ABSENT:
            return None
        return ModuleSpec(name, self, is_package=True)

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return StandInModule(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        pass


_ABSENT = {name for name in DECORATIVE if not find_spec(name)}


def install_stand_ins() -> None:
    sys.meta_path.insert(0, StandInFinder())
    vars(builtins)["input"] = _want_a_person
    vars(time)["sleep"] = lambda _seconds: None


@contextmanager
def answering_prompts() -> Iterator[None]:
    """A time in which a few prompts get the answer X, so that a person who is asked takes that."""
    answers = ["X"] * MOST_PROMPTS

    def answer(*_prompt: object, **_options: object) -> str:
        return answers.pop() if answers else _want_a_person()

    vars(builtins)["input"] = answer
    try:
        yield
    finally:
        vars(builtins)["input"] = _want_a_person


class ScratchDisk:
    """What a program writes goes to a copy, and what it renames or removes stays as it is.

    An audit hook then refuses whatever goes round these stand-ins.
    """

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
