"""Find how to call a function, by trying it where the answer is forced.

A misreading of ours must never pass for a fault of the program's. So a form is accepted only if
the function plays well in it, or in a way that a known fault explains, or if its own source names
the marks.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import islice, product
from math import inf
from random import Random
from typing import Any, NamedTuple

from minmax_cli.analysis.audit.faults import faults_that_fit
from minmax_cli.analysis.audit.forms import Form, Place, calls, form_like, usual_forms
from minmax_cli.analysis.audit.function import Fit, PythonFile
from minmax_cli.analysis.audit.positions import random_games
from minmax_cli.analysis.audit.process import NoAnswerError, ProgramError
from minmax_cli.core.errors import InputError
from minmax_cli.core.history import History
from minmax_cli.core.text import either, escaped, excerpt
from minmax_cli.core.values import MAX, MIN, Player
from minmax_cli.search.engine import Engine

# Names of functions that may choose a move, the likeliest first.
CHOOSERS = (
    "(best|optimal|ai|bot|comp(uter)?|cpu|choose|pick|select|decide|find|get|next).*(move|action)",
    "decision|minimax|minmax|negamax|alpha_?beta",
    "move|search|play|choose|agent|strategy|^ai|bot",
)
HELPERS = "avail|possible|legal|valid|empty|free|^is|human|player|user|moves$|print|show|game$"
PROBES = 10  # of each kind, for each side
PROBE_SECONDS = 2
MOST_EMPTY = 5
LEGAL, GOOD, MARGIN = 0.7, 0.85, 0.15  # shares of the probes
ASK = 'Show how it holds XO./.../... with --like, as in --like "[1,-1,0,0,0,0,0,0,0]".'


class Probe(NamedTuple):
    state: Any
    right: Any  # the only move that keeps the value
    theirs: Sequence[Any]  # where it has a win, the moves that only the other side would play


class Trial(NamedTuple):
    fit: Fit
    score: float
    moves: dict[Any, Any]


class Discovery:
    def __init__(self, file: PythonFile, opening: History, sides: Sequence[Player], seconds: float):
        """`opening` is the empty board. No `sides` means that they are to be found."""
        self.file, self.notation, self.sides = file, opening.notation, sides
        self.engine = Engine(opening.game)
        self._patience = min(seconds or inf, PROBE_SECONDS)
        self._seconds, self._start = seconds, opening.state
        self._probes = _probes(opening, self.engine)
        self._errors: Counter[str] = Counter()

    def find(self, function: str | None, like: str | None) -> Fit:
        facts = self.file.load()
        cells = len("".join(self.notation.grid(self._start)))
        forms = list(usual_forms(facts["constants"], facts["numpy"]))
        if like is not None:
            form, self._patience = form_like(like, cells), self._seconds
            forms = [form, form._replace(as_array=True)][: 1 + facts["numpy"]]
        unclear = ""
        for names in self._candidates(function, facts["functions"]):
            trials = [self._best(name, forms, facts["functions"][name]) for name in names]
            answering = [trial for trial in trials if trial]
            clear = [t.fit for t in answering if like or self._is_clear(t, facts)]
            if len(clear) > 1:
                choices = either(escaped(f"{self.file.path}:{fit.function}") for fit in clear)
                raise InputError(f"Several functions choose a move.\nName one, as {choices}.")
            if clear:
                return clear[0]._replace(sides=tuple(self.sides) or clear[0].sides)
            unclear = unclear or "".join(trial.fit.function for trial in answering[:1])
        if unclear:
            raise InputError(
                f"{escaped(unclear)} answers, but no usual board clearly fits it.\n{ASK}"
            )
        causes = [*facts["skipped"][:1], *(error for error, _ in self._errors.most_common(1))]
        cause = f" ({'; then '.join(causes)})" if causes else ""
        remedy = "Write an adapter that takes a board and returns a move." if like else ASK
        raise InputError(f"No call gave a legal move{cause}.\n{remedy}")

    def _candidates(self, name: str | None, functions: Mapping[str, list[str]]) -> list[list[str]]:
        path = excerpt(self.file.path, 80)
        usable = [name for name in functions if 0 < len(functions[name]) <= 6]
        if name and name in usable:
            return [[name]]
        if name and name in functions:
            raise InputError(
                f"{escaped(name)} cannot be given a board.\n"
                "Write an adapter that takes a board and returns a move, and name that."
            )
        unranked = [n for n in usable if not re.search(HELPERS, n.lower())]
        ranks = []
        for pattern in CHOOSERS:
            ranks.append([n for n in unranked if re.search(pattern, n.lower())])
            unranked = [n for n in unranked if n not in ranks[-1]]
        if name is None and (any(ranks) or len(usable) == 1):
            return ranks if any(ranks) else [usable]
        cause = (
            f"has no function {excerpt(name)}"
            if name
            else "has no function that plainly chooses a move"
        )
        listed = f" It has {either(map(escaped, usable[:6]), 'and')}." if usable else ""
        raise InputError(
            f"{path} {cause}.\nName one that takes a board, as FILE.py:FUNCTION.{listed}"
        )

    def _best(self, name: str, forms: Sequence[Form], parameters: list[str]) -> Trial | None:
        best = None
        hanging: set[tuple[object, ...]] = set()
        for form, roles in product(forms, calls(parameters)):
            kind = form.container, repr(form.empty), type(form.x)
            if kind in hanging or len(hanging) > 12:
                continue
            try:
                trial = self._try(name, form._replace(roles=roles))
                if trial and (trial.score < 1 or len(trial.fit.sides) < 2):
                    other = self._try(name, trial.fit.form.swapped())
                    trial = other if other and self._is_better_swapped(trial, other) else trial
            except NoAnswerError as error:
                self._errors[str(error)] += 1
                hanging.add(kind)
                continue
            if trial and (not best or trial.score > best.score):
                best = trial
            if best and best.score == 1:
                break
        return best

    def _is_better_swapped(self, trial: Trial, other: Trial) -> bool:
        """It may have O begin. Numbers say nothing of who begins, but letters do."""
        if other.score < trial.score - MARGIN:
            return False
        if other.score >= GOOD and len(other.fit.sides) > len(trial.fit.sides):
            return True
        if isinstance(trial.fit.form.x, str):
            return False
        wanted = set(self.sides)
        return other.score > trial.score + MARGIN or (
            wanted <= set(other.fit.sides) and not wanted <= set(trial.fit.sides)
        )

    def _try(self, name: str, form: Form) -> Trial | None:
        """None if the function gives too few legal moves in this form."""
        tried = {side: self._replies(name, form, side) for side in self._probes}
        places = dict.fromkeys(
            place for side in tried.values() for reply in side for place in reply
        )
        trials = [self._trial(name, form, place, tried) for place in places]
        return max(filter(None, trials), key=lambda t: (t.score, len(t.moves)), default=None)

    def _replies(self, name: str, form: Form, side: Player) -> list[dict[Place, Any]]:
        """For each probe, the legal move that each way to read the reply gives."""
        notation, hangs = self.notation, 0
        replies: list[dict[Place, Any]] = []
        for number, (state, *_) in enumerate(self._probes[side]):
            if number == 4 and not any(replies):
                return []
            cells: dict[Place, int] = {}
            try:
                _, cells = self.file.call(name, form, notation.grid(state), side, self._patience)
            except ProgramError as error:
                hangs += isinstance(error, NoAnswerError)
                if hangs > (2 if any(replies) else 1):
                    raise
                self._errors[str(error)] += 1
            moves = notation.moves_by_cell(state)
            replies.append({place: moves[cell] for place, cell in cells.items() if cell in moves})
        return replies

    def _trial(
        self, name: str, form: Form, place: Place, tried: Mapping[Player, list[dict[Place, Any]]]
    ) -> Trial | None:
        scores, moves, leaning, mistaken, backwards = {}, {}, {}, set(), []
        for side, replies in tried.items():
            probes = self._probes[side]
            played = {
                p.state: r[place] for p, r in zip(probes, replies, strict=False) if place in r
            }
            if len(played) < LEGAL * len(probes):
                continue
            moves[side] = played
            scores[side] = sum(played.get(p.state) == p.right for p in probes) / len(probes)
            blocks = [played.get(p.state) in p.theirs for p in probes if p.theirs]
            if sum(blocks) > LEGAL * len(blocks):
                mistaken.add(side)  # it plays the other side's move there
            wins = sum(played.get(p.state) == p.right for p in probes if p.theirs)
            leaning[side] = (wins - sum(blocks)) / len(blocks) if blocks else 0
            defends = [played.get(p.state) == p.right for p in probes if not p.theirs]
            if sum(defends) < LEGAL * len(defends) and self._plays_to_lose(name, form, place, side):
                backwards.append(side)
        if not scores:
            return None
        # A weak program shows its side less plainly: it favours the same marks whoever is to move.
        mistaken |= {s for s in leaning if leaning[s] < -MARGIN and leaning.get(-s, 0) > MARGIN}
        best = max(scores.values())
        sides = [side for side in scores if side not in mistaken] or list(scores)
        if backwards and best < GOOD:  # to play that badly, it has to see the marks
            best, sides = GOOD, backwards
        seen = {state: move for side in sides for state, move in moves[side].items()}
        return Trial(Fit(name, form, place, tuple(sides)), best, seen)

    def _plays_to_lose(self, name: str, form: Form, place: Place, side: Player) -> bool:
        """In other positions than the probes, which are too alike to tell."""
        notation, moves = self.notation, {}
        games = islice(random_games(notation.game, self._start, Random(1), avoid_ending=True), 30)
        for state in (state for states in games for state in states[-MOST_EMPTY:]):
            if notation.game.turn(state) == side and len(notation.game.moves(state)) <= MOST_EMPTY:
                with suppress(ProgramError):
                    _, cells = self.file.call(
                        name, form, notation.grid(state), side, self._patience
                    )
                    legal = notation.moves_by_cell(state)
                    if cells.get(place, -1) in legal:
                        moves[state] = legal[cells[place]]
                        continue
                return False
        return "swapped" in self._faults(moves)

    def _faults(self, moves: Mapping[Any, Any]) -> set[str]:
        return {fault.fault for fault in faults_that_fit(self.notation, self.engine, moves)}

    def _is_clear(self, trial: Trial, facts: Mapping[str, Any]) -> bool:
        form, constants = trial.fit.form, facts["constants"]
        letters = {c for c in constants if isinstance(c, str) and c.isalnum()}
        if trial.score >= GOOD or {form.x, form.o} <= letters:
            return True
        if self._faults(trial.moves) & {"misses-lines", "full-before-win"}:
            return True
        # With no marks in its source and no search, which marks we give it cannot matter.
        searches = any(re.search("win|max|score|eval", name.lower()) for name in facts["functions"])
        return not (letters or searches or len(facts["functions"]) > 2)


def _probes(opening: History, engine: Engine) -> dict[Player, list[Probe]]:
    """For each side, late positions where it must win and not block, and where it must block."""
    game, rng = opening.game, Random(0)
    found: dict[tuple[Player, bool], dict[Any, Probe]] = defaultdict(dict)
    for states in islice(random_games(game, opening.state, rng, avoid_ending=True), 1500):
        for state in states[-MOST_EMPTY:]:
            moves, mover = game.moves(state), game.turn(state)
            if not 2 <= len(moves) <= MOST_EMPTY:
                continue
            wins = game.winning_moves(state)
            blocks = [m for m in moves if not game.winning_moves(game.result(state, m))]
            theirs = [move for move in blocks if move not in wins]
            probes = found[mover, bool(wins)]
            if len(probes) < PROBES and (not wins or len(theirs) == 1 < len(moves) - 1):
                keeping = [move for move in moves if engine.keeps_value(state, move)]
                if len(keeping) == 1:
                    probes[state] = Probe(state, keeping[0], theirs if wins else ())
        if sum(map(len, found.values())) == 4 * PROBES:
            break
    sides = {
        side: [*found[side, True].values(), *found[side, False].values()] for side in (MAX, MIN)
    }
    if min(map(len, sides.values())) < PROBES // 2:
        raise InputError(
            "This board has too few forced endings to find out how a function reads it.\n"
            "Audit it through --command."
        )
    return {side: rng.sample(probes, len(probes)) for side, probes in sides.items()}
