"""The true result of each board, and the test positions that show how to call a program.

`trials.py` tests each guess at how to call the user's function. A test position is called a
*probe*. It has at most five free cells, so even a slow program answers it at once. Most probes have
only one right move: the player must win, or must block. A program that gets those right has
understood the board that we gave it.

A board is a string of cells such as "X.O.X...O", and a *side* is "X" or "O". A move is *right* if
it keeps the position's value, so that it gives nothing away.
"""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator
from functools import cache, cached_property
from itertools import islice
from random import Random
from typing import NamedTuple, cast

from minmax_cli.audit.positions import random_games
from minmax_cli.audit.worker.boards import OPPONENT, BoardSize
from minmax_cli.engine.engine import create_engine
from minmax_cli.engine.values import sign
from minmax_cli.game import MAX, MIN, Player
from minmax_cli.games.tictactoe.rules import BoardRules, Marks

PLAYER_OF_SIDE = {"X": MAX, "O": MIN}
SWAP_SIDES = str.maketrans(OPPONENT)

RANDOM_GAMES = 300
MAX_FREE_CELLS = 5

# Probes are grouped by kind, so that each kind is tested. Two kinds are *forced*, which means that
# only one move is right. The other probes are grouped by their value: a win, a draw or a loss.
#: The player can win at once. The opponent has a winning cell too, which is a different cell.
MUST_WIN = "must win"
#: The only right move does not win at once, so it is usually a block.
MUST_BLOCK = "must block"
PROBES_OF_A_FORCED_KIND = 6
PROBES_OF_ANOTHER_KIND = 3
MIN_MUST_WIN_PROBES = 2
#: The kind of a probe: MUST_WIN, MUST_BLOCK, or else the position's value.
Kind = Hashable

# `Marks` is the engine's state: X's cells as bits, O's cells as bits, and the player to move.
EMPTY_BOARD_WITH_X_TO_MOVE: Marks = (0, 0, MAX)


class SideAndOrder(NamedTuple):
    """The side that a program plays, and the side that makes the first move of the game."""

    #: Both fields are "X" or "O".
    side: str
    starting_side: str


class Probe(NamedTuple):
    """A position near the end of a game, whose right moves are known."""

    cells: str
    mover: str
    #: The cells that keep the position's value.
    right_cells: Collection[int]
    #: In some probes, each side has a cell that would win the game for that side. This field then
    #: has the opponent's winning cells, except for any that are also in `right_cells`. In other
    #: probes the field is empty. A program that picks one of these cells probably thinks that it
    #: plays the other side.
    opponents_wins: Collection[int]


def state_of(cells: str, mover: str) -> Marks:
    """Convert cells such as "X.O.X...O" to the engine's state, which has a bit for each cell."""
    x_bits = sum(1 << number for number, cell in enumerate(cells) if cell == "X")
    o_bits = sum(1 << number for number, cell in enumerate(cells) if cell == "O")
    return x_bits, o_bits, PLAYER_OF_SIDE[mover]


class Oracle:
    """Gives the engine's answers about boards that are written as strings of cells."""

    def __init__(self, columns: int, rows: int, k: int, misere: int) -> None:
        """A line of `k` marks wins the game. If `misere` is 1 and not 0, the line loses."""
        self.game = BoardRules(columns, rows, k, bool(misere))
        self.size = BoardSize(columns, cell_count=columns * rows)
        self._engine = create_engine(self.game)
        self.result = cache(self._result)
        self.is_finished = cache(self._is_finished)

    def _result(self, cells: str, mover: str) -> Player:
        """Return the player who wins with best play, or 0 for a draw."""
        return sign(self._engine.value(state_of(cells, mover)))

    def _is_finished(self, cells: str) -> bool:
        # Whether the game is over does not depend on who moves, so either mover will do.
        return self.game.is_leaf(state_of(cells, "X"))

    def right_cells(self, cells: str, mover: str) -> list[int]:
        """Return the moves that keep the position's value."""
        state = state_of(cells, mover)
        return [move for move in self.game.moves(state) if self._engine.keeps_value(state, move)]

    @cached_property
    def probes(self) -> dict[SideAndOrder, list[Probe]]:
        """The probes for each side and starting order, with the fewest free cells first.

        The dictionary is empty if this game has too few "must win" probes for either side. Without
        them, we cannot test a guess at how to call the user's function.
        """
        by_kind = self._probes_by_kind()
        if any(len(by_kind.get((side, MUST_WIN), ())) < MIN_MUST_WIN_PROBES for side in "XO"):
            return {}

        probes: dict[SideAndOrder, list[Probe]] = defaultdict(list)
        for (side, _), of_one_kind in by_kind.items():
            probes[SideAndOrder(side, "X")] += of_one_kind
        for side in "XO":
            x_begins = probes[SideAndOrder(side, "X")]
            x_begins.sort(key=lambda probe: probe.cells.count("."))
            # Swapping the marks turns a game that X began into one that O began.
            probes[SideAndOrder(OPPONENT[side], "O")] = [
                probe._replace(cells=probe.cells.translate(SWAP_SIDES), mover=OPPONENT[side])
                for probe in x_begins
            ]
        return dict(probes)

    def _probes_by_kind(self) -> dict[tuple[str, Kind], list[Probe]]:
        """Return a few probes for each mover and kind, from games that X began."""
        by_kind: dict[tuple[str, Kind], list[Probe]] = defaultdict(list)
        for state in dict.fromkeys(self._late_states()):
            kind, probe = self._classify(state)
            is_forced = kind in (MUST_WIN, MUST_BLOCK)
            wanted = PROBES_OF_A_FORCED_KIND if is_forced else PROBES_OF_ANOTHER_KIND
            if len(by_kind[probe.mover, kind]) < wanted:
                by_kind[probe.mover, kind].append(probe)
        return by_kind

    def _late_states(self) -> Iterator[Marks]:
        """Play random games, and yield each position with 2 to MAX_FREE_CELLS legal moves."""
        start = EMPTY_BOARD_WITH_X_TO_MOVE
        games = random_games(self.game, start, Random(0), prefer_long_games=True)
        for states in islice(games, RANDOM_GAMES):
            for state in cast(list[Marks], states):
                if 2 <= len(self.game.moves(state)) <= MAX_FREE_CELLS:
                    yield state

    def _classify(self, state: Marks) -> tuple[Kind, Probe]:
        """Return the kind of a position, and its probe."""
        x_bits, o_bits, turn = state
        letters = ["."] * self.size.cell_count
        for cell in range(self.size.cell_count):
            if x_bits >> cell & 1:
                letters[cell] = "X"
            elif o_bits >> cell & 1:
                letters[cell] = "O"
        cells = "".join(letters)
        mover = "X" if turn == MAX else "O"

        right_cells = self.right_cells(cells, mover)
        can_win = bool(self.game.winning_moves(state))
        with_opponent_to_move = (x_bits, o_bits, -turn)
        threats = self.game.winning_moves(with_opponent_to_move)
        opponents_wins = [cell for cell in threats if cell not in right_cells] if can_win else []
        probe = Probe(cells, mover, right_cells, opponents_wins)

        # With only two free cells, a guess would be right too often to show anything.
        is_hard_to_guess = len(right_cells) == 1 and len(self.game.moves(state)) > 2
        # A "must win" probe offers each side its own winning cell, so that the program's answer
        # also shows which side it is playing.
        if is_hard_to_guess and opponents_wins:
            return MUST_WIN, probe
        if is_hard_to_guess and not can_win:
            return MUST_BLOCK, probe
        return self._engine.value(state), probe
