"""Load the user's file as Python would import it, but without starting its game.

Many programs start playing as soon as they are run. So the file is run one top-level statement at
a time, and the statements that play a game are skipped:

    def best_move(board): ...      # This is run.
    while True:                    # This loop is skipped,
        board = [" "] * 9          # but this line is run, to give `board` a first value.
        board[int(input())] = "X"

If a statement fails, we record the error and go on. When the file imports another of the user's
files, we load that file in the same way.

The program's *search* is its recursive function, such as `minimax`.
"""

import __future__

import ast
import builtins
import random
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property, partial
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import ModuleType
from typing import Any

from minmax_cli.audit.worker.constants import Constants
from minmax_cli.audit.worker.project import Project
from minmax_cli.audit.worker.source import Source
from minmax_cli.audit.worker.stubs import StubModule, StubWidget, answering_prompts
from minmax_cli.audit.worker.syntax import (
    assigned_variables,
    global_and_attribute_uses,
    last_name,
    names_in,
    variables_changed_by,
    waits_for_input,
)
from minmax_cli.audit.worker.watchdog import CallTimeout, Watchdog
from minmax_cli.games.own.tracebacks import describe_error

# The time limit for one top-level statement.
STATEMENT_SECONDS = 10
# *Set-up code* is code that we run only to give variables their first values, such as the line
# `board = [" "] * 9` above. Set-up code may start the game and never end, so it gets a short limit.
SETUP_SECONDS = 1

ASSIGNMENTS = ast.Assign, ast.AnnAssign
# An expression that calls only these functions is safe to evaluate, and may build a board.
BOARD_BUILDERS = {"range", "list", "dict", "tuple", "str", "zeros", "full", "array"}


