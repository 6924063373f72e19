"""Find the routine that chooses a file's move, and the recipe by which it can be called.

A misreading of ours must never pass for a fault of the program's. So a recipe is accepted only if
the routine plays well by it, or in a way that a known fault explains, or if the file itself shows
its board and its marks.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain
from math import inf
from time import monotonic
from typing import NamedTuple, TypeVar

from minmax_cli.analysis.audit.adapter import adapter
from minmax_cli.analysis.audit.choosers import candidates, chooses_itself, is_outside, may_choose
from minmax_cli.analysis.audit.forms import USUAL_MARKS, form_like
from minmax_cli.analysis.audit.messages import Recipe, Routine
from minmax_cli.analysis.audit.probes import value_probes
from minmax_cli.analysis.audit.process import NoAnswerError
from minmax_cli.analysis.audit.python_file import PythonFile
from minmax_cli.analysis.audit.recipes import Recipes
from minmax_cli.analysis.audit.scales import ValueTrial, try_values
from minmax_cli.analysis.audit.trials import GOOD, MARGIN, Trial, Trials
from minmax_cli.core.blame import how_to_install
from minmax_cli.core.errors import InputError
from minmax_cli.core.history import History
from minmax_cli.core.text import either, escaped
from minmax_cli.core.values import Player

SECONDS = 7  # to load the file, and to find what chooses its moves
LEAST_SECONDS = 3  # after a file that was slow to load
SECONDS_FOR_VALUES = 1  # at least, so that a slow machine still comes to try them
PATIENCE, LAST_PATIENCE = 0.3, 1.5  # for one probe
MOST_HANGS = 2  # recipes, for one routine
MOST_CALLS = 5000  # for one routine
CALLS_TO_IMPROVE = 4000  # once some recipe gives legal moves
CHANCE_OF_GUESSING = 0.6  # the share of values that a function must get right

Tried = TypeVar("Tried", Trial, ValueTrial)


class Found(NamedTuple):
    trial: Trial | ValueTrial
    routine: Routine
    #: A sentence on any other routine that the game may really be calling.
    doubt: str = ""


class Discovery:
    def __init__(
        self,
        file: PythonFile,
        opening: History,
        sides: Sequence[Player],
        like: str | None,
        report: Callable[[str], None],
    ) -> None:
        """`opening` is the empty board. `report` hears the name of each routine as it is tried."""
        rows = opening.notation.grid(opening.state)
        self.like = None if like is None else form_like(like, len("".join(rows)))
        self.file, self.sides, self._report = file, sides, report
        file.while_waiting = lambda: report(file.path)
        self._unclear: set[str] = set()  # the routines that answer, but not clearly
        started = monotonic()
        self.survey = file.survey()
        self.trials = Trials(file, opening)
        self.recipes = Recipes(file, self.survey, rows, self.like)
        self._deadline = max(started + SECONDS, monotonic() + LEAST_SECONDS)

    def find(self, name: str | None, seconds: float) -> Found:
        """`seconds` is the most that one move may take."""
        routines = candidates(self.survey, name, self.file.path)
        self.trials.patience = min(seconds or inf, PATIENCE)
        found = self._chooser(routines) or self._valuer(routines, is_named=bool(name))
        if not found and (slow := [r for r in routines if r.name in self.trials.hangs]):
            self.trials.patience = seconds if self.like else min(seconds or inf, LAST_PATIENCE)
            self.trials.hangs.clear()
            self._deadline = min(self._deadline, monotonic() + LAST_PATIENCE)
            found = self._chooser(slow[:1])
        self.file.while_waiting = lambda: None
        if not found:
            raise self._refusal(routines[0])
        return found

    def _chooser(self, routines: list[Routine]) -> Found | None:
        """Where the one that the game calls cannot be audited, its helpers are not either."""
        easy: Found | None = None
        helpers: set[Routine] = set()
        for routine in routines:
            if routine in helpers:
                continue
            trial = self._best(routine, partial(self._try_moves, routine))
            if not trial or not self._is_clear(trial, routine):
                self._unclear |= {routine.name} if trial else set()
                if chooses_itself(routine) and not routine.sets_a_level:
                    helpers |= {other for other in routines if is_outside(routine, other)}
                continue
            trial = self._as_the_game_plays_it(trial, routine, routines)
            found = Found(trial, routine, self._doubt(routine, routines))
            if trial.score >= GOOD or not routine.sets_a_level:
                return found
            easy = easy or found  # it may be playing at an easy level, so look within it
        return easy

    def _as_the_game_plays_it(
        self, trial: Trial, chooser: Routine, routines: list[Routine]
    ) -> Trial:
        """A program may search for X's best move, and then put an O there."""
        owner = chooser.name.rpartition(".")[0]
        for handler in routines if trial.recipe.home and len(trial.sides) == 1 else ():
            takes_a_cell = len(handler.parameters) in (1, 2) and is_outside(handler, chooser)
            can_be_called = takes_a_cell and handler.name.rpartition(".")[0] == owner
            if can_be_called and (side := self.trials.side_seen_in_play(trial, handler)):
                return trial._replace(sides=(side,))
        return trial

    def _valuer(self, routines: list[Routine], is_named: bool) -> Found | None:
        """A helper's values clear no program that chooses moves, so those must be asked for."""
        if not is_named and any(routine.is_called_in_a_loop for routine in routines):
            return None
        probes = value_probes(self.trials.opening, self.trials.engine)
        self._deadline = max(self._deadline, monotonic() + SECONDS_FOR_VALUES)
        for routine in routines:
            if not is_named and any(is_outside(o, routine) and may_choose(o) for o in routines):
                break
            trial = self._best(routine, lambda recipe: try_values(self.trials, recipe, probes))
            is_plausible = (
                trial and trial.score >= CHANCE_OF_GUESSING and self._is_shown(trial.recipe)
            )
            if trial and (trial.score >= GOOD or is_plausible):
                return Found(trial, routine, self._doubt(routine, routines))
        return None

    def _best(self, routine: Routine, attempt: Callable[[Recipe], Tried | None]) -> Tried | None:
        """Once some board gets answers, the other ways to go with that board are tried first."""
        recipes = self.recipes.of(routine)
        best = next(self._tried(recipes, attempt, MOST_CALLS), None)
        if not best or best.score == 1:
            return best
        alike = self.recipes.of(routine, alike=best.recipe)
        for trial in self._tried(chain(alike, recipes), attempt, CALLS_TO_IMPROVE):
            if _beats(trial.score, best.score):
                best = trial
            if best.score == 1:
                break
        return best

    def _tried(
        self, recipes: Iterator[Recipe], attempt: Callable[[Recipe], Tried | None], calls: int
    ) -> Iterator[Tried]:
        """The trials of those recipes that get answers, until the calls or the time are spent."""
        hung, last_call = [], self.trials.calls + calls
        for recipe in recipes:
            self._report(recipe.routine)
            if self.trials.calls > last_call or monotonic() > self._deadline:
                return
            if (board := (recipe.home, recipe.form.container, recipe.form.empties)) in hung:
                continue
            try:
                if trial := attempt(recipe):
                    yield trial
            except NoAnswerError:
                hung.append(board)
                if len(hung) == MOST_HANGS:
                    return

    def _try_moves(self, routine: Routine, recipe: Recipe) -> Trial | None:
        trial = self.trials.run(routine, recipe)
        if not trial or (trial.score == 1 and len(trial.sides) == 2):
            return trial
        other = self.trials.run(routine, recipe._replace(form=recipe.form.swapped()))
        return other if other and self._is_better_swapped(trial, other) else trial

    def _is_better_swapped(self, trial: Trial, other: Trial) -> bool:
        """It may have O begin. Numbers say nothing of who begins, but letters do."""
        if other.score < trial.score - MARGIN:
            return False
        if other.score >= GOOD and len(other.sides) > len(trial.sides):
            return True
        if str(trial.recipe.form.x).upper() == "X":
            return False
        wanted = set(self.sides)
        has_the_wanted_side = wanted <= set(other.sides) and not wanted <= set(trial.sides)
        return other.score > trial.score + MARGIN or has_the_wanted_side

    def _is_clear(self, trial: Trial, routine: Routine) -> bool:
        if self.like or trial.score >= GOOD or self._is_shown(trial.recipe):
            return True
        if self.trials.faults(trial.moves) & {"misses-lines", "full-before-win"}:
            return True
        # With no marks in its source and no search, which marks we give it cannot matter.
        letters = [c for c in self.survey.constants if isinstance(c, str) and c.isalnum()]
        return not (letters or routine.searches or len(self.survey.routines) > 2)

    def _is_shown(self, recipe: Recipe) -> bool:
        """Whether the file's own text has these marks. Numbers count only in a board of its own."""
        form, constants = recipe.form, self.survey.constants
        are_usual = {form.x, form.o} in map(set, USUAL_MARKS)
        if not are_usual or form.x not in constants or form.o not in constants:
            return False
        is_own_board = recipe.home or form._replace(x="X", o="O") in self.survey.examples
        return isinstance(form.x, str) or bool(is_own_board)

    def _doubt(self, audited: Routine, routines: list[Routine]) -> str:
        others = [r for r in routines if r is not audited and may_choose(r)]
        if outer := [other for other in others if is_outside(other, audited)]:
            nearest = min(outer, key=lambda other: len(other.reaches))
            return f"The game calls it through {escaped(nearest.name)}, which was not audited."
        apart = [other.name for other in others if other.name not in audited.reaches]
        rivals = [name for name in apart if not any(name in r.reaches - {r.name} for r in others)]
        return f"{escaped(either(rivals, 'and'))} may also choose moves." if rivals else ""

    def _refusal(self, routine: Routine) -> InputError:
        name, survey = escaped(routine.name), self.survey
        if survey.missing:
            return InputError(f"{survey.failures[0]}\n{how_to_install(survey.missing[0])}")
        if routine.name in self._unclear:
            return InputError(
                f"{name} gives legal moves, but no marks that we tried clearly fit it.\n"
                'Show how it holds XO./.../... with --like, as in --like "[1,-1,0,0,0,0,0,0,0]".'
            )
        if hang := self.trials.hangs.get(routine.name):
            cause = f"{name} hangs, even near the end of a game: {hang}."
        elif error := self.trials.errors.get(routine.name) or next(iter(self.recipes.errors), ""):
            cause = f"{name} gave no move. In the likeliest way to call it: {error}."
        elif self.recipes.home or routine.parameters:
            cause = f"{name} gives no move and no value with any board that we can make for it."
        else:
            cause = f"{name} takes no board, and none was found in a global or an attribute."
        if survey.failures:
            cause += f" The file had failed before that: {survey.failures[0]}."
        example = next(iter(survey.examples), None)
        return InputError(
            f"{cause}\n{adapter(self.file.path, routine, self.recipes.home, example)}"
        )


def _beats(score: float, best: float) -> bool:
    """A later recipe is less likely, so luck in a few probes must not be enough."""
    return score > best + MARGIN or (score > best and score >= GOOD)
