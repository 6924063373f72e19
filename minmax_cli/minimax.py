"""Minmax and alpha-beta as a course defines them. Start reading here.

Every faster search in the package is tested against these two. This is a game in which Max picks a
list, and Min then picks a number from it:

    >>> class Lists(Game):
    ...     def turn(self, state):
    ...         return MAX if isinstance(state[0], tuple) else MIN
    ...     def moves(self, state):
    ...         return state if isinstance(state, tuple) else ()
    ...     def result(self, state, move):
    ...         return move
    ...     def payoff(self, state):
    ...         return state
    >>> tree = (3, 12, 8), (2, 4, 6), (14, 5, 2)
    >>> minmax(Lists(), tree), alphabeta(Lists(), tree)
    (3, 3)
"""

from math import inf

from minmax_cli.game import MAX, MIN, Game, Move, State, Value


def minmax(game: Game[State, Move], state: State) -> Value:
    """The value of a vertex.

    At a leaf it is the payoff to Max. Elsewhere it is the greatest of the children's values
    where Max moves, the least where Min moves, and their expectation where chance does.
    """
    moves = game.moves(state)
    if not moves:
        return game.payoff(state)
    values = {move: minmax(game, game.result(state, move)) for move in moves}
    if game.turn(state) == MAX:
        return max(values.values())
    if game.turn(state) == MIN:
        return min(values.values())
    return sum(game.probability(state, move) * values[move] for move in moves)


def alphabeta(
    game: Game[State, Move], state: State, alpha: Value = -inf, beta: Value = inf
) -> Value:
    """The same value, without looking at children that cannot change it.

    Higher in the tree, Max is already sure of `alpha` and Min of `beta`. A result between the two
    is exact. One at or below `alpha` is an upper bound, and one at or above `beta` a lower bound.
    """
    moves = game.moves(state)
    if not moves:
        return game.payoff(state)
    if game.turn(state) == MAX:
        best: Value = -inf
        for move in moves:
            best = max(best, alphabeta(game, game.result(state, move), alpha, beta))
            alpha = max(alpha, best)
            if alpha >= beta:
                break  # Min will not let the game come here
        return best
    if game.turn(state) == MIN:
        best = inf
        for move in moves:
            best = min(best, alphabeta(game, game.result(state, move), alpha, beta))
            beta = min(beta, best)
            if alpha >= beta:
                break  # Max will not let the game come here
        return best
    # An expectation needs every child's exact value, so each gets an infinite window.
    return sum(game.probability(state, m) * alphabeta(game, game.result(state, m)) for m in moves)
