"""From a text or some lists, and the options, to a written tree."""

from minmax_cli.core.family import Reader, Reading
from minmax_cli.core.options import Options
from minmax_cli.core.pasted import tidy, whereabouts
from minmax_cli.engine.endless import deepen_stack
from minmax_cli.engine.values import MAX, MIN, Player
from minmax_cli.errors import InputError
from minmax_cli.games.written.builder import build, in_shape
from minmax_cli.games.written.notation import TreeNotation
from minmax_cli.games.written.options import (
    read_bounds,
    read_branching,
    read_order,
    read_seed,
    read_turns,
    read_unknown,
    refuse_clashes,
)
from minmax_cli.games.written.random_leaves import random_tree
from minmax_cli.games.written.rules import ROOT, TreeOfSeveral, TreeWithUnknown, WrittenTree
from minmax_cli.reading.tree.forms import read_row, read_tree
from minmax_cli.reading.tree.vertex import LeafKind, TreeFault


def reader(options: Options) -> Reader:
    refuse_clashes(options)
    given_turns = None if "players" in options else read_turns(options["turn"])
    branching, bounds = read_branching(options["branching"]), read_bounds(options["bounds"])
    seed = None if options["random"] is None else read_seed(options["random"])
    leaves = LeafKind(options["players"], options["unknown"])

    def read(source: object, turn: Player | None) -> Reading:
        deepen_stack()
        if seed and source is not None:
            raise InputError("--random makes a tree in place of POSITION.\nLeave out one of them.")
        source = tidy(source or "") if source is None or isinstance(source, str) else source
        tree, turns = _empty_tree(options), (turn, -turn) if turn else given_turns
        tree.bounds = bounds
        notes: list[str] = []
        try:
            if seed:
                root = random_tree(seed, branching, turns or (MAX, MIN))
            elif branching:
                root = in_shape(read_row(source, leaves, notes).children, branching)
            else:
                root = read_tree(source, leaves, notes)
            build(tree, root, turns)
        except TreeFault as fault:
            raise _with_its_place(fault, source) from None
        return Reading(TreeNotation(tree, seed), ROOT, notes)

    return read


def _empty_tree(options: Options) -> WrittenTree:
    if "players" in options:
        return TreeOfSeveral(options["players"], read_order(options["players"], options["turn"]))
    if "unknown" in options:
        return TreeWithUnknown(read_unknown(options["unknown"]))
    return WrittenTree()


def _with_its_place(fault: TreeFault, source: object) -> InputError:
    message = str(fault)
    if isinstance(source, str) and fault.place is not None:
        message = f"{whereabouts(source, fault.place)}: {message}"
    return InputError(message[0].upper() + message[1:])
