"""Run a user's file as Python would import it, but for the statements that start a game."""

import __future__

import ast
import builtins
import sys
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import ModuleType
from typing import Any

from minmax_cli.analysis.audit.worker.source import Source, names_in, waits_itself
from minmax_cli.analysis.audit.worker.stand_ins import StandInModule, Widget, answering_prompts
from minmax_cli.analysis.audit.worker.watchdog import Hang, Watchdog
from minmax_cli.core.blame import describe

STATEMENT_SECONDS = 5
SET_UP_SECONDS = 0.5  # for what would not be run at all on import
ASSIGNMENTS = ast.Assign, ast.AnnAssign


class LoadedProgram(MetaPathFinder, Loader):
    """It loads the file's siblings too, in the same way."""

    def __init__(self, path: str) -> None:
        self.watchdog = Watchdog()
        self.modules: dict[str, ModuleType] = {}
        self.failures: list[str] = []
        self.missing: list[str] = []
        self._patience: float = STATEMENT_SECONDS
        self._trees: list[ast.Module] = []
        file = Path(path).absolute()
        self._root, package = _package_of(file)
        sys.path[:1] = dict.fromkeys([str(file.parent), str(self._root)])
        sys.meta_path.insert(0, self)
        name = ".".join([*package, file.stem if file.stem.isidentifier() else "audited"])
        name = "audited" if name in sys.modules or name == "__main__" else name
        self.main = sys.modules[name] = ModuleType(name)
        self.main.__file__, self.main.__package__ = path, ".".join(package)
        self.exec_module(self.main)
        self.source = Source(reversed(self._trees))  # so that its own names win

    def find_spec(self, name: str, path: Any, target: object = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path)
        file = Path(spec.origin) if spec and spec.origin else Path()
        is_installed = "site-packages" in file.parts or file.is_relative_to(
            sys.base_prefix + "/lib"
        )
        if not (spec and file.suffix == ".py" and file.is_relative_to(self._root)) or is_installed:
            return None
        spec.loader = self
        return spec

    def exec_module(self, module: ModuleType) -> None:
        path = str(module.__file__)
        tree = ast.parse(Path(path).read_bytes(), path)
        self.modules[module.__name__] = module
        self._trees.append(tree)
        source, flags = Source([tree]), _future_flags(tree)
        for statement in tree.body:
            if isinstance(statement, ast.Import):  # one at a time, since one may be missing
                for name in statement.names:
                    self._run(ast.copy_location(ast.Import([name]), statement), module, flags)
            elif _is_main_block(statement):
                for part in statement.body if isinstance(statement, ast.If) else ():
                    self._set_up(part, module, flags, source)
            elif _starts_a_game(statement, source):
                self._set_up(statement, module, flags, source)
            else:
                self._run(statement, module, flags)
                _import_all_of_a_toolkit(statement, module, tree)

    def _run(self, statement: ast.stmt, module: ModuleType, flags: int) -> None:
        is_import = isinstance(statement, ast.Import | ast.ImportFrom)
        try:
            with self.watchdog.allowing(0 if is_import else self._patience):
                _execute(statement, module, flags)
        except Hang as error:
            self._patience = SET_UP_SECONDS
            self.failures.append(describe(error, "it hangs"))
        except BaseException as error:
            self.failures.append(describe(error))
            self.missing += [str(error.name)] if isinstance(error, ModuleNotFoundError) else []

    def _set_up(self, statement: ast.stmt, module: ModuleType, flags: int, source: Source) -> None:
        """Of the code that plays a game, run only what gives the globals their first values."""
        if isinstance(statement, ast.While | ast.Try | ast.For):
            for part in statement.body:
                if isinstance(part, ASSIGNMENTS) and not _stored(part) & set(vars(module)):
                    self._set_up(part, module, flags, source)
        elif isinstance(statement, ASSIGNMENTS) and _stored(statement):
            called = source.named_by(statement)
            if not source.searches & (called | source.reached_from(called)):
                try:
                    with self.watchdog.allowing(SET_UP_SECONDS), answering_prompts():
                        _execute(statement, module, flags)
                except BaseException:  # it may need what was left out before it
                    return

    def look_up(self, name: str) -> Any:
        """A global of the file, or else of a sibling. None if there is none."""
        spaces = map(vars, self.modules.values())
        return next((space[name] for space in spaces if name in space), None)


def _execute(statement: ast.stmt, module: ModuleType, flags: int) -> None:
    alone = ast.Module([statement], [])
    exec(compile(alone, str(module.__file__), "exec", flags, dont_inherit=True), vars(module))


def _package_of(file: Path) -> tuple[Path, list[str]]:
    """The folder from which the file can be imported, and the packages between the two."""
    root = file.parent
    package: list[str] = []
    has_relative_imports = b"\nfrom ." in b"\n" + file.read_bytes()
    while root.name.isidentifier() and (
        (root / "__init__.py").exists() or (has_relative_imports and not package)
    ):
        package.insert(0, root.name)
        root = root.parent
    return root, package


def _future_flags(tree: ast.Module) -> int:
    imports = [n for n in tree.body if isinstance(n, ast.ImportFrom) and n.module == "__future__"]
    features = {alias.name for node in imports for alias in node.names}
    return __future__.annotations.compiler_flag if "annotations" in features else 0


def _is_main_block(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.If) and "__name__" in names_in(statement.test)


def _starts_a_game(statement: ast.stmt, source: Source) -> bool:
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return False
    loops = any(isinstance(part, ast.While) for part in ast.walk(statement))
    called = source.named_by(statement)
    prints = isinstance(statement, ast.Expr) and "print" in names_in(statement)
    shows_a_search = prints and source.searches & (called | source.reached_from(called))
    return loops or waits_itself(statement) or bool(called & source.waiting or shows_a_search)


def _stored(statement: ast.stmt) -> set[str]:
    names = (node for node in ast.walk(statement) if isinstance(node, ast.Name))
    return {name.id for name in names if isinstance(name.ctx, ast.Store)}


def _import_all_of_a_toolkit(statement: ast.stmt, module: ModuleType, tree: ast.Module) -> None:
    """`from tkinter import *` gives whatever the file uses and defines nowhere."""
    if not isinstance(statement, ast.ImportFrom) or statement.names[0].name != "*":
        return
    if isinstance(sys.modules.get(statement.module or ""), StandInModule):
        used = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
        defined = {name for node in tree.body for name in _stored(node)}
        for name in used - defined - set(vars(builtins)):
            vars(module).setdefault(name, Widget())
