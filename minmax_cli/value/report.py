"""Define `Analysis`, the result that `minmax_cli.analyze` returns and `value --json` prints.

A `Solution` holds the engine's own states, moves and exact fractions. `build_analysis` converts it
to plain strings and numbers in the user's notation, such as the move "b2". The names of the fields
are public: they are the keys of the JSON, and docs/reference.md describes them.

A field of the type `Number` normally holds one number. It holds a tuple if each player has a
separate payoff, and None if the value is not known.
"""

import dataclasses
import weakref
from collections.abc import Callable
from dataclasses import dataclass, field

from minmax_cli.engine.solution import Solution
from minmax_cli.engine.solver import Ending
from minmax_cli.engine.values import Number, as_fraction, as_number, as_number_or_tuple, for_json
from minmax_cli.game import CHANCE, AnyMove
from minmax_cli.ui.case_data import CaseOfUnknown, cases_as_data

# The JSON leaves these fields out when they are None. Any other None is written as null.
OPTIONAL_JSON_FIELDS = "reachable", "fraction", "probability", "cases", "depth", "guess"
# The JSON leaves these fields out when they are false or empty.
USUALLY_EMPTY_JSON_FIELDS = "endless", "played", "estimated"

# This maps the `id` of an analysis to the function that draws the analysis in a Jupyter notebook.
# The function is not a field of `Analysis`, which must stay plain data that can be pickled.
_html_renderers: dict[int, Callable[[], str]] = {}


@dataclass(frozen=True, kw_only=True)
class MoveValue:
    """A legal move, and the result of best play after it."""

    move: str
    value: Number
    #: The number of moves until the game ends, including this move.
    distance: int | None
    #: Whether this is a best move. Among moves of equal value, the winner prefers the quickest and
    #: the loser prefers the slowest. That rule does not apply in a tree that the user wrote out.
    best: bool | None
    #: The exact value, such as "23/3", if `value` had to be rounded.
    fraction: str | None = field(default=None, repr=False)
    #: The probability of the move, if chance makes it.
    probability: float | None = field(default=None, repr=False)
    #: Whether best play goes on for ever after this move. `distance` is then None.
    endless: bool = field(default=False, repr=False)


@dataclass(frozen=True, kw_only=True)
class PlayedMove:
    """A move that was played to reach the position."""

    move: str
    #: The value of the position after the move.
    value: Number
    #: Whether the move changed the value of the position.
    mistake: bool | None
    #: Whether the move was a best move. A mistake is not best. Nor is a move that wins later or
    #: loses sooner than needed.
    best: bool | None = field(default=None, repr=False)
    #: The exact value, if `value` had to be rounded.
    fraction: str | None = field(default=None, repr=False)


@dataclass(frozen=True, kw_only=True)
class GuessedMove:
    """The best move that was found in a position whose value was not proved in time."""

    move: str
    #: The estimated value after the move. A higher number is better for Max.
    estimate: Number
    #: How many moves ahead the search looked, including this move.
    depth: int


@dataclass(frozen=True, kw_only=True)
class Analysis:
    """The result of best play from a position. A field is None if it was not proved in time.

    If `estimated` is true, every value is only an estimate from a search that looked just `depth`
    moves ahead.
    """

    position: str
    #: The player to move, or None if the game is finished.
    turn: str | None
    finished: bool
    #: Whether the board can arise from the empty board with X moving first. It is None in a
    #: game for which this question does not apply.
    reachable: bool | None
    #: The payoff to Max, who is X on a board. It may be `math.inf` or `-math.inf` in a tree.
    #: If each player has a separate payoff, the value is a tuple.
    value: Number
    #: The player who wins with best play. It is None for a draw, and also if no winner was proved.
    winner: str | None
    #: The number of moves that the game lasts with best play. The field `line` lists those moves.
    distance: int | None
    #: Every legal move, with its value.
    moves: tuple[MoveValue, ...]
    #: The minmax line of play: the moves that are made if both players play their best.
    line: tuple[str, ...] | None
    #: The moves that were played to reach the position.
    played: tuple[PlayedMove, ...]
    #: The exact value, such as "23/3", if `value` had to be rounded.
    fraction: str | None = field(default=None, repr=False)
    #: Whether best play never ends. `line` then stops at the first position that repeats.
    endless: bool = field(default=False, repr=False)
    #: With `unknown="x"`, some leaves of a written tree have the unknown payoff x. Each case
    #: gives the result for one range of x.
    cases: tuple[CaseOfUnknown, ...] | None = field(default=None, repr=False)
    #: Whether a depth was given. `winner` and every distance are then None.
    estimated: bool = field(default=False, repr=False)
    depth: int | None = field(default=None, repr=False)
    #: The best move found, if `value` was not proved in time and the game has a heuristic.
    guess: GuessedMove | None = field(default=None, repr=False)

    def __repr__(self) -> str:
        """List the usual fields. If the result is an estimate or a guess, add the fields for it."""
        names = [each.name for each in dataclasses.fields(self) if each.repr]
        if self.estimated:
            names += ["estimated", "depth"]
        if self.guess is not None:
            names.append("guess")
        assignments = ", ".join(f"{name}={getattr(self, name)!r}" for name in names)
        return f"Analysis({assignments})"

    def _repr_html_(self) -> str | None:
        """Return the output of `minmax value` as HTML, for Jupyter to show.

        A copy of an analysis has a different `id`, and so it has no renderer. We then return None,
        and Jupyter shows the `repr` instead.
        """
        render_html = _html_renderers.get(id(self))
        return render_html() if render_html else None


