from minmax_cli import MAX, Game

CELLS = [column + row for row in "123" for column in "abc"]
ROWS = [CELLS[0:3], CELLS[3:6], CELLS[6:9]]
LINES = {frozenset(line) for line in (*ROWS, *zip(*ROWS, strict=True), CELLS[::4], CELLS[2:7:2])}


class Vanishing(Game):
    """Tic-tac-toe with three marks each: your fourth takes the place of your oldest."""

    start = (), (), MAX  # the mover's cells, the oldest first; the other's; the mover
    max_payoff = 1

    def turn(self, state):
        return state[2]

    def moves(self, state):
        own, other, _ = state
        if frozenset(other) in LINES:
            return []
        return [cell for cell in CELLS if cell not in own and cell not in other]

    def result(self, state, move):
        own, other, player = state
        return other, (*own, move)[-3:], -player

    def payoff(self, state):
        return -state[2]

    def label(self, state):
        """Max is X. A mark in lower case is the next of its player's to vanish."""
        own, other, player = state
        marks = {}
        for cells, mark in zip((own, other), "XO" if player == MAX else "OX", strict=True):
            marks |= dict.fromkeys(cells, mark)
            if len(cells) == 3 and self.moves(state):
                marks[cells[0]] = mark.lower()
        rows = [" ".join([row[0][1], *(marks.get(cell, ".") for cell in row)]) for row in ROWS]
        return "\n".join(["  a b c", *rows])
