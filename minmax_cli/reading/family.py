"""The records through which a game plugs into the rest of the program.

A *family* is what --game names. Nim is one family, although its options give it many sets of rules.
Each folder in `games/` defines a `Family`, and `games/registry.py` lists them. To read a position,
the registry asks the family to make a `Reader`. The registry then calls that reader, which returns
a `Setup`.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from minmax_cli.engine.history import History
from minmax_cli.engine.notation import AnyNotation, Naming, Options
from minmax_cli.game import AnyMove, AnyState, Player
from minmax_cli.reading.options import Option
from minmax_cli.reading.remarks.summary import Remarks


class Setup(NamedTuple):
    """A position that a game's reader has parsed, together with whatever else the text says."""

    #: The game, together with the way that its states and moves are written.
    notation: AnyNotation
    state: AnyState
    #: Messages for the user, each of which names something that was skipped.
    notes: Sequence[str] = ()
    #: The moves that the text plays from `state`. For example, the text may show a game as
    #: several boards. `state` is then the first board, and the moves lead to the last.
    moves: Sequence[AnyMove] = ()
    #: What the text beside the position says, such as the heading "O to move".
    remarks: Remarks = Remarks()
    #: Whether the player to move is only assumed, because the position fits either player's turn.
    #: If so, `remarks` may give the turn to the other player.
    turn_is_assumed: bool = True
    #: The value of each option that follows from the position, such as {"size": "3x3", "k": 3}.
    implied_options: Mapping[str, object] = {}
    #: How the text numbers its cells or piles. This affects how --moves is read.
    naming: Naming = Naming.FROM_ONE
    #: Whether the marks were written as numbers. We then assumed that 1 stands for X.
    marks_are_numbers: bool = False
    #: Whether some chance vertex has no probabilities, so that we made its children equally likely.
    assumes_equal_chances: bool = False
    #: Whether the position is a game tree that the user wrote out, such as [[3, 12], [2, 4]].
    is_written_tree: bool = False


# A game's reader. It takes two arguments:
# - The position, or None for the game's usual start.
# - The player to move, or None if the user has not said.
Reader = Callable[[Any, Player | None], Setup]

# The function that commands call to read a position. `games/registry.py` builds this function
# around a game's `Reader`. The function takes two arguments:
# - The position, as text or as Python data.
# - Any remarks from outside the position. For example, a table of positions may have a column that
#   says whose turn it is.
# The result is a `History`, which holds a first state and any moves that were played from it.
PositionReader = Callable[[object, Remarks], History]


class Family(NamedTuple):
    """A game that --game can name.

    Every family is created at start-up, so its functions import the game's code only when called.
    """

    name: str
    #: The heading of the game's options in --help.
    title: str
    #: A function that checks the options, and then creates the game's `Reader`.
    make_reader: Callable[[Options], Reader]
    #: The most characters that the text of a position may have.
    max_position_length: int
    options: Sequence[Option] = ()
    #: Advice for a user who gives an option that this game lacks. Each key names an option.
    advice: Mapping[str, str] = {}
    #: Whether the reader checks --turn itself. If not, --turn must name one of the two players.
    reads_turn: bool = False
    #: Whether the reader takes Python's lists as they are. If not, it gets them as JSON text.
    reads_data: bool = False
    #: Returns the sizes that a board may have, with the usual size first. The result is empty for
    #: a game without a board.
    sizes: Callable[[Options], Sequence[tuple[int, int]]] = lambda _options: ()
    #: A regular expression that matches this game's positions. If the user leaves out --game and a
    #: matching position is rejected, the error suggests the same command with --game.
    position_pattern: str = ""
    #: Returns whether these options and this text can only mean this game, even without --game.
    is_implied_by: Callable[[Options, str], bool] = lambda _options, _text: False
