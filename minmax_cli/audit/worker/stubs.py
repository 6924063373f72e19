"""Stubs for input(), time.sleep() and the libraries that open windows.

Nobody is there to type or click during an audit. The *worker*, which is the process that runs the
user's program, calls `install_stubs` once before it loads the user's file. After that,
`import tkinter` gives a module in which every name is a `StubWidget`, sleep() returns at once, and
input() raises `InputCalled`.
"""

import builtins
import re
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from importlib.util import find_spec
from types import ModuleType
from typing import Any

# These packages open windows or play sounds, so they are always replaced.
WINDOW_PACKAGES = {
    "tkinter", "Tkinter", "customtkinter", "ttkbootstrap", "turtle", "pygame", "pyglet", "arcade",
    "PyQt5", "PyQt6", "PySide2", "PySide6", "kivy", "wx", "PySimpleGUI", "graphics", "curses",
    "matplotlib", "playsound", "winsound", "streamlit",
}  # fmt: skip
# These packages only decorate the output, so they are replaced only if they are not installed.
DECORATION_PACKAGES = {
    "colorama", "termcolor", "tabulate", "art", "pyfiglet", "PIL", "tqdm", "IPython",
}  # fmt: skip

# Matches the functions that open a dialog box, such as showinfo and askyesno.
DIALOG_FUNCTION = re.compile(r"show(info|warning|error)|ask[a-z]+")
# Matches an attribute that probably holds the board, such as game_board.
BOARD_ATTRIBUTE = re.compile("board|cells|squares")

# `answering_prompts` gives up after this many prompts, because a program that rejects "X" may ask
# forever.
MAX_ANSWERED_PROMPTS = 6


def install_stubs() -> None:
    """Replace input(), sleep() and the listed packages, for the rest of this process."""
    not_installed = {name for name in DECORATION_PACKAGES if not find_spec(name)}
    sys.meta_path.insert(0, StubImporter(WINDOW_PACKAGES | not_installed))
    # We assign through `vars`, because the type checker rejects an assignment to a function.
    vars(builtins)["input"] = _raise_input_called
    vars(time)["sleep"] = lambda _seconds: None


class InputCalled(BaseException):
    """The program called input(), or opened a dialog box.

    This is not a subclass of `Exception`. Many programs ask again after `except Exception`, and
    such a loop would never end if it could catch this error.
    """


class StubWidgetType(type):
    """The metaclass that makes class attributes, such as `Qt.AlignCenter`, stubs too."""

    def __getattr__(cls, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return StubWidget()


class StubWidget(metaclass=StubWidgetType):
    """An object of a window library, which accepts any operation and does nothing.

    A stub does remember its *options*, which are the keywords in a call such as Button(text="X").
    That is because some programs keep their board only in the texts of their buttons.
    """

    def __new__(cls, *_arguments: object, **options: object) -> "StubWidget":
        # We store the options in __new__, because a user's subclass may never call our __init__.
        widget = super().__new__(cls)
        # A tkinter variable, such as StringVar(value="X"), keeps its value as the stub's text.
        widget.__dict__["_options"] = {"text": options.get("value", "")} | options
        return widget

    def __init__(self, *_arguments: object, **_options: object) -> None:
        pass

    def __getattr__(self, name: str) -> Any:
        """Return a stub for almost any name, since the real library might have defined the name."""
        # Python's own code looks up names such as `__wrapped__` to learn what an object is. A stub
        # would mislead that code.
        is_special_name = name.startswith("__")
        # In a user's subclass, such as `App(tkinter.Tk)`, `board` is the user's own attribute. If
        # the board has not been made yet, a stub would hide that fact.
        is_users_board = type(self) is not StubWidget and BOARD_ATTRIBUTE.search(name)
        if is_special_name or is_users_board:
            raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")
        if DIALOG_FUNCTION.fullmatch(name):
            # A dialog box waits for a person, so it is treated as a call of input().
            return builtins.input
        return StubWidget()

    def __call__(self, *_arguments: object, **options: object) -> "StubWidget":
        return StubWidget(**options)

    def __mro_entries__(self, _bases: object) -> tuple[type]:
        """Let a stub be a base class, as in `class App(tkinter.Tk)`."""
        return (StubWidget,)

    def __getitem__(self, option: object) -> object:
        if isinstance(option, str) and option in self._options:
            return self._options[option]
        return StubWidget()

    def __setitem__(self, option: object, value: object) -> None:
        self._options[option] = value

    def __iter__(self) -> Iterator[object]:
        """Let a loop such as `for child in window.winfo_children()` end at once."""
        return iter(())

    def __index__(self) -> int:
        """Let a stub be used as an integer, as in `range(window.winfo_width())`."""
        return 0

    def __add__(self, _other: object) -> "StubWidget":
        return self

    # Arithmetic on a stub, as in `screen.get_width() // 3`, gives the stub again.
    __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __or__ = __ror__ = __add__
    __truediv__ = __floordiv__ = __add__

    # These are tkinter's methods for reading and writing a widget's options, such as its text.

    def config(self, *_arguments: object, **options: object) -> None:
        self._options.update(options)

    configure = config
    cget = __getitem__

    def get(self, *_arguments: object) -> object:
        return self["text"]

    def set(self, text: object = "", *_arguments: object) -> None:
        self["text"] = text


class StubModule(ModuleType):
    """A module in which every name is a stub."""

    def __getattr__(self, name: str) -> Any:
        return StubWidget().__getattr__(name)


class StubImporter(MetaPathFinder, Loader):
    """An import hook that gives a `StubModule` for the listed packages and their submodules."""

    def __init__(self, packages: set[str]) -> None:
        self._packages = packages

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        if name.partition(".")[0] not in self._packages:
            return None
        return ModuleSpec(name, self, is_package=True)

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return StubModule(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        pass


@contextmanager
def answering_prompts() -> Iterator[None]:
    """Within the `with` block, answer the first few calls of input() with "X".

    This is for a program's set-up code, which often asks whether the person wants to be X or O.
    """
    answers = ["X"] * MAX_ANSWERED_PROMPTS

    def answer(*_prompt: object, **_options: object) -> str:
        if answers:
            return answers.pop()
        return _raise_input_called()

    vars(builtins)["input"] = answer
    try:
        yield
    finally:
        vars(builtins)["input"] = _raise_input_called


def _raise_input_called(*_prompt: object, **_options: object) -> str:
    raise InputCalled("it calls input()")
