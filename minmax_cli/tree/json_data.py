"""Write a tree as JSON, for `tree --format json`.

The output has one vertex on each line, and is written while the tree is being walked, so a large
tree need not fit in memory. With most fields left out, it looks like this:

    {"root":
    {"move": null, "level": 0, "value": 3, "children": [
    {"move": "1", "level": 1, "value": 3, "children": []},
    {"move": "2", "level": 1, "value": 2, "children": []}]}}

If the user typed the tree, such as `max(3,2)`, its JSON can be given back to minmax as input.
"""

import json
from collections.abc import Iterator
from math import inf

from minmax_cli.engine.steps import Step
from minmax_cli.engine.values import as_fraction, as_number, as_number_or_tuple, for_json
from minmax_cli.game import CHANCE, Value
from minmax_cli.tree.annotation import SearchedTree, Tree, Vertex
from minmax_cli.tree.limits import require_at_most
from minmax_cli.tree.view import MAX_STEPS, Order, Show
from minmax_cli.ui.case_data import cases_as_data

Fields = dict[str, object]


def write_json(tree: Tree) -> Iterator[str]:
    """Yield the JSON of a tree in chunks."""
    # A tree's `partial_tree` holds the vertices that the user asked to see. Raise InputError if
    # there are too many of them.
    require_at_most(tree.partial_tree, tree.partial_tree.vertex_limit, "JSON")
    document_start = _start_of_object(_document_fields(tree), "root")
    yield f"{document_start}\n{_start_of_vertex(tree, tree.root, parent=None)}"

    # The stack holds each vertex whose JSON object is still open. With each vertex goes an iterator
    # over the children that remain to be written.
    stack = [(tree.root, _children_in_search_order(tree, tree.root))]
    # A comma goes before every child except the first.
    separator = ""
    while stack:
        parent, children = stack[-1]
        child = next(children, None)
        if child is None:
            stack.pop()
            yield "]}"
            separator = ","
        else:
            yield f"{separator}\n{_start_of_vertex(tree, child, parent)}"
            stack.append((child, _children_in_search_order(tree, child)))
            separator = ""
    yield "}\n"


def _children_in_search_order(tree: Tree, vertex: Vertex) -> Iterator[Vertex]:
    """Return the children in the order in which a search visits them.

    `tree.children` gives the order in which a picture draws the children. A search with --order
    reversed visits them in the opposite order.
    """
    children = tree.children(vertex)
    if tree.view.order is Order.GIVEN or not children:
        return iter(children)
    child_by_move = {child.move: child for child in children}
    # `partial_tree.searched` is the same tree, with its moves in the order of the search.
    moves_in_search_order = tree.partial_tree.searched.moves(vertex.node)
    return (child_by_move[move] for move in moves_in_search_order)


def _start_of_vertex(tree: Tree, vertex: Vertex, parent: Vertex | None) -> str:
    """Return the JSON of a vertex, up to the "[" that opens its list of children."""
    return _start_of_object(_vertex_fields(tree, vertex, parent), "children") + "["


def _start_of_object(fields: Fields, last_key: str) -> str:
    """Return the JSON of an object, and stop where the value of `last_key` would begin.

    >>> _start_of_object({"level": 0}, "children")
    '{"level": 0, "children": '
    """
    return json.dumps(fields | {last_key: None}).removesuffix("null}")


def _document_fields(tree: Tree) -> Fields:
    """Return the fields that describe the whole tree, which come before its root."""
    fields: Fields = {}
    if tree.view.heuristic:
        fields["estimated"] = True
    if isinstance(tree, SearchedTree):
        if tree.view.show is Show.STEPS:
            steps = tree.all_steps(MAX_STEPS, purpose="JSON")
            fields["steps"] = [_step_fields(tree, step) for step in steps]
        if tree.view.alpha_beta:
            fields["visited"] = tree.trace.visited
            fields["leaves_evaluated"] = tree.trace.leaves_evaluated
    # With `--unknown x`, a leaf may hold the variable x. A *case* is a range of x, with the root's
    # value in that range.
    if tree.cases:
        fields["cases"] = [case.json_fields() for case in cases_as_data(tree.notation, tree.cases)]
    return fields


def _vertex_fields(tree: Tree, vertex: Vertex, parent: Vertex | None) -> Fields:
    game, notation, state = tree.game, tree.notation, vertex.state
    fields = {
        "position": notation.position(state),
        **notation.vertex_fields(state),
        "move": notation.move(vertex.move) if parent else None,
        "level": vertex.level,
        "turn": None if game.is_leaf(state) else notation.mover(state),
        **_value_fields(None if vertex.pruned else vertex.value),
    }
    if parent and game.turn(parent.state) == CHANCE:
        fields["probability"] = as_number(game.probability(parent.state, vertex.move))
    if isinstance(tree, SearchedTree) and tree.view.alpha_beta:
        fields["pruned"] = vertex.pruned
        if steps := tree.steps_of(vertex):
            fields["bound"] = vertex.bound.value if vertex.bound else None
            # Give α and β twice: at the search's first step here, and at its last step here.
            fields |= _alpha_beta_fields(steps[0])
            fields |= _alpha_beta_fields(steps[-1], prefix="final_")
    return fields


def _step_fields(tree: Tree, step: Step) -> Fields:
    fields: Fields = {
        "kind": step.kind.value,
        "path": [tree.notation.move(move) for move in step.path],
    }
    if tree.view.alpha_beta:
        fields |= _alpha_beta_fields(step)
    return fields | _value_fields(step.value)


def _value_fields(value: Value | None) -> Fields:
    """Return the value as a number, and also as an exact fraction if the number is rounded."""
    # `as_number_or_tuple` usually gives one number. With --players, it gives a number for each
    # player.
    fields: Fields = {"value": for_json(as_number_or_tuple(value))}
    if fraction := as_fraction(value):
        fields["fraction"] = fraction
    return fields


def _alpha_beta_fields(step: Step, prefix: str = "") -> Fields:
    """Return α and β as fields. α is null while it is -∞, and β is null while it is +∞."""
    alpha = None if step.alpha == -inf else for_json(as_number(step.alpha))
    beta = None if step.beta == inf else for_json(as_number(step.beta))
    return {f"{prefix}alpha": alpha, f"{prefix}beta": beta}
