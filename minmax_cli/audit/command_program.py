"""A program in any language, which is audited with --command.

For each position we write a line such as "X.O/.X./..O X", and the program answers with a line such
as "c2". Programs also print greetings and progress, so lines that do not look like a move are
skipped. A line that does look like a move is called a *reply*. An extra reply would *shift* every
later answer: we would take it as the answer to the wrong position. We check for that, and stop the
audit with an error.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple, NoReturn

from minmax_cli.audit.process import Process
from minmax_cli.audit.program import NoAnswerError, Program, ProgramError
from minmax_cli.engine.notation import AnyNotation
from minmax_cli.errors import InputError
from minmax_cli.game import AnyMove, AnyState
from minmax_cli.text import count, escaped, excerpt

NUMBER = re.compile("[0-9]{1,9}")
# Matches a word that looks like a move, such as "c2" or "-1", but not "score=1", "Ready" or "1.".
WORD_WITH_A_DIGIT = re.compile(
    r"(?=\S*\d)"  # There is a digit somewhere in the word.
    r"[^\s=]*"  # The word has no "=" in it.
    r"[^\s.:=]"  # Its last character is also not "." or ":".
)
# Matches "1,2" and "(1, 2)".
ROW_AND_COLUMN = re.compile(r"\W?\d+\W+\d+\W?")
# Matches a line with other text before a move, such as "> 5" or "Your move: c2".
TEXT_BEFORE_MOVE = re.compile(
    r".*[\s:>?]"  # Any text that ends with a space or with the last character of a prompt.
    r"[a-z]?\d+"  # The move, such as "5" or "c2".
)
# A program prints one of these when its function returns no move.
NULL_VALUES = {"none", "null", "nil", "undefined", "nan"}

# `_check_for_shift` examines this many replies, from the start of the audit.
REPLIES_CHECKED = 10


class Shift(NamedTuple):
    """A pattern of extra lines that puts a program's replies out of step with our positions.

    For example, a program may print a position's value on a line before each move. It then has
    Shift(replies_per_position=2, first_move_index=1).
    """

    replies_per_position: int
    #: The index of the first reply that really is the program's move.
    first_move_index: int


# A program may print a few extra lines at the start, or one extra line after or before each move.
SHIFTS = [Shift(1, 1), Shift(1, 2), Shift(1, 3), Shift(2, 0), Shift(2, 1)]


class CommandProgram(Program):
    """A command that reads positions from its standard input, and prints moves."""

    def __init__(
        self, command: Sequence[str], notation: AnyNotation, seconds: float, first_number: int
    ) -> None:
        """`first_number` is the number by which the program names the first cell or move."""
        self.name = escaped(" ".join(command))
        self.seconds = seconds
        self._process = Process(command, self._is_reply)
        self._notation = notation
        self._first_number = first_number
        # The names of the legal moves in the current position.
        self._legal_move_names: set[str] = set()
        # The last line that we skipped in the current position. An error message may quote it.
        self._last_skipped_line = ""
        # The last skipped line that matched TEXT_BEFORE_MOVE. Such a line was probably meant as a
        # move, so it is the more useful line to quote.
        self._line_ending_in_a_move = ""
        # The first positions and their replies, which are checked for a shift.
        self._first_states: list[AnyState] = []
        self._first_replies: list[str] = []

    @property
    def is_running(self) -> bool:
        return self._process.is_running

    def stop(self) -> None:
        self._process.stop()

    def move(self, state: AnyState) -> AnyMove:
        reply = self._ask(state)
        if len(self._first_replies) < REPLIES_CHECKED:
            self._first_states.append(state)
            self._first_replies.append(reply)
            if len(self._first_replies) == REPLIES_CHECKED:
                self._check_for_shift()
        seems_to_count_from_0 = reply == "0" and reply not in self._legal_move_names
        if seems_to_count_from_0 and self._first_number == 1:
            raise InputError(
                "The program answered 0, but moves are numbered from 1.\n"
                "If it counts from 0, add --zero-based. If 0 was not a move, do not print it."
            )
        move = self._parse_move(state, reply)
        if move is None:
            raise ProgramError(f"illegal move: it answered {excerpt(reply)}")
        return move

    def _ask(self, state: AnyState) -> str:
        """Send the position to the program, and return the line with which it answers."""
        notation, game = self._notation, self._notation.game
        self._legal_move_names = set(map(notation.move, game.moves(state)))
        self._last_skipped_line = self._line_ending_in_a_move = ""
        position = notation.position(state).replace("\n", "/")
        try:
            return self._process.ask(
                f"{position} {notation.player(game.turn(state))}", self.seconds
            )
        except NoAnswerError as error:
            skipped = self._line_ending_in_a_move or self._last_skipped_line
            if skipped:
                raise NoAnswerError(f"{error}, and {excerpt(skipped)} is not a move") from None
            raise

    def _is_reply(self, line: str) -> bool:
        """Check whether a line is an attempt to name a move, legal or not.

        If it is not, remember the line for error messages.
        """
        if line in self._legal_move_names or line.lower() in NULL_VALUES:
            return True
        if WORD_WITH_A_DIGIT.fullmatch(line) or ROW_AND_COLUMN.fullmatch(line):
            return True
        if line:
            self._last_skipped_line = line
        if TEXT_BEFORE_MOVE.fullmatch(line):
            self._line_ending_in_a_move = line
        return False

    def _parse_move(self, state: AnyState, reply: str) -> AnyMove | None:
        """Return the legal move that a reply names, or None."""
        notation = self._notation
        index = int(reply) - self._first_number if NUMBER.fullmatch(reply) else None
        moves_have_names = notation.moves_have_names
        if index is not None and not moves_have_names:
            # The moves of this game have numbers and no names. `read_move` counts those numbers
            # from 1, even if the program counts from 0.
            reply = str(index + 1)
        try:
            move: AnyMove = notation.read_move(state, reply)
            return move
        except InputError:
            # The reply is not the name of a legal move. If the game has named moves but no board,
            # as Nim does, a number may still pick from the list of legal moves.
            moves: Sequence[AnyMove] = notation.game.moves(state)
            has_a_board = bool(notation.grid(state))
            picks_by_number = moves_have_names and not has_a_board
            if picks_by_number and index is not None and 0 <= index < len(moves):
                return moves[index]
            return None

    def check_for_extra_replies(self) -> None:
        """End the program, and raise InputError if it has printed more moves than we asked for.

        An extra line may come at any time, and not only among the first replies. We then read each
        later answer one position too late, so the last answer is still unread at the end.
        """
        extra_replies = self._process.finish()
        if extra_replies:
            raise InputError(
                f"The program printed {count(len(extra_replies), 'more move')} than we asked for, "
                "so its answers may be out of step.\n"
                "A score or a count can look like a move. Send such text to standard error."
            )

    def _check_for_shift(self) -> None:
        """Raise InputError if the replies are legal only after some extra lines are dropped."""
        replies = self._first_replies
        if self._are_all_legal(replies):
            return
        for shift in SHIFTS:
            if self._are_all_legal(replies[shift.first_move_index :: shift.replies_per_position]):
                # Quote the first extra line. It comes either before the first move or right after.
                extra_line = replies[0] if shift.first_move_index > 0 else replies[1]
                raise InputError(
                    f"The program printed {excerpt(extra_line)} as well as its moves, so its "
                    "answers are out of step.\n"
                    "Print only the move for each position. Send other text to standard error."
                )

    def _are_all_legal(self, replies: Sequence[str]) -> bool:
        pairs = zip(self._first_states, replies, strict=False)
        return all(self._parse_move(state, reply) is not None for state, reply in pairs)

    def should_reject_if_never_legal(self) -> bool:
        """Return True, so that the audit calls `reject` if the program never gives a legal move.

        The program has then probably misunderstood how to read or answer our lines.
        """
        return True

    def reject(self, state: AnyState, error: str) -> NoReturn:
        """End the audit of a program that gave no legal move. `error` is its first failure."""
        if self._line_ending_in_a_move:
            remedy = "Print the move alone on its line, with no prompt or label before it."
        else:
            remedy = (
                "It must answer each line with one move, and flush its output. "
                "If it counts from 0, add --zero-based."
            )
        raise InputError(f"{self.name[:80]} gave no legal move: {error}.\n{remedy}")
