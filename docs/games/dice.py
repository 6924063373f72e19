from minmax_cli import CHANCE, MAX, Game


class Dice(Game):
    """Roll a die up to three times. Stop when you like, and be paid the number that it shows."""

    start = CHANCE, 3, 0  # who moves, the rolls left, and the number showing

    def turn(self, state):
        return state[0]

    def moves(self, state):
        player, rolls, _ = state
        if not rolls:
            return []
        return range(1, 7) if player == CHANCE else ["stop", "roll"]

    def result(self, state, move):
        player, rolls, number = state
        if player == CHANCE:
            return MAX, rolls - 1, move
        return (MAX, 0, number) if move == "stop" else (CHANCE, rolls, 0)

    def payoff(self, state):
        return state[2]

    def label(self, state):
        player, rolls, number = state
        return f"{rolls} left" if player == CHANCE else f"die {number}"
