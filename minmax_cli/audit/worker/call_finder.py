"""Find the best way to call one function of the user's tic-tac-toe program.

We do not know how the function expects to be given a position. So a `CallFinder` tries guesses,
called *plans*, which `possible_plans.py` lists. It stops when one plan is clearly right, or when it
has done too much work.

For `def best_move(): ...` with a global `board = [0] * 9`, the first plans might be:

1. Fill `board` with the marks 1 for X and -1 for O. The program's recursive search then writes a 2
   on the board. So this plan has guessed the marks wrongly.
2. Fill `board` with the marks 1 for X and 2 for O. The search writes only 1 and 2, which *confirms*
   these marks. The function also makes a right move in every test position, so we stop here.

Trying one plan on the test positions is a *trial*. The function's *accuracy* is the fraction of the
positions in which it makes a right move.
"""

import ast
import re
from collections.abc import Callable
from typing import NamedTuple

from minmax_cli.audit.worker.attempts import GOOD_ACCURACY
from minmax_cli.audit.worker.boards import BoardFormat
from minmax_cli.audit.worker.call_plans import CallPlan, Constant
from minmax_cli.audit.worker.loading import LoadedProgram
from minmax_cli.audit.worker.marks import MarkPair
from minmax_cli.audit.worker.possible_plans import PossiblePlans
from minmax_cli.audit.worker.probes import Oracle
from minmax_cli.audit.worker.protocol import DiscoveryOptions
from minmax_cli.audit.worker.scores import ScoreScale
from minmax_cli.audit.worker.trials import Trial, TrialRunner
from minmax_cli.audit.worker.variables import is_own_state

# The most work to spend on one function. A quick call costs 1, and a slow call costs more.
MAX_EFFORT = 3000

#: A function that tries one plan. It returns None if the program gives no answer under that plan.
RunTrial = Callable[[CallPlan], Trial | None]


class Merit(NamedTuple):
    """How good a trial is. Two merits are compared field by field, and the greater is better."""

    confirms_marks: bool
    #: Whether the function plays some side, X or O. If the user named sides with the option --as,
    #: the function must play each of those sides.
    plays_wanted_sides: bool
    #: The trial's accuracy if that is at least GOOD_ACCURACY, and otherwise 0.
    accuracy_if_good: float
    #: How many sides the function plays well: 0, 1 or 2. If the function returns scores instead of
    #: moves, every side that it gives scores for is counted.
    side_count: int


