"""The screen of `tree`: a layout that fits, and the working beneath it."""

from collections.abc import Iterable, Iterator
from typing import Any

from minmax_cli.analysis.annotation import BlankTree, SearchedTree, Tree
from minmax_cli.analysis.limits import require_at_most, too_large
from minmax_cli.analysis.shape import SMALL_TREE, Shape, View
from minmax_cli.core.setup import Setup
from minmax_cli.picture import captions
from minmax_cli.picture.picture import Picture, picture_of
from minmax_cli.search.engine import Engine
from minmax_cli.terminal.figure import MAX_FIGURE, Figure
from minmax_cli.terminal.levels import MAX_LEVELS_LAYOUT, draw_levels
from minmax_cli.terminal.outline import Outline
from minmax_cli.terminal.screen import FAINT, Screen
from minmax_cli.terminal.steps_table import draw_steps
from minmax_cli.terminal.vertices import key

ANY_SIZE = "--layout outline streams a tree of any size."


def draw_tree(screen: Screen, tree: Tree, layout: str) -> Iterator[str]:
    """The text, in pieces."""
    shape, view = tree.shape, tree.view
    if view.show != "blank" and (view.heuristic or isinstance(tree, SearchedTree)):
        require_at_most(shape, shape.limit, "a trace or an estimate")  # whose root needs it all
    keys: list[str] = []
    if view.show == "steps":
        assert isinstance(tree, SearchedTree)
        yield from _ended(draw_steps(screen, tree))
    elif layout in ("auto", "figure") and (figure := figure_that_fits(screen, tree)):
        yield from _ended(figure.lines())
        keys = [*key(screen, figure.picture, screen.glyphs.cut), *_more(tree, figure.picture)]
    elif layout == "figure":
        raise too_large(
            shape,
            f"The figure is wider than the {screen.width} columns that there are.",
            MAX_FIGURE,
            "Or use --layout levels, or -o tree.svg.",
            lambda smaller: figure_that_fits(screen, smaller) is not None,
        )
    # Rows of bare numbers are hard to read, so a tree with no moves to name goes to the outline.
    elif layout == "levels" or (
        layout == "auto" and tree.notation.names_moves and shape.fits(SMALL_TREE)
    ):
        require_at_most(shape, MAX_LEVELS_LAYOUT, "--layout levels", ANY_SIZE)
        picture = picture_of(tree, screen.glyphs.signs)
        yield from _ended(draw_levels(screen, picture))
        keys = [*key(screen, picture, ""), *_more(tree, picture)]
        if layout == "auto":
            keys += _better_ways(screen, tree)
    else:
        if layout == "auto":
            require_at_most(shape, shape.limit, "--layout auto", ANY_SIZE)
        yield from Outline(screen, tree).chunks()
    if not view.bare:
        yield from _paragraph(screen, () if view.show == "blank" else keys, FAINT)
        yield from _paragraph(screen, _working(screen, tree))


def sketch(screen: Screen, setup: Setup, engine: Engine[Any, Any], most_lines: int) -> list[str]:
    """As many levels below a position as fit, with no values but the leaves'."""
    for depth in range(most_lines // 2, 0, -1):
        figure = figure_that_fits(screen, BlankTree(Shape(setup, engine, View(depth=depth))))
        if figure and len(lines := list(figure.lines())) <= most_lines:
            return lines
    return []


def figure_that_fits(screen: Screen, tree: Tree) -> Figure | None:
    if tree.shape.least_width(MAX_FIGURE, cell=1, gap=1) > screen.width:
        return None
    figure = Figure(screen, picture_of(tree, screen.glyphs.signs))
    return figure if figure.width <= screen.width else None


def _more(tree: Tree, picture: Picture) -> Iterator[str]:
    if any(card.player is not None for card in picture.levels[-1]) and not tree.view.heuristic:
        yield "The values are those of the whole game. --depth shows more of it."


def _better_ways(screen: Screen, tree: Tree) -> Iterator[str]:
    """Where the edges did not fit, the ways to see them."""
    if tree.game.has_symmetry and not tree.view.symmetry:
        smaller = tree.shape.changed(symmetry=True, show="blank")
        if figure_that_fits(screen, BlankTree(smaller)):
            yield "Add --symmetry to see it as a figure, with its edges."
    yield "Add --browse to explore it by keyboard."


def _working(screen: Screen, tree: Tree) -> Iterator[str]:
    signs = screen.glyphs.signs
    for cut in captions.cuts(tree) if tree.view.show != "steps" else ():
        reason, window = captions.cut_reason(tree, cut, signs)
        yield from (
            [f"{reason} {window}"] if len(reason + window) < screen.width else [reason, window]
        )
    yield from captions.summary(tree, signs)


def _paragraph(screen: Screen, sentences: Iterable[str], *styles: str) -> Iterator[str]:
    for number, sentence in enumerate(sentences):
        if not number:
            yield "\n"
        yield from _ended(screen.prose(sentence, *styles))


def _ended(lines: Iterable[str]) -> Iterator[str]:
    return (line + "\n" for line in lines)
