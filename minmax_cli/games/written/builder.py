"""Turn a parsed tree, such as `[[3, 12], [2, 4]]`, into a `WrittenTree` that can be searched.

The parser makes a `WrittenVertex` record for each vertex, and `reader.py` passes the records to
`build`. The records hold only what the user's text says, so this step applies the defaults.
`players.py` decides who moves at each vertex. `probabilities.py` decides how likely each child of a
chance vertex is.

In this file, `record` is a `WrittenVertex`, and `vertex` is the number of a vertex in the new tree.

With --branching, the user gives only a row of leaves. `tree_from_flat_row` groups them into a tree.
"""

from collections.abc import Sequence
from math import prod
from typing import cast

from minmax_cli.errors import InputError
from minmax_cli.game import MAX, MIN, Player, Value
from minmax_cli.games.written.players import PlayerAssigner, player_name
from minmax_cli.games.written.probabilities import (
    label_is_only_a_probability,
    read_probabilities,
)
from minmax_cli.games.written.rules import ROOT, WrittenTree
from minmax_cli.games.written.variants import MultiplayerTree
from minmax_cli.reading.tree.vertex import (
    MAX_LEVELS,
    MAX_VERTICES,
    TOO_DEEP,
    TOO_LARGE,
    TreeError,
    WrittenVertex,
)
from minmax_cli.text import count, excerpt

MAX_OPTION_LENGTH_SHOWN = 40


def build(tree: WrittenTree, root: WrittenVertex, turns: Sequence[Player] | None) -> None:
    """Fill an empty tree from the records below `root`. The records are emptied as they are used.

    `turns` gives the player on each level, and repeats if the tree has more levels. It comes from
    --turn, or from a comment in the user's text. It is None if the user did not say who moves.
    """
    if turns:
        if root.children and root.player is not None and root.player != turns[0]:
            raise InputError(
                f"The tree says that {player_name(root.player)} moves at the root, but --turn or "
                f"a comment says {player_name(turns[0])}.\nRemove the one that is wrong."
            )
        tree.default_players = turns
    elif root.player == MIN:
        tree.default_players = MIN, MAX

    assigner = PlayerAssigner(tree, turn_is_given=turns is not None)
    _add_vertex(tree, ROOT, root, assigner)
    assigner.check()
    tree.finish()


def _add_vertex(
    tree: WrittenTree, vertex: int, record: WrittenVertex, assigner: PlayerAssigner
) -> None:
    """Copy a record, and all the records below it, into the tree at `vertex`."""
    if record.label:
        tree.labels[vertex] = record.label
    if not record.children:
        if record.number is None:
            raise _no_payoff_error(record)
        tree.set_payoff(vertex, record.number)
        return
    if tree.levels[vertex] == MAX_LEVELS:
        raise TreeError(record.place, TOO_DEEP)
    if tree.size + len(record.children) > MAX_VERTICES:
        raise InputError(TOO_LARGE)
    if record.number is not None:
        # A number on a vertex that has children is an estimate, for a search that stops there.
        tree.set_estimate(vertex, record.number)

    # A child is either a record or, if it is a leaf with no label, just its payoff.
    child_records = [child for child in record.children if isinstance(child, WrittenVertex)]
    assigner.assign(vertex, record, child_records)
    probabilities = read_probabilities(tree, vertex, record, child_records)

    # Detach the children, so that each record is freed once it is copied. A huge tree then never
    # has to be in memory twice.
    children, record.children = record.children, []
    # Children that are all plain numbers are added in one quick step. A `MultiplayerTree` skips
    # this step, because a plain number is an error there, and `set_payoff` must report that error.
    if not child_records and not isinstance(tree, MultiplayerTree):
        tree.add_children(vertex, cast("list[Value]", children))
        return

    # Add the children with a payoff of 0, and then fill in each one.
    child_vertices = tree.add_children(vertex, [0] * len(children))
    for index, (child_vertex, child) in enumerate(zip(child_vertices, children, strict=True)):
        if not isinstance(child, WrittenVertex):
            tree.set_payoff(child_vertex, child)
            continue
        _add_vertex(tree, child_vertex, child, assigner)
        if probabilities:
            tree.probabilities[child_vertex] = probabilities[index]
            if label_is_only_a_probability(child):
                # `_add_vertex` stored text such as "0.25" as a label, and perhaps as an estimate.
                # The text has turned out to be a probability, so remove both entries.
                del tree.labels[child_vertex]
                tree.estimates.pop(child_vertex, None)


def _no_payoff_error(record: WrittenVertex) -> TreeError:
    name = excerpt(record.label) if record.label else "a vertex"
    return TreeError(
        record.place,
        f"{name} has neither children nor a payoff.\n"
        "Give it children, or a payoff as in `D: 4`. Or remove it.",
    )


def tree_from_flat_row(
    leaves: Sequence[WrittenVertex | Value], branching: Sequence[int]
) -> WrittenVertex:
    """Group a flat row of leaves into a tree, and return its root.

    `branching` is the number of children of a vertex on each level. A single number is repeated
    for as many levels as the row needs. So 8 leaves with the branching [2] are grouped as 2, 2, 2.
    """
    per_level = list(branching)
    while len(branching) == 1 and prod(per_level) < len(leaves):
        per_level += branching
    if prod(per_level) != len(leaves):
        raise _wrong_leaf_count_error(len(leaves), branching, per_level)

    # Build the tree from the bottom up, one level at a time.
    level = list(leaves)
    for size in reversed(per_level):
        level = [WrittenVertex(children=level[i : i + size]) for i in range(0, len(level), size)]
    root = level[0]
    assert isinstance(root, WrittenVertex)
    return root


def _wrong_leaf_count_error(
    leaf_count: int, branching: Sequence[int], per_level: list[int]
) -> InputError:
    was_repeated = len(per_level) > len(branching)
    if was_repeated:
        # Name the two nearest sizes. For 6 leaves and --branching 2, those sizes are "4 or 8".
        expected = f"{prod(per_level[:-1]):,} or {prod(per_level):,}"
    elif prod(per_level) < MAX_VERTICES:
        expected = f"{prod(per_level):,}"
    else:
        expected = "too many"
    option = ",".join(map(str, branching))[:MAX_OPTION_LENGTH_SHOWN]
    return InputError(
        f"The row has {count(leaf_count, 'leaf', 'leaves')}, but a tree with --branching "
        f"{option} has {expected}.\n"
        "Check the row, or give each level's number, as in --branching 3,2,2."
    )
