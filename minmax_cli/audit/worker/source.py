"""The call graph of the user's program, read from its source without running it.

`Source` answers questions such as "which functions make up the search?" and "which variables does
this function change?". The *search* is the set of functions that recurse over the moves, such
as `max_value` and `min_value`.

A function is known by its name, such as "best_move", or "Game.best_move" for a method. A parameter
called `name` or `names` always holds such names.

The answers are approximate. A call such as `game.move()` is matched by its last name alone, so two
methods with the same name may be taken for each other.

The *audited file* is the file that the user asked us to check. Its *game loop*, if it has one, is
the code that plays against a person. In this module a *tree* is always a syntax tree.
"""

import ast
from collections import Counter
from collections.abc import Iterable, Iterator, Set
from functools import cache, cached_property
from typing import NamedTuple

from minmax_cli.audit.worker.syntax import (
    global_and_attribute_uses,
    is_assigned,
    last_name,
    local_variables,
    names_in,
    variables_changed_by,
    waits_for_input,
)

LOOPS = ast.For, ast.While, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp


class Function(NamedTuple):
    """The definition of a function or a method."""

    node: ast.FunctionDef
    #: The name of the method's class, or "" for a plain function.
    class_name: str

    @property
    def name(self) -> str:
        return f"{self.class_name}.{self.node.name}" if self.class_name else self.node.name

    @property
    def parameters(self) -> list[str]:
        """The names of the positional parameters, without `self` or `cls`."""
        names = [argument.arg for argument in self.node.args.posonlyargs + self.node.args.args]
        is_static = any("staticmethod" in names_in(each) for each in self.node.decorator_list)
        if self.class_name and not is_static:
            return names[1:]
        return names


