"""The notation that tic-tac-toe and Connect Four share: players X and O, and numbered moves.

A *notation* reads and writes the positions and moves of a game.

The main job here is to read --moves. There may be several ways to split that text into moves. This
module plays the moves of each split, to see which split makes a legal game. For example, "2 2; 1 3"
is two moves that each give a row and a column, because cell 2 cannot be played twice.

This module also decides whether the numbers count from 0 or from 1. A parameter called `first` is
the number of the first cell or column.
"""

import re
from abc import abstractmethod
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import cast

from minmax_cli.engine.notation import Naming, Notation, Options
from minmax_cli.engine.rules import Rules
from minmax_cli.errors import Alternative, AmbiguousError, InputError, InvalidPositionError
from minmax_cli.game import MAX, MIN, Move, Player, State
from minmax_cli.reading.family import Setup
from minmax_cli.reading.moves import (
    LIST_THE_MOVES_ALONE,
    numbers_among,
    unbracketed_pairs,
    without_move_numbers,
    without_verbs,
)
from minmax_cli.text import excerpt


class NumberedNotation(Notation[State, Move]):
    """The base class for a game whose moves may be given as the numbers of cells or columns."""

    players: Mapping[Player, str] = {MAX: "X", MIN: "O"}
    owners: Mapping[str, Player] = {"X": MAX, "O": MIN}
    #: The whole tree of a board game is huge, so by default `minmax tree` draws only its top.
    may_be_drawn_whole = False
    #: How many cells the board has in tic-tac-toe, or how many columns in Connect Four.
    cell_or_column_count: int

    def __init__(self, game: Rules[State, Move], first: int | None) -> None:
        """Create the notation. `first` is 0 for --zero-based, 1 for --one-based, or else None."""
        super().__init__(game)
        self._user_chose_first_number = first is not None
        self.first_number: int = 1 if first is None else first

    @abstractmethod
    def read_move_counting_from(self, state: State, text: str, first: int) -> Move:
        """Return the legal move that the text names, when numbers count from `first`."""

    def position(self, state: State) -> str:
        return "/".join(self.grid(state))

    def read_move(self, state: State, text: str) -> Move:
        return self.read_move_counting_from(state, text, self.first_number)

    def read_moves(
        self, state: State, moves: str | Sequence[object], naming: Naming, notes: list[str]
    ) -> list[Move]:
        """Read a list of moves, and add to `notes` a sentence about any text that was skipped.

        `moves` is the text of --moves, or a list such as [4, 0] or ["b2", "a1"].

        The user's board may show numbers on its cells. `naming` says whether those numbers count
        from 1, count from 0, or run in another order.
        """
        # People count from 1, but programs often count from 0. Brackets, pairs of numbers and
        # Python integers are signs that the list came from a program.
        if isinstance(moves, str):
            texts = self._split(state, moves, notes)
            has_brackets = re.search(r"[\[({]", moves) is not None
            # `_split` returns a move that gives a row and a column as one text, such as "2,3".
            has_pairs = any("," in text for text in texts)
            is_from_a_program = has_brackets or has_pairs
        else:
            texts = [str(move) for move in moves]
            # A string such as "b2" or "5" is what a person types. A program gives 5 or (1, 1).
            has_typed_move = any(isinstance(move, str) and move[:1].isalnum() for move in moves)
            is_from_a_program = not has_typed_move
        # On a board that is numbered like a keypad, 7 is at the top left. In our own numbering, 7
        # is at the bottom left. We cannot tell which cell the move 7 means, so we reject the moves.
        if texts and naming is Naming.OTHER:
            raise self.other_numbering_error(state)
        may_count_from_zero = is_from_a_program or naming is Naming.FROM_ZERO
        first = self._choose_first_number(state, texts, may_count_from_zero)
        return self.read_each(state, texts, partial(self.read_move_counting_from, first=first))

    def _split(self, state: State, written: str, notes: list[str]) -> list[str]:
        """Split the text of --moves into the text of each move."""
        # These imports are inside the method to keep start-up fast.
        from minmax_cli.reading.tolerant_split import split_list
        from minmax_cli.reading.unclear_moves import reject_unclear_numbers, reject_unclear_pairs

        # Remove the numbers that count the moves, as in "1. b2  2. a1", and verbs such as "plays".
        unnumbered = without_move_numbers(written)
        had_move_numbers = unnumbered != written
        text = without_verbs(unnumbered)
        # The simple split expects a plain list, such as "5,1,9".
        simple_split = self.split_moves(state, text)
        if pairs := unbracketed_pairs(text):  # For example, "2 2; 1 3".
            return self._pairs_or_single_moves(state, pairs, simple_split, had_move_numbers)
        # Raise an error if the list has numbers that may be something other than single moves.
        reject_unclear_pairs(text)
        reject_unclear_numbers(text, had_move_numbers)
        if self._is_legal_game(state, simple_split, self.first_number):
            return simple_split

        # `split_list` is more tolerant. For example, it skips a player's name before a move.
        notes_of_tolerant_split: list[str] = []
        # If every move has one digit, then "513" can be split into three moves.
        moves_have_one_digit = self.cell_or_column_count < 10
        tolerant_split = split_list(
            text, notes_of_tolerant_split, single_digits=moves_have_one_digit
        )
        # The *reach* of a split is the number of its moves that can be played.
        tolerant_reach = max(
            self._count_legal_moves(state, tolerant_split, first) for first in (0, 1)
        )
        simple_reach = self._count_legal_moves(state, simple_split, self.first_number)
        tolerant_split_is_legal = tolerant_reach == len(tolerant_split)
        # If neither split is a legal game, we return the split that gets further. Playing that
        # split will then report the move that is really wrong.
        if not tolerant_split_is_legal and simple_reach > tolerant_reach:
            return simple_split
        notes += notes_of_tolerant_split
        return tolerant_split

    def _pairs_or_single_moves(
        self, state: State, pairs: list[str], singles: list[str], had_move_numbers: bool
    ) -> list[str]:
        """Decide whether numbers that come in twos are rows and columns, or separate moves."""
        pairs_are_legal = any(self._is_legal_game(state, pairs, first) for first in (0, 1))
        singles_are_legal = self._is_legal_game(state, singles, self.first_number)
        if pairs_are_legal and singles_are_legal:
            raise InvalidPositionError(
                f"{excerpt(pairs[0])} could be two moves, or one row and column.\n"
                f"Put commas between all the moves, or write ({pairs[0]})."
            )
        # In a numbered list such as "1. 5 1  2. 9 3", "5 1" may be X's move and then O's reply.
        if had_move_numbers and not pairs_are_legal:
            return singles
        if singles_are_legal:
            # The numbers make a legal game only as single moves. But they were written in twos, as
            # in "5 1; 9 2". So every second number may be a player or a score, and not a move.
            raise InvalidPositionError(
                "The numbers come in groups of 2, so some of them may not be moves.\n"
                f"{LIST_THE_MOVES_ALONE}"
            )
        return pairs

    def _choose_first_number(
        self, state: State, texts: list[str], may_count_from_zero: bool
    ) -> int:
        """Return 0 or 1: the number that the moves count from.

        The moves count from 0 if one of them is 0, and otherwise from 1. But if
        `may_count_from_zero` is true and the list is a legal game in both ways, raise an
        `AmbiguousError` that asks the user to choose.
        """
        numbers = numbers_among(texts)
        if self._user_chose_first_number or not numbers:
            return self.first_number
        if 0 in numbers:
            return 0
        if not may_count_from_zero:
            return 1
        if self._is_legal_game(state, texts, 0) and self._is_legal_game(state, texts, 1):
            raise AmbiguousError(
                "These moves may be counted from 1 or from 0.",
                Alternative(self._board_after(state, texts, 1), ["--one-based"]),
                Alternative(self._board_after(state, texts, 0), ["--zero-based"]),
            )
        return 1

    def _board_after(self, state: State, texts: list[str], first: int) -> Sequence[str]:
        for move in self.read_each(
            state, texts, partial(self.read_move_counting_from, first=first)
        ):
            state = self.game.result(state, move)
        return self.grid(state)

    def setup_after_moves(self, moves: str, turn: Player | None) -> Setup:
        """Set up the position that some moves reach from the empty board.

        `moves` has one word for each move, as in "b2,a1". `turn` is the player to move after the
        last of these moves. If `turn` is None, X makes the first move.
        """
        starting_player = MAX
        if turn is not None:
            # After an even number of moves, the player who began is to move again.
            move_count = len(re.findall(r"\w+", moves))
            other_player = -turn  # The players are 1 and -1.
            starting_player = turn if move_count % 2 == 0 else other_player
        # A state is X's cells, O's cells and the turn. Each player's cells are bits of an integer.
        empty = cast(State, (0, 0, starting_player))
        state = empty
        for move in self.read_moves(empty, moves, Naming.FROM_ONE, notes=[]):
            state = self.game.result(state, move)
        # Playing the moves has shown whose turn it is, so the turn is not an assumption.
        return Setup(self, state, turn_is_assumed=False)

    def restate(self, state: State, options: Options) -> tuple[str, Options]:
        """Return a position and options that set up this state, for a command that we suggest."""
        # The text of the position shows its rows, so --size is no longer needed.
        return self.position(state), options.changed(size=None)

    def _is_legal_game(self, state: State, moves: Sequence[str], first: int) -> bool:
        return self._count_legal_moves(state, moves, first) == len(moves)

    def _count_legal_moves(self, state: State, moves: Sequence[str], first: int) -> int:
        """Return how many of the moves can be played before one is illegal or the game ends."""
        played = 0
        with suppress(InputError):
            while played < len(moves) and not self.game.is_leaf(state):
                state = self.game.result(
                    state, self.read_move_counting_from(state, moves[played], first)
                )
                played += 1
        return played
