"""The result of a diagnosis: the function at fault in the user's tic-tac-toe program.

A diagnosis runs the program and records its calls, each as a `TracedCall`. When one of those calls
shows a fault, `blame` turns the call into a `Culprit`, which the audit's report then prints.
"""

from typing import Any, NamedTuple

from minmax_cli.audit.worker.probes import state_of
from minmax_cli.audit.worker.tracing import TracedCall
from minmax_cli.games.tictactoe.rules import Marks


class Culprit(NamedTuple):
    """The function at fault, and one call that shows the fault."""

    function: str
    #: The position in which the call was made. `Marks` holds X's cells, O's cells and the player
    #: to move.
    state: Marks
    returned: Any
    #: The source line at which the call returned, or 0 if the call did not return.
    line: int
    #: For each move that the call tried: "X" or "O", the cell, and the score that came back.
    tried: list[tuple[str, int, Any]]
    explanation: str
    #: The name of the well-known bug that this fault matches, or else "". For example, "swapped"
    #: stands for any bug that gets a sign wrong or mixes up X and O.
    pattern: str


def blame(call: TracedCall, explanation: str, pattern: str = "") -> Culprit:
    """Blame the function of a recorded call."""
    state = state_of(call.cells, call.mover)
    # The call's children are the recursive calls that it made, one for each move that it tried.
    tried = [
        (child.move.side, child.move.cell, child.returned) for child in call.children if child.move
    ]
    return Culprit(
        call.function, state, call.returned, call.return_line, tried, explanation, pattern
    )


def blame_helper(
    helper: TracedCall, caller: TracedCall, explanation: str, pattern: str = ""
) -> Culprit:
    """Blame a function that is not recursive, such as `winner`.

    No board is recorded for such a helper, so the report shows the board of the helper's caller.
    """
    state = state_of(caller.cells, caller.mover)
    return Culprit(
        helper.function, state, helper.returned, helper.return_line, [], explanation, pattern
    )