class CallFinder:
    """Tries ways to call one function of the audited program."""

    def __init__(
        self, program: LoadedProgram, function: str, oracle: Oracle, options: DiscoveryOptions
    ) -> None:
        self.program = program
        self.function = function
        self.options = options
        self.runner = TrialRunner(program, oracle)
        #: The functions of the search that this function reaches, if any.
        self.search_functions = program.source.search_functions_reached_by(function)
        self._plans = PossiblePlans(program, function, oracle.size, options.board_format)

    def best_trial(self, run_trial: RunTrial) -> Trial | None:
        """Return the trial of the best plan, or None if the function answers under no plan.

        The caller chooses `run_trial`: either `self.runner.try_for_moves` or `try_for_scores`.
        """
        best: Trial | None = None
        for plan in self._plans:
            if self.runner.effort > MAX_EFFORT:
                break
            # Once a trial has confirmed the marks, we keep to that trial's board format.
            if best and best.confirms_marks and best.plan.board_format != plan.board_format:
                continue
            trial = run_trial(plan)
            if trial and (not best or self._merit(trial) > self._merit(best)):
                best = trial
                if self._cannot_be_improved(best):
                    break
        if best is None:
            return None
        return self._without_needless_resets(best, run_trial)

    def _merit(self, trial: Trial) -> Merit:
        plays_wanted_sides = bool(trial.sides) and trial.sides.issuperset(self.options.sides)
        # The plans that are likeliest to be right come first, so a little luck must not make a
        # later plan win. That is why all the poor accuracies count as equal.
        accuracy = trial.accuracy if trial.accuracy >= GOOD_ACCURACY else 0

        returns_scores = isinstance(trial.answer_format, ScoreScale)
        if returns_scores:
            # The function scores a position instead of choosing a move. It is meant to work for
            # both sides, so a side counts even if many of its scores are wrong.
            sides = trial.sides
        else:
            # Each side has up to two accuracies: for games that X begins, and for games that O
            # begins. One good accuracy is enough for the side to count.
            sides = {
                side
                for (side, _starting_side), side_accuracy in trial.accuracies.items()
                if side_accuracy >= GOOD_ACCURACY
            }
        return Merit(trial.confirms_marks, plays_wanted_sides, accuracy, len(sides))

    def _cannot_be_improved(self, trial: Trial) -> bool:
        """Check for a trial with no wrong move, in which the sides and the marks are right too."""
        wanted_sides = self.options.sides
        if not wanted_sides and trial.plan.passes_the_mover:
            # A function that is told whose turn it is should be able to play both sides.
            wanted_sides = "XO"
        board_format = trial.plan.board_format
        has_right_marks = trial.confirms_marks or self.knows_which_mark_is_x(board_format)
        return trial.accuracy == 1 and trial.sides.issuperset(wanted_sides) and has_right_marks

    def _without_needless_resets(self, trial: Trial, run_trial: RunTrial) -> Trial:
        """Return this trial, or the trial of the same plan with fewer resets if that is better.

        To *reset* a variable is to set it to a constant before every call. Some resets are needed:
        a flag such as `game_over` must be cleared for each test position. Other resets are harmful:
        if we reset `is_first_call`, every call looks like the first. The function itself changes
        both kinds of variable. So we try the plan again without resetting any variable that the
        function changes, and compare the two trials.
        """
        changed = self.program.source.changed_by(self.function)
        # A variable has a path such as ("Game", "game_over"). The last item is its name.
        resets = {
            path: argument.value
            for path, argument in trial.plan.variables
            if isinstance(argument, Constant) and path[-1] in changed
        }
        if not resets:
            return trial
        others = tuple((path, each) for path, each in trial.plan.variables if path not in resets)
        without_resets = run_trial(trial.plan._replace(variables=others))
        if not without_resets:
            return trial
        gain = sum(without_resets.accuracies.values()) - sum(trial.accuracies.values())
        if gain > 0:
            return without_resets
        # A variable such as `is_first_call` is the function's *own state*: it remembers the earlier
        # calls. Resetting that state could hide a bug that shows only in later calls. So if the two
        # trials are equally accurate, we leave the state alone.
        resets_own_state = any(
            is_own_state(self.program, self.function, path[-1], value)
            for path, value in resets.items()
        )
        if gain == 0 and resets_own_state:
            return without_resets
        return trial

    def is_trustworthy(self, trial: Trial) -> bool:
        """Check that the plan is surely right, so that any wrong move is the program's fault."""
        if self.options.board_format:
            # The user has shown the board's format and marks, with the option --like.
            return True
        if trial.accuracy >= GOOD_ACCURACY or trial.confirms_marks:
            return True
        # The function plays badly, which may be the fault of our plan.
        if self.search_functions and not trial.sides_moved_by_search:
            # We never saw the search place a mark, so it may be using some other board than ours.
            return False
        return self.knows_which_mark_is_x(trial.plan.board_format)

    def knows_which_mark_is_x(self, board_format: BoardFormat) -> bool:
        """Check that the format's mark for X is settled by the source or --like, not guessed."""
        return MarkPair(board_format.x, board_format.o, is_x_known=True) in self._plans.mark_pairs

    def lists_we_cannot_set(self, plan: CallPlan) -> list[str]:
        """Return the names of the lists and sets that may be out of date when we call the function.

        An example is a list of the occupied cells, which the search reads. The program's game loop
        would keep that list up to date. But we do not run the game loop, and the plan does not set
        the list.
        """
        source = self.program.source
        names = source.changed_outside(self.function) & source.used_by(*self.search_functions)
        names &= {
            path[-1] for path, each in self._plans.variables.items() if isinstance(each, list | set)
        }
        # A list is no problem if the function assigns all of it: `used = ...` or `used[:] = ...`.
        code = ast.unparse(source.code_reached_by(self.function))
        return sorted(
            name
            for name in names - plan.assigned_names
            if not re.search(rf"\b{name}(\[:\])? = ", code)
        )
