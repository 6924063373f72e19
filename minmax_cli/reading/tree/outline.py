"""Read a tree that is written as an *outline*, in which each child is indented under its parent.

    A
      B (min): 3 12
      C
        2
        4

Each line is one vertex. A line may also list the vertex's children itself, as B's line does.
`lines.py` splits such a line into three parts:

    B (min)    the *label*: the vertex's name, and any *details* such as a player or a probability
    :          the *sign*, which may also be an arrow or "="
    3 12       the *content*, which is the vertex's payoff or its children

`forms.py` calls `read_outline` with the whole text, and the index `start` at which the tree begins.
A `NestedReader` turns the content of each line into a payoff or into children.
"""

import re
from itertools import chain, pairwise
from typing import NamedTuple

from minmax_cli.reading.tree.items import Group, Item, Word
from minmax_cli.reading.tree.labels import read_label
from minmax_cli.reading.tree.lines import (
    LABEL_AND_SIGN,
    Line,
    lines_from,
    match_label_and_sign,
    parse_content,
)
from minmax_cli.reading.tree.nested import NestedReader
from minmax_cli.reading.tree.nested_checks import (
    is_tuple_of_numbers,
    reject_repeated_names,
    several_payoffs_error,
)
from minmax_cli.reading.tree.numbers import is_number, read_number
from minmax_cli.reading.tree.storing import set_label
from minmax_cli.reading.tree.vertex import TreeError, WrittenVertex
from minmax_cli.reading.words import names_the_turn
from minmax_cli.text import excerpt

# The start of a payoff or of some children: "-3", "[3, 5]", "min(3, 5)".
START_OF_NUMBER_OR_BRACKET = r"[-+−–.\d(\[{]"
FUNCTION_CALL = r"\w+ ?\(.*\)$"
STARTS_WITH_CONTENT = f"{START_OF_NUMBER_OR_BRACKET}|{FUNCTION_CALL}"


class Ancestor(NamedTuple):
    """A vertex of an outline that may still get more children."""

    indent: str
    vertex: WrittenVertex


def read_outline(text: str, start: int, reader: NestedReader) -> WrittenVertex:
    """Read an outline, and return its root."""
    ancestors: list[Ancestor] = []  # This is the path from the root to the latest line.
    parents = []
    # We look at each line together with the next one, so we add a dummy line after the last.
    end_of_text = Line("", 0, "")
    for line, next_line in pairwise(chain(lines_from(text, start), [end_of_text])):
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
    if indent.startswith(other):
        return True
    # An outline may have tabs and then a bullet, which an earlier step has replaced by spaces.
    # A parent's "\t* " has become "\t  ", and its child's "\t\t* " has become "\t\t  ".
    # The test above fails for those two indentations, so we also compare the numbers of tabs.
    return indent.count("\t") > other.count("\t")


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
    found = match_label_and_sign(written, 0, len(written))
    if found:
        set_label(vertex, found["label"])
        rest = written[found.end() :].strip()
        if is_number(rest):
            vertex.number = read_number(rest, line.place)
        else:
            _read_content(vertex, parse_content(text, line.place + found.end(), end), reader)
        return

    # The line has no sign.
    if _is_payoff(written, reader):
        reader.read(vertex, Word(written, line.place))
    elif _starts_with_content(written):
        content = parse_content(text, line.place, end)
        if isinstance(content, Group) and not content.bracket:
            raise TreeError(
                line.place,
                f"{excerpt(written)} is not one leaf.\n"
                "To list several leaves on one line, start with their parent's name: `B: 3 12`.",
            )
        _read_content(vertex, content, reader)
    else:
        set_label(vertex, written)  # A later check reports that this vertex has no payoff.


def _is_payoff(written: str, reader: NestedReader) -> bool:
    """Return whether a line is one payoff, perhaps with details as in "12 (min)" or "12 (0.25)"."""
    # "12 (0.25)" has the same form as the label "D (0.25)", so we read the line as a label:
    #
    #     written       name          name_without_probability    payoff
    #     "12 (min)"    "12"          "12"                        "12"
    #     "12 (0.25)"   "12 (0.25)"   "12"                        "12"
    #     "0.25"        "0.25"        ""                          "0.25"
    label = read_label(written)
    payoff = label.name_without_probability or label.name
    # The option `--unknown x` lets the user write x in place of a payoff.
    return is_number(payoff) or payoff == reader.leaf_options.unknown


def _starts_with_content(written: str) -> bool:
    """Return whether a line starts like "3 12", "[3, 12]" or "min(3, 12)", and not with a name."""
    without_details = read_label(written).name  # This turns "B (min)" into "B".
    return re.match(STARTS_WITH_CONTENT, without_details) is not None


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
