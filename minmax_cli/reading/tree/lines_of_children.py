"""Read a tree that is written as *lines of children*.

    A: B C
    B (min): 3 12
    C = 2

Each line is an *entry*, which gives the children or the payoff of one vertex. Several entries may
also share a line, with semicolons between them. An entry with an arrow, such as `A -> B`, adds
children to any that the vertex already has.

`lines.py` splits an entry at its *sign*, which is a colon, an arrow or "=". The *label* ("B (min)")
comes before the sign, and the *content* ("3 12") comes after it. A `Graph` then follows the names,
and links the vertices into a tree.

In this file, `text` is the whole input, and `start` is the index at which the tree begins.
"""

import re

from minmax_cli.reading.tree.graph import Graph
from minmax_cli.reading.tree.items import Word
from minmax_cli.reading.tree.lines import (
    SIGN,
    lines_from,
    match_label_and_sign,
    parse_content,
)
from minmax_cli.reading.tree.nested import NestedReader
from minmax_cli.reading.tree.vertex import TreeError, WrittenVertex
from minmax_cli.text import excerpt

# One entry, which ends at a line break or a semicolon.
ENTRY = re.compile(r"[^\s;][^\n;]*")
ARROWS = "->", "→"
# A semicolon with another entry after it: the "; B:" in "A: B C; B: 3".
SECOND_ENTRY = f";.*(?:{SIGN})"


def is_lines_of_children(text: str, start: int) -> bool:
    """Return whether a text starts with an entry such as `A: B C`, with nothing indented below."""
    lines = lines_from(text, start)
    first, second = next(lines), next(lines, None)
    found = match_label_and_sign(first.text, 0, len(first.text))
    if not found:
        return False
    has_nothing_after_label = found.end() == len(first.text)
    if has_nothing_after_label:
        # A line such as "A:" starts an *outline*, which has the children on indented lines below.
        return False
    if second is not None:
        return len(second.indent) <= len(first.indent)
    # The text is a single line. "A: B C; B: 3" and "A -> B" are lines of children. Any other line,
    # such as "A: 3 12", is read as an outline that has only a root line.
    has_second_entry = re.search(SECOND_ENTRY, first.text) is not None
    return has_second_entry or found["sign"] in ARROWS


def read_lines_of_children(text: str, start: int, reader: NestedReader) -> WrittenVertex:
    """Read entries such as `A: B C`, `B = 3` and `A -> B`, and return the root.

    `reader` reads the payoffs, and any part of an entry that is in brackets.
    """
    graph = Graph(reader)
    for entry in ENTRY.finditer(text, start):
        found = match_label_and_sign(text, entry.start(), entry.end())
        if not found:
            raise TreeError(
                entry.start(),
                f"{excerpt(entry[0])} does not give a vertex's children or its payoff.\n"
                "Write each line as `A: B C` or `B: 3`. Code that builds a tree is not run.",
            )
        label = Word(found["label"].strip("'\" "), entry.start())
        content = parse_content(text, found.end(), entry.end())
        graph.add_entry(label, content, is_edge=found["sign"] in ARROWS)
    return graph.to_tree()
