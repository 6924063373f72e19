"""Set up a row's position, using the other fields of the row and the comments above the row.

In the row `XO./.../...,O`, the board has equal numbers of X and O, so either player could move.
The field after the board says that O is the *mover*: the player whose turn it is.

`rows.py` calls `ExtraFields.read_position` for each row of a file of many positions. Most fields
are checked one at a time by `reading/remarks/`, which sums up what they say in a `Remarks` object.
This module handles two kinds of column whose meaning depends on several rows.

The first kind has no name, and comes directly after the board. We assume that an X or O there is
the mover. We do not look ahead to confirm that, because another program may be waiting for this
row's result before it sends the next row. But the column may really hold the winner:

    XO./.../...,O       We assume that O moves, and print the result.
    XOX/XOO/OXX,draw    "draw" is not a player, so the column does not hold the mover.

In this example, the result that we printed for the first row may be wrong. So we report an error at
the row with "draw", and we ignore the column in all later rows.

The second kind is a column called `turn` that holds numbers. A 2 there may mean the second player,
or the second move of the game. If a row is unclear for that reason, we do look ahead, because we
would otherwise have to reject the row. A larger number in a later row, such as 7, shows that the
column counts the moves.
"""

import re
from collections.abc import Callable, Iterator

from minmax_cli.engine.history import History
from minmax_cli.errors import InvalidPositionError
from minmax_cli.game import MIN, Player
from minmax_cli.reading.batch.columns import Header
from minmax_cli.reading.batch.comments import Comments
from minmax_cli.reading.batch.fields import json_to_field, parse_json, split_fields
from minmax_cli.reading.batch.positions import PositionParser
from minmax_cli.reading.remarks.reader import Field, read_fields
from minmax_cli.reading.remarks.summary import Remarks, combine_remarks
from minmax_cli.reading.words import key_of, player_by_word_or_mark
from minmax_cli.text import excerpt

LARGEST_PLAYER_NUMBER = 2
# A name such as "turn", "turn_number" or "Turn #", after `key_of` has simplified it.
TURN_NUMBER_NAME = "turn(?:no|num|number|count|index|#)?"


