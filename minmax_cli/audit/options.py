"""The options of `minmax audit`, as `command.py` passes them to `run.py`."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from minmax_cli.audit.depth_judge import DepthJudge
from minmax_cli.audit.positions import count_marks
from minmax_cli.audit.report import Report
from minmax_cli.engine.heuristic import Heuristic
from minmax_cli.engine.history import History
from minmax_cli.game import MAX, MIN, Player


class AuditOptions(NamedTuple):
    """What the command line asks for.

    One command may audit several of the user's programs. The same options apply to them all.
    """

    #: The game, and the position from which to audit.
    history: History
    #: The sides given by --as. The list is empty if --as was not given.
    given_sides: Sequence[Player]
    #: The time limit for each move.
    seconds: float
    #: Whether either player may begin: the board is empty, and --turn was not given.
    either_may_begin: bool
    #: The value of --like, which shows how the program stores a board: "[1,-1,0,0,0,0,0,0,0]".
    like: str | None
    #: The number that the user's program gives to the first cell: 0 or 1. It is used only with
    #: --command, which audits a program in any language by reading the moves that it prints.
    first_number: int
    #: The value of --depth, and its heuristic. Both are None in an audit against exact values.
    depth: int | None
    heuristic: Heuristic | None
    #: The file that --game names, if the game is the user's own.
    game_file: str | None
    #: This is called with the report so far when the user presses Ctrl-C.
    on_interrupt: Callable[[Report], None]

    @property
    def first_player(self) -> Player:
        """The player who made the first move of the game."""
        start = self.history.states[0]
        mover = self.history.game.turn(start)
        # The user's position may already have marks on it. After an even number of marks, the
        # player who began is to move again. A player is +1 or -1, so `-mover` is the opponent.
        return mover if count_marks(self.history, start) % 2 == 0 else -mover

    @property
    def sides_or_both(self) -> Sequence[Player]:
        """The sides given by --as, or both sides if --as was not given."""
        return self.given_sides or (MAX, MIN)

    def create_depth_judge(self) -> DepthJudge | None:
        """Return the object that judges moves for --depth, or None if --depth was not given.

        Each audit gets a new judge, because a shared judge would let one audit affect the next.
        """
        if self.depth is None or self.heuristic is None:
            return None
        return DepthJudge(self.history.game, self.heuristic, self.depth)
