"""The `outline` layout: depth-first, one line a vertex, and streamed."""

from collections.abc import Hashable, Iterator

from minmax_cli.analysis.shape import Tree, Vertex
from minmax_cli.picture import words
from minmax_cli.picture.cards import value_text
from minmax_cli.search.table import Table
from minmax_cli.terminal.screen import FAINT, LINE, Screen
from minmax_cli.terminal.vertices import ON_LINE, emphasis, shaped

# Many paths reach one position, so the text below it is kept and indented anew, if it is short.
SHORT_TEXT = 20_000  # characters
KEPT_BYTES = 24_000_000
BESIDE_POSITION = 28  # the columns that a line needs for everything else

# A vertex's own line, and all the lines below it if they are short.
Entry = tuple[str, str | None]


class Outline:
    def __init__(self, screen: Screen, tree: Tree) -> None:
        self.screen, self.tree = screen, tree
        self.game, self.notation = tree.game, tree.notation
        self._entries: Table[Hashable, Entry] = Table(KEPT_BYTES)
        guides = "├── ", "└── ", "│   "
        self._tee, self._elbow, self._pipe = (screen.paint(screen.box(g), FAINT) for g in guides)
        self._marks = {ord(mark): screen.paint_mark(mark) for mark in "XO"}
        self._has_room = (
            len(self.notation.position(tree.setup.state)) + BESIDE_POSITION <= screen.width
        )

    def chunks(self) -> Iterator[str]:
        """The text, in whole lines."""
        root = self.tree.root
        if not self._has_room:
            yield "".join(f"{row}\n" for row in self.notation.grid(root.state))
        yield f"{self._describe(root)} {self.screen.paint('minmax line', FAINT)}\n"
        for piece in self._below(root, "\n"):
            yield piece[1:] + "\n"

    def _below(self, parent: Vertex, start: str) -> Iterator[str]:
        """The lines of a vertex's descendants, each after `start`: a line break and an indent."""
        children = self.tree.children(parent)
        mover = self.notation.player(self.game.turn(parent.state))
        for child in children:
            guide, indent = (
                (self._elbow, "    ") if child is children[-1] else (self._tee, self._pipe)
            )
            move = self.screen.paint(f"{mover} {self.notation.move(child.move)}", emphasis(child))
            description, below = self._entry(child)
            line = f"{start}{guide}{move}  {description}"
            if below is None:
                yield line
                yield from self._below(child, start + indent)
            else:
                yield line + below.replace("\n", start + indent)

    def _entry(self, vertex: Vertex) -> Entry:
        if (kind := self.tree.kind(vertex)) is None:
            return self._describe(vertex), None
        if kind in self._entries:
            return self._entries[kind]
        below: str | None = ""
        for piece in self._below(vertex, "\n"):
            below = f"{below}{piece}"
            if len(below) > SHORT_TEXT:
                below = None
                break
        return self._entries.store(
            kind, (self._describe(vertex), below), 400 + 2 * len(below or "")
        )

    def _describe(self, vertex: Vertex) -> str:
        screen, game, notation, state = self.screen, self.game, self.notation, vertex.state
        parts = []
        if grid := notation.grid(state):
            if self._has_room:
                parts.append("/".join(grid).translate(self._marks))
        elif label := notation.label(state):
            parts.append(
                screen.paint(screen.safe(shaped(label, game.turn(state))), emphasis(vertex))
            )
        if value := value_text(self.tree, vertex, screen.glyphs.signs):
            parts.append(screen.paint_value(f"{value:>2}", vertex.value))
        if not game.is_leaf(state):
            parts.append(screen.paint(words.aim(notation, game.turn(state)), FAINT))
        elif not notation.bare:
            parts.append(screen.paint_value(words.result(notation, state), game.winner(state)))
        if vertex.pruned:
            parts.append(screen.paint("pruned", FAINT))
        if vertex.on_line:
            parts.append(screen.paint(ON_LINE, LINE))
        return "  ".join(parts)
