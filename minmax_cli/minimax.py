"""Minmax and alpha-beta as a textbook defines them. Start reading here.

Minmax is also spelled minimax, as in this file's name. The commands use faster searches, which are
in `engine/`. The tests check each of those searches against the two functions here.

In this example game, Max picks a tuple, and Min then picks a number from that tuple. The item that
a player picks is both the move and the next state:

    >>> class Tuples(Game):
    ...     def turn(self, state):
    ...         return MAX if isinstance(state[0], tuple) else MIN
    ...     def moves(self, state):
    ...         return state if isinstance(state, tuple) else ()
    ...     def result(self, state, move):
    ...         return move
    ...     def payoff(self, state):
    ...         return state
    >>> tree = (3, 12, 8), (2, 4, 6), (14, 5, 2)
    >>> minmax(Tuples(), tree), alphabeta(Tuples(), tree)
    (3, 3)
"""

from math import inf

from minmax_cli.game import MAX, MIN, Game, Move, State, Value


def minmax(game: Game[State, Move], state: State) -> Value:
    """Return the value of a state: what Max gets if both sides play perfectly.

    At a leaf, the value is the payoff. Where Max moves, it is the greatest of the children's
    values, and where Min moves, the least. Where chance moves, it is their weighted average.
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
    """Return the same value as `minmax`, but skip the children that cannot change it.

    By choosing other moves higher in the tree, Max can already get at least `alpha`, and Min can
    hold Max to at most `beta`. The range between the two is called the window.

    - A result strictly inside the window is the exact value.
    - A result at or below `alpha` is an upper bound on the value.
    - A result at or above `beta` is a lower bound on the value.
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
                break  # Min has a choice at least as good higher up, and will avoid this state.
        return best
    if game.turn(state) == MIN:
        best = inf
        for move in moves:
            best = min(best, alphabeta(game, game.result(state, move), alpha, beta))
            beta = min(beta, best)
            if alpha >= beta:
                break  # Max has a choice at least as good higher up, and will avoid this state.
        return best
    # An average needs the exact value of every child, so each child gets an infinite window.
    return sum(
        game.probability(state, move) * alphabeta(game, game.result(state, move)) for move in moves
    )