class LoadedProgram(MetaPathFinder, Loader):
    """A freshly loaded copy of the user's program, and the import hook for its other files."""

    def __init__(self, project: Project, watchdog: Watchdog) -> None:
        self.project = project
        self.watchdog = watchdog
        #: The program's own modules by name. The audited file comes first.
        self.modules: dict[str, ModuleType] = {}
        #: The objects that `calling.py` makes from the program's classes, to call their methods.
        #: Each key describes the constructor call that made the object.
        self.objects: dict[object, object] = {}
        #: A description of each statement that failed during loading.
        self.load_errors: list[str] = []
        self.missing_modules: list[str] = []
        #: Whether the program's variables are still as loading left them. `calling.py` sets this to
        #: False before it calls any of the program's functions.
        self.is_fresh = True
        #: The names of the program's files, as they appear in a code object's `co_filename`.
        self.file_names: set[str] = set()
        self._syntax_trees: list[ast.Module] = []

        # A fixed seed gives a program that moves at random the same report on every run.
        random.seed(0)
        # The file's own folder and the project's root go first on the import path, each only once.
        sys.path[:0] = dict.fromkeys([str(project.file.parent), str(project.root)])
        sys.meta_path.insert(0, self)
        self.main = self._create_main_module()
        self.exec_module(self.main)
        self.source = Source(self._syntax_trees)
        self.constants = Constants(self.source)

    def _create_main_module(self) -> ModuleType:
        file, packages = self.project.file, self.project.package_names
        # The name of a file such as my-bot.py is not valid for a module, so we use "audited".
        stem = file.stem if file.stem.isidentifier() else "audited"
        name = ".".join([*packages, stem])
        # A file called random.py, for example, must not replace the module that is already loaded.
        if name in sys.modules or name == "__main__":
            name = "audited"
        module = sys.modules[name] = ModuleType(name)
        module.__file__ = str(file)
        module.__package__ = ".".join(packages)
        return module

    def unload(self) -> None:
        sys.meta_path.remove(self)
        for name in self.modules:
            sys.modules.pop(name, None)

    # The import hook.

    def find_spec(self, name: str, path: Any, target: object = None) -> ModuleSpec | None:
        """Take over the import of the project's own Python files, and of nothing else."""
        spec = PathFinder.find_spec(name, path)
        if not (spec and spec.origin):
            return None
        file = Path(spec.origin)
        is_in_project = file.suffix == ".py" and file.is_relative_to(self.project.root)
        if not is_in_project or "site-packages" in file.parts:
            return None
        spec.loader = self
        return spec

    def exec_module(self, module: ModuleType) -> None:
        """Run one of the user's files statement by statement, leaving out its game."""
        file_name = self._file_name(module)
        syntax_tree = ast.parse(Path(str(module.__file__)).read_bytes(), file_name)
        self.modules[module.__name__] = module
        self.file_names.add(file_name)
        self._syntax_trees.append(syntax_tree)

        source = Source([syntax_tree])
        for statement in syntax_tree.body:
            if isinstance(statement, ast.Import):
                # In `import absent, math`, a missing package must not stop the other import.
                for alias in statement.names:
                    self._run(ast.copy_location(ast.Import([alias]), statement), module)
            elif isinstance(statement, ast.If) and "__name__" in names_in(statement.test):
                # This is `if __name__ == "__main__":`, whose body usually plays the game.
                for inner in statement.body:
                    self._run_only_assignments(inner, module, source)
            elif _plays_a_game(statement, source):
                self._run_only_assignments(statement, module, source)
            else:
                self._run(statement, module)
                # A *stub* is our stand-in for a library that opens windows, such as tkinter.
                if _imports_all_from_a_stub(statement):  # An example is `from tkinter import *`.
                    _define_missing_names_as_stubs(module, syntax_tree)

    def _file_name(self, module: ModuleType) -> str:
        return self.project.path_for_messages(str(module.__file__))

    def _run(self, statement: ast.stmt, module: ModuleType) -> None:
        """Run one top-level statement under a time limit, and record its error if it fails."""
        if isinstance(statement, ast.Import | ast.ImportFrom):
            # A large package may take any time to import. A limit of 0 means no limit.
            seconds = 0
        elif isinstance(statement, ast.While):
            # Most `while` loops are skipped, but we do run one that looks harmless. If it plays a
            # game after all, it will never end. So it gets the short limit.
            seconds = SETUP_SECONDS
        else:
            seconds = STATEMENT_SECONDS
        with self.recording_errors(), self.watchdog.time_limit(seconds):
            self._execute(statement, module)

    def _run_only_assignments(
        self, statement: ast.stmt, module: ModuleType, source: Source
    ) -> None:
        """From a statement that may play the game, run only the assignments to variables.

        The assignments give global variables their first values.
        """
        if isinstance(statement, ast.While | ast.Try | ast.For):
            for inner in statement.body:
                # We want only first values, so a variable that already has a value is left alone.
                is_new = assigned_variables(inner).isdisjoint(vars(module))
                if isinstance(inner, ASSIGNMENTS) and is_new:
                    self._run_only_assignments(inner, module, source)
        elif isinstance(statement, ASSIGNMENTS) and assigned_variables(statement):
            # An assignment such as `cell = minimax(board)` plays a move, so we skip it.
            runs_the_search = bool(source.search_functions_reached_by(*source.called_by(statement)))
            if not runs_the_search:
                self.try_setup(partial(self._execute, statement, module))

    def _execute(self, statement: ast.stmt, module: ModuleType) -> None:
        # Annotations are not evaluated, because one may use a name from a missing package.
        flags = __future__.annotations.compiler_flag
        syntax_tree = ast.Module([statement], [])
        exec(
            compile(syntax_tree, self._file_name(module), "exec", flags, dont_inherit=True),
            vars(module),
        )

    @contextmanager
    def recording_errors(self) -> Iterator[None]:
        """Catch any exception in the `with` block, and add it to `load_errors`."""
        try:
            yield
        except CallTimeout as error:
            self.load_errors.append(describe_error(error, "it did not finish"))
        except BaseException as error:
            self.load_errors.append(describe_error(error))
            if isinstance(error, ModuleNotFoundError):
                self.missing_modules.append(str(error.name))

    # Set-up code.

    @contextmanager
    def setup_limits(self) -> Iterator[None]:
        """Give the `with` block a short time limit, and answer its prompts with "X".

        A prompt in set-up code usually asks which mark the person wants.
        """
        with self.watchdog.time_limit(SETUP_SECONDS), answering_prompts():
            yield

    def try_setup(self, action: Callable[[], object]) -> None:
        """Run set-up code and ignore any failure, because it may need code that we skipped."""
        with suppress(BaseException), self.setup_limits():
            action()

    def run_setup_functions(self, audited_function: str) -> None:
        """Call the functions that fill in globals which the audited function needs.

        An example is `ask_side()`, which sets `computer` and `human` from a prompt.
        """
        source = self.source
        needed = source.used_by(audited_function)
        for name, function in source.functions.items():
            is_method = bool(function.class_name)
            takes_arguments = is_method or bool(function.parameters)
            # A function that runs the search and asks for no input plays the computer's move, so we
            # skip it. An interactive function such as `play_game` is worth calling, because it
            # often starts by setting the globals. The short time limit then stops the game.
            makes_a_move = (
                source.search_functions_reached_by(name)
                and name not in source.interactive_functions
            )
            is_called_by_audited = name in source.reachable_from(audited_function)
            if takes_arguments or makes_a_move or is_called_by_audited:
                continue
            globals_it_sets = variables_changed_by(function.node) & needed
            if any(_is_placeholder(self.look_up(each)) for each in globals_it_sets):
                self.try_setup(self.look_up(name))

    # Questions about the loaded program.

    def look_up(self, name: str) -> Any:
        """Return the value of one of the program's globals, or None if there is no such global.

        We look in the audited file first, and then in the program's other files.
        """
        for module in self.modules.values():
            if name in vars(module):
                return vars(module)[name]
        return None

    @cached_property
    def search_names(self) -> set[str]:
        """The names of the search's functions, without their classes."""
        return {self.source.functions[name].node.name for name in self.source.search_functions}

    def cached_search_functions(self) -> list[Any]:
        """Return the search's functions that are wrapped by `functools.cache` or `lru_cache`."""
        found = []
        for name in self.source.search_functions:
            node, class_name = self.source.functions[name]
            if class_name:
                found.append(getattr(self.look_up(class_name), node.name, None))
            else:
                found.append(self.look_up(node.name))
        return [function for function in found if hasattr(function, "cache_clear")]

    def constructors(self) -> dict[str, str]:
        """Map each class's name to the name of the `__init__` that it uses.

        An example is {"Bot": "Player.__init__"}. The name is "" if the program defines no
        `__init__` for the class or for its bases.
        """
        found = {}
        for node in self.source.nodes:
            if isinstance(node, ast.ClassDef):
                bases = getattr(self.look_up(node.name), "__mro__", ())
                names = [f"{base.__name__}.__init__" for base in bases]
                defined = [name for name in names if name in self.source.functions]
                found[node.name] = defined[0] if defined else ""
        return found

    def undefined_globals(self, function: str) -> set[str]:
        """Return the global variables that a function uses, and that have no value yet."""
        uses = global_and_attribute_uses(self.source.code_reached_by(function))
        names = {node.id for node in uses if isinstance(node, ast.Name)}
        return names.difference(vars(builtins), *map(vars, self.modules.values()))

    def literal_values(self) -> Iterator[object]:
        """Yield the values of simple expressions anywhere in the source, such as `[" "] * 9`.

        Some of these values may be boards, which show how the program stores a board.
        """
        for module, syntax_tree in zip(
            self.modules.values(), self.source.syntax_trees, strict=False
        ):
            for node in ast.walk(syntax_tree):
                if not (isinstance(node, (*ASSIGNMENTS, ast.Return)) and node.value):
                    continue
                calls = (part for part in ast.walk(node) if isinstance(part, ast.Call))
                if all(last_name(call.func) in BOARD_BUILDERS for call in calls):
                    # A copy of the globals keeps `_value` out of the program's own.
                    namespace = dict(vars(module))
                    self.try_setup(partial(exec, f"_value = {ast.unparse(node.value)}", namespace))
                    yield namespace.get("_value")


