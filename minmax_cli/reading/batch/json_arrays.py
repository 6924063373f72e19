"""Split a JSON array in a batch into rows, unless the whole array is one position.

A batch is a file of many positions, with one in each row. `reader.py` calls `split_into_rows`.

`["X........", "XO......."]` is two rows. `["XO.", "...", "..."]` is one board, and under
`--game tree` the line `[[3, 12], [2, 4]]` is one tree.
"""

import json
import re

from minmax_cli.reading.batch.fields import USUAL_CELL_COUNT, parse_json
from minmax_cli.reading.batch.positions import PositionParser
from minmax_cli.reading.batch.records import Record

# An array of positions may begin with faulty ones, so this many elements are tried.
MAX_ELEMENTS_TRIED = 30
# A list of four cells, such as ["X", "O", ".", "."], has fewer characters than this.
MAX_LENGTH_OF_FOUR_CELLS = 40

START_OF_ELEMENT = re.compile(r"[^\s,]")
# A bracket or a colon, which a tree has and a single leaf does not.
TREE_PUNCTUATION = r"[\[({:]"


def split_into_rows(record: Record, parser: PositionParser) -> list[Record]:
    """Return a row for each element of an array of positions. Any other record is one row."""
    elements = _array_elements(record)
    if not elements:
        return [record]
    has_objects = any(element.text.startswith("{") for element in elements)
    if has_objects:  # Each object is a row, such as {"id": 7, "board": "X.O/.X./..O"}.
        return elements
    if parser.reads_trees:
        is_a_list_of_rows = _are_separate_trees(elements, record)
    else:
        tried = elements[:MAX_ELEMENTS_TRIED]
        is_a_list_of_rows = any(_is_a_whole_position(element.text, parser) for element in tried)
    return elements if is_a_list_of_rows else [record]


def _array_elements(record: Record) -> list[Record]:
    """Return each element with its line number, or nothing if the record is not a JSON array."""
    text = record.text
    if not text.lstrip().startswith("[") or parse_json(text) is None:
        return []
    decoder = json.JSONDecoder()
    elements = []
    line_number = record.line_number
    # `start` and `end` enclose the previous element. At first they enclose the opening bracket.
    start, end = 0, text.index("[") + 1
    while True:
        first_character = START_OF_ELEMENT.search(text, end)
        if not first_character or first_character[0] == "]":
            break
        line_number += text.count("\n", start, first_character.start())
        start = first_character.start()
        value, end = decoder.raw_decode(text, start)
        # A string loses its quotes. Any other element is kept as it was written.
        element_text = value if isinstance(value, str) else text[start:end]
        elements.append(Record(line_number, element_text))
    return elements


def _are_separate_trees(elements: list[Record], array: Record) -> bool:
    """Return whether the elements are trees of their own, and not the children of one root."""
    if not any(re.search(TREE_PUNCTUATION, element.text) for element in elements):
        return False
    has_nested_lists = any(element.text.startswith("[") for element in elements)
    if not has_nested_lists:  # For example, ["max(3, 5)", "min(2, 4)"].
        return True
    # Lists inside a list on one line are one tree. Over several lines, each inner list is a tree.
    return "\n" in array.text


def _is_a_whole_position(text: str, parser: PositionParser) -> bool:
    """Return whether an element is a position, and not just one part of a position.

    A part can be read as a small position too: one pile is a game of Nim, and a quarter of a 4x4
    board has enough cells for a 2x2 board.
    """
    value = parse_json(text)
    if not parser.game_has_a_board:
        is_one_pile = isinstance(value, int)
        return not is_one_pile and parser.is_position(text)
    # A list of four items may be just four cells of a 4x4 board, or the whole board as four lists.
    # We tell the two apart by the length of the text.
    has_four_items = isinstance(value, list) and len(value) == 4
    may_be_just_four_cells = has_four_items and len(text) < MAX_LENGTH_OF_FOUR_CELLS
    if may_be_just_four_cells:
        return False
    # We normally require at least nine characters, one for each cell of a 3x3 board. If the board's
    # size is known, we only rule out a single character, which is always just a cell.
    shortest = 2 if parser.board_size_is_known else USUAL_CELL_COUNT
    return len(text) >= shortest and parser.is_position(text)
