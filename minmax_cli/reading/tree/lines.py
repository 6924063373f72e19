"""Read the two forms of tree that have one vertex on each line.

    An outline:        Lines of children:

    A                  A: B C
      B: 3 12          B: 3 12
      C: 2             C: 2

In an outline, the indentation shows which vertex is the parent. In lines of children, each line
lists a vertex's children by name, and `graph.py` links them together.

A line such as `B (min): 3 12` has three parts:

    B (min)    the *label*, which is the vertex's name with any details
    :          the *sign*, which may also be an arrow or "="
    3 12       the *content*, which is the vertex's payoff or its children

`forms.py` calls `read_outline` or `read_lines_of_children`. Both take the whole text and the index
`start` at which the tree begins, so that an error can point to its place in the text.
"""

import re
from collections.abc import Iterator
from itertools import chain, pairwise
from typing import NamedTuple

from minmax_cli.reading.tree.graph import Graph
from minmax_cli.reading.tree.labels import read_label
from minmax_cli.reading.tree.nested import NestedReader
from minmax_cli.reading.tree.nested_checks import (
    is_tuple_of_numbers,
    reject_repeated_names,
    several_payoffs_error,
)
from minmax_cli.reading.tree.numbers import is_number, read_number
from minmax_cli.reading.tree.storing import set_label
from minmax_cli.reading.tree.syntax import Group, Item, Word, parse, text_of
from minmax_cli.reading.tree.vertex import TreeError, WrittenVertex
from minmax_cli.reading.words import names_the_turn
from minmax_cli.text import excerpt

SPACE_WITHIN_A_LINE = r"[^\S\n]"
# A line that is not blank. Group 1 is its indentation, and group 2 is its text.
LINE = re.compile(rf"(?m)^({SPACE_WITHIN_A_LINE}*)(\S.*)")
# One entry in lines of children. It ends at a line break or a semicolon.
ENTRY = re.compile(r"[^\s;][^\n;]*")
# A label is made of plain characters, text in brackets, and the "=" of "p=". The limits on length
# keep the matching fast on a very long line.
PLAIN_CHARACTER = r"(?!->)[^:=→(\[]"  # Any character that starts neither a sign nor a bracket.
OPENING_BRACKET = r"[(\[]"
NOT_A_BRACKET = r"[^][()]"
CLOSING_BRACKET = r"[)\]]"
# This matches "(min)" or "[p=0.5]".
TEXT_IN_BRACKETS = rf"{OPENING_BRACKET}{NOT_A_BRACKET}{{0,100}}{CLOSING_BRACKET}"
EQUALS_AFTER_P = r"(?<=\bp)="  # The "=" of a probability, as in "p=0.25".
LABEL = rf"(?:{PLAIN_CHARACTER}|{TEXT_IN_BRACKETS}|{EQUALS_AFTER_P}){{1,300}}?"
SIGN = "->|→|:|="
NOT_AFTER_P_EQUALS = r"(?<!\bp=)"
# A label and the sign that ends it: "B:", "B (min) ->", "p=0.25:". The "=" of "p=" is not a sign.
LABEL_AND_SIGN = re.compile(rf"(?P<label>{LABEL}) *(?P<sign>{SIGN}){NOT_AFTER_P_EQUALS}")
# "p=" with no other sign after it. Here p is the name of a vertex, as in "p=8".
VERTEX_CALLED_P = re.compile("(?P<label>p)(?P<sign>=)")
ARROWS = "->", "→"
# The start of a payoff or of some children: "-3", "[3, 5]", "min(3, 5)".
START_OF_NUMBER_OR_BRACKET = r"[-+−–.\d(\[{]"
FUNCTION_CALL = r"\w+ ?\(.*\)$"
STARTS_WITH_CONTENT = f"{START_OF_NUMBER_OR_BRACKET}|{FUNCTION_CALL}"
# "1,5", which may be one number with a decimal comma.
TWO_NUMBERS_OR_ONE = r" *(-?\d+,\d+) *"
# A semicolon with another entry after it: the "; B:" in "A: B C; B: 3".
SECOND_ENTRY = f";.*(?:{SIGN})"


class Line(NamedTuple):
    """A line that is not blank, split into its indentation and its text."""

    indent: str
    place: int  # This is the index in the whole input at which the line's `text` starts.
    text: str


class Ancestor(NamedTuple):
    """A vertex of an outline that may still get more children."""

    indent: str
    vertex: WrittenVertex


