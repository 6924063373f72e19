"""Turn the lines of a batch into its rows, each with a position or an error.

A *batch* is a file of many positions, which are either boards or game trees. Each entry of the
batch is called a *row*:

    Homework 3        a title
    id,board          the header
    1,X.O/.X./..O     a row
    # O to move       a comment
    2,XO./.../...     a row

`value/batch.py` calls `BatchReader.rows` and answers each row. This module finds the rows, and
`rows.py` reads each one. A faulty row does not stop the batch: it gets an error, and the next row
is read as usual.

Titles, headers and comments get no answer, and a short note says that they were skipped.
But a comment such as "# O to move" applies to the rows below it. So each comment is passed to
`Comments`, which remembers what the comment says.

The input arrives as `Record`s (see `records.py`). A record is usually one line. It is several lines
if a JSON value or a quoted field continues on the lines below.
"""

import re
from collections import deque
from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from minmax_cli.engine.history import History
from minmax_cli.errors import InputError
from minmax_cli.game import MAX
from minmax_cli.reading.batch.columns import UnclearColumnsError
from minmax_cli.reading.batch.comments import Comments
from minmax_cli.reading.batch.fields import split_fields
from minmax_cli.reading.batch.headers import HeaderParser
from minmax_cli.reading.batch.json_arrays import split_into_rows
from minmax_cli.reading.batch.line_kinds import (
    ARFF_DIRECTIVE,
    COMMENT_SIGNS,
    has_nine_blank_cells,
    is_blank,
    is_comment,
    is_prose,
)
from minmax_cli.reading.batch.multiline_boards import has_a_board, paragraphs, read_paragraph
from minmax_cli.reading.batch.positions import PositionParser
from minmax_cli.reading.batch.preamble import Preamble
from minmax_cli.reading.batch.records import Record, Records
from minmax_cli.reading.batch.rows import RowReader
from minmax_cli.text import excerpt

# If a row is ambiguous, we look at up to this many later rows to settle its meaning.
MAX_ROWS_AHEAD = 100
MAX_COLUMNS_IN_A_NOTE = 8

# Some errors advise an option that is right for one position, but would change every row of a
# batch. Each key here is a regular expression that matches one line of such advice. The key's value
# is the advice that we give instead.
ADVICE_FOR_A_BATCH = {
    # This matches "Say who moves with --turn x or --turn o."
    r"(?<=\n).*--turn x or.*": "To say who moves in a row, write X or O in a column called 'turn'.",
    # This matches "If so, add --turn min. If the first player wants a high payoff, add --turn max."
    r"(?<=\n).*--turn (?:max|min)\b.*--turn max\b.*": (
        "Write max or min in a column called 'turn', or remove the text."
    ),
}
# A comment sign with text directly after it, as in `#X.O/.X./..O` or `#text`, but not `# text`.
SIGN_WITHOUT_A_SPACE = r"\s*[#%@]+[^\s#%@]"
# The last sentence of "Write marks as X and O. For payoffs, add --game tree."
ADVICE_TO_READ_A_TREE = r" ?[^.\n]*add --game tree\."


class BatchRow(NamedTuple):
    """A row after reading. It has either a position, in `history`, or an error message."""

    line_number: int
    text: str
    history: History | None = None
    error: str = ""


