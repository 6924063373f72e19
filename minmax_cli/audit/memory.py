"""Decide which audit to report for a program that remembers its earlier calls.

A program has *memory* if its calls change its variables. For example, it may count its moves, and
play a fixed reply when the count is 1. An ordinary audit asks about positions in an order that no
game has, and so may see moves that the program would never make in a real game.

We therefore check the ordinary audit by playing whole games against the program. If the games
agree with the ordinary audit, we report the ordinary audit. Otherwise we report the games. If the
games cannot fairly replace the ordinary audit, we give no verdict.

A variable is *shared* if the program's own game loop may change it too. We never run that loop.
"""

from collections.abc import Sequence
from typing import NoReturn

from minmax_cli.audit.board_program import BoardProgram
from minmax_cli.audit.judge import Audit
from minmax_cli.audit.positions import count_marks
from minmax_cli.audit.progress import run_with_progress
from minmax_cli.audit.whole_games import WholeGameAudit
from minmax_cli.audit.worker.state import ChangedVariable
from minmax_cli.errors import InputError
from minmax_cli.text import escaped, join_words

MAX_VARIABLES_NAMED = 3


def choose_trusted_audit(
    ordinary: Audit, program: BoardProgram, variables: Sequence[ChangedVariable]
) -> Audit | None:
    """Return the ordinary audit, or an audit of whole games to replace it.

    `variables` are the program's variables that changed during the ordinary audit. Return None if
    the ordinary audit proves to be unreliable, and no fair audit can replace it.
    """
    if not variables:
        return ordinary  # The program has no memory.
    # In the next two cases we have no way to check the ordinary audit, so we report it as it is.
    if ordinary.stop_reason:
        return ordinary  # The audit stopped early, because the program kept timing out.
    if program.gives_scores:
        return ordinary  # The program returns scores and no moves, so it cannot play a game.

    faults_are_real = _faults_are_real(ordinary)
    if ordinary.is_sampled:
        # The game is too large for us to play every whole game.
        return ordinary if faults_are_real else None

    # An exact audit of whole games restores the variables each time that it takes a move back,
    # which is slow. A dictionary is usually a cache, which does not affect the moves. So if only
    # dictionaries have changed, we first try a faster audit that restores them less often.
    is_probably_a_cache = all(variable.is_dictionary for variable in variables)
    whole_games = WholeGameAudit(ordinary, program, undo_every_move=not is_probably_a_cache)
    run_with_progress(whole_games)
    if faults_are_real and whole_games.agrees_with(ordinary):
        return ordinary

    # The variables do affect the moves. Our games can replace the ordinary audit only if they match
    # what a person would see in play.
    starts_mid_game = count_marks(ordinary.history, ordinary.history.state) > 0
    if starts_mid_game:
        return None  # In real play, the earlier moves would already have changed the variables.
    if any(variable.is_shared_with_game_loop for variable in variables):
        return None  # In real play, the game loop may change a variable between the calls.
    if is_probably_a_cache:
        # The faster audit is not exact enough to report, so we play the games again.
        whole_games = WholeGameAudit(ordinary, program, undo_every_move=True)
        run_with_progress(whole_games)
    return whole_games


def _faults_are_real(audit: Audit) -> bool:
    """Ask again about the positions where the program went wrong, and check for the same moves.

    A flag such as `is_first_move` can cause one wrong move, which then does not happen again.
    """
    if audit.moves_at_random:
        return True  # Such a program cannot be expected to repeat a move, so we skip the test.
    fault_states = [fault.state for fault in audit.faults() if not fault.timed_out]
    return audit.repeats_its_moves(fault_states)


def reject_for_changed_variables(
    program: BoardProgram, variables: Sequence[ChangedVariable]
) -> NoReturn:
    """Raise the InputError for a program whose memory makes a fair audit impossible."""
    cause = (
        f"We give no verdict, because the moves of {program.name} depend on "
        f"{variable_names(variables)}, which its calls change."
    )
    shared = [variable for variable in variables if variable.is_shared_with_game_loop]
    if shared:
        detail = f"Its game may change {variable_names(shared)} too, and we do not run the game."
        # This raises an InputError that ends with a template for `audit_move`. The user can write
        # that function to tell us how to call the program.
        program.reject_with_template(cause, [detail, "In audit_move, do what the game does."])
    raise InputError(f"{cause}\nIt can be judged only by whole games, from an empty 3x3 board.")


def variable_names(variables: Sequence[ChangedVariable]) -> str:
    """Return the names of the first few variables, as words for a message."""
    names = [f"`{escaped(variable.name)}`" for variable in variables]
    return join_words(names[:MAX_VARIABLES_NAMED], "and")
