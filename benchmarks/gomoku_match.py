"""`minmax play` on 15x15 against a player that scores each cell by its open lines.

It prints our wins, and our mean wait in seconds.
"""

import random
import subprocess
import sys
import time
from pathlib import Path

SIDE, K, GAMES = 15, 5, 20
MINMAX = str(Path(sys.executable).with_name("minmax"))
LINES = [
    [(row + i * down, column + i * across) for i in range(K)]
    for row in range(SIDE)
    for column in range(SIDE)
    for across, down in ((1, 0), (0, 1), (1, 1), (-1, 1))
    if 0 <= column + (K - 1) * across < SIDE and row + (K - 1) * down < SIDE
]
# For a line that holds so many marks of one player, and none of the other's.
OWN, OTHER = (7, 35, 800, 15_000, 800_000), (7, 15, 400, 1800, 100_000)


def name(cell):
    return f"{chr(ord('a') + cell[1])}{cell[0] + 1}"


def greedy_move(board, mark, rng):
    scores = {}
    for line in LINES:
        marks = [board[cell] for cell in line if cell in board]
        if len(set(marks)) < 2:
            for cell in set(line) - set(board):
                scores[cell] = scores.get(cell, 0) + (OWN if mark in marks else OTHER)[len(marks)]
    free = [(row, column) for row in range(SIDE) for column in range(SIDE)]
    return max(set(free) - set(board), key=lambda cell: (scores.get(cell, 0), rng.random()))


def play_game(seed, waits):
    """Whether we won."""
    rng, theirs = random.Random(seed), "XO"[seed % 2]
    opening = rng.sample([(row, column) for row in range(4, 11) for column in range(4, 11)], 2)
    board = dict(zip(opening, "XO", strict=True))
    command = [MINMAX, "play", "--size", f"{SIDE}", "--time-limit", "1", "--as", theirs]
    command += ["--moves", ",".join(map(name, opening))]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, text=True, **pipes) as child:
        since = time.perf_counter()
        for line in child.stdout:
            if line.startswith("The game is over"):
                child.kill()
                return "has won" in line and f"{theirs} has won" not in line
            if line[1:8] == " plays " and line[0] != theirs:
                waits.append(time.perf_counter() - since)
                move = line.split()[2].rstrip(".")
                board[int(move[1:]) - 1, ord(move[0]) - ord("a")] = line[0]
            elif line.startswith((f"{SIDE} ", f"{SIDE}[")) and len(board) % 2 == (theirs == "O"):
                if len(board) < SIDE * SIDE:
                    board[cell := greedy_move(board, theirs, rng)] = theirs
                    print(name(cell), file=child.stdin, flush=True)
                since = time.perf_counter()
    return False


if __name__ == "__main__":
    waits = []
    wins = sum(play_game(seed, waits) for seed in range(GAMES))
    print(wins, sum(waits) / len(waits))
