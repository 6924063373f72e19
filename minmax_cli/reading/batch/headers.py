"""Tell the header of a table from a title, by looking at that one line.

    id,board,turn      a header: it names the column that holds the position
    set,columns,score  a possible header: it has several fields, but we do not know their names
    Homework 3         a title

`preamble.py` uses `HeaderParser` to choose the header in a file of many positions. The method
`parse` accepts any line that may be a header, and returns its names. The test `is_header` is
stricter, and `is_header_even_among_rows` is the strictest.

A column such as "id", "turn" or "score" holds other data about the position. We call such data a
*label*.
"""

from minmax_cli.reading.batch.columns import (
    Header,
    UnclearColumnsError,
    is_label_name,
    span_from_names,
)
from minmax_cli.reading.batch.fields import USUAL_CELL_COUNT, find_delimiter, split_fields
from minmax_cli.reading.batch.line_kinds import (
    has_marks,
    is_numbered_header,
    looks_like_title_or_header,
    starts_with_bracket,
)
from minmax_cli.reading.batch.positions import PositionParser


class HeaderParser:
    """Recognises headers. Which names matter depends on the game and on --column."""

    def __init__(self, position_parser: PositionParser, column_option: str | None) -> None:
        """`column_option` is the value of --column, or None."""
        self._position_parser, self._column_option = position_parser, column_option

    def parse(self, line: str) -> Header | None:
        """Read a line of words as a header. Return None if the line can only be a title."""
        delimiter = find_delimiter(line)
        names = split_fields(line, delimiter)
        while names and not names[-1]:  # A spreadsheet pads its rows with empty fields.
            names.pop()
        header = Header(names, delimiter)
        is_separated_by_spaces = delimiter == " "
        if len(names) > 1 and not is_separated_by_spaces:
            return header
        has_a_name_for_each_cell = len(names) >= USUAL_CELL_COUNT
        if has_a_name_for_each_cell:
            return header

        # The line is one word, or a few words with spaces between them, just as a title is. So a
        # header must have a name such as "board", and we need one more piece of evidence too.
        if not self.names_a_position_column(header):
            return None
        user_named_a_column = self._column_option is not None
        # A title such as "Board examples" has a capital letter, but "board notes" has none.
        starts_in_lower_case = names[0].islower()
        if user_named_a_column or starts_in_lower_case or _all_but_one_are_labels(names):
            return header
        return None

    def names_a_position_column(self, header: Header) -> bool:
        """Return whether the header's names show which columns hold the position."""
        if self._column_option is not None:
            return self._column_option.lower() in map(str.lower, header.names)
        try:
            return bool(span_from_names(header.names, self._position_parser.sizes))
        except UnclearColumnsError:
            return True  # If this line proves to be the header, `rows.py` reports the error.

    def is_header(self, line: str) -> bool:
        """Return whether a line is a header such as "id,board", and not a row of data.

        The header must show which of the table's columns hold the game's position.
        """
        if starts_with_bracket(line):  # This is a list or a JSON object.
            return False
        header = self.parse(line)
        if header is None or not self.names_a_position_column(header):
            return False
        if self._position_parser.game_has_a_board and is_numbered_header(header.names):
            return True  # The names are the numbers of the cells: 1,2,3,4,5,6,7,8,9.
        # A column of ids may be called "" or "#". Those names are not words, so we leave them out.
        names = [name for name in header.names if name not in ("", "#")]
        return looks_like_title_or_header(names) and not self._position_parser.is_board(line)

    def is_header_even_among_rows(self, line: str) -> bool:
        """Return whether a line is surely a header, even where a comment or a row was expected.

        Such a line either names every cell of a board, or names the position and some labels.
        """
        header = self.parse(line)
        if header is None or len(header.names) == 1 or not self.is_header(line):
            return False
        if len(header.names) >= USUAL_CELL_COUNT:
            return True
        return _all_but_one_are_labels(header.names) and not has_marks(header.names)


def _all_but_one_are_labels(names: list[str]) -> bool:
    """Return whether every column but one is named as a label, as in "id,board,turn"."""
    return sum(not is_label_name(name) for name in names) == 1
