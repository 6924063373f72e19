"""Read one row of a batch: find its position, and check the other fields beside it.

    X.O/.X./..O                        a position alone
    X.O/.X./..O O                      a board followed by the player to move
    X.O/.X./..O -> 6                   a position followed by a label
    7,x,b,o,b,x,b,b,b,o,draw           a position among other fields
    {"id": 7, "board": "X.O/.X./..O"}  a JSON object

`reader.py` calls `RowReader.read` for each row of a *batch*, which is a file of many positions. The
main job is to tell the position from the *labels*, which are the values beside it, such as an id or
a result. The list of the columns that hold the position is called the *span*. We try three ways to
find the span, in this order:

1. The --column option, or the names in the header or in a JSON object (see `columns.py`).
2. The form of the line, if the line is a position alone or a position followed by a label.
3. A search for the fields that look like a position (see `column_search.py`).

Every field that is not part of the position goes to `extra_fields.py`, which decides whether the
field is used, skipped or rejected.
"""

import re
from collections.abc import Callable, Iterator, Sequence

from minmax_cli.engine.history import History
from minmax_cli.errors import InputError, InvalidPositionError
from minmax_cli.reading.batch.column_search import ColumnSearch
from minmax_cli.reading.batch.columns import (
    NO_HEADER,
    USE_COLUMN_OPTION,
    Header,
    Span,
    is_position_name,
    span_from_names,
    span_from_option,
    text_in_span,
)
from minmax_cli.reading.batch.comments import Comments
from minmax_cli.reading.batch.extra_fields import ExtraFields
from minmax_cli.reading.batch.fields import (
    MARKDOWN_DELIMITER,
    USUAL_CELL_COUNT,
    find_delimiter,
    json_to_field,
    parse_json,
    split_fields,
)
from minmax_cli.reading.batch.line_kinds import has_marks, looks_like_board
from minmax_cli.reading.batch.positions import PositionParser
from minmax_cli.reading.board.symbols import has_a_word
from minmax_cli.reading.remarks.reader import Field
from minmax_cli.text import count

# The commonest kind of row, which has no delimiter and so no other fields: `X.O/.X./..O`.
NOTHING_TO_SPLIT = re.compile(r"[\w./-]+")

# Each of the following patterns splits a line into a position (group 1) and a label (group 2).

# `.X.OX.... -> 7`. A batch may also hold game trees, in which `A -> B` is an edge. Without this
# pattern, the line would be read as such a tree.
LABEL_AFTER_ARROW = re.compile(r"(.*?\S)\s*(?:->|=>|→)\s*(.+)")
# `.X.OX....: 7` or `.X.OX.... = 7`, which could also be taken for an edge. The position has at
# least nine characters, one for each cell of the usual board.
LABEL_AFTER_COLON = re.compile(r"\s*([\w./#*-]{9,})\s*[:=]\s*(.+)")
# A list may have spaces and commas in it, which do not separate fields: `[1, 0, ..., 0] O, 7`.
LABELS_AFTER_LIST = re.compile(
    r"\s*(\[.*\])"  # The list.
    r"[\s,;]+"
    r"([^\s,;#()\]][^\]]*)"  # The labels. They have no "]", and do not start with "#", "(" or ")".
)
# These split off one label at the end of a line. They are our last resort for reading the line.
LAST_LABELS = (
    r"(.*?\S)\s+(#\D.*)",  # `[3, 12]  # the first example`
    r"(.*)[,;\t]([^,;\t]+)[,;\t]?",  # `XO. ... ...,draw`
    r"(.*\S)\s+(\([\d, ]+\))\s*",  # `X O . . . . . . . (1, 1)`
    r"(.*) (\S+) *",  # `x,o,b,b,b,b,b,b,b draw`
)
# A line with one field in quotes, and perhaps a spreadsheet's padding: `"X.O/.X./..O",,`.
ONE_QUOTED_FIELD = re.compile(r'"(?:[^"]|"")*"[ ,;\t]*')


