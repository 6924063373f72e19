"""The solver for Connect Four.

`solver.py` answers the engine's questions about a position. It turns each of them into questions of
the form "can the player to move reach this score?", which `search.py` answers.

A *score* tells both who wins and how soon. The score of a win is the number of cells that were
empty just before the winning move, so a quicker win has a higher score. A loss has the negative of
the winner's score, and a draw has the score 0.
"""
