"""The `outline` layout, which prints one line for each vertex, in depth-first order.

    XOX/OX./OXO  =0  X (Max)  * minmax line
    └── X c2  XOX/OXX/OXO  =0  draw  *

A line gives the move that leads to the vertex, the position, its value ("=0" is a draw), and the
player to move or the result. A star marks each vertex that best play passes through. The words
"minmax line" appear only after the root's star, to tell the user what the stars mean.

The lines are produced while the tree is being walked, so the output starts at once and the tree may
have any size. `screen.py` calls `Outline.chunks`. The text for a vertex comes from its `Card` (see
`tree/picture.py`), and is drawn as *spans*, which are pieces of text in one style.

The whole of tic-tac-toe has half a million lines, so two things are done for speed. The text is
turned into ANSI codes here, without Rich's `print`. Also, many paths reach the same position, so
the text of a subtree is cached, and only its indent is changed when it is used again.
"""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from rich.segment import Segment

from minmax_cli.engine.table import Table
from minmax_cli.game import CHANCE
from minmax_cli.tree.annotation import Tree, Vertex
from minmax_cli.tree.picture import MIN_VALUE_WIDTH, Card, build_card
from minmax_cli.tree.terminal.vertex import (
    card_style,
    edge_style,
    in_brackets,
    position_lines,
    star,
    value_span,
    window_lines,
)
from minmax_cli.tree.view import Show
from minmax_cli.ui import words
from minmax_cli.ui.canvas import Line
from minmax_cli.ui.console import ThemedConsole, player_style

# The *guides* are the strokes at the left, which show the shape of the tree. A child's own line
# starts with one of these two guides.
CHILD_GUIDE = "├── "
LAST_CHILD_GUIDE = "└── "
# One of these two guides goes directly below, on the lines of that child's descendants.
BELOW_CHILD_GUIDE = "│   "
BELOW_LAST_CHILD_GUIDE = "    "

# The text of a vertex's descendants is cached only if it has at most this many characters.
MAX_CACHED_CHARACTERS = 20_000
CACHE_BYTES = 24_000_000

# The columns that a line needs for everything except its board.
COLUMNS_BESIDE_BOARD = 28

# The bytes that a cache entry takes apart from its text, and the bytes for each character.
BYTES_PER_ENTRY = 400
BYTES_PER_CHARACTER = 2

# The width of a value with its sign, such as "+1".
SIGNED_VALUE_WIDTH = 2


class SubtreeText(NamedTuple):
    """The lines for one vertex and for everything below it, without their indent."""

    own: str
    #: This is None if the descendants' text is not cached. It must then be produced line by line.
    descendants: str | None


