"""Audit a file through its adapter: a function that the user wrote for us to call.

For example, a file with a global `board` and a function `best_move` might have this adapter:

    def audit_move(cells, mark):
        board[:] = cells
        return best_move()

An adapter always gets these two arguments. `cells` is a list with "X", "O" or " " for each cell.
`mark` is "X" or "O" for the player to move. The result is a cell's number, counted from 0. We set
none of the file's variables, because that is the adapter's job.

Since the call is fixed, `describe_adapter` has only two things to find out. One is whether the
adapter plays X, O or both sides. The other is which side the adapter expects to begin the game.
"""

import ast

from minmax_cli.audit.worker.boards import BoardFormat, Container
from minmax_cli.audit.worker.call_plans import Call, CallPlan, Role
from minmax_cli.audit.worker.loading import LoadedProgram
from minmax_cli.audit.worker.move_formats import MoveFormat, Output, Style
from minmax_cli.audit.worker.probes import Oracle
from minmax_cli.audit.worker.protocol import AuditedFunction, DiscoveryOptions
from minmax_cli.audit.worker.sides import (
    accuracies_by_side,
    choose_starting_side,
    plays_either_order,
)
from minmax_cli.audit.worker.source import Function
from minmax_cli.audit.worker.syntax import is_assigned
from minmax_cli.audit.worker.trials import TrialRunner

ADAPTER_NAME = "audit_move"
ADAPTER_CALL = Call(ADAPTER_NAME, (("cells", Role.BOARD), ("mark", Role.MOVERS_MARK)))
CELL_FROM_0 = MoveFormat(Output.RETURN_VALUE, (), Style.NUMBER, counts_from=0)


def uses_adapter(program: LoadedProgram, options: DiscoveryOptions) -> bool:
    """Check that the file has an adapter, and that the user has not named another function."""
    has_adapter = callable(vars(program.main).get(ADAPTER_NAME))
    return has_adapter and options.function in (None, ADAPTER_NAME)


def describe_adapter(
    program: LoadedProgram, oracle: Oracle, options: DiscoveryOptions
) -> AuditedFunction:
    """Return the adapter as the function to audit, with the sides that it plays.

    `oracle` knows the board's size and the true result of every position.
    """
    empty_values = (" ",) * oracle.size.cell_count
    board_format = BoardFormat(oracle.size, Container.FLAT_LIST, empty_values)
    plan = CallPlan(ADAPTER_CALL, board_format, is_adapter=True)
    # There is no definition if the adapter was made without `def`, as with a lambda.
    definition = program.source.functions.get(ADAPTER_NAME)
    # The *search* is the file's recursive function, such as `minimax`.
    has_search = bool(definition and program.source.search_functions_reached_by(ADAPTER_NAME))
    # An adapter is told who moves, so by default we expect it to play both sides, whoever begins.
    adapter = AuditedFunction(
        plan,
        CELL_FROM_0,
        sides=list(options.sides or "XO"),
        starting_side=options.starting_side or "X",
        plays_either_order=True,
        has_search=has_search,
        side_names={"X": "X", "O": "O"},
        remarks=[],
    )
    if not definition or _may_use_mark(definition):
        return adapter

    # An adapter that ignores `mark` plays one fixed side, or counts the marks to find the turn.
    # To learn which of the two it does, we try the adapter on some test positions.
    trial = TrialRunner(program, oracle).try_for_moves(plan, CELL_FROM_0)
    if not trial or not trial.sides:  # The test showed no side, so the default stands.
        return adapter
    starting_side = options.starting_side or choose_starting_side(trial, adapter.sides, has_search)
    # Only the sides that the adapter played have an accuracy.
    sides_played = list(accuracies_by_side(trial, "XO", starting_side).keys())
    if len(sides_played) == 1 and not options.sides:
        remark = f"It does not use `mark`, and it moves for {sides_played[0]}."
        adapter = adapter._replace(sides=sides_played, remarks=[remark])
    either_order = plays_either_order(trial, sides_played or adapter.sides, starting_side)
    return adapter._replace(starting_side=starting_side, plays_either_order=either_order)


def _may_use_mark(definition: Function) -> bool:
    """Check whether the adapter reads its second parameter. Return True if we cannot tell."""
    if len(definition.parameters) < 2:
        # The adapter may take *args, and read the mark from there. Or it may have too few
        # parameters, and then the audit will report the failed call.
        return True
    mark = definition.parameters[1]
    return any(
        isinstance(node, ast.Name) and node.id == mark and not is_assigned(node)
        for node in ast.walk(definition.node)
    )
