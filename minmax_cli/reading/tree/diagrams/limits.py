"""Limits on the size of a Mermaid or DOT diagram, so that reading one is never very slow.

Each check raises a `TreeError` if its limit is exceeded. `place` is the index of the character in
the diagram's text at which the error points.
"""

from minmax_cli.reading.tree.vertex import TreeError
from minmax_cli.text import excerpt

# In Mermaid, `A & B --> C & D` joins every vertex on the left to every vertex on the right, so a
# short text could make millions of edges. We call such edges *extra*, because the text does not
# spell them out one by one, and we limit their number.
MAX_EXTRA_EDGES = 20_000
# How deeply subgraphs may be nested inside each other.
MAX_SUBGRAPH_DEPTH = 50
# One label or title can apply to many vertices, and is read again for each. A very long one would
# therefore be slow to read.
MAX_TEXT_LENGTH = 1000


class EdgeCounter:
    """Enforces `MAX_EXTRA_EDGES`. A parser counts its edges here before it creates them."""

    def __init__(self) -> None:
        self._extra_edges = 0

    def add(self, parent_count: int, child_count: int, place: int) -> None:
        """Count the edges that join each of some parents to each of some children.

        One parent needs no limit, because the text must then list a child for each edge.
        """
        if parent_count > 1:
            self.add_extra_edges(parent_count * child_count, place)

    def add_extra_edges(self, edge_count: int, place: int) -> None:
        """Count edges that the text does not spell out one by one, and enforce the limit.

        The DOT parser also calls this directly, for an arrow to or from a named subgraph.
        """
        self._extra_edges += edge_count
        if self._extra_edges > MAX_EXTRA_EDGES:
            raise TreeError(
                place,
                f"joining lists of vertices makes more than {MAX_EXTRA_EDGES:,} edges, "
                "which is the limit.\nIn a tree, each vertex has one parent. Check these lists.",
            )


def check_subgraph_depth(depth: int, place: int) -> None:
    if depth > MAX_SUBGRAPH_DEPTH:
        message = f"subgraphs are nested more than {MAX_SUBGRAPH_DEPTH} deep.\nRemove some of them."
        raise TreeError(place, message)


def check_text_length(text: str, place: int) -> None:
    if len(text) > MAX_TEXT_LENGTH:
        message = f"{excerpt(text)} is too long.\nUse up to {MAX_TEXT_LENGTH:,} characters."
        raise TreeError(place, message)
