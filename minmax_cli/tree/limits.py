"""Reject a tree that is too large for its layout or format, and suggest options that would fit.

Each suggestion is tried before it is made, so an error looks like this:

    The tree has more than 5,000 vertices, which is the limit for DOT.
    It fits with --levels 5 or --symmetry. For the whole tree, use --format json.
"""

from bisect import bisect_left
from collections.abc import Callable
from typing import Any

from minmax_cli.engine.clock import Clock
from minmax_cli.engine.engine import create_engine
from minmax_cli.errors import InputError, OutOfTimeError
from minmax_cli.tree.annotation import Tree, annotate
from minmax_cli.tree.formats import JSON, Format
from minmax_cli.tree.partial_tree import PartialTree
from minmax_cli.tree.view import Keep, Layout, Shapes

# An error must come quickly, so there are two limits on trying out suggestions.
# --symmetry and --keep are tried only if that means counting at most this many vertices.
MAX_VERTICES_IN_TRIALS = 50_000
# The trials may spend only this long on solving positions.
SECONDS_FOR_TRIALS = 1


def require_at_most(
    partial_tree: PartialTree, max_vertices: int, purpose: str, other_advice: str = ""
) -> None:
    """Raise InputError if the tree has more than `max_vertices` vertices.

    `purpose` is the layout or format whose limit this is, such as "JSON". `other_advice` becomes
    the error's last sentence.
    """
    if not partial_tree.has_at_most(vertices=max_vertices):
        cause = (
            f"The tree has more than {max_vertices:,} vertices, which is the limit for {purpose}."
        )
        raise too_large_error(partial_tree, cause, max_vertices, other_advice)


def too_large_error(
    partial_tree: PartialTree,
    cause: str,
    max_vertices: int,
    other_advice: str,
    fits: Callable[[Tree], bool] = lambda _tree: True,
) -> InputError:
    """Return an error that gives `cause`, the options that would fit, and `other_advice`.

    To fit, an option must bring the tree down to at most `max_vertices` vertices. The smaller tree
    must also pass the check `fits`, which may test other limits, such as the width of the screen.
    """
    options = _options_that_fit(partial_tree, max_vertices, fits)
    advice = f"It fits with {' or '.join(options)}. " if options else ""
    return InputError(f"{cause}\n{advice}{other_advice}".rstrip())


def _options_that_fit(
    partial_tree: PartialTree, max_vertices: int, fits: Callable[[Tree], bool]
) -> list[str]:
    """List options such as "--levels 5". Any one of them is enough to make the tree fit."""
    view = partial_tree.view
    # `level_sizes` lists only the first levels, which together stay within `max_vertices`.
    level_sizes, _ = partial_tree.level_sizes(max_vertices)
    trial_engine = create_engine(partial_tree.game, Clock(SECONDS_FOR_TRIALS))

    def fits_with(**changes: Any) -> bool:
        smaller = partial_tree.with_changes(trial_engine, **changes)
        try:
            # A change of depth needs no new count. We only try depths that `level_sizes` covers,
            # and those are already known to be within `max_vertices`.
            has_few_vertices = "depth" in changes or smaller.has_at_most(vertices=max_vertices)
            return has_few_vertices and fits(annotate(smaller))
        except (OutOfTimeError, InputError):
            return False

    def is_too_deep(depth: int) -> bool:
        return not fits_with(depth=depth)

    options = []
    # A tree's *depth* is the number of its last level, where the root is level 0. We try only the
    # depths that `level_sizes` covers.
    depths = [depth for depth in range(len(level_sizes)) if depth < partial_tree.depth]
    # The small depths fit and the large ones do not, so a binary search can count those that fit.
    # If the depths 0 to 4 fit, the count is 5, and we suggest --levels 5.
    levels = bisect_left(depths, True, key=is_too_deep)
    if levels:
        options.append(f"--levels {levels}")
    if max_vertices <= MAX_VERTICES_IN_TRIALS:
        if partial_tree.game.traits.has_symmetry and not view.symmetry and fits_with(symmetry=True):
            options.append("--symmetry")
        if view.keep is Keep.ALL:
            for keep in Keep.WINS, Keep.MINMAX, Keep.STRATEGY:
                if fits_with(keep=keep):
                    options.append(f"--keep {keep.value}")
    return options


def suggest_format(partial_tree: PartialTree, other: Format) -> str:
    """Suggest the format `other`, which is DOT or JSON. Return "" if that format would fail too."""
    view = partial_tree.view
    if view.show in other.cannot_show:
        return ""
    # Neither format accepts --layout, or several seeds for --random.
    if view.layout is not Layout.AUTO or view.has_several_seeds:
        return ""
    # JSON has no options for its appearance.
    if other is JSON and (view.bare or view.shapes is not Shapes.SQUARES):
        return ""
    trial_engine = create_engine(partial_tree.game, Clock(SECONDS_FOR_TRIALS))
    # A format that draws a picture, such as DOT, has a limit of its own. JSON has only the general
    # `vertex_limit`.
    limit = other.max_vertices if other.is_figure else partial_tree.vertex_limit
    try:
        # We count a copy of the tree that uses the trial engine, so that the count has its own
        # short time limit.
        is_within_limit = partial_tree.with_changes(engine=trial_engine).has_at_most(vertices=limit)
    except OutOfTimeError:
        return ""
    return f"For the whole tree, use --format {other.name}." if is_within_limit else ""
