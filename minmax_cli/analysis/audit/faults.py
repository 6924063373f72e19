"""The known faults that account for a program's moves.

A fault is a model that allows certain moves in each position. It fits if it allows every move that
was seen, and if the program errs about as often as the model would: a loose model allows anything.
"""

from collections.abc import Callable, Mapping
from functools import partial
from itertools import chain
from typing import NamedTuple

from minmax_cli.core.game import AnyMove, AnyState
from minmax_cli.core.notation import AnyNotation, Variant
from minmax_cli.core.rules import AnyRules
from minmax_cli.core.values import Value
from minmax_cli.search.clock import Clock
from minmax_cli.search.engine import Engine
from minmax_cli.search.subtree import Subtree

DEEPEST_LIMIT = 7
LEAST_SHARE = 0.25  # of the errors that a model would make, choosing at random among its moves
NODES = 400_000  # for a model, which a large game would otherwise never finish

Moves = Mapping[AnyState, AnyMove]
Allows = Callable[[AnyState, AnyMove], bool]


class Fault(NamedTuple):
    fault: str
    detail: str


IGNORES_DEPTH = Fault(
    "ignores-depth",
    "Its score ignores depth, so a slow win looks as good as a quick one. Score a win as "
    "10 - depth and a loss as depth - 10.",
)
FIRST_FREE = Fault(
    "first-free",
    "It takes the first free move. Usually every move gets the same score, or the best is never "
    "updated: check the test for a win, and the comparison at the root.",
)
WINS_AND_BLOCKS = Fault(
    "wins-and-blocks",
    "It only takes a win or blocks one, and sees no fork coming. Usually there is no recursion: "
    "score each move by the opponent's best reply, all the way down.",
)
PICKS_WORST = Fault(
    "swapped",
    "It values the moves rightly, and takes the worst. Usually the root keeps the greatest score "
    "where it should keep the least, or the reverse: turn that comparison round.",
)


def faults_that_fit(
    notation: AnyNotation, engine: Engine, moves: Moves, searches: bool | None = None
) -> list[Fault]:
    """`searches` is whether the program is known to have a recursive search."""
    game, clock = engine.game, engine.clock
    wrong = [state for state in moves if not engine.keeps_value(state, moves[state])]
    if not wrong:
        slow = sum(not engine.is_best(state, move) for state, move in moves.items())
        fits = slow and _errs_enough(game, moves, slow, engine.keeps_value, engine.is_best, clock)
        return [IGNORES_DEPTH] if fits else []
    if all(move == game.moves(state)[0] for state, move in moves.items()):
        return [FIRST_FREE]

    def fits_model(allows: Allows) -> bool:
        def check(_: None) -> bool:
            # Where the program erred, most models fail at once.
            return all(allows(state, moves[state]) for state in chain(wrong, moves))

        return bool(clock.attempt(NODES, check, None)) and _errs_enough(
            game, moves, len(wrong), allows, engine.keeps_value, clock
        )

    def is_worst(state: AnyState, move: AnyMove) -> bool:
        worth = {
            m: game.turn(state) * engine.value(game.result(state, m)) for m in game.moves(state)
        }
        return worth[move] == min(worth.values())

    found = [PICKS_WORST] if fits_model(is_worst) else []
    for variant in notation.known_faults():
        if variant.fault not in (fault.fault for fault in found) and fits_model(
            _plays(variant, clock)
        ):
            found.append(Fault(variant.fault, variant.detail))
    if found or (game.has_scores and game.is_score(1)):
        return found
    return _short_sight(engine, fits_model, searches)


def _short_sight(
    engine: Engine, fits: Callable[[Allows], bool], searches: bool | None
) -> list[Fault]:
    # A search that looks further also does all that a shorter one does, so the deepest is told.
    depths = range(DEEPEST_LIMIT, 0, -1)
    depth = next((n for n in depths if fits(_stops_at(engine.game, n, engine.clock))), 0)
    # A search to depth 2 plays just as one who wins and blocks, so only its source can tell.
    is_a_search = bool(depth and searches) or depth > 2
    if not is_a_search and fits(partial(_wins_or_blocks, engine.game)):
        return [WINS_AND_BLOCKS]
    detail = (
        f"Its search stops at depth {depth}, and scores the rest as a draw. Usually a "
        "limit is too low, or depth is counted twice: search to the end of the game."
    )
    return [Fault("depth-limit", detail)] if depth else []


def _errs_enough(
    game: AnyRules,
    moves: Moves,
    errors: int,
    allows: Allows,
    is_right: Allows,
    clock: Clock,
) -> bool:
    """A program that breaks ties in a fixed order fits exactly, however seldom it errs."""

    def listed(state: AnyState) -> list[tuple[AnyMove, bool]]:
        return [(move, is_right(state, move)) for move in game.moves(state) if allows(state, move)]

    expected, first, last = 0.0, True, True
    for state, move in moves.items():
        if allowed := clock.briefly(listed, state):
            expected += sum(not right for _, right in allowed) / len(allowed)
            first, last = first and move == allowed[0][0], last and move == allowed[-1][0]
    return first or last or errors >= LEAST_SHARE * expected


def _plays(variant: Variant, clock: Clock) -> Allows:
    engine = Engine(variant.game, clock)
    return lambda state, move: engine.keeps_value(variant.seen_as(state), move)


def _stops_at(game: AnyRules, depth: int, clock: Clock) -> Allows:
    def score(state: AnyState) -> Value:
        return game.payoff(state) if game.is_leaf(state) else 0

    engine = Engine(Subtree(game, depth, score), clock)
    return lambda state, move: engine.keeps_value((state, 0), move)


def _wins_or_blocks(game: AnyRules, state: AnyState, move: AnyMove) -> bool:
    def is_safe(move: AnyMove) -> bool:
        return not game.winning_moves(game.result(state, move))

    if wins := game.winning_moves(state):
        return move in wins
    return is_safe(move) or not any(map(is_safe, game.moves(state)))
