"""A perfect program that takes next to no time, so that its audit shows only our own share."""

from functools import cache

LINES = [
    [int(cell) for cell in line]
    for line in ["012", "345", "678", "036", "147", "258", "048", "246"]
]


@cache
def score_and_move(board, player):
    if any(board[a] == board[b] == board[c] != " " for a, b, c in LINES):
        return -1 - board.count(" "), None
    other = "O" if player == "X" else "X"
    free = [cell for cell in range(9) if board[cell] == " "]
    scores = [(-score_and_move((*board[:n], player, *board[n + 1 :]), other)[0], n) for n in free]
    return max(scores, default=(0, None))


def best_move(board, player):
    return score_and_move(tuple(board), player)[1]
