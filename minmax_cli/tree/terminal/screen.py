"""Choose a layout for a tree, and produce all the text that `minmax tree` prints.

`tree/drawing.py` calls `draw_tree`. The text is the drawing, followed by a legend and an
explanation of any alpha-beta cuts (see `legend.py`). Unless the user gives --layout, the first of
these layouts that fits the window is used:

- The *figure* has the root at the top.
- The *sideways* layout has the root on the left.
- The *levels* layout lists the vertices level by level, and has no edges.
- The *outline* is an indented list of the vertices.

The first three layouts are built in memory from a `Picture`, which has a *card* of text for each
vertex (see `tree/picture.py`). The outline is printed while the tree is being walked, so an outline
can have any size. With `--show steps`, a table of steps is printed instead of any layout.

A `PartialTree` is the part of the game tree that is shown, and a `Tree` adds the values to it. A
`ValuedTree` has every value, an `UnsolvedTree` has only the numbers at the leaves, and a
`SearchedTree` has what one search, such as alpha-beta, has found.
"""

from collections.abc import Iterable, Iterator
from math import inf

from rich.console import Group, RenderableType

from minmax_cli.engine.engine import Engine
from minmax_cli.engine.history import History
from minmax_cli.tree.annotation import SearchedTree, Tree, UnsolvedTree, ValuedTree
from minmax_cli.tree.limits import require_at_most, too_large_error
from minmax_cli.tree.partial_tree import SMALL_TREE, PartialTree
from minmax_cli.tree.picture import Picture, build_picture
from minmax_cli.tree.terminal import legend
from minmax_cli.tree.terminal.figure import draw_figure
from minmax_cli.tree.terminal.levels import draw_levels
from minmax_cli.tree.terminal.outline import Outline
from minmax_cli.tree.terminal.sideways import draw_sideways
from minmax_cli.tree.terminal.steps_table import draw_steps
from minmax_cli.tree.view import Layout, Show, View
from minmax_cli.ui.canvas import Canvas
from minmax_cli.ui.case_table import cases_table
from minmax_cli.ui.console import ThemedConsole

# The most vertices for each layout that is built in memory. The outline has no limit.
MAX_FIGURE_VERTICES = 2000
MAX_SIDEWAYS_VERTICES = 50_000
MAX_LEVELS_VERTICES = 50_000
# The automatic choice uses the outline for any tree with more vertices than this.
MAX_AUTO_VERTICES = 5000

# A drawing with more lines than this gets a tip on how to see less of the tree.
TALL_DRAWING_LINES = 40

OUTLINE_ADVICE = "--layout outline can print a tree of any size."


def draw_tree(console: ThemedConsole, tree: Tree) -> Iterator[str]:
    """Produce the text for a tree, in chunks that each end with a line break."""
    partial_tree = tree.partial_tree
    view = tree.view
    # After the time limit, a short *grace period* is allowed for showing what has been found. The
    # console calls `check_time` as it draws, so a huge drawing stops when that period is over.
    console.check_time = partial_tree.engine.clock.check_grace_period

    # With --eval, or with a search such as alpha-beta, the root's value comes from the vertices
    # that are drawn below the root. Even the outline must then visit the whole tree before it
    # prints its first line. So we limit the size of the tree.
    needs_whole_tree = bool(view.heuristic) or isinstance(tree, SearchedTree)
    # A worksheet is exempt, because it leaves the values for a student to fill in.
    is_worksheet = view.show is Show.BLANK
    if needs_whole_tree and not is_worksheet:
        require_at_most(partial_tree, partial_tree.vertex_limit, purpose="a search or --eval")

    drawing = _draw_in_memory(console, tree)
    if view.title:
        yield _render(console, [console.text(view.title), ""])
    if drawing is None:
        yield from Outline(console, tree).chunks()
    else:
        yield _render(console, drawing)

    if not view.bare:
        yield _render(console, _paragraph(console, legend.explain_cuts_and_result(console, tree)))
    if tree.cases:
        # With --unknown x, some payoffs depend on x. A table gives the root's value for each
        # *case*, which is a range of x.
        yield _render(console, ["", cases_table(console, partial_tree.history, tree.cases)])


