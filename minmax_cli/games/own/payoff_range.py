"""Prove from a user's source how large a payoff can be, so that a search may stop at a win.

No number of leaves can show that the next one does not pay more. But where `payoff` returns only
constants, or `-state[1]` with a player always in that slot, its text does show it. The size of each
expression is bounded from its parts, and whatever is not understood may be of any size.
"""

import ast
import inspect
from collections.abc import Callable, Iterator
from math import inf
from types import CodeType, FunctionType
from typing import Any

from minmax_cli.core.game import Game
from minmax_cli.core.values import Value
from minmax_cli.games.own.inspection import overrides

PLAYER_NAMES = "MAX", "MIN", "CHANCE"
TRUTH_FUNCTIONS = "any", "all", "bool"
DEEPEST_CALL = 4

Slots = frozenset[int]  # of a state that is a tuple, those that always hold -1, 0 or 1


def greatest_payoff(game: Game[Any, Any]) -> Value:
    """No payoff is greater in size. It is infinite where that cannot be proved."""
    return Method(game, game.payoff, _small_slots(game)).greatest_result() or inf


def _small_slots(game: Game[Any, Any]) -> Slots:
    """By induction: they are small at the start, and a move from such a state keeps them so."""
    start = inspect.getattr_static(game, "start", None)
    if type(start) is not tuple:
        return frozenset()
    slots = frozenset(n for n, item in enumerate(start) if isinstance(item, int) and abs(item) <= 1)
    if overrides(type(game), "read"):
        slots &= Method(game, game.read, frozenset(), takes_state=False).small_results(len(start))
    while slots:
        kept = Method(game, game.result, slots).small_results(len(start))
        if slots <= kept:
            break
        slots &= kept
    return slots


