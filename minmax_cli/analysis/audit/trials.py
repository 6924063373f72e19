"""Try one recipe on the probes, and see how well the program plays by it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from minmax_cli.analysis.audit.faults import faults_that_fit
from minmax_cli.analysis.audit.messages import Call, Recipe, Reply, Routine
from minmax_cli.analysis.audit.probes import Probe, late_states, move_probes
from minmax_cli.analysis.audit.process import NoAnswerError
from minmax_cli.analysis.audit.python_file import PythonFile
from minmax_cli.analysis.audit.readings import WRITTEN, Reading, readings
from minmax_cli.analysis.audit.roles import Given
from minmax_cli.core.game import AnyMove, AnyState
from minmax_cli.core.history import History
from minmax_cli.core.values import MAX, MIN, Player
from minmax_cli.search.engine import Engine

LEGAL, ANSWERED, GOOD, MARGIN = 0.7, 0.25, 0.85, 0.15  # shares of the probes
FIRST_PROBES = 4  # of which one must get a move

Moves = dict[AnyState, AnyMove]


class Trial(NamedTuple):
    recipe: Recipe
    reading: Reading
    sides: tuple[Player, ...]
    score: float
    moves: Moves
    #: A side that it can be told to play, but plays far worse than the other.
    untrusted: Player | None = None


class Answer(NamedTuple):
    probe: Probe
    reply: Reply
    moves: dict[Reading, AnyMove]  # the legal move that each reading gives


class Record(NamedTuple):
    """How one side fared."""

    moves: Moves
    score: float
    wins: float  # the share of its wins that it took
    blocks: float  # the share in which it blocked instead, as the other side should
    defends: float

    @property
    def is_hopeless(self) -> bool:
        return self.defends < LEGAL and self.wins < 0.5


class Trials:
    def __init__(self, file: PythonFile, opening: History) -> None:
        self.file, self.opening, self.notation = file, opening, opening.notation
        self.engine = Engine(opening.game)
        self.patience = 0.0
        self.calls = 0
        #: The first exception that each routine raised, and where each hung.
        self.errors: dict[str, str] = {}
        self.hangs: dict[str, str] = {}
        self._probes = move_probes(opening, self.engine)

    def call(self, recipe: Recipe, state: AnyState) -> Reply:
        self.calls += 1
        rows, mover = tuple(self.notation.grid(state)), self.opening.game.turn(state)
        reply = self.file.call(Call(recipe, rows, mover, self.patience))
        if reply.hung:
            self.hangs.setdefault(recipe.routine, reply.error)
        elif reply.error and not reply.is_a_mismatch:
            self.errors.setdefault(recipe.routine, reply.error)
        return reply

    def run(self, routine: Routine, recipe: Recipe) -> Trial | None:
        """None if it gives too few legal moves. Raise NoAnswerError if it only hangs."""
        answers = {side: self._answers(recipe, side) for side in (MAX, MIN)}
        ways = dict.fromkeys(way for each in answers.values() for a in each for way in a.moves)
        trials = [self._trial(routine, recipe, reading, answers) for reading in ways]
        return max(filter(None, trials), key=_merit, default=None)

    def _legal_moves(self, recipe: Recipe, state: AnyState, reply: Reply) -> dict[Reading, AnyMove]:
        legal = self.notation.moves_by_cell(state)
        cells = readings(reply, recipe.form, self.notation.grid(state))
        return {reading: legal[cell] for reading, cell in cells.items() if cell in legal}

    def _answers(self, recipe: Recipe, side: Player) -> list[Answer]:
        answers: list[Answer] = []
        for probe in self._probes[side]:
            has_moved = any(answer.moves for answer in answers)
            hangs = sum(answer.reply.hung for answer in answers)
            if hangs >= 2 and not has_moved:
                raise NoAnswerError
            if hangs > 3 or (len(answers) == FIRST_PROBES and not has_moved):
                break
            reply = self.call(recipe, probe.state)
            answers.append(Answer(probe, reply, self._legal_moves(recipe, probe.state, reply)))
        return answers

    def _trial(
        self,
        routine: Routine,
        recipe: Recipe,
        reading: Reading,
        answers: Mapping[Player, Sequence[Answer]],
    ) -> Trial | None:
        records = {s: r for s in answers if (r := _record(answers[s], reading))}
        if not records:
            return None
        shown = self._sides_shown(routine, recipe, reading, answers, records)
        sides = _sides_played({side: records[side] for side in shown or records})
        untrusted = _side_it_was_never_meant_for(routine, recipe, records, sides)
        sides = [side for side in sides if side != untrusted]
        score = max(records[side].score for side in (records if shown else sides))
        if score < GOOD:  # to play as badly as can be, it has to see the marks
            weak = [side for side in records if records[side].is_hopeless]
            if backwards := [side for side in weak if self._plays_to_lose(recipe, reading, side)]:
                score, sides = GOOD, sides if shown or untrusted else backwards
        moves = {state: move for side in sides for state, move in records[side].moves.items()}
        return Trial(recipe, reading, tuple(sides), score, moves, untrusted)

    def _sides_shown(
        self,
        routine: Routine,
        recipe: Recipe,
        reading: Reading,
        answers: Mapping[Player, Sequence[Answer]],
        records: Mapping[Player, Record],
    ) -> list[Player]:
        """The sides whose marks the program itself is seen to make, if it is seen to make any."""
        form = recipe.form
        if reading.path == (WRITTEN,):
            return [side for side in records if self._writes_own_mark(answers[side], recipe, side)]
        passed = [value for parameter in routine.parameters for value in parameter.passed]
        seen = routine.placed or [mark for mark in passed if isinstance(mark, str)]
        sides = [side for side in records if form.mark(side) in seen]
        plays_both = len(records) == 2 and all(record.score >= GOOD for record in records.values())
        return [] if plays_both else sides

    def _writes_own_mark(self, answers: Sequence[Answer], recipe: Recipe, side: Player) -> bool:
        mark = recipe.form.mark(side)
        return any(
            answer.reply.cells.count(mark)
            > recipe.form.cells(self.notation.grid(answer.probe.state)).count(mark)
            for answer in answers
        )

    def side_seen_in_play(self, trial: Trial, handler: Routine) -> Player | None:
        """Whose mark appears beside the person's own, when the handler is told of a click."""
        recipe, form = trial.recipe, trial.recipe.form
        kept = tuple(pair for pair in recipe.variables if isinstance(pair[1], Given))
        recipe = recipe._replace(routine=handler.name, variables=kept, restarts=True)
        for probe in (*self._probes[MAX][:FIRST_PROBES], *self._probes[MIN][:FIRST_PROBES]):
            rows = self.notation.grid(probe.state)
            for cell in self.notation.moves_by_cell(probe.state):
                clicks = [cell] if len(handler.parameters) == 1 else divmod(cell or 0, len(rows[0]))
                reply = self.call(recipe._replace(arguments=tuple(map(Given, clicks))), probe.state)
                pairs = enumerate(zip(form.cells(rows), reply.cells, strict=False))
                changed = {number: new for number, (old, new) in pairs if new != old}
                if cell in changed and Counter(changed.values()) == Counter([form.x, form.o]):
                    return MIN if changed[cell] == form.x else MAX
        return None

    def _plays_to_lose(self, recipe: Recipe, reading: Reading, side: Player) -> bool:
        """In other positions than the probes, which are too alike to tell."""
        game, moves = self.opening.game, {}
        for state in late_states(self.opening, 1, 30):
            if game.turn(state) == side:
                move = self._legal_moves(recipe, state, self.call(recipe, state)).get(reading)
                if move is None:
                    return False
                moves[state] = move
        return "swapped" in self.faults(moves)

    def faults(self, moves: Moves) -> set[str]:
        return {fault.fault for fault in faults_that_fit(self.notation, self.engine, moves)}


