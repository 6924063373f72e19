"""Find which function of the user's tic-tac-toe file to audit, and how to call that function.

This module is not needed if the user has written an `audit_move` function for us to call. Otherwise
we have to guess, in three steps:

1. `candidates.py` lists the functions that may choose the computer's move.
2. A `CallFinder` guesses ways to call each candidate, such as "pass a list with 1 for X and -1 for
   O". Each guess, called a *plan*, gets a *trial* on some test positions.
3. `sides.py` decides whether the accepted function plays X, O or both.

A wrong guess of ours must never be reported as a fault of the program. So we accept a plan only
with good evidence, such as:

- The function plays well in the trial.
- The trial *confirms the marks*. For the plan above, that means that we saw the program's `minimax`
  put 1 and -1 into the list, and nothing else.

We look first for a function that gives moves. Then we look for a function that gives *scores*,
which are numbers for how good a position is. If there is neither, we reject the file.
"""

import ast
import re
import sys
from collections.abc import Callable

from minmax_cli.audit.worker import rejections
from minmax_cli.audit.worker.attempts import GOOD_ACCURACY
from minmax_cli.audit.worker.call_finder import CallFinder
from minmax_cli.audit.worker.candidates import BEST_RANK, WORST_RANK, list_candidates, name_rank
from minmax_cli.audit.worker.loading import LoadedProgram
from minmax_cli.audit.worker.probes import Oracle
from minmax_cli.audit.worker.protocol import AuditedFunction, DiscoveryOptions
from minmax_cli.audit.worker.sides import choose_sides, plays_either_order
from minmax_cli.audit.worker.source import Source
from minmax_cli.audit.worker.trials import Trial
from minmax_cli.text import join_words

# Words that suggest, anywhere in a function's code, that it picks between levels of difficulty.
DIFFICULTY_WORDS = re.compile("(?i)difficult|easy|hard|level|mode")


def discover(
    load_fresh: Callable[[], LoadedProgram], oracle: Oracle, options: DiscoveryOptions
) -> AuditedFunction:
    """Return the function to audit, or raise InputError.

    `load_fresh` gives a freshly loaded program, so that one candidate's calls cannot affect the
    next candidate. `oracle.probes` holds the test positions, with their right moves.
    """
    program = load_fresh()
    source = program.source
    if not oracle.probes:
        raise rejections.too_few_probes_error(program)
    candidates = list_candidates(program, options.function)

    # Look for a function that gives moves.
    rejected: list[CallFinder] = []
    gave_legal_moves: set[str] = set()
    for function in candidates:
        finder = CallFinder(load_fresh(), function, oracle, options)
        trial = finder.best_trial(finder.runner.try_for_moves)
        # A function that offers levels of difficulty may be set to "easy", and play badly on
        # purpose. We then go on to the other candidates, to find the one for the hard level.
        has_levels = _has_difficulty_levels(source, function, candidates)
        may_be_on_easy = has_levels and trial and trial.accuracy < GOOD_ACCURACY
        if trial and finder.is_trustworthy(trial) and not may_be_on_easy:
            return _accept(finder, trial, candidates, rejected)
        rejected.append(finder)
        if trial:
            gave_legal_moves.add(function)
        if not _may_try_next_candidate(program, finder, has_levels):
            break

    # Look for a function that gives scores.
    for function in candidates:
        # We skip a function if other code uses its scores, unless the user named that function.
        # The other code may turn the scores into wrong moves, and an audit of the scores alone
        # would miss that bug.
        is_named_by_user = bool(options.function)
        if not is_named_by_user and _scores_may_be_used_elsewhere(source, function):
            continue
        finder = CallFinder(load_fresh(), function, oracle, options)
        trial = finder.best_trial(finder.runner.try_for_scores)
        if trial and (trial.accuracy >= GOOD_ACCURACY or trial.confirms_marks):
            return _accept(finder, trial, candidates, rejected=[])

    # No function can be audited, so explain why.
    problem = rejections.problem_with_file(program)
    if problem:
        raise problem
    # The error is about the candidate that most likely chooses the move.
    finder = min(rejected, key=_unlikeliness)
    raise rejections.unknown_call_error(
        finder.function, finder.runner, gives_legal_moves=finder.function in gave_legal_moves
    )


