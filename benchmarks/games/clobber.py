"""Clobber on 5x4: take a neighbouring stone of the other colour. Whoever cannot, loses."""

from minmax_cli import MAX, Game

COLUMNS, ROWS = 5, 4
NEIGHBOURS = [
    [
        r * COLUMNS + c
        for r, c in ((row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column))
        if 0 <= r < ROWS and 0 <= c < COLUMNS
    ]
    for row in range(ROWS)
    for column in range(COLUMNS)
]


class Clobber(Game):
    start = tuple((-1) ** (row + column) for row in range(ROWS) for column in range(COLUMNS)), MAX
    max_payoff = 1

    def turn(self, state):
        return state[1]

    def moves(self, state):
        board, player = state
        return [
            (here, there)
            for here, stone in enumerate(board)
            if stone == player
            for there in NEIGHBOURS[here]
            if board[there] == -player
        ]

    def result(self, state, move):
        board, player = list(state[0]), state[1]
        board[move[0]], board[move[1]] = 0, player
        return tuple(board), -player

    def payoff(self, state):
        return -state[1]
