"""The notation of a game of X and O whose moves may be numbers, counted from 0 or from 1."""

from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import cast

from minmax_cli.core.errors import InputError
from minmax_cli.core.family import Reading
from minmax_cli.core.game import Move, State
from minmax_cli.core.notation import Notation
from minmax_cli.core.options import Options
from minmax_cli.core.rules import Rules
from minmax_cli.core.values import MAX, MIN, Player
from minmax_cli.reading.moves import bare_pairs, first_number, split_list


class NumberedNotation(Notation[State, Move]):
    players: Mapping[Player, str] = {MAX: "X", MIN: "O"}
    owners: Mapping[str, Player] = {"X": MAX, "O": MIN}
    drawn_whole = False
    #: What the numbers count, and how many of those there are.
    counted: str
    most: int

    def __init__(self, game: Rules[State, Move], zero_based: bool) -> None:
        super().__init__(game)
        self.first = self.first_number = 0 if zero_based else 1

    @abstractmethod
    def read_counted(self, state: State, text: str, first: int) -> Move:
        """As `read_move`, with any numbers counting from `first`."""

    def position(self, state: State) -> str:
        return "/".join(self.grid(state))

    def read_move(self, state: State, text: str) -> Move:
        return self.read_counted(state, text, self.first)

    def split_moves(self, state: State, text: str, notes: list[str]) -> list[str]:
        plain = super().split_moves(state, text, notes)
        if not self._is_game(state, plain, self.first):
            assumed: list[str] = []
            listed = split_list(text, assumed, single_digits=self.most < 10)
            reached = max(self._legal_moves(state, listed, first) for first in (0, 1))
            # Where neither is a game, the one that goes further shows which move is at fault.
            if reached < min(len(listed), self._legal_moves(state, plain, self.first)):
                return plain
            notes += assumed
            return listed
        if (pairs := bare_pairs(text)) and self._is_game(state, pairs, self.first):
            notes.append(f"Read each number as a move. For a row and a column, write ({pairs[0]}).")
        return plain

    def move_reader(
        self, state: State, moves: Sequence[str], notes: list[str]
    ) -> Callable[[State, str], Move]:
        is_game = partial(self._is_game, state, moves)
        first = self.first and first_number(moves, is_game, self.counted, notes)
        return partial(self.read_counted, first=first)

    def played_out(self, moves: Sequence[str], turn: Player | None) -> Reading:
        """The position after some moves on the empty board, where it is then `turn` who moves."""
        first_mover = turn * (-1) ** len(moves) if turn else MAX
        state = cast(State, (0, 0, first_mover))  # X's cells, O's cells and the turn
        notes: list[str] = []
        read_move = self.move_reader(state, moves, notes)
        for number, move in enumerate(moves, 1):
            try:
                if self.game.is_leaf(state):
                    raise InputError("the game has ended.\nLeave out that move and any after it.")
                state = self.game.result(state, read_move(state, move))
            except InputError as error:
                raise InputError(f"Move {number} of the position: {error}") from None
        return Reading(self, state, notes)

    def restate(self, state: State, options: Options) -> tuple[str, Options]:
        return self.position(state), options.changed(size=None)

    def _is_game(self, state: State, moves: Sequence[str], first: int) -> bool:
        return self._legal_moves(state, moves, first) == len(moves)

    def _legal_moves(self, state: State, moves: Sequence[str], first: int) -> int:
        """How many of the moves can be played in turn."""
        played = 0
        with suppress(InputError):
            while played < len(moves) and not self.game.is_leaf(state):
                state = self.game.result(state, self.read_counted(state, moves[played], first))
                played += 1
        return played