def draw_figure_if_it_fits(console: ThemedConsole, tree: Tree) -> Canvas | None:
    """Draw the tree with its root at the top. Return None if that is wider than the window."""
    if not _figure_may_fit(console, tree):
        return None
    return draw_figure(console, build_picture(tree, console.glyphs.signs))


def draw_preview(
    console: ThemedConsole, history: History, engine: Engine, max_lines: int
) -> Canvas | None:
    """Draw as many levels below the current position as fit, with values only at the leaves.

    `minmax play` calls this function when the game is a tree that the user wrote. Return None if no
    level fits.
    """
    # The time that the player spent thinking must not count against the time limit.
    engine.clock.restart()
    # Each level needs at least two lines: one for its vertices, and one for their edges.
    for depth in range(max_lines // 2, 0, -1):
        tree = UnsolvedTree(PartialTree(history, engine, View(depth=depth)))
        drawing = draw_figure_if_it_fits(console, tree)
        if drawing is not None and drawing.height <= max_lines:
            return drawing
    return None


def draw_with_values(
    console: ThemedConsole, history: History, engine: Engine, max_lines: int
) -> RenderableType | None:
    """Draw the whole tree below the current position, with its values and a legend.

    `minmax value` calls this function when the game is a tree that the user wrote. Return None if
    the drawing would be wider than the window, or taller than `max_lines`.
    """
    partial_tree = PartialTree(history, engine, View(depth=inf))
    if not partial_tree.has_at_most(vertices=MAX_FIGURE_VERTICES):
        return None
    tree = ValuedTree(partial_tree)
    picture = build_picture(tree, console.glyphs.signs)
    _show_every_name(picture)
    drawing = draw_figure(console, picture)
    if drawing is None:
        # The figure is too wide, so we draw the tree sideways. Names would make each vertex one
        # line taller there, so we build a new picture that does not show them.
        drawing = draw_sideways(console, build_picture(tree, console.glyphs.signs))

    if drawing.width > console.width or drawing.height > max_lines:
        return None
    sentences = legend.explain_symbols(console, picture, has_edges=True)
    return Group(drawing, *(console.text(sentence, "faint") for sentence in sentences))


def _show_every_name(picture: Picture) -> None:
    """Make the picture show the name, such as "D", of every vertex below the root.

    The other output of `minmax value` uses those names, even for leaves.
    """
    for card in picture.cards:
        # Every card's `label` is drawn anyway, and that text may be the same as the name.
        is_already_drawn = card.name == card.label
        if card is not picture.root and not is_already_drawn:
            # The layouts draw whatever is in `shown_name`.
            card.shown_name = card.name


def _draw_in_memory(console: ThemedConsole, tree: Tree) -> list[RenderableType] | None:
    """Draw the tree and its legend. Return None if the caller should stream the outline instead."""
    if tree.view.show is Show.STEPS:
        assert isinstance(tree, SearchedTree)
        return [draw_steps(console, tree)]

    layout = tree.view.layout
    if layout is Layout.AUTO:
        return _first_layout_that_fits(console, tree)
    if layout is Layout.FIGURE:
        return _figure_layout(console, tree)
    if layout is Layout.SIDEWAYS:
        return _sideways_layout(console, tree)
    if layout is Layout.LEVELS:
        return _levels_layout(console, tree)
    assert layout is Layout.OUTLINE
    return None


def _first_layout_that_fits(console: ThemedConsole, tree: Tree) -> list[RenderableType] | None:
    """Try each layout in turn. Return None if only the outline suits the tree."""
    partial_tree = tree.partial_tree
    if not partial_tree.has_at_most(vertices=MAX_AUTO_VERTICES):
        # An enormous tree is printed only if the user asks for the outline explicitly.
        require_at_most(partial_tree, partial_tree.vertex_limit, "--layout auto", OUTLINE_ADVICE)
        return None

    picture = build_picture(tree, console.glyphs.signs)
    drawing = None
    if _figure_may_fit(console, tree):
        drawing = draw_figure(console, picture)
    if drawing is None:
        drawing = draw_sideways(console, picture)
    if drawing.width <= console.width:
        is_tall = drawing.height > TALL_DRAWING_LINES
        return [drawing, *_legend(console, tree, picture, has_edges=True, is_tall=is_tall)]

    # The `levels` layout suits only a small tree whose moves have names. Without those names, it
    # would be rows of bare numbers.
    moves_have_names = tree.notation.moves_have_names
    if moves_have_names and partial_tree.has_at_most(vertices=SMALL_TREE):
        return _levels_layout(console, tree)
    return None


def _figure_layout(console: ThemedConsole, tree: Tree) -> list[RenderableType]:
    """Draw the tree for --layout figure, or raise InputError if the figure is too wide."""
    if _figure_may_fit(console, tree):
        picture = build_picture(tree, console.glyphs.signs)
        drawing = draw_figure(console, picture)
        if drawing is not None:
            return [drawing, *_legend(console, tree, picture, has_edges=True)]
    raise too_large_error(
        tree.partial_tree,
        f"The figure is too wide for this window, which has {console.width} columns.",
        MAX_FIGURE_VERTICES,
        "You can use --layout sideways, or save a picture with -o tree.svg.",
        fits=lambda smaller_tree: draw_figure_if_it_fits(console, smaller_tree) is not None,
    )


def _sideways_layout(console: ThemedConsole, tree: Tree) -> list[RenderableType]:
    require_at_most(tree.partial_tree, MAX_SIDEWAYS_VERTICES, "--layout sideways", OUTLINE_ADVICE)
    picture = build_picture(tree, console.glyphs.signs)
    return [draw_sideways(console, picture), *_legend(console, tree, picture, has_edges=True)]


def _levels_layout(console: ThemedConsole, tree: Tree) -> list[RenderableType]:
    require_at_most(tree.partial_tree, MAX_LEVELS_VERTICES, "--layout levels", OUTLINE_ADVICE)
    picture = build_picture(tree, console.glyphs.signs)
    return [*draw_levels(console, picture), *_legend(console, tree, picture, has_edges=False)]


def _figure_may_fit(console: ThemedConsole, tree: Tree) -> bool:
    """Return False if the figure is certainly too wide. This check solves no position."""
    # `cell` and `gap` are widths. A cell of a board, and a gap between two vertices, each take at
    # least one character.
    min_width = tree.partial_tree.min_figure_width(MAX_FIGURE_VERTICES, cell=1, gap=1)
    return min_width <= console.width


def _legend(
    console: ThemedConsole, tree: Tree, picture: Picture, has_edges: bool, is_tall: bool = False
) -> list[RenderableType]:
    """Draw the faint paragraph below a drawing. A worksheet and --bare have no legend."""
    if tree.view.bare or picture.is_worksheet:
        return []
    sentences = list(legend.explain_symbols(console, picture, has_edges))
    about_hidden_levels = legend.explain_hidden_levels(tree, picture)
    if about_hidden_levels:
        sentences.append(about_hidden_levels)
    if is_tall:
        sentences.append(legend.suggest_smaller_view(tree))
    return _paragraph(console, sentences, "faint")


def _paragraph(
    console: ThemedConsole, sentences: Iterable[str], *styles: str
) -> list[RenderableType]:
    """Draw a blank line and then the sentences, or nothing if there are no sentences.

    There may be thousands of sentences, one for each cut. We put them all on one canvas, which
    prints much faster than a Rich `Text` for each sentence.
    """
    lines = []
    for sentence in sentences:
        for text in console.wrapped(sentence, console.width):
            lines.append([console.span(text, *styles)])
    if not lines:
        return []
    return ["", Canvas.stacked(lines)]


def _render(console: ThemedConsole, renderables: Iterable[RenderableType]) -> str:
    return "".join(f"{line}\n" for line in console.lines(*renderables))
