"""Try one guess at how to call the user's function, and measure how well the function then plays.

The guess is called a *plan*. An example is "pass the board as a flat list, with the marks 1 for X
and -1 for O". In a *trial*, we follow the plan to call the function on some *probes*. A probe is a
position near the end of a game, whose right moves are known. One call on one probe is an *attempt*.
`call_finder.py` runs a trial for each plan and keeps the best.

During each call we also watch the program's recursive search, such as its `minimax`. The marks that
the search places on the board show whether the plan has guessed the marks correctly.

The probes are in four groups: X or O is to move, in a game that X or O began. A `SideAndOrder`
names one group. A function may work in only one of the groups, so each group has its own accuracy.
"""

from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from minmax_cli.audit.worker.attempts import (
    Attempt,
    attempts_with_a_move,
    fraction_true,
    side_played,
    side_searched_first,
)
from minmax_cli.audit.worker.boards import OPPONENT, placement_between
from minmax_cli.audit.worker.call_plans import CallPlan
from minmax_cli.audit.worker.calling import PlannedCall
from minmax_cli.audit.worker.loading import LoadedProgram
from minmax_cli.audit.worker.move_formats import MoveFormat, Output
from minmax_cli.audit.worker.plain_data import is_number
from minmax_cli.audit.worker.probes import Oracle, Probe, SideAndOrder
from minmax_cli.audit.worker.scores import ScoreScale, likely_scales
from minmax_cli.audit.worker.stubs import InputCalled
from minmax_cli.audit.worker.tracing import TracedCall, Tracer
from minmax_cli.audit.worker.watchdog import CallTimeout
from minmax_cli.game import Player

# A *round* is one probe from each group. A plan gets this many full rounds to produce an answer.
ROUNDS_TO_ANSWER = 2
# A plan is given up if the function calls input() on more than this many probes.
MAX_INPUT_CALLS = 2

# These two limits apply to one probe, and are far above what a correct search needs. A probe has at
# most five free cells, so a search that tries every move makes at most 326 calls.
PROBE_SECONDS = 0.5
MAX_SEARCH_CALLS = 17_000
# Only the first calls of the search are recorded, because we need only the path to its first leaf.
RECORDED_CALLS = 8

# *Effort* measures the work that the trials have done, so that `call_finder.py` knows when to stop.
# A quick call of the function costs one unit. A call that times out costs this many units.
TIMEOUT_EFFORT = 700
# A long search costs one extra unit for every SEARCH_CALLS_PER_EFFORT recursive calls, up to
# MAX_SEARCH_EFFORT extra units.
SEARCH_CALLS_PER_EFFORT = 10
MAX_SEARCH_EFFORT = 3


Attempts = dict[SideAndOrder, list[Attempt]]


class Trial(NamedTuple):
    """How the function did under one plan."""

    plan: CallPlan
    #: How to read the function's answer: as a move, or as a *score* of how good the position is.
    answer_format: MoveFormat | ScoreScale
    #: For each group, the fraction of the probes that the function got right. A group is left out
    #: if the function gave no answers there, or if it moved for the wrong side.
    accuracies: dict[SideAndOrder, float]
    attempts: Attempts

    @property
    def accuracy(self) -> float:
        """The accuracy in the group that the function plays best."""
        return max(self.accuracies.values(), default=0)

    @property
    def sides(self) -> set[str]:
        """The sides, out of "X" and "O", that the function was seen to play."""
        return {each.side for each in self.accuracies}

    @property
    def sides_moved_by_search(self) -> set[str]:
        """The sides whose moves the search tried, out of "X", "O" and "?".

        "?" means an unknown mark. For example, the plan uses 1 and -1, but the search placed a 2.
        """
        return {side for attempt in _flatten(self.attempts) for side in attempt.sides_moved}

    @property
    def confirms_marks(self) -> bool:
        """Whether the search was seen to place exactly the two marks that the plan uses."""
        return self.sides_moved_by_search == {"X", "O"}

    @property
    def writes_into_board(self) -> bool:
        answer_format = self.answer_format
        return isinstance(answer_format, MoveFormat) and answer_format.output is Output.BOARD

    def takes_turns(self, starting_side: str) -> bool:
        """Check that the search never moved one side twice in a row, for this starting side."""
        return not any(
            first == second
            for side in self.sides
            for attempt in self.attempts[SideAndOrder(side, starting_side)]
            for first, second in pairwise(attempt.sides_moved)
        )


