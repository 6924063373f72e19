"""The results as JSON."""

import json
from collections.abc import Iterator
from typing import Any

from minmax_cli.analysis.costs import Costs
from minmax_cli.analysis.limits import require_at_most
from minmax_cli.analysis.report import Analysis
from minmax_cli.analysis.shape import Tree, Vertex
from minmax_cli.search.census import RESULTS, Census


def value_json(analysis: Analysis) -> str:
    fields = dict(vars(analysis))
    if analysis.reachable is None:
        del fields["reachable"]
    if not analysis.played:
        del fields["played"]
    return json.dumps(fields, default=vars) + "\n"


def refusal_json(line_number: int, error: str) -> str:
    return json.dumps({"error": error, "line_number": line_number}) + "\n"


def stats_json(census: Census, costs: Costs | None) -> str:
    totals = "vertices", "positions", "positions_up_to_symmetry"
    fields: dict[str, Any] = {column: census.total(column) for column in totals}
    fields["games"] = {"total": census.games} | {column: census.total(column) for column in RESULTS}
    fields["levels"] = [level._asdict() for level in census.levels]
    if costs:
        fields["searches"] = costs
    return json.dumps(fields) + "\n"


def tree_json(tree: Tree) -> Iterator[str]:
    """One vertex a line, streamed."""
    require_at_most(tree, tree.limit, "JSON")
    top: dict[str, Any] = {"estimated": True} if tree.view.heuristic else {}
    if tree.trace:
        top |= {"visited": tree.trace.visited, "leaves_evaluated": tree.trace.leaves_evaluated}
    yield _opened(top, "root")
    families, comma = [iter([tree.root])], ""
    while families:
        if vertex := next(families[-1], None):
            yield f"{comma}\n{_opened(_fields(tree, vertex), 'children')}["
            families.append(iter(tree.children(vertex)))
            comma = ""
        else:
            families.pop()
            yield "]}" if families else "}\n"
            comma = ","


def _opened(fields: dict[str, Any], last_key: str) -> str:
    """An object's text, up to where the value of its last key goes."""
    return json.dumps(fields | {last_key: 0}).removesuffix("0}")


def _fields(tree: Tree, vertex: Vertex) -> dict[str, Any]:
    game, notation, state = tree.game, tree.notation, vertex.state
    fields = {
        "position": notation.position(state),
        **notation.vertex_fields(state),
        "move": notation.move(vertex.move) if vertex.level else None,
        "level": vertex.level,
        "turn": None if game.is_leaf(state) else notation.player(game.turn(state)),
        "value": vertex.value,
    }
    if tree.view.alpha_beta:
        fields["pruned"] = vertex.pruned
    if vertex.visit:
        fields["bound"] = vertex.visit.bound
    return fields
