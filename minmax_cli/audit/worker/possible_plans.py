"""List our guesses at how to call one function of the user's tic-tac-toe program, likeliest first.

Each guess is a `CallPlan`. Suppose that the program has `def best_move(depth)` and the globals
`board` and `turn`. One plan might then say:

- The board goes into the variable `board`, as a flat list with 0 in each empty cell.
- The marks are 1 for X and -1 for O.
- The argument for `depth` is 0.
- The variable `turn` gets the mark of the player to move.

A plan sets variables such as `turn` because the audit does not run the program's game loop, which
would normally set them. This module only lists the plans. `call_finder.py` tries them.
"""

import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import product

from minmax_cli.audit.worker.boards import BoardFormat, BoardSize, common_formats, possible_formats
from minmax_cli.audit.worker.call_plans import (
    FREE_CELL_ROLES,
    MOVER_ROLES,
    Argument,
    Call,
    CallPlan,
    Constant,
    Role,
    VariablePath,
    choices_for_name,
    choices_for_variable,
    likeliest_combinations,
    likely_calls,
    suggests_a_board,
)
from minmax_cli.audit.worker.calling import PlannedCall
from minmax_cli.audit.worker.loading import LoadedProgram
from minmax_cli.audit.worker.marks import MarkPair, likely_mark_pairs
from minmax_cli.audit.worker.plain_data import Scalar
from minmax_cli.audit.worker.variables import is_own_state


class PossiblePlans:
    """The plans for one function. Iterating over this object yields the plans."""

    def __init__(
        self, program: LoadedProgram, function: str, size: BoardSize, like: BoardFormat | None
    ) -> None:
        """`like` is the board's format, if the user has shown that format with --like."""
        self._program = program
        self._function = function
        self._like = like
        self._size = size
        #: The likely ways to fill in the function's arguments.
        self._calls = likely_calls(program, function)

        # The likely formats come from --like, or from boards that are written in the source. The
        # common formats are those that many programs use, and we try them last.
        if like:
            self.mark_pairs = [MarkPair(like.x, like.o, is_x_known=True)]
            # --like cannot show whether the board is a NumPy array, so we try that too if the
            # program has loaded NumPy.
            self._likely_formats = [like, like._replace(is_numpy="numpy" in sys.modules)]
            self._common_formats = []
        else:
            self.mark_pairs = likely_mark_pairs(program)
            self._likely_formats = self._find_formats_in_source()
            self._common_formats = list(common_formats(program.constants.reprs, self._size))

        #: The globals and attributes that the function may use, with their first values. Each key
        #: is a path, such as ("Game", "board"), whose last item is the variable's name.
        self.variables: dict[VariablePath, object] = {}
        # If the function is a method, we must create an object to see its attributes. We have to
        # guess the constructor's arguments. A failure is ignored, because that guess may be wrong.
        with suppress(BaseException):
            any_format = [*self._likely_formats, *self._common_formats][0]
            plan = CallPlan(self._calls[0], any_format)
            empty_board = "." * self._size.cell_count
            self.variables = PlannedCall(program, plan, empty_board, "X").reachable_variables()

    def _find_formats_in_source(self) -> list[BoardFormat]:
        """Return the formats of the boards that are written in the source, such as `[0] * 9`."""
        formats = []
        for value in self._program.literal_values():
            formats += possible_formats(value, self._size)
        return list(dict.fromkeys(formats))

    def __iter__(self) -> Iterator[CallPlan]:
        """Yield every plan that is worth a trial, likeliest first."""
        calls_with_a_board = [call for call in self._calls if Role.BOARD in call.all_arguments]
        calls_without_one = [call for call in self._calls if call not in calls_with_a_board]
        choices = self._variable_choices()
        like = self._like
        for board_variable, guessed_format, marks in self._boards():
            # --like overrides the guess, except for whether the board is a NumPy array.
            chosen_format = guessed_format
            if like:
                chosen_format = like._replace(is_numpy=guessed_format.is_numpy)
            if not (chosen_format.can_hold(marks.x) and chosen_format.can_hold(marks.o)):
                continue
            board_format = chosen_format._replace(x=marks.x, o=marks.o)

            calls = calls_with_a_board
            if board_variable:
                # The function can read the board from the variable. So a call that does not pass
                # the board may work too, and we try such calls first.
                calls = calls_without_one + calls_with_a_board
            # Each plan has one call, and one value for each of the other variables.
            paths = [path for path in choices if path != board_variable]
            values_for_paths = [choices[path] for path in paths]
            for call, *values in likeliest_combinations([calls, *values_for_paths]):
                assert isinstance(call, Call)
                variables = tuple(zip(paths, values, strict=True))
                yield CallPlan(call, board_format, board_variable, variables)

    def _boards(self) -> Iterator[tuple[VariablePath | None, BoardFormat, MarkPair]]:
        """Yield each way to give the function a board, likeliest first.

        Each way has a variable, a format and a pair of marks. The variable is None if the board is
        only passed as an argument.
        """

        def is_unlikely_board(path: VariablePath) -> bool:
            return not suggests_a_board(path[-1])

        for path in sorted(self.variables, key=is_unlikely_board):
            formats = possible_formats(self.variables[path], self._size)
            for board_format, marks in product(formats, self.mark_pairs):
                yield path, board_format, marks
        for board_format, marks in product(self._likely_formats, self.mark_pairs):
            yield None, board_format, marks
        # We have more evidence for the marks than for a common format. So we try every common
        # format with the likeliest marks, before moving on to the next marks.
        for marks, board_format in product(self.mark_pairs, self._common_formats):
            yield None, board_format, marks

    def _variable_choices(self) -> dict[VariablePath, Sequence[Argument]]:
        """Return each variable that changes during a game, with the values to try for it."""
        source = self._program.source
        changed_by_game_loop = source.changed_outside(self._function)
        changed = changed_by_game_loop | source.changed_by(self._function)

        choices: dict[VariablePath, Sequence[Argument]] = {}
        for path, value in self.variables.items():
            name = path[-1]
            if name not in changed:
                continue
            if not isinstance(value, Scalar):
                # Apart from the board, the only container that we can fill is a list of free cells.
                likeliest_role = choices_for_name(name)[0]
                if likeliest_role in FREE_CELL_ROLES:
                    choices[path] = FREE_CELL_ROLES
            elif not is_own_state(self._program, self._function, name, value):
                # The variable describes the position, as `turn` does.
                choices[path] = choices_for_variable(name, value)
            elif name in changed_by_game_loop:
                # The function keeps its own state in the variable, such as `has_moved = True`.
                # `is_own_state` has checked that the game loop's only change is to reset that
                # variable. The loop may reset it before every move, so our plan resets it too.
                # `call_finder.py` later checks whether the reset is needed.
                choices[path] = [Constant(value)]

        # Some globals have no value yet, because only the game loop defines them. Such a global
        # usually holds the computer's mark or the person's mark. In our calls the computer is
        # always the player to move, so those two are the mover's mark and the opponent's mark.
        # MOVER_ROLES includes both.
        main_module = f"<{self._program.main.__name__}>"  # A path names a module as "<bot>".
        for name in sorted(changed & self._program.undefined_globals(self._function)):
            choices[(main_module, name)] = MOVER_ROLES
        return choices
