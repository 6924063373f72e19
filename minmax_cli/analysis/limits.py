"""Refuse a tree that is too large for its purpose, and name the options that would fit."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from minmax_cli.analysis.tree import Tree
from minmax_cli.errors import InputError, OutOfTimeError

# A refusal has to be quick, so only trees up to this size are tried with other options.
TRIED_UP_TO = 50_000


def too_large(
    tree: Tree,
    cause: str,
    vertices: int,
    otherwise: str,
    fits: Callable[[Tree], bool] = lambda _tree: True,
) -> InputError:
    """The refusal for a use that takes at most so many vertices, in a tree that `fits`."""
    sizes, _ = tree.level_sizes(vertices)
    depths = reversed(range(int(min(len(sizes), tree.depth))))
    depth = next((depth for depth in depths if fits(tree.with_view(depth=depth))), None)
    remedies = [] if depth is None else [f"--depth {depth}"]
    if vertices <= TRIED_UP_TO:
        with suppress(OutOfTimeError):
            for flag, narrower in _narrower(tree):
                if tree.engine.clock.briefly(lambda t: t.fits(vertices) and fits(t), narrower):
                    remedies.append(flag)
    advice = f"It fits with {' or '.join(remedies)}. " if remedies else ""
    return InputError(f"{cause}\n{advice}{otherwise}".rstrip())


def _narrower(tree: Tree) -> Iterator[tuple[str, Tree]]:
    if tree.game.has_symmetry and not tree.view.symmetry:
        yield "--symmetry", tree.with_view(symmetry=True)
    if tree.view.keep == "all":
        for keep in "wins", "minmax", "strategy":
            yield f"--keep {keep}", tree.with_view(keep=keep)


def require_at_most(tree: Tree, vertices: int, purpose: str, otherwise: str = "") -> None:
    if not tree.fits(vertices):
        cause = f"The tree has more than the {vertices:,} vertices that {purpose} may have."
        raise too_large(tree, cause, vertices, otherwise)
