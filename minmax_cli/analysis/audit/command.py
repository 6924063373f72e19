"""A program in any language: we write it a position on a line, and it answers with a move."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence

from minmax_cli.analysis.audit.process import Process, ProgramError
from minmax_cli.core.errors import InputError
from minmax_cli.core.game import AnyMove, AnyState
from minmax_cli.core.notation import AnyNotation
from minmax_cli.core.text import escaped, excerpt


class Program(ABC):
    name: str
    process: Process
    seconds: float  # for each answer
    gives_values = False
    #: Whether it has a recursive search, where its source could be read.
    searches: bool | None = None
    #: A sentence on what else its game may be calling.
    doubt = ""

    @property
    def description(self) -> str:
        """What was found out about it, as sentences."""
        return ""

    @abstractmethod
    def move(self, state: AnyState) -> AnyMove:
        """Its move. Otherwise raise ProgramError."""

    def value(self, state: AnyState) -> tuple[float, int]:
        """Where it `gives_values`, its number and whom that favours."""
        raise NotImplementedError


class Command(Program):
    def __init__(self, words: Sequence[str], notation: AnyNotation, seconds: float, first: int):
        """Its numbers count from `first`."""
        self.name = escaped(" ".join(words))
        self.process = Process(words, self._is_reply)
        self._notation, self.seconds, self._first = notation, seconds, first
        self._names: dict[str, AnyMove] = {}

    def move(self, state: AnyState) -> AnyMove:
        notation, game = self._notation, self._notation.game
        moves: Sequence[AnyMove] = game.moves(state)
        self._names = {notation.move(move): move for move in moves}
        position = notation.position(state).replace("\n", "/")
        reply = self.process.ask(f"{position} {notation.player(game.turn(state))}", self.seconds)
        is_number = re.fullmatch("[0-9]{1,9}", reply) is not None
        if reply == "0" and self._first and reply not in self._names:
            raise InputError(
                "The program answered 0, and moves are numbered from 1.\n"
                "If it counts from 0, add --zero-based."
            )
        try:
            if is_number and not notation.names_moves:
                reply = str(int(reply) + 1 - self._first)
            move: AnyMove = notation.read_move(state, reply)
            return move
        except InputError:
            counts_moves = is_number and not notation.grid(state)
            if counts_moves and notation.names_moves and 0 <= int(reply) - self._first < len(moves):
                return moves[int(reply) - self._first]
            raise ProgramError(f"illegal move: it answered {excerpt(reply)}") from None

    def _is_reply(self, line: str) -> bool:
        """Any other line is taken for the program's own chatter."""
        return (
            line in self._names
            or re.fullmatch(r"[^\s=]*[^\s.:=]|\W?\d+\W+\d+\W?", line) is not None
        )
