"""Define `Notation`, which says how a game's states and moves are written, read and drawn.

A game has two halves. Its `Rules` serve the searches, and its `Notation` serves everything that a
person sees or types. The commands know a game only through these two classes. A subclass of
`Notation` must define `position`, `move`, `read_move` and `move_help`. The rest has defaults.

Most methods are grouped into three base classes: `TextForms`, `Names` and `Drawing`. This module
also has `Options`, which holds the command-line options that choose a game.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from enum import Enum, auto
from typing import Any, Generic

from minmax_cli.engine.rules import Rules
from minmax_cli.engine.values import as_text
from minmax_cli.errors import InputError, InvalidPositionError
from minmax_cli.game import CHANCE, MAX, MIN, AnyState, Move, Player, State, Value
from minmax_cli.text import excerpt, join_words

# A function that returns a state's value, or None if a very short search cannot prove it.
QuickValue = Callable[[AnyState], Value | None]

# Matches each move in "b2, a1; c3".
MOVE_IN_LIST = r"[^\s,;]+"


class Options(dict[str, Any]):
    """The options that say which game is played, such as `size` and `misere`.

    Each key is a *keyword*: the option's name in Python, such as "zero_based" for --zero-based.
    Only the options that were given are stored. Looking up any other option returns None.
    """

    def __init__(self, **values: Any) -> None:
        super().__init__()
        for keyword, value in values.items():
            # An option that was not given is None, and a flag that was not given is False.
            if value is not None and value is not False:
                self[keyword] = value

    def __missing__(self, keyword: str) -> None:
        return None

    def changed(self, **values: Any) -> "Options":
        """Return a copy with some options replaced. A value of None removes an option."""
        return Options(**(self | values))

    def flags(self) -> dict[str, Any]:
        """Return the options keyed by their command-line flags, such as "--size"."""
        return {flag_of(keyword): value for keyword, value in self.items()}

    def choice(self, keyword: str, *choices: str) -> str:
        """Return the option's value in lower case, or the first choice if it was not given.

        Raise InputError if the value is not one of the choices.
        """
        value = str(self.get(keyword, choices[0]))
        if value.lower() not in choices:
            raise InputError(
                f"{flag_of(keyword)} cannot be {excerpt(value)}. Use {join_words(choices)}."
            )
        return value.lower()


def flag_of(keyword: str) -> str:
    """Return the command-line flag for a keyword: "-k" for "k", "--zero-based" for "zero_based"."""
    if len(keyword) == 1:
        return f"-{keyword}"
    return "--" + keyword.replace("_", "-")


class Naming(Enum):
    """How the user's text numbers the cells, columns or piles of a position.

    A pasted board may have numbers in its empty cells or along its edges. The user probably types
    moves by those numbers, so they decide how `--moves` is read. "Our" numbers are the numbers
    that this program prints and accepts.
    """

    FROM_ONE = auto()  # The text has no numbers, or they agree with ours.
    FROM_ZERO = auto()  # The text uses our order, but counts from 0.
    OTHER = auto()  # The text uses another order, such as a keypad's, so moves are ambiguous.


class TextForms(ABC, Generic[State, Move]):
    """How states and moves are written as text, and how moves are read back."""

    #: How to type a move. These words complete the sentence "A move is ...".
    move_help: str

    #: A much shorter form of `move_help`, which completes "type ...".
    move_example = "a move"

    #: The number that a user types for the first cell or column. It is None if there is no board.
    first_number: int | None = None

    def __init__(self, game: Rules[State, Move]) -> None:
        self.game = game

    @abstractmethod
    def position(self, state: State) -> str:
        """Write the state as text."""

    @abstractmethod
    def move(self, move: Move) -> str:
        """Write the move in a form that `read_move` accepts."""

    @abstractmethod
    def read_move(self, state: State, text: str) -> Move:
        """Return the legal move that the text names. Raise InputError if it names none."""

    def move_names(self, state: State, move: Move) -> Sequence[str]:
        """Return every name by which the move may be typed."""
        return [self.move(move)]

    def choices(self, state: State) -> str:
        """List the legal moves, or return "" if a player can see them from the position."""
        return ""

    def read_moves(
        self, state: State, moves: str | Sequence[object], naming: Naming, notes: list[str]
    ) -> list[Move]:
        """Read a series of moves that starts at the state, from `--moves` or from a Python list.

        `naming` is how the user's text for the position numbered its cells. A subclass may append
        to `notes` to tell the user how the moves were read.
        """
        if isinstance(moves, str):
            texts = self.split_moves(state, moves)
        else:
            texts = [str(move) for move in moves]
        if texts and naming is Naming.OTHER:
            raise self.other_numbering_error(state)
        return self.read_each(state, texts, self.read_move)

    def read_each(
        self, state: State, texts: Sequence[str], read_move: Callable[[State, str], Move]
    ) -> list[Move]:
        """Read and play each move in turn. An error says which move is at fault."""
        moves = []
        for number, text in enumerate(texts, 1):
            if self.game.is_leaf(state):
                raise InvalidPositionError(
                    f"Move {number}, {excerpt(text)}, comes after the game has ended.\n"
                    "Leave out that move and any after it."
                )
            try:
                move = read_move(state, text)
            except InputError as error:
                raise InputError(f"Move {number}: {error}") from None
            moves.append(move)
            state = self.game.result(state, move)
        return moves

    def other_numbering_error(self, state: State) -> InputError:
        """Return the error for moves in a position whose numbering is `Naming.OTHER`."""
        return InvalidPositionError(
            "The position is numbered differently from our moves, so each move has two meanings.\n"
            f"Write it as '{self.position(state)}'. A move is then {self.move_help}."
        )

    def split_moves(self, state: State, text: str) -> list[str]:
        """Split the text of `--moves` into one text for each move."""
        return re.findall(MOVE_IN_LIST, text)

    def join_moves(self, moves: Sequence[Move]) -> str:
        """Write the moves in a form that `--moves` accepts."""
        return ",".join(self.move(move) for move in moves)

    def restate(self, state: State, options: Options) -> tuple[str, Options] | None:
        """Return the POSITION argument and the options for a command that starts at this state.

        They go into commands that we suggest to the user. Return None if the state cannot be
        written in a way that we could read back.
        """
        return self.position(state), options


class Names(TextForms[State, Move]):
    """What sentences and tables call the players, the moves and the vertices."""

    players: Mapping[Player, str] = {MAX: "Max", MIN: "Min", CHANCE: "Chance"}

    #: Whether moves have names that are worth writing on the edges of a picture. In a tree that the
    #: user typed out, such as [[3, 12], [2, 4]], they do not: a move is only the number of a child.
    moves_have_names = True

    #: Whether a reader needs those names to see which move an edge stands for. In Nim a move has a
    #: name, such as "3:1", but the piles at the two ends of the edge show the move more clearly.
    edges_need_moves = True

    def player(self, player: Player) -> str:
        return self.players[player]

    def mover(self, state: State) -> str:
        """Return the name of the player to move."""
        return self.player(self.game.turn(state))

    def move_label(self, state: State, move: Move) -> str:
        """Return the name that a sentence uses for the move. It may differ from the typed form."""
        return self.move(move)

    def describe_move(self, move: Move) -> str:
        """Say what the move does, as in "takes 1 from pile 3". Return "" if its name is clear."""
        return ""

    def renumbering_note(self, state: State, move: Move) -> str:
        """Return a warning if the move changes what the names of later moves mean, or else ""."""
        return ""

    def probability(self, state: State, move: Move) -> str:
        """Write the probability of a move of chance."""
        return as_text(self.game.probability(state, move))

    def vertex_name(self, state: State, path: Sequence[Move]) -> str:
        """Return the name of the vertex that the path leads to, for every sentence and table."""
        if not path:
            return "root"
        return ",".join(self.move(move) for move in path)


class Drawing(TextForms[State, Move]):
    """How a picture shows a state.

    A board is shown as a *grid* of pieces. Any other state is shown as a *label*, which is the text
    inside its vertex.
    """

    #: The player who owns each character that `grid` uses for a piece.
    owners: Mapping[str, Player] = {}

    #: What a vertex's label means, if that is not obvious. It completes "Each vertex shows ...".
    label_meaning = ""

    #: Whether `minmax tree` may draw every level by default. It does so only for a small tree.
    may_be_drawn_whole = True

    #: Whether a move names a column of the grid, as in Connect Four, and not a cell.
    moves_are_columns = False

    #: The number that the screen gives to the leftmost column, if moves are columns.
    leftmost_column_number = 1

    def label(self, state: State) -> str:
        """Return the text inside a vertex that has no grid. It is safe to print in a terminal."""
        return self.position(state)

    def given_label(self, state: State) -> str:
        """Return the label, or "" if we made that label up.

        For example, the user may type the tree [[3, 12], [2, 4]], whose vertices have no names. We
        then label them A, B and C.
        """
        return self.label(state)

    def grid(self, state: State) -> Sequence[str]:
        """Return the rows of the board, with "." for an empty cell. Other states have no rows."""
        return ()

    def cell(self, state: State, move: Move) -> int | None:
        """Return the cell that the move fills. Cells are numbered from 0, row by row."""
        return None

    def winning_cells(self, state: State) -> Collection[int]:
        """Return the cells that lie on a completed line."""
        return ()

    def moves_by_cell(self, state: State) -> dict[int | None, Move]:
        """Return the legal moves on a board, keyed by the cell that each one fills."""
        return {self.cell(state, move): move for move in self.game.moves(state)}

    def diagram(self, state: State, width: int) -> Sequence[str]:
        """Return the lines of a full-size picture of a state that has no grid, such as Nim's piles.

        Return no lines if the label has only one line, because then no picture is needed.
        """
        lines = self.label(state).split("\n")
        return lines if len(lines) > 1 else ()

    def vertex_fields(self, state: State) -> dict[str, object]:
        """Return any extra fields that this game adds to a vertex in JSON."""
        return {}


class Notation(Names[State, Move], Drawing[State, Move]):
    """A game's whole notation: the three base classes, and the game's own explanations.

    Each method that returns words returns "" if the game has nothing to say.
    """

    #: Whether the game is played by its standard rules. A title then need not state the rules.
    usual_rules = True

    def reachable(self, state: State) -> bool | None:
        """Return whether play from the usual start can reach the state, or None if not checked."""
        return None

    def rules(self) -> str:
        """State the rules that are in force, such as "4x4 board: 4 in a row wins."."""
        return ""

    def theory(self, state: State) -> str:
        """Explain a rule that gives the value without any search, such as the nim-sum."""
        return ""

    def ending(self, state: State) -> str:
        """Say how a finished game ended, such as "the board is full"."""
        return ""

    def reason(self, state: State, move: Move, value_of: QuickValue) -> str:
        """Explain why a move has its value, in a player's terms such as a fork or a block."""
        return ""

    def with_unknown_set_to(self, number: Value) -> "Notation[State, Move]":
        """Return the notation of the same game, with the number in place of the unknown.

        With `--unknown x`, a leaf's payoff may be the variable x. A game with no such leaf stays as
        it is.
        """
        return self

    def for_play(self) -> "Notation[State, Move]":
        """Return the notation that the `play` command uses.

        In `play`, a user reads a move on the screen and then types that move. So the screen must
        show each move in a form that the user can type. Most notations already do so.
        """
        return self


AnyNotation = Notation[Any, Any]