def _merit(trial: Trial) -> tuple[float, bool, int]:
    return trial.score, trial.reading.path == (WRITTEN,), len(trial.moves)


def _record(answers: Sequence[Answer], reading: Reading) -> Record | None:
    """None if too few of its answers are legal moves. A program may fail in some positions."""
    moves = {a.probe.state: a.moves[reading] for a in answers if reading in a.moves}
    probes = [a.probe for a in answers if not a.reply.error or a.probe.state in moves]
    if len(moves) < max(LEGAL * len(probes), ANSWERED * len(answers), FIRST_PROBES):
        return None
    won = [probe for probe in probes if probe.theirs]
    held = [probe for probe in probes if not probe.theirs]

    def share(right: list[bool]) -> float:
        return sum(right) / len(right) if right else 0

    def is_right(probe: Probe) -> bool:
        return moves.get(probe.state) == probe.right

    failures = len(answers) - len(probes)
    return Record(
        moves,
        score=share(list(map(is_right, probes))) - 0.001 * failures,
        wins=share(list(map(is_right, won))),
        blocks=share([moves.get(probe.state) in probe.theirs for probe in won]),
        defends=share(list(map(is_right, held))),
    )


def _side_it_was_never_meant_for(
    routine: Routine, recipe: Recipe, records: Mapping[Player, Record], sides: Sequence[Player]
) -> Player | None:
    """Against a person a program may have only one side, though a variable could name either."""
    if len(sides) < 2 or not (routine.faces_a_person and recipe.tells_the_side):
        return None
    worse, better = sorted(sides, key=lambda side: records[side].score)
    return worse if records[better].score - records[worse].score > 2 * MARGIN else None


def _sides_played(records: Mapping[Player, Record]) -> list[Player]:
    """Not one for which it plays the other side's moves."""
    leaning = {side: record.wins - record.blocks for side, record in records.items()}

    def is_mistaken(side: Player) -> bool:
        # A weak program shows it less plainly: it favours the same marks whoever is to move.
        favours_the_other = leaning[side] < -MARGIN and leaning.get(-side, 0) > MARGIN
        return records[side].blocks > LEGAL or favours_the_other

    return [side for side in records if not is_mistaken(side)] or list(records)
