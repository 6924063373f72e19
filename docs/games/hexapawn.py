from minmax_cli import MAX, MIN, Game

PAWN = {MAX: "W", MIN: "B"}
SQUARES = [file + rank for rank in "321" for file in "abc"]


class Hexapawn(Game):
    """Three pawns a side. Win by reaching the far rank, or by leaving the other side no move."""

    start = "BBB...WWW", MAX

    def turn(self, state):
        return state[1]

    def moves(self, state):
        board, player = state
        if "W" in board[:3] or "B" in board[6:]:
            return []
        return [
            SQUARES[here] + SQUARES[there]
            for here in range(9)
            for there in range(9)
            if board[here] == PAWN[player] and there // 3 == here // 3 - player
            if (abs(there % 3 - here % 3), board[there]) in [(0, "."), (1, PAWN[-player])]
        ]

    def result(self, state, move):
        board, player = list(state[0]), state[1]
        board[SQUARES.index(move[:2])] = "."
        board[SQUARES.index(move[2:])] = PAWN[player]
        return "".join(board), -player

    def payoff(self, state):  # the player who moved last has won
        return -state[1]

    def label(self, state):
        return "\n".join(state[0][i : i + 3] for i in (0, 3, 6))

    def canonical(self, state):
        mirrored = "".join(state[0][i : i + 3][::-1] for i in (0, 3, 6))
        return min(state[0], mirrored), state[1]
