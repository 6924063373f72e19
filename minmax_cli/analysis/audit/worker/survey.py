"""Tell the audit what a file has: its routines, its classes, and the symbols that it uses."""

import ast
import inspect
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import MISSING
from math import inf

from minmax_cli.analysis.audit.forms import Form, Symbol, emptied
from minmax_cli.analysis.audit.messages import Parameter, Routine, Survey
from minmax_cli.analysis.audit.worker.homes import form_held_by
from minmax_cli.analysis.audit.worker.loading import SET_UP_SECONDS, LoadedProgram
from minmax_cli.analysis.audit.worker.source import Definition, called_name, names_in, waits_itself
from minmax_cli.analysis.audit.worker.watchdog import Hang

LEVELS = "(?i)difficult|easy|hard|level|mode"
MAKE_A_BOARD = {"range", "list", "dict", "tuple", "str", "zeros", "full", "array"}


def survey(program: LoadedProgram, cells: int) -> Survey:
    source = program.source
    statements = [node for tree in source.trees for node in tree.body]
    outside = [n for n in statements if not isinstance(n, ast.FunctionDef | ast.ClassDef)]
    used = source.waiting.union(*map(source.named_by, outside))
    used |= source.reached_from(used)
    routines = {
        name: _routine(program, definition, name in used)
        for name, definition in source.definitions.items()
        if not definition.node.name.startswith("__") and _exists(program, definition)
    }
    classes = {
        node.name: _constructor(program, node.name)
        for node in statements
        if isinstance(node, ast.ClassDef) and inspect.isclass(program.look_up(node.name))
    }
    constants = [constant for tree in source.trees for constant in _constants(program, tree)]
    examples = list(dict.fromkeys(_examples(program, cells)))
    has_numpy = "numpy" in sys.modules
    return Survey(
        routines, classes, constants, examples, has_numpy, program.missing, program.failures
    )


def _exists(program: LoadedProgram, definition: Definition) -> bool:
    return callable(program.look_up(definition.class_name or definition.node.name))


def _routine(program: LoadedProgram, definition: Definition, is_used: bool) -> Routine:
    source, name = program.source, definition.name
    reaches = source.reached_from([name])
    return Routine(
        name,
        _parameters(program, definition),
        searches=bool(source.searches & {name, *reaches}),
        reaches=frozenset(reaches),
        is_used=is_used,
        faces_a_person=any(map(waits_itself, source.trees)),
        waits=name in source.waiting,
        sets_a_level=re.search(LEVELS, ast.unparse(definition.node)) is not None,
        is_called_in_a_loop=any(
            name in source.named_by(loop) for loop in _loops_of_a_game(program)
        ),
        placed=tuple(dict.fromkeys(_placed_marks(program, name))),
    )


def _loops_of_a_game(program: LoadedProgram) -> Iterator[ast.For]:
    """The `for` loops within a game's `while`, where a move may be chosen by no function."""
    for tree in program.source.trees:
        for loop in ast.walk(tree):
            if isinstance(loop, ast.While) and "input" in names_in(loop):
                yield from (node for node in ast.walk(loop) if isinstance(node, ast.For))


def _constructor(program: LoadedProgram, class_name: str) -> tuple[Parameter, ...]:
    made = program.look_up(class_name)
    for base in made.__mro__:
        if definition := program.source.definitions.get(f"{base.__name__}.__init__"):
            return _parameters(program, definition)
    fields = getattr(made, "__dataclass_fields__", {}).values()
    return tuple(Parameter(f.name) for f in fields if f.default is f.default_factory is MISSING)


