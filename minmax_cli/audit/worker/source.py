"""What a program's source says: who calls whom, with what, and who waits for a person.

A call is known by its name alone, so two methods of one name may be taken for each other.
"""

import ast
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Set
from functools import cache, cached_property
from typing import NamedTuple

from minmax_cli.audit.worker.forms import Symbol

WAITING = {"input", "mainloop", "stdin", "getch", "getchar", "initscr", "wrapper", "event", "exec_"}
CHANGE_A_LIST = {"append", "remove", "pop", "add", "extend", "insert", "discard"}


class Routine(NamedTuple):
    """A function or a method."""

    node: ast.FunctionDef
    class_name: str  # empty for a function

    @property
    def name(self) -> str:
        return f"{self.class_name}.{self.node.name}" if self.class_name else self.node.name

    @property
    def parameters(self) -> list[str]:
        names = [argument.arg for argument in self.node.args.posonlyargs + self.node.args.args]
        is_static = any("staticmethod" in names_in(each) for each in self.node.decorator_list)
        return names[bool(self.class_name) and not is_static :]


def _is_set(node: ast.AST) -> bool:
    return isinstance(getattr(node, "ctx", None), ast.Store)


def _whole(node: ast.AST) -> ast.AST:
    return _whole(node.value) if isinstance(node, ast.Subscript) else node


def name_of(node: ast.AST) -> str:
    """The last name in `board` or `self.board`."""
    return getattr(node, "id", None) or getattr(node, "attr", "")


def names_in(node: ast.AST, context: type = ast.expr_context) -> set[str]:
    parts = (part for part in ast.walk(node) if isinstance(part, ast.Name | ast.Attribute))
    return {name_of(part) for part in parts if isinstance(part.ctx, context)}


def outer_names(node: ast.AST, hidden: Set[str] = frozenset()) -> Iterator[ast.expr]:
    """Each attribute in some code, and each use of a name that is no local variable."""
    if isinstance(node, ast.FunctionDef | ast.Lambda):
        parts = list(ast.walk(node))
        own = {p.id for p in parts if isinstance(p, ast.Name) and isinstance(p.ctx, ast.Store)}
        own -= {name for part in parts if isinstance(part, ast.Global) for name in part.names}
        hidden = {*hidden, *own, *(part.arg for part in parts if isinstance(part, ast.arg))}
    if isinstance(node, ast.Attribute) or (isinstance(node, ast.Name) and node.id not in hidden):
        yield node
    for part in ast.iter_child_nodes(node):
        yield from outer_names(part, hidden)


def changed_by(node: ast.AST) -> set[str]:
    """The globals and attributes that some code sets, and the lists that it changes."""
    parts = list(ast.walk(node))
    changed = list(filter(_is_set, parts))
    changed += [p.value for p in parts if isinstance(p, ast.Attribute) and p.attr in CHANGE_A_LIST]
    return set(map(name_of, set(map(_whole, changed)).intersection(outer_names(node))))


def waits_itself(node: ast.AST) -> bool:
    """`pygame.event` waits for a person, but a parameter called `event` does not."""
    attributes = {part.attr for part in ast.walk(node) if isinstance(part, ast.Attribute)}
    return bool(attributes & WAITING or (names_in(node) - {"event", "wrapper"}) & WAITING)


