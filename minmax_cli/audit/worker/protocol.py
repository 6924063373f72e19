"""The messages between the main process and the worker.

The *worker* is a separate process that loads the user's program and calls it for the audit.

A request is a tuple: the name of a method of the worker's service, followed by its arguments. A
reply is the method's result, or an exception for the main process to raise. Each is pickled and
sent as one line of base64.
"""

import pickle
from base64 import b64decode, b64encode
from collections.abc import Sequence
from typing import Any, NamedTuple

from minmax_cli.audit.worker.boards import BoardFormat
from minmax_cli.audit.worker.call_plans import CallPlan
from minmax_cli.audit.worker.move_formats import MoveFormat
from minmax_cli.audit.worker.scores import ScoreScale


class Position(NamedTuple):
    """A board such as "XO.......", and the side to move: "X" or "O"."""

    cells: str
    mover: str


class DiscoveryOptions(NamedTuple):
    """What the command line says about the function to audit.

    A field is None or empty if the worker has to find out the answer itself.
    """

    #: The function that was named, as in FILE.py:FUNCTION.
    function: str | None
    #: How the program stores a board, if the user showed that with --like.
    board_format: BoardFormat | None
    #: The sides given by --as, each "X" or "O".
    sides: Sequence[str]
    #: The side that makes the first move of the game, "X" or "O", if the command line settles that.
    starting_side: str | None


class AuditedFunction(NamedTuple):
    """The function to audit: how to call it, how to read its answer, and which sides it plays."""

    #: How to pass a position to the function.
    plan: CallPlan
    #: How to read its answer: as a move, or as a number that says how good the position is.
    answer_format: MoveFormat | ScoreScale
    #: The sides on which to audit the function: "X", "O" or both.
    sides: list[str]
    #: The side that makes the first move of the game: "X" or "O".
    starting_side: str
    #: Whether it can also play when the other side begins. It cannot if it counts the marks on the
    #: board to find out whose turn it is.
    plays_either_order: bool
    #: Whether the function is a recursive search, such as minimax, or calls one.
    has_search: bool
    #: What the report calls "X" and "O". If the program uses other marks, such as 1 and -1, and
    #: nothing says which of them is X, the report uses those marks as the names.
    side_names: dict[str, str]
    #: Sentences for the report.
    remarks: list[str]


class ReturnedMove(NamedTuple):
    """What the audited function returned, when it plays a user's own game and not tic-tac-toe."""

    #: The result of `str`. Legal moves are also written with `str`, so the texts can be compared.
    text: str
    #: A short `repr`, for an error message.
    short_repr: str


def encode(message: object) -> str:
    # The worker may run on another version of Python, so the pickle protocol is fixed.
    return b64encode(pickle.dumps(message, protocol=4)).decode()


def decode(line: str) -> Any:
    return pickle.loads(b64decode(line))