def _lines_from(text: str, start: int) -> Iterator[Line]:
    """Yield the lines that are not blank, starting with the line that contains `start`."""
    for found in LINE.finditer(text, text.rfind("\n", 0, start) + 1):
        yield Line(found[1], found.start(2), found[2].rstrip())


def _match_label_and_sign(text: str, start: int, end: int) -> re.Match[str] | None:
    """Match the label at the start of an entry, and the colon, arrow or equals sign after it."""
    return LABEL_AND_SIGN.match(text, start, end) or VERTEX_CALLED_P.match(text, start, end)


def _parse_content(text: str, start: int, end: int) -> Item:
    """Parse the content of a line into an item (see `syntax.py`).

    An item is a number, a `Word`, or a `Group` of items. The content "3" gives a single word.
    The content "3 12" gives a group whose `bracket` is empty.
    """
    if ambiguous := re.fullmatch(TWO_NUMBERS_OR_ONE, text[start:end]):
        raise TreeError(
            start + ambiguous.start(1),
            f"{excerpt(ambiguous[1])} could be one number or two.\n"
            "Write a decimal with a point, and put a space between leaves.",
        )
    row = parse(text, start, end)
    for before, item in pairwise(row.items):
        if is_number(text_of(before)) and _is_number_in_round_brackets(item):
            raise TreeError(
                start,
                f"the number in brackets after {text_of(before)} may be a probability or a child.\n"
                "Write a probability as (0.25) or (25%). Write a child without the brackets.",
            )
    # We return the whole group for the content "left: 3" too. That content is only one item, but
    # its key "left" is stored in the group.
    if len(row.items) != 1 or row.keys:
        return row
    return row.items[0]


def _is_number_in_round_brackets(item: Item) -> bool:
    if not isinstance(item, Group) or item.bracket != "(" or item.function:
        return False
    return len(item.items) == 1 and is_number(text_of(item.items[0]))


# Lines of children.


def is_lines_of_children(text: str, start: int) -> bool:
    """Return whether a text starts with an entry such as `A: B C`, with nothing indented below."""
    lines = _lines_from(text, start)
    first, second = next(lines), next(lines, None)
    found = _match_label_and_sign(first.text, 0, len(first.text))
    if not found:
        return False
    has_nothing_after_label = found.end() == len(first.text)
    if has_nothing_after_label:  # A line such as "A:" is the root of an outline.
        return False
    if second is not None:
        return len(second.indent) <= len(first.indent)
    # The text is a single line. "A: B C; B: 3" and "A -> B" are lines of children. Any other line,
    # such as "A: 3 12", is read as an outline that has only a root line.
    has_second_entry = re.search(SECOND_ENTRY, first.text) is not None
    return has_second_entry or found["sign"] in ARROWS


def read_lines_of_children(text: str, start: int, reader: NestedReader) -> WrittenVertex:
    """Read entries such as `A: B C`, `B = 3` and `A -> B`, and return the root."""
    graph = Graph(reader)
    for entry in ENTRY.finditer(text, start):
        found = _match_label_and_sign(text, entry.start(), entry.end())
        if not found:
            raise TreeError(
                entry.start(),
                f"{excerpt(entry[0])} does not give a vertex's children or its payoff.\n"
                "Write each line as `A: B C` or `B: 3`. Code that builds a tree is not run.",
            )
        label = Word(found["label"].strip("'\" "), entry.start())
        content = _parse_content(text, found.end(), entry.end())
        graph.add_entry(label, content, is_edge=found["sign"] in ARROWS)
    return graph.to_tree()


# Outlines.


def read_outline(text: str, start: int, reader: NestedReader) -> WrittenVertex:
    """Read an outline, in which each child is indented under its parent, and return the root."""
    ancestors: list[Ancestor] = []  # This is the path from the root to the latest line.
    parents = []
    # We look at each line together with the next one, so we add a dummy line after the last.
    end_of_text = Line("", 0, "")
    for line, next_line in pairwise(chain(_lines_from(text, start), [end_of_text])):
        vertex = WrittenVertex(line.place)
        if ancestors:
            _pop_to_parent(ancestors, line)
            ancestors[-1].vertex.children.append(vertex)
        ancestors.append(Ancestor(line.indent, vertex))

        if _is_deeper(next_line.indent, line.indent):
            _read_parent_line(vertex, line)
            parents.append(vertex)
        else:
            _read_childless_line(vertex, line, text, reader)

    for parent in parents:
        children = [child for child in parent.children if isinstance(child, WrittenVertex)]
        reject_repeated_names([Word(child.label, child.place) for child in children if child.label])
    return ancestors[0].vertex


