"""List the functions that may be the one that chooses the computer's move.

The *search* is the user's recursive function, such as `minimax`, or several that call each other. A
function *reaches* the search if it is part of it, or calls it directly or through other functions.

The best candidate is the outermost function that reaches the search. Suppose that `computer_turn`
calls `best_move`, which calls `minimax`. Then `computer_turn` is the best, because auditing only
`minimax` would miss a bug in the other two. `discovery.py` tries the candidates in order.
"""

import re

from minmax_cli.audit.worker import rejections
from minmax_cli.audit.worker.loading import LoadedProgram
from minmax_cli.audit.worker.source import Source
from minmax_cli.audit.worker.syntax import waits_for_input
from minmax_cli.text import excerpt

MAX_CANDIDATES = 8

# These patterns match the names of functions that may choose a move, likeliest first.
LIKELY_NAMES = (
    # best_move, ai_turn, get_action
    "(best|optimal|ai|bot|comp|cpu|choose|pick|select|decide|find|get|next).*(move|action|turn)",
    # minimax, alphabeta_decision
    "decision|minimax|minmax|negamax|alpha_?beta",
    # move, play, agent
    "move|search|play|choose|agent|strategy|^ai|bot",
)
# A name's rank is the index of the first pattern above that it matches, or WORST_RANK if none.
# So a lower rank is better.
BEST_RANK = 0
WORST_RANK = len(LIKELY_NAMES)

# Matches names that look like a move but do not choose one: available_moves, human_move.
MISLEADING_NAME = re.compile(
    "avail|possible|legal|valid|empty|free|^is|human|user|moves$|print|show|game$|random|easy"
)
# Matches test_blocks, run_tests and TestBot.check, but not fastest_move.
TEST_NAME = re.compile(r"(?i:(?<![a-z])(self_?)?test)|Tests?\.")
# A function with such a parameter probably handles the person's click.
CLICK_PARAMETERS = {"row", "col", "column", "x", "y", "i", "j", "event", "index", "cell"}


def list_candidates(program: LoadedProgram, requested: str | None) -> list[str]:
    """Return the functions to try, best first, or raise InputError if there are none.

    `requested` is the function that the user named, as in FILE.py:FUNCTION, or else None.
    """
    source = program.source
    # Keep the functions that we can call. A name is "best_move" or "Game.best_move", and its first
    # part must exist in the loaded program, which rules out a function that is nested in another.
    # The test for ".__" rules out a special method such as "Game.__init__".
    names = [
        name
        for name in source.functions
        if callable(program.look_up(name.partition(".")[0])) and ".__" not in name
    ]
    if requested:
        # "move" matches `move` and `Game.move`, but not `best_move`. The shortest match wins.
        matches = [name for name in names if f".{name}".endswith(f".{requested}")]
        if not matches:
            raise rejections.no_function_error(
                program, f"has no function {excerpt(requested)}", names
            )
        return [min(matches, key=len)]

    names = [name for name in names if not TEST_NAME.search(name)]
    reaching_search = [name for name in names if source.search_functions_reached_by(name)]
    if not reaching_search:
        candidates = _candidates_by_name(source, names)
        if not candidates:
            problem = "has no search, and no function whose name says that it moves"
            raise rejections.no_function_error(program, problem, names)
    else:
        candidates = _outermost_first(source, reaching_search)
        if not candidates:
            problem = "has a search that its game never calls"
            raise rejections.no_function_error(program, problem, reaching_search)
    return candidates[:MAX_CANDIDATES]


def name_rank(name: str) -> int:
    """Return how much a name suggests a function that moves, from BEST_RANK to WORST_RANK."""
    short_name = name.rpartition(".")[2].lower()
    if not MISLEADING_NAME.search(short_name):
        for rank, pattern in enumerate(LIKELY_NAMES):
            if re.search(pattern, short_name):
                return rank
    return WORST_RANK


def _candidates_by_name(source: Source, names: list[str]) -> list[str]:
    """Return the candidates in a file that has no search, where only their names can guide us."""
    # A candidate must be called by the file's game, and must not wait for a person's input. If the
    # file has no code that plays against a person, `used_functions` has every function.
    usable = source.used_functions - source.interactive_functions
    names = [name for name in names if name in usable]
    if len(names) == 1:
        return names  # The only usable function is tried whatever its name.
    return sorted((name for name in names if name_rank(name) < WORST_RANK), key=name_rank)


def _outermost_first(source: Source, reaching_search: list[str]) -> list[str]:
    """Sort the functions that reach the search, with callers before the functions they call."""
    names = [name for name in reaching_search if name in source.used_functions]

    # A search may have several functions, such as `minimax` and `min_value`. If code outside the
    # search calls some of them, the others are internal to the search, and are left out.
    called_outside_search: set[str] = set()
    for statement in source.top_level_statements:
        called_outside_search |= source.called_by(statement)
    for name in set(names) - source.search_functions:
        function = source.functions[name]
        called_outside_search |= source.called_by(function.node, function.class_name)
    if called_outside_search & source.search_functions:
        inner_functions = source.search_functions - called_outside_search
        names = [name for name in names if name not in inner_functions]

    def sort_key(name: str) -> tuple[bool, int, int]:
        function = source.functions[name]
        takes_a_click = not CLICK_PARAMETERS.isdisjoint(function.parameters)
        handles_input = takes_a_click or waits_for_input(function.node)
        # A function that plays the person's turn goes last, unless it is named like `ai_turn`.
        is_the_persons_turn = handles_input and name_rank(name) != BEST_RANK
        # The outermost function has the fewest callers, direct or indirect, among the candidates.
        caller_count = sum(source.is_caller_of(other, name) for other in names)
        return is_the_persons_turn, caller_count, name_rank(name)

    return sorted(names, key=sort_key)