class Method:
    """The text of one function. A local name may hold anything that is ever assigned to it."""

    def __init__(
        self,
        game: Game[Any, Any],
        function: Callable[..., object],
        slots: Slots,
        takes_state: bool = True,
        depth: int = 0,
    ) -> None:
        self.game, self.slots, self.depth = game, slots, depth
        self.function: Any = getattr(function, "__func__", function)
        definition = _definition(self.function)
        self.nodes = list(ast.walk(definition)) if definition else []
        arguments = [a.arg for a in definition.args.args] if definition else []
        is_bound = getattr(function, "__self__", None) is game
        self.self_name = self._unchanged(arguments[:1]) if is_bound else None
        self.state_name = self._unchanged(arguments[1:2]) if is_bound and takes_state else None
        self._sizing: set[str] = set()

    def greatest_result(self) -> Value:
        return max(map(self.size, self._results()), default=inf)

    def small_results(self, length: int) -> Slots:
        """The slots that are small in every state that the function returns."""
        slots = frozenset(range(length) if self._results() else ())
        for result in self._results():
            items = result.elts if isinstance(result, ast.Tuple) else []
            if len(items) != length or any(isinstance(item, ast.Starred) for item in items):
                return frozenset()
            slots &= {slot for slot, item in enumerate(items) if self.size(item) <= 1}
        return slots

    def size(self, node: ast.AST | None) -> Value:
        match node:
            case ast.Constant(value=int(number)):
                return abs(number)
            case ast.UnaryOp(op=ast.USub() | ast.UAdd(), operand=operand):
                return self.size(operand)
            case ast.UnaryOp(op=ast.Not()) | ast.Compare():
                return 1
            case ast.BinOp(op=ast.Mult(), left=left, right=right):
                return max(self.size(left), 1) * max(self.size(right), 1)
            case ast.IfExp(body=one, orelse=other):
                return max(self.size(one), self.size(other))
            case ast.Subscript(value=ast.Name(id=name), slice=ast.Constant(value=slot)):
                return 1 if name == self.state_name and slot in self.slots else inf
            case ast.Name(id=name):
                return self._size_of_name(name)
            case ast.Call(func=called):
                return self._size_of_call(called)
        return inf

    def _results(self) -> list[ast.AST | None]:
        return [node.value for node in self.nodes if isinstance(node, ast.Return)]

    def _bindings(self, name: str) -> list[ast.AST]:
        """Wherever the name is given a value, as a parameter or by any statement."""

        def binds(node: ast.AST) -> bool:
            if isinstance(node, ast.Name):
                return node.id == name and not isinstance(node.ctx, ast.Load)
            fields = [getattr(node, field, None) for field in ("arg", "name", "asname", "rest")]
            return name in fields or name in getattr(node, "names", ())

        return list(filter(binds, self.nodes))

    def _unchanged(self, parameter: list[str]) -> str | None:
        return parameter[0] if parameter and len(self._bindings(parameter[0])) == 1 else None

    def _global(self, name: str) -> object:
        """What a name means in the user's module, unless the function has one of its own."""
        is_hidden = self._bindings(name) or name in self.function.__code__.co_freevars
        return inf if is_hidden else self.function.__globals__.get(name)

    def _size_of_name(self, name: str) -> Value:
        if name in PLAYER_NAMES and self._global(name) in (-1, 0, 1):
            return 1
        code = self.function.__code__
        is_local = name in (*code.co_varnames, *code.co_cellvars)
        if not is_local or name in self._sizing:  # as one is that is worked out from itself
            return inf
        self._sizing.add(name)
        sizes = list(map(self._size_assigned_to, self._bindings(name)))
        self._sizing.remove(name)
        return max(sizes, default=inf)

    def _size_assigned_to(self, target: ast.AST) -> Value:
        for node in self.nodes:
            match node:
                case ast.Assign(targets=[whole], value=value) if whole is target:
                    return self.size(value)
                case ast.Assign(targets=[ast.Tuple(elts=parts)], value=value) if target in parts:
                    slot = [part is target for part in parts].index(True)
                    return self._size_of_part(value, parts, slot)
        return inf

    def _size_of_part(self, value: ast.AST, parts: list[ast.expr], slot: int) -> Value:
        items = value.elts if isinstance(value, ast.Tuple) else []
        if any(isinstance(item, ast.Starred) for item in (*parts, *items)):
            return inf
        if len(items) == len(parts):
            return self.size(items[slot])
        is_the_state = isinstance(value, ast.Name) and value.id == self.state_name
        return 1 if is_the_state and slot in self.slots else inf

    def _size_of_call(self, called: ast.AST) -> Value:
        function: object = None
        match called:
            case ast.Name(id=name):
                function = self._global(name)
                if function is None and name in TRUTH_FUNCTIONS:
                    return 1
            case ast.Attribute(value=ast.Name(id=name), attr=method) if name == self.self_name:
                if isinstance(inspect.getattr_static(self.game, method, None), FunctionType):
                    function = getattr(self.game, method)
        if not callable(function) or self.depth == DEEPEST_CALL:
            return inf
        return Method(self.game, function, frozenset(), False, self.depth + 1).greatest_result()


def _definition(function: object) -> ast.FunctionDef | None:
    """A plain function's text, if compiling its file as it now is gives the code that runs."""
    if not isinstance(function, FunctionType) or inspect.isgeneratorfunction(function):
        return None
    code = function.__code__
    try:
        module = ast.parse("".join(inspect.findsource(code)[0]))
        compiled = compile(module, code.co_filename, "exec", dont_inherit=True)
    except (OSError, SyntaxError, ValueError, IndexError):
        return None
    if code not in _codes_within(compiled):
        return None
    for node in ast.walk(module):
        if isinstance(node, ast.FunctionDef) and node.lineno == code.co_firstlineno:
            return node if node.name == code.co_name else None
    return None


def _codes_within(code: CodeType) -> Iterator[CodeType]:
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield constant
            yield from _codes_within(constant)
