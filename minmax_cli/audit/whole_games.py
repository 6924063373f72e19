"""Judge a program that remembers earlier calls, by playing whole games against it.

An ordinary `Audit` jumps between positions in a way that no real game does. Suppose that a program
counts its calls, and on its first call always takes the first free cell. The audit's first call is
on a nearly full board, where that move may be harmless. So the audit never sees the same move lose
at the start of a real game.

So if the program's calls change its variables, we also play every possible game against it. We load
the program afresh, and walk through the tree of games. When we take a move back, we also put the
program's variables back. Each game therefore looks to the program like its first game.

Usually the variables are only a cache, and both audits agree. We then report the ordinary audit,
because it covers more positions. If the two audits disagree, we report the whole games.
"""

from collections.abc import Callable
from contextlib import nullcontext, suppress

from minmax_cli.audit.board_program import BoardProgram
from minmax_cli.audit.judge import POSITIONS_ASKED_TWICE, Audit, Defeat, Finding, FindingKind
from minmax_cli.audit.positions import MovePath
from minmax_cli.audit.program import ProgramError
from minmax_cli.game import AnyMove, AnyState, Player

# A position is "late" if it has at most this many legal moves.
MAX_MOVES_IN_A_LATE_POSITION = 4


class WholeGameAudit(Audit):
    """An audit of the games that the program really plays, each from a fresh start.

    Like every audit, it records a *finding* for each position in which the program does not make a
    best move. A *fault* is a serious finding: a wrong move, or no legal move at all.
    """

    program: BoardProgram

    def __init__(self, ordinary: Audit, program: BoardProgram, undo_every_move: bool) -> None:
        """Prepare to audit the same game and sides as the ordinary audit.

        `undo_every_move=True` gives the exact audit that the module's docstring describes.

        False gives a rough version that is much faster. The rough version puts the variables back
        only when it takes back the program's first move. A game may therefore see what earlier
        games left in the variables. That is harmless if the variables are only a cache.
        """
        super().__init__(ordinary.history, program, ordinary.sides, ordinary.depth_judge)
        self._undoes_every_move = undo_every_move
        #: For each side, every position that its games reached, with the moves that led there.
        self._paths: dict[Player, dict[AnyState, MovePath]] = {side: {} for side in self.sides}
        self._positions_asked_twice = 0

    @property
    def total_to_judge(self) -> int | None:
        """The number of positions judged so far, which stands in for the total.

        The real total is unknown until the end, because it depends on the program's moves.
        """
        return self.judged_count

    def run(self, show_progress: Callable[[], None]) -> None:
        self._show_progress = show_progress
        self.program.reload()
        for side in self.sides:
            self._play_on(side, self.history.state, ())

    def _play_on(self, side: Player, state: AnyState, path: MovePath) -> None:
        """Play every game from here on, with the program as `side`."""
        if self.stop_reason:
            return
        game = self.game
        self._record_path(side, state, path)

        if game.is_leaf(state):
            return
        if game.turn(state) != side:
            for move in game.moves(state):
                self._play_on(side, game.result(state, move), (*path, move))
            return

        # The program's first move comes after no move at all, or after one by its opponent.
        is_first_move = len(path) <= 1
        must_undo = self._undoes_every_move or is_first_move
        with self.program.undoing_calls() if must_undo else nullcontext():
            move = self._ask(state)
            if move is not None:
                self._play_on(side, game.result(state, move), (*path, move))

    def _record_path(self, side: Player, state: AnyState, path: MovePath) -> None:
        """Store the moves that led to a position, so that the report can show that game.

        Several games may reach the same position, and the program may go wrong there in only one of
        them. So once a position has a fault, we keep the path of the game that showed the fault.
        """
        has_a_fault = _fault_in(self, state) is not None
        if has_a_fault and state in self._paths[side]:
            return
        self._paths[side][state] = path

    def _ask(self, state: AnyState) -> AnyMove | None:
        """Judge and return the program's move. Sometimes ask twice, to detect random moves."""
        move_count = len(self.game.moves(state))
        has_a_choice = move_count > 1
        # Only late positions are asked twice, because the program answers those quickly.
        is_late = move_count <= MAX_MOVES_IN_A_LATE_POSITION
        needs_more_repeats = self._positions_asked_twice < POSITIONS_ASKED_TWICE
        first_answer = None
        if self._undoes_every_move and has_a_choice and is_late and needs_more_repeats:
            self._positions_asked_twice += 1
            with self.program.undoing_calls(), suppress(ProgramError):
                first_answer = self.program.move(state)

        # `examine` asks the program for its move, and records any finding.
        move = self.examine(state) if self.program.is_running else None
        self._show_progress()
        if not self.program.is_running:
            self.stop_reason = "the program's process ended"
        if first_answer is not None and first_answer != move:
            self.moves_at_random = True
        return move

    def _explore_own_play(self, side: Player) -> dict[AnyState, MovePath]:
        """Return the positions that the program's games reach, each with a path.

        The base class has to search for these positions, but we recorded them while playing.
        """
        return self._paths[side]

    def findings_by_importance(self) -> list[Finding]:
        """Return all the findings, in the order in which a report should show them.

        The faults come before the other findings. Within each group, late positions come first.
        """

        def sort_key(finding: Finding) -> tuple[bool, int]:
            return not finding.is_fault, len(self.game.moves(finding.state))

        return sorted(self.findings.values(), key=sort_key)

    def agrees_with(self, ordinary: Audit) -> bool:
        """Check that what the ordinary audit would report is also true of these games."""
        # `_judged` holds every position in which we have judged the program's answer.
        if any(_fault_in(self, state) != _fault_in(ordinary, state) for state in self._judged):
            return False
        # An audit's `defeat` is a game in which the program does worse than with best play.
        if ordinary.defeat is not None:
            return self._confirms_defeat(ordinary, ordinary.defeat)
        return self.defeat is None and self._confirms_reachability(ordinary)

    def _confirms_reachability(self, ordinary: Audit) -> bool:
        """Check that our games reach a fault exactly when the ordinary audit predicts one."""
        says_reachable = any(ordinary.is_in_own_play(each.state) for each in ordinary.faults())
        reached_a_fault = bool(self.faults())
        return says_reachable == reached_a_fault

    def _confirms_defeat(self, ordinary: Audit, defeat: Defeat) -> bool:
        """Check that the program really plays the lost game that the ordinary audit would show."""
        # We test for random moves only when we undo every move. Otherwise we rely on the ordinary
        # audit's test.
        is_random = self.moves_at_random if self._undoes_every_move else ordinary.moves_at_random
        if is_random:
            # A program that moves at random need not repeat the same lost game. Any loss will do.
            return self.defeat is not None
        side, history = defeat
        own_moves = [
            (state, move) for state, move in history.played if self.game.turn(state) == side
        ]
        # `self.moves` holds the move that the program made in each position of our games.
        return all(self.moves.get(state) == move for state, move in own_moves)


def _fault_in(audit: Audit, state: AnyState) -> FindingKind | None:
    """Return the kind of fault that an audit found in a position, or None if it found none."""
    finding = audit.findings.get(state)
    return finding.kind if finding and finding.is_fault else None