class Source:
    """The parsed source of the audited file, and of the user's other files that it imports."""

    def __init__(self, syntax_trees: Iterable[ast.Module]) -> None:
        #: The syntax tree of each file. The audited file comes first.
        self.syntax_trees = list(syntax_trees)
        self.audited_syntax_tree = self.syntax_trees[0]
        self.nodes = [node for tree in self.syntax_trees for node in ast.walk(tree)]
        #: The audited file's top-level statements, apart from functions and classes.
        self.top_level_statements = [
            node for node in self.audited_syntax_tree.body if not _is_definition(node)
        ]

        # The audited file is read last, so that its function wins if two have the same name.
        self.functions = {
            function.name: function
            for tree in reversed(self.syntax_trees)
            for function in _functions_in(tree)
        }
        #: For each function, the functions that it calls directly.
        self._callees = {
            name: self.called_by(function.node, function.class_name)
            for name, function in self.functions.items()
        }
        # These two are cached, because the audit needs them for each position that it tries.
        self.reachable_from = cache(self._reachable_from)
        self.changed_by = cache(self._changed_by)

    # Who calls whom.

    def called_by(
        self, code: ast.AST, class_name: str = "", local_names: Set[str] = frozenset()
    ) -> set[str]:
        """Return the functions that the code calls directly, or passes on as callbacks.

        If the code is part of a function, give that function's class and local variables. A local
        variable hides a function of the same name.
        """
        found: set[str] = set()
        for node in global_and_attribute_uses(code, local_names):
            if isinstance(node, ast.Name) and not is_assigned(node):
                # The name may be that of a function, or of a class whose constructor is called.
                found |= {node.id, f"{node.id}.__init__"} & self.functions.keys()
            elif isinstance(node, ast.Attribute):
                found |= self._functions_meant_by(node, class_name)
        return found

    def _functions_meant_by(self, attribute: ast.Attribute, class_name: str) -> set[str]:
        """Return the functions that an expression such as `game.move` may refer to."""
        own_method = f"{class_name}.{attribute.attr}"
        is_on_self = getattr(attribute.value, "id", "") in ("self", "cls")
        if is_on_self and own_method in self.functions:
            return {own_method}
        if attribute.attr == "__init__":
            # Otherwise `super().__init__` would match the constructor of every class.
            return set()
        return {name for name, each in self.functions.items() if each.node.name == attribute.attr}

    def _reachable_from(self, *names: str, avoiding: str = "") -> set[str]:
        """Return these functions, and every function that they call directly or indirectly.

        Calls of the function named by `avoiding` are not followed.
        """
        reached = set(names) - {avoiding}
        to_visit = list(reached)
        while to_visit:
            new = self._callees[to_visit.pop()] - reached - {avoiding}
            reached |= new
            to_visit += new
        return reached

    def is_caller_of(self, caller: str, callee: str) -> bool:
        """Check that `caller` calls `callee`, directly or not, and is not called by it in turn."""
        return callee in self.reachable_from(caller) and caller not in self.reachable_from(callee)

    def search_functions_reached_by(self, *names: str) -> set[str]:
        """Return the functions of the search that these functions can reach."""
        return self.search_functions & self.reachable_from(*names)

    @cached_property
    def search_functions(self) -> set[str]:
        """The functions that take part in a recursion over moves."""
        found = set()
        for name in filter(self._recurses_in_a_loop, self.functions):
            # A callee belongs to the same recursion if it can lead back to this function.
            callees = self.reachable_from(name)
            found |= {callee for callee in callees if name in self.reachable_from(callee)}
        return found

    def _recurses_in_a_loop(self, name: str) -> bool:
        """Check whether a function returns a value, and has a loop that leads back to itself."""
        node, class_name = self.functions[name]
        parts = list(ast.walk(node))
        returns_a_value = any(isinstance(part, ast.Return) and part.value for part in parts)
        if not returns_a_value:
            # A search passes a score or a move back to its caller.
            return False
        if waits_for_input(node):
            # A function may ask the person for a move, and call itself again after bad input. That
            # function is recursive, but it is not a search.
            return False
        local_names = local_variables(node)
        called_in_loops: set[str] = set()
        for part in parts:
            if isinstance(part, LOOPS):
                called_in_loops |= self.called_by(part, class_name, local_names)
        return name in self.reachable_from(*called_in_loops)

    @cached_property
    def interactive_functions(self) -> set[str]:
        """The functions that wait for a person, or that may call one which does."""
        waiting_directly = {
            name for name, each in self.functions.items() if waits_for_input(each.node)
        }
        return {name for name in self.functions if waiting_directly & self.reachable_from(name)}

    @cached_property
    def has_a_game_loop(self) -> bool:
        """Whether the audited file plays a game against a person, and is not only a library.

        The game's loop may be in another file of the project, if the audited file starts it.
        """
        if waits_for_input(self.audited_syntax_tree):
            return True
        return any(
            self.called_by(each) & self.interactive_functions for each in self.top_level_statements
        )

    @cached_property
    def used_functions(self) -> set[str]:
        """The functions that the game loop or the top-level code may call.

        If there is no game loop, every function counts as used.
        """
        if not self.has_a_game_loop:
            return set(self.functions)
        called_at_top_level = [self.called_by(statement) for statement in self.top_level_statements]
        entry_points = self.interactive_functions.union(*called_at_top_level)
        return self.reachable_from(*entry_points)

    # The code inside and outside a call.

    def code_reached_by(self, *names: str) -> ast.Module:
        """Return all the code that may run during a call of these functions."""
        reachable = sorted(self.reachable_from(*names))
        return ast.Module([self.functions[name].node for name in reachable], [])

    def code_outside(self, name: str) -> ast.Module:
        """Return the code that may run between two calls of a function.

        Constructors and simple top-level statements are left out, because they run just once. The
        function's own callees are left out too, even if other code also calls them.
        """
        # A top-level statement with a body, such as a loop or an `if`, is kept. It may be the loop
        # that plays the game, and then it runs between the calls.
        blocks = [
            statement for statement in self.top_level_statements if hasattr(statement, "body")
        ]
        other_functions = [
            function.node
            for function in self.functions.values()
            if function.name not in self.reachable_from(name) and function.node.name != "__init__"
        ]
        return ast.Module([*blocks, *other_functions], [])

    def called_from_outside(self, name: str) -> set[str]:
        """Return the functions that the program also reaches without going through this one."""
        return self.reachable_from(*self.called_by(self.code_outside(name)), avoiding=name)

    # Variables.

    def used_by(self, *names: str) -> set[str]:
        """Return the globals and attributes that a call of these functions may use."""
        return set(map(last_name, global_and_attribute_uses(self.code_reached_by(*names))))

    def _changed_by(self, name: str) -> set[str]:
        """Return the globals and attributes that a call of the function may change."""
        return variables_changed_by(self.code_reached_by(name))

    def changed_outside(self, name: str) -> set[str]:
        """Return the globals and attributes that may change between two calls of the function."""
        return variables_changed_by(self.code_outside(name))

    def class_of_parameter(self, name: str, parameter: str) -> str | None:
        """Guess which of the program's classes a function's parameter belongs to.

        If the function uses `game.winner` and `game.undo`, the class of `game` is the one that has
        the largest number of those attributes. The result is None if no class has any of them.
        """
        used_attributes = {
            node.attr
            for node in ast.walk(self.code_reached_by(name))
            if isinstance(node, ast.Attribute) and getattr(node.value, "id", "") == parameter
        }
        # Built-in attributes such as `copy` and `count` are ignored. They are no evidence for one
        # of the program's classes, because the parameter could be a plain list, string or dict.
        used_attributes -= {*dir(list), *dir(str), *dir(dict)}
        matches: Counter[str] = Counter()
        for node in self.nodes:
            if isinstance(node, ast.ClassDef):
                members = names_in(node) | {getattr(member, "name", "") for member in node.body}
                if used_attributes & members:
                    matches[node.name] += len(used_attributes & members)
        return max(matches, key=matches.__getitem__, default=None)


def _is_definition(statement: ast.stmt) -> bool:
    """Check for a `def` or a `class`, which are the statements that have a name."""
    return hasattr(statement, "name")


def _functions_in(code: ast.AST, class_name: str = "") -> Iterator[Function]:
    """Yield every function and method that the code defines, including nested functions."""
    for child in ast.iter_child_nodes(code):
        if isinstance(child, ast.FunctionDef):
            yield from _functions_in(child)
            yield Function(child, class_name)
        elif isinstance(child, ast.ClassDef):
            yield from _functions_in(child, child.name)
        elif isinstance(child, ast.stmt):
            yield from _functions_in(child)
