"""Turn the vertices and edges of a Mermaid or DOT diagram into a tree.

`mermaid.py` and `dot.py` each parse their language into a `Diagram`, and then call
`diagram_to_tree`.

A vertex in a diagram has an *id*, by which the edges refer to it, and may have a *label*, which is
the text that is drawn. In `B["D: 4"]` the id is "B" and the label is "D: 4". A vertex with no label
is drawn with its id, so in `A --> 3` the leaf is worth 3.

A *place* is the index of a character in the diagram's text. An error uses it to point at the fault.
"""

import html
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from minmax_cli.game import Player
from minmax_cli.reading.tree.diagrams.appearance import StyledVertex, apply_appearances
from minmax_cli.reading.tree.graph import Graph, ListedChild
from minmax_cli.reading.tree.hints import hint_in
from minmax_cli.reading.tree.items import Word
from minmax_cli.reading.tree.labels import read_label
from minmax_cli.reading.tree.nested import NestedReader
from minmax_cli.reading.tree.numbers import is_number, read_number
from minmax_cli.reading.tree.storing import apply_label, note_skipped_text, set_label
from minmax_cli.reading.tree.vertex import TreeError, WrittenVertex
from minmax_cli.reading.words import names_the_turn
from minmax_cli.text import excerpt

# A line break in a label: "<br>" in Mermaid, "\n" in DOT, or a real one.
MERMAID_LINE_BREAK = "(?i:<br ?/?>)"
DOT_LINE_BREAK = r"\\[nlr]"  # A backslash and then n, l or r.
LINE_BREAK = rf"{MERMAID_LINE_BREAK}|{DOT_LINE_BREAK}|\n"
# Markup that only changes the font: "<b>", "</i>", "**".
FONT_MARKUP = r"(?i)</?(?:b|i|u|em|strong|small)>|\*\*"
# A diagram of an alpha-beta search often has lines such as "α = 3" or "depth: 2" in a label. Their
# numbers are not payoffs.
SEARCH_NOTE = re.compile(r"(?i)(?:α|β|alpha|beta|depth|level|ply|id|index) *[:=].*")
# "P: 1" looks like a probability. But a leaf needs a payoff, so if this is a leaf's whole label,
# then P is the leaf's name and 1 is its payoff.
LEAF_CALLED_P = re.compile(r"[Pp] *[:=]")


@dataclass(slots=True)
class DiagramVertex:
    """A vertex as it is drawn, before its label is read."""

    place: int
    label: str | None = None
    #: Text that is drawn next to the vertex. It is read as further lines of the label.
    side_label: str = ""
    #: The name that DOT has for the shape, such as "box".
    shape: str = "box"
    #: The names of the styles that the vertex is drawn with, as in Mermaid's `A:::max`.
    classes: list[str] = field(default_factory=list)
    #: Other text about the vertex, such as a tooltip.
    remarks: list[str] = field(default_factory=list)
    #: The player who moves here, if the parser knows that without looking at the label.
    player: Player | None = None


class DiagramEdge(NamedTuple):
    """An edge between two ids. In DOT one edge can carry several labels."""

    parent: str
    child: str
    labels: Sequence[str] = ()


class Subgraph(NamedTuple):
    """A group of vertices with a title, such as "Min's level"."""

    title: str
    ids: Sequence[str]


@dataclass
class Diagram:
    """What a Mermaid or DOT text draws, in a form that is the same for both languages."""

    vertices: dict[str, DiagramVertex] = field(default_factory=dict)  # The keys are the ids.
    edges: list[DiagramEdge] = field(default_factory=list)
    subgraphs: list[Subgraph] = field(default_factory=list)


def syntax_error(text: str, place: int, expected: str, example: str) -> TreeError:
    """Make an error that quotes the rest of the line, from `place` on."""
    rest_of_line = text[place : place + 80].partition("\n")[0].strip()
    found = excerpt(rest_of_line) if rest_of_line else "the end of the line"
    return TreeError(place, f"expected {expected}, but found {found}.\n{example}")


def diagram_to_tree(diagram: Diagram, reader: NestedReader) -> WrittenVertex:
    """Read the labels of a diagram, and return the root of its tree.

    `reader` reads each payoff. We pass it the payoff as a `Word`, which is a text and its place.
    """
    graph = Graph(reader)
    parent_ids = {edge.parent for edge in diagram.edges}
    for vertex_id, drawn in diagram.vertices.items():
        vertex = graph.get_or_add_vertex(vertex_id, drawn.place)
        _read_vertex(vertex, vertex_id, drawn, reader, is_leaf=vertex_id not in parent_ids)

    for edge in diagram.edges:
        lines = [line for label in edge.labels for line in label_lines(label)]
        if lines and edge.child not in parent_ids:
            _check_edge_to_leaf(diagram, edge, lines)
        edge_labels = [Word(line) for line in lines]
        graph.add_child(edge.parent, ListedChild(Word(edge.child), edge.child, edge_labels))

    _store_subgraph_titles(diagram, graph, parent_ids, reader)

    styled_vertices = []
    for vertex_id, drawn in diagram.vertices.items():
        vertex, is_leaf = graph.vertices[vertex_id], vertex_id not in parent_ids
        styled_vertices.append(StyledVertex(vertex, drawn.shape, drawn.classes, is_leaf))
    apply_appearances(styled_vertices)
    return graph.to_tree()


