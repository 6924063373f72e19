"""Write the answers to a set of worksheets as CSV, for `tree --format csv`.

A *worksheet* is a tree whose values a student fills in. `--random 1-30` makes a different worksheet
from each of the seeds 1 to 30. The table has a row for each worksheet, so that an instructor can
grade a whole class from one page:

    seed,value,best,cuts,pruned
    1,19,C,2,N U V

In this row, the root is worth 19, and the best move leads to the vertex C. The last two columns
are written only with --alpha-beta. They hold the number of cuts and the names of the pruned leaves.
"""

from collections.abc import Iterator, Sequence

from minmax_cli.engine.values import as_plain_text
from minmax_cli.errors import OutOfTimeError
from minmax_cli.game import CHANCE
from minmax_cli.tree import captions
from minmax_cli.tree.annotation import Tree
from minmax_cli.tree.limits import require_at_most
from minmax_cli.ui.output import csv_row, escape_formula

COLUMNS = "seed", "value", "best"
ALPHA_BETA_COLUMNS = "cuts", "pruned"


def write_csv(*trees: Tree) -> Iterator[str]:
    """Yield the header, and then a row for each tree."""
    first = trees[0]
    # A tree's `partial_tree` holds the vertices that the user asked to see. Reject it if it has too
    # many. Every seed gives a tree of the same shape, so we check only the first. CSV has no limit
    # of its own, so we use the limit that all formats share.
    general_limit = first.partial_tree.vertex_limit
    require_at_most(first.partial_tree, max_vertices=general_limit, purpose="CSV")
    header = list(COLUMNS)
    if first.view.alpha_beta:
        header += ALPHA_BETA_COLUMNS
    yield csv_row(header)
    for tree in trees:
        # Only a tree from --random has a seed. A seed may be any word, so `escape_formula` stops a
        # spreadsheet from treating the seed as a formula.
        seed = "" if tree.view.seed is None else escape_formula(tree.view.seed)
        cells = [seed, _root_value(tree), _join_names(_best_moves(tree))]
        if tree.view.alpha_beta:
            pruned = [name for name, _ in captions.pruned_leaves(tree)]
            cells += [str(len(captions.cuts(tree))), _join_names(pruned)]
        yield csv_row(cells)


def _root_value(tree: Tree) -> str:
    """Return the root's value, such as "-1", or "1,2,6" for three players."""
    value = as_plain_text(tree.root.value)
    if not value:
        # The time ran out before the value was proved. Such a row would be of no use for grading.
        raise OutOfTimeError
    return value


def _best_moves(tree: Tree) -> list[str]:
    """Name each best child of the root. There is no best child if chance moves at the root."""
    root = tree.root
    children = tree.children(root)
    if not children or tree.game.turn(root.state) == CHANCE:
        return []
    return [
        tree.notation.vertex_name(child.state, (child.move,))
        for child in children
        if tree.partial_tree.is_best(root.node, child.move)
    ]


def _join_names(names: Sequence[str]) -> str:
    """Join names with spaces, or with semicolons if any name contains a space."""
    separator = "; " if any(" " in name for name in names) else " "
    return escape_formula(separator.join(names))
