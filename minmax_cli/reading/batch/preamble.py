"""Read the *preamble* of a batch: everything that stands above the first row.

    Homework 3                    a title
    ,,,                           a blank line
    # from the lecture            a comment
    id,board,turn                 the header
    1,X.O/.X./..O,X               the first row, which is left for the caller

A batch is a file of many positions, one in each *row*. A position is usually a board, but it may
also be a game tree such as `[[3, 12], 2]` or `A: 3 12`.

`reader.py` creates a `Preamble` before it reads any row. The `Preamble` takes lines from the input
until it reaches the first row. Each line arrives as a `Record`, which has the line's text and
number. The lines are sorted into titles, comments and the *header*, which names the columns.

Two kinds of file need extra care:

- A file in ARFF, the data format of Weka, has `@attribute` lines in place of a header.
- In some files each board takes several lines. The lines of text directly above the first board are
  then that board's *captions*, and are not part of the preamble.
"""

import re
from collections.abc import Iterator

from minmax_cli.reading.batch.columns import NO_HEADER, Header
from minmax_cli.reading.batch.fields import (
    MARKDOWN_DELIMITER,
    USUAL_CELL_COUNT,
    find_delimiter,
    split_fields,
)
from minmax_cli.reading.batch.headers import HeaderParser
from minmax_cli.reading.batch.line_kinds import (
    ARFF_DIRECTIVE,
    has_marks,
    has_nine_blank_cells,
    is_blank,
    is_comment,
    is_numbered_board,
    is_numbered_header,
    is_prose,
    looks_like_position,
    looks_like_title_or_header,
    may_be_a_row,
    starts_with_bracket,
)
from minmax_cli.reading.batch.multiline_boards import is_first_line_of_a_board
from minmax_cli.reading.batch.positions import PositionParser
from minmax_cli.reading.batch.records import Record, Records
from minmax_cli.reading.board.symbols import cell_meaning

# A line of words near the top may be a title, a header or a mistyped row. We assume that the first
# few such lines are not rows. Any further line counts as a title only if a header follows it.
MAX_ASSUMED_TITLES_AND_HEADERS = 3
# To decide what a line is, we look at no more than this many of the lines after it.
MAX_LINES_AHEAD = 50

IN_SINGLE_QUOTES = "'([^']*)'"
IN_DOUBLE_QUOTES = '"([^"]*)"'
BARE_NAME = r"([^\s{]+)"
# This captures the name in `@attribute c1 {b,x,o}` or `@attribute 'top left' {b,x,o}`.
ARFF_ATTRIBUTE = rf"(?i)\s*@attribute\s+(?:{IN_SINGLE_QUOTES}|{IN_DOUBLE_QUOTES}|{BARE_NAME})"
# The line under a Markdown table's header: `|---|:--:|`. Its outer bars are optional.
DASHES_OF_A_COLUMN = ":?-+:?"
BAR = r"\| *"
MARKDOWN_UNDERLINE = rf"\s*(?:{BAR})?(?:{DASHES_OF_A_COLUMN} *{BAR})+(?:{DASHES_OF_A_COLUMN}\s*)?"


