from minmax_cli import MAX, Game


class Grundy(Game):
    """Split a pile into two of different sizes. Whoever cannot, loses."""

    start = (7,), MAX

    def turn(self, state):
        return state[1]

    def moves(self, state):
        sizes = sorted(set(state[0]))
        return [f"{size - n}+{n}" for size in sizes for n in range(1, (size + 1) // 2)]

    def result(self, state, move):
        piles, player = state
        parts = [int(part) for part in move.split("+")]
        rest = list(piles)
        rest.remove(sum(parts))
        return tuple(sorted(rest + parts, reverse=True)), -player

    def payoff(self, state):
        return -state[1]

    def label(self, state):
        return "-".join(map(str, state[0]))

    def read(self, text):
        return tuple(int(size) for size in text.split("-")), MAX