def attach_html_renderer(analysis: Analysis, render_html: Callable[[], str]) -> Analysis:
    """Register the function that draws an analysis in a notebook, and return the analysis.

    The function is forgotten when the analysis is garbage collected.
    """
    _html_renderers[id(analysis)] = render_html
    weakref.finalize(analysis, _html_renderers.pop, id(analysis))
    return analysis


def build_analysis(solution: Solution) -> Analysis:
    """Convert what a solution has proved so far to an `Analysis`."""
    history = solution.history
    notation, state = history.notation, history.state
    line = None
    if solution.line is not None:
        line = tuple(notation.move(move) for _, move in solution.line)
    move_numbers = range(1, len(history.moves) + 1)
    return Analysis(
        position=notation.position(state),
        turn=solution.turn,
        finished=not solution.moves,
        reachable=notation.reachable(state),
        value=as_number_or_tuple(solution.value),
        fraction=as_fraction(solution.value),
        winner=notation.player(solution.winner) if solution.winner else None,
        distance=solution.distance,
        endless=solution.ending is Ending.REPETITION,
        cases=cases_as_data(notation, solution.cases) if solution.cases else None,
        moves=tuple(_build_move_value(solution, move) for move in solution.moves),
        line=line,
        played=tuple(_build_played_move(solution, number) for number in move_numbers),
        estimated=solution.depth is not None,
        depth=solution.depth,
        guess=_build_guess(solution),
    )


def _build_guess(solution: Solution) -> GuessedMove | None:
    guess = solution.guess
    if guess is None:
        return None
    move = solution.history.notation.move(guess.move)
    return GuessedMove(move=move, estimate=as_number(guess.estimate), depth=guess.depth)


def _build_move_value(solution: Solution, move: AnyMove) -> MoveValue:
    game, state = solution.game, solution.state
    value = solution.move_values.get(move)
    probability = None
    if game.turn(state) == CHANCE:
        probability = as_number(game.probability(state, move))
    return MoveValue(
        move=solution.history.notation.move(move),
        value=as_number_or_tuple(value),
        fraction=as_fraction(value),
        probability=probability,
        distance=solution.move_distances.get(move),
        endless=solution.move_endings.get(move) is Ending.REPETITION,
        best=solution.is_best.get(move),
    )


def _build_played_move(solution: Solution, move_number: int) -> PlayedMove:
    history, review = solution.history, solution.review
    value = review.values.get(move_number)
    is_mistake = review.is_mistake(move_number)
    return PlayedMove(
        move=history.notation.move(history.moves[move_number - 1]),
        value=as_number_or_tuple(value),
        fraction=as_fraction(value),
        mistake=is_mistake,
        best=False if is_mistake else review.was_best.get(move_number),
    )


def as_json_fields(record: object) -> dict[str, object]:
    """Convert one of this module's dataclasses, or a `CaseOfUnknown`, to a dictionary for JSON.

    Fields that do not apply to the position are left out.
    """
    if isinstance(record, CaseOfUnknown):
        return record.json_fields()
    fields = {}
    for name, value in vars(record).items():
        if name in OPTIONAL_JSON_FIELDS and value is None:
            continue
        if name in USUALLY_EMPTY_JSON_FIELDS and not value:
            continue
        fields[name] = for_json(value)
    return fields
