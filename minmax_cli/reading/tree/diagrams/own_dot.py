"""Read back a DOT file that `minmax tree --format dot` wrote.

`dot.py` hands such a file to `read_own_dot`. In other DOT files a shape never decides who moves.
Here it does, because we know what our own shapes mean.

But such a file is a picture, and it may leave facts out. For example, with `--show none` a leaf of
Nim shows its piles and not its payoff. So a file is accepted only if its root shows a value, and
computing the value from the leaves gives the same result.
"""

from minmax_cli.engine.values import back_up
from minmax_cli.errors import InputError
from minmax_cli.game import CHANCE, MAX, MIN, Value
from minmax_cli.reading.tree.diagrams.diagram import Diagram, diagram_to_tree
from minmax_cli.reading.tree.diagrams.dot_parser import DotGraph
from minmax_cli.reading.tree.nested import NestedReader
from minmax_cli.reading.tree.vertex import TreeError, Unknown, WrittenVertex

# The player that each shape means, in each of the two styles that minmax draws.
SQUARE_STYLE = {"box": MAX, "ellipse": MIN, "diamond": CHANCE}
TRIANGLE_STYLE = {"triangle": MAX, "invtriangle": MIN, "ellipse": CHANCE}

NOT_THE_WHOLE_TREE = (
    "This DOT file is a picture from minmax, and it does not show enough to be read back.\n"
    "To save a written tree and read it again, use `minmax tree --json`."
)


def is_own_dot(graph: DotGraph) -> bool:
    """Return whether a graph has the name, the tooltip and the root id that minmax writes."""
    return graph.top.name == "minmax" and "tooltip" in graph.top.attributes and "v0" in graph.nodes


def read_own_dot(diagram: Diagram, reader: NestedReader) -> WrittenVertex:
    """Return the root of the tree. Raise an error if the picture does not show all of the tree.

    `reader` reads the payoffs in the labels.
    """
    shapes = {vertex.shape for vertex in diagram.vertices.values()}
    has_triangles = "triangle" in shapes or "invtriangle" in shapes
    player_by_shape = TRIANGLE_STYLE if has_triangles else SQUARE_STYLE
    for vertex in diagram.vertices.values():
        vertex.player = player_by_shape.get(vertex.shape)

    try:
        root = diagram_to_tree(diagram, reader)
    except TreeError:
        raise InputError(NOT_THE_WHOLE_TREE) from None
    if _backed_up_value(root) != root.number:
        raise InputError(NOT_THE_WHOLE_TREE)
    return root


def _backed_up_value(vertex: WrittenVertex) -> Value:
    """Compute a vertex's value from the leaves. Raise an error if the picture lacks any fact."""
    if not vertex.children:
        # We need one plain number. A tuple has a payoff for each of several players, and `Unknown`
        # is a payoff that the user left open.
        if vertex.number is None or isinstance(vertex.number, tuple | Unknown):
            raise InputError(NOT_THE_WHOLE_TREE)
        return vertex.number

    # Every child in a diagram is a `WrittenVertex`. The test here is only for the type checker.
    children = [child for child in vertex.children if isinstance(child, WrittenVertex)]
    probabilities = [child.probability.value for child in children if child.probability]
    lacks_probabilities = vertex.player == CHANCE and len(probabilities) < len(children)
    if vertex.player is None or lacks_probabilities:
        raise InputError(NOT_THE_WHOLE_TREE)
    return back_up(vertex.player, [_backed_up_value(child) for child in children], probabilities)
