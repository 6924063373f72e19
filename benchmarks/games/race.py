"""A race with a die. Move one of two pieces by the roll. Landing on a rival sends it back 1."""

from minmax_cli import CHANCE, MAX, Game

GOAL, SIDES, ROUNDS = 9, 3, 10


class Race(Game):
    start = (0, 0), (0, 0), MAX, 0, 2 * ROUNDS  # the mover's pieces, the other's, who, roll, turns

    def turn(self, state):
        return state[2] if state[3] else CHANCE

    def moves(self, state):
        own, other, _, roll, turns = state
        if not turns or min(other) >= GOAL:
            return []
        if not roll:
            return range(1, SIDES + 1)
        return [piece for piece in (0, 1) if own[piece] < GOAL]

    def result(self, state, move):
        own, other, player, roll, turns = state
        if not roll:
            return own, other, player, move, turns
        square = min(own[move] + roll, GOAL)
        own = tuple(sorted([square, own[1 - move]]))
        other = tuple(sorted(n - (n == square < GOAL) for n in other))
        return other, own, -player, 0, turns - 1

    def payoff(self, state):
        _, other, player, _, _ = state
        return -player if min(other) >= GOAL else 0