class ExtraFields:
    """Checks the fields beside each position, and remembers what their columns have held."""

    def __init__(
        self,
        parser: PositionParser,
        header: Header,
        comments: Comments,
        later_rows: Callable[[], Iterator[str]],
    ) -> None:
        self._parser, self._header, self._comments = parser, header, comments
        self._later_rows = later_rows
        #: The columns that were skipped in the latest row, by their names or numbers.
        self.skipped_columns: list[str] = []
        #: False once a row has shown that the column after the board is not the mover.
        self._mover_may_follow_board = True
        #: Whether the column after the board has changed a result, by making O move instead of X.
        self._column_gave_o_the_move = False
        #: Whether the column called `turn` counts the moves. None means that we do not know yet.
        self._turn_column_counts_moves: bool | None = None

    def read_position(
        self, position: str, fields: dict[int, Field], column_after_position: int
    ) -> History:
        """Set up a position. `fields` holds the row's other fields, by their columns."""
        self.skipped_columns = []
        if not fields:
            return self._read_with_remarks(position, row_remarks=None)
        # In "O  # a hard one", the mover and the comment are checked separately.
        next_field = fields.get(column_after_position)
        if next_field is not None and (parts := _split_off_comment(next_field)):
            mover_field, comment_field = parts
            # The comment has no column of its own, so it gets a new one after the last.
            fields = fields | {column_after_position: mover_field, max(fields) + 1: comment_field}
        if any(map(_must_be_a_move_count, fields.values())):
            self._turn_column_counts_moves = True
        try:
            return self._read_with_fields(position, fields, column_after_position)
        except InvalidPositionError:
            # A field such as `turn: 2` may have been rejected as unclear. If we have not done so
            # yet, look ahead to see whether that column only counts the moves, and try again.
            has_turn_number = any(map(_is_turn_number, fields.values()))
            already_know = self._turn_column_counts_moves is not None
            if already_know or not has_turn_number:
                raise
            self._turn_column_counts_moves = any(map(_must_be_a_move_count, self._later_fields()))
            return self._read_with_fields(position, fields, column_after_position)

    def _read_with_fields(
        self, position: str, fields: dict[int, Field], column_after_position: int
    ) -> History:
        """Set up a position with what its fields say, and record which fields were skipped."""
        others = dict(fields)
        mover = self._read_column_after_board(fields.get(column_after_position))
        if mover:
            del others[column_after_position]
        # A field that only counts the moves says nothing about the mover, so it is skipped.
        move_counts = []
        if self._turn_column_counts_moves:
            move_counts = [field for field in others.values() if _is_turn_number(field)]
        fields_to_read = [field for field in others.values() if field not in move_counts]
        # If the board is written with numbers, as in "1,2,0,...", a field such as `player: 1` may
        # refer to one of those numbers.
        marks_are_numbers = not re.search("[XOxo]", position)
        remarks, skipped = read_fields(fields_to_read, marks_are_numbers)
        if mover:
            # We pass the mover as `fallback_turn`. That attribute is used only if the marks on the
            # board do not show who moves.
            remarks = combine_remarks(remarks, Remarks(fallback_turn=mover))

        history = self._read_with_remarks(position, remarks)
        # An X or O in any unnamed column may have been meant as the mover, even if the column is
        # not next to the board. So we check every unnamed column against --turn.
        for field in fields.values():
            if not field.name:
                self._check_against_turn_option(
                    history, player_by_word_or_mark(field.value), "The row"
                )
        if mover:
            self._compare_mover_with_board(mover, fields[column_after_position], history)
        unused = {*skipped, *move_counts}
        self.skipped_columns = [
            field.name or str(column + 1) for column, field in others.items() if field in unused
        ]
        return history

    def _compare_mover_with_board(self, mover: Player, field: Field, history: History) -> None:
        """Learn from one row whether the column after the board really holds the mover."""
        board_shows_other_player = history.game.turn(history.states[0]) != mover
        if board_shows_other_player:
            self._rule_out_mover_after_board(field.value)
        elif mover == MIN and not self._column_gave_o_the_move:
            # The column named O. If the numbers of marks are equal, X would have moved by default,
            # so the column changed the result.
            self._column_gave_o_the_move = _has_equal_counts(history)

    def _read_column_after_board(self, field: Field | None) -> Player | None:
        """Return the mover that an unnamed field after the board gives, or None.

        A value that is not a player, such as "draw", rules the column out for the later rows too.
        """
        if field is None or field.name or not self._parser.game_has_a_board:
            return None
        mover = player_by_word_or_mark(field.value)
        if not mover:
            self._rule_out_mover_after_board(field.value)
        return mover if self._mover_may_follow_board else None

    def _rule_out_mover_after_board(self, value: str) -> None:
        """Record that a row has a value after its board that cannot be the mover.

        If the column gave O the move in an earlier row, that row's result may be wrong. Raise an
        error to tell the user so, unless `value` is empty.
        """
        self._mover_may_follow_board = False
        if self._column_gave_o_the_move and value:
            self._column_gave_o_the_move = False  # The user needs this error only once.
            raise InvalidPositionError(
                f"{excerpt(value)} after this board is not the player to move. An earlier row's "
                "O was read as the player to move, so the answers above may be wrong.\n"
                "Add a header that names the columns, such as board,winner or board,turn."
            )

    def _read_with_remarks(self, position: str, row_remarks: Remarks | None) -> History:
        """Set up a position with the remarks of its own row and those of the comments above it."""
        comments = self._comments
        remarks = comments.remarks
        if row_remarks is not None:
            remarks = combine_remarks(row_remarks, remarks)
        history = self._parser.read(position, remarks)
        # A comment may say "O to move", and yet X moves in `history`. That has two possible causes.
        mover = comments.remarks.fallback_turn
        if mover and _other_player_moves(history, mover):
            # 1. The option --turn overruled the comment. We then reject the row.
            self._check_against_turn_option(history, mover, "A comment or title")
            # 2. The marks on the board overruled the comment. We accept the row, and `Comments`
            #    stops trusting the comment.
            comments.row_had_other_mover()
        return history

    def _check_against_turn_option(
        self, history: History, mover: Player | None, source: str
    ) -> None:
        """Reject a row if --turn would overrule the mover that the file names.

        `source` begins the error message, and says where the mover was written.
        """
        turn_option = self._parser.options["turn"]
        if mover and turn_option is not None and _other_player_moves(history, mover):
            raise InvalidPositionError(
                f"{source} names {history.notation.player(mover)}, who may be the player to move, "
                f"but you gave --turn {turn_option}.\n"
                "Leave out --turn. To say who moves in each row, add a column called 'turn'."
            )

    def _later_fields(self) -> Iterator[Field]:
        """Yield the named fields of the rows that come after the current row."""
        for text in self._later_rows():
            json_object = parse_json(text)
            if isinstance(json_object, dict):
                for name, value in json_object.items():
                    yield Field(name, json_to_field(value))
            elif self._header.names:
                values = split_fields(text, self._header.delimiter)
                for name, value in zip(self._header.names, values, strict=False):
                    yield Field(name, value)


def _other_player_moves(history: History, player: Player) -> bool:
    """Return whether the row's position is unfinished, and it is not this player's turn."""
    state = history.states[0]
    return not history.game.is_leaf(state) and history.game.turn(state) != player


def _split_off_comment(field: Field) -> tuple[Field, Field] | None:
    """Return a mover and the comment after it as two fields, or None if the field is not that."""
    mover, _, comment = field.value.partition(" #")
    if field.name or not comment or not player_by_word_or_mark(mover):
        return None
    return Field("", mover.strip()), Field("", comment.strip())


def _has_equal_counts(history: History) -> bool:
    """Return whether both players have the same number of marks on the row's board."""
    cells = "".join(history.notation.grid(history.states[0]))
    return cells.count("X") == cells.count("O")


def _is_turn_number(field: Field) -> bool:
    """Return whether a field is like `turn: 2`, which may name a player or count the moves."""
    is_a_number = re.fullmatch("[0-9]{1,9}", field.value) is not None
    return is_a_number and re.fullmatch(TURN_NUMBER_NAME, key_of(field.name)) is not None


def _must_be_a_move_count(field: Field) -> bool:
    """Return whether a field is like `turn: 7`, whose number is too large to name a player."""
    return _is_turn_number(field) and int(field.value) > LARGEST_PLAYER_NUMBER
