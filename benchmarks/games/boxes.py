"""Dots and boxes on 2x3 boxes. Closing a box scores it and gives another turn."""

from minmax_cli import MAX, Game

BOXES = [
    frozenset({("h", r, c), ("h", r + 1, c), ("v", r, c), ("v", r, c + 1)})
    for r in range(2)
    for c in range(3)
]
EDGES = sorted(frozenset().union(*BOXES))


class Boxes(Game):
    start = frozenset(), MAX, 0

    def turn(self, state):
        return state[1]

    def moves(self, state):
        return [edge for edge in EDGES if edge not in state[0]]

    def result(self, state, move):
        drawn, player, score = state
        drawn |= {move}
        closed = sum(move in box and box <= drawn for box in BOXES)
        return drawn, player if closed else -player, score + player * closed

    def payoff(self, state):
        return state[2]
