"""The list of games, and the code that sets up a position in one of them.

The commands never import a game. They pass the user's POSITION, options and moves to this module.
This module chooses the game, parses the position and plays the moves. The result is a `History`,
which holds the starting state and the state after each move. A few small functions answer other
questions about the games, such as whether reading a position would run a user's code.

Each game is described by a `Family`. A family supplies a *reader*, which is a function that parses
one position into a `Setup`. Two families are not ordinary games. `written` is for a game tree that
the user typed out, such as `[[3,12],[2,4]]`. `own` is for a game in a user's Python file.

In this game of Nim, the move "3:1" takes one object from the third pile:

>>> history = set_up("2,2,1", moves="3:1", game="nim")
>>> history.notation.position(history.state)
'2,2'
"""

from collections.abc import Sequence
from typing import Any

from minmax_cli.engine.history import History
from minmax_cli.engine.notation import Options, flag_of
from minmax_cli.errors import InputError, InvalidPositionError
from minmax_cli.game import Player
from minmax_cli.games import connect4, nim, own, tictactoe, written
from minmax_cli.reading.family import Family, PositionReader, Reader, Setup
from minmax_cli.reading.options import PLAYERS
from minmax_cli.reading.remarks.summary import Remarks
from minmax_cli.text import UNDECODED, excerpt, join_words

# The games that --game can name. `own` is not here, because it is chosen by giving a file.
FAMILIES = {
    family.name: family
    for family in (tictactoe.FAMILY, nim.FAMILY, written.FAMILY, connect4.FAMILY)
}
# The game that is played when nothing says otherwise.
DEFAULT_FAMILY = tictactoe.FAMILY
# The options of all the games, by keyword. Two games may share a keyword, such as "size". The loop
# runs backwards, so that we keep the option of the game that comes first in FAMILIES.
OPTIONS = {
    option.keyword: option for family in reversed(FAMILIES.values()) for option in family.options
}
# *Remarks* are the titles, comments and other text beside a position. They may say who moves.
NO_REMARKS = Remarks()
SAVE_AS_UTF_8 = "It has bytes that are not UTF-8. Save the file as UTF-8."


def family_of(options: Options, text: str = "") -> Family:
    """Return the game that --game names, or else the game that the options and text imply."""
    name = options["game"]
    if name is None:
        for family in FAMILIES.values():
            if family.is_implied_by(options, text):
                return family
        return DEFAULT_FAMILY
    names_users_own_game = own.FAMILY.is_implied_by(options, text)
    if names_users_own_game:
        return own.FAMILY
    if str(name).lower() not in FAMILIES:
        raise InputError(
            f"--game cannot be {excerpt(str(name))}.\n"
            f"Use {join_words(FAMILIES)}, or FILE.py for a game of your own."
        )
    return FAMILIES[name.lower()]


def max_position_length(options: Options) -> int:
    """Return the most characters that a file with one position may have.

    Without --game the text decides the game, so the limit is the largest of all the games' limits.
    """
    families = FAMILIES.values() if options["game"] is None else [family_of(options)]
    return max(family.max_position_length for family in families)


def position_reader(options: Options, moves: str | Sequence[object] = ()) -> PositionReader:
    """Check the options once, and return a function that turns a position into a `History`."""
    return HistoryBuilder(options, moves).build


def set_up(position: object = None, moves: str | Sequence[object] = (), **options: Any) -> History:
    """Set up one position. The keywords are those of the command line's options."""
    return position_reader(Options(**options), moves)(position, NO_REMARKS)


