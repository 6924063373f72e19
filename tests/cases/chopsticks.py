"""Chopsticks: tap a hand to add your fingers to it, or share your own anew. Five is out."""

from minmax_cli import MAX, Game


class Chopsticks(Game):
    start = (1, 1), (1, 1), MAX  # the mover's hands, the other's, the mover

    def turn(self, state):
        return state[2]

    def moves(self, state):
        own, other, _ = state
        taps = [f"{a}>{b}" for a in sorted(set(own)) for b in sorted(set(other)) if a and b]
        total = sum(own)
        shares = [
            f"{a}+{total - a}"
            for a in range(total // 2 + 1)
            if total - a < 5 and (a, total - a) != own
        ]
        return taps + shares if total else []

    def result(self, state, move):
        own, other, player = state
        a, b = int(move[0]), int(move[2])
        if move[1] == "+":
            return other, (a, b), -player
        spare = sum(other) - b
        return tuple(sorted((spare, a + b if a + b < 5 else 0))), own, -player

    def payoff(self, state):
        return -state[2]
