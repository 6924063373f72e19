"""Ask a program for its move in each position, and compare the move with the engine's.

An `Audit` covers the positions that can follow from one starting position. After `Audit.run`, the
audit holds a `Finding` for each position in which the program did not make a best move. A *fault*
is a finding that fails the audit: a wrong move, or no legal move at all.

Two kinds of program are judged differently:

- A program may return a score instead of a move (`gives_scores`). The score is the program's claim
  about the position's value. A score is wrong if it stands for the wrong winner.
- A program may look only N moves ahead (--depth N). A `DepthJudge` then compares the program's
  moves with our own search to that depth.

The audit also works out which findings can happen in a real game. The program's *own play* is the
set of positions that can arise when the program plays from the start against any opponent.

A side is +1 for the maximizing player and -1 for the minimizing player. So `side * value` is
greater when the value is better for that side.
"""

import sys
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from enum import Enum
from functools import cached_property, partial
from time import monotonic
from typing import NamedTuple

from minmax_cli.audit.depth_judge import DepthJudge
from minmax_cli.audit.positions import (
    MAX_LISTED_POSITIONS,
    MovePath,
    list_positions,
    proof_node_limit,
    sample_positions,
)
from minmax_cli.audit.program import NoAnswerError, Program, ProgramError
from minmax_cli.engine.engine import create_engine
from minmax_cli.engine.history import History
from minmax_cli.engine.values import sign
from minmax_cli.errors import InputError
from minmax_cli.game import AnyMove, AnyState, Player

# If a program fails in this many positions before its first legal move, we consider *rejecting* it.
# To reject a program is to end the audit with an error instead of a report.
FAILURES_BEFORE_REJECTION = 12
# This lower limit applies if the program's process ends or times out, because each such failure
# costs us a restart or a long wait.
COSTLY_FAILURES_BEFORE_REJECTION = 2

# After a timeout, we shorten the time limit to TIMEOUT_FACTOR times the program's slowest answer so
# far, or to MIN_SHORTENED_SECONDS if that is longer.
TIMEOUT_FACTOR = 20
MIN_SHORTENED_SECONDS = 1
# The audit stops when timeouts have used up this much time.
MAX_SECONDS_LOST = 120

# This many positions are asked twice, to see whether the program moves at random.
POSITIONS_ASKED_TWICE = 20

NO_POSITION = (
    "There is no position to audit in which the program is to move.\n"
    "Give an unfinished POSITION near the end of the game, or another side with --as."
)
TOO_LARGE_TO_PROVE = (
    "The game is too large. We found no position in which we could prove the best moves.\n"
    "If your program looks N moves ahead, add --depth N. Or give a POSITION near the end."
)
TOO_DEEP = (
    "Our own search to this depth takes too long in every position that we tried.\n"
    "Use a smaller depth in your program and in --depth, or give a POSITION near the end."
)


class FindingKind(Enum):
    """How a move falls short of the best."""

    #: The move has a worse value than the best move. With --depth, it has a worse estimate.
    WRONG = "wrong"
    #: The move keeps the value, but wins later or loses sooner than the best move.
    SLOW = "slow"
    #: The program gave no legal move.
    FAILED = "failed"


class Finding(NamedTuple):
    """A position in which the program did not make a best move."""

    state: AnyState
    kind: FindingKind
    best_moves: Sequence[AnyMove]
    #: The program's move. It is None if the program failed, or gives only scores.
    move: AnyMove = None
    #: The program's score, if it gives scores instead of moves.
    score: float | None = None
    error: str = ""
    timed_out: bool = False

    @property
    def is_fault(self) -> bool:
        """Whether this finding makes the program fail the audit. A slow move does not."""
        return self.kind is not FindingKind.SLOW


class Defeat(NamedTuple):
    """A whole game in which the program gets less than the starting position's value."""

    side: Player
    history: History


