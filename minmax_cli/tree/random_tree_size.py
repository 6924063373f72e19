"""Check the size of the trees that `--random` asks for, before they are generated.

A random tree of a million leaves takes seconds to generate, and `--random 1-500` asks for 500 of
them. But `--branching` tells us their shape in advance. So `request.py` calls `check_size` first,
and a figure that would be too large is rejected at once.

A *figure* is a drawing of one tree, in a format such as SVG or PDF.
"""

from itertools import accumulate
from operator import mul

from minmax_cli.cli.arguments import Arguments
from minmax_cli.errors import InputError
from minmax_cli.games.registry import random_branching
from minmax_cli.tree.formats import Format, check_document_size
from minmax_cli.tree.partial_tree import USUAL_DEPTH
from minmax_cli.tree.view import Keep, View

# Trees with at most this many vertices in all are quick to generate, so we skip the check for them.
# `limits.py` checks them after they are generated. Its error is more helpful than ours, because it
# can try out other options on the real tree.
QUICKLY_GENERATED_VERTICES = 50_000


def check_size(arguments: Arguments, view: View, figure_format: Format, pages: int) -> None:
    """Raise InputError if the random trees would have too many vertices for the format.

    The output has `pages` pages, with one figure on each page.
    """
    if arguments.moves or view.keep is not Keep.ALL:
        # --moves and --keep show only a part of each tree. We do not know that part's size yet.
        return
    branching = random_branching(arguments.options)
    # For example, the branching 3,2 gives the sizes 1, 3 and 6.
    level_sizes = list(accumulate(branching, mul, initial=1))
    if pages * sum(level_sizes) <= QUICKLY_GENERATED_VERTICES:
        return

    # `depth` is the last level that is shown, and the root is level 0. So --levels 3 gives the
    # depth 2. `view.depth` is None unless the user gave --levels or --depth.
    depth = USUAL_DEPTH if view.depth is None else view.depth
    shown = sum(size for level, size in enumerate(level_sizes) if level <= depth)
    if shown > figure_format.max_vertices:
        running_totals = accumulate(level_sizes)
        totals_that_fit = [total for total in running_totals if total <= figure_format.max_vertices]
        levels_that_fit = len(totals_that_fit)
        raise InputError(
            f"A tree of this shape has more than {figure_format.max_vertices:,} vertices, "
            f"which is the limit for {figure_format.title}.\n"
            f"Use a smaller --branching, or --levels {levels_that_fit} to stay within that limit."
        )
    check_document_size(pages, shown)
