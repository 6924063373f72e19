"""The browser that moves around a tree, one vertex at a time.

The screen shows the *current vertex* and its children. A cursor is on one child, and the move that
leads to that child is the *selected move*. The keys pick another child, go down to the selected
child, or go back up to the parent.

This module handles the keys and collects what to show. The values come from `background.py` and
the wording from `sentences.py`. `closeup.py` arranges everything on the screen.

The browser is given a `PartialTree`, which is the part of the game tree that the user asked to see.
Its attribute `shown` gives the moves and the children of each vertex. A vertex is identified by a
*node*, which is a state of the game together with its level.
"""

from collections.abc import Hashable, Mapping, Sequence
from time import monotonic
from typing import NamedTuple

from rich.text import Text

from minmax_cli.engine.steps import Bound, Path
from minmax_cli.engine.subtree import LEVEL, STATE, Node
from minmax_cli.game import AnyMove
from minmax_cli.tree.annotation import UnsolvedTree, Vertex
from minmax_cli.tree.browser import sentences
from minmax_cli.tree.browser.background import TreeAnswers
from minmax_cli.tree.browser.browser import Browser, Page
from minmax_cli.tree.browser.closeup import Closeup, draw_closeup
from minmax_cli.tree.browser.guessing import BackgroundGuess
from minmax_cli.tree.partial_tree import PartialTree
from minmax_cli.tree.picture import Card, build_card
from minmax_cli.ui import words
from minmax_cli.ui.board import CellNote, current_board
from minmax_cli.ui.console import ThemedConsole
from minmax_cli.ui.estimates import describe_guess

# The value of each move is written on the board only if there are at most this many moves.
MAX_VALUES_ON_BOARD = 36

ROOT_PATH: Path = ()

DOWN_KEYS = ("down", "j", "enter")
UP_KEYS = ("up", "k", "backspace")
ROOT_KEYS = ("r", "home")
# Each of these keys has a direction: -1 is to the left, and 1 is to the right.
SIBLING_KEYS = {"h": -1, "l": 1}
CURSOR_KEYS = {"left": -1, "right": 1, "\t": 1}
# A jump moves the cursor by as many children as are visible.
JUMP_KEYS = {"<": -1, ",": -1, ">": 1, ".": 1}


class TreeLocation(NamedTuple):
    """The current vertex, and the state of the cursor and of the symmetry switch."""

    #: The moves from the root to the current vertex.
    path: Path
    #: Whether symmetric children are hidden.
    symmetry: bool
    #: The move that the user has selected. If it is None, the cursor is on the first best move.
    selected: Hashable | None = None


