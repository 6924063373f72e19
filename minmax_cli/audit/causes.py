"""Look for the reason why an audited program makes bad moves.

`run.py` calls `find_causes` after the program's moves have been judged. There are two kinds of
cause.

A *culprit* is the function to blame. We look for a culprit only in a Python file that plays
tic-tac-toe. `BoardProgram.diagnose` finds the culprit, by asking the worker process that runs the
file (see `worker/diagnosis.py`).

A *pattern* is a well-known bug, such as always taking the first free cell. The moves of any program
may fit one. JSON lists the patterns under `behaves_like`.
"""

from contextlib import suppress
from typing import NamedTuple

from minmax_cli.audit.board_program import BoardProgram
from minmax_cli.audit.depth_judge import DepthJudge
from minmax_cli.audit.judge import Audit, FindingKind
from minmax_cli.audit.whole_games import WholeGameAudit
from minmax_cli.audit.worker.culprit import Culprit
from minmax_cli.engine.rules import AnyRules
from minmax_cli.errors import InputError
from minmax_cli.game import AnyMove, AnyState

MAX_DIAGNOSED_POSITIONS = 30
# With --depth N, we check whether the program really searches to a nearby depth, such as N - 1.
DEPTH_DIFFERENCES = -1, 1, -2, 2

# This module detects some of these patterns. The worker reports the rest, in `Culprit.pattern`.
PATTERN_DESCRIPTIONS = {
    "ignores-depth": "Its only weakness is that it wins later, or loses sooner, than it could.",
    "first-free": "It always takes the first free move.",
    "wins-and-blocks": "It takes a win or blocks one, but it has no search, so it cannot see a "
    "double threat coming. Score each move by the opponent's best reply, down to the end of the "
    "game.",
    "swapped": "A sign is wrong, or the two sides are the wrong way round.",
    "misses-lines": "Its search does not notice some winning lines.",
    "full-before-win": "It misses a win by the last mark. Test for a win before a full board.",
    "depth-limit": "Its search stops before the game is over. If it is meant to look only N moves "
    "ahead, add --depth N.",
    "other-depth": "All its moves are right for a search to depth {depth}. Check how it counts the "
    "depth. Its own move is the first of the moves that it looks ahead.",
    "move-for-score": "Its search returns a move where its caller needs a score.",
}


class Causes(NamedTuple):
    """The function to blame, if one was found, and the name of the pattern that fits, if any."""

    culprit: Culprit | None = None
    pattern: str = ""
    #: For the pattern "other-depth", the depth that the program seems to search to.
    depth: int | None = None


def find_causes(audit: Audit) -> Causes:
    """Return the culprit and the pattern behind the audit's findings.

    A *finding* is a position in which the program did not make a best move. A *fault* is a serious
    finding: a wrong move, or no legal move at all.
    """
    faults = audit.faults()
    if not faults:
        # A finding that is not a fault keeps the result, but wins later or loses sooner.
        return Causes(pattern="ignores-depth" if audit.findings else "")

    if audit.depth_judge:
        return _find_pattern_with_depth_option(audit, audit.depth_judge)

    program, culprit = audit.program, None
    # A WholeGameAudit means that the program remembers its earlier calls. We then look for no
    # culprit, because `diagnose` would mislead the program by asking about positions in an order
    # that no game has.
    has_memory = isinstance(audit, WholeGameAudit)
    # `has_search` means that the program has a recursive function, such as `minimax`.
    if isinstance(program, BoardProgram) and program.function.has_search and not has_memory:
        states = [fault.state for fault in faults if not fault.timed_out]
        culprit = program.diagnose(states[:MAX_DIAGNOSED_POSITIONS])
    if culprit and culprit.pattern:
        return Causes(culprit, culprit.pattern)
    return Causes(culprit, _pattern_of_moves(audit))


def _find_pattern_with_depth_option(audit: Audit, judge: DepthJudge) -> Causes:
    """Return causes with no culprit, for a program that is audited with --depth.

    To find a pattern, we change our own search in small ways, and check whether it then agrees with
    all the program's moves.

    We do not look for a culprit. The worker would blame a function whose scores differ from the
    exact values. But a search to a depth returns estimates, so even a correct one would be blamed.
    """
    if not audit.count(FindingKind.WRONG):
        return Causes()
    if _pattern_of_moves(audit) == "first-free":
        return Causes(pattern="first-free")

    # `moves` holds all the program's moves, reordered so that the wrong moves come first. The wrong
    # moves rule out a false explanation soonest. With --depth, every move that has a finding is
    # a wrong move.
    wrong_moves = {state: move for state, move in audit.moves.items() if state in audit.findings}
    moves = wrong_moves | audit.moves
    game, heuristic = audit.game, judge.heuristic
    negated = heuristic._replace(score=lambda state: -heuristic.score(state))
    if DepthJudge(game, negated, judge.depth).agrees_with_all(moves):
        return Causes(pattern="swapped")
    for difference in DEPTH_DIFFERENCES:
        depth = judge.depth + difference
        # The heuristic may not work on the positions at another depth.
        with suppress(InputError):
            if depth >= 1 and DepthJudge(game, heuristic, depth).agrees_with_all(moves):
                return Causes(pattern="other-depth", depth=depth)
    return Causes()


def describe_pattern(causes: Causes, audit: Audit) -> str:
    """Return the sentences that tell the user about the pattern in `causes`."""
    pattern = causes.pattern
    description = PATTERN_DESCRIPTIONS[pattern].format(depth=causes.depth)
    if pattern != "ignores-depth":
        return description

    # We advise the user to subtract the depth from a win's score, so that a quicker win scores
    # more. That advice is right only if every win is worth the same. In a game that is scored in
    # points, the program would give up points to finish sooner.
    all_wins_are_equal = audit.game.traits.max_payoff == 1
    cell_count = len("".join(audit.history.notation.grid(audit.history.state)))
    has_a_board = cell_count > 0
    if has_a_board and all_wins_are_equal:
        # The depth is at most the number of cells, so every win still scores more than 0.
        win = cell_count + 1
        description += f" Score a win as {win} - depth, and a loss as depth - {win}."
    return description


def _pattern_of_moves(audit: Audit) -> str:
    """Return the name of the pattern that every move fits, or "" if there is none."""
    game, program, played = audit.game, audit.program, audit.moves.items()
    if not played or not audit.count(FindingKind.WRONG):
        return ""
    if all(move == game.moves(state)[0] for state, move in played):
        return "first-free"
    has_no_search = isinstance(program, BoardProgram) and not program.function.has_search
    if has_no_search and all(_wins_or_blocks(game, state, move) for state, move in played):
        return "wins-and-blocks"
    return ""


def _wins_or_blocks(game: AnyRules, state: AnyState, move: AnyMove) -> bool:
    """Check that the move takes a win if there is one, or else blocks a win where possible."""

    def is_safe(candidate: AnyMove) -> bool:
        return not game.winning_moves(game.result(state, candidate))

    winning_moves = game.winning_moves(state)
    if winning_moves:
        return move in winning_moves
    return is_safe(move) or not any(map(is_safe, game.moves(state)))