def _parameters(program: LoadedProgram, definition: Definition) -> tuple[Parameter, ...]:
    """Those that have no default. They are read from the text, so no annotation is evaluated."""
    node = definition.node
    names = [argument.arg for argument in node.args.posonlyargs + node.args.args]
    is_static = any("staticmethod" in names_in(each) for each in node.decorator_list)
    names = names[bool(definition.class_name) and not is_static :]
    passed: dict[str, list[Symbol]] = {name: [] for name in names}
    for call, _ in program.source.calls_of(definition.name):
        keywords = [(keyword.arg or "", keyword.value) for keyword in call.keywords]
        for name, argument in [*zip(names, call.args, strict=False), *keywords]:
            passed.get(name, []).extend(_constant(program, argument))
    # An optional one is given too, where the program itself gives it or one after it.
    given = [len(call.args) for call, _ in program.source.calls_of(definition.name)]
    count = max(len(names) - len(node.args.defaults), min(given, default=0))
    return tuple(Parameter(name, tuple(dict.fromkeys(passed[name]))) for name in names[:count])


def _constant(program: LoadedProgram, node: ast.AST) -> list[Symbol]:
    """The value of an expression, if it has only one."""
    match node:
        case ast.Constant(value=value) if isinstance(value, Symbol):
            return [value]
        case ast.UnaryOp(op=ast.USub() | ast.UAdd() as sign, operand=operand):
            numbers = [n for n in _constant(program, operand) if isinstance(n, int | float)]
            return [-number if isinstance(sign, ast.USub) else number for number in numbers]
        case ast.Attribute(attr="inf"):
            return [inf]
        case ast.Call(func=ast.Name(id="float"), args=[ast.Constant(value=str(text))]):
            return [-inf if "-" in text else inf] if "inf" in text.lower() else []
        case ast.Name(id=name) if name not in program.source.assigned:
            found = program.look_up(name)
            return [found] if isinstance(found, str | int | float) else []
    return []


def _placed_marks(program: LoadedProgram, name: str) -> Iterator[Symbol]:
    for _, statements in program.source.calls_of(name):
        for statement in statements:
            if isinstance(statement, ast.Assign) and isinstance(
                statement.targets[0], ast.Subscript
            ):
                yield from _constant(program, statement.value)


def _constants(program: LoadedProgram, tree: ast.Module) -> Iterator[Symbol]:
    """The short constants that are compared, assigned or passed: the likely marks."""
    for node in ast.walk(tree):
        is_output = isinstance(node, ast.Call) and called_name(node) in ("print", "join", "range")
        is_of_lines = isinstance(node, ast.List | ast.Tuple) and all(
            isinstance(getattr(item, "value", None), int) for item in node.elts
        )
        holds_symbols = ast.Compare | ast.Assign | ast.List | ast.Tuple | ast.IfExp | ast.Call
        if isinstance(node, holds_symbols | ast.Dict) and not is_output:
            for part in ast.iter_child_nodes(node):
                is_named = isinstance(part, ast.Name)
                for value in _constant(program, part) if is_named or not is_of_lines else ():
                    if isinstance(value, str) and len(value) <= 3:
                        yield from dict.fromkeys([value, *value])
                    elif value is None or type(value) is int:
                        yield from [value] * (3 if is_named else 1)


def _examples(program: LoadedProgram, cells: int) -> Iterator[Form]:
    """The boards that the source writes out, such as `[" "] * 9` inside its main function."""
    for module, tree in zip(reversed(program.modules.values()), program.source.trees, strict=True):
        for node in ast.walk(tree):
            if not isinstance(node, ast.Assign | ast.AnnAssign | ast.Return) or not node.value:
                continue
            calls = {called_name(n) for n in ast.walk(node.value) if isinstance(n, ast.Call)}
            if calls <= MAKE_A_BOARD and not isinstance(node.value, ast.Name | ast.Attribute):
                with suppress(Exception, Hang), program.watchdog.allowing(SET_UP_SECONDS):
                    names = dict(vars(module))
                    exec(f"_board = {ast.unparse(node.value)}", names)
                    form = form_held_by(names["_board"], cells)
                    yield from emptied(form) if form else ()
