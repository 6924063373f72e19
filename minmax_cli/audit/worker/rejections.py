"""The error messages for a Python file that cannot be audited.

A message never blames the program for a call that we guessed. It says what we tried, and it ends
with a template for the *adapter*. That is the function `audit_move`, which the user can add so that
we need not guess. The template is left out if the file already has an adapter, or if an adapter
would not help, as with Python 2 or a missing package.

The program's *game loop* is the code that plays with a person, which the audit does not run. The
messages call that code "its game". The program's *search* is its recursive function, such as
`minimax`.
"""

import ast
from collections.abc import Sequence

from minmax_cli.audit.worker.calling import PlannedCall
from minmax_cli.audit.worker.loading import LoadedProgram
from minmax_cli.audit.worker.syntax import names_in
from minmax_cli.audit.worker.trials import TrialRunner
from minmax_cli.audit.worker.watchdog import CallTimeout
from minmax_cli.errors import InputError
from minmax_cli.games.own.tracebacks import describe_error, how_to_install
from minmax_cli.text import join_words, short_repr

TEMPLATE = """\
def audit_move(cells, mark):
    # cells is a list with "X", "O" or " " for each cell, row by row.
    # mark is the player to move: "X" or "O".
    ...  # Put the position where your program keeps its board.
    return ...  # Call your program. Return its cell as a number, from 0."""

LIKE_EXAMPLE = '--like "[1,-1,0,0,0,0,0,0,0]"'
PYTHON_2 = "The file is written in Python 2.\nConvert it to Python 3, or audit it with --command."
PYTHON_2_NAMES = {"xrange", "raw_input"}

MAX_LISTED_FUNCTIONS = 6
# A list in the source may be a game tree, such as [[3, 12], [8, 4]]. To count as a tree, the list
# must be written with only these characters.
TREE_CHARACTERS = set("0123456789[], -")
# The list must also use at least this many different characters. Otherwise a board such as
# [[1, -1, 0], [0, 0, 0]] would be taken for a tree too.
MIN_DIFFERENT_TREE_CHARACTERS = 8


def error_with_template(
    program: LoadedProgram, cause: str, remedy: str = "", details: Sequence[str] = ()
) -> InputError:
    """Return an error that ends with the template. Without a remedy, it asks for an adapter."""
    add_adapter = f"add the function below to {program.project.path}, fill it in, and audit again."
    if remedy:
        details = [*details, f"Or {add_adapter}"]
    else:
        remedy = f"Please {add_adapter}"
    paragraphs = [f"{cause}\n{remedy}", "\n".join(details), TEMPLATE]
    return InputError("\n\n".join(filter(None, paragraphs)))


def no_function_error(program: LoadedProgram, problem: str, functions: Sequence[str]) -> InputError:
    """Return the error for a file in which we found no function to try.

    `problem` completes the sentence "The file ...", as in "has no function 'move'".
    """
    remedy = "Name the function that moves, as FILE.py:FUNCTION or FILE.py:Class.method."
    if functions:
        remedy += f" The file has {join_words(functions[:MAX_LISTED_FUNCTIONS], 'and')}."
    return error_with_template(program, f"The file {problem}.", remedy, load_error_details(program))


def too_few_probes_error(program: LoadedProgram) -> InputError:
    """Return the error for a board on which we cannot test our guesses.

    A test position is called a *probe*. Some of the probes must be forced wins, and this board has
    too few of those.
    """
    cause = "This board has too few forced wins for us to work out how to call a function."
    return error_with_template(program, cause)


def unset_lists_error(program: LoadedProgram, function: str, lists: Sequence[str]) -> InputError:
    """Return the error for a search that reads lists which only the game loop fills in."""
    names = join_words([f"`{name}`" for name in lists], "and")
    return error_with_template(
        program,
        f"We could not work out how to call {function}. Its search reads "
        f"{names}, which its game may change, and we do not run the game.",
    )


