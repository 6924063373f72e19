"""Build the error for a worksheet that does not fit on paper, with advice on what would fit.

A worksheet is a tree with *blanks*, in which a student writes the values. It does not fit if the
blanks would be too small to write in.

For a random tree, the advice is a value for --branching, which gives the number of children on each
level. For example: "It fits with --branching 3,2,2." We find that value by building smaller and
smaller random trees until one fits. For any other tree, `too_large_error` finds the advice.
"""

from collections.abc import Iterator, Sequence
from math import prod

from minmax_cli.engine.engine import create_engine
from minmax_cli.errors import InputError
from minmax_cli.game import CHANCE, MAX, MIN
from minmax_cli.games.registry import set_up
from minmax_cli.tree.annotation import Tree, annotate
from minmax_cli.tree.figures.sheets import (
    BLANK_HEIGHT_IN_MM,
    BLANK_WIDTH_IN_MM,
    MAX_VERTICES_ON_A_SHEET,
    SheetMaker,
)
from minmax_cli.tree.limits import too_large_error
from minmax_cli.tree.partial_tree import PartialTree
from minmax_cli.tree.picture import Picture, build_picture
from minmax_cli.ui import words

# The word that --turn uses for each player. A finished game has the player None.
PLAYER_WORDS = {MAX: "max", MIN: "min", CHANCE: "chance", None: ""}


def blanks_too_small_error(tree: Tree, picture: Picture) -> InputError:
    """Return the error for a worksheet that is too large, with a smaller tree that would fit."""
    cause = (
        f"This tree is too large for a worksheet. Its blanks would be under {BLANK_WIDTH_IN_MM} mm "
        f"wide or under {BLANK_HEIGHT_IN_MM} mm apart."
    )
    other_advice = "For a larger tree with small blanks, use SVG."
    is_random = tree.view.seed is not None
    branching = _branching_that_fits(tree, picture) if is_random else None
    if branching:
        return InputError(f"{cause}\nIt fits with --branching {branching}. {other_advice}")
    return too_large_error(
        tree.partial_tree, cause, MAX_VERTICES_ON_A_SHEET, other_advice, _fits_on_a_sheet
    )


def _fits_on_a_sheet(tree: Tree) -> bool:
    picture = build_picture(tree, words.FIGURE_SIGNS)
    return SheetMaker().sheet_if_it_fits(tree, picture) is not None


def _branching_that_fits(tree: Tree, picture: Picture) -> str | None:
    """Find a value for --branching, such as "3,2,2", that makes this random tree fit on a sheet.

    The value is as near as possible to the tree's own branching. Return None if nothing fits.
    """
    # `picture.levels` has a *card* for each vertex. In a random tree, all the vertices of a level
    # have the same player and number of children, so the first card stands for its level. The last
    # level is skipped because it has only leaves.
    first_cards = [level[0] for level in picture.levels[:-1]]
    turn = ",".join(PLAYER_WORDS[card.player] for card in first_cards)
    clock = tree.partial_tree.engine.clock
    for child_counts in _smaller_branchings([len(card.children) for card in first_cards]):
        leaf_count = prod(child_counts)
        # This quick test avoids building a tree that is far too large.
        if leaf_count <= MAX_VERTICES_ON_A_SHEET:
            branching = ",".join(map(str, child_counts))
            history = set_up(random=tree.view.seed, branching=branching, turn=turn)
            engine = create_engine(history.game, clock)
            if _fits_on_a_sheet(annotate(PartialTree(history, engine, tree.view))):
                return branching
    return None


def _smaller_branchings(branching: Sequence[int]) -> Iterator[list[int]]:
    """Yield smaller and smaller branchings. A branching gives the number of children on each level.

    For example, [3, 3, 2] is followed by [2, 3, 2], [2, 2, 2] and [2, 2].
    """
    counts = list(branching)
    # We never yield a single number. The option repeats a single number on three levels, so
    # `--branching 2` would mean 2,2,2.
    if len(counts) < 2:
        return
    while max(counts) > 2:
        counts[counts.index(max(counts))] -= 1
        yield list(counts)
    while len(counts) > 2:
        counts.pop()
        yield list(counts)
