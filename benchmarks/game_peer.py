"""A peer for a game of your own, on the same rules.

Usage: game_peer.py easyai|cached|retrograde FILE.py

`easyai` is easyAI's Negamax with its table. It needs the turns to alternate, so any other game gets
`cached`: plain minmax, in floats, under functools.cache. A game that repeats gets `retrograde`.
"""

import runpy
import sys
from functools import cache

from minmax_cli import CHANCE, MAX, Game

LONGEST_GAME = 100


def by_easyai(game):
    from easyAI import Negamax, TranspositionTable, TwoPlayerGame

    class Adapter(TwoPlayerGame):
        def __init__(self):
            self.players, self.current_player = [None, None], 1
            self.states, self.legal = [game.start], [game.moves(game.start)]

        def possible_moves(self):
            return list(self.legal[-1])

        def make_move(self, move):
            self.states.append(game.result(self.states[-1], move))
            self.legal.append(game.moves(self.states[-1]))

        def unmake_move(self, _move):
            del self.states[-1], self.legal[-1]

        def is_over(self):
            return not self.legal[-1]

        def scoring(self):
            return game.turn(self.states[-1]) * game.payoff(self.states[-1])

        def ttentry(self):
            return self.states[-1]

    search = Negamax(LONGEST_GAME, win_score=1, tt=TranspositionTable())
    search(Adapter())
    return (search.alpha > 0) - (search.alpha < 0)


def by_cached_minmax(game):
    @cache
    def minmax(state):
        values = [minmax(game.result(state, move)) for move in game.moves(state)]
        if not values:
            return game.payoff(state)
        if game.turn(state) == CHANCE:
            return sum(values) / len(values)
        return max(values) if game.turn(state) == MAX else min(values)

    return minmax(game.start)


def by_retrograde(game):
    parents, moves_left, values = {game.start: []}, {}, {}
    for state in (states := [game.start]):
        moves = game.moves(state)
        moves_left[state] = len(moves)
        if not moves:
            values[state] = game.payoff(state)
        for move in moves:
            if (child := game.result(state, move)) not in parents:
                parents[child] = []
                states.append(child)
            parents[child].append(state)
    for state in (settled := [leaf for leaf in values if values[leaf]]):
        for parent in parents[state]:
            if parent not in values:
                moves_left[parent] -= 1
                if game.turn(parent) == values[state] or not moves_left[parent]:
                    values[parent] = values[state]
                    settled.append(parent)
    return values.get(game.start, 0)


if __name__ == "__main__":
    peer, path = sys.argv[1:]
    classes = [item for item in runpy.run_path(path).values() if isinstance(item, type)]
    [game] = [item() for item in classes if issubclass(item, Game) and item is not Game]
    print(
        {"easyai": by_easyai, "cached": by_cached_minmax, "retrograde": by_retrograde}[peer](game)
    )
