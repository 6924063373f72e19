"""Call the program's function on one position, by following a call plan.

    result = PlannedCall(program, plan, "XO.......", "X").run(seconds=2)

The *program* is the user's tic-tac-toe code, which we are auditing. A position is given as `cells`,
a string of "X", "O" and ".", and as `mover`, the side to move, which is "X" or "O".

A *call plan* lists the function's arguments, and the variables to set first (see `call_plans.py`).
Each argument or variable gets one of three kinds of value:

- A `Constant` is a fixed value.
- A `Role` is a fact about the position, such as the board or the mover's mark.
- A `Call` of a class, such as `Bot("X")`, stands for the object that the call makes.

The call of the function itself is `plan.call`, which is a `Call` too. `run` makes the objects,
sets the plan's variables, and then makes that call. Whatever the program does, even raising an
exception, comes back in a `CallResult`.

A variable is named by a path, such as ("Game", "board") for `self.board` in a Game. The first item
is the variable's *owner*: one of the program's modules, or an object that we made.

A `PlannedCall` can also show the call as text, and list the variables that a plan could set.
"""

import inspect
import re
from collections import deque
from collections.abc import Collection, Sized
from contextlib import nullcontext, suppress
from types import FrameType
from typing import Any, NamedTuple

from minmax_cli.audit.worker.boards import BoardFormat, buttons_in, detect_board
from minmax_cli.audit.worker.call_counter import CallCounter
from minmax_cli.audit.worker.call_plans import (
    Argument,
    Call,
    CallPlan,
    Constant,
    Role,
    VariablePath,
)
from minmax_cli.audit.worker.loading import LoadedProgram
from minmax_cli.audit.worker.move_formats import MoveFormat, Output, possible_moves
from minmax_cli.audit.worker.plain_data import Scalar, attributes_of, to_plain_data
from minmax_cli.audit.worker.stubs import InputCalled
from minmax_cli.audit.worker.tracing import Tracer, arguments_of
from minmax_cli.audit.worker.watchdog import CallTimeout

# Matches a method that may create an object's board, such as reset or new_game.
SETUP_METHOD = re.compile("(?i)init|reset|new_?game|set_?up|start|create|build|make_?board|clear")
# To list the variables that a plan could set, we look inside the program's objects, and inside the
# objects that they hold. We do not look inside an object whose path has more items than this.
MAX_OBJECT_PATH_LENGTH = 3
# A variable that holds a move has at most this many items, as in (row, column, score).
MAX_MOVE_LENGTH = 3


class CallResult(NamedTuple):
    """What one call of the program did."""

    returned: Any
    error: BaseException | None
    #: The board as it was after the call, or "" if we did not read the board.
    cells_after: str
    #: The function's answer can often be read in several ways: 4 may count from 0 or from 1. This
    #: maps each way of reading it to the cell that the move would then be in.
    cell_by_format: dict[MoveFormat, int]
    #: The items of `cell_by_format` whose cells were free.
    free_cell_by_format: dict[MoveFormat, int]

    @property
    def has_failed(self) -> bool:
        """Whether the call raised an exception or timed out.

        A call of input() or exit() is no failure, because a program may do that after its move.
        """
        return self.error is not None and not isinstance(self.error, InputCalled | SystemExit)