class Source:
    def __init__(self, trees: Iterable[ast.Module]) -> None:
        """The file's own tree comes first, and then those of its siblings."""
        self.trees = list(trees)
        #: The file's statements that define nothing.
        self.script = [s for s in self.trees[0].body if not hasattr(s, "name")]
        self.nodes = [node for tree in self.trees for node in ast.walk(tree)]
        self.routines = {each.name: each for tree in self.trees[::-1] for each in _routines(tree)}
        self.has_a_game = waits_itself(self.trees[0])
        self.under, self.changed_under = cache(self._under), cache(self._changed_under)
        self._callees = {
            name: self.named_by(each.node, each.class_name) for name, each in self.routines.items()
        }

    def named_by(self, node: ast.AST, class_name: str = "") -> set[str]:
        """The routines that some code calls, or hands on as a key or a callback."""
        found = set()
        for part in ast.walk(node):
            if isinstance(part, ast.Name) and isinstance(part.ctx, ast.Load):
                found |= {part.id, f"{part.id}.__init__"} & self.routines.keys()
            elif isinstance(part, ast.Attribute):
                own = f"{class_name}.{part.attr}"
                if getattr(part.value, "id", "") in ("self", "cls") and own in self.routines:
                    found.add(own)
                elif part.attr != "__init__":
                    found |= {n for n, each in self.routines.items() if each.node.name == part.attr}
        return found

    def _under(self, *names: str) -> set[str]:
        """These routines, and all that they call, however indirectly."""
        reached, waiting = set(names), list(names)
        while waiting:
            new = self._callees[waiting.pop()] - reached
            reached |= new
            waiting += new
        return reached

    def code_under(self, *names: str) -> ast.Module:
        return ast.Module([self.routines[name].node for name in sorted(self.under(*names))], [])

    def code_outside(self, name: str) -> ast.Module:
        """All that may run between two calls of the routine, which a constructor does not."""
        others = [each.node for each in self.routines.values() if each.name not in self.under(name)]
        loops = [statement for statement in self.script if hasattr(statement, "body")]
        return ast.Module([*loops, *(node for node in others if node.name != "__init__")], [])

    def is_outside(self, one: str, other: str) -> bool:
        return other in self.under(one) and one not in self.under(other)

    def read_by(self, *names: str) -> set[str]:
        return set(map(name_of, outer_names(self.code_under(*names))))

    def _changed_under(self, name: str) -> set[str]:
        return changed_by(self.code_under(name))

    def changed_outside(self, name: str) -> set[str]:
        return changed_by(self.code_outside(name))

    @cached_property
    def waiting(self) -> set[str]:
        """The routines that wait for a person, or may call one that does."""
        direct = {name for name, each in self.routines.items() if waits_itself(each.node)}
        return {name for name in self.routines if direct & self.under(name)}

    @cached_property
    def used(self) -> set[str]:
        """The routines that the file's game calls. In a file with no game, that is all of them."""
        if not self.has_a_game:
            return set(self.routines)
        return self.under(*self.waiting.union(*map(self.named_by, self.script)))

    @cached_property
    def searches(self) -> set[str]:
        """The routines of a recursion over moves, which a prompt that asks again is not."""
        loops = [name for name in self.routines if self._recurs_in_a_loop(name)]
        return {each for name in loops for each in self.under(name) if name in self.under(each)}

    def _recurs_in_a_loop(self, name: str) -> bool:
        node, class_name = self.routines[name]
        parts = list(ast.walk(node))
        loops = [p for p in parts if isinstance(p, ast.For | ast.While) or hasattr(p, "generators")]
        called = set().union(*(self.named_by(loop, class_name) for loop in loops))
        gives_a_result = any(isinstance(part, ast.Return) and part.value for part in parts)
        return gives_a_result and name in self.under(*called) and not waits_itself(node)

    def constant(self, node: ast.AST | None, steps: int = 4) -> list[Symbol]:
        """The value of an expression, if it has only one."""
        match node:
            case ast.Constant(value=value) if isinstance(value, Symbol):
                return [value]
            case ast.UnaryOp(op=ast.USub() | ast.UAdd() as sign, operand=operand):
                numbers = [n for n in self.constant(operand, steps) if isinstance(n, int | float)]
                return [-number if isinstance(sign, ast.USub) else number for number in numbers]
            case ast.Name() | ast.Attribute() if steps:
                given = self._assigned.get((type(node), name_of(node)))
                given = given or self._assigned.get((ast.Name, name_of(node)), [None])
                first, *others = (self.constant(value, steps - 1) for value in given)
                return first if all(other == first for other in others) else []
        return []

    @cached_property
    def _assigned(self) -> dict[tuple[type, str], list[ast.expr | None]]:
        """Every expression that each name is given, with None for one that is not written there."""
        values: dict[ast.AST, ast.expr | None] = {}
        for node in self.nodes:  # in which a statement comes before its parts
            if isinstance(node, ast.Assign | ast.AnnAssign):
                targets = node.targets if isinstance(node, ast.Assign) else [node.target]
                values |= dict.fromkeys(targets, node.value)
            elif isinstance(node, ast.Tuple) and isinstance(whole := values.get(node), ast.Tuple):
                values.update(zip(node.elts, whole.elts, strict=False))
        assigned: dict[tuple[type, str], list[ast.expr | None]] = defaultdict(list)
        for node in self.nodes:
            if isinstance(node, ast.arg):
                assigned[ast.Name, node.arg].append(None)
            elif isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, ast.Store):
                assigned[type(node), name_of(node)].append(values.get(node))
        return assigned

    @cached_property
    def named_constants(self) -> list[tuple[str, Symbol]]:
        stores = filter(_is_set, self.nodes)
        return [(name_of(node), value) for node in stores for value in self.constant(node)]

    @cached_property
    def symbols(self) -> set[str]:
        """The repr of each constant in the text, and of each letter of a short one."""
        values = [value for node in self.nodes for value in self.constant(node)]
        letters = "".join(text for text in values if isinstance(text, str) and len(text) <= 3)
        return set(map(repr, [*values, *letters]))

    def kept_in_cells(self, code: Iterable[ast.AST]) -> Counter[Symbol]:
        """The constants that some code stores in a list's item, or compares with one."""
        found: Counter[Symbol] = Counter()
        for node in code:
            parts = list(ast.iter_child_nodes(node))
            has_an_item = any(isinstance(part, ast.Subscript) for part in parts)
            if has_an_item and isinstance(node, ast.Assign | ast.Compare):
                found.update(value for part in parts for value in self.constant(part))
        return found

    def calls_of(self, name: str) -> Iterator[tuple[ast.Call, list[ast.stmt]]]:
        """Each call from outside its own recursion, with its statement and those that follow."""
        called = name.removesuffix(".__init__").rpartition(".")[2]
        own = {p for each in {name, *self.searches} for p in ast.walk(self.routines[each].node)}
        blocks = (getattr(node, field, None) for node in self.nodes for field in ("body", "orelse"))
        for block in (block for block in blocks if isinstance(block, list)):
            for number, statement in enumerate(block):
                is_simple = statement not in own and not hasattr(statement, "body")
                for node in ast.walk(statement) if is_simple else ():
                    if isinstance(node, ast.Call) and name_of(node.func) == called:
                        yield node, block[number:]

    def passed(self, name: str) -> dict[str, list[Symbol]]:
        """Each parameter that a call needs, with the constants that the program passes for it."""
        parameters = self.routines[name].parameters
        defaults = self.routines[name].node.args.defaults
        optional = dict(zip(parameters[::-1], defaults[::-1], strict=False))
        passed: dict[str, list[Symbol]] = {each: [] for each in parameters}
        count = len(parameters) - len(optional)
        for call, _ in self.calls_of(name):
            given = dict(zip(parameters, call.args, strict=False))
            given |= {str(each.arg): each.value for each in call.keywords if each.arg in passed}
            count = max([count, *(parameters.index(each) + 1 for each in given)])
            for each, argument in (optional | given).items():
                passed[each] += self.constant(argument)
        return {each: list(dict.fromkeys(passed[each])) for each in parameters[:count]}

    def placed_after(self, name: str) -> set[Symbol]:
        """The constants that the game puts on its board, or passes on, with the routine's move."""
        placed: set[Symbol] = set()
        for call, (statement, *following) in self.calls_of(name):
            results = names_in(statement, ast.Store) | self.changed_under(name)
            later = (part for each in following[:3] for part in ast.walk(each))
            for use in *ast.walk(statement), *(part for part in later if names_in(part) & results):
                placed.update(self.kept_in_cells([use] if isinstance(use, ast.Assign) else []))
                if isinstance(use, ast.Call) and use is not call and use.args[1:]:
                    code = ast.walk(self.code_under(*self.named_by(use.func)))
                    places = any(isinstance(p, ast.Subscript) and _is_set(p) for p in code)
                    placed.update(self.constant(use.args[-1]) if places else [])
        return placed

    def class_of(self, name: str, parameter: str) -> str | None:
        """The program's class that has the attributes which are asked of a parameter."""
        uses = (node for node in ast.walk(self.code_under(name)) if isinstance(node, ast.Attribute))
        asked = {use.attr for use in uses if getattr(use.value, "id", "") == parameter}
        asked -= {*dir(list), *dir(str), *dir(dict)}
        shared = Counter(
            node.name
            for node in self.nodes
            if isinstance(node, ast.ClassDef)
            for _ in asked & (names_in(node) | {getattr(part, "name", "") for part in node.body})
        )
        return max(shared, key=shared.__getitem__, default=None)


def _routines(node: ast.AST, class_name: str = "") -> Iterator[Routine]:
    for part in ast.iter_child_nodes(node):
        if isinstance(part, ast.FunctionDef):
            yield from _routines(part)
            yield Routine(part, class_name)
        elif isinstance(part, ast.stmt):
            yield from _routines(part, part.name if isinstance(part, ast.ClassDef) else "")