class HistoryBuilder:
    """Sets up any number of positions under the same options and --moves."""

    def __init__(self, options: Options, moves: str | Sequence[object]) -> None:
        self._options = options
        self._moves = moves
        # The player that --turn names: +1 for Max, -1 for Min, or None.
        self._given_turn = PLAYERS.get(str(options["turn"]).lower())
        # If the user gave no option, or only --turn, a position may be a tic-tac-toe board or a
        # written tree. Only the position's text can show which.
        given_options = set(options)
        self._may_be_a_board_or_a_tree = given_options.issubset({"turn"})
        self._readers: dict[str, Reader] = {}
        # Making a reader now rejects bad options before any position is read.
        self._reader_for(family_of(options))

    def build(self, source: object, row_remarks: Remarks) -> History:
        """Parse a position, check the text beside it, and play any moves.

        With --batch, each position comes from one *row* of a file. `row_remarks` is what the other
        columns of that row say about the position.
        """
        # Negating a player gives the opponent.
        row_names_other_player = self._given_turn and row_remarks.turn == -self._given_turn
        if row_names_other_player:
            raise InvalidPositionError(
                f"The row and --turn {self._options['turn']} name different players to move.\n"
                "Leave out --turn."
            )
        try:
            setup = self._parse(source, self._given_turn or row_remarks.turn)
            if row_remarks != NO_REMARKS or setup.remarks != NO_REMARKS:
                setup = self._apply_remarks(source, setup, row_remarks)
        except InputError as error:
            if UNDECODED in str(error):
                # The error quotes text that could not be decoded. We keep the first line, which
                # gives the cause. We replace the advice, because the remedy is another encoding.
                cause = str(error).splitlines()[0]
                raise InputError(f"{cause}\n{SAVE_AS_UTF_8}") from None
            raise

        notation, notes = setup.notation, list(setup.notes)
        history = History(notation, (setup.state,))
        # The position's own text may contain moves, for example if it shows a series of boards.
        for move in setup.moves:
            history = history.after(move)
        # Then come the moves of --moves. `read_moves` adds to `notes` if it skips any text.
        if self._moves:
            for move in notation.read_moves(history.state, self._moves, setup.naming, notes):
                history = history.after(move)
        return history._replace(notes=notes)

    def _parse(self, source: object, turn: Player | None) -> Setup:
        """Pass the position to its game's reader. If no game is named, try a board and a tree."""
        family = family_of(self._options, source if isinstance(source, str) else "")
        text = source
        # The Python API may pass a position as data, such as nested lists. A reader that takes only
        # text gets that data converted to text.
        is_python_data = source is not None and not isinstance(source, str)
        if is_python_data and not family.reads_data:
            from minmax_cli.reading.data import as_text

            text = as_text(source)
        may_be_a_tree = family is DEFAULT_FAMILY and self._may_be_a_board_or_a_tree
        if may_be_a_tree and isinstance(text, str):
            return self._parse_board_or_tree(source, text, turn)
        _check_length(text, family)
        return self._reader_for(family)(text, turn)

    def _parse_board_or_tree(self, source: object, text: str, turn: Player | None) -> Setup:
        """Read the input as a tic-tac-toe board or as a written tree, whichever it is.

        `source` is the input as it was given, and `text` is the same input as text. The module that
        chooses between the two is imported only when it is needed, to keep start-up fast.
        """

        def parse_tree() -> Setup:
            _check_length(source, written.FAMILY)
            return self._reader_for(written.FAMILY)(source, turn)

        try:
            _check_length(text, DEFAULT_FAMILY)
            board = self._reader_for(DEFAULT_FAMILY)(text, turn)
        except InputError as board_error:
            from minmax_cli.reading.board_or_tree import tree_or_error

            return tree_or_error(text, board_error, parse_tree)
        if not any(char.isdigit() for char in text):  # Without payoffs, it cannot be a tree.
            return board
        from minmax_cli.reading.board_or_tree import board_or_tree

        return board_or_tree(text, board, parse_tree)

    def _apply_remarks(self, source: object, setup: Setup, row_remarks: Remarks) -> Setup:
        """Check the remarks, and parse the position again if they change who moves."""
        from minmax_cli.reading.remarks.checks import check_remarks
        from minmax_cli.reading.remarks.summary import combine_remarks

        # `setup.turn_is_assumed` means that the reader only assumed who moves, so a remark may
        # still change the player. If the row or --turn named the player, nothing was assumed.
        if row_remarks.turn or self._options["turn"] is not None:
            setup = setup._replace(turn_is_assumed=False)
        # The row's `turn` is left out of the check, because `_parse` has already used it.
        remarks = combine_remarks(row_remarks._replace(turn=None), setup.remarks)
        check_remarks(remarks, setup, self._options, has_row_remarks=row_remarks != NO_REMARKS)
        # `remarks.turn` comes from a remark such as "O to move". `remarks.fallback_turn` comes from
        # a weaker remark, such as "O began".
        mover = remarks.turn or remarks.fallback_turn
        if setup.turn_is_assumed and mover:
            assumed_mover = setup.notation.game.turn(setup.state)
            if mover != assumed_mover:
                return self._parse(source, mover)
        return setup

    def _reader_for(self, family: Family) -> Reader:
        """Return a game's reader. The reader is made once, and reused for each row of a batch."""
        if family.name not in self._readers:
            _check_options(self._options, family)
            self._readers[family.name] = family.make_reader(self._options)
        return self._readers[family.name]


def runs_user_code(options: Options) -> bool:
    """Return whether reading a position under these options would run a user's code."""
    return own.FAMILY.is_implied_by(options, "")


def game_file(options: Options) -> str | None:
    """Return the path of the file that --game names, or None if it names no file."""
    return own.file_named_by(options["game"])


def random_branching(options: Options) -> Sequence[int]:
    """Return how many children a vertex has on each level of the tree that --random makes."""
    from minmax_cli.games.written.options import read_branching
    from minmax_cli.games.written.random_leaves import branching_by_level

    return branching_by_level(read_branching(options["branching"]))


def _check_length(source: object, family: Family) -> None:
    if isinstance(source, str) and len(source) > family.max_position_length:
        raise InputError(
            f"The input is longer than the limit of {family.max_position_length:,} characters.\n"
            "Check the file and the --game. For a file of many positions, use `value --batch`."
        )


def _check_options(options: Options, family: Family) -> None:
    """Raise an error if an option belongs to another game, or if --turn names no player."""
    for keyword in options:
        if keyword in OPTIONS and not _has_option(family, keyword):
            owners = join_words(
                name for name, other in FAMILIES.items() if _has_option(other, keyword)
            )
            advice = family.advice.get(keyword, f"Leave it out, or use --game {owners}.")
            raise InputError(
                f"{flag_of(keyword)} does not apply to --game {family.name}.\n{advice}"
            )
    # Some games check --turn themselves. We check it for the other games.
    if not family.reads_turn:
        options.choice("turn", *PLAYERS)  # This raises an error unless --turn is in PLAYERS.


def _has_option(family: Family, keyword: str) -> bool:
    return any(option.keyword == keyword for option in family.options)
