"""Minmax and alpha-beta as a course defines them. Every faster search is tested against these."""

from math import inf

from minmax_cli.core.rules import MAX, Game, Move, State, Value


def minmax(game: Game[State, Move], state: State) -> Value:
    """The value of a vertex.

    At a leaf it is the payoff to Max. Elsewhere it is the greatest of the children's values
    where Max moves, and the least where Min moves.
    """
    if game.is_leaf(state):
        return game.payoff(state)
    values = [minmax(game, game.result(state, move)) for move in game.moves(state)]
    return max(values) if game.turn(state) == MAX else min(values)


def alphabeta(
    game: Game[State, Move], state: State, alpha: Value = -inf, beta: Value = inf
) -> Value:
    """The same value, without looking at children that cannot change it.

    Higher in the tree, Max is already sure of `alpha` and Min of `beta`. A result between the two
    is exact. One at or below `alpha` is an upper bound, and one at or above `beta` a lower bound.
    """
    if game.is_leaf(state):
        return game.payoff(state)
    if game.turn(state) == MAX:
        best = -inf
        for move in game.moves(state):
            best = max(best, alphabeta(game, game.result(state, move), alpha, beta))
            alpha = max(alpha, best)
            if alpha >= beta:
                break  # Min will not let the game come here
    else:
        best = inf
        for move in game.moves(state):
            best = min(best, alphabeta(game, game.result(state, move), alpha, beta))
            beta = min(beta, best)
            if alpha >= beta:
                break  # Max will not let the game come here
    return best
