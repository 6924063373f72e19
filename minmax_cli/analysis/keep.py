"""The rules of --keep. Each chooses among a vertex's moves."""

from collections.abc import Callable, Sequence
from typing import Protocol

from minmax_cli.analysis.view import Keep
from minmax_cli.engine.rules import AnyRules
from minmax_cli.engine.subtree import Node
from minmax_cli.engine.values import MAX, Value, sign
from minmax_cli.game import AnyMove

Moves = Sequence[AnyMove]


class ValuedGame(Protocol):
    game: AnyRules
    start: Node

    def value(self, node: Node) -> Value: ...

    def keeps_value(self, node: Node, move: AnyMove) -> bool: ...

    def is_best(self, node: Node, move: AnyMove) -> bool: ...


def _wins(tree: ValuedGame, node: Node, moves: Moves) -> Moves:
    """Where payoffs differ in size, a win at once may not be the best that there is."""
    game, state = tree.game, node[0]

    def is_good_enough(move: AnyMove) -> bool:
        pays_the_most = abs(game.payoff(game.result(state, move))) == game.traits.top_payoff
        return pays_the_most or tree.keeps_value(node, move)

    return list(filter(is_good_enough, game.winning_moves(state))) or moves


def _minmax(tree: ValuedGame, node: Node, moves: Moves) -> Moves:
    return [move for move in moves if tree.keeps_value(node, move)]


def _strategy(tree: ValuedGame, node: Node, moves: Moves) -> Moves:
    """It is the winner's, or in a draw that of the player who moves at the root."""
    owner = sign(tree.value(tree.start)) or tree.game.turn(tree.start[0]) or MAX
    if tree.game.turn(node[0]) != owner:
        return moves
    return [next(move for move in moves if tree.is_best(node, move))]


RULES: dict[Keep, Callable[[ValuedGame, Node, Moves], Moves]] = {
    Keep.WINS: _wins,
    Keep.MINMAX: _minmax,
    Keep.STRATEGY: _strategy,
}
