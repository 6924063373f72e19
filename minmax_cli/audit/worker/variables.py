"""Decide whether a variable describes the position, or remembers the program's earlier calls.

The audit calls one of the user's functions to get a move. It does not run the program's *game
loop*, by which we mean all the code that would normally run between two such calls. Two kinds of
variable change during a game, and the audit must treat them differently:

    current_player = "X"    # The game loop changes this after every move, so we set it ourselves.
    replies_made = 0        # Only the audited function changes this, so we must leave it alone.

The second kind is the audited function's *own state*. If we set `replies_made` to 0 before each
call, we would never see a bug in the code for the later replies.

The *search* is the program's recursive function, which tries out moves. A *helper* is any other
function that the audited function calls, directly or not.

In the code below, `function` is the audited function's name. `first_value` is the value that the
variable had before the first call.
"""

import ast

from minmax_cli.audit.worker.loading import LoadedProgram
from minmax_cli.audit.worker.plain_data import Scalar
from minmax_cli.audit.worker.syntax import (
    assigns_an_item,
    expressions_changed_by,
    last_name,
    variables_changed_by,
)


def is_own_state(program: LoadedProgram, function: str, variable: str, first_value: Scalar) -> bool:
    """Check whether a variable is the audited function's own state.

    The function's calls must change the variable. The game loop may reset the variable to its first
    value, but must not change it in any other way. A variable that changes whenever a move is made
    or tried out is not own state, because it describes the position.
    """
    source = program.source
    # A string is usually a player's mark, such as "X". It says whose turn it is, which is a part of
    # the position.
    if isinstance(first_value, str):
        return False
    if _is_changed_between_calls(program, function, variable, first_value):
        return False
    changers = _functions_that_change(program, function, variable)
    helpers = changers - {function} - source.search_functions
    is_changed_by_search = bool(changers & source.search_functions)
    # A helper with a line such as `board[cell] = mark` makes moves, so it runs for every move.
    is_changed_by_moving = any(assigns_an_item(source.functions[each].node) for each in helpers)
    changes_with_every_move = is_changed_by_search or is_changed_by_moving
    return bool(changers) and not changes_with_every_move


def may_be_changed_by_game_loop(
    program: LoadedProgram, function: str, variable: str, first_value: object
) -> bool:
    """Check whether a game loop may change a variable, even a loop that we cannot see."""
    source = program.source
    if _is_changed_between_calls(program, function, variable, first_value):
        return True
    if source.has_a_game_loop:
        # We can see the game loop, and the check above found that it leaves the variable alone.
        return False
    # This file has no game loop. We suppose that the user has one in another file, which we cannot
    # see. That loop could call any helper, and so could change any variable that a helper changes.
    changers = _functions_that_change(program, function, variable)
    helpers = changers - {function} - source.search_functions
    # We suspect only a flag or a counter. A list or a dict that a helper fills is usually a cache.
    is_flag_or_counter = isinstance(first_value, Scalar)
    return bool(helpers) and is_flag_or_counter


def _functions_that_change(program: LoadedProgram, function: str, variable: str) -> set[str]:
    """Return the names of the functions whose own code changes the variable.

    The candidates are the audited function and every function that it calls, directly or not.
    """
    source = program.source
    return {
        name
        for name in source.reachable_from(function)
        if variable in variables_changed_by(source.functions[name].node)
    }


def _is_changed_between_calls(
    program: LoadedProgram, function: str, variable: str, first_value: object
) -> bool:
    """Check whether the code that we can see changes a variable between calls of the function."""
    source = program.source
    changers = _functions_that_change(program, function, variable)
    game_calls_a_changer = bool(changers & source.called_from_outside(function))
    if game_calls_a_changer:
        return True
    outside = source.code_outside(function)
    changes = {node for node in expressions_changed_by(outside) if last_name(node) == variable}
    # Assigning the first value again only prepares a new game, so it does not count as a change.
    # `value_of` gives [value] for a constant expression, and [] for any other expression.
    for node in ast.walk(outside):
        if isinstance(node, ast.Assign) and program.constants.value_of(node.value) == [first_value]:
            changes -= set(node.targets)
    return bool(changes)
