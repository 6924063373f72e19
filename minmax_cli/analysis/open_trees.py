"""What `value` and `tree` say of a tree with several players, or with an unknown."""

from abc import abstractmethod
from collections.abc import Sequence
from math import inf

from minmax_cli.analysis.annotation import Tree, Vertex, annotated
from minmax_cli.analysis.cases import Case, Cases, Formula
from minmax_cli.analysis.partial_tree import PartialTree
from minmax_cli.analysis.report import Analysis, CaseOfUnknown, MoveValue, Number, PlayedMove
from minmax_cli.analysis.view import Show, View
from minmax_cli.engine.engine import Engine
from minmax_cli.engine.history import History
from minmax_cli.engine.maxn import MaxN
from minmax_cli.engine.open_games import HasSeveralPlayers, HasUnknown
from minmax_cli.engine.steps import Bound
from minmax_cli.engine.subtree import Node
from minmax_cli.engine.values import CHANCE, Value, as_fraction, as_number, as_text, sign
from minmax_cli.game import AnyMove, AnyState


class OpenTree(Tree):
    """Its values are texts, which is all that a picture needs of them."""

    @abstractmethod
    def text(self, state: AnyState) -> str: ...

    @abstractmethod
    def number(self, state: AnyState) -> Number:
        """The value as JSON has it."""

    def given_text(self, vertex: Vertex) -> str | None:
        return self.text(vertex.state)

    def line(self, state: AnyState) -> list[tuple[AnyState, AnyMove]] | None:
        return None

    @abstractmethod
    def is_best(self, state: AnyState, move: AnyMove) -> bool | None: ...

    def _vertex(self, node: Node, move: AnyMove, parent: Vertex | None) -> Vertex:
        if self.view.show is Show.BLANK:
            is_given = self.part.drawn.is_leaf(node)
            return Vertex(*node, move, text=self.text(node[0]) if is_given else "")
        has_a_line = parent is None and self.line(node[0]) is not None
        return Vertex(*node, move, None, Bound.EXACT, has_a_line, text=self.text(node[0]))


class SeveralPlayersTree(OpenTree):
    def __init__(self, part: PartialTree) -> None:
        super().__init__(part)
        self.search = MaxN(part.game, part.history.states[0], part.engine.clock)

    def text(self, state: AnyState) -> str:
        return spelled_payoffs(self.search.values[state])

    def number(self, state: AnyState) -> Number:
        return tuple(as_number(payoff) or 0 for payoff in self.search.values[state])

    def line(self, state: AnyState) -> list[tuple[AnyState, AnyMove]]:
        return self.search.line(state)

    def is_best(self, state: AnyState, move: AnyMove) -> bool:
        return move in self.search.best_moves.get(state, ())

    def _choice(self, parent: Vertex, children: list[Vertex]) -> Vertex | None:
        return next(child for child in children if self.is_best(parent.state, child.move))


class UnknownTree(OpenTree):
    def __init__(self, part: PartialTree) -> None:
        super().__init__(part)
        self.search = Cases(part)

    def text(self, state: AnyState) -> str:
        [formula, *others] = self.search.formulas[state]
        return f"f({self.search.name})" if others else spelled_formula(formula, self.search.name)

    def number(self, state: AnyState) -> Number:
        return as_number(self.search.constant(state)) if state in self.search.formulas else None

    def is_best(self, state: AnyState, move: AnyMove) -> bool | None:
        """None where it depends on the unknown."""
        if state != self.part.history.state:
            return None
        answers = {move in case.best for case in self.search.cases}
        return answers.pop() if len(answers) == 1 else None

    def reported_cases(self) -> tuple[CaseOfUnknown, ...]:
        return tuple(map(self._reported, self.search.cases))

    def _reported(self, case: Case) -> CaseOfUnknown:
        pruned = None if case.pruned is None else tuple(map(self.notation.position, case.pruned))
        return CaseOfUnknown(
            low=as_number(case.low),
            low_included=case.low_included,
            high=as_number(case.high),
            high_included=case.high_included,
            slope=as_number(case.formula[0]),
            offset=as_number(case.formula[1]),
            best=tuple(map(self.notation.move, case.best)),
            pruned=pruned,
        )


def spelled_payoffs(payoffs: Sequence[Value]) -> str:
    return ",".join(map(as_text, payoffs))


def spelled_formula(formula: Formula, name: str) -> str:
    slope, offset = formula
    if not slope:
        return as_text(offset)
    factor = "" if slope == 1 else f"({as_text(slope)})" if as_fraction(slope) else as_text(slope)
    return factor + name + ("+" if offset > 0 else "") + (as_text(offset) if offset else "")


def tree_of(part: PartialTree) -> Tree:
    """The tree that the game and the view ask for."""
    if isinstance(part.game, HasSeveralPlayers):
        return SeveralPlayersTree(part)
    return UnknownTree(part) if isinstance(part.game, HasUnknown) else annotated(part)


def whole_tree(history: History, engine: Engine) -> OpenTree:
    tree = tree_of(PartialTree(history, engine, View(depth=inf)))
    assert isinstance(tree, OpenTree)
    return tree


def open_report(tree: OpenTree) -> Analysis:
    history, game, notation = tree.part.history, tree.game, tree.notation
    state, line = history.state, tree.line(history.state)
    constant = tree.search.constant(state) if isinstance(tree, UnknownTree) else None
    return Analysis(
        position=notation.position(state),
        turn=None if game.is_leaf(state) else notation.mover(state),
        finished=game.is_leaf(state),
        reachable=None,
        value=tree.number(state),
        fraction=as_fraction(constant),
        winner=notation.player(sign(constant)) if constant else None,
        distance=None if line is None else len(line),
        moves=tuple(_move_value(tree, state, move) for move in game.moves(state)),
        line=None if line is None else tuple(notation.move(move) for _, move in line),
        played=tuple(_played(tree, *each) for each in history.played),
        cases=tree.reported_cases() if isinstance(tree, UnknownTree) else None,
    )


def _move_value(tree: OpenTree, state: AnyState, move: AnyMove) -> MoveValue:
    game = tree.game
    child, by_chance = game.result(state, move), game.turn(state) == CHANCE
    line = tree.line(child)
    return MoveValue(
        move=tree.notation.move(move),
        value=tree.number(child),
        distance=None if line is None else 1 + len(line),
        best=tree.is_best(state, move),
        probability=as_number(game.probability(state, move)) if by_chance else None,
    )


def _played(tree: OpenTree, state: AnyState, move: AnyMove) -> PlayedMove:
    is_best = tree.is_best(state, move)
    is_a_mistake = None if is_best is None else not is_best and tree.game.turn(state) != CHANCE
    value = tree.number(tree.game.result(state, move))
    return PlayedMove(
        move=tree.notation.move(move), value=value, mistake=is_a_mistake, best=is_best
    )
