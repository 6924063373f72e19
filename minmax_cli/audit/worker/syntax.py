"""Small questions about a piece of Python syntax, such as which variables it changes.

`source.py` builds on these to answer questions about a whole program. A variable is known only by
its last name, so `board` and `self.board` are both "board".

An argument called `code` is a node of Python's syntax tree, with everything inside that node. An
*attribute* is an expression with a dot, such as `self.board`.
"""

import ast
from collections.abc import Iterator, Set

# Code that uses one of these names waits for a person to type or click. `exec_` is Qt's main loop.
INPUT_NAMES = {"input", "mainloop", "stdin", "getch", "getchar", "initscr", "exec_"}
# Code that uses one of these attributes waits too, as with `pygame.event` and `curses.wrapper`. A
# plain variable called `event` or `wrapper` does not count.
INPUT_ATTRIBUTES = {"event", "wrapper"}

MUTATING_METHODS = {"append", "remove", "pop", "add", "extend", "insert", "discard", "clear"}


def last_name(node: ast.AST) -> str:
    """Return "board" for `board` or `self.board`, and "" for any other kind of expression."""
    if isinstance(node, ast.Name):
        return node.id
    if isinstance(node, ast.Attribute):
        return node.attr
    return ""


def is_assigned(node: ast.AST) -> bool:
    """Check whether an expression is the target of an assignment."""
    return isinstance(getattr(node, "ctx", None), ast.Store)


def names_in(code: ast.AST) -> set[str]:
    """Return the name of every variable and attribute in the code."""
    return {last_name(node) for node in ast.walk(code)} - {""}


def assigned_variables(code: ast.AST) -> set[str]:
    """Return the plain variables that the code assigns. Attributes are left out."""
    return {node.id for node in ast.walk(code) if isinstance(node, ast.Name) and is_assigned(node)}


def local_variables(function: ast.AST) -> set[str]:
    """Return a function's parameters, and the variables that it assigns without `global`."""
    found = assigned_variables(function)
    for node in ast.walk(function):
        if isinstance(node, ast.Global):
            found -= set(node.names)
    return found | {node.arg for node in ast.walk(function) if isinstance(node, ast.arg)}


def global_and_attribute_uses(
    code: ast.AST, local_names: Set[str] = frozenset()
) -> Iterator[ast.expr]:
    """Yield each attribute in the code, and each use of a variable that is not local.

    `local_names` holds the local variables of the functions that enclose the code.
    """
    if isinstance(code, ast.FunctionDef | ast.Lambda):
        local_names = local_names | local_variables(code)
    if isinstance(code, ast.Attribute):
        yield code
    if isinstance(code, ast.Name) and code.id not in local_names:
        yield code
    for child in ast.iter_child_nodes(code):
        yield from global_and_attribute_uses(child, local_names)


def expressions_changed_by(code: ast.AST) -> set[ast.AST]:
    """Return the expressions for the globals and attributes that the code changes.

    `board = []`, `board[0] = "X"` and `board.append("X")` all change `board`.
    """
    targets = set()
    for node in ast.walk(code):
        if is_assigned(node):
            targets.add(_without_subscripts(node))
        elif isinstance(node, ast.Attribute) and node.attr in MUTATING_METHODS:
            targets.add(_without_subscripts(node.value))
    return targets.intersection(global_and_attribute_uses(code))


def variables_changed_by(code: ast.AST) -> set[str]:
    """Return the names of the globals and attributes that the code changes. Locals are left out."""
    return set(map(last_name, expressions_changed_by(code)))


def assigns_an_item(code: ast.AST) -> bool:
    """Check for an assignment such as `board[cell] = mark`."""
    return any(isinstance(node, ast.Subscript) and is_assigned(node) for node in ast.walk(code))


def waits_for_input(code: ast.AST) -> bool:
    """Check whether the code itself waits for a person. The functions that it calls are ignored."""
    attributes = {node.attr for node in ast.walk(code) if isinstance(node, ast.Attribute)}
    return bool(attributes & INPUT_ATTRIBUTES or names_in(code) & INPUT_NAMES)


def _without_subscripts(node: ast.AST) -> ast.AST:
    """Return `board` for `board[row][column]`."""
    while isinstance(node, ast.Subscript):
        node = node.value
    return node
