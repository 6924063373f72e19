from minmax_cli import MAX, Game


class Halving(Game):
    """Subtract one, or halve. Whoever is left with 0 wins."""

    start = 15, MAX

    def turn(self, state):
        return state[1]

    def moves(self, state):
        return ["less", "half"] if state[0] else []

    def result(self, state, move):
        number, player = state
        return (number - 1 if move == "less" else number // 2), -player

    def payoff(self, state):  # to Max, at a leaf
        return state[1]
