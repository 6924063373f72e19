"""What stands in for the person, the window and the clock, none of which an audit has."""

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

WINDOWING = {
    "tkinter", "Tkinter", "customtkinter", "ttkbootstrap", "turtle", "pygame", "pyglet", "arcade",
    "PyQt5", "PyQt6", "PySide2", "PySide6", "kivy", "wx", "PySimpleGUI", "graphics", "curses",
    "matplotlib", "playsound", "winsound", "streamlit",
}  # fmt: skip
# These only colour or lay out text, so they are stood in for where they are not installed.
DECORATIVE = {"colorama", "termcolor", "tabulate", "art", "pyfiglet", "PIL", "tqdm", "IPython"}
DIALOGUES = r"show(info|warning|error)|ask[a-z]+"
MOST_PROMPTS = 6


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