class Outline:
    """Produces the outline of one tree."""

    def __init__(self, console: ThemedConsole, tree: Tree) -> None:
        self.console = console
        self.tree = tree
        self.game = tree.game
        self.notation = tree.notation
        self._cache: Table[Hashable, SubtreeText] = Table(CACHE_BYTES)

        # These appear on almost every line, so they are styled only once.
        self._child_guide = self._faint(CHILD_GUIDE)
        self._last_child_guide = self._faint(LAST_CHILD_GUIDE)
        self._below_child_guide = self._faint(BELOW_CHILD_GUIDE)
        self._coloured_marks = {
            mark: console.span(mark, player_style(owner))
            for mark, owner in self.notation.owners.items()
        }

        self._root_board = self.notation.grid(tree.partial_tree.history.state)
        board_width = len("/".join(self._root_board))
        self._board_fits_on_line = board_width + COLUMNS_BESIDE_BOARD <= console.width

    def chunks(self) -> Iterator[str]:
        """Produce the text of the outline, in chunks that each end with a line break."""
        root = self.tree.root
        if not self._board_fits_on_line:
            # The lines will show no boards, so show the root's board once, above them.
            yield "".join(f"{row}\n" for row in self._root_board)

        root_lines = self._vertex_text(root).split("\n")
        if root.on_best_line and not self.tree.view.bare:
            root_lines[0] += " " + self._faint("minmax line")
        yield "\n".join(root_lines) + "\n"

        for chunk in self._descendants_text(root, prefix="\n"):
            # These chunks start with a line break, but our caller wants the break at the end.
            yield chunk.removeprefix("\n") + "\n"

    def draw_edge(self, parent: Vertex, child: Vertex) -> Segment:
        """Draw the start of a child's line: the move that leads there, or else the child's name."""
        notation = self.notation
        if self.tree.labels_replace_moves:
            # A position that has no board is drawn as a *label*, such as "2,2,1" in Nim. Here the
            # parent's label and the child's label make the move obvious, so we leave the move out.
            text = ""
        elif notation.moves_have_names:
            text = f"{words.move_with_player(notation, parent.state, child.move)}  "
        else:
            # The label is drawn later in the line, so a name that equals the label is left out.
            name = notation.vertex_name(child.state, ())
            text = "" if name == notation.label(child.state) else f"{name}:  "
        if self.game.turn(parent.state) == CHANCE:
            text += f"p={notation.probability(parent.state, child.move)}  "
        return self.console.span(text, edge_style(child.on_best_line, child.pruned))

    def draw_card(self, card: Card, with_board: bool) -> Line:
        """Draw the rest of a vertex's line, with two spaces between the items of `_fields`."""
        spans: list[Segment] = []
        for field in self._fields(card, with_board):
            if spans:
                spans.append(Segment("  "))
            spans += field
        return spans

    def _descendants_text(self, parent: Vertex, prefix: str) -> Iterator[str]:
        """Produce the lines for all the descendants of a vertex, in chunks.

        Each line starts with `prefix`. The prefix is a line break, followed by the guides that
        indent the parent's children. So a line break comes before each line, and not after it. That
        makes cached text easy to indent: we replace each of its line breaks with a longer prefix.
        """
        children = self.tree.children(parent)
        for child in children:
            if child is children[-1]:
                guide = self._last_child_guide
                child_prefix = prefix + BELOW_LAST_CHILD_GUIDE
            else:
                guide = self._child_guide
                child_prefix = prefix + self._below_child_guide

            own_text, descendants_text = self._subtree_text(child)
            start = prefix + guide + self.console.to_ansi([self.draw_edge(parent, child)])
            if descendants_text is None:
                yield start + own_text.replace("\n", child_prefix)
                yield from self._descendants_text(child, child_prefix)
            else:
                yield start + (own_text + descendants_text).replace("\n", child_prefix)

    def _subtree_text(self, vertex: Vertex) -> SubtreeText:
        """Return the text of a vertex and of its descendants, from the cache if possible."""
        # Two vertices have the same key if their subtrees are identical.
        key = self.tree.transposition_key(vertex)
        if key is None:
            # No other vertex has the same text, so there is no reason to cache it.
            return SubtreeText(self._vertex_text(vertex), descendants=None)
        if key in self._cache:
            return self._cache[key]

        descendants_text = self._descendants_text_if_short(vertex)
        approximate_bytes = BYTES_PER_ENTRY
        if descendants_text is not None:
            approximate_bytes += BYTES_PER_CHARACTER * len(descendants_text)
        texts = SubtreeText(self._vertex_text(vertex), descendants_text)
        return self._cache.store(key, texts, approximate_bytes)

    def _descendants_text_if_short(self, vertex: Vertex) -> str | None:
        """Return the lines below a vertex as one text, or None if that is too long to cache."""
        text = ""
        for chunk in self._descendants_text(vertex, prefix="\n"):
            text += chunk
            if len(text) > MAX_CACHED_CHARACTERS:
                return None
        return text

    def _vertex_text(self, vertex: Vertex) -> str:
        """Write the line for one vertex.

        Some games draw a position as a *diagram* of several lines, which go below that first line.
        """
        console = self.console
        # `draw_edge` draws the move that leads here, so the card does not need the parent.
        card = build_card(self.tree, vertex, parent=None, signs=console.glyphs.signs)
        lines = [console.to_ansi(self.draw_card(card, self._board_fits_on_line))]
        if card.is_diagram:
            is_leaf = self.tree.partial_tree.shown.is_leaf(vertex.node)
            guide = BELOW_LAST_CHILD_GUIDE if is_leaf else self._below_child_guide
            for line in position_lines(console, card, self.notation.owners):
                lines.append((guide + console.to_ansi(line)).rstrip())
        return "\n".join(lines)

    def _fields(self, card: Card, with_board: bool) -> Iterator[Line]:
        """Draw the parts of a vertex's line from left to right: its position, its value, etc."""
        console = self.console
        if card.current:  # The latest step of the search that is being shown was at this vertex.
            yield [console.span(console.glyphs.here, "cursor")]
        if card.grid and with_board:
            yield self._draw_board(card)
        elif card.label and not card.is_diagram:
            yield [console.span(in_brackets(card.label, card.player), card_style(card))]

        # A missing value normally gets a placeholder, which is a dot or a blank. A pruned vertex
        # says "pruned" instead, and a card with `omits_value` has no place for a value.
        needs_placeholder = not card.pruned and not card.omits_value
        if card.value or needs_placeholder:
            yield self._draw_value(card)
        if card.player is not None:
            yield [console.span(card.player_with_role, "faint")]
        if card.result:
            yield [console.span(card.result, player_style(card.value_sign))]
        # The window is the vertex's α and β.
        yield from window_lines(console, card)
        if card.pruned:
            yield [console.span("pruned", "faint")]
        if card.on_best_line:
            yield star(console, card)

    def _draw_board(self, card: Card) -> Line:
        """Draw a board on one line, such as "X.O/.X./..O"."""
        text = "/".join(card.grid)
        if not self.console.color_system:
            # Without colours, one span for the whole board is faster than a span for each mark.
            return [Segment(text)]
        return [self._coloured_marks.get(mark) or Segment(mark) for mark in text]

    def _draw_value(self, card: Card) -> Line:
        """Draw the value. A single character gets a space before it, so "0" aligns with "+1"."""
        # On a worksheet, the value is replaced by a blank for the student to fill in.
        blank_width = MIN_VALUE_WIDTH if self.tree.view.show is Show.BLANK else 0
        value = value_span(self.console, card, blank_width)
        padding = " " if len(value.text) < SIGNED_VALUE_WIDTH else ""
        return [Segment(padding), value]

    def _faint(self, text: str) -> str:
        return self.console.to_ansi([self.console.span(text, "faint")])
