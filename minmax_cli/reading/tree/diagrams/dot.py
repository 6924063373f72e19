"""Decide what the attributes of a DOT graph mean, and read the graph as a tree.

DOT is the language of Graphviz: `digraph { A -> B; B [label="3", color=red] }`. `dot_parser.py`
parses the text, and `diagram.py` builds the tree. This file stands between them, and sorts each
attribute into one of three groups:

- Some attributes only affect the drawing, such as a colour or a size. They are skipped.
- Some hold text or a shape. They are passed on in a `Diagram`, to be used or checked.
- Any other attribute, such as `value=30`, could change the answer. The graph is then rejected.

Titles and comments are handed to a `SkippedText`. That object later checks them for words that
could change the answer, such as "Min moves first".

A *node* is anything that Graphviz places in the picture. Most nodes are vertices of the tree, but
some are only spacers or text in the margin.
"""

import re

from minmax_cli.reading.tree.diagrams.diagram import (
    Diagram,
    DiagramEdge,
    DiagramVertex,
    Subgraph,
    diagram_to_tree,
    label_lines,
)
from minmax_cli.reading.tree.diagrams.dot_parser import (
    Attributes,
    DotEdge,
    DotGraph,
    DotNode,
    DotParser,
)
from minmax_cli.reading.tree.diagrams.limits import check_text_length
from minmax_cli.reading.tree.diagrams.own_dot import is_own_dot, read_own_dot
from minmax_cli.reading.tree.nested import NestedReader
from minmax_cli.reading.tree.numbers import is_number
from minmax_cli.reading.tree.skipped import SkippedText
from minmax_cli.reading.tree.vertex import TreeError, WrittenVertex
from minmax_cli.text import excerpt

COLOURS = {"color", "bgcolor", "fillcolor", "pencolor", "colorscheme", "gradientangle"}
FONTS = {
    *["fontcolor", "fontname", "fontnames", "fontsize", "charset"],
    *["labelfontcolor", "labelfontname", "labelfontsize"],
}
SIZES = {
    *["width", "height", "fixedsize", "regular", "size", "ratio", "dpi", "resolution"],
    *["margin", "pad", "penwidth", "arrowsize"],
}
LINES = {"style", "arrowhead", "arrowtail", "splines", "headclip", "tailclip", "decorate"}
LAYOUT = {
    *["layout", "rank", "rankdir", "ranksep", "nodesep", "newrank", "ordering", "group", "center"],
    *["constraint", "minlen", "len", "overlap", "sep", "compound", "concentrate", "outputorder"],
    *["headport", "tailport", "samehead", "sametail", "rotate", "landscape", "forcelabels"],
    *["labelloc", "labeljust", "labelangle", "labeldistance", "labelfloat", "nojustify"],
    # Graphviz adds these coordinates when it lays a graph out.
    *["pos", "bb", "lp", "xlp", "head_lp", "tail_lp", "lwidth", "lheight"],
}
VISUAL_ATTRIBUTES = COLOURS | FONTS | SIZES | LINES | LAYOUT

# The attributes that we read. A remark is text that is not drawn, but may still name a player.
REMARK_ATTRIBUTES = "tooltip", "comment", "id"
TITLE_ATTRIBUTES = "label", "class", *REMARK_ATTRIBUTES
EDGE_LABEL_ATTRIBUTES = "label", "xlabel", "taillabel", "headlabel", "class", *REMARK_ATTRIBUTES
NODE_ATTRIBUTES = {"label", "xlabel", "shape", "peripheries", "class", *REMARK_ATTRIBUTES}
EDGE_ATTRIBUTES = {"dir", "weight", *EDGE_LABEL_ATTRIBUTES}
GRAPH_ATTRIBUTES = set(TITLE_ATTRIBUTES)
DEFAULT_SHAPE = "ellipse"
TEXT_ONLY_SHAPES = "plaintext", "plain", "none"