def unknown_call_error(function: str, runner: TrialRunner, gives_legal_moves: bool) -> InputError:
    """Return the error for a function that worked under none of our guesses at how to call it."""
    program = runner.program
    cause = f"We could not work out how to call {function}."
    if runner.calls_input:
        remedy = "Name a function that only chooses a move, as FILE.py:FUNCTION."
        return error_with_template(program, f"{cause} It calls input().", remedy)
    if gives_legal_moves:
        return error_with_template(
            program,
            f"{cause} It gives legal moves, but we cannot tell which marks it uses.",
            f"Show how it stores the board XO./.../..., as in {LIKE_EXAMPLE}.",
        )
    return error_with_template(program, cause, details=_what_we_tried(runner))


def _what_we_tried(runner: TrialRunner) -> list[str]:
    """Describe the most promising call, and what it did."""
    attempt = runner.first_attempt
    always_failed = runner.failures and not runner.has_had_a_working_call
    if always_failed:
        # The guess whose search made the most moves before it failed is the likeliest to be right.
        attempt = max(runner.failures, key=lambda failure: len(failure.sides_moved))
    if attempt is None:
        return load_error_details(runner.program)

    call = PlannedCall(runner.program, attempt.plan, attempt.probe.cells, attempt.probe.mover)
    error = attempt.result.error
    if isinstance(error, CallTimeout):
        outcome = describe_error(error, "it did not finish")
    elif error:
        outcome = describe_error(error)
    else:
        returned = short_repr(attempt.result.returned)
        outcome = f"it returned {returned}, which we could not read as a move"
    return [
        f"We tried: {call.as_python()}",
        f"Result: {outcome}",
        "That call was our guess, so your program may well be correct.",
        *load_error_details(runner.program),
    ]


def load_error_details(program: LoadedProgram) -> list[str]:
    """Describe the first statement that failed while the file was being loaded, if one did."""
    if not program.load_errors:
        return []
    details = [
        "We load the file without the code that plays its game.",
        f"This line then failed: {program.load_errors[0]}",
    ]
    if program.missing_modules:
        details.append(_remedy_for_missing_module(program))
    return details


def variable_not_set_error(program: LoadedProgram, name: str, is_adapter: bool) -> InputError:
    """Return the error for a NameError that comes from our skipping the game loop."""
    cause = f"The program needs `{name}`, which is set by code that the audit did not run."
    if is_adapter:
        return InputError(f"{cause}\nIn audit_move, write `global {name}` and give it a value.")
    return error_with_template(program, cause)


def problem_with_file(program: LoadedProgram) -> InputError | None:
    """Return the error for a problem that is not in any one function, if the file has one."""
    if program.missing_modules:
        return InputError(f"{program.load_errors[0]}\n{_remedy_for_missing_module(program)}")
    if names_in(program.source.audited_syntax_tree) & PYTHON_2_NAMES:
        return InputError(PYTHON_2)
    tree = _tree_of_numbers(program)
    if tree:
        # A flat list has only the leaves, and such exercises nearly always mean a binary tree.
        is_flat = "[" not in tree[1:]
        branching = " --branching 2" if is_flat else ""
        return InputError(
            "The file searches a tree of numbers, and has no board to play on.\n"
            f'Compare its answer with: minmax tree "{tree}"{branching} --alpha-beta'
        )
    return None


def _remedy_for_missing_module(program: LoadedProgram) -> str:
    module = program.missing_modules[0]
    if program.project.has_module_nearby(module):
        return (
            "That module seems to be part of your project. "
            "Put audit_move in the file that starts your game, and audit that file."
        )
    return how_to_install(module)


def _tree_of_numbers(program: LoadedProgram) -> str | None:
    """Return the text of the game tree, if the file is an exercise that searches a list of numbers.

    Such an exercise has a search, but it has no game loop and does not contain the string "X".
    """
    source = program.source
    has_marks = {repr("X"), repr("x")} & program.constants.reprs
    if not source.search_functions or source.has_a_game_loop or has_marks:
        return None
    list_texts = [ast.unparse(node) for node in source.nodes if isinstance(node, ast.List)]
    game_trees = [
        text
        for text in list_texts
        if set(text) <= TREE_CHARACTERS and len(set(text)) >= MIN_DIFFERENT_TREE_CHARACTERS
    ]
    return max(game_trees, key=len, default=None)