class RowReader:
    """Reads the rows of one batch, using what its header and its earlier rows have shown."""

    def __init__(
        self,
        parser: PositionParser,
        header: Header,
        column_option: str | None,
        comments: Comments,
        later_rows: Callable[[], Iterator[str]],
    ) -> None:
        """Prepare to read rows. `later_rows` yields the text of the rows to come."""
        self._parser, self._header, self._column_option = parser, header, column_option
        self._comments = comments
        self._search = ColumnSearch(parser, later_rows)
        self.extra_fields = ExtraFields(parser, header, comments, later_rows)
        #: The columns of the position, if the header or --column names them.
        self.named_span = self._span_by_name(header) if header.names else []

    def read(self, text: str) -> History:
        """Return the position in one row. Raise an `InputError` if the row is faulty."""
        if text.lstrip().startswith("{"):
            if self._header.is_arff:  # In Weka's format, braces mark a sparse row, and not JSON.
                raise InputError(
                    "The row is in sparse ARFF, which lists only some of the cells.\n"
                    "Save the file as ordinary ARFF or as CSV."
                )
            if isinstance(json_object := parse_json(text), dict):
                return self._read_json_object(text, json_object)
        if self._header.names:
            return self._read_under_header(text)
        if self._column_option is not None:
            fields = split_fields(text, find_delimiter(text))
            span = self._span_by_name(NO_HEADER)
            return self._read_span(fields, span, NO_HEADER)
        return self._read_without_header(_without_csv_quotes(text))

    def read_whole(self, text: str, labels: Sequence[Field] = ()) -> History:
        """Read a text that is one whole position. `labels` are the values that followed it."""
        # The position counts as column 0.
        labels_by_column = dict(enumerate(labels, start=1))
        return self.extra_fields.read_position(text, labels_by_column, column_after_position=1)

    def _span_by_name(self, header: Header) -> Span:
        if self._column_option is None:
            return span_from_names(header.names, self._parser.sizes)
        return span_from_option(self._column_option, header.names, self._parser.sizes)

    def _read_json_object(self, text: str, json_object: dict[str, object]) -> History:
        """Read an object as a row whose keys name its columns, or else as one whole position."""
        parser = self._parser
        if parser.reads_trees and self._column_option is None and parser.is_position(text):
            # The object is itself a tree, such as {"B": [3, 12], "C": 2}.
            return self.read_whole(text)
        header = Header(names=list(json_object), delimiter="")
        span = self._span_by_name(header)
        if not span:
            return self.read_whole(text)
        fields = [json_to_field(value) for value in json_object.values()]
        return self._read_span(fields, span, header)

    def _read_under_header(self, text: str) -> History:
        """Read a row of a table that has a header."""
        header, column_count = self._header, len(self._header.names)
        if column_count == 1 and header.delimiter != MARKDOWN_DELIMITER:
            # With only one column, any commas or spaces in the line may be part of the position.
            return self._read_without_header(_without_csv_quotes(text))
        fields = split_fields(text, header.delimiter)
        if not any(fields[column_count:]):  # A spreadsheet may pad a row with empty fields.
            del fields[column_count:]
        if len(fields) != column_count:
            return self._read_row_of_other_width(text, fields)
        span = self.named_span
        if not span:
            is_first_search = not self._search.has_seen_layout(header.delimiter, column_count)
            span = self._search.find_span(fields, header)
            if not span:
                raise InputError(f"No column of the row holds a position.\n{USE_COLUMN_OPTION}")
            if is_first_search:
                self._read_unknown_name_as_comment(span)
        return self._read_span(fields, span, header)

    def _read_unknown_name_as_comment(self, span: Span) -> None:
        """Treat an unfamiliar name of the position's column as a comment.

        A name such as "Boards with O to move" says something about the positions below it.
        """
        name = self._header.name_of(span[0])
        if len(span) == 1 and not is_position_name(name):
            self._comments.add(name)

    def _read_row_of_other_width(self, text: str, fields: list[str]) -> History:
        """Read a row that has more or fewer fields than the header, if that is safe."""
        header, span = self._header, self.named_span
        if not span and not self._search.has_seen_layout(header.delimiter, len(header.names)):
            # No row has fitted the header yet, so the header may be a title with commas in it.
            self._comments.add(", ".join(header.names))
            return self._read_without_header(text)
        # If labels come before the position, a missing or extra field may have shifted its columns.
        position_is_first = bool(span) and sorted(span) == list(range(len(span)))
        if not position_is_first:
            raise _wrong_field_count_error(len(fields), len(header.names))

        only_labels_are_missing = len(span) <= len(fields) < len(header.names)
        if only_labels_are_missing:
            return self._read_span(fields, span, header)

        # The row is longer than the header, or too short to fill the span. We can still try to read
        # the row as if it had no header. Without a header, we assume that the cells run row by row
        # from the top left. So this is safe only if the header lists the cells in that order too.
        cells_are_in_usual_order = list(span) == sorted(span)
        if cells_are_in_usual_order:
            return self._read_without_header(text)
        raise _wrong_field_count_error(len(fields), len(header.names))

    def _read_without_header(self, line: str) -> History:
        """Read a line that no header describes."""
        parser = self._parser
        if NOTHING_TO_SPLIT.fullmatch(line):
            return self.read_whole(line)
        # The special forms below are only for games with a board.
        if not parser.game_has_a_board:
            return self._read_unnamed_fields(line, [])

        has_arrow = ">" in line or "→" in line
        match = LABEL_AFTER_ARROW.fullmatch(line) if has_arrow else None
        if match and self._may_have_a_board(match[1]):
            parser.rule_out_trees()  # This row shows that the batch holds boards.
            # An arrow usually points to a result. Give the label a name, so that the X in "-> X"
            # is not taken for the player to move.
            return self._read_unnamed_fields(match[1], [Field("->", match[2])])

        match = LABEL_AFTER_COLON.fullmatch(line)
        if match and self._may_have_a_board(match[1]):
            parser.rule_out_trees()
            return self.read_whole(match[1], [Field("", match[2])])

        match = LABELS_AFTER_LIST.fullmatch(line)
        if match and parser.is_board(match[1]):
            delimiter = find_delimiter(match[2])
            # Spaces do not separate these labels, so that a phrase such as "O wins" stays whole.
            labels = split_fields(match[2], "," if delimiter == " " else delimiter)
            return self.read_whole(match[1], [Field("", label) for label in labels if label])
        return self._read_unnamed_fields(line, [])

    def _may_have_a_board(self, text: str) -> bool:
        """Return whether the text is a board, or has enough fields or cells to be a faulty one."""
        if self._parser.is_board(text):
            return True
        fields = split_fields(text, find_delimiter(text))
        fewest_cells = USUAL_CELL_COUNT - 1  # This allows for one missing cell.
        has_a_field_for_each_cell = len(fields) >= fewest_cells
        long_fields = [field for field in fields if len(field) >= fewest_cells]
        return has_a_field_for_each_cell or any(map(looks_like_board, long_fields))

    def _read_unnamed_fields(self, line: str, labels: list[Field]) -> History:
        """Find the position in a line whose columns have no names.

        We try three places for the position:

        1. The whole line.
        2. Some of the line's fields. We try this first if the line looks like a row of a table.
        3. Everything before one last label.

        `labels` holds any label that the caller has already split off the end of the line.
        """
        delimiter = find_delimiter(line)
        nameless_header = Header(names=[], delimiter=delimiter)
        fields = split_fields(line, delimiter)
        if len(fields) > 1:
            # A row's layout is its delimiter and its number of fields.
            is_known_layout = self._search.has_seen_layout(delimiter, len(fields))
            if not is_known_layout:
                self._check_new_layout(delimiter, len(fields))
            looks_like_a_table = is_known_layout or self._has_number_beside_board(fields)
            if looks_like_a_table and (span := self._search.find_span(fields, nameless_header)):
                return self._read_span(fields, span, nameless_header, labels)
        try:
            return self.read_whole(line, labels)
        except InvalidPositionError:
            raise  # The whole line is a position, although a faulty one. Do not look further.
        except InputError:  # Any other error means that the whole line is not a position.
            if len(fields) > 1 and (span := self._search.find_span(fields, nameless_header)):
                return self._read_span(fields, span, nameless_header, labels)
            if split := self._split_off_last_label(line):
                position, last_label = split
                return self.read_whole(position, [Field("", last_label), *labels])
            raise

    def _check_new_layout(self, delimiter: str, field_count: int) -> None:
        """Check a row whose number of fields differs from that of every earlier row.

        Usually that is allowed. But take an earlier row such as `7,x,b,o,b,x,b,b,b,o`, where a
        label stands to the left of the cells. If a later row left out that label, its cells would
        shift to other columns. So after such a row, we reject any other number of fields.
        """
        expected_count = self._search.expected_field_count(delimiter)
        if expected_count:
            raise _wrong_field_count_error(field_count, expected_count)

    def _has_number_beside_board(self, fields: list[str]) -> bool:
        """Return whether a row has one of three forms in which a number stands beside a board.

        Reading the whole row as one board might succeed. But we want to find the row's columns
        instead, because the later rows must use the same columns.
        """
        parser = self._parser
        first, last = fields[0], fields[-1]
        # A whole board and then a number: `X.O/.X./..O,7`.
        if len(fields) == 2:
            return len(first) >= USUAL_CELL_COUNT and last.isdigit() and parser.is_board(first)
        # A field for each cell of the board, and then a number: `1,0,-1,0,1,0,0,0,-1,7`.
        if last.isdigit():
            return any(len(fields) == width * height + 1 for width, height in parser.sizes)
        # The id 0, and then a board whose last cell is empty: `0,X,O,,,,,,,`. If we read this row
        # whole, the 0 would be taken for the letter O, and the last comma would be ignored.
        return first == "0" and last == "" and has_marks(fields)

    def _split_off_last_label(self, line: str) -> tuple[str, str] | None:
        """Return the position and the label after it, if the line can be split in that way."""
        parser = self._parser
        # A short text is taken for a board only if --size or the game gives the board's size.
        shortest_board = 1 if parser.board_size_is_known else USUAL_CELL_COUNT
        for pattern in LAST_LABELS:
            if match := re.fullmatch(pattern, line):
                position, label = match.groups()
                # In a game without a board, the position must end with a bracket. Otherwise the Nim
                # position `3,4,5` would be split into the position `3,4` and the label 5.
                ends_with_bracket = position.rstrip().endswith(("]", ")", "}"))
                may_be_a_board = parser.game_has_a_board and len(position) >= shortest_board
                if (ends_with_bracket or may_be_a_board) and parser.is_position(position):
                    return position, label
        return None

    def _read_span(
        self, fields: list[str], span: Span, header: Header, labels: Sequence[Field] = ()
    ) -> History:
        """Read the position in some of the fields, and check the other fields."""
        last_column = max(span)
        if last_column >= len(fields):
            raise InputError(f"The row has no column {last_column + 1}.\nCheck --column.")
        missing_value = "?" if self._header.is_arff else None
        for column in span:
            if fields[column] == missing_value:
                raise InputError(
                    f"Column {column + 1} has ?, which in ARFF means that the value is missing.\n"
                    "Fill in the value. Write b for an empty cell."
                )
        words_after = fields[last_column + 1 :]
        is_free_text = header.delimiter == " " and not header.names
        if is_free_text and any(map(has_a_word, words_after)):
            # The words of a phrase such as "O wins" must be read together.
            fields = [*fields[: last_column + 1], " ".join(words_after)]

        others = {}
        for column in sorted(set(range(len(fields))) - set(span)):
            if fields[column] and fields[column] != missing_value:
                others[column] = Field(header.name_of(column), fields[column])
        others.update(enumerate(labels, len(fields)))
        position = text_in_span(fields, span)
        return self.extra_fields.read_position(
            position, others, column_after_position=last_column + 1
        )


def _without_csv_quotes(line: str) -> str:
    """Remove the quotes from a line that is a single quoted field."""
    if ONE_QUOTED_FIELD.fullmatch(line):
        return split_fields(line.rstrip(" ,;\t"), ",")[0]
    return line


def _wrong_field_count_error(found: int, expected: int) -> InputError:
    return InputError(
        f"The row has {count(found, 'field')}, but the table has {expected} columns.\n"
        "Give one field for each column. Put double quotes around a field that has a comma in it."
    )