def _may_try_next_candidate(program: LoadedProgram, finder: CallFinder, has_levels: bool) -> bool:
    """Check whether another function may be audited in place of the one that we just rejected."""
    if "tkinter" in sys.modules:
        # The program has a window, which we replace with a stand-in that does nothing. The function
        # may have failed only for that reason, so the other functions deserve a try.
        return True
    if program.missing_modules:
        # The user should install the missing package first.
        return False
    if has_levels:
        # Another candidate may be the hard level.
        return True
    # We stop if the rejected function clearly chooses the move. An audit of some other function
    # would miss any bug in the rejected one.
    is_named_like_best_move = name_rank(finder.function) == BEST_RANK
    chooses_the_move = is_named_like_best_move and not finder.runner.calls_input
    return not chooses_the_move


def _scores_may_be_used_elsewhere(source: Source, function: str) -> bool:
    """Check whether the file does more with a function's scores, such as playing a game."""
    has_callers = any(source.is_caller_of(other, function) for other in source.functions)
    return source.has_a_game_loop or has_callers


def _has_difficulty_levels(source: Source, function: str, candidates: list[str]) -> bool:
    """Check whether a function seems to pick another candidate by a level, such as "easy"."""
    calls_another_candidate = any(
        source.is_caller_of(function, other) and other not in source.search_functions
        for other in candidates
    )
    code = ast.unparse(source.functions[function].node)
    return calls_another_candidate and DIFFICULTY_WORDS.search(code) is not None


def _unlikeliness(finder: CallFinder) -> tuple[bool, bool]:
    """Return a sort key that puts first the function that most likely chooses the move.

    In a tie the earlier candidate wins. `candidates.py` lists a caller before its callees, so the
    caller is the one that wins.
    """
    is_interactive = finder.function in finder.program.source.interactive_functions
    rank = name_rank(finder.function)
    handles_the_persons_turn = finder.runner.calls_input or (is_interactive and rank != BEST_RANK)
    has_an_unlikely_name = rank == WORST_RANK
    return handles_the_persons_turn, has_an_unlikely_name


def _accept(
    finder: CallFinder, trial: Trial, candidates: list[str], rejected: list[CallFinder]
) -> AuditedFunction:
    """Return the finder's function as the one to audit.

    `rejected` has the failed candidates that the report may mention.
    """
    program, function, plan = finder.program, finder.function, trial.plan
    made_mistakes = trial.accuracy < 1 or finder.runner.failures
    if made_mistakes:
        # The mistakes may be ours. For example, the search may read a list of the occupied cells,
        # and our plan does not fill in that list.
        lists = finder.lists_we_cannot_set(plan)
        if lists:
            raise rejections.unset_lists_error(program, function, lists)

    sides, starting_side, remarks = choose_sides(finder, trial)
    x, o = plan.board_format.x, plan.board_format.o
    side_names = {"X": "X", "O": "O"}
    has_unusual_marks = {str(x).upper(), str(o).upper()} != {"X", "O"}
    if has_unusual_marks:
        remarks.append(f"This report draws its {x!r} as X, and its {o!r} as O.")
        if not finder.knows_which_mark_is_x(plan.board_format):
            # Nothing says which mark is X, so the report calls each side by the program's own mark.
            side_names = {"X": repr(x), "O": repr(o)}

    return AuditedFunction(
        plan,
        trial.answer_format,
        sides,
        starting_side,
        plays_either_order=plays_either_order(trial, sides, starting_side),
        has_search=bool(finder.search_functions),
        side_names=side_names,
        remarks=remarks + _remarks_on_other_functions(finder, candidates, rejected),
    )


def _remarks_on_other_functions(
    finder: CallFinder, candidates: list[str], rejected: list[CallFinder]
) -> list[str]:
    """Name the functions that also take part in choosing moves, but are not audited."""
    source, function = finder.program.source, finder.function
    remarks = []
    # We need not mention the audited function's callees, or the functions that wait for a person.
    covered = source.reachable_from(function) | source.interactive_functions
    others = [name for name in candidates if name_rank(name) == BEST_RANK and name not in covered]
    if others:
        remarks.append(f"{join_words(others, 'and')} may also choose moves. We did not audit that.")
    for caller in rejected:
        always_failed = caller.runner.failures and not caller.runner.has_had_a_working_call
        is_unmentioned = caller.function not in covered and caller.function not in others
        if always_failed and is_unmentioned and source.is_caller_of(caller.function, function):
            remarks.append(f"We could not call {caller.function}, which uses {function}.")
    return remarks