class Audit:
    """The audit of one program from one starting position."""

    def __init__(
        self,
        history: History,
        program: Program,
        sides: Sequence[Player],
        depth_judge: DepthJudge | None,
    ) -> None:
        """With a `depth_judge`, moves are judged by its estimates and not by exact values."""
        self.history = history.from_current_state()
        self.program = program
        self.sides = sides
        self.game = history.game
        self.engine = create_engine(history.game)
        self.depth_judge = depth_judge

        #: The program's legal move in each position where it gave one.
        self.moves: dict[AnyState, AnyMove] = {}
        self.findings: dict[AnyState, Finding] = {}
        self._judged: set[AnyState] = set()
        self.moves_at_random = False
        #: Why the audit stopped early, or "" if it did not.
        self.stop_reason = ""

        self._slowest_answer = 0.0
        self._seconds_lost = 0.0

    @cached_property
    def _listed_positions(self) -> list[AnyState] | None:
        """Every position in which the program is to move, or None if the game is too large."""
        states = list_positions(self.game, self.history.state)
        if states is None:
            return None
        return [state for state in states if self.game.turn(state) in self.sides]

    @property
    def judged_count(self) -> int:
        """The number of positions that have been judged."""
        return len(self._judged)

    @property
    def total_to_judge(self) -> int | None:
        """The number of positions to judge, or None if the game is sampled."""
        return None if self._listed_positions is None else len(self._listed_positions)

    @property
    def is_sampled(self) -> bool:
        """Whether the game is too large to audit in full, so that only a sample is judged."""
        return self.total_to_judge is None

    @property
    def is_complete(self) -> bool:
        """Whether every position has been judged. A sample is never complete."""
        return self.judged_count == self.total_to_judge and not self.stop_reason

    def first_position(self) -> AnyState:
        """Return a position in which the program makes its first move of a game."""
        if self.total_to_judge == 0:
            raise InputError(NO_POSITION)
        state = self.history.state
        moves = self.game.moves(state)
        if moves and self.game.turn(state) not in self.sides:
            state = self.game.result(state, moves[0])
        return state

    # Asking the program.

    def run(self, show_progress: Callable[[], None]) -> None:
        """Judge the program in each position, and then check whether it moves at random."""
        for state in self._positions_to_judge():
            self.examine(state)
            show_progress()
            if self.stop_reason:
                break
        if not self.judged_count:
            raise InputError(self._why_no_position())
        if self._has_only_failed():
            self._consider_rejecting()

        with_a_choice = [state for state in self.moves if len(self.game.moves(state)) > 1]
        self.moves_at_random = not self.repeats_its_moves(with_a_choice)

    def _positions_to_judge(self) -> Iterable[AnyState]:
        if self._listed_positions is not None:
            return self._listed_positions
        if self.depth_judge:
            return self.depth_judge.sample_positions(self.history.state, self.sides)
        return sample_positions(self.engine, self.history.state, self.sides)

    def _why_no_position(self) -> str:
        """Return the error message for an audit in which no position could be judged."""
        if self.depth_judge:
            # `left_out` holds the positions that took the depth judge too long to search.
            return TOO_DEEP if self.depth_judge.left_out else NO_POSITION
        return TOO_LARGE_TO_PROVE if self.is_sampled else NO_POSITION

    def repeats_its_moves(self, states: Sequence[AnyState]) -> bool:
        """Ask about the first few of these positions again, and check for the same moves."""
        # A failure to answer is no evidence of random moves, so it only ends the check.
        with suppress(ProgramError):
            for state in states[:POSITIONS_ASKED_TWICE]:
                if self.program.move(state) != self.moves.get(state):
                    return False
        return True

    def examine(self, state: AnyState) -> AnyMove | None:
        """Ask the program about one position and judge its answer. Return its move, if any."""
        started = monotonic()
        move = None
        try:
            if self.program.gives_scores:
                score, claimed_winner = self.program.value(state)
                self._judge_value(state, score, claimed_winner)
            else:
                move = self.program.move(state)
                self._judge_move(state, move)
        except ProgramError as error:
            if isinstance(error, NoAnswerError):
                self._note_timeout(monotonic() - started)
            self._record_failure(state, error)
        else:
            self._slowest_answer = max(self._slowest_answer, monotonic() - started)
        return move

    def _judge_move(self, state: AnyState, move: AnyMove) -> None:
        engine = self.engine
        if self.depth_judge:
            if not self.depth_judge.is_best(state, move):
                best_moves = self.depth_judge.best_moves(state)
                self._record(Finding(state, FindingKind.WRONG, best_moves, move))
        elif not engine.is_best(state, move):
            # The move is either wrong or only slow, and another search must decide which. In a
            # large game we limit that search, and `attempt` gives None if it reaches the limit.
            node_limit = proof_node_limit(self.game, state) if self.is_sampled else sys.maxsize
            test_move = partial(engine.keeps_value, state)
            keeps_value = engine.clock.attempt(node_limit, test_move, move)
            if keeps_value is None:
                # We cannot prove whether the move is wrong or only slow, so it is not counted.
                return
            kind = FindingKind.SLOW if keeps_value else FindingKind.WRONG
            self._record(Finding(state, kind, engine.best_moves(state), move))
        self.moves[state] = move
        self._judged.add(state)

    def _judge_value(self, state: AnyState, score: float, claimed_winner: Player) -> None:
        if claimed_winner != sign(self.engine.value(state)):
            best_moves = self.engine.best_moves(state)
            self._record(Finding(state, FindingKind.WRONG, best_moves, score=score))
        self._judged.add(state)

    def _record(self, finding: Finding) -> None:
        # `whole_games.py` plays many games, and so may ask about one position several times. The
        # position's first fault is then kept.
        earlier = self.findings.get(finding.state)
        if not (earlier and earlier.is_fault):
            self.findings[finding.state] = finding

    def _note_timeout(self, seconds_lost: float) -> None:
        """Shorten the time limit, and stop the audit if timeouts have taken too long in all."""
        shorter_limit = max(MIN_SHORTENED_SECONDS, round(TIMEOUT_FACTOR * self._slowest_answer))
        self.program.seconds = min(self.program.seconds, shorter_limit)
        self._seconds_lost += seconds_lost
        if self._seconds_lost > MAX_SECONDS_LOST:
            self.stop_reason = f"we had waited {MAX_SECONDS_LOST} s for answers that never came"

    def _record_failure(self, state: AnyState, error: ProgramError) -> None:
        timed_out = isinstance(error, NoAnswerError)
        if self.depth_judge:
            best_moves: Sequence[AnyMove] = self.depth_judge.best_moves(state)
        else:
            best_moves = self.engine.best_moves(state)
        self._record(
            Finding(state, FindingKind.FAILED, best_moves, error=str(error), timed_out=timed_out)
        )
        self._judged.add(state)

        if self._has_only_failed():
            failures = self.judged_count
            is_costly = timed_out or not self.program.is_running
            if failures == FAILURES_BEFORE_REJECTION:
                # We check once, at this count. A program that is spared goes on with the audit.
                self._consider_rejecting()
            elif is_costly and failures >= COSTLY_FAILURES_BEFORE_REJECTION:
                # From the lower limit on, we check again after every costly failure.
                self._consider_rejecting()

    def _has_only_failed(self) -> bool:
        """Return whether we have asked for moves, and the program has failed every time."""
        if self.program.gives_scores:
            return False  # We ask this program for scores, and not for moves.
        return bool(self.findings) and not self.moves

    def _consider_rejecting(self) -> None:
        """End the audit with an InputError, if we seem to be calling the program in the wrong way.

        The `Program` object decides. For example, it spares a function that gave legal moves in
        trial calls before the audit. That function's failures are reported like other findings.
        """
        if self.program.should_reject_if_never_legal():
            first_failure = next(iter(self.findings.values()))
            self.program.reject(first_failure.state, first_failure.error)

    # Reading the findings.

    def count(self, kind: FindingKind) -> int:
        return sum(finding.kind is kind for finding in self.findings.values())

    def faults(self) -> list[Finding]:
        return [finding for finding in self.findings.values() if finding.is_fault]

    def findings_by_importance(self) -> list[Finding]:
        """Return the findings in the order in which a report should show them.

        Faults come before slow moves. Within each group, the program's own play comes first.
        """

        def sort_key(finding: Finding) -> tuple[bool, bool]:
            is_known_to_be_in_own_play = self.is_in_own_play(finding.state) is True
            return not finding.is_fault, not is_known_to_be_in_own_play

        # Equally important findings stay in the order in which they were judged. In a small game,
        # that puts the positions near the end first, and those are the easiest to understand.
        return sorted(self.findings.values(), key=sort_key)

    def path_to(self, state: AnyState) -> MovePath | None:
        """Return the moves that lead to a position of the program's own play, or else None."""
        return self._own_play[self.game.turn(state)].get(state)

    def is_in_own_play(self, state: AnyState) -> bool | None:
        """Check whether a position is in the program's own play. Return None if that is unknown."""
        if self.program.gives_scores:
            return None
        if self.path_to(state) is not None:
            return True
        # An incomplete audit has not recorded the program's move in every position, and one of the
        # missing moves may lead to this position.
        return False if self.is_complete else None

    @cached_property
    def defeat(self) -> Defeat | None:
        """A shortest game in which the program gets less than it should, if there is one."""
        game = self.game
        if self.depth_judge:
            # A correct search to a depth can lose too, so a lost game would prove nothing.
            return None
        if game.traits.has_chance:
            # A bad result may be only bad luck.
            return None
        if self.is_sampled or not self.count(FindingKind.WRONG):
            return None
        value = self.engine.value(self.history.state)
        defeats = [
            (side, path)
            for side in self.sides
            for state, path in self._own_play[side].items()
            if game.is_leaf(state) and side * game.payoff(state) < side * value
        ]
        if not defeats:
            return None
        side, path = min(defeats, key=lambda side_and_path: len(side_and_path[1]))
        history = self.history
        for move in path:
            history = history.after(move)
        return Defeat(side, history)

    @cached_property
    def _own_play(self) -> dict[Player, dict[AnyState, MovePath]]:
        """For each side, the positions of the program's own play, with a shortest path to each."""
        return {side: self._explore_own_play(side) for side in self.sides}

    def _explore_own_play(self, side: Player) -> dict[AnyState, MovePath]:
        """Follow the program's recorded moves for one side, and every move of its opponent."""
        game = self.game
        paths: dict[AnyState, MovePath] = {self.history.state: ()}
        waiting = deque([self.history.state])
        while waiting and len(paths) <= MAX_LISTED_POSITIONS:
            state = waiting.popleft()
            moves = game.moves(state)
            if moves and game.turn(state) == side:
                moves = [self.moves[state]] if state in self.moves else []
            for move in moves:
                child = game.result(state, move)
                if child not in paths:
                    paths[child] = (*paths[state], move)
                    waiting.append(child)
        return paths
