"""Domineering on 5x6. Max lays upright tiles and Min flat ones; who cannot, loses."""

from minmax_cli import MAX, Game

COLS, ROWS = 5, 6


class Domineering(Game):
    start = frozenset((r, c) for r in range(ROWS) for c in range(COLS)), MAX
    max_payoff = 1

    def turn(self, state):
        return state[1]

    def moves(self, state):
        free, player = state
        down, across = (1, 0) if player == MAX else (0, 1)
        return [
            ((r, c), (r + down, c + across))
            for r, c in sorted(free)
            if (r + down, c + across) in free
        ]

    def result(self, state, move):
        return state[0] - set(move), -state[1]

    def payoff(self, state):
        return -state[1]