def _is_placeholder(value: object) -> bool:
    """Check for None, "", [] or {}, which a global often holds until the game fills it in."""
    return isinstance(value, str | list | dict | None) and not value


def _plays_a_game(statement: ast.stmt, source: Source) -> bool:
    """Check whether a top-level statement seems to play a game, and so must be skipped.

    The signs are that it waits for a person, has a `while` loop, or prints a result of the search.
    """
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return False
    called = source.called_by(statement)
    if waits_for_input(statement) or called & source.interactive_functions:
        return True
    for node in ast.walk(statement):
        # We assume that a `while` loop plays the game. The exception is a loop that only builds a
        # table, such as `while row < 3: LINES.append(...)`. We recognise that loop by two signs:
        # its condition is a comparison, and it calls none of the program's functions.
        if isinstance(node, ast.While):
            only_builds_a_table = isinstance(node.test, ast.Compare) and not called
            if not only_builds_a_table:
                return True
    is_print = isinstance(statement, ast.Expr) and "print" in names_in(statement)
    return is_print and bool(source.search_functions_reached_by(*called))


def _imports_all_from_a_stub(statement: ast.stmt) -> bool:
    """Check for a statement such as `from tkinter import *`."""
    if not isinstance(statement, ast.ImportFrom) or statement.names[0].name != "*":
        return False
    return isinstance(sys.modules.get(statement.module or ""), StubModule)


def _define_missing_names_as_stubs(module: ModuleType, syntax_tree: ast.Module) -> None:
    """Give a stub to each name that the file uses and never defines.

    `from tkinter import *` imports nothing from a stub, because a stub has no list of its names.
    """
    used = {node.id for node in ast.walk(syntax_tree) if isinstance(node, ast.Name)}
    for name in used - assigned_variables(syntax_tree) - set(vars(builtins)):
        vars(module).setdefault(name, StubWidget())
