"""Play a program in each position, and keep what is wrong with its moves."""

import sys
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from enum import Enum
from functools import cached_property, partial, reduce
from time import monotonic
from typing import NamedTuple

from minmax_cli.analysis.audit.command import Command, Program
from minmax_cli.analysis.audit.faults import Fault, faults_that_fit
from minmax_cli.analysis.audit.positions import MOST_POSITIONS, allowance, every_position, sample
from minmax_cli.analysis.audit.process import NoAnswerError, ProgramError
from minmax_cli.core.errors import InputError
from minmax_cli.core.game import AnyMove, AnyState
from minmax_cli.core.history import History
from minmax_cli.core.values import Player, sign
from minmax_cli.search.clock import Clock
from minmax_cli.search.engine import Engine

FIRST_CHANCES = 12  # to give a legal move, before it is taken not to work at all
MOST_WAITING = 120  # seconds spent on answers that never came, after which the audit stops
ASKED_TWICE = 20  # positions, to learn whether it moves at random


class Flaw(Enum):
    WRONG = "wrong"
    SLOW = "slow"
    FAILED = "failed"


class Finding(NamedTuple):
    state: AnyState
    move: AnyMove  # None where it failed, or gave a value
    kind: Flaw
    best: Sequence[AnyMove]
    error: str = ""
    gave: float | None = None  # the number, where values are checked


class Defeat(NamedTuple):
    side: Player
    game: History


class Audit:
    def __init__(self, history: History, program: Program, sides: Sequence[Player], clock: Clock):
        self.history, self.program, self.sides = history.rooted(), program, sides
        self.game, self.engine = history.game, Engine(history.game, clock)
        self.moves: dict[AnyState, AnyMove] = {}
        self.findings: dict[AnyState, Finding] = {}
        #: The positions that were judged, and how many there are in all. None for a sample.
        self.positions = 0
        self.total: int | None = None
        self.at_random = False
        self.stopped = ""  # why it ended early

    def run(self, report: Callable[[], None]) -> None:
        waited = slowest = 0.0
        for state in self._states():
            asked = monotonic()
            try:
                self._examine(state)
                slowest = max(slowest, monotonic() - asked)
            except ProgramError as error:
                self._fail(state, error)
                if isinstance(error, NoAnswerError):
                    waited += monotonic() - asked
                    # Once it is known to hang, later hangs are not waited for so long.
                    self.program.seconds = min(self.program.seconds, max(1, round(20 * slowest)))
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
            late = [state for state in self.moves if len(self.game.moves(state)) > 1][:ASKED_TWICE]
            self.at_random = any(self.program.move(state) != self.moves[state] for state in late)

    def _states(self) -> Iterable[AnyState]:
        listed = every_position(self.game, self.history.state)
        if listed is None:
            return sample(self.engine, self.history.state, self.sides)
        states = [state for state in listed if self.game.turn(state) in self.sides]
        self.total = len(states)
        return states

    def _examine(self, state: AnyState) -> None:
        if not self.program.gives_values:
            self._judge(state, self.program.move(state))
            return
        number, favoured = self.program.value(state)
        if favoured != sign(self.engine.value(state)):
            best = self.engine.best_moves(state)
            self.findings[state] = Finding(state, None, Flaw.WRONG, best, gave=number)
        self.positions += 1

    def count(self, kind: Flaw) -> int:
        return sum(finding.kind == kind for finding in self.findings.values())

    def way_to(self, state: AnyState) -> tuple[AnyMove, ...] | None:
        """The moves by which the program's own play reaches a state where it is to move."""
        return self._own_play[self.game.turn(state)].get(state)

    def reached(self, state: AnyState) -> bool | None:
        """Whether it arises in the program's own play. None where that is not known."""
        if self.program.gives_values:
            return None
        if self.way_to(state) is not None:
            return True
        return False if self.positions == self.total else None

    @cached_property
    def defeat(self) -> Defeat | None:
        """A shortest game in which the program gets less than the position's value."""
        game, root = self.game, self.history.state
        leaves = [(side, s) for side in self.sides for s in self._own_play[side] if game.is_leaf(s)]
        if game.traits.has_chance or not (leaves and self.count(Flaw.WRONG)) or self.total is None:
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
        if not self.moves or not (self.count(Flaw.WRONG) or self.count(Flaw.SLOW)):
            return []
        return faults_that_fit(
            self.history.notation, self.engine, self.moves, self.program.searches
        )

    def simplest(self) -> list[Finding]:
        """The graver first, and of those its own play's, and of those the nearest the end."""
        return sorted(
            self.findings.values(), key=lambda f: (f.kind is Flaw.SLOW, not self.reached(f.state))
        )

    @cached_property
    def _own_play(self) -> dict[Player, dict[AnyState, tuple[AnyMove, ...]]]:
        """For each side, the states that it reaches against some opponent, by a shortest way."""
        game, ways = self.game, {}
        for side in self.sides:
            paths: dict[AnyState, tuple[AnyMove, ...]] = {self.history.state: ()}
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

    def _judge(self, state: AnyState, move: AnyMove) -> None:
        engine = self.engine
        if not engine.is_best(state, move):
            nodes = allowance(self.game, state) if self.total is None else sys.maxsize
            keeps = engine.clock.attempt(nodes, partial(engine.keeps_value, state), move)
            if keeps is None:
                return  # it is not the best, but whether it is wrong or slow is out of reach
            kind = Flaw.SLOW if keeps else Flaw.WRONG
            self.findings[state] = Finding(state, move, kind, engine.best_moves(state))
        self.moves[state] = move
        self.positions += 1

    def _fail(self, state: AnyState, error: ProgramError) -> None:
        self.findings[state] = Finding(
            state, None, Flaw.FAILED, self.engine.best_moves(state), str(error)
        )
        self.positions += 1
        broken = not self.program.process.running and self.positions >= 2
        if self.positions == FIRST_CHANCES or broken:
            self._require_a_move()

    def _require_a_move(self) -> None:
        """A function has already been seen to work, but a command has not."""
        if not self.moves and isinstance(self.program, Command):
            error = next(iter(self.findings.values())).error
            raise InputError(
                f"{self.program.name[:80]} gave no legal move: {error}.\nIt must answer each line "
                "with one move, and flush its output. If it counts from 0, add --zero-based."
            )
