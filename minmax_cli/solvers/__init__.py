"""Fast solvers for the built-in games: tic-tac-toe on any board, Connect Four and Nim.

The engine has a general solver that works for every game. The solvers here are much faster, because
each one uses facts that are true of its own game only. The tests compare their answers with those
of a plain minmax search.

Start with `nim.py`, which is the shortest. The packages `connect4` and `tictactoe` each begin at
their `solver.py`. `bits.py` has helpers for sets of cells.
"""