class Preamble:
    """What stands above the first row. Creating a `Preamble` takes those records from the input."""

    def __init__(
        self, records: Records, parser: PositionParser, header_parser: HeaderParser
    ) -> None:
        self._records, self._parser, self._header_parser = records, parser, header_parser
        self.header = NO_HEADER
        self.header_line: Record | None = None
        self.titles: list[Record] = []
        self.comments: list[Record] = []
        #: Whether each board takes several lines, with blank lines between the boards.
        self.has_multiline_boards = False
        #: The lines directly above the first such board. They are read as part of that board.
        self.first_captions: list[Record] = []
        #: The names in the `@attribute` lines so far, or None if the file is not ARFF.
        self._arff_names: list[str] | None = None
        self._read()

    @property
    def _is_arff(self) -> bool:
        return self._arff_names is not None

    def _header_locates_the_position(self) -> bool:
        """Return whether the header so far has a name such as "board", or a name for each cell."""
        return self._header_parser.names_a_position_column(self.header)

    def _read(self) -> None:
        """Take records until the first row is reached, and put that row back for the caller."""
        # These lines become the first board's captions if the boards take several lines each.
        lines_since_blank: list[Record] = []
        for record in self._records:
            if self._starts_multiline_boards(record.text):
                self._switch_to_multiline_boards(lines_since_blank, record)
                return
            if not self._add_to_preamble(record):
                self._records.put_back([record])
                self._finish_arff_header(record.text)
                return
            if is_blank(record.text):
                lines_since_blank.clear()
            else:
                lines_since_blank.append(record)

    def _add_to_preamble(self, record: Record) -> bool:
        """Add a record to the preamble. Return False if the record is the first row instead."""
        text = record.text
        if is_blank(text):
            return not self._is_empty_board(text)
        table_delimiter = self.header.delimiter if self.header_line else None
        if ARFF_DIRECTIVE.match(text):
            self._add_arff_directive(record)
        elif not self._is_arff and (header := self._header_after_hash(text)):
            self._set_header(record, header)
        elif is_comment(text, self._parser, table_delimiter):
            self.comments.append(record)
        elif self._is_arff:  # ARFF has no titles, so this is the first row.
            return False
        elif self._is_markdown_header(text):
            names = split_fields(text, MARKDOWN_DELIMITER)
            self._set_header(record, Header(names, MARKDOWN_DELIMITER))
            next(self._records)  # Skip the header's underline.
        elif not self._is_title_or_header(text):
            return False
        elif header := self._header_parser.parse(text):
            self._set_header(record, header)
        else:
            self.titles.append(record)
        return True

    def _set_header(self, record: Record, header: Header) -> None:
        if self.header_line:  # What we took for the header was only a title with commas in it.
            self.titles.append(self.header_line)
        self.header, self.header_line = header, record

    def _later_lines(self) -> Iterator[str]:
        """Yield the next lines that are neither blank nor comments."""
        for record in self._records.look_ahead(MAX_LINES_AHEAD):
            if not is_blank(record.text) and not is_comment(record.text, self._parser):
                yield record.text

    # Titles and headers

    def _is_empty_board(self, blank_line: str) -> bool:
        """Return whether a blank line is an empty board, and so the first row of the batch.

        Such a board is nine blank cells, as in `,,,,,,,,`. Any other blank line is only spacing.
        """
        if not has_nine_blank_cells(blank_line):
            return False
        has_delimiters = bool(blank_line.strip(" "))
        if has_delimiters and not self._header_locates_the_position():
            # A spreadsheet with nine columns saves an empty row as ",,,,,,,," too. If the header
            # is still to come, the rows have not begun, so the line cannot be a board.
            return not self._header_follows()
        return True

    def _is_title_or_header(self, line: str) -> bool:
        """Return whether a line is a title or a header, and not the first row."""
        delimiter = find_delimiter(line)
        fields = split_fields(line, delimiter)
        if self._header_locates_the_position():
            # We already have a header, so this line is normally the first row. But that header may
            # really be a title. For example, "my board list" looks like three names with spaces
            # between them. So a later header with another delimiter, such as "id,board", wins.
            old_header_may_be_a_title = self.header.delimiter == " " and delimiter != " "
            return old_header_may_be_a_title and self._header_parser.is_header(line)
        if self._parser.game_has_a_board and is_numbered_header(fields):
            return self._are_column_numbers(line, fields, delimiter)
        if self._header_parser.is_header(line):
            return True
        if starts_with_bracket(line) or self._parser.is_position(line):
            # The line is almost certainly the first row, but a title can look like a tree.
            return self._is_title_that_reads_as_a_tree(line)

        # The line is either a title or a mistyped row. Words near the top are probably a title.
        titles_and_headers = len(self.titles)
        if self.header_line:
            titles_and_headers += 1
        is_words = looks_like_title_or_header(fields) or (delimiter == " " and is_prose(line))
        if is_words and titles_and_headers < MAX_ASSUMED_TITLES_AND_HEADERS:
            return True
        return not may_be_a_row(line) and self._header_follows()

    def _are_column_numbers(self, line: str, fields: list[str], delimiter: str) -> bool:
        """Return whether a line such as `1,2,3,4,5,6,7,8,9` is a header, and not an empty board.

        It is a board if the next row numbers its empty cells too, as `1,2,3,4,X,6,7,8,9` does.
        """
        next_line = next(self._later_lines(), None)
        if next_line is None:
            return not self._parser.is_position(line)
        return not is_numbered_board(split_fields(next_line, delimiter), fields)

    def _is_title_that_reads_as_a_tree(self, line: str) -> bool:
        """Return whether a line is a title, although it can also be read as a game tree.

        For example, "Exercises: 3, 4" is a valid tree: a root called "Exercises" with two leaves.
        We take the line for a title if a header follows. We also do so if a board follows, because
        a batch never mixes trees and boards.
        """
        parser = self._parser
        if not parser.may_be_boards_or_trees or parser.is_board(line) or may_be_a_row(line):
            return False
        for later in self._later_lines():
            if self._header_parser.is_header(later) or parser.is_board(later):
                return True
            if may_be_a_row(later):
                break
        return False

    def _header_follows(self) -> bool:
        """Return whether a header comes before anything that may be a row."""
        for line in self._later_lines():
            fields = split_fields(line, find_delimiter(line))
            if self._header_parser.is_header(line) or re.fullmatch(MARKDOWN_UNDERLINE, line):
                return True
            if may_be_a_row(line) or self._parser.is_board(line):
                return False
            if looks_like_title_or_header(fields) and self._header_parser.parse(line):
                return True
        return False

    def _header_after_hash(self, line: str) -> Header | None:
        """Return the header in a line that begins with `#`, or None if there is no header in it.

        The `#` may or may not be the name of a column:

            #,board         The `#` names a column of ids.
            # a1,a2,a3      The `#` is not a column. NumPy writes its headers like this.
            # board turn    Either is possible. The number of fields in the next row decides.
        """
        line = line.strip()
        if not line.startswith("#") or self._header_locates_the_position():
            return None
        without_hash = line[1:].lstrip(" ")
        hash_is_a_column = without_hash.startswith((",", ";", "\t"))
        if hash_is_a_column:
            names = [name for name in split_fields(line, without_hash[0])[1:] if name]
            are_column_names = looks_like_title_or_header(names) or is_numbered_header(names)
            return self._header_parser.parse(line) if are_column_names else None

        # A comment such as "# board examples" must not become the header, so we use the strictest
        # test for a header.
        header = self._header_parser.parse(without_hash)
        if header is None or not self._header_parser.is_header_even_among_rows(without_hash):
            return None
        next_line = next(self._later_lines(), "")
        field_count = len(split_fields(next_line, header.delimiter))
        if header.delimiter == " " and field_count == len(header.names) + 1:
            # The rows have one more field than "# board turn" has names, so "#" is a column too.
            return header._replace(names=["#", *header.names])
        # If the next row has a different number of fields, the line is probably just a comment. But
        # a line that names every cell is kept as the header, because it may give the cells' order.
        has_a_name_per_cell = len(header.names) >= USUAL_CELL_COUNT
        return header if has_a_name_per_cell or field_count == len(header.names) else None

    def _is_markdown_header(self, line: str) -> bool:
        """Return whether a line has names between bars, and Markdown's underline below it."""
        if MARKDOWN_DELIMITER not in line or self._header_locates_the_position():
            return False
        names = split_fields(line, MARKDOWN_DELIMITER)
        looks_like_a_row = has_marks(names) or any(map(looks_like_position, names))
        # A name is a word such as "board". A word such as "X" or "None" is a cell instead.
        has_a_name = any(name.isalpha() and cell_meaning(name) is None for name in names)
        if looks_like_a_row and not has_a_name:
            return False
        following = next(self._records.look_ahead(1), None)
        return (
            following is not None and re.fullmatch(MARKDOWN_UNDERLINE, following.text) is not None
        )

    # ARFF

    def _add_arff_directive(self, record: Record) -> None:
        if self._arff_names is None:
            self._arff_names = []
        if attribute := re.match(ARFF_ATTRIBUTE, record.text):
            # The name is in single quotes, in double quotes or bare, so only one group is filled.
            self._arff_names.append("".join(attribute.groups(default="")))
        elif record.text.lower().split()[0] == "@relation":
            # This line gives the title of the data set. We keep the line as a comment, because it
            # may state a rule of the game: "@relation misere" means that three in a row loses.
            self.comments.append(record)

    def _finish_arff_header(self, first_row: str) -> None:
        """Make the header of an ARFF file. Only its first row shows what the delimiter is."""
        if self._arff_names is not None:
            self.header = Header(self._arff_names, find_delimiter(first_row), is_arff=True)

    # Boards on several lines

    def _starts_multiline_boards(self, line: str) -> bool:
        """Return whether a line is the first of a board that takes several lines."""
        header = self.header
        if self._is_arff or self._header_locates_the_position():
            return False
        if header.names and len(split_fields(line, header.delimiter)) == len(header.names):
            return False  # The line is a row of the table.
        return is_first_line_of_a_board(line, self._records, self._parser)

    def _switch_to_multiline_boards(self, captions: list[Record], first_line: Record) -> None:
        """Record that each board takes several lines, and put back the first board's lines."""
        self.has_multiline_boards = True
        if self.header_line:  # What looked like a header was a title with commas in it.
            self.titles.append(self.header_line)
            self.header, self.header_line = NO_HEADER, None
        self.first_captions = captions
        self.titles = [title for title in self.titles if title not in captions]
        self.comments = [comment for comment in self.comments if comment not in captions]
        self._records.put_back([*captions, first_line])
