"""Draw the edges from a vertex to its children, using box-drawing characters.

The edges to a vertex's children share one straight line, which branches once for each child. That
line is called a *rail* if it is horizontal, and a *trunk* if it is vertical:

    A rail:                  A trunk:

         parent              parent ━━┱── child
           ┃                          ┡━━ child
      ┌────╄━━━━━┓                    └── child
    child child child

The *parent's edge* comes from the parent to the rail or trunk. A *branch* goes from the rail or
trunk to one child. Each of these pieces has a *weight*. A piece is heavy if best play passes along
it, and is light otherwise.

The `figure` and `sideways` layouts use this module, and so does the interactive tree browser.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from rich.segment import Segment

from minmax_cli.tree.picture import Card
from minmax_cli.tree.terminal.vertex import BEST_PLAY_STYLE
from minmax_cli.ui.canvas import Canvas, Line
from minmax_cli.ui.console import ThemedConsole

# The weights. NONE means that there is no line.
NONE, LIGHT, HEAVY = range(3)

# A box-drawing character has four arms, and each arm has a weight. To find the character for four
# weights, look up BOX_CHARACTERS[up][down][3 * left + right]. For example, "┹" has a heavy arm up,
# no arm down, a heavy arm left and a light arm right, so it is at [2][0][3 * 2 + 1].
BOX_CHARACTERS = (
    (" ╶╺╴─╼╸╾━", "╷┌┍┐┬┮┑┭┯", "╻┎┏┒┰┲┓┱┳"),
    ("╵└┕┘┴┶┙┵┷", "│├┝┤┼┾┥┽┿", "╽┟┢┧╁╆┪╅╈"),
    ("╹┖┗┚┸┺┛┹┻", "╿┞┡┦╀╄┩╃╇", "┃┠┣┨╂╊┫╉╋"),
)


class Branch(NamedTuple):
    """How to draw the part of an edge that leaves a rail or trunk to reach a child."""

    weight: int
    #: Whether alpha-beta skipped the child. The branch then has a cross.
    pruned: bool = False
    #: Whether the cross is bold, to mark the place of a cut: alpha-beta visited the parent, and
    #: skipped the child. The crosses further down, below a skipped vertex, are faint.
    is_at_cut: bool = False


class Junction(NamedTuple):
    """A point on a rail or trunk where a child's branch or the parent's edge meets it."""

    #: The column on a rail, or the row on a trunk.
    offset: int
    #: None if only the parent's edge meets the line here.
    branch: Branch | None
    #: The weights of the rail or trunk on the two sides of this point. "Before" is to the left on a
    #: rail, and above on a trunk.
    weight_before: int
    weight_after: int
    #: The number of characters between this junction and the next.
    gap: int


def branch_to(card: Card) -> Branch:
    """Describe the branch to one child. The child's `Card` holds what is drawn for that vertex."""
    return Branch(HEAVY if card.on_best_line else LIGHT, card.pruned, card.cut)


def branch_to_siblings(cards: Sequence[Card]) -> Branch:
    """Describe one branch that leads to several siblings, which share a rail of their own."""
    return Branch(HEAVY if any(card.on_best_line for card in cards) else LIGHT)


def parent_edge_weight(branches: Mapping[int, Branch]) -> int:
    """Return the weight of the edge that comes from the parent. It is heavy if any branch is."""
    return max(branch.weight for branch in branches.values())


def horizontal_line(console: ThemedConsole, weight: int, columns: int) -> Segment:
    character = _box_character(console, left=weight, right=weight)
    return _styled_by_weight(console, character * columns, weight)


def vertical_line(console: ThemedConsole, weight: int) -> Segment:
    """Draw one row of a vertical line."""
    character = _box_character(console, up=weight, down=weight)
    return _styled_by_weight(console, character, weight)


def draw_rail(
    console: ThemedConsole,
    parent_column: int,
    branches: Mapping[int, Branch],
    from_above: bool = True,
) -> Line:
    """Return the text of a rail. `branches` maps a column to the branch that goes down there.

    The parent's edge arrives at `parent_column`, from above. If `from_above` is false, that edge
    comes from the left instead, and no branch should be to the left of `parent_column`.

    The text starts at the leftmost branch, or at `parent_column` if that is further left.
    """
    spans = []
    parent_weight = parent_edge_weight(branches)
    for column, branch, left, right, gap in _find_junctions(parent_column, branches):
        up = NONE
        if column == parent_column:
            if from_above:
                up = parent_weight
            elif left == NONE:
                # The rail starts here, so the parent's edge is the junction's left arm.
                left = parent_weight
        down = branch.weight if branch else NONE
        spans.append(_draw_junction(console, branch, up, down, left, right))
        if gap:
            spans.append(horizontal_line(console, right, gap))
    return spans


def put_trunk(
    console: ThemedConsole,
    canvas: Canvas,
    column: int,
    parent_row: int,
    branches: Mapping[int, Branch],
) -> None:
    """Draw a trunk on the canvas. `branches` maps a row to the branch that goes right there.

    The parent's edge arrives from the left, at `parent_row`.
    """
    for row, branch, up, down, gap in _find_junctions(parent_row, branches):
        left = parent_edge_weight(branches) if row == parent_row else NONE
        right = branch.weight if branch else NONE
        canvas.put(row, column, [_draw_junction(console, branch, up, down, left, right)], width=1)
        if gap:
            line = [vertical_line(console, down)]
            for row_in_gap in range(row + 1, row + 1 + gap):
                canvas.put(row_in_gap, column, line, width=1)


def _find_junctions(parent_offset: int, branches: Mapping[int, Branch]) -> Iterator[Junction]:
    """List the junctions of a rail or trunk, in order.

    An *offset* is a column on a rail, or a row on a trunk. The line is heavy wherever it lies
    between the parent's edge and a heavy branch.
    """
    heavy_offsets = [offset for offset, branch in branches.items() if branch.weight == HEAVY]
    heavy_offsets.append(parent_offset)
    heavy_part = range(min(heavy_offsets), max(heavy_offsets))

    offsets = sorted({parent_offset, *branches})
    weight_before = NONE
    for offset, next_offset in pairwise(offsets):
        weight_after = HEAVY if offset in heavy_part else LIGHT
        gap = next_offset - offset - 1
        yield Junction(offset, branches.get(offset), weight_before, weight_after, gap)
        weight_before = weight_after
    last = offsets[-1]
    yield Junction(last, branches.get(last), weight_before, weight_after=NONE, gap=0)


def _draw_junction(
    console: ThemedConsole, branch: Branch | None, up: int, down: int, left: int, right: int
) -> Segment:
    """Draw the character at a junction. A branch to a pruned child gets a cross instead."""
    if branch and branch.pruned:
        cross = console.glyphs.cut
        return console.span(cross, "strong" if branch.is_at_cut else "faint")
    character = _box_character(console, up, down, left, right)
    return _styled_by_weight(console, character, max(up, down, left, right))


def _box_character(
    console: ThemedConsole, up: int = NONE, down: int = NONE, left: int = NONE, right: int = NONE
) -> str:
    """Return the character whose four arms have these weights, or its nearest match in ASCII."""
    if not console.is_ascii:
        return BOX_CHARACTERS[up][down][3 * left + right]
    if up == NONE and down == NONE:
        return "=" if HEAVY in (left, right) else "-"
    if HEAVY in (up, down):
        return "#"
    if left == NONE and right == NONE:
        return "|"
    return "+"


def _styled_by_weight(console: ThemedConsole, text: str, weight: int) -> Segment:
    return console.span(text, BEST_PLAY_STYLE if weight == HEAVY else "faint")
