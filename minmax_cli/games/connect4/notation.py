"""Connect Four's notation: a board, and a column's number as the move."""

import re
from collections.abc import Sequence

from minmax_cli.engine.notation import QuickValue
from minmax_cli.errors import InputError
from minmax_cli.game import Player
from minmax_cli.games.connect4.rules import ConnectFourRules, Discs
from minmax_cli.games.reasons import Reasons
from minmax_cli.reading.board.cells import COLUMN_LETTERS
from minmax_cli.reading.moves import without_mark
from minmax_cli.reading.numbered import NumberedNotation
from minmax_cli.reading.options import Size
from minmax_cli.text import excerpt

USUAL_SIZE: Size = 7, 6


class ConnectFourNotation(NumberedNotation[Discs, int]):
    game: ConnectFourRules
    counted = "columns"
    drops = True
    move_example = "a column"

    def __init__(self, game: ConnectFourRules, first: int | None = None) -> None:
        super().__init__(game, first)
        self.most = game.columns
        self.move_help = f"a column's number, from {self.first} to {game.columns - 1 + self.first}"
        self.usual_rules = (game.columns, game.rows, game.k) == (*USUAL_SIZE, 4)

    def grid(self, state: Discs) -> list[str]:
        game, (x, o, _) = self.game, state
        bits = (range(row, game.columns * game.stride, game.stride) for row in range(game.rows))
        return ["".join(".XO"[((x >> n) & 1) + 2 * ((o >> n) & 1)] for n in row) for row in bits][
            ::-1
        ]

    def move(self, move: int) -> str:
        return str(move + 1)

    def join_moves(self, moves: Sequence[int]) -> str:
        return ",".join(str(move + self.first) for move in moves)

    def cell(self, state: Discs, move: int) -> int:
        height = ((state[0] | state[1]) & self.game.column_cells[move]).bit_count()
        return (self.game.rows - 1 - height) * self.game.columns + move

    def winning_cells(self, state: Discs) -> set[int]:
        game, (x, o, _) = self.game, state
        on_lines = (x & game.completing(x)) | (o & game.completing(o))
        return {
            (game.rows - 1 - height) * game.columns + column
            for column in range(game.columns)
            for height in range(game.rows)
            if on_lines & (1 << (column * game.stride + height))
        }

    def read_counted(self, state: Discs, text: str, first: int) -> int:
        word = without_mark(text, self.player(state[2])).strip()
        column = int(word) - first if re.fullmatch("[0-9]{1,4}", word) else -1
        if re.fullmatch("[A-Za-z]", word):
            column = COLUMN_LETTERS.index(word.lower())
        if column not in range(self.game.columns):
            last = self.game.columns - 1 + first
            raise InputError(f"{excerpt(text)} is not a column.\nGive one from {first} to {last}.")
        if column not in (free := self.game.moves(state)):
            choices = ", ".join(str(other + first) for other in free)
            raise InputError(f"Column {word} is full.\nFree columns: {choices}")
        return column

    def rules(self) -> str:
        return f"Connect Four on {self.game.columns}x{self.game.rows}: {self.game.k} in a row wins."

    def ending(self, state: Discs) -> str:
        winner = self.game.winner(state)
        return (
            f"{self.player(winner)} has {self.game.k} in a row" if winner else "the board is full"
        )

    def reason(self, state: Discs, move: int, value_of: QuickValue) -> str:
        return ConnectFourReasons(self, state, value_of).of(move)


class ConnectFourReasons(Reasons[Discs, int]):
    def threats(self, state: Discs, player: Player) -> list[int]:
        x, o, _ = state
        return self.game.winning_moves((x, o, player))
