"""Number the vertices of a tree, so that its pictures and the page's scripts can refer to them.

A page shows several versions of one tree: blank, solved, and after each step of a search. Each
version has its own `Vertex` objects, but a vertex has the same number in every version. The root is
0, and the numbers go level by level, from left to right.
"""

from collections.abc import Iterator

from minmax_cli.engine.steps import Path
from minmax_cli.tree.annotation import Tree, Vertex

ROOT = 0
NO_PARENT = -1


class Numbering:
    """The shape of a tree. Each list is indexed by the number of a vertex."""

    def __init__(self, tree: Tree) -> None:
        #: The vertices of the tree that was numbered.
        self.vertices: list[Vertex] = [tree.root]
        #: The moves that lead from the root to each vertex.
        self.paths: list[Path] = [()]
        self.parents = [NO_PARENT]
        self.children: list[range] = []
        # The list of vertices grows while the loop reads it, like a queue.
        for number, vertex in enumerate(self.vertices):
            first_child = len(self.vertices)
            for child in tree.children(vertex):
                self.vertices.append(child)
                self.paths.append((*self.paths[number], child.move))
                self.parents.append(number)
            self.children.append(range(first_child, len(self.vertices)))
        self.number_by_path = {path: number for number, path in enumerate(self.paths)}

    def __len__(self) -> int:
        return len(self.vertices)

    def subtree_children_first(self, number: int) -> Iterator[int]:
        """Yield a vertex and all of its descendants. Each vertex comes after its children."""
        for child in self.children[number]:
            yield from self.subtree_children_first(child)
        yield number

    def edges_to_root(self, number: int) -> Iterator[int]:
        """Yield the edges from a vertex up to the root. An edge has its lower vertex's number."""
        while number != ROOT:
            yield number
            number = self.parents[number]
