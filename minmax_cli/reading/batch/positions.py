"""Pass each position of a batch (a file of many positions) to the reader of its game.

Each entry of the batch is called a *row*. `PositionParser.read` sets up the position in one row.
`is_position` and `is_board` only test a text, and have no effect on later rows.

Without --game, a text may be a board or a tree. A batch makes that choice only once: the first row
that is read decides, and every later row must be of the same kind. Otherwise a mistyped board could
be read as a tree.
"""

from collections.abc import Callable
from functools import lru_cache

from minmax_cli.engine.history import History
from minmax_cli.engine.notation import Options
from minmax_cli.errors import InputError, InvalidPositionError
from minmax_cli.reading.family import Family, PositionReader
from minmax_cli.reading.remarks.summary import Remarks


class PositionParser:
    """Reads the text of one position, and remembers whether the batch holds boards or trees."""

    def __init__(
        self,
        create_reader: Callable[[Options], PositionReader],
        options: Options,
        family: Family,
        plays_moves: bool,
    ) -> None:
        """Create the parser.

        `create_reader` returns the reader for some options. `family` is the game that the options
        select, which is tic-tac-toe if --game was left out.
        """
        self.options = options
        #: Whether --moves was given. `multiline_boards.py` needs to know this.
        self.plays_moves = plays_moves
        #: The sizes that a board may have, with the usual size first. This is empty for a game
        #: without a board.
        self.sizes = family.sizes(options)
        #: Whether the rows are known to be written trees, such as [[3, 12], [2, 4]].
        self.reads_trees = family.name == "tree"
        #: Whether the rows may still turn out to be either boards or trees.
        self.may_be_boards_or_trees = self.game_has_a_board and options["game"] is None
        self._create_reader = create_reader
        # `_read` reads the rows. `_read_board` is for `is_board`, and must not accept a tree.
        # The two readers differ only while the rows may still be either boards or trees.
        self._read = self._read_board = create_reader(options)
        if self.may_be_boards_or_trees:
            self._read_board = create_reader(options.changed(game=family.name))

    @property
    def game_has_a_board(self) -> bool:
        """Whether the game is played on a board. This is false for Nim and for written trees."""
        return bool(self.sizes)

    @property
    def board_size_is_known(self) -> bool:
        """Whether the size of a board is known in advance, from --size or from the game."""
        return len(self.sizes) == 1

    def read(self, text: str, remarks: Remarks) -> History:
        """Set up a row's position.

        `remarks` holds further facts about the position, such as who moves. Those facts come from
        the rest of the row, or from a comment above the row.
        """
        history = self._read(text, remarks)
        if self.may_be_boards_or_trees and history.game.traits.is_written_tree:
            self._rule_out_boards()
        elif self.may_be_boards_or_trees:
            self.rule_out_trees()
        return history

    def rule_out_trees(self) -> None:
        """Read every later row as a board, and never as a tree."""
        self.may_be_boards_or_trees = False
        self._read = self._read_board

    def _rule_out_boards(self) -> None:
        """Read every later row as a tree."""
        self.may_be_boards_or_trees = False
        self.reads_trees = True
        self.sizes = ()
        self._read = self._create_reader(self.options.changed(game="tree"))

    def is_position(self, text: str) -> bool:
        """Return whether the text is written as a position, even one that no game can reach."""
        return _is_readable(self._read, text)

    def is_board(self, text: str) -> bool:
        """Return whether the text is written as a position of a game that has a board."""
        return self.game_has_a_board and _is_readable(self._read_board, text)


@lru_cache(maxsize=256)
def _is_readable(read: PositionReader, text: str) -> bool:
    """Return whether a reader can parse the text, even if it then rejects the position."""
    try:
        read(text, Remarks())
    except InvalidPositionError:  # The text was parsed, but X has too many marks, for example.
        return True
    except InputError:
        return False
    return True