class BatchReader:
    """Reads one batch from its first line to its last."""

    def __init__(
        self,
        lines: Iterator[str],
        parser: PositionParser,
        column_option: str | None,
        print_note: Callable[[str], None],
    ) -> None:
        """Read the *preamble*, which is everything above the first row.

        `column_option` is the value of --column.
        """
        self._records, self._parser, self._print_note = Records(lines), parser, print_note
        self._header_parser = HeaderParser(parser, column_option)
        self._preamble = Preamble(self._records, parser, self._header_parser)
        self._comments = Comments()
        header = self._preamble.header
        self._row_reader = RowReader(
            parser, header, column_option, self._comments, self._later_rows
        )
        #: If a header names several columns, this is their delimiter. Otherwise it is None.
        self._table_delimiter = header.delimiter if len(header.names) > 1 else None
        #: One JSON array may hold many rows. These are its elements that have not been read yet.
        self._unread_elements: deque[Record] = deque()
        self._has_rows = False
        self._has_printed_note_on_comments = False
        self._columns_in_earlier_notes: set[str] = set()
        #: The latest comment that could change an answer, if no row has come after it.
        self._trailing_comment: Record | None = None
        #: A row that we read again at the end, to see if a final comment would have changed it.
        self._row_to_recheck: BatchRow | None = None

    def rows(self) -> Iterator[BatchRow]:
        """Yield each row as soon as it can be read."""
        self._use_preamble()
        if self._preamble.has_multiline_boards:
            yield from self._multiline_boards()
        else:
            yield from self._one_line_rows()
        self._check_comments_below_last_row()

    def _one_line_rows(self) -> Iterator[BatchRow]:
        """Yield the rows of a batch in which no board takes several lines."""
        header_line = self._preamble.header_line
        for record in self._records:
            text = record.text
            if header_line and text == header_line.text:
                # The header is repeated when two files have been joined.
                self._note_skipped_line(record, "a header")
            elif text[:1].isalnum() or text.startswith("."):
                # This line cannot be a comment or a blank line, so we skip the slower tests below.
                yield self._read_row(record)
            elif self._is_comment(text) or ARFF_DIRECTIVE.match(text):
                # ARFF is a format for tables. Its directives are lines such as "@attribute c1".
                self._read_comment(record)
            elif not is_blank(text) or self._is_empty_board(text):
                self._unread_elements.extend(split_into_rows(record, self._parser))
                while self._unread_elements:
                    yield self._read_row(self._unread_elements.popleft())

    def _multiline_boards(self) -> Iterator[BatchRow]:
        """Yield the rows of a batch that has a board in each *paragraph*, or group of lines."""
        self._parser.rule_out_trees()
        first_captions = self._preamble.first_captions
        for paragraph in paragraphs(self._records):
            if not has_a_board(paragraph.text, self._parser):
                self._read_comment(paragraph)
                continue
            yield self._read_row(paragraph)
            if first_captions:
                self._carry_captions_forward(first_captions)
                first_captions = []

    def _carry_captions_forward(self, captions: list[Record]) -> None:
        """Treat the lines of text directly above the first board as comments on the later boards.

        A caption such as "O to move" may be about the first board alone, or about every board.
        So we cannot be sure that the same player moves on the later boards.
        """
        for caption in captions:
            self._comments.add(caption.text)
            self._comments.mark_mover_as_unclear()  # This does nothing if no player was named.

    def _is_comment(self, text: str) -> bool:
        return is_comment(text, self._parser, self._table_delimiter)

    def _is_empty_board(self, line: str) -> bool:
        """Return whether a line such as ",,,,,,,," is a row that holds the empty board."""
        # Under a header such as "id,board,result", each board is in one field. A line of empty
        # fields is then not nine empty cells.
        board_columns = self._row_reader.named_span
        board_is_one_field = self._table_delimiter and len(board_columns) == 1
        return has_nine_blank_cells(line) and not board_is_one_field

    def _later_rows(self) -> Iterator[str]:
        """Yield the text of the next rows without consuming them. This may wait for more input."""
        for record in islice(self._unread_elements, MAX_ROWS_AHEAD):
            yield record.text
        for record in self._records.look_ahead(MAX_ROWS_AHEAD):
            text = record.text
            if not is_blank(text) and not self._is_comment(text):
                yield text

    def _read_row(self, record: Record) -> BatchRow:
        """Read one row, and update what we remember about the rows so far."""
        try:
            history = self._read_position(record.text)
        except InputError as error:
            return self._reject_row(record, error)
        row = BatchRow(record.line_number, record.text, history)
        self._remember_that_a_row_was_read()
        if skipped_columns := self._row_reader.extra_fields.skipped_columns:
            self._note_skipped_columns(skipped_columns)
        # `_check_comments_below_last_row` reads just one row again. We prefer a row in which X
        # (Max) moves, because a final comment such as "O to move" could change that row's answer.
        mover = history.game.turn(history.states[0])
        if self._row_to_recheck is None or mover == MAX:
            self._row_to_recheck = row
        return row

    def _reject_row(self, record: Record, error: InputError) -> BatchRow:
        """Return a row with an error. Raise the error instead if it affects the whole batch."""
        # If the first row does not show which columns hold the position, the user must name them.
        if isinstance(error, UnclearColumnsError) and not self._has_rows:
            raise error
        if self._header_parser.is_header_even_among_rows(record.text):
            raise InputError(
                f"Line {record.line_number}, {excerpt(record.text)}, is a header, but it is "
                "below the first row.\nGive each table its own file, with the header on top."
            )
        self._remember_that_a_row_was_read()
        # The line "O to move" has no "#", so it counts as a faulty row. But it may still be about
        # the rows below it, so we also treat it as a comment. A line with text in several columns
        # of the table is data, and never a comment.
        if is_prose(record.text) and not self._has_table_fields(record.text):
            self._comments.add(record.text)
        return BatchRow(record.line_number, record.text, error=self._error_message(error))

    def _remember_that_a_row_was_read(self) -> None:
        self._has_rows = True
        self._trailing_comment = None
        self._comments.row_was_read()

    def _has_table_fields(self, text: str) -> bool:
        """Return whether a line has text in any column of the table after the first."""
        if self._table_delimiter is None:
            return False
        fields = split_fields(text, self._table_delimiter)
        return any(fields[1:])

    def _read_position(self, text: str) -> History:
        if self._preamble.has_multiline_boards:
            return read_paragraph(text, self._row_reader, self._parser)
        return self._row_reader.read(text)

    def _error_message(self, error: InputError) -> str:
        """Return an error's message, with its advice reworded to suit a batch."""
        message = str(error)
        for pattern, advice in ADVICE_FOR_A_BATCH.items():
            message = re.sub(pattern, advice, message)
        if not self._parser.may_be_boards_or_trees:
            # The rows are known to be boards, so it would not help to read this row as a tree.
            message = re.sub(ADVICE_TO_READ_A_TREE, "", message)
        return message

    # Titles, comments and skipped columns

    def _use_preamble(self) -> None:
        """Pass the titles and comments above the first row to `Comments`, in the file's order."""
        preamble = self._preamble
        for record in sorted([*preamble.titles, *preamble.comments]):
            if record in preamble.titles:
                title = record.text.rstrip(",;\t")
                self._comments.add(title)
                title_says_who_moves = self._comments.named_the_mover(title)
                if not title_says_who_moves:
                    self._note_skipped_line(record, "a title")
            else:
                self._read_comment(record)
        if preamble.header_line:
            self._note_skipped_line(preamble.header_line, "a header")

    def _read_comment(self, record: Record) -> None:
        """Remember what a comment says about the later rows, and perhaps print a note on it."""
        text = record.text.strip().lstrip(COMMENT_SIGNS + "/").strip()
        # A row that was commented out says nothing about the other rows.
        if text and not self._parser.is_board(text):
            could_matter = self._comments.add(text)
            if could_matter:
                self._trailing_comment = record
            if self._comments.named_the_mover(text):
                return  # The comment is used, so there is no note that it was skipped.
        # A line such as "@attribute c1" is a normal part of an ARFF file, and needs no note.
        if ARFF_DIRECTIVE.match(record.text):
            return
        # Ordinary comments share one note. A line such as `#X.O/.X./..O` gets a note of its own,
        # because the user may have meant the line as a row.
        if re.match(SIGN_WITHOUT_A_SPACE, record.text):
            self._note_skipped_line(record, "a comment")
        elif not self._has_printed_note_on_comments:
            self._has_printed_note_on_comments = True
            self._note_skipped_line(record, "a comment, and any later comments")

    def _check_comments_below_last_row(self) -> None:
        """Raise an error if a comment at the end would have changed an answer already given."""
        comment, row = self._trailing_comment, self._row_to_recheck
        if comment is None or row is None or row.history is None:
            return
        try:
            # `Comments` now includes the final comment, so this reads the row as if the comment
            # stood above it.
            is_unchanged = self._read_position(row.text).state == row.history.state
        except InputError:
            is_unchanged = False
        if not is_unchanged:
            raise InputError(
                f"Line {comment.line_number}, {excerpt(comment.text)}, may change the answers "
                "above it.\nMove the comment above the rows that it is about, or remove it."
            )

    def _note_skipped_line(self, record: Record, kind: str) -> None:
        self._print_note(f"Skipped line {record.line_number}, {excerpt(record.text)}, as {kind}.")

    def _note_skipped_columns(self, columns: list[str]) -> None:
        """Print a note the first time that a column is skipped."""
        new_columns = [column for column in columns if column not in self._columns_in_earlier_notes]
        if not new_columns:
            return
        self._columns_in_earlier_notes.update(new_columns)
        # A column without a name is known by its number, which needs no quotes.
        names = [name if name.isdigit() else excerpt(name) for name in new_columns]
        if len(names) > MAX_COLUMNS_IN_A_NOTE:
            names[MAX_COLUMNS_IN_A_NOTE:] = ["..."]
        noun = "column" if len(names) == 1 else "columns"
        self._print_note(f"Skipped {noun} {', '.join(names)}.")
