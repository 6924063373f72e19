"""A Python function that plays a user's own game, as a program to audit.

    minmax audit bot.py:best_move --game kalah.py

The function gets a state of the game, and returns one of the game's moves. The function is called
in a worker process (see `worker/game_service.py`), so each state is pickled and sent there.
"""

import pickle
from typing import NoReturn

from minmax_cli.audit.program import ProgramError
from minmax_cli.audit.worker.protocol import ReturnedMove, decode, encode
from minmax_cli.audit.worker_program import WorkerProgram
from minmax_cli.engine.notation import AnyNotation
from minmax_cli.errors import InputError
from minmax_cli.game import AnyMove, AnyState
from minmax_cli.text import escaped, short_repr

MAX_STATE_SHOWN = 160
PICKLING_ERRORS = pickle.PickleError, AttributeError, TypeError


class GameProgram(WorkerProgram):
    """The user's function, which takes a state of the game and returns a move.

    Call `find_function` before asking for a move.
    """

    def __init__(self, path: str, game_path: str, notation: AnyNotation, seconds: float) -> None:
        super().__init__(path, seconds, module="game_service", arguments=[game_path])
        self._notation = notation

    def find_function(self, function_name: str) -> None:
        """Load the file, and check that it has this function. The name may be "Class.method"."""
        self._load_and_find_function(function_name)
        self._function_name = function_name
        self.name = escaped(function_name)

    def describe_call(self, state: AnyState) -> str:
        """Return the sentence that tells the user how we call the function."""
        return f"We call it as {self._call_as_python(state)}."

    def _call_as_python(self, state: AnyState) -> str:
        return f"{self.name}({short_repr(state, MAX_STATE_SHOWN)})"

    def move(self, state: AnyState) -> AnyMove:
        _require_copyable(state)
        returned: ReturnedMove = self._request_answer(self._function_name, state)
        try:
            move: AnyMove = self._notation.read_move(state, escaped(returned.text))
        except InputError:
            raise ProgramError(f"illegal move: it returned {returned.short_repr}") from None
        return move

    def should_reject_if_never_legal(self) -> bool:
        """Return True, so that the audit calls `reject` if the function never gives a legal move.

        Such a function probably takes other arguments, or returns more than a move.
        """
        return True

    def reject(self, state: AnyState, error: str) -> NoReturn:
        """End the audit of a function that gave no legal move. `error` is its first failure."""
        remedy = (
            "It must take one argument, the state. It must return one of the moves that "
            "moves(state) lists, without a score."
        )
        raise InputError(self._describe_failed_call(remedy, self._call_as_python(state), error))


def _require_copyable(state: AnyState) -> None:
    """Raise InputError unless the worker would receive a state that equals this one.

    For example, a cell that holds `EMPTY = object()` would not equal EMPTY in the copy. The
    function would then seem to be wrong, through no fault of its own.
    """
    try:
        is_copyable = decode(encode(state)) == state
    except PICKLING_ERRORS:
        is_copyable = False
    if not is_copyable:
        raise InputError(
            f"We cannot copy the state {short_repr(state)} to the process that runs the function.\n"
            "Build each state from numbers, strings, tuples, enums or frozen dataclasses. "
            "Or audit the program with --command."
        )
