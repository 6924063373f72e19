"""Chomp on 8x10: eat a square with all above it and to its right. The corner is poisoned."""

from minmax_cli import MAX, Game

ROWS, COLUMNS = 8, 10


class Chomp(Game):
    start = (COLUMNS,) * ROWS, MAX
    max_payoff = 1

    def turn(self, state):
        return state[1]

    def moves(self, state):
        return [(r, c) for r, length in enumerate(state[0]) for c in range(length) if r or c]

    def result(self, state, move):
        rows, player = state
        row, column = move
        return rows[:row] + tuple(min(length, column) for length in rows[row:]), -player

    def payoff(self, state):
        return -state[1]