class TrialRunner:
    """Runs the trials of one function, and remembers how the function's calls went wrong."""

    def __init__(self, program: LoadedProgram, oracle: Oracle) -> None:
        self.program = program
        self._oracle = oracle
        #: The work done so far, in units of one quick call.
        self.effort = 0
        self.first_attempt: Attempt | None = None
        #: The attempts that raised an exception or timed out.
        self.failures: list[Attempt] = []
        #: Whether any call searched or moved, and then returned normally.
        self.has_had_a_working_call = False
        #: Whether a plan was given up because the function kept calling input().
        self.calls_input = False

    def try_for_moves(self, plan: CallPlan, move_format: MoveFormat | None = None) -> Trial | None:
        """Try a plan on a function that should give moves. Return None if it gives none.

        Also return None if the search places a mark that is not one of the plan's, because the plan
        has then guessed the marks wrongly.

        `move_format` says how to read an answer, such as "a cell number, counted from 1". If no
        format is given, we choose the one that fits best.
        """
        attempts = self._attempt_probes(plan, wants_scores=False)
        # A result's `free_cell_by_format` has each format under which the answer is a legal move.
        legal_counts: Counter[MoveFormat] = Counter()
        for attempt in _flatten(attempts):
            legal_counts.update(attempt.result.free_cell_by_format.keys())
        if not legal_counts:
            return None
        if move_format is None:
            # We choose the format with the most legal moves. Counting right moves would not work
            # for a faulty program. In a tie, we prefer a mark that was written into the board.
            move_format = max(
                legal_counts, key=lambda each: (legal_counts[each], each.output is Output.BOARD)
            )

        accuracies = {}
        gives_moves = False
        for side_and_order, group in attempts.items():
            with_moves = attempts_with_a_move(group, move_format)
            if not with_moves:
                continue
            gives_moves = True
            if side_played(with_moves, move_format, self._oracle) == side_and_order.side:
                accuracies[side_and_order] = fraction_true(
                    attempt.result.free_cell_by_format[move_format] in attempt.probe.right_cells
                    for attempt in with_moves
                )
        trial = Trial(plan, move_format, accuracies, attempts)
        places_unknown_marks = "?" in trial.sides_moved_by_search
        return trial if gives_moves and not places_unknown_marks else None

    def try_for_scores(self, plan: CallPlan) -> Trial | None:
        """Try a plan on a function that should give scores. Return None if it gives none."""
        attempts = self._attempt_probes(plan, wants_scores=True)
        # Each sample is a score that the function gave, with the true winner (0 for a draw).
        samples: dict[SideAndOrder, list[tuple[float, Player]]] = {}
        for (side, starting_side), group in attempts.items():
            scores_and_winners = [
                (attempt.result.returned, self._oracle.result(attempt.probe.cells, side))
                for attempt in group
                if is_number(attempt.result.returned)
            ]
            searches_for_the_opponent = side_searched_first(group) == OPPONENT[side]
            # Scores are audited only in the usual order, in which X begins.
            if starting_side == "X" and scores_and_winners and not searches_for_the_opponent:
                samples[SideAndOrder(side, starting_side)] = scores_and_winners
        if not samples:
            return None

        # A *scale* is one way to read a score as a winner, such as "positive means X wins".
        def accuracies(scale: ScoreScale) -> dict[SideAndOrder, float]:
            return {
                side_and_order: fraction_true(
                    scale.result(score, side_and_order.side) == winner for score, winner in group
                )
                for side_and_order, group in samples.items()
            }

        scales = likely_scales([sample for group in samples.values() for sample in group])
        best_scale = max(scales, key=lambda scale: sum(accuracies(scale).values()))
        return Trial(plan, best_scale, accuracies(best_scale), attempts)

    def _attempt_probes(self, plan: CallPlan, wants_scores: bool) -> Attempts:
        """Call the function on every probe. Return {} as soon as the plan proves useless."""
        probes = self._oracle.probes
        attempts: Attempts = {side_and_order: [] for side_and_order in probes}
        # The function may work in only one of the four groups. So the groups take turns, and each
        # is tried before the plan can be given up for lack of an answer.
        schedule = sorted(
            (round_number, side_and_order)
            for side_and_order, group in probes.items()
            for round_number in range(len(group))
        )
        is_promising = False
        input_calls = 0
        for round_number, side_and_order in schedule:
            attempt = self._attempt(plan, probes[side_and_order][round_number])
            attempts[side_and_order].append(attempt)
            if _is_promising(attempt, wants_scores):
                is_promising = True
            if self._calls_input_before_the_end(attempt):
                input_calls += 1
            if input_calls > MAX_INPUT_CALLS:
                self.calls_input = True
                return {}
            timed_out = isinstance(attempt.result.error, CallTimeout)
            # Rounds count from 0, so this is true once ROUNDS_TO_ANSWER full rounds are over.
            has_used_its_rounds = round_number == ROUNDS_TO_ANSWER
            if not is_promising and (timed_out or has_used_its_rounds):
                return {}
        return attempts

    def _attempt(self, plan: CallPlan, probe: Probe) -> Attempt:
        call = PlannedCall(self.program, plan, probe.cells, probe.mover)
        tracer = Tracer(self.program, MAX_SEARCH_CALLS, RECORDED_CALLS)
        result = call.run(PROBE_SECONDS, tracer)
        attempt = Attempt(plan, probe, result, _sides_down_to_first_leaf(probe.cells, tracer.root))

        if isinstance(result.error, CallTimeout):
            self.effort += TIMEOUT_EFFORT
        else:
            search_effort = tracer.search_calls // SEARCH_CALLS_PER_EFFORT
            self.effort += 1 + min(search_effort, MAX_SEARCH_EFFORT)
        if self.first_attempt is None:
            self.first_attempt = attempt
        # A call of input() or exit() sets `result.error`, but does not count as a failure.
        if result.has_failed:
            self.failures.append(attempt)
        elif not result.error and (tracer.search_calls or result.free_cell_by_format):
            self.has_had_a_working_call = True
        return attempt

    def _calls_input_before_the_end(self, attempt: Attempt) -> bool:
        """Check for a call of input(), but allow one such as "Play again?" after the last move."""
        if not isinstance(attempt.result.error, InputCalled):
            return False
        # `cells_after` is "" if the board could not be read after the call.
        return not self._oracle.is_finished(attempt.result.cells_after or attempt.probe.cells)


def _flatten(attempts: Attempts) -> list[Attempt]:
    return [attempt for group in attempts.values() for attempt in group]


def _is_promising(attempt: Attempt, wants_scores: bool) -> bool:
    """Check whether a call gave an answer, or at least searched with two marks before failing."""
    result = attempt.result
    if result.has_failed:
        return len(set(attempt.sides_moved)) == 2
    return is_number(result.returned) if wants_scores else bool(result.free_cell_by_format)


def _sides_down_to_first_leaf(cells: str, call: TracedCall) -> list[str]:
    """Return the side of each move that the search made on its way down to its first leaf."""
    sides = []
    while call.children:
        call = call.children[0]
        placement = placement_between(cells, call.cells)
        if placement:
            sides.append(placement.side)
        # `call.cells` is "" if the tracer could not find the board of this call.
        if call.cells:
            cells = call.cells
    return sides
