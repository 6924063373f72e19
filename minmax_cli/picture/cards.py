"""What a picture shows for one vertex. A view draws cards, and knows nothing of the game."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from textwrap import wrap

from minmax_cli.analysis.annotation import SearchedTree, Tree, Vertex
from minmax_cli.analysis.view import Show
from minmax_cli.engine.notation import AnyNotation
from minmax_cli.engine.steps import Bound, StepKind
from minmax_cli.engine.subtree import recurs
from minmax_cli.engine.values import CHANCE, Player, sign
from minmax_cli.game import AnyState
from minmax_cli.ui import words

LABEL_WIDTH = 18


@dataclass(eq=False, slots=True)
class Card:
    """Two vertices may look alike, so a card equals only itself."""

    player: Player | None  # who moves, or None at a leaf
    move: str  # the one that leads here, if it is worth writing
    mover: str  # who makes that move
    probability: str  # of that move, if chance made it
    grid: Sequence[str]
    cell: int | None  # of the latest piece
    winning: Collection[int]  # the cells of a completed line
    label: str
    value: str  # marked if it is a bound or an estimate, and empty if nothing is known
    favours: int
    result: str
    on_line: bool
    pruned: bool
    cut: bool  # whether the edge above is one at which alpha-beta stopped
    current: bool  # whether the search is here
    window: tuple[Sequence[str], ...]  # each number that α and then β has been, if they are shown
    role: str  # who moves here, in full: "X (Max)"
    to_move: str  # the same in brief: "X"
    tag: str = ""  # its name, where that is to be written on its edge
    name: str = ""  # by which sentences call it
    children: list["Card"] = field(default_factory=list)

    @property
    def is_diagram(self) -> bool:
        """Whether the label is a drawing, whose spaces and lines must stay as they are."""
        return "\n" in self.label

    @property
    def label_lines(self) -> list[str]:
        return self.label.split("\n") if self.is_diagram else wrap(self.label, LABEL_WIDTH)


def card_of(tree: Tree, vertex: Vertex, parent: Vertex | None, signs: words.Signs) -> Card:
    game, notation, state = tree.game, tree.notation, vertex.state
    finished, grid = game.is_leaf(state), notation.grid(state)
    searched = tree if isinstance(tree, SearchedTree) and vertex.visit else None
    return Card(
        player=None if finished else game.turn(state),
        move=notation.move(vertex.move) if parent and notation.names_moves else "",
        mover=notation.mover(parent.state) if parent else "",
        probability=_probability(tree, vertex, parent),
        grid=grid,
        cell=parent and notation.cell(parent.state, vertex.move),
        winning=notation.winning_cells(state) if finished and parent else (),
        label="" if grid else notation.label(state),
        value=_value(tree, vertex, finished, bool(grid), signs),
        favours=sign(vertex.value or 0),
        result=_result(notation, state) if finished else "repeats" * recurs(vertex.node),
        on_line=vertex.on_line,
        pruned=vertex.pruned,
        cut=vertex.pruned and parent is not None and not parent.pruned,
        current=searched is not None and searched.is_current(vertex),
        window=_window(searched, vertex, signs) if searched else _blank_window(tree, vertex),
        to_move="" if finished else notation.mover(state),
        role="" if finished else words.role_at(notation, state),
    )


def _probability(tree: Tree, vertex: Vertex, parent: Vertex | None) -> str:
    if parent is None or tree.game.turn(parent.state) != CHANCE:
        return ""
    return tree.notation.probability(parent.state, vertex.move)


def _value(tree: Tree, vertex: Vertex, finished: bool, is_board: bool, signs: words.Signs) -> str:
    if vertex.value is None:
        return words.UNKNOWN if vertex.bound else ""
    estimated = bool(tree.view.heuristic) and not finished
    if is_board and vertex.value == 0 and not estimated and vertex.bound in (Bound.EXACT, None):
        return signs.zero
    return words.marked(words.number(tree.notation, vertex.value), vertex.bound, estimated, signs)


def _result(notation: AnyNotation, state: AnyState) -> str:
    """A score has nothing to add to its number."""
    is_score = notation.game.is_score(notation.game.payoff(state))
    return "" if is_score else words.result(notation, state)


def _window(tree: SearchedTree, vertex: Vertex, signs: words.Signs) -> tuple[Sequence[str], ...]:
    own = tree.steps_of(vertex)
    if not tree.view.alpha_beta or tree.view.show is Show.VALUES or own[0].kind is StepKind.LEAF:
        return ()
    ends = [step.alpha for step in own], [step.beta for step in own]
    return tuple([words.number(tree.notation, n, signs) for n, _ in groupby(end)] for end in ends)


def _blank_window(tree: Tree, vertex: Vertex) -> tuple[Sequence[str], ...]:
    view = tree.view
    is_asked_for = view.show is Show.BLANK and view.alpha_beta and not (view.bare or view.quiz)
    return ([words.BLANK], [words.BLANK]) if is_asked_for and tree.children(vertex) else ()
