"""Notice the variables that one call of the user's function leaves changed for the next call.

The audit asks the function for a move in many positions, in an order that no real game has. That is
fair only if each answer depends on the position alone. A move counter or a cache can make an answer
depend on the earlier calls too. If this module finds such a variable, the audit may also test the
program in whole games (`audit/whole_games.py`).

We copy the program's variables before the first call, and later compare them with the copies. We
look at globals, attributes, default arguments and closures. We never change any of them.
"""

import ast
import inspect
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from minmax_cli.audit.worker.boards import detect_board
from minmax_cli.audit.worker.call_plans import CallPlan
from minmax_cli.audit.worker.loading import LoadedProgram
from minmax_cli.audit.worker.plain_data import attributes_of, to_plain_data
from minmax_cli.audit.worker.syntax import is_assigned, last_name
from minmax_cli.audit.worker.variables import may_be_changed_by_game_loop

#: Where a variable is. A path begins with the index of one of the program's modules or objects,
#: written as text. Attribute names follow. `game.memo` in module 0 is ("0", "game", "memo").
_Path = tuple[str, ...]
# We do not look inside an object whose path is longer than this.
MAX_PATH_LENGTH = 5
# We copy this many levels of containers. A list of lists has two levels.
COPY_DEPTH = 2


class ChangedVariable(NamedTuple):
    """A variable that the audited function reads, and that its calls have changed."""

    name: str
    #: Whether it is a dictionary, and so probably a cache.
    is_dictionary: bool
    #: Whether the program's game loop may change the variable too. The audit never runs that loop.
    is_shared_with_game_loop: bool


class _Value(NamedTuple):
    """A copy of a variable's value at one moment."""

    content: object
    #: The size of a container, because only its first items are copied.
    length: int
    is_dictionary: bool
    looks_like_a_board: bool


class StateTracker:
    """Compares the program's variables with the values that they had before its first call."""

    def __init__(self, program: LoadedProgram, plan: CallPlan) -> None:
        self._program = program
        self._plan = plan
        # The plan says how we call the function. We set the variables in `plan.assigned_names`
        # before every call. Those variables cannot remember anything, so we ignore them.
        self._names_read = _names_read_by(program, plan.call.name) - plan.assigned_names
        self._first_values = self._take_snapshot()
        self._changed: set[_Path] = set()

    def note_changes(self) -> None:
        """Remember each variable that now differs from its first value."""
        for path, value in self._take_snapshot().items():
            # A variable that did not exist at first is compared with itself, and so is unchanged.
            first_value = self._first_values.get(path, value)
            # We ignore a variable that looks like a board. We take it to hold the current position,
            # which is expected to differ from one call to the next.
            is_the_board = value.looks_like_a_board and first_value.looks_like_a_board
            if repr(value) != repr(first_value) and not is_the_board:
                self._changed.add(path)

    def changed_variables(self) -> list[ChangedVariable]:
        self.note_changes()
        program, plan = self._program, self._plan
        found = {}
        for path in sorted(self._changed):
            name, first_value = path[-1], self._first_values[path]
            # An *adapter* is a function that the user wrote for the audit to call. It does all that
            # the game loop would do before a move, so the game loop then does not matter.
            is_shared = not plan.is_adapter and may_be_changed_by_game_loop(
                program, plan.call.name, name, first_value.content
            )
            found[name] = ChangedVariable(name, first_value.is_dictionary, is_shared)
        return list(found.values())

    def _take_snapshot(self) -> dict[_Path, _Value]:
        size = self._plan.board_format.size
        snapshot = {}
        for path, value in self._walk_variables():
            if path[-1] in self._names_read:
                length, looks_like_a_board = 0, False
                if isinstance(value, list | set | dict):
                    length = len(value)
                    looks_like_a_board = detect_board(value, size) is not None
                snapshot[path] = _Value(
                    content=to_plain_data(value, depth=COPY_DEPTH),
                    length=length,
                    is_dictionary=isinstance(value, dict),
                    looks_like_a_board=looks_like_a_board,
                )
        return snapshot

    def _walk_variables(self) -> Iterator[tuple[_Path, object]]:
        """Yield every variable that holds data, looking inside the program's own objects too."""
        modules = self._program.modules
        owners = [*modules.values(), *self._program.objects.values()]
        seen_ids = set(map(id, owners))
        # Each path begins with the index in `owners` of the module or object where it starts.
        waiting: list[tuple[_Path, object]] = [
            ((str(number),), owner) for number, owner in enumerate(owners)
        ]
        # The list grows while we loop over it, which makes the walk breadth-first.
        for path, owner in waiting:
            for name, value in _variables_of(owner).items():
                is_user_defined = getattr(value, "__module__", None) in modules
                is_plain_data = isinstance(value, list | tuple | set | dict | int | str)
                if is_user_defined and not is_plain_data:
                    # We look inside the program's own objects, classes and functions.
                    if id(value) not in seen_ids and len(path) < MAX_PATH_LENGTH:
                        seen_ids.add(id(value))
                        waiting.append(((*path, name), value))
                    continue
                is_code = inspect.ismodule(value) or callable(value)
                if not is_code:
                    yield (*path, name), value


def _variables_of(owner: object) -> dict[str, object]:
    """Return an object's attributes. For a function, add its default arguments and its closure."""
    variables = attributes_of(owner)
    if inspect.isfunction(owner):
        code = owner.__code__
        parameters = code.co_varnames[: code.co_argcount]
        # Python gives None for a function that has no default values, or no closure.
        default_values = owner.__defaults__ or ()
        closure = owner.__closure__ or ()
        # The default values belong to the last parameters.
        variables.update(zip(reversed(parameters), reversed(default_values), strict=False))
        for name, cell in zip(code.co_freevars, closure, strict=True):
            # Reading a variable that has no value yet raises ValueError.
            with suppress(ValueError):
                variables[name] = cell.cell_contents
    return variables


def _names_read_by(program: LoadedProgram, function: str) -> set[str]:
    """Return the names whose values a call may depend on.

    A counter that is only increased and printed, such as `nodes += 1`, cannot affect a move. So a
    name does not count where it is assigned, or where it appears inside a call of `print`.
    """
    source = program.source
    if function in source.functions:
        nodes = list(ast.walk(source.code_reached_by(function)))
    else:
        # The function has no `def`, as with a lambda, so we assume that it may run any code.
        nodes = source.nodes
    printed: set[ast.AST] = set()
    for node in nodes:
        if isinstance(node, ast.Call) and last_name(node.func) == "print":
            printed.update(ast.walk(node))
    return {last_name(node) for node in nodes if not is_assigned(node) and node not in printed}
