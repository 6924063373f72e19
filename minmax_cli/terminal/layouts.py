"""The screen of `tree`: a layout that fits, and the working beneath it."""

from collections.abc import Iterable, Iterator

from minmax_cli.analysis.limits import require_at_most, too_large
from minmax_cli.analysis.shape import SMALL_TREE, Tree
from minmax_cli.picture.captions import working
from minmax_cli.terminal import figure, levels
from minmax_cli.terminal.outline import Outline
from minmax_cli.terminal.screen import Screen

ANY_SIZE = "--layout outline streams a tree of any size."


def draw_tree(screen: Screen, tree: Tree, layout: str) -> Iterator[str]:
    """The text, in pieces."""
    yield from _picture(screen, tree, layout)
    for number, sentence in enumerate(working(tree, screen.glyphs.signs, screen.width)):
        yield from _ended([""] * (number == 0) + list(screen.prose(sentence)))


def _picture(screen: Screen, tree: Tree, layout: str) -> Iterator[str]:
    if layout in ("auto", "figure") and (drawing := _figure_that_fits(screen, tree)):
        return _ended(drawing.lines())
    if layout == "figure":
        raise too_large(
            tree,
            f"The figure is wider than the {screen.width} columns that there are.",
            figure.MAX_VERTICES,
            "Or use --layout levels, or -o tree.svg.",
            lambda smaller: _figure_that_fits(screen, smaller) is not None,
        )
    if layout == "levels" or (layout == "auto" and tree.fits(SMALL_TREE)):
        require_at_most(tree, levels.MAX_VERTICES, "--layout levels", ANY_SIZE)
        return _ended(levels.draw_levels(screen, tree))
    if tree.view.alpha_beta or tree.view.heuristic:  # the root's number needs the whole tree
        require_at_most(tree, tree.limit, "a trace or an estimate")
    elif layout == "auto":
        require_at_most(tree, tree.limit, "--layout auto", ANY_SIZE)
    return Outline(screen, tree).chunks()


def _figure_that_fits(screen: Screen, tree: Tree) -> figure.Figure | None:
    if tree.least_width(figure.MAX_VERTICES, cell=1, gap=1) > screen.width:
        return None
    drawing = figure.Figure(screen, tree)
    return drawing if drawing.width <= screen.width else None


def _ended(lines: Iterable[str]) -> Iterator[str]:
    return (line + "\n" for line in lines)
