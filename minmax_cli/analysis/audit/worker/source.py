"""What a program's source says: who calls whom, what searches, and what waits for a person.

A call is known by its name alone, so two methods of one name may be taken for each other.
"""

import ast
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

WAITING = {"input", "mainloop", "stdin", "getch", "getchar", "initscr", "wrapper", "event", "exec_"}


class Definition(NamedTuple):
    node: ast.FunctionDef
    class_name: str  # empty for a function

    @property
    def name(self) -> str:
        return f"{self.class_name}.{self.node.name}" if self.class_name else self.node.name


def names_in(node: ast.AST) -> set[str]:
    return {getattr(part, "id", None) or getattr(part, "attr", "") for part in ast.walk(node)}


def called_name(call: ast.Call) -> str:
    return getattr(call.func, "id", None) or getattr(call.func, "attr", "")


def waits_itself(node: ast.AST) -> bool:
    """`pygame.event` waits for a person, but a parameter called `event` does not."""
    attributes = {part.attr for part in ast.walk(node) if isinstance(part, ast.Attribute)}
    return bool(attributes & WAITING or (names_in(node) - {"event", "wrapper"}) & WAITING)


class Source:
    def __init__(self, trees: Iterable[ast.Module]) -> None:
        self.trees = list(trees)
        self.definitions = {each.name: each for tree in self.trees for each in _definitions(tree)}
        self._callees = {
            name: self.named_by(each.node, each.class_name)
            for name, each in self.definitions.items()
        }

    def named_by(self, node: ast.AST, class_name: str = "") -> set[str]:
        """The definitions that some code calls, or hands on as a key or a callback."""
        found = set()
        for part in ast.walk(node):
            if isinstance(part, ast.Name) and isinstance(part.ctx, ast.Load):
                found |= {part.id, f"{part.id}.__init__"} & set(self.definitions)
            elif isinstance(part, ast.Attribute):
                own = f"{class_name}.{part.attr}"
                if getattr(part.value, "id", "") in ("self", "cls") and own in self.definitions:
                    found.add(own)
                elif part.attr != "__init__":
                    found |= {n for n in self.definitions if n.rpartition(".")[2] == part.attr}
        return found

    def reached_from(self, names: Iterable[str]) -> set[str]:
        """The definitions that these call, however indirectly."""
        reached: set[str] = set()
        waiting = list(names)
        while waiting:
            new = self._callees[waiting.pop()] - reached
            reached |= new
            waiting += new
        return reached

    def code_under(self, name: str) -> list[ast.FunctionDef]:
        return [self.definitions[each].node for each in {name, *self.reached_from([name])}]

    @cached_property
    def waiting(self) -> set[str]:
        """The definitions that wait for a person, or may call one that does."""
        direct = {name for name, each in self.definitions.items() if waits_itself(each.node)}
        return {name for name in self.definitions if direct & {name, *self.reached_from([name])}}

    @cached_property
    def searches(self) -> set[str]:
        """Those that call themselves in a loop over moves, as a prompt that asks again does not."""
        return {name for name in self.definitions if self._is_a_search(name)}

    def _is_a_search(self, name: str) -> bool:
        node = self.definitions[name].node
        inner = [part for part in ast.walk(node) if isinstance(part, ast.FunctionDef)][1:]
        if any(names_in(part) & {other.name for other in inner} for part in inner):
            return True
        if waits_itself(node) or name not in self.reached_from([name]):
            return False
        class_name = self.definitions[name].class_name
        for loop in ast.walk(node):
            is_a_loop = isinstance(loop, ast.For | ast.While) or hasattr(loop, "generators")
            callees = self.named_by(loop, class_name) if is_a_loop else set()
            gives_a_result = any(isinstance(p, ast.Return) and p.value for p in ast.walk(node))
            if name in callees | self.reached_from(callees) and gives_a_result:
                return True
        return False

    @cached_property
    def assigned(self) -> set[str]:
        """The globals and attributes that are set by anything but a constructor."""
        names: set[str] = set()
        for definition in self.definitions.values():
            for node in ast.walk(definition.node):
                if isinstance(node, ast.Global):
                    names.update(node.names)
                elif isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
                    names.update([node.attr] if definition.node.name != "__init__" else [])
        for tree in self.trees:  # as a game's loop does
            for loop in (node for node in tree.body if isinstance(node, ast.While | ast.If)):
                stores = (n for n in ast.walk(loop) if isinstance(n, ast.Name))
                names.update(n.id for n in stores if isinstance(n.ctx, ast.Store))
        return names

    def calls_of(self, name: str) -> Iterator[tuple[ast.Call, list[ast.stmt]]]:
        """Each call from outside its own recursion, with that statement and the next."""
        is_a_class = name.endswith(".__init__")
        short = name.partition(".")[0] if is_a_class else name.rpartition(".")[2]
        inside = {name, *self.reached_from([name])} & (self.searches | {name})
        own = {node for each in inside for node in ast.walk(self.definitions[each].node)}
        for block in self._blocks:
            for number, statement in enumerate(block):
                if statement not in own and not hasattr(statement, "body"):
                    for node in ast.walk(statement):
                        if isinstance(node, ast.Call) and _calls(node, short, is_a_class):
                            yield node, block[number : number + 2]

    @cached_property
    def _blocks(self) -> list[list[ast.stmt]]:
        nodes = (node for tree in self.trees for node in ast.walk(tree))
        parts = (getattr(node, field, None) for node in nodes for field in ("body", "orelse"))
        return [part for part in parts if isinstance(part, list)]


def _calls(call: ast.Call, name: str, is_a_class: bool) -> bool:
    """A method may have its class's name."""
    is_a_method = "self" in names_in(call.func)
    return called_name(call) == name and not (is_a_class and is_a_method)


def _definitions(tree: ast.Module) -> Iterator[Definition]:
    for node in tree.body:
        if isinstance(node, ast.FunctionDef):
            yield Definition(node, "")
        elif isinstance(node, ast.ClassDef):
            methods = (part for part in node.body if isinstance(part, ast.FunctionDef))
            yield from (Definition(method, node.name) for method in methods)
