"""The interface through which an audit asks the user's program for its moves.

There are three kinds of program. `BoardProgram` calls a tic-tac-toe function in a Python file,
`GameProgram` calls a function that plays a user's own game, and `CommandProgram` talks to a command
in any language. Each runs in a process of its own, so that a crash cannot end the audit.
"""

from abc import ABC, abstractmethod
from typing import NoReturn

from minmax_cli.game import AnyMove, AnyState, Player


class ProgramError(Exception):
    """The program gave no legal move. The message says what it did instead."""


class NoAnswerError(ProgramError):
    """The program did not answer within the time limit."""


class Program(ABC):
    """A program under audit."""

    #: The name for reports, which is safe to print.
    name: str
    #: The time limit for each answer, in seconds. 0 means no limit.
    seconds: float
    #: Whether the program gives a score for each position, and no move.
    gives_scores = False

    @abstractmethod
    def move(self, state: AnyState) -> AnyMove:
        """Return the program's move, or raise ProgramError."""

    def value(self, state: AnyState) -> tuple[float, Player]:
        """Return the program's score, and the winner that the score stands for (0 for a draw).

        The audit calls this method only if `gives_scores` is true.
        """
        raise NotImplementedError

    @property
    @abstractmethod
    def is_running(self) -> bool:
        """Whether the program's process is alive. If not, the next position restarts it."""

    @abstractmethod
    def stop(self) -> None:
        """End the program's process, and delete its temporary files."""

    @abstractmethod
    def should_reject_if_never_legal(self) -> bool:
        """Decide whether to give up on this program.

        The audit calls this method when the program has given no legal move so far. Return True if
        we are probably talking to the program in the wrong way. The audit then calls `reject`.
        Return False to let the audit go on, and report the failures as the program's own mistakes.
        """

    @abstractmethod
    def reject(self, state: AnyState, error: str) -> NoReturn:
        """End the audit with an InputError, because the program has given no legal move.

        `state` is the first position in which the program failed, and `error` says how it failed.
        """