def _is_deeper(indent: str, other: str) -> bool:
    """Return whether one indentation is deeper than another, whatever the width of a tab is."""
    if len(indent) <= len(other):
        return False
    # In a list that is indented with tabs, `margins.py` has replaced each bullet by spaces. So a
    # parent's indent may be "\t  " and its child's "\t\t  ", which begins differently.
    return indent.startswith(other) or indent.count("\t") > other.count("\t")


def _pop_to_parent(ancestors: list[Ancestor], line: Line) -> None:
    """Remove vertices from the end of the path until the last one is the parent of the line."""
    if _is_deeper(line.indent, ancestors[-1].indent):
        return
    root = ancestors[0].vertex
    while ancestors and ancestors[-1].indent != line.indent:
        ancestors.pop()
    if not ancestors:
        raise TreeError(
            line.place,
            f"{excerpt(line.text)} lines up with no line above it.\n"
            "Indent siblings in the same way, with tabs or with spaces.",
        )
    ancestors.pop()  # This is the line's previous sibling.
    if not ancestors:
        beside_first_root = f", beside {excerpt(root.label)}" if root.label else ""
        raise TreeError(
            line.place,
            f"{excerpt(line.text)} is a second root{beside_first_root}.\n"
            "Indent every other line under one root.",
        )


def _read_parent_line(vertex: WrittenVertex, line: Line) -> None:
    """Read an outline's line that has children under it.

    The line holds a label. It may also hold an estimate of the vertex's value, as `B: 11` does.
    """
    found = LABEL_AND_SIGN.match(line.text)
    if found and names_the_turn(found["label"]):
        # "Player: 2" says who moves. Its 2 is not an estimate, so the whole line is the label.
        found = None
    rest = line.text[found.end() :].strip() if found else ""
    if found and (not rest or is_number(rest)):
        set_label(vertex, found["label"])
        if rest:
            vertex.number = read_number(rest, line.place)
        return

    first_word_of_rest = re.split(r"[\s,]", rest.lstrip("[("))[0]
    if is_number(first_word_of_rest):
        # The line lists leaves, as "B: 3 12" or "B: [3, 12]" does.
        raise TreeError(
            line.place,
            f"{excerpt(line.text)} has children on its line and under it.\n"
            "Put all of its children in one of those two places.",
        )
    set_label(vertex, line.text)
    if is_number(line.text):
        vertex.number = read_number(line.text, line.place)


def _read_childless_line(
    vertex: WrittenVertex, line: Line, text: str, reader: NestedReader
) -> None:
    """Read a line with nothing under it: a leaf, or a vertex and its children as in `B: 3 12`."""
    written = line.text.removesuffix(":")
    end = line.place + len(written)
    found = _match_label_and_sign(written, 0, len(written))
    if found:
        set_label(vertex, found["label"])
        rest = written[found.end() :].strip()
        if is_number(rest):
            vertex.number = read_number(rest, line.place)
        else:
            _read_content(vertex, _parse_content(text, line.place + found.end(), end), reader)
        return

    # The line has no sign, so it may be just a payoff, perhaps with details as in "12 (0.25)".
    # `read_label` separates those details from the main text, which it calls the name.
    parts = read_label(written)
    main_text = parts.name
    # If the line is only "0.25", nothing is left without the probability. So 0.25 is the payoff.
    payoff = parts.name_without_probability or main_text
    is_the_unknown = payoff == reader.leaf_options.unknown  # For example x, with `--unknown x`.
    if is_number(payoff) or is_the_unknown:
        reader.read(vertex, Word(written, line.place))
    elif re.match(STARTS_WITH_CONTENT, main_text):
        content = _parse_content(text, line.place, end)
        if isinstance(content, Group) and not content.bracket:
            raise TreeError(
                line.place,
                f"{excerpt(written)} is not one leaf.\n"
                "To list several leaves on one line, start with their parent's name: `B: 3 12`.",
            )
        _read_content(vertex, content, reader)
    else:
        set_label(vertex, written)  # `games/written/` reports that this vertex has no payoff.


def _read_content(vertex: WrittenVertex, content: Item, reader: NestedReader) -> None:
    """Read a payoff, a bracket, or a row of children that has no brackets."""
    # A tuple such as (4, 7) is a leaf with a payoff for each player, so it needs --players.
    if (
        isinstance(content, Group)
        and is_tuple_of_numbers(content)
        and not reader.leaf_options.players
    ):
        raise several_payoffs_error(content)
    if isinstance(content, Group) and not content.bracket:
        reader.read_children(vertex, content)
    else:
        reader.read(vertex, content)