class TreeBrowser(Browser[TreeLocation]):
    """Shows one vertex and its children, with their values."""

    footer_keys = "←→ pick   ↓ enter   ↑ back   h l siblings   s symmetry"
    key_help: Mapping[str, str] = {
        "Left, Right": "pick a child. The cursor starts on the first best move",
        "Down, Enter, j": "enter the child that is picked",
        "Up, k": "go back to the parent",
        "h and l": "go to the previous sibling or the next sibling",
        "< and >": "move the cursor by a page, if the children do not all fit",
        "s": "hide or show children that are symmetric to an earlier child",
        "r, Home": "go back to the root",
    }

    def __init__(self, tree: PartialTree) -> None:
        self.game = tree.game
        self.notation = tree.notation
        symmetry = tree.view.symmetry
        self.start = TreeLocation(ROOT_PATH, symmetry)
        #: The tree that gives the values. Values are the same with symmetry on or off.
        self._tree = tree
        #: The tree that gives the children, with symmetry on (True) and off (False).
        self._tree_by_symmetry = {
            symmetry: tree,
            not symmetry: tree.with_changes(symmetry=not symmetry),
        }
        #: We ask this object every *question* that may need a search, such as a vertex's value. It
        #: answers None until the search has finished.
        self._answers = TreeAnswers(tree)
        #: Looks for a good move with a heuristic, to show until the exact value is proved.
        self._guess = BackgroundGuess(tree.engine)
        #: How many children were visible when the screen was last drawn.
        self._visible_child_count = 1

    def press(self, location: TreeLocation, key: str) -> TreeLocation:
        path = location.path
        nodes = self._nodes_along(path)
        node = nodes[-1]
        moves = self._moves_known_so_far(location, node)

        if key in DOWN_KEYS and moves:
            selected = moves[self._cursor_index(location, node, moves)]
            return TreeLocation((*path, selected), location.symmetry)
        if key in UP_KEYS and path:
            return TreeLocation(path[:-1], location.symmetry, selected=path[-1])
        if key in ROOT_KEYS:
            return TreeLocation(ROOT_PATH, location.symmetry)
        if key in SIBLING_KEYS and path:
            siblings = self._sibling_moves(location, parent=nodes[-2])
            current_index = siblings.index(path[-1])
            sibling = _move_at(siblings, current_index + SIBLING_KEYS[key])
            return TreeLocation((*path[:-1], sibling), location.symmetry)
        if key == "s" and self.game.traits.has_symmetry:
            return location._replace(symmetry=not location.symmetry)
        if key in CURSOR_KEYS and moves:
            return self._move_cursor(location, node, moves, CURSOR_KEYS[key])
        if key in JUMP_KEYS and moves:
            offset = JUMP_KEYS[key] * self._visible_child_count
            return self._move_cursor(location, node, moves, offset)
        return location

    def is_busy(self, location: TreeLocation) -> bool:
        """Whether the screen still waits for the result of a search, and there is time left."""
        return self._answers.has_open_questions and not self._tree.engine.clock.expired

    def work(self, location: TreeLocation) -> TreeLocation:
        """Spend a moment on the exact values. On average, spend a tenth as long on the guess."""
        started = monotonic()
        self._answers.work()
        self._guess.work(exact_seconds=monotonic() - started)
        return location

    def current_vertex(self, location: TreeLocation) -> tuple[PartialTree, Path]:
        return self._tree_by_symmetry[location.symmetry], location.path

    def draw(self, location: TreeLocation, console: ThemedConsole) -> Page:
        # Stop solving the vertices that the user has left. Drawing asks again for what it needs.
        self._answers.cancel_questions()
        nodes = self._nodes_along(location.path)
        node = nodes[-1]
        state = node[STATE]
        history = self._tree.history_after(location.path)

        paragraphs = self._describe_current_vertex(console, location, nodes)
        moves = self._moves_known_so_far(location, node)
        cursor = self._cursor_index(location, node, moves)
        board = current_board(history)
        if moves:
            selected = moves[cursor]
            paragraphs.append(Text())
            paragraphs += sentences.describe_selected_move(console, self._answers, node, selected)
            board = board._replace(cursor=self.notation.cell(state, selected))
            game_has_a_board = bool(board.rows)
            if game_has_a_board:
                board = board._replace(notes=self._values_on_board(node, moves))

        def child_card(index: int) -> Card:
            return self._child_card(node, moves[index], console.glyphs.signs)

        closeup = Closeup(history, board, paragraphs, child_card, len(moves), cursor)
        body, self._visible_child_count = draw_closeup(console, closeup)
        return Page(self._title(location, nodes), self._status(location, node), body)

    def _nodes_along(self, path: Path) -> list[Node]:
        """List the nodes from the root to the end of the path."""
        nodes = [self._tree.start]
        for move in path:
            nodes.append(self._tree.shown.result(nodes[-1], move))
        return nodes

    def _shown_moves(self, location: TreeLocation, node: Node) -> Sequence[AnyMove] | None:
        """Return the moves to show at a node, or None if they are not known yet.

        The option --keep hides some moves, for example those that are not best. It cannot choose
        the moves until their values are proved.
        """
        tree = self._tree_by_symmetry[location.symmetry]
        return self._answers.ask(tree.shown.moves, node)

    def _moves_known_so_far(self, location: TreeLocation, node: Node) -> Sequence[AnyMove]:
        """Return the moves to show at a node, or no moves if they are not known yet."""
        moves = self._shown_moves(location, node)
        return () if moves is None else moves

    def _sibling_moves(self, location: TreeLocation, parent: Node) -> list[AnyMove]:
        """List the moves to the current vertex and its siblings, in the game's order.

        The current vertex is always included, even if the user has just hidden symmetric children.
        """
        shown = set(self._moves_known_so_far(location, parent))
        shown.add(location.path[-1])
        state = parent[STATE]
        return [move for move in self.game.moves(state) if move in shown]

    def _move_cursor(
        self, location: TreeLocation, node: Node, moves: Sequence[AnyMove], offset: int
    ) -> TreeLocation:
        index = self._cursor_index(location, node, moves) + offset
        return location._replace(selected=_move_at(moves, index))

    def _cursor_index(self, location: TreeLocation, node: Node, moves: Sequence[AnyMove]) -> int:
        """Return the index in `moves` of the move that the cursor is on."""
        if not moves:
            return 0
        if location.selected in moves:
            return moves.index(location.selected)
        best = self._answers.ask(self._find_first_best, location.symmetry, node)
        if best is not None:
            return best

        # No move has been proved best yet, so the cursor waits on the most promising move.
        state = node[STATE]
        for move in self._tree.engine.adviser.promising_moves(state):
            if move in moves:
                return moves.index(move)
        return 0

    def _find_first_best(self, symmetry: bool, node: Node) -> int:
        """Search for the index of the first best move. At a chance vertex, the index is 0."""
        for index, move in enumerate(self._tree_by_symmetry[symmetry].shown.moves(node)):
            if self._tree.is_best(node, move):
                return index
        return 0

    def _describe_current_vertex(
        self, console: ThemedConsole, location: TreeLocation, nodes: list[Node]
    ) -> list[Text]:
        answers = self._answers
        node = nodes[-1]
        headline = sentences.describe_vertex(answers, node)
        details = self._describe_guess(node)
        if location.path:
            details += sentences.describe_previous_move(answers, nodes[-2], location.path[-1])
        moves = self._shown_moves(location, node)
        details += sentences.describe_children(answers, node, moves, console.glyphs.signs)
        details += words.unusual_rules(self.notation)
        return [console.text(headline, "strong"), *map(console.text, details)]

    def _describe_guess(self, node: Node) -> list[str]:
        """Name the best move found so far, as long as the vertex's value is not proved."""
        # No guess is needed if the value is proved, or if --eval already gives estimates.
        if self._tree.view.heuristic or self._answers.value(node) is not None:
            self._guess.stop()
            return []
        state = node[STATE]
        guess = self._guess.get_or_start(state)
        return [] if guess is None else [describe_guess(self.notation, state, guess)]

    def _child_card(self, node: Node, move: AnyMove, signs: words.Signs) -> Card:
        """Build the card for one child. A *card* holds the text to show for a vertex."""
        child_node = self._tree.shown.result(node, move)
        value = self._answers.value_after(node, move)
        is_best = self._answers.is_proved_best(node, move)
        bound = None if value is None else Bound.EXACT
        # We set `on_best_line` for every best move, so that all the best moves are highlighted.
        child = Vertex(
            child_node, move, value, bound, on_best_line=is_best, is_unproved=value is None
        )
        parent = Vertex(node, move=None)
        # `build_card` needs a tree. An `UnsolvedTree` never starts a search, so this call is quick.
        # The card gets its value from `child`.
        card = build_card(UnsolvedTree(self._tree), child, parent, signs)
        # In some games `build_card` leaves the move out. The browser always needs the move, because
        # the cursor is drawn around that text.
        card.move = self.notation.move(move)
        return card

    def _values_on_board(self, node: Node, moves: Sequence[AnyMove]) -> dict[int, CellNote]:
        """Return the proved value of each move, keyed by the cell that the move fills."""
        # Estimates are left out, because in a cell they would look like proved values.
        if self._tree.view.heuristic or len(moves) > MAX_VALUES_ON_BOARD:
            return {}
        state = node[STATE]
        notes = {}
        for move in moves:
            cell = self.notation.cell(state, move)
            value = self._answers.value_after(node, move)
            if cell is not None and value is not None:
                text = words.number_on_board(self.notation, value)
                notes[cell] = CellNote(text, value, self._answers.is_proved_best(node, move))
        return notes

    def _title(self, location: TreeLocation, nodes: list[Node]) -> str:
        """Write the path to the current vertex, such as "root › b2 › a1  (1 of 8)"."""
        if not location.path:
            return "root"
        names = ["root"]
        for node, move in zip(nodes[:-1], location.path, strict=True):
            state = node[STATE]
            names.append(self.notation.move_label(state, move))
        siblings = self._sibling_moves(location, nodes[-2])
        number = siblings.index(location.path[-1]) + 1
        return f"{' › '.join(names)}  ({number} of {len(siblings)})"

    def _status(self, location: TreeLocation, node: Node) -> str:
        """Write the right end of the heading, such as "level 2, X (Max) to move"."""
        state, level = node[STATE], node[LEVEL]
        parts = [f"level {level}"]
        if not self.game.is_leaf(state):
            parts.append(f"{words.player_with_role(self.notation, self.game.turn(state))} to move")
        if location.symmetry:
            parts.append("symmetry on")
        return ", ".join(parts)


def _move_at(moves: Sequence[Hashable], index: int) -> Hashable:
    """Return the move at an index. An index beyond either end gives the move at that end."""
    return moves[min(max(index, 0), len(moves) - 1)]
