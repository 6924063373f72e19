"""The `outline` layout: depth-first, one line a vertex, and streamed."""

from collections.abc import Hashable, Iterator

from minmax_cli.analysis.annotation import Tree, Vertex
from minmax_cli.core.values import CHANCE
from minmax_cli.picture import words
from minmax_cli.picture.cards import card_of
from minmax_cli.picture.picture import LEAST_ROOM
from minmax_cli.search.table import Table
from minmax_cli.terminal.blocks import pad
from minmax_cli.terminal.screen import FAINT, LINE, Screen
from minmax_cli.terminal.vertices import (
    CURRENT,
    ON_LINE,
    emphasis,
    shaped,
    value_text,
    window_lines,
)

# Many paths reach one position, so the text below it is kept and indented anew, if it is short.
SHORT_TEXT = 20_000  # characters
KEPT_BYTES = 24_000_000
BESIDE_POSITION = 28  # the columns that a line needs for everything else

# A vertex's own text, and all the lines below it if they are short.
Entry = tuple[str, str | None]


class Outline:
    def __init__(self, screen: Screen, tree: Tree) -> None:
        self.screen, self.tree = screen, tree
        self.game, self.notation = tree.game, tree.notation
        self._entries: Table[Hashable, Entry] = Table(KEPT_BYTES)
        guides = "├── ", "└── ", "│   "
        self.tee, self.elbow, self.pipe = (screen.paint(screen.box(g), FAINT) for g in guides)
        owners = self.notation.owners
        self._pieces = {ord(glyph): screen.paint_piece(glyph, owners) for glyph in owners}
        self._grid = self.notation.grid(tree.shape.setup.state)
        self._has_room = len("/".join(self._grid)) + BESIDE_POSITION <= screen.width

    def chunks(self) -> Iterator[str]:
        """The text, in whole lines."""
        root = self.tree.root
        if not self._has_room:
            yield "".join(f"{row}\n" for row in self._grid)
        first, line_break, rest = self.describe(root).partition("\n")
        if root.on_line and not self.tree.view.bare:
            first += " " + self.screen.paint("minmax line", FAINT)
        yield f"{first}{line_break}{rest}\n"
        for piece in self._below(root, "\n"):
            yield piece[1:] + "\n"

    def _below(self, parent: Vertex, start: str) -> Iterator[str]:
        """The lines of a vertex's descendants, each after `start`: a line break and an indent."""
        children = self.tree.children(parent)
        for child in children:
            guide, indent = (self.elbow, "    ") if child is children[-1] else (self.tee, self.pipe)
            description, below = self._entry(child)
            line = start + guide + self.edge(parent, child)
            if below is None:
                yield line + description.replace("\n", start + indent)
                yield from self._below(child, start + indent)
            else:
                yield line + (description + below).replace("\n", start + indent)

    def _entry(self, vertex: Vertex) -> Entry:
        if (kind := self.tree.kind(vertex)) is None:
            return self.describe(vertex), None
        if kind in self._entries:
            return self._entries[kind]
        below: str | None = ""
        for piece in self._below(vertex, "\n"):
            below = f"{below}{piece}"
            if len(below) > SHORT_TEXT:
                below = None
                break
        return self._entries.store(kind, (self.describe(vertex), below), 400 + 2 * len(below or ""))

    def edge(self, parent: Vertex, child: Vertex) -> str:
        """The move that leads to the child, or its name if it has no other."""
        notation, mover = self.notation, self.game.turn(parent.state)
        if notation.names_moves:
            text = self.screen.safe(f"{notation.player(mover)} {notation.move(child.move)}  ")
        else:
            text = "" if notation.label(child.state) else f"{notation.position(child.state)}:  "
        if mover == CHANCE:
            text += f"p={notation.probability(parent.state, child.move)}  "
        return self.screen.paint(text, LINE if child.on_line else FAINT if child.pruned else "")

    def describe(self, vertex: Vertex, with_grid: bool = True) -> str:
        """The vertex on one line, followed by the lines of its label if it has several."""
        screen = self.screen
        card, parts = card_of(self.tree, vertex, None, screen.glyphs.signs), []
        if card.grid and self._has_room and with_grid:
            parts.append("/".join(card.grid).translate(self._pieces))
        elif card.label and not card.is_diagram:
            parts.append(screen.paint(screen.safe(shaped(card.label, card.player)), emphasis(card)))
        if card.value or not card.pruned:
            parts.append(
                pad(
                    value_text(screen, card, LEAST_ROOM if self.tree.view.show == "blank" else 0),
                    2,
                    ">",
                )
            )
        if card.player is not None:
            parts.append(screen.paint(words.role(self.notation, card.player), FAINT))
        elif card.result:
            parts.append(screen.paint_value(card.result, card.favours))
        parts += window_lines(screen, card)
        if card.pruned:
            parts.append(screen.paint("pruned", FAINT))
        if card.on_line:
            parts.append(screen.paint(ON_LINE, LINE))
        if card.current:
            parts.insert(0, screen.paint(screen.glyphs.here, CURRENT))
        lines = ["  ".join(parts)]
        if card.is_diagram:
            guide = "    " if self.tree.shape.drawn.is_leaf(vertex.node) else self.pipe
            lines += [(guide + line).rstrip() for line in screen.verbatim(card.label_lines)]
        return "\n".join(lines)
