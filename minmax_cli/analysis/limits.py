"""Refuse a tree that is too large for its purpose, and name the options that would fit."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from minmax_cli.analysis.shape import Tree
from minmax_cli.core.errors import InputError, OutOfTimeError
from minmax_cli.search.clock import Clock
from minmax_cli.search.engine import Engine

# A refusal has to be quick, which bounds what is tried for its advice.
TRIED_UP_TO = 50_000  # vertices
SOLVED_FOR = 1  # second, after which a value stands as a question mark


def too_large(
    tree: Tree,
    cause: str,
    vertices: int,
    otherwise: str,
    fits: Callable[[Tree], bool] = lambda _tree: True,
) -> InputError:
    """The refusal for a use that takes at most so many vertices, in a tree that `fits`."""
    sizes, _ = tree.level_sizes(vertices)
    hurried = Engine(tree.game, Clock(SOLVED_FOR))

    def would_fit(**changes: Any) -> bool:
        view = tree.view._replace(depth=tree.depth)._replace(**changes)
        other = Tree(tree.setup, hurried, view)
        with suppress(OutOfTimeError):
            return ("depth" in changes or other.fits(vertices)) and fits(other)
        return False

    depths = reversed(range(int(min(len(sizes), tree.depth))))
    depth = next((depth for depth in depths if would_fit(depth=depth)), None)
    remedies = [] if depth is None else [f"--depth {depth}"]
    if vertices <= TRIED_UP_TO:
        remedies += _narrower(tree, would_fit)
    advice = f"It fits with {' or '.join(remedies)}. " if remedies else ""
    return InputError(f"{cause}\n{advice}{otherwise}".rstrip())


def _narrower(tree: Tree, would_fit: Callable[..., bool]) -> Iterator[str]:
    if tree.game.has_symmetry and not tree.view.symmetry and would_fit(symmetry=True):
        yield "--symmetry"
    for keep in ("wins", "minmax", "strategy") if tree.view.keep == "all" else ():
        if would_fit(keep=keep):
            yield f"--keep {keep}"


def require_at_most(tree: Tree, vertices: int, purpose: str, otherwise: str = "") -> None:
    if not tree.fits(vertices):
        cause = f"The tree has more than the {vertices:,} vertices that {purpose} may have."
        raise too_large(tree, cause, vertices, otherwise)
