"""Play a program in each position, and keep what is wrong with its moves."""

import sys
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cached_property, partial, reduce
from time import monotonic
from typing import Any, NamedTuple

from minmax_cli.analysis.audit.command import Program
from minmax_cli.analysis.audit.faults import Fault, faults_that_fit
from minmax_cli.analysis.audit.positions import MOST_POSITIONS, allowance, every_position, sample
from minmax_cli.analysis.audit.process import NoAnswerError, ProgramError
from minmax_cli.core.errors import InputError
from minmax_cli.core.history import History
from minmax_cli.core.values import Player
from minmax_cli.search.clock import Clock
from minmax_cli.search.engine import Engine

FIRST_CHANCES = 12  # to give a legal move, before it is taken not to work at all
MOST_WAITING = 120  # seconds spent on answers that never came, after which the audit stops
ASKED_TWICE = 20  # positions, to learn whether it moves at random


class Finding(NamedTuple):
    state: Any
    move: Any  # None where it failed
    kind: str  # wrong, slow or failed
    best: Sequence[Any]
    error: str = ""


class Defeat(NamedTuple):
    side: Player
    game: History


class Audit:
    def __init__(self, history: History, program: Program, sides: Sequence[Player], clock: Clock):
        self.history, self.program, self.sides = history.rooted(), program, sides
        self.game, self.engine = history.game, Engine(history.game, clock)
        self.moves: dict[Any, Any] = {}
        self.findings: dict[Any, Finding] = {}
        #: The positions that were judged, and how many there are in all. None for a sample.
        self.positions = 0
        self.total: int | None = None
        self.at_random = False
        self.stopped = ""  # why it ended early

    def run(self, report: Callable[[], None]) -> None:
        game, root, waited = self.game, self.history.state, 0.0
        listed = every_position(game, root)
        states: Iterable[Any] = sample(self.engine, root, self.sides)
        if listed is not None:
            states = [state for state in listed if game.turn(state) in self.sides]
            self.total = len(states)
        for state in states:
            asked = monotonic()
            try:
                self._judge(state, self.program.move(state))
            except ProgramError as error:
                self._fail(state, error)
                waited += monotonic() - asked if isinstance(error, NoAnswerError) else 0
            report()
            if waited > MOST_WAITING:
                self.stopped = f"it has kept us waiting for {MOST_WAITING} s in vain"
                break
        if not self.positions:
            raise InputError(
                "There is no position to audit: none where it is to move can be proved.\n"
                "Give an unfinished POSITION nearer the end of the game, or another --as."
            )
        self._require_a_move()
        with suppress(ProgramError):
            late = [state for state in self.moves if len(game.moves(state)) > 1][:ASKED_TWICE]
            self.at_random = any(self.program.move(state) != self.moves[state] for state in late)

    def count(self, kind: str) -> int:
        return sum(finding.kind == kind for finding in self.findings.values())

    def way_to(self, state: Any) -> tuple[Any, ...] | None:
        """The moves by which the program's own play reaches a state where it is to move."""
        return self._own_play[self.game.turn(state)].get(state)

    def reached(self, state: Any) -> bool | None:
        """Whether it arises in the program's own play. None where that is not known."""
        if self.way_to(state) is not None:
            return True
        return False if self.positions == self.total else None

    @cached_property
    def defeat(self) -> Defeat | None:
        """A shortest game in which the program gets less than the position's value."""
        game, root = self.game, self.history.state
        leaves = [(side, s) for side in self.sides for s in self._own_play[side] if game.is_leaf(s)]
        if game.traits.has_chance or not (leaves and self.count("wrong")) or self.total is None:
            return None
        value = self.engine.value(root)
        lost = [
            (s, self._own_play[s][leaf]) for s, leaf in leaves if s * game.payoff(leaf) < s * value
        ]
        if not lost:
            return None
        side, moves = min(lost, key=lambda pair: len(pair[1]))
        return Defeat(side, reduce(History.after, moves, self.history))

    @cached_property
    def behaves_like(self) -> list[Fault]:
        if not (self.count("wrong") or self.count("slow")):
            return []
        return faults_that_fit(self.history.notation, self.engine, self.moves)

    def simplest(self) -> list[Finding]:
        """The graver first, and of those its own play's, and of those the nearest the end."""
        return sorted(
            self.findings.values(), key=lambda f: (f.kind == "slow", not self.reached(f.state))
        )

    @cached_property
    def _own_play(self) -> dict[Player, dict[Any, tuple[Any, ...]]]:
        """For each side, the states that it reaches against some opponent, by a shortest way."""
        game, ways = self.game, {}
        for side in self.sides:
            paths: dict[Any, tuple[Any, ...]] = {self.history.state: ()}
            waiting = deque(paths)
            while waiting and len(paths) <= MOST_POSITIONS:
                state = waiting.popleft()
                moves = game.moves(state)
                if moves and game.turn(state) == side:
                    moves = [self.moves[state]] if state in self.moves else []
                for move in moves:
                    if (child := game.result(state, move)) not in paths:
                        paths[child] = (*paths[state], move)
                        waiting.append(child)
            ways[side] = paths
        return ways

    def _judge(self, state: Any, move: Any) -> None:
        engine = self.engine
        if not engine.is_best(state, move):
            nodes = allowance(self.game, state) if self.total is None else sys.maxsize
            keeps = engine.clock.attempt(nodes, partial(engine.keeps_value, state), move)
            if keeps is None:
                return  # it is not the best, but whether it is wrong or slow is out of reach
            kind = "slow" if keeps else "wrong"
            self.findings[state] = Finding(state, move, kind, engine.best_moves(state))
        self.moves[state] = move
        self.positions += 1

    def _fail(self, state: Any, error: ProgramError) -> None:
        self.findings[state] = Finding(
            state, None, "failed", self.engine.best_moves(state), str(error)
        )
        self.positions += 1
        broken = not self.program.process.running and self.positions >= 2
        if self.positions == FIRST_CHANCES or broken:
            self._require_a_move()

    def _require_a_move(self) -> None:
        if not self.moves:
            error = next(iter(self.findings.values())).error
            raise InputError(
                f"{self.program.name[:80]} gave no legal move: {error}.\nIt must answer each line "
                "with one move, and flush its output. If it counts from 0, add --zero-based."
            )