def read_dot(text: str, reader: NestedReader) -> WrittenVertex:
    """Read the text of a DOT graph, and return the root of its tree.

    `reader` reads the payoffs in the labels, and `reader.skipped` collects the unused text.
    """
    graph = DotParser(text).parse()
    _check_attributes(graph)
    edges = [edge for edge in graph.edges if not _is_invisible(edge.attributes)]
    layout_nodes = _find_layout_nodes(graph, edges)

    diagram = Diagram()
    for node_id, node in graph.nodes.items():
        if node_id not in layout_nodes:
            diagram.vertices[node_id] = _to_vertex(node_id, node)
    # Graphviz calls the start of an edge its tail, and the end its head.
    diagram.edges = [DiagramEdge(edge.tail, edge.head, _edge_labels(edge)) for edge in edges]

    if is_own_dot(graph):  # `minmax tree --format dot` wrote this graph.
        return read_own_dot(diagram, reader)
    _collect_graph_titles(graph, reader.skipped)
    _collect_subgraph_titles(graph, layout_nodes, diagram, reader.skipped)
    _collect_comments(graph, reader.skipped)
    return diagram_to_tree(diagram, reader)


def _check_attributes(graph: DotGraph) -> None:
    """Reject any attribute that is neither purely visual nor used."""
    # `graph.top` is the whole graph, which has attributes just as a subgraph does.
    for subgraph in graph.top, *graph.subgraphs:
        _reject_unknown_attributes(subgraph.attributes, GRAPH_ATTRIBUTES)
    for node in graph.nodes.values():
        _reject_unknown_attributes(node.attributes, NODE_ATTRIBUTES)
    for edge in graph.edges:
        _reject_unknown_attributes(edge.attributes, EDGE_ATTRIBUTES)
        direction = edge.attributes.get("dir")
        if direction and direction.text == "back":
            raise TreeError(
                direction.place,
                "'dir=back' reverses an edge, so either end may be the parent.\n"
                "Remove it, and write each edge as parent -> child.",
            )


def _reject_unknown_attributes(attributes: Attributes, names_we_read: set[str]) -> None:
    for name, value in attributes.items():
        # Graphviz treats an empty value as if the attribute were not set.
        if value.text and name not in VISUAL_ATTRIBUTES and name not in names_we_read:
            raise TreeError(
                value.place,
                f"the attribute {excerpt(f'{name}={value.text}')} is not supported, and it may "
                "change the answer.\nPut a payoff, a player or a probability in a label, as in "
                'label="3". Then remove the attribute.',
            )


def _attribute_value(attributes: Attributes, name: str) -> str:
    """Return the value of an attribute, or "" if it is not set. Reject a value in HTML."""
    value = attributes.get(name)
    if value is None:
        return ""
    if value.kind == "html":
        message = 'a label in HTML is not supported.\nWrite it as text, as in label="D: 4".'
        raise TreeError(value.place, message)
    check_text_length(value.text, value.place)
    return value.text


def _is_invisible(attributes: Attributes) -> bool:
    return "invis" in _attribute_value(attributes, "style")


def _find_layout_nodes(graph: DotGraph, visible_edges: list[DotEdge]) -> set[str]:
    """Find the nodes that are in the picture but not in the tree.

    These are invisible spacers, and text in the margin such as "Max" beside a level.
    """
    in_tree = {node_id for edge in visible_edges for node_id in (edge.tail, edge.head)}
    layout_nodes = set()
    for node_id, node in graph.nodes.items():
        if node_id in in_tree:
            continue
        is_text = _attribute_value(node.attributes, "shape") in TEXT_ONLY_SHAPES
        may_be_a_leaf = is_number(_label_as_written(node_id, node).strip())
        if _is_invisible(node.attributes) or (is_text and not may_be_a_leaf):
            layout_nodes.add(node_id)
    return layout_nodes


def _label_as_written(node_id: str, node: DotNode) -> str:
    """Return a node's label, even if it is in HTML. In a label, \\N stands for the node's id."""
    label = node.attributes.get("label")
    return node_id if label is None else label.text.replace("\\N", node_id)