def _store_subgraph_titles(
    diagram: Diagram, graph: Graph, parent_ids: set[str], reader: NestedReader
) -> None:
    """Store the title of each subgraph, because a title such as "Min's level" may say who moves.

    `note_skipped_text` stores what the title suggests on every vertex of the subgraph. Later,
    `games/written/` rejects the tree if the title disagrees with the player at one of them.
    """
    for title, ids in diagram.subgraphs:
        members = [vertex_id for vertex_id in ids if vertex_id in graph.vertices]
        has_only_leaves = parent_ids.isdisjoint(members)
        if has_only_leaves:
            # Nobody moves at a leaf, so the title is never compared with a player. But a title
            # such as "Min's choices" may say who moves above the leaves. So we treat the title as
            # if the user had written it as a comment in the diagram. All such comments are searched
            # for words about who moves.
            reader.skipped.add_inner_comment(title)
        for vertex_id in members:
            note_skipped_text(graph.vertices[vertex_id], title)


def label_lines(label: str) -> list[str]:
    """Split a label into its lines, as plain text. Empty lines are left out."""
    if label.isalnum():  # Most labels are one plain word or number.
        return [label]
    if not label:
        return []
    lines = re.split(LINE_BREAK, re.sub(FONT_MARKUP, "", label))
    plain_lines = [html.unescape(line).strip() for line in lines]
    return [line for line in plain_lines if line]


def _read_vertex(
    vertex: WrittenVertex, vertex_id: str, drawn: DiagramVertex, reader: NestedReader, is_leaf: bool
) -> None:
    """Fill in a vertex from its label. Each line is a name, a number, or both, as in "D: 4"."""
    vertex.player = drawn.player
    label = vertex_id if drawn.label is None else drawn.label
    lines = label_lines(label) + label_lines(drawn.side_label)
    if is_leaf and len(lines) == 1 and LEAF_CALLED_P.match(lines[0]):
        parts = [_split_at_last_separator(lines[0])]
    else:
        # The option `--unknown x` lets the user write x in place of a payoff.
        parts = [_split_name_and_number(line, reader.leaf_options.unknown) for line in lines]

    numbers = [number for _, number in parts if number]
    if len(numbers) > 1:
        shown = " ".join(lines)
        message = f"the label {excerpt(shown)} has two numbers.\nKeep only the payoff."
        raise TreeError(vertex.place, message)
    if numbers:
        reader.read(vertex, Word(numbers[0], vertex.place))  # This sets `vertex.number`.

    for name, _ in parts:
        if not name or SEARCH_NOTE.fullmatch(name):
            continue
        if vertex.label:
            # An earlier line gave the name. This line may still give a player or a probability.
            apply_label(vertex, read_label(name))
        else:
            set_label(vertex, name)  # This stores the name, and any player or probability in it.

    # With a label, the id is not drawn. But an id such as "min1" still suggests who moves.
    if drawn.label is not None:
        vertex.add_hint(hint_in(vertex_id))
    for remark in drawn.remarks:
        note_skipped_text(vertex, remark)
        # In `3 [tooltip="30"]`, the payoff may be the id 3 or the remark 30.
        if is_leaf and drawn.label is None and is_number(remark):
            raise _two_payoffs_error(vertex_id, drawn, remark)


def _split_name_and_number(line: str, unknown: str | None) -> tuple[str, str]:
    """Split "D: 4" into "D" and "4". A part that the line does not have is empty.

    The name of the unknown payoff, if there is one, counts as a number.
    """
    name, number = _split_at_last_separator(line)
    if not is_number(number) and number != unknown:
        return line, ""
    if not name:
        return "", number
    is_probability = read_label(line).explicit_probability and _may_be_probability(number)
    # The numbers in "p=0.25", "alpha = 3" and "player: 2" are not payoffs.
    if is_probability or SEARCH_NOTE.fullmatch(line) or names_the_turn(name):
        return line, ""
    return name, number


def _split_at_last_separator(line: str) -> tuple[str, str]:
    """Split a line at its last ":" or "=". If the line has neither, the first part is empty."""
    separator = max(line.rfind(":"), line.rfind("="))
    if separator == -1:
        return "", line.strip()
    return line[:separator].strip(), line[separator + 1 :].strip()


def _may_be_probability(number: str) -> bool:
    return is_number(number) and 0 < read_number(number) <= 1


def _check_edge_to_leaf(diagram: Diagram, edge: DiagramEdge, edge_lines: list[str]) -> None:
    """Reject an edge such as `0 -> 1 [label=30]`, which makes the leaf's payoff unclear.

    A leaf with no label is normally worth its id, which is 1 here. But the parent's id is a number
    too, so the ids might be just serial numbers. The payoff might then be the edge's 30.
    """
    leaf = diagram.vertices[edge.child]
    if leaf.label is not None or not is_number(edge.child) or not is_number(edge.parent):
        return
    for line in edge_lines:
        # A number between 0 and 1 is the edge's probability.
        if is_number(line) and not 0 < read_number(line, leaf.place) < 1:
            raise _two_payoffs_error(edge.child, leaf, line)


def _two_payoffs_error(leaf_id: str, leaf: DiagramVertex, number: str) -> TreeError:
    return TreeError(
        leaf.place,
        f"the leaf {excerpt(leaf_id)} has no label, so {excerpt(number)} may be its payoff.\n"
        "Give the leaf a label that holds its payoff.",
    )
