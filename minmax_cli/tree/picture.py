"""Turn a `Tree` into a `Picture`, which holds everything that will be drawn.

A `Tree` (see `annotation.py`) is the part of a game tree that the user asked to see, with what is
known about each vertex. Its `view` holds the user's options, such as --show.

A picture has a `Card` for each vertex. A card holds the vertex's board or label, its value and its
other details, already written as text. The code in `terminal/` and `figures/` draws only cards, so
that code needs to know nothing about the game. Start at `build_picture`.

A picture also says how much space to reserve for each value, and for alpha-beta's α and β. That
space never depends on the answers. It depends only on the tree's shape and on the numbers at the
leaves. This matters for a *worksheet*, whose values a student fills in: the layout gives no answer
away, and matches the layout of the answer key. It also keeps the vertices still in a series of
slides that show a search step by step.

Many functions take `signs`, which says how to write symbols such as α and ≤. Some terminals need
"alpha" and "<=".
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import groupby
from math import inf
from textwrap import wrap
from typing import NamedTuple

from minmax_cli.engine.notation import AnyNotation
from minmax_cli.engine.steps import Bound, Path, StepKind
from minmax_cli.engine.subtree import recurs
from minmax_cli.engine.values import sign
from minmax_cli.game import CHANCE, AnyState, Player, Value
from minmax_cli.tree import captions
from minmax_cli.tree.annotation import SearchedTree, Tree, Vertex
from minmax_cli.tree.view import Shapes, Show
from minmax_cli.ui import words

# A vertex's text is wrapped if it has more characters than this.
LABEL_WIDTH = 18
# Three characters are enough for "≤12" or "12*". A star marks a vertex on the path of best play.
MIN_VALUE_WIDTH = 3
# In a tree with chance, a value may be a fraction, which is longer than any payoff.
EXTRA_WIDTH_FOR_FRACTIONS = 3

# A game that is simply won, drawn or lost has three values: +1, 0 and -1.
WIN_DRAW_LOSS_VALUES = 3


@dataclass(eq=False, slots=True)
class Card:
    """Everything that a picture shows for one vertex and for the edge that leads to it.

    A vertex has both a `label` and a `name`. The label describes the position, as "2,2,1" does in
    Nim. The name identifies the vertex in the sentences that are printed with the picture, as
    "b2,a1" does in "Cut at b2,a1".

    Cards are compared by identity, because two different vertices may look exactly alike.
    """

    #: The player who moves here, or None if the game is over.
    player: Player | None
    #: The move that leads here. It is empty if the edges show no moves.
    move: str
    #: The name of the player who made that move.
    move_made_by: str
    #: The probability of that move, if chance made it.
    probability: str
    #: The rows of the board. It is empty in a game without a board.
    grid: Sequence[str]
    #: The cell that the last move filled.
    last_move_cell: int | None
    #: The cells of the marks that ended the game, such as three X's in a row.
    winning_cells: Collection[int]
    #: The text that stands for the position in a game without a board.
    label: str
    #: The value, such as "3", the bound "≤2" or the estimate "h=+1". It is empty if not known.
    value: str
    #: +1 if the value favours Max, -1 if it favours Min, and otherwise 0.
    value_sign: int
    #: Why play stops here: a result such as "X wins", or "repeats" for a repeated position.
    result: str
    #: Whether the vertex is on the *line of play*, which is the path that best play takes.
    on_best_line: bool
    #: Whether alpha-beta skipped the vertex.
    pruned: bool
    #: Whether the edge to this vertex is cut: alpha-beta visited the parent but skipped the vertex.
    cut: bool
    #: Whether the search's latest step was at this vertex.
    current: bool
    #: The *window* of a vertex is its α and β. This field lists the numbers that each has had, such
    #: as (["-∞", "3"], ["+∞"]). It is empty if α and β are not shown.
    window_history: tuple[Sequence[str], ...]
    #: The player who moves here, with that player's role, such as "X (Max)".
    player_with_role: str
    #: The same player without the role, such as "X".
    player_name: str
    #: Whether the card shows neither a value nor a space for one.
    omits_value: bool
    #: The name that sentences use for the vertex, such as "D".
    name: str = ""
    #: The same name if it must be drawn, and otherwise "". A name is not drawn if no sentence uses
    #: it, or if the label or the moves already identify the vertex.
    shown_name: str = ""
    children: list["Card"] = field(default_factory=list)

    @property
    def is_game_over(self) -> bool:
        """Whether the game is over at this vertex, so that no player moves there."""
        return self.player is None

    @property
    def is_diagram(self) -> bool:
        """Whether the label is a drawing, whose spaces and line breaks must be kept."""
        return "\n" in self.label

    @property
    def label_lines(self) -> list[str]:
        return self.label.split("\n") if self.is_diagram else wrap(self.label, LABEL_WIDTH)


class Medium(Enum):
    """What a figure is laid out for. `figures/measures.py` has the proportions for each."""

    #: An image that is as large as its tree needs.
    FIGURE = auto()
    PAPER = auto()
    SLIDE = auto()
    WEB_PAGE = auto()


class Picture(NamedTuple):
    """The cards of a whole tree, with the facts that a layout needs to arrange them."""

    #: The cards on each level, from left to right.
    levels: list[list[Card]]
    #: A *level label* is the text beside a whole level, such as ["level 1", "O (Min)", "to move"].
    #: It has nothing to do with a card's `label`.
    level_labels: list[list[str]]
    #: The same text for a narrow column, such as ["1", "O", "next"].
    short_level_labels: list[list[str]]
    #: How many characters to reserve for a value.
    value_length: int
    #: How many characters to reserve for one number that α or β takes.
    window_number_length: int
    #: The most times that α or β can change at one vertex. It is 0 without alpha-beta, and
    #: infinite if there is no limit.
    max_window_changes: float
    #: The player who owns each mark on a board.
    owners: Mapping[str, Player]
    title: str
    #: Whether Max and Min are drawn as triangles, instead of squares and circles.
    uses_triangles: bool
    #: Whether the picture is a worksheet, with blanks in place of its values.
    is_worksheet: bool
    #: Whether α and β are shown, or have blanks on a worksheet.
    has_windows: bool
    #: Whether the players are Max and Min, and not several players with a payoff each.
    is_zero_sum: bool
    #: Whether the moves are left off the edges because the labels show them, as in Nim.
    labels_replace_moves: bool
    #: The smallest size of a blank that a student writes in, in pixels. Only figures use this.
    blank_width: int = 0
    blank_height: int = 0
    medium: Medium = Medium.FIGURE

    @property
    def root(self) -> Card:
        return self.levels[0][0]

    @property
    def cards(self) -> list[Card]:
        """Every card, level by level."""
        return [card for level in self.levels for card in level]

    @property
    def players(self) -> set[Player]:
        return {card.player for card in self.cards if card.player is not None}

    @property
    def line_passes_chance(self) -> bool:
        """Whether the line of play passes through a vertex of chance, where it branches."""
        return any(
            card.on_best_line and card.player == CHANCE and card.children for card in self.cards
        )

    def max_window_numbers(self, card: Card) -> int:
        """Return the most numbers that α, or β, could take at a card, whatever the leaves are."""
        if not self.max_window_changes or not card.children:
            return 0
        if card.player == CHANCE:
            # Only Max raises α and only Min lowers β, so here each keeps its starting number.
            return 1
        # There is the starting number, and then at most one change for each child.
        return 1 + int(min(len(card.children), self.max_window_changes))


def build_picture(
    tree: Tree, signs: words.Signs, make_printable: Callable[[str], str] = str
) -> Picture:
    """Build a card for every vertex of the tree.

    `make_printable` is applied to each label and move before the text is measured. A format uses
    this function to replace any characters that the format cannot print.
    """
    view = tree.view
    levels, number_width = _cards_by_level(tree, signs, make_printable)
    if any(card.player == CHANCE for cards in levels for card in cards):
        number_width += EXTRA_WIDTH_FOR_FRACTIONS
    # A bound has a symbol in front of its number, as in "≤2". An estimate also has a letter, as in
    # "h≤2".
    value_length = len(signs.at_most) + number_width
    if view.heuristic:
        value_length += len(words.ESTIMATE)

    level_labels, short_level_labels = _write_level_labels(tree, levels)

    return Picture(
        levels,
        level_labels,
        short_level_labels,
        value_length=value_length,
        window_number_length=max(number_width, len(f"-{signs.infinity}")),
        max_window_changes=_max_window_changes(tree),
        owners=tree.notation.owners,
        title=captions.title(tree),
        uses_triangles=view.shapes is Shapes.TRIANGLES,
        is_worksheet=view.show is Show.BLANK,
        has_windows=view.alpha_beta and view.show is not Show.VALUES,
        is_zero_sum=tree.game.traits.is_zero_sum,
        labels_replace_moves=tree.labels_replace_moves,
    )


def _write_level_labels(
    tree: Tree, levels: Sequence[Sequence[Card]]
) -> tuple[list[list[str]], list[list[str]]]:
    """Return the text that is written beside each level, in a full form and in a short form."""
    if tree.view.bare:
        return [[] for _ in levels], [[] for _ in levels]
    full_labels, short_labels = [], []
    for number, cards in enumerate(levels):
        unfinished = [card for card in cards if card.player is not None]
        # `dict.fromkeys` removes the repeats and keeps the order.
        full_names = list(dict.fromkeys(card.player_with_role for card in unfinished))
        short_names = list(dict.fromkeys(card.player_name for card in unfinished))
        full_label = [f"level {number}", *full_names]
        short_label = [str(number), *short_names]
        if unfinished and tree.shows_moves:
            # Each vertex also shows the previous move, which was usually the other player's. So we
            # make clear that the text beside the level names the player who moves next.
            full_label.append("to move")
            short_label.append("next")
        full_labels.append(full_label)
        short_labels.append(short_label)
    return full_labels, short_labels


def _cards_by_level(
    tree: Tree, signs: words.Signs, make_printable: Callable[[str], str]
) -> tuple[list[list[Card]], int]:
    """Return the cards on each level, and the width of the longest number at a leaf."""
    shows_names = _must_show_names(tree)

    def named_card(vertex: Vertex, parent: Vertex | None, path: Path) -> Card:
        # A huge tree takes long to draw. Drawing may go on a little past the time limit, and
        # this call raises OutOfTimeError once that extra time is used up.
        tree.partial_tree.engine.clock.check_grace_period()
        card = build_card(tree, vertex, parent, signs)
        card.label = make_printable(card.label)
        card.move = make_printable(card.move)
        card.name = tree.notation.vertex_name(vertex.state, path)
        # The root's name is never drawn. A name that equals the label is not drawn a second time.
        if shows_names and parent and card.name != tree.notation.label(vertex.state):
            card.shown_name = card.name
        return card

    levels = []
    # One character of the minimum width is for a symbol such as "≤".
    number_width = MIN_VALUE_WIDTH - 1
    level: list[tuple[Vertex, Card, Path]] = [(tree.root, named_card(tree.root, None, ()), ())]
    while level:
        levels.append([card for _, card, _ in level])
        next_level = []
        for vertex, card, path in level:
            for child in tree.children(vertex):
                child_path = (*path, child.move)
                child_card = named_card(child, vertex, child_path)
                card.children.append(child_card)
                next_level.append((child, child_card, child_path))
            if not card.children:
                number_width = max(number_width, len(_leaf_number(tree, vertex)))
        level = next_level
    return levels, number_width


def _leaf_number(tree: Tree, vertex: Vertex) -> str:
    """Return the number at a leaf, so that we can measure it. Return "" if we do not know it.

    A leaf here is any vertex that is drawn without children, even if the game goes on from there.
    """
    value: Value | None
    if tree.game.traits.is_written_tree:
        # The user typed this tree, as in `max(3,5)`. Such a tree is quick to solve, so we can ask
        # for the value of any leaf. `payoff` solves the position if the game goes on from there.
        shown_tree = tree.partial_tree.shown
        value = shown_tree.payoff(vertex.node)
    else:
        # Solving could take long. So we take only a finished game's payoff, and otherwise get None.
        value = tree.partial_tree.given_value(vertex.node)
    return "" if value is None else words.number(tree.notation, value)


def _must_show_names(tree: Tree) -> bool:
    """Whether the picture must show each vertex's name, because sentences refer to those names.

    In a game whose moves have names, the moves on the edges already identify the vertices.
    """
    view, traits = tree.view, tree.game.traits
    if view.bare or tree.notation.moves_have_names:
        return False
    # With --unknown, a value is a formula such as 2x+1. With --players, it is a payoff for each
    # player. We call these values *compound*. They are explained in sentences that name vertices.
    has_compound_values = not traits.has_plain_values
    return view.shows_search or view.asks_questions or has_compound_values


def _max_window_changes(tree: Tree) -> float:
    """Return the most times that α or β can change at one vertex, however many children it has."""
    if not tree.view.alpha_beta:
        return 0
    is_only_won_drawn_or_lost = tree.game.traits.max_payoff == 1 and not tree.game.has_scores
    # α only rises and β only falls, so each changes at most once for each possible value.
    if is_only_won_drawn_or_lost and not tree.view.heuristic:
        return WIN_DRAW_LOSS_VALUES
    return inf


def build_card(tree: Tree, vertex: Vertex, parent: Vertex | None, signs: words.Signs) -> Card:
    """Build the card of one vertex, without its children.

    If `parent` is None, the card says nothing about the move that leads to the vertex.
    """
    game, notation, state = tree.game, tree.notation, vertex.state
    is_game_over = game.is_leaf(state)

    grid = notation.grid(state)
    if grid:
        label = ""
    elif tree.view.bare:
        # In a tree that the user typed, we add a name such as "B" to a vertex that has none. --bare
        # shows only the user's own text.
        label = notation.given_label(state)
    else:
        label = notation.label(state)

    value = _value_text(tree, vertex, signs, is_game_over, has_board=bool(grid))
    if is_game_over:
        result = _result_text(notation, state)
    else:
        # A position that has already appeared on the path from the root is not expanded again.
        result = "repeats" if recurs(vertex.node) else ""

    if isinstance(tree, SearchedTree) and vertex.visit:
        is_current = tree.is_current(vertex)
        window_history = _window_history(tree, vertex, signs)
    else:
        is_current = False
        window_history = _blank_window(tree, vertex)

    # With --show none, a card that has no value needs no space for one. But the card must show a
    # board or a label, because otherwise nothing at all would be drawn for the vertex.
    shows_position = bool(grid or label)
    omits_value = tree.view.show is Show.NONE and not value and shows_position

    return Card(
        player=None if is_game_over else game.turn(state),
        move=notation.move(vertex.move) if parent and tree.shows_moves else "",
        move_made_by=notation.mover(parent.state) if parent else "",
        probability=_probability_text(tree, vertex, parent),
        grid=grid,
        last_move_cell=notation.cell(parent.state, vertex.move) if parent else None,
        winning_cells=notation.winning_cells(state) if is_game_over and parent else (),
        label=label,
        value=value,
        value_sign=0 if vertex.value is None else sign(vertex.value),
        result=result,
        on_best_line=vertex.on_best_line,
        pruned=vertex.pruned,
        cut=vertex.pruned and parent is not None and not parent.pruned,
        current=is_current,
        window_history=window_history,
        player_with_role="" if is_game_over else words.mover_with_role(notation, state),
        player_name="" if is_game_over else notation.mover(state),
        omits_value=omits_value,
    )


def _probability_text(tree: Tree, vertex: Vertex, parent: Vertex | None) -> str:
    if parent is None or tree.game.turn(parent.state) != CHANCE:
        return ""
    return tree.notation.probability(parent.state, vertex.move)


def _value_text(
    tree: Tree, vertex: Vertex, signs: words.Signs, is_game_over: bool, has_board: bool
) -> str:
    """Return the text for `Card.value`. It is "?" if the value was not found in time."""
    if vertex.value is None:
        return words.UNKNOWN if vertex.is_unproved else ""
    if tree.view.show is Show.NONE and _result_text(tree.notation, vertex.state):
        # With --show none, only a finished game has a value. Its result, such as "X wins", is shown
        # instead of the number.
        return ""
    is_estimate = bool(tree.view.heuristic) and not is_game_over
    is_exact = not is_estimate and vertex.bound in (Bound.EXACT, None)
    if has_board and is_exact and vertex.value == 0:
        # In a terminal, a bare "0" below a board would look like the mark O. So `signs.zero` is
        # "=0" there.
        return signs.zero
    number = words.number(tree.notation, vertex.value)
    return words.mark_bound_or_estimate(number, vertex.bound, is_estimate, signs)


def _result_text(notation: AnyNotation, state: AnyState) -> str:
    """Return a finished game's result, such as "X wins".

    Return "" if the payoff is a *score*: an amount such as 12, and not a win, a draw or a loss.
    The card's value already shows that amount.
    """
    is_score = notation.game.is_score(notation.game.payoff(state))
    return "" if is_score else words.result(notation, state)


def _window_history(
    tree: SearchedTree, vertex: Vertex, signs: words.Signs
) -> tuple[Sequence[str], ...]:
    """Return the numbers that α and β have taken at a visited vertex, if the view shows them."""
    if not tree.view.alpha_beta or tree.view.show in (Show.VALUES, Show.BLANK):
        return ()
    steps = tree.steps_of(vertex)
    if steps[0].kind is StepKind.LEAF:
        # The search only reads a leaf's value, so α and β play no part there.
        return ()

    def without_repeats(numbers: Iterable[Value]) -> list[str]:
        return [words.number(tree.notation, number, signs) for number, _ in groupby(numbers)]

    alphas = without_repeats(step.alpha for step in steps)
    betas = without_repeats(step.beta for step in steps)
    return alphas, betas


def _blank_window(tree: Tree, vertex: Vertex) -> tuple[Sequence[str], ...]:
    """Return a blank for α and one for β, if a worksheet asks for them at this vertex."""
    view = tree.view
    is_alpha_beta_worksheet = view.show is Show.BLANK and view.alpha_beta
    # The quiz and the web page need no blanks, because they ask their own questions. --bare draws
    # only the tree.
    leaves_out_blanks = view.asks_questions or view.bare
    if is_alpha_beta_worksheet and not leaves_out_blanks and tree.children(vertex):
        return [words.BLANK], [words.BLANK]
    return ()