def _to_vertex(node_id: str, node: DotNode) -> DiagramVertex:
    attributes = node.attributes
    vertex = DiagramVertex(node.place)
    # The label \N is Graphviz's default, and means the same as having no label.
    if "label" in attributes and _attribute_value(attributes, "label") != "\\N":
        vertex.label = _label_as_written(node_id, node)
    vertex.side_label = _attribute_value(attributes, "xlabel")
    vertex.shape = _attribute_value(attributes, "shape").lower() or DEFAULT_SHAPE
    vertex.classes = _attribute_value(attributes, "class").split()
    has_several_outlines = _attribute_value(attributes, "peripheries") not in ("", "0", "1")
    # Such a node looks different, and a different shape may stand for a different player.
    if has_several_outlines:
        vertex.shape = f"double {vertex.shape}"
    vertex.remarks = _attribute_values(attributes, REMARK_ATTRIBUTES)
    return vertex


def _attribute_values(attributes: Attributes, names: tuple[str, ...]) -> list[str]:
    """Return the value of each named attribute that is set."""
    values = [_attribute_value(attributes, name) for name in names if name in attributes]
    return [value for value in values if value]


def _edge_labels(edge: DotEdge) -> list[str]:
    labels = _attribute_values(edge.attributes, EDGE_LABEL_ATTRIBUTES)
    # Graphviz uses a weight only for the layout, but the user may mean it as a probability. So it
    # is passed on as a label, where it cannot be silently ignored.
    if weight := _attribute_value(edge.attributes, "weight"):
        labels.append(f"weight={weight}")
    return labels


def _collect_graph_titles(graph: DotGraph, skipped: SkippedText) -> None:
    """Add the name and the titles of the whole graph to `skipped`, to be checked for players."""
    # `add_title` puts a text in `skipped.captions`, and also tells the user that the text was
    # skipped. A name such as "G" is not worth that message, so we add the name directly.
    skipped.captions.append(graph.top.name)
    for title in _attribute_values(graph.top.attributes, TITLE_ATTRIBUTES):
        skipped.add_title(_on_one_line(title))


def _collect_subgraph_titles(
    graph: DotGraph, layout_nodes: set[str], diagram: Diagram, skipped: SkippedText
) -> None:
    """Collect the subgraphs' titles and the text in the margin, to be checked for players.

    Text about a group of vertices is added to `diagram.subgraphs`. The rest goes to `skipped`.
    """
    margin_texts = {
        node_id: _on_one_line(_label_as_written(node_id, graph.nodes[node_id]))
        for node_id in layout_nodes
        if not _is_invisible(graph.nodes[node_id].attributes)
    }
    unattached = set(margin_texts)  # These are the texts that belong to no subgraph so far.
    for subgraph in graph.subgraphs:
        titles = _attribute_values(subgraph.attributes, TITLE_ATTRIBUTES)
        # A name such as "cluster_min_1" may say who moves, so its "min" counts as a title.
        word_in_name = subgraph.name.removeprefix("cluster").strip("_ 0123456789")
        titles = [word_in_name, *titles]
        # A subgraph is often one row of the picture, as in {rank=same; Max; B; C}. If it has just
        # one margin text, that text is a title for the vertices in the row.
        in_this_row = subgraph.node_ids & margin_texts.keys()
        if len(in_this_row) == 1 and len(subgraph.node_ids) > 1:
            (text_id,) = in_this_row
            titles.append(margin_texts[text_id])
            unattached -= in_this_row
        ids = list(subgraph.node_ids)
        diagram.subgraphs += [Subgraph(_on_one_line(title), ids) for title in titles if title]
    # We cannot tell which vertices the other texts are about, so they count as comments.
    for node_id in sorted(unattached):
        skipped.add_inner_comment(margin_texts[node_id])


def _on_one_line(label: str) -> str:
    return re.sub(r"\s+", " ", " ".join(label_lines(label)))


def _collect_comments(graph: DotGraph, skipped: SkippedText) -> None:
    """Add the comments to `skipped`.

    A comment above the first node is taken to be about the whole tree. Any later comment is an
    *inner* comment, which may be about any vertex.
    """
    first_node_place = min((node.place for node in graph.nodes.values()), default=0)
    for comment in graph.comments:
        if comment.place < first_node_place:
            skipped.add_comment_above(comment.text)
        else:
            skipped.add_inner_comment(comment.text)
