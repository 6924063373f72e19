"""The process in which a user's Python function runs. It answers each line with a line of JSON.

Many such files start a game when they are imported, so this runs only the statements that do not.
"""

import _thread
import ast
import builtins
import inspect
import json
import os
import pickle
import sys
import threading
import time
from base64 import b64decode
from collections.abc import Iterator
from contextlib import suppress
from types import ModuleType
from typing import Any

from minmax_cli.core.blame import describe

STATEMENT_SECONDS = 5
INTERACTIVE = {"input", "mainloop", "stdin", "getch", "getchar", "initscr", "wrapper"}


class Module:
    def __init__(self, path: str) -> None:
        self.module = sys.modules["audited"] = ModuleType("audited")
        self.module.__file__ = path
        self.skipped: list[str] = []  # why each statement that failed did
        sys.path[0] = os.path.dirname(os.path.abspath(path))
        with open(path, "rb") as file:
            self.tree = ast.parse(file.read(), path)
        interactive = _interactive_names(self.tree)
        for statement in self.tree.body:
            if isinstance(statement, ast.Import):  # one at a time, since pygame may be missing
                for name in statement.names:
                    self._run(ast.copy_location(ast.Import([name]), statement), path)
            elif not _starts_a_game(statement, interactive):
                self._run(statement, path)

    def _run(self, statement: ast.stmt, path: str) -> None:
        timer = threading.Timer(STATEMENT_SECONDS, _thread.interrupt_main)
        try:
            if not isinstance(statement, ast.Import | ast.ImportFrom):
                timer.start()
            code = compile(ast.Module([statement], []), path, "exec", dont_inherit=True)
            exec(code, vars(self.module))
        except BaseException as error:
            self.skipped.append(describe(error))
        finally:
            timer.cancel()

    def summary(self) -> dict[str, Any]:
        """Its functions' required parameters, and the constants that it and its siblings use."""
        trees = [self.tree]
        for module in list(sys.modules.values()):
            path = getattr(module, "__file__", None) or ""
            if module is not self.module and os.path.dirname(path) == sys.path[0]:
                with suppress(Exception), open(path, "rb") as file:
                    trees.append(ast.parse(file.read()))
        functions = {}
        for name, item in vars(self.module).items():
            if inspect.isfunction(inspect.unwrap(item) if callable(item) else item):
                parameters = inspect.signature(item).parameters.values()
                functions[name] = [
                    p.name for p in parameters if p.default is p.empty and p.kind < p.VAR_POSITIONAL
                ]
        return {
            "functions": functions,
            "constants": [constant for tree in trees for constant in _constants(tree)],
            "numpy": "numpy" in sys.modules,
            "skipped": self.skipped,
        }

    def call(self, name: str, arguments: list[Any], board: int, as_array: bool) -> dict[str, Any]:
        if as_array:
            arguments[board] = sys.modules["numpy"].array(arguments[board])
        result = getattr(self.module, name)(*arguments)
        return {"result": _plain(result), "board": _plain(arguments[board])}


def _names(node: ast.AST) -> set[str]:
    return {getattr(part, "id", None) or getattr(part, "attr", "") for part in ast.walk(node)}


def _interactive_names(tree: ast.Module) -> set[str]:
    """The functions that wait for a person, or call one that does."""
    defined = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    names = set(INTERACTIVE)
    while more := {f.name for f in defined if f.name not in names and _names(f) & names}:
        names |= more
    return names


def _starts_a_game(statement: ast.stmt, interactive: set[str]) -> bool:
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return False
    loops = any(isinstance(part, ast.While) for part in ast.walk(statement))
    return loops or bool(_names(statement) & interactive)


def _constants(tree: ast.Module) -> Iterator[object]:
    """The short constants that are compared, assigned or listed: the likely marks."""
    for node in ast.walk(tree):
        if isinstance(
            node, ast.Compare | ast.Assign | ast.List | ast.Tuple | ast.IfExp | ast.Call | ast.Dict
        ):
            is_print = isinstance(node, ast.Call) and bool(_names(node.func) & {"print", "join"})
            for part in () if is_print else ast.iter_child_nodes(node):
                value = part.value if isinstance(part, ast.Constant) else ...
                if isinstance(value, str) and len(value) <= 2:
                    yield from value or [value]
                elif value is None or type(value) is int:
                    yield value


def _plain(item: Any, depth: int = 0) -> Any:
    if hasattr(item, "tolist"):
        item = item.tolist()
    if depth > 4:
        return None
    if isinstance(item, list | tuple):
        return [_plain(part, depth + 1) for part in item[:400]]
    if isinstance(item, dict) or (hasattr(item, "__dict__") and not isinstance(item, int | str)):
        fields = item if isinstance(item, dict) else vars(item)
        return {str(key): _plain(fields[key], depth + 1) for key in list(fields)[:400]}
    return item if isinstance(item, int | float | None) else str(item)[:400]


def _no_input(*_prompt: object) -> str:
    raise EOFError("it asks for input()")


def main(path: str) -> None:
    # The pipes move aside, so that the program can neither read the questions nor print an answer.
    questions, answers = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    for descriptor in range(3):
        os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
    sys.dont_write_bytecode = True
    vars(builtins)["input"], vars(time)["sleep"] = _no_input, lambda _seconds: None
    module = None
    for question in questions:
        try:
            module = module or Module(path)
            request = pickle.loads(b64decode(question))
            answer = module.call(*request) if request else module.summary()
        except BaseException as error:
            answer = {"error": describe(error)}
        print(json.dumps(answer), file=answers, flush=True)


if __name__ == "__main__":
    main(sys.argv[1])
