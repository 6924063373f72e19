"""The constants in the user's source, and where the program uses them.

`marks.py`, `call_plans.py` and `sides.py` use the constants to guess how to call the program. In
the code below, for example, the constants show that the marks are 1 and -1, that `minimax` is first
called with a depth of 0, and that the computer plays -1:

    HUMAN, COMPUTER = 1, -1
    cell = minimax(board, 0)
    board[cell] = COMPUTER

A *mark* is the value that stands for X or O on the program's board. A *node* is a node of the
source's syntax tree. `last_name(node)` is "board" for both `board` and `self.board`.
"""

import ast
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property

from minmax_cli.audit.worker.plain_data import Scalar
from minmax_cli.audit.worker.source import Source
from minmax_cli.audit.worker.syntax import assigns_an_item, is_assigned, last_name, names_in

# The most assignments that we follow to find a constant. After `b = 1` and `a = b`, finding the
# value of `a` takes two steps.
MAX_ALIAS_STEPS = 4
# After `cell = best_move()`, we look in this many statements for a line like `board[cell] = "O"`.
STATEMENTS_AFTER_CALL = 3
# A string this short, such as "XO", may be a list of marks.
MAX_MARKS_IN_A_STRING = 3


class Constants:
    """Finds the constant values of expressions in one program."""

    def __init__(self, source: Source) -> None:
        self._source = source

    def value_of(self, node: ast.AST | None, steps_left: int = MAX_ALIAS_STEPS) -> list[Scalar]:
        """Return a list with the expression's value, or an empty list if it is not constant.

        The result is a list because None is itself a possible value.
        """
        match node:
            case ast.Constant(value=value) if isinstance(value, Scalar):
                return [value]
            case ast.UnaryOp(op=ast.USub() | ast.UAdd() as operator, operand=operand):
                sign = -1 if isinstance(operator, ast.USub) else 1
                values = self.value_of(operand, steps_left)
                return [sign * value for value in values if isinstance(value, int | float)]
            case ast.Name() | ast.Attribute() if steps_left:
                # A variable is a constant if every assignment gives it the same value.
                expressions = self._assignments_to(node)
                first, *others = (self.value_of(each, steps_left - 1) for each in expressions)
                return first if all(other == first for other in others) else []
        return []

    def _assignments_to(self, node: ast.AST) -> list[ast.expr | None]:
        """Return the expressions assigned to a variable, or [None] if its value is unknown."""
        name = last_name(node)
        if (type(node), name) in self._assignments:
            return self._assignments[type(node), name]
        # `Game.EMPTY` may have been assigned as a plain `EMPTY`, in the body of the class.
        return self._assignments.get((ast.Name, name), [None])

    @cached_property
    def _assignments(self) -> dict[tuple[type, str], list[ast.expr | None]]:
        """The expressions assigned to each variable and attribute.

        The key for `board` is (ast.Name, "board"). The key for `self.board` is (ast.Attribute,
        "board"). None stands for an unknown value, such as that of a parameter or a loop variable.
        """
        value_of_target: dict[ast.AST, ast.expr | None] = {}
        # For `a, b = 1, 2`, this loop first meets the statement, and gives the target `a, b` the
        # value `1, 2`. It later meets the tuple `a, b`, and pairs `a` with 1 and `b` with 2.
        for node in self._source.nodes:
            if isinstance(node, ast.Assign):
                value_of_target |= dict.fromkeys(node.targets, node.value)
            elif isinstance(node, ast.AnnAssign):
                value_of_target[node.target] = node.value
            elif isinstance(node, ast.Tuple):
                values = value_of_target.get(node)
                if isinstance(values, ast.Tuple):
                    value_of_target.update(zip(node.elts, values.elts, strict=False))

        assignments: dict[tuple[type, str], list[ast.expr | None]] = defaultdict(list)
        for node in self._source.nodes:
            if isinstance(node, ast.arg):
                assignments[ast.Name, node.arg].append(None)
            elif isinstance(node, ast.Name | ast.Attribute) and is_assigned(node):
                assignments[type(node), last_name(node)].append(value_of_target.get(node))
        return assignments

    @cached_property
    def names_and_values(self) -> list[tuple[str, Scalar]]:
        """The name and value of each variable that only ever has one value."""
        targets = filter(is_assigned, self._source.nodes)
        return [(last_name(target), value) for target in targets for value in self.value_of(target)]

    @cached_property
    def reprs(self) -> set[str]:
        """The repr of every constant, and of each letter of a short string.

        Comparing reprs keeps 1, 1.0 and True apart.
        """
        found = set()
        for node in self._source.nodes:
            for value in self.value_of(node):
                found.add(repr(value))
                if isinstance(value, str) and len(value) <= MAX_MARKS_IN_A_STRING:
                    found.update(map(repr, value))
        return found

    def used_as_cells(self, nodes: Iterable[ast.AST]) -> Counter[Scalar]:
        """Count the constants in statements such as `board[i] = 1` and `board[i] == 1`."""
        counts: Counter[Scalar] = Counter()
        for node in nodes:
            if isinstance(node, ast.Assign | ast.Compare):
                operands = list(ast.iter_child_nodes(node))
                if any(isinstance(operand, ast.Subscript) for operand in operands):
                    for operand in operands:
                        counts.update(self.value_of(operand))
        return counts

    def passed_to(self, name: str) -> dict[str, list[Scalar]]:
        """Return the constants that the program passes for each parameter of a function.

        For example, take this function and its two calls:

            def minimax(board, depth=0, verbose=False): ...
            minimax(board)
            minimax(board, 9)

        The result is {"board": [], "depth": [0, 9]}. The 0 is the default value, which the first
        call uses. `verbose` is left out, because every call's arguments end before that parameter.
        """
        function = self._source.functions[name]
        parameters = function.parameters
        default_values = function.node.args.defaults
        # The default values belong to the last parameters.
        defaults = dict(zip(reversed(parameters), reversed(default_values), strict=False))
        # The result has the first `needed_count` parameters, which include all the required ones.
        needed_count = len(parameters) - len(defaults)

        passed: dict[str, list[Scalar]] = {parameter: [] for parameter in parameters}
        for call, _ in self._calls_of(name):
            arguments = dict(zip(parameters, call.args, strict=False))
            for keyword in call.keywords:
                if keyword.arg in passed:
                    arguments[keyword.arg] = keyword.value
            for parameter in arguments:
                needed_count = max(needed_count, parameters.index(parameter) + 1)
            for parameter, argument in (defaults | arguments).items():
                passed[parameter] += self.value_of(argument)
        return {each: list(dict.fromkeys(passed[each])) for each in parameters[:needed_count]}

    def marks_placed_for(self, name: str) -> set[Scalar]:
        """Return the marks that the program puts in the cell that the named function has chosen.

        For `cell = best_move()` followed by `board[cell] = "O"`, the result is {"O"}.
        """
        marks: set[Scalar] = set()
        for call, rest_of_block in self._calls_of(name):
            # The first statement contains the call.
            statement, *following = rest_of_block
            # The move is in a variable that the statement assigns, or that the function changes.
            move_variables = {last_name(node) for node in ast.walk(statement) if is_assigned(node)}
            move_variables |= self._source.changed_by(name)
            # The mark may be placed by this statement, or by later code that mentions the move.
            uses = list(ast.walk(statement))
            for later_statement in following[:STATEMENTS_AFTER_CALL]:
                uses += [
                    node for node in ast.walk(later_statement) if names_in(node) & move_variables
                ]
            for use in uses:
                if use is not call:
                    marks.update(self._marks_placed_by(use))
        return marks

    def _marks_placed_by(self, node: ast.AST) -> list[Scalar]:
        """Return the mark in `board[cell] = "O"`, or in a call such as `place(cell, "O")`."""
        if isinstance(node, ast.Assign):
            return list(self.used_as_cells([node]))
        if isinstance(node, ast.Call) and len(node.args) >= 2:
            # If the called code has a line such as `board[cell] = mark`, we take the call to be
            # placing a move, and guess that its last argument is the mark.
            callees = self._source.called_by(node.func)
            if assigns_an_item(self._source.code_reached_by(*callees)):
                return self.value_of(node.args[-1])
        return []

    def _calls_of(self, name: str) -> Iterator[tuple[ast.Call, list[ast.stmt]]]:
        """Yield each call of a function, with the call's statement and the rest of that block.

        We want to see how the function is called from outside. So we skip the calls inside the
        function itself, and the calls inside the program's recursive search.
        """
        source = self._source
        # "Game.move" is called as `move`, and "Game.__init__" is called as `Game`.
        called_name = name.removesuffix(".__init__").rpartition(".")[2]
        recursive_code: set[ast.AST] = set()
        for function in {name, *source.search_functions}:
            recursive_code.update(ast.walk(source.functions[function].node))

        for block in self._blocks():
            for index, statement in enumerate(block):
                if statement in recursive_code:
                    continue
                # A loop or an `if` is skipped whole, including its condition. `_blocks` yields its
                # body separately, so the calls in that body would otherwise be found twice.
                if hasattr(statement, "body"):
                    continue
                for node in ast.walk(statement):
                    if isinstance(node, ast.Call) and last_name(node.func) == called_name:
                        yield node, block[index:]

    def _blocks(self) -> Iterator[list[ast.stmt]]:
        """Yield each list of statements in the source, such as the body of a loop."""
        for node in self._source.nodes:
            for field in "body", "orelse":
                block = getattr(node, field, None)
                if isinstance(block, list):
                    yield block