class PlannedCall:
    """The objects, board and arguments for one call."""

    def __init__(self, program: LoadedProgram, plan: CallPlan, cells: str, mover: str) -> None:
        self._program = program
        self._plan = plan
        self._cells = cells
        self._mover = mover
        #: The owners by name. The module of tictactoe.py is "<tictactoe>", and a Game is "Game".
        self._owners: dict[str, Any] = {f"<{name}>": each for name, each in program.modules.items()}
        #: The board that we give to the program, once it has been built.
        self._board: object = None
        #: The name of the global variable in which `_read_global_board` has found the board.
        self._global_with_board = ""
        # Before the program's first call, we run the functions that give its globals their first
        # values. We skip that step for an *adapter*. An adapter is a function that the user wrote
        # for us to call, and it sets the program's variables itself.
        if program.is_fresh and not plan.is_adapter:
            program.run_setup_functions(plan.call.name)
        program.is_fresh = False

    def run(
        self,
        seconds: float,
        tracer: Tracer | CallCounter | None = None,
        outputs: Collection[Output] = tuple(Output),
    ) -> CallResult:
        """Make the call within `seconds`, and look for its move.

        `outputs` are the places to look in: the board, the return value or the program's variables.
        A `tracer` watches each call of the program's recursive search, such as `minimax`.
        """
        returned, error = None, None
        try:
            with self._program.watchdog.time_limit(seconds):
                self.prepare()
                function, arguments = self._function_and_arguments()
                with tracer.tracing(self._read_board_in) if tracer else nullcontext():
                    value = function(*arguments)
                returned = to_plain_data(value)
        except BaseException as raised:
            error = raised

        board_format = self._plan.board_format
        cells_after = board_format.read(self._current_board()) if Output.BOARD in outputs else ""
        result = CallResult(returned, error, cells_after, cell_by_format={}, free_cell_by_format={})
        if result.has_failed:
            return result
        moves = possible_moves(self._read_outputs(outputs, result), board_format, self._cells)
        legal = {each: cell for each, cell in moves.items() if self._cells[cell] == "."}
        return result._replace(cell_by_format=moves, free_cell_by_format=legal)

    # Before the call.

    def prepare(self) -> None:
        """Make the objects that the call needs, and set the plan's variables."""
        plan = self._plan
        self._make_objects()
        for path, argument in plan.variables:
            self._assign(path, self._value_of(argument))
        if plan.board_variable:
            old_board = self._look_up(plan.board_variable)
            self._board = plan.board_format.overwrite(old_board, self._cells)
            self._assign(plan.board_variable, self._board)

    def _function_and_arguments(self) -> tuple[Any, list[object]]:
        call = self._plan.call
        arguments = {name: self._value_of(argument) for name, argument in call.arguments}
        name = call.name.rpartition(".")[2]
        if "self" in arguments:
            function = getattr(arguments.pop("self"), name)
        else:
            function = self._program.look_up(name)
        return function, list(arguments.values())

    def _value_of(self, argument: Argument) -> object:
        """Return the value that one of the plan's arguments has in this position."""
        if isinstance(argument, Constant):
            return argument.value
        if isinstance(argument, Call):
            return self._owners[argument.name]
        if argument is not Role.BOARD:
            return argument.value_in(self._plan.board_format, self._cells, self._mover)
        # The board is built once, so that we can see afterwards what was written into it.
        if self._board is None:
            self._board = self._plan.board_format.build(self._cells)
        return self._board

    def _make_objects(self) -> None:
        # `all_arguments` lists an object before the objects that its constructor needs. We have to
        # make those first, so we go through the list backwards.
        for argument in reversed(self._plan.call.all_arguments):
            if isinstance(argument, Call):
                self._owners[argument.name] = self._get_object(argument)

    def _get_object(self, call: Call) -> object:
        """Return the object that a call of a class makes.

        The object is made once and reused for every position. The exception is an object that is
        made from the board, as in `Game(board)` or `Bot(Game(board))`.
        """
        arguments = [self._value_of(argument) for _, argument in call.arguments]
        if Role.BOARD in call.all_arguments:
            return self._construct(call.name, arguments)
        # `Bot("X")` and `Bot("O")` are different objects, so the key includes the scalar arguments.
        scalar_arguments = tuple(value for value in arguments if isinstance(value, Scalar))
        key = (call, scalar_arguments)
        if key not in self._program.objects:
            self._program.objects[key] = self._construct(call.name, arguments)
        return self._program.objects[key]

    def _construct(self, class_name: str, arguments: list[object]) -> object:
        """Create an object. If it has no board yet, call its methods that may set one up."""
        program, size = self._program, self._plan.board_format.size
        cls = program.look_up(class_name)
        instance = cls.__new__(cls)
        # A constructor may go on to play the game, and so never return. Calling `__new__` and
        # `__init__` separately lets us keep the object as far as it was built.
        with suppress(InputCalled, SystemExit, CallTimeout), program.setup_limits():
            instance.__init__(*arguments)
        for method in filter(SETUP_METHOD.search, attributes_of(cls)):
            has_board = any(detect_board(each, size) for each in attributes_of(instance).values())
            if not has_board:
                program.try_setup(getattr(instance, method))
        return instance

    def _look_up(self, path: VariablePath) -> Any:
        value = self._owners.get(path[0])
        for name in path[1:]:
            value = getattr(value, name, None)
        return value

    def _assign(self, path: VariablePath, value: object) -> None:
        setattr(self._look_up(path[:-1]), path[-1], value)

    # During and after the call.

    def _current_board(self) -> object:
        if self._plan.board_variable:
            return self._look_up(self._plan.board_variable)
        return self._board

    def _read_board_in(self, frame: FrameType) -> str:
        """Return the cells that a call of the search works on, or "" if we cannot find them."""
        board_format = self._plan.board_format
        # An argument is likelier than `self` to hold the board that is being searched.
        arguments = dict(arguments_of(frame))
        if "self" in arguments:
            arguments["self"] = arguments.pop("self")  # This moves `self` to the end.
        for value in arguments.values():
            cells = _find_board(value, board_format)
            if cells:
                return cells
        if self._plan.is_adapter:
            cells = self._read_global_board(frame)
            if cells:
                return cells
        return board_format.read(self._current_board())

    def _read_global_board(self, frame: FrameType) -> str:
        """Look for the board among the globals, where an adapter may have copied it.

        Once a global has been found to hold the board, only that global is read.
        """
        names = [self._global_with_board] if self._global_with_board else list(frame.f_globals)
        for name in names:
            cells = _find_board(frame.f_globals.get(name), self._plan.board_format)
            if cells:
                self._global_with_board = name
                return cells
        return ""

    def _read_outputs(
        self, outputs: Collection[Output], result: CallResult
    ) -> dict[Output, object]:
        """Return the data in each of the places where the function may have left its move."""
        found: dict[Output, object] = {}
        if Output.BOARD in outputs:
            found[Output.BOARD] = self._current_board()
        # An error here is a call of input() or exit(). The function was then stopped before its
        # end, so we accept only a move that it has already made on the board.
        if Output.RETURN_VALUE in outputs and not result.error:
            found[Output.RETURN_VALUE] = result.returned
        if Output.VARIABLES in outputs and not result.error:
            found[Output.VARIABLES] = self._variables_that_may_hold_a_move()
        return found

    def _variables_that_may_hold_a_move(self) -> dict[str, object]:
        """Return the variables that the function changes, except those too long to be a move."""
        function = self._plan.call.name
        class_name = function.partition(".")[0]
        instance = self._owners.get(class_name)
        variables = vars(self._program.main) | attributes_of(instance)
        found = {}
        for name in sorted(self._program.source.changed_by(function)):
            value = variables.get(name)
            is_too_long = isinstance(value, Sized) and len(value) > MAX_MOVE_LENGTH
            if value is not None and not is_too_long:
                found[name] = to_plain_data(value, depth=1)
        return found

    # Showing the call as text.

    def as_python(self) -> str:
        """Return the call as text, such as "Game().best_move(), with board = ['X', ...]"."""
        plan = self._plan
        # We show only the variables that describe the position. A plan may also reset variables to
        # the values that they had when the file was loaded, but the user need not see those.
        variables = [(path, each) for path, each in plan.variables if isinstance(each, Role)]
        if plan.board_variable:
            variables.insert(0, (plan.board_variable, Role.BOARD))
        settings = [f"{'.'.join(path[1:])} = {self._as_text(each)}" for path, each in variables]
        if settings:
            return f"{self._as_text(plan.call)}, with {', '.join(settings)}"
        return self._as_text(plan.call)

    def _as_text(self, argument: Argument) -> str:
        """Return one argument as Python code. An object is shown as the call that makes it."""
        if argument is Role.GUI_WINDOW:
            return "window"
        if not isinstance(argument, Call):
            # The repr of a NumPy array has several lines.
            return re.sub(r"\n +", " ", repr(self._value_of(argument)))
        texts = {name: self._as_text(each) for name, each in argument.arguments}
        owner = f"{texts.pop('self')}." if "self" in texts else ""
        name_without_class = argument.name.rpartition(".")[2]
        return f"{owner}{name_without_class}({', '.join(texts.values())})"

    # Listing the variables that a plan could set.

    def reachable_variables(self) -> dict[VariablePath, object]:
        """Return the globals and attributes that the function may use, with their values.

        The attributes of the objects that we made for the call come before the globals.
        """
        self._make_objects()
        used_names = self._program.source.used_by(self._plan.call.name)
        found: dict[VariablePath, object] = {}
        seen_ids = set(map(id, self._owners.values()))
        # The objects were added to `_owners` after the modules, so reversing puts them first.
        waiting: deque[tuple[VariablePath, object]] = deque(
            ((name,), owner) for name, owner in reversed(self._owners.items())
        )
        while waiting:
            path, owner = waiting.popleft()
            for name, value in (attributes_of(type(owner)) | attributes_of(owner)).items():
                if name not in used_names:
                    continue
                value_path = (*path, name)
                found[value_path] = value
                is_users_object = getattr(value, "__module__", None) in self._program.modules
                is_new = id(value) not in seen_ids
                if is_users_object and is_new and len(value_path) <= MAX_OBJECT_PATH_LENGTH:
                    seen_ids.add(id(value))
                    waiting.append((value_path, value))
        return found


def _find_board(value: object, board_format: BoardFormat, depth: int = 2) -> str:
    """Look for a board in a value or in its attributes, and return the board's cells.

    The result is "" if there is no board. A board must hold both marks, so that a list of zeros,
    for example, does not count. `depth` is the number of levels of attributes to look through.
    """
    cells = board_format.read(value)
    if "X" in cells and "O" in cells:
        # A window's buttons show the real game, and not the board that the search is trying.
        return "" if buttons_in(value) else cells
    if depth == 0 or inspect.isclass(value) or inspect.ismodule(value):
        return ""
    for attribute in attributes_of(value).values():
        cells = _find_board(attribute, board_format, depth - 1)
        if cells:
            return cells
    return ""
